#include <likeness/core/limits.hpp>
#include <likeness/io/image.hpp>

#include "core/support/refusal.hpp"
#include "io/image_probe.hpp"
#include "preset/files/files.hpp"

#include <webp/decode.h>

// A private copy with internal linkage, so that it cannot collide with a host's.
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_STATIC
#define STBI_ONLY_PNG
#define STBI_ONLY_JPEG
#define STBI_NO_STDIO
#include <stb/stb_image.h>

namespace likeness {
using namespace detail;

namespace {

const std::uint8_t* data_of(std::span<const std::byte> image) {
    return reinterpret_cast<const std::uint8_t*>(image.data());
}

Result<glm::uvec2> size_of(std::span<const std::byte> image) {
    const std::string_view mime = mime_type_of(image);
    const auto big_endian_at = [&](std::size_t at) {
        const std::uint8_t* bytes = data_of(image) + at;
        return std::uint32_t{bytes[0]} << 24U | std::uint32_t{bytes[1]} << 16U | std::uint32_t{bytes[2]} << 8U |
               bytes[3];
    };
    int width = 0;
    int height = 0;
    if (mime == "image/png" && image.size() >= 24) {
        return glm::uvec2(big_endian_at(16), big_endian_at(20));
    }
    if ((mime == "image/webp" && WebPGetInfo(data_of(image), image.size(), &width, &height) != 0) ||
        (mime == "image/jpeg" &&
         stbi_info_from_memory(data_of(image), static_cast<int>(image.size()), &width, &height, nullptr) != 0)) {
        return glm::uvec2(width, height);
    }
    return fail(ErrorCode::unsupported, mime == "image/ktx2" ? "KTX2 images are not decoded"
                                                             : "it is damaged, or is not PNG, JPEG or WebP");
}

}  // namespace

std::string_view detail::mime_type_of(std::span<const std::byte> image) {
    const std::string_view start = as_text(image);
    if (start.starts_with("\x89PNG")) {
        return "image/png";
    }
    if (start.starts_with("\xFF\xD8\xFF")) {
        return "image/jpeg";
    }
    if (start.size() > 12 && start.starts_with("RIFF") && start.substr(8, 4) == "WEBP") {
        return "image/webp";
    }
    return start.starts_with("\xABKTX 20") ? "image/ktx2" : "";
}

Result<void> detail::probe_image(std::span<const std::byte> image) {
    if (image.size() > limits::model_file_bytes) {
        return fail(ErrorCode::limit_exceeded, "it is larger than the limit of ", limits::model_file_bytes >> 20U,
                    " MiB");
    }
    return size_of(image).and_then([](glm::uvec2 size) -> Result<void> {
        if (std::max(size.x, size.y) > limits::image_side) {
            return fail(ErrorCode::limit_exceeded, "it is ", size.x, " by ", size.y, " pixels, and the limit is ",
                        limits::image_side, " a side; scale it down");
        }
        return {};
    });
}

Result<Pixels> decode_image(const Image& image) {
    return guarded([&] {
        require(probe_image(image.bytes));
        const bool webp = mime_type_of(image.bytes) == "image/webp";
        int width = 0;
        int height = 0;
        const std::unique_ptr<std::uint8_t, void (*)(void*)> decoded(
            webp ? WebPDecodeRGBA(data_of(image.bytes), image.bytes.size(), &width, &height)
                 : stbi_load_from_memory(data_of(image.bytes), static_cast<int>(image.bytes.size()), &width,
                                         &height, nullptr, 4),
            webp ? WebPFree : stbi_image_free);
        if (!decoded) {
            malformed("it is damaged");
        }
        Pixels pixels{static_cast<std::uint32_t>(width), static_cast<std::uint32_t>(height)};
        pixels.rgba.assign(decoded.get(), decoded.get() + std::size_t{4} * pixels.width * pixels.height);
        return pixels;
    });
}

}  // namespace likeness
