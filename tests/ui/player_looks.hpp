#pragma once

#include "ui/panel_driver.hpp"

// A small character, and the ways to its widgets, for the tests of the panel in a game.
namespace likeness::test::player {

using Name = PanelDriver::Name;
using Path = PanelDriver::Path;

inline Appearance look() {
    return ok(
        Appearance::create(shapes_of({"eye_large", "eye_small", "nose_wide", "nose_narrow", "ear_L", "ear_R"}),
                           {.colors = {{.name = "skin",
                                        .palette = {{200, 100, 100}, {100, 50, 50}},
                                        .default_color = Color{200, 100, 100}}},
                            .parts = {{.name = "hat", .choices = {{"none"}, {"cap"}, {"crown"}, {"helmet"}}},
                                      {.name = "cape", .choices = {{"none"}, {"red"}}}}}));
}

inline Path button(const char* id) {
    return {id, "##button"};
}

inline Path track(const char* group, const char* parameter) {
    return {Name{group}, Name{parameter}, "##track"};
}

inline Path tile(const char* part, const char* choice) {
    return {Name{part}, Name{choice}, "choice", "##button"};
}

inline Path swatch(int index) {
    return {Name{"skin"}, "colour", index, "##swatch"};
}

inline Path free_color() {
    return {Name{"skin"}, "colour", "custom", "##button"};
}

inline ImTextureID no_picture_yet(const ThumbnailRequest& /*request*/) {
    return {};
}

inline constexpr PanelTools no_tools{false, false, false, false, false, false, false, false, false, false, false};

}  // namespace likeness::test::player
