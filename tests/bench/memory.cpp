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

}  // namespace

void report_memory(const std::filesystem::path& model) {
    const std::size_t before = heap_bytes();
    LoadedModel loaded = require(load_model(model));
    const Appearance& look = loaded.model.default_appearance();
    for (std::uint32_t node = 0; node < loaded.model.nodes().size(); ++node) {
        if (const std::uint32_t mesh = loaded.model.nodes()[node].mesh;
            mesh != no_index && loaded.model.is_visible(look, node)) {
            const Blender blender(loaded.model.meshes()[mesh], {});
            static_cast<void>(loaded.model.visible_indices(look, node));
        }
    }
    require(Skeleton::fit(loaded.model, look));
    std::cerr << "memory: " << (heap_bytes() - before) / 1'000'000 << " MB as loaded, and ";
    loaded.source.reset();
    std::cerr << (heap_bytes() - before) / 1'000'000 << " MB with no source to bake from\n";
}

}  // namespace likeness::bench
