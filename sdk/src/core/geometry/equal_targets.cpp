#include "core/geometry/mesh_math.hpp"
#include "core/support/name_map.hpp"

#include <array>

namespace likeness::detail {
namespace {

template <class Value>
std::string_view raw_text(const std::vector<Value>& values) {
    return {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(Value)};
}

auto raw_deltas(const MorphTarget& target) {
    return std::array{raw_text(target.positions), raw_text(target.vertices), raw_text(target.normals),
                      raw_text(target.tangents),  raw_text(target.uvs),      raw_text(target.colors)};
}

/// Of a few places alone, since most targets have no copy and need not be read.
std::uint64_t sampled_hash(const MorphTarget& target) {
    std::uint64_t hash = target.vertices.size();
    for (const std::string_view bytes : raw_deltas(target)) {
        for (std::size_t at = 0; at < bytes.size(); at += bytes.size() / 8 + 1) {
            hash = hash_text(bytes.substr(at, 12), hash);
        }
    }
    return hash;
}

}  // namespace

std::vector<std::uint32_t> find_originals(std::span<const MorphTarget> targets) {
    constexpr std::size_t most_alike = 8;  // Keeps targets that differ only between the samples from taking long.
    std::unordered_map<std::uint64_t, std::vector<std::uint32_t>> by_hash;
    std::vector<std::uint32_t> originals;
    for (std::uint32_t index = 0; index < targets.size(); ++index) {
        std::vector<std::uint32_t>& alike = by_hash[sampled_hash(targets[index])];
        const auto found = std::ranges::find_if(
            alike, [&](std::uint32_t other) { return raw_deltas(targets[other]) == raw_deltas(targets[index]); });
        originals.push_back(found == alike.end() ? index : *found);
        if (found == alike.end() && alike.size() < most_alike) {
            alike.push_back(index);
        }
    }
    return originals;
}

}  // namespace likeness::detail
