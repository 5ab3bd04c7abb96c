#include <likeness/core/fit.hpp>

#include "core/edit/least_squares.hpp"
#include "core/model/model_storage.hpp"
#include "core/support/errors.hpp"
#include "core/support/name_map.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace likeness {
using namespace detail;

namespace {

constexpr double tolerance_meters = 0.002;

class MeasurementFitter {
public:
    MeasurementFitter(const Model& model, std::span<const Measurement> goals, const Locks& locks)
        : model_(model), goals_(goals), locks_(locks), sizes_(target_sizes(model)) {}

    /// Each goal less what the appearance measures.
    Result<std::vector<double>> shortfall(const Appearance& appearance) {
        LIKENESS_TRY(weights_.update(appearance.shapes()));
        const std::vector<Measurement> measured = measure(model_, appearance, weights_);
        std::vector<double> rows;
        for (const Measurement& goal : goals_) {
            const auto found = std::find_if(measured.begin(), measured.end(),
                                            [&](const Measurement& other) { return other.name == goal.name; });
            if (found == measured.end()) {
                return unknown_name("measurement", goal.name, names_of(measured));
            }
            if (!(goal.meters > 0 && std::isfinite(goal.meters))) {
                return invalid("the goal for ", quote(goal.name), " must be a positive number of metres");
            }
            rows.push_back(goal.meters - found->meters);
        }
        return rows;
    }

    /// Narrows the search to the `count` sliders that serve each goal best.
    void choose_sliders(const Appearance& appearance, std::size_t count) {
        if (ranked_.empty()) {
            rank_sliders(appearance);
        }
        chosen_.clear();
        for (const auto& ranking : ranked_) {
            for (std::size_t i = 0; i < std::min(count, ranking.size()); ++i) {
                chosen_.insert(ranking[i].second);
            }
        }
    }

    Result<Appearance> step(const Appearance& appearance, std::span<const double> wanted, double damping) {
        std::vector<Lever> levers = find_levers(model_, appearance, {&locks_});
        std::erase_if(levers, [&](const Lever& lever) { return !chosen_.contains(lever.parameter->name); });
        std::vector<double> columns;
        if (const std::uint64_t sides = 2 * levers.size(); sides * sides > columns.max_size()) {
            return out_of_memory();  // The size of the solver's matrix could wrap in 32 bits.
        }
        std::vector<double> stiffness;
        for (const Lever& lever : levers) {
            const std::vector<double> slopes = slopes_of(lever, appearance);
            columns.insert(columns.end(), slopes.begin(), slopes.end());
            stiffness.push_back(damping * lever_size(model_, sizes_, lever) + 1e-30);
        }
        const std::vector<double> amounts =
            solve_levers(levers, make_problem(columns, wanted, std::move(stiffness)));
        Appearance next = appearance;
        LIKENESS_TRY(next.shapes().set_all(lever_values(levers, amounts, appearance.shapes())));
        return next;
    }

private:
    /// The change of each measurement per unit, for the down side and then the up side.
    std::vector<double> slopes_of(const Lever& lever, const Appearance& appearance) {
        const auto at = [&](double down, double up) {
            Appearance trial = appearance;
            static_cast<void>(
                trial.shapes().set_all(lever_values({&lever, 1}, std::array{down, up}, appearance.shapes())));
            return shortfall(trial).value_or(std::vector<double>(goals_.size()));
        };
        const std::vector<double> at_pivot = at(0, 0);
        std::vector<double> slopes;
        for (std::size_t side = 0; side < 2; ++side) {
            const double stride = std::min(0.25F, lever.sides[side].reach);
            const std::vector<double> moved =
                stride > 0 ? at(side == 0 ? stride : 0, side == 1 ? stride : 0) : at_pivot;
            for (std::size_t row = 0; row < goals_.size(); ++row) {
                slopes.push_back(stride > 0 ? (at_pivot[row] - moved[row]) / stride : 0);
            }
        }
        return slopes;
    }

    /// By effect against how much else a slider disturbs, so that a waist is fitted by the waist's slider.
    void rank_sliders(const Appearance& appearance) {
        ranked_.resize(goals_.size());
        for (const Lever& lever : find_levers(model_, appearance, {&locks_})) {
            const std::vector<double> slopes = slopes_of(lever, appearance);
            for (std::size_t row = 0; row < goals_.size(); ++row) {
                if (const double effect = std::max(std::abs(slopes[row]), std::abs(slopes[goals_.size() + row]));
                    effect > 1e-4) {
                    ranked_[row].emplace_back(-effect * effect / lever_size(model_, sizes_, lever),
                                              lever.parameter->name);
                }
            }
        }
        for (auto& ranking : ranked_) {
            std::sort(ranking.begin(), ranking.end());
        }
    }

    const Model& model_;
    std::span<const Measurement> goals_;
    const Locks& locks_;
    std::vector<std::vector<float>> sizes_;
    EffectiveWeights weights_;
    std::vector<std::vector<std::pair<double, std::string>>> ranked_;  // By goal, best first.
    NameSet chosen_;
};

double length_of(const std::vector<double>& rows) {
    return std::sqrt(std::inner_product(rows.begin(), rows.end(), rows.begin(), 0.0));
}

}  // namespace

Result<MeasurementFit> fit_measurements(const Model& model, const Appearance& start,
                                        std::span<const Measurement> goals, const Locks& locks) {
    LIKENESS_TRY(check_appearance(model, start));
    MeasurementFitter fitter(model, goals, locks);
    MeasurementFit fit{start};
    auto wanted = fitter.shortfall(start);
    LIKENESS_TRY(wanted);
    const auto close_enough = [&] { return length_of(*wanted) < tolerance_meters / 10; };
    // More sliders join only when fewer cannot reach.
    for (const std::size_t count : {1, 4, 16, 64}) {
        constexpr int most_rounds = 8;
        double damping = 1e-6;
        for (int round = 0; round < most_rounds; ++round) {
            if (close_enough()) {
                break;
            }
            fitter.choose_sliders(start, count);
            auto next = fitter.step(fit.appearance, *wanted, damping);
            auto left = next.and_then([&](const Appearance& appearance) { return fitter.shortfall(appearance); });
            LIKENESS_TRY(left);
            const double gain = length_of(*wanted) - length_of(*left);
            if (gain > 0) {
                fit.appearance = std::move(*next);
                wanted = std::move(left);
            } else if (gain < 0) {
                damping *= 100;
            }
            if (std::abs(gain) < 1e-5) {
                break;
            }
        }
    }
    fit.reached =
        std::all_of(wanted->begin(), wanted->end(), [](double row) { return std::abs(row) <= tolerance_meters; });
    for (std::size_t row = 0; row < goals.size(); ++row) {
        fit.achieved.push_back({goals[row].name, static_cast<float>(goals[row].meters - (*wanted)[row])});
    }
    return fit;
}

}  // namespace likeness
