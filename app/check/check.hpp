#pragma once

#include <likeness/core/model.hpp>

// Faults in a model's morph targets, for an asset pipeline. These throw Refusal.
namespace likeness::app {

enum class Fault : std::uint8_t { half_pair, empty_target, not_following, torn_seam, skin_through, missing_name };

/// As the controls' exemptions spell it.
[[nodiscard]] std::string_view name_of(Fault fault);
/// The others are notes.
[[nodiscard]] bool is_error(Fault fault);

struct Finding {
    Fault fault = Fault::half_pair;
    std::string target;
    std::string node;
    std::string message;  // Names both, and says what to do.
};

[[nodiscard]] std::vector<Finding> check_model(const Model& model);
void remove_exempt(const Controls& controls, std::vector<Finding>& findings);

}  // namespace likeness::app
