#include "editor/decals/decal_files.hpp"

#include <likeness/core/limits.hpp>

#include "core/layers/layer_rules.hpp"
#include "core/support/refusal.hpp"
#include "editor/decals/decal_add_on.hpp"
#include "files/write.hpp"
#include "preset/files/files.hpp"

#include <algorithm>

namespace likeness::app {
using namespace detail;
namespace fs = std::filesystem;

namespace {

std::vector<std::string> picture_extensions() {
    return {".png", ".jpg", ".jpeg"};
}

/// One that no other decal has, on disk or on the model, and that is easy to type on a command line.
std::string free_decal_name(const fs::path& picture, const fs::path& folder, const Appearance& look) {
    std::string stem = lowercase(printable(to_utf8(picture.stem())));
    std::ranges::replace_if(
        stem, [](char letter) { return std::string_view(" .,=\\\"'*?").find(letter) != std::string_view::npos; },
        '_');
    for (int number = 1;; ++number) {
        std::string name = number == 1 ? stem : cat(stem, '_', number);
        std::error_code ignored;
        if (name != no_choice && !look.part(decal_part(name)) &&
            !fs::exists(folder / path_from_utf8(decal_part(name) + ".glb"), ignored)) {
            return name;
        }
    }
}

/// Tries a spiral out from the middle, which on a standing figure may be between the legs.
std::optional<SurfaceSpot> spot_near_middle(const TexturedSurface& surface, const ViewOnScreen& view) {
    constexpr int tries = 60;
    constexpr float golden_angle = 2.4F;
    for (int i = 0; i < tries; ++i) {
        const float angle = golden_angle * static_cast<float>(i);
        const float reach = 0.4F * view.size.y * static_cast<float>(i) / tries;
        const glm::vec2 point =
            view.corner + view.size / 2.0F + reach * glm::vec2(std::sin(angle), -std::cos(angle));
        if (auto spot = surface.pick(view.ray_through(point)); spot && spot->is_mapped()) {
            return spot;
        }
    }
    return surface.pick(view.ray_through(view.corner + view.size / 2.0F));
}

std::string_view advice_for(const Document& document, const std::string& name) {
    constexpr float fewest_pixels = 32;
    const Model& model = document.model();
    const Appearance& look = document.editor.appearance();
    float pixels = fewest_pixels;
    for (const TextureLayer& layer : model.controls().layers) {
        if (layer.name == decal_part(name) && layer.place) {
            const auto material = std::ranges::find(model.materials(), layer.material, &Material::name);
            const auto index = static_cast<std::uint32_t>(material - model.materials().begin());
            pixels = glm::length(size_of(*layer.place, look) * canvas_of(model, look, index));
        }
    }
    return pixels < fewest_pixels ? "The decal is blurred, since the model's UVs give this spot few pixels."
                                  : "Drag the decal to move it, or its rim to turn and size it.";
}

}  // namespace

bool DecalFiles::is_picture(const fs::path& path) {
    return std::ranges::count(picture_extensions(), lowercase(to_utf8(path.extension()))) > 0;
}

void DecalFiles::add(const fs::path& picture, std::optional<glm::vec2> point) {
    if (loader_->busy()) {
        loader_->when_open([this, picture, point] { add(picture, point); });
        return;
    }
    const Document* document = workspace_->document();
    if (document == nullptr) {
        refuse(ErrorCode::invalid_argument, shown(picture), ": this is a picture for a decal; open a model first");
    }
    const ViewOnScreen& view = workspace_->viewport().on_screen();
    const TexturedSurface surface = surface_on_screen(*document);
    const auto spot = point ? surface.pick(view.ray_through(*point)) : spot_near_middle(surface, view);
    if (!spot) {
        refuse(ErrorCode::invalid_argument, shown(picture),
               ": drop it on the character, where the decal should go");
    }
    const fs::path folder = user_add_ons(document->source);
    const std::string name = free_decal_name(picture, folder, document->editor.appearance());
    // Large enough to take hold of, whether the view shows the face or the whole figure.
    const float side = std::min(0.3F * view.camera.half_height, 0.12F * radius_of(document->scene.bounds()));
    Bytes bytes = require(read_file(picture, limits::model_file_bytes));
    const Bytes glb = at_place(shown(picture), [&] {
        const Model add_on = require(Model::create(
            decal_add_on(document->subject(), *spot, view.camera.axes()[1], side, name, std::move(bytes))));
        // Tried first, since a file that does not fit would warn at every start.
        require(document->model().with(add_on, name));
        return require(write_glb(add_on));
    });
    const fs::path file = made(folder) / path_from_utf8(decal_part(name) + ".glb");
    require(write_file(file, glb));
    last_picture_ = picture;
    loader_->reload([this, name, file] {
        Document& reloaded = *workspace_->document();
        require(reloaded.editor.set_part(decal_part(name), name));
        status_->set_text(cat(advice_for(reloaded, name), " It is kept in ", shown(file)));
    });
}

void DecalFiles::browse() {
    dialogs_->browse({.title = "Add a picture as a decal",
                      .verb = "Add",
                      .extensions = picture_extensions(),
                      .start = last_picture_,
                      .use = [this](const fs::path& path) { add(path); }});
}

}  // namespace likeness::app
