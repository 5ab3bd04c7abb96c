#include <likeness/core/limits.hpp>
#include <likeness/io/image.hpp>

#include "core/support/refusal.hpp"
#include "io/image_probe.hpp"
#include "io/image_reduce.hpp"
#include "preset/files/files.hpp"

#include <webp/decode.h>
#include <glm/vec4.hpp>

#include <memory>

// A private copy with internal linkage, so that it cannot collide with a host's.
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_STATIC
#define STBI_ONLY_PNG
#define STBI_ONLY_JPEG
#define STBI_NO_STDIO
#include <stb_image.h>

namespace likeness {
using namespace detail;

namespace {

const std::uint8_t* data_of(std::span<const std::byte> image) {
    return reinterpret_cast<const std::uint8_t*>(image.data());
}

std::uint32_t divide_up(std::uint32_t amount, std::uint32_t divisor) {
    return (amount + divisor - 1) / divisor;
}

std::uint32_t reduction_for(glm::uvec2 size, std::uint32_t longest_side) {
    return std::max(1U, divide_up(std::max(size.x, size.y), longest_side));
}

/// A sound image within the limits may not fit a 32-bit address space.
[[noreturn]] void refuse_undecoded(bool lacks_memory) {
    if (lacks_memory) {
        throw std::bad_alloc();
    }
    malformed("it is damaged");
}

/// Rows from the top. One channel is grey and three are RGB; two and four add alpha.
struct Decoded {
    std::unique_ptr<std::uint8_t, void (*)(void*)> data;
    glm::uvec2 size;
    std::size_t channels;

    [[nodiscard]] glm::uvec4 at(std::size_t x, std::size_t y) const {
        const std::uint8_t* pixel = data.get() + (y * size.x + x) * channels;
        const std::uint32_t alpha = channels % 2 == 0 ? pixel[channels - 1] : 255;
        if (channels < 3) {
            return {pixel[0], pixel[0], pixel[0], alpha};
        }
        return {pixel[0], pixel[1], pixel[2], alpha};
    }
};

/// With no more channels than the file has, since a huge image is most often grey.
Decoded decode_png_or_jpeg(std::span<const std::byte> image) {
    int width = 0;
    int height = 0;
    int channels = 0;
    std::uint8_t* data =
        stbi_load_from_memory(data_of(image), static_cast<int>(image.size()), &width, &height, &channels, 0);
    if (data == nullptr) {
        const char* reason = stbi_failure_reason();
        refuse_undecoded(reason != nullptr && std::string_view(reason) == "outofmem");
    }
    return {{data, stbi_image_free}, glm::uvec2(width, height), static_cast<std::size_t>(channels)};
}

glm::uvec4 mean_of(const Decoded& source, glm::uvec2 first, glm::uvec2 end) {
    glm::vec<4, std::uint64_t> sum(0);
    for (std::uint32_t y = first.y; y < end.y; ++y) {
        for (std::uint32_t x = first.x; x < end.x; ++x) {
            sum += source.at(x, y);
        }
    }
    const std::uint64_t count = std::uint64_t{end.x - first.x} * (end.y - first.y);
    return {(sum + count / 2) / count};
}

Pixels average_squares(const Decoded& source, std::uint32_t side) {
    Pixels pixels{divide_up(source.size.x, side), divide_up(source.size.y, side)};
    pixels.rgba.resize(std::size_t{4} * pixels.width * pixels.height);
    std::uint8_t* next = pixels.rgba.data();
    for (std::uint32_t y = 0; y < source.size.y; y += side) {
        for (std::uint32_t x = 0; x < source.size.x; x += side) {
            const glm::uvec2 end(std::min(x + side, source.size.x), std::min(y + side, source.size.y));
            const glm::uvec4 color = side == 1 ? source.at(x, y) : mean_of(source, {x, y}, end);
            for (const std::uint32_t channel : {color.r, color.g, color.b, color.a}) {
                *next++ = static_cast<std::uint8_t>(channel);
            }
        }
    }
    return pixels;
}

/// libwebp scales as it decodes, straight into the result.
Pixels decode_webp(std::span<const std::byte> image, glm::uvec2 size, bool scaled) {
    Pixels pixels{size.x, size.y};
    pixels.rgba.resize(std::size_t{4} * size.x * size.y);
    WebPDecoderConfig config;
    if (WebPInitDecoderConfig(&config) == 0) {
        refuse(ErrorCode::unsupported, "this program was built for another version of libwebp");
    }
    config.options.use_scaling = scaled ? 1 : 0;
    config.options.scaled_width = static_cast<int>(size.x);
    config.options.scaled_height = static_cast<int>(size.y);
    config.output.colorspace = MODE_RGBA;
    config.output.is_external_memory = 1;
    config.output.u.RGBA = {pixels.rgba.data(), static_cast<int>(4 * size.x), pixels.rgba.size()};
    if (const VP8StatusCode status = WebPDecode(data_of(image), image.size(), &config); status != VP8_STATUS_OK) {
        refuse_undecoded(status == VP8_STATUS_OUT_OF_MEMORY);
    }
    return pixels;
}

}  // namespace

Result<glm::uvec2> detail::image_size(std::span<const std::byte> image) {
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

glm::uvec2 detail::reduced_size(glm::uvec2 size, std::uint32_t longest_side) {
    const std::uint32_t reduction = reduction_for(size, longest_side);
    return {divide_up(size.x, reduction), divide_up(size.y, reduction)};
}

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
    return image_size(image).and_then([](glm::uvec2 size) -> Result<void> {
        if (std::max(size.x, size.y) > limits::image_side) {
            return fail(ErrorCode::limit_exceeded, "it is ", size.x, " by ", size.y, " pixels, and the limit is ",
                        limits::image_side, " a side; scale it down");
        }
        return {};
    });
}

Result<Pixels> detail::decode_reduced(const Image& image, std::uint32_t longest_side) {
    return guarded([&] {
        require(probe_image(image.bytes));
        const glm::uvec2 size = require(image_size(image.bytes));
        const std::uint32_t reduction = reduction_for(size, longest_side);
        if (mime_type_of(image.bytes) == "image/webp") {
            return decode_webp(image.bytes, reduced_size(size, longest_side), reduction > 1);
        }
        return average_squares(decode_png_or_jpeg(image.bytes), reduction);
    });
}

Result<Pixels> decode_image(const Image& image) {
    return decode_reduced(image, static_cast<std::uint32_t>(limits::image_side));
}

}  // namespace likeness
