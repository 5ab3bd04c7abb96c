#include <likeness/core/pose.hpp>

#include "core/geometry/mesh_math.hpp"
#include "core/humanoid/rig.hpp"
#include "core/support/access.hpp"
#include "core/support/refusal.hpp"
#include "core/wardrobe/joint_match.hpp"
#include "core/wardrobe/wardrobe.hpp"

#include <glm/ext/matrix_relational.hpp>

#include <algorithm>
#include <ranges>
#include <utility>

namespace likeness::detail {
namespace {

bool is_same_skin(const Skin& first, const Skin& second) {
    const auto is_close = [](const glm::mat4& one, const glm::mat4& other) {
        return glm::all(glm::equal(one, other, 2e-5F * glm::length(one[0])));
    };
    return first.joints == second.joints && std::ranges::equal(first.inverse_binds, second.inverse_binds, is_close);
}

class NodeAdder {
public:
    NodeAdder(const Model& add_on, Assembly& assembly, AddOnRecord& record, AddOnNames& names)
        : add_on_(add_on),
          own_(add_on.nodes()),
          order_(Access::storage(add_on).parents_first),
          assembly_(assembly),
          wearer_(*assembly.wearer),
          data_(assembly.storage.data),
          record_(record),
          names_(names),
          match_(match_joints(wearer_, add_on)),
          placed_(match_.body_nodes),
          holders_(own_.size(), no_index),
          kept_(own_.size()),
          skins_(add_on.skins().size(), no_index) {}

    void add() {
        attach_props();
        find_holders();
        for (const std::uint32_t node : order_) {
            if (kept_[node]) {
                add_node(node);
            }
        }
        for (std::size_t i = 0; i < record_.own_nodes.size(); ++i) {
            if (record_.garments[i] && record_.garments[i]->hold == Hold::own_skin) {
                data_.nodes[record_.first_node + i].skin = add_skin(own_[record_.own_nodes[i]].skin);
            }
        }
        name_groups();
        add_clips();
    }

private:
    [[nodiscard]] bool is_matched(std::uint32_t node) const { return match_.body_nodes[node] != no_index; }
    [[nodiscard]] const Mesh& mesh_at(std::uint32_t node) const {
        return add_on_.meshes()[own_[node].mesh].source();
    }
    [[nodiscard]] bool is_skinned(std::uint32_t node) const {
        return own_[node].skin != no_index && !mesh_at(node).joints.empty();
    }

    /// The first of the body's joints that a mesh node's skin has, or no_index.
    [[nodiscard]] std::uint32_t skin_root(std::uint32_t node) const {
        if (!is_skinned(node)) {
            return no_index;
        }
        const std::vector<std::uint32_t>& joints = add_on_.skins()[own_[node].skin].joints;
        const auto found = std::ranges::find_if(joints, [&](std::uint32_t joint) { return is_matched(joint); });
        return found == joints.end() ? no_index : match_.body_nodes[*found];
    }

    /// The origin of the add-on's scene goes to the joint.
    void attach_props() {
        std::vector<std::optional<glm::mat4>> shifts(own_.size());
        for (const auto& [name, joint] : stored_controls(add_on_).attach) {
            const auto bone = find_human_bone(joint);
            const bool has_bone = bone && wearer_.body.humanoid()[*bone];
            const auto named = std::ranges::find(wearer_.body.nodes(), joint, &Node::name);
            if (!has_bone && named == wearer_.body.nodes().end()) {
                require(
                    within<void>(cat("attach.", printable(name)),
                                 unknown_name("joint or bone of the body", joint, names_of(wearer_.body.nodes()))));
            }
            const auto holder = has_bone ? *wearer_.body.humanoid()[*bone]
                                         : static_cast<std::uint32_t>(named - wearer_.body.nodes().begin());
            const glm::mat4& world = wearer_.pose.world[holder];
            const auto node = static_cast<std::size_t>(std::ranges::find(own_, name, &Node::name) - own_.begin());
            if (node == own_.size()) {
                require(within<void>("attach", unknown_name("node", name, names_of(own_))));
            }
            holders_[node] = holder;
            shifts[node] =
                compose({origin_of(world), has_bone ? rig_of(wearer_.body).frame(wearer_.pose.world, *bone)
                                                    : decompose(world).rotation});
        }
        for (const std::uint32_t node : order_) {
            if (own_[node].parent != no_index && !shifts[node]) {
                shifts[node] = shifts[own_[node].parent];
            }
            match_.world[node] = shifts[node].value_or(glm::mat4(1)) * match_.world[node];
        }
    }

