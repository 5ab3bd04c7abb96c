#include "core/faces/aliases.hpp"
#include "core/sliders/parameter_table.hpp"
#include "core/support/name_map.hpp"
#include "io/bake/plan.hpp"
#include "io/gltf/vrm.hpp"

namespace likeness::detail {
namespace {

class ControlsCutter {
public:
    explicit ControlsCutter(const BakePlan& plan)
        : plan_(plan), shapes_(plan.appearance.shapes()), controls_(plan.model.controls()) {
        for (std::uint32_t index = 0; index < plan.nodes.size(); ++index) {
            const Node& node = plan.model.nodes()[index];
            if (node.mesh == no_index || plan.nodes[index].hidden) {
                continue;
            }
            meshed_nodes_.insert(node.name);
            for (const MorphTarget& target : plan.model.meshes()[node.mesh].source().targets) {
                if (plan.kept.targets.contains(target.name)) {
                    live_targets_.insert(target.name);
                }
            }
        }
    }

    Controls cut(const GltfSource& source) {
        cut_driven();
        warn_of_correctives();
        cut_aliases(source);
        cut_parameters();
        controls_.picks.clear();
        std::erase_if(controls_.sums, [&](const auto& members) {
            return !std::all_of(members.begin(), members.end(),
                                [&](const std::string& name) { return is_live(name); });
        });
        std::erase_if(controls_.unpaired,
                      [&](const std::string& target) { return !live_targets_.contains(target); });
        std::erase_if(controls_.joints,
                      [&](const TargetJoints& joints) { return !live_targets_.contains(joints.target); });
        std::erase_if(controls_.measurements,
                      [&](const MeasurementControl& ruler) { return !meshed_nodes_.contains(ruler.node); });
        cut_colors();
        controls_.parts.clear();
        controls_.layers.clear();
        return std::move(controls_);
    }

private:
    /// A kept slider is lost all the same if only hidden parts have its targets.
    [[nodiscard]] bool is_live(const std::string& name) const {
        const AppearanceParameter* parameter = shapes_.find(name);
        if (parameter == nullptr) {
            return live_targets_.contains(name);
        }
        const auto survives = [&](const std::string& target) {
            return target.empty() || live_targets_.contains(target);
        };
        return plan_.kept.parameters.contains(parameter->name) && survives(parameter->negative) &&
               survives(parameter->positive);
    }

    /// An alias stays if all of its mix does, less what only hidden parts have.
    void cut_aliases(const GltfSource& source) {
        // Fewer targets may be too few to detect it by.
        for (const BoundAlias& alias : aliases_of(shapes_)) {
            if (plan_.kept.aliases.contains(alias.name) &&
                std::ranges::count(controls_.aliases, alias.name, &Alias::name) == 0) {
                controls_.aliases.push_back({alias.name, alias.mix});
            }
        }
        const std::vector<VrmAlias> of_vrm = vrm_aliases(vrm_expressions(source), [&](const VrmBind& bind) {
            return plan_.model.meshes()[bind.mesh].source().targets[bind.target].name;
        });
        const auto is_frozen = [&](const AliasTerm& term) {
            const AppearanceParameter* parameter = shapes_.find(term.name);
            return parameter != nullptr ? !plan_.kept.parameters.contains(parameter->name)
                                        : !plan_.kept.targets.contains(term.name);
        };
        std::vector<Alias> kept;
        for (Alias& alias : controls_.aliases) {
            // The VRM's own expressions stay in the file, and say it again.
            const bool in_vrm = std::ranges::any_of(of_vrm, [&](const VrmAlias& found) {
                return found.alias.name == alias.name && same_mix(found.alias.mix, alias.mix);
            });
            if (in_vrm || live_targets_.empty() || std::ranges::any_of(alias.mix, is_frozen)) {
                continue;
            }
            const auto lost = std::erase_if(alias.mix, [&](const AliasTerm& term) { return !is_live(term.name); });
            if (lost == 0 || !alias.mix.empty()) {
                kept.push_back(std::move(alias));
            }
        }
        controls_.aliases = std::move(kept);
    }

