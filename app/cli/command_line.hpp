#pragma once

#include <string>
#include <vector>

namespace likeness::app {

/// Returns the exit status: 0, 1 for bad input or findings, or 2 for bad usage.
[[nodiscard]] int run_command_line(std::vector<std::string> arguments);

}  // namespace likeness::app
