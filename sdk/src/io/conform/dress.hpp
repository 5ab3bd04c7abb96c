#pragma once

#include <likeness/io/model_file.hpp>

#include "core/wardrobe/flatten.hpp"
#include "io/write/gltf_edit.hpp"

// Writing add-ons into a body's glTF. These throw Refusal.
namespace likeness::detail {

/// An add-on's own file, and what has been copied from it.
class AddOnCopier {
public:
    /// `source` must outlive the edit.
    AddOnCopier(const GltfSource& source, std::string name, GltfEdit& edit, std::vector<std::string>& warnings);

    /// Each of these copies what a Model does not hold, and warns of what it cannot.
    void copy_root();
    void copy_material(std::uint32_t index, const Material& material);
    /// `mesh` is as written from `made`, or null.
    void copy_node(std::uint32_t index, Json& node, const Mesh* made, Json* mesh);

private:
    void copy_primitives(std::uint32_t index, const Mesh& made, Json& mesh);
    void copy_textures(Json& value);
    [[nodiscard]] std::size_t copy_texture(std::uint32_t index);
    [[nodiscard]] std::size_t copy_image(std::uint32_t index);
    void declare_extensions(const Json& copied);
    void warn_of_extensions(const Json& object);
    void warn(const std::string& loss);

    const GltfSource& source_;
    std::string name_;
    GltfEdit& edit_;
    std::vector<std::string>& warnings_;
    std::map<std::uint32_t, std::size_t> textures_;
};

/// Appends the add-ons of a flattened model to an edit that has the body's nodes and skins, under their indices.
/// It does not write the controls.
class GltfDresser {
public:
    /// `sources` is by add-on; one that is null or missing is made from `model`. All must outlive the edit, like
    /// this.
    GltfDresser(const Model& model, const FlatModel& flat,
                std::span<const std::shared_ptr<const GltfSource>> sources, GltfEdit& edit,
                std::vector<std::string>& warnings);

    void dress();

private:
    [[nodiscard]] AddOnCopier& copier_for(std::size_t add_on);
    [[nodiscard]] std::shared_ptr<const GltfSource> source_from_model(const AddOnRecord& record) const;
    void add_materials();
    void add_nodes();
    void add_clips();

    const Model& model_;
    const Model& body_;
    const FlatModel& flat_;
    std::vector<std::shared_ptr<const GltfSource>> sources_;
    GltfEdit& edit_;
    std::vector<std::string>& warnings_;
    std::map<std::size_t, AddOnCopier> copiers_;
    std::uint32_t first_material_;  // In the edit.
};

/// Gives the new meshes their binds in the body's expressions, and lists them for the first-person view.
void add_to_vrm_tables(const Model& body, const Model& flat, GltfEdit& edit);

/// For a model with add-ons: one with only those that the look wears, and a source to match.
[[nodiscard]] LoadedModel as_worn(const LoadedModel& loaded, const Appearance& look,
                                  std::vector<std::string>& warnings);

}  // namespace likeness::detail
