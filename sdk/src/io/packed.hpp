#pragma once

#include "io/imported_model.hpp"

namespace likeness::detail {

[[nodiscard]] bool is_packed(std::span<const std::byte> file);
/// Throws Refusal.
[[nodiscard]] ImportedModel unpack_model(std::span<const std::byte> file);

}  // namespace likeness::detail
