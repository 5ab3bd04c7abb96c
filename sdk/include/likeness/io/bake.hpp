#pragma once

#include <likeness/core/animation.hpp>
#include <likeness/core/appearance.hpp>
#include <likeness/core/skeleton.hpp>
#include <likeness/io/model_file.hpp>

#include <cstddef>
#include <span>
#include <string>
#include <vector>

namespace likeness {

struct BakeOptions {
    /// Globs (`*`, `?`) of target or parameter names that stay live. One that matches nothing is an error.
    std::vector<std::string> keep;
    /// Played on top of the appearance. The caller owns them.
    std::span<const AnimationLayer> pose;
    bool recompute_normals = false;
    JointSource joints = JointSource::authored;
    /// If set, it gains what the bake cannot keep, and what the model's licence forbids. The caller owns it.
    std::vector<std::string>* warnings = nullptr;
    /// Clips of this model to write too, as from retarget(). Each replaces the joint tracks of any clip of its
    /// name; its weight tracks are not read. The caller owns them.
    std::span<const Clip> clips;
};

/// A GLB of the loaded file with an appearance of its model folded in, and all else as it was
/// (docs/command-line.md). Safe from many threads.
[[nodiscard]] Result<std::vector<std::byte>> bake(const LoadedModel& loaded, const Appearance& appearance,
                                                  const BakeOptions& options = {});

}  // namespace likeness
