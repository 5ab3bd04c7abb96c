#include "platform/signals.hpp"

#include <csignal>

namespace likeness::app {

void survive_file_size_limit() {
    static_cast<void>(std::signal(SIGXFSZ, SIG_IGN));
}

}  // namespace likeness::app
