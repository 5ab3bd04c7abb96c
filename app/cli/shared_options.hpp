#pragma once

#include "character.hpp"
#include "cli/options.hpp"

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
    std::string animation;
    float time = 0;
    bool recompute_normals = false;
};
void declare_pose(Options& options, PoseArguments& pose);
/// The clip that --animation names, if it is given.
[[nodiscard]] std::vector<ClipSample> clips_of(const PoseArguments& pose, const Model& model);

void declare_locks(Options& options, std::vector<std::string>& globs);
[[nodiscard]] Locks find_locks(const Appearance& appearance, std::span<const std::string> globs);

}  // namespace likeness::app
