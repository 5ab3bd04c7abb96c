#include <likeness/core/fit.hpp>

#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "cli/shared_options.hpp"
#include "console.hpp"
#include "core/support/refusal.hpp"

namespace likeness::app {
using namespace detail;

namespace {

struct FitArguments {
    ModelArguments model;
    StateArguments state;
    std::string goal_mesh;
    std::vector<std::string> measures;
    std::vector<std::string> locks;
    std::string output;
};

void declare_fit(Options& options, FitArguments& arguments) {
    declare_model(options, arguments.model);
    declare_state(options, arguments.state);
    const Option to =
        options.text("--to", arguments.goal_mesh, "MESH.glb", "A sculpt or scan with the model's topology");
    options.texts("--measure", arguments.measures, "NAME=METRES", "A measurement to meet").excludes(to);
    options.check([&arguments] {
        return arguments.goal_mesh.empty() && arguments.measures.empty() ? "--to or --measure is required" : "";
    });
    declare_locks(options, arguments.locks);
    declare_output(options, arguments.output, "FILE");
}

std::string fixed_point(float value, int digits) {
    std::array<char, 64> text{};
    return {text.data(),
            std::to_chars(text.data(), text.data() + text.size(), value, std::chars_format::fixed, digits).ptr};
}

Appearance fit_to_measurements(const FitArguments& arguments, const Character& character, const Locks& locks) {
    std::vector<Measurement> goals;
    for (const std::string& text : arguments.measures) {
        const NamedValue goal = parse_assignment("--measure", text);
        goals.push_back({goal.name, goal.value});
    }
    MeasurementFit fit =
        require(within("--measure", fit_measurements(character.loaded.model, character.appearance, goals, locks)));
    std::string achieved;
    for (const Measurement& measurement : fit.achieved) {
        achieved += cat(achieved.empty() ? "" : ", ", printable(measurement.name), ' ',
                        fixed_point(measurement.meters, 3), " m");
    }
    if (!fit.reached) {
        refuse(ErrorCode::invalid_argument,
               "--measure: that is out of reach; the nearest that the sliders come is ", achieved);
    }
    report("reached " + achieved);
    return std::move(fit.appearance);
}

Appearance fit_to_mesh(const FitArguments& arguments, const Character& character, const Character& goal,
                       const Locks& locks) {
    ShapeFit fit =
        require(within(printable(arguments.goal_mesh),
                       fit_shape(character.loaded.model, character.appearance, goal.loaded.model, locks)));
    const std::string left = fixed_point(100 * fit.remaining, 1) + "% of the difference is left";
    constexpr float close_fit = 0.05F;
    if (fit.remaining > close_fit) {
        warn(std::array{"that shape is out of the sliders' reach: " + left});
    } else {
        report(left);
    }
    return std::move(fit.appearance);
}

int run_fit(const FitArguments& arguments) {
    const Character character = open_and_warn(arguments.model, arguments.state);
    const Locks locks = find_locks(character.appearance, arguments.locks);
    InputFiles inputs = character.files;
    std::optional<Character> goal;
    if (!arguments.goal_mesh.empty()) {
        goal = open_character({arguments.goal_mesh, "", arguments.model.allow_outside_files});
        inputs.insert(inputs.end(), goal->files.begin(), goal->files.end());
    }
    const Output output(arguments.output, FileFormat::json, inputs, InputRole::look);
    const Appearance fitted =
        goal ? fit_to_mesh(arguments, character, *goal, locks) : fit_to_measurements(arguments, character, locks);
    output.write(capture_preset(fitted, character.presets));
    return 0;
}

}  // namespace

Command fit_command() {
    return make_command(
        {"fit", "Find sliders that match a mesh or measurements", "hero.glb --measure height=1.75 -o tall.json"},
        declare_fit, run_fit);
}

}  // namespace likeness::app
