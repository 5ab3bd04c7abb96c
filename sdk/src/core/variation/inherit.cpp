#include "core/names/words.hpp"
#include "core/sliders/appearance_slots.hpp"
#include "core/sliders/parameter_table.hpp"
#include "core/support/access.hpp"
#include "core/support/refusal.hpp"
#include "core/variation/bound_rules.hpp"
#include "core/variation/dice.hpp"

#include <algorithm>

namespace likeness {
using namespace detail;

namespace {

/// Starts from a random stranger, who keeps only what is not inherited.
class Heir {
public:
    Heir(const Appearance& first, const Appearance& second, const InheritOptions& options)
        : parents_{&first, &second}, options_(options), rules_(options.rules, first), child_(first) {
        child_.reset();
        child_ = require(randomize(child_, {.seed = options.seed, .index = options.index, .rules = options.rules}));
    }

    Appearance make() {
        inherit_sliders();
        inherit_colors();
        inherit_parts();
        bring_inside(rules_, child_);
        return std::move(child_);
    }

private:
    [[nodiscard]] Dice dice(std::string_view kind, std::string_view name) const {
        return {options_, cat("child's ", kind, ' ', name)};
    }

    /// From 0, the first parent's, to 1. A whole nose or mouth leans the same way, so that it can be recognised.
    [[nodiscard]] float leaning(const AppearanceParameter& leader, std::uint32_t sum) const {
        Dice of_group = dice("group", sum == no_index ? leader.group : cat(sum));
        const float centre = std::clamp(of_group.between(-0.6F, 1.6F), 0.0F, 1.0F);
        return sum == no_index ? std::clamp(centre + 0.35F * dice("lean", leader.name).bell(), 0.0F, 1.0F) : centre;
    }

    /// So that the children of like parents still differ.
    [[nodiscard]] float variation(const AppearanceParameter& leader, glm::vec2 of_parents) const {
        const bool unused = of_parents == glm::vec2(leader.default_value) &&
                            (leader.negative.empty() || leader.hidden || leader.lopsided);
        const glm::vec2 usual = leader.random.value_or(glm::vec2(leader.min, leader.max) / 2.0F);
        return unused ? 0 : 0.08F * (usual.y - usual.x) * dice("variation", leader.name).bell();
    }

    [[nodiscard]] static bool is_age(const AppearanceParameter& parameter) {
        return std::ranges::count(split_words(parameter.name), "age", &Word::text) > 0;
    }

    /// Younger than both parents, unless they are young themselves.
    [[nodiscard]] static float younger(const AppearanceParameter& age, float drawn, glm::vec2 of_parents) {
        const glm::vec2 usual = age.random.value_or(glm::vec2(age.min, age.max));
        const float share = (std::min(of_parents.x, of_parents.y) - usual.x) / std::max(usual.y - usual.x, 1e-6F);
        return usual.x + (drawn - usual.x) * std::clamp(0.6F * share, 0.25F, 1.0F);
    }

    void inherit_sliders() {
        MorphShapes& shapes = child_.shapes();
        const ParameterTable& table = Access::parameters(shapes);
        std::vector<float> values;
        for (std::size_t index = 0; index < table.names.size(); ++index) {
            const AppearanceParameter& parameter = table.parameters[index];
            const ValueSource& source = table.sources[index];
            const glm::vec2 of_parents = glm::clamp(glm::vec2(require(parents_[0]->shapes().get(parameter.name)),
                                                              require(parents_[1]->shapes().get(parameter.name))),
                                                    std::min(parameter.min, parameter.default_value),
                                                    std::max(parameter.max, parameter.default_value));
            float& value = values.emplace_back(*shapes.get(parameter.name));
            if (!parameter.inherited) {
                const bool free_age = is_age(parameter) && !rules_.slider_rules[index].ruled;
                value = free_age ? younger(parameter, value, of_parents) : value;
                continue;
            }
            const AppearanceParameter& leader = leading_twin(shapes, parameter);
            float passed_on = of_parents.x + (of_parents.y - of_parents.x) * leaning(leader, source.sum);
            passed_on += source.sum == no_index ? variation(leader, of_parents) : 0;
            passed_on = std::clamp(passed_on, std::min(parameter.min, parameter.default_value),
                                   std::max(parameter.max, parameter.default_value));
            value = rules_.allows(index, passed_on) ? passed_on : value;
        }
        for (const std::vector<std::uint32_t>& members : table.sums) {
            fit_sum(rules_, members, values);
        }
        std::vector<NamedValue> settings;
        for (std::size_t index = 0; index < values.size(); ++index) {
            if (values[index] != *shapes.get(table.names[index]) || table.sources[index].sum != no_index) {
                settings.push_back({table.names[index], values[index]});
            }
        }
        require(shapes.set_all(settings));
    }

    void inherit_colors() {
        const auto slots = child_.color_slots();
        const auto index_of = [&](const std::string& name) {
            return static_cast<std::size_t>(std::ranges::find(slots, name, &ColorSlot::name) - slots.begin());
        };
        const auto can_pass = [&](std::size_t slot, const Appearance& parent) {
            return slots[slot].inherited && rules_.allows(slot, require(parent.color(slots[slot].name)));
        };
        for (std::size_t slot = 0; slot < slots.size(); ++slot) {
            // Lips come from the parent that the skin does.
            const std::string& leads = slots[slot].follows.empty() ? slots[slot].same_as : slots[slot].follows;
            const std::size_t leader = index_of(leads) < slots.size() ? index_of(leads) : slot;
            std::size_t parent = dice("colour", slots[leader].name).uniform() < 0.5F ? 0 : 1;
            parent = can_pass(leader, *parents_[parent]) ? parent : 1 - parent;
            if (can_pass(leader, *parents_[parent]) && can_pass(slot, *parents_[parent])) {
                require(child_.set_color(slots[slot].name, *parents_[parent]->color(slots[slot].name)));
            }
        }
    }

    void inherit_parts() {
        const auto parts = child_.part_slots();
        std::vector<ChoiceId> wanted;
        for (std::uint32_t index = 0; index < parts.size(); ++index) {
            const PartSlot& slot = parts[index];
            ChoiceId& choice = wanted.emplace_back(ChoiceId{index, Access::choices(child_)[index]});
            Dice of_part = dice("part", slot.name);
            float total = 0;
            for (const Appearance* parent : parents_) {
                const std::string& name = require(parent->part(slot.name))->name;
                const auto own = std::ranges::find(slot.choices, name, &PartChoice::name);
                if (own == slot.choices.end()) {
                    throw Refusal(unknown_name("choice", name, names_of(slot.choices)).value());
                }
                const auto passed_on = static_cast<std::uint32_t>(own - slot.choices.begin());
                // The one that suits the child is the likelier.
                const float odds =
                    slot.inherited && rules_.choices[index][passed_on] ? suitability(child_, *own) + 1e-4F : 0;
                total += odds;
                choice.choice = of_part.uniform() * total < odds ? passed_on : choice.choice;
            }
        }
        std::ranges::stable_partition(wanted, [&](ChoiceId each) { return parts[each.slot].inherited; });
        wear_allowed(rules_, wanted, {}, child_);
    }

    std::array<const Appearance*, 2> parents_;
    const InheritOptions& options_;
    BoundRules rules_;
    Appearance child_;
};

}  // namespace

Result<Appearance> inherit(const Appearance& first, const Appearance& second, const InheritOptions& options) {
    return guarded([&] { return Heir(first, second, options).make(); });
}

}  // namespace likeness
