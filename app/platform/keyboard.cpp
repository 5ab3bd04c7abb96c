#include "platform/keyboard.hpp"

#include "core/support/text.hpp"

#include <GLFW/glfw3.h>

namespace likeness::app {
using namespace detail;

static_assert(GLFW_KEY_A == 'A' && GLFW_KEY_0 == '0' && GLFW_KEY_F1 == f1_key);

std::string to_text(const KeyPress& press) {
    if (press.key == 0) {
        return "";
    }
    return cat(press.control ? "Ctrl+" : "", press.shift ? "Shift+" : "", press.alt ? "Alt+" : "",
               press.key == f1_key ? "F1" : cat(static_cast<char>(press.key)));
}

}  // namespace likeness::app
