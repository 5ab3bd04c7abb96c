#include "preset/files/system.hpp"

#include "core/support/numbers.hpp"
#include "preset/files/files.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <climits>

namespace likeness::detail {
namespace fs = std::filesystem;

namespace {

/// The open descriptor that a name such as /dev/stdout or /dev/fd/3 stands for.
std::optional<int> descriptor_named(fs::path path) {
    constexpr int most_links = 40;
    std::error_code error;
    // Links are followed one at a time, since the last leads on to whatever file is open.
    for (int links = 0; links < most_links; ++links) {
        const auto number = parse_unsigned(to_utf8(path.filename()));
        if (number && *number <= INT_MAX && fs::equivalent(path.parent_path(), "/dev/fd", error)) {
            return static_cast<int>(*number);
        }
        const fs::path target = fs::read_symlink(path, error);
        if (error) {
            break;
        }
        path = path.parent_path() / target;
    }
    return std::nullopt;
}

/// A copy shares the descriptor's position, so the bytes follow whatever was written there before.
File open_copy(int descriptor) {
    const int copy = dup(descriptor);
    File file(copy < 0 ? nullptr : fdopen(copy, "wb"));
    if (!file && copy >= 0) {
        close(copy);
    }
    return file;
}

}  // namespace

fs::path path_from_utf8(std::string_view text) {
    return std::u8string(text.begin(), text.end());
}

std::string to_utf8(const fs::path& path) {
    const std::u8string text = path.u8string();
    return {text.begin(), text.end()};
}

File open_file(const fs::path& path, const char* mode) {
    return File(std::fopen(path.c_str(), mode));
}

File create_file(const fs::path& path) {
    return open_file(path, "wbx");
}

std::optional<File> open_stream(const fs::path& path) {
    if (const std::optional<int> descriptor = descriptor_named(path)) {
        return open_copy(*descriptor);
    }
    std::error_code error;
    if (const fs::file_status status = fs::status(path, error);
        fs::exists(status) && !fs::is_regular_file(status)) {
        return open_file(path, "wb");
    }
    return std::nullopt;
}

bool commit_to_disk(std::FILE* file) {
#ifdef F_FULLFSYNC
    // macOS's fsync stops at the drive's cache.
    if (fcntl(fileno(file), F_FULLFSYNC) == 0) {
        return true;
    }
#endif
    return fsync(fileno(file)) == 0 || errno == EINVAL;
}

std::error_code rename_over(const fs::path& source, const fs::path& target) {
    std::error_code error;
    fs::rename(source, target, error);
    return error;
}

fs::path follow_links(const fs::path& path, std::error_code& error) {
    return fs::weakly_canonical(path, error);
}

}  // namespace likeness::detail
