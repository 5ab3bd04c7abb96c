#pragma once

#include <likeness/core/model.hpp>

#include "core/geometry/influences.hpp"
#include "core/support/name_map.hpp"
#include "io/makehuman/formats.hpp"

namespace likeness::detail::makehuman {

/// A .mhskel file. Throws Refusal.
class Rig {
public:
    Rig(const std::filesystem::path& path, const Obj& base);

    /// A .mhw file, for a mesh of that many vertices.
    [[nodiscard]] std::vector<Influences> read_weights(const std::filesystem::path& path,
                                                       std::size_t vertex_count) const;
    [[nodiscard]] bool has_bone(std::string_view name) const { return by_name_.contains(name); }
    /// The bone that takes a vertex with no weights.
    [[nodiscard]] std::uint32_t root() const;
    /// By base vertex.
    [[nodiscard]] const std::vector<Influences>& weights() const { return weights_; }

    /// Adds the bones as the model's first nodes, and their skin, for a shape of the base mesh in metres.
    void add_to(ModelData& model, std::span<const glm::vec3> shape) const;
    /// For deltas of the base mesh in metres.
    [[nodiscard]] std::vector<JointOffset> offsets(std::span<const glm::vec3> deltas) const;

private:
    using Joint = std::vector<std::uint32_t>;  // The base vertices whose mean it is.
    struct Bone {
        std::string name;
        std::uint32_t parent = no_index;
        Joint head;
        Joint tail;
        std::vector<std::array<Joint, 3>> planes;
    };
    [[nodiscard]] static glm::mat4 frame_of(const Bone& bone, std::span<const glm::vec3> shape);

    std::vector<Bone> bones_;
    NameMap<std::uint32_t> by_name_;
    std::vector<Influences> weights_;
};

}  // namespace likeness::detail::makehuman
