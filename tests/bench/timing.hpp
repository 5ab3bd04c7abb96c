#pragma once

#include <functional>
#include <map>
#include <string>

namespace likeness::bench {

/// Microseconds, by workload and then by contender.
using Timings = std::map<std::string, std::map<std::string, double>>;

/// Registers `step` with Google Benchmark. Its time is divided by `items`.
void add_timing(const std::string& workload, const std::string& contender, std::function<void()> step,
                std::size_t items = 1);
/// Runs all that were registered in interleaved rounds, and keeps each one's best.
[[nodiscard]] Timings run_timings(const std::string& filter);

}  // namespace likeness::bench
