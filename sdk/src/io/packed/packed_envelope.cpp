#include "io/packed/packed_envelope.hpp"

#include "preset/files/byte_stream.hpp"

#include <algorithm>
#include <array>

#ifdef __EMSCRIPTEN__
#include <emscripten.h>  // Or xxHash would include it as C.
#endif
#define XXH_INLINE_ALL  // No library to link, and no symbol to clash with a host's.
#include <xxhash.h>

namespace likeness::detail {
namespace {

constexpr std::uint32_t packed_version = 2;

[[noreturn]] void refuse_as(std::string_view fault) {
    malformed("this packed model is ", fault, "; pack the glTF again");
}

}  // namespace

void seal_packed(std::span<std::byte> file) {
    const auto payload = file.subspan(packed_header_bytes);
    Bytes header(bytes_of(packed_magic).begin(), bytes_of(packed_magic).end());
    append_raw(header, packed_version);
    append_raw(header, std::uint64_t{payload.size()});
    append_raw(header, std::uint64_t{XXH3_64bits(payload.data(), payload.size())});
    std::copy(header.begin(), header.end(), file.begin());
}

void open_packed(const FileStream& file, const PayloadParser& parse) {
    std::array<std::byte, packed_header_bytes> start{};
    if (file.read(start) != start.size()) {
        refuse_as("cut short");
    }
    ByteReader header(start);
    header.take(packed_magic.size());
    const auto version = header.read<std::uint32_t>();
    if (version == 0 || version > packed_version) {
        refuse(ErrorCode::unsupported, "it is a packed model of version ", version,
               ", and this release reads up to version ", packed_version,
               "; update Likeness, or pack the glTF again");
    }
    const auto size = header.read<std::uint64_t>();
    if (size != file.size - start.size()) {
        refuse_as(size > file.size - start.size() ? "cut short" : "damaged");
    }

    XXH3_state_t hash{};
    XXH3_64bits_reset(&hash);
    std::uint64_t left = size;
    const PayloadSource payload = [&](std::span<std::byte> bytes) {
        if (bytes.empty()) {
            return;
        }
        if (bytes.size() > left || file.read(bytes) != bytes.size()) {
            refuse_as("cut short");
        }
        XXH3_64bits_update(&hash, bytes.data(), bytes.size());
        left -= bytes.size();
    };
    const Result<void> parsed = guarded([&] { parse(payload, size, version); });
    for (std::array<std::byte, 4096> unread; left > 0;) {
        payload(std::span(unread).first(static_cast<std::size_t>(std::min<std::uint64_t>(left, unread.size()))));
    }
    if (XXH3_64bits_digest(&hash) != header.read<std::uint64_t>()) {
        refuse_as("damaged");
    }
    require(parsed);
}

}  // namespace likeness::detail
