#pragma once

#include <likeness/core/result.hpp>

#include "core/support/quoting.hpp"
#include "core/support/text.hpp"

/// Returns the error of a failed Result from the enclosing function.
#define LIKENESS_TRY(expression)                                  \
    if (auto likeness_tried = (expression); !likeness_tried) {    \
        return tl::unexpected(std::move(likeness_tried).error()); \
    }

namespace likeness::detail {

template <class... Parts>
[[nodiscard]] tl::unexpected<Error> fail(ErrorCode code, const Parts&... parts) {
    return tl::unexpected(Error{code, cat(parts...)});
}

template <class... Parts>
[[nodiscard]] tl::unexpected<Error> invalid(const Parts&... parts) {
    return fail(ErrorCode::invalid_argument, parts...);
}

[[nodiscard]] inline tl::unexpected<Error> out_of_memory() {
    return fail(ErrorCode::limit_exceeded, "there is not enough memory");
}

/// Puts the file or element before an error's message.
template <class T>
[[nodiscard]] Result<T> within(std::string_view place, Result<T> result) {
    if (!result) {
        result.error().message.insert(0, cat(place, ": "));
    }
    return result;
}

/// Up to three of `known` that `name` may be a slip for, nearest first.
[[nodiscard]] std::vector<std::string> nearest_names(std::string_view name, std::span<const std::string> known);

/// "no KIND named NAME", with the nearest of the known names.
[[nodiscard]] tl::unexpected<Error> unknown_name(std::string_view kind, std::string_view name,
                                                 std::span<const std::string> known);

/// The `name` of each item.
template <class Items>
[[nodiscard]] std::vector<std::string> names_of(const Items& items) {
    std::vector<std::string> names;
    names.reserve(items.size());
    for (const auto& item : items) {
        names.push_back(item.name);
    }
    return names;
}

}  // namespace likeness::detail
