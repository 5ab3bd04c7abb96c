#pragma once

#include "io/gltf/source.hpp"
#include "io/imported_model.hpp"

namespace likeness::detail {

/// Appends each image that the controls name and the model lacks, from the files beside the controls. One that
/// cannot be read is empty, with a warning. Returns the files that it tried. Throws Refusal.
std::vector<std::filesystem::path> read_controls_images(const Controls& controls, const FileAccess& access,
                                                        ImportedModel& imported);

}  // namespace likeness::detail
