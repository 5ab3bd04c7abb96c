#pragma once

#include "core/support/errors.hpp"

#include <exception>
#include <new>
#include <stdexcept>

// Readers of files refuse by throwing, as their dependencies do. guarded() stops that at the SDK's edge.
namespace likeness::detail {

struct Refusal : std::exception {
    explicit Refusal(Error cause) : error(std::move(cause)) {}
    [[nodiscard]] const char* what() const noexcept override { return error.message.c_str(); }
    Error error;
};

template <class... Parts>
[[noreturn]] void refuse(ErrorCode code, const Parts&... parts) {
    throw Refusal(Error{code, cat(parts...)});
}

template <class... Parts>
[[noreturn]] void malformed(const Parts&... parts) {
    refuse(ErrorCode::malformed, parts...);
}

/// The value of a result, or its error as a refusal.
template <class T>
T require(Result<T> result) {
    if (!result) {
        throw Refusal(std::move(result).error());
    }
    if constexpr (!std::is_void_v<T>) {
        return std::move(*result);
    }
}

template <class Work>
[[nodiscard]] auto guarded(Work&& work) -> Result<decltype(work())> {
    try {
        if constexpr (std::is_void_v<decltype(work())>) {
            work();
            return {};
        } else {
            return work();
        }
    } catch (const Refusal& refusal) {
        return tl::unexpected(refusal.error);
    } catch (const std::bad_alloc&) {
        return out_of_memory();
    } catch (const std::length_error&) {
        return out_of_memory();  // With a 32-bit size_t, a container ends at 2 GiB.
    } catch (const std::exception& exception) {
        return fail(ErrorCode::malformed, "it is not laid out as its format requires (",
                    printable(exception.what()), ')');
    }
}

/// Runs `work`, putting `place` before the message of any refusal.
template <class Work>
auto at_place(std::string_view place, Work&& work) {
    return require(within(place, guarded(std::forward<Work>(work))));
}

}  // namespace likeness::detail
