#include <likeness/io/makehuman.hpp>
#include <likeness/io/model_file.hpp>

#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "console.hpp"
#include "core/support/refusal.hpp"
#include "files/makehuman_set.hpp"
#include "preset/files/files.hpp"

namespace likeness::app {
using namespace detail;

namespace {

struct ImportMakehumanArguments {
    std::vector<std::string> folders;
    bool all = false;
    std::vector<std::string> wear;
    std::string output;
};

void declare_import_makehuman(Options& options, ImportMakehumanArguments& arguments) {
    options.words("DATA_DIR", arguments.folders, "MakeHuman's data folder, then any with asset packs or downloads")
        .required();
    options.flag("--all", arguments.all,
                 "Also write every skin and wearable to OUT.add-ons, and people to OUT.presets");
    options.texts("--wear", arguments.wear, "FILE.mhclo", "Clothes or hair");
    declare_output(options, arguments.output, "OUT.glb").required();
    options.check([&arguments] {
        return arguments.all && arguments.output == "-" ? "--all writes several files, so -o needs a file's name"
                                                        : "";
    });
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
    for (const std::string& folder : std::span(arguments.folders).subspan(1)) {
        options.more_folders.push_back(path_from_utf8(folder));
    }
    if (arguments.all) {
        const MakeHumanSet set = require(import_makehuman_set(path_from_utf8(arguments.folders[0]), options));
        warn(set.warnings);
        warn(write_makehuman_set(path_from_utf8(arguments.output), set));
        report(cat("Wrote the body, ", set.add_ons.size(), " add-ons and ", set.presets.size(), " presets"));
        return 0;
    }
    const MakeHumanImport imported = require(import_makehuman(path_from_utf8(arguments.folders[0]), options));
    warn(imported.warnings);
    output.write(require(write_glb(imported.model)));
    return 0;
}

}  // namespace

Command import_makehuman_command() {
    return make_command({"import-makehuman", "Build a rigged human from MakeHuman's data",
                         "makehuman/data downloads --all -o human.glb"},
                        declare_import_makehuman, run_import_makehuman);
}

}  // namespace likeness::app
