#include "core/geometry/mesh_math.hpp"
#include "core/humanoid/bones.hpp"
#include "core/layers/layer_rules.hpp"
#include "core/model/model_storage.hpp"
#include "core/support/access.hpp"
#include "core/support/errors.hpp"
#include "core/support/name_map.hpp"

namespace likeness::detail {
namespace {

using Indices = std::span<const std::uint32_t>;

/// Finds nodes or materials by name. glTF lets several share one.
class NameIndex {
public:
    NameIndex(std::string_view kind, std::vector<std::string> names) : kind_(kind), names_(std::move(names)) {
        for (std::uint32_t i = 0; i < names_.size(); ++i) {
            indices_[names_[i]].push_back(i);
        }
    }

    [[nodiscard]] Result<Indices> find(const std::string& name, const std::string& path) const {
        const auto found = indices_.find(name);
        if (found == indices_.end() || name.empty()) {
            return within<Indices>(path, unknown_name(kind_, name, names_));
        }
        return Indices(found->second);
    }

private:
    std::string_view kind_;
    std::vector<std::string> names_;
    NameMap<std::vector<std::uint32_t>> indices_;
};

class ControlsBinder {
public:
    explicit ControlsBinder(ModelStorage& storage)
        : storage_(storage),
          data_(storage.data),
          controls_(storage.data.controls),
          nodes_("node", names_of(data_.nodes)),
          materials_("material", names_of(data_.materials)),
          images_("image", names_of(data_.images)) {}

    Result<void> bind(MorphShapes shapes) {
        storage_.tints.resize(data_.materials.size());
        storage_.node_rules.resize(data_.nodes.size());
        for (std::uint32_t slot = 0; slot < controls_.colors.size(); ++slot) {
            LIKENESS_TRY(bind_color(slot));
        }
        add_detected_colors();
        for (std::uint32_t slot = 0; slot < controls_.parts.size(); ++slot) {
            for (std::uint32_t choice = 0; choice < controls_.parts[slot].choices.size(); ++choice) {
                LIKENESS_TRY(bind_choice({slot, choice}));
            }
        }
        for (const TargetJoints& joints : controls_.joints) {
            LIKENESS_TRY(bind_joints(joints, shapes.weights()));
        }
        for (std::size_t i = 0; i < controls_.measurements.size(); ++i) {
            LIKENESS_TRY(bind_measurement(controls_.measurements[i], cat("measurements[", i, ']')));
        }
        for (const BoneName& bone : controls_.humanoid) {
            LIKENESS_TRY(bind_bone(bone));
        }
        return Access::appearance_of(std::move(shapes), controls_, data_.controls.colors.size())
            .map([&](Appearance appearance) { storage_.appearance = std::move(appearance); });
    }

private:
    Result<void> bind_color(std::uint32_t index) {
        ColorSlot& slot = controls_.colors[index];
        const std::string path = cat("colors[", index, "].materials");
        const bool restyles = slot.default_color || !slot.same_as.empty();
        for (const std::string& name : slot.materials) {
            const auto materials = materials_.find(name, path);
            LIKENESS_TRY(materials);
            for (const std::uint32_t material : *materials) {
                if (storage_.tints[material].slot != no_index) {
                    return invalid(path, ": material ", quote(name), " has a colour slot already");
                }
                const Color own = from_linear(data_.materials[material].base_color);
                if (slot.same_as.empty()) {
                    slot.default_color = slot.default_color.value_or(own);
                }
                storage_.tints[material] = {index, restyles ? own : slot.default_color};
            }
        }
        return {};
    }

    void add_detected_colors() {
        NameMap<std::size_t> taken;
        for (const ColorSlot& slot : controls_.colors) {
            taken.emplace(slot.name, 1);
        }
        for (std::size_t i = 0; i < data_.materials.size(); ++i) {
            const Material& material = data_.materials[i];
            if (storage_.tints[i].slot == no_index) {
                const Color own = from_linear(material.base_color);
                storage_.tints[i] = {static_cast<std::uint32_t>(controls_.colors.size()), own};
                controls_.colors.push_back(
                    {.name = claim_unique_name(material.name.empty() ? cat("material.", i) : material.name, taken),
                     .materials = {material.name},
                     .default_color = own});
            }
        }
    }

    Result<void> check_vertex(std::uint32_t node, std::uint32_t vertex, const std::string& path) const {
        const std::uint32_t mesh = data_.nodes[node].mesh;
        const std::size_t count = mesh == no_index ? 0 : Access::draft(storage_.meshes[mesh]).positions.size();
        if (vertex >= count) {
            return invalid(path, ": no vertex ", vertex, " on node ", quote(data_.nodes[node].name), ", which has ",
                           count);
        }
        return {};
    }

