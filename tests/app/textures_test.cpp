#include "render/textures.hpp"
#include "support/testing.hpp"

#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_IMAGE_WRITE_STATIC
#include <stb_image_write.h>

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

/// Its mesh shows images 0 and 1, and a hat that is not worn has image 2.
Model model_with(std::vector<Image> images) {
    Mesh mesh = tube(1, 0, 1, 2);
    mesh.primitives[0].material = 0;
    Mesh hat = mesh;
    hat.name = "Hat";
    hat.primitives[0].material = 1;
    ModelData data = data_of({mesh, hat});
    data.materials = {{.base_color_texture = {0}, .normal_texture = {1}}, {.base_color_texture = {2}}};
    data.images = std::move(images);
    data.controls.parts = {{.name = "hat", .choices = {{"none"}, {"on", {"Hat"}}}}};
    return ok(Model::create(data));
}

std::vector<std::uint8_t> held(const app::TextureImages& images, std::uint32_t image) {
    const Pixels* pixels = images.find(image);
    return pixels == nullptr ? std::vector<std::uint8_t>() : pixels->rgba;
}

TEST(Textures, AreDecodedWhenFirstShownAndLetGoWhenTheyCrowdTheBudget) {
    const Model model = model_with({png_of(1, 2, {10, 20}), png_of(1, 3, {1, 2, 3}), png_of(1, 1, {9})});
    for (const std::uint64_t bytes : {12U, 16U}) {
        app::TextureImages images({.bytes = bytes});
        Appearance look = model.default_appearance();
        images.decode_for(model, look);
        EXPECT_THAT(held(images, 0), ElementsAre(10, 10, 10, 20));
        EXPECT_THAT(held(images, 1), ElementsAre(1, 2, 3, 255));
        EXPECT_THAT(held(images, 2), IsEmpty());
        ok(look.set_part("hat", "on"));
        images.decode_for(model, look);
        EXPECT_THAT(held(images, 2), ElementsAre(9, 9, 9, 255));
        images.decode_for(model, model.default_appearance());
        EXPECT_EQ(held(images, 2).empty(), bytes == 12);
        EXPECT_THAT(images.take_warnings(), IsEmpty());
    }
}

TEST(Textures, TheLargestAreAveragedDownUntilAllFit) {
    const Model model = model_with({png_of(3, 1, {0, 20, 100, 40, 60, 200}), png_of(1, 4, {1, 2, 3, 4}), {}});
    app::TextureImages images({.longest_side = 4, .bytes = 12});
    images.decode_for(model, model.default_appearance());
    EXPECT_THAT(held(images, 0), ElementsAre(30, 30, 30, 255, 150, 150, 150, 255));
    EXPECT_THAT(held(images, 1), ElementsAre(1, 2, 3, 4));
    EXPECT_THAT(images.take_warnings(), ElementsAre(HasSubstr("images[0]: it is shown at 2 by 1")));
}

}  // namespace
}  // namespace likeness::test
