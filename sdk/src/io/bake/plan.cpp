#include "io/bake/plan.hpp"

#include "core/layers/layer_rules.hpp"
#include "core/model/model_storage.hpp"
#include "core/support/glob.hpp"

namespace likeness::detail {
namespace {

void keep_matches(const MorphShapes& shapes, const std::string& glob, KeptNames& kept) {
    bool matched = false;
    const auto matches = [&](const std::string& name) {
        return !name.empty() && (name == glob || matches_glob(glob, name));
    };
    for (const AppearanceParameter& parameter : shapes.parameters()) {
        if (matches(parameter.name) || matches(parameter.negative) || matches(parameter.positive) ||
            shapes.find(glob) == &parameter) {
            kept.parameters.insert(parameter.name);
            matched = true;
        }
    }
    for (const std::string& target : shapes.weights().names()) {
        if (matches(target)) {
            kept.targets.insert(target);
            matched = true;
        }
    }
    if (!matched) {
        require(within<void>("nothing to keep", unknown_name("parameter or target", glob, shapes.names())));
    }
}

KeptNames find_kept(const Model& model, const MorphShapes& shapes, std::span<const std::string> globs) {
    KeptNames kept;
    for (const std::string& glob : globs) {
        keep_matches(shapes, glob, kept);
    }
    const auto is_kept = [&](const std::string& name) {
        const AppearanceParameter* parameter = shapes.find(name);
        return parameter != nullptr ? kept.parameters.contains(parameter->name) : kept.targets.contains(name);
    };
    for (const auto& members : model.controls().sums) {
        // A sum lives or freezes whole.
        if (std::ranges::none_of(members, is_kept)) {
            continue;
        }
        for (const std::string& member : members) {
            kept.parameters.insert(shapes.find(member)->name);
        }
    }
    for (const std::string& name : kept.parameters) {
        kept.targets.insert({shapes.find(name)->negative, shapes.find(name)->positive});
    }
    for (const DrivenTarget& driven : model.controls().driven) {
        if (std::any_of(driven.by.begin(), driven.by.end(),
                        [&](const DriverCurve& curve) { return is_kept(curve.parameter); })) {
            kept.targets.insert(driven.target);
            kept.driven.insert(driven.target);
        }
    }
    return kept;
}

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
    BakePlan plan{
        model, appearance, options, {}, find_kept(model, model.default_appearance().shapes(), options.keep), {}};
    freeze_layer_sliders(plan);
    EffectiveWeights unposed;
    require(unposed.update(appearance.shapes()));
    require(plan.weights.update(appearance.shapes(), options.pose));
    for (std::uint32_t node = 0; node < model.nodes().size(); ++node) {
        plan.nodes.push_back(model.nodes()[node].mesh == no_index ? NodePlan{} : plan_node(plan, node, unposed));
    }
    if (options.recompute_normals) {
        recompute_normals(plan);
    }
    return plan;
}

}  // namespace likeness::detail
