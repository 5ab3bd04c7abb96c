#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>

namespace likeness::app {

[[nodiscard]] std::int64_t process_id();
/// Empty if it is not set.
[[nodiscard]] std::string environment_variable(const char* name);

/// A lock between processes, on a file that is there only while it is held. The system drops a lock however its
/// holder ends, whereas a process id can linger or be used again.
class FileLock {
public:
    /// Nothing if it is held already, or the file cannot be made.
    [[nodiscard]] static std::optional<FileLock> try_take(const std::filesystem::path& path);
    FileLock(FileLock&& other) noexcept;
    FileLock& operator=(FileLock&& other) noexcept;
    FileLock(const FileLock&) = delete;
    FileLock& operator=(const FileLock&) = delete;
    ~FileLock();

private:
    FileLock(std::filesystem::path path, int descriptor) : path_(std::move(path)), descriptor_(descriptor) {}

    std::filesystem::path path_;
    int descriptor_;
};

}  // namespace likeness::app
