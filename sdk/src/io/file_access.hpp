#pragma once

#include <likeness/io/model_file.hpp>

#include "preset/files/files.hpp"

namespace likeness::detail {

/// Where a model's files come from, and which of them it may read. These throw Refusal.
struct FileAccess {
    std::optional<std::filesystem::path> folder;  // None for a model that must be self-contained.
    bool allow_outside = false;
    const FileReader* host = nullptr;  // Otherwise the operating system.

    /// It views the options.
    [[nodiscard]] static FileAccess of(const LoadOptions& options, std::optional<std::filesystem::path> folder);
    [[nodiscard]] FileAccess in(std::filesystem::path other_folder) const {
        return {std::move(other_folder), allow_outside, host};
    }

    void check_reach(const std::filesystem::path& path) const;
    /// A file that the caller named, wherever it is.
    [[nodiscard]] Bytes read(const std::filesystem::path& path, std::size_t limit) const;
    /// One that the model names or implies. Nothing if there is no such file.
    [[nodiscard]] std::optional<Bytes> read_if_there(const std::filesystem::path& path, std::size_t limit) const;
    /// The model files in or below a folder, in order. Nothing if it is no folder.
    [[nodiscard]] std::optional<std::vector<std::filesystem::path>> models_in(
        const std::filesystem::path& path) const;
    /// The same for two names of one file.
    [[nodiscard]] std::filesystem::path identity_of(const std::filesystem::path& path) const;
};

}  // namespace likeness::detail
