#include "core/faces/spellings.hpp"

#include "core/names/words.hpp"

#include <algorithm>
#include <iterator>
#include <optional>

namespace likeness::detail {
namespace {

// A spelling is a name's words in lower case and joined, less its sides, which follow a dot: "Eye_L_Look_R" is
// "eyelook.lr". Each list has the best spelling first, and a "+" joins shapes that make the standard one together.

/// One that has a Left and a Right. "*" is that side and "~" the other; with no dot, ".*" is meant.
struct SidedSpellings {
    std::string_view stem;
    std::string_view one_side;
    std::string_view both_sides;  // Beside the spellings of `one_side` with no side.
};

constexpr auto sided_spellings = std::to_array<SidedSpellings>({
    {"browDown", "browdown browsdown eyebrowdown eyebrowsdown browdrop browinnerdown+browouterdown"},
    {"browOuterUp", "browouterup browraiseouter eyebrowsexternup"},
    {"cheekSquint", "cheeksquint cheekraise"},
    {"eyeBlink",
     "eyeblink eyesblink eyeblinkupper+eyeblinklower fcleyeclose eyeclose eyesclose eyeclosed eyesclosed "
     "eyeclosure ウィンク２ ウィンク2 ｳｨﾝｸ２ ｳｨﾝｸ2 blink まばたき ウィンク"},
    {"eyeLookDown", "eyelookdown eyeslookdown lookdown"},
    {"eyeLookIn", "eyelookin eyelook.*~", "eyeslook.~ eyelook.~ look.~"},
    {"eyeLookOut", "eyelookout eyelook.**", "eyeslook.* eyelook.* look.*"},
    {"eyeLookUp", "eyelookup eyeslookup lookup"},
    {"eyeSquint", "eyesquint eyessquint eyeslit squint"},
    {"eyeWide", "eyewide eyeswide eyewideupper+eyewidelower eyeopenedup fcleyespread"},
    {"mouthDimple", "mouthdimple"},
    {"mouthFrown", "mouthfrown mouthdepression frown 口角下げ"},
    {"mouthLowerDown", "mouthlowerdown mouthdownlower"},
    {"mouthPress", "mouthpress"},
    {"mouthSmile", "mouthsmile mouthcornerpuller fclmthfun smile 口角上げ"},
    {"mouthStretch", "mouthstretch"},
    {"mouthUpperUp", "mouthupperup mouthupupper mouthelevation"},
    {"noseSneer", "nosesneer noseelevation sneer"},
});

struct Spellings {
    std::string_view standard;
    std::string_view list;
};

/// Rigs may split these into a left and a right half.
constexpr auto whole_spellings = std::to_array<Spellings>({
    {"browInnerUp", "browinnerup browraiseinner eyebrowsinnerup"},
    {"cheekPuff", "cheekpuff cheekblow"},
    {"jawForward", "jawforward"},
    {"jawLeft", "jaw.l"},
    {"jawOpen", "jawopen mouthopen"},
    {"jawRight", "jaw.r"},
    {"mouthClose", "mouthclose"},
    {"mouthFunnel", "mouthfunnel mouthfunnelup+mouthfunneldown mouthprotusion"},
    {"mouthLeft", "mouth.l"},
    {"mouthPucker", "mouthpucker mouthpuckerup+mouthpuckerdown mouthpursing"},
    {"mouthRight", "mouth.r"},
    {"mouthRollLower", "mouthrolllower mouthrollinlower"},
    {"mouthRollUpper", "mouthrollupper mouthrollinupper"},
    {"mouthShrugLower", "mouthshruglower"},
    {"mouthShrugUpper", "mouthshrugupper"},
    {"tongueOut", "tongueout"},
});

/// These have no sides, so an "l" or an "r" is a letter like any other.
constexpr auto sound_spellings = std::to_array<Spellings>({
    {"viseme_sil", "sil"},
    {"viseme_PP", "pp mbp bmp vexplosive"},
    {"viseme_FF", "ff fv vdentallip"},
    {"viseme_TH", "th"},
    {"viseme_DD", "dd tldn"},
    {"viseme_kk", "kk kghng"},
    {"viseme_CH", "ch chj vaffricate"},
    {"viseme_SS", "ss sz"},
    {"viseme_nn", "nn tldn"},
    {"viseme_RR", "rr er"},
    {"viseme_aa", "aa a ah ai あ vopen"},
    {"viseme_E", "e eh ee え"},
    {"viseme_I", "i ih い vwide"},
    {"viseme_O", "o oh お"},
    {"viseme_U", "u ou oo uu woo う vtighto"},
});

/// They name no part of the face, so another word before them changes what they mean, as in "brow_smile".
constexpr std::string_view partless_spellings = "blink look lookup lookdown squint smile frown sneer";
/// A character creator may have these as sliders for who someone is.
constexpr std::string_view doubtful_spellings =
    "browdown browsdown eyebrowdown eyebrowsdown browdrop browinnerdown browouterdown browouterup browinnerup "
    "eyebrowsinnerup cheekraise cheekpuff eyewide eyeswide eyeslit jaw jawforward mouth mouthclose mouthstretch "
    "mouthdimple mouthdepression mouthelevation mouthprotusion mouthlowerdown mouthupperup noseelevation";
/// Words before a name that say nothing of the shape.
constexpr std::string_view filler_words =
    "blend blendshape blendshapes shape shapes bs key morph morphs morpher target face facial facs expression "
    "expressions expr exp arkit ar kit ctrl vrc vrm mmd";
constexpr std::string_view corrective_words = "corrective correct correction corr fix cbs jcm mcm combo on hide";
constexpr std::string_view words_before_sounds = "v vis mth mouth lip lips lipsync sync phoneme";

struct Reading {
    std::size_t shape = 0;
    std::string words;  // The spelling, before its dot.
    std::string sides;
    std::vector<Word> prefix;  // Less its numbers, which differ from shape to shape in Maya's.
    bool sound = false;
    bool joined = false;      // In camel case, as trackers spell it.
    bool namespaced = false;  // Its prefix ends like a mesh's name, as in "Head.eyeBlinkLeft".

