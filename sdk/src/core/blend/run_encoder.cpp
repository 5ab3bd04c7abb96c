#include "core/blend/run_encoder.hpp"

#include <algorithm>
#include <cassert>
#include <cmath>
#include <cstring>
#include <utility>

// The loops over a block have no branches, so that the compiler vectorises them.
namespace likeness::detail {
namespace {

constexpr float half_word = 65536;
constexpr float largest_step = 32765;  // Leaves room for rounding, and for the low half's share of the high.

// Two sides count as alike within a float's own rounding. The error bound in blender.hpp rests on these.
constexpr float position_noise = 1e-7F;  // Of the diagonal.
constexpr float direction_noise = 1e-6F;

/// The bits of a size, which order as the sizes do.
std::int32_t size_bits(float value) {
    return std::bit_cast<std::int32_t>(value) & 0x7FFFFFFF;
}

float largest(const float* values) {
    std::int32_t most = 0;
    for (std::size_t i = 0; i < half_block; ++i) {
        most = std::max(most, size_bits(values[i]));
    }
    return std::bit_cast<float>(most);
}

/// True if x is opposite, and y and z are the same.
bool mirrors(const float* first, const float* second, float noise) {
    int apart = 0;
    for (std::size_t i = 0; i < block_vertices; ++i) {
        apart |= std::abs(first[i] + second[i]) > noise ? 1 : 0;
    }
    for (std::size_t i = block_vertices; i < half_block; ++i) {
        apart |= std::abs(first[i] - second[i]) > noise ? 1 : 0;
    }
    return apart == 0;
}

bool moves_by(const FloatBlock& block, const std::array<float, 3>& move) {
    int apart = 0;
    for (std::size_t axis = 0; axis < 3; ++axis) {
        for (std::size_t lane = 0; lane < block_vertices; ++lane) {
            apart |= size_bits(block.values[axis * block_vertices + lane] - move[axis]);
        }
    }
    return apart == 0;
}

/// A scale too small to invert stands for deltas far below a float's precision.
float scale_for(float reach) {
    const float scale = reach / (largest_step * half_word);
    return scale < 1e-35F ? 0 : scale;
}

std::int32_t nearest(float value) {
    return static_cast<std::int32_t>(value + std::copysign(0.5F, value));
}

/// In this and the next two, `steps` is how many units of a half word make 1.
WordBlock whole_words(const float* values, float steps) {
    WordBlock block;
    for (std::size_t i = 0; i < half_block; ++i) {
        block.words[i] = nearest(values[i] * steps * half_word);
    }
    return block;
}

WordBlock low_halves(const float* values, float steps) {
    WordBlock block;
    for (std::size_t i = 0; i < half_block; ++i) {
        block.words[i] = nearest(values[i] * steps) & 0xFFFF;
    }
    return block;
}

/// The position reads the whole word, so the high half is rounded to allow for the low.
WordBlock with_high_halves(WordBlock block, const float* values, float steps) {
    for (std::size_t i = 0; i < half_block; ++i) {
        block.words[i] += nearest(values[i] * steps - static_cast<float>(block.words[i]) / half_word) * 65536;
    }
    return block;
}

}  // namespace

RunEncoder::RunEncoder(BlockDeltas& deltas, float diagonal)
    : deltas_(&deltas),
      diagonal_(diagonal),
      slots_(deltas.vertex_count),
      moves_(deltas.chunk_count * chunk_blocks),
      touched_(deltas.chunk_count) {
    for (std::uint32_t slot = 0; slot < slots_.size(); ++slot) {
        slots_[deltas.order.vertices[slot]] = slot;
    }
}

void RunEncoder::encode(std::span<const std::uint32_t> vertices, std::span<const glm::vec3> positions,
                        std::span<const glm::vec3> directions, std::vector<Run>& runs) {
    assert(positions.empty() || positions.size() == vertices.size());
    assert(directions.empty() || directions.size() == vertices.size());
    if (vertices.empty() || (positions.empty() && directions.empty())) {
        return;
    }
    // Spread the sparse deltas over their slots, and keep which blocks they touch.
    for (std::size_t i = 0; i < vertices.size(); ++i) {
        const std::size_t slot = slots_[vertices[i]];
        mark_vertex(touched_, slot);
        float* lane = &moves_[slot / block_vertices].values[slot % block_vertices];
        const auto put = [&](std::span<const glm::vec3> deltas, float* x) {
            if (!deltas.empty()) {
                x[0] = deltas[i].x;
                x[block_vertices] = deltas[i].y;
                x[2 * block_vertices] = deltas[i].z;
            }
        };
        put(positions, lane);
        put(directions, lane + half_block);
    }
    // Padding stands for the last slot's vertex, so it must move alike.
    auto& last = moves_[(slots_.size() - 1) / block_vertices].values;
    for (std::size_t lane = (slots_.size() - 1) % block_vertices + 1; lane < block_vertices; ++lane) {
        for (std::size_t i = lane; i < last.size(); i += block_vertices) {
            last[i] = last[i - 1];
        }
    }

    // The blocks that mirror go to the pair's sheet, and the rest to each chunk's own. Only what was touched is
    // cleared afterwards, so a small target costs little on a large mesh.
    std::uint32_t shared = 0;
    for (std::size_t chunk = 0; chunk < touched_.size(); ++chunk) {
        if (chunk % 2 == 0) {
            shared = deltas_->is_paired(chunk) ? mirrored_blocks(chunk) : 0;
            encode_sheet(deltas_->shared_sheet(chunk), chunk, shared, runs);
        }
        encode_sheet(chunk, chunk, touched_[chunk] & ~shared, runs);
        if (const std::uint32_t touched = std::exchange(touched_[chunk], 0); touched != 0) {
            const auto blocks = std::span(moves_)
                                    .subspan(chunk * chunk_blocks, std::bit_width(touched))
                                    .subspan(static_cast<std::size_t>(std::countr_zero(touched)));
            std::memset(blocks.data(), 0, blocks.size_bytes());
        }
    }
}

std::uint32_t RunEncoder::mirrored_blocks(std::size_t first_chunk) const {
    std::uint32_t mirrored = 0;
    for_each_block(touched_[first_chunk] & touched_[first_chunk + 1], [&](std::size_t block) {
        const float* first = moves_[first_chunk * chunk_blocks + block].values.data();
        const float* second = moves_[(first_chunk + 1) * chunk_blocks + block].values.data();
        if (mirrors(first, second, diagonal_ * position_noise) &&
            mirrors(first + half_block, second + half_block, direction_noise)) {
            mirrored |= 1U << block;
        }
    });
    return mirrored;
}

void RunEncoder::encode_sheet(std::size_t sheet, std::size_t chunk, std::uint32_t blocks, std::vector<Run>& runs) {
    const FloatBlock* moves = &moves_[chunk * chunk_blocks];
    Run run{.first_block = static_cast<std::uint32_t>(deltas_->blocks.size())};
    Carry carry;
    float position_reach = 0;
    float direction_reach = 0;
    // Find the scales, and which blocks need words. A run has one carry: the first rigid move that it meets.
    for_each_block(blocks, [&](std::size_t block) {
        const auto& values = moves[block].values;
        const float position = largest(values.data());
        const float direction = largest(&values[half_block]);
        position_reach = std::max(position_reach, position);
        direction_reach = std::max(direction_reach, direction);
        if (carry.blocks == 0) {
            carry.move = {values[0], values[block_vertices], values[2 * block_vertices]};
        }
        if (position + direction == 0) {
            return;
        }
        if (direction == 0 && moves_by(moves[block], carry.move)) {
            carry.blocks |= 1U << block;
        } else {
            run.stored |= 1U << block;
        }
    });
    if ((run.stored | carry.blocks) == 0) {
        return;
    }
    run.position_scale = scale_for(position_reach);
    run.direction_scale = scale_for(direction_reach);
    run.split = run.stored != 0 && run.direction_scale != 0 && position_reach > diagonal_ / 8;
    const float sign = sheet == chunk ? 1 : -1;  // A shared sheet is negated.
    const auto steps_for = [&](float scale) { return scale == 0 ? 0 : sign / (scale * half_word); };
    const float position_steps = steps_for(run.position_scale);
    const float direction_steps = steps_for(run.direction_scale);
    for_each_block(run.stored, [&](std::size_t block) {
        const float* values = moves[block].values.data();
        if (run.split || run.direction_scale == 0) {
            deltas_->blocks.push_back(whole_words(values, position_steps));
        } else {
            const WordBlock directions = low_halves(values + half_block, direction_steps);
            deltas_->blocks.push_back(with_high_halves(directions, values, position_steps));
        }
    });
    if (run.split) {
        for_each_block(run.stored, [&](std::size_t block) {
            deltas_->blocks.push_back(low_halves(&moves[block].values[half_block], direction_steps));
        });
    }
    if (carry.blocks != 0) {
        for (float& move : carry.move) {
            move = move * position_steps * half_word;
        }
        run.carry = static_cast<std::uint32_t>(deltas_->carries.size());
        deltas_->carries.push_back(carry);
    }
    deltas_->places.items.push_back({static_cast<std::uint32_t>(sheet), static_cast<std::uint32_t>(runs.size())});
    runs.push_back(run);
}

}  // namespace likeness::detail
