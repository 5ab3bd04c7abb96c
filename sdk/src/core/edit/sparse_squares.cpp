#include "core/edit/sparse_squares.hpp"

#include "core/edit/least_squares.hpp"

#include <algorithm>
#include <cassert>

namespace likeness::detail {
namespace {

using Columns = std::span<const SparseColumn>;

double squared_length(const SparseColumn& column) {
    double sum = 0;
    for (const glm::vec3& motion : column.motions) {
        sum += glm::dot(glm::dvec3(motion), glm::dvec3(motion));
    }
    return sum;
}

LeverProblem normal_equations(Columns columns, const std::vector<glm::vec3>& wanted,
                              std::vector<double> stiffness) {
    const std::size_t count = columns.size();
    LeverProblem problem{std::vector<double>(count * count), {}, std::move(stiffness)};
    std::vector<glm::vec3> dense(wanted.size(), glm::vec3(0));
    for (std::size_t i = 0; i < count; ++i) {
        problem.pull.push_back(columns[i].dot(wanted));
        if (columns[i].rows.empty()) {
            continue;
        }
        columns[i].add_to(dense, 1);
        for (std::size_t j = 0; j <= i; ++j) {
            problem.gram[i * count + j] = problem.gram[j * count + i] = columns[j].dot(dense);
        }
        columns[i].add_to(dense, -1);
    }
    return problem;
}

/// Coordinate descent finds which amounts rest on a bound, and conjugate gradients move the others together.
/// It keeps only the residual, never a matrix.
class IterativeSolver {
public:
    IterativeSolver(std::span<const Lever> levers, Columns columns, const std::vector<glm::vec3>& wanted,
                    std::span<const double> stiffness)
        : columns_(columns), residual_(wanted.begin(), wanted.end()), image_(wanted.size()) {
        for (std::size_t i = 0; i < columns.size(); ++i) {
            const LeverSide& side = levers[i / 2].sides[i % 2];
            unknowns_.push_back({side.start, side.start, side.reach, stiffness[i / 2],
                                 squared_length(columns[i]) + stiffness[i / 2]});
        }
        constexpr double close_enough = 1e-7;  // Of the squared distance.
        good_cost_ = close_enough * cost();
    }

    std::vector<double> solve() {
        minimize();
        for (std::size_t i = 0; i < unknowns_.size(); i += 2) {
            const double shared = std::min(unknowns_[i].amount, unknowns_[i + 1].amount);
            move(i, -shared);
            move(i + 1, -shared);
        }
        one_side_only_ = true;
        minimize();
        std::vector<double> amounts(unknowns_.size());
        std::ranges::transform(unknowns_, amounts.begin(), &Unknown::amount);
        return amounts;
    }

private:
    struct Unknown {
        double amount = 0;
        double start = 0;
        double reach = 0;
        double stiffness = 0;
        double curvature = 0;
    };

    void minimize() {
        constexpr int most_rounds = 40;
        constexpr double least_gain = 0.01;
        double before = cost();
        for (int round = 0; round < most_rounds; ++round) {
            sweep();
            take_best_share(conjugate_step());
            const double after = cost();
            if (after <= good_cost_ || after > before * (1 - least_gain)) {
                return;
            }
            before = after;
        }
    }

    [[nodiscard]] double cost() const {
        double sum = 0;
        for (const glm::dvec3& row : residual_) {
            sum += glm::dot(row, row);
        }
        for (const Unknown& unknown : unknowns_) {
            sum += unknown.stiffness * (unknown.amount - unknown.start) * (unknown.amount - unknown.start);
        }
        return sum;
    }

    [[nodiscard]] double descent(std::size_t i) const {
        return columns_[i].dot(residual_) - unknowns_[i].stiffness * (unknowns_[i].amount - unknowns_[i].start);
    }

