#pragma once

#include <cstdint>
#include <filesystem>

namespace likeness::app {

enum class MotionFile : std::uint8_t {
    no,
    perhaps,  // A glTF with clips and no morph targets: it has nothing to shape, but can be opened as a model.
    only,     // A VRM animation.
};

/// Parses no more of a glTF than its JSON. A file that cannot be read is `no`, so that opening it says why.
[[nodiscard]] MotionFile as_motion_file(const std::filesystem::path& path);

}  // namespace likeness::app
