// A game's code, written against the first release: every public header, type, member and function, used in the
// ways that a later change could break. It is never edited; a later release gets a consumer of its own.
// usage: consumer FIXTURES SCRATCH_FOLDER
#include <likeness/core/animation.hpp>
#include <likeness/core/appearance.hpp>
#include <likeness/core/blender.hpp>
#include <likeness/core/color.hpp>
#include <likeness/core/controls.hpp>
#include <likeness/core/editor.hpp>
#include <likeness/core/effective_weights.hpp>
#include <likeness/core/fit.hpp>
#include <likeness/core/limits.hpp>
#include <likeness/core/material.hpp>
#include <likeness/core/measure.hpp>
#include <likeness/core/mesh.hpp>
#include <likeness/core/model.hpp>
#include <likeness/core/morph_shapes.hpp>
#include <likeness/core/morph_weights.hpp>
#include <likeness/core/result.hpp>
#include <likeness/core/sculptor.hpp>
#include <likeness/core/skeleton.hpp>
#include <likeness/core/variation.hpp>
#include <likeness/gl/gpu_blender.hpp>
#include <likeness/io/bake.hpp>
#include <likeness/io/conform.hpp>
#include <likeness/io/image.hpp>
#include <likeness/io/makehuman.hpp>
#include <likeness/io/model_file.hpp>
#include <likeness/preset/controls_file.hpp>
#include <likeness/preset/preset.hpp>
#include <likeness/preset/share_code.hpp>
#include <likeness/ui/panel.hpp>

#include <array>
#include <cmath>
#include <cstdio>
#include <cstdlib>

#define HOLDS(...) holds(static_cast<bool>(__VA_ARGS__), #__VA_ARGS__, __LINE__)

using namespace likeness;
namespace fs = std::filesystem;

