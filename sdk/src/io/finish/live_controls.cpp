#include <likeness/core/faces.hpp>

#include "core/faces/aliases.hpp"
#include "core/support/glob.hpp"
#include "core/support/name_map.hpp"
#include "core/support/refusal.hpp"
#include "io/finish/plan.hpp"

namespace likeness::detail::finishing {
namespace {

constexpr std::array<std::string_view, 2> blink_names{"eyeBlinkLeft", "eyeBlinkRight"};

class LiveList {
public:
    explicit LiveList(const MorphShapes& shapes) : shapes_(shapes) {
        for (const AppearanceParameter& parameter : shapes.parameters()) {
            if (!parameter.negative.empty()) {
                opposites_[parameter.negative] = parameter.positive;
                opposites_[parameter.positive] = parameter.negative;
            }
        }
    }

    /// Returns how many of them the model can make.
    std::size_t add_standard(std::span<const std::string_view> names) {
        std::size_t count = 0;
        for (const std::string_view name : names) {
            if (binds(shapes_, name)) {
                add(std::string(name));
                ++count;
            }
        }
        return count;
    }

    /// A slider gives its targets, or for a macro itself. Correctives are folded into those, and never stay.
    /// Only if none matches does it try the nodes.
    void add_matches(const std::string& glob, std::span<const Node> nodes, Indices& sockets) {
        std::vector<std::string> known;
        bool matched = false;
        const auto matches = [&](const std::string& name) {
            known.push_back(name);
            const bool match = name == glob || matches_glob(glob, name);
            matched = matched || match;
            return match;
        };
        for (const AppearanceParameter& parameter : shapes_.parameters()) {
            if (matches(parameter.name)) {
                add(parameter.negative);
                add(parameter.positive.empty() ? parameter.name : parameter.positive);
            }
        }
        for (const std::string& target : shapes_.weights().names()) {
            if (!shapes_.is_driven(target) && matches(target)) {
                add(target);
            }
        }
        for (const BoundAlias& alias : aliases_of(shapes_)) {
            if (matches(alias.name)) {
                add(alias.name);
            }
        }
        for (std::uint32_t node = matched ? no_index : 0; node < nodes.size(); ++node) {
            if (matches(nodes[node].name)) {
                sockets.push_back(node);
            }
        }
        if (!matched) {
            require(within<void>("keep", unknown_name("slider, target, alias or node", glob, known)));
        }
    }

    std::vector<LiveControl> controls;

private:
    void add(const std::string& name) {
        if (!name.empty() && taken_.insert(name).second) {
            const auto opposite = opposites_.find(name);
            controls.push_back({name, opposite == opposites_.end() ? "" : opposite->second});
        }
    }

    const MorphShapes& shapes_;
    NameMap<std::string> opposites_;
    NameSet taken_;
};

}  // namespace

void choose_live(Plan& plan) {
    const FinishOptions& options = plan.options;
    LiveList list(plan.typical.shapes());
    std::vector<std::string> shortfalls;
    const auto add_set = [&](std::span<const std::string_view> names, std::string_view what) {
        if (const std::size_t count = list.add_standard(names); count < names.size()) {
            shortfalls.push_back(cat(count == 0 ? "none" : cat(count), " of the ", names.size(), ' ', what));
        }
    };
    if (options.face.arkit) {
        add_set(arkit_names(), "ARKit shapes");
    } else if (options.face.blinks) {
        add_set(blink_names, "blinks");
    }
    if (options.face.visemes) {
        add_set(viseme_names(), "visemes");
    }
    if (!shortfalls.empty() && !plan.typical.shapes().names().empty()) {
        plan.warnings.push_back(cat("the face can make ", shortfalls[0],
                                    shortfalls.size() > 1 ? " and " + shortfalls[1] : "",
                                    R"(; "aliases" in its controls can supply more)"));
    }
    for (const std::string& glob : options.keep) {
        list.add_matches(glob, plan.model.nodes(), plan.sockets);
    }
    plan.live = std::move(list.controls);
}

void set_live(MorphShapes& shapes, const LiveControl& control) {
    if (!shapes.weights().contains(control.name)) {
        require(set_with_aliases(shapes, std::array{NamedValue{control.name, 1}}));
        return;
    }
    require(shapes.weights().set(control.name, 1));
    if (!control.opposite.empty()) {
        require(shapes.weights().set(control.opposite, 0));
    }
}

}  // namespace likeness::detail::finishing