    [[nodiscard]] std::string spelling() const { return sides.empty() ? words : cat(words, '.', sides); }
    /// The same for the shapes that were named together.
    [[nodiscard]] std::string family() const {
        std::string text = sound ? "sound " : "";
        for (const Word& word : prefix) {
            text += word.text;
        }
        return text;
    }
    [[nodiscard]] bool is_telling() const {
        return sound || !(is_listed(partless_spellings, words) || is_listed(doubtful_spellings, words));
    }
};

class NameReader {
public:
    NameReader() {
        for (const SidedSpellings& entry : sided_spellings) {
            learn(entry.one_side, movements_);
            learn(entry.both_sides, movements_);
        }
        for (const Spellings& entry : whole_spellings) {
            learn(entry.list, movements_);
        }
        for (const Spellings& entry : sound_spellings) {
            learn(entry.list, sounds_);
        }
        sounds_.insert({"b", "c"});
    }

    /// By the longest ending of the name that is a known spelling.
    [[nodiscard]] std::optional<Reading> read(std::string_view name) const {
        constexpr std::size_t most_words = 6;
        const std::vector<Word> words = split_words(name);
        for (std::size_t first = words.size() - std::min(words.size(), most_words); first < words.size(); ++first) {
            std::optional<Reading> reading = read_ending(std::span(words).subspan(first));
            if (!reading) {
                continue;
            }
            std::ranges::copy_if(
                std::span(words).first(first), std::back_inserter(reading->prefix),
                [](const Word& word) { return word.text.find_first_not_of("0123456789") != std::string::npos; });
            const std::size_t begin = words[first].begin;
            reading->namespaced = begin > 0 && (name[begin - 1] == '.' || name[begin - 1] == ':');
            return reading;
        }
        return std::nullopt;
    }

