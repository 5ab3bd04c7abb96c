#include "editor/thumbnails.hpp"

#include "core/support/refusal.hpp"
#include "io/image_reduce.hpp"

#include <algorithm>

namespace likeness::app {
using namespace detail;

namespace {

using Clock = std::chrono::steady_clock;

constexpr int tile_side = 192;
constexpr std::size_t shots_per_frame = 3;
constexpr std::size_t most_pictures = 400;  // Some 80 MB.
constexpr auto settling_time = std::chrono::milliseconds(400);
constexpr TextureBudget tile_textures{.longest_side = 1024, .bytes = std::uint64_t{192} << 20U};

void take_pick(const Model& model, const std::string& group, const std::string& name, MorphShapes& shapes) {
    const auto pick = std::ranges::find_if(
        model.controls().picks, [&](const QuickPick& each) { return each.group == group && each.name == name; });
    for (const AppearanceParameter& parameter : shapes.parameters()) {
        if (parameter.group == group && !parameter.hidden && pick != model.controls().picks.end()) {
            const auto given = std::ranges::find(pick->values, parameter.name, &PickValue::name);
            require(
                shapes.set(parameter.name, given == pick->values.end() ? parameter.default_value : given->value));
        }
    }
}

/// The look with that choice worn, that pick taken, or that layer at full strength.
Appearance look_showing(const Model& model, Appearance look, const std::array<std::string, 5>& key) {
    const auto& [part, choice, layer_name, group, pick] = key;
    const auto& layers = model.controls().layers;
    if (!part.empty()) {
        require(look.set_part(part, choice));
    } else if (!group.empty()) {
        take_pick(model, group, pick, look.shapes());
    } else if (const auto layer = std::ranges::find(layers, layer_name, &TextureLayer::name);
               layer != layers.end()) {
        if (const AppearanceParameter* slider = look.shapes().find(layer->opacity.parameter)) {
            require(look.shapes().set(slider->name, std::min(slider->max, 1.0F)));
        }
    }
    return look;
}

/// In the middle of a square of the backdrop's colour, since dark ink would be lost on the panel. Empty if the
/// choice has none that can be decoded.
Pixels square_icon(const Model& model, const PartChoice& choice) {
    const auto image = std::ranges::find(model.images(), choice.icon, &Image::name);
    if (choice.icon.empty() || image == model.images().end()) {
        return {};
    }
    const Pixels icon = decode_reduced(*image, 256).value_or(Pixels());
    const std::uint32_t side = std::max(icon.width, icon.height);
    const std::array<std::uint8_t, 4> backdrop{default_backdrop.red, default_backdrop.green, default_backdrop.blue,
                                               255};
    Pixels square{side, side};
    for (std::uint32_t texel = 0; texel < side * side; ++texel) {
        square.rgba.insert(square.rgba.end(), backdrop.begin(), backdrop.end());
    }
    for (std::size_t texel = 0; texel < icon.rgba.size() / 4; ++texel) {
        const std::size_t x = texel % icon.width + (side - icon.width) / 2;
        const std::size_t y = texel / icon.width + (side - icon.height) / 2;
        const int alpha = icon.rgba[4 * texel + 3];
        for (std::size_t channel = 0; channel < 3; ++channel) {
            square.rgba[4 * (y * side + x) + channel] = static_cast<std::uint8_t>(
                (icon.rgba[4 * texel + channel] * alpha + backdrop[channel] * (255 - alpha)) / 255);
        }
    }
    return square;
}

}  // namespace

Thumbnails::Thumbnails(Model model, Renderer& renderer)
    : renderer_(&renderer), scene_(std::move(model), TextureImages(tile_textures)) {}

GLuint Thumbnails::ask_for(const ThumbnailRequest& request) {
    // The panel's own sign for "none" says more than a picture of nothing.
    if (request.choice == no_choice) {
        return 0;
    }
    in_view_.push_back({std::string(request.part), std::string(request.choice), std::string(request.layer),
                        std::string(request.group), std::string(request.pick)});
    const std::optional<GlTexture>& texture = pictures_[in_view_.back()].texture;
    return texture ? texture->id() : 0;
}

std::vector<Thumbnails::Shot> Thumbnails::prepare(std::vector<Shot> shots) {
    const Model& model = scene_.model();
    const auto deadline = Clock::now() + std::chrono::milliseconds(60);
    std::size_t count = 0;
    for (Shot& shot : shots) {
        // A tile with no picture still works, and wearing it will say what is wrong.
        static_cast<void>(guarded([&] {
            const auto& [part, choice, layer, group, pick] = shot.key;
            shot.icon = part.empty() ? Pixels() : square_icon(model, *require(shot.look.part(part)));
            if (shot.icon.rgba.empty()) {
                require(shot.weights.update(shot.look.shapes()));
                scene_.prepare(shot.look);
                const Focus focus = !part.empty()    ? Focus{Focus::Kind::part, part, choice}
                                    : !group.empty() ? Focus{Focus::Kind::group, group}
                                                     : Focus{Focus::Kind::layer, layer};
                shot.camera = FocusFinder(model, shot.look, focus).close_up({model, shot.look, shot.weights});
            }
        }));
        ++count;
        if (Clock::now() > deadline) {
            break;
        }
    }
    shots.resize(count);
    return shots;
}

void Thumbnails::develop(const Shot& shot) {
    Picture& picture = pictures_[shot.key];
    picture.look = shot.look;
    picture.revision = shot.revision;
    Pixels pixels = shot.icon;
    if (shot.camera) {
        static_cast<void>(guarded([&] {
            scene_.update(shot.look, shot.weights);
            renderer_->draw(scene_, *shot.camera, {glm::ivec2(tile_side)});
            pixels = renderer_->read();
        }));
    }
    if (!pixels.rgba.empty()) {
        define_mipmapped_texture(picture.texture ? *picture.texture : picture.texture.emplace(), pixels, false);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_NEAREST);
    }
}

