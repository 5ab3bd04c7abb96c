#include <likeness/io/makehuman.hpp>

#include "core/names/words.hpp"
#include "core/support/quoting.hpp"
#include "io/makehuman/body.hpp"
#include "io/makehuman/made/made.hpp"
#include "io/makehuman/skins.hpp"
#include "io/makehuman/sorting.hpp"
#include "io/makehuman/starters.hpp"
#include "io/makehuman/textures.hpp"

#include <algorithm>
#include <iterator>

namespace likeness {
using namespace detail;
using namespace detail::makehuman;
namespace fs = std::filesystem;

namespace {

constexpr std::string_view left_out = " (this item is left out)";
constexpr std::string_view always_worn = "eyelashes teeth tongue";

std::string safe_file_name(std::string name) {
    std::ranges::replace_if(
        name, [](char letter) { return std::string_view("/\\:*?\"<>|. ").find(letter) != std::string_view::npos; },
        '_');
    std::size_t length = 0;
    while (length < std::min<std::size_t>(name.size(), 100)) {
        length += std::max<std::size_t>(1, utf8_length(std::string_view(name).substr(length)));
    }
    return name.substr(0, length);
}

bool exclude_each_other(const Item& one, const Item& other) {
    return one.part == other.part || std::ranges::count(one.choice.occupies, other.part) > 0 ||
           std::ranges::count(other.choice.occupies, one.part) > 0;
}

class SetImporter {
public:
    SetImporter(const fs::path& folder, const MakeHumanOptions& options)
        : import_(folder, options, 0.35F), icons_(import_.model.meshes[0], import_.model.meshes[1]) {
        for (const std::string_view name :
             split("hair eyebrows eyelashes teeth tongue top bottom shoes outfit jacket "
                   "hat glasses gloves socks earrings facial_hair makeup plain",
                   " ")) {
            import_.names.emplace(name, 1);
        }
    }

    MakeHumanSet import() {
        for (Item& item : import_.worn) {
            sort_item(item, import_.figure);
            ids_.emplace(item.piece.proxy().uuid, item.name);
            keep(std::move(item), true);
        }
        for (Item& item : plain_clothes(import_.figure, true)) {
            import_.name_uniquely(item);
            const bool first = std::ranges::count(made_parts_, item.part) == 0;
            made_parts_.push_back(item.part);
            keep(std::move(item), first);
        }
        find_items();
        add_made_items();
        import_.report(0.6F, "Painting the face");
        dress_body();
        import_.paint();
        order_for_panel();
        add_skins();
        for (std::size_t i = 0; i < items_.size(); ++i) {
            import_.report(0.75F + 0.2F * static_cast<float>(i) / static_cast<float>(items_.size()),
                           "Fitting items");
            if (!in_body_[i]) {
                unless_bad([&] { add_add_on(items_[i].name, add_on_of(items_[i])); });
            }
        }
        import_.report(0.95F, "Building the model");
        MakeHumanSet set{require(Model::create(std::move(import_.model))), std::move(add_ons_)};
        if (import_.figure.is_standard()) {
            set.presets = starter_presets(require(set.body.with(set.add_ons)).default_appearance());
        }
        set.warnings = std::move(import_.warnings);
        std::ranges::stable_partition(set.warnings,
                                      [](const std::string& text) { return text.ends_with(left_out); });
        set.credits = std::move(credits_);
        import_.report(1, "Building the model");
        return set;
    }

private:
    void unless_bad(const std::function<void()>& work) {
        if (const auto done = guarded(work); !done) {
            import_.warnings.push_back(cat(done.error().message, left_out));
        }
    }

    void label_uniquely(const std::string& part, std::string& label) {
        if (const int count = ++labels_[cat(part, '/', label)]; count > 1) {
            label += cat(' ', count);
        }
    }

    void add_credit(const std::string& name, const Credit& credit) {
        credits_ += cat(name, ": by ", credit.author.empty() ? "an author who is not named" : credit.author,
                        "; licence: ", credit.license.empty() ? "not stated" : credit.license, '\n');
    }

    void keep(Item item, bool in_body) {
        item.part = item.part.empty() ? item.name : item.part;
        label_uniquely(item.part, item.choice.label);
        if (item.surface.color.name == item.name) {
            item.surface.color.label = item.choice.label;
        }
        if (!item.file.empty()) {
            add_credit(item.name, item.piece.proxy().credit);
        }
        items_.push_back(std::move(item));
        in_body_.push_back(in_body);
    }

