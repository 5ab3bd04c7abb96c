#include "cli/command_line.hpp"

#include "cli/commands.hpp"
#include "core/support/refusal.hpp"
#include "preset/files/files.hpp"

#include <CLI/CLI.hpp>

namespace likeness::app {
using namespace detail;

namespace {

constexpr int bad_input = 1;
constexpr int bad_usage = 2;

class CommandLine {
public:
    CommandLine() {
        app_.set_version_flag("--version", "likeness " LIKENESS_VERSION);
        app_.footer(
            "With no command, likeness opens the creator. With no MODEL, it uses the bundled character.\n"
            "Run \"likeness COMMAND --help\" for a command's options and an example.");
        app_.require_subcommand(1);
        add_viewing_commands();
        add_look_commands();
        add_model_commands();
    }

    int run(std::vector<std::string> words) {
        const std::vector<std::string> names = names_of(commands_);
        const std::string first = words.empty() ? "" : words.front();
        if (std::find(names.begin(), names.end(), first) == names.end() && first != "-h" && first != "--help" &&
            first != "--version") {
            if (!first.empty() && first.find_first_of("./-") == std::string::npos &&
                !is_plain_file(path_from_utf8(first))) {
                return usage_error(unknown_name("command or file", first, names).value().message, "");
            }
            words.insert(words.begin(), "edit");
        }
        const std::string name = words.front();
        try {
            std::reverse(words.begin(), words.end());
            app_.parse(words);
        } catch (const CLI::ParseError& error) {
            return error.get_exit_code() == 0 ? app_.exit(error) : usage_error(error.what(), name + ' ');
        }
        const auto command = std::find_if(commands_.begin(), commands_.end(),
                                          [&](const Command& other) { return other.name == name; });
        const auto status = guarded([&] { return command->run(arguments_); });
        if (!status) {
            std::cerr << "likeness: " << printable(status.error().message) << '\n';
        }
        return status.value_or(bad_input);
    }

private:
    struct Command {
        std::string name;
        int (*run)(const Arguments&);
    };

    static int usage_error(std::string_view message, std::string_view command) {
        std::cerr << "likeness: " << printable(message) << "\nRun \"likeness " << command
                  << "--help\" for usage.\n";
        return bad_usage;
    }

    CLI::App& add(const char* name, const char* summary, const char* example, int (*action)(const Arguments&)) {
        commands_.push_back({name, action});
        return *app_.add_subcommand(name, summary)->footer(cat("Example:\n  likeness ", name, ' ', example));
    }

    /// Each use takes one value, so that it cannot swallow the MODEL after it.
    static CLI::Option* repeatable(CLI::App& command, const char* name, std::vector<std::string>& values,
                                   const std::string& form, const char* help) {
        CLI::Option* option = command.add_option_function<std::string>(
            name, [&values](const std::string& value) { values.push_back(value); }, help);
        if (form.find('=') != std::string::npos) {
            option->check([form](const std::string& value) {
                return value.find('=') == std::string::npos ? cat("expected ", form, ", not ", quote(value)) : "";
            });
        }
        return option->trigger_on_parse()->type_name(form + "...");
    }

    CLI::App& with_model(CLI::App& command, const char* name = "MODEL") {
        command.add_option(name, arguments_.model.path, "A .gltf, .glb, .vrm or .likeness file")->type_name("");
        command
            .add_option("--controls", arguments_.model.controls,
                        "Use this controls file, not the one beside the model")
            ->type_name("FILE");
        command.add_flag("--allow-outside-files", arguments_.model.allow_outside_files,
                         "Let the model read files outside its folder");
        return command;
    }

