#include "core/faces/aliases.hpp"
#include "core/support/glob.hpp"
#include "io/bake/plan.hpp"

#include <algorithm>

namespace likeness::detail {
namespace {

bool is_matched(const std::string& glob, const std::string& name) {
    return !name.empty() && (name == glob || matches_glob(glob, name));
}

bool keep_matches(const MorphShapes& shapes, const std::string& glob, KeptNames& kept) {
    bool matched = false;
    for (const AppearanceParameter& parameter : shapes.parameters()) {
        if (is_matched(glob, parameter.name) || is_matched(glob, parameter.negative) ||
            is_matched(glob, parameter.positive) || shapes.find(glob) == &parameter) {
            kept.parameters.insert(parameter.name);
            matched = true;
        }
    }
    for (const std::string& target : shapes.weights().names()) {
        if (is_matched(glob, target)) {
            kept.targets.insert(target);
            matched = true;
        }
    }
    return matched;
}

bool keep_aliases(const MorphShapes& shapes, const std::string& glob, KeptNames& kept) {
    bool matched = false;
    for (const BoundAlias& alias : aliases_of(shapes)) {
        if (!is_matched(glob, alias.name)) {
            continue;
        }
        matched = true;
        kept.aliases.insert(alias.name);
        for (const AliasTerm& term : alias.mix) {
            for (const AppearanceParameter& parameter : shapes.parameters()) {
                if (shapes.find(term.name) == &parameter || parameter.negative == term.name ||
                    parameter.positive == term.name) {
                    kept.parameters.insert(parameter.name);
                }
            }
            if (shapes.is_driven(term.name)) {
                kept.targets.insert(term.name);
            }
        }
    }
    return matched;
}

bool is_kept(const KeptNames& kept, const MorphShapes& shapes, const std::string& name) {
    const AppearanceParameter* parameter = shapes.find(name);
    return parameter != nullptr ? kept.parameters.contains(parameter->name) : kept.targets.contains(name);
}

/// The kept targets that move other than by their curves: the caller names them, or a clip or an alias does.
NameSet moved_directly(const BakePlan& plan) {
    NameSet names(plan.options.keep.begin(), plan.options.keep.end());
    for (const Clip& clip : plan.model.clips()) {
        for (const WeightTrack& track : clip.tracks) {
            if (std::ranges::any_of(track.keys, [&](const WeightKey& key) { return key.value != track.rest; })) {
                names.insert(track.target);
            }
        }
    }
    for (const BoundAlias& alias : aliases_of(plan.appearance.shapes())) {
        for (const AliasTerm& term : alias.mix) {
            names.insert(term.name);
        }
    }
    std::erase_if(names, [&](const std::string& name) { return !plan.kept.targets.contains(name); });
    return names;
}

/// A corrective with a kept input stays, unless a frozen one holds it at zero.
void keep_correctives(BakePlan& plan) {
    const MorphShapes& shapes = plan.appearance.shapes();
    KeptNames& kept = plan.kept;
    const NameSet direct = moved_directly(plan);
    const auto is_live = [&](const DriverCurve& curve) { return is_kept(kept, shapes, curve.parameter); };
    const auto holds_at_zero = [&](const DriverCurve& curve) {
        return !is_live(curve) && evaluate_curve(curve.points, posed_value(plan, curve.parameter)) == 0;
    };
    NameSet idle_inputs;
    NameSet busy_inputs;
    for (const DrivenTarget& driven : plan.model.controls().driven) {
        if (std::ranges::none_of(driven.by, is_live)) {
            continue;
        }
        const bool still =
            (driven.scale == 0 || std::ranges::any_of(driven.by, holds_at_zero)) && !direct.contains(driven.target);
        if (still) {
            kept.targets.erase(driven.target);
        } else {
            kept.targets.insert(driven.target);
            kept.driven.insert(driven.target);
        }
        for (const DriverCurve& curve : driven.by) {
            (still ? idle_inputs : busy_inputs).insert(curve.parameter);
        }
    }
    for (const auto& members : plan.model.controls().sums) {
        busy_inputs.insert(members.begin(), members.end());
    }
    // A macro is nothing without the targets that it drives.
    for (const std::string& name : idle_inputs) {
        const AppearanceParameter* parameter = shapes.find(name);
        if (parameter != nullptr && parameter->positive.empty() && !busy_inputs.contains(name)) {
            kept.parameters.erase(name);
        }
    }
}

}  // namespace

float posed_value(const BakePlan& plan, const std::string& name) {
    const MorphShapes& shapes = plan.appearance.shapes();
    const auto weight = [&](const std::string& target) {
        const auto bindings = shapes.weights().bindings(target);
        return bindings.empty() ? 0 : plan.weights.of_node(bindings[0].node).weights[bindings[0].index];
    };
    const AppearanceParameter* parameter = shapes.find(name);
    if (parameter == nullptr) {
        return weight(name);
    }
    return parameter->positive.empty() ? require(shapes.get(name))
                                       : weight(parameter->positive) - weight(parameter->negative);
}

void find_kept(BakePlan& plan) {
    const MorphShapes& shapes = plan.model.default_appearance().shapes();
    KeptNames& kept = plan.kept;
    for (const std::string& glob : plan.options.keep) {
        // Aliases come last, so that "eye*" keeps the sliders of that name and no more.
        if (!keep_matches(shapes, glob, kept) && !keep_aliases(shapes, glob, kept)) {
            require(within<void>("nothing to keep", unknown_name("parameter or target", glob, shapes.names())));
        }
    }
    for (const auto& members : plan.model.controls().sums) {
        // A sum lives or freezes whole.
        if (std::ranges::none_of(members, [&](const std::string& name) { return is_kept(kept, shapes, name); })) {
            continue;
        }
        for (const std::string& member : members) {
            kept.parameters.insert(shapes.find(member)->name);
        }
    }
    for (const std::string& name : kept.parameters) {
        kept.targets.insert({shapes.find(name)->negative, shapes.find(name)->positive});
    }
    keep_correctives(plan);
}

}  // namespace likeness::detail
