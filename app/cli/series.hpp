#pragma once

#include "character.hpp"
#include "cli/options.hpp"

#include <likeness/core/rules.hpp>

// For the commands that write a numbered series of presets. These throw Refusal.
namespace likeness::app {

struct SeriesArguments {
    std::uint64_t seed = 0;
    std::uint64_t count = 1;
    std::string rules;
    std::string folder;
};

void declare_series(Options& options, SeriesArguments& series);
/// Writes KIND-SEED-00000.json and so on, and gives each preset its name.
void write_series(const SeriesArguments& series, std::string_view kind, std::span<const InputFile> inputs,
                  const std::function<Preset(std::uint64_t)>& make);

}  // namespace likeness::app
