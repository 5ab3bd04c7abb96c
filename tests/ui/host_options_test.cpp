#include <likeness/preset/share_code.hpp>

#include "ui/player_looks.hpp"

#include <set>

namespace likeness::test::player {
namespace {

Rules guards() {
    return {.parameters = {{"eye", 0.25F, 0.75F}, {"ear_R", 0, 0.5F}},
            .parts = {{"hat", {"cap", "helmet"}}, {"cape", {"none"}}},
            .colors = {{"skin", {{10, 10, 10}, {90, 40, 40}}}}};
}

Preset king() {
    return {.name = "King", .parameters = {{"eye", 40}}, .parts = {{"hat", "crown"}, {"cape", "red"}}};
}

void copy_code_of(const Preset& preset) {
    Appearance stranger = look();
    ok(apply_preset(preset, stranger));
    ImGui::SetClipboardText(ok(make_share_code(stranger)).c_str());
}

TEST(PanelHost, ChoosesItsTabsAndTheirOrder) {
    PanelDriver panel(look(), {.tabs = {PanelTab::style, PanelTab::shape, PanelTab::style}});
    EXPECT_TRUE(panel.find(tile("hat", "cap")));
    EXPECT_FALSE(panel.find(button("Weights")));
    EXPECT_LT(panel.find(button("Style")).value().first.x, panel.find(button("Shape")).value().first.x);
}

TEST(PanelHost, OrdersAndNamesGroupsAndLeavesTheRestOut) {
    std::set<std::string, std::less<>> texts;
    const auto note = [&](std::string_view text) { return std::string_view(*texts.emplace(text).first); };
    PanelDriver panel(look(), {.translate = note, .groups = {{"Nose", "Snout"}, {"Tail"}, {"Eyes"}}});
    EXPECT_LT(panel.find(track("Nose", "nose")).value().first.y, panel.find(track("Eyes", "eye")).value().first.y);
    EXPECT_FALSE(panel.find({Name{"Ears"}, "##header"}));
    EXPECT_TRUE(texts.contains("Snout"));
}

TEST(PanelHost, HidesEveryTool) {
    PanelDriver panel(look(), {.tools = no_tools});
    panel.gallery = {{king()}, {king()}};
    panel.click(track("Eyes", "eye"), 1);
    EXPECT_EQ(panel.value("eye"), 1);
    for (const Path& path :
         {button("undo"), button("randomise"), button("compare"), button("reset all"), Path{"##search"},
          Path{Name{"Eyes"}, Name{"eye"}, "##value"}, Path{Name{"Eyes"}, Name{"eye"}, "lock", "##button"},
          Path{Name{"Eyes"}, Name{"eye"}, "reset", "##button"}}) {
        EXPECT_FALSE(panel.find(path));
    }
    panel.click(button("Presets"));
    EXPECT_FALSE(panel.find(button("paste")));
    EXPECT_FALSE(panel.find(button("mix")));
}

TEST(PanelHost, FillsAGalleryEntrysMenu) {
    std::string shown;
    PanelDriver panel(look(), {.tabs = {PanelTab::presets},
                               .gallery_menu = [&](const GalleryEntry& entry) { shown = entry.preset.name; }});
    panel.gallery = {{{.name = "Page"}}, {king()}};
    panel.click({1, "menu", "##button"});
    EXPECT_EQ(shown, "King");
    EXPECT_EQ(panel.worn("hat"), "none");
}

TEST(PanelRules, ThatDoNotFitLeaveNothingToEdit) {
    PanelDriver panel(look(), {.rules = Rules{.parameters = {{"tail", 0, 1}}}});
    EXPECT_FALSE(panel.find(button("randomise")));
    EXPECT_FALSE(panel.find(track("Eyes", "eye")));
}

TEST(PanelRules, BringALookInsideAndUndoCannotLeadOut) {
    PanelDriver panel(look(), {.rules = guards()});
    EXPECT_EQ(panel.value("eye"), 0.25F);
    EXPECT_EQ(panel.color("skin"), (Color{90, 40, 40}));
    panel.click(track("Eyes", "eye"), 1);
    panel.click(button("undo"));
    panel.click(button("undo"));
    EXPECT_EQ(panel.value("eye"), 0.25F);
    panel.click(button("redo"));
    EXPECT_EQ(panel.value("eye"), 0.75F);
}

TEST(PanelRules, ClampTracksTypedValuesTwinsAndRawWeights) {
    PanelDriver panel(look(), {.rules = guards()});
    panel.click(track("Eyes", "eye"), 0.5F);
    EXPECT_NEAR(panel.value("eye"), 0.5, 0.02);
    panel.type({Name{"Eyes"}, Name{"eye"}, "##value"}, "9");
    EXPECT_EQ(panel.value("eye"), 0.75F);
    panel.type({Name{"Nose"}, Name{"nose"}, "##value"}, "-9");
    EXPECT_EQ(panel.value("nose"), -1);
    panel.click(track("Ears", "ear_L"), 1);
    EXPECT_EQ(panel.value("ear_L"), 1);
    EXPECT_EQ(panel.value("ear_R"), 0.5F);
    panel.click(button("undo"));
    EXPECT_EQ(panel.value("ear_R"), 0);
    panel.click(button("Weights"));
    panel.type({Name{"eye_large"}, "##value"}, "50");
    EXPECT_EQ(panel.value("eye"), 0.75F);
}

TEST(PanelRules, OfferOnlyWhatTheyAllow) {
    Rules rules = guards();
    rules.parameters.push_back({"nose", 0.5F, 0.5F});
    PanelDriver panel(look(), {.rules = rules});
    EXPECT_FALSE(panel.find(track("Nose", "nose")));
    panel.click(button("Style"));
    for (const Path& path : {tile("hat", "crown"), tile("hat", "none"), Path{Name{"cape"}, "choice", "##button"},
                             swatch(2), free_color()}) {
        EXPECT_FALSE(panel.find(path));
    }
    panel.click(tile("hat", "helmet"));
    panel.click(swatch(0));
    EXPECT_EQ(panel.worn("hat"), "helmet");
    EXPECT_EQ(panel.color("skin"), (Color{10, 10, 10}));
}

TEST(PanelRules, HoldForCodesTheGalleryAndResetsEachAsOneStep) {
    PanelDriver panel(look(), {.tabs = {PanelTab::presets}, .rules = guards()});
    panel.gallery = {{king()}};
    const Appearance start = panel.editor.appearance();
    copy_code_of(king());
    for (const Path& path : {button("paste"), Path{0, "##card"}}) {
        panel.click(path);
        EXPECT_EQ(panel.value("eye"), 0.75F);
        EXPECT_EQ(panel.worn("hat"), "cap");
        EXPECT_EQ(panel.worn("cape"), "none");
        panel.click(button("reset all"));
        EXPECT_TRUE(panel.editor.appearance().same_values(start));
        panel.editor.undo();
        EXPECT_EQ(panel.value("eye"), 0.75F);
        panel.editor.undo();
        EXPECT_TRUE(panel.editor.appearance().same_values(start));
    }
}

TEST(PanelRules, FollowTheEditorToAnotherModel) {
    PanelDriver panel(look(), {.rules = Rules{.parameters = {{"eye", 0.25F, 0.75F}}}});
    panel.editor = Editor(ok(Appearance::create(shapes_of({"chin", "eye_large", "eye_small"}))));
    panel.click(track("Eyes", "eye"), 1);
    EXPECT_EQ(panel.value("eye"), 0.75F);
}

/// A game whose player has yet to buy the crown and the cape.
struct Shop {
    explicit Shop(bool pictures)
        : panel(look(), {.thumbnail = pictures ? no_picture_yet : nullptr,
                         .tabs = {PanelTab::style, PanelTab::presets},
                         .withheld = [this](std::string_view /*part*/, std::string_view choice) {
                             return for_sale.contains(choice) ? "9 gold" : "";
                         }}) {}

