#include "core/support/errors.hpp"

#include <algorithm>
#include <numeric>

namespace likeness::detail {
namespace {

constexpr std::size_t longest_compared = 80;
constexpr std::size_t most_suggestions = 3;
constexpr std::size_t most_listed = 8;

std::size_t edit_distance(std::string_view from, std::string_view to) {
    std::vector<std::size_t> row(to.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char letter : from) {
        std::size_t diagonal = row[0]++;
        for (std::size_t i = 0; i < to.size(); ++i) {
            const std::size_t replaced = diagonal + (letter == to[i] ? 0 : 1);
            diagonal = row[i + 1];
            row[i + 1] = std::min({replaced, row[i] + 1, row[i + 1] + 1});
        }
    }
    return row.back();
}

}  // namespace

std::vector<std::string> nearest_names(std::string_view name, std::span<const std::string> known) {
    const std::string wanted = lowercase(name.substr(0, longest_compared));
    std::vector<std::pair<std::size_t, std::size_t>> ranked;
    for (std::size_t i = 0; i < known.size(); ++i) {
        const std::string candidate = lowercase(std::string_view(known[i]).substr(0, longest_compared));
        const std::size_t distance = edit_distance(wanted, candidate);
        const bool overlaps =
            candidate.find(wanted) != std::string::npos || wanted.find(candidate) != std::string::npos;
        if (overlaps || distance <= std::max<std::size_t>(2, wanted.size() / 3)) {
            ranked.emplace_back(distance, i);
        }
    }
    std::sort(ranked.begin(), ranked.end());
    std::vector<std::string> nearest;
    for (std::size_t i = 0; i < std::min(ranked.size(), most_suggestions); ++i) {
        nearest.push_back(known[ranked[i].second]);
    }
    return nearest;
}

tl::unexpected<Error> unknown_name(std::string_view kind, std::string_view name,
                                   std::span<const std::string> known) {
    std::string message = cat("no ", kind, " named ", quote(name));
    if (const auto nearest = nearest_names(name, known); !nearest.empty()) {
        message += cat("; did you mean ", quote_list(nearest, " or "), "?");
    } else if (!known.empty() && known.size() <= most_listed) {
        message += cat("; there is ", quote_list(known, " and "));
    }
    return tl::unexpected(Error{ErrorCode::unknown_name, std::move(message)});
}

}  // namespace likeness::detail
