#include "timing.hpp"

#include <benchmark/benchmark.h>

namespace likeness::bench {
namespace {

constexpr int rounds = 7;
constexpr double seconds_per_round = 0.04;

class BestTimes : public benchmark::BenchmarkReporter {
public:
    bool ReportContext(const Context& /*context*/) override { return true; }

    void ReportRuns(const std::vector<Run>& runs) override {
        for (const Run& run : runs) {
            const std::string& name = run.run_name.function_name;
            const double time = run.GetAdjustedRealTime() / run.counters.at("items");
            double& best = timings[name.substr(0, name.find('/'))]
                               .try_emplace(name.substr(name.find('/') + 1), time)
                               .first->second;
            best = std::min(best, time);
        }
    }

    Timings timings;
};

}  // namespace

void add_timing(const std::string& workload, const std::string& contender, Step step, std::size_t items) {
    add_lazy_timing(
        workload, contender, [step = std::move(step)]() mutable { return std::move(step); }, items);
}

void add_lazy_timing(const std::string& workload, const std::string& contender, std::function<Step()> make_step,
                     std::size_t items) {
    auto run = [make_step = std::move(make_step), step = Step(), items](benchmark::State& state) mutable {
        if (!step) {
            step = make_step();
        }
        for ([[maybe_unused]] auto turn : state) {
            step();
            benchmark::ClobberMemory();
        }
        state.counters["items"] = static_cast<double>(items);
    };
    benchmark::RegisterBenchmark((workload + '/' + contender).c_str(), std::move(run))
        ->Unit(benchmark::kMicrosecond)
        ->MinTime(seconds_per_round)
        ->UseRealTime();
}

Timings run_timings(const std::string& filter) {
    BestTimes reporter;
    for (int round = 0; round < rounds; ++round) {
        benchmark::RunSpecifiedBenchmarks(&reporter, filter);
    }
    return reporter.timings;
}

}  // namespace likeness::bench