    CLI::App& with_state(CLI::App& command) {
        StateArguments& state = arguments_.state;
        with_model(command);
        for (CLI::Option* option :
             {repeatable(command, "--preset", state.presets, "FILE|CODE",
                         "A preset, .mhm file or share code; later ones merge"),
              repeatable(command, "--set", state.parameters, "PARAMETER=VALUE", "Set a slider"),
              repeatable(command, "--weight", state.weights, "TARGET=VALUE", "Set a raw weight"),
              repeatable(command, "--color", state.colors, "SLOT=#RRGGBB", "Set a colour"),
              repeatable(command, "--part", state.parts, "SLOT=CHOICE", "Choose a part")}) {
            option->group("State, applied in this order");
        }
        return command;
    }

    CLI::App& with_pose(CLI::App& command) {
        auto* animation = with_state(command).add_option("--animation", arguments_.animation,
                                                         "Play a clip's weight tracks on top of the state");
        animation->type_name("NAME|INDEX")->group("Pose");
        command.add_option("--time", arguments_.time, "The moment in that clip")
            ->type_name("SECONDS")
            ->needs(animation)
            ->group("Pose");
        command
            .add_flag("--recompute-normals", arguments_.recompute_normals, "Take normals from the morphed surface")
            ->group("Pose");
        return command;
    }

    CLI::Option* add_output(CLI::App& command, const char* form) {
        return command.add_option("-o,--output", arguments_.output, "Where to write the result")->type_name(form);
    }

    void add_locks(CLI::App& command) {
        repeatable(command, "--lock", arguments_.locks, "GLOB", "Leave these sliders, colours or parts alone");
    }

    void add_viewing_commands() {
        CLI::App& edit = with_state(add("edit", "Open the creator", "hero.glb --preset mara.json", run_edit));
        edit.add_flag("--gpu", arguments_.gpu, "Blend on the GPU where it can");
        edit.add_flag("--recompute-normals", arguments_.recompute_normals, "Take normals from the morphed surface");

        CLI::App& inspect =
            with_state(add("inspect", "List a model's sliders, targets, colours, parts and measurements",
                           "hero.glb --json", run_inspect));
        auto* json = inspect.add_flag("--json", arguments_.json, "Print JSON");
        inspect
            .add_flag("--starter-controls", arguments_.starter_controls,
                      "Print a controls file of what was detected")
            ->excludes(json);
        add_output(inspect, "FILE");

        CLI::App& render = with_pose(add("render", "Draw a PNG; needs no display",
                                         "hero.glb --set eye=0.5 --view face -o hero.png", run_render));
        render.add_option("--view", arguments_.view, "The camera")
            ->check(CLI::IsMember({"front", "side", "three-quarter", "face"}))
            ->type_name("");
        render.add_option("--shading", arguments_.shading, "The surface")
            ->check(CLI::IsMember({"materials", "clay", "wireframe"}))
            ->type_name("");
        render.add_option("--size", arguments_.size, "In pixels; 900x1200 by default")
            ->type_name("WxH")
            ->check([](const std::string& size) {
                return parse_size(size) ? "" : "expected a width and a height from 1 to 8192, such as 900x1200";
            });
        render.add_flag("--gpu", arguments_.gpu, "Blend on the GPU, or fail");
        add_output(render, "OUT.png")->required();
    }