namespace {

void holds(bool condition, const char* text, int line) {
    if (!condition) {
        std::printf("line %d: %s\n", line, text);
        std::exit(1);
    }
}

template <class T>
T value_of(Result<T> result) {
    holds(result.has_value(), result ? "" : result.error().message.c_str(), 0);
    return std::move(*result);
}

bool about(float actual, float expected) {
    return std::abs(actual - expected) < 2e-3F;
}

/// Hosts store these as numbers.
template <class... Values>
constexpr bool count_from_zero(Values... values) {
    int next = 0;
    return ((static_cast<int>(values) == next++) && ...);
}
static_assert(count_from_zero(ErrorCode::invalid_argument, ErrorCode::unknown_name, ErrorCode::stale_handle,
                              ErrorCode::malformed, ErrorCode::unsupported, ErrorCode::limit_exceeded,
                              ErrorCode::io));
static_assert(count_from_zero(Interpolation::step, Interpolation::linear, Interpolation::cubic_spline));
static_assert(count_from_zero(LayerMode::additive, LayerMode::override));
static_assert(count_from_zero(NormalMode::renormalized, NormalMode::unnormalized, NormalMode::recomputed));
static_assert(count_from_zero(MeasurementKind::distance, MeasurementKind::girth, MeasurementKind::height));
static_assert(count_from_zero(Wrap::repeat, Wrap::clamp, Wrap::mirror));
static_assert(count_from_zero(AlphaMode::opaque, AlphaMode::mask, AlphaMode::blend));
static_assert(count_from_zero(Topology::points, Topology::lines, Topology::triangles));
static_assert(count_from_zero(JointSource::authored, JointSource::estimated));
static_assert(count_from_zero(ApplyMode::replace, ApplyMode::merge));
static_assert(no_index == 0xFFFFFFFF && std::is_same_v<NodeId, std::uint64_t>);
static_assert(limits::model_file_bytes >= 1U << 30U && limits::text_file_bytes >= 32U << 20U &&
              limits::decoded_bytes >= 2U << 30U && limits::vertices >= 10'000'000 && limits::meshes >= 65'536 &&
              limits::targets >= 65'536 && limits::vertex_targets >= 1ULL << 36U && limits::weights >= 4'000'000 &&
              limits::image_side >= 16'384 && limits::json_depth >= 128 && limits::json_values >= 8'000'000);

/// Every member by name, which also fixes their order.
Controls every_control() {
    const DriverCurve by_age{.parameter = "age", .points = {{0, 0}, {1, 1}}};
    return {.parameters = {ParameterControl{.name = "eye",
                                            .negative = "eye_small",
                                            .positive = "eye_large",
                                            .label = "Eye",
                                            .negative_label = "small",
                                            .positive_label = "large",
                                            .group = "Eyes",
                                            .min = -1,
                                            .max = 1,
                                            .default_value = 0,
                                            .formerly = {FormerName{.name = "orb", .flipped = true}},
                                            .mirror = "",
                                            .expression = false,
                                            .hidden = false,
                                            .random = glm::vec2(0.25F, 0.25F)},
                           {"age"}},
            .driven = {DrivenTarget{.target = "lines", .by = {by_age}, .scale = 2}},
            .colors = {ColorSlot{.name = "skin",
                                 .label = "Skin",
                                 .materials = {"Skin"},
                                 .palette = {Color{.red = 1, .green = 2, .blue = 3}},
                                 .default_color = Color{},
                                 .follows = "",
                                 .hidden = false}},
            .parts = {PartSlot{.name = "mask",
                               .label = "Mask",
                               .default_choice = "none",
                               .choices = {{"none"},
                                           PartChoice{.name = "on",
                                                      .nodes = {},
                                                      .hides = {CoveredSkin{.node = "Body", .vertices = {{0, 2}}}},
                                                      .odds = 0,
                                                      .odds_by = {by_age}}}}},
            .unpaired = {"tall"},
            .opposites = {OppositeWords{.negative = "elf", .positive = "orc"}},
            .sums = {},
            .joints = {TargetJoints{.target = "tall",
                                    .offsets = {JointOffset{.joint = "Root", .offset = {0, 0.5F, 0}}}}},
            .measurements = {MeasurementControl{
                .name = "side", .kind = MeasurementKind::distance, .node = "Body", .vertices = {0, 2}}},
            .exempt = {CheckExemption{.finding = "torn-seam", .target = "*", .node = "Body"}}};
}

/// A right-angled triangle of side 1, whose top corner moves.
Model make_model() {
    Mesh mesh{.name = "Body",
              .positions = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}},
              .normals = std::vector(3, glm::vec3(0, 0, 1)),
              .tangents = {},
              .uvs = {},
              .second_uvs = {},
              .colors = {},
              .joints = std::vector(3, glm::u16vec4(0)),
              .joint_weights = std::vector(3, glm::vec4(1, 0, 0, 0)),
              .primitives = {Primitive{
                  .indices = {0, 1, 2}, .topology = Topology::triangles, .material = 0, .flat = false}},
              .targets = {MorphTarget{.name = "eye_large",
                                      .vertices = {2},
                                      .positions = {{0, 0, 0.5F}},
                                      .normals = {},
                                      .tangents = {},
                                      .uvs = {},
                                      .colors = {}},
                          {"eye_small", {2}, {{0, 0, -0.5F}}}},
              .weights = {}};
    mesh.targets.push_back(
        value_of(target_from_shape("tall", mesh, std::vector<glm::vec3>{{0, 0, 0}, {1, 0, 0}, {0, 2, 0}})));
    mesh.targets.push_back(value_of(target_from_deltas("lines", std::vector(3, glm::vec3(0, 0, 0.125F)))));
    const Texture none{.image = no_index,
                       .uv_set = 0,
                       .wrap_u = Wrap::repeat,
                       .wrap_v = Wrap::clamp,
                       .nearest = false,
                       .offset = {0, 0},
                       .scale = {1, 1},
                       .rotation = 0};
    const Material material{.name = "Skin",
                            .base_color = glm::vec4(1),
                            .metallic = 0,
                            .roughness = 1,
                            .emissive = glm::vec3(0),
                            .normal_scale = 1,
                            .occlusion_strength = 1,
                            .alpha_mode = AlphaMode::opaque,
                            .alpha_cutoff = 0.5F,
                            .double_sided = false,
                            .unlit = false,
                            .skin_shading = true,
                            .base_color_texture = none,
                            .metallic_roughness_texture = none,
                            .normal_texture = none,
                            .occlusion_texture = none,
                            .emissive_texture = none};
    const WeightTrack track{.target = "tall",
                            .keys = {WeightKey{.time = 0, .value = 0, .in_tangent = 0, .out_tangent = 0}, {2, 1}},
                            .interpolation = Interpolation::linear,
                            .rest = 0,
                            .node = std::nullopt};
    return value_of(Model::create({.nodes = {Node{.name = "Body",
                                                  .parent = no_index,
                                                  .transform = glm::mat4(1),
                                                  .mesh = 0,
                                                  .skin = 0,
                                                  .weights = {},
                                                  .in_scene = true},
                                             {"Root"}},
                                   .meshes = {mesh},
                                   .skins = {Skin{.joints = {1}, .inverse_binds = {glm::mat4(1)}}},
                                   .materials = {material},
                                   .images = {Image{.name = "missing", .bytes = {}}},
                                   .clips = {Clip{.name = "grow", .tracks = {track}, .home = 0}},
                                   .controls = merge_controls({}, every_control()),
                                   .faces_backward = false}));
}

