#pragma once

#include <likeness/core/animation.hpp>
#include <likeness/core/appearance.hpp>
#include <likeness/core/blender.hpp>
#include <likeness/core/controls.hpp>
#include <likeness/core/material.hpp>
#include <likeness/core/mesh.hpp>
#include <likeness/core/result.hpp>

#include <glm/mat4x4.hpp>

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace likeness {

namespace detail {
struct ModelStorage;
}

struct Node {
    std::string name;
    std::uint32_t parent = no_index;
    glm::mat4 transform{1};  ///< Relative to the parent.
    std::uint32_t mesh = no_index;
    std::uint32_t skin = no_index;
    std::vector<float> weights;  ///< If not empty, they replace the mesh's defaults.
    bool in_scene = true;        ///< False for a node that is never drawn: invisible, or of another scene.
};

struct Skin {
    std::vector<std::uint32_t> joints;     ///< Node indices.
    std::vector<glm::mat4> inverse_binds;  ///< One per joint.
};

/// An editable model in glTF's terms: metres, +Y up, facing +Z. Plain data.
struct ModelData {
    std::vector<Node> nodes;
    std::vector<Mesh> meshes;
    std::vector<Skin> skins;
    std::vector<Material> materials;
    std::vector<Image> images;
    std::vector<Clip> clips;
    Controls controls;
    bool faces_backward = false;  ///< Faces -Z, as VRM 0.x does.
    std::optional<HumanoidMap>
        humanoid;  ///< As the file states it. The controls win; with neither, it is detected.
};

struct AddOn;

/// A checked, immutable model. Copies share it, and any number of threads may use it.
/// Whatever it returns by reference or span lives as long as any copy.
class Model {
public:
    /// Safe on untrusted data.
    [[nodiscard]] static Result<Model> create(ModelData data);

    /// A model that also has an add-on's parts, colours, layers and sliders (docs/add-ons.md). It shares this one's
    /// meshes and keeps its indices, and its clips play there. See carry_over() for looks, and AddOn for `name`.
    [[nodiscard]] Result<Model> with(const Model& add_on, std::string_view name = {}) const;
    /// Many at once, which is much faster than one by one. `warnings`, if set, gains what could not be kept.
    [[nodiscard]] Result<Model> with(std::span<const AddOn> add_ons,
                                     std::vector<std::string>* warnings = nullptr) const;

    [[nodiscard]] std::span<const Node> nodes() const;
    [[nodiscard]] std::span<const MorphMesh> meshes() const;
    [[nodiscard]] std::span<const Skin> skins() const;
    [[nodiscard]] std::span<const Material> materials() const;
    [[nodiscard]] std::span<const Image> images() const;
    [[nodiscard]] std::span<const Clip> clips() const;
    /// As given, without what was detected. Empty for an add-on that is not on a body.
    [[nodiscard]] const Controls& controls() const;
    [[nodiscard]] bool faces_backward() const;
    /// Stated or detected. It may lack any bone, or all.
    [[nodiscard]] const HumanoidMap& humanoid() const;

    /// Copy it to make a character. Its node ids are node indices, and every material has a colour slot.
    [[nodiscard]] const Appearance& default_appearance() const;

    // These three take an appearance of this model, and allocate only a result.

    /// False for a node that the chosen parts hide, or that does not exist: skip it when blending and drawing.
    [[nodiscard]] bool is_visible(const Appearance& appearance, std::uint32_t node) const;
    /// The linear base colour factor of a material, with the appearance's colour in it. White for no_index.
    [[nodiscard]] glm::vec4 base_color(const Appearance& appearance, std::uint32_t material) const;
    /// For each primitive of a mesh node, its indices less the faces that the chosen parts cover.
    [[nodiscard]] std::vector<std::vector<std::uint32_t>> visible_indices(const Appearance& appearance,
                                                                          std::uint32_t node) const;

private:
    friend struct detail::Access;
    explicit Model(std::shared_ptr<const detail::ModelStorage> storage);
    std::shared_ptr<const detail::ModelStorage> storage_;
};

struct AddOn {
    Model model;
    /// For messages, and of its choice if it has no parts of its own. Otherwise its file's, or its first mesh's.
    std::string name;
    std::string part;  ///< The part that it joins, if it has no more than one. Otherwise its own, or `name`.
};

}  // namespace likeness
