#include "io/bake/plan.hpp"

#include "core/layers/layer_rules.hpp"
#include "core/model/model_storage.hpp"

namespace likeness::detail {
namespace {

/// Layers are always painted in, so a macro that moves no target has nothing left to do.
void freeze_layer_sliders(BakePlan& plan) {
    const Controls& controls = plan.model.controls();
    // Parts go too, so their odds are no reason to keep one.
    const NameSet inputs =
        inputs_of_layers_alone({.driven = controls.driven, .sums = controls.sums, .layers = controls.layers});
    std::vector<std::string> frozen;
    for (const AppearanceParameter& parameter : plan.model.default_appearance().shapes().parameters()) {
        if (parameter.positive.empty() && inputs.contains(parameter.name) &&
            plan.kept.parameters.erase(parameter.name) > 0) {
            frozen.push_back(parameter.name);
        }
    }
    if (!frozen.empty() && plan.options.warnings != nullptr) {
        plan.options.warnings->push_back(cat(quote_list(frozen, " and "), " cannot stay live: only layers read ",
                                             frozen.size() == 1 ? "it" : "them",
                                             ", and those are painted into the textures"));
    }
}

NodePlan plan_node(const BakePlan& plan, std::uint32_t index, const EffectiveWeights& unposed) {
    const Node& node = plan.model.nodes()[index];
    const Mesh& mesh = plan.model.meshes()[node.mesh].source();
    const auto posed = plan.weights.of_node(index).weights;
    const auto raw = plan.appearance.shapes().weights().of_node(index);
    const std::vector<float> rest = file_weights(node, mesh);
    NodePlan result{.hidden = hidden_by_parts(plan.model, plan.appearance, index),
                    .folded = {posed.begin(), posed.end()},
                    .new_index = std::vector<std::uint32_t>(posed.size(), no_index),
                    .covered = covered_vertices(plan.model, plan.appearance, index)};
    for (std::size_t target = 0; target < posed.size(); ++target) {
        const std::string& name = mesh.targets[target].name;
        if (plan.kept.targets.contains(name)) {
            // A driven target's raw weight starts at 0 again when the file is opened, so it goes into the base.
            result.folded[target] = plan.kept.driven.contains(name) ? raw[target] : 0;
            result.new_index[target] = static_cast<std::uint32_t>(result.live.size());
            result.live.push_back(posed[target] - result.folded[target]);
            result.clip_shift.push_back(unposed.of_node(index).weights[target] - result.folded[target] -
                                        rest[target]);
        }
    }
    return result;
}

}  // namespace

BakePlan plan_bake(const Model& model, const Appearance& appearance, const BakeOptions& options) {
    require(check_appearance(model, appearance));
    BakePlan plan{model, appearance, options};
    EffectiveWeights unposed;
    require(unposed.update(appearance.shapes()));
    require(plan.weights.update(appearance.shapes(), options.pose));
    find_kept(plan);
    freeze_layer_sliders(plan);
    for (std::uint32_t node = 0; node < model.nodes().size(); ++node) {
        plan.nodes.push_back(model.nodes()[node].mesh == no_index ? NodePlan{} : plan_node(plan, node, unposed));
    }
    if (options.recompute_normals) {
        recompute_normals(plan);
    }
    return plan;
}

}  // namespace likeness::detail
