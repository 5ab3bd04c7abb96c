#pragma once

#include <span>
#include <string>
#include <string_view>

namespace likeness::app {

/// A result, to standard output. Throws Refusal if that cannot be written.
void print(std::string_view text);
/// An error or progress, to standard error.
void report(std::string_view message);
void warn(std::span<const std::string> warnings);

}  // namespace likeness::app
