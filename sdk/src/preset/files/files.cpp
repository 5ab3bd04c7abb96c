#include "preset/files/files.hpp"

#include "core/support/errors.hpp"
#include "core/support/numbers.hpp"

#include <algorithm>
#include <cerrno>
#include <climits>
#include <cstdio>
#include <memory>

#if __has_include(<unistd.h>) && !defined(_WIN32)
#include <unistd.h>
#define LIKENESS_POSIX
#endif

namespace likeness::detail {
namespace fs = std::filesystem;

namespace {

struct Closer {
    void operator()(std::FILE* file) const { static_cast<void>(std::fclose(file)); }
};
using File = std::unique_ptr<std::FILE, Closer>;

File open_file(const fs::path& path, const char* mode) {
#ifdef _WIN32
    return File(_wfopen(path.c_str(), fs::path(mode).c_str()));
#else
    return File(std::fopen(path.c_str(), mode));
#endif
}

std::error_code last_error() {
    return {errno, std::generic_category()};
}

tl::unexpected<Error> cannot(std::string_view verb, const fs::path& path, std::error_code cause) {
    return fail(ErrorCode::io, shown(path), ": cannot ", verb, " it: ", cause.message());
}

std::error_code write_and_close(File file, std::span<const std::byte> bytes, [[maybe_unused]] bool durable) {
    if (!file || (!bytes.empty() && std::fwrite(bytes.data(), 1, bytes.size(), file.get()) != bytes.size()) ||
        std::fflush(file.get()) != 0) {
        return last_error();
    }
#ifdef LIKENESS_POSIX
    if (durable && fsync(fileno(file.get())) != 0 && errno != EINVAL) {
        return last_error();
    }
#endif
    return std::fclose(file.release()) == 0 ? std::error_code{} : last_error();
}

/// Creates a file that did not exist, so that two writers never share one.
File create_beside(const fs::path& target, fs::path& temporary) {
    constexpr int most_attempts = 1000;
    for (int attempt = 0;; ++attempt) {
        temporary = target.parent_path() / cat(".likeness-", attempt, ".tmp");
        File file = open_file(temporary, "wbx");
        if (file || errno != EEXIST || attempt == most_attempts) {
            return file;
        }
    }
}

#ifdef LIKENESS_POSIX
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
#endif

/// Nothing for a plain file. A pipe, a device or an open descriptor cannot be replaced, only written.
std::optional<File> open_stream(const fs::path& path, fs::file_status status) {
#ifdef LIKENESS_POSIX
    if (const std::optional<int> descriptor = descriptor_named(path)) {
        return open_copy(*descriptor);
    }
#endif
    if (fs::exists(status) && !fs::is_regular_file(status)) {
        return open_file(path, "wb");
    }
    return std::nullopt;
}

/// macOS leaves these on other systems' disks and in archives, under the names of the real files.
}  // namespace

bool is_side_file(const fs::path& path) {
    const std::string name = to_utf8(path.filename());
    return name.starts_with("._") || name == "__MACOSX" || name == ".AppleDouble" || name == ".DS_Store";
}

fs::path path_from_utf8(std::string_view text) {
    return std::u8string(text.begin(), text.end());
}

std::string to_utf8(const fs::path& path) {
    const std::u8string text = path.u8string();
    return {text.begin(), text.end()};
}

std::string shown(const fs::path& path) {
    return printable(to_utf8(path));
}

Result<Bytes> read_file(const fs::path& path, std::size_t limit) {
    std::error_code error;
    if (fs::is_directory(path, error)) {
        return fail(ErrorCode::io, shown(path), ": it is a folder; name a file in it");
    }
    const File file = open_file(path, "rb");
    if (!file) {
        return cannot("read", path, last_error());
    }
    // A pipe has no size, and is read until it ends.
    const std::uintmax_t size = fs::file_size(path, error);
    const std::uintmax_t expected = error ? 0 : size;
    Bytes bytes;
    std::size_t filled = 0;
    while (filled == bytes.size() && std::max<std::uintmax_t>(filled, expected) <= limit) {
        bytes.resize(std::min<std::uintmax_t>(std::max<std::uintmax_t>(expected, 2 * filled), limit) + 1);
        filled += std::fread(&bytes[filled], 1, bytes.size() - filled, file.get());
    }
    if (std::max<std::uintmax_t>(filled, expected) > limit) {
        return fail(ErrorCode::limit_exceeded, shown(path), ": it is larger than the limit of ", limit >> 20U,
                    " MiB");
    }
    if (std::ferror(file.get()) != 0) {
        return cannot("read", path, last_error());
    }
    bytes.resize(filled);
    return bytes;
}

std::optional<FileStream> stream_file(const fs::path& path, std::string_view magic, std::size_t limit) {
    std::error_code error;
    const std::uintmax_t size = is_plain_file(path) ? fs::file_size(path, error) : 0;
    if (error || size < magic.size() || size > limit) {
        return std::nullopt;
    }
    const std::shared_ptr<std::FILE> file = open_file(path, "rb");
    std::string start(magic.size(), '\0');
    if (!file || std::fread(start.data(), 1, start.size(), file.get()) != start.size() || start != magic ||
        std::fseek(file.get(), 0, SEEK_SET) != 0) {
        return std::nullopt;
    }
    return FileStream{
        size, [file](std::span<std::byte> bytes) { return std::fread(bytes.data(), 1, bytes.size(), file.get()); }};
}

Result<void> replace_file(const fs::path& path, std::span<const std::byte> bytes) {
    std::error_code error;
    const fs::file_status old = fs::status(path, error);
    if (std::optional<File> stream = open_stream(path, old)) {
        error = write_and_close(std::move(*stream), bytes, false);
        return error ? cannot("write", path, error) : Result<void>{};
    }
    if (fs::exists(old) && !open_file(path, "r+b")) {
        return cannot("write", path, last_error());
    }
    const fs::path linked = fs::canonical(path, error);
    const fs::path& target = error ? path : linked;
    fs::path temporary;
    File file = create_beside(target, temporary);
    if (!file) {
        return cannot("write", path, last_error());
    }
    if (fs::exists(old)) {
        fs::permissions(temporary, old.permissions(), error);
    }
    error = write_and_close(std::move(file), bytes, true);
    if (!error) {
        fs::rename(temporary, target, error);
    }
    if (error) {
        std::error_code ignored;
        fs::remove(temporary, ignored);
        return cannot("write", path, error);
    }
    return {};
}

bool is_plain_file(const fs::path& path) {
    std::error_code error;
    return fs::is_regular_file(path, error);
}

bool is_folder(const fs::path& path) {
    std::error_code error;
    return fs::is_directory(path, error);
}

fs::path resolved(const fs::path& path) {
    std::error_code error;
    const fs::path real = fs::weakly_canonical(path, error);
    return error ? path : real;
}

bool lies_within(const fs::path& path, const fs::path& folder) {
    std::error_code error;
    const fs::path root = fs::canonical(folder.empty() ? "." : folder, error);
    const fs::path full = error ? fs::path() : fs::weakly_canonical(fs::absolute(path, error), error);
    return !error && std::mismatch(root.begin(), root.end(), full.begin(), full.end()).first == root.end();
}

fs::path find_ignoring_case(const fs::path& folder, std::string_view relative) {
    fs::path found = folder.empty() ? "." : folder;
    for (const std::string_view name : split(relative, "/\\")) {
        std::error_code error;
        fs::path next = fs::exists(found / path_from_utf8(name), error) ? found / path_from_utf8(name) : "";
        for (fs::directory_iterator entry(next.empty() ? found : "", error); entry != fs::directory_iterator();
             entry.increment(error)) {
            const bool matches = lowercase(to_utf8(entry->path().filename())) == lowercase(name);
            next = matches && (next.empty() || entry->path() < next) ? entry->path() : next;
        }
        if (next.empty()) {
            return {};
        }
        found = next;
    }
    return found;
}

std::vector<fs::path> find_files(const fs::path& folder, std::string_view extension) {
    std::vector<fs::path> found;
    std::error_code error;
    fs::recursive_directory_iterator entry(folder, fs::directory_options::skip_permission_denied, error);
    // An error also ends the walk.
    for (; entry != fs::recursive_directory_iterator(); entry.increment(error)) {
        const fs::path& path = entry->path();
        if (is_side_file(path)) {
            entry.disable_recursion_pending();
        } else if (lowercase(to_utf8(path.extension())) == extension && is_plain_file(path)) {
            found.push_back(path);
        }
    }
    std::sort(found.begin(), found.end());
    return found;
}

}  // namespace likeness::detail
