#pragma once

#include <likeness/core/animation.hpp>

#include "core/support/refusal.hpp"

#include <set>

namespace likeness::detail {

/// Clips that are to be written join the model's by name, so the last of a name would silently replace the others.
inline void require_distinct_names(std::span<const Clip> clips) {
    std::set<std::string_view> names;
    for (const Clip& clip : clips) {
        if (!names.insert(clip.name).second) {
            refuse(ErrorCode::invalid_argument, "two of the clips are named ", quote(clip.name),
                   "; give each a name of its own");
        }
    }
}

}  // namespace likeness::detail
