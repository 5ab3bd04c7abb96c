#include <likeness/core/faces.hpp>

#include "core/faces/aliases.hpp"
#include "core/faces/spellings.hpp"
#include "core/names/words.hpp"
#include "io/gltf/vrm.hpp"

#include <algorithm>

namespace likeness::detail {
namespace {

/// An alias moves a name on every node alike, so there is none for an expression that gives a name two weights.
std::vector<AliasTerm> mix_of(const VrmExpression& expression, const VrmTargetName& name_of_target) {
    std::vector<AliasTerm> mix;
    NameMap<float> weights;
    for (const VrmBind& bind : expression.binds) {
        if (bind.weight == 0) {
            continue;
        }
        const auto [earlier, fresh] = weights.emplace(name_of_target(bind), bind.weight);
        if (fresh) {
            mix.push_back({earlier->first, bind.weight});
        } else if (earlier->second != bind.weight) {
            return {};
        }
    }
    return mix;
}

/// Eyes that share a mesh, or a target's name, have the same mix for each side. Together they would double it.
void halve_twins(std::vector<VrmAlias>& aliases) {
    for (std::size_t i = 1; i < aliases.size(); ++i) {
        VrmAlias& left = aliases[i - 1];
        VrmAlias& right = aliases[i];
        const bool twins = left.alias.name.ends_with("Left") && right.alias.name.ends_with("Right");
        if (!twins || left.shared || !same_mix(left.alias.mix, right.alias.mix)) {
            continue;
        }
        for (AliasTerm& term : left.alias.mix) {
            term.weight /= 2;
        }
        right.alias.mix = left.alias.mix;
        left.shared = true;
        right.shared = true;
    }
}

/// True if the other side of a sided name works too, and moves something else.
bool has_both_sides(const MorphShapes& shapes, const BoundAlias& alias) {
    const bool left = alias.name.ends_with("Left");
    const std::string twin =
        cat(alias.name.substr(0, alias.name.rfind(left ? "Left" : "Right")), left ? "Right" : "Left");
    const BoundAlias* other = find_alias(shapes, twin);
    return other != nullptr ? !same_mix(other->mix, alias.mix) : binds(shapes, twin);
}

}  // namespace

std::vector<VrmAlias> vrm_aliases(std::span<const VrmExpression> expressions, const VrmTargetName& name_of_target) {
    std::vector<std::string> names;
    std::vector<std::vector<AliasTerm>> mixes;
    for (const VrmExpression& expression : expressions) {
        if (std::vector<AliasTerm> mix = mix_of(expression, name_of_target); !mix.empty()) {
            const bool vowel = is_listed("a i u e o aa ih ou ee oh", expression.preset);
            names.push_back(expression.preset.empty() ? expression.name
                                                      : cat(vowel ? "viseme_" : "", expression.preset));
            mixes.push_back(std::move(mix));
        }
    }
    std::vector<NamedShape> shapes;
    shapes.reserve(names.size());
    for (const std::string& name : names) {
        shapes.push_back({name});
    }
    std::vector<VrmAlias> aliases;
    for (const SpelledShape& found : find_standard_shapes(shapes)) {
        std::vector<AliasTerm> mix;
        NameMap<std::size_t> places;
        for (const auto& [shape, share] : found.mix) {
            for (const AliasTerm& term : mixes[shape]) {
                const auto [place, fresh] = places.emplace(term.name, mix.size());
                if (fresh) {
                    mix.push_back({term.name, 0});
                }
                mix[place->second].weight += term.weight * share;
            }
        }
        aliases.push_back({{found.standard, std::move(mix)}, found.shared});
    }
    halve_twins(aliases);
    return aliases;
}

void add_vrm_aliases(std::span<const VrmExpression> expressions, ModelData& data) {
    std::vector<VrmAlias> found = vrm_aliases(
        expressions, [&](const VrmBind& bind) { return data.meshes[bind.mesh].targets[bind.target].name; });
    const std::optional<MorphShapes> shapes = found.empty() ? std::nullopt : controlled_shapes(data);
    if (!shapes) {
        return;
    }
    for (auto& [alias, shared] : found) {
        std::erase_if(alias.mix, [&](const AliasTerm& term) { return !shapes->weights().contains(term.name); });
        const bool stated = std::ranges::count(data.controls.aliases, alias.name, &Alias::name) > 0;
        const BoundAlias* spelled = find_alias(*shapes, alias.name);
        // Targets for each eye are better than half of a blink.
        const bool needless = spelled != nullptr &&
                              ((shared && has_both_sides(*shapes, *spelled)) || same_mix(spelled->mix, alias.mix));
        if (!stated && !needless && !alias.mix.empty() && !shapes->weights().contains(alias.name)) {
            data.controls.aliases.push_back(std::move(alias));
        }
    }
}

}  // namespace likeness::detail
