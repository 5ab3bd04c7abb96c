#include <likeness/core/variation.hpp>

#include "core/sliders/part_rules.hpp"
#include "core/support/access.hpp"
#include "core/support/errors.hpp"

#include <glm/common.hpp>

#include <algorithm>
#include <cmath>

namespace likeness {
using namespace detail;

namespace {

Result<void> mix_sliders(std::span<const MixShare> shares, double total, MorphShapes& shapes) {
    std::vector<NamedValue> values;
    for (const std::string& name : shapes.names()) {
        double sum = 0;
        for (const MixShare& entry : shares) {
            LIKENESS_TRY(
                entry.appearance->shapes().get(name).map([&](float value) { sum += double{value} * entry.share; }));
        }
        // A slider on which all agree keeps its raw weights, even with both halves on.
        if (const auto mean = static_cast<float>(sum / total); shapes.get(name) != mean) {
            values.push_back({name, mean});
        }
    }
    return shapes.set_all(values);
}

/// In sRGB, where halfway looks halfway.
Result<void> mix_color(std::span<const MixShare> shares, double total, const std::string& slot,
                       Appearance& result) {
    glm::dvec3 sum(0);
    for (const MixShare& entry : shares) {
        LIKENESS_TRY(entry.appearance->color(slot).map(
            [&](Color color) { sum += glm::dvec3(color.red, color.green, color.blue) * double{entry.share}; }));
    }
    const glm::vec<3, std::uint8_t> mean(glm::round(sum / total));
    return result.set_color(slot, {mean.r, mean.g, mean.b});
}

/// A look has no vote on a part whose place another part has taken, or a dress and two shirts would leave nothing.
Result<void> mix_parts(std::span<const MixShare> shares, Appearance& result) {
    std::vector<std::pair<double, ChoiceId>> leaders;
    for (std::uint32_t slot = 0; slot < result.part_slots().size(); ++slot) {
        const PartSlot& part = result.part_slots()[slot];
        std::vector<double> votes(part.choices.size());
        std::vector<std::uint32_t> chosen;
        for (const MixShare& entry : shares) {
            const auto choice = entry.appearance->part(part.name);
            LIKENESS_TRY(choice);
            const auto own = std::ranges::find(part.choices, (*choice)->name, &PartChoice::name);
            if (own == part.choices.end()) {
                return invalid("the looks of a mix must be of one model, but part ", quote(part.name), " differs");
            }
            chosen.push_back(static_cast<std::uint32_t>(own - part.choices.begin()));
            votes[chosen.back()] += is_displaced(*entry.appearance, part.name) ? 0 : entry.share;
        }
        std::uint32_t leader = Access::choices(result)[slot];
        for (const std::uint32_t choice : chosen) {
            leader = votes[choice] > votes[leader] ? choice : leader;
        }
        // Of two that tie for a place, the largest share's own wins.
        leaders.push_back(
            {votes[leader] * (leader == Access::choices(result)[slot] ? 1 + 1e-9 : 1), {slot, leader}});
    }
    std::ranges::stable_sort(leaders, std::greater(), &std::pair<double, ChoiceId>::first);
    std::vector<ChoiceId> wanted(leaders.size());
    std::ranges::transform(leaders, wanted.begin(), &std::pair<double, ChoiceId>::second);
    wear_first_come(wanted, result);
    return {};
}

}  // namespace

Result<Appearance> mix(std::span<const MixShare> shares) {
    double total = 0;
    for (const MixShare& entry : shares) {
        if (entry.appearance == nullptr || !(entry.share >= 0) || !std::isfinite(entry.share)) {
            return invalid("each share of a mix needs an appearance and a finite amount from 0, not ", entry.share);
        }
        total += entry.share;
    }
    if (total == 0) {
        return invalid("a mix needs a share above 0");
    }
    const auto smaller = [](const MixShare& a, const MixShare& b) { return a.share < b.share; };
    Appearance result = *std::max_element(shares.begin(), shares.end(), smaller)->appearance;
    LIKENESS_TRY(mix_sliders(shares, total, result.shapes()));
    for (const ColorSlot& slot : result.color_slots()) {
        LIKENESS_TRY(mix_color(shares, total, slot.name, result));
    }
    LIKENESS_TRY(mix_parts(shares, result));
    return result;
}

}  // namespace likeness
