#include "editor/variations.hpp"

#include "core/support/refusal.hpp"

namespace likeness::app {
using namespace detail;

std::vector<Appearance> looks_like(const Appearance& look, const VariationSettings& settings, std::uint64_t seed) {
    std::vector<Appearance> looks;
    for (std::uint64_t index = 0; index < variation_count; ++index) {
        Appearance varied = require(randomize(
            look, {.seed = seed, .index = index, .strength = settings.distance, .locks = settings.locks}));
        // Locking the colours would also hold sliders of the same names, such as "lips".
        if (!settings.restyles) {
            const MorphShapes shapes = varied.shapes();
            varied = look;
            varied.shapes() = shapes;
        }
        looks.push_back(std::move(varied));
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
