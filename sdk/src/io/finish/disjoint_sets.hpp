#pragma once

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <vector>

namespace likeness::detail::finishing {

/// Each set is known by its least member.
class DisjointSets {
public:
    explicit DisjointSets(std::size_t count) : parents_(count) { std::iota(parents_.begin(), parents_.end(), 0); }

    [[nodiscard]] std::uint32_t find(std::uint32_t member) {
        while (parents_[member] != member) {
            member = parents_[member] = parents_[parents_[member]];
        }
        return member;
    }

    void join(std::uint32_t one, std::uint32_t other) {
        one = find(one);
        other = find(other);
        parents_[std::max(one, other)] = std::min(one, other);
    }

    /// The set of each member.
    [[nodiscard]] std::vector<std::uint32_t> all() {
        for (std::uint32_t& parent : parents_) {
            parent = parents_[parent];
        }
        return parents_;
    }

private:
    std::vector<std::uint32_t> parents_;
};

}  // namespace likeness::detail::finishing
