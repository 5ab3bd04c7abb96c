#include "core/names/describe.hpp"

#include "core/names/vocabulary.hpp"
#include "core/support/quoting.hpp"

#include <algorithm>
#include <span>

namespace likeness::detail {
namespace {

struct GroupWords {
    std::string_view group;
    std::string_view words;  // Singular: a plural "s" is tried too.
};

constexpr std::string_view speech_words = "viseme vrc phoneme aa ih ou ee oh あ い う え お ん";
constexpr std::string_view expression_words =
    "expression expr facs fcl emotion blink wink squint smile grin smirk frown sneer pout pucker kiss look gaze "
    "angry anger sad happy joy fun sorrow surprise surprised fear disgust relaxed cry open lowerer raiser dimpler "
    "tightener depressor puller funneler pressor stretcher wrinkler "
    "puckerer deepener 笑 怒 困 涙 照";

// A name goes to the group of its first word that is listed here.
constexpr auto body_parts = std::to_array<GroupWords>({
    {"Brows", "brow eyebrow brw 眉"},
    {"Eyes", "eye eyelid lid eyelash eyelashes lash lashes iris pupil eyeball 目 眼 瞳"},
    {"Nose", "nose nostril septum nasal 鼻"},
    {"Mouth", "mouth mth lip upperlip lowerlip philtrum teeth tooth fang tongue 口 嘴 唇 歯 舌"},
    {"Ears", "ear earlobe 耳"},
    {"Cheeks", "cheek cheekbone 頬 颊"},
    {"Jaw and chin", "jaw jawline chin jowl 顎"},
    {"Head", "head face forehead skull cranium temple temples 頭 头 顔 脸"},
    {"Hair", "hair beard moustache mustache 髪"},
    {"Neck", "neck throat 首"},
    {"Torso",
     "torso chest breast bust nipple pectoral shoulder shldr waist belly stomach abdomen navel rib ribcage sternum "
     "spine underbust frontchest napetowaist waisttohip 胸 肩 腰 腹"},
    {"Hips", "hip pelvis buttock butt glute 尻 臀"},
    {"Arms and hands", "arm upperarm lowerarm forearm bicep elbow wrist hand palm finger thumb nail 腕 手"},
    {"Legs and feet", "leg upperleg lowerleg thigh knee calf calves shin ankle foot feet toe heel 脚 足 腿"},
});

constexpr std::string_view whole_body_words =
    "body build height weight muscle muscular age gender figure bodybuilder fitness heavy slim fat thin skinny "
    "buff tall proportion bodyshape 体 身 胖 瘦";

bool names_any(std::string_view list, std::string_view word) {
    return is_listed(list, word) ||
           (word.size() > 2 && word.ends_with('s') && is_listed(list, word.substr(0, word.size() - 1)));
}

std::string_view spell_out(std::string_view word) {
    constexpr auto abbreviations = std::to_array<std::pair<std::string_view, std::string_view>>({
        {"l", "left"},
        {"r", "right"},
        {"horiz", "horizontal"},
        {"vert", "vertical"},
        {"trans", "move"},
        {"circ", "girth"},
        {"dist", "distance"},
        {"asym", "asymmetry"},
        {"upperarm", "upper arm"},
        {"lowerarm", "lower arm"},
        {"upperleg", "upper leg"},
        {"lowerleg", "lower leg"},
        {"upperlip", "upper lip"},
        {"lowerlip", "lower lip"},
    });
    for (const auto& [abbreviation, spelled] : abbreviations) {
        if (abbreviation == word) {
            return spelled;
        }
    }
    return word;
}

/// A numbered FACS action unit, or one of Daz's expression controls.
bool is_face_control(std::string_view name, std::span<const Word> words) {
    const auto action_unit = [](const Word& word, const Word& next) {
        return word.text == "au" && next.text.find_first_not_of("0123456789") == std::string::npos;
    };
    return name.find("eCTRL") != std::string_view::npos ||
           std::adjacent_find(words.begin(), words.end(), action_unit) != words.end();
}

}  // namespace

std::string caption_for(std::string_view name) {
    if (std::any_of(name.begin(), name.end(), [](char byte) { return static_cast<unsigned char>(byte) >= 0xE0; })) {
        return printable(name);
    }
    std::string caption;
    for (const Word& word : split_words(name)) {
        const std::string_view spelled = name.substr(word.begin, word.end - word.begin);
        const bool capitals = spelled.back() >= 'A' && spelled.back() <= 'Z' && spelled != "L" && spelled != "R";
        caption += cat(caption.empty() ? "" : " ", capitals ? spelled : spell_out(word.text));
    }
    if (!caption.empty() && caption[0] >= 'a' && caption[0] <= 'z') {
        caption[0] = static_cast<char>(caption[0] - 'a' + 'A');
    }
    return printable(caption.empty() ? name : caption);
}

std::string end_label_for(std::string_view word) {
    std::string label = lowercase(word);
    if (is_listed("decr dec neg negative minus -", label)) {
        return "less";
    }
    return is_listed("incr inc pos positive plus +", label) ? "more" : label;
}

std::string label_for(std::string_view caption, std::string_view negative, std::string_view positive) {
    if (negative.empty() || positive.empty()) {
        return std::string(caption);
    }
    return cat(caption, " (", negative, " / ", positive, ')');
}

Grouping group_for(std::string_view name) {
    const std::vector<Word> words = split_words(name);
    const auto has = [&](std::string_view list) {
        return std::any_of(words.begin(), words.end(),
                           [&](const Word& word) { return names_any(list, word.text); });
    };
    const bool lone_sound = words.size() == 1 && (has(speech_words) || has("a e i o u"));
    const bool rocketbox_viseme = name.find("AA_VI_") != std::string_view::npos;
    if (lone_sound || rocketbox_viseme || has("viseme vrc phoneme lipsync") ||
        (words.size() > 1 && words[0].text == "v")) {
        return {"Speech", true};
    }
    if (has(expression_words) || is_tracker_name(words) || is_face_control(name, words) ||
        is_listed("まばたき ウィンク ウィンク右", name)) {
        return {"Expression", true};
    }
    if (has("asym asymmetry")) {
        return {"Asymmetry"};
    }
    for (const Word& word : words) {
        for (const GroupWords& part : body_parts) {
            if (names_any(part.words, word.text)) {
                return {part.group};
            }
        }
    }
    const bool body_type =
        std::any_of(words.begin(), words.end(), [](const Word& word) { return is_demographic(word.text); });
    return {body_type || has(whole_body_words) ? "Body" : "Other"};
}

bool is_lopsided(std::string_view name) {
    const std::vector<Word> words = split_words(name);
    const auto has = [&](std::string_view list) {
        return std::any_of(words.begin(), words.end(),
                           [&](const Word& word) { return is_listed(list, spell_out_side(word.text)); });
    };
    return has("asym asymmetry skew crooked sideways") ||
           (has("trans move shift") && has("in out") && has("head neck torso hip nose mouth chin jaw") &&
            !has("left right"));
}

SidedName sided_name(std::string_view name) {
    SidedName keys;
    for (const Word& word : split_words(name)) {
        const std::string_view own = spell_out_side(word.text);
        const std::string_view other_side = own == "left" ? "right" : "left";
        keys.own += cat(own, ' ');
        keys.mirrored += cat(is_listed("left right", own) ? other_side : own, ' ');
    }
    return keys;
}

}  // namespace likeness::detail
