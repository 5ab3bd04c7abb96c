#include "io/makehuman/surface.hpp"

#include "core/names/words.hpp"
#include "core/support/quoting.hpp"
#include "io/makehuman/people.hpp"
#include "io/makehuman/textures.hpp"
#include "io/png.hpp"

namespace likeness::detail::makehuman {
namespace fs = std::filesystem;

namespace {

constexpr float hair_cutoff = 0.35F;  // At a half, the thin ends of strands vanish with distance.

bool has_clear_pixels(const Pixels& pixels) {
    for (std::size_t alpha = 3; alpha < pixels.rgba.size(); alpha += 4) {
        if (pixels.rgba[alpha] < 128) {
            return true;
        }
    }
    return false;
}

/// A map with no alpha of its own says it in grey.
void cut_with(const Pixels& map, Pixels& pixels) {
    const bool by_alpha = has_clear_pixels(map);
    for (std::uint32_t i = 0; i < pixels.width * pixels.height; ++i) {
        const glm::vec2 at = glm::vec2(glm::uvec2(i % pixels.width, i / pixels.width)) + 0.5F;
        const glm::vec4 value = texel_at(map, at / glm::vec2(glm::uvec2(pixels.width, pixels.height)));
        std::uint8_t& alpha = pixels.rgba[std::size_t{4} * i + 3];
        alpha = static_cast<std::uint8_t>(std::lround(static_cast<float>(alpha) * (by_alpha ? value.a : value.g)));
    }
}

class SurfaceReader {
public:
    SurfaceReader(const fs::path& file, const std::string& kind, const Library& library,
                  const std::function<void(const std::string&)>& warn)
        : file_(file), kind_(kind), library_(library), warn_(warn) {
        if (const auto read =
                guarded([&] { return file.empty() ? MaterialFile() : parse_file(file, parse_material); })) {
            stated_ = *read;
        } else {
            warn(read.error().message + ", so it gets a plain colour");
            out_.complete = false;
        }
    }

    Surface read() {
        Material& material = out_.material;
        material = {.metallic = stated_.metallic,
                    .roughness = roughness(),
                    .emissive = to_linear(color_of(stated_.emissive)),
                    .normal_scale = stated_.normal_strength,
                    .occlusion_strength = stated_.occlusion_strength,
                    .double_sided = !stated_.culled && kind_ != "eyes",
                    .unlit = stated_.shadeless,
                    .skin_shading = kind_ == "teeth" || kind_ == "tongue"};
        out_.color = color_slot(kind_);
        use(stated_.diffuse_texture, "it gets a plain colour", [&](Image image) { add_base(std::move(image)); });
        if (out_.images.empty()) {
            out_.complete = out_.complete && stated_.diffuse_texture.empty();
            out_.color.default_color =
                stated_.diffuse == glm::vec3(1) ? out_.color.default_color : color_of(stated_.diffuse);
        }
        for (const auto& [name, texture] : {std::pair(stated_.normal_texture, &material.normal_texture),
                                            {stated_.occlusion_texture, &material.occlusion_texture}}) {
            use(name, "it goes without that map", [&, use = texture](Image image) { add(std::move(image), *use); });
        }
        if (stated_.opacity < 1) {
            material.alpha_mode = AlphaMode::blend;
            material.base_color.a = stated_.opacity;
        }
        if (stated_.has_other_maps) {
            warn_("its bump, specular and displacement maps are left out");
        }
        return std::move(out_);
    }

private:
    [[nodiscard]] bool is_hairy() const { return is_listed("hair eyebrows eyelashes", kind_); }

    /// Shininess does nothing in MakeHuman without a specular colour.
    [[nodiscard]] float roughness() const {
        const float usual = kind_ == "eyes" ? 0.2F : kind_ == "hair" ? 0.5F : 0.85F;
        const float gloss = stated_.shininess.value_or(0) * std::min(1.0F, 0.25F + 2 * stated_.specular);
        return stated_.roughness.value_or(is_hairy() || !stated_.shininess ? usual : 1 - 0.8F * gloss);
    }

