#pragma once

#include <string_view>

namespace likeness::detail {

/// `*` matches any run of characters and `?` any one.
[[nodiscard]] bool matches_glob(std::string_view pattern, std::string_view text);

}  // namespace likeness::detail
