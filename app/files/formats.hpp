#pragma once

#include <likeness/io/model_file.hpp>

#include <optional>

// Whether a file's name tells the truth about what is written to it.
namespace likeness::app {

/// What the program writes.
enum class FileFormat : std::uint8_t { glb, vrm, packed, png, json, controls, text };

/// What a faithful copy of that model is: a VRM stays one.
[[nodiscard]] FileFormat format_of_copy(const LoadedModel& loaded);

struct WrongName {
    std::string message;
    /// The name is of a related format, and programs that go by content will open the file all the same.
    bool usable = false;
};

/// Nothing if the name suits the format, or says nothing of one.
[[nodiscard]] std::optional<WrongName> find_wrong_name(const std::filesystem::path& path, FileFormat format);

/// A warning, if a model written there would be opened with controls that were not made for it. `suitable` is a
/// controls file that is known to suit it, or empty.
[[nodiscard]] std::optional<std::string> stray_controls_warning(const std::filesystem::path& model,
                                                                const std::filesystem::path& suitable = {});

}  // namespace likeness::app
