#include "cli/command_line.hpp"
#include "platform/signals.hpp"

int main(int argc, char** argv) {
    likeness::app::survive_file_size_limit();
    return likeness::app::run_command_line({argv + 1, argv + argc});
}