    void find_items() {
        const std::vector<fs::path> files = import_.library.list("", ".mhclo");
        for (std::size_t i = 0; i < files.size(); ++i) {
            import_.report(0.35F + 0.25F * static_cast<float>(i) / static_cast<float>(files.size()),
                           "Reading items");
            const std::string kind = import_.library.kind_of(files[i]);
            if (!is_listed("eyes proxymeshes genitals 3dobjs", kind)) {
                unless_bad([&] { read(files[i], kind.empty() ? guess_kind(files[i]) : kind); });
            }
        }
        if (const std::size_t bodies = import_.library.list("", ".proxy").size(); bodies > 0) {
            import_.warnings.push_back(cat(".proxy files replace the body, and are left out; there are ", bodies));
        }
        for (const fs::path& archive : import_.library.list("", ".zip")) {
            import_.warnings.push_back(shown(archive) + ": archives are not read; unzip it, unless you have");
        }
    }

    /// From the head down, with `none` first in each.
    void order_for_panel() {
        std::vector<PartSlot>& parts = import_.model.controls.parts;
        const auto order = split("skin hair eyebrows facial_hair makeup", " ");
        std::ranges::stable_sort(parts, {},
                                 [&](const PartSlot& part) { return std::ranges::find(order, part.name); });
        for (PartSlot& part : parts) {
            part.default_choice = part.default_choice.empty() ? part.choices[0].name : part.default_choice;
            std::ranges::rotate(part.choices, part.choices.end() - 1);
        }
    }

    void read(const fs::path& file, const std::string& kind) {
        Warnings warnings;
        Item item = read_item(file, kind, import_.library, import_.figure, warnings);
        const std::string& uuid = item.piece.proxy().uuid;
        if (const auto [first, fresh] = ids_.emplace(uuid.empty() ? item.name : uuid, item.name); !fresh) {
            if (first->second == item.name) {
                return;
            }
            warnings.push_back(cat(quote(item.name), " has the UUID of ", quote(first->second),
                                   ", so a .mhm file that lists it gets that"));
            item.choice.formerly.clear();
        }
        std::ranges::move(warnings, std::back_inserter(import_.warnings));
        sort_item(item, import_.figure);
        import_.name_uniquely(item);
        keep(std::move(item), false);
    }

    /// How many items of a part the randomiser may pick.
    [[nodiscard]] float count_in(std::string_view part) const {
        return static_cast<float>(std::ranges::count_if(
            items_, [&](const Item& item) { return item.part == part && item.choice.odds > 0; }));
    }

    void add_made_items() {
        for (auto made : {plain_features(import_.figure), hair_styles(import_.figure)}) {
            for (Item& item : made) {
                if (item.kind == "hair" || count_in(item.part) == 0) {
                    import_.name_uniquely(item);
                    keep(std::move(item), false);
                }
            }
        }
    }

    [[nodiscard]] PartChoice choice_of(const Item& item) const {
        PartChoice choice = item.choice;
        hide_skin(item, import_.figure, choice);
        if (!choice.hides.empty() && !item.file.empty() && item.surface.material.alpha_mode == AlphaMode::opaque) {
            add_enclosed_skin(item.piece, import_.figure, choice.hides[0].vertices);
        }
        // The lists grow with the square of the wardrobe. Without one, what is covered is found when it is worn.
        constexpr std::size_t most_listed = 200;
        for (const Item& other : std::span(items_).first(items_.size() > most_listed ? 0 : items_.size())) {
            const std::size_t before = choice.hides.size();
            if (!item.file.empty() && !other.file.empty() && !exclude_each_other(item, other)) {
                hide_if_lower(item, other, choice);
            }
            // With a count, the list is passed over in silence where the other item is not there.
            for (CoveredSkin& covered : std::span(choice.hides).subspan(before)) {
                covered.vertex_count = static_cast<std::uint32_t>(other.piece.mesh().positions.size());
            }
        }
        return choice;
    }

