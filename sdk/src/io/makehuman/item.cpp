#include "io/makehuman/item.hpp"

#include "core/model/model_storage.hpp"
#include "core/names/words.hpp"
#include "core/support/quoting.hpp"
#include "io/makehuman/surface.hpp"
#include "preset/moved_items.hpp"

#include <algorithm>
#include <iterator>
#include <tuple>

namespace likeness::detail::makehuman {
namespace fs = std::filesystem;

namespace {

/// Old files leave the extension out.
fs::path find_named(const std::string& name, std::string_view extension, const fs::path& file,
                    const Library& library) {
    const fs::path found = library.resolve(name, file);
    return found.empty() && !name.empty() ? library.resolve(cat(name, extension), file) : found;
}

void hide(const std::string& node, const Piece& inner, const Item& outer, PartChoice& choice) {
    if (auto covered = inner.covered_by(outer.piece.proxy().deleted); !covered.empty()) {
        choice.hides.push_back({node, std::move(covered)});
    }
}

}  // namespace

Item read_item(const fs::path& file, std::string kind, const Library& library, const Figure& figure,
               Warnings& warnings) {
    Pattern pattern{
        parse_file(file, [&](std::string_view text) { return parse_proxy(text, figure.base().positions.size()); })};
    Proxy& proxy = pattern.proxy;
    // A name in an old encoding gives way to the file's.
    proxy.name = printable(proxy.name) == proxy.name ? proxy.name : "";
    const std::string name = printable(lowercase(proxy.name.empty() ? to_utf8(file.stem()) : proxy.name));
    const auto warn = [&](const std::string& text) { warnings.push_back(cat(quote(name), ": ", text)); };

    const fs::path obj_file = find_named(proxy.obj_file, ".obj", file, library);
    if (obj_file.empty()) {
        refuse(ErrorCode::io, shown(file), ": its mesh ", quote(proxy.obj_file), " is missing");
    }
    Obj obj = parse_file(obj_file, parse_obj);
    if (obj.positions.size() != proxy.vertices.size() || obj.corners.empty()) {
        malformed(shown(file), ": it places ", proxy.vertices.size(), " vertices, but ", quote(proxy.obj_file),
                  " has ", obj.positions.size(), " and ", obj.corners.size() / 3, " triangles");
    }
    pattern.uvs = std::move(obj.uvs);
    pattern.corners = std::move(obj.corners);

    if (const fs::path own = find_named(proxy.weights_file, ".jsonw", file, library); !own.empty()) {
        auto weights = guarded([&] { return figure.rig().read_weights(own, proxy.vertices.size()); });
        if (weights) {
            pattern.weights = std::move(*weights);
        } else {
            warn(weights.error().message + ", so it takes the weights of the skin");
        }
    } else if (!proxy.weights_file.empty()) {
        warn(cat("its weights ", quote(proxy.weights_file), " are missing, so it takes those of the skin"));
    }

    const fs::path material = find_named(proxy.material_file, ".mhmat", file, library);
    if (material.empty() && !proxy.material_file.empty()) {
        warn(cat("its material ", quote(proxy.material_file), " is missing, so it gets a plain colour"));
    }
    Surface surface = read_surface(material, kind, library, warn);
    surface.complete = surface.complete && material.empty() == proxy.material_file.empty();
    PartChoice choice;
    if (!proxy.uuid.empty()) {
        choice.formerly = {item_id(printable(proxy.uuid))};
    }
    if (kind == "hair" && !surface.images.empty()) {
        choice.colors = {{"hair", *surface.color.default_color}};
    }
    Piece piece(std::move(pattern), figure.base(), figure.rig());
    return {name, std::move(kind), std::move(piece), std::move(surface), "", std::move(choice), file};
}

void hide_skin(const Item& outer, const Figure& figure, PartChoice& choice) {
    hide("Body", figure.body(), outer, choice);
}

void hide_if_lower(const Item& outer, const Item& inner, PartChoice& choice) {
    const auto depth = [](const Item& item) {
        return std::tie(item.piece.proxy().z_depth, item.piece.proxy().uuid);
    };
    if (inner.kind == "clothes" && depth(inner) < depth(outer)) {
        hide(inner.node, inner.piece, outer, choice);
    }
}

ColorSlot& join_slot(ColorSlot slot, ModelData& model) {
    std::vector<ColorSlot>& slots = model.controls.colors;
    const auto found = std::ranges::find(slots, slot.name, &ColorSlot::name);
    return found == slots.end() ? slots.emplace_back(std::move(slot)) : *found;
}

PartSlot& join_part(const std::string& name, ModelData& model) {
    std::vector<PartSlot>& parts = model.controls.parts;
    const auto found = std::ranges::find(parts, name, &PartSlot::name);
    return found != parts.end() ? *found
                                : parts.emplace_back(PartSlot{
                                      .name = name, .choices = {{.name = std::string(no_choice), .odds = 0}}});
}

void add_choice(PartChoice choice, PartSlot& part) {
    part.choices.insert(part.choices.end() - 1, std::move(choice));
}

void add_node(const std::string& name, Mesh mesh, Surface surface, ModelData& model) {
    Material& material = model.materials.emplace_back(std::move(surface.material));
    for_each_texture(material, [&](Texture& texture) {
        texture.image += texture.image == no_index ? 0 : static_cast<std::uint32_t>(model.images.size());
    });
    std::ranges::move(surface.images, std::back_inserter(model.images));
    ColorSlot& slot = join_slot(std::move(surface.color), model);
    slot.materials.push_back(material.name);
    material.base_color = {to_linear(slot.default_color.value_or(Color{})), material.base_color.a};

    mesh.name = name;
    mesh.primitives[0].material = static_cast<std::uint32_t>(model.materials.size() - 1);
    model.nodes.push_back({.name = name, .mesh = static_cast<std::uint32_t>(model.meshes.size()), .skin = 0});
    model.meshes.push_back(std::move(mesh));
}

}  // namespace likeness::detail::makehuman
