#pragma once

#include "workloads.hpp"

#include <algorithm>
#include <bit>
#include <cassert>
#include <functional>
#include <memory>

namespace likeness::bench {

/// Blends each of the characters into the buffer beside it.
using Run = std::function<void(std::span<const Weights> characters, std::span<std::vector<Vertex>> buffers)>;

struct Contender {
    std::string name;
    /// Empty for one that only drags.
    Run from_scratch;
    /// Makes a Run that builds on its last result, in one buffer. Empty for one that can only start again.
    std::function<Run()> start_drag;
    /// False for the limit, which only touches the memory.
    bool is_a_blend = true;
    /// A slow one is timed on a part of a crowd, or a run would take minutes.
    std::size_t most_characters = crowd_size / 10;
};

[[nodiscard]] Contender likeness_contender(const MorphMesh& mesh);
// These are built for this very processor, and may view the mesh.
[[nodiscard]] Contender limit_contender(const MorphMesh& mesh);
[[nodiscard]] std::vector<Contender> plain_contenders(const Mesh& mesh);
[[nodiscard]] Contender vector_contender(const Mesh& mesh);
[[nodiscard]] Contender ogre_contender(const Mesh& mesh);
[[nodiscard]] Contender osg_contender(const Mesh& mesh);

/// Makes a Run of a function that blends one character.
template <class Blend>
Run one_by_one(Blend blend) {
    return [shared = std::make_shared<Blend>(std::move(blend))](std::span<const Weights> characters,
                                                                std::span<std::vector<Vertex>> buffers) {
        assert(characters.size() <= buffers.size());
        for (std::size_t i = 0; i < characters.size(); ++i) {
            (*shared)(characters[i], buffers[i]);
        }
    };
}

/// Calls visit(target, change) for each weight that differs from `last`, and updates `last`. It skips equal
/// weights many at a time, as Likeness does, or the search would cost as much as a small drag.
template <class Visit>
void for_each_change(const Weights& weights, Weights& last, Visit visit) {
    assert(weights.size() == last.size());
    constexpr std::size_t group = 64;
    for (std::size_t first = 0; first < weights.size(); first += group) {
        const std::size_t end = std::min(first + group, weights.size());
        std::uint32_t differences = 0;
        for (std::size_t i = first; i < end; ++i) {
            differences |= std::bit_cast<std::uint32_t>(weights[i]) ^ std::bit_cast<std::uint32_t>(last[i]);
        }
        if (differences == 0) {
            continue;
        }
        for (std::size_t i = first; i < end; ++i) {
            if (weights[i] != last[i]) {
                visit(i, weights[i] - last[i]);
                last[i] = weights[i];
            }
        }
    }
}

/// A target's deltas at every vertex: a position and a normal for each.
[[nodiscard]] std::vector<glm::vec3> dense_deltas(const Mesh& mesh, const MorphTarget& target);

/// A target's sparse deltas in 16 bits.
struct QuantizedTarget {
    struct Entry {
        std::array<std::int16_t, 6> deltas{};  // A position and a normal.
        std::uint32_t vertex = 0;
    };

    std::array<float, 2> scales{1e-30F, 1e-30F};  // Of the positions and the normals; never 0.
    std::vector<Entry> entries;
};

[[nodiscard]] std::vector<QuantizedTarget> quantized_targets(const Mesh& mesh);

}  // namespace likeness::bench