    /// Keeps the meshes, and the nodes that hang from the body's joints and carry anything.
    void find_holders() {
        for (std::uint32_t node = 0; node < own_.size(); ++node) {
            kept_[node] = own_[node].mesh != no_index && own_[node].in_scene;
        }
        std::vector<std::uint32_t> roots(own_.size(), no_index);
        for (std::uint32_t node = 0; node < own_.size(); ++node) {
            const std::uint32_t root =
                own_[node].mesh != no_index && own_[node].in_scene ? skin_root(node) : no_index;
            if (root == no_index) {
                continue;
            }
            for (const std::uint32_t joint : add_on_.skins()[own_[node].skin].joints) {
                kept_[joint] = !is_matched(joint);
                roots[joint] = root;
            }
        }
        for (const std::uint32_t node : order_) {
            const std::uint32_t parent = own_[node].parent;
            if (holders_[node] == no_index && parent != no_index) {
                holders_[node] = is_matched(parent) ? match_.body_nodes[parent] : holders_[parent];
            }
            if (holders_[node] == no_index && !is_matched(node)) {
                holders_[node] = roots[node];
            }
            // A prop's own nodes, such as a blade's tip, come with it.
            kept_[node] = kept_[node] || (parent != no_index && kept_[parent] && holders_[parent] != no_index &&
                                          !is_matched(node) && own_[node].in_scene);
        }
        for (const std::uint32_t node : std::views::reverse(order_)) {
            const std::uint32_t parent = own_[node].parent;
            if (kept_[node] && parent != no_index && !is_matched(parent) && holders_[parent] == holders_[node] &&
                holders_[node] != no_index) {
                kept_[parent] = true;
            }
        }
    }

    [[nodiscard]] Hold hold_of(std::uint32_t node) const {
        if (skin_root(node) != no_index) {
            return Hold::own_skin;
        }
        if (holders_[node] != no_index && !is_skinned(node)) {
            return Hold::rigid;
        }
        return wearer_.skin.joints.empty() ? Hold::body_node : Hold::body_skin;
    }

    void add_node(std::uint32_t index) {
        const Node& own = own_[index];
        const bool has_mesh = own.mesh != no_index && own.in_scene;
        const std::shared_ptr<const Garment> garment = has_mesh ? make_garment(index) : nullptr;
        std::string name = own.name.empty() && has_mesh ? mesh_at(index).name : own.name;
        Node node{claim_unique_name(name.empty() ? record_.name : name, assembly_.node_names)};
        if (!garment || garment->hold == Hold::rigid) {
            const bool on_own_node =
                own.parent != no_index && kept_[own.parent] && holders_[own.parent] == holders_[index];
            node.parent = on_own_node ? placed_[own.parent] : holders_[index];
            node.transform =
                on_own_node ? own.transform : invert(wearer_.pose.world[node.parent]) * match_.world[index];
        } else if (garment->hold == Hold::body_node) {
            node.parent = wearer_.main_node;
        } else {
            node.parent = parent_of_skinned();
            node.skin = garment->hold == Hold::body_skin ? shared_skin() : no_index;
        }
        if (garment) {
            node.mesh = static_cast<std::uint32_t>(assembly_.storage.meshes.size());
            assembly_.storage.meshes.push_back(deferred_mesh(
                {{garment, &garment->own.source()},
                 garment->targets,
                 [garment] { return fit_garment(*garment); },
                 record_.first_material,
                 Access::is_compact(wearer_.body.meshes()[wearer_.body.nodes()[wearer_.main_node].mesh])}));
        }
        if (!all_moderate<glm::mat4>({&node.transform, 1})) {
            refuse(ErrorCode::invalid_argument, "node ", quote(own.name), " is too far from its joint");
        }
        names_.nodes[own.name].push_back(node.name);
        placed_[index] = static_cast<std::uint32_t>(data_.nodes.size());
        assembly_.storage.parents_first.push_back(placed_[index]);
        data_.nodes.push_back(std::move(node));
        record_.own_nodes.push_back(index);
        record_.garments.push_back(garment);
    }

    /// Beside the body's mesh, so that a scene with one root still has one.
    [[nodiscard]] std::uint32_t parent_of_skinned() const {
        const auto nodes = wearer_.body.nodes();
        const bool is_the_root =
            nodes[wearer_.main_node].parent == no_index && std::ranges::count(nodes, no_index, &Node::parent) == 1;
        return is_the_root ? wearer_.main_node : nodes[wearer_.main_node].parent;
    }

