#include "core/faces/aliases.hpp"
#include "core/support/access.hpp"
#include "core/support/refusal.hpp"
#include "core/wardrobe/wardrobe.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

namespace likeness::detail {
namespace {

/// A name that is not the add-on's own is taken to be the body's.
std::vector<std::string> renamed(const Renamed& names, const std::string& name) {
    const auto found = names.find(name);
    return found == names.end() ? std::vector{name} : found->second;
}

void rename_all(const Renamed& names, std::vector<std::string>& list) {
    for (const std::string& name : std::exchange(list, {})) {
        std::ranges::move(renamed(names, name), std::back_inserter(list));
    }
}

void rename_choice(const AddOnNames& names, const Model& body, PartChoice& choice) {
    rename_all(names.nodes, choice.nodes);
    choice.icon = choice.icon.empty() ? "" : renamed(names.images, choice.icon).front();
    for (CoveredSkin& skin : choice.hides) {
        if (std::ranges::count(body.nodes(), skin.node, &Node::name) == 0) {
            skin.node = renamed(names.nodes, skin.node).front();
        }
    }
}

/// So that it looks as the slot says from the start, and not only once the colour is changed.
void paint_joined(const ColorSlot& slot, const AddOnRecord& record, const Assembly& assembly) {
    if (const auto color = assembly.wearer->body.default_appearance().color(slot.name)) {
        for (Material& material : std::span(assembly.storage.data.materials).subspan(record.first_material)) {
            if (std::ranges::count(slot.materials, material.name) > 0) {
                material.base_color = {to_linear(*color), material.base_color.a};
            }
        }
    }
}

class ControlsJoiner {
public:
    ControlsJoiner(const Model& body, const ModelStorage& storage, std::vector<std::string>& warnings)
        : body_(body), storage_(storage), controls_(body.controls()), warnings_(warnings) {
        for (std::uint32_t node = 0; node < storage.data.nodes.size(); ++node) {
            nodes_.emplace(storage.data.nodes[node].name, node);
        }
        for (const TextureLayer& layer : controls_.layers) {
            layer_names_.emplace(layer.name, 1);
        }
    }

    void add(const AddOnRecord& record) {
        Controls own = record.controls;
        // What the body has stays as it is, or old looks would change.
        const MorphShapes& shapes = body_.default_appearance().shapes();
        const auto is_taken = [&](const std::string& target) { return shapes.weights().contains(target); };
        std::erase_if(own.parameters, [&](const ParameterControl& control) {
            return is_taken(control.positive) || is_taken(control.negative) || shapes.contains(control.name) ||
                   !sliders_.insert(control.name).second;
        });
        std::erase_if(own.driven, [&](const DrivenTarget& driven) {
            return is_taken(driven.target) || !driven_.insert(driven.target).second;
        });
        std::erase_if(own.unpaired, is_taken);
        std::erase_if(own.joints, [&](const TargetJoints& joints) { return is_taken(joints.target); });
        std::erase_if(own.sums, [&](const auto& sum) { return std::ranges::count(controls_.sums, sum) > 0; });
        std::erase_if(own.measurements, [&](const MeasurementControl& ruler) {
            return std::ranges::count(controls_.measurements, ruler.name, &MeasurementControl::name) > 0;
        });
        auto lowest = 0;
        for (TextureLayer& layer : own.layers) {
            layer.name = claim_unique_name(layer.name, layer_names_);
            const auto place = layer.beneath ? controls_.layers.begin() + lowest++ : controls_.layers.end();
            controls_.layers.insert(place, std::move(layer));
        }
        const auto append = [&](auto list) { std::ranges::move(own.*list, std::back_inserter(controls_.*list)); };
        append(&Controls::parameters);
        append(&Controls::driven);
        append(&Controls::unpaired);
        append(&Controls::opposites);
        append(&Controls::sums);
        append(&Controls::joints);
        append(&Controls::measurements);
        append(&Controls::exempt);
        append(&Controls::picks);
        for (const Alias& alias : own.aliases) {
            add_alias(alias);
        }
        for (ColorSlot& slot : own.colors) {
            add_color(std::move(slot));
        }
        for (PartSlot& slot : own.parts) {
            add_part(std::move(slot), record.name);
        }
    }