    /// Stops at the bounds.
    void move(std::size_t i, double step) {
        Unknown& unknown = unknowns_[i];
        const double amount = std::clamp(unknown.amount + step, 0.0, unknown.reach);
        if (amount != unknown.amount) {
            columns_[i].add_to(residual_, unknown.amount - amount);
            unknown.amount = amount;
        }
    }

    void sweep() {
        for (std::size_t i = 0; i < unknowns_.size(); ++i) {
            if (!one_side_only_ || unknowns_[i ^ 1U].amount == 0) {
                move(i, descent(i) / unknowns_[i].curvature);
            }
        }
    }

    /// A free unknown's place in the search.
    struct Search {
        std::size_t unknown = 0;
        double descent = 0;
        double direction = 0;
        double bend = 0;
        double step = 0;
    };

    /// Towards the minimum over the free amounts, bounds aside, with the curvatures as preconditioner.
    std::vector<Search> conjugate_step() {
        std::vector<Search> free;
        for (std::size_t i = 0; i < unknowns_.size(); ++i) {
            if (unknowns_[i].amount > 0 && unknowns_[i].amount < unknowns_[i].reach) {
                free.push_back({i, descent(i)});
            }
        }
        constexpr int most_iterations = 25;
        double last_slope = 0;
        for (int iteration = 0; iteration < most_iterations; ++iteration) {
            double slope = 0;
            for (const Search& item : free) {
                slope += item.descent * item.descent / unknowns_[item.unknown].curvature;
            }
            if (slope <= good_cost_ * 1e-3) {
                break;
            }
            const double carried = iteration == 0 ? 0 : slope / last_slope;
            last_slope = slope;
            std::ranges::fill(image_, glm::dvec3(0));
            for (Search& item : free) {
                item.direction = item.descent / unknowns_[item.unknown].curvature + carried * item.direction;
                columns_[item.unknown].add_to(image_, item.direction);
            }
            double bend = 0;
            for (Search& item : free) {
                item.bend = columns_[item.unknown].dot(image_) + unknowns_[item.unknown].stiffness * item.direction;
                bend += item.bend * item.direction;
            }
            for (Search& item : free) {
                item.step += slope / bend * item.direction;
                item.descent -= slope / bend * item.bend;
            }
        }
        return free;
    }

    /// The bounds cut a step short unevenly, which can make things worse; then a shorter one is tried.
    void take_best_share(std::span<const Search> steps) {
        const double before = cost();
        const std::vector<Unknown> unknowns = unknowns_;
        const std::vector<glm::dvec3> residual = residual_;
        for (const double share : {1.0, 0.3, 0.1, 0.01}) {
            for (const Search& item : steps) {
                move(item.unknown, item.step * share);
            }
            if (cost() <= before) {
                return;
            }
            unknowns_ = unknowns;
            residual_ = residual;
        }
    }

    Columns columns_;
    std::vector<Unknown> unknowns_;
    std::vector<glm::dvec3> residual_;
    std::vector<glm::dvec3> image_;  // Of the search direction.
    double good_cost_ = 0;
    bool one_side_only_ = false;
};

}  // namespace

std::vector<double> solve_sparse_levers(std::span<const Lever> levers, Columns columns,
                                        const std::vector<glm::vec3>& wanted, double damping) {
    assert(columns.size() == 2 * levers.size());
    std::vector<double> stiffness;
    double entries = 0;
    for (std::size_t i = 0; i < columns.size(); i += 2) {
        stiffness.push_back(damping * (squared_length(columns[i]) + squared_length(columns[i + 1])) + 1e-30);
        entries += static_cast<double>(columns[i].rows.size() + columns[i + 1].rows.size());
    }
    constexpr double most_factorised = 2048;
    constexpr double always_cheap = 1e7;
    const auto count = static_cast<double>(columns.size());
    if (count <= most_factorised && count * count * count <= 2000 * entries + always_cheap) {
        return solve_levers(levers, normal_equations(columns, wanted, std::move(stiffness)));
    }
    return IterativeSolver(levers, columns, wanted, stiffness).solve();
}

}  // namespace likeness::detail
