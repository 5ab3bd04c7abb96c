#pragma once

#include "preset/files/byte_stream.hpp"

// Fields of up to 32 bits, lowest bit first.
namespace likeness::detail {

[[nodiscard]] constexpr std::uint32_t low_bits(std::uint32_t value, int count) {
    return static_cast<std::uint32_t>(value & ((std::uint64_t{1} << count) - 1));
}

class BitWriter {
public:
    void put(std::uint32_t value, int count) {
        for (int bit = 0; bit < count; ++bit, ++size_) {
            bytes_.resize(size_ / 8 + 1);
            bytes_.back() |= static_cast<std::byte>(((value >> bit) & 1U) << (size_ % 8));
        }
    }

    /// Returns the flag.
    bool put_flag(bool flag) {
        put(flag ? 1 : 0, 1);
        return flag;
    }

    [[nodiscard]] const Bytes& bytes() const { return bytes_; }

private:
    Bytes bytes_;
    std::size_t size_ = 0;
};

/// Reads from a view, and throws a Refusal rather than pass its end.
class BitReader {
public:
    explicit BitReader(std::span<const std::byte> bytes) : bytes_(bytes) {}

    std::uint32_t take(int count) {
        std::uint32_t value = 0;
        for (int bit = 0; bit < count; ++bit, ++place_) {
            if (place_ / 8 >= bytes_.size()) {
                malformed("it is cut short");
            }
            value |= ((std::to_integer<std::uint32_t>(bytes_[place_ / 8]) >> (place_ % 8)) & 1U) << bit;
        }
        return value;
    }

    bool take_flag() { return take(1) == 1; }

private:
    std::span<const std::byte> bytes_;
    std::size_t place_ = 0;
};

}  // namespace likeness::detail
