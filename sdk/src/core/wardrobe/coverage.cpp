#include "core/wardrobe/coverage.hpp"

#include "core/geometry/mesh_math.hpp"
#include "core/humanoid/bones.hpp"
#include "core/names/words.hpp"
#include "core/pose/placement.hpp"
#include "core/pose/transform.hpp"
#include "core/support/access.hpp"
#include "core/wardrobe/wardrobe.hpp"

#include <algorithm>
#include <iterator>

namespace likeness::detail {
namespace {

bool is_hair(std::string_view name) {
    return std::ranges::any_of(split_words(name),
                               [](const Word& word) { return is_listed("hair hairstyle beard wig", word.text); });
}

class CoverFinder {
public:
    explicit CoverFinder(const Model& model)
        : model_(model),
          storage_(Access::storage(model)),
          wardrobe_(*storage_.wardrobe),
          cache_(*wardrobe_.covers) {}

    /// Cheap, and reads no mesh.
    [[nodiscard]] bool may_cover(ChoiceId id, std::uint32_t node) const {
        const std::vector<PartSlot>& own_parts = wardrobe_.body.controls().parts;
        const PartChoice& choice = choice_of(id);
        const bool is_added = id.slot >= own_parts.size() || id.choice >= own_parts[id.slot].choices.size();
        const Garment* garment = garment_of(node);
        return !choice.nodes.empty() && !choice.hides_nothing && (is_added || garment != nullptr) &&
               (garment == nullptr || garment->hold != Hold::rigid) && slot_of(node) != id.slot &&
               std::ranges::count(choice.hides, model_.nodes()[node].name, &CoveredSkin::node) == 0;
    }

    [[nodiscard]] std::vector<glm::uvec2> find(ChoiceId id, std::uint32_t node) {
        const std::string& part = parts()[id.slot].name;
        const bool is_garment = slot_of(node) != no_index;
        if (is_garment && (is_hair(part) || is_hair(choice_of(id).name))) {
            return {};
        }
        auto& outer = cache_.outer[{id.slot, id.choice}];
        if (!outer) {
            outer = make_outer(id);
        }
        auto& inner = cache_.inner[node];
        if (!inner) {
            inner = make_inner(node);
        }
        return ranges_of(find_covered(*inner, *outer, wardrobe_.wearer->size));
    }

private:
    [[nodiscard]] std::span<const PartSlot> parts() const { return model_.default_appearance().part_slots(); }
    [[nodiscard]] const PartChoice& choice_of(ChoiceId id) const { return parts()[id.slot].choices[id.choice]; }

    /// Null for the body's nodes.
    [[nodiscard]] const Garment* garment_of(std::uint32_t node) const {
        const auto after = std::ranges::upper_bound(wardrobe_.add_ons, node, {},
                                                    [](const auto& record) { return record->first_node; });
        return after == wardrobe_.add_ons.begin() ? nullptr
                                                  : after[-1]->garments[node - after[-1]->first_node].get();
    }

    /// The part that shows a node, or no_index.
    [[nodiscard]] std::uint32_t slot_of(std::uint32_t node) const {
        while (node != no_index && storage_.node_rules[node].shown_by.empty()) {
            node = model_.nodes()[node].parent;
        }
        return node == no_index ? no_index : storage_.node_rules[node].shown_by[0].slot;
    }

    [[nodiscard]] bool is_shown_by(ChoiceId id, std::uint32_t node) const {
        const auto is_it = [&](ChoiceId other) { return other.slot == id.slot && other.choice == id.choice; };
        while (node != no_index && std::ranges::none_of(storage_.node_rules[node].shown_by, is_it)) {
            node = model_.nodes()[node].parent;
        }
        return node != no_index;
    }

    [[nodiscard]] bool is_on_head(std::uint32_t node) const {
        const std::uint32_t head = model_.humanoid()[HumanBone::head].value_or(no_index);
        while (node != no_index && node != head) {
            node = model_.nodes()[node].parent;
        }
        return node != no_index;
    }

