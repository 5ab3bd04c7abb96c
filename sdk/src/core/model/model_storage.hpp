#pragma once

#include <likeness/core/model.hpp>

#include "core/sliders/appearance_slots.hpp"
#include "core/sliders/part_rules.hpp"
#include "core/support/name_map.hpp"
#include "core/support/once.hpp"
#include "core/support/text.hpp"

namespace likeness::detail {

struct HumanRig;
struct Wardrobe;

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
    std::vector<Tint> tints;                      // By material.
    NameMap<std::vector<JointMove>> joint_moves;  // By target name.
    std::vector<std::uint32_t> measured_nodes;    // By measurement.
    AddedSlots added;
    std::vector<std::pair<HumanBone, std::optional<std::uint32_t>>> named_bones;  // From the controls.
    std::uint64_t skeleton = 0;                                                   // See Clip::skeleton.

    std::string name;                          // Of its file, if it has one, less the extension.
    std::optional<Controls> add_on_controls;   // These wait for a body, and `data` has none.
    std::shared_ptr<const Wardrobe> wardrobe;  // Null without add-ons.

    // Made on first use, since many hosts never move a model: see Model::humanoid() and rig_of().
    mutable Once humanoid_found;
    mutable HumanoidMap humanoid;
    mutable Once rig_built;
    mutable std::shared_ptr<const HumanRig> rig;
};

/// By mesh and target: the first target with the same deltas.
using Originals = std::vector<std::vector<std::uint32_t>>;

/// Checks the data and makes its meshes, for finish_model. With `originals`, the other targets have names alone.
[[nodiscard]] Result<std::shared_ptr<ModelStorage>> make_storage(ModelData data, bool compact = false,
                                                                 const Originals& originals = {});
/// Needs `data`, `meshes` and `parents_first`, all sound. Errors give the controls that name.
[[nodiscard]] Result<Model> finish_model(std::shared_ptr<ModelStorage> storage, std::string_view controls_name);

/// What a file of the model must hold.
[[nodiscard]] const Controls& stored_controls(const Model& model);
/// The model that the add-ons are on, or else itself.
[[nodiscard]] const Model& body_of(const Model& model);
/// The node that stands for this one among the bindings of its targets.
[[nodiscard]] std::uint32_t weights_owner(const Model& model, std::uint32_t node);

/// Checks every index, the hierarchy and the clips. Returns the nodes, parents first.
[[nodiscard]] Result<std::vector<std::uint32_t>> check_structure(const ModelData& data);

/// Resolves the controls against the nodes, materials and meshes, and makes the default appearance.
[[nodiscard]] Result<void> bind_controls(ModelStorage& storage, MorphShapes shapes);

template <class AnyMaterial, class Visit>
void for_each_texture(AnyMaterial& material, Visit visit) {
    for (auto* texture : {&material.base_color_texture, &material.metallic_roughness_texture,
                          &material.normal_texture, &material.occlusion_texture, &material.emissive_texture}) {
        visit(*texture);
    }
}

/// Of layers and icons, perhaps more than once.
[[nodiscard]] std::vector<std::string> images_named_by(const Controls& controls);

/// The weights that the file gives a mesh node, whatever its controls say.
[[nodiscard]] std::vector<float> file_weights(const Node& node, const Mesh& mesh);

/// For each vertex of a mesh node, whether a chosen part covers it; empty if none does.
[[nodiscard]] std::vector<bool> covered_vertices(const Model& model, const Appearance& appearance,
                                                 std::uint32_t node);

/// Refuses an appearance whose nodes have other numbers of weights than the model's.
[[nodiscard]] Result<void> check_appearance(const Model& model, const Appearance& appearance);

[[nodiscard]] bool is_chosen(const Model& model, const Appearance& appearance, ChoiceId id);

/// True if the chosen parts hide the node, whichever scene it is in.
[[nodiscard]] bool hidden_by_parts(const Model& model, const Appearance& appearance, std::uint32_t node);

}  // namespace likeness::detail
