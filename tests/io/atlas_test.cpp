#include "io/png.hpp"
#include "support/finished.hpp"
#include "support/layered.hpp"

namespace likeness::test {
namespace {

constexpr Rgba atlas_red{255, 0, 0, 255};
constexpr Rgba atlas_blue{0, 0, 255, 255};

/// Unit squares side by side along x, two apart, each in a material of its own. UVs run from 0 to `repeats`.
ModelData squares(std::vector<Material> materials, float repeats = 1) {
    std::vector<Mesh> meshes;
    for (std::uint32_t index = 0; index < materials.size(); ++index) {
        const auto x = 2 * static_cast<float>(index);
        meshes.push_back({.name = materials[index].name,
                          .positions = {{x, 1, 0}, {x + 1, 1, 0}, {x, 0, 0}, {x + 1, 0, 0}},
                          .uvs = {{0, 0}, {repeats, 0}, {0, repeats}, {repeats, repeats}},
                          .primitives = {{.indices = {0, 2, 1, 1, 2, 3}, .material = index}}});
    }
    ModelData data = data_of(meshes);
    data.materials = std::move(materials);
    data.images = {
        image_of("halves", {64, 64}, [](std::uint32_t x, auto /*y*/) { return x < 32 ? atlas_red : atlas_blue; })};
    return data;
}

FinishOptions in_draws(std::uint32_t draws, std::uint32_t texture_size = 512) {
    return {.draws = draws, .texture_size = texture_size, .face = {false, false, false}, .encode_images = false};
}

Rgba texel_seen(const Finished& finished, float x, Texture Material::*map = &Material::base_color_texture) {
    const Sighting seen = look_along(finished.data.meshes[0], {x, 0.4F, 1}, {0, 0, -1});
    const Pixels& pixels = finished.pixels.at((finished.data.materials.at(seen.material).*map).image);
    const glm::uvec2 at = seen.uv * glm::vec2(pixels.width, pixels.height);
    return pixel_at(pixels, at.x, at.y);
}

TEST(Atlas, MaterialsThatFitStayAsTheyAre) {
    const ModelData data = squares({{.name = "A", .base_color_texture = {0}}, {.name = "B", .roughness = 0.25F}});
    const Finished finished = finished_from(data, in_draws(2));
    EXPECT_EQ(finished.data.images.at(0).bytes, data.images[0].bytes);
    EXPECT_EQ(finished.data.materials.at(1).roughness, 0.25F);
    EXPECT_EQ(finished.counts.texture_size, 64U);
}

TEST(Atlas, HoldsTexturesTintsAndPlainColours) {
    // Linear 0.2159 is 128 in sRGB.
    ModelData data = squares({{.name = "Plain", .base_color = {0, 0.2159F, 1, 1}, .metallic = 1, .roughness = 0.2F},
                              {.name = "Tinted", .base_color = {0.2159F, 1, 1, 1}, .base_color_texture = {0}}});
    data.meshes[0].uvs.clear();
    const Finished finished = finished_from(data, in_draws(1));
    EXPECT_EQ(finished.counts.draws, 1U);
    EXPECT_EQ(texel_seen(finished, 0.5F), (Rgba{0, 128, 255, 255}));
    EXPECT_EQ(texel_seen(finished, 2.45F), (Rgba{128, 0, 0, 255}));
    EXPECT_EQ(texel_seen(finished, 2.55F), atlas_blue);
    EXPECT_EQ(texel_seen(finished, 0.5F, &Material::metallic_roughness_texture), (Rgba{255, 51, 255, 255}));
    EXPECT_EQ(texel_seen(finished, 2.5F, &Material::metallic_roughness_texture), (Rgba{255, 255, 0, 255}));
    EXPECT_EQ(finished.counts.texture_size, 128U) << "It is no larger than its contents need.";
}

TEST(Atlas, UnrollsTilingAndFollowsTextureTransforms) {
    const Finished finished = finished_from(
        squares({{.name = "Repeat", .base_color_texture = {0}},
                 {.name = "Mirror", .base_color_texture = {.image = 0, .wrap_u = Wrap::mirror}},
                 {.name = "Shifted", .base_color_texture = {.image = 0, .offset = {0.5F, 0}, .scale = {0.5F, 1}}}},
                2),
        in_draws(1));
    const auto across = [&](float left) {
        return std::vector{texel_seen(finished, left + 0.125F), texel_seen(finished, left + 0.375F),
                           texel_seen(finished, left + 0.625F), texel_seen(finished, left + 0.875F)};
    };
    EXPECT_THAT(across(0), ElementsAre(atlas_red, atlas_blue, atlas_red, atlas_blue));
    EXPECT_THAT(across(2), ElementsAre(atlas_red, atlas_blue, atlas_blue, atlas_red));
    EXPECT_THAT(across(4), ElementsAre(atlas_blue, atlas_blue, atlas_red, atlas_red));
}

TEST(Atlas, PadsEachTileWithItsOwnEdge) {
    const Finished finished =
        finished_from(squares({{.name = "A", .base_color_texture = {0}}, {"B"}}), in_draws(1));
    const Pixels& atlas = finished.pixels.at(0);
    const glm::uvec2 edge =
        look_along(finished.data.meshes[0], {0.001F, 0.5F, 1}, {0, 0, -1}).uv * static_cast<float>(atlas.width);
    EXPECT_EQ(pixel_at(atlas, edge.x - 2, edge.y), atlas_red);
}

TEST(Atlas, KeepsNormalsWithTheirTangents) {
    ModelData data = squares({{.name = "Bumpy", .normal_scale = 0.5F, .normal_texture = {1}}, {"Smooth"}});
    data.images.push_back(flat_image("tilted", 8, {228, 128, 255, 255}));
    const Finished finished = finished_from(data, in_draws(1));
    EXPECT_EQ(texel_seen(finished, 0.5F, &Material::normal_texture), (Rgba{178, 128, 255, 255}));
    EXPECT_EQ(texel_seen(finished, 2.5F, &Material::normal_texture), (Rgba{128, 128, 255, 255}));
    EXPECT_EQ(finished.data.meshes[0].tangents.at(0), glm::vec4(1, 0, 0, 1));
}

TEST(Atlas, BlendingTakesASecondDraw) {
    const ModelData data = squares(
        {{.name = "Solid", .base_color = {1, 1, 1, 0.1F}},
         {.name = "Lace", .base_color = {1, 1, 1, 0.2F}, .alpha_mode = AlphaMode::mask, .alpha_cutoff = 0.125F},
         {.name = "Veil", .base_color = {1, 1, 1, 0.6F}, .alpha_mode = AlphaMode::blend}});
    const Finished two = finished_from(data, in_draws(2));
    EXPECT_EQ(two.data.materials.at(0).alpha_mode, AlphaMode::mask);
    EXPECT_EQ(two.data.materials.at(1).alpha_mode, AlphaMode::blend);
    EXPECT_EQ(texel_seen(two, 0.5F)[3], 255);
    EXPECT_EQ(texel_seen(two, 2.5F)[3], 204) << "It stays 1.6 times the cutoff.";
    EXPECT_EQ(texel_seen(two, 4.5F)[3], 153);
    EXPECT_THAT(two.warnings, IsEmpty());
    EXPECT_THAT(finished_from(data, in_draws(1)).warnings, ElementsAre(HasSubstr(R"("Veil" is cut out)")));
}

TEST(Atlas, HoldsLayers) {
    const Finished finished = finished_from(
        layered_data({flat_image("base", 64, atlas_red), flat_image("paint", 64, atlas_blue)},
                     R"({"layers": [{"name": "paint", "material": "Skin", "image": "paint", "opacity": 0.2}]})"),
        in_draws(1, 32));
    EXPECT_EQ(texel_seen(finished, 0.5F), (Rgba{204, 0, 51, 255}));
    EXPECT_EQ(finished.counts.texture_size, 32U);
}

TEST(Atlas, ASizeThatIsTooSmallGivesTheLeast) {
    // Five swatches of 4 pixels with 2 on each side.
    const Model model = ok(Model::create(squares({{"A"}, {"B"}, {"C"}, {"D"}, {"E"}})));
    EXPECT_THAT(why(finish(model, model.default_appearance(), in_draws(1, 8))), HasSubstr("the least is 32"));
}

TEST(Atlas, APhotographThatWouldBeLargeMovesByThreeLevelsAtMostAndKeepsItsAlpha) {
    Random random(3);
    Pixels grain{128, 128};
    for (std::size_t i = 0; i < std::size_t{4} * 128 * 128; ++i) {
        grain.rgba.push_back(static_cast<std::uint8_t>(i % 4 == 3 ? i / 512 : i % 4 * 124 + random.below(8)));
    }
    const std::vector<std::byte> exact = detail::encode_compact_texture(grain, 1'000'000);
    EXPECT_EQ(ok(decode_image({"", exact})).rgba, grain.rgba);
    const std::vector<std::byte> compact = detail::encode_compact_texture(grain, 1'000);
    EXPECT_LT(compact.size(), exact.size() * 2 / 3);
    const Pixels read = ok(decode_image({"", compact}));
    for (std::size_t i = 0; i < grain.rgba.size(); ++i) {
        ASSERT_NEAR(read.rgba[i], grain.rgba[i], i % 4 == 3 ? 0 : 3) << i;
    }
}

}  // namespace
}  // namespace likeness::test