void use_own_meshes() {
    MorphShapes shapes;
    HOLDS(shapes.add("ear_elf", 7, 0) && shapes.add("ear_orc", 7, 1, 0.5F) && shapes.add_opposites("elf", "orc"));
    HOLDS(shapes.set_controls({}) && shapes.contains("ear") && shapes.names().size() == 1 &&
          !shapes.is_driven("ear_elf"));
    const AppearanceParameter& ear = *shapes.find("ear");
    HOLDS(&ear == shapes.parameters().data() && ear.name == "ear" && ear.label == "Ear (elf / orc)" &&
          ear.caption == "Ear");
    HOLDS(ear.negative_label == "elf" && ear.positive_label == "orc" && ear.group == "Ears" && ear.min == -1 &&
          ear.max == 1);
    HOLDS(ear.default_value == 0.5F && ear.negative == "ear_elf" && ear.positive == "ear_orc" &&
          ear.mirror.empty());
    HOLDS(ear.formerly.empty() && !ear.random && !ear.lopsided && !ear.expression && !ear.hidden);
    const ParameterHandle slider = value_of(shapes.handle("ear"));
    HOLDS(shapes.set(slider, -1) && shapes.get(slider) == -1.0F && shapes.reset("ear") &&
          shapes.get("ear") == 0.5F);
    HOLDS(shapes.set_all(std::array{NamedValue{.name = "ear", .value = 1}}));

    MorphWeights& weights = shapes.weights();
    const TargetHandle target = value_of(weights.handle("ear_elf"));
    HOLDS(weights.set(target, 2) && weights.get(target) == 2.0F && weights.reset("ear_elf") &&
          weights.set("ear_orc", 3));
    HOLDS(weights.get("ear_orc") == 3.0F && weights.contains("ear_orc") && weights.names().size() == 2 &&
          weights.nodes()[0] == 7);
    const auto [node, index, initial] = weights.bindings("ear_orc")[0];
    HOLDS(node == 7 && index == 1 && initial == 0.5F && weights.of_node(7)[1] == 3);
    const auto [code, message] = shapes.get("tail").error();
    HOLDS(code == ErrorCode::unknown_name && !message.empty());
    const Appearance look = value_of(Appearance::create(shapes));
    shapes.reset();
    HOLDS(!look.shapes().same_values(shapes));
}

void use_appearance(const Model& model) {
    HOLDS(model.nodes().size() == 2 && model.skins().size() == 1 && model.materials().size() == 1);
    HOLDS(model.images().size() == 1 && model.controls().parts.size() == 1 && !model.faces_backward());
    Appearance look = model.default_appearance();
    HOLDS(look.set_color(look.color_slots()[0].name, value_of(parse_color("#f00"))) &&
          look.set_part(look.part_slots()[0].name, "on"));
    HOLDS(to_string(value_of(look.color("skin"))) == "#ff0000" && value_of(look.part("mask"))->name == "on");
    HOLDS(model.base_color(look, 0) == glm::vec4(1, 0, 0, 1) &&
          from_linear(to_linear({9, 9, 9})) == Color{9, 9, 9});
    HOLDS(model.is_visible(look, 0) && model.visible_indices(look, 0)[0].empty());
    look.reset();
    HOLDS(look.same_values(model.default_appearance()));
}

