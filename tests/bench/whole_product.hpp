#pragma once

#include <likeness/io/model_file.hpp>

namespace likeness::bench {

/// Loading, packing, pairing, solving and the panel; the first of them at ten times the vertices and the targets
/// too. Files go in `scratch`, and `largest` must outlive the timings.
void add_product_timings(const std::filesystem::path& path, const Model& model, const Mesh& largest,
                         const std::filesystem::path& scratch);

}  // namespace likeness::bench
