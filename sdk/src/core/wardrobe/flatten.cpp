#include "core/wardrobe/flatten.hpp"

#include "core/support/access.hpp"
#include "core/support/refusal.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace likeness::detail {
namespace {

std::vector<std::uint32_t> first_in_place(std::size_t kept, std::size_t count) {
    std::vector<std::uint32_t> indices(count, no_index);
    std::iota(indices.begin(), indices.begin() + static_cast<std::ptrdiff_t>(kept), 0);
    return indices;
}

class Flattener {
public:
    Flattener(const Model& model, const FlattenOptions& options)
        : model_(model),
          options_(options),
          wardrobe_(*Access::storage(model).wardrobe),
          body_(wardrobe_.body),
          nodes_(first_in_place(body_.nodes().size(), model.nodes().size())),
          skins_(first_in_place(body_.skins().size(), model.skins().size())),
          materials_(first_in_place(body_.materials().size(), model.materials().size())) {
        const ModelStorage& body = Access::storage(body_);
        data_ = body.data;
        data_.images.assign(model.images().begin(), model.images().end());
        storage_->meshes = body.meshes;
        storage_->parents_first = body.parents_first;
        storage_->added = Access::storage(model).added;
    }

    FlatModel run() {
        std::vector<std::shared_ptr<const AddOnRecord>> kept;
        for (std::size_t index = 0; index < wardrobe_.add_ons.size(); ++index) {
            if (is_needed(*wardrobe_.add_ons[index])) {
                kept.push_back(wardrobe_.add_ons[index]);
                add(index);
            }
        }
        for (Node& node : std::span(data_.nodes).subspan(body_.nodes().size())) {
            node.skin = node.skin == no_index ? no_index : add_skin(node.skin);
        }
        std::vector<std::string> said_before;
        data_.controls = join_controls(body_, kept, *storage_, said_before);
        state_covers();
        state_joint_offsets();
        add_clips();
        if (data_.nodes.size() > body_.nodes().size() + storage_->meshes.size() - body_.meshes().size() &&
            body_.humanoid() != HumanoidMap{}) {
            data_.humanoid = body_.humanoid();  // So that no joint of an add-on is taken for a bone.
        }
        return {require(finish_model(std::move(storage_), "controls")), std::move(node_origins_),
                std::move(material_origins_)};
    }

private:
    [[nodiscard]] bool is_needed(const AddOnRecord& record) const {
        bool has_mesh = false;
        for (std::uint32_t i = 0; i < record.garments.size() && options_.worn != nullptr; ++i) {
            if (record.garments[i] && model_.is_visible(*options_.worn, record.first_node + i)) {
                return true;
            }
            has_mesh = has_mesh || record.garments[i];
        }
        return !has_mesh || !record.controls.layers.empty();
    }

    void add(std::size_t index) {
        const AddOnRecord& record = *wardrobe_.add_ons[index];
        for (std::uint32_t i = 0; i < record.material_count; ++i) {
            materials_[record.first_material + i] = static_cast<std::uint32_t>(data_.materials.size());
            data_.materials.push_back(model_.materials()[record.first_material + i]);
            material_origins_.push_back({index, i});
        }
        for (std::uint32_t i = 0; i < record.own_nodes.size(); ++i) {
            Node node = model_.nodes()[record.first_node + i];
            node.parent = node.parent == no_index ? no_index : nodes_[node.parent];
            if (const auto& garment = record.garments[i]) {
                Mesh mesh = options_.follows ? model_.meshes()[node.mesh].source() : fit_garment(*garment, false);
                trim(mesh, garment->own.source().targets.size());
                node.mesh = static_cast<std::uint32_t>(storage_->meshes.size());
                storage_->meshes.push_back(deferred_mesh(std::move(mesh)));
            }
            nodes_[record.first_node + i] = static_cast<std::uint32_t>(data_.nodes.size());
            storage_->parents_first.push_back(nodes_[record.first_node + i]);
            data_.nodes.push_back(std::move(node));
            node_origins_.push_back({index, record.own_nodes[i]});
        }
    }

