#pragma once

#include <likeness/core/model.hpp>
#include <likeness/io/image.hpp>

namespace likeness::app {

/// A few kilobytes of PNG can unpack to a gigabyte, so images are reduced until they fit.
struct TextureBudget {
    std::uint32_t longest_side = 8192;
    std::uint64_t bytes = std::uint64_t{512} << 20U;  // Of all of them, as RGBA.
};

/// One for each of the model's images. It is empty where no mesh shows the image, and, with a warning, where it
/// cannot be decoded. Needs no GL context.
[[nodiscard]] std::vector<Pixels> decode_images(const Model& model, std::vector<std::string>& warnings,
                                                const TextureBudget& budget = {});

}  // namespace likeness::app
