#include <likeness/io/makehuman.hpp>
#include <likeness/io/model_file.hpp>

#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "console.hpp"
#include "core/support/refusal.hpp"
#include "preset/files/files.hpp"

namespace likeness::app {
using namespace detail;

namespace {

struct ImportMakehumanArguments {
    std::string data_folder;
    std::vector<std::string> wear;
    std::string output;
};

void declare_import_makehuman(Options& options, ImportMakehumanArguments& arguments) {
    options.text("DATA_DIR", arguments.data_folder, "", "MakeHuman's data folder").required();
    options.texts("--wear", arguments.wear, "FILE.mhclo", "Clothes or hair");
    declare_output(options, arguments.output, "OUT.glb").required();
}

int run_import_makehuman(const ImportMakehumanArguments& arguments) {
    MakeHumanOptions options;
    InputFiles inputs;
    for (const std::string& file : arguments.wear) {
        options.wear.push_back(path_from_utf8(file));
        inputs.push_back({options.wear.back(), InputRole::garment});
    }
    const Output output(arguments.output, FileFormat::glb, inputs);
    options.progress = [shown_tenths = -1](float done, std::string_view step) mutable {
        if (const int tenths = static_cast<int>(done * 10); tenths > shown_tenths) {
            shown_tenths = tenths;
            report(cat(tenths * 10, "% ", step));
        }
    };
    const MakeHumanImport imported = require(import_makehuman(path_from_utf8(arguments.data_folder), options));
    warn(imported.warnings);
    output.write(require(write_glb(imported.model)));
    return 0;
}

}  // namespace

Command import_makehuman_command() {
    return make_command({"import-makehuman", "Build a rigged human from MakeHuman's data",
                         "makehuman/data --wear bob02.mhclo -o human.glb"},
                        declare_import_makehuman, run_import_makehuman);
}

}  // namespace likeness::app