    [[nodiscard]] std::shared_ptr<const Garment> make_garment(std::uint32_t node) {
        if (wearer_.nodes.empty()) {
            refuse(ErrorCode::invalid_argument, "the body has no surface to wear it on");
        }
        Garment garment{add_on_.meshes()[own_[node].mesh], assembly_.wearer, hold_of(node), record_.first_material};
        garment.transform = match_.world[node];
        if (is_skinned(node)) {
            const Skin& skin = add_on_.skins()[own_[node].skin];
            for (std::size_t joint = 0; joint < skin.joints.size(); ++joint) {
                garment.joints.push_back(match_.world[skin.joints[joint]] * skin.inverse_binds[joint]);
            }
            if (garment.hold != Hold::own_skin) {
                assembly_.warnings.push_back(cat("the body has none of the joints of ", quote(own_[node].name),
                                                 ", such as ",
                                                 quote(skin.joints.empty() ? "" : own_[skin.joints[0]].name),
                                                 ", so it loses them and follows the body's skin"));
            }
        }
        list_targets(node, garment);
        if (garment.hold != Hold::rigid) {
            check_is_worn(node, garment);
        }
        return std::make_shared<const Garment>(std::move(garment));
    }

    /// A target that the body has too starts where the body's does.
    void list_targets(std::uint32_t node, Garment& garment) const {
        const Mesh& mesh = mesh_at(node);
        if (mesh.targets.empty() && garment.hold != Hold::rigid) {
            garment.targets = wearer_.targets;
            return;
        }
        garment.weights = file_weights(own_[node], mesh);
        TargetList list;
        NameMap<std::size_t> places;
        for (std::size_t target = 0; target < mesh.targets.size(); ++target) {
            places.emplace(mesh.targets[target].name, target);
            list.push_back({mesh.targets[target].name, garment.weights[target]});
        }
        for (const NamedValue& target : *wearer_.targets) {
            if (const auto place = places.find(target.name); place != places.end()) {
                const TargetBinding first =
                    wearer_.body.default_appearance().shapes().weights().bindings(target.name).front();
                list[place->second].value = target.value;
                garment.weights[place->second] = wearer_.weights.of_node(first.node).weights[first.index];
            } else if (garment.hold != Hold::rigid) {
                list.push_back(target);
            }
        }
        std::uint64_t hash = hash_text("");
        for (const NamedValue& target : list) {
            hash = hash_text(target.name + '\0', hash);
        }
        const bool has_own = garment.hold == Hold::rigid || list.size() != wearer_.targets->size();
        garment.targets = std::make_shared<const TargetList>(std::move(list));
        const auto& first =
            has_own ? garment.targets : assembly_.target_lists.emplace(hash, garment.targets).first->second;
        if (std::ranges::equal(*first, *garment.targets, {}, &NamedValue::name, &NamedValue::name)) {
            garment.targets = first;
        }
    }

    /// Catches a garment in other units, or left at another origin.
    void check_is_worn(std::uint32_t node, const Garment& garment) {
        const Bounds& body = wearer_.bounds;
        const std::vector<glm::vec3> positions = morphed_positions(mesh_at(node), garment.weights);
        Bounds own;
        int balance = 0;
        for (std::size_t vertex = 0; vertex < positions.size(); vertex += positions.size() / 256 + 1) {
            const glm::vec3 point = garment.to_scene(vertex) * glm::vec4(positions[vertex], 1);
            own.include(point);
            balance +=
                glm::distance(point, glm::clamp(point, body.min, body.max)) < glm::distance(body.min, body.max) / 4
                    ? 1
                    : -1;
        }
        const std::string name = quote(own_[node].name.empty() ? mesh_at(node).name : own_[node].name);
        if (balance < 0) {
            refuse(ErrorCode::invalid_argument, "mesh ", name,
                   " of the garment lies far from the body; give both the same units and origin, with +Y up");
        }
        if (!own.empty() && std::max(glm::length(own.min), glm::length(own.max)) < 0.03F * wearer_.size) {
            assembly_.warnings.push_back(
                cat("mesh ", name, " is tiny and lies at the body's origin; give both the same units"));
        }
    }

    std::uint32_t shared_skin() {
        if (assembly_.shared_skin == no_index) {
            assembly_.shared_skin = static_cast<std::uint32_t>(data_.skins.size());
            data_.skins.push_back(wearer_.skin);
        }
        return assembly_.shared_skin;
    }

