#pragma once

#include <likeness/core/model.hpp>

#include "core/support/name_map.hpp"

// What a layer's entry in the controls means for one look.
namespace likeness::detail {

/// In the order of LayerBlend.
inline constexpr std::array<std::string_view, 3> layer_blend_names{"normal", "multiply", "overlay"};

/// The sliders, or targets, behind a layer's opacity and place.
[[nodiscard]] std::vector<std::string> inputs_of(const TextureLayer& layer);

/// Those of the layers' inputs that no driven target, sum or odds reads.
[[nodiscard]] NameSet inputs_of_layers_alone(const Controls& controls);

/// Checks the names in a model's layers. Errors name the entry by its JSON path.
[[nodiscard]] Result<void> check_texture_layers(const ModelData& data, std::span<const MorphMesh> meshes,
                                                const Appearance& appearance);

// These do not allocate, and take a slider that the look lacks for 0.

/// True if the look has the choices that the layer's `with` asks for.
[[nodiscard]] bool is_worn(const TextureLayer& layer, const Appearance& appearance);
/// From 0 to 1; 0 for a layer that is not worn.
[[nodiscard]] float opacity_of(const TextureLayer& layer, const Appearance& appearance);
[[nodiscard]] float value_of(const LayerNumber& number, const Appearance& appearance);
[[nodiscard]] glm::vec2 value_of(const std::array<LayerNumber, 2>& numbers, const Appearance& appearance);
/// With its scale.
[[nodiscard]] glm::vec2 size_of(const LayerPlace& place, const Appearance& appearance);

}  // namespace likeness::detail
