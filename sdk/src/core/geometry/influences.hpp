#pragma once

#include <likeness/core/mesh.hpp>

namespace likeness::detail {

/// The joints that pull on one vertex, while they are gathered.
class Influences {
public:
    void add(std::uint32_t joint, float weight);
    void add(const Influences& other, float scale);
    /// Appends the four strongest to the mesh, summing to 1. With none, `fallback` takes all.
    void append_to(Mesh& mesh, std::uint32_t fallback) const;

private:
    std::vector<std::pair<float, std::uint32_t>> entries_;
};

}  // namespace likeness::detail
