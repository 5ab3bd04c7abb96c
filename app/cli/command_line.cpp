#include "cli/command_line.hpp"

#include "cli/commands.hpp"
#include "console.hpp"
#include "core/support/refusal.hpp"
#include "preset/files/files.hpp"

#include <CLI/CLI.hpp>

namespace likeness::app {
using namespace detail;

namespace {

constexpr int bad_input = 1;
constexpr int bad_usage = 2;

/// In the order that --help lists them.
std::vector<Command> all_commands() {
    return {edit_command(), inspect_command(), render_command(),  preset_command(),          random_command(),
            mix_command(),  inherit_command(), fit_command(),     export_command(),          bake_command(),
            pack_command(), check_command(),   conform_command(), import_makehuman_command()};
}

int usage_error(std::string_view message, std::string_view command) {
    report(message);
    std::cerr << "Run \"likeness " << command << "--help\" for usage.\n";
    return bad_usage;
}

void describe_program(CLI::App& program, std::span<const Command> commands) {
    program.set_version_flag("--version", "likeness " LIKENESS_VERSION);
    program.footer(
        "With no command, likeness opens the creator. With no MODEL, it uses the bundled character.\n"
        "Run \"likeness COMMAND --help\" for a command's options and an example.");
    program.require_subcommand(1);
    program.allow_windows_style_options(false);  // Or a path that starts with a slash would be one.
    for (const Command& command : commands) {
        const CommandHelp& help = command.help;
        CLI::App& parser = *program.add_subcommand(help.name, help.summary);
        parser.footer(cat("Example:\n  likeness ", help.name, ' ', help.example));
        Options options(parser);
        command.declare(options);
    }
}

/// A bare word that is no file is more likely a mistyped command than something for the creator.
bool looks_like_command(const std::string& word) {
    return !word.empty() && word.find_first_of("./-") == std::string::npos && !is_plain_file(path_from_utf8(word));
}

}  // namespace

int run_command_line(std::vector<std::string> arguments) {
    const std::vector<Command> commands = all_commands();
    std::vector<std::string> names;
    names.reserve(commands.size());
    for (const Command& command : commands) {
        names.emplace_back(command.help.name);
    }
    std::string name = arguments.empty() ? "" : arguments.front();
    const bool asks_about_program = name == "-h" || name == "--help" || name == "--version";
    if (!asks_about_program && std::find(names.begin(), names.end(), name) == names.end()) {
        if (looks_like_command(name)) {
            return usage_error(unknown_name("command or file", name, names).value().message, "");
        }
        name = "edit";
        arguments.insert(arguments.begin(), name);
    }

    CLI::App program("Likeness: a character creator for any glTF with morph targets.", "likeness");
    describe_program(program, commands);
    try {
        std::reverse(arguments.begin(), arguments.end());  // CLI11 takes them from the back.
        program.parse(arguments);
    } catch (const CLI::ParseError& error) {
        return error.get_exit_code() == 0 ? program.exit(error) : usage_error(error.what(), name + ' ');
    }
    const auto chosen = static_cast<std::size_t>(std::find(names.begin(), names.end(), name) - names.begin());
    const auto status = guarded([&] { return commands.at(chosen).run(); });
    if (!status) {
        report(status.error().message);
    }
    return status.value_or(bad_input);
}

}  // namespace likeness::app
