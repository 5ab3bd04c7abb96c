#include "paints.hpp"

#include <algorithm>
#include <array>
#include <iterator>

namespace likeness::character {
namespace {

struct PaintRecipe {
    const char* material;
    const char* slot;
    float roughness;
};

constexpr auto paint_recipes = std::to_array<PaintRecipe>({
    {"skin", "skin", 0.55F},    {"lips", "lips", 0.45F},       {"mouth", "mouth", 0.6F},
    {"teeth", "teeth", 0.4F},   {"eyeball", "eyeball", 0.45F}, {"iris", "eyes", 0.5F},
    {"glint", "glint", 1},      {"lashes", "lashes", 0.9F},    {"hair", "hair", 0.52F},
    {"curls", "hair", 0.8F},    {"brows", "brows", 0.85F},     {"beard", "beard", 0.8F},
    {"nails", "skin", 0.3F},    {"top", "top", 0.9F},          {"trousers", "trousers", 0.9F},
    {"trim", "trim", 0.85F},    {"shoes", "shoes", 0.7F},      {"frames", "frames", 0.35F},
    {"accent", "accent", 0.9F}, {"leather", "leather", 0.6F},  {"metal", "metal", 0.34F},
    {"horn", "horn", 0.5F},
});

struct SlotRecipe {
    const char* name;
    const char* label;  // None for a slot that panels leave out.
    std::size_t default_place;
    std::vector<std::uint32_t> palette;
    const char* follows = "";
    const char* same_as = "";  // Its palette is then only its default.
};

std::vector<SlotRecipe> slot_recipes() {
    return {
        {"skin",
         "Skin",
         3,
         {0xf8d9c4, 0xf3c8ab, 0xecb9a0, 0xe6ad88, 0xdfb088, 0xcf9a6c, 0xbf875c, 0xa9714a, 0x93603e, 0x7d4f34,
          0x67412c, 0x523425}},
        {"lips",
         "Lips",
         3,
         {0xe2989a, 0xdd8f8a, 0xd58682, 0xd27a68, 0xc97c6c, 0xb96f5c, 0xab6453, 0x98554a, 0x854840, 0x723e37,
          0x603430, 0x4f2c2a},
         "skin"},
        {"eyes", "Eyes", 2, {0x4c3020, 0x6f4524, 0xa67436, 0x5c3a22, 0xa8914a, 0x6fa562, 0x6ea6c4, 0x8ea2ad}},
        {"hair",
         "Hair",
         3,
         {0x1f1c22, 0x2a1e1a, 0x3f2a1f, 0x5b3420, 0x7d5230, 0x9c4526, 0xc89a58, 0x8b8683, 0xd2cec9}},
        {"top",
         "Top",
         0,
         {0xdf9c35, 0xe4674a, 0x9a3b45, 0xd98fa0, 0x9b83c4, 0x40699e, 0x5fa3b5, 0x3f7d6a, 0x8a9a5b, 0xe8e0cf,
          0x3c3f4a}},
        {"trousers",
         "Trousers",
         0,
         {0x38506e, 0x2c3a55, 0x6b8bab, 0x33343c, 0x5b6068, 0x6b5a45, 0x4f6142, 0xcdbf9f}},
        {"shoes", "Shoes", 0, {0xb94a3c, 0xd9a441, 0x3f7d6a, 0x38506e, 0x6a4630, 0x33343c, 0xe4dfd5}},
        {"frames", "Glasses", 0, {0x2b2627, 0x6b3f26, 0xb08a45, 0x9a3b45, 0x38506e}},
        {"trim", nullptr, 0, {0xfaf5ec}},
        {"mouth", nullptr, 0, {0xc4555a}},
        {"teeth", nullptr, 0, {0xfaf5ea}},
        {"eyeball", nullptr, 0, {0xfaf7f3}},
        {"glint", nullptr, 0, {0xffffff}},
        {"lashes", nullptr, 0, {0x241c1a}},
        {.name = "brows", .label = "Brows", .default_place = 0, .palette = {0x5b3420}, .same_as = "hair"},
        {.name = "beard", .label = "Beard", .default_place = 0, .palette = {0x5b3420}, .same_as = "hair"},
        {"accent", "Hat and details", 0, {0x9a3b45, 0xdf9c35, 0x3f7d6a, 0x38506e, 0x6b5a45, 0xe8e0cf, 0x33343c}},
        {"ink", "Tattoo and paint", 0, {0x141a24}},
        {"eye_shadow", "Eye shadow", 0, {0x6e4a78}},
        {"lipstick", "Lipstick", 0, {0xb3263a}},
        {"leather", nullptr, 0, {0x5c3d28}},
        {"metal", nullptr, 0, {0xc3c9d1}},
        {"horn", nullptr, 0, {0xf1e7cf}},
    };
}

constexpr auto bodily_colors = std::to_array<std::string_view>(
    {"skin", "lips", "eyes", "hair", "brows", "beard", "mouth", "teeth", "eyeball", "lashes", "horn"});

Color from_hex(std::uint32_t rgb) {
    return {static_cast<std::uint8_t>(rgb >> 16U), static_cast<std::uint8_t>(rgb >> 8U),
            static_cast<std::uint8_t>(rgb)};
}

/// Most people have dark hair and eyes, and grey comes with age.
std::vector<ColorOdds> color_odds(const ColorSlot& slot) {
    std::vector<ColorOdds> odds;
    const DriverCurve greying{"age", {{0.45F, 0}, {0.85F, 9}}};
    constexpr std::array of_hair{2.5F, 3.0F, 2.5F, 1.5F, 0.8F, 0.5F, 0.8F};
    for (std::size_t i = 0; i < slot.palette.size(); ++i) {
        if (slot.name == "hair") {
            odds.push_back(i < of_hair.size() ? ColorOdds{slot.palette[i], of_hair[i]}
                                              : ColorOdds{slot.palette[i], 1, {greying}});
        } else if (slot.name == "eyes" && i < 4) {
            odds.push_back({slot.palette[i], 2});
        }
    }
    return odds;
}

}  // namespace

void add_paints(ModelData& model) {
    for (const PaintRecipe& recipe : paint_recipes) {
        model.materials.push_back({.name = recipe.material, .roughness = recipe.roughness});
    }
    for (const SlotRecipe& recipe : slot_recipes()) {
        ColorSlot slot{.name = recipe.name,
                       .label = recipe.label == nullptr ? "" : recipe.label,
                       .follows = recipe.follows,
                       .hidden = recipe.label == nullptr,
                       .same_as = recipe.same_as};
        slot.inherited = std::ranges::count(bodily_colors, slot.name) > 0;
        // A randomiser leaves alone a slot with no palette.
        if (recipe.palette.size() > 1) {
            std::ranges::transform(recipe.palette, std::back_inserter(slot.palette), from_hex);
        }
        slot.odds = color_odds(slot);
        for (std::size_t i = 0; i < paint_recipes.size(); ++i) {
            if (slot.name == paint_recipes[i].slot) {
                slot.materials.emplace_back(paint_recipes[i].material);
                model.materials[i].base_color =
                    glm::vec4(to_linear(from_hex(recipe.palette[recipe.default_place])), 1);
            }
        }
        if (slot.materials.empty()) {
            slot.default_color = from_hex(recipe.palette[recipe.default_place]);
        }
        model.controls.colors.push_back(std::move(slot));
    }
    const auto material = [&](Paint paint) -> Material& {
        return model.materials[static_cast<std::size_t>(paint)];
    };
    material(Paint::skin).skin_shading = material(Paint::lips).skin_shading = true;
    material(Paint::glint).unlit = true;
    material(Paint::metal).metallic = 0.7F;
    // Eyes and teeth lie in shadow, and read as grey without a little light of their own.
    material(Paint::eyeball).emissive = glm::vec3(0.13F);
    material(Paint::teeth).emissive = glm::vec3(0.16F, 0.15F, 0.14F);
}

void borrow_paints(const ModelData& body, Mesh& mesh, ModelData& add_on) {
    for (Primitive& primitive : mesh.primitives) {
        add_on.materials.push_back(body.materials[primitive.material]);
        primitive.material = static_cast<std::uint32_t>(add_on.materials.size() - 1);
    }
}

}  // namespace likeness::character
