#pragma once

#include <likeness/core/model.hpp>

#include "io/gltf/source.hpp"

// What VRM 0.x and 1.0 say about a model, in one form. Safe on any JSON.
namespace likeness::detail {

struct VrmBind {
    std::uint32_t mesh = no_index;  // In range, like `target`.
    std::uint32_t target = no_index;
    std::uint32_t node = no_index;  // None in VRM 0.x, which binds every node of the mesh.
    float weight = 1;
};

struct VrmExpression {
    std::string name;
    std::string preset;  // What the standard calls it; empty for one of the author's own.
    std::vector<VrmBind> binds;
};

[[nodiscard]] std::vector<VrmExpression> vrm_expressions(const GltfSource& source);

/// Adds a controls entry for each slider that would pass for shape though expressions bind all its targets.
/// It is in the controls so that packed and written models keep it.
void mark_bound_sliders(std::span<const VrmExpression> expressions, ModelData& data);

/// The model's sliders; nothing if its controls are wrong, which making the model will say.
[[nodiscard]] std::optional<MorphShapes> controlled_shapes(const ModelData& data);

struct VrmAlias {
    Alias alias;
    bool shared = false;  // It is half of a shape for both sides.
};
using VrmTargetName = std::function<std::string(const VrmBind&)>;

/// The standard face shapes among the expressions.
[[nodiscard]] std::vector<VrmAlias> vrm_aliases(std::span<const VrmExpression> expressions,
                                                const VrmTargetName& name_of_target);
/// Puts those that neither the controls nor the targets' names give in the controls, like mark_bound_sliders.
void add_vrm_aliases(std::span<const VrmExpression> expressions, ModelData& data);

/// A warning, if the licence in a VRM's metadata forbids changing it or sharing it changed.
[[nodiscard]] std::optional<std::string> licence_warning(const Json& root);

/// The bones that a VRM, a VRM animation or write_glb states; nothing if the file names none.
[[nodiscard]] std::optional<HumanoidMap> stated_humanoid(const Json& root);

[[nodiscard]] bool has_vrm_data(const Json& root);

}  // namespace likeness::detail