    /// By vertex: whether the joints that `counts` accepts carry most of it.
    template <class Counts>
    [[nodiscard]] std::vector<bool> carried_by(std::uint32_t node, Counts counts) const {
        const Mesh& mesh = model_.meshes()[model_.nodes()[node].mesh].geometry();
        const std::uint32_t skin = model_.nodes()[node].skin;
        std::vector<bool> carried(mesh.positions.size(), counts(model_.nodes()[node].parent));
        if (skin != no_index && !mesh.joints.empty()) {
            const std::vector<std::uint32_t>& joints = model_.skins()[skin].joints;
            std::vector<bool> counted(joints.size());
            std::transform(joints.begin(), joints.end(), counted.begin(), counts);
            for (std::size_t vertex = 0; vertex < carried.size(); ++vertex) {
                float sum = 0;
                for (int i = 0; i < 4; ++i) {
                    sum += mesh.joint_weights[vertex][i] != 0 && counted[mesh.joints[vertex][i]]
                               ? mesh.joint_weights[vertex][i]
                               : 0;
                }
                carried[vertex] = sum > 0.5F;
            }
        }
        return carried;
    }

    [[nodiscard]] std::vector<bool> on_head(std::uint32_t node) const {
        return carried_by(node, [&](std::uint32_t joint) { return is_on_head(joint); });
    }

    /// By vertex: whether it may leave the skin, with a joint or a target of the add-on's own.
    [[nodiscard]] std::vector<bool> loose_vertices(std::uint32_t node, const Mesh& mesh,
                                                   const Placement& placement) const {
        std::vector<bool> loose = carried_by(
            node, [&](std::uint32_t joint) { return joint != no_index && joint >= wardrobe_.body.nodes().size(); });
        for (std::size_t index = 0; index < mesh.targets.size(); ++index) {
            if (wardrobe_.body.default_appearance().shapes().weights().contains(mesh.targets[index].name)) {
                continue;
            }
            visit_target(model_.meshes()[model_.nodes()[node].mesh], index, [&](const MorphTarget& target) {
                for (std::size_t i = 0; i < target.positions.size(); ++i) {
                    const glm::vec3 move = glm::mat3(placement.matrix(target.vertices[i])) * target.positions[i];
                    loose[target.vertices[i]] =
                        loose[target.vertices[i]] || glm::length(move) > 0.01F * wardrobe_.wearer->size;
                }
            });
        }
        return loose;
    }

    [[nodiscard]] bool is_opaque(const Primitive& primitive) const {
        if (primitive.material == no_index) {
            return true;
        }
        const Material& material = model_.materials()[primitive.material];
        return material.alpha_mode == AlphaMode::opaque && material.transmission == 0;
    }

    void append(std::uint32_t node, bool only_covering, std::vector<glm::vec3>& positions,
                std::vector<std::uint32_t>& triangles) {
        if (pose_.world.empty()) {
            pose_ = rest_pose(model_);
            static_cast<void>(weights_.update(model_.default_appearance().shapes()));
        }
        const Mesh& mesh = model_.meshes()[model_.nodes()[node].mesh].geometry();
        const Placement placement(model_, pose_, node);
        const std::vector<bool> loose = only_covering ? loose_vertices(node, mesh, placement) : std::vector<bool>();
        for (const Primitive& primitive : mesh.primitives) {
            if (primitive.topology == Topology::triangles && !primitive.indices.empty() &&
                (!only_covering || is_opaque(primitive))) {
                append_triangles(uncovered_faces(primitive, loose), positions.size(),
                                 glm::determinant(placement.matrix(0)) < 0, triangles);
            }
        }
        std::ranges::copy(placement.positions(weights_.of_node(node).weights), std::back_inserter(positions));
    }

