#pragma once

#include "core/support/refusal.hpp"

#include <nlohmann/json.hpp>

// JSON that keeps its key order, within the limits. These throw Refusal.
namespace likeness::detail {

using Json = nlohmann::ordered_json;

enum class RepeatedKeys : std::uint8_t { refuse, keep_last };

/// Errors start with a line number.
[[nodiscard]] Json parse_json(std::string_view text, RepeatedKeys repeated);

/// The line on which a value of `root`, as parsed from `text`, starts.
[[nodiscard]] std::size_t line_of_value(std::string_view text, const Json& root, const Json& value);

/// The same for each value of an object within it that is not null, in one pass.
[[nodiscard]] std::vector<std::size_t> lines_of_members(std::string_view text, const Json& root,
                                                        const Json& object);

/// Indented, with short arrays and objects on one line, and the shortest digits in any locale.
[[nodiscard]] std::string format_json(const Json& value);
[[nodiscard]] std::string compact_json(const Json& value);

/// A number that prints with the fewest digits that read back as `value`.
[[nodiscard]] Json json_number(float value);
[[nodiscard]] Json json_numbers(std::span<const float> values);

/// Adds a key known to be new, without searching the object.
void append_member(Json& object, std::string key, Json value);

}  // namespace likeness::detail
