#pragma once

#include <array>

namespace likeness::app {

/// While one lives, Ctrl-C and other requests to end the program wait for it to go. For the main thread.
class HeldInterrupts {
public:
    HeldInterrupts();
    HeldInterrupts(const HeldInterrupts&) = delete;
    HeldInterrupts& operator=(const HeldInterrupts&) = delete;
    ~HeldInterrupts();

private:
    std::array<void (*)(int), 4> earlier_handlers_{};
};

}  // namespace likeness::app
