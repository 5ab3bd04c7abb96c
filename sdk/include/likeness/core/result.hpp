#pragma once

#include <tl/expected.hpp>

#include <cstdint>
#include <string>

namespace likeness {

enum class ErrorCode : std::uint8_t {
    invalid_argument,  ///< A value or size that the call cannot accept.
    unknown_name,      ///< No parameter, target, slot or node has that name.
    stale_handle,      ///< The handle predates a change of layout, or belongs to another one.
    malformed,         ///< A file breaks the rules of its format.
    unsupported,       ///< A format, version, extension or device that this release cannot use.
    limit_exceeded,    ///< Input past a bound in limits.hpp.
    io,                ///< The operating system refused a read or a write.
};

struct Error {
    ErrorCode code = ErrorCode::invalid_argument;
    /// UTF-8 for people, naming the file and the element. It may quote input: show it as plain text.
    std::string message;
};

/// A value, or why there is none. A call that fails has changed nothing.
template <class T>
using Result = tl::expected<T, Error>;

}  // namespace likeness