    /// Its meshes stay in their own space, and the inverse binds make up for the axes of the body's joints.
    std::uint32_t add_skin(std::uint32_t index) {
        if (skins_[index] != no_index) {
            return skins_[index];
        }
        Skin skin = add_on_.skins()[index];
        for (std::size_t i = 0; i < skin.joints.size(); ++i) {
            const std::uint32_t joint = std::exchange(skin.joints[i], placed_[skin.joints[i]]);
            if (is_matched(joint)) {
                skin.inverse_binds[i] =
                    invert(wearer_.pose.world[skin.joints[i]]) * match_.world[joint] * skin.inverse_binds[i];
            }
        }
        if (!all_moderate<glm::mat4>(skin.inverse_binds)) {
            refuse(ErrorCode::invalid_argument, "skin ", index, " is too far from the body's joints");
        }
        // Each skin costs every pose its matrices, and the items of a set bring the same one.
        const auto same =
            std::ranges::find_if(data_.skins, [&](const Skin& other) { return is_same_skin(skin, other); });
        skins_[index] = static_cast<std::uint32_t>(same - data_.skins.begin());
        if (same == data_.skins.end()) {
            data_.skins.push_back(std::move(skin));
        }
        return skins_[index];
    }

    /// Only the groups that a choice shows are worth the search.
    void name_groups() {
        NameSet listed;
        for (const PartSlot& slot : stored_controls(add_on_).parts) {
            for (const PartChoice& choice : slot.choices) {
                listed.insert(choice.nodes.begin(), choice.nodes.end());
            }
        }
        for (std::size_t i = 0; i < record_.own_nodes.size() && !listed.empty(); ++i) {
            for (std::uint32_t group = own_[record_.own_nodes[i]].parent; group != no_index && record_.garments[i];
                 group = own_[group].parent) {
                if (listed.contains(own_[group].name)) {
                    names_.nodes[own_[group].name].push_back(data_.nodes[record_.first_node + i].name);
                }
            }
        }
    }

    /// It keeps the tracks of what is its own. A clip joins the model's of the same name.
    void add_clips() {
        const MorphWeights& body_targets = wearer_.body.default_appearance().shapes().weights();
        for (Clip clip : add_on_.clips()) {
            std::erase_if(clip.tracks, [&](const WeightTrack& track) {
                return body_targets.contains(track.target) ||
                       (track.node &&
                        (*track.node >= own_.size() || !kept_[static_cast<std::size_t>(*track.node)]));
            });
            const std::size_t dropped = std::erase_if(clip.joints, [&](const JointTrack& track) {
                return !kept_[track.node] ||
                       data_.nodes[placed_[track.node]].transform != own_[track.node].transform;
            });
            if (dropped > 0 && std::ranges::count(wearer_.body.clips(), clip.name, &Clip::name) == 0) {
                assembly_.warnings.push_back(cat("clip ", quote(clip.name), " loses ", dropped,
                                                 " tracks of the body's joints, or of nodes on them; open the file "
                                                 "as motion (--motion) to play it"));
            }
            if (clip.tracks.empty() && clip.joints.empty()) {
                continue;
            }
            auto joined = std::ranges::find(data_.clips, clip.name, &Clip::name);
            if (joined == data_.clips.end()) {
                joined = data_.clips.insert(joined, Clip{clip.name});
            }
            for (WeightTrack& track : clip.tracks) {
                track.node = track.node ? std::optional<NodeId>(placed_[static_cast<std::size_t>(*track.node)])
                                        : std::nullopt;
                joined->tracks.push_back(std::move(track));
            }
            for (JointTrack& track : clip.joints) {
                track.node = placed_[track.node];
                joined->joints.push_back(std::move(track));
            }
        }
    }

    const Model& add_on_;
    std::span<const Node> own_;
    const std::vector<std::uint32_t>& order_;
    Assembly& assembly_;
    const Wearer& wearer_;
    ModelData& data_;
    AddOnRecord& record_;
    AddOnNames& names_;
    JointMatch match_;
    // By the add-on's node.
    std::vector<std::uint32_t> placed_;   // Its index in the model.
    std::vector<std::uint32_t> holders_;  // The body's joint that it hangs from.
    std::vector<bool> kept_;
    std::vector<std::uint32_t> skins_;  // By its skin: the one in the model.
};

}  // namespace

void add_nodes(const Model& add_on, Assembly& assembly, AddOnRecord& record, AddOnNames& names) {
    record.first_node = static_cast<std::uint32_t>(assembly.storage.data.nodes.size());
    NodeAdder(add_on, assembly, record, names).add();
}

}  // namespace likeness::detail
