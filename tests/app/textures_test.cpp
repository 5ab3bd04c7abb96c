#include "render/textures.hpp"
#include "support/testing.hpp"

#include <stb/stb_image_write.h>

namespace likeness::test {
namespace {

Image png_of(int width, int channels, const std::vector<std::uint8_t>& values) {
    Image image;
    const auto append = [](void* context, void* data, int size) {
        const auto* bytes = static_cast<const std::byte*>(data);
        static_cast<Image*>(context)->bytes.assign(bytes, bytes + size);
    };
    stbi_write_png_to_func(append, &image, width, static_cast<int>(values.size()) / (width * channels), channels,
                           values.data(), 0);
    return image;
}

/// Its mesh shows images 0 and 1, and a material that nothing uses has image 2.
Model model_with(std::vector<Image> images) {
    Mesh mesh = tube(1, 0, 1, 2);
    mesh.primitives[0].material = 0;
    ModelData data = data_of({mesh});
    data.materials = {{.base_color_texture = {0}, .normal_texture = {1}}, {.base_color_texture = {2}}};
    data.images = std::move(images);
    return ok(Model::create(data));
}

TEST(Textures, OnlyThoseOnAMeshAreDecoded) {
    std::vector<std::string> warnings;
    const auto images = app::decode_images(
        model_with({png_of(1, 2, {10, 20}), png_of(1, 3, {1, 2, 3}), png_of(1, 1, {9})}), warnings);
    EXPECT_THAT(images[0].rgba, ElementsAre(10, 10, 10, 20));
    EXPECT_THAT(images[1].rgba, ElementsAre(1, 2, 3, 255));
    EXPECT_THAT(images[2].rgba, IsEmpty());
    EXPECT_THAT(warnings, IsEmpty());
}

TEST(Textures, TheLargestAreAveragedDownUntilAllFit) {
    const Model model = model_with({png_of(3, 1, {0, 20, 100, 40, 60, 200}), png_of(1, 4, {1, 2, 3, 4}), {}});
    std::vector<std::string> warnings;
    const auto images = app::decode_images(model, warnings, {.longest_side = 4, .bytes = 12});
    EXPECT_THAT(images[0].rgba, ElementsAre(30, 30, 30, 255, 150, 150, 150, 255));
    EXPECT_THAT(images[1].rgba, ElementsAre(1, 2, 3, 4));
    EXPECT_THAT(warnings, ElementsAre(HasSubstr("images[0]: it is shown at 2 by 1")));
}

}  // namespace
}  // namespace likeness::test
