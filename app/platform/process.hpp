#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace likeness::app {

/// Readies the process, and returns its arguments as UTF-8, less its own name. Call it first.
[[nodiscard]] std::vector<std::string> start_process(int argc, char** argv);
/// Closes a console that the system opened only for this program, as Windows does on a double click.
void leave_own_console();

[[nodiscard]] std::int64_t process_id();
/// UTF-8, or empty if it is not set.
[[nodiscard]] std::string environment_variable(const char* name);

/// A lock between processes, on a file that is there only while it is held. The system drops a lock however its
/// holder ends, whereas a process id can linger or be used again.
class FileLock {
public:
    /// Nothing if it is held already, or the file cannot be made.
    [[nodiscard]] static std::optional<FileLock> try_take(const std::filesystem::path& path);
    FileLock(FileLock&& other) noexcept
        : path_(std::move(other.path_)), descriptor_(std::exchange(other.descriptor_, closed)) {}
    FileLock& operator=(FileLock&& other) noexcept {
        std::swap(path_, other.path_);
        std::swap(descriptor_, other.descriptor_);
        return *this;
    }
    FileLock(const FileLock&) = delete;
    FileLock& operator=(const FileLock&) = delete;
    ~FileLock();

private:
    static constexpr std::intptr_t closed = -1;

    FileLock(std::filesystem::path path, std::intptr_t descriptor)
        : path_(std::move(path)), descriptor_(descriptor) {}

    std::filesystem::path path_;
    std::intptr_t descriptor_;  // On Windows, a handle.
};

}  // namespace likeness::app
