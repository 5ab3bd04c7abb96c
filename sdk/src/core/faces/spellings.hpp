#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace likeness::detail {

/// A target or a VRM expression, which may be a standard shape under another name.
struct NamedShape {
    std::string_view name;
    bool expression = true;            // False if it may be a part of who the character is.
    std::vector<std::uint32_t> nodes;  // Those that it moves, if they are known.
};

struct ShapeShare {
    std::size_t shape = 0;  // An index of the shapes given.
    float weight = 1;
};

struct SpelledShape {
    std::string standard;
    std::vector<ShapeShare> mix;
    bool shared = false;  // The model has one shape for both sides, and each side's name gives half of it.
};

/// The ARKit shapes and visemes that these names spell. It leaves out whatever is in doubt.
[[nodiscard]] std::vector<SpelledShape> find_standard_shapes(std::span<const NamedShape> shapes);

}  // namespace likeness::detail