    void warn_of_correctives() const {
        const std::vector<DrivenTarget>& driven = controls_.driven;
        if (driven.empty() || plan_.options.warnings == nullptr) {
            return;
        }
        const std::string first = quote(driven[0].target);
        plan_.options.warnings->push_back(
            cat("a plain engine will not drive ",
                driven.size() == 1 ? cat("the corrective ", first)
                                   : cat(driven.size(), " correctives, such as ", first),
                "; only Likeness does. For shapes that are right in any engine, use export"));
    }

    /// A colour that is painted into a texture can change no more: its slot would tint it a second time.
    void cut_colors() {
        NameSet painted;
        for (std::size_t material = 0; material < plan_.painted.size(); ++material) {
            if (plan_.painted[material]) {
                painted.insert(plan_.model.materials()[material].name);
            }
        }
        NameSet painting;
        for (const TextureLayer& layer : controls_.layers) {
            painting.insert(layer.color);
        }
        NameSet gone;
        for (ColorSlot& slot : controls_.colors) {
            slot.default_color.reset();  // The materials hold it now.
            slot.odds.clear();           // Their sliders may be gone.
            const auto lost =
                std::erase_if(slot.materials, [&](const std::string& name) { return painted.contains(name); });
            if (slot.materials.empty() && (lost > 0 || painting.contains(slot.name))) {
                gone.insert(slot.name);
            }
        }
        std::erase_if(controls_.colors, [&](const ColorSlot& slot) { return gone.contains(slot.name); });
        for (ColorSlot& slot : controls_.colors) {
            for (std::string* leader : {&slot.follows, &slot.same_as}) {
                if (gone.contains(*leader)) {
                    leader->clear();
                }
            }
        }
    }

    void cut_driven() {
        for (DrivenTarget& driven : controls_.driven) {
            std::erase_if(driven.by, [&](const DriverCurve& curve) {
                const bool frozen = !is_live(curve.parameter);
                driven.scale *= frozen ? evaluate_curve(curve.points, posed_value(plan_, curve.parameter)) : 1;
                return frozen;
            });
        }
        std::erase_if(controls_.driven, [&](const DrivenTarget& driven) {
            return driven.by.empty() || !live_targets_.contains(driven.target);
        });
    }

    /// Fewer targets can pair, and be named, differently. An entry is written wherever they would.
    void cut_parameters() {
        MorphShapes detected;
        std::uint32_t index = 0;
        // In the model's order, since a hash set's differs between platforms.
        for (const std::string& target : shapes_.weights().names()) {
            if (live_targets_.contains(target)) {
                require(detected.add(target, index++, 0));
            }
        }
        NameMap<ParameterControl> given;
        for (ParameterControl& control : controls_.parameters) {
            given[control.name] = std::move(control);
        }
        controls_.parameters.clear();
        for (const AppearanceParameter& parameter : shapes_.parameters()) {
            const AppearanceParameter* same = detected.find(parameter.name);
            const bool as_detected = same != nullptr && same->name == parameter.name &&
                                     same->negative == parameter.negative && same->positive == parameter.positive;
            if (!is_live(parameter.name) || (as_detected && !given.contains(parameter.name))) {
                continue;
            }
            ParameterControl& control = controls_.parameters.emplace_back(given[parameter.name]);
            control.name = parameter.name;
            control.negative = parameter.negative;
            control.positive = parameter.positive;
            control.default_value =
                parameter.positive.empty() ? std::optional(posed_value(plan_, parameter.name)) : std::nullopt;
            control.mirror = is_live(control.mirror) ? control.mirror : "";
        }
    }

    const BakePlan& plan_;
    const MorphShapes& shapes_;
    Controls controls_;
    NameSet live_targets_;
    NameSet meshed_nodes_;
};

}  // namespace

Controls cut_controls(const BakePlan& plan, const GltfSource& source) {
    return ControlsCutter(plan).cut(source);
}

}  // namespace likeness::detail