    Result<void> bind_choice(ChoiceId id) {
        const PartChoice& choice = controls_.parts[id.slot].choices[id.choice];
        for (const std::string& name : choice.nodes) {
            const auto nodes = nodes_.find(name, cat("parts[", id.slot, "].choices.", printable(choice.name)));
            LIKENESS_TRY(nodes);
            for (const std::uint32_t node : *nodes) {
                storage_.node_rules[node].shown_by.push_back(id);
            }
        }
        if (!choice.icon.empty()) {
            LIKENESS_TRY(
                images_.find(choice.icon, cat("parts[", id.slot, "].choices.", printable(choice.name), ".icon")));
        }
        const std::string path = cat("parts[", id.slot, "].hides.", printable(choice.name));
        for (const CoveredSkin& skin : choice.hides) {
            const auto nodes = nodes_.find(skin.node, path);
            LIKENESS_TRY(nodes);
            for (const std::uint32_t node : *nodes) {
                for (const glm::uvec2 range : skin.vertices) {
                    if (range.x > range.y) {
                        return invalid(path, ": the range [", range.x, ", ", range.y, "] runs backwards");
                    }
                    LIKENESS_TRY(check_vertex(node, range.y, path));
                }
                storage_.node_rules[node].coverings.push_back({id, skin.vertices});
            }
        }
        return {};
    }

    Result<void> bind_joints(const TargetJoints& joints, const MorphWeights& weights) {
        const std::string path = cat("joints.", printable(joints.target));
        LIKENESS_TRY(within(path, weights.handle(joints.target)));
        auto& moves = storage_.joint_moves[joints.target];
        for (const JointOffset& joint : joints.offsets) {
            const auto nodes = nodes_.find(joint.joint, path);
            LIKENESS_TRY(nodes);
            if (!all_moderate<glm::vec3>({&joint.offset, 1})) {
                return invalid(path, ": the offset of ", quote(joint.joint), " must be finite");
            }
            for (const std::uint32_t node : *nodes) {
                moves.push_back({node, joint.offset});
            }
        }
        return {};
    }

    Result<void> bind_measurement(const MeasurementControl& measurement, const std::string& path) {
        if (measurement.name.empty() || !measurement_names_.insert(measurement.name).second) {
            return invalid(path, ".name: ", quote(measurement.name), " is empty or used twice");
        }
        const auto nodes = nodes_.find(measurement.node, path + ".node");
        LIKENESS_TRY(nodes);
        const auto node = std::find_if(nodes->begin(), nodes->end(),
                                       [&](std::uint32_t i) { return data_.nodes[i].mesh != no_index; });
        if (node == nodes->end()) {
            return invalid(path, ".node: ", quote(measurement.node), " has no mesh");
        }
        if (measurement.kind != MeasurementKind::height && measurement.vertices.size() < 2) {
            return invalid(path, ".vertices: a distance or girth needs at least two");
        }
        for (const std::uint32_t vertex : measurement.vertices) {
            LIKENESS_TRY(check_vertex(*node, vertex, path + ".vertices"));
        }
        storage_.measured_nodes.push_back(*node);
        return {};
    }

    Result<void> bind_bone(const BoneName& named) {
        if (index_of(named.bone) >= human_bone_count) {
            return invalid("humanoid: there is no bone number ", index_of(named.bone));
        }
        const std::string path = cat("humanoid.", name_of(named.bone));
        std::optional<std::uint32_t> node;
        if (!named.node.empty()) {
            const auto nodes = nodes_.find(named.node, path);
            LIKENESS_TRY(nodes);
            // Exporters give a rigid piece the name of the joint that carries it.
            const auto joint =
                std::ranges::find(*nodes, no_index, [&](std::uint32_t i) { return data_.nodes[i].mesh; });
            node = joint == nodes->end() ? nodes->front() : *joint;
        }
        for (const auto& [bone, other] : storage_.named_bones) {
            if (bone == named.bone) {
                return invalid(path, ": it is given twice");
            }
            if (node && other == node) {
                return invalid(path, ": node ", quote(named.node), " is ", name_of(bone), " already");
            }
        }
        storage_.named_bones.emplace_back(named.bone, node);
        return {};
    }

    ModelStorage& storage_;
    const ModelData& data_;
    Controls controls_;  // Gains what is detected.
    NameIndex nodes_;
    NameIndex materials_;
    NameIndex images_;
    NameSet measurement_names_;
};

}  // namespace

std::vector<std::string> images_named_by(const Controls& controls) {
    std::vector<std::string> names;
    for (const PartSlot& slot : controls.parts) {
        for (const PartChoice& choice : slot.choices) {
            names.push_back(choice.icon);
        }
    }
    for (const TextureLayer& layer : controls.layers) {
        names.push_back(layer.image);
    }
    std::erase(names, "");
    return names;
}

Result<void> bind_controls(ModelStorage& storage, MorphShapes shapes) {
    LIKENESS_TRY(ControlsBinder(storage).bind(std::move(shapes)));
    return check_texture_layers(storage.data, storage.meshes, storage.appearance);
}

}  // namespace likeness::detail
