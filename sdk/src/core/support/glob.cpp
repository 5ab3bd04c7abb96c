#include "core/support/glob.hpp"

#include "core/support/quoting.hpp"

#include <algorithm>

namespace likeness::detail {

bool matches_glob(std::string_view pattern, std::string_view text) {
    std::size_t in_pattern = 0;
    std::size_t in_text = 0;
    std::size_t star = std::string_view::npos;
    std::size_t after_star = 0;
    while (in_text < text.size()) {
        const bool more = in_pattern < pattern.size();
        if (more && pattern[in_pattern] == '*') {
            star = in_pattern++;
            after_star = in_text;
        } else if (more && pattern[in_pattern] == '?') {
            ++in_pattern;
            in_text += std::max<std::size_t>(1, utf8_length(text.substr(in_text)));
        } else if (more && pattern[in_pattern] == text[in_text]) {
            ++in_pattern;
            ++in_text;
        } else if (star != std::string_view::npos) {
            in_pattern = star + 1;
            in_text = ++after_star;
        } else {
            return false;
        }
    }
    return pattern.find_first_not_of('*', in_pattern) == std::string_view::npos;
}

}  // namespace likeness::detail
