#include "platform/keyboard.hpp"

#include "core/support/text.hpp"

#include <GLFW/glfw3.h>

namespace likeness::app {
using namespace detail;

namespace {

bool is_letter_key(int key) {
    return key >= GLFW_KEY_A && key <= GLFW_KEY_Z;
}

/// The code of the Latin letter that the layout has on a key, or zero.
int letter_on(int us_key) {
    const char* name = us_key == GLFW_KEY_UNKNOWN ? nullptr : glfwGetKeyName(us_key, 0);
    const std::string text = lowercase(name == nullptr ? "" : name);
    const bool is_latin = text.size() == 1 && text[0] >= 'a' && text[0] <= 'z';
    return is_latin ? GLFW_KEY_A + (text[0] - 'a') : 0;
}

bool layout_has(int letter) {
    for (int us_key = GLFW_KEY_APOSTROPHE; us_key <= GLFW_KEY_WORLD_2; ++us_key) {
        // The codes have gaps, which GLFW refuses to name.
        if (glfwGetKeyScancode(us_key) >= 0 && letter_on(us_key) == letter) {
            return true;
        }
    }
    return false;
}

}  // namespace

static_assert(GLFW_KEY_A == 'A' && GLFW_KEY_0 == '0' && GLFW_KEY_F1 == f1_key);

int key_in_layout(int us_key) {
    if (const int letter = letter_on(us_key); letter != 0) {
        return letter;
    }
    // Dvorak has an apostrophe where Q was, and Q elsewhere.
    return is_letter_key(us_key) && layout_has(us_key) ? GLFW_KEY_UNKNOWN : us_key;
}

}  // namespace likeness::app
