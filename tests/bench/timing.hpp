#pragma once

#include <functional>
#include <map>
#include <string>

namespace likeness::bench {

/// Microseconds, by workload and then by contender.
using Timings = std::map<std::string, std::map<std::string, double>>;

using Step = std::function<void()>;

/// Registers `step` with Google Benchmark. Its time is divided by `items`.
void add_timing(const std::string& workload, const std::string& contender, Step step, std::size_t items = 1);
/// The same for a step that is costly to set up. It is made once, untimed, and only if the filter picks it.
void add_lazy_timing(const std::string& workload, const std::string& contender, std::function<Step()> make_step,
                     std::size_t items = 1);
/// Runs all that were registered in interleaved rounds, and keeps each one's best.
[[nodiscard]] Timings run_timings(const std::string& filter);

}  // namespace likeness::bench
