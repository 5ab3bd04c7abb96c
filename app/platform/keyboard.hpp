#pragma once

#include <string>

namespace likeness::app {

struct KeyPress {
    int key = 0;  // A capital letter, a digit or f1_key; zero for none.
    bool control = false;
    bool shift = false;
    bool alt = false;
    bool operator==(const KeyPress&) const = default;
};

inline constexpr int f1_key = 290;

/// GLFW names a key by its place on a US keyboard. This gives the code of the letter that the user's layout has
/// there. Digits keep their places, and so do letters that the layout lacks, as Russian and Greek do.
[[nodiscard]] int key_in_layout(int us_key);

/// As menus show it: "Ctrl+Shift+S".
[[nodiscard]] std::string to_text(const KeyPress& press);

}  // namespace likeness::app
