#pragma once

#include <filesystem>

namespace likeness::bench {

/// Prints the heap that a game holds for a model, once it has blended and skinned its default look.
void report_memory(const std::filesystem::path& model);

}  // namespace likeness::bench
