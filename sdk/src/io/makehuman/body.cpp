#include "io/makehuman/body.hpp"

#include "core/names/words.hpp"
#include "core/support/quoting.hpp"
#include "io/makehuman/made/made.hpp"
#include "io/makehuman/people.hpp"
#include "io/makehuman/surface.hpp"

#include <algorithm>

namespace likeness::detail::makehuman {
namespace fs = std::filesystem;

namespace {

std::vector<fs::path> all_folders(const fs::path& first, std::vector<fs::path> others) {
    others.insert(others.begin(), first);
    return others;
}

}  // namespace

Import::Import(const fs::path& folder, const MakeHumanOptions& options, float share)
    : library(all_folders(folder, options.more_folders)), figure(library), options_(options) {
    for (const std::string_view name : split("Body Eyes none skin eyes iris whites lipstick eye_shadow", " ")) {
        names.emplace(name, 1);
    }
    Item eyes = read_worn();
    Sliders sliders = read_sliders(library.data());
    add_extra_sliders(library, sliders);
    figure.read_targets(
        sliders.targets, [&](float done) { report(0.4F * share * done, "Reading targets"); }, warnings);
    report(0.4F * share, "Shaping the body");
    model = figure.skeleton();
    model.controls = std::move(sliders.controls);
    model.controls.joints = figure.joint_moves();

    Surface skin = tinted_surface("skin", figure.is_standard() ? paint_skin(figure, library) : Image(), 0.55F,
                                  AlphaMode::opaque);
    skin.material.name = "skin";
    skin.material.double_sided = false;

    add_node("Body", figure.mesh_of(figure.body(), Holds::all), std::move(skin), model);
    add_measurements();

    eyes.node = "Eyes";
    eyes.surface.material.name = "eyes";
    if (figure.is_standard()) {
        add_irises(eyes, model);
    }
    embed(eyes);
    report(share, "Shaping the body");
}

void Import::report(float done, std::string_view step) const {
    if (options_.progress) {
        options_.progress(done, step);
    }
}

Item Import::read_worn() {
    std::optional<Item> eyes;
    for (const fs::path& file : options_.wear) {
        const std::string kind = library.kind_of(file);
        if (is_listed("proxymeshes 3dobjs genitals", kind) || lowercase(to_utf8(file.extension())) == ".proxy") {
            warnings.push_back(cat(shown(file), ": it replaces the body, or a part of it, and is left out"));
            continue;
        }
        Item item = read_item(file, kind.empty() ? "clothes" : kind, library, figure, warnings);
        if (kind == "eyes") {
            eyes = std::move(item);
            continue;
        }
        for (const Item& other : worn) {
            if (lowercase(other.piece.proxy().name) == lowercase(item.piece.proxy().name) &&
                other.name.starts_with(item.name) && other.piece.proxy().uuid == item.piece.proxy().uuid) {
                refuse(ErrorCode::invalid_argument, shown(file), ": ", quote(item.name), " is worn twice");
            }
        }
        name_uniquely(item);
        worn.push_back(std::move(item));
    }
    const char* const usual = "eyes/high-poly/high-poly.mhclo";
    const fs::path found = library.find(usual);
    return eyes ? std::move(*eyes)
                : read_item(found.empty() ? library.data() / usual : found, "eyes", library, figure, warnings);
}

void Import::add_measurements() {
    auto& measurements = model.controls.measurements;
    measurements.push_back({"height", MeasurementKind::height, "Body"});
    // Rounding raises the crown a little, so it is measured between MakeHuman's own vertices.
    for (std::uint32_t vertex = 0; vertex < figure.body().proxy().vertices.size() && figure.is_standard();
         ++vertex) {
        if (const float y = figure.base().positions[vertex].y; y > 8.2F || y < -8.1F) {
            measurements[0].vertices.push_back(vertex);
        }
    }
    for (const auto& [name, target] : {std::pair("chest", "measure-bust-circ-incr"),
                                       {"waist", "measure-waist-circ-incr"},
                                       {"hips", "measure-hips-circ-incr"}}) {
        if (auto loop = girth_at(model.meshes[0], target); loop.size() > 2) {
            measurements.push_back({name, MeasurementKind::girth, "Body", std::move(loop)});
        }
    }
}

void Import::name_uniquely(Item& item) {
    item.name = claim_unique_name(item.name, names);
    item.node = figure.rig().has_bone(item.name) ? claim_unique_name(item.name, names) : item.name;
    item.choice.name = item.surface.material.name = item.name;
    item.choice.nodes = {item.node};
    if (item.surface.color.name == "clothes") {
        item.surface.color.name = item.name;
    }
}

void Import::embed(const Item& item) {
    add_node(item.node, figure.mesh_of(item.piece, Holds::all_moving), item.surface, model);
}

void Import::paint() {
    if (figure.is_standard()) {
        paint_face(figure, library, model);
    }
}

}  // namespace likeness::detail::makehuman
