#include <likeness/io/composite.hpp>

#include "core/model/model_storage.hpp"
#include "core/support/refusal.hpp"
#include "io/finish/plan.hpp"
#include "io/image_reduce.hpp"
#include "io/png.hpp"

#include <map>

namespace likeness::detail::finishing {
namespace {

constexpr float atlas_cutoff = 0.5F;
constexpr float soft_cutoff = 0.3F;
constexpr float clearest_glass = 0.15F;
constexpr std::uint8_t not_skin = 192;  // In the alpha of the roughness texture, which glTF does not read.

using Curve = std::array<std::uint8_t, 256>;

template <class Function>
Curve curve_of(Function function) {
    Curve curve{};
    for (std::size_t i = 0; i < curve.size(); ++i) {
        const float value = std::clamp(function(static_cast<float>(i) / 255), 0.0F, 1.0F);
        curve[i] = static_cast<std::uint8_t>(std::lround(value * 255));
    }
    return curve;
}

Curve scaling(float factor) {
    return curve_of([&](float value) { return value * factor; });
}

Curve constant(float value) {
    return curve_of([&](float /*unread*/) { return value; });
}

/// Multiplies sRGB by a linear colour. With no image, only the ends of the curves are read.
void set_tint(const glm::vec3& factor, Ink& ink) {
    for (std::size_t i = ink.image == nullptr ? 255 : 0; i < 256; ++i) {
        const auto level = static_cast<std::uint8_t>(i);
        const Color color = from_linear(to_linear({level, level, level}) * factor);
        ink.curves[0][i] = color.red;
        ink.curves[1][i] = color.green;
        ink.curves[2][i] = color.blue;
    }
}

std::uint32_t add_image(std::string name, Pixels pixels, const Plan& plan, Finished& finished,
                        std::size_t room = std::numeric_limits<std::size_t>::max()) {
    finished.counts.texture_size = std::max({finished.counts.texture_size, pixels.width, pixels.height});
    Image& image = finished.data.images.emplace_back(Image{std::move(name)});
    if (plan.options.encode_images) {
        image.bytes = encode_compact_texture(std::exchange(pixels, {}), room);
    }
    finished.pixels.push_back(std::move(pixels));
    return static_cast<std::uint32_t>(finished.pixels.size() - 1);
}

Composite painted(const Plan& plan, const Appearance& appearance, std::uint32_t material, std::uint32_t side) {
    if (material >= plan.model.materials().size()) {
        return {.base_color = material_at(plan.model, material).base_color};
    }
    if (plan.model.controls().layers.empty()) {
        return {.base_color = plan.model.base_color(appearance, material)};
    }
    return require(composite(plan.model, appearance, material, {side}));
}

void keep_materials(const Plan& plan, const Appearance& appearance, Finished& finished) {
    std::map<std::uint32_t, std::uint32_t> images;
    for (const Draw& draw : plan.draws.list) {
        Material material = material_at(plan.model, draw.materials[0]);
        Composite layers = painted(plan, appearance, draw.materials[0], plan.options.texture_size);
        material.base_color = layers.base_color;
        for_each_texture(material, [&](Texture& texture) {
            if (&texture == &material.base_color_texture && !layers.pixels.rgba.empty()) {
                texture.image = add_image(material.name + " with layers", std::move(layers.pixels), plan, finished);
                return;
            }
            if (!has_image(plan.model, texture)) {
                texture = {};
                return;
            }
            const auto [place, fresh] = images.emplace(texture.image, finished.pixels.size());
            if (fresh) {
                const Image& image = finished.data.images.emplace_back(plan.model.images()[texture.image]);
                const glm::uvec2 size = image_size(image.bytes).value_or(glm::uvec2(0));
                finished.counts.texture_size = std::max({finished.counts.texture_size, size.x, size.y});
                finished.pixels.emplace_back();
            }
            texture.image = place->second;
        });
        finished.data.materials.push_back(std::move(material));
    }
}

/// Paints the atlases that the draws need. What all of a draw's materials share stays a factor.
class Merger {
public:
    Merger(const Plan& plan, const Appearance& appearance, Finished& finished)
        : plan_(plan), draws_(plan.draws), appearance_(appearance), finished_(finished) {}

