#include <likeness/core/limits.hpp>

#include "core/names/words.hpp"
#include "core/support/access.hpp"
#include "core/support/refusal.hpp"
#include "core/wardrobe/flatten.hpp"
#include "core/wardrobe/wardrobe.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

namespace likeness {
using namespace detail;

namespace {

template <class Items>
NameMap<std::size_t> taken_names(const Items& items) {
    NameMap<std::size_t> taken;
    for (const auto& item : items) {
        taken.emplace(item.name, 1);
    }
    return taken;
}

std::string name_for(const AddOn& add_on) {
    const auto nodes = add_on.model.nodes();
    const auto mesh = std::ranges::find_if(nodes, [](const Node& node) { return node.mesh != no_index; });
    for (const std::string& name :
         {add_on.name, Access::storage(add_on.model).name, mesh == nodes.end() ? "" : mesh->name}) {
        if (!name.empty() && name != no_choice) {
            return name;
        }
    }
    return "garment";
}

/// As exporters name a material that the artist did not. Any two items may have such a name.
bool is_unnamed(const Material& material) {
    return std::ranges::all_of(split_words(material.name), [](const Word& word) {
        return is_listed("material mat default lambert blinn phong standard surface new untitled none",
                         word.text) ||
               word.text.find_first_not_of("0123456789") == std::string::npos;
    });
}

class Dresser {
public:
    explicit Dresser(const Model& model)
        : wardrobe_(wardrobe_of(model)),
          assembly_{*storage_, wardrobe_->wearer, taken_names(model.nodes()), wardrobe_->wearer->own_skin},
          material_names_(taken_names(model.materials())),
          image_names_(taken_names(model.images())) {
        const ModelStorage& from = Access::storage(model);
        storage_->data = from.data;
        storage_->meshes = from.meshes;
        storage_->parents_first = from.parents_first;
        storage_->name = from.name;
    }

    void add(const AddOn& given, std::vector<std::string>& warnings) {
        AddOn add_on{Access::storage(given.model).wardrobe ? flatten(given.model).model : given.model,
                     name_for(given), given.part};
        at_place(printable(add_on.name), [&] {
            auto record = std::make_shared<AddOnRecord>(AddOnRecord{add_on.name});
            AddOnNames names;
            add_materials(add_on.model, *record, names);
            add_nodes(add_on.model, assembly_, *record, names);
            record->controls = controls_on_body(add_on, *record, names, assembly_);
            wardrobe_->add_ons.push_back(std::move(record));
        });
        for (const std::string& warning : std::exchange(assembly_.warnings, {})) {
            warnings.push_back(cat(printable(add_on.name), ": ", warning));
        }
    }

    Model finish(std::string_view controls_name, std::vector<std::string>& warnings) {
        std::uint64_t vertices = 0;  // Add-ons may share meshes, so this can pass 32 bits.
        for (const MorphMesh& mesh : storage_->meshes) {
            vertices += Access::draft(mesh).positions.size();
        }
        if (vertices > limits::vertices || storage_->meshes.size() > limits::meshes) {
            refuse(ErrorCode::limit_exceeded, "with its add-ons it has ", vertices, " vertices in ",
                   storage_->meshes.size(), " meshes; the limits are ", limits::vertices, " and ", limits::meshes);
        }
        storage_->data.controls = join_controls(wardrobe_->body, wardrobe_->add_ons, *storage_, warnings);
        storage_->wardrobe = std::move(wardrobe_);
        return require(finish_model(std::move(storage_), controls_name));
    }

private:
    static std::shared_ptr<Wardrobe> wardrobe_of(const Model& model) {
        const auto& own = Access::storage(model).wardrobe;
        return std::make_shared<Wardrobe>(own ? Wardrobe{own->body, own->wearer, own->add_ons}
                                              : Wardrobe{model, std::make_shared<const Wearer>(model)});
    }

