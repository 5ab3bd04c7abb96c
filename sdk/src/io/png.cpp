#include "io/png.hpp"

#include "core/support/refusal.hpp"

#include <zlib.h>

#include <algorithm>
#include <cstdlib>
#include <memory>

namespace {

/// zlib is faster than stb's own deflate, and packs tighter. stb frees the result.
unsigned char* deflate_rows(const unsigned char* rows, int size, int* packed_size, int /*quality*/) {
    constexpr int level = 4;  // Higher ones take several times as long on a photograph, to save a few percent.
    uLongf room = compressBound(static_cast<uLong>(size));
    auto* packed = static_cast<unsigned char*>(std::malloc(room));  // NOLINT(*-no-malloc)
    if (packed != nullptr && compress2(packed, &room, rows, static_cast<uLong>(size), level) != Z_OK) {
        std::free(packed);  // NOLINT(*-no-malloc)
        return nullptr;
    }
    *packed_size = static_cast<int>(room);
    return packed;
}

}  // namespace

// A private copy with internal linkage, so that it cannot collide with a host's.
#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_IMAGE_WRITE_STATIC
#define STBI_WRITE_NO_STDIO
#define STBIW_ZLIB_COMPRESS deflate_rows
#include <stb_image_write.h>

namespace likeness::detail {
namespace {

std::vector<std::byte> encode_channels(const Pixels& pixels, int channels) {
    int size = 0;
    const std::unique_ptr<unsigned char, void (*)(void*)> png(
        stbi_write_png_to_mem(pixels.rgba.data(), 0, static_cast<int>(pixels.width),
                              static_cast<int>(pixels.height), channels, &size),
        [](void* memory) { STBIW_FREE(memory); });
    if (!png) {
        refuse(ErrorCode::limit_exceeded, "there is not enough memory to encode the picture");
    }
    const auto* bytes = reinterpret_cast<const std::byte*>(png.get());
    return {bytes, bytes + size};
}

/// Makes each colour differ by whole steps from what PNG's Paeth filter predicts, so that most differ by nothing.
void snap_to_prediction(Pixels& pixels, int most_error) {
    const int step = 2 * most_error + 1;
    const std::size_t row = std::size_t{4} * pixels.width;
    std::vector<std::uint8_t>& bytes = pixels.rgba;
    for (std::size_t start = row; start < bytes.size(); start += row) {
        for (std::size_t i = start + 4; i < start + row; i += i % 4 == 2 ? 2 : 1) {
            const int predicted = stbiw__paeth(bytes[i - 4], bytes[i - row], bytes[i - row - 4]);
            const int miss = bytes[i] - predicted;
            const int steps = (miss + (miss < 0 ? -most_error : most_error)) / step;
            bytes[i] = static_cast<std::uint8_t>(std::clamp(predicted + steps * step, 0, 255));
        }
    }
}

}  // namespace

std::vector<std::byte> encode_compact_texture(Pixels pixels, std::size_t room) {
    std::vector<std::byte> exact = encode_texture(pixels);
    if (exact.size() <= room) {
        return exact;
    }
    snap_to_prediction(pixels, 2 * exact.size() < 3 * room ? 1 : exact.size() < 3 * room ? 2 : 3);
    return encode_texture(std::move(pixels));
}

std::vector<std::byte> encode_png(const Pixels& pixels) {
    return encode_channels(pixels, 4);
}

std::vector<std::byte> encode_jpeg(const Pixels& pixels) {
    std::vector<std::byte> jpeg;
    const auto append = [](void* target, void* data, int size) {
        auto& bytes = *static_cast<std::vector<std::byte>*>(target);
        bytes.insert(bytes.end(), static_cast<std::byte*>(data), static_cast<std::byte*>(data) + size);
    };
    constexpr int quality = 92;  // Above 90, stb keeps colour at full resolution.
    stbi_write_jpg_to_func(append, &jpeg, static_cast<int>(pixels.width), static_cast<int>(pixels.height), 4,
                           pixels.rgba.data(), quality);
    return jpeg;
}

std::vector<std::byte> encode_texture(Pixels pixels) {
    std::vector<std::uint8_t>& bytes = pixels.rgba;
    const std::size_t count = bytes.size() / 4;
    for (std::size_t i = 0; i < count; ++i) {
        if (bytes[4 * i + 3] != 255) {
            return encode_png(pixels);
        }
    }
    for (std::size_t i = 1; i < count; ++i) {
        std::copy_n(&bytes[4 * i], 3, &bytes[3 * i]);
    }
    return encode_channels(pixels, 3);
}

}  // namespace likeness::detail
