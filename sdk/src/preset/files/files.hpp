#pragma once

#include <likeness/core/result.hpp>

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

// The SDK's only way to the operating system. Errors name the file.
namespace likeness::detail {

using Bytes = std::vector<std::byte>;

[[nodiscard]] inline std::string_view as_text(std::span<const std::byte> bytes) {
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

[[nodiscard]] inline std::span<const std::byte> bytes_of(std::string_view text) {
    return std::as_bytes(std::span(text));
}

/// On Windows, these two replace what is not Unicode.
[[nodiscard]] std::filesystem::path path_from_utf8(std::string_view text);
[[nodiscard]] std::string to_utf8(const std::filesystem::path& path);
/// For messages.
[[nodiscard]] std::string shown(const std::filesystem::path& path);

/// Refuses a file over `limit` bytes before reading it.
[[nodiscard]] Result<Bytes> read_file(const std::filesystem::path& path, std::size_t limit);
/// A plain file that is read piece by piece, for one thread.
struct FileStream {
    std::uint64_t size = 0;
    /// Fills the span with the next bytes, and returns how many there were.
    std::function<std::size_t(std::span<std::byte>)> read;
};
/// Nothing unless it is a plain, readable file within `limit` that begins with `magic`; read_file says why not.
[[nodiscard]] std::optional<FileStream> stream_file(const std::filesystem::path& path, std::string_view magic,
                                                    std::size_t limit);
/// Writes beside the file, then renames: a failure leaves the old file, and no partial one. Streams are appended
/// to.
[[nodiscard]] Result<void> replace_file(const std::filesystem::path& path, std::span<const std::byte> bytes);

[[nodiscard]] bool is_plain_file(const std::filesystem::path& path);
[[nodiscard]] bool is_folder(const std::filesystem::path& path);
/// One that macOS leaves in folders and archives.
[[nodiscard]] bool is_side_file(const std::filesystem::path& path);
/// With links followed, so that two names of one file are equal. It need not exist.
[[nodiscard]] std::filesystem::path resolved(const std::filesystem::path& path);
/// True if `path`, with links followed, lies in `folder` or below it.
[[nodiscard]] bool lies_within(const std::filesystem::path& path, const std::filesystem::path& folder);
/// What `relative` names below `folder`, as Windows would find it: in any letter case, and with either slash. Empty
/// if there is nothing.
[[nodiscard]] std::filesystem::path find_ignoring_case(const std::filesystem::path& folder,
                                                       std::string_view relative);
/// The files in or below a folder with that extension, sorted, less macOS side files; none if there is no folder.
[[nodiscard]] std::vector<std::filesystem::path> find_files(const std::filesystem::path& folder,
                                                            std::string_view extension);

}  // namespace likeness::detail
