#include <likeness/io/bake.hpp>
#include <likeness/io/conform.hpp>
#include <likeness/io/makehuman.hpp>

#include "cli/commands.hpp"
#include "core/support/refusal.hpp"
#include "preset/files/files.hpp"

#include <iostream>

namespace likeness::app {
using namespace detail;

int run_bake(const Arguments& arguments) {
    const Character character = open_and_warn(arguments);
    const std::vector<ClipSample> clips = pose_of(arguments, character.loaded.model);
    const AnimationLayer layer{clips};
    std::vector<std::string> warnings;
    const BakeOptions options{.keep = arguments.keep,
                              .pose = {&layer, 1},
                              .recompute_normals = arguments.recompute_normals,
                              .joints = arguments.fit_joints ? JointSource::estimated : JointSource::authored,
                              .warnings = &warnings};
    const Bytes glb =
        require(within(shown(model_path(arguments.model)), bake(character.loaded, character.appearance, options)));
    warn(warnings);
    write_result(arguments.output, glb);
    return 0;
}

int run_pack(const Arguments& arguments) {
    const std::string extension = lowercase(to_utf8(path_from_utf8(arguments.output).extension()));
    if (extension == ".glb" || extension == ".gltf" || extension == ".vrm") {
        refuse(ErrorCode::invalid_argument, printable(arguments.output),
               ": a packed model is not glTF; end its name in .likeness");
    }
    const Character character = open_and_warn(arguments);
    warn(unheld_by_model(character.loaded));
    write_result(arguments.output, require(pack_model(character.loaded.model, character.loaded.warnings)));
    return 0;
}

int run_conform(const Arguments& arguments) {
    const Character body = open_and_warn(arguments);
    const Character garment =
        open_and_warn({.model = {arguments.second_path, "", arguments.model.allow_outside_files}});
    if (!garment.loaded.source) {
        refuse(ErrorCode::unsupported, printable(arguments.second_path),
               ": a packed model cannot be conformed; use its glTF");
    }
    const std::string name = to_utf8(path_from_utf8(arguments.second_path).stem());
    std::vector<std::string> warnings;
    const Bytes glb =
        require(within(cat(printable(arguments.model.path), " and ", printable(arguments.second_path)),
                       conform(body.loaded, garment.loaded.model, name, {.warnings = &warnings})));
    warn(warnings);
    write_result(arguments.output, glb);
    return 0;
}

int run_import_makehuman(const Arguments& arguments) {
    MakeHumanOptions options;
    for (const std::string& file : arguments.wear) {
        options.wear.push_back(path_from_utf8(file));
    }
    options.progress = [shown_tenths = -1](float done, std::string_view step) mutable {
        if (const int tenths = static_cast<int>(done * 10); tenths > shown_tenths) {
            shown_tenths = tenths;
            std::cerr << "likeness: " << tenths * 10 << "% " << step << '\n';
        }
    };
    const MakeHumanImport imported = require(import_makehuman(path_from_utf8(arguments.second_path), options));
    warn(imported.warnings);
    write_result(arguments.output, require(write_glb(imported.model)));
    return 0;
}

}  // namespace likeness::app
