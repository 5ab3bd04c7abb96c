#pragma once

#include "cli/options.hpp"

#include <likeness/preset/preset.hpp>

namespace likeness::app {

Option declare_output(Options& options, std::string& output, const char* form);
/// To the file, atomically, or with no file to standard output.
void write_result(const std::string& file, std::span<const std::byte> bytes);
void write_preset(const std::string& file, const Preset& preset);

}  // namespace likeness::app
