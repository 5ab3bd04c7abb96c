#pragma once

#include <likeness/io/export.hpp>

#include "io/finish/plan.hpp"
#include "io/gltf/json_paths.hpp"

// The parts of a VRM 1.0, for a finished character. A source may be any JSON. These throw Refusal.
namespace likeness::detail::finishing {

struct VrmJob {
    const Plan& plan;
    const Shaped& shaped;
    const GltfSource* source;  // Null for a packed model.
    const Json& source_json;
    ModelData& data;                // It may gain nodes.
    std::vector<std::string> lost;  // Phrases for what the source has and the result does not.

    /// Appends a node that is no joint, at a point of the finished character's space.
    std::uint32_t add_node(const std::string& name, std::uint32_t joint, const glm::vec3& point);
    [[nodiscard]] glm::vec3 within_joint(std::uint32_t joint, const glm::vec3& point) const;
};

/// What the source states, in VRM 1.0's terms, and then the values. It may be empty.
[[nodiscard]] Json stated_meta(const Json& source_json, std::span<const MetaValue> values);
/// With what VRM requires filled in.
[[nodiscard]] Json complete_meta(Json meta, const std::string& name);

/// The options' `keep`, with the targets of the source's expressions that it or their `face` asks for.
[[nodiscard]] std::vector<std::string> keep_with_expressions(const Model& model, const GltfSource& source,
                                                             const FinishOptions& options);
[[nodiscard]] Json write_expressions(VrmJob& job);
[[nodiscard]] Json write_look_at(const VrmJob& job, const Json& expressions);

/// Null if there are none.
[[nodiscard]] Json write_springs(VrmJob& job);

/// Adds MToon to those of `root`'s materials that are mostly of a source material with it.
void write_mtoon(VrmJob& job, Json& root);

}  // namespace likeness::detail::finishing
