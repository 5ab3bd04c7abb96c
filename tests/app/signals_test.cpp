#include "platform/signals.hpp"
#include "support/testing.hpp"

#include <csignal>
#include <iostream>

namespace likeness::test {
namespace {

void work_through(int interrupt, void (*handler)(int)) {
    static_cast<void>(std::signal(interrupt, handler));
    {
        const app::HeldInterrupts held;
        static_cast<void>(std::raise(interrupt));
        std::cerr << "finished";
    }
    std::_Exit(0);
}

TEST(InterruptsDeathTest, WaitForTheWorkAndThenDoWhatTheyWouldHave) {
#ifdef _WIN32
    for (const int interrupt : {SIGINT, SIGTERM, SIGBREAK}) {
        // Its C library ends a program with 3 on a signal.
        EXPECT_EXIT(work_through(interrupt, SIG_DFL), ::testing::ExitedWithCode(3), "finished");
    }
#else
    for (const int interrupt : {SIGINT, SIGTERM, SIGHUP}) {
        EXPECT_EXIT(work_through(interrupt, SIG_DFL), ::testing::KilledBySignal(interrupt), "finished");
    }
#endif
    EXPECT_EXIT(work_through(SIGINT, SIG_IGN), ::testing::ExitedWithCode(0), "finished");
}

}  // namespace
}  // namespace likeness::test
