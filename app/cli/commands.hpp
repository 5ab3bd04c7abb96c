#pragma once

#include "cli/options.hpp"

#include <memory>

namespace likeness::app {

struct CommandHelp {
    const char* name;
    const char* summary;
    const char* example;  // What follows the name.
};

struct Command {
    CommandHelp help;
    std::function<void(Options&)> declare;
    /// Returns the exit status, and throws Refusal on bad input.
    std::function<int()> run;
};

/// Joins a command's two halves through its own struct of arguments.
template <class Arguments>
[[nodiscard]] Command make_command(CommandHelp help, void (*declare)(Options&, Arguments&),
                                   int (*run)(const Arguments&)) {
    const auto arguments = std::make_shared<Arguments>();
    return {help, [=](Options& options) { declare(options, *arguments); }, [=] { return run(*arguments); }};
}

// Each has its file in commands/, and its place in the list in command_line.cpp.

[[nodiscard]] Command edit_command();
[[nodiscard]] Command inspect_command();
[[nodiscard]] Command render_command();
[[nodiscard]] Command preset_command();
[[nodiscard]] Command random_command();
[[nodiscard]] Command mix_command();
[[nodiscard]] Command inherit_command();
[[nodiscard]] Command fit_command();
[[nodiscard]] Command export_command();
[[nodiscard]] Command bake_command();
[[nodiscard]] Command pack_command();
[[nodiscard]] Command check_command();
[[nodiscard]] Command conform_command();
[[nodiscard]] Command import_makehuman_command();

}  // namespace likeness::app
