#include <likeness/core/editor.hpp>

#include "support/testing.hpp"

namespace likeness::test {
namespace {

Appearance person() {
    const Controls controls{
        .colors = {{.name = "skin", .palette = {{0, 0, 0}, {200, 100, 50}}},
                   {.name = "lips", .palette = {{1, 1, 1}, {2, 2, 2}}, .follows = "skin"}},
        .parts = {{"beard", "", "", {{"none"}, {.name = "full", .odds_by = {{"nose", {{0, 0}, {0.01F, 100}}}}}}}}};
    return ok(Appearance::create(shapes_of({"ear_L_large", "ear_L_small", "ear_R_large", "ear_R_small", "nose_wide",
                                            "nose_narrow", "blink_L", "blink_R"}),
                                 controls));
}

float value_of(const Appearance& appearance, const char* parameter) {
    return ok(appearance.shapes().get(parameter));
}

TEST(Editor, UndoesEveryKindOfChangeAndADragInOneStep) {
    Editor editor(person());
    editor.begin_gesture();
    ok(editor.set("nose", 0.25F));
    ok(editor.set("nose", 0.5F));
    editor.end_gesture();
    ok(editor.set_color("skin", {9, 9, 9}));
    ok(editor.set_part("beard", "full"));
    ok(editor.set_weight("blink_L", 1));
    EXPECT_FALSE(editor.set("nothing", 1));
    const Appearance edited = editor.appearance();
    int steps = 0;
    for (; editor.can_undo(); ++steps) {
        editor.undo();
    }
    EXPECT_EQ(steps, 4);
    EXPECT_FALSE(editor.has_unsaved_changes());
    while (editor.can_redo()) {
        editor.redo();
    }
    EXPECT_TRUE(editor.appearance().same_values(edited));
    editor.undo();
    ok(editor.set("nose", 1));
    EXPECT_FALSE(editor.can_redo());
}

TEST(Editor, LinksSidesButNotExpressions) {
    Editor editor(person());
    ok(editor.set("ear_L", 0.5F));
    ok(editor.set("blink_L", 1));
    editor.set_sides_linked(false);
    ok(editor.set("ear_L", -1));
    EXPECT_EQ(value_of(editor.appearance(), "ear_R"), 0.5F);
    EXPECT_EQ(value_of(editor.appearance(), "blink_R"), 0);
}

TEST(Editor, LocksSurviveEditsAndResets) {
    Editor editor(person());
    ok(editor.set("nose", 0.5F));
    ok(editor.set("ear_L", 0.5F));
    editor.set_locked("nose", true);
    EXPECT_THAT(why(editor.set("nose", 1)), HasSubstr("locked"));
    EXPECT_FALSE(editor.set_weight("nose_wide", 1));
    editor.reset_group("Nose");
    EXPECT_EQ(value_of(editor.appearance(), "ear_L"), 0.5F);
    editor.reset_all();
    EXPECT_EQ(value_of(editor.appearance(), "nose"), 0.5F);
    EXPECT_EQ(value_of(editor.appearance(), "ear_L"), 0);
    editor.set_comparing(true);
    EXPECT_EQ(value_of(editor.shown(), "nose"), 0);
}

TEST(Editor, ALockedMemberOfASumStaysPut) {
    Appearance look;
    ok(look.shapes().set_controls({.parameters = {{.name = "a", .default_value = 0.5F},
                                                  {.name = "b", .default_value = 0.25F},
                                                  {.name = "c", .default_value = 0.25F}},
                                   .sums = {{"a", "b", "c"}}}));
    Editor editor(look);
    const auto values = [&] {
        const MorphShapes& now = editor.appearance().shapes();
        return std::vector{ok(now.get("a")), ok(now.get("b")), ok(now.get("c"))};
    };
    ok(editor.set("a", 0.25F));
    editor.set_locked("a", true);
    ok(editor.set("b", 0.625F));
    EXPECT_THAT(values(), ElementsAre(0.25F, 0.625F, 0.125F));
    ok(editor.reset("b"));
    EXPECT_THAT(values(), ElementsAre(0.25F, 0.375F, 0.375F));
    editor.set_locked("c", true);
    EXPECT_THAT(why(editor.set("b", 0.5F)), HasSubstr("is locked"));
    EXPECT_THAT(values(), ElementsAre(0.25F, 0.375F, 0.375F));
}

TEST(Editor, ResettingAGroupHoldsEveryLockedMemberOfASum) {
    Appearance look;
    ok(look.shapes().set_controls({.parameters = {{.name = "a", .default_value = 0.5F},
                                                  {.name = "b", .default_value = 0.25F},
                                                  {.name = "c", .default_value = 0.25F}},
                                   .sums = {{"a", "b", "c"}}}));
    ok(look.shapes().set_all(std::vector<NamedValue>{{"a", 0.25F}, {"c", 0.25F}}));
    Editor editor(look);
    editor.set_locked("a", true);
    editor.set_locked("c", true);
    editor.reset_group(look.shapes().find("b")->group);
    EXPECT_EQ(ok(editor.appearance().shapes().get("a")), 0.25F);
    EXPECT_EQ(ok(editor.appearance().shapes().get("c")), 0.25F);
}

TEST(Randomize, IsSymmetricAndPlausibleAndLeavesExpressionsAlone) {
    int beards = 0;
    for (std::uint64_t index = 0; index < 50; ++index) {
        const Appearance look = ok(randomize(person(), {.seed = 3, .index = index}));
        EXPECT_NE(value_of(look, "ear_L"), 0);
        EXPECT_EQ(value_of(look, "ear_L"), value_of(look, "ear_R"));
        EXPECT_EQ(value_of(look, "blink_L"), 0);
        EXPECT_LE(std::abs(value_of(look, "nose")), 0.7F);
        EXPECT_EQ(ok(look.color("skin")).red == 0, ok(look.color("lips")).red == 1);
        const bool bearded = ok(look.part("beard"))->name == "full";
        EXPECT_TRUE(!bearded || value_of(look, "nose") > 0);
        beards += bearded ? 1 : 0;
    }
    EXPECT_GT(beards, 10);
}

TEST(Randomize, GivesTheValueThatItsDocumentedGeneratorDoes) {
    // Worked out apart from the SDK: FNV-1a of "7/2/nose" seeds SplitMix64, whose first three draws are summed.
    EXPECT_NEAR(value_of(ok(randomize(person(), {.seed = 7, .index = 2})), "nose"), -0.1735364, 1e-6);
}

TEST(Randomize, RespectsGroupLocksAndStrength) {
    const Appearance full = ok(randomize(person(), {.seed = 1}));
    const Appearance locked = ok(randomize(person(), {.seed = 1, .locks = {"ear_R"}}));
    EXPECT_EQ(value_of(locked, "ear_L"), 0);
    EXPECT_EQ(value_of(locked, "nose"), value_of(full, "nose"));
    EXPECT_EQ(value_of(ok(randomize(person(), {.seed = 1, .group = "Ears"})), "nose"), 0);
    EXPECT_EQ(value_of(ok(randomize(person(), {.seed = 1, .strength = 0.5F})), "nose"), value_of(full, "nose") / 2);
    EXPECT_TRUE(ok(randomize(full, {.seed = 2, .strength = 0})).same_values(full));
    EXPECT_THAT(why(randomize(person(), {.group = "Noze"})), HasSubstr("did you mean \"Nose\""));
}

TEST(Mix, InterpolatesParametersAndColours) {
    Appearance first = person();
    Appearance second = person();
    ok(first.shapes().set("nose", 1));
    ok(second.shapes().set("nose", -1));
    ok(second.set_color("skin", {200, 100, 40}));
    ok(second.set_part("beard", "full"));
    const Appearance mixed = ok(mix(std::vector<MixShare>{{&first, 1}, {&second, 3}}));
    EXPECT_EQ(ok(mixed.shapes().weights().get("nose_narrow")), 0.5F);
    EXPECT_EQ(ok(mixed.shapes().weights().get("nose_wide")), 0);
    EXPECT_EQ(ok(mixed.color("skin")), (Color{150, 75, 30}));
    EXPECT_EQ(ok(mixed.part("beard"))->name, "full");
    EXPECT_FALSE(mix(std::vector<MixShare>{{&first, -1}}));
    EXPECT_FALSE(mix({}));
}

}  // namespace
}  // namespace likeness::test
