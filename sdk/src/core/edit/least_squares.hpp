#pragma once

#include "core/edit/levers.hpp"

namespace likeness::detail {

/// |A (z - start) - b|^2 + sum of stiffness * (z - start)^2, where z holds the amounts of levers, two for each.
struct LeverProblem {
    std::vector<double> gram;       // A'A, square.
    std::vector<double> pull;       // A'b.
    std::vector<double> stiffness;  // By lever, above zero.
};

/// From a dense A with a row for each entry of `wanted`, stored column by column.
[[nodiscard]] LeverProblem make_problem(std::span<const double> columns, std::span<const double> wanted,
                                        std::vector<double> stiffness);

/// The minimum with each amount within its reach, and at most one side of each lever in use.
[[nodiscard]] std::vector<double> solve_levers(std::span<const Lever> levers, const LeverProblem& problem);

}  // namespace likeness::detail
