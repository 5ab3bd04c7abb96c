#pragma once

#include <likeness/core/result.hpp>

#include <span>
#include <string_view>

namespace likeness::detail {

/// From the first bytes; empty if they are of no known kind.
[[nodiscard]] std::string_view mime_type_of(std::span<const std::byte> image);

/// Reads only the header. Fails with limit_exceeded for an image that is too large, else if it cannot be decoded.
[[nodiscard]] Result<void> probe_image(std::span<const std::byte> image);

}  // namespace likeness::detail
