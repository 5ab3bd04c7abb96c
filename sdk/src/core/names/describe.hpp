#pragma once

#include <string>
#include <string_view>

// What a panel shows for a name, when no controls say otherwise.
namespace likeness::detail {

/// "l-ear-scale" becomes "Left ear scale".
[[nodiscard]] std::string caption_for(std::string_view name);
/// "Wide" becomes "wide", and any pure sign "less" or "more".
[[nodiscard]] std::string end_label_for(std::string_view word);
/// The caption with both ends, if it has them.
[[nodiscard]] std::string label_for(std::string_view caption, std::string_view negative, std::string_view positive);

struct Grouping {
    std::string_view group;
    bool expression = false;
};
[[nodiscard]] Grouping group_for(std::string_view name);
/// True for a target that skews the body, or shifts a part on its midline sideways.
[[nodiscard]] bool is_lopsided(std::string_view name);

/// Keys to match mirror twins by: a name's words, and the same with left and right swapped.
struct SidedName {
    std::string own;
    std::string mirrored;
};
[[nodiscard]] SidedName sided_name(std::string_view name);

}  // namespace likeness::detail
