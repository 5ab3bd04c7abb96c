#pragma once

#include "editor/animator.hpp"
#include "editor/dialogs.hpp"

namespace likeness::app {

/// What is typed in the picker, which lasts from frame to frame.
using ClipSearch = std::array<char, 64>;

/// The clip picker, its timeline, the rest pose switch and the emotions, in the current window. Throws Refusal only
/// through the action that it returns, which may be empty.
[[nodiscard]] Action draw_motion_bar(Animator& animator, ClipSearch& search);

[[nodiscard]] bool has_motion_bar(const Animator& animator);

}  // namespace likeness::app
