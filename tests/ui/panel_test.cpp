#include "ui/panel_driver.hpp"

namespace likeness::test {
namespace {

using Name = PanelDriver::Name;

Appearance face() {
    return ok(
        Appearance::create(shapes_of({"eye_large", "eye_small", "nose_wide", "nose_narrow", "ear_L", "ear_R"}),
                           {.colors = {{.name = "skin", .palette = {{1, 1, 1}, {2, 2, 2}}}},
                            .parts = {{"hair", "", "", {{"bob"}, {"none"}}}}}));
}

PanelDriver::Path track(const char* group, const char* parameter) {
    return {Name{group}, Name{parameter}, "##track"};
}

PanelDriver::Path button(const char* id) {
    return {id, "##button"};
}

TEST(Panel, ADragSetsTheSliderSaysSoAndIsOneStepOfUndo) {
    PanelDriver panel(face());
    panel.press(track("Eyes", "eye"), 0.25F);
    EXPECT_NEAR(panel.value("eye"), -0.5, 0.03);
    panel.move_by(100);
    panel.move_by(1000);
    panel.release();
    EXPECT_EQ(panel.value("eye"), 1);
    EXPECT_THAT(panel.changes, ElementsAre("eye", "eye", "eye"));
    panel.press(button("compare"));
    EXPECT_EQ(ok(panel.editor.shown().shapes().get("eye")), 0);
    panel.release();
    EXPECT_EQ(ok(panel.editor.shown().shapes().get("eye")), 1);
    panel.click(button("undo"));
    EXPECT_EQ(panel.value("eye"), 0);
    EXPECT_FALSE(panel.editor.can_undo());
}

TEST(Panel, TakesTypedValuesBeyondTheRangeAndResetsThem) {
    PanelDriver panel(face());
    panel.type({Name{"Eyes"}, Name{"eye"}, "##value"}, "-2,5");
    EXPECT_EQ(panel.value("eye"), -2.5F);
    panel.type({Name{"Eyes"}, Name{"eye"}, "##value"}, "nan");
    EXPECT_EQ(panel.value("eye"), -2.5F);
    panel.click({Name{"Eyes"}, Name{"eye"}, "reset", "##button"});
    EXPECT_EQ(panel.value("eye"), 0);
}

TEST(Panel, SearchAndTheChangedFilterHideRows) {
    PanelDriver panel(face());
    panel.type({"##search"}, "NARROW nos");
    EXPECT_FALSE(panel.find(track("Eyes", "eye")));
    panel.click(button("only changed"));
    EXPECT_FALSE(panel.find(track("Nose", "nose")));
    ok(panel.editor.set("nose", 1));
    EXPECT_TRUE(panel.find(track("Nose", "nose")));
}

TEST(Panel, LinksSidesAndLocksAgainstRandomising) {
    PanelDriver panel(face());
    panel.click(track("Ears", "ear_L"), 1);
    EXPECT_EQ(panel.value("ear_R"), 1);
    panel.click(button("link"));
    panel.click(track("Ears", "ear_R"), 0);
    EXPECT_EQ(panel.value("ear_L"), 1);
    panel.click({Name{"Eyes"}, Name{"eye"}, "lock", "##button"});
    panel.click(button("randomise"));
    EXPECT_EQ(panel.value("eye"), 0);
    EXPECT_NE(panel.value("nose"), 0);
}

TEST(Panel, EditsColoursPartsAndRawWeights) {
    PanelDriver panel(face());
    panel.click(button("Style"));
    panel.click({Name{"hair"}, "choice", "##button"});
    panel.click({Name{"skin"}, "colour", 1, "##swatch"});
    panel.click(button("Weights"));
    panel.click({Name{"eye_small"}, "##track"}, 1);
    EXPECT_THAT(panel.changes, ElementsAre("hair", "skin", "eye_small"));
    EXPECT_EQ(ok(panel.editor.appearance().color("skin")), (Color{2, 2, 2}));
    EXPECT_EQ(panel.value("eye"), -1);
}

TEST(Panel, TheGalleryAppliesMixesAndSaves) {
    Preset saved;
    PanelDriver panel(face(), {.save_preset = [&](const Preset& preset) { saved = preset; }});
    panel.gallery = {{{.name = "A", .parameters = {{"eye", 1}}}}, {{.name = "B", .parameters = {{"nose", 1}}}}};
    panel.click(button("Presets"));
    panel.click({1, "##card"});
    EXPECT_EQ(panel.value("nose"), 1);
    panel.click(button("mix"));
    panel.click({0, "##card"});
    panel.click({1, "##card"});
    panel.type({"##name"}, "Child");
    panel.click(button("save"));
    EXPECT_EQ(saved.name, "Child");
    EXPECT_EQ(saved.parameters.at(0).value, 0.5F);
    EXPECT_EQ(saved.parameters.at(1).value, 0.5F);
}

TEST(Panel, SaysWhenTheLookBecomesSomeoneElse) {
    PanelDriver panel(face());
    panel.gallery = {{{.name = "A", .parameters = {{"eye", 1}}}}, {{.name = "B", .parameters = {{"nose", 1}}}}};
    panel.click(track("Eyes", "eye"), 1);
    panel.click(button("undo"));
    EXPECT_EQ(panel.new_characters, 0);
    panel.click(button("randomise"));
    panel.click(button("reset all"));
    panel.click(button("Presets"));
    panel.click({1, "##card"});
    panel.click(button("mix"));
    panel.click({0, "##card"});
    EXPECT_EQ(panel.new_characters, 4);
}

TEST(Panel, NamesAreOnlyTextAndStringsAreTranslated) {
    std::vector<std::string> asked;
    PanelDriver panel(ok(Appearance::create(shapes_of({"a%s%n###x", "b%s%n###x"}))),
                      {.translate = [&](std::string_view text) {
                          asked.emplace_back(text);
                          return text;
                      }});
    EXPECT_THAT(asked, ::testing::IsSupersetOf({"Randomise", "Search", "Other"}));
    panel.click(track("Other", "b%s%n###x"), 1);
    EXPECT_THAT(list(panel.editor.appearance().shapes().weights().of_node(0)), ElementsAre(0, 1));
}

TEST(Panel, DrawsNoMoreForThousandsOfTargetsThanForAScreenful) {
    const auto vertices_for = [](int count) {
        std::vector<std::string> targets(static_cast<std::size_t>(count));
        std::generate(targets.begin(), targets.end(), [&] { return "t" + std::to_string(count--); });
        PanelDriver panel(ok(Appearance::create(shapes_of(targets))));
        panel.click({Name{"Other"}, "##header"});
        return ImGui::GetDrawData()->TotalVtxCount;
    };
    EXPECT_LT(vertices_for(6400), vertices_for(40) * 3 / 2);
}

}  // namespace
}  // namespace likeness::test
