#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "cli/shared_options.hpp"
#include "console.hpp"
#include "core/pose/placement.hpp"
#include "core/support/numbers.hpp"
#include "core/support/refusal.hpp"
#include "platform/offscreen.hpp"
#include "preset/files/files.hpp"
#include "render/picture.hpp"
#include "render/renderer.hpp"

#include <glm/trigonometric.hpp>

#include <iterator>

namespace likeness::app {
using namespace detail;

namespace {

struct RenderArguments {
    ModelArguments model;
    StateArguments state;
    PoseArguments pose;
    View view = View::front;
    float turn = 0;
    Shading shading = Shading::materials;
    Light light = Light::studio;
    std::optional<Color> backdrop = default_backdrop;
    glm::ivec2 size{900, 1200};
    bool gpu = false;
    std::string output;
};

/// Nothing if it is not WxH within the limits.
std::optional<glm::ivec2> parse_size(std::string_view text) {
    const std::size_t cross = text.find_first_of("xX");
    if (cross == std::string_view::npos) {
        return std::nullopt;
    }
    const std::uint64_t width = parse_unsigned(text.substr(0, cross)).value_or(0);
    const std::uint64_t height = parse_unsigned(text.substr(cross + 1)).value_or(0);
    if (std::min(width, height) < 1 || std::max(width, height) > std::uint64_t{longest_picture_side}) {
        return std::nullopt;
    }
    return glm::ivec2(width, height);
}

void declare_render(Options& options, RenderArguments& arguments) {
    declare_model(options, arguments.model);
    declare_state(options, arguments.state);
    declare_pose(options, arguments.pose,
                 "Play a clip of the motion files or the model; with --motion, the first by default");
    options.check([&pose = arguments.pose] {
        return pose.time && pose.animation.empty() && pose.motions.empty()
                   ? "--time requires --animation or --motion"
                   : "";
    });
    options.number("--turn", arguments.turn, "DEGREES", "Turn the character to its left");
    options.choice("--view", arguments.view, view_names, "The camera");
    options.choice("--shading", arguments.shading, shading_names, "The surface");
    options.choice("--light", arguments.light, light_names, "The lighting");
    options.once("--background", "#RRGGBB|none", "The backdrop's colour, or none for a transparent one",
                 [&arguments](const std::string& text) {
                     const Result<Color> color = parse_color(text);
                     arguments.backdrop = color ? std::optional(*color) : std::nullopt;
                     return color || text == "none" ? "" : "expected a colour such as '#203040', or none";
                 });
    options.once("--size", "WxH", "In pixels; 900x1200 by default", [&arguments](const std::string& text) {
        const std::optional<glm::ivec2> size = parse_size(text);
        arguments.size = size.value_or(arguments.size);
        return size ? "" : "expected a width and a height from 1 to 8192, such as 900x1200";
    });
    options.flag("--gpu", arguments.gpu, "Blend on the GPU, or fail");
    declare_output(options, arguments.output, "OUT.png").required();
}

/// The motion files' clips are numbered before the model's own.
std::optional<Clip> played_clip(const PoseArguments& pose, const Motions& motions, const Character& character) {
    if (pose.animation.empty() && pose.motions.empty()) {
        return std::nullopt;
    }
    const Model& model = character.loaded.model;
    std::vector<std::string> names = motions.names();
    std::ranges::move(names_of(model.clips()), std::back_inserter(names));
    const std::size_t index = pose.animation.empty() ? 0 : find_animation(names, pose.animation);
    if (index < motions.names().size()) {
        return joined_with_own(motions.clip(index, model, character.appearance), model);
    }
    const Clip& own = model.clips()[index - motions.names().size()];
    if (own.tracks.empty() && own.joints.empty()) {
        warn(std::array{
            cat("animation ", quote(pose.animation), " has no weight or joint tracks, so it changes nothing")});
    }
    return own;
}

int run_render(const RenderArguments& arguments) {
    Character character = open_and_warn(arguments.model, arguments.state);
    const Motions motions = open_motions(arguments.pose, arguments.model, character);
    const Output output(arguments.output, FileFormat::png, character.files);
    const Model& model = character.loaded.model;
    const std::optional<Clip> clip = played_clip(arguments.pose, motions, character);
    const ClipSample sample{clip ? &*clip : nullptr, arguments.pose.time.value_or(0)};
    const AnimationLayer layer{{&sample, clip ? 1U : 0U}};
    EffectiveWeights weights;
    require(weights.update(character.appearance.shapes(), {&layer, 1}));
    std::optional<Pose> pose;
    BindPose moved;
    if (clip && !clip->joints.empty()) {
        const Skeleton skeleton = require(Skeleton::fit(model, character.appearance));
        require(pose.emplace(skeleton).sample(layer.clips));
        moved = posed(skeleton, *pose);
    }

    const OffscreenContext context;
    Scene scene(model, {});
    warn(character.warnings);
    scene.set_blending(
        {arguments.gpu ? std::optional(require(GpuBlender::create(OffscreenContext::loader()))) : std::nullopt,
         arguments.pose.recompute_normals ? NormalMode::recomputed : NormalMode::renormalized});
    const Subject subject{model, character.appearance, weights, pose ? &moved : nullptr};
    if (pose) {
        scene.update(character.appearance, weights, *pose, bounds_of(subject));
    } else {
        scene.update(character.appearance, weights);
    }
    warn(scene.take_warnings());
    const glm::ivec2 size = arguments.size;
    const Camera camera =
        camera_for(subject, arguments.view, static_cast<float>(size.x) / static_cast<float>(size.y),
                   glm::radians(arguments.turn));
    Renderer renderer;
    renderer.draw(
        scene, camera,
        {.size = size, .shading = arguments.shading, .light = arguments.light, .backdrop = arguments.backdrop});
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
