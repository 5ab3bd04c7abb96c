#include "io/gltf/vrm.hpp"

namespace likeness::detail {

std::vector<VrmExpression> vrm_expressions(const Json& root, std::span<const std::size_t> target_counts) {
    std::vector<VrmExpression> expressions;
    const auto add_bind = [&](const VrmBind& bind) {
        if (bind.mesh < target_counts.size() && bind.target < target_counts[bind.mesh]) {
            expressions.back().binds.push_back(bind);
        }
    };
    for (const Json& group : member(root, "extensions/VRM/blendShapeMaster/blendShapeGroups")) {
        const std::string name = text_at(group, "name");
        expressions.push_back({name.empty() ? text_at(group, "presetName") : name});
        for (const Json& bind : member(group, "binds")) {
            add_bind({index_at(bind, "mesh"), index_at(bind, "index")});
        }
    }
    const Json& nodes = member(root, "nodes");
    for (const Json& kind : member(root, "extensions/VRMC_vrm/expressions")) {
        if (!kind.is_object()) {
            continue;
        }
        for (const auto& [name, expression] : kind.get_ref<const Json::object_t&>()) {
            expressions.push_back({name});
            for (const Json& bind : member(expression, "morphTargetBinds")) {
                if (const std::uint32_t node = index_at(bind, "node"); node < nodes.size()) {
                    add_bind({index_at(nodes[node], "mesh"), index_at(bind, "index"), node});
                }
            }
        }
    }
    return expressions;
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

std::optional<std::string> lost_vrm_warning(const Json& root) {
    if (member(root, "extensions/VRM").is_null() && member(root, "extensions/VRMC_vrm").is_null()) {
        return std::nullopt;
    }
    return "the result has the VRM's targets, but not its expressions, spring bones, MToon settings or licence; "
           "keep the VRM too";
}

}  // namespace likeness::detail
