// usage: likeness_picture_error FULL.glb OTHER.glb...
// Draws each through the cameras that frame the first, and prints how far its pictures are from the first's: the
// root mean square of the difference in colour, in levels of 255, over the pixels that either covers.
#include <likeness/io/model_file.hpp>

#include "core/support/refusal.hpp"
#include "platform/offscreen.hpp"
#include "render/framing.hpp"
#include "render/renderer.hpp"

#include <iomanip>
#include <iostream>

namespace {
using namespace likeness;
using detail::require;

constexpr glm::ivec2 picture_size{600, 800};
constexpr int turns = 4;

/// The body from four sides, and then the face from the front and half side on.
std::vector<app::Camera> cameras_for(const Model& model) {
    EffectiveWeights weights;
    require(weights.update(model.default_appearance().shapes()));
    const app::Subject subject{model, model.default_appearance(), weights};
    std::vector<app::Camera> cameras;
    for (const float turn : {0.0F, 0.8F, 1.6F, 3.1F, 0.0F, 0.9F}) {
        const app::View view = cameras.size() < turns ? app::View::front : app::View::face;
        cameras.push_back(camera_for(subject, view, float{picture_size.x} / picture_size.y, turn));
    }
    return cameras;
}

std::vector<Pixels> pictures_of(const Model& model, std::span<const app::Camera> cameras) {
    EffectiveWeights weights;
    require(weights.update(model.default_appearance().shapes()));
    app::Scene scene(model, {});
    scene.update(model.default_appearance(), weights);
    app::Renderer renderer;
    std::vector<Pixels> pictures;
    for (const app::Camera& camera : cameras) {
        renderer.draw(scene, camera, {.size = picture_size, .backdrop = std::nullopt});
        pictures.push_back(renderer.read());
    }
    return pictures;
}

/// Colours are taken over mid grey, so that a wrong outline counts.
double error_between(std::span<const Pixels> wanted, std::span<const Pixels> got) {
    double squares = 0;
    double count = 0;
    for (std::size_t view = 0; view < wanted.size(); ++view) {
        const std::vector<std::uint8_t>& one = wanted[view].rgba;
        const std::vector<std::uint8_t>& other = got[view].rgba;
        for (std::size_t i = 0; i < one.size(); ++i) {
            const std::size_t alpha = i | 3U;
            if (i != alpha && std::max(one[alpha], other[alpha]) > 128) {
                const double apart = ((one[i] - 128) * one[alpha] - (other[i] - 128) * other[alpha]) / 255.0;
                squares += apart * apart;
                ++count;
            }
        }
    }
    return std::sqrt(squares / count);
}

}  // namespace

int main(int count, char** arguments) {
    const Result<void> done = detail::guarded([&] {
        if (count < 3) {
            detail::refuse(ErrorCode::invalid_argument, "usage: likeness_picture_error FULL.glb OTHER.glb...");
        }
        const app::OffscreenContext context;
        const Model full = require(load_model(arguments[1])).model;
        const std::vector<app::Camera> cameras = cameras_for(full);
        const std::vector<Pixels> wanted = pictures_of(full, cameras);
        for (int index = 2; index < count; ++index) {
            const std::vector<Pixels> got = pictures_of(require(load_model(arguments[index])).model, cameras);
            std::cout << std::fixed << std::setprecision(2) << arguments[index] << " body "
                      << error_between(std::span(wanted).first(turns), std::span(got).first(turns)) << " face "
                      << error_between(std::span(wanted).subspan(turns), std::span(got).subspan(turns)) << '\n';
        }
    });
    if (!done) {
        std::cerr << done.error().message << '\n';
    }
    return done ? 0 : 1;
}
