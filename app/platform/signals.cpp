#include "platform/signals.hpp"

#include <atomic>
#include <csignal>

namespace likeness::app {

namespace {

#ifdef _WIN32
constexpr std::array interrupts{SIGINT, SIGTERM, SIGBREAK};
#else
constexpr std::array interrupts{SIGINT, SIGTERM, SIGHUP, SIGQUIT};
#endif

// A handler, because blocking them in this thread would only send them to another.
std::atomic<int> held_interrupt = 0;
static_assert(std::atomic<int>::is_always_lock_free);

void hold_interrupt(int number) {
    held_interrupt = number;
    static_cast<void>(std::signal(number, hold_interrupt));  // Windows forgets a handler once it has run.
}

}  // namespace

HeldInterrupts::HeldInterrupts() {
    for (std::size_t i = 0; i < interrupts.size(); ++i) {
        earlier_handlers_.at(i) = std::signal(interrupts[i], hold_interrupt);
    }
}

HeldInterrupts::~HeldInterrupts() {
    for (std::size_t i = 0; i < interrupts.size(); ++i) {
        static_cast<void>(std::signal(interrupts[i], earlier_handlers_.at(i)));
    }
    // One that was being ignored, as under nohup, is ignored now.
    if (const int number = held_interrupt.exchange(0); number != 0) {
        static_cast<void>(std::raise(number));
    }
}

}  // namespace likeness::app
