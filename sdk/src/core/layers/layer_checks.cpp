#include "core/layers/layer_rules.hpp"
#include "core/sliders/parameter_table.hpp"
#include "core/support/access.hpp"
#include "core/support/errors.hpp"

#include <algorithm>
#include <cmath>

namespace likeness::detail {
namespace {

/// For the name of each material, a mesh that uses it and lacks the UVs that its base colour is read with.
NameMap<std::string> meshes_without_uvs(const ModelData& data, std::span<const MorphMesh> meshes) {
    NameMap<std::string> lacking;
    for (const MorphMesh& shared : meshes) {
        const Mesh& mesh = Access::draft(shared);
        for (const Primitive& primitive : mesh.primitives) {
            if (primitive.material == no_index || primitive.indices.empty()) {
                continue;
            }
            const Material& material = data.materials[Access::material_of(shared, primitive)];
            if ((material.base_color_texture.uv_set == 0 ? mesh.uvs : mesh.second_uvs).empty()) {
                lacking.emplace(material.name, mesh.name);
            }
        }
    }
    return lacking;
}

template <class Items>
Result<void> require_named(const Items& items, std::string_view kind, const std::string& name,
                           const std::string& path) {
    if (name.empty() || std::ranges::none_of(items, [&](const auto& item) { return item.name == name; })) {
        return within<void>(path, unknown_name(kind, name, names_of(items)));
    }
    return {};
}

Result<void> check_layer_input(const std::string& name, const MorphShapes& shapes, const std::string& path) {
    if (shapes.contains(name) || (shapes.weights().contains(name) && !shapes.is_driven(name))) {
        return {};
    }
    Error error = unknown_name("parameter", name, shapes.names()).value();
    return fail(error.code, path, ": ", error.message, " (a new slider needs an entry in \"parameters\")");
}

Result<void> check_layer_number(const LayerNumber& number, const MorphShapes& shapes, const std::string& path) {
    if (!number.parameter.empty()) {
        return check_layer_input(number.parameter, shapes, path);
    }
    if (!std::isfinite(number.value)) {
        return invalid(path, ": must be a finite number");
    }
    return {};
}

Result<void> check_layer_numbers(const TextureLayer& layer, const MorphShapes& shapes, const std::string& path) {
    LIKENESS_TRY(check_layer_number(layer.opacity, shapes, path + ".opacity"));
    for (const DriverCurve& curve : layer.opacity_by) {
        LIKENESS_TRY(check_curve(curve, path + ".opacity.by"));
        LIKENESS_TRY(
            check_layer_input(curve.parameter, shapes, cat(path, ".opacity.by.", printable(curve.parameter))));
    }
    if (!layer.place) {
        return {};
    }
    for (std::size_t axis = 0; axis < 2; ++axis) {
        LIKENESS_TRY(check_layer_number(layer.place->center[axis], shapes, cat(path, ".place.center[", axis, ']')));
        LIKENESS_TRY(check_layer_number(layer.place->size[axis], shapes, cat(path, ".place.size[", axis, ']')));
    }
    LIKENESS_TRY(check_layer_number(layer.place->scale, shapes, path + ".place.scale"));
    return check_layer_number(layer.place->turn, shapes, path + ".place.turn");
}

Result<void> check_layer_conditions(const TextureLayer& layer, std::span<const PartSlot> parts,
                                    const std::string& layer_path) {
    NameSet seen;
    for (const auto& [part, choices] : layer.with) {
        LIKENESS_TRY(require_named(parts, "part", part, layer_path + ".with"));
        const std::string path = cat(layer_path, ".with.", printable(part));
        if (choices.empty() || !seen.insert(part).second) {
            return invalid(path, ": name a part once, with at least one of its choices");
        }
        const PartSlot& slot = *std::ranges::find(parts, part, &PartSlot::name);
        for (const std::string& choice : choices) {
            LIKENESS_TRY(require_named(slot.choices, "choice", choice, path));
        }
    }
    return {};
}

}  // namespace

Result<void> check_texture_layers(const ModelData& data, std::span<const MorphMesh> meshes,
                                  const Appearance& appearance) {
    if (data.controls.layers.empty()) {
        return {};
    }
    const NameMap<std::string> lacking = meshes_without_uvs(data, meshes);
    NameSet names;
    for (std::size_t index = 0; index < data.controls.layers.size(); ++index) {
        const TextureLayer& layer = data.controls.layers[index];
        const std::string path = cat("layers[", index, ']');
        if (layer.name.empty() || !names.insert(layer.name).second) {
            return invalid(path, ".name: ", quote(layer.name), " is empty or used twice");
        }
        LIKENESS_TRY(require_named(data.materials, "material", layer.material, path + ".material"));
        if (const auto mesh = lacking.find(layer.material); mesh != lacking.end()) {
            return invalid(path, ".material: mesh ", quote(mesh->second), " has no UVs for ", quote(layer.material),
                           ", so layer ", quote(layer.name),
                           " has nowhere to go; unwrap the mesh and export it again");
        }
        LIKENESS_TRY(require_named(data.images, "image", layer.image, path + ".image"));
        if (layer.blend > LayerBlend::overlay) {
            return invalid(path, ".blend: it is unknown");
        }
        if (!layer.color.empty()) {
            LIKENESS_TRY(require_named(appearance.color_slots(), "colour slot", layer.color, path + ".color"));
        }
        LIKENESS_TRY(check_layer_numbers(layer, appearance.shapes(), path));
        LIKENESS_TRY(check_layer_conditions(layer, appearance.part_slots(), path));
    }
    return {};
}

}  // namespace likeness::detail
