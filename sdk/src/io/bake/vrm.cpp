#include "io/gltf/vrm.hpp"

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
        if (old >= variants.size()) {
            continue;
        }
        for (const auto& [node, mesh] : variants[old]) {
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
    for_each_at(root, "extensions/VRMC_vrm/firstPerson", [&](Json& first_person) {
        prune(first_person, "meshAnnotations", [&](const Json& annotation) {
            const std::uint32_t node = index_at(annotation, "node");
            return node < plan.nodes.size() && plan.nodes[node].hidden;
        });
    });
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

std::vector<std::string> vrm_warnings(const BakePlan& plan, const GltfSource& source) {
    std::vector<bool> shown(plan.model.meshes().size());
    for (std::uint32_t node = 0; node < plan.nodes.size(); ++node) {
        if (const std::uint32_t mesh = plan.model.nodes()[node].mesh;
            mesh != no_index && !plan.nodes[node].hidden) {
            shown[mesh] = true;
        }
    }
    std::vector<std::string> lost;
    std::string first_target;
    for (const VrmExpression& expression : vrm_expressions(source)) {
        for (const VrmBind& bind : expression.binds) {
            const std::string& target = plan.model.meshes()[bind.mesh].source().targets[bind.target].name;
            if (shown[bind.mesh] && !plan.kept.targets.contains(target)) {
                first_target = lost.empty() ? target : first_target;
                lost.push_back(expression.name);
                break;
            }
        }
    }
    std::vector<std::string> warnings;
    if (!lost.empty()) {
        constexpr std::size_t most_named = 6;
        std::string names;
        for (const std::string& name : std::span(lost).first(std::min(lost.size(), most_named))) {
            names += cat(names.empty() ? "" : ", ", quote(name));
        }
        warnings.push_back(cat("the VRM expressions ", names,
                               lost.size() > most_named ? cat(" and ", lost.size() - most_named, " more") : "",
                               " lose their targets, such as ", quote(first_target),
                               "; to keep them moving, keep those targets (--keep GLOB)"));
    }
    if (auto forbidden = licence_warning(source.json)) {
        warnings.push_back(std::move(*forbidden));
    }
    return warnings;
}

}  // namespace likeness::detail
