#include "cli/commands.hpp"
#include "core/support/refusal.hpp"
#include "platform/offscreen.hpp"
#include "preset/files/files.hpp"
#include "render/renderer.hpp"

#include <stb/stb_image_write.h>

#include <algorithm>

namespace likeness::app {
using namespace detail;

namespace {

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

template <class Enum>
Enum named(std::span<const std::string_view> names, std::string_view name) {
    return static_cast<Enum>(std::find(names.begin(), names.end(), name) - names.begin());
}

}  // namespace

std::optional<glm::ivec2> parse_size(std::string_view text) {
    constexpr int largest = 8192;
    glm::ivec2 size(0);
    const char* end = text.data() + text.size();
    const char* middle = std::from_chars(text.data(), end, size.x).ptr;
    if (middle == end || (*middle != 'x' && *middle != 'X') ||
        std::from_chars(middle + 1, end, size.y).ptr != end || std::min(size.x, size.y) < 1 ||
        std::max(size.x, size.y) > largest) {
        return std::nullopt;
    }
    return size;
}

int run_render(const Arguments& arguments) {
    Character character = open_and_warn(arguments);
    const Model& model = character.loaded.model;
    const std::vector<ClipSample> clips = pose_of(arguments, model);
    const AnimationLayer layer{clips};
    EffectiveWeights weights;
    require(weights.update(character.appearance.shapes(), {&layer, 1}));

    const OffscreenContext context;
    Scene scene(model, decode_images(model, character.warnings));
    warn(character.warnings);
    scene.set_blending(
        {arguments.gpu ? std::optional(require(GpuBlender::create(OffscreenContext::loader()))) : std::nullopt,
         arguments.recompute_normals ? NormalMode::recomputed : NormalMode::renormalized});
    scene.update(character.appearance, weights);
    const glm::ivec2 size = parse_size(arguments.size).value_or(glm::ivec2(1));
    const Camera camera =
        camera_for({model, character.appearance, weights}, named<View>(view_names, arguments.view),
                   static_cast<float>(size.x) / static_cast<float>(size.y));
    Renderer renderer;
    renderer.draw(scene, camera, {size, named<Shading>(shading_names, arguments.shading)});
    write_result(arguments.output, encode_png(renderer.read()));
    return 0;
}

}  // namespace likeness::app
