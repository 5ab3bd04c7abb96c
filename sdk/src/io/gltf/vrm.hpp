#pragma once

#include <likeness/core/model.hpp>

#include "io/gltf/json_paths.hpp"

// What VRM 0.x and 1.0 say about a model, in one form. Safe on any JSON.
namespace likeness::detail {

struct VrmBind {
    std::uint32_t mesh = no_index;  // In range, like `target`.
    std::uint32_t target = no_index;
    std::uint32_t node = no_index;  // None in VRM 0.x, which binds every node of the mesh.
};

struct VrmExpression {
    std::string name;
    std::vector<VrmBind> binds;
};

/// `target_counts` is by mesh.
[[nodiscard]] std::vector<VrmExpression> vrm_expressions(const Json& root,
                                                         std::span<const std::size_t> target_counts);

/// A warning, if the licence in a VRM's metadata forbids changing it or sharing it changed.
[[nodiscard]] std::optional<std::string> licence_warning(const Json& root);

/// A warning, if the file has VRM data, which a Model does not hold.
[[nodiscard]] std::optional<std::string> lost_vrm_warning(const Json& root);

}  // namespace likeness::detail
