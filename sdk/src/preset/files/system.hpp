#pragma once

#include <cstdio>
#include <filesystem>
#include <memory>
#include <optional>
#include <system_error>

// What each operating system does in its own way, in system_posix.cpp and system_windows.cpp. They also define
// path_from_utf8 and to_utf8. A null File leaves its cause in errno.
namespace likeness::detail {

struct FileCloser {
    void operator()(std::FILE* file) const { static_cast<void>(std::fclose(file)); }
};
using File = std::unique_ptr<std::FILE, FileCloser>;

/// `mode` is fopen's, without "x".
[[nodiscard]] File open_file(const std::filesystem::path& path, const char* mode);
/// Fails with EEXIST if the name is taken.
[[nodiscard]] File create_file(const std::filesystem::path& path);
/// Nothing for a plain file. A pipe, a device or an open descriptor cannot be replaced, only written.
[[nodiscard]] std::optional<File> open_stream(const std::filesystem::path& path);
/// Waits until what was flushed is on the disk. False leaves the cause in errno.
[[nodiscard]] bool commit_to_disk(std::FILE* file);
/// Replaces `target` in one step.
[[nodiscard]] std::error_code rename_over(const std::filesystem::path& source, const std::filesystem::path& target);
/// The path with links followed as far as it exists, and spelt as the disk spells it.
[[nodiscard]] std::filesystem::path follow_links(const std::filesystem::path& path, std::error_code& error);

}  // namespace likeness::detail
