#include "core/model/model_storage.hpp"
#include "io/finish/atlas.hpp"
#include "io/image_reduce.hpp"

#include <map>

namespace likeness::detail::finishing {
namespace {

bool has_layers(const Model& model, const Material& material) {
    return std::ranges::count(model.controls().layers, material.name, &TextureLayer::material) > 0;
}

Indices triangle_counts(const Draft& draft, std::size_t materials) {
    Indices counts(materials);
    for (std::size_t corner = 0; corner < draft.triangles.size(); corner += 3) {
        ++counts[draft.materials[draft.triangles[corner]]];
    }
    return counts;
}

/// Many materials ask for alpha that they have none of, and an atlas has no other way to show glass.
std::vector<AlphaMode> needed_alpha(const Model& model, const Draft& draft) {
    std::vector<bool> fades(model.materials().size() + 1);
    for (std::size_t vertex = 0; vertex < draft.colors.size(); ++vertex) {
        fades[draft.materials[vertex]] = fades[draft.materials[vertex]] || draft.colors[vertex].a < 1;
    }
    std::vector<AlphaMode> modes;
    for (std::uint32_t index = 0; index < fades.size(); ++index) {
        const Material& material = material_at(model, index);
        const bool has_alpha =
            fades[index] || material.base_color.a < 1 || has_image(model, material.base_color_texture);
        const AlphaMode own = has_alpha ? material.alpha_mode : AlphaMode::opaque;
        modes.push_back(material.transmission > 0 ? AlphaMode::blend : own);
    }
    return modes;
}

bool textures_fit(const Model& model, const Material& material, std::uint32_t ceiling) {
    bool fit = true;
    for_each_texture(material, [&](const Texture& texture) {
        if (has_image(model, texture)) {
            const glm::uvec2 size = image_size(model.images()[texture.image].bytes).value_or(glm::uvec2(0));
            fit = fit && std::max(size.x, size.y) <= ceiling;
        }
    });
    return fit;
}

void index_draws(Draws& draws) {
    std::ranges::fill(draws.of_material, no_index);
    for (std::uint32_t index = 0; index < draws.list.size(); ++index) {
        Draw& draw = draws.list[index];
        const auto count = [&](AlphaMode mode) {
            return std::ranges::count(draw.materials, mode,
                                      [&](std::uint32_t each) { return draws.alpha_modes[each]; });
        };
        draw.alpha_mode = AlphaMode::mask;
        for (const AlphaMode mode : {AlphaMode::opaque, AlphaMode::blend}) {
            draw.alpha_mode = count(mode) == std::ssize(draw.materials) ? mode : draw.alpha_mode;
        }
        for (const std::uint32_t material : draw.materials) {
            draws.of_material[material] = index;
        }
    }
}

/// Each further draw keeps apart one more thing that materials cannot share.
std::vector<Draw> merged_draws(const Model& model, const Indices& used, const std::vector<AlphaMode>& modes,
                               std::uint32_t ceiling) {
    std::map<std::array<bool, 4>, Indices> groups;
    for (std::size_t traits = ceiling <= 2 ? ceiling : 5; traits-- > 0;) {
        groups.clear();
        for (const std::uint32_t index : used) {
            const Material& material = material_at(model, index);
            std::array key{modes[index] == AlphaMode::blend, material.double_sided, modes[index] == AlphaMode::mask,
                           material.unlit};
            std::fill(key.begin() + static_cast<std::ptrdiff_t>(traits), key.end(), false);
            groups[key].push_back(index);
        }
        if (groups.size() <= ceiling) {
            break;
        }
    }
    std::vector<Draw> draws;
    draws.reserve(groups.size());
    for (auto& [key, materials] : groups) {
        draws.push_back({std::move(materials)});
    }
    return draws;
}

}  // namespace

bool has_image(const Model& model, const Texture& texture) {
    return texture.image != no_index && !model.images()[texture.image].bytes.empty();
}

std::vector<bool> textured_materials(const Model& model) {
    std::vector<bool> textured;
    for (const Material& material : model.materials()) {
        bool any = has_layers(model, material);
        for_each_texture(material, [&](const Texture& texture) { any = any || has_image(model, texture); });
        textured.push_back(any);
    }
    textured.push_back(false);
    return textured;
}

std::uint32_t uv_set_of(const Model& model, std::uint32_t material) {
    const Material& own = material_at(model, material);
    std::uint32_t set = has_layers(model, own) ? own.base_color_texture.uv_set : no_index;
    for_each_texture(own, [&](const Texture& texture) {
        set = set == no_index && has_image(model, texture) ? texture.uv_set : set;
    });
    return set == no_index ? 0 : set;
}

Draws choose_draws(const Model& model, const Draft& draft, const FinishOptions& options) {
    Draws draws{.of_material = Indices(model.materials().size() + 1), .alpha_modes = needed_alpha(model, draft)};
    const Indices counts = triangle_counts(draft, draws.of_material.size());
    Indices used;
    for (std::uint32_t material = 0; material < counts.size(); ++material) {
        if (counts[material] > 0) {
            used.push_back(material);
        }
    }
    draws.merged = used.size() > options.draws || !std::ranges::all_of(used, [&](std::uint32_t material) {
                       return textures_fit(model, material_at(model, material), options.texture_size);
                   });
    if (draws.merged) {
        std::ranges::stable_sort(used, std::greater<>(), [&](std::uint32_t material) { return counts[material]; });
        draws.list = merged_draws(model, used, draws.alpha_modes, options.draws);
    } else {
        for (const std::uint32_t material : used) {
            draws.list.push_back({{material}});
        }
    }
    index_draws(draws);
    return draws;
}

bool loses_blending(const Draws& draws, std::uint32_t material) {
    return draws.of_material[material] != no_index && draws.alpha_modes[material] == AlphaMode::blend &&
           draws.list[draws.of_material[material]].alpha_mode != AlphaMode::blend;
}

void drop_empty_draws(const Draft& draft, Draws& draws) {
    const Indices counts = triangle_counts(draft, draws.of_material.size());
    for (Draw& draw : draws.list) {
        std::erase_if(draw.materials, [&](std::uint32_t material) { return counts[material] == 0; });
    }
    std::erase_if(draws.list, [](const Draw& draw) { return draw.materials.empty(); });
    index_draws(draws);
}

void drop_unread_attributes(const Model& model, const Draws& draws, Draft& draft) {
    std::array<bool, 2> reads_set{draws.merged, false};
    bool has_normal_map = false;
    for (const Draw& draw : draws.list) {
        for (const std::uint32_t index : draw.materials) {
            const Material& material = material_at(model, index);
            has_normal_map = has_normal_map || has_image(model, material.normal_texture);
            for_each_texture(material, [&](const Texture& texture) {
                const bool painted = &texture == &material.base_color_texture && has_layers(model, material);
                if (!draws.merged && (painted || has_image(model, texture))) {
                    reads_set[texture.uv_set == 0 ? 0 : 1] = true;
                }
            });
        }
    }
    // glTF has no second set without a first.
    draft.uvs.resize(reads_set[0] || reads_set[1] ? draft.size() : 0, glm::vec2(0));
    draft.second_uvs.resize(reads_set[1] ? draft.size() : 0, glm::vec2(0));
    if (!has_normal_map) {
        draft.tangents.clear();
    }
    bool has_color = false;
    for (std::size_t vertex = 0; vertex < draft.colors.size(); ++vertex) {
        glm::vec4& color = draft.colors[vertex];
        color.a = draws.alpha_modes[draft.materials[vertex]] == AlphaMode::opaque ? 1 : color.a;
        has_color = has_color || color != glm::vec4(1);
    }
    if (!has_color) {
        draft.colors.clear();
    }
}

}  // namespace likeness::detail::finishing
