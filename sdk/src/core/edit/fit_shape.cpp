#include <likeness/core/fit.hpp>

#include "core/edit/sparse_squares.hpp"
#include "core/model/model_storage.hpp"
#include "core/pose/placement.hpp"
#include "core/support/access.hpp"
#include "core/support/errors.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>
#include <iterator>
#include <map>

namespace likeness {
using namespace detail;

namespace {

/// A node of the model, and where its vertices should go.
struct Goal {
    std::uint32_t node = 0;
    std::vector<glm::vec3> positions;
};

std::size_t vertex_count_of(const Model& model, const Node& node) {
    return node.mesh == no_index ? 0 : Access::draft(model.meshes()[node.mesh]).positions.size();
}

Result<std::vector<Goal>> match_nodes(const Model& model, const Appearance& start, const Model& goal) {
    EffectiveWeights weights;
    LIKENESS_TRY(weights.update(goal.default_appearance().shapes()));
    const BindPose pose = rest_pose(goal);
    // The goal's nodes that are not yet matched, by vertex count, in order.
    std::multimap<std::size_t, std::uint32_t> unused;
    for (std::uint32_t node = 0; node < goal.nodes().size(); ++node) {
        unused.emplace(vertex_count_of(goal, goal.nodes()[node]), node);
    }
    std::vector<Goal> goals;
    std::vector<bool> matched(model.nodes().size());
    std::size_t largest = 0;
    for (const bool by_name : {true, false}) {
        for (std::uint32_t node = 0; node < matched.size(); ++node) {
            const std::size_t count = vertex_count_of(model, model.nodes()[node]);
            if (matched[node] || count == 0 || !model.is_visible(start, node)) {
                continue;
            }
            largest = std::max(largest, count);
            const auto [first, last] = unused.equal_range(count);
            const auto found = std::find_if(first, last, [&](const auto& entry) {
                return !by_name || goal.nodes()[entry.second].name == model.nodes()[node].name;
            });
            if (found != last) {
                const std::uint32_t other = found->second;
                goals.push_back({node, Placement(goal, pose, other).positions(weights.of_node(other).weights)});
                matched[node] = true;
                unused.erase(found);
            }
        }
    }
    if (goals.empty()) {
        return invalid("none of its meshes has the topology of one in the model, whose largest has ", largest,
                       " vertices; sculpt on a bake of the model, and keep its vertex order");
    }
    return goals;
}

class ShapeFitter {
public:
    ShapeFitter(const Model& model, std::vector<Goal> goals)
        : model_(model),
          goals_(std::move(goals)),
          pose_(rest_pose(model)),
          first_rows_(model.nodes().size(), no_index) {
        for (const Goal& goal : goals_) {
            first_rows_[goal.node] = static_cast<std::uint32_t>(to_scene_.size());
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

    /// Two for each lever.
    [[nodiscard]] std::vector<SparseColumn> columns(std::span<const Lever> levers) const {
        std::vector<SparseColumn> columns;
        std::vector<std::uint32_t> entry_of(to_scene_.size(), no_index);
        for (const Lever& lever : levers) {
            for (const LeverSide& side : lever.sides) {
                columns.push_back(side.reach > 0 ? column_of(side, entry_of) : SparseColumn{});
            }
        }
        return columns;
    }

private:
    /// `entry_of` is scratch by row, all no_index before and after.
    SparseColumn column_of(const LeverSide& side, std::vector<std::uint32_t>& entry_of) const {
        SparseColumn column;
        for (const WeightRate& rate : side.rates) {
            const std::uint32_t first_row = first_rows_[rate.node];
            if (first_row == no_index) {
                continue;
            }
            const MorphTarget& target =
                model_.meshes()[model_.nodes()[rate.node].mesh].source().targets[rate.target];
            for (std::size_t i = 0; i < target.positions.size(); ++i) {
                const std::uint32_t row = first_row + target.vertices[i];
                if (target.positions[i] == glm::vec3(0)) {
                    continue;
                }
                if (entry_of[row] == no_index) {
                    entry_of[row] = static_cast<std::uint32_t>(column.rows.size());
                    column.rows.push_back(row);
                    column.motions.emplace_back(0);
                }
                column.motions[entry_of[row]] += to_scene_[row] * target.positions[i] * rate.rate;
            }
        }
        for (const std::uint32_t row : column.rows) {
            entry_of[row] = no_index;
        }
        return column;
    }

    const Model& model_;
    std::vector<Goal> goals_;
    BindPose pose_;
    std::vector<std::uint32_t> first_rows_;  // By node; no_index where it has no goal.
    std::vector<glm::mat3> to_scene_;        // By row.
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
    for (int round = 0; round < most_rounds; ++round) {
        const bool close_enough = left <= std::max(noise, 1e-3 * at_start);
        if (close_enough || damping >= 10) {
            break;
        }
        const std::vector<Lever> levers = find_levers(model, fit.appearance, {&locks, false, true});
        const std::vector<double> amounts = solve_sparse_levers(levers, fitter.columns(levers), *wanted, damping);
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
