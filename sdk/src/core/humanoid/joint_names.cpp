#include "core/humanoid/joint_names.hpp"

#include "core/names/words.hpp"

#include <algorithm>

namespace likeness::detail {
namespace {

using Spelling = std::vector<std::string>;

struct RoleWords {
    JointRole role;
    std::string_view words;
};

constexpr std::array role_words{
    RoleWords{JointRole::eye, "eye 目"},
    RoleWords{JointRole::jaw, "jaw"},
    RoleWords{JointRole::toes, "toe toes ball つま先"},
    RoleWords{JointRole::thumb, "thumb 親指"},
    RoleWords{JointRole::index, "index pointer 人指 人差指"},
    RoleWords{JointRole::middle, "middle mid 中指"},
    RoleWords{JointRole::ring, "ring 薬指"},
    RoleWords{JointRole::little, "little pinky pinkie 小指"},
    RoleWords{JointRole::metacarpal, "metacarpal carpal meta palm"},
    RoleWords{JointRole::finger, "finger fingers digit"},
    RoleWords{JointRole::foot, "foot ankle 足首"},
    RoleWords{JointRole::wrist, "wrist 手首"},
    RoleWords{JointRole::hand, "hand"},
    RoleWords{JointRole::elbow, "elbow ひじ"},
    RoleWords{JointRole::lower_arm, "radius ulna"},
    RoleWords{JointRole::upper_arm, "shldr humerus bicep"},
    RoleWords{JointRole::shoulder, "shoulder clavicle clav collar collarbone scapula 肩"},
    RoleWords{JointRole::lower_leg, "calf shin knee tibia ひざ"},
    RoleWords{JointRole::upper_leg, "thigh femur"},
    RoleWords{JointRole::neck, "neck 首"},
    RoleWords{JointRole::head, "head 頭"},
    RoleWords{JointRole::arm, "arm 腕"},
    RoleWords{JointRole::leg, "leg 足"},
    RoleWords{JointRole::hips, "hips hip pelvis 下半身"},
    RoleWords{JointRole::spine, "spine waist abdomen torso chest ribcage thorax stomach back 上半身"},
};

constexpr std::string_view upper_words = "upper up upr";
constexpr std::string_view lower_words = "lower low lo lwr fore down";
constexpr std::string_view helper_words =
    "ik pole pv target ctrl ctl control orient aim tracker mch tweak helper dummy null offset share roll twist "
    "slot socket attach prop weapon end nub tip leaf 捩 先";
constexpr std::string_view deforming_words = "def deform";
constexpr std::string_view joint_filler_words =
    "adj base bend bind bip bn bone cc center centre distal face facial intermediate jnt joint proximal root sk "
    "skin";

JointRole role_of(std::string_view word) {
    const auto found =
        std::ranges::find_if(role_words, [&](const RoleWords& entry) { return is_listed(entry.words, word); });
    return found == role_words.end() ? JointRole::none : found->role;
}

bool is_known(std::string_view word) {
    // A lone letter only counts, as in "indexA".
    return word.size() == 1 || role_of(word) != JointRole::none || is_side(word) ||
           std::ranges::any_of(
               std::array{upper_words, lower_words, helper_words, deforming_words, joint_filler_words},
               [&](std::string_view list) { return is_listed(list, word); });
}

/// Appends the words of "leftupperarm" or "lthightwist", if it is made of known ones and nothing else.
bool split_run_together(std::string_view text, Spelling& words, int most_words = 4) {
    if (text.empty() || most_words == 0) {
        return text.empty();
    }
    constexpr std::size_t longest_word = 12;
    for (std::size_t length = std::min(text.size(), longest_word); length > 0; --length) {
        const std::string_view word = text.substr(0, length);
        if (is_known(word) && (length > 1 || is_side(word))) {
            words.emplace_back(word);
            if (split_run_together(text.substr(length), words, most_words - 1)) {
                return true;
            }
            words.pop_back();
        }
    }
    return false;
}

/// Without its namespace, numbers and signs.
Spelling spelling_of(std::string_view name, const NameSet& compounds) {
    constexpr std::size_t longest_name = 200;
    name.remove_prefix(name.find_last_of(":|") + 1);
    Spelling words;
    for (Word& word : split_words(name.substr(0, longest_name), compounds)) {
        const bool spoken = word.text.find_first_not_of("0123456789+-") != std::string::npos;
        if (spoken && !split_run_together(word.text, words)) {
            words.push_back(std::move(word.text));
        }
    }
    return words;
}

/// A prefix or suffix that most joints have says nothing, whatever it spells. It is taken out once.
void drop_shared_words(std::vector<Spelling>& spellings) {
    NameMap<std::size_t> uses;
    std::size_t joints = 0;
    for (const Spelling& words : spellings) {
        if (std::ranges::any_of(words, [](const std::string& word) { return role_of(word) != JointRole::none; })) {
            ++joints;
            for (const std::string& word : NameSet(words.begin(), words.end())) {
                ++uses[word];
            }
        }
    }
    constexpr std::size_t fewest_joints = 8;
    std::erase_if(uses, [&](const auto& use) {
        // Fingers and toes can be most of a rig, but only a prefix is in every name.
        const double share = role_of(use.first) == JointRole::none ? 0.7 : 1;
        return joints < fewest_joints || static_cast<double>(use.second) < share * static_cast<double>(joints) ||
               is_listed(deforming_words, use.first);
    });
    for (Spelling& words : spellings) {
        for (const auto& use : uses) {
            if (const auto shared = std::ranges::find(words, use.first); shared != words.end()) {
                words.erase(shared);
            }
        }
    }
}

bool has_word(const Spelling& words, std::string_view list) {
    return std::ranges::any_of(words, [&](const std::string& word) { return is_listed(list, word); });
}

/// Settles the roles that depend on the other words.
JointRole refine_role(JointRole role, const Spelling& words) {
    using enum JointRole;
    const auto has = [&](JointRole wanted) {
        return std::ranges::any_of(words, [&](const std::string& word) { return role_of(word) == wanted; });
    };
    const bool upper = has_word(words, upper_words);
    const bool lower = has_word(words, lower_words);
    if (role == arm && (upper || lower)) {
        return upper ? upper_arm : lower_arm;
    }
    if (role == leg && (upper || lower)) {
        return upper ? upper_leg : lower_leg;
    }
    if (role > thumb && role <= little && has(metacarpal)) {
        return metacarpal;
    }
    const bool one_toe = role == toes && (has(index) || has(middle) || has(ring) || has(little));
    const bool eyelid = role == eye && (upper || lower);
    return one_toe || eyelid || (role == jaw && upper) ? none : role;
}

JointName read_name(const Spelling& words) {
    JointName name;
    for (const std::string& word : words) {
        if (is_side(word)) {
            name.side = spell_out_side(word) == "left" ? Side::left : Side::right;
        }
    }
    for (const std::string& word : words) {
        // With no side, "mid" is the body's middle and no finger.
        if (const JointRole role = role_of(word); role != JointRole::middle || name.side) {
            name.role = std::min(name.role, role);
        }
        // Character Creator's only neck joints are called twists.
        name.helper |= is_listed(helper_words, word) && !(word == "twist" && has_word(words, "neck"));
        name.unknown_words += is_known(word) ? 0 : 1;
    }
    name.role = refine_role(name.role, words);
    name.deforms = has_word(words, deforming_words);
    return name;
}

}  // namespace

bool is_pivot(const Node& node) {
    return node.name.find("$AssimpFbx$") != std::string::npos;
}

std::vector<JointName> read_joint_names(std::span<const Node> nodes) {
    NameSet compounds;
    for (const RoleWords& entry : role_words) {
        for (const std::string_view word : split(entry.words, " ")) {
            compounds.emplace(word);
        }
    }
    std::vector<Spelling> spellings(nodes.size());
    std::ranges::transform(nodes, spellings.begin(), [&](const Node& node) {
        return is_pivot(node) ? Spelling{} : spelling_of(node.name, compounds);
    });
    drop_shared_words(spellings);
    std::vector<JointName> names(nodes.size());
    for (std::size_t node = 0; node < nodes.size(); ++node) {
        names[node] = read_name(spellings[node]);
        names[node].helper |= is_pivot(nodes[node]);
    }
    return names;
}

}  // namespace likeness::detail
