#include "editor/emotions.hpp"

#include "core/names/words.hpp"

#include <algorithm>

namespace likeness::app {
using namespace detail;

namespace {

/// A target makes the movement if its name has a word from each of these lists, and none from `unless`.
struct Movement {
    std::string_view part;
    std::string_view action;
    std::string_view unless;
};

constexpr std::string_view brow_words = "brow brows eyebrow eyebrows";
constexpr Movement smile{"", "smile puller", "eye eyes brow brows"};
constexpr Movement frown{"", "frown", brow_words};
constexpr Movement mouth_corners_down{"mouth", "depression", "retraction"};
constexpr Movement mouth_open{"jaw mouth", "open", ""};
constexpr Movement brows_up{brow_words, "up raise", "extern"};
constexpr Movement inner_brows_up{"inner", "up raise", "mouth lip"};
constexpr Movement brows_down{brow_words, "down drop furrow", "outer"};
constexpr Movement eyes_wide{"eye eyes", "wide opened", ""};
constexpr Movement eyes_narrow{"eye eyes", "squint slit", ""};
constexpr Movement sneer{"nose", "sneer elevation", ""};

struct Ingredient {
    const Movement* movement = nullptr;
    float weight = 0;
};

struct Recipe {
    std::string_view name;
    std::string_view words;                 // Of targets that show all of it.
    std::size_t telling = 1;                // It cannot be shown without one of this many, from the first.
    std::array<Ingredient, 5> ingredients;  // For a model with no such target.
};

constexpr auto recipes = std::to_array<Recipe>({
    {"Happy", "happy joy", 1, {{{&smile, 1}, {&mouth_open, 0.15F}, {&eyes_narrow, 0.3F}, {&brows_up, 0.2F}}}},
    {"Sad", "sad sorrow", 2, {{{&frown, 1}, {&mouth_corners_down, 0.8F}, {&inner_brows_up, 0.8F}}}},
    {"Angry",
     "angry anger",
     1,
     {{{&brows_down, 1}, {&frown, 0.3F}, {&mouth_corners_down, 0.3F}, {&eyes_narrow, 0.4F}, {&sneer, 0.5F}}}},
    {"Surprised", "surprised surprise", 1, {{{&brows_up, 1}, {&eyes_wide, 0.8F}, {&mouth_open, 0.55F}}}},
});

struct FaceTarget {
    std::string name;
    std::vector<Word> words;

    [[nodiscard]] bool has(std::string_view list) const {
        return std::ranges::any_of(words, [&](const Word& word) { return is_listed(list, word.text); });
    }
    [[nodiscard]] bool makes(const Movement& movement) const {
        return (movement.part.empty() || has(movement.part)) && has(movement.action) && !has(movement.unless);
    }
};

/// VRoid has each emotion for the whole face, and again for its parts. Both at once would double it.
std::vector<NamedValue> ready_made(const Recipe& recipe, std::span<const FaceTarget> face) {
    std::vector<NamedValue> whole;
    std::vector<NamedValue> parts;
    for (const FaceTarget& target : face) {
        if (target.has(recipe.words)) {
            const bool is_part = target.has("brw brow brows eyebrow eyebrows eye eyes mth mouth left right l r");
            (is_part ? parts : whole).push_back({target.name, 1});
        }
    }
    return whole.empty() ? parts : std::vector{whole.front()};
}

std::vector<NamedValue> mixed(const Recipe& recipe, std::span<const FaceTarget> face) {
    std::vector<NamedValue> targets;
    for (std::size_t i = 0; i < recipe.ingredients.size() && recipe.ingredients[i].movement != nullptr; ++i) {
        if (i == recipe.telling && targets.empty()) {
            break;
        }
        for (const FaceTarget& target : face) {
            if (target.makes(*recipe.ingredients[i].movement)) {
                targets.push_back({target.name, recipe.ingredients[i].weight});
            }
        }
    }
    return targets;
}

}  // namespace

std::vector<Emotion> find_emotions(const MorphShapes& shapes) {
    std::vector<FaceTarget> face;
    for (const AppearanceParameter& parameter : shapes.parameters()) {
        for (const std::string* target : {&parameter.negative, &parameter.positive}) {
            if (parameter.expression && !target->empty()) {
                face.push_back({*target, split_words(*target)});
            }
        }
    }
    std::vector<Emotion> emotions;
    for (const Recipe& recipe : recipes) {
        std::vector<NamedValue> targets = ready_made(recipe, face);
        if (targets.empty()) {
            targets = mixed(recipe, face);
        }
        if (!targets.empty()) {
            emotions.push_back({recipe.name, std::move(targets)});
        }
    }
    return emotions;
}

}  // namespace likeness::app
