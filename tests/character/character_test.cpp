#include <likeness/core/faces.hpp>
#include <likeness/core/measure.hpp>
#include <likeness/core/variation.hpp>
#include <likeness/io/finish.hpp>
#include <likeness/io/model_file.hpp>
#include <likeness/preset/share_code.hpp>

#include "core/humanoid/bones.hpp"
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

TEST(BundledCharacter, HasAShapeOfItsOwnForEachStandardNameOnTheSideThatItSays) {
    const Model model = bundled();
    Appearance look = model.default_appearance();
    ok(look.shapes().set("smile", 0));
    const Finished finished = ok(finish(model, look, {.triangles = no_ceiling, .encode_images = false}));
    const Mesh& mesh = finished.data.meshes.at(0);
    ASSERT_THAT(mesh.targets, SizeIs(52 + 15));
    std::set<std::size_t> sizes;
    for (const MorphTarget& target : mesh.targets) {
        glm::vec2 by_side(0);
        for (std::size_t i = 0; i < target.positions.size(); ++i) {
            by_side[mesh.positions[target.vertices[i]].x > 0 ? 0 : 1] += glm::length(target.positions[i]);
        }
        EXPECT_EQ(by_side == glm::vec2(0), target.name == "viseme_sil") << target.name;
        const bool sideways = target.name == "jawLeft" || target.name == "mouthLeft";
        if (target.name.ends_with("Left") && !sideways) {
            EXPECT_GT(by_side.x, 3 * by_side.y) << target.name;
        }
        if (!target.name.ends_with("Right")) {
            EXPECT_TRUE(sizes.insert(static_cast<std::size_t>(1e6F * (by_side.x + by_side.y))).second)
                << target.name;
        }
    }
}

TEST(BundledCharacter, IsLightUnwrappedAndFullyRigged) {
    std::uintmax_t bytes = std::filesystem::file_size(app::bundled_character());
    for (const auto& file :
         std::filesystem::directory_iterator(app::bundled_character().replace_extension(".add-ons"))) {
        bytes += file.file_size();
    }
    EXPECT_LE(bytes, 40'000'000U);
    const LoadedModel loaded = ok(load_model(app::bundled_character(), {.add_ons_beside = false}));
    EXPECT_THAT(loaded.warnings, IsEmpty());
    for (const MorphMesh& mesh : loaded.model.meshes()) {
        EXPECT_THAT(mesh.source().uvs, SizeIs(mesh.source().positions.size())) << mesh.source().name;
    }
    for (const HumanBone bone : detail::all_human_bones) {
        EXPECT_EQ(loaded.model.humanoid()[bone].has_value(),
                  bone != HumanBone::jaw && bone != HumanBone::upper_chest)
            << name_of(bone);
    }
}

TEST(BundledCharacter, RandomPeopleAreDressedAndHumanAndFitAShortCode) {
    const Model model = bundled();
    for (std::uint64_t index = 0; index < 300; ++index) {
        const Appearance look = ok(randomize(model.default_appearance(), {.seed = 4, .index = index}));
        const auto wears = [&](const char* part) { return ok(look.part(part))->name != no_choice; };
        EXPECT_NE(wears("outfit"), wears("top") && wears("bottom")) << index;
        EXPECT_FALSE(wears("horns") || wears("tusks") || wears("long_ears") || wears("face_paint")) << index;
        EXPECT_NE(ok(look.part("top"))->name, "armour");
        EXPECT_LT(ok(make_short_code(look)).size(), 250U);
    }
}

TEST(BundledCharacter, AChildOfSixIsAsTallAsOneAndCannotBeUndressed) {
    const Model model = bundled();
    Appearance look = model.default_appearance();
    ok(look.shapes().set("childhood", 1));
    // Growth charts give 116 cm, with a deviation of 5.
    EXPECT_NEAR(measure(model, look, effective(look.shapes()))[0].meters, 1.16F, 0.06F);
    for (const char* part : {"outfit", "top", "bottom"}) {
        ok(look.set_part(part, no_choice));
    }
    EXPECT_EQ(ok(look.part("top"))->name + ' ' + ok(look.part("bottom"))->name, "tee jeans");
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
    Appearance heavy_lids = model.default_appearance();
    ok(heavy_lids.shapes().set_all(std::vector<NamedValue>{
        {"age", 1}, {"eye_opening", -1}, {"eyelid_crease", -1}, {"eye_fold", 1}, {"eye_hood", 1}}));
    EXPECT_EQ(green_pixels(heavy_lids, 1), 0);
    for (std::uint64_t index = 0; index < 12; ++index) {
        EXPECT_EQ(
            green_pixels(ok(randomize(model.default_appearance(), {1, index, 1.5F, "", {"top", "accent"}})), 1), 0)
            << index;
    }
}

}  // namespace
}  // namespace likeness::test
