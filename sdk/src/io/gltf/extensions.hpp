#pragma once

#include "preset/json/json.hpp"

#include <set>

// Which glTF extensions Likeness reads, carries along unread, or does not know.
namespace likeness::detail {

/// Refuses a required extension that is unknown, and warns of each that matters and is only carried.
void check_extensions(const Json& root, std::vector<std::string>& warnings);

/// Every whole number in the extensions that are unknown. Any may be the index of a mesh, an animation, an
/// accessor or a buffer view, which must then stay where it is. So must a mesh that an animation points into.
[[nodiscard]] std::set<std::uint32_t> foreign_indices(const Json& root);

}  // namespace likeness::detail
