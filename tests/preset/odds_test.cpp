#include <likeness/core/editor.hpp>
#include <likeness/core/variation.hpp>
#include <likeness/preset/share_code.hpp>

#include "support/villager.hpp"

#include <map>

namespace likeness::test {
namespace {

Controls wig_controls() {
    return ok(load_controls(fixture("version2/odds.controls.json")));
}

Appearance wig_wearer() {
    return ok(Appearance::create(shapes_of({"scar"}), wig_controls()));
}

TEST(Odds, SlidersAndColoursAreDrawnAsOftenAsTheySay) {
    constexpr int people = 2000;
    const Appearance start = wig_wearer();
    std::map<std::string, float> young_hair;
    float young = 0;
    for (std::uint64_t index = 0; index < people; ++index) {
        const Appearance look = ok(randomize(start, {.seed = 3, .index = index}));
        if (slider(look, "age") <= 0.5F) {
            ++young;
            ++young_hair[color_text(look, "hair")];
        }
    }
    // The areas under the curve are 1.5 below 0.5, and 0.125 + 0.4375 above it.
    EXPECT_NEAR(young / people, 1.5F / 2.0625F, 0.03F);
    EXPECT_NEAR(young_hair["#000000"] / young, 0.75F, 0.04F);
    EXPECT_EQ(young_hair["#c0c0c0"], 0);
}

TEST(Odds, ThoseThatCannotWorkAreRefused) {
    Controls controls = wig_controls();
    controls.colors[0].odds[0].color = {1, 2, 3};
    EXPECT_THAT(why(Appearance::create(shapes_of({"scar"}), controls)), HasSubstr("not in the palette"));
    controls = wig_controls();
    controls.parameters[0].random.reset();
    EXPECT_THAT(why(Appearance::create(shapes_of({"scar"}), controls)), HasSubstr("need a \"random\" range"));
}

TEST(ChoiceColours, ComeWithTheChoiceUnlessLocked) {
    Editor editor(wig_wearer());
    ok(editor.set_part("wig", "gold"));
    EXPECT_EQ(color_text(editor.appearance(), "hair"), "#c8a060");
    Editor locked(wig_wearer());
    locked.set_locked("hair", true);
    ok(locked.set_part("wig", "gold"));
    EXPECT_EQ(color_text(locked.appearance(), "hair"), "#804000");
}

TEST(FormerDefaults, BecomeTheDefaultOnlyInPresetsFromBefore) {
    const auto hair_after = [](const Preset& preset) {
        Appearance look = wig_wearer();
        ok(apply_preset(preset, look));
        return color_text(look, "hair");
    };
    EXPECT_EQ(hair_after({.colors = {{"hair", {255, 255, 255}}}}), "#804000");
    Appearance white = wig_wearer();
    ok(white.set_color("hair", {255, 255, 255}));
    EXPECT_EQ(hair_after(capture_preset(white)), "#ffffff");
    EXPECT_EQ(hair_after(ok(parse_share_code(ok(make_share_code(white)), white))), "#ffffff");
    EXPECT_EQ(hair_after(ok(parse_share_code(ok(make_short_code(white)), white))), "#ffffff");
}

}  // namespace
}  // namespace likeness::test
