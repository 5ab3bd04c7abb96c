#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "cli/shared_options.hpp"
#include "console.hpp"
#include "core/support/numbers.hpp"
#include "core/support/refusal.hpp"
#include "platform/offscreen.hpp"
#include "preset/files/files.hpp"
#include "render/renderer.hpp"

#include <stb/stb_image_write.h>

namespace likeness::app {
using namespace detail;

namespace {

struct RenderArguments {
    ModelArguments model;
    StateArguments state;
    PoseArguments pose;
    View view = View::front;
    Shading shading = Shading::materials;
    glm::ivec2 size{900, 1200};
    bool gpu = false;
    std::string output;
};

/// Nothing if it is not WxH within the limits.
std::optional<glm::ivec2> parse_size(std::string_view text) {
    constexpr std::uint64_t largest = 8192;
    const std::size_t cross = text.find_first_of("xX");
    if (cross == std::string_view::npos) {
        return std::nullopt;
    }
    const std::uint64_t width = parse_unsigned(text.substr(0, cross)).value_or(0);
    const std::uint64_t height = parse_unsigned(text.substr(cross + 1)).value_or(0);
    if (std::min(width, height) < 1 || std::max(width, height) > largest) {
        return std::nullopt;
    }
    return glm::ivec2(width, height);
}

void declare_render(Options& options, RenderArguments& arguments) {
    declare_model(options, arguments.model);
    declare_state(options, arguments.state);
    declare_pose(options, arguments.pose);
    options.choice("--view", arguments.view, view_names, "The camera");
    options.choice("--shading", arguments.shading, shading_names, "The surface");
    options.once("--size", "WxH", "In pixels; 900x1200 by default", [&arguments](const std::string& text) {
        const std::optional<glm::ivec2> size = parse_size(text);
        arguments.size = size.value_or(arguments.size);
        return size ? "" : "expected a width and a height from 1 to 8192, such as 900x1200";
    });
    options.flag("--gpu", arguments.gpu, "Blend on the GPU, or fail");
    declare_output(options, arguments.output, "OUT.png").required();
}

Bytes encode_png(const Pixels& pixels) {
    Bytes png;
    const auto append = [](void* context, void* data, int size) {
        const auto* bytes = static_cast<const std::byte*>(data);
        static_cast<Bytes*>(context)->insert(static_cast<Bytes*>(context)->end(), bytes, bytes + size);
    };
    if (stbi_write_png_to_func(append, &png, static_cast<int>(pixels.width), static_cast<int>(pixels.height), 4,
                               pixels.rgba.data(), 0) == 0) {
        refuse(ErrorCode::limit_exceeded, "there is not enough memory to encode the picture");
    }
    return png;
}

int run_render(const RenderArguments& arguments) {
    Character character = open_and_warn(arguments.model, arguments.state);
    const Output output(arguments.output, FileFormat::png, character.files);
    const Model& model = character.loaded.model;
    const std::vector<ClipSample> clips = clips_of(arguments.pose, model);
    const AnimationLayer layer{clips};
    EffectiveWeights weights;
    require(weights.update(character.appearance.shapes(), {&layer, 1}));

    const OffscreenContext context;
    Scene scene(model, decode_images(model, character.warnings));
    warn(character.warnings);
    scene.set_blending(
        {arguments.gpu ? std::optional(require(GpuBlender::create(OffscreenContext::loader()))) : std::nullopt,
         arguments.pose.recompute_normals ? NormalMode::recomputed : NormalMode::renormalized});
    scene.update(character.appearance, weights);
    const glm::ivec2 size = arguments.size;
    const Camera camera = camera_for({model, character.appearance, weights}, arguments.view,
                                     static_cast<float>(size.x) / static_cast<float>(size.y));
    Renderer renderer;
    renderer.draw(scene, camera, {size, arguments.shading});
    output.write(encode_png(renderer.read()));
    return 0;
}

}  // namespace

Command render_command() {
    return make_command(
        {"render", "Draw a PNG; needs no display", "hero.glb --set eye=0.5 --view face -o hero.png"},
        declare_render, run_render);
}

}  // namespace likeness::app