std::vector<Thumbnails::Shot> Thumbnails::wanted_shots(const Editor& editor, bool settled) {
    std::ranges::stable_partition(in_view_, [&](const Key& key) { return !pictures_[key].look; });
    std::vector<Shot> shots;
    for (const Key& key : in_view_) {
        Picture& picture = pictures_[key];
        if (shots.size() == shots_per_frame || (picture.look && !settled)) {
            break;
        }
        if (picture.revision == revision_) {
            continue;
        }
        Appearance look = look_showing(scene_.model(), editor.appearance(), key);
        // Picking one hat changes no picture of another.
        if (picture.look && picture.look->same_values(look)) {
            picture.revision = revision_;
        } else {
            shots.push_back({key, std::move(look), revision_});
        }
    }
    return shots;
}

bool Thumbnails::update(const Editor& editor, bool dragging) {
    if (std::exchange(revision_, editor.revision()) != editor.revision()) {
        changed_at_ = Clock::now();
    }
    const bool finished = job_.can_take();
    for (const Shot& shot : finished ? job_.take() : std::vector<Shot>()) {
        develop(shot);
    }
    if (!job_.is_running()) {
        std::vector<Shot> shots = wanted_shots(editor, !dragging && Clock::now() - changed_at_ > settling_time);
        if (!shots.empty()) {
            job_.start(&Thumbnails::prepare, this, std::move(shots));
        }
    }
    if (pictures_.size() > most_pictures) {
        std::erase_if(pictures_, [&](const auto& entry) { return std::ranges::count(in_view_, entry.first) == 0; });
    }
    const bool outdated =
        std::ranges::any_of(in_view_, [&](const Key& key) { return pictures_[key].revision != revision_; });
    in_view_.clear();
    return finished || outdated || job_.is_running();
}

}  // namespace likeness::app