    Controls finish() {
        NameSet listed;
        for (const ColorSlot& slot : controls_.colors) {
            listed.insert(slot.materials.begin(), slot.materials.end());
        }
        NameSet seen;
        for (std::size_t i = 0; i < storage_.data.materials.size(); ++i) {
            const std::string& name = storage_.data.materials[i].name;
            const bool is_twin = !seen.insert(name).second && i >= body_.materials().size();
            if (is_twin && listed.insert(name).second) {
                add_color({.name = name, .materials = {name}});
            }
        }
        warn_of_taken_aliases();
        return std::move(controls_);
    }

private:
    template <class Slot>
    static Slot* find_slot(std::vector<Slot>& slots, const std::string& name) {
        const auto found = std::ranges::find_if(slots, [&](const Slot& slot) {
            return slot.name == name || std::ranges::count(slot.formerly, name) > 0;
        });
        return found == slots.end() ? nullptr : &*found;
    }

    /// Where the body has the alias, an add-on may only make its own targets and sliders follow.
    void add_alias(const Alias& alias) {
        const MorphShapes& shapes = body_.default_appearance().shapes();
        const BoundAlias* of_body = find_alias(shapes, alias.name);
        auto joined = std::ranges::find(controls_.aliases, alias.name, &Alias::name);
        for (const AliasTerm& term : alias.mix) {
            if (of_body != nullptr && (shapes.contains(term.name) || shapes.weights().contains(term.name))) {
                continue;
            }
            if (joined == controls_.aliases.end()) {
                joined = controls_.aliases.insert(
                    joined, {alias.name, of_body != nullptr ? of_body->mix : std::vector<AliasTerm>()});
            }
            if (std::ranges::count(joined->mix, term.name, &AliasTerm::name) == 0) {
                joined->mix.push_back(term);
            }
        }
    }

    void warn_of_taken_aliases() const {
        std::vector<std::string> taken;
        for (const MorphMesh& mesh : std::span(storage_.meshes).subspan(body_.meshes().size())) {
            for (const MorphTarget& target : Access::draft(mesh).targets) {
                if (find_alias(body_.default_appearance().shapes(), target.name) != nullptr &&
                    std::ranges::count(taken, target.name) == 0) {
                    taken.push_back(target.name);
                }
            }
        }
        if (!taken.empty()) {
            warnings_.push_back(cat("an add-on has targets named as the body's aliases, such as ", quote(taken[0]),
                                    ", so those names no longer move the body; rename the targets, and list them "
                                    "under the add-on's \"aliases\""));
        }
    }

    void add_color(ColorSlot slot) {
        ColorSlot* joined = find_slot(controls_.colors, slot.name);
        const auto own = body_.default_appearance().color_slots();
        if (const auto detected = std::ranges::find(own, slot.name, &ColorSlot::name);
            joined == nullptr && detected != own.end()) {
            joined = &controls_.colors.emplace_back(
                ColorSlot{.name = slot.name, .materials = detected->materials, .palette = slot.palette});
        }
        if (joined == nullptr) {
            controls_.colors.push_back(std::move(slot));
            return;
        }
        for (std::string& material : slot.materials) {
            if (std::ranges::count(joined->materials, material) == 0) {
                joined->materials.push_back(std::move(material));
            }
        }
    }

    /// False for a list that was made for another version of the node, which is then worked out anew.
    [[nodiscard]] bool still_holds(const CoveredSkin& skin, const std::string& add_on) const {
        const auto node = nodes_.find(skin.node);
        if (node == nodes_.end()) {
            if (skin.vertex_count == 0) {
                warnings_.push_back(
                    cat(printable(add_on), ": it hides ", quote(skin.node), ", but there is no such node"));
            }
            return false;
        }
        const std::uint32_t mesh = storage_.data.nodes[node->second].mesh;
        return skin.vertex_count == 0 ||
               (mesh != no_index && Access::draft(storage_.meshes[mesh]).positions.size() == skin.vertex_count);
    }