    void trim(Mesh& mesh, std::size_t own_targets) const {
        std::vector<MorphTarget> targets = std::exchange(mesh.targets, {});
        const std::vector<float> weights = std::exchange(mesh.weights, {});
        for (std::size_t i = 0; i < targets.size(); ++i) {
            if (i < own_targets || !targets[i].vertices.empty()) {
                mesh.targets.push_back(std::move(targets[i]));
                mesh.weights.push_back(weights[i]);
            }
        }
        for (Primitive& primitive : mesh.primitives) {
            primitive.material = primitive.material == no_index ? no_index : materials_[primitive.material];
        }
    }

    std::uint32_t add_skin(std::uint32_t index) {
        if (skins_[index] == no_index) {
            skins_[index] = static_cast<std::uint32_t>(data_.skins.size());
            for (std::uint32_t& joint : data_.skins.emplace_back(model_.skins()[index]).joints) {
                joint = nodes_[joint];
            }
        }
        return skins_[index];
    }

    /// For a look, only what it wears matters. Otherwise each pair that can be worn together does.
    [[nodiscard]] bool meets(ChoiceId id, std::uint32_t node) const {
        if (options_.worn != nullptr) {
            return is_chosen(model_, *options_.worn, id) && model_.is_visible(*options_.worn, node);
        }
        const std::vector<ChoiceId>& shown_by = Access::storage(model_).node_rules[node].shown_by;
        const auto clashes = [&](ChoiceId other) {
            return share_a_place(model_.default_appearance().part_slots(), id, other);
        };
        return model_.nodes()[node].in_scene && (shown_by.empty() || !std::ranges::all_of(shown_by, clashes));
    }

    void state_covers() {
        NameMap<std::size_t> uses;
        for (const Node& node : data_.nodes) {
            ++uses[node.name];
        }
        const auto parts = model_.default_appearance().part_slots();
        for (PartSlot& slot : data_.controls.parts) {
            const auto part = std::ranges::find(parts, slot.name, &PartSlot::name);
            for (PartChoice& choice : slot.choices) {
                const ChoiceId id{
                    static_cast<std::uint32_t>(part - parts.begin()),
                    static_cast<std::uint32_t>(std::ranges::find(part->choices, choice.name, &PartChoice::name) -
                                               part->choices.begin())};
                for (std::uint32_t node = 0; node < nodes_.size() && !choice.nodes.empty(); ++node) {
                    if (nodes_[node] != no_index && model_.nodes()[node].mesh != no_index && meets(id, node)) {
                        state_cover(found_cover(model_, id, node), nodes_[node], uses, choice);
                    }
                }
            }
        }
    }

    /// Controls find a node by its name, so one that has none, or shares it, is given its own.
    void state_cover(std::span<const glm::uvec2> ranges, std::uint32_t node, NameMap<std::size_t>& uses,
                     PartChoice& choice) {
        if (ranges.empty()) {
            return;
        }
        std::string& name = data_.nodes[node].name;
        if (name.empty() || uses[name] > 1) {
            if (!name.empty() && is_named_by_controls(name)) {
                return;
            }
            name = claim_unique_name(cat(name.empty() ? "node" : name, '.', node), uses);
        }
        const std::size_t count =
            options_.follows ? 0 : storage_->meshes[data_.nodes[node].mesh].source().positions.size();
        choice.hides.push_back({name, {ranges.begin(), ranges.end()}, static_cast<std::uint32_t>(count)});
    }

    [[nodiscard]] bool is_named_by_controls(const std::string& node) const {
        const auto names_it = [&](const PartChoice& choice) {
            return std::ranges::count(choice.nodes, node) +
                       std::ranges::count(choice.hides, node, &CoveredSkin::node) >
                   0;
        };
        return std::ranges::count(data_.controls.measurements, node, &MeasurementControl::node) > 0 ||
               std::ranges::any_of(data_.controls.parts, [&](const PartSlot& slot) {
                   return std::ranges::any_of(slot.choices, names_it);
               });
    }

