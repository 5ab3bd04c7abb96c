#pragma once

#include <likeness/io/model_file.hpp>

// Add-ons from files (docs/add-ons.md). LoadOptions::add_ons does both steps. Safe from many threads.
namespace likeness {

/// Opens a file for Model::with or add_to. Its controls may name what only a body has, and its meshes are not laid
/// out for blending. `options.add_ons` is not read.
[[nodiscard]] Result<LoadedModel> load_add_on(const std::filesystem::path& path, const LoadOptions& options = {});

/// Model::with for loaded files, so that bake and conform keep all that each holds. It has the warnings of them
/// all.
[[nodiscard]] Result<LoadedModel> add_to(const LoadedModel& body, std::span<const LoadedModel> add_ons);

}  // namespace likeness