    void add_part(PartSlot slot, const std::string& add_on) {
        for (PartChoice& choice : slot.choices) {
            std::erase_if(choice.hides, [&](const CoveredSkin& skin) { return !still_holds(skin, add_on); });
        }
        PartSlot* joined = find_slot(controls_.parts, slot.name);
        if (joined == nullptr) {
            for (const PartSlot& other : body_.controls().parts) {
                if (lowercase(other.name) == lowercase(slot.name)) {
                    warnings_.push_back(cat(printable(add_on), ": its part ", quote(slot.name),
                                            " is a new one; to join ", quote(other.name), ", spell it so"));
                }
            }
            if (std::ranges::count(slot.choices, no_choice, &PartChoice::name) == 0) {
                slot.choices.insert(slot.choices.begin(), {std::string(no_choice)});
            }
            slot.default_choice = slot.default_choice.empty() ? no_choice : slot.default_choice;
            controls_.parts.push_back(std::move(slot));
            return;
        }
        for (PartChoice& choice : slot.choices) {
            if (std::ranges::count(joined->choices, choice.name, &PartChoice::name) == 0) {
                joined->choices.push_back(std::move(choice));
            } else if (choice.name != no_choice) {
                refuse(ErrorCode::invalid_argument, printable(add_on), ": part ", quote(joined->name),
                       " has a choice ", quote(choice.name), " already; give it another name");
            }
        }
        if (joined >= controls_.parts.data() + body_.controls().parts.size()) {
            joined->label = joined->label.empty() ? slot.label : joined->label;
            joined->fallback = joined->fallback.empty() ? slot.fallback : joined->fallback;
            if (joined->default_choice == no_choice && !slot.default_choice.empty()) {
                joined->default_choice = slot.default_choice;
            }
        }
    }

    const Model& body_;
    const ModelStorage& storage_;
    Controls controls_;
    std::vector<std::string>& warnings_;
    NameMap<std::uint32_t> nodes_;
    NameMap<std::size_t> layer_names_;
    NameSet sliders_;
    NameSet driven_;
};

}  // namespace

Controls controls_on_body(const AddOn& add_on, const AddOnRecord& record, const AddOnNames& names,
                          const Assembly& assembly) {
    Controls controls = stored_controls(add_on.model);
    for (PartSlot& slot : controls.parts) {
        for (PartChoice& choice : slot.choices) {
            rename_choice(names, assembly.wearer->body, choice);
        }
    }
    for (ColorSlot& slot : controls.colors) {
        rename_all(names.materials, slot.materials);
        paint_joined(slot, record, assembly);
    }
    for (TextureLayer& layer : controls.layers) {
        layer.material = renamed(names.materials, layer.material).front();
        layer.image = renamed(names.images, layer.image).front();
    }
    for (TargetJoints& joints : controls.joints) {
        for (JointOffset& offset : joints.offsets) {
            offset.joint = renamed(names.nodes, offset.joint).front();
        }
    }
    for (MeasurementControl& ruler : controls.measurements) {
        ruler.node = renamed(names.nodes, ruler.node).front();
    }
    for (CheckExemption& exemption : controls.exempt) {
        exemption.node = exemption.node.empty() ? "" : renamed(names.nodes, exemption.node).front();
    }
    PartChoice whole{record.name};
    for (std::size_t i = 0; i < record.garments.size(); ++i) {
        if (record.garments[i]) {
            whole.nodes.push_back(assembly.storage.data.nodes[record.first_node + i].name);
        }
    }
    if (controls.parts.empty() && !whole.nodes.empty()) {
        controls.parts.push_back({.name = record.name, .choices = {std::move(whole)}});
    }
    if (controls.parts.size() == 1 && !add_on.part.empty()) {
        for (TextureLayer& layer : controls.layers) {
            for (LayerCondition& condition : layer.with) {
                condition.part = condition.part == controls.parts[0].name ? add_on.part : condition.part;
            }
        }
        controls.parts[0].name = add_on.part;
    }
    if (controls.parts.empty() && controls.layers.empty() && controls.parameters.empty() &&
        controls.colors.empty() && controls.aliases.empty() && controls.picks.empty()) {
        refuse(ErrorCode::invalid_argument, "it has no mesh, and no controls that add anything");
    }
    controls.attach.clear();
    return controls;
}

Controls join_controls(const Model& body, std::span<const std::shared_ptr<const AddOnRecord>> add_ons,
                       const ModelStorage& storage, std::vector<std::string>& warnings) {
    ControlsJoiner joiner(body, storage, warnings);
    for (const auto& record : add_ons) {
        joiner.add(*record);
    }
    return joiner.finish();
}

}  // namespace likeness::detail
