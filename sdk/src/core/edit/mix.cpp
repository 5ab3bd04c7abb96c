#include <likeness/core/variation.hpp>

#include "core/support/errors.hpp"
#include "core/support/name_map.hpp"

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

Result<void> mix_part(std::span<const MixShare> shares, const std::string& slot, Appearance& result) {
    NameMap<double> votes;
    std::string leader = (*result.part(slot))->name;
    for (const MixShare& entry : shares) {
        LIKENESS_TRY(entry.appearance->part(slot).map(
            [&](const PartChoice* choice) { votes[choice->name] += entry.share; }));
    }
    for (const MixShare& entry : shares) {
        const std::string& choice = (*entry.appearance->part(slot))->name;
        leader = votes[choice] > votes[leader] ? choice : leader;
    }
    return result.set_part(slot, leader);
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
    for (const PartSlot& slot : result.part_slots()) {
        LIKENESS_TRY(mix_part(shares, slot.name, result));
    }
    return result;
}

}  // namespace likeness
