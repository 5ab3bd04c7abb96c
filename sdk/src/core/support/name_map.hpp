#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <unordered_map>
#include <unordered_set>

namespace likeness::detail {

/// FNV-1a, which is the same on every platform.
[[nodiscard]] std::uint64_t hash_text(std::string_view text, std::uint64_t seed = 0xcbf29ce484222325);

struct NameHash {
    using is_transparent = void;  // NOLINT(readability-identifier-naming): the standard's name
    std::size_t operator()(std::string_view name) const { return std::hash<std::string_view>{}(name); }
};

/// Looks up a string_view without allocating.
template <class Value>
using NameMap = std::unordered_map<std::string, Value, NameHash, std::equal_to<>>;
using NameSet = std::unordered_set<std::string, NameHash, std::equal_to<>>;

/// Takes `name`, or else the first free one of `name.2`, `name.3` and so on.
[[nodiscard]] std::string claim_unique_name(const std::string& name, NameMap<std::size_t>& taken);

}  // namespace likeness::detail
