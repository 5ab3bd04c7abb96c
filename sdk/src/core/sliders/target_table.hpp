#pragma once

#include <likeness/core/mesh.hpp>
#include <likeness/core/morph_weights.hpp>

#include "core/support/name_map.hpp"
#include "core/support/text.hpp"

namespace likeness::detail {

/// Where a weight is stored: a place in TargetTable::nodes, and the index on that node.
struct WeightSlot {
    std::uint32_t node = 0;
    std::uint32_t index = 0;
};

/// The registered targets, shared by characters until one of them adds to it.
struct TargetTable {
    std::vector<std::string> names;
    std::vector<std::vector<TargetBinding>> bindings;  // By target, like `slots`.
    std::vector<std::vector<WeightSlot>> slots;
    NameMap<std::uint32_t> by_name;

    std::vector<NodeId> nodes;
    std::vector<std::vector<std::uint32_t>> owners;     // By node and index: the target there, or no_index.
    std::unordered_map<NodeId, std::uint32_t> by_node;  // Several of an add-on's nodes may have one place.
    NodeId first_added_node = ~NodeId{0};  // From here on they are add-ons', and play the body's tracks.

    /// A hash of every registration, so that equal layouts accept each other's handles and clips.
    std::uint64_t fingerprint = 1;

    [[nodiscard]] std::uint32_t find(std::string_view name) const {
        const auto found = by_name.find(name);
        return found == by_name.end() ? no_index : found->second;
    }
    [[nodiscard]] std::uint32_t find_node(NodeId node) const {
        const auto found = by_node.find(node);
        return found == by_node.end() ? no_index : found->second;
    }
};

}  // namespace likeness::detail
