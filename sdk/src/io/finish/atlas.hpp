#pragma once

#include <likeness/io/finish.hpp>

#include "io/finish/draft.hpp"

// How the model's materials become the finished character's. These throw Refusal.
namespace likeness::detail::finishing {

struct Plan;

struct Draw {
    Indices materials;  // The one with the most triangles first.
    AlphaMode alpha_mode = AlphaMode::opaque;
    std::size_t corners = 0;  // The length of its run of the draft's triangles.
};

/// A rectangle of the atlas, and the rectangle of a material's UVs that fills it.
struct Tile {
    std::uint32_t material = 0;
    glm::vec2 uv_corner{0};
    glm::vec2 uv_size{0};  // Zero for a material with no texture.
    glm::ivec2 corner{0};  // In pixels, inside the padding.
    glm::ivec2 size{0};
};

struct Draws {
    bool merged = false;  // Otherwise each has one material, with its own textures.
    std::vector<Draw> list;
    Indices of_material;                 // no_index for one that is not drawn.
    std::vector<AlphaMode> alpha_modes;  // By material: what it really needs.
    std::vector<Tile> tiles;
    int atlas_side = 0;
    int padding = 0;
};

// draws.cpp

/// By material: whether it has a texture or a layer.
[[nodiscard]] std::vector<bool> textured_materials(const Model& model);
[[nodiscard]] bool has_image(const Model& model, const Texture& texture);
/// The one that an atlas follows, where a material's textures use both.
[[nodiscard]] std::uint32_t uv_set_of(const Model& model, std::uint32_t material);
[[nodiscard]] Draws choose_draws(const Model& model, const Draft& draft, const FinishOptions& options);
[[nodiscard]] bool loses_blending(const Draws& draws, std::uint32_t material);
/// Drops the materials and draws that have no triangles left.
void drop_empty_draws(const Draft& draft, Draws& draws);
void drop_unread_attributes(const Model& model, const Draws& draws, Draft& draft);

// atlas_layout.cpp

/// Places the tiles, and moves the draft's UVs into them.
void lay_out_atlas(Plan& plan, const FinishedShape& shape);

// atlas_paint.cpp

/// One of a material's images on its way into the atlas.
struct Ink {
    const Pixels* image = nullptr;  // Without one, every channel reads 255.
    Texture texture;
    std::array<std::array<std::uint8_t, 256>, 4> curves{};
    glm::bvec4 channels{true};
    bool weighs_alpha = false;  // Clear pixels lend no colour when it is shrunk.
};

/// Fills a material's tiles, and their padding.
void paint_tiles(const Draws& draws, std::uint32_t material, const Ink& ink, Pixels& atlas);

// materials.cpp

/// Sets the materials, the images and the count of the largest.
void add_materials(const Plan& plan, const Appearance& appearance, Finished& finished);

}  // namespace likeness::detail::finishing
