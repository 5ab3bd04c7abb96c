#include "io/bake/plan.hpp"

namespace likeness::detail {
namespace {

using IndexVisitor = std::function<void(Json&)>;

/// Extensions too give each reference a key that ends in "Texture".
void visit_texture_infos(Json& value, const IndexVisitor& visit) {
    if (!value.is_object()) {
        return;
    }
    for (auto entry = value.begin(); entry != value.end(); ++entry) {
        if (entry.key().ends_with("Texture")) {
            for_each_at(*entry, "index", visit);
        } else if (entry.key() != "extras") {
            visit_texture_infos(*entry, visit);
        }
    }
}

void visit_texture_uses(Json& root, const IndexVisitor& visit) {
    for_each_at(root, "materials/*", [&](Json& material) { visit_texture_infos(material, visit); });
    for_each_at(root, "extensions/VRM/materialProperties/*/textureProperties/*", visit);
    for_each_at(root, "extensions/VRM/meta/texture", visit);
}

void visit_sources(Json& texture, const IndexVisitor& visit) {
    for_each_at(texture, "source", visit);
    for_each_at(texture, "extensions/*/source", visit);
}

void visit_image_uses(Json& root, const IndexVisitor& visit) {
    for_each_at(root, "textures/*", [&](Json& texture) { visit_sources(texture, visit); });
    for_each_at(root, "extensions/VRMC_vrm/meta/thumbnailImage", visit);
}

/// Narrows `spare` to the items that nothing uses, and renumbers the uses as if those were gone.
void renumber_around(GltfEdit& edit, std::size_t count, void (*visit_uses)(Json&, const IndexVisitor&),
                     std::set<std::uint32_t>& spare) {
    spare.erase(spare.begin(), spare.lower_bound(static_cast<std::uint32_t>(edit.pinned(count))));
    spare.erase(no_index);
    visit_uses(edit.json, [&](const Json& index) { spare.erase(index_at(index, "")); });
    const std::vector<std::uint32_t> gone(spare.begin(), spare.end());
    visit_uses(edit.json, [&](Json& index) {
        if (const std::uint32_t old = index_at(index, ""); old < count) {
            index = old - static_cast<std::uint32_t>(std::ranges::lower_bound(gone, old) - gone.begin());
        }
    });
}

}  // namespace

void drop_unused_textures(GltfEdit& edit, std::set<std::uint32_t> textures, const NameSet& image_names) {
    std::set<std::uint32_t> images;
    renumber_around(edit, member(edit.json, "textures").size(), visit_texture_uses, textures);
    std::uint32_t next = 0;
    prune(edit.json, "textures", [&](Json& texture) {
        const bool dropped = textures.contains(next++);
        if (dropped) {
            visit_sources(texture, [&](const Json& index) { images.insert(index_at(index, "")); });
        }
        return dropped;
    });
    const Json& list = member(edit.json, "images");
    for (std::uint32_t image = 0; image < list.size(); ++image) {
        if (image_names.contains(text_at(list[image], "name"))) {
            images.insert(image);
        }
    }
    renumber_around(edit, list.size(), visit_image_uses, images);
    edit.remove_images(images);
}

}  // namespace likeness::detail