    /// True for the start of "jawOpen_mouthSmileLeft" or "fix_eyeBlinkLeft", and for a side.
    [[nodiscard]] bool changes_the_shape(std::span<const Word> prefix) const {
        const auto is_loaded = [](const Word& word) {
            return is_side(word.text) || is_listed(corrective_words, word.text);
        };
        for (std::size_t count = 1; count <= std::min<std::size_t>(prefix.size(), 3); ++count) {
            if (const auto ending = read_ending(prefix.last(count)); ending && !ending->sound) {
                return true;
            }
        }
        return std::ranges::any_of(prefix, is_loaded);
    }

private:
    static void learn(std::string_view list, NameSet& known) {
        for (const std::string_view spelling : split(list, " +")) {
            known.emplace(spelling.substr(0, spelling.find('.')));
        }
    }

    [[nodiscard]] std::optional<Reading> read_ending(std::span<const Word> words) const {
        Reading reading{.joined = words.size() == 1 || words[0].end == words[1].begin};
        std::string whole;
        for (const Word& word : words) {
            whole += word.text;
            if (is_side(word.text)) {
                reading.sides += spell_out_side(word.text).front();
            } else {
                reading.words += word.text;
            }
        }
        if (sounds_.contains(whole)) {
            return Reading{.words = whole, .sound = true};
        }
        // A name in one case has no word of its own for the side.
        for (const std::string_view side : {"left", "right"}) {
            if (reading.sides.empty() && reading.words.ends_with(side)) {
                reading.words.resize(reading.words.size() - side.size());
                reading.sides += side.front();
            }
        }
        // MikuMikuDance marks only its right winks.
        if (reading.sides.empty() && (whole.starts_with("ウィンク") || whole.starts_with("ｳｨﾝｸ"))) {
            reading.sides += 'l';
        }
        return movements_.contains(reading.words) ? std::optional(std::move(reading)) : std::nullopt;
    }

    NameSet movements_;
    NameSet sounds_;
};

bool is_filler(std::span<const Word> prefix) {
    return std::ranges::all_of(prefix, [](const Word& word) { return is_listed(filler_words, word.text); });
}

/// `family` is the telling spellings that have its prefix.
bool is_surely_a_sound(const Reading& reading, const NameSet& family) {
    const std::span<const Word> prefix = reading.prefix;
    const std::string_view last = prefix.empty() ? std::string_view() : prefix.back().text;
    const bool vrchat = last == "v" && prefix.size() > 1 && prefix[prefix.size() - 2].text == "vrc";
    if (last == "viseme" || vrchat) {
        return true;
    }
    const bool lettered = family.contains("b") && family.contains("c");  // Variants: "Mouth_A", "Mouth_B", ...
    return family.size() >= 3 && !lettered && (is_filler(prefix) || is_listed(words_before_sounds, last));
}

bool is_surely_a_movement(const Reading& reading, const NameSet& family, bool expression) {
    if (is_listed(partless_spellings, reading.words)) {
        return is_filler(reading.prefix);
    }
    if (is_listed(doubtful_spellings, reading.words) && !(expression && (reading.joined || family.size() >= 3))) {
        return false;
    }
    return is_filler(reading.prefix) || reading.namespaced || reading.words.starts_with("fcl") ||
           family.size() >= 3;
}

using ShapeMix = std::vector<ShapeShare>;

/// The shapes whose names leave no doubt, by spelling.
class SpelledShapes {
public:
    explicit SpelledShapes(std::span<const NamedShape> shapes) : shapes_(shapes) {
        const NameReader reader;
        std::vector<Reading> readings;
        NameMap<NameSet> families;
        for (std::size_t shape = 0; shape < shapes.size(); ++shape) {
            std::optional<Reading> reading = reader.read(shapes[shape].name);
            if (!reading || reader.changes_the_shape(reading->prefix)) {
                continue;
            }
            if (reading->is_telling()) {
                families[reading->family()].insert(reading->spelling());
            }
            reading->shape = shape;
            readings.push_back(std::move(*reading));
        }
        std::ranges::stable_sort(readings, {}, [](const Reading& reading) { return reading.prefix.size(); });
        for (const Reading& reading : readings) {
            const NameSet& family = families[reading.family()];
            if (reading.sound ? is_surely_a_sound(reading, family)
                              : is_surely_a_movement(reading, family, shapes[reading.shape].expression)) {
                add(reading);
            }
        }
        // ARKit's is the lips closing over an open jaw, and not the opposite of an open mouth.
        if (!by_spelling_.contains("jawopen")) {
            by_spelling_.erase("mouthclose");
        }
    }

