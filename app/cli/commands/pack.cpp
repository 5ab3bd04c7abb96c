#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "cli/shared_options.hpp"
#include "console.hpp"
#include "core/support/refusal.hpp"

namespace likeness::app {
using namespace detail;

namespace {

struct PackArguments {
    ModelArguments model{.add_ons_beside = false};
    bool add_on = false;
    std::string output;
};

void declare_pack(Options& options, PackArguments& arguments) {
    declare_model(options, arguments.model);
    options.flag("--add-on", arguments.add_on, "It is an add-on, whose controls may name what only a body has");
    declare_output(options, arguments.output, "OUT.likeness").required();
}

Character open_for_packing(const PackArguments& arguments) {
    if (arguments.add_on) {
        return open_add_on(arguments.model);
    }
    Result<Character> character = guarded([&] { return open_and_warn(arguments.model); });
    if (character || character.error().code != ErrorCode::unknown_name) {
        return require(std::move(character));
    }
    // With no targets it is hardly a body.
    if (auto add_on = guarded([&] { return open_add_on(arguments.model); });
        add_on && add_on->appearance.shapes().names().empty() && arguments.model.add_ons.empty()) {
        warn(std::array{character.error().message + " (so it is packed as an add-on)"});
        return std::move(*add_on);
    }
    refuse(ErrorCode::unknown_name, character.error().message, " (if it is an add-on, say --add-on)");
}

int run_pack(const PackArguments& arguments) {
    const Character character = open_for_packing(arguments);
    warn(character.warnings);
    warn_of_add_ons_left(arguments.model, arguments.output);
    const Output output(arguments.output, FileFormat::packed, character.files);
    output.warn_of_stray_controls(controls_path(arguments.model));
    warn(unheld_by_model(character.loaded));
    output.write(require(pack_model(character.loaded.model, character.loaded.warnings)));
    return 0;
}

}  // namespace

Command pack_command() {
    return make_command({"pack", "Write a file that opens faster than glTF", "hero.glb -o hero.likeness"},
                        declare_pack, run_pack);
}

}  // namespace likeness::app
