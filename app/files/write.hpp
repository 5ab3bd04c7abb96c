#pragma once

#include <likeness/preset/preset.hpp>

// Every file that the program writes goes through these. They replace it atomically, and an interrupt cannot leave
// the temporary file behind.
namespace likeness::app {

[[nodiscard]] Result<void> write_file(const std::filesystem::path& path, std::span<const std::byte> bytes);
[[nodiscard]] Result<void> write_file(const std::filesystem::path& path, const Preset& preset);

}  // namespace likeness::app