    /// In a plain model, a joint that the table leaves out would stay behind.
    void state_joint_offsets() {
        std::vector<bool> is_joint(data_.nodes.size());
        for (const Skin& skin : data_.skins) {
            for (const std::uint32_t joint : skin.joints) {
                is_joint[joint] = true;
            }
        }
        for (std::size_t node = body_.nodes().size(); node < is_joint.size(); ++node) {
            std::uint32_t holder = data_.nodes[node].parent;
            while (holder != no_index && holder >= body_.nodes().size()) {
                holder = data_.nodes[holder].parent;
            }
            if (!is_joint[node] || holder == no_index) {
                continue;
            }
            for (TargetJoints& joints : std::span(data_.controls.joints).first(body_.controls().joints.size())) {
                const auto own = std::ranges::find(joints.offsets, body_.nodes()[holder].name, &JointOffset::joint);
                if (own != joints.offsets.end()) {
                    joints.offsets.push_back({data_.nodes[node].name, own->offset});
                }
            }
        }
    }

    void add_clips() {
        const auto first = static_cast<std::uint32_t>(body_.nodes().size());
        data_.clips.assign(model_.clips().begin(), model_.clips().end());
        for (Clip& clip : data_.clips) {
            std::erase_if(clip.joints, [&](const JointTrack& track) { return nodes_[track.node] == no_index; });
            for (JointTrack& track : clip.joints) {
                track.node = nodes_[track.node];
            }
            NameMap<WeightTrack> followed;
            for (WeightTrack& track : std::exchange(clip.tracks, {})) {
                if (track.node && *track.node < first) {
                    followed.emplace(track.target, track);
                } else if (track.node && *track.node < nodes_.size()) {
                    track.node = nodes_[static_cast<std::size_t>(*track.node)];
                }
                if (track.node != no_index) {
                    clip.tracks.push_back(std::move(track));
                }
            }
            for (std::uint32_t node = first; node < data_.nodes.size(); ++node) {
                if (data_.nodes[node].mesh == no_index) {
                    continue;
                }
                for (const MorphTarget& target : storage_->meshes[data_.nodes[node].mesh].source().targets) {
                    if (const auto track = followed.find(target.name); track != followed.end()) {
                        clip.tracks.emplace_back(track->second).node = node;
                    }
                }
            }
        }
        const auto is_empty = [](const Clip& clip) { return clip.tracks.empty() && clip.joints.empty(); };
        data_.clips.erase(
            std::remove_if(data_.clips.begin() + std::ssize(body_.clips()), data_.clips.end(), is_empty),
            data_.clips.end());
    }

    const Model& model_;
    const FlattenOptions& options_;
    const Wardrobe& wardrobe_;
    const Model& body_;
    std::shared_ptr<ModelStorage> storage_ = std::make_shared<ModelStorage>();
    ModelData& data_ = storage_->data;
    std::vector<std::uint32_t> nodes_;  // By the model's: the flat one's, or no_index. So are the next two.
    std::vector<std::uint32_t> skins_;
    std::vector<std::uint32_t> materials_;
    std::vector<Origin> node_origins_;
    std::vector<Origin> material_origins_;
};

}  // namespace

FlatModel flatten(const Model& model, const FlattenOptions& options) {
    if (!Access::storage(model).wardrobe) {
        return {model};
    }
    // One that is worn may name a colour or a part of one that is not.
    auto flat = guarded([&] { return Flattener(model, options).run(); });
    if (!flat && options.worn != nullptr && flat.error().code == ErrorCode::unknown_name) {
        return flatten(model, {.follows = options.follows});
    }
    return require(std::move(flat));
}

}  // namespace likeness::detail
