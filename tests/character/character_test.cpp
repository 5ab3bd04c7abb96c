#include <likeness/core/faces.hpp>
#include <likeness/core/variation.hpp>
#include <likeness/io/model_file.hpp>

#include "platform/locations.hpp"
#include "platform/offscreen.hpp"
#include "render/renderer.hpp"
#include "support/testing.hpp"

namespace likeness::test {
namespace {

Model bundled() {
    return ok(load_model(app::bundled_character())).model;
}

TEST(BundledCharacter, ItsPairsAreFoundByTheOrdinaryPairing) {
    const Model model = bundled();
    const MorphWeights& weights = model.default_appearance().shapes().weights();
    const MorphShapes bare = shapes_of(list(weights.names()));
    EXPECT_GE(std::count_if(bare.parameters().begin(), bare.parameters().end(),
                            [](const AppearanceParameter& p) { return !p.negative.empty() && !p.expression; }),
              40);
    EXPECT_GE(std::count_if(weights.names().begin(), weights.names().end(),
                            [&](const std::string& name) { return weights.bindings(name).size() > 1; }),
              20);
    EXPECT_TRUE(bare.contains("eye_small-large") && bare.contains("build_slim-heavy"));
}

TEST(BundledCharacter, AnswersToEveryVisemeAndToWhatItCanOfArKit) {
    const Model model = bundled();
    const MorphShapes& shapes = model.default_appearance().shapes();
    for (const std::string_view name : viseme_names()) {
        EXPECT_TRUE(binds(shapes, name)) << name;
    }
    for (const std::string_view name : arkit_names()) {
        EXPECT_TRUE(binds(shapes, name) || !(name.starts_with("eye") || name.starts_with("brow"))) << name;
    }
    EXPECT_FALSE(binds(shapes, "tongueOut"));
}

TEST(BundledCharacter, DraggingTheFaceLeavesTheBodyAlone) {
    const Model model = bundled();
    const Editor editor(model.default_appearance());
    Sculptor sculptor(model);
    for (const glm::vec2 point : {glm::vec2(0, 1.575F), {0.04F, 1.575F}, {0.06F, 1.54F}, {0.05F, 1.5F}}) {
        ASSERT_TRUE(sculptor.grab(editor, {{point, 5}}));
        EXPECT_THAT(list(sculptor.parameters()),
                    Not(Contains(::testing::AnyOf("height", "leg_length", "neck_length", "gender"))));
    }
}

TEST(BundledCharacter, BlinksShutOnEveryFace) {
    const Model model = bundled();
    const app::OffscreenContext context;
    app::Scene scene(model, {});
    app::Renderer renderer;
    const auto green_pixels = [&](Appearance look, float blink) {
        for (const char* slot : {"eyeball", "eyes"}) {
            ok(look.set_color(slot, {0, 255, 0}));
        }
        ok(look.set_part("glasses", "none"));
        ok(look.shapes().set_all(
            std::vector<NamedValue>{{"blink_left", blink}, {"blink_right", blink}, {"smile", 1}}));
        const EffectiveWeights weights = effective(look.shapes());
        scene.update(look, weights);
        renderer.draw(scene, app::camera_for({model, look, weights}, app::View::face, 1),
                      {{400, 400}, app::Shading::materials, false});
        const Pixels picture = renderer.read();
        int count = 0;
        for (std::size_t at = 0; at < picture.rgba.size(); at += 4) {
            count +=
                picture.rgba[at + 1] > picture.rgba[at] + 30 && picture.rgba[at + 1] > picture.rgba[at + 2] + 45
                    ? 1
                    : 0;
        }
        return count;
    };
    EXPECT_GT(green_pixels(model.default_appearance(), 0), 300);
    for (std::uint64_t index = 0; index < 12; ++index) {
        EXPECT_EQ(green_pixels(ok(randomize(model.default_appearance(), {1, index, 1.5F, "", {"top"}})), 1), 0)
            << index;
    }
}

}  // namespace
}  // namespace likeness::test