void use_animation_and_blending(const Model& model) {
    const Clip& clip = model.clips()[0];
    HOLDS(duration(clip) == 2 && evaluate(clip.tracks[0], 1) == 0.5F);
    MorphWeightBuffer buffer;
    HOLDS(buffer.add("eye_large", 1) && buffer.collect(clip, 1) && buffer.find("tall") == 0.5F);
    const auto [name, weight, rest] = buffer.entries()[0];
    HOLDS(name == "eye_large" && weight == 1 && rest == 0);
    const ClipSample sample{.clip = &clip, .time = 1, .weight = 1};
    const AnimationLayer layer{.clips = {&sample, 1}, .buffer = &buffer, .mode = LayerMode::additive, .weight = 1};
    EffectiveWeights effective;
    HOLDS(effective.update(model.default_appearance().shapes(), {&layer, 1}));
    buffer.clear();
    const auto [weights, revision] = effective.of_node(0);
    HOLDS(weights[0] == 1 && weights[2] == 1 && revision > 0);

    const MorphMesh mesh = value_of(MorphMesh::create(model.meshes()[0].source()));
    const VertexLayout layout{
        .stride = 12, .position = 0, .normal = no_index, .tangent = no_index, .uv = no_index, .color = no_index};
    std::array<glm::vec3, 3> vertices{};
    const auto bytes = std::as_writable_bytes(std::span(vertices));
    Bounds bounds = value_of(blend(mesh, weights, bytes, layout));
    HOLDS(layout == VertexLayout{} && mesh.delta_bytes() > 0 && about(vertices[2].y, 2) &&
          about(vertices[2].z, 0.5F));
    BlendJob job{.weights = weights, .vertices = bytes, .bounds = {}};
    HOLDS(blend_crowd(mesh, {&job, 1}, layout, NormalMode::unnormalized) && job.bounds.max == bounds.max);
    Blender blender(mesh, layout, NormalMode::renormalized);
    blender.invalidate();
    const auto [first, count] = value_of(blender.update(weights, bytes))[0];
    HOLDS(first == 0 && count == 3);
    bounds.include(blender.bounds());
    bounds.include(glm::vec3(-1));
    HOLDS(!bounds.empty() && bounds.min.x == -1);

    const auto [local, world, inverse_binds] = fit_bind_pose(model, effective, JointSource::authored);
    HOLDS(local[1][3].y == 0.5F && world[1][3].y == 0.5F && inverse_binds[0][0][3].y == -0.5F);
    const auto [measured, meters] = measure(model, model.default_appearance(), effective)[0];
    HOLDS(measured == "height" && about(meters, 2) &&
          about(visible_bounds(model, model.default_appearance(), effective).max.y, 2));

    const GpuBlender::Loader loader = [](const char*) -> GpuBlender::GlFunction { return nullptr; };
    const auto gpu = GpuBlender::create(loader);
    HOLDS(!gpu);
    if (gpu) {
        const GpuMesh uploaded = value_of(gpu->upload(mesh));
        HOLDS(gpu->blend(uploaded, weights, 1, layout) &&
              gpu->blend(uploaded, weights, 1, layout, NormalMode::unnormalized, 4));
    }
}

void use_editing(const Model& model) {
    const Appearance& start = model.default_appearance();
    Editor editor(start);
    editor.begin_gesture();
    HOLDS(editor.set("eye", 1) && editor.set_weight("tall", 1) && editor.set_color("skin", {}) &&
          editor.set_part("mask", "on"));
    editor.end_gesture();
    editor.set_comparing(true);
    HOLDS(editor.shown().same_values(start) && editor.has_unsaved_changes() && editor.revision() > 1);
    editor.undo();
    HOLDS(!editor.can_undo() && editor.can_redo());
    editor.redo();
    editor.mark_saved();
    editor.set_locked("eye", true);
    editor.set_sides_linked(false);
    editor.reset_group("Eyes");
    editor.reset_all();
    HOLDS(editor.appearance().shapes().get("eye") == 1.0F && editor.locks().contains("eye") &&
          !editor.sides_linked() && editor.reset("tall"));
    editor.replace(start);

    Sculptor sculptor(model);
    HOLDS(sculptor.grab(editor, Ray{.origin = {0.25F, 0.5F, 5}, .direction = {0, 0, -1}}) &&
          sculptor.parameters()[0] == "tall");
    HOLDS(about(sculptor.point().y, 0.5F) && sculptor.influence(0).size() == 3 &&
          sculptor.drag(editor, {{0.25F, 0.75F, 5}}));
    HOLDS(std::abs(value_of(editor.appearance().shapes().get("tall")) - 0.5F) < 0.01F);

    const Appearance rolled =
        value_of(randomize(start, {.seed = 1, .index = 2, .strength = 1, .group = "", .locks = Locks{"tall"}}));
    const Appearance mixed =
        value_of(mix(std::array{MixShare{.appearance = &start, .share = 1}, MixShare{&rolled, 1}}));
    HOLDS(mixed.shapes().get("eye") == 0.125F);
    const MeasurementFit sized =
        value_of(fit_measurements(model, start, std::array{Measurement{.name = "height", .meters = 1.5F}}));
    HOLDS(sized.reached && about(sized.achieved[0].meters, 1.5F) &&
          about(value_of(sized.appearance.shapes().get("tall")), 0.5F));
    const ShapeFit shaped = value_of(fit_shape(model, sized.appearance, model, {"eye"}));
    HOLDS(shaped.remaining < 0.01F && about(value_of(shaped.appearance.shapes().get("tall")), 0));
}

