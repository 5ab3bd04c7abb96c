#include <likeness/core/effective_weights.hpp>
#include <likeness/core/faces.hpp>
#include <likeness/core/measure.hpp>
#include <likeness/preset/controls_file.hpp>

#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "cli/shared_options.hpp"
#include "core/faces/aliases.hpp"
#include "core/humanoid/bones.hpp"
#include "core/layers/layer_rules.hpp"
#include "core/model/model_storage.hpp"
#include "core/support/name_map.hpp"
#include "core/support/refusal.hpp"
#include "preset/files/files.hpp"
#include "preset/json/json.hpp"

#include <utility>

namespace likeness::app {
using namespace detail;

namespace {

struct InspectArguments {
    ModelArguments model;
    StateArguments state;
    bool json = false;
    bool starter_controls = false;
    std::string output;
};

void declare_inspect(Options& options, InspectArguments& arguments) {
    declare_model(options, arguments.model);
    declare_state(options, arguments.state);
    const Option json = options.flag("--json", arguments.json, "Print JSON");
    options.flag("--starter-controls", arguments.starter_controls, "Print a controls file of what was detected")
        .excludes(json);
    declare_output(options, arguments.output, "FILE");
}

Json text_or_null(const std::string& text) {
    return text.empty() ? Json() : Json(text);
}

Json describe_targets(const Model& model, const MorphShapes& shapes, const EffectiveWeights& effective) {
    std::map<NodeId, std::vector<std::uint32_t>> sharers;
    for (std::uint32_t node = 0; node < model.nodes().size(); ++node) {
        sharers[weights_owner(model, node)].push_back(node);
    }
    Json targets = Json::array();
    for (const std::string& name : shapes.weights().names()) {
        Json bindings = Json::array();
        for (const TargetBinding& binding : shapes.weights().bindings(name)) {
            const Json weight = json_number(effective.of_node(binding.node).weights[binding.index]);
            for (const std::uint32_t node : sharers[binding.node]) {
                bindings.push_back({{"node", node}, {"index", binding.index}, {"weight", weight}});
            }
        }
        targets.push_back({{"name", name},
                           {"weight", bindings[0]["weight"]},
                           {"raw", json_number(require(shapes.weights().get(name)))},
                           {"driven", shapes.is_driven(name)},
                           {"bindings", bindings}});
    }
    return targets;
}

Json describe_layers(const Model& model, const Appearance& appearance) {
    Json layers = Json::array();
    for (const TextureLayer& layer : model.controls().layers) {
        layers.push_back({{"name", layer.name},
                          {"material", layer.material},
                          {"image", layer.image},
                          {"blend", layer_blend_names[static_cast<std::size_t>(layer.blend)]},
                          {"opacity", json_number(opacity_of(layer, appearance))},
                          {"color", text_or_null(layer.color)},
                          {"decal", layer.place.has_value()},
                          {"parameters", inputs_of(layer)}});
    }
    return layers;
}

std::vector<std::string> bound_names(const MorphShapes& shapes, std::span<const std::string_view> standard) {
    std::vector<std::string> names;
    for (const std::string_view name : standard) {
        if (binds(shapes, name)) {
            names.emplace_back(name);
        }
    }
    return names;
}

Json describe_aliases(const MorphShapes& shapes) {
    Json aliases = Json::object();
    for (const BoundAlias& alias : aliases_of(shapes)) {
        Json mix = Json::object();
        for (const auto& [name, weight] : alias.mix) {
            append_member(mix, name, json_number(weight));
        }
        append_member(aliases, alias.name, std::move(mix));
    }
    return aliases;
}

struct FoundBone {
    std::string name;
    std::uint32_t node = 0;
};

std::vector<FoundBone> found_bones(const Model& model) {
    std::vector<FoundBone> bones;
    for (const HumanBone bone : all_human_bones) {
        if (const auto node = model.humanoid()[bone]) {
            bones.push_back({std::string(name_of(bone)), *node});
        }
    }
    return bones;
}

Json describe(const Character& character, const EffectiveWeights& effective) {
    const Model& model = character.loaded.model;
    const Appearance& appearance = character.appearance;
    Json root{{"parameters", Json::array()}, {"targets", describe_targets(model, appearance.shapes(), effective)},
              {"colors", Json::array()},     {"parts", Json::array()},
              {"animations", Json::array()}, {"measurements", Json::object()},
              {"humanoid", Json::object()},  {"layers", describe_layers(model, appearance)}};
    for (const AppearanceParameter& parameter : appearance.shapes().parameters()) {
        root["parameters"].push_back({{"name", parameter.name},
                                      {"label", parameter.label},
                                      {"group", parameter.group},
                                      {"min", json_number(parameter.min)},
                                      {"max", json_number(parameter.max)},
                                      {"default", json_number(parameter.default_value)},
                                      {"value", json_number(require(appearance.shapes().get(parameter.name)))},
                                      {"negative", text_or_null(parameter.negative)},
                                      {"positive", text_or_null(parameter.positive)},
                                      {"mirror", text_or_null(parameter.mirror)},
                                      {"expression", parameter.expression},
                                      {"hidden", parameter.hidden}});
    }
    for (const ColorSlot& slot : appearance.color_slots()) {
        root["colors"].push_back({{"name", slot.name},
                                  {"default", to_string(slot.default_color.value_or(Color{}))},
                                  {"value", to_string(require(appearance.color(slot.name)))},
                                  {"materials", slot.materials}});
    }
    for (const PartSlot& slot : appearance.part_slots()) {
        root["parts"].push_back({{"name", slot.name},
                                 {"default", slot.default_choice},
                                 {"value", require(appearance.part(slot.name))->name},
                                 {"choices", names_of(slot.choices)}});
    }
    for (const Clip& clip : model.clips()) {
        root["animations"].push_back({{"name", clip.name},
                                      {"duration", json_number(duration(clip))},
                                      {"tracks", clip.tracks.size()},
                                      {"joint_tracks", clip.joints.size()}});
    }
    for (const FoundBone& bone : found_bones(model)) {
        root["humanoid"][bone.name] = bone.node;
    }
    for (const Measurement& measurement : measure(model, appearance, effective)) {
        root["measurements"][measurement.name] = json_number(measurement.meters);
    }
    root["faces"]["arkit"] = bound_names(appearance.shapes(), arkit_names());
    root["faces"]["visemes"] = bound_names(appearance.shapes(), viseme_names());
    root["aliases"] = describe_aliases(appearance.shapes());
    return root;
}

std::string rounded(float value) {
    return cat(std::round(double{value} * 1000) / 1000 + 0.0);
}

std::string padded(std::string_view text, std::size_t width) {
    std::string cell = printable(text);
    cell.resize(std::max(cell.size() + 1, width), ' ');
    return cell;
}

std::string list_sliders(const MorphShapes& shapes) {
    std::vector<std::string> groups;
    NameMap<std::string> rows;
    std::size_t width = 0;
    for (const std::string& name : shapes.names()) {
        width = std::max(width, std::min<std::size_t>(name.size() + 2, 40));
    }
    for (const AppearanceParameter& parameter : shapes.parameters()) {
        if (!rows.contains(parameter.group)) {
            groups.push_back(parameter.group);
        }
        const std::string targets =
            parameter.negative.empty() ? "" : cat(parameter.negative, " / ", parameter.positive);
        rows[parameter.group] +=
            cat("  ",
                trim(cat(padded(parameter.name, width), padded(rounded(require(shapes.get(parameter.name))), 8),
                         padded(cat(parameter.min, "..", parameter.max), 9),
                         parameter.positive.empty() ? "macro" : printable(targets))),
                '\n');
    }
    std::string text;
    for (const std::string& group : groups) {
        text += cat('\n', printable(group), '\n', rows[group]);
    }
    return text;
}

std::string mix_text(const BoundAlias& alias) {
    std::string text;
    for (const auto& [name, weight] : alias.mix) {
        const char* sign = weight < 0 ? " - " : " + ";
        text += cat(text.empty() && weight >= 0 ? "" : sign,
                    std::abs(weight) == 1 ? "" : rounded(std::abs(weight)) + " x ", name);
    }
    return std::string(trim(text));
}

std::string list_faces(const MorphShapes& shapes) {
    const auto row = [&](std::string_view title, std::span<const std::string_view> standard) {
        constexpr std::size_t title_width = 25;
        constexpr std::size_t line_width = 100;
        const std::vector<std::string> names = bound_names(shapes, standard);
        std::string rows;
        std::string line = padded(cat(title, ", ", names.size(), " of ", standard.size()), title_width);
        for (const std::string& name : names) {
            if (line.size() + name.size() > line_width) {
                line.pop_back();
                rows += cat("  ", std::exchange(line, std::string(title_width, ' ')), '\n');
            }
            line += name + ' ';
        }
        line.erase(line.find_last_not_of(' ') + 1);
        return cat(rows, "  ", line, '\n');
    };
    return cat("\nFaces\n", row("ARKit", arkit_names()), row("Visemes", viseme_names()));
}

std::string summarize(const Character& character, const EffectiveWeights& effective) {
    const Model& model = character.loaded.model;
    const Appearance& appearance = character.appearance;
    std::string text =
        cat(appearance.shapes().names().size(), " sliders from ", appearance.shapes().weights().names().size(),
            " targets on ", appearance.shapes().weights().nodes().size(), " nodes\n",
            list_sliders(appearance.shapes()));
    const auto section = [&](std::string_view title, const auto& items, auto detail) {
        text += items.empty() ? "" : cat('\n', title, '\n');
        for (const auto& item : items) {
            text += cat("  ", padded(item.name, 25), printable(detail(item)), '\n');
        }
    };
    section("Colours", appearance.color_slots(),
            [&](const ColorSlot& slot) { return to_string(require(appearance.color(slot.name))); });
    section("Parts", appearance.part_slots(), [&](const PartSlot& slot) {
        return cat(require(appearance.part(slot.name))->name, ", of ", quote_list(names_of(slot.choices), " and "));
    });
    section("Layers", model.controls().layers, [&](const TextureLayer& layer) {
        const float opacity = opacity_of(layer, appearance);
        return cat(layer.image, " on ", layer.material, ", ", opacity > 0 ? "at " + rounded(opacity) : "not shown");
    });
    text += list_faces(appearance.shapes());
    section("Aliases", aliases_of(appearance.shapes()), mix_text);
    section("Animations", model.clips(), [&](const Clip& clip) {
        return cat("number ", &clip - model.clips().data(), ", ", rounded(duration(clip)), " s, ",
                   clip.tracks.size(), " weight tracks, ", clip.joints.size(), " joint tracks");
    });
    section("Humanoid", found_bones(model), [&](const FoundBone& bone) { return model.nodes()[bone.node].name; });
    section("Measurements", measure(model, appearance, effective),
            [](const Measurement& found) { return rounded(found.meters) + " m"; });
    return text;
}

/// The model's controls, with an entry added for everything that was detected.
Controls starter_controls(const Model& model) {
    const Appearance& appearance = model.default_appearance();
    Controls detected;
    for (const AppearanceParameter& parameter : appearance.shapes().parameters()) {
        detected.parameters.push_back({.name = parameter.name,
                                       .negative = parameter.negative,
                                       .positive = parameter.positive,
                                       .label = parameter.caption,
                                       .negative_label = parameter.negative_label,
                                       .positive_label = parameter.positive_label,
                                       .group = parameter.group,
                                       .min = parameter.min,
                                       .max = parameter.max,
                                       .mirror = parameter.mirror});
    }
    for (const ColorSlot& slot : appearance.color_slots()) {
        // Controls find materials by name, so a nameless or repeated one cannot have an entry of its own.
        const auto materials = model.materials();
        if (slot.materials == std::vector{slot.name} &&
            std::count_if(materials.begin(), materials.end(),
                          [&](const Material& material) { return material.name == slot.name; }) == 1) {
            detected.colors.push_back({.name = slot.name, .label = slot.label, .materials = slot.materials});
        }
    }
    return merge_controls(detected, model.controls());
}

int run_inspect(const InspectArguments& arguments) {
    const Character character = open_and_warn(arguments.model, arguments.state);
    EffectiveWeights effective;
    require(effective.update(character.appearance.shapes()));
    if (arguments.starter_controls) {
        Output(arguments.output, FileFormat::controls, character.files, InputRole::controls)
            .write(bytes_of(require(format_controls(starter_controls(body_of(character.loaded.model))))));
    } else if (arguments.json) {
        Output(arguments.output, FileFormat::json, character.files)
            .write(bytes_of(format_json(describe(character, effective))));
    } else {
        Output(arguments.output, FileFormat::text, character.files)
            .write(bytes_of(summarize(character, effective)));
    }
    return 0;
}

}  // namespace

Command inspect_command() {
    return make_command(
        {"inspect", "List a model's sliders, targets, colours, parts and measurements", "hero.glb --json"},
        declare_inspect, run_inspect);
}

}  // namespace likeness::app