    [[nodiscard]] std::unique_ptr<const InnerLayer> make_inner(std::uint32_t node) {
        std::vector<glm::vec3> positions;
        std::vector<std::uint32_t> triangles;
        append(node, false, positions, triangles);
        auto inner = std::make_unique<InnerLayer>(std::move(positions), triangles);
        inner->outwards = inner->normals;
        inner->on_head = on_head(node);
        const std::uint32_t slot = slot_of(node);
        const Wearer& wearer = *wardrobe_.wearer;
        if (is_hair(model_.nodes()[node].name) || (slot != no_index && is_hair(parts()[slot].name))) {
            inner->kind = Wearing::hair;
        } else if (!std::ranges::binary_search(wearer.nodes, node)) {
            inner->kind = Wearing::cloth;
        }
        // Linings and strands face every way, so it is the body that says which way is out.
        const auto head = model_.humanoid()[HumanBone::head];
        for (std::size_t vertex = 0; vertex < inner->positions.size() && inner->kind != Wearing::skin; ++vertex) {
            const glm::vec3& point = inner->positions[vertex];
            const IndexedShell& skin = wearer.shell();
            const glm::vec3 away = inner->kind == Wearing::hair && head && inner->on_head[vertex]
                                       ? point - origin_of(pose_.world[*head]) - upward * (0.04F * wearer.size)
                                       : skin.index.nearest(point).blend(skin.normals);
            inner->outwards[vertex] = unit_or(away, inner->normals[vertex], 1e-9F);
        }
        return inner;
    }

    /// A prop moves over the skin with its joint, unless that is the head.
    [[nodiscard]] std::unique_ptr<const OuterLayer> make_outer(ChoiceId id) {
        std::ptrdiff_t on_the_head = 0;
        std::vector<glm::vec3> positions;
        std::vector<std::uint32_t> triangles;
        for (std::uint32_t node = 0; node < model_.nodes().size(); ++node) {
            if (model_.nodes()[node].mesh == no_index || !is_shown_by(id, node)) {
                continue;
            }
            if (const Garment* garment = garment_of(node);
                garment == nullptr || garment->hold != Hold::rigid || is_on_head(node)) {
                append(node, true, positions, triangles);
                on_the_head += std::ranges::count(on_head(node), true);
            }
        }
        auto outer = std::make_unique<OuterLayer>(std::move(positions), triangles);
        outer->is_headgear = !model_.humanoid()[HumanBone::head] || 10 * on_the_head > std::ssize(outer->positions);
        return outer;
    }

    const Model& model_;
    const ModelStorage& storage_;
    const Wardrobe& wardrobe_;
    CoverCache& cache_;
    BindPose pose_;
    EffectiveWeights weights_;
};

}  // namespace

std::span<const glm::uvec2> found_cover(const Model& model, ChoiceId outer, std::uint32_t node) {
    CoverFinder finder(model);
    if (!finder.may_cover(outer, node)) {
        return {};
    }
    CoverCache& cache = *Access::storage(model).wardrobe->covers;
    const std::scoped_lock locked(cache.lock);
    const std::array key{outer.slot, outer.choice, node};
    if (!cache.found.contains(key)) {
        cache.found.emplace(key, finder.find(outer, node));
    }
    return cache.found.at(key);
}

void add_found_cover(const Model& model, const Appearance& appearance, std::uint32_t node,
                     std::vector<bool>& covered) {
    const auto parts = model.default_appearance().part_slots();
    const std::uint32_t mesh = model.nodes()[node].mesh;
    for (std::uint32_t slot = 0; slot < parts.size() && mesh != no_index; ++slot) {
        for (std::uint32_t choice = 0; choice < parts[slot].choices.size(); ++choice) {
            if (!is_chosen(model, appearance, {slot, choice})) {
                continue;
            }
            for (const glm::uvec2 range : found_cover(model, {slot, choice}, node)) {
                covered.resize(Access::draft(model.meshes()[mesh]).positions.size());
                std::fill(covered.begin() + range.x, covered.begin() + range.y + 1, true);
            }
        }
    }
}

}  // namespace likeness::detail