void use_presets(const Model& model, const fs::path& fixtures, const fs::path& scratch) {
    const Preset preset{.name = "Ada",
                        .parameters = {{"eye", -0.5F}},
                        .pairs = {PairPin{.name = "eye", .negative = "eye_small", .positive = "eye_large"}},
                        .weights = {{"tall", 1}},
                        .colors = {ColorValue{.name = "skin", .color = {1, 2, 3}}},
                        .parts = {TextValue{.name = "mask", .text = "on"}},
                        .unknown_keys = {{"level", "3"}},
                        .warnings = {}};
    Appearance look = model.default_appearance();
    const auto [warnings] =
        value_of(apply_preset(value_of(parse_preset(value_of(format_preset(preset)))), look, ApplyMode::merge));
    HOLDS(warnings.empty() && save_preset(scratch / "consumer.json", capture_preset(look, {&preset, 1})));
    const auto [name, value] = value_of(load_preset(scratch / "consumer.json")).parameters[0];
    HOLDS(name == "eye" && value == -0.5F);
    Appearance shared = model.default_appearance();
    HOLDS(apply_preset(value_of(parse_share_code(value_of(make_share_code(look)), shared)), shared) &&
          shared.same_values(look));
    HOLDS(value_of(parse_controls(value_of(format_controls(every_control())), "text")).driven[0].scale == 2);
    HOLDS(!value_of(load_controls(fixtures / "version1/every-key.controls.json")).sums.empty());
}

void use_files(const Model& made, const fs::path& fixtures, const fs::path& scratch) {
    HOLDS(save_file(scratch / "consumer.glb", value_of(write_glb(made))));
    const LoadedModel loaded =
        value_of(load_model(scratch / "consumer.glb", {.controls = {}, .allow_outside_files = false}));
    const auto [model, warnings, source] =
        value_of(parse_model(value_of(pack_model(made, std::vector<std::string>{"note"})), "packed"));
    HOLDS(model.meshes().size() == 1 && warnings[0] == "note" && !source);
    const BakeOptions options{
        .keep = {"eye*"}, .pose = {}, .recompute_normals = true, .joints = JointSource::estimated};
    const Model baked =
        value_of(parse_model(value_of(bake(loaded, loaded.model.default_appearance(), options)))).model;
    HOLDS(baked.meshes()[0].source().targets.size() == 2);
    HOLDS(value_of(parse_model(value_of(conform(loaded, baked, "coat")))).model.default_appearance().part("coat"));
    const Result<Pixels> pixels = decode_image(made.images()[0]);
    HOLDS(!pixels && pixels.value_or(Pixels{.width = 1, .height = 1, .rgba = {}}).width == 1);
    const MakeHumanImport human = value_of(
        import_makehuman(fixtures / "makehuman", {.wear = {}, .progress = [](float, std::string_view) {}}));
    HOLDS(human.model.default_appearance().shapes().contains("Gender") && human.warnings.size() < 100);
    HOLDS(value_of(parse_mhm("version v1.2\nmodifier macrodetails/Gender 1", "text")).parameters[0].value == 1);
}

void use_panel(const Model& model) {
    ImGui::CreateContext();
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.DisplaySize = {800, 600};
    io.Fonts->Build();
    ImGui::NewFrame();
    int translated = 0;
    Panel panel({.translate =
                     [&](std::string_view text) {
                         ++translated;
                         return text;
                     },
                 .save_preset = [](const Preset&) {},
                 .seed = 1});
    Editor editor(model.default_appearance());
    const PanelEvents events = panel.draw(editor, std::array{GalleryEntry{.preset = {}, .thumbnail = {}}});
    HOLDS(translated > 0 && events.name.empty() && events.focused_group.empty() && events.opened == nullptr);
    HOLDS(!events.changed && !events.gallery_visible);
    ImGui::EndFrame();
    ImGui::DestroyContext();
}

}  // namespace

int main(int argc, char** argv) {
    HOLDS(argc == 3);
    const Model model = make_model();
    use_own_meshes();
    use_appearance(model);
    use_animation_and_blending(model);
    use_editing(model);
    use_presets(model, argv[1], argv[2]);
    use_files(model, argv[1], argv[2]);
    use_panel(model);
}
