#include "editor/decals/decal_add_on.hpp"
#include "editor/decals/decal_grip.hpp"
#include "support/layered.hpp"

namespace likeness::test {
namespace {

constexpr glm::vec3 upwards{0, 1, 0};

Ray ray_at(float x, float y) {
    return {{x, y, 1}};
}

/// Twice as wide as it is tall, and red at the top left.
Image flag_picture() {
    return image_of("flag", {16, 8}, [](auto x, auto y) {
        return x < 8 && y < 4 ? Rgba{255, 0, 0, 255} : Rgba{0, 0, 255, 255};
    });
}

/// A decal that is 0.4 by 0.2, on a square from (0, 0) to (1, 1).
struct DecalOnSquare {
    explicit DecalOnSquare(const ModelData& body, glm::vec2 point = {0.5F, 0.5F}) : model(ok(Model::create(body))) {
        const Subject bare{model, model.default_appearance(), weights};
        const auto spot = app::TexturedSurface(bare).pick(ray_at(point.x, point.y)).value();
        model = ok(model.with(
            ok(Model::create(app::decal_add_on(bare, spot, upwards, 0.4F, "flag", flag_picture().bytes)))));
        Appearance look = model.default_appearance();
        EXPECT_EQ(ok(look.part("decal_flag"))->name, "none");
        ok(look.set_part("decal_flag", "flag"));
        editor = Editor(look);
    }

    [[nodiscard]] app::TexturedSurface surface() const {
        return app::TexturedSurface({model, editor.appearance(), weights});
    }
    [[nodiscard]] float slider(const std::string& what) const {
        return ok(editor.appearance().shapes().get("decal_flag_" + what));
    }
    [[nodiscard]] std::optional<app::DecalGrip> grip(float x, float y) const {
        return app::DecalGrip::at(model, editor, surface().pick(ray_at(x, y)).value());
    }

    using Subject = app::Subject;
    Model model;
    EffectiveWeights weights;
    Editor editor;
};

ModelData white_square() {
    return layered_data({flat_image("base", 100, {255, 255, 255, 255})}, "{}");
}

TEST(Decals, APictureLandsUprightHoweverTheUvsLie) {
    const std::vector<std::function<glm::vec2(glm::vec2)>> unwrappings{
        [](glm::vec2 at) { return glm::vec2(at.x, 1 - at.y); }, [](glm::vec2 at) { return at; },
        [](glm::vec2 at) { return glm::vec2(at.y, at.x / 2); },
        [](glm::vec2 at) { return glm::vec2(3 - at.x, 1 - at.y); }};
    for (const auto& unwrap : unwrappings) {
        ModelData body = white_square();
        std::ranges::transform(body.meshes[0].positions, body.meshes[0].uvs.begin(), unwrap);
        const DecalOnSquare decal(body, {0.4F, 0.7F});
        const Pixels pixels = ok(composite(decal.model, decal.editor.appearance(), 0)).pixels;
        const auto seen_at = [&](float x, float y) {
            const glm::uvec2 pixel(glm::fract(unwrap({x, y})) * glm::vec2(pixels.width, pixels.height));
            return pixel_at(pixels, pixel.x, pixel.y);
        };
        EXPECT_EQ(seen_at(0.25F, 0.75F), (Rgba{255, 0, 0, 255}));
        EXPECT_EQ(seen_at(0.55F, 0.75F), (Rgba{0, 0, 255, 255}));
        EXPECT_EQ(seen_at(0.25F, 0.65F), (Rgba{0, 0, 255, 255}));
        EXPECT_EQ(seen_at(0.25F, 0.85F), (Rgba{255, 255, 255, 255}));
        EXPECT_EQ(seen_at(0.65F, 0.75F), (Rgba{255, 255, 255, 255}));
    }
}

TEST(Decals, AMeshWithNoUvsIsRefused) {
    ModelData body = white_square();
    body.meshes[0].uvs.clear();
    EXPECT_THAT([&] { return DecalOnSquare(body); },
                ::testing::ThrowsMessage<std::exception>(HasSubstr("has no UVs here")));
}

TEST(Decals, TheMiddleMovesItAndTheRimTurnsAndSizesIt) {
    DecalOnSquare decal(white_square());
    EXPECT_FALSE(decal.grip(0.5F, 0.65F));
    decal.grip(0.55F, 0.5F).value().drag(decal.editor, decal.surface(), ray_at(0.45F, 0.7F));
    EXPECT_TRUE(is_near({decal.slider("u"), decal.slider("v"), decal.slider("turn")}, {0.4F, 0.3F, 0}, 1e-4F));

    // From 0.18 to its right to 0.36 below it.
    decal.grip(0.58F, 0.7F).value().drag(decal.editor, decal.surface(), ray_at(0.4F, 0.34F));
    EXPECT_TRUE(is_near({decal.slider("u"), decal.slider("size"), decal.slider("turn")}, {0.4F, 2, 90}, 1e-3F));

    for (const char* what : {"u", "v", "size", "turn"}) {
        decal.editor.set_locked(std::string("decal_flag_") + what, true);
    }
    EXPECT_FALSE(decal.grip(0.4F, 0.7F));
}

TEST(Decals, ItLooksTheSameAcrossASeam) {
    // A second square to the right, whose UVs are half as large and turned a quarter clockwise.
    ModelData body = white_square();
    body.meshes.push_back(body.meshes[0]);
    body.nodes.push_back({.name = "Right", .mesh = 1});
    for (std::size_t i = 0; i < 4; ++i) {
        body.meshes[1].uvs[i] = glm::vec2(body.meshes[1].positions[i].y, body.meshes[1].positions[i].x) / 2.0F;
        body.meshes[1].positions[i].x += 1;
    }
    DecalOnSquare decal(body, {0.95F, 0.5F});
    decal.grip(0.95F, 0.5F).value().drag(decal.editor, decal.surface(), ray_at(1.1F, 0.5F));
    EXPECT_TRUE(is_near({decal.slider("u"), decal.slider("size"), decal.slider("turn")}, {0.25F, 0.5F, 90}, 1e-3F));
}

}  // namespace
}  // namespace likeness::test
