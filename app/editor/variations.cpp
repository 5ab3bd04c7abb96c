#include "editor/variations.hpp"

#include "core/support/refusal.hpp"

#include <algorithm>

namespace likeness::app {
using namespace detail;

namespace {

/// Moves each slider by a share of the gap between two strangers. Moving towards one stranger would instead make
/// every variation more ordinary than the look that it came from.
MorphShapes shapes_near(const Appearance& look, const VariationSettings& settings, std::uint64_t seed,
                        std::uint64_t index) {
    const auto stranger = [&](std::uint64_t which) {
        return require(randomize(look, {.seed = seed, .index = 2 * index + which, .locks = settings.locks}))
            .shapes();
    };
    const MorphShapes from = stranger(0);
    const MorphShapes to = stranger(1);
    MorphShapes shapes = look.shapes();
    std::vector<NamedValue> values;
    for (const AppearanceParameter& parameter : shapes.parameters()) {
        const float start = require(shapes.get(parameter.name));
        // A little more age or gender is already someone else.
        const float share = settings.distance * (parameter.inherited ? 1 : 0.4F);
        const float step = share * (require(to.get(parameter.name)) - require(from.get(parameter.name)));
        if (step != 0) {
            values.push_back({parameter.name, std::clamp(start + step, std::min(parameter.min, start),
                                                         std::max(parameter.max, start))});
        }
    }
    require(shapes.set_all(values));
    return shapes;
}

}  // namespace

std::vector<Appearance> looks_like(const Appearance& look, const VariationSettings& settings, std::uint64_t seed) {
    const float restyling = settings.restyles ? settings.distance / 2 : 0;
    std::vector<Appearance> looks;
    for (std::uint64_t index = 0; index < variation_count; ++index) {
        looks.push_back(require(
            randomize(look, {.seed = seed, .index = index, .strength = restyling, .locks = settings.locks})));
        looks.back().shapes() = shapes_near(look, settings, seed, index);
    }
    return looks;
}

std::vector<Appearance> children_of(const Appearance& first, const Appearance& second, std::uint64_t seed) {
    std::vector<Appearance> looks;
    for (std::uint64_t index = 0; index < variation_count; ++index) {
        looks.push_back(require(inherit(first, second, {.seed = seed, .index = index})));
    }
    return looks;
}

}  // namespace likeness::app
