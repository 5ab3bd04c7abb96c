#pragma once

#include "preset/files/files.hpp"

#include <cstdint>
#include <functional>

// The header of a packed model, and the checks that it makes possible: the magic, a 32-bit version, the payload's
// 64-bit size and its XXH3-64 hash, all little-endian.
namespace likeness::detail {

inline constexpr std::string_view packed_magic = "LIKENESS";
inline constexpr std::size_t packed_header_bytes = 28;

/// Fills the span with a payload's next bytes, or throws a Refusal.
using PayloadSource = std::function<void(std::span<std::byte>)>;

using PayloadParser = std::function<void(const PayloadSource& payload, std::uint64_t size, std::uint32_t version)>;

/// Writes the header over the start of `file`, for the payload that follows it.
void seal_packed(std::span<std::byte> file);

/// Calls `parse` while hashing what it reads, so that no copy of the file is needed.
/// `parse` must be safe on any bytes. If they were damaged, that refusal replaces its own.
void open_packed(const FileStream& file, const PayloadParser& parse);

}  // namespace likeness::detail
