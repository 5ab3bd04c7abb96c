#include "io/makehuman/people.hpp"

#include "core/names/describe.hpp"
#include "core/names/words.hpp"
#include "core/support/refusal.hpp"

#include <algorithm>

namespace likeness::detail::makehuman {
namespace {

using Points = std::vector<glm::vec2>;

void draw_from(ParameterControl& control, Points odds) {
    control.random = {odds.front().x, odds.back().x};
    control.odds = std::move(odds);
}

Points bell_between(float low, float high) {
    return {{low, 0.15F}, {(low + high) / 2, 1}, {high, 0.15F}};
}

std::vector<Color> colors_in(std::string_view text) {
    std::vector<Color> colors;
    for (const std::string_view color : split(text, " ")) {
        colors.push_back(require(parse_color(color)));
    }
    return colors;
}

void weigh_skin_tones(ColorSlot& slot) {
    for (const Color tone : slot.palette) {
        const float darkness = (0.83F - static_cast<float>(tone.green) / 255) / 0.66F;
        const float african = std::clamp((darkness - 0.2F) / 0.6F, 0.0F, 1.0F);
        ColorOdds odds{tone, 1, {{"African", {{african - 0.3F, 0.001F}, {african, 1}, {african + 0.3F, 0.001F}}}}};
        if (darkness < 0.12F) {
            odds.odds_by.push_back({"Caucasian", {{0.2F, 0.1F}, {0.8F, 1.5F}}});
        }
        slot.odds.push_back(std::move(odds));
    }
}

/// Two dark colours, five that few but Europeans have, grey and white.
void weigh_hair_colors(ColorSlot& slot) {
    const DriverCurve fair{"Caucasian", {{0.45F, 0.01F}, {0.9F, 1}}};
    const DriverCurve young{"Age", {{0.68F, 1}, {0.82F, 0.03F}}};
    const std::array<float, 9> odds{1, 1, 1.2F, 1, 0.9F, 0.6F, 0.5F, 3, 2};
    for (std::size_t i = 0; i < odds.size(); ++i) {
        const DriverCurve greying{"Age", {{i == 7 ? 0.66F : 0.78F, 0}, {i == 7 ? 0.8F : 0.9F, 1}}};
        slot.odds.push_back({slot.palette[i], odds[i], {i < 7 ? young : greying}});
        if (i >= 2 && i < 7) {
            slot.odds.back().odds_by.push_back(fair);
        }
    }
}

}  // namespace

void set_macro_odds(ParameterControl& control) {
    const NameMap<Points> odds{
        {"Gender", {{0, 1}, {0.12F, 0}, {0.85F, 0}, {1, 1}}},
        {"Age", {{0.5F, 1}, {0.7F, 0.75F}, {0.95F, 0.3F}}},
        {"Muscle", bell_between(0.25F, 0.8F)},
        {"Weight", {{0.1F, 0.4F}, {0.55F, 1}, {1, 0.4F}}},
        {"Height", bell_between(0.46F, 0.61F)},
        {"BodyProportions", bell_between(0.45F, 0.95F)},
        {"BreastSize", bell_between(0.35F, 0.75F)},
        {"BreastFirmness", bell_between(0.45F, 0.85F)},
    };
    const auto found = odds.find(control.name);
    draw_from(control, found == odds.end() ? Points{{0, 1}, {1, 1}} : found->second);
}

void set_detail_odds(ParameterControl& control, std::string_view folder) {
    const std::string& name = control.positive;
    const auto has = [&](const char* text) { return name.find(text) != std::string::npos; };
    if (is_lopsided(name) || is_listed("bodyshapes measure breast", folder) || has("bulge") || has("pregnant") ||
        has("head-angle") || has("head-trans") || has("neck-trans") || has("foot-trans") || has("legs-height")) {
        control.random = glm::vec2(0);
    } else if (has("mouth-angles")) {
        draw_from(control, bell_between(0, 0.7F));  // MakeHuman's mouth rests glum.
    } else if (control.negative.empty()) {
        // The shapes of the head are alternatives, so most stay near nothing.
        draw_from(control, {{0, 1}, {0.05F, 0.025F}, {0.5F, 0.01F}});
    } else {
        float reach = is_listed("nose cheek eyebrows", folder)             ? 0.5F
                      : is_listed("mouth eyes chin ears forehead", folder) ? 0.38F
                                                                           : 0.22F;
        // These move or size a whole feature, and a little of each is already a lot.
        reach *= has("-trans-") || has("-scale-") || has("eye-height") || has("prognathism") || has("jaw-drop")
                     ? 0.55F
                     : 1;
        draw_from(control, bell_between(-reach, reach));
    }
}

std::vector<DriverCurve> suits(std::string_view words) {
    std::vector<DriverCurve> curves;
    const std::vector<Word> all = split_words(words);
    const auto says = [&](std::string_view list) {
        return std::ranges::any_of(all, [&](const Word& word) { return is_listed(list, word.text); });
    };
    const bool female = says("female woman women womens girl lady ladies");
    if (female != says("male man men mens")) {
        curves.push_back({"Gender", {{0.4F, female ? 1 : 0}, {0.6F, female ? 0 : 1}}});
    }
    for (const char* ancestry : {"African", "Asian", "Caucasian"}) {
        if (says(lowercase(ancestry))) {
            curves.push_back({ancestry, {{0.35F, 0}, {0.7F, 1}}});
        }
    }
    if (says("old")) {
        curves.push_back({"Age", {{0.7F, 0}, {0.8F, 1}}});
    } else if (says("middleage middleaged")) {
        curves.push_back({"Age", {{0.55F, 0}, {0.65F, 1}, {0.75F, 1}, {0.85F, 0}}});
    } else if (says("young")) {
        curves.push_back({"Age", {{0.62F, 1}, {0.75F, 0}}});
    }
    return curves;
}

ColorSlot color_slot(std::string_view kind) {
    const NameMap<std::string_view> palettes{
        {"skin", "d1a184 f0cdb8 e8bfa4 e3b391 d6a67e c68d66 b88060 ad744d 9a6644 8d5a3a 7c4d33 6d432c 573626"},
        {"eyes", "5e3a20 3a2416 86612e 6f7a4a 5c84a6 8aa6b8 7c8588"},
        {"hair", "3b2a20 1c1817 5a3a24 8a5a32 c4965a e2bf84 8f4424 8e8b88 d2cfca"},
        {"eyebrows", "2e2019 171312 41291a 5e3e25 7d6140 947850 6b361f 5e5a57 918d88"},
        {"eyelashes", "1c1512"},
        {"teeth", "e6dfd0"},
        {"tongue", "a8504e"},
        {"top", "c9c4b8 3d5a80 6b705c 8c3b42 33343c e6e3dc 4f6142 7a6c9e c28a3c 3f7f84 b5655a 24304a"},
        {"bottom", "3c4f70 56708f 2a2c33 a08d6c 55584a 6b6d73 5a4334"},
        {"shoes", "5a3d2b 262427 8a6240 d8d5cf 3b4560"},
        {"lipstick", "a8434b 8c2334 b8665e 7a3644 c4626f"},
        {"eye_shadow", "6a4a40 4a3c48 8a6a48 33333c"},
    };
    const auto found = palettes.find(kind);
    ColorSlot slot{
        .name = std::string(kind),
        .palette = colors_in(found != palettes.end() ? found->second
                                                     : "3d5a80 6b705c 8c3b42 33343c b08968 d8d2c4 4f6142 7a6c9e")};
    slot.default_color = slot.palette[0];
    if (kind == "skin") {
        weigh_skin_tones(slot);
    } else if (kind == "hair") {
        weigh_hair_colors(slot);
    } else if (kind == "eyes") {
        for (const Color light : std::span(slot.palette).subspan(2)) {
            slot.odds.push_back({light, 1, {{"Caucasian", {{0.45F, 0.01F}, {0.9F, 1}}}}});
        }
    }
    return slot;
}

Color skin_of_ancestry(glm::vec3 shares) {
    const std::vector<Color> tones = colors_in("7c4d33 d6a67e e8bfa4");
    glm::vec3 sum(0);
    for (int i = 0; i < 3; ++i) {
        sum += to_linear(tones[static_cast<std::size_t>(i)]) * (shares[i] + 1e-6F);
    }
    return from_linear(sum / (shares.x + shares.y + shares.z + 3e-6F));
}

}  // namespace likeness::detail::makehuman
