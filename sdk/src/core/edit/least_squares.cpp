#include "core/edit/least_squares.hpp"

#include <Eigen/Cholesky>

#include <algorithm>

namespace likeness::detail {
namespace {

using Eigen::Index;
using Eigen::MatrixXd;
using Eigen::VectorXd;

/// Projected Newton steps on the amounts that are free, with coordinate descent between them to change which are.
class BoundedSolver {
public:
    BoundedSolver(std::span<const Lever> levers, const LeverProblem& problem)
        : size_(static_cast<Index>(problem.pull.size())),
          hessian_(Eigen::Map<const MatrixXd>(problem.gram.data(), size_, size_)),
          gradient_(-Eigen::Map<const VectorXd>(problem.pull.data(), size_)),
          amounts_(size_),
          reach_(size_) {
        for (Index i = 0; i < size_; ++i) {
            const auto lever = static_cast<std::size_t>(i / 2);
            const LeverSide& side = levers[lever].sides[static_cast<std::size_t>(i % 2)];
            amounts_[i] = side.start;
            reach_[i] = side.reach;
            hessian_(i, i) += problem.stiffness[lever];
        }
    }

    std::vector<double> solve() {
        // With both sides allowed the problem is convex, and its minimum shows which side each lever wants.
        minimize();
        for (Index i = 0; i < size_; i += 2) {
            const double shared = std::min(amounts_[i], amounts_[i + 1]);
            move(i, -shared);
            move(i + 1, -shared);
        }
        one_side_only_ = true;
        minimize();
        return {amounts_.data(), amounts_.data() + size_};
    }

private:
    void minimize() {
        constexpr int most_rounds = 60;
        double total = 0;
        for (int round = 0; round < most_rounds; ++round) {
            double gain = sweep();
            gain += newton_step();
            total += gain;
            if (gain <= 1e-12 * total) {
                return;
            }
        }
    }

    void move(Index i, double step) {
        if (step != 0) {
            amounts_[i] += step;
            gradient_ += hessian_.col(i) * step;
        }
    }

    double sweep() {
        double gain = 0;
        for (Index i = 0; i < size_; ++i) {
            if (!one_side_only_ || amounts_[i ^ 1] == 0) {
                const double step = within_bounds(i, -gradient_[i] / hessian_(i, i));
                gain -= step * (gradient_[i] + step * hessian_(i, i) / 2);
                move(i, step);
            }
        }
        return gain;
    }

    /// Solves for the free amounts, pins those that leave their bounds, and solves again for the rest.
    double newton_step() {
        std::vector<Index> free;
        for (Index i = 0; i < size_; ++i) {
            if (amounts_[i] > 0 && amounts_[i] < reach_[i]) {
                free.push_back(i);
            }
        }
        VectorXd step = VectorXd::Zero(size_);
        solve_free(free, step);
        // Pinning many at once can overshoot; going only as far as the first bound cannot.
        const VectorXd safe_step = step * share_within_bounds(step);
        while (pin_strays(free, step)) {
            solve_free(free, step);
        }
        const auto gain_of = [&](const VectorXd& candidate) {
            return -candidate.dot(gradient_ + hessian_ * candidate / 2);
        };
        const VectorXd& best = gain_of(step) >= gain_of(safe_step) ? step : safe_step;
        const double gain = gain_of(best);
        if (!(gain > 0)) {
            return 0;
        }
        for (Index i = 0; i < size_; ++i) {
            move(i, within_bounds(i, best[i]));
        }
        return gain;
    }

    /// The best steps for the free amounts, given those of the rest.
    void solve_free(const std::vector<Index>& free, VectorXd& step) const {
        if (free.empty()) {
            return;
        }
        step(free).setZero();
        const VectorXd slope = gradient_ + hessian_ * step;
        step(free) = MatrixXd(hessian_(free, free)).ldlt().solve(VectorXd(-slope(free))).eval();
    }

    [[nodiscard]] bool strays(Index i, double step) const {
        return !(amounts_[i] + step >= 0 && amounts_[i] + step <= reach_[i]);
    }

    [[nodiscard]] double within_bounds(Index i, double step) const {
        return std::clamp(amounts_[i] + step, 0.0, reach_[i]) - amounts_[i];
    }

    [[nodiscard]] double share_within_bounds(const VectorXd& step) const {
        double share = 1;
        for (Index i = 0; i < size_; ++i) {
            if (step[i] != 0 && strays(i, step[i])) {
                share = std::min(share, within_bounds(i, step[i]) / step[i]);
            }
        }
        return share;
    }

    /// Stops each step that would pass a bound on it, and takes it from `free`. False if none would.
    bool pin_strays(std::vector<Index>& free, VectorXd& step) const {
        const auto pin = [&](Index i) {
            if (!strays(i, step[i])) {
                return false;
            }
            step[i] = within_bounds(i, step[i]);
            return true;
        };
        return std::erase_if(free, pin) > 0;
    }

    Index size_;
    MatrixXd hessian_;
    VectorXd gradient_;
    VectorXd amounts_;
    VectorXd reach_;
    bool one_side_only_ = false;
};

}  // namespace

LeverProblem make_problem(std::span<const double> columns, std::span<const double> wanted,
                          std::vector<double> stiffness) {
    const std::size_t count = 2 * stiffness.size();
    const std::size_t rows = wanted.size();
    LeverProblem problem{std::vector<double>(count * count), std::vector<double>(count), std::move(stiffness)};
    for (std::size_t i = 0; i < count; ++i) {
        for (std::size_t row = 0; row < rows; ++row) {
            problem.pull[i] += columns[i * rows + row] * wanted[row];
            for (std::size_t j = 0; j < count; ++j) {
                problem.gram[i * count + j] += columns[i * rows + row] * columns[j * rows + row];
            }
        }
    }
    return problem;
}

std::vector<double> solve_levers(std::span<const Lever> levers, const LeverProblem& problem) {
    return BoundedSolver(levers, problem).solve();
}

}  // namespace likeness::detail
