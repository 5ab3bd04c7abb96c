#include "console.hpp"

#include "core/support/refusal.hpp"

#include <iostream>

namespace likeness::app {
using namespace detail;

void print(std::string_view text) {
    if (!(std::cout << text).flush()) {
        refuse(ErrorCode::io, "cannot write to standard output");
    }
}

void report(std::string_view message) {
    std::cerr << "likeness: " << printable(message) << '\n';
}

void warn(std::span<const std::string> warnings) {
    for (const std::string& warning : warnings) {
        report("warning: " + warning);
    }
}

}  // namespace likeness::app
