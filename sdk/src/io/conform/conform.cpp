#include <likeness/io/conform.hpp>

#include "core/humanoid/rig.hpp"
#include "core/support/access.hpp"
#include "io/conform/dress.hpp"
#include "io/gltf/import.hpp"
#include "io/gltf/vrm.hpp"
#include "io/source_facts.hpp"

#include <algorithm>

namespace likeness {
using namespace detail;

namespace {

using Sources = std::vector<std::shared_ptr<const GltfSource>>;

void check_is_body(const Model& body) {
    if (body.default_appearance().shapes().weights().names().empty() && body.skins().empty()) {
        refuse(ErrorCode::invalid_argument,
               "the body has no morph targets and no skin; name the body first, then the garment");
    }
}

/// With no part to join, each garment has one of its own, whatever it is called.
std::string choice_name(const Model& body, std::string_view name, const ConformOptions& options) {
    NameMap<std::size_t> taken;
    for (const PartSlot& slot : body.controls().parts) {
        taken.emplace(slot.name, 1);
    }
    const std::string given = name.empty() || name == no_choice ? "garment" : std::string(name);
    return options.part.empty() && !options.add_on ? claim_unique_name(given, taken) : given;
}

void write_controls_and_images(const Controls& controls, const Model& model, GltfEdit& edit) {
    for (const std::string& name : images_named_by(controls)) {
        const Json& images = member(edit.json, "images");
        if (std::none_of(images.begin(), images.end(),
                         [&](const Json& image) { return text_at(image, "name") == name; })) {
            const auto image = std::ranges::find(model.images(), name, &Image::name);
            edit.add_image(name, image->bytes);
        }
    }
    edit.set_controls(controls);
}

/// Names that Likeness made up must not change now that the garment and the controls have them too.
void pin_names(const Model& body, const Model& flat, Json& root) {
    for (std::size_t node = 0; node < body.nodes().size(); ++node) {
        if (flat.nodes()[node].name != body.nodes()[node].name) {
            root["nodes"][node]["name"] = flat.nodes()[node].name;
        }
    }
    for (std::size_t index = 0; index < body.meshes().size(); ++index) {
        Json& mesh = root["meshes"][index];
        const std::vector<std::string> names = names_of(body.meshes()[index].source().targets);
        const Json& given = member(mesh, "extras/targetNames");
        const auto is_made_up = [&](const std::string& name) {
            return std::none_of(given.begin(), given.end(),
                                [&](const Json& own) { return text_at(own, "").ends_with(name); });
        };
        if (given != Json(names) && std::ranges::any_of(names, is_made_up) &&
            (!mesh.contains("extras") || mesh["extras"].is_object())) {
            mesh["extras"]["targetNames"] = names;
        }
    }
}

Bytes write_dressed(const LoadedModel& body, const Model& dressed, const Sources& sources,
                    std::vector<std::string>& warnings) {
    const FlatModel flat = flatten(dressed);
    GltfEdit edit(*gltf_of(body));
    GltfDresser dresser(dressed, flat, sources, edit, warnings);
    dresser.dress();
    pin_names(body_of(dressed), flat.model, edit.json);
    Controls controls = flat.model.controls();
    for (PartSlot& slot : std::span(controls.parts).subspan(body.model.controls().parts.size())) {
        if (slot.default_choice == no_choice && slot.choices.front().name == no_choice) {
            std::rotate(slot.choices.begin(), slot.choices.begin() + 1, slot.choices.end());
            slot.default_choice.clear();
        }
    }
    write_controls_and_images(controls, flat.model, edit);
    if (const auto forbidden = licence_warning(edit.source.json)) {
        warnings.push_back(*forbidden);
    }
    return edit.finish();
}

/// The body's nodes and skins alone.
std::shared_ptr<const GltfSource> skeleton_of(const Model& body) {
    ModelData data{.skins = {body.skins().begin(), body.skins().end()}};
    for (const Node& node : body.nodes()) {
        data.nodes.push_back({node.name, node.parent, node.transform});
    }
    return import_gltf(require(write_glb(require(Model::create(std::move(data))))), {}).source;
}

/// Leaves the skins that are used, and the nodes that those or the garment's need.
void drop_unused(const Model& flat, std::size_t first_node, Json& root) {
    std::vector<std::uint32_t> skins;
    std::vector<bool> needed(flat.nodes().size());
    std::fill(needed.begin() + static_cast<std::ptrdiff_t>(first_node), needed.end(), true);
    Json kept_skins = Json::array();
    for_each_at(root, "nodes/*/skin", [&](Json& skin) {
        const auto own = skin.get<std::uint32_t>();
        skin = std::ranges::find(skins, own) - skins.begin();
        if (skin == skins.size()) {
            skins.push_back(own);
            kept_skins.push_back(member(root, "skins")[own]);
            for (const std::uint32_t joint : flat.skins()[own].joints) {
                needed[joint] = true;
            }
        }
    });
    root["skins"] = std::move(kept_skins);
    prune(root, "skins", [](Json& /*skin*/) { return false; });
    std::vector<std::uint32_t> kept = with_ancestors(flat, std::move(needed));
    std::ranges::sort(kept);
    const auto is_dropped = [&](const Json& node) {
        return !std::ranges::binary_search(kept, node.get<std::uint32_t>());
    };
    Json nodes = Json::array();
    for (const std::uint32_t node : kept) {
        nodes.push_back(std::move(root["nodes"][node]));
        prune(nodes.back(), "children", is_dropped);
    }
    root["nodes"] = std::move(nodes);
    prune(root, "nodes", [](Json& /*node*/) { return false; });
    prune(root["scenes"][0], "nodes", is_dropped);
    for (const char* path :
         {"nodes/*/children/*", "skins/*/joints/*", "scenes/*/nodes/*", "animations/*/channels/*/target/node"}) {
        for_each_at(root, path, [&](Json& node) {
            node = std::ranges::lower_bound(kept, node.get<std::uint32_t>()) - kept.begin();
        });
    }
}

/// The body's targets are not stored: they are worked out when it is first worn, so the file stays small.
Bytes write_alone(const Model& dressed, const Sources& sources, std::vector<std::string>& warnings) {
    const FlatModel flat = flatten(dressed, {.follows = false});
    const auto skeleton = skeleton_of(body_of(dressed));
    GltfEdit edit(*skeleton);
    GltfDresser dresser(dressed, flat, sources, edit, warnings);
    dresser.dress();
    drop_unused(flat.model, body_of(dressed).nodes().size(), edit.json);
    Controls controls = Access::storage(dressed).wardrobe->add_ons.back()->controls;
    for (PartSlot& slot : controls.parts) {
        const std::vector<PartSlot>& parts = flat.model.controls().parts;
        const auto joined = std::ranges::find(parts, slot.name, &PartSlot::name);
        for (PartChoice& choice : joined == parts.end() ? std::span<PartChoice>() : std::span(slot.choices)) {
            for (const CoveredSkin& skin :
                 std::ranges::find(joined->choices, choice.name, &PartChoice::name)->hides) {
                if (std::ranges::count(choice.hides, skin.node, &CoveredSkin::node) == 0) {
                    choice.hides.push_back(skin);
                }
            }
        }
    }
    controls.add_on = true;
    write_controls_and_images(controls, flat.model, edit);
    return edit.finish();
}

}  // namespace

Result<std::vector<std::byte>> conform(const LoadedModel& body, const Model& garment, std::string_view name) {
    return conform(body, garment, name, {});
}

Result<std::vector<std::byte>> conform(const LoadedModel& body, const Model& garment, std::string_view name,
                                       const ConformOptions& options) {
    return conform(body, LoadedModel{garment}, name, options);
}

Result<std::vector<std::byte>> conform(const LoadedModel& body, const LoadedModel& garment, std::string_view name,
                                       const ConformOptions& options) {
    if (gltf_of(body) == nullptr && !options.add_on) {
        return fail(ErrorCode::unsupported,
                    "a packed model cannot be dressed, as it lacks the rest of its glTF; use that file");
    }
    return guarded([&] {
        check_is_body(body.model);
        const Model& wearer = options.add_on ? body_of(body.model) : body.model;
        std::vector<std::string> warnings;
        const AddOn add_on{garment.model, choice_name(wearer, name, options), options.part};
        const Model dressed = require(wearer.with({&add_on, 1}, &warnings));
        Sources sources = body.source ? body.source->add_ons : Sources();
        sources.resize(Access::storage(dressed).wardrobe->add_ons.size());
        sources.back() = Access::storage(garment.model).wardrobe ? nullptr : garment.source;
        Bytes glb = options.add_on ? write_alone(dressed, sources, warnings)
                                   : write_dressed(body, dressed, sources, warnings);
        if (options.warnings != nullptr) {
            std::ranges::move(warnings, std::back_inserter(*options.warnings));
        }
        return glb;
    });
}

}  // namespace likeness
