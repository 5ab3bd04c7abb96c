#pragma once

namespace likeness::bench {

/// Painting ten layers, whichever model the rest of the benchmark has.
void add_layer_timings();

}  // namespace likeness::bench
