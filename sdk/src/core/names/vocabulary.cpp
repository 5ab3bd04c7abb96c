#include "core/names/vocabulary.hpp"

#include <algorithm>

namespace likeness::detail {
namespace {

/// Each word on the left is the positive opposite of each word on the right.
struct Axis {
    std::string_view positives;
    std::string_view negatives;
};

constexpr auto sign_axes = std::to_array<Axis>({
    {"max maximum", "min minimum"},
    {"incr inc increase increased", "decr dec decrease decreased"},
    {"pos positive plus", "neg negative minus"},
    {"+", "-"},
    {"＋", "－"},
});

constexpr auto quality_axes = std::to_array<Axis>({
    // Amount and size
    {"more", "less fewer"},
    {"add", "sub subtract remove"},
    {"gain", "loss lose"},
    {"large larger big bigger huge lrg lg", "small smaller tiny little sml sm"},
    {"grow enlarge enlarged expand expanded", "shrink shrunk reduce reduced contract contracted"},
    {"inflate inflated", "deflate deflated"},
    {"dilate dilated dilation", "constrict constricted constriction contract contracted shrink"},
    {"wide wider widen broad broader", "narrow narrower thin thinner slim slimmer"},
    {"wide wider far farther further apart", "close closer near nearer together"},
    {"long longer lengthen elongate elongated", "short shorter shorten"},
    {"tall taller", "short shorter"},
    {"thick thicker thicken", "thin thinner slim slender"},
    {"full fuller plump", "thin thinner flat hollow gaunt sunken"},
    {"deep deeper", "shallow shallower"},
    {"stretch stretched uncompress", "squash squashed squish compress compressed"},
    {"flare flared", "pinch pinched"},
    // Build
    {"heavy heavier fat fatter chubby obese overweight stocky stout plump bulky",
     "slim slimmer thin thinner skinny skinnier lean slender underweight emaciated"},
    {"heavy heavier", "light lighter"},
    {"muscular muscled buff brawny", "scrawny frail weak skinny"},
    {"strong stronger", "weak weaker"},
    {"toned firm", "flabby soft"},
    {"tight taut", "loose slack"},
    {"perky", "saggy sagging droopy"},
    {"old older aged elderly", "young younger youthful"},
    {"feminine female fem femme woman", "masculine male masc man"},
    // Place and direction
    {"up upward upwards upturned upturn", "down dn dwn downward downwards downturned downturn"},
    {"high higher hi", "low lo"},
    {"higher raise raised lift lifted elevate elevated", "lower lowered drop dropped droop depress depressed"},
    {"out outward outwards outside", "in inward inwards inside"},
    {"forward forwards fwd forth fore", "back backward backwards bwd bck aft"},
    {"protrude protruding protruded protrusion prominent protract jut jutting",
     "recede receding receded recess recessed retract retracted retrude sunken"},
    {"push", "pull"},
    {"extend extended", "retract retracted"},
    {"overbite", "underbite"},
    {"cw clockwise", "ccw counterclockwise anticlockwise"},
    {"open opened", "close closed shut"},
    // Form
    {"convex", "concave"},
    {"bulge bulging bulged puffy puffed", "sunken sunk hollow"},
    {"round rounded rounder", "square squared angular flat flatter"},
    {"pointed pointy sharp sharper", "round rounded rounder blunt dull flat"},
    {"sharp sharper hard harder", "soft softer smooth"},
    {"curved curvy arched hooked bent", "straight flat"},
    {"rough wrinkled", "smooth"},
    {"dense bushy", "sparse"},
    // Chinese, Japanese and Korean
    {"胖 肥", "瘦"},
    {"大 大きい 大きく 大きめ", "小 小さい 小さく 小さめ"},
    {"拡大 放大", "縮小 缩小"},
    {"宽 寬", "窄"},
    {"広 広い 広く 広げ", "狭 狭い 狭く 狭め"},
    {"长 長 長い 長く", "短 短い 短く"},
    {"高 高い 高く", "低 矮 低い 低く"},
    {"粗 太 太い 太く", "细 細 細い 細く"},
    {"厚 厚い 厚く", "薄 薄い 薄く"},
    {"深", "浅 淺"},
    {"凸", "凹"},
    {"増 增", "減 减"},
    {"上げ", "下げ"},
    {"크게", "작게"},
    {"넓게", "좁게"},
    {"길게", "짧게"},
    // German, French, Spanish and Portuguese
    {"gross groß", "klein"},
    {"breit", "schmal"},
    {"lang", "kurz"},
    {"dick", "dünn duenn"},
    {"grand grande gros", "petit petite pequeno pequeño pequena pequeña"},
    {"haut", "bas"},
    {"ancho ancha", "estrecho estrecha"},
    {"largo larga", "corto corta"},
    {"gordo gorda", "flaco flaca delgado delgada magro magra"},
    {"arriba", "abajo"},
});

constexpr auto weak_axes = std::to_array<Axis>({
    {"front", "back"},
    {"上", "下"},
    {"前", "后 後 後ろ"},
});

constexpr auto families = std::to_array<std::string_view>({
    "round rounded square squared oval oblong triangle triangular rectangle rectangular diamond heart pear "
    "almond pointed pointy angular",
    "baby toddler child kid teen young adult middle mature old elderly",
    "tiny small medium large big huge",
    "short medium long",
    "female male androgynous",
});

constexpr std::string_view demographic_words =
    "female male feminine masculine woman man baby child teen young adult old elderly "
    "african asian caucasian european latin universal";

// Without "left" and "right".
constexpr std::string_view arkit_names =
    "browdown browinnerup browouterup cheekpuff cheeksquint eyeblink eyelookdown eyelookin eyelookout "
    "eyelookup eyesquint eyewide jawforward jawopen mouthclose mouthdimple mouthfrown mouthfunnel "
    "mouthlowerdown mouthpress mouthpucker mouthrolllower mouthrollupper mouthshruglower mouthshrugupper "
    "mouthsmile mouthstretch mouthupperup nosesneer tongueout";

}  // namespace

Vocabulary::Vocabulary(std::span<const OppositeWords> extra) {
    for (const OppositeWords& words : extra) {
        add(lowercase(words.negative), lowercase(words.positive), Opposition::quality);
    }
    const auto add_axes = [&](std::span<const Axis> axes, Opposition kind) {
        for (const Axis& axis : axes) {
            for (const std::string_view positive : split(axis.positives, " ")) {
                for (const std::string_view negative : split(axis.negatives, " ")) {
                    add(negative, positive, kind);
                }
            }
        }
    };
    add_axes(sign_axes, Opposition::sign);
    add_axes(quality_axes, Opposition::quality);
    add_axes(weak_axes, Opposition::weak);
}

void Vocabulary::add(std::string_view negative, std::string_view positive, Opposition kind) {
    auto& known = opposites_[std::string(negative)];
    if (std::none_of(known.begin(), known.end(), [&](const Opposite& other) { return other.word == positive; })) {
        known.push_back({std::string(positive), true, kind});
        opposites_[std::string(positive)].push_back({std::string(negative), false, kind});
        words_.emplace(negative);
        words_.emplace(positive);
    }
}

std::span<const Opposite> Vocabulary::opposites_of(std::string_view word) const {
    const auto found = opposites_.find(word);
    return found == opposites_.end() ? std::span<const Opposite>{} : found->second;
}

std::vector<std::string_view> relatives_of(std::string_view word) {
    std::vector<std::string_view> relatives;
    for (const std::string_view family : families) {
        if (is_listed(family, word)) {
            const auto members = split(family, " ");
            relatives.insert(relatives.end(), members.begin(), members.end());
        }
    }
    return relatives;
}

bool is_demographic(std::string_view word) {
    return is_listed(demographic_words, word);
}

bool is_tracker_name(std::span<const Word> words) {
    const auto names_viseme = [](const Word& word) { return is_listed("viseme visemes vrc phoneme", word.text); };
    if (std::any_of(words.begin(), words.end(), names_viseme) || (words.size() > 1 && words[0].text == "v")) {
        return true;
    }
    const bool sided = !words.empty() && is_side(words.back().text);
    words = words.first(words.size() - (sided ? 1 : 0));
    constexpr std::size_t most_words = 3;
    std::string tail;
    for (std::size_t taken = 1; taken <= std::min(words.size(), most_words); ++taken) {
        tail.insert(0, words[words.size() - taken].text);
        if (is_listed(arkit_names, tail)) {
            return true;
        }
    }
    return sided && words.size() == 1 && is_listed("jaw mouth", tail);
}

}  // namespace likeness::detail
