#pragma once

#include <likeness/io/model_file.hpp>

namespace likeness::detail {

/// Ends the warning about a folder's file that could not be added.
inline constexpr std::string_view add_on_left_out = " (this add-on is left out)";

/// The folder that load_model takes with a model, whether or not it exists.
[[nodiscard]] std::filesystem::path add_ons_beside(std::filesystem::path model);

/// Those in or below a folder, in the order in which they are added.
[[nodiscard]] std::vector<std::filesystem::path> find_add_ons(const std::filesystem::path& folder);

/// Adds what the options ask for. `path` is the body's, or empty. Throws Refusal.
[[nodiscard]] LoadedModel add_files(LoadedModel body, const std::filesystem::path& path,
                                    const LoadOptions& options);

}  // namespace likeness::detail