    /// The pieces of a set often bring the same textures.
    std::uint32_t add_image(const Image& image, AddOnNames& names) {
        std::vector<Image>& images = storage_->data.images;
        const auto same = std::ranges::find_if(
            images, [&](const Image& other) { return other.name == image.name && other.bytes == image.bytes; });
        const auto index = static_cast<std::uint32_t>(same - images.begin());
        if (same == images.end()) {
            images.push_back({image.name.empty() ? "" : claim_unique_name(image.name, image_names_), image.bytes});
        }
        names.images[image.name].push_back(images[index].name);
        return index;
    }

    /// One that has the name and the colour of an earlier one shares its colour slot, unless it has one of its own.
    [[nodiscard]] bool is_twin(const Material& material, const Controls& controls,
                               std::span<const Material> earlier) const {
        const auto lists_it = [&](const ColorSlot& slot) {
            return std::ranges::count(slot.materials, material.name) > 0;
        };
        const auto is_like = [&](const Material& other) {
            return other.name == material.name && other.base_color == material.base_color;
        };
        // Textured materials are mostly white, so that proves too little for it to take the body's layers.
        const bool takes_layers =
            material.base_color_texture.image == no_index && material.base_color != glm::vec4(1);
        return !is_unnamed(material) && std::ranges::none_of(controls.colors, lists_it) &&
               std::ranges::any_of(earlier, is_like) &&
               std::ranges::count(wardrobe_->body.materials(), material.name, &Material::name) < 2 &&
               std::ranges::count(controls.layers, material.name, &TextureLayer::material) == 0 &&
               (takes_layers ||
                std::ranges::count(storage_->data.controls.layers, material.name, &TextureLayer::material) == 0);
    }

    void add_materials(const Model& add_on, AddOnRecord& record, AddOnNames& names) {
        std::vector<Material>& materials = storage_->data.materials;
        record.first_material = static_cast<std::uint32_t>(materials.size());
        record.material_count = static_cast<std::uint32_t>(add_on.materials().size());
        std::vector<std::uint32_t> images;
        for (const Image& image : add_on.images()) {
            images.push_back(add_image(image, names));
        }
        for (Material material : add_on.materials()) {
            for_each_texture(material, [&](Texture& texture) {
                texture.image = texture.image == no_index ? no_index : images[texture.image];
            });
            std::vector<std::string>& renamed = names.materials[material.name];
            if (!is_twin(material, stored_controls(add_on), std::span(materials).first(record.first_material))) {
                const bool is_free = !is_unnamed(material) && !material_names_.contains(material.name);
                const std::string own = material.name.empty() ? record.name : cat(record.name, '.', material.name);
                material.name = claim_unique_name(is_free ? material.name : own, material_names_);
            }
            renamed.push_back(material.name);
            materials.push_back(std::move(material));
        }
    }

    std::shared_ptr<ModelStorage> storage_ = std::make_shared<ModelStorage>();
    std::shared_ptr<Wardrobe> wardrobe_;
    Assembly assembly_;
    NameMap<std::size_t> material_names_;
    NameMap<std::size_t> image_names_;
};

}  // namespace

Result<Model> Model::with(const Model& add_on, std::string_view name) const {
    const AddOn only{add_on, std::string(name)};
    return with({&only, 1});
}

Result<Model> Model::with(std::span<const AddOn> add_ons, std::vector<std::string>* warnings) const {
    return guarded([&] {
        if (add_ons.empty()) {
            return *this;
        }
        if (storage_->add_on_controls) {
            refuse(ErrorCode::invalid_argument, "the body is itself an add-on; name the body first");
        }
        if ((storage_->wardrobe ? storage_->wardrobe->add_ons.size() : 0) + add_ons.size() > limits::add_ons) {
            refuse(ErrorCode::limit_exceeded, "a body may have at most ", limits::add_ons, " add-ons");
        }
        Dresser dresser(*this);
        std::vector<std::string> said;
        for (const AddOn& add_on : add_ons) {
            dresser.add(add_on, said);
        }
        Model dressed = dresser.finish(add_ons.size() == 1
                                           ? cat(printable(name_for(add_ons[0])), ": its controls, with the body's")
                                           : "the add-ons' controls, with the body's",
                                       said);
        if (warnings != nullptr) {
            std::ranges::move(said, std::back_inserter(*warnings));
        }
        return dressed;
    });
}

}  // namespace likeness
