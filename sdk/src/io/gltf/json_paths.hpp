#pragma once

#include "preset/json/json.hpp"

#include <functional>

namespace likeness::detail {

/// Calls `visit` on every value at a path such as "meshes/*/primitives/*/indices", where "*" is each item or
/// member.
void for_each_at(Json& root, std::string_view pattern, const std::function<void(Json&)>& visit);

/// Calls visit(name, content) for each use of an extension, also within another's content, but not in extras.
void for_each_extension(const Json& value, const std::function<void(const std::string&, const Json&)>& visit);

/// The value at a path of keys, or a null value if any is missing.
[[nodiscard]] const Json& member(const Json& object, std::string_view path);

/// The number at a path, or `fallback` if there is none.
[[nodiscard]] double number_at(const Json& object, std::string_view path, double fallback = 0);
/// The whole number at a path, or no_index.
[[nodiscard]] std::uint32_t index_at(const Json& object, std::string_view path);
/// A step of a JSON pointer as an index, or no_index.
[[nodiscard]] std::uint32_t parse_index(std::string_view step);
[[nodiscard]] std::string text_at(const Json& object, std::string_view path);

/// Removes the members of an object for which drop(key, value) is true, in linear time.
void erase_members(Json& object, const std::function<bool(const std::string&, const Json&)>& drop);
/// Removes one extension from an object, and then "extensions" if none is left.
void remove_extension(Json& object, const char* name);

/// Removes the items of `object[key]` for which `drop` is true, then the key if none is left, as glTF requires.
void prune(Json& object, const char* key, const std::function<bool(Json&)>& drop);

}  // namespace likeness::detail
