#include "cli/command_line.hpp"

#include <csignal>

int main(int argc, char** argv) {
    // A file-size limit should fail the write, which cleans up, and not end the program.
    static_cast<void>(std::signal(SIGXFSZ, SIG_IGN));
    return likeness::app::run_command_line({argv + 1, argv + argc});
}