    void add_look_commands() {
        CLI::App& preset = with_state(add("preset", "Save the state as a preset or a share code",
                                          "hero.glb --set eye=0.4 --set build=-0.25 -o mara.json", run_preset));
        preset.add_flag("--code", arguments_.code, "Print a share code")->excludes(add_output(preset, "FILE"));

        CLI::App& random = with_state(add("random", "Write presets of random characters",
                                          "hero.glb --seed 7 --count 20 --lock 'eye*' -o crowd", run_random));
        random.add_option("--seed", arguments_.seed, "The same seed gives the same characters")
            ->required()
            ->type_name("N");
        random.add_option("--count", arguments_.count, "How many")->check(CLI::Range(1, 100'000))->type_name("K");
        random
            .add_option("--strength", arguments_.strength,
                        "From 0, the state itself, to 1, someone new; 2 exaggerates")
            ->check(CLI::Range(0.0, 2.0))
            ->type_name("S");
        random.add_option("--group", arguments_.group, "Only this group's sliders")->type_name("NAME");
        add_locks(random);
        add_output(random, "DIR")->required();

        CLI::App& mix =
            with_state(add("mix", "Blend presets with the state",
                           "hero.glb --preset mother.json --with father.json --amount 0.5 -o child.json", run_mix));
        mix.add_option_function<std::string>(
               "--with", [this](const std::string& look) { arguments_.mix.emplace_back(look, std::nullopt); },
               "A preset to mix in")
            ->trigger_on_parse()
            ->required()
            ->type_name("PRESET...");
        mix.add_option_function<float>(
               "--amount",
               [this](float share) {
                   if (arguments_.mix.empty() || arguments_.mix.back().second) {
                       throw CLI::ValidationError("each --amount follows its own --with");
                   }
                   arguments_.mix.back().second = share;
               },
               "That preset's share; the state has the rest. Equal shares by default")
            ->trigger_on_parse()
            ->type_name("SHARE");
        add_output(mix, "FILE");

        CLI::App& fit = with_state(add("fit", "Find sliders that match a mesh or measurements",
                                       "hero.glb --measure height=1.75 -o tall.json", run_fit));
        auto* to = fit.add_option("--to", arguments_.fit_to, "A sculpt or scan with the model's topology")
                       ->type_name("MESH.glb");
        repeatable(fit, "--measure", arguments_.measures, "NAME=METRES", "A measurement to meet")->excludes(to);
        fit.callback([this] {
            if (arguments_.fit_to.empty() && arguments_.measures.empty()) {
                throw CLI::RequiredError("--to or --measure");
            }
        });
        add_locks(fit);
        add_output(fit, "FILE");
    }

    void add_model_commands() {
        CLI::App& bake = with_pose(add("bake", "Export a GLB with the look folded in",
                                       "hero.glb --preset mara.json --keep 'blink*' -o mara.glb", run_bake));
        repeatable(bake, "--keep", arguments_.keep, "GLOB", "Leave these targets or parameters live");
        bake.add_flag("--fit-joints", arguments_.fit_joints,
                      "Move joints with the skin round them, where the controls do not say how");
        add_output(bake, "OUT.glb")->required();

        add_output(with_model(add("pack", "Write a file that opens faster than glTF", "hero.glb -o hero.likeness",
                                  run_pack)),
                   "OUT.likeness")
            ->required();

        CLI::App& check = with_model(add("check", "Find faults in a model's targets; exits 1 on a serious one",
                                         "hero.glb --preset mara.json", run_check));
        repeatable(check, "--preset", arguments_.state.presets, "FILE",
                   "Check this preset too, like those in presets/ beside the model");
        check.add_flag("--json", arguments_.json, "Print JSON");

        CLI::App& conform = with_model(add("conform", "Make a garment follow a body's sliders and skeleton",
                                           "hero.glb coat.glb -o dressed.glb", run_conform),
                                       "BODY");
        conform.get_option("BODY")->required();
        conform
            .add_option("GARMENT", arguments_.second_path, "Clothes or hair, modelled on the body's default shape")
            ->required()
            ->type_name("");
        add_output(conform, "OUT.glb")->required();

        CLI::App& import = add("import-makehuman", "Build a rigged human from MakeHuman's data",
                               "makehuman/data --wear bob02.mhclo -o human.glb", run_import_makehuman);
        import.add_option("DATA_DIR", arguments_.second_path, "MakeHuman's data folder")->required()->type_name("");
        repeatable(import, "--wear", arguments_.wear, "FILE.mhclo", "Clothes or hair");
        add_output(import, "OUT.glb")->required();
    }

    CLI::App app_{"Likeness: a character creator for any glTF with morph targets.", "likeness"};
    Arguments arguments_;
    std::vector<Command> commands_;
};

}  // namespace

int run_command_line(std::vector<std::string> arguments) {
    return CommandLine().run(std::move(arguments));
}

}  // namespace likeness::app
