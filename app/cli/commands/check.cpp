#include <likeness/preset/check_preset.hpp>

#include "cli/commands.hpp"
#include "cli/shared_options.hpp"
#include "console.hpp"
#include "core/support/refusal.hpp"
#include "io/add_on_files.hpp"
#include "preset/files/files.hpp"
#include "preset/json/json.hpp"

namespace likeness::app {
using namespace detail;

namespace {

struct CheckArguments {
    ModelArguments model;
    std::vector<std::string> presets;
    bool json = false;
};

void declare_check(Options& options, CheckArguments& arguments) {
    declare_model(options, arguments.model);
    options.texts("--preset", arguments.presets, "FILE",
                  "Check this preset too, like those in presets/ beside the model");
    options.flag("--json", arguments.json, "Print JSON");
}

void check_presets(const CheckArguments& arguments, const Character& character, std::vector<Finding>& findings) {
    std::vector<std::string> files = arguments.presets;
    for (const auto& path : find_files(model_path(arguments.model).parent_path() / "presets", ".json")) {
        files.push_back(to_utf8(path));
    }
    for (const std::string& file : files) {
        const Preset preset = read_look(file, character.appearance);
        for (Finding& finding : require(within(printable(file), check_preset(preset, character.loaded.model)))) {
            finding.message.insert(0, printable(file) + ": ");
            findings.push_back(std::move(finding));
        }
    }
}

std::vector<Finding> gather_findings(const CheckArguments& arguments) {
    const auto character = guarded([&] { return open_character(arguments.model); });
    if (!character && character.error().code == ErrorCode::unknown_name) {
        return {{FindingKind::missing_name, "", "",
                 character.error().message + " (restore it, or correct the controls)"}};
    }
    std::vector<Finding> findings;
    std::vector<std::string> warnings;
    for (const std::string& warning : require(character).warnings) {
        if (warning.ends_with(add_on_left_out)) {
            findings.push_back({FindingKind::bad_add_on, "", "", warning});
        } else {
            warnings.push_back(warning);
        }
    }
    warn(warnings);
    std::ranges::move(require(check_model(character->loaded.model)), std::back_inserter(findings));
    check_presets(arguments, *character, findings);
    return findings;
}

int run_check(const CheckArguments& arguments) {
    const std::vector<Finding> findings = gather_findings(arguments);
    Json list = Json::array();
    std::string text;
    std::size_t errors = 0;
    for (const Finding& finding : findings) {
        const char* severity = is_error(finding.kind) ? "error" : "note";
        errors += is_error(finding.kind) ? 1 : 0;
        list.push_back({{"severity", severity},
                        {"finding", name_of(finding.kind)},
                        {"target", finding.target},
                        {"node", finding.node},
                        {"message", finding.message}});
        text += cat(severity, " [", name_of(finding.kind), "]: ", printable(finding.message), '\n');
    }
    text +=
        findings.empty() ? "No findings.\n" : cat("Errors: ", errors, ". Notes: ", findings.size() - errors, ".\n");
    print(arguments.json ? format_json({{"findings", list}}) : text);
    return errors == 0 ? 0 : 1;
}

}  // namespace

Command check_command() {
    return make_command({"check", "Find faults in a model's targets and clothes; exits 1 on a serious one",
                         "hero.glb --preset mara.json"},
                        declare_check, run_check);
}

}  // namespace likeness::app
