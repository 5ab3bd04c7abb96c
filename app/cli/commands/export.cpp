#include <likeness/core/limits.hpp>
#include <likeness/io/export.hpp>

#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "cli/shared_options.hpp"
#include "console.hpp"
#include "files/export_names.hpp"
#include "preset/files/files.hpp"
#include "preset/json/json.hpp"

#include <algorithm>

namespace likeness::app {
using namespace detail;
namespace fs = std::filesystem;

namespace {

constexpr std::uint64_t as_the_profile_says = UINT64_MAX;

struct ExportArguments {
    ModelArguments model;
    StateArguments state;
    PoseArguments pose;
    std::vector<std::string> clips;
    FinishProfile profile = FinishProfile::desktop;
    std::uint64_t triangles = as_the_profile_says;
    std::uint64_t draws = as_the_profile_says;
    std::uint64_t joints = as_the_profile_says;
    std::uint64_t texture_size = as_the_profile_says;
    std::uint64_t lods = 0;
    std::optional<LiveFace> face;
    std::vector<std::string> keep;
    RigNames rig = RigNames::keep;
    bool t_pose = false;
    std::vector<std::string> meta;
    bool json = false;
    std::string output;
};

std::string read_face(const std::string& typed, std::optional<LiveFace>& face) {
    face = face.value_or(LiveFace{false, false, false});
    const std::string name = lowercase(typed);
    face->arkit = face->arkit || name == "arkit";
    face->visemes = face->visemes || name == "visemes";
    face->blinks = face->blinks || name == "blinks";
    const bool known = name == "arkit" || name == "visemes" || name == "blinks" || name == "none";
    return known ? "" : cat(quote(typed), " is not one of arkit, visemes, blinks and none");
}

void declare_export(Options& options, ExportArguments& arguments) {
    declare_model(options, arguments.model);
    declare_state(options, arguments.state);
    const char* budget = "Budget: each figure is a ceiling, in place of the profile's";
    options.choice("--profile", arguments.profile, profile_names, "32,000, 7,500 or 2,000 triangles").under(budget);
    options.whole_number("--triangles", arguments.triangles, "N", "Triangles", 0, no_ceiling).under(budget);
    options
        .whole_number("--draws", arguments.draws, "N", "Draws; materials that fit stay as they are", 0, no_ceiling)
        .under(budget);
    options.whole_number("--joints", arguments.joints, "N", "Joints", 0, no_ceiling).under(budget);
    options
        .whole_number("--texture-size", arguments.texture_size, "N", "The atlas's side, in pixels", 0,
                      limits::image_side)
        .under(budget);
    options
        .whole_number("--lods", arguments.lods, "N", "Also write OUT.lod1 and so on, each with half the triangles",
                      0, 8)
        .under(budget);
    options
        .repeated("--face", "arkit|visemes|blinks|none",
                  "The standard shapes that stay live, in place of the profile's",
                  [&arguments](const std::string& typed) { return read_face(typed, arguments.face); })
        .under("Face");
    options.texts("--keep", arguments.keep, "GLOB", "Leave these sliders, targets or aliases live too")
        .under("Face");
    options.choice("--rig", arguments.rig, rig_names, "What the bones are called").under("Pose");
    options.flag("--t-pose", arguments.t_pose, "Rest in a T-pose, as a VRM always does").under("Pose");
    declare_motions(options, arguments.pose.motions);
    declare_clips(options, arguments.clips);
    options.texts("--meta", arguments.meta, "KEY=VALUE",
                  "A key of VRM's meta, such as name, author or commercialUsage");
    options.flag("--json", arguments.json, "Print the counts as JSON");
    declare_output(options, arguments.output, "OUT.glb|OUT.vrm").required();
    options.check([&arguments] {
        if (!arguments.clips.empty() && arguments.pose.motions.empty()) {
            return "--clip requires --motion";
        }
        const bool piped = arguments.output == "-" || arguments.output.empty();
        return piped && (arguments.json || arguments.lods > 0) ? "--json and --lods need a file to write to" : "";
    });
}

ExportOptions options_from(const ExportArguments& arguments) {
    ExportOptions options{finish_options(arguments.profile)};
    FinishOptions& finish = options.finish;
    const auto apply = [](std::uint64_t typed, std::uint32_t& ceiling) {
        ceiling = typed == as_the_profile_says ? ceiling : static_cast<std::uint32_t>(typed);
    };
    apply(arguments.triangles, finish.triangles);
    apply(arguments.draws, finish.draws);
    apply(arguments.joints, finish.joints);
    apply(arguments.texture_size, finish.texture_size);
    finish.face = arguments.face.value_or(finish.face);
    finish.keep = arguments.keep;
    finish.rig = arguments.rig;
    finish.t_pose = arguments.t_pose;
    options.format = lowercase(arguments.output).ends_with(".vrm") ? ExportFormat::vrm : ExportFormat::glb;
    // A value may be an address with "=" in it.
    for (const std::string& text : arguments.meta) {
        options.meta.push_back({text.substr(0, text.find('=')), text.substr(text.find('=') + 1)});
    }
    return options;
}

std::string name_of_lod(const std::string& output, std::uint64_t lod) {
    fs::path path = path_from_utf8(output);
    return lod == 0 ? output
                    : to_utf8(path.replace_extension(path_from_utf8(cat(".lod", lod, to_utf8(path.extension())))));
}

Json counts_as_json(const std::string& file, const Exported& exported) {
    const FinishCounts& counts = exported.counts;
    return {{"file", printable(file)},
            {"triangles", counts.triangles},
            {"vertices", counts.vertices},
            {"draws", counts.draws},
            {"joints", counts.joints},
            {"targets", counts.targets},
            {"texture_size", counts.texture_size},
            {"bytes", exported.bytes.size()}};
}

void report_counts(const ExportArguments& arguments, std::span<const Exported> files) {
    Json all = counts_as_json(arguments.output, files[0]);
    all["lods"] = Json::array();
    for (std::size_t lod = 0; lod < files.size(); ++lod) {
        const std::string name = name_of_lod(arguments.output, lod);
        if (lod > 0) {
            all["lods"].push_back(counts_as_json(name, files[lod]));
        }
        if (!arguments.json && name != "-" && !name.empty()) {
            print(cat(printable(name), ": ", describe(files[lod]), '\n'));
        }
    }
    if (arguments.json) {
        print(format_json(all));
    }
}

int run_export(const ExportArguments& arguments) {
    Character character = open_and_warn(arguments.model, arguments.state);
    const Motions motions = open_motions(arguments.pose, arguments.model, character);
    ExportOptions options = options_from(arguments);
    std::vector<Output> outputs;
    for (std::uint64_t lod = 0; lod <= arguments.lods; ++lod) {
        outputs
            .emplace_back(name_of_lod(arguments.output, lod),
                          options.format == ExportFormat::vrm ? FileFormat::vrm : FileFormat::glb, character.files)
            .warn_of_stray_controls();
    }
    const std::vector<Clip> clips = chosen_clips(motions, arguments.clips, character);
    options.finish.clips = clips;

    // All are made before any is written, so that a failure leaves no mixed set.
    std::vector<Exported> files;
    std::vector<std::string> warnings;
    for (std::uint64_t lod = 0; lod <= arguments.lods; ++lod) {
        const std::string place = cat(shown(model_path(arguments.model)), lod == 0 ? "" : cat(", LOD ", lod));
        files.push_back(require(within(place, export_character(character.loaded, character.appearance, options))));
        options.finish.triangles = files.back().counts.triangles / 2;
        std::ranges::copy_if(files.back().warnings, std::back_inserter(warnings), [&](const std::string& warning) {
            return std::ranges::count(warnings, warning) == 0;
        });
    }
    warn(warnings);
    for (std::size_t lod = 0; lod < files.size(); ++lod) {
        outputs[lod].write(files[lod].bytes);
    }
    report_counts(arguments, files);
    return 0;
}

}  // namespace

Command export_command() {
    return make_command({"export", "Write a light GLB or VRM that is ready for a game",
                         "--preset mara.json --profile mobile --motion builtin -o mara.glb"},
                        declare_export, run_export);
}

}  // namespace likeness::app