    std::set<std::string_view> for_sale{"crown", "red"};
    PanelDriver panel;
};

TEST(PanelWithholding, AClickIsReportedAndWearsNothingUntilItIsOwned) {
    for (const bool pictures : {false, true}) {
        Shop shop(pictures);
        shop.panel.click(tile("hat", "crown"));
        shop.panel.click({Name{"cape"}, "choice", "##button"});
        EXPECT_THAT(shop.panel.refusals, ElementsAre("hat crown", "cape red"));
        EXPECT_FALSE(shop.panel.editor.can_undo());
        shop.for_sale.clear();
        shop.panel.click(tile("hat", "crown"));
        EXPECT_EQ(shop.panel.worn("hat"), "crown");
        shop.for_sale = {"crown"};
        shop.panel.frame();
        EXPECT_EQ(shop.panel.worn("hat"), "none");
    }
}

TEST(PanelWithholding, HoldsForTheGalleryCodesAndMixes) {
    Shop shop(false);
    shop.panel.gallery = {{king()}, {king()}};
    copy_code_of(king());
    shop.panel.click(button("Presets"));
    for (const Path& path : {button("paste"), Path{0, "##card"}, button("mix"), Path{1, "##card"}}) {
        shop.panel.click(path);
        EXPECT_EQ(shop.panel.value("eye"), 1);
        EXPECT_EQ(shop.panel.worn("hat") + ' ' + shop.panel.worn("cape"), "none none");
    }
}

TEST(PanelWithholding, RandomiseSpreadsOverWhatIsLeft) {
    PanelDriver panel(look(),
                      {.rules = Rules{.parameters = {{"eye", 0.25F, 0.75F}}, .parts = {{"hat", {"c*", "helmet"}}}},
                       .withheld = [](std::string_view /*part*/, std::string_view choice) {
                           return choice == "crown" ? "Level 9" : "";
                       }});
    std::set<std::string> hats;
    for (int roll = 0; roll < 20; ++roll) {
        panel.click(button("randomise"));
        hats.insert(panel.worn("hat"));
        EXPECT_GT(panel.value("eye"), 0.25F);
        EXPECT_LT(panel.value("eye"), 0.75F);
    }
    EXPECT_THAT(hats, ElementsAre("cap", "helmet"));
}

TEST(PanelWithholding, AShirtOverADressBringsTrousersThatAreOwned) {
    const Controls controls{
        .parts = {{.name = "outfit", .choices = {{.name = "dress", .occupies = {"top", "bottom"}}, {"none"}}},
                  {.name = "top", .choices = {{"none"}, {"shirt"}, {"vest"}}},
                  {.name = "bottom", .choices = {{"none"}, {"jeans"}, {"shorts"}}, .fallback = "jeans"}}};
    PanelDriver panel(
        ok(Appearance::create(shapes_of({"eye"}), controls)),
        {.tabs = {PanelTab::style}, .withheld = [](std::string_view /*part*/, std::string_view choice) {
             return choice == "jeans" ? "5 gold" : "";
         }});
    panel.click(tile("top", "shirt"));
    EXPECT_EQ(panel.worn("outfit") + ' ' + panel.worn("top") + ' ' + panel.worn("bottom"), "none shirt shorts");
}

}  // namespace
}  // namespace likeness::test::player
