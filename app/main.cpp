#include "cli/command_line.hpp"
#include "platform/process.hpp"

int main(int argc, char** argv) {
    return likeness::app::run_command_line(likeness::app::start_process(argc, argv));
}
