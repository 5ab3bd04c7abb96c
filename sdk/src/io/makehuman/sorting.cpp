#include "io/makehuman/sorting.hpp"

#include "core/geometry/mesh_math.hpp"
#include "core/geometry/triangle_index.hpp"
#include "core/names/words.hpp"
#include "core/wardrobe/covered_skin.hpp"

#include "io/makehuman/people.hpp"

#include <algorithm>

namespace likeness::detail::makehuman {
namespace {

/// Less numbers, and with MakeHuman's own run-together words taken apart.
std::vector<std::string> words_of(std::string_view name) {
    std::vector<std::string> words;
    for (const Word& word : split_words(name)) {
        const std::string start =
            word.text.substr(0, word.text.size() - std::min<std::size_t>(4, word.text.size()));
        if (word.text.ends_with("suit") && is_listed("casual elegant sport work", start)) {
            words.insert(words.end(), {start, start == "elegant" ? "suit" : "outfit"});
        } else if (word.text.find_first_not_of("0123456789+-") != std::string::npos) {
            words.push_back(word.text);
        }
    }
    return words;
}

/// Each word may be plural.
bool says(std::span<const std::string> words, std::string_view list) {
    return std::ranges::any_of(words, [&](std::string_view word) {
        return is_listed(list, word) || (word.ends_with('s') && is_listed(list, word.substr(0, word.size() - 1)));
    });
}

constexpr std::string_view outfit_words = "outfit suit dress gown robe overall jumpsuit uniform costume kimono";
constexpr std::string_view top_words = "top shirt tshirt tee blouse sweater jumper pullover hoodie tunic";

/// Where its place on the body does not tell.
Cover cover_by_name(std::span<const std::string> words) {
    const bool whole = says(words, outfit_words);
    return {.chest = whole || says(words, top_words) || says(words, "bra jacket coat"),
            .hips = whole || says(words, "trouser pant jean shorts skirt legging pantie brief boxer"),
            .feet = says(words, "shoe boot sandal sneaker heel slipper"),
            .hands = says(words, "glove mitten"),
            .scalp = says(words, "hat cap helmet hood beanie fedora crown")};
}

/// Empty for an accessory, which excludes nothing.
std::string part_of_garment(std::span<const std::string> words, const Cover& cover) {
    for (const auto& [part, list] : {std::pair("facial_hair", "beard moustache mustache goatee"),
                                     {"glasses", "glasses sunglasses goggle spectacle eyeglasses"},
                                     {"earrings", "earring"},
                                     {"socks", "sock stocking pantyhose tights"}}) {
        if (says(words, list)) {
            return part;
        }
    }
    if ((cover.chest || cover.hips) &&
        says(words, "underwear lingerie bra pantie panty brief boxer thong knicker underpant bikini swimsuit")) {
        return cover.chest ? "underwear_top" : "underwear_bottom";
    }
    const bool is_whole = says(words, outfit_words);
    if (!is_whole && says(words, "jacket coat blazer cardigan waistcoat cloak cape poncho apron")) {
        return "jacket";
    }
    if (cover.chest && cover.hips && (is_whole || cover.thighs || !says(words, top_words))) {
        return "outfit";
    }
    return cover.chest   ? "top"
           : cover.hips  ? "bottom"
           : cover.feet  ? "shoes"
           : cover.hands ? "gloves"
           : cover.scalp ? "hat"
                         : "";
}

}  // namespace

Cover cover_of(const Piece& piece, const Figure& figure) {
    const std::vector<glm::vec3> cloth = piece.places();
    const TriangleIndex index(cloth, piece.mesh().primitives[0].indices);
    const std::vector<glm::vec3> skin = figure.body().places();
    // Takes the box's corners on the left side, and how loose a garment may be there.
    const auto covers = [&](glm::vec3 low, glm::vec3 high, float reach) {
        int balance = 0;
        for (std::size_t vertex = 0; vertex < skin.size(); ++vertex) {
            const glm::vec3 point(std::abs(skin[vertex].x), skin[vertex].y, skin[vertex].z);
            const glm::vec3& normal = figure.body().mesh().normals[vertex];
            if (point == glm::clamp(point, low, high)) {
                balance += index.is_hit(skin[vertex] - normal * 0.1F, normal, reach) ? 3 : -2;
            }
        }
        return figure.is_standard() && balance > 0;
    };
    return {.chest = covers({0.4F, 3.4F, 1}, {1.1F, 4.1F, 2}, 1),
            .hips = covers({0, -0.2F, 0.6F}, {0.5F, 0.5F, 2}, 1.5F),
            .thighs = covers({0, -1.8F, 0.7F}, {2.5F, -0.9F, 2}, 2.5F),
            .feet = covers({0, -8.2F, -0.5F}, {3, -8.05F, 1}, 1.2F),
            .hands = covers({4.3F, 1.8F, 1.8F}, {5, 2.4F, 2.6F}, 0.4F),
            .scalp = covers({0, 8.25F, -1}, {1, 9, 2}, 2)};
}

void add_enclosed_skin(const Piece& garment, const Figure& figure, std::vector<glm::uvec2>& hidden) {
    if (!figure.is_standard()) {
        return;
    }
    const Mesh& body = figure.body().mesh();
    InnerLayer skin(body.positions, body.primitives[0].indices);
    skin.outwards = skin.normals;
    for (const glm::vec3& position : body.positions) {
        skin.on_head.push_back(position.y > 6.1F * metres_per_unit);
    }
    const OuterLayer cloth(garment.mesh().positions, garment.mesh().primitives[0].indices);
    std::vector<bool> covered = find_covered(skin, cloth, skin.bounds.max.y - skin.bounds.min.y);
    covered.resize(body.positions.size());
    for (const glm::uvec2 range : hidden) {
        std::fill(covered.begin() + range.x, covered.begin() + range.y + 1, true);
    }
    hidden = ranges_of(covered);
}

std::string guess_kind(const std::filesystem::path& file) {
    const std::vector<std::string> words = words_of(to_utf8(file.stem()));
    for (const auto& [kind, list] : {std::pair("eyebrows", "eyebrow brow"),
                                     {"eyelashes", "eyelash eyelashes lashes"},
                                     {"teeth", "teeth"},
                                     {"tongue", "tongue"}}) {
        if (says(words, list)) {
            return kind;
        }
    }
    const bool is_hair =
        says(words, "hair hairstyle haircut ponytail pigtail braid afro bob wig updo bun curl dreadlock mohawk");
    return is_hair && !says(words, "band clip bow pin ribbon beard facial") ? "hair" : "clothes";
}

void sort_item(Item& item, const Figure& figure) {
    const Proxy& proxy = item.piece.proxy();
    const std::string described = cat(item.name, ' ', proxy.tags);
    PartChoice& choice = item.choice;
    item.part = item.kind;
    if (item.kind == "clothes") {
        const std::vector<std::string> words = words_of(described);
        const Cover cover = cover_of(item.piece, figure);
        item.part = part_of_garment(words, cover);
        item.part = item.part.empty() ? part_of_garment(words, cover_by_name(words)) : item.part;
        if (item.part == "outfit") {
            choice.occupies = {"top", "bottom"};
        } else if (item.part == "underwear_top") {
            choice.occupies = {under_top};
        }
        if (item.part.starts_with("underwear") && cover.hips) {
            choice.occupies.emplace_back(under_bottom);
        } else if (is_listed("outfit bottom", item.part) && cover.feet) {
            choice.occupies.emplace_back("shoes");
        }
    } else {
        choice.hides_nothing = item.kind != "hair";
    }
    choice.label =
        plain_label(proxy.name.empty() ? item.name : proxy.name, item.kind, lowercase(proxy.credit.author));
    choice.odds = item.surface.complete && !item.part.starts_with("underwear") ? 1 : 0;
    choice.odds_by = suits(item.part == "facial_hair" ? "male" : described);
    std::erase_if(choice.odds_by, [](const DriverCurve& curve) { return curve.parameter != "Gender"; });
}

float odds_of_none(std::string_view part, float item_count) {
    // A few outfits must not dress the whole street, while hats are as rare however many there are.
    if (part == "outfit") {
        return 2;
    }
    const NameMap<float> odds{{"jacket", 3},    {"glasses", 4}, {"earrings", 4}, {"hat", 10},
                              {"eyelashes", 0}, {"teeth", 0},   {"tongue", 0}};
    const auto found = odds.find(part);
    return (found == odds.end() ? 1000 : found->second) * std::max(item_count, 1.0F);
}

std::string plain_label(std::string_view name, std::string_view kind, std::string_view author) {
    std::vector<std::string> words = words_of(name);
    if (words.size() > 1 && words[0].size() > 2 && author.starts_with(words[0].substr(0, 3))) {
        words.erase(words.begin());
    }
    const bool is_skin = kind == "skins";
    const NameMap<const char*> spellings{{"female", is_skin ? "woman" : "women's"},
                                         {"male", is_skin ? "man" : "men's"},
                                         {"middleage", "middle-aged"},
                                         {"african", "African"},
                                         {"asian", "Asian"},
                                         {"caucasian", "Caucasian"},
                                         {"eyebrow", "eyebrows"},
                                         {"tshirt", "T-shirt"},
                                         {"base", ""}};
    std::string label;
    for (const std::string& word : words) {
        const auto spelling = spellings.find(word);
        label += (spelling == spellings.end() ? word : spelling->second) + ' ';
    }
    label = trim(label).empty() ? name : trim(label);
    label[0] = label[0] >= 'a' && label[0] <= 'z' ? static_cast<char>(label[0] - 'a' + 'A') : label[0];
    return label;
}

}  // namespace likeness::detail::makehuman
