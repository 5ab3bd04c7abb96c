#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace likeness::detail {

/// Some of the numbers below a bound, in the order that they came. It allocates only when it is made or copied.
class IndexSet {
public:
    explicit IndexSet(std::size_t bound) : members_(bound), holds_(bound) {}

    /// False if it was there already.
    bool insert(std::uint32_t index) {
        if (holds_[index].flag) {
            return false;
        }
        holds_[index].flag = true;
        members_[count_++] = index;
        return true;
    }

    [[nodiscard]] std::span<const std::uint32_t> members() const { return {members_.data(), count_}; }

    void clear() {
        for (const std::uint32_t index : members()) {
            holds_[index].flag = false;
        }
        count_ = 0;
    }

private:
    struct Flag {
        bool flag = false;  // A whole byte, which is quicker than vector<bool>'s bit.
    };
    std::vector<std::uint32_t> members_;
    std::vector<Flag> holds_;
    std::size_t count_ = 0;
};

}  // namespace likeness::detail
