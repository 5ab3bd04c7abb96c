#pragma once

#include "io/imported_model.hpp"
#include "io/packed/packed_envelope.hpp"

namespace likeness::detail {

/// Reads each list straight into its place in the model. Throws a Refusal.
[[nodiscard]] ImportedModel unpack_model(const FileStream& file);
[[nodiscard]] ImportedModel unpack_model(std::span<const std::byte> file);

}  // namespace likeness::detail
