#pragma once

#include <imgui.h>

#include <set>
#include <string_view>

namespace likeness::app {

void apply_theme(float scale, bool for_fingers = false);

/// ImGui 1.86 bakes glyphs ahead of time, and all of CJK would take a quarter of a second. So this bakes what is
/// needed.
class Fonts {
public:
    /// The glyphs of `text` are there from the next frame.
    void require(std::string_view text);
    void require(unsigned code_point);
    [[nodiscard]] bool stale() const { return stale_; }
    /// Call it between frames.
    void rebuild(float scale);

private:
    std::set<ImWchar> extra_;
    ImVector<ImWchar> ranges_;  // ImGui reads them when it builds.
    bool stale_ = true;
};

}  // namespace likeness::app
