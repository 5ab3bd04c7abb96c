#include <likeness/preset/check_preset.hpp>

#include "core/check/exemptions.hpp"
#include "core/support/refusal.hpp"
#include "preset/resolve.hpp"

namespace likeness {
using namespace detail;

Result<std::vector<Finding>> check_preset(const Preset& preset, const Model& model) {
    return guarded([&] {
        const ResolvedPreset resolved = require(resolve_preset(preset, model.default_appearance()));
        std::vector<Finding> findings;
        findings.reserve(preset.warnings.size() + resolved.lacking.size());
        // Reading passes over what no model could hold, such as a misspelt section.
        for (const std::string& warning : preset.warnings) {
            findings.push_back({.kind = FindingKind::missing_name, .message = warning});
        }
        for (const TextValue& lack : resolved.lacking) {
            findings.push_back(
                {FindingKind::missing_name, lack.name, "",
                 lack.text + " (restore it, list it under \"formerly\", or save the preset without it)"});
        }
        remove_exempt(model.controls(), findings);
        return findings;
    });
}

}  // namespace likeness
