#include <likeness/core/variation.hpp>

#include "support/layered.hpp"

namespace likeness::test {
namespace {

constexpr Rgba tan{200, 100, 50, 255};
constexpr Rgba pure_red{255, 0, 0, 255};

/// Controls with one layer of the image "ink", which has these keys too.
std::string one_layer(const std::string& keys, const std::string& other_controls = "") {
    return "{" + other_controls + R"("layers": [{"name": "mark", "material": "Skin", "image": "ink")" +
           (keys.empty() ? "" : ", " + keys) + "}]}";
}

Pixels painted_default(const Model& model) {
    return ok(composite(model, model.default_appearance(), 0)).pixels;
}

TEST(Layers, MistakesAreNamedByPath) {
    const std::string parts = R"("parts": [{"name": "top", "choices": {"tee": []}}], )";
    for (
        const auto& [controls, message] : std::vector<std::pair<std::string, std::string>>{
            {R"({"layers": [{"name": "a", "material": "Skni", "image": "ink"}]})",
             "layers[0].material: no material"},
            {R"({"layers": [{"name": "a", "material": "Skin", "image": "inc"}]})", "layers[0].image: no image"},
            {R"({"layers": [{"name": "a", "material": "Skin", "image": "ink"}, {"name": "a", "material": "Skin", "image": "ink"}]})",
             "layers[1].name: \"a\" is empty or used twice"},
            {one_layer(R"("opacity": "fade")"), "layers[0].opacity: no parameter named \"fade\""},
            {one_layer(R"("opacity": {"by": {"age": [[1, 0], [0, 1]]}})"), "layers[0].opacity.by.age: a curve"},
            {one_layer(R"("place": {"size": [1, "big"]})"), "layers[0].place.size[1]: no parameter"},
            {one_layer(R"("color": "dye")"), "layers[0].color: no colour slot"},
            {one_layer(R"("with": {"hat": "tee"})", parts), "layers[0].with: no part"},
            {one_layer(R"("with": {"top": "tie"})", parts), "layers[0].with.top: no choice"}}) {
        EXPECT_THAT(why(Model::create(layered_data({flat_image("ink", 1, tan)}, controls))), HasSubstr(message));
    }
    ModelData data = layered_data({flat_image("base", 1, tan), flat_image("ink", 1, tan)}, one_layer(""));
    const Model model = ok(Model::create(data));
    EXPECT_THAT(why(composite(model, model.default_appearance(), 1)), HasSubstr("no material 1"));
    EXPECT_THAT(why(Compositor::create(model, 0, {.longest_side = 0})), HasSubstr("at least 1"));
    data.materials[0].base_color_texture.uv_set = 1;
    EXPECT_THAT(why(Model::create(data)), HasSubstr("layers[0].material: mesh \"Square\" has no UVs"));
}

TEST(Layers, BlendsGiveHandWorkedValuesAndKeepAlpha) {
    // Half way from (200, 100, 50) to what each blend makes of (51, 204, 255), which is (0.2, 0.8, 1).
    for (const auto& [blend, expected] : std::vector<std::pair<std::string, Rgba>>{
             {"normal", {125, 152, 153, 77}}, {"multiply", {120, 90, 50, 77}}, {"overlay", {183, 130, 75, 77}}}) {
        const Model model =
            layered_model({flat_image("base", 4, {200, 100, 50, 77}), flat_image("ink", 4, {51, 204, 255, 255})},
                          one_layer(R"("opacity": 0.501, "blend": ")" + blend + '"'));
        EXPECT_EQ(pixel_at(painted_default(model), 3, 3), expected) << blend;
    }
}

TEST(Layers, AMaterialsColourTintsItsBaseAndNotTheLayers) {
    const Image lips = image_of("ink", {2, 1}, [](auto x, auto) { return Rgba{255, 255, 255, x == 0 ? 255 : 0}; });
    const std::string controls = one_layer(
        R"("color": "lips", "opacity": "gloss")",
        R"("parameters": [{"name": "gloss", "default": 1}], "colors": [{"name": "lips", "default": "#f00"}], )");
    // sRGB 188 is 0.503 of the light, and 0.503 of 0.503 is sRGB 138.
    for (const bool textured : {false, true}) {
        ModelData data =
            layered_data({flat_image(textured ? "base" : "unused", 1, {188, 188, 188, 255}), lips}, controls);
        data.materials[0].base_color.a = 0.5F;
        const Model model = ok(Model::create(data));
        Appearance look = model.default_appearance();
        ok(look.set_color("Skin", {0, 188, 255}));
        const Composite shown = ok(composite(model, look, 0));
        EXPECT_EQ(pixel_at(shown.pixels, 0, 0), pure_red);
        EXPECT_EQ(pixel_at(shown.pixels, 1, 0), (textured ? Rgba{0, 138, 188, 255} : Rgba{0, 188, 255, 255}));
        EXPECT_EQ(shown.base_color, glm::vec4(1, 1, 1, 0.5F));

        ok(look.shapes().set("gloss", -3));
        const Composite bare = ok(composite(model, look, 0));
        EXPECT_THAT(bare.pixels.rgba, IsEmpty());
        EXPECT_TRUE(is_near(bare.base_color, {0, 0.503F, 1}, 1e-3F));
    }
}

TEST(Layers, CurvesAndChoicesSayHowMuchShowsOnEveryMaterialOfTheName) {
    ModelData data = layered_data(
        {flat_image("ink", 1, {0, 0, 0, 255})},
        one_layer(
            R"("opacity": {"by": {"age": [[0.5, 0], [1, 1]]}, "scale": 0.8}, "with": {"top": ["tee", "vest"]})",
            R"("parameters": [{"name": "age", "default": 0.75}],
                     "parts": [{"name": "top", "choices": {"vest": [], "tee": [], "coat": []}}], )"));
    data.materials.push_back(data.materials[0]);
    const Model model = ok(Model::create(data));
    Appearance look = model.default_appearance();
    EXPECT_EQ(pixel_at(ok(composite(model, look, 1)).pixels, 0, 0), (Rgba{153, 153, 153, 255}));
    ok(look.set_part("top", "coat"));
    EXPECT_THAT(ok(composite(model, look, 1)).pixels.rgba, IsEmpty());
}

TEST(Layers, ADecalLiesWhereItIsPutAndTurnsClockwise) {
    const Image flag = image_of("ink", {4, 2}, [](auto x, auto y) {
        return x == 0 && y == 0 ? pure_red : Rgba{0, 0, 255, 255};
    });
    const auto picture = [&](const std::string& place) {
        const Pixels pixels =
            painted_default(layered_model({flat_image("base", 8, tan), flag}, one_layer(R"("place": )" + place)));
        std::string rows;
        for (std::uint32_t i = 0; i < 8 * 4; ++i) {
            const Rgba color = pixel_at(pixels, i % 8, i / 8);
            rows += color == tan ? '.' : color == pure_red ? 'R' : color == Rgba{0, 0, 255, 255} ? 'b' : '?';
            rows += i % 8 == 7 ? " " : "";
        }
        return rows;
    };
    EXPECT_EQ(picture(R"({"center": [0.625, 0.25], "size": [0.5, 0.25]})"), "........ ...Rbbb. ...bbbb. ........ ");
    EXPECT_EQ(picture(R"({"center": [0.625, 0.25], "size": [-1, 0.5], "scale": 0.5})"),
              "........ ...bbbR. ...bbbb. ........ ");
    EXPECT_EQ(picture(R"({"center": [0.625, 0.25], "size": [0.5, 0.25], "turn": 90})"),
              "....bR.. ....bb.. ....bb.. ....bb.. ");
    EXPECT_EQ(picture(R"({"center": [1, 0], "size": [0.5, 0.25]})"), "......bb ........ ........ ........ ");
    EXPECT_EQ(picture(R"({"center": [1e30, 0], "size": [0.5, 0.25], "turn": 1e30})"),
              "........ ........ ........ ........ ");
}

TEST(Layers, ClearPixelsLeaveNoFringeAtAnySize) {
    // White spots among clear black, over white: any grey is a fringe.
    const auto spots = [](auto x, auto y) { return (x / 3 + y / 2) % 2 == 0 ? Rgba{255, 255, 255, 255} : Rgba{}; };
    for (const std::uint32_t side : {7U, 300U}) {
        for (const char* keys :
             {"", R"("place": {"size": [0.7, 0.4], "turn": 25})", R"("place": {"size": ["s", "s"]})"}) {
            const Model model =
                layered_model({flat_image("base", 64, {255, 255, 255, 255}), image_of("ink", {side, side}, spots)},
                              one_layer(keys, R"("parameters": [{"name": "s", "default": 0.3}], )"));
            EXPECT_EQ(std::ranges::min(ok(composite(model, model.default_appearance(), 0, {64})).pixels.rgba), 255)
                << keys;
        }
    }
}

TEST(Layers, AShrunkDecalIsAveraged) {
    const Image stripes = image_of("ink", {256, 256}, [](auto x, auto) {
        return Rgba{x % 2 == 0 ? 200 : 0, 0, 0, 255};
    });
    const Model model = layered_model(
        {flat_image("base", 256, tan), stripes},
        one_layer(R"("place": {"size": ["s", "s"]})", R"("parameters": [{"name": "s", "default": 1}], )"));
    Appearance look = model.default_appearance();
    ok(look.shapes().set("s", 0.11F));
    const Pixels pixels = ok(composite(model, look, 0)).pixels;
    for (std::uint32_t x = 118; x < 138; ++x) {
        EXPECT_NEAR(pixel_at(pixels, x, 128)[0], 100, 1);
    }
}

TEST(Layers, TheResultIsAsLargeAsItsImagesNeed) {
    const auto side_for = [](const std::string& base, std::uint32_t ink, const std::string& keys) {
        return painted_default(
                   layered_model({flat_image(base, 32, tan), flat_image("ink", ink, tan)}, one_layer(keys)))
            .width;
    };
    EXPECT_EQ(side_for("base", 8, ""), 32);
    EXPECT_EQ(side_for("base", 48, ""), 48);
    EXPECT_EQ(side_for("unused", 8, ""), 8);
    EXPECT_EQ(side_for("base", 32, R"("place": {"size": [0.25, 0.25]})"), 128);
    EXPECT_EQ(side_for("unused", 8, R"("place": {"size": [0.25, 0.25]})"), 1024);
}

TEST(Layers, AnImageIsNotDecodedUntilItShows) {
    Image damaged = flat_image("ink", 8, tan);
    damaged.bytes.resize(40);
    const Model model =
        layered_model({flat_image("sound", 8, pure_red), damaged}, R"({"parameters": [{"name": "fade"}], "layers": [
        {"name": "a", "material": "Skin", "image": "sound"}, {"name": "b", "material": "Skin", "image": "ink", "opacity": "fade"}]})");
    Appearance look = model.default_appearance();
    Compositor compositor = ok(Compositor::create(model, 0));
    ok(compositor.update(look));
    ok(look.shapes().set("fade", 1));
    EXPECT_THAT(why(compositor.update(look)), HasSubstr("layer \"b\": image \"ink\": it is damaged"));
    EXPECT_EQ(pixel_at(compositor.result().pixels, 0, 0), pure_red);
    EXPECT_EQ(ok(compositor.update(model.default_appearance())), PixelRect{});
}

TEST(Layers, OnlyWhatChangedIsReported) {
    const Image spot =
        image_of("spot", {64, 64}, [](auto x, auto y) { return x >= 10 && x < 13 && y == 50 ? pure_red : Rgba{}; });
    const Model model = layered_model({flat_image("base", 64, tan), spot, flat_image("ink", 8, pure_red)}, R"({
        "parameters": [{"name": "fade", "default": 1}, {"name": "x", "default": 0.5}], "layers": [
        {"name": "a", "material": "Skin", "image": "spot", "opacity": "fade"},
        {"name": "b", "material": "Skin", "image": "ink", "place": {"center": ["x", 0.25], "size": [0.125, 0.125]}}]})");
    Appearance look = model.default_appearance();
    Compositor compositor = ok(Compositor::create(model, 0));
    EXPECT_EQ(ok(compositor.update(look)), (PixelRect{0, 0, 64, 64}));
    EXPECT_EQ(ok(compositor.update(look)), PixelRect{});
    ok(look.shapes().set("fade", 0.5F));
    EXPECT_EQ(ok(compositor.update(look)), (PixelRect{10, 50, 3, 1}));
    ok(look.shapes().set("x", 0.5625F));
    EXPECT_EQ(ok(compositor.update(look)), (PixelRect{28, 12, 12, 8}));
    ok(look.set_color("Skin", {0, 255, 0}));
    EXPECT_EQ(ok(compositor.update(look)), (PixelRect{0, 0, 64, 64}));
}

TEST(Layers, UploadingEachRectangleGivesAFreshComposite) {
    Random random(5);
    const auto noise = [&](auto... /*place*/) {
        Rgba color{};
        std::ranges::generate(color, [&] { return random.below(256); });
        return color;
    };
    const Model model = layered_model(
        {image_of("base", {45, 37}, noise), image_of("small", {9, 14}, noise), image_of("large", {70, 50}, noise)},
        R"({
        "parameters": [{"name": "a"}, {"name": "b"}, {"name": "x"}, {"name": "y"}, {"name": "w", "default": 1}, {"name": "t"}],
        "colors": [{"name": "ink"}], "parts": [{"name": "skin", "choices": {"none": [], "rough": []}}], "layers": [
        {"name": "0", "material": "Skin", "image": "large", "with": {"skin": "rough"}, "opacity": "b"},
        {"name": "1", "material": "Skin", "image": "small", "blend": "overlay", "opacity": "a"},
        {"name": "2", "material": "Skin", "image": "large", "opacity": "b", "color": "ink",
         "place": {"center": ["x", "y"], "size": ["w", 0.7], "turn": "t"}},
        {"name": "3", "material": "Skin", "image": "small", "blend": "multiply", "opacity": "a",
         "place": {"center": ["y", 0.5], "size": [0.3, 0.4], "turn": 10}}]})");
    Appearance look = model.default_appearance();
    Compositor compositor = ok(Compositor::create(model, 0));
    std::vector<std::uint8_t> uploaded;
    for (int step = 0; step < 600; ++step) {
        if (const std::size_t pick = random.below(8); pick < 6) {
            ok(look.shapes().set(look.shapes().names()[pick],
                                 random.between(-0.3F, 1.2F) * (pick == 5 ? 360.0F : 1.0F)));
        } else if (pick == 6) {
            ok(look.set_color(random.below(2) == 0 ? "ink" : "Skin", from_linear(random.vector(0.5F) + 0.5F)));
        } else {
            ok(look.set_part("skin", random.below(2) == 0 ? "none" : "rough"));
        }
        const PixelRect changed = ok(compositor.update(look));
        const Pixels& pixels = compositor.result().pixels;
        uploaded.resize(pixels.rgba.size());
        for (std::size_t y = changed.y; y < changed.y + changed.height; ++y) {
            const std::size_t at = 4 * (y * pixels.width + changed.x);
            std::copy_n(&pixels.rgba[at], 4 * changed.width, &uploaded[at]);
        }
        const Composite fresh = ok(composite(model, look, 0));
        ASSERT_TRUE(uploaded == fresh.pixels.rgba && pixels.rgba == uploaded) << step;
        ASSERT_EQ(compositor.result().base_color, fresh.base_color) << step;
    }
}

TEST(Layers, TheirSlidersAreRandomisedOnlyWithARange) {
    const Model model = layered_model({flat_image("ink", 1, tan)}, R"({
        "parameters": [{"name": "tattoo", "default": 0.5}, {"name": "freckles", "random": [0.25, 0.5]}], "layers": [
        {"name": "a", "material": "Skin", "image": "ink", "opacity": "tattoo"},
        {"name": "b", "material": "Skin", "image": "ink", "opacity": "freckles"}]})");
    const Appearance look = ok(randomize(model.default_appearance(), {.seed = 1}));
    EXPECT_EQ(ok(look.shapes().get("tattoo")), 0.5F);
    EXPECT_GE(ok(look.shapes().get("freckles")), 0.25F);
}

}  // namespace
}  // namespace likeness::test