    /// Every part of a spelling such as "a+b", or else nothing. Each side is 'l', 'r', or 0 for none.
    [[nodiscard]] ShapeMix find(std::string_view spelling, std::initializer_list<char> sides, float weight) const {
        ShapeMix mix;
        for (const std::string_view part : split(spelling, "+")) {
            for (const char side : sides) {
                const auto found = by_spelling_.find(on_side(part, side));
                if (found == by_spelling_.end()) {
                    return {};
                }
                for (const std::size_t shape : found->second.shapes) {
                    mix.push_back({shape, weight});
                }
            }
        }
        return mix;
    }

    [[nodiscard]] ShapeMix first_of(std::string_view list, std::initializer_list<char> sides,
                                    float weight = 1) const {
        for (const std::string_view spelling : split(list, " ")) {
            if (ShapeMix mix = find(spelling, sides, weight); !mix.empty()) {
                return mix;
            }
        }
        return {};
    }

private:
    struct Found {
        std::vector<std::size_t> shapes;
        std::unordered_set<std::uint32_t> nodes;
    };

    static std::string on_side(std::string_view part, char side) {
        std::string spelling(part);
        if (side != 0) {
            spelling += part.find('.') == std::string_view::npos ? ".*" : "";
            std::ranges::replace(spelling, '*', side);
            std::ranges::replace(spelling, '~', side == 'l' ? 'r' : 'l');
        }
        return spelling;
    }

    /// The face and the lashes may each have the shape, under their own prefix. Twice on one node would double it.
    void add(const Reading& reading) {
        Found& found = by_spelling_[reading.spelling()];
        const std::vector<std::uint32_t>& nodes = shapes_[reading.shape].nodes;
        const auto is_taken = [&](std::uint32_t node) { return found.nodes.contains(node); };
        if (found.shapes.empty() || (!nodes.empty() && std::ranges::none_of(nodes, is_taken))) {
            found.shapes.push_back(reading.shape);
            found.nodes.insert(nodes.begin(), nodes.end());
        }
    }

    std::span<const NamedShape> shapes_;
    NameMap<Found> by_spelling_;
};

}  // namespace

std::vector<SpelledShape> find_standard_shapes(std::span<const NamedShape> shapes) {
    constexpr char no_side = 0;
    const SpelledShapes spelled(shapes);
    std::vector<SpelledShape> found;
    for (const auto& [stem, one_side, both_sides] : sided_spellings) {
        ShapeMix left = spelled.first_of(one_side, {'l'});
        ShapeMix right = spelled.first_of(one_side, {'r'});
        const bool shared = left.empty() && right.empty();
        if (shared && both_sides.empty()) {
            left = spelled.first_of(one_side, {no_side}, 0.5F);
            right = left;
        } else if (shared) {
            left = spelled.first_of(both_sides, {'l'}, 0.5F);
            right = spelled.first_of(both_sides, {'r'}, 0.5F);
        }
        found.push_back({cat(stem, "Left"), std::move(left), shared});
        found.push_back({cat(stem, "Right"), std::move(right), shared});
    }
    for (const auto& [standard, list] : whole_spellings) {
        const ShapeMix whole = spelled.first_of(list, {no_side});
        found.push_back({std::string(standard), whole.empty() ? spelled.first_of(list, {'l', 'r'}) : whole});
    }
    for (const auto& [standard, list] : sound_spellings) {
        found.push_back({std::string(standard), spelled.first_of(list, {no_side})});
    }
    std::erase_if(found, [](const SpelledShape& shape) { return shape.mix.empty(); });
    return found;
}

}  // namespace likeness::detail
