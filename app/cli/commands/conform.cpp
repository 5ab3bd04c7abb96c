#include <likeness/io/conform.hpp>

#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "cli/shared_options.hpp"
#include "console.hpp"
#include "core/support/refusal.hpp"
#include "preset/files/files.hpp"

namespace likeness::app {
using namespace detail;

namespace {

struct ConformArguments {
    ModelArguments body{.add_ons_beside = false};
    std::string garment;
    std::string part;
    std::string name;
    bool add_on = false;
    std::string output;
};

void declare_conform(Options& options, ConformArguments& arguments) {
    declare_model(options, arguments.body, "BODY").required();
    options.text("GARMENT", arguments.garment, "", "Clothes or hair, modelled on the body's default shape")
        .required();
    options.flag("--add-on", arguments.add_on, "Write the garment alone, for --add or the body's .add-ons folder");
    options.text("--part", arguments.part, "NAME", "The part that it joins, such as hair");
    options.text("--name", arguments.name, "NAME", "Its choice; the garment's file name by default");
    declare_output(options, arguments.output, "OUT.glb").required();
}

int run_conform(const ConformArguments& arguments) {
    const Character body = open_and_warn(arguments.body);
    const Character garment = open_add_on({arguments.garment, "", arguments.body.allow_outside_files});
    warn(garment.warnings);
    InputFiles inputs = body.files;
    inputs.insert(inputs.end(), garment.files.begin(), garment.files.end());
    const Output output(arguments.output, arguments.add_on ? FileFormat::glb : format_of_copy(body.loaded), inputs);
    if (arguments.add_on) {
        output.warn_of_stray_controls();
    } else {
        output.warn_of_stray_controls(controls_path(arguments.body));
        warn_of_add_ons_left(arguments.body, arguments.output);
    }
    const std::string name =
        arguments.name.empty() ? to_utf8(path_from_utf8(arguments.garment).stem()) : arguments.name;
    std::vector<std::string> warnings;
    const Bytes glb =
        require(within(cat(printable(arguments.body.path), " and ", printable(arguments.garment)),
                       conform(body.loaded, garment.loaded, name, {&warnings, arguments.part, arguments.add_on})));
    warn(warnings);
    output.write(glb);
    return 0;
}

}  // namespace

Command conform_command() {
    return make_command(
        {"conform", "Make a garment follow a body's sliders and skeleton", "hero.glb coat.glb -o dressed.glb"},
        declare_conform, run_conform);
}

}  // namespace likeness::app
