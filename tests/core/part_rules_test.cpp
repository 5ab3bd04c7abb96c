#include <likeness/core/editor.hpp>
#include <likeness/core/variation.hpp>
#include <likeness/preset/share_code.hpp>

#include "support/dressed.hpp"

namespace likeness::test {
namespace {

Appearance look_under(std::string_view controls) {
    return ok(Appearance::create({}, ok(parse_controls(controls))));
}

Appearance in_a_dress() {
    return look_under(R"({"parts": [
        {"name": "dress", "choices": {"gown": {"occupies": ["top", "bottom"]}}},
        {"name": "top", "choices": {"none": [], "shirt": [], "vest": []}},
        {"name": "bottom", "fallback": "trousers", "choices": {"none": [], "trousers": [], "skirt": []}}]})");
}

Appearance applied(std::string_view preset, Appearance look) {
    EXPECT_THAT(ok(apply_preset(ok(parse_preset(preset)), look)).warnings, IsEmpty());
    return look;
}

/// Either the gown alone, or no gown and something on the legs.
bool is_decent(const Appearance& look) {
    const std::vector<std::string> worn = worn_by(look);
    return worn[0] == "dress=gown" ? worn[1] == "top=none" && worn[2] == "bottom=none" : worn[2] != "bottom=none";
}

TEST(Places, AShirtOverADressAlsoBringsTrousers) {
    Appearance look = in_a_dress();
    EXPECT_THAT(worn_by(look), ElementsAre("dress=gown", "top=none", "bottom=none"));
    ok(look.set_part("top", "shirt"));
    EXPECT_THAT(worn_by(look), ElementsAre("dress=none", "top=shirt", "bottom=trousers"));
    ok(look.set_part("bottom", "none"));
    EXPECT_THAT(worn_by(look), ElementsAre("dress=none", "top=shirt", "bottom=trousers"));
    ok(look.set_part("dress", "gown"));
    EXPECT_THAT(worn_by(look), ElementsAre("dress=gown", "top=none", "bottom=none"));
}

TEST(Places, APresetThatNamesOnlyAShirtTakesOffTheDefaultDress) {
    EXPECT_THAT(worn_by(applied(R"({"version": 1, "parts": {"top": "vest"}})", in_a_dress())),
                ElementsAre("dress=none", "top=vest", "bottom=trousers"));
}

TEST(Places, RandomAndMixedLooksObeyThemAndSaveUnchanged) {
    std::set<std::vector<std::string>> seen;
    Appearance last = in_a_dress();
    for (std::uint64_t index = 0; index < 200; ++index) {
        const Appearance look = ok(randomize(in_a_dress(), {.seed = 5, .index = index}));
        ASSERT_TRUE(is_decent(look)) << index;
        seen.insert(worn_by(look));
        const std::array shares{MixShare{&look, 1}, MixShare{&last, 1}};
        ASSERT_TRUE(is_decent(ok(mix(shares)))) << index;
        EXPECT_EQ(worn_by(applied(ok(format_preset(capture_preset(look))), last)), worn_by(look));
        ok(apply_preset(ok(parse_share_code(ok(make_share_code(look)), last)), last));
        EXPECT_EQ(worn_by(last), worn_by(look));
    }
    EXPECT_THAT(seen, SizeIs(1 + 3 * 2));
}

TEST(Places, ALockedPartKeepsItsPlace) {
    Editor editor(in_a_dress());
    editor.set_locked("dress", true);
    EXPECT_THAT(why(editor.set_part("top", "shirt")), HasSubstr("locked"));
    for (std::uint64_t index = 0; index < 20; ++index) {
        EXPECT_EQ(worn_by(ok(randomize(editor.appearance(), {.index = index, .locks = editor.locks()}))),
                  worn_by(in_a_dress()));
    }
}

TEST(Formerly, OldPresetsAndCodesFindRenamedPartsChoicesAndColours) {
    Appearance old = look_under(R"({"parts": [{"name": "cap", "choices": {"none": [], "red": []}}],
                                    "colors": [{"name": "ink", "default": "#000000"}]})");
    ok(old.set_part("cap", "red"));
    ok(old.set_color("ink", {1, 2, 3}));
    const Appearance renamed = look_under(R"({
        "parts": [{"name": "hat", "formerly": ["cap"], "choices": {"none": [], "fez": {"formerly": ["red"]}}}],
        "colors": [{"name": "dye", "formerly": ["ink"], "default": "#000000"}]})");
    for (const Preset& preset : {capture_preset(old), ok(parse_share_code(ok(make_share_code(old)), renamed))}) {
        Appearance look = renamed;
        EXPECT_THAT(ok(apply_preset(preset, look)).warnings, IsEmpty());
        EXPECT_THAT(worn_by(look), ElementsAre("hat=fez"));
        EXPECT_EQ(ok(look.color("dye")), (Color{1, 2, 3}));
    }
}

TEST(SameAs, AColourThatASaveLeavesOutTakesTheOthers) {
    const Appearance start = look_under(R"({"colors": [{"name": "hair", "default": "#101010"},
                                                       {"name": "beard", "same_as": "hair", "default": "#101010"}]})");
    Appearance look = applied(R"({"version": 1, "colors": {"hair": "#ff0000"}})", start);
    EXPECT_EQ(ok(look.color("beard")), (Color{255, 0, 0}));
    ok(look.set_color("beard", {16, 16, 16}));
    EXPECT_TRUE(applied(ok(format_preset(capture_preset(look))), start).same_values(look));
    Appearance decoded = start;
    ok(apply_preset(ok(parse_share_code(ok(make_share_code(look)), start)), decoded));
    EXPECT_TRUE(decoded.same_values(look));
}

TEST(PickColor, MovesAFollowerWhileItStillMatches) {
    Editor editor(look_under(R"({"colors": [
        {"name": "skin", "default": "#f0d0b0", "palette": ["#f0d0b0", "#402010"]},
        {"name": "lips", "default": "#e08080", "palette": ["#e08080", "#301010"], "follows": "skin"}]})"));
    const auto lips = [&] { return ok(editor.appearance().color("lips")); };
    ok(editor.pick_color("skin", {0x40, 0x20, 0x10}));
    EXPECT_EQ(lips(), (Color{0x30, 0x10, 0x10}));
    editor.undo();
    EXPECT_EQ(lips(), (Color{0xe0, 0x80, 0x80}));
    ok(editor.pick_color("lips", {0, 0, 255}));
    ok(editor.pick_color("skin", {0x40, 0x20, 0x10}));
    EXPECT_EQ(lips(), (Color{0, 0, 255}));
}

}  // namespace
}  // namespace likeness::test
