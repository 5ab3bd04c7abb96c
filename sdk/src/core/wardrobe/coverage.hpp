#pragma once

#include <likeness/core/model.hpp>

#include "core/sliders/part_rules.hpp"
#include "core/wardrobe/covered_skin.hpp"

#include <map>
#include <mutex>

// What a choice hides that its controls do not state. The model has add-ons.
namespace likeness::detail {

/// Filled on first use, under its lock.
struct CoverCache {
    std::mutex lock;
    std::map<std::uint32_t, std::unique_ptr<const InnerLayer>> inner;                            // By node.
    std::map<std::pair<std::uint32_t, std::uint32_t>, std::unique_ptr<const OuterLayer>> outer;  // By choice.
    std::map<std::array<std::uint32_t, 3>, std::vector<glm::uvec2>> found;  // By choice and node.
};

/// The vertices of a mesh node that a choice is found to cover, as inclusive ranges. None if the controls speak for
/// that pair, or if both are the body's. It lives as long as the model.
[[nodiscard]] std::span<const glm::uvec2> found_cover(const Model& model, ChoiceId outer, std::uint32_t node);

/// Marks those of all the chosen parts. `covered` is by vertex, or empty while none is.
void add_found_cover(const Model& model, const Appearance& appearance, std::uint32_t node,
                     std::vector<bool>& covered);

}  // namespace likeness::detail
