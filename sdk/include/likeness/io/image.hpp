#pragma once

#include <likeness/core/material.hpp>
#include <likeness/core/result.hpp>

#include <cstdint>
#include <vector>

namespace likeness {

struct Pixels {
    std::uint32_t width = 0;
    std::uint32_t height = 0;
    std::vector<std::uint8_t> rgba;  ///< Rows from the top, with straight alpha.
};

/// Decodes PNG, JPEG or WebP. Safe from many threads.
[[nodiscard]] Result<Pixels> decode_image(const Image& image);

}  // namespace likeness