    void use(const std::string& name, const char* otherwise, const std::function<void(Image)>& take) {
        if (name.empty()) {
            return;
        }
        const fs::path found = library_.resolve(name, file_);
        const auto taken = guarded([&] {
            if (found.empty()) {
                refuse(ErrorCode::io, "there is no such file");
            }
            take(read_image(found));
        });
        if (!taken) {
            warn_(
                cat("its texture ", quote(name), " cannot be read (", taken.error().message, "), so ", otherwise));
        }
    }

    void add(Image image, Texture& texture) {
        texture.image = static_cast<std::uint32_t>(out_.images.size());
        out_.images.push_back(std::move(image));
    }

    void add_base(Image image) {
        Pixels pixels = pixels_of(image);
        bool changed = is_hairy();
        use(stated_.transparency_texture, "it goes without that map", [&](const Image& map) {
            cut_with(pixels_of(map), pixels);
            changed = true;
        });
        if ((changed || stated_.transparent || kind_ == "eyes") && has_clear_pixels(pixels)) {
            // Fine hairs are narrower than a pixel, so a cut-out would leave only stubs.
            out_.material.alpha_mode = is_hairy() && kind_ != "hair" ? AlphaMode::blend : AlphaMode::mask;
            out_.material.alpha_cutoff = kind_ == "hair" ? hair_cutoff : 0.5F;
        }
        if (is_hairy()) {
            const Color own = bleach_hair(pixels, kind_ == "hair" ? 0.2F : 0);
            out_.color.former_default = Color{};
            // Blending in linear light makes fine dark hairs paler than their painter saw them.
            for (std::size_t alpha = 3; alpha < pixels.rgba.size() && kind_ == "eyebrows"; alpha += 4) {
                const int clear = 255 - pixels.rgba[alpha];
                pixels.rgba[alpha] = static_cast<std::uint8_t>(255 - clear * clear / 255);
            }
            if (kind_ == "hair") {
                out_.color.default_color = from_linear(to_linear(own) * to_linear(color_of(stated_.diffuse)));
            }
        } else {
            // Little light gets into a mouth, and that is warm, but no renderer here or in a game knows it.
            out_.color = {.name = kind_,
                          .default_color = kind_ == "teeth"    ? Color{0xEC, 0xDA, 0xBE}
                                           : kind_ == "tongue" ? Color{0x96, 0x78, 0x72}
                                                               : color_of(stated_.diffuse)};
            out_.color.former_default = is_listed("teeth tongue", kind_) ? std::optional(Color{}) : std::nullopt;
        }
        image.bytes = changed ? encode_texture(std::move(pixels)) : std::move(image.bytes);
        add(std::move(image), out_.material.base_color_texture);
    }

    const fs::path& file_;
    const std::string& kind_;
    const Library& library_;
    const std::function<void(const std::string&)>& warn_;
    MaterialFile stated_;
    Surface out_;
};

}  // namespace

Surface read_surface(const fs::path& file, const std::string& kind, const Library& library,
                     const std::function<void(const std::string&)>& warn) {
    return SurfaceReader(file, kind, library, warn).read();
}

Surface tinted_surface(std::string_view kind, Image texture, float roughness, AlphaMode alpha) {
    Surface surface{{.roughness = roughness,
                     .alpha_mode = alpha,
                     .alpha_cutoff = hair_cutoff,
                     .double_sided = true,
                     .skin_shading = is_listed("skin teeth tongue", kind)},
                    {},
                    color_slot(kind)};
    if (!texture.bytes.empty()) {
        surface.material.base_color_texture.image = 0;
        surface.images.push_back(std::move(texture));
    }
    return surface;
}

}  // namespace likeness::detail::makehuman
