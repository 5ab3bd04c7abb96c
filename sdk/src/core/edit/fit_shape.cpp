#include <likeness/core/fit.hpp>

#include "core/edit/least_squares.hpp"
#include "core/model/model_storage.hpp"
#include "core/pose/placement.hpp"
#include "core/support/errors.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>

namespace likeness {
using namespace detail;

namespace {

/// A node of the model, and where its vertices should go.
struct Goal {
    std::uint32_t node = 0;
    std::size_t first_row = 0;
    std::vector<glm::vec3> positions;
};

std::size_t vertex_count_of(const Model& model, const Node& node) {
    return node.mesh == no_index ? 0 : model.meshes()[node.mesh].source().positions.size();
}

Result<std::vector<Goal>> match_nodes(const Model& model, const Appearance& start, const Model& goal) {
    EffectiveWeights weights;
    LIKENESS_TRY(weights.update(goal.default_appearance().shapes()));
    const BindPose pose = rest_pose(goal);
    std::vector<Goal> goals;
    std::vector<bool> used(goal.nodes().size());
    std::vector<bool> matched(model.nodes().size());
    std::size_t rows = 0;
    std::size_t largest = 0;
    for (const bool by_name : {true, false}) {
        for (std::uint32_t node = 0; node < matched.size(); ++node) {
            const std::size_t count =
                model.is_visible(start, node) ? vertex_count_of(model, model.nodes()[node]) : 0;
            largest = std::max(largest, count);
            for (std::uint32_t other = 0; count > 0 && !matched[node] && other < used.size(); ++other) {
                const Node& candidate = goal.nodes()[other];
                if (!used[other] && vertex_count_of(goal, candidate) == count &&
                    (!by_name || candidate.name == model.nodes()[node].name)) {
                    goals.push_back(
                        {node, rows, Placement(goal, pose, other).positions(weights.of_node(other).weights)});
                    rows += count;
                    used[other] = matched[node] = true;
                }
            }
        }
    }
    if (goals.empty()) {
        return invalid("none of its meshes has the topology of one in the model, whose largest has ", largest,
                       " vertices; sculpt on a bake of the model, and keep its vertex order");
    }
    return goals;
}

/// What one side of a lever does to the matched vertices.
struct Column {
    std::vector<std::uint32_t> rows;
    std::vector<glm::vec3> motions;

    [[nodiscard]] double dot(std::span<const glm::vec3> dense) const {
        double sum = 0;
        for (std::size_t i = 0; i < rows.size(); ++i) {
            sum += glm::dot(glm::dvec3(motions[i]), glm::dvec3(dense[rows[i]]));
        }
        return sum;
    }
};

class ShapeFitter {
public:
    ShapeFitter(const Model& model, std::vector<Goal> goals)
        : model_(model), goals_(std::move(goals)), pose_(rest_pose(model)) {
        for (const Goal& goal : goals_) {
            const Placement placement(model, pose_, goal.node);
            for (std::size_t vertex = 0; vertex < goal.positions.size(); ++vertex) {
                to_scene_.emplace_back(placement.matrix(vertex));
            }
        }
    }

    /// The goal less the shape, vertex by vertex.
    [[nodiscard]] Result<std::vector<glm::vec3>> difference(const Appearance& appearance) const {
        EffectiveWeights weights;
        LIKENESS_TRY(weights.update(appearance.shapes()));
        std::vector<glm::vec3> rows;
        for (const Goal& goal : goals_) {
            const auto positions =
                Placement(model_, pose_, goal.node).positions(weights.of_node(goal.node).weights);
            std::transform(goal.positions.begin(), goal.positions.end(), positions.begin(),
                           std::back_inserter(rows), std::minus<>());
        }
        return rows;
    }

