#pragma once

#include <likeness/core/animation.hpp>
#include <likeness/core/morph_shapes.hpp>

#include <span>
#include <string>
#include <string_view>
#include <vector>

// The names that face trackers and lip sync send, and which of them a character answers to (docs/faces.md).
// Every call only reads, and is safe from many threads.
namespace likeness {

/// ARKit's 52 blend shapes, in alphabetical order. Left is the character's own. The text is static.
[[nodiscard]] std::span<const std::string_view> arkit_names();
/// The 15 Oculus visemes, in Oculus's order, from `viseme_sil` to `viseme_U`. The text is static.
[[nodiscard]] std::span<const std::string_view> viseme_names();

/// True if a MorphWeightBuffer or a clip can drive this name: it is a target or an alias.
[[nodiscard]] bool binds(const MorphShapes& shapes, std::string_view name);

/// Copies of the names that playing would ignore, once each, in the order of the entries or the tracks.
[[nodiscard]] std::vector<std::string> unbound_names(const MorphShapes& shapes, const MorphWeightBuffer& buffer);
[[nodiscard]] std::vector<std::string> unbound_names(const MorphShapes& shapes, const Clip& clip);

}  // namespace likeness