    void run() {
        for (const Draw& draw : draws_.list) {
            describe(draw);
        }
        paint("colour", &Material::base_color_texture, {128, 128, 128, 255}, &Merger::paint_color);
        paint("surface", &Material::metallic_roughness_texture, {255, 200, 0, 255}, &Merger::paint_surface);
        paint("normals", &Material::normal_texture, {128, 128, 255, 255}, &Merger::paint_normals);
        paint("glow", &Material::emissive_texture, {0, 0, 0, 255}, &Merger::paint_glow);
        for (Material& material : finished_.data.materials) {
            if (material.occlusion_texture.image != no_index) {
                material.occlusion_texture = material.metallic_roughness_texture;
            }
        }
    }

private:
    [[nodiscard]] const Material& own(std::uint32_t index) const { return material_at(plan_.model, index); }
    [[nodiscard]] const Material& merged(std::uint32_t index) const {
        return finished_.data.materials[draws_.of_material[index]];
    }
    /// In a draw that is lit, it is black and gives off its colour.
    [[nodiscard]] bool glows_instead(std::uint32_t index) const { return own(index).unlit && !merged(index).unlit; }

    /// A texture's image is 0 for now if the draw needs that atlas.
    void describe(const Draw& draw) {
        const Material& first = own(draw.materials[0]);
        const auto any = [&](auto test) {
            return std::ranges::any_of(draw.materials, [&](std::uint32_t index) { return test(own(index)); });
        };
        const auto any_has = [&](Texture Material::*map) {
            return any([&](const Material& each) { return !each.unlit && has_image(plan_.model, each.*map); });
        };
        const auto differ = [&](auto member) {
            return any([&](const Material& each) { return each.*member != first.*member; });
        };
        const Texture needed{.image = 0, .wrap_u = Wrap::clamp, .wrap_v = Wrap::clamp};
        NameMap<std::size_t> taken;
        for (const Material& earlier : finished_.data.materials) {
            taken.emplace(earlier.name, 1);
        }
        Material material{
            .name = claim_unique_name(draw.alpha_mode == AlphaMode::blend ? "Blended" : "Opaque", taken),
            .metallic = first.metallic,
            .roughness = first.roughness,
            .alpha_mode = draw.alpha_mode,
            .alpha_cutoff = atlas_cutoff,
            .double_sided = any(std::mem_fn(&Material::double_sided)),
            .unlit = first.unlit && !differ(&Material::unlit),
            .skin_shading = any(std::mem_fn(&Material::skin_shading)),
            .base_color_texture = needed};
        if (any_has(&Material::occlusion_texture)) {
            material.occlusion_texture = needed;
        }
        if (!material.unlit &&
            (any_has(&Material::metallic_roughness_texture) || any_has(&Material::occlusion_texture) ||
             differ(&Material::metallic) || differ(&Material::roughness) || differ(&Material::unlit) ||
             differ(&Material::skin_shading))) {
            material.metallic_roughness_texture = needed;
            material.metallic = material.roughness = 1;
        }
        if (any_has(&Material::normal_texture)) {
            material.normal_texture = needed;
        }
        float strength = 0;
        for (const std::uint32_t index : draw.materials) {
            const glm::vec3 glow = own(index).unlit ? glm::vec3(1) : own(index).emissive;
            strength = std::max({strength, glow.r, glow.g, glow.b});
        }
        if (!material.unlit && strength > 0) {
            material.emissive_texture = needed;
            material.emissive = glm::vec3(std::max(strength, 1.0F));
        }
        finished_.data.materials.push_back(std::move(material));
    }

    void paint(const char* name, Texture Material::*map, glm::u8vec4 blank,
               void (Merger::*paint_one)(std::uint32_t)) {
        std::vector<Material>& materials = finished_.data.materials;
        const auto needs_it = [&](const Material& material) { return (material.*map).image != no_index; };
        if (std::ranges::none_of(materials, needs_it)) {
            return;
        }
        const auto side = static_cast<std::uint32_t>(draws_.atlas_side);
        atlas_ = {side, side, std::vector<std::uint8_t>(4 * std::size_t{side} * side)};
        for (std::size_t i = 0; i < atlas_.rgba.size(); i += 4) {
            std::copy_n(&blank.x, 4, &atlas_.rgba[i]);
        }
        for (std::size_t draw = 0; draw < materials.size(); ++draw) {
            if (needs_it(materials[draw])) {
                (materials[draw].*map).image = static_cast<std::uint32_t>(finished_.pixels.size());
                for (const std::uint32_t index : draws_.list[draw].materials) {
                    (this->*paint_one)(index);
                }
            }
        }
        // Photographs would make the atlases most of the file.
        const std::size_t room =
            std::max<std::size_t>(1U << 19U, atlas_.rgba.size() / (map == &Material::base_color_texture ? 9 : 27));
        add_image(name, std::move(atlas_), plan_, finished_, room);
    }

    /// No tile can use more, and a model's images must not decide how much memory this takes.
    [[nodiscard]] std::uint32_t longest_read() const { return std::max(2048, 2 * draws_.atlas_side); }

