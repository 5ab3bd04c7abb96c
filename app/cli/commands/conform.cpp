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
    ModelArguments body;
    std::string garment;
    std::string output;
};

void declare_conform(Options& options, ConformArguments& arguments) {
    declare_model(options, arguments.body, "BODY").required();
    options.text("GARMENT", arguments.garment, "", "Clothes or hair, modelled on the body's default shape")
        .required();
    declare_output(options, arguments.output, "OUT.glb").required();
}

int run_conform(const ConformArguments& arguments) {
    const Character body = open_and_warn(arguments.body);
    const Character garment = open_and_warn({arguments.garment, "", arguments.body.allow_outside_files});
    if (!garment.loaded.source) {
        refuse(ErrorCode::unsupported, printable(arguments.garment),
               ": a packed model cannot be conformed; use its glTF");
    }
    InputFiles inputs = body.files;
    inputs.insert(inputs.end(), garment.files.begin(), garment.files.end());
    const Output output(arguments.output, format_of_copy(body.loaded), inputs);
    output.warn_of_stray_controls(controls_path(arguments.body));
    const std::string name = to_utf8(path_from_utf8(arguments.garment).stem());
    std::vector<std::string> warnings;
    const Bytes glb = require(within(cat(printable(arguments.body.path), " and ", printable(arguments.garment)),
                                     conform(body.loaded, garment.loaded.model, name, {.warnings = &warnings})));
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
