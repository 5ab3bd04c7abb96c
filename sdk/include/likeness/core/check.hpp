#pragma once

#include <likeness/core/model.hpp>
#include <likeness/core/result.hpp>

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

// Faults in a model's morph targets, for an asset pipeline (docs/command-line.md#check). Safe from many threads.
namespace likeness {

enum class FindingKind : std::uint8_t {
    half_pair,
    empty_target,
    not_following,
    torn_seam,
    skin_through,
    missing_name,
    skin_in_motion,
    bad_add_on
};

/// As the controls' exemptions spell it, such as "torn-seam". The text is static.
[[nodiscard]] std::string_view name_of(FindingKind kind);
/// The other kinds are notes.
[[nodiscard]] bool is_error(FindingKind kind);

struct Finding {
    FindingKind kind = FindingKind::half_pair;
    std::string target;   ///< Or the macro, clip or missing name that it concerns.
    std::string node;     ///< May be empty.
    std::string message;  ///< Names both, and says what to do.
};

/// Tries each slider at both ends of its range, and a humanoid's walk and wave, with every garment and add-on.
/// Leaves out what the controls exempt, and fails on an exemption that names no kind of finding.
[[nodiscard]] Result<std::vector<Finding>> check_model(const Model& model);

}  // namespace likeness
