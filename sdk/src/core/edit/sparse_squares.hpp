#pragma once

#include "core/edit/levers.hpp"

#include <glm/geometric.hpp>

namespace likeness::detail {

/// What one side of a lever does to some vertices.
struct SparseColumn {
    std::vector<std::uint32_t> rows;
    std::vector<glm::vec3> motions;

    template <class Vector>
    [[nodiscard]] double dot(const std::vector<Vector>& dense) const {
        double sum = 0;
        for (std::size_t i = 0; i < rows.size(); ++i) {
            sum += glm::dot(glm::dvec3(motions[i]), glm::dvec3(dense[rows[i]]));
        }
        return sum;
    }

    template <class Vector>
    void add_to(std::vector<Vector>& dense, typename Vector::value_type factor) const {
        for (std::size_t i = 0; i < rows.size(); ++i) {
            dense[rows[i]] += Vector(motions[i]) * factor;
        }
    }
};

/// As solve_levers, for two columns to a lever. A lever's stiffness is `damping` times its columns' squares.
/// It factorises where that is cheap beside reading the columns, and iterates otherwise, so that time and memory
/// grow with the columns and not with the cube of their number.
[[nodiscard]] std::vector<double> solve_sparse_levers(std::span<const Lever> levers,
                                                      std::span<const SparseColumn> columns,
                                                      const std::vector<glm::vec3>& wanted, double damping);

}  // namespace likeness::detail
