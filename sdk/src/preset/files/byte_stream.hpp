#pragma once

#include "core/support/refusal.hpp"
#include "preset/files/files.hpp"

#include <bit>
#include <cstring>

namespace likeness::detail {

static_assert(std::endian::native == std::endian::little, "glTF, share codes and packed models are little-endian");

template <class Value>
void append_raw(Bytes& bytes, const Value& value) {
    const auto raw = std::as_bytes(std::span(&value, 1));
    bytes.insert(bytes.end(), raw.begin(), raw.end());
}

/// Reads from a view, and throws a Refusal rather than pass its end.
class ByteReader {
public:
    explicit ByteReader(std::span<const std::byte> bytes) : rest_(bytes) {}

    [[nodiscard]] std::size_t remaining() const { return rest_.size(); }

    std::span<const std::byte> take(std::uint64_t count) {
        if (count > rest_.size()) {
            malformed("it is cut short: ", count, " more bytes were expected, and ", rest_.size(), " are left");
        }
        const auto taken = rest_.first(static_cast<std::size_t>(count));
        rest_ = rest_.subspan(taken.size());
        return taken;
    }

    template <class Value>
    Value read() {
        Value value{};
        std::memcpy(&value, take(sizeof(Value)).data(), sizeof(Value));
        return value;
    }

private:
    std::span<const std::byte> rest_;
};

[[nodiscard]] std::uint32_t checksum(std::span<const std::byte> bytes);

/// The URL-safe alphabet, with no padding.
[[nodiscard]] std::string encode_base64(std::span<const std::byte> bytes);
/// Either alphabet, padded or not; nothing if there is any other character.
[[nodiscard]] std::optional<Bytes> decode_base64(std::string_view text);

}  // namespace likeness::detail
