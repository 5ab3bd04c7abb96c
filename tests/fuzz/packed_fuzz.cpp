#include <likeness/io/model_file.hpp>

#include "fuzz.hpp"
#include "preset/byte_stream.hpp"

/// The header is made to fit, or the checksum would turn nearly every input away.
void likeness::fuzz::try_input(std::string_view input) {
    constexpr std::size_t header_bytes = 24;
    const auto payload = detail::bytes_of(input.substr(std::min(input.size(), header_bytes)));
    const auto magic = detail::bytes_of("LIKENESS");
    detail::Bytes file(magic.begin(), magic.end());
    detail::append_raw(file, std::array{1U, detail::checksum(payload)});
    detail::append_raw(file, std::uint64_t{payload.size()});
    file.insert(file.end(), payload.begin(), payload.end());
    if (const auto loaded = parse_model(std::move(file))) {
        exercise(loaded->model);
    }
}
