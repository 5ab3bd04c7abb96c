#include "ui/panel_driver.hpp"

#include <set>

namespace likeness::test {
namespace {

using Id = PanelDriver::Name;

PartSlot part_with(const char* name, int count) {
    PartSlot slot{.name = name, .choices = {{"none"}}};
    for (int i = 0; i < count; ++i) {
        slot.choices.push_back({name + std::to_string(i)});
    }
    return slot;
}

PanelDriver::Path tile(const char* part, const char* choice) {
    return {Id{part}, Id{choice}, "choice", "##button"};
}

/// The Style tab of a host that has a picture for everything.
struct StyleTab {
    explicit StyleTab(Controls given, std::function<bool(const ColorSlot&)> offers = {})
        : controls(std::move(given)),
          panel(ok(Appearance::create(shapes_of({"eye"}), controls)),
                {.thumbnail =
                     [this](const ThumbnailRequest& request) {
                         asked.insert(std::string(request.choice) + std::string(request.layer));
                         return ImTextureID{};
                     },
                 .controls = [this] { return &controls; },
                 .offers_color = std::move(offers)}) {
        panel.click({"Style", "##button"});
    }

    [[nodiscard]] std::string worn(const char* part) const {
        return ok(panel.editor.appearance().part(part))->name;
    }

    Controls controls;
    std::set<std::string> asked;
    PanelDriver panel;
};

TEST(PanelGrids, AQuickPickSetsItsWholeGroupInOneStepAndSparesLocks) {
    const Controls controls{.parameters = {{.name = "a", .group = "Eyes"},
                                           {.name = "b", .group = "Eyes", .default_value = 0.25F},
                                           {.name = "c", .group = "Eyes"}},
                            .picks = {{.group = "Eyes", .name = "Round", .values = {{"a", 0.5F}, {"c", 0.5F}}}}};
    Appearance look = ok(Appearance::create(shapes_of({"a", "b", "c"}), controls));
    ok(look.shapes().set("b", 1));
    PanelDriver panel(look, {.controls = [&] { return &controls; }});
    panel.editor.set_locked("c", true);
    panel.click({Id{"Eyes"}, Id{"picks"}, Id{"Round"}, "choice", "##button"});
    EXPECT_EQ(glm::vec3(panel.value("a"), panel.value("b"), panel.value("c")), glm::vec3(0.5F, 0.25F, 0));
    panel.editor.undo();
    EXPECT_EQ(glm::vec2(panel.value("a"), panel.value("b")), glm::vec2(0, 1));
}

TEST(PanelGrids, ATileChoosesAndTellsTheCameraUnlessItsPartIsLocked) {
    StyleTab tab(
        {.colors = {{.name = "hair", .palette = {{1, 1, 1}, {2, 2, 2}}}}, .parts = {part_with("hair", 2)}});
    EXPECT_THAT(tab.asked, ElementsAre("hair0", "hair1", "none"));
    tab.panel.click(tile("hair", "hair1"));
    tab.panel.click({Id{"hair"}, "colour", 1, "##swatch"});
    tab.panel.click({Id{"hair"}, "lock", "##button"});
    tab.panel.click(tile("hair", "hair0"));
    EXPECT_EQ(tab.worn("hair"), "hair1");
    EXPECT_THAT(tab.panel.focuses, ElementsAre("part hair", "colour hair"));
}

TEST(PanelGrids, PartsWithOneItemShareAGridOfSwitches) {
    StyleTab tab({.parts = {part_with("hat", 1), part_with("cape", 1)}});
    EXPECT_THAT(tab.asked, ElementsAre("cape0", "hat0"));
    const PanelDriver::Path cape{Id{"cape"}, "choice", "##button"};
    tab.panel.click(cape);
    EXPECT_EQ(tab.worn("cape"), "cape0");
    tab.panel.click(cape);
    EXPECT_EQ(tab.worn("cape"), "none");
    tab.panel.click({Id{"cape"}, "lock", "##button"});
    EXPECT_THAT(tab.panel.editor.locks(), ElementsAre("cape"));
    EXPECT_EQ(tab.worn("cape"), "none");
}

TEST(PanelGrids, OfHundredsOnlyThoseInViewAreAskedForAndASearchFindsTheRest) {
    StyleTab tab({.parts = {part_with("hat", 300)}});
    const int vertices = ImGui::GetDrawData()->TotalVtxCount;
    tab.panel.click({Id{"hat"}, "show all", "##button"});
    EXPECT_LT(tab.asked.size(), 40U);
    EXPECT_LT(ImGui::GetDrawData()->TotalVtxCount, 2 * vertices);
    tab.panel.type({"##search"}, "299");
    tab.panel.click(tile("hat", "hat299"));
    EXPECT_EQ(tab.worn("hat"), "hat299");
}

TEST(PanelGrids, ALayerIsSwitchedByItsTileAndFadedByItsTrack) {
    StyleTab tab({.parameters = {{.name = "freckles"}},
                  .layers = {{.name = "spots", .opacity = {.parameter = "freckles"}},
                             {.name = "on_arms", .opacity = {.parameter = "freckles"}},
                             {.name = "crease", .opacity = {.parameter = "eye"}}}});
    EXPECT_THAT(tab.asked, ElementsAre("spots"));
    tab.panel.click({"layers", Id{"spots"}, "choice", "##button"});
    EXPECT_EQ(tab.panel.value("freckles"), 1);
    tab.panel.press({"layers", Id{"spots"}, "##track"}, 0);
    EXPECT_EQ(tab.panel.value("freckles"), 0);
    tab.panel.move_by(180);
    tab.panel.release();
    EXPECT_NEAR(tab.panel.value("freckles"), 0.5, 0.1);
    EXPECT_THAT(tab.panel.focuses, ::testing::Each("layer spots"));
    tab.panel.editor.undo();
    EXPECT_EQ(tab.panel.value("freckles"), 1);
}

TEST(PanelGrids, TheHostMayLeaveAColourOut) {
    StyleTab tab({.colors = {{.name = "skin", .palette = {{1, 1, 1}}}, {.name = "felt", .palette = {{1, 1, 1}}}}},
                 [](const ColorSlot& slot) { return slot.name == "skin"; });
    EXPECT_TRUE(tab.panel.find({Id{"skin"}, "colour", 0, "##swatch"}));
    EXPECT_FALSE(tab.panel.find({Id{"felt"}, "colour", 0, "##swatch"}));
}

}  // namespace
}  // namespace likeness::test
