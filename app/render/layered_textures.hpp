#pragma once

#include <likeness/io/composite.hpp>

#include "render/gl_objects.hpp"

#include <map>
#include <set>

namespace likeness::app {

/// The base colour textures of materials that have layers, on the GPU.
class LayeredTextures {
public:
    struct Painted {
        Compositor compositor;
        std::optional<GlTexture> texture;  // None while no layer shows.
        glm::uvec2 size{0};
    };

    /// Keeps those of `materials`, which are the ones on view, and lets the rest go.
    void show(const Model& model, const std::set<std::uint32_t>& materials, std::uint32_t longest_side);
    /// Uploads only what changed. A material that cannot be painted is drawn plain until the next show().
    void update(const Appearance& appearance);

    /// Null for a material that is drawn as its file has it.
    [[nodiscard]] const Painted* find(std::uint32_t material) const;
    /// Those that are new since the last call.
    [[nodiscard]] std::vector<std::string> take_warnings() { return std::exchange(warnings_, {}); }

private:
    std::map<std::uint32_t, Painted> painted_;
    std::vector<std::string> warnings_;
    std::set<std::string> told_;
};

}  // namespace likeness::app
