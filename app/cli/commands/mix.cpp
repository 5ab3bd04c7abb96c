#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "cli/shared_options.hpp"
#include "console.hpp"
#include "core/support/refusal.hpp"

namespace likeness::app {
using namespace detail;

namespace {

struct MixedLook {
    std::string file_or_code;
    std::optional<float> amount;
};

struct MixArguments {
    ModelArguments model;
    StateArguments state;
    std::vector<MixedLook> looks;
    std::string output;
};

void declare_mix(Options& options, MixArguments& arguments) {
    declare_model(options, arguments.model);
    declare_state(options, arguments.state);
    std::vector<MixedLook>& looks = arguments.looks;
    const auto add_look = [&looks](const std::string& look) {
        looks.push_back({look, std::nullopt});
        return "";
    };
    const auto set_amount = [&looks](const std::string& text) -> std::string {
        if (looks.empty() || looks.back().amount) {
            return "each --amount follows its own --with";
        }
        return read_number(text, looks.back().amount.emplace());
    };
    options.repeated("--with", "PRESET", "A preset to mix in", add_look).required();
    options.repeated("--amount", "SHARE", "That preset's share; the state has the rest. Equal shares by default",
                     set_amount);
    declare_output(options, arguments.output, "FILE");
}

int run_mix(const MixArguments& arguments) {
    const Character character = open_and_warn(arguments.model, arguments.state);
    InputFiles inputs = character.files;
    double rest = 1;
    double sharing = 1;  // The state, and each preset with no --amount.
    std::vector<Character> others;
    for (const auto& [look, amount] : arguments.looks) {
        apply_look(others.emplace_back(Character{character.loaded, character.appearance}), look,
                   ApplyMode::replace);
        warn(others.back().warnings);
        inputs.insert(inputs.end(), others.back().files.begin(), others.back().files.end());
        rest -= amount.value_or(0);
        sharing += amount ? 0 : 1;
    }
    const Output output(arguments.output, FileFormat::json, inputs);
    if (!(rest > -1e-5)) {
        refuse(ErrorCode::invalid_argument, "--amount: the shares add up to ", static_cast<float>(1 - rest),
               ", which is more than 1");
    }
    const auto even = static_cast<float>(rest < 1e-6 ? 0 : rest / sharing);
    std::vector<MixShare> shares{{&character.appearance, even}};
    for (std::size_t i = 0; i < others.size(); ++i) {
        shares.push_back({&others[i].appearance, arguments.looks[i].amount.value_or(even)});
    }
    Preset preset = capture_preset(require(within("--amount", mix(shares))), character.presets);
    preset.name.clear();
    output.write(preset);
    return 0;
}

}  // namespace

Command mix_command() {
    return make_command({"mix", "Blend presets with the state",
                         "hero.glb --preset mother.json --with father.json --amount 0.5 -o child.json"},
                        declare_mix, run_mix);
}

}  // namespace likeness::app
