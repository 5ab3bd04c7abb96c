#include "io/gltf/vrm.hpp"

#include "core/humanoid/bones.hpp"
#include "core/names/describe.hpp"
#include "core/support/name_map.hpp"
#include "io/gltf/import.hpp"

namespace likeness::detail {

std::vector<VrmExpression> vrm_expressions(const GltfSource& source) {
    const Json& root = source.json;
    std::vector<std::size_t> target_counts(source.parsed.meshes.size());
    std::ranges::transform(source.parsed.meshes, target_counts.begin(), target_count);
    std::vector<VrmExpression> expressions;
    const auto add_bind = [&](VrmBind bind, double weight) {
        constexpr double most_weight = 1000;
        bind.weight = static_cast<float>(std::clamp(weight, -most_weight, most_weight));
        if (bind.mesh < target_counts.size() && bind.target < target_counts[bind.mesh]) {
            expressions.back().binds.push_back(bind);
        }
    };
    for (const Json& group : member(root, "extensions/VRM/blendShapeMaster/blendShapeGroups")) {
        const std::string name = text_at(group, "name");
        const std::string preset = text_at(group, "presetName");
        expressions.push_back(
            {name.empty() ? preset : name, lowercase(preset) == "unknown" ? "" : lowercase(preset)});
        for (const Json& bind : member(group, "binds")) {
            add_bind({index_at(bind, "mesh"), index_at(bind, "index")}, number_at(bind, "weight", 100) / 100);
        }
    }
    const Json& nodes = member(root, "nodes");
    const Json& presets = member(root, "extensions/VRMC_vrm/expressions/preset");
    for (const Json& kind : member(root, "extensions/VRMC_vrm/expressions")) {
        if (!kind.is_object()) {
            continue;
        }
        for (const auto& [name, expression] : kind.get_ref<const Json::object_t&>()) {
            expressions.push_back({name, &kind == &presets ? name : ""});
            for (const Json& bind : member(expression, "morphTargetBinds")) {
                if (const std::uint32_t node = index_at(bind, "node"); node < nodes.size()) {
                    add_bind({index_at(nodes[node], "mesh"), index_at(bind, "index"), node},
                             number_at(bind, "weight", 1));
                }
            }
        }
    }
    return expressions;
}

std::optional<MorphShapes> controlled_shapes(const ModelData& data) {
    MorphShapes shapes;
    for (std::uint32_t node = 0; node < data.nodes.size(); ++node) {
        if (data.nodes[node].mesh == no_index) {
            continue;
        }
        const auto& targets = data.meshes[data.nodes[node].mesh].targets;
        for (std::uint32_t target = 0; target < targets.size(); ++target) {
            require(shapes.add(targets[target].name, node, target));
        }
    }
    return shapes.set_controls(data.controls) ? std::optional(std::move(shapes)) : std::nullopt;
}

void mark_bound_sliders(std::span<const VrmExpression> expressions, ModelData& data) {
    NameMap<std::string_view> groups;  // By target.
    for (const VrmExpression& expression : expressions) {
        const Grouping grouping = group_for(expression.name);
        for (const VrmBind& bind : expression.binds) {
            groups.emplace(data.meshes[bind.mesh].targets[bind.target].name,
                           grouping.expression ? grouping.group : "Expression");
        }
    }
    const std::optional<MorphShapes> shapes = groups.empty() ? std::nullopt : controlled_shapes(data);
    if (!shapes) {
        return;
    }
    auto& controls = data.controls.parameters;
    NameMap<std::size_t> control_of;
    for (std::size_t i = 0; i < controls.size(); ++i) {
        control_of.emplace(controls[i].name, i);
    }
    for (const AppearanceParameter& parameter : shapes->parameters()) {
        const bool bound = groups.contains(parameter.positive) &&
                           (parameter.negative.empty() || groups.contains(parameter.negative));
        if (!bound || parameter.expression) {
            continue;
        }
        const auto [place, fresh] = control_of.emplace(parameter.name, controls.size());
        if (fresh) {
            controls.push_back({parameter.name, parameter.negative, parameter.positive});
        }
        ParameterControl& control = controls[place->second];
        if (!control.expression) {
            control.expression = true;
            if (control.group.empty()) {
                control.group = groups.at(parameter.positive);
            }
        }
    }
}

std::optional<std::string> licence_warning(const Json& root) {
    constexpr std::string_view advice = "; get its author's permission before you use or share the result";
    // In VRM 1.0, "prohibited" is also what a missing value means.
    if (const Json& meta = member(root, "extensions/VRMC_vrm/meta"); meta.is_object()) {
        const std::string modification = text_at(meta, "modification");
        if (modification != "allowModification" && modification != "allowModificationRedistribution") {
            return cat("this VRM's licence prohibits modification", advice);
        }
    }
    const Json& meta = member(root, "extensions/VRM/meta");
    if (const std::string name = text_at(meta, "licenseName"); name.ends_with("_ND")) {
        return cat("this VRM's licence, ", printable(name), ", prohibits sharing a modified version", advice);
    }
    // VRoid Hub states its terms in the query of these addresses.
    for (const char* key : {"otherLicenseUrl", "otherPermissionUrl"}) {
        if (text_at(meta, key).find("modification=disallow") != std::string::npos) {
            return cat("this VRM's licence prohibits modification", advice);
        }
    }
    return std::nullopt;
}

std::optional<HumanoidMap> stated_humanoid(const Json& root) {
    HumanoidMap map;
    const auto add = [&](std::string_view name, const Json& entry) {
        const std::optional<HumanBone> bone = find_human_bone(name);
        const std::uint32_t node = index_at(entry, "node");
        if (bone && !map[*bone] && node < member(root, "nodes").size() && !std::ranges::count(map.nodes, node)) {
            map[*bone] = node;
        }
    };
    for (const char* path :
         {"extensions/VRMC_vrm/humanoid/humanBones", "extensions/VRMC_vrm_animation/humanoid/humanBones",
          "asset/extras/likeness/humanBones"}) {
        for (const std::string& name : human_bone_names()) {
            add(name, member(member(root, path), name));
        }
    }
    for (const Json& entry : member(root, "extensions/VRM/humanoid/humanBones")) {
        std::string name = text_at(entry, "bone");
        // VRM 0.x calls each of the thumb's first two bones by the name of the next.
        if (const std::size_t thumb = name.find("Thumb"); thumb != std::string::npos && !name.ends_with("Distal")) {
            name = cat(name.substr(0, thumb), name.ends_with("Proximal") ? "ThumbMetacarpal" : "ThumbProximal");
        }
        add(name, entry);
    }
    return map == HumanoidMap{} ? std::nullopt : std::optional(map);
}

bool has_vrm_data(const Json& root) {
    return !member(root, "extensions/VRM").is_null() || !member(root, "extensions/VRMC_vrm").is_null();
}

}  // namespace likeness::detail
