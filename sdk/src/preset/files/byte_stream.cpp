#include "preset/files/byte_stream.hpp"

#include <zlib.h>

namespace likeness::detail {
namespace {

constexpr std::string_view base64_digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";
constexpr std::uint8_t not_a_digit = 64;

constexpr auto base64_values = [] {
    std::array<std::uint8_t, 256> values{};
    values.fill(not_a_digit);
    for (std::size_t i = 0; i < base64_digits.size(); ++i) {
        values[static_cast<unsigned char>(base64_digits[i])] = static_cast<std::uint8_t>(i);
    }
    values['+'] = values['-'];
    values['/'] = values['_'];
    return values;
}();

}  // namespace

std::uint32_t checksum(std::span<const std::byte> bytes) {
    return static_cast<std::uint32_t>(crc32_z(0, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size()));
}

std::string encode_base64(std::span<const std::byte> bytes) {
    std::string text;
    unsigned bits = 0;
    unsigned count = 0;
    for (const std::byte byte : bytes) {
        bits = bits << 8U | std::to_integer<unsigned>(byte);
        for (count += 8; count >= 6; count -= 6) {
            text += base64_digits[(bits >> (count - 6)) & 63U];
        }
    }
    return count == 0 ? text : text + base64_digits[(bits << (6 - count)) & 63U];
}

std::optional<Bytes> decode_base64(std::string_view text) {
    Bytes bytes;
    bytes.reserve(text.size() / 4 * 3 + 2);
    unsigned bits = 0;
    unsigned count = 0;
    for (const char letter : text.substr(0, text.find_last_not_of('=') + 1)) {
        const std::uint8_t value = base64_values[static_cast<unsigned char>(letter)];
        if (value == not_a_digit) {
            return std::nullopt;
        }
        bits = bits << 6U | value;
        count += 6;
        if (count >= 8) {
            count -= 8;
            bytes.push_back(static_cast<std::byte>(bits >> count));
        }
    }
    return bytes;
}

}  // namespace likeness::detail
