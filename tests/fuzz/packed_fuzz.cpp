#include <likeness/io/model_file.hpp>

#include "fuzz.hpp"
#include "io/packed/packed_envelope.hpp"

/// The header is made to fit, or the checksum would turn nearly every input away.
void likeness::fuzz::try_input(std::string_view input) {
    const auto bytes = detail::bytes_of(input);
    detail::Bytes file(bytes.begin(), bytes.end());
    file.resize(std::max(file.size(), detail::packed_header_bytes));
    detail::seal_packed(file);
    if (const auto loaded = parse_model(std::move(file))) {
        exercise(loaded->model);
    }
}