    [[nodiscard]] LeverProblem linearize(std::span<const Lever> levers, std::span<const glm::vec3> wanted,
                                         double damping) const {
        const std::size_t count = 2 * levers.size();
        LeverProblem problem{std::vector<double>(count * count)};
        std::vector<Column> columns;
        std::vector<glm::vec3> dense(to_scene_.size(), glm::vec3(0));
        for (std::size_t i = 0; i < count; ++i) {
            const Column& column = columns.emplace_back(scatter(levers[i / 2].sides[i % 2], dense));
            problem.pull.push_back(column.dot(wanted));
            for (std::size_t j = 0; j <= i && !column.rows.empty(); ++j) {
                problem.gram[i * count + j] = problem.gram[j * count + i] = columns[j].dot(dense);
            }
            for (const std::uint32_t row : column.rows) {
                dense[row] = glm::vec3(0);
            }
        }
        for (std::size_t i = 0; i < count; i += 2) {
            problem.stiffness.push_back(
                damping * (problem.gram[i * count + i] + problem.gram[(i + 1) * (count + 1)]) + 1e-30);
        }
        return problem;
    }

private:
    /// Adds the side's motion to `dense`, which is all zeros.
    Column scatter(const LeverSide& side, std::vector<glm::vec3>& dense) const {
        for (const WeightRate& rate : side.rates) {
            const auto goal = std::find_if(goals_.begin(), goals_.end(),
                                           [&](const Goal& other) { return other.node == rate.node; });
            const MorphTarget& target =
                model_.meshes()[model_.nodes()[rate.node].mesh].source().targets[rate.target];
            for (std::size_t i = 0; goal != goals_.end() && side.reach > 0 && i < target.positions.size(); ++i) {
                const std::size_t row = goal->first_row + target.vertices[i];
                dense[row] += to_scene_[row] * target.positions[i] * rate.rate;
            }
        }
        Column column;
        for (std::uint32_t row = 0; row < dense.size(); ++row) {
            if (dense[row] != glm::vec3(0)) {
                column.rows.push_back(row);
                column.motions.push_back(dense[row]);
            }
        }
        return column;
    }

    const Model& model_;
    std::vector<Goal> goals_;
    BindPose pose_;
    std::vector<glm::mat3> to_scene_;  // By row.
};

double root_sum_of_squares(std::span<const glm::vec3> rows) {
    double sum = 0;
    for (const glm::vec3& row : rows) {
        sum += glm::dot(row, row);
    }
    return std::sqrt(sum);
}

}  // namespace

Result<ShapeFit> fit_shape(const Model& model, const Appearance& start, const Model& goal, const Locks& locks) {
    LIKENESS_TRY(check_appearance(model, start));
    auto goals = match_nodes(model, start, goal);
    LIKENESS_TRY(goals);
    double noise = 0;  // What rounding to floats alone leaves.
    for (const Goal& matched : *goals) {
        noise += 1e-6 * root_sum_of_squares(matched.positions);
    }
    const ShapeFitter fitter(model, std::move(*goals));
    auto wanted = fitter.difference(start);
    LIKENESS_TRY(wanted);
    const double at_start = root_sum_of_squares(*wanted);
    double left = at_start;
    ShapeFit fit{start};

    // Levenberg and Marquardt: one round is enough unless drivers bend the sliders.
    constexpr int most_rounds = 20;
    double damping = model.controls().driven.empty() ? 1e-7 : 1e-4;
    for (int round = 0; round < most_rounds && damping < 10 && left > std::max(noise, 1e-3 * at_start); ++round) {
        const std::vector<Lever> levers = find_levers(model, fit.appearance, {&locks, false, true});
        const std::vector<double> amounts = solve_levers(levers, fitter.linearize(levers, *wanted, damping));
        Appearance next = fit.appearance;
        LIKENESS_TRY(next.shapes().set_all(lever_values(levers, amounts, fit.appearance.shapes())));
        auto remaining = fitter.difference(next);
        LIKENESS_TRY(remaining);
        const double now = root_sum_of_squares(*remaining);
        const bool settled = std::abs(now - left) < 0.01 * left;
        damping *= now < left ? 0.2 : 30;
        if (now < left) {
            left = now;
            wanted = std::move(remaining);
            fit.appearance = std::move(next);
        }
        if (settled) {
            break;
        }
    }
    fit.remaining = left <= noise ? 0 : static_cast<float>(left / at_start);
    return fit;
}

}  // namespace likeness
