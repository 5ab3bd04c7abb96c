#include "platform/keyboard.hpp"

#include "core/support/text.hpp"

namespace likeness::app {
using namespace detail;

std::string to_text(const KeyPress& press) {
    if (press.key == 0) {
        return "";
    }
    return cat(press.control ? "Ctrl+" : "", press.shift ? "Shift+" : "", press.alt ? "Alt+" : "",
               press.key == f1_key ? "F1" : cat(static_cast<char>(press.key)));
}

}  // namespace likeness::app
