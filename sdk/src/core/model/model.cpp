#include <likeness/core/model.hpp>

#include "core/blend/morph_mesh_data.hpp"
#include "core/geometry/mesh_math.hpp"
#include "core/humanoid/detect.hpp"
#include "core/model/model_storage.hpp"
#include "core/pose/joint_tracks.hpp"
#include "core/sliders/target_table.hpp"
#include "core/support/access.hpp"
#include "core/support/errors.hpp"
#include "core/wardrobe/wardrobe.hpp"

namespace likeness {
using namespace detail;

namespace {

Result<MorphShapes> register_targets(const ModelStorage& storage) {
    MorphShapes shapes;
    std::map<const std::vector<NamedValue>*, std::uint32_t> owners;
    for (std::uint32_t index = 0; index < storage.data.nodes.size(); ++index) {
        const Node& node = storage.data.nodes[index];
        if (node.mesh == no_index) {
            continue;
        }
        const std::vector<NamedValue>* deferred = Access::deferred_targets(storage.meshes[node.mesh]);
        if (deferred == nullptr) {
            const Mesh& mesh = storage.meshes[node.mesh].geometry();
            const std::vector<float> weights = file_weights(node, mesh);
            for (std::uint32_t target = 0; target < weights.size(); ++target) {
                LIKENESS_TRY(shapes.add(mesh.targets[target].name, index, target, weights[target]));
            }
        } else if (const auto [owner, fresh] = owners.emplace(deferred, index); fresh) {
            for (std::uint32_t target = 0; target < deferred->size(); ++target) {
                LIKENESS_TRY(shapes.add((*deferred)[target].name, index, target, (*deferred)[target].value));
            }
        } else if (!deferred->empty()) {
            TargetTable& table = Access::own_targets(shapes);
            table.by_node.emplace(index, table.find_node(owner->second));
        }
    }
    if (storage.wardrobe && !shapes.weights().names().empty()) {
        Access::own_targets(shapes).first_added_node = storage.wardrobe->body.nodes().size();
    }
    return shapes;
}

AddedSlots slots_beyond(const Model& body, const Appearance& appearance) {
    AddedSlots added = Access::storage(body).added;
    for (const ColorSlot& slot : appearance.color_slots()) {
        if (std::ranges::count(body.default_appearance().color_slots(), slot.name, &ColorSlot::name) == 0) {
            added.colors.insert(slot.name);
        }
    }
    for (const PartSlot& slot : appearance.part_slots().subspan(body.default_appearance().part_slots().size())) {
        added.parts.insert(slot.name);
    }
    return added;
}

}  // namespace

bool detail::is_chosen(const Model& model, const Appearance& appearance, ChoiceId id) {
    if (&Access::slots(appearance) == &Access::slots(model.default_appearance())) {
        return Access::choices(appearance)[id.slot] == id.choice;
    }
    const PartSlot& slot = model.default_appearance().part_slots()[id.slot];
    const auto chosen = appearance.part(slot.name);
    return (chosen ? (*chosen)->name : slot.default_choice) == slot.choices[id.choice].name;
}

const Controls& detail::stored_controls(const Model& model) {
    const auto& waiting = Access::storage(model).add_on_controls;
    return waiting ? *waiting : model.controls();
}

const Model& detail::body_of(const Model& model) {
    const auto& wardrobe = Access::storage(model).wardrobe;
    return wardrobe ? wardrobe->body : model;
}

std::uint32_t detail::weights_owner(const Model& model, std::uint32_t node) {
    const auto& table = Access::targets(model.default_appearance().shapes().weights());
    const std::uint32_t place = table ? table->find_node(node) : no_index;
    return place == no_index ? node : static_cast<std::uint32_t>(table->nodes[place]);
}

std::vector<float> detail::file_weights(const Node& node, const Mesh& mesh) {
    std::vector<float> weights = node.weights.empty() ? mesh.weights : node.weights;
    weights.resize(mesh.targets.size());
    return weights;
}

Result<void> detail::check_appearance(const Model& model, const Appearance& appearance) {
    for (std::uint32_t node = 0; node < model.nodes().size(); ++node) {
        const std::size_t given = appearance.shapes().weights().of_node(node).size();
        if (const std::size_t own = model.default_appearance().shapes().weights().of_node(node).size();
            given != own) {
            return invalid("the appearance is not of this model: it has ", given, " weights for the ", own,
                           " targets of node ", node);
        }
    }
    return {};
}

bool detail::hidden_by_parts(const Model& model, const Appearance& appearance, std::uint32_t node) {
    const ModelStorage& storage = Access::storage(model);
    const auto chosen = [&](ChoiceId id) { return is_chosen(model, appearance, id); };
    const auto covers_all = [&](const Covering& covering) {
        return covering.vertices.empty() && chosen(covering.by);
    };
    if (storage.data.controls.parts.empty()) {
        return false;
    }
    for (; node != no_index; node = storage.data.nodes[node].parent) {
        const auto& [shown_by, coverings] = storage.node_rules[node];
        if ((!shown_by.empty() && std::none_of(shown_by.begin(), shown_by.end(), chosen)) ||
            std::any_of(coverings.begin(), coverings.end(), covers_all)) {
            return true;
        }
    }
    return false;
}

std::vector<bool> detail::covered_vertices(const Model& model, const Appearance& appearance, std::uint32_t node) {
    const ModelStorage& storage = Access::storage(model);
    std::vector<bool> covered;
    for (const Covering& covering : storage.node_rules[node].coverings) {
        if (!is_chosen(model, appearance, covering.by)) {
            continue;
        }
        for (const glm::uvec2 range : covering.vertices) {
            covered.resize(Access::draft(storage.meshes[storage.data.nodes[node].mesh]).positions.size());
            std::fill(covered.begin() + range.x, covered.begin() + range.y + 1, true);
        }
    }
    if (storage.wardrobe && model.is_visible(appearance, node)) {
        add_found_cover(model, appearance, node, covered);
    }
    return covered;
}

Model::Model(std::shared_ptr<const ModelStorage> storage) : storage_(std::move(storage)) {}

Result<Model> Model::create(ModelData data) {
    return make_storage(std::move(data)).and_then([](auto storage) {
        return finish_model(std::move(storage), "controls");
    });
}

Result<std::shared_ptr<ModelStorage>> detail::make_storage(ModelData data, bool compact,
                                                           const Originals& originals) try {
    auto storage = std::make_shared<ModelStorage>();
    LIKENESS_TRY(check_structure(data).map([&](auto order) { storage->parents_first = std::move(order); }));
    for (std::size_t index = 0; index < data.meshes.size(); ++index) {
        const MeshForm form = data.controls.add_on ? MeshForm::deferred
                              : compact            ? MeshForm::compact
                                                   : MeshForm::whole;
        LIKENESS_TRY(make_mesh(std::move(data.meshes[index]), form,
                               originals.empty() ? std::span<const std::uint32_t>() : originals[index])
                         .map([&](MorphMesh made) { storage->meshes.push_back(std::move(made)); }));
    }
    data.meshes.clear();
    if (data.controls.add_on) {
        storage->add_on_controls = std::exchange(data.controls, {});
    }
    storage->data = std::move(data);
    return storage;
} catch (const std::bad_alloc&) {
    return out_of_memory();
}

Result<Model> detail::finish_model(std::shared_ptr<ModelStorage> storage, std::string_view controls_name) try {
    LIKENESS_TRY(register_targets(*storage).and_then(
        [&](MorphShapes shapes) { return within(controls_name, bind_controls(*storage, std::move(shapes))); }));
    if (storage->wardrobe) {
        storage->added = slots_beyond(storage->wardrobe->body, storage->appearance);
    }
    if (!storage->added.colors.empty() || !storage->added.parts.empty()) {
        Access::mark_added(storage->appearance, storage->added);
    }
    const auto& targets = Access::targets(storage->appearance.shapes().weights());
    storage->skeleton = storage->wardrobe ? Access::storage(storage->wardrobe->body).skeleton
                                          : skeleton_fingerprint(storage->data.nodes);
    for (Clip& clip : storage->data.clips) {
        clip.home = targets ? targets->fingerprint : clip.home;
        clip.skeleton = storage->skeleton;
    }
    return Access::model_of(std::move(storage));
} catch (const std::bad_alloc&) {
    return out_of_memory();
}

std::span<const Node> Model::nodes() const {
    return storage_->data.nodes;
}

std::span<const MorphMesh> Model::meshes() const {
    return storage_->meshes;
}

std::span<const Skin> Model::skins() const {
    return storage_->data.skins;
}

std::span<const Material> Model::materials() const {
    return storage_->data.materials;
}

std::span<const Image> Model::images() const {
    return storage_->data.images;
}

std::span<const Clip> Model::clips() const {
    return storage_->data.clips;
}

const Controls& Model::controls() const {
    return storage_->data.controls;
}

bool Model::faces_backward() const {
    return storage_->data.faces_backward;
}

const HumanoidMap& Model::humanoid() const {
    if (storage_->wardrobe) {
        return storage_->wardrobe->body.humanoid();
    }
    storage_->humanoid_found.run([&] { storage_->humanoid = find_humanoid(*this); });
    return storage_->humanoid;
}

const Appearance& Model::default_appearance() const {
    return storage_->appearance;
}

bool Model::is_visible(const Appearance& appearance, std::uint32_t node) const {
    return node < nodes().size() && nodes()[node].in_scene && !hidden_by_parts(*this, appearance, node);
}

glm::vec4 Model::base_color(const Appearance& appearance, std::uint32_t material) const {
    if (material >= materials().size()) {
        return glm::vec4(1);
    }
    const glm::vec4& own = materials()[material].base_color;
    const Tint& tint = storage_->tints[material];
    const auto color = appearance.color(default_appearance().color_slots()[tint.slot].name);
    return !color || tint.untouched == *color ? own : glm::vec4(to_linear(*color), own.a);
}

std::vector<std::vector<std::uint32_t>> Model::visible_indices(const Appearance& appearance,
                                                               std::uint32_t node) const {
    std::vector<std::vector<std::uint32_t>> indices;
    if (const std::uint32_t mesh = node < nodes().size() ? nodes()[node].mesh : no_index; mesh != no_index) {
        const std::vector<bool> covered = covered_vertices(*this, appearance, node);
        for (const Primitive& primitive : meshes()[mesh].geometry().primitives) {
            indices.push_back(uncovered_faces(primitive, covered));
        }
    }
    return indices;
}

}  // namespace likeness
