#include "memory.hpp"

#include <likeness/core/pose.hpp>
#include <likeness/io/model_file.hpp>

#include "core/support/refusal.hpp"

#include <malloc.h>

#include <iostream>

namespace likeness::bench {
using detail::require;

namespace {

std::size_t heap_bytes() {
    const auto heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
}

/// In megabytes, with the source to bake from and without.
std::pair<std::size_t, std::size_t> heap_for(const std::filesystem::path& model, bool compact) {
    const std::size_t before = heap_bytes();
    LoadedModel loaded = require(load_model(model, {.compact = compact}));
    const Appearance& look = loaded.model.default_appearance();
    for (std::uint32_t node = 0; node < loaded.model.nodes().size(); ++node) {
        if (const std::uint32_t mesh = loaded.model.nodes()[node].mesh;
            mesh != no_index && loaded.model.is_visible(look, node)) {
            const Blender blender(loaded.model.meshes()[mesh], {});
            static_cast<void>(loaded.model.visible_indices(look, node));
        }
    }
    require(Skeleton::fit(loaded.model, look));
    const std::size_t as_loaded = (heap_bytes() - before) / 1'000'000;
    loaded.source.reset();
    return {as_loaded, (heap_bytes() - before) / 1'000'000};
}

}  // namespace

void report_memory(const std::filesystem::path& model) {
    const auto [as_loaded, with_no_source] = heap_for(model, false);
    std::cerr << "memory: " << as_loaded << " MB as loaded, " << with_no_source
              << " MB with no source to bake from, and " << heap_for(model, true).first << " MB compact\n";
}

}  // namespace likeness::bench
