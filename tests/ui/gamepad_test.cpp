#include "ui/player_looks.hpp"

namespace likeness::test::player {
namespace {

using Pad = PanelDriver::Pad;

/// The mouse is never used.
struct GamepadPanel : PanelDriver {
    explicit GamepadPanel(PanelOptions options = {}, Appearance start = look())
        : PanelDriver(std::move(start), std::move(options)) {
        plug_in_gamepad();
    }
};

TEST(PanelGamepad, TheShouldersTurnTheTabsAndTakeTheFocusAlong) {
    GamepadPanel panel({.tabs = {PanelTab::shape, PanelTab::style, PanelTab::presets}});
    panel.walk_to(track("Nose", "nose"));
    panel.tap(Pad::right_shoulder);
    EXPECT_TRUE(panel.has_focus(button("Style")));
    panel.choose(tile("hat", "cap"));
    EXPECT_EQ(panel.worn("hat"), "cap");
    panel.tap(Pad::left_shoulder, 2);
    EXPECT_TRUE(panel.has_focus(button("Presets")));
    panel.choose(button("Shape"));
    panel.walk_to(track("Eyes", "eye"));
}

TEST(PanelGamepad, TheDpadMovesASliderAndOneHoldIsOneStepOfUndo) {
    GamepadPanel panel;
    panel.walk_to(track("Eyes", "eye"));
    panel.tap(Pad::left, 2);
    EXPECT_NEAR(panel.value("eye"), -0.1, 1e-6);
    panel.hold(Pad::right, true);
    for (int frame = 0; frame < 120; ++frame) {
        panel.frame();
    }
    panel.hold(Pad::right, false);
    EXPECT_EQ(panel.value("eye"), 1);
    EXPECT_TRUE(panel.has_focus(track("Eyes", "eye")));
    panel.choose(button("undo"));
    EXPECT_NEAR(panel.value("eye"), -0.1, 1e-6);
    panel.choose(button("redo"));
    EXPECT_EQ(panel.value("eye"), 1);
}

TEST(PanelGamepad, GoesDownALongListAndUpAgainWithoutMissingARow) {
    std::vector<std::string> names;
    for (int i = 10; i < 50; ++i) {
        names.push_back("t" + std::to_string(i));
    }
    GamepadPanel panel({.tools = no_tools}, ok(Appearance::create(shapes_of(names))));
    panel.choose({Name{"Other"}, "##header"});
    for (const std::string& name : names) {
        panel.tap(Pad::down);
        ASSERT_TRUE(panel.has_focus(track("Other", name.c_str()))) << name;
    }
    for (auto name = names.rbegin(); name != names.rend(); ++name) {
        ASSERT_TRUE(panel.has_focus(track("Other", name->c_str()))) << *name;
        panel.tap(Pad::up);
    }
    EXPECT_TRUE(panel.has_focus({Name{"Other"}, "##header"}));
}

TEST(PanelGamepad, StillAnswersAfterCancelInAList) {
    GamepadPanel panel;
    panel.walk_to(track("Nose", "nose"));
    panel.tap(Pad::cancel, 2);
    panel.walk_to(track("Eyes", "eye"));
    panel.tap(Pad::cancel, 2);
    panel.tap(Pad::right_shoulder);
    EXPECT_TRUE(panel.has_focus(button("Style")));
}

TEST(PanelGamepad, LocksRandomisesComparesAndResets) {
    GamepadPanel panel;
    panel.choose({Name{"Eyes"}, Name{"eye"}, "lock", "##button"});
    panel.choose(button("randomise"));
    EXPECT_EQ(panel.value("eye"), 0);
    const float nose = panel.value("nose");
    EXPECT_NE(nose, 0);
    panel.walk_to(button("compare"));
    panel.hold(Pad::accept, true);
    EXPECT_EQ(ok(panel.editor.shown().shapes().get("nose")), 0);
    panel.hold(Pad::accept, false);
    panel.frame();
    EXPECT_EQ(ok(panel.editor.shown().shapes().get("nose")), nose);
    panel.choose({Name{"Nose"}, Name{"nose"}, "reset", "##button"});
    EXPECT_EQ(panel.value("nose"), 0);
    panel.choose({Name{"Nose"}, "randomise group", "##button"});
    EXPECT_NE(panel.value("nose"), 0);
    panel.choose(button("reset all"));
    EXPECT_TRUE(panel.editor.appearance().same_values(look()));
}

TEST(PanelGamepad, ReachesTilesTheirLocksAndWhatIsWithheld) {
    GamepadPanel panel({.thumbnail = no_picture_yet,
                        .tabs = {PanelTab::style},
                        .withheld = [](std::string_view /*part*/, std::string_view choice) {
                            return choice == "crown" ? "9 gold" : "";
                        }});
    panel.choose(tile("hat", "helmet"));
    panel.tap(Pad::left);
    panel.tap(Pad::accept);
    EXPECT_EQ(panel.worn("hat"), "helmet");
    EXPECT_THAT(panel.refusals, ElementsAre("hat crown"));
    panel.choose({Name{"cape"}, "choice", "##button"});
    EXPECT_EQ(panel.worn("cape"), "red");
    panel.choose({Name{"cape"}, "lock", "##button"});
    EXPECT_THAT(panel.editor.locks(), ElementsAre("cape"));
}

TEST(PanelGamepad, PicksASwatchAndThenAnyColour) {
    GamepadPanel panel({.tabs = {PanelTab::style, PanelTab::shape}});
    panel.choose(swatch(1));
    EXPECT_EQ(panel.color("skin"), (Color{100, 50, 50}));
    panel.choose(free_color());
    panel.tap(Pad::right, 20);
    EXPECT_EQ(panel.color("skin"), (Color{50, 100, 100}));
    panel.tap(Pad::right_shoulder);
    // Through grey and back, which must keep the hue.
    panel.tap(Pad::down);
    panel.tap(Pad::left, 20);
    EXPECT_EQ(panel.color("skin"), (Color{100, 100, 100}));
    panel.tap(Pad::right, 40);
    panel.tap(Pad::down);
    panel.tap(Pad::right, 40);
    EXPECT_EQ(panel.color("skin"), (Color{0, 255, 255}));
    panel.tap(Pad::cancel);
    EXPECT_TRUE(panel.has_focus(free_color()));
}

TEST(PanelGamepad, AppliesMixesSharesAndSavesLooks) {
    std::string saved;
    std::string menu;
    GamepadPanel panel({.save_preset = [&](const Preset& preset) { saved = preset.name; },
                        .tabs = {PanelTab::presets},
                        .gallery_menu = [&](const GalleryEntry& entry) { menu = entry.preset.name; }});
    panel.gallery = {{{.name = "Look 1", .parameters = {{"eye", 1}}}},
                     {{.name = "B", .parameters = {{"nose", 1}}}}};
    panel.choose({1, "##card"});
    panel.choose(button("copy"));
    panel.choose({0, "##card"});
    EXPECT_EQ(panel.value("nose"), 0);
    panel.choose(button("paste"));
    EXPECT_EQ(panel.value("nose"), 1);
    panel.choose(button("save"));
    EXPECT_EQ(saved, "Look 2");
    panel.choose(button("mix"));
    panel.choose({0, "##card"});
    panel.choose({1, "##card"});
    EXPECT_EQ(panel.value("nose"), 0.5F);
    panel.choose({1, "##share"});
    panel.tap(Pad::right, 3);
    panel.tap(Pad::accept);
    EXPECT_GT(panel.value("nose"), 0.5F);
    panel.choose({1, "menu", "##button"});
    EXPECT_EQ(menu, "B");
}

TEST(PanelGamepad, FadesALayer) {
    const Controls controls{.parameters = {{.name = "freckles"}},
                            .layers = {{.name = "spots", .opacity = {.parameter = "freckles"}}}};
    GamepadPanel panel(
        {.thumbnail = no_picture_yet, .controls = [&] { return &controls; }, .tabs = {PanelTab::style}},
        ok(Appearance::create(shapes_of({"eye"}), controls)));
    panel.choose({"layers", Name{"spots"}, "choice", "##button"});
    panel.walk_to({"layers", Name{"spots"}, "##track"});
    panel.tap(Pad::left, 10);
    EXPECT_EQ(panel.value("freckles"), 0.75F);
}

}  // namespace
}  // namespace likeness::test::player
