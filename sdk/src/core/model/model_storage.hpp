#pragma once

#include <likeness/core/model.hpp>

#include "core/sliders/part_rules.hpp"
#include "core/support/name_map.hpp"
#include "core/support/text.hpp"

#include <mutex>

namespace likeness::detail {

struct HumanRig;

struct Covering {
    ChoiceId by;
    std::vector<glm::uvec2> vertices;  // None means the whole node.
};

struct NodeRules {
    std::vector<ChoiceId> shown_by;  // None means always.
    std::vector<Covering> coverings;
};

struct Tint {
    std::uint32_t slot = no_index;
    /// The colour that stands for the material as its file has it, which 8 bits cannot hold exactly.
    std::optional<Color> untouched;
};

struct JointMove {
    std::uint32_t node = 0;
    glm::vec3 offset{0};
};

/// A model's data, with the names in its controls resolved to indices.
struct ModelStorage {
    ModelData data;  // Its meshes have moved to `meshes`.
    std::vector<MorphMesh> meshes;
    Appearance appearance;
    std::vector<std::uint32_t> parents_first;
    std::vector<NodeRules> node_rules;
    std::vector<Tint> tints;                                                      // By material.
    NameMap<std::vector<JointMove>> joint_moves;                                  // By target name.
    std::vector<std::uint32_t> measured_nodes;                                    // By measurement.
    std::vector<std::pair<HumanBone, std::optional<std::uint32_t>>> named_bones;  // From the controls.
    std::uint64_t skeleton = 0;                                                   // See Clip::skeleton.

    // Made on first use, since many hosts never move a model: see Model::humanoid() and rig_of().
    mutable std::once_flag humanoid_found;
    mutable HumanoidMap humanoid;
    mutable std::once_flag rig_built;
    mutable std::shared_ptr<const HumanRig> rig;
};

/// Model::create, with the name that errors give to the controls.
[[nodiscard]] Result<Model> create_model(ModelData data, std::string_view controls_name);

/// Checks every index, the hierarchy and the clips. Returns the nodes, parents first.
[[nodiscard]] Result<std::vector<std::uint32_t>> check_structure(const ModelData& data);

/// Resolves the controls against the nodes, materials and meshes, and makes the default appearance.
[[nodiscard]] Result<void> bind_controls(ModelStorage& storage, MorphShapes shapes);

/// Of layers and icons, perhaps more than once.
[[nodiscard]] std::vector<std::string> images_named_by(const Controls& controls);

/// The weights that the file gives a mesh node, whatever its controls say.
[[nodiscard]] std::vector<float> file_weights(const Node& node, const Mesh& mesh);

/// For each vertex of a mesh node, whether a chosen part covers it; empty if none does.
[[nodiscard]] std::vector<bool> covered_vertices(const Model& model, const Appearance& appearance,
                                                 std::uint32_t node);

/// Refuses an appearance whose nodes have other numbers of weights than the model's.
[[nodiscard]] Result<void> check_appearance(const Model& model, const Appearance& appearance);

/// True if the chosen parts hide the node, whichever scene it is in.
[[nodiscard]] bool hidden_by_parts(const Model& model, const Appearance& appearance, std::uint32_t node);

}  // namespace likeness::detail
