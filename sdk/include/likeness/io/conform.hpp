#pragma once

#include <likeness/io/model_file.hpp>

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace likeness {

struct ConformOptions {
    /// If set, it gains what the body's licence forbids. The caller owns it.
    std::vector<std::string>* warnings = nullptr;
};

/// A GLB of the body's file with the garment added as a part named `name`, which starts visible. The garment is
/// modelled on the body at its default weights, and gains its targets, skin weights and weight animations.
/// Safe from many threads.
[[nodiscard]] Result<std::vector<std::byte>> conform(const LoadedModel& body, const Model& garment,
                                                     std::string_view name);
[[nodiscard]] Result<std::vector<std::byte>> conform(const LoadedModel& body, const Model& garment,
                                                     std::string_view name, const ConformOptions& options);

}  // namespace likeness