    Ink ink_of(std::uint32_t index, const Texture& texture) {
        if (!has_image(plan_.model, texture)) {
            return {};
        }
        if (texture.uv_set != uv_set_of(plan_.model, index)) {
            finished_.warnings.push_back(
                cat("material ", quote(own(index).name),
                    " loses a texture on another set of UVs, which an atlas cannot follow"));
            return {};
        }
        if (std::exchange(decoded_index_, texture.image) != texture.image) {
            decoded_ = require(within(cat("material ", quote(own(index).name)),
                                      decode_reduced(plan_.model.images()[texture.image], longest_read())));
        }
        return {&decoded_, texture};
    }

    /// Returns the factor that goes with it.
    glm::vec4 read_color(std::uint32_t index, Ink& ink) {
        layers_ = painted(plan_, appearance_, index, longest_read());
        const Texture& texture = own(index).base_color_texture;
        ink = layers_.pixels.rgba.empty() ? ink_of(index, texture) : Ink{&layers_.pixels, texture};
        ink.weighs_alpha = draws_.alpha_modes[index] != AlphaMode::opaque;
        return layers_.base_color;
    }

    void paint_color(std::uint32_t index) {
        const Material& material = own(index);
        Ink ink;
        const glm::vec4 factor = read_color(index, ink);
        set_tint(glows_instead(index) ? glm::vec3(0) : glm::vec3(factor), ink);
        const bool cut_out = draws_.alpha_modes[index] == AlphaMode::mask;
        const float solid = std::max(1 - material.transmission, clearest_glass);
        if (draws_.alpha_modes[index] == AlphaMode::opaque || (cut_out && material.alpha_cutoff <= 0)) {
            ink.curves[3] = constant(1);
        } else if (material.alpha_mode == AlphaMode::opaque) {
            ink.curves[3] = constant(solid);
        } else {
            // Soft strands and brows would thin away at half.
            const float boost =
                loses_blending(draws_, index) && ink.image != nullptr ? atlas_cutoff / soft_cutoff : 1;
            ink.curves[3] = scaling(factor.a * (cut_out ? atlas_cutoff / material.alpha_cutoff : solid * boost));
        }
        if (loses_blending(draws_, index)) {
            finished_.warnings.push_back(cat("material ", quote(material.name),
                                             " is cut out where it is mostly clear: blending takes 2 draws"));
        } else if (material.transmission > 0) {
            finished_.warnings.push_back(
                cat("material ", quote(material.name), " is blended in place of its transmission"));
        }
        paint_tiles(draws_, index, ink, atlas_);
    }

    void paint_surface(std::uint32_t index) {
        const Material& material = own(index);
        Ink ink = material.unlit ? Ink{} : ink_of(index, material.metallic_roughness_texture);
        // Black metal reflects nothing.
        ink.curves = {constant(1), scaling(material.unlit ? 1 : material.roughness),
                      scaling(material.unlit ? 1 : material.metallic),
                      constant(material.skin_shading || !merged(index).skin_shading ? 1 : not_skin / 255.0F)};
        paint_tiles(draws_, index, ink, atlas_);
        if (ink = ink_of(index, material.occlusion_texture); ink.image != nullptr) {
            ink.curves[0] = curve_of([&](float open) { return 1 + material.occlusion_strength * (open - 1); });
            ink.channels = {true, false, false, false};
            paint_tiles(draws_, index, ink, atlas_);
        }
    }

    void paint_normals(std::uint32_t index) {
        Ink ink = ink_of(index, own(index).normal_texture);
        const float scale = ink.image == nullptr ? 0 : own(index).normal_scale;
        const Curve sideways = curve_of([&](float value) { return 0.5F + scale * (value - 0.5F); });
        ink.curves = {sideways, sideways, scaling(1), constant(1)};
        paint_tiles(draws_, index, ink, atlas_);
    }

    void paint_glow(std::uint32_t index) {
        Ink ink;
        glm::vec3 factor = own(index).emissive;
        if (own(index).unlit) {
            factor = read_color(index, ink);
        } else if (factor != glm::vec3(0)) {
            ink = ink_of(index, own(index).emissive_texture);
        }
        set_tint(factor / merged(index).emissive, ink);
        ink.curves[3] = constant(1);
        paint_tiles(draws_, index, ink, atlas_);
    }

    const Plan& plan_;
    const Draws& draws_;
    const Appearance& appearance_;
    Finished& finished_;
    Pixels atlas_;
    Composite layers_;
    Pixels decoded_;  // The last image read, which the next material often shares.
    std::uint32_t decoded_index_ = no_index;
};

}  // namespace

void add_materials(const Plan& plan, const Appearance& appearance, Finished& finished) {
    if (plan.draws.merged) {
        Merger(plan, appearance, finished).run();
    } else {
        keep_materials(plan, appearance, finished);
    }
}

}  // namespace likeness::detail::finishing
