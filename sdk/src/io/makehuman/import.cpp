#include <likeness/io/makehuman.hpp>

#include "io/makehuman/body.hpp"
#include "io/makehuman/made/made.hpp"
#include "io/makehuman/sorting.hpp"

#include <algorithm>

namespace likeness {
using namespace detail;
using namespace detail::makehuman;

namespace {

bool reaches_the_hips(const Item& item, const Figure& figure) {
    Bounds body;
    for (const glm::vec3& position : figure.body().mesh().positions) {
        body.include(position);
    }
    const float hips = (body.min.y + body.max.y) / 2;
    return item.kind == "clothes" && std::ranges::any_of(item.piece.mesh().positions, [&](glm::vec3 position) {
               return std::abs(position.y - hips) < 0.05F && std::abs(position.x) < 0.15F;
           });
}

/// Each garment is a part of its own; hair styles, and the like, are choices of one.
void add_worn(Import& import, std::span<const Item> plain) {
    std::size_t plain_colors = 0;
    for (Item& item : import.worn) {
        if (ColorSlot& slot = item.surface.color;
            item.kind == "clothes" && !slot.palette.empty() && slot.default_color == slot.palette[0]) {
            slot.default_color = slot.palette[plain_colors++ * 3 % slot.palette.size()];
        }
        PartChoice choice = item.choice;
        hide_skin(item, import.figure, choice);
        for (const std::span<const Item> others : {std::span<const Item>(import.worn), plain}) {
            for (const Item& other : others) {
                hide_if_lower(item, other, choice);
            }
        }
        add_choice(std::move(choice), join_part(item.kind == "clothes" ? item.name : item.kind, import.model));
        import.embed(item);
    }
}

/// What keeps the figure dressed, less whatever is worn in its place.
std::vector<Item> missing_clothes(Import& import) {
    const auto is_worn = [&](auto test) { return std::ranges::any_of(import.worn, test); };
    if (is_worn([&](const Item& item) { return reaches_the_hips(item, import.figure); })) {
        return {};
    }
    std::vector<Item> clothes = plain_clothes(import.figure, false);
    std::erase_if(clothes, [&](const Item& plain) {
        return plain.part != "bottom" && is_worn([&](const Item& item) {
                   const Cover cover = cover_of(item.piece, import.figure);
                   return item.kind == "clothes" && (plain.part == "shoes" ? cover.feet : cover.chest);
               });
    });
    // The first has the names that presets know.
    for (Item& item : clothes) {
        item.name = &item == clothes.data() ? "bodysuit" : item.name;
        item.surface.color.label = plain_label(item.part, item.kind);
        item.surface.color.name = "clothes";
        import.name_uniquely(item);
    }
    return clothes;
}

}  // namespace

Result<MakeHumanImport> import_makehuman(const std::filesystem::path& folder, const MakeHumanOptions& options) {
    return guarded([&] {
        Import import(folder, options, 0.6F);
        const std::vector<Item> plain = missing_clothes(import);
        add_worn(import, plain);
        PartChoice suit{.name = "bodysuit", .label = "Plain clothes"};
        for (const Item& item : plain) {
            suit.nodes.push_back(item.node);
            hide_skin(item, import.figure, suit);
            import.embed(item);
        }
        if (!plain.empty()) {
            PartSlot& part = join_part("bodysuit", import.model);
            part.label = "Clothes";
            add_choice(std::move(suit), part);
        }
        for (Item& item : plain_features(import.figure)) {
            if (std::ranges::count(import.worn, item.kind, &Item::kind) == 0) {
                import.name_uniquely(item);
                import.embed(item);
            }
        }
        import.report(0.75F, "Painting the face");
        import.paint();
        import.report(0.9F, "Building the model");
        MakeHumanImport result{require(Model::create(std::move(import.model))), std::move(import.warnings)};
        import.report(1, "Building the model");
        return result;
    });
}

}  // namespace likeness
