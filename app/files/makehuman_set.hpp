#pragma once

#include <likeness/io/makehuman.hpp>

namespace likeness::app {

/// Where the presets that came with a model lie.
[[nodiscard]] std::filesystem::path presets_beside(std::filesystem::path model);

/// Writes the body as `model`, and its add-ons and presets into folders beside that. Other files there stay, and
/// the result is a warning of them. Throws Refusal.
[[nodiscard]] std::vector<std::string> write_makehuman_set(const std::filesystem::path& model,
                                                           const MakeHumanSet& set);

}  // namespace likeness::app