    /// The body's file is dressed even without its add-ons.
    void dress_body() {
        ModelData& model = import_.model;
        const Pixels texture = import_.figure.is_standard() ? pixels_of(model.images[0]) : Pixels();
        model.images.push_back(icons_.of_skin("plain", texture, *model.controls.colors[0].default_color));
        model.controls.parts.push_back(
            {.name = "skin", .choices = {{.name = "plain", .icon = model.images.back().name}}});
        std::vector<std::string> taken;
        for (std::size_t i = 0; i < items_.size() && in_body_[i]; ++i) {
            const Item& item = items_[i];
            PartChoice choice = choice_of(item);
            std::erase_if(choice.hides, [&](const CoveredSkin& covered) {
                return covered.vertex_count > 0 &&
                       !in_body_[static_cast<std::size_t>(std::ranges::find(items_, covered.node, &Item::node) -
                                                          items_.begin())];
            });
            PartSlot& part = join_part(item.part, model);
            add_choice(std::move(choice), part);
            if (is_listed(always_worn, item.part) || (item.file.empty() && item.part != "shoes")) {
                part.fallback = item.name;
            }
            // The plain clothes make way for what was named to be worn.
            if (std::ranges::any_of(item.choice.occupies,
                                    [&](const auto& place) { return std::ranges::count(taken, place) > 0; }) ||
                std::ranges::count(taken, item.part) > 0) {
                part.default_choice = no_choice;
            }
            taken.insert(taken.end(), item.choice.occupies.begin(), item.choice.occupies.end());
            if (is_listed("top bottom", item.part)) {
                part.choices.back().odds = count_in("outfit");
            }
            import_.embed(item);
        }
    }

    ModelData add_on_of(const Item& item) {
        const bool in_face =
            item.kind == "clothes" ? is_listed("glasses facial_hair earrings", item.part) : item.kind != "hair";
        Mesh mesh = import_.figure.mesh_of(item.piece, in_face ? Holds::face_and_sex : Holds::sex);
        ModelData model = import_.figure.skeleton();
        PartChoice choice = choice_of(item);
        Image icon = icons_.of_item(item, mesh);
        choice.icon = icon.name;
        model.images.push_back(std::move(icon));
        add_node(item.node, std::move(mesh), item.surface, model);
        if (item.file.empty() && item.kind == "hair") {
            add_scalp_under(item.name, import_.model, model);
        }
        PartSlot& part = join_part(item.part, model);
        part.label = item.part == item.name ? choice.label : "";
        part.choices[0].odds = odds_of_none(item.part, count_in(item.part));
        if (is_listed(always_worn, item.part) && item.choice.odds > 0 && defaults_.insert(item.part).second) {
            part.default_choice = part.fallback = item.name;
        }
        add_choice(std::move(choice), part);
        return model;
    }

    void add_skins() {
        NameSet seen;
        for (const fs::path& file : find_skins(import_.library)) {
            const std::string stem = printable(lowercase(to_utf8(file.stem())));
            import_.report(0.7F, "Reading skins");
            unless_bad([&] {
                auto skin = seen.contains(stem)
                                ? std::nullopt
                                : read_skin(file, stem, import_.library, import_.figure, icons_, import_.warnings);
                if (skin) {
                    seen.insert(stem);
                    add_credit(stem, credit_in(read_text(file)));
                    label_uniquely("skin", skin->controls.parts[0].choices[0].label);
                    add_add_on(stem, std::move(*skin));
                }
            });
        }
    }

    void add_add_on(const std::string& name, ModelData model) {
        model.controls.add_on = true;
        const std::string part = model.controls.parts[0].name;
        add_ons_.push_back({require(within(quote(name), Model::create(std::move(model)))),
                            claim_unique_name(safe_file_name(name), file_names_),
                            safe_file_name(part) == part ? part : ""});
    }

    Import import_;
    IconPainter icons_;
    std::vector<Item> items_;  // Those in the body's file come first.
    std::vector<bool> in_body_;
    std::vector<std::string> made_parts_;
    std::vector<AddOn> add_ons_;
    NameMap<std::string> ids_;  // The name of the first item with each UUID.
    NameMap<int> labels_;
    std::string credits_;
    NameMap<std::size_t> file_names_;
    NameSet defaults_;  // Parts that an add-on has given a default.
};

}  // namespace

Result<MakeHumanSet> import_makehuman_set(const fs::path& folder, const MakeHumanOptions& options) {
    return guarded([&] { return SetImporter(folder, options).import(); });
}

}  // namespace likeness
