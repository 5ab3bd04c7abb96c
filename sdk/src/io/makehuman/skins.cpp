#include "io/makehuman/skins.hpp"

#include "core/support/quoting.hpp"
#include "io/makehuman/people.hpp"
#include "io/makehuman/sorting.hpp"
#include "io/makehuman/textures.hpp"
#include "io/png.hpp"

#include <set>

namespace likeness::detail::makehuman {
namespace {

/// Of the cheeks and the forehead, by which people judge a tone.
std::vector<glm::vec2> tone_samples(const Figure& figure) {
    const std::vector<glm::vec3> places = figure.body().places();
    std::vector<glm::vec2> samples;
    for (std::size_t vertex = 0; vertex < places.size(); ++vertex) {
        const glm::vec3 point(std::abs(places[vertex].x), places[vertex].y, places[vertex].z);
        if (!figure.is_standard() || glm::distance(point, {0.42F, 6.98F, 1.35F}) < 0.16F ||
            glm::distance(point, {0, 7.7F, 1.5F}) < 0.22F) {
            samples.push_back(figure.body().mesh().uvs[vertex]);
        }
    }
    return samples;
}

}  // namespace

std::vector<std::filesystem::path> find_skins(const Library& library) {
    std::vector<std::filesystem::path> skins = library.list("skins", ".mhmat");
    const std::set known(skins.begin(), skins.end());
    for (const std::filesystem::path& file : library.list("", ".mhmat")) {
        const std::string names = lowercase(to_utf8(file.parent_path().filename() / file.filename()));
        if (!known.contains(file) && names.find("skin") != std::string::npos && library.kind_of(file).empty() &&
            find_files(file.parent_path(), ".mhclo").empty()) {
            skins.push_back(file);
        }
    }
    return skins;
}

std::optional<ModelData> read_skin(const std::filesystem::path& file, const std::string& name,
                                   const Library& library, const Figure& figure, const IconPainter& icons,
                                   Warnings& warnings) {
    const MaterialFile stated = parse_file(file, parse_material);
    if (stated.diffuse_texture.empty() && (stated.follows_ancestry || name == "default")) {
        return std::nullopt;
    }
    ModelData skin;
    Pixels pixels;
    Color tone = color_of(stated.diffuse);
    if (!stated.diffuse_texture.empty()) {
        const std::filesystem::path texture = library.resolve(stated.diffuse_texture, file);
        if (texture.empty()) {
            refuse(ErrorCode::io, shown(file), ": its texture ", quote(stated.diffuse_texture), " is missing");
        }
        pixels = at_place(shown(texture), [&] { return pixels_of(read_image(texture)); });
        tone = bleach_skin(pixels, tone_samples(figure));
        skin.images.push_back({name + ".jpg", encode_jpeg(pixels)});
        skin.controls.layers.push_back({.name = name,
                                        .material = "skin",
                                        .image = skin.images[0].name,
                                        .color = "skin",
                                        .with = {{"skin", {name}}},
                                        .beneath = true});
    }
    if (stated.has_other_maps || !stated.normal_texture.empty()) {
        warnings.push_back(cat(quote(name), ": a skin keeps its colour texture, and none of its other maps"));
    }
    skin.images.push_back(icons.of_skin(name, pixels, tone));
    // One that says nothing of whom it suits, or has a suit painted on it, is for choosing by hand.
    const std::string described = cat(name, ' ', stated.tags);
    const std::vector<DriverCurve> odds = suits(described);
    const bool is_plain = !odds.empty() && described.find("special") == std::string::npos;
    skin.controls.parts.push_back({.name = "skin",
                                   .choices = {{.name = name,
                                                .odds = is_plain ? 6.0F : 0.0F,
                                                .odds_by = odds,
                                                .label = plain_label(name, "skins"),
                                                .icon = skin.images.back().name,
                                                .colors = {{"skin", tone}}}}});
    return skin;
}

}  // namespace likeness::detail::makehuman
