#pragma once

#include "core/model/model_storage.hpp"
#include "core/wardrobe/coverage.hpp"
#include "core/wardrobe/garment.hpp"

// Add-ons (docs/add-ons.md). Unless they say otherwise, these throw Refusal.
namespace likeness::detail {

/// What one add-on became in a model. Its nodes and materials each stand together.
struct AddOnRecord {
    std::string name;
    std::uint32_t first_node = 0;
    std::uint32_t first_material = 0;
    std::uint32_t material_count = 0;
    std::vector<std::uint32_t> own_nodes;  // By its node in the model: the one in the add-on, like the next.
    std::vector<std::shared_ptr<const Garment>> garments;  // Null for a node with no mesh.
    Controls controls;                                     // With the names that its things have in the model.
};

struct Wardrobe {
    Model body;
    std::shared_ptr<const Wearer> wearer;
    std::vector<std::shared_ptr<const AddOnRecord>> add_ons;
    std::unique_ptr<CoverCache> covers = std::make_unique<CoverCache>();
};

/// By the add-on's name for a thing: those that it has in the model.
using Renamed = NameMap<std::vector<std::string>>;

struct AddOnNames {
    Renamed nodes;  // A group stands for the meshes below it.
    Renamed materials;
    Renamed images;
};

/// A model being given add-ons.
struct Assembly {
    ModelStorage& storage;
    std::shared_ptr<const Wearer> wearer;
    NameMap<std::size_t> node_names;       // Those taken.
    std::uint32_t shared_skin = no_index;  // The wearer's, once the model has it.
    std::vector<std::string> warnings;     // Of the add-on in hand.
    /// Of add-ons with no targets but the body's, by hash. Those that list them alike share their weights.
    std::unordered_map<std::uint64_t, std::shared_ptr<const TargetList>> target_lists;
};

/// Appends the add-on's meshes, with the joints, skins and clips that they need.
void add_nodes(const Model& add_on, Assembly& assembly, AddOnRecord& record, AddOnNames& names);

/// An add-on's controls in the model's names, with a part if it has meshes and no parts.
[[nodiscard]] Controls controls_on_body(const AddOn& add_on, const AddOnRecord& record, const AddOnNames& names,
                                        const Assembly& assembly);

/// The body's controls and then the add-ons', for the storage's nodes and materials. What hides a node that is not
/// there is left out, with a warning.
[[nodiscard]] Controls join_controls(const Model& body, std::span<const std::shared_ptr<const AddOnRecord>> add_ons,
                                     const ModelStorage& storage, std::vector<std::string>& warnings);

}  // namespace likeness::detail
