#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace likeness::detail {

/// For each name, "Expression" or "Speech" if it belongs to the name set of a face tracker or lip-sync tool, or
/// else nothing. Alone, "JawFwd" or "TH" could be a shape, so a set counts only when its telltale names are there.
[[nodiscard]] std::vector<std::string_view> find_face_sets(std::span<const std::string> names);

}  // namespace likeness::detail
