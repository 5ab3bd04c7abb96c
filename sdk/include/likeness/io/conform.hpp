#pragma once

#include <likeness/io/model_file.hpp>

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace likeness {

struct ConformOptions {
    /// If set, it gains what cannot be kept, and what a licence forbids. The caller owns it.
    std::vector<std::string>* warnings = nullptr;
    /// The part that the garment joins, as a choice called `name`. That part's default stays as it is.
    std::string part;
    /// Writes the garment alone, on the body's joints, for Model::with.
    bool add_on = false;
};

/// A GLB of the body's file with the garment added as a part named `name`, which starts visible. The garment is
/// modelled on the body at its default weights. It gains the targets, skin weights and weight animations that it
/// lacks, and hides what it covers. Safe from many threads.
[[nodiscard]] Result<std::vector<std::byte>> conform(const LoadedModel& body, const Model& garment,
                                                     std::string_view name);
[[nodiscard]] Result<std::vector<std::byte>> conform(const LoadedModel& body, const Model& garment,
                                                     std::string_view name, const ConformOptions& options);
/// This one also keeps what only the garment's file holds, such as material extensions, extras and copyright.
[[nodiscard]] Result<std::vector<std::byte>> conform(const LoadedModel& body, const LoadedModel& garment,
                                                     std::string_view name, const ConformOptions& options);

}  // namespace likeness
