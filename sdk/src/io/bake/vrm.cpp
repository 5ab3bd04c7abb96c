#include "io/bake/plan.hpp"

namespace likeness::detail {
namespace {

std::uint32_t kept_index(const NodePlan& node, const Json& bind) {
    const std::uint32_t target = index_at(bind, "index");
    return node.hidden || target >= node.new_index.size() ? no_index : node.new_index[target];
}

/// VRM 0.x refers to meshes, so an entry is repeated for each mesh made from the one it named.
void follow_meshes(Json& list, const BakePlan& plan, const MeshVariants& variants, bool binds_targets) {
    Json followed = Json::array();
    for (const Json& entry : list) {
        const std::uint32_t old = index_at(entry, "mesh");
        for (std::size_t i = 0; old < variants.size() && i < variants[old].size(); ++i) {
            const auto [node, mesh] = variants[old][i];
            Json copy = entry;
            copy["mesh"] = mesh;
            if (binds_targets) {
                copy["index"] = kept_index(plan.nodes[node], entry);
            }
            if (!binds_targets || copy["index"] != no_index) {
                followed.push_back(std::move(copy));
            }
        }
    }
    list = std::move(followed);
}

}  // namespace

void bake_vrm(const BakePlan& plan, const MeshVariants& variants, Json& root) {
    for_each_at(root, "extensions/VRM/blendShapeMaster/blendShapeGroups/*/binds",
                [&](Json& binds) { follow_meshes(binds, plan, variants, true); });
    for_each_at(root, "extensions/VRM/firstPerson/meshAnnotations",
                [&](Json& annotations) { follow_meshes(annotations, plan, variants, false); });
    for_each_at(root, "extensions/VRMC_vrm/expressions/*/*", [&](Json& expression) {
        prune(expression, "morphTargetBinds", [&](Json& bind) {
            const std::uint32_t node = index_at(bind, "node");
            const std::uint32_t kept = node < plan.nodes.size() ? kept_index(plan.nodes[node], bind) : no_index;
            if (kept != no_index) {
                bind["index"] = kept;
            }
            return kept == no_index;
        });
    });
}

}  // namespace likeness::detail
