#include "preset/files/files.hpp"

#include "core/support/errors.hpp"
#include "preset/files/system.hpp"

#include <algorithm>
#include <cerrno>

namespace likeness::detail {
namespace fs = std::filesystem;

namespace {

std::error_code last_error() {
    return {errno, std::generic_category()};
}

tl::unexpected<Error> cannot(std::string_view verb, const fs::path& path, std::error_code cause) {
    return fail(ErrorCode::io, shown(path), ": cannot ", verb, " it: ", cause.message());
}

std::error_code write_and_close(File file, std::span<const std::byte> bytes, bool durable) {
    if (!file || (!bytes.empty() && std::fwrite(bytes.data(), 1, bytes.size(), file.get()) != bytes.size()) ||
        std::fflush(file.get()) != 0) {
        return last_error();
    }
    if (durable && !commit_to_disk(file.get())) {
        return last_error();
    }
    return std::fclose(file.release()) == 0 ? std::error_code{} : last_error();
}

/// Creates a file that did not exist, so that two writers never share one.
File create_beside(const fs::path& target, fs::path& temporary) {
    constexpr int most_attempts = 1000;
    for (int attempt = 0;; ++attempt) {
        temporary = target.parent_path() / cat(".likeness-", attempt, ".tmp");
        File file = create_file(temporary);
        if (file || errno != EEXIST || attempt == most_attempts) {
            return file;
        }
    }
}

}  // namespace

bool is_side_file(const fs::path& path) {
    const std::string name = to_utf8(path.filename());
    return name.starts_with("._") || name == "__MACOSX" || name == ".AppleDouble" || name == ".DS_Store";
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
        const std::uintmax_t wanted = std::max(expected, std::uintmax_t{2} * filled);
        bytes.resize(static_cast<std::size_t>(std::min<std::uintmax_t>(wanted, limit)) + 1);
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
    if (std::optional<File> stream = open_stream(path)) {
        error = write_and_close(std::move(*stream), bytes, false);
        return error ? cannot("write", path, error) : Result<void>{};
    }
    if (fs::exists(old) && !open_file(path, "r+b")) {
        return cannot("write", path, last_error());
    }
    const fs::path target = fs::exists(old) ? resolved(path) : path;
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
        error = rename_over(temporary, target);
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
    const fs::path real = follow_links(path, error);
    return error ? path : real;
}

bool lies_within(const fs::path& path, const fs::path& folder) {
    const fs::path named = folder.empty() ? "." : folder;
    if (!is_folder(named)) {
        return false;
    }
    std::error_code error;
    const fs::path root = follow_links(named, error);
    const fs::path full = error ? fs::path() : follow_links(fs::absolute(path, error), error);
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
