#pragma once

#include "character.hpp"
#include "cli/options.hpp"
#include "motions.hpp"

#include <likeness/core/animation.hpp>
#include <likeness/core/variation.hpp>

// The groups of options that several commands have, and what they mean. These throw Refusal.
namespace likeness::app {

/// Returns the positional option, which is called `name`.
Option declare_model(Options& options, ModelArguments& model, const char* name = "MODEL");
void declare_state(Options& options, StateArguments& state);
/// Opens the model, applies the state and prints any warnings.
[[nodiscard]] Character open_and_warn(const ModelArguments& model, const StateArguments& state = {});

struct PoseArguments {
    std::vector<std::string> motions;
    std::string animation;
    std::optional<float> time;
    bool recompute_normals = false;
};
void declare_motions(Options& options, std::vector<std::string>& motions);
/// `animation_help` says what the command does with the clip.
void declare_pose(Options& options, PoseArguments& pose, const char* animation_help);
/// Opens the --motion files for a character, which must be a humanoid if there are any, and prints any warnings.
[[nodiscard]] Motions open_motions(const PoseArguments& pose, const ModelArguments& model, Character& character);
/// The place among `names` of what --animation gave: a name, or else a number.
[[nodiscard]] std::size_t find_animation(std::span<const std::string> names, const std::string& typed);

void declare_clips(Options& options, std::vector<std::string>& globs);
/// A glob matches a clip's whole name, or the part after STEM/. With none, every clip is chosen.
[[nodiscard]] std::vector<Clip> chosen_clips(const Motions& motions, std::span<const std::string> globs,
                                             const Character& character);

/// Empty rules for an empty path.
[[nodiscard]] Rules open_rules(const std::string& path, Character& character);

void declare_locks(Options& options, std::vector<std::string>& globs);
[[nodiscard]] Locks find_locks(const Appearance& appearance, std::span<const std::string> globs);

/// For a command that copies a model without the folder beside it, which the copy would otherwise load twice.
void warn_of_add_ons_left(const ModelArguments& model, const std::string& output);

}  // namespace likeness::app
