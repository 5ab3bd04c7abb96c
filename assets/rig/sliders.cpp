#include "rig/rig.hpp"

namespace likeness::character {
namespace {

using enum Trait;

/// Two targets, named stem_low and stem_high, which the ordinary pairing folds into the slider `stem`.
struct Pair {
    const char* stem;
    const char* label;
    const char* low;
    const char* high;
    Traits low_traits;
    Traits high_traits;
    float plausible = 0.6F;  // How far a randomiser may go, either way.
};

struct Group {
    const char* name;
    std::vector<Pair> pairs;
};

Pair simple(const char* stem, const char* label, const char* low, const char* high, Trait trait, double down,
            double up, float plausible = 0.6F) {
    return {stem, label, low, high, {{trait, down}}, {{trait, up}}, plausible};
}

Group body_group() {
    const Traits masculine{
        {neck, 0.18},          {shoulders, 0.15},    {chest, 0.12},     {waist, 0.07},      {hips, -0.02},
        {legs, 0.03},          {arms, 0.13},         {hands, 0.07},     {height, 0.025},    {feet, 0.05},
        {eye_size, -0.07},     {eye_opening, -0.05}, {nose_width, 0.2}, {nose_length, 0.4}, {jaw_width, 0.4},
        {jaw_angle, 0.3},      {chin_length, 0.5},   {chin_width, 0.2}, {brow_ridge, 0.3},  {brow_height, -0.25},
        {brow_thickness, 0.3}, {brow_arch, -0.15},   {lashes, -1},      {upper_lip, -0.25}, {lower_lip, -0.15}};
    const Traits feminine{
        {neck, -0.05},      {shoulders, -0.07},  {chest, -0.05},     {waist, -0.1},           {hips, 0.07},
        {legs, 0.04},       {arms, -0.06},       {hands, -0.07},     {height, -0.02},         {feet, -0.07},
        {bust, 2.6},        {seat, 0.8},         {eye_size, 0.03},   {nose_width, -0.1},      {nose_length, -0.2},
        {jaw_width, -0.15}, {chin_length, -0.3}, {brow_height, 0.1}, {brow_thickness, -0.22}, {brow_arch, 0.15},
        {lashes, 1},        {upper_lip, 0.2},    {lower_lip, 0.15}};
    const Traits slim{{neck, -0.05}, {shoulders, -0.05}, {chest, -0.08},     {waist, -0.11}, {hips, -0.09},
                      {legs, -0.12}, {arms, -0.12},      {jaw_width, -0.15}, {cheeks, -0.3}};
    const Traits heavy{{neck, 0.18},  {shoulders, 0.11}, {chest, 0.22},   {waist, 0.4},
                       {hips, 0.27},  {legs, 0.28},      {arms, 0.27},    {belly, 3},
                       {arms_out, 1}, {jaw_width, 0.2},  {face_fat, 0.95}};
    const Traits muscular{{neck, 0.1}, {shoulders, 0.11}, {chest, 0.12},  {arms, 0.22},
                          {legs, 0.1}, {bust, 0.5},       {arms_out, 1.5}};
    return {"Body",
            {{"gender", "Gender", "masculine", "feminine", masculine, feminine, 1},
             {"build", "Build", "slim", "heavy", slim, heavy, 0.75F},
             simple("height", "Height", "short", "tall", height, -0.1, 0.1),
             {"muscle", "Muscle", "less", "more", Traits().plus(muscular, -0.35), muscular, 0.4F}}};
}

std::vector<Group> face_groups() {
    return {
        {"Head",
         {simple("head", "Head size", "small", "large", head_size, -0.08, 0.07, 0.3F),
          simple("head_width", "Head width", "narrow", "wide", head_width, -0.09, 0.09),
          simple("face", "Face length", "short", "long", face_length, -0.9, 1.3, 0.8F),
          simple("crown", "Crown", "low", "high", crown, -1, 1),
          simple("forehead", "Forehead", "back", "forward", forehead, -1, 0.7),
          simple("temples", "Temples", "narrow", "wide", temples, -0.55, 0.5),
          simple("profile", "Profile", "concave", "convex", profile, -0.55, 0.7)}},
        {"Eyes",
         {simple("eye", "Eye size", "small", "large", eye_size, -0.22, 0.15),
          simple("eye_opening", "Opening", "narrow", "wide", eye_opening, -0.36, 0.16, 0.8F),
          simple("eye_length", "Length", "short", "long", eye_length, -0.13, 0.12),
          simple("eye_spacing", "Spacing", "narrow", "wide", eye_spacing, -0.45, 0.4),
          simple("eye_tilt", "Tilt", "down", "up", eye_tilt, -0.17, 0.17),
          simple("eye_position", "Position", "low", "high", eye_height, -0.5, 0.65),
          simple("eye_depth", "Depth", "in", "out", eye_depth, -0.45, 0.3),
          simple("eyelid_crease", "Lid crease", "low", "high", lid_crease, -0.2, 0.25, 0.9F),
          simple("iris", "Iris", "small", "large", iris, -0.2, 0.14, 0.5F),
          simple("lashes", "Lashes", "short", "long", lashes, -0.5, 0.9, 0.2F)}},
        {"Brows",
         {simple("brow", "Thickness", "thin", "thick", brow_thickness, -0.45, 0.7),
          simple("brow_position", "Position", "low", "high", brow_height, -0.45, 0.55),
          simple("brow_tilt", "Tilt", "down", "up", brow_tilt, -0.7, 0.7),
          simple("brow_arch", "Arch", "low", "high", brow_arch, -0.45, 0.5, 0.8F),
          simple("brow_spacing", "Spacing", "narrow", "wide", brow_spacing, -0.7, 0.5),
          simple("brow_ridge", "Ridge", "in", "out", brow_ridge, -0.25, 0.5)}},
        {"Nose",
         {simple("nose", "Nose size", "small", "large", nose_size, -0.25, 0.45, 0.7F),
          simple("nose_width", "Width", "narrow", "wide", nose_width, -0.3, 0.65, 0.8F),
          simple("nose_length", "Length", "short", "long", nose_length, -0.65, 1.1, 0.7F),
          simple("nose_bridge", "Bridge", "low", "high", nose_bridge, -0.35, 0.65, 0.8F),
          simple("nose_curve", "Curve", "concave", "convex", nose_curve, -0.25, 0.5, 0.7F),
          simple("nose_tip", "Tip", "down", "up", nose_tip, -0.45, 0.4),
          simple("nose_point", "Point", "round", "pointed", nose_point, -0.4, 0.4),
          simple("nose_position", "Position", "low", "high", nose_height, -0.3, 0.5)}},
        {"Cheeks",
         {simple("cheeks", "Cheeks", "hollow", "full", cheeks, -0.6, 0.8, 0.7F),
          simple("cheekbones", "Cheekbones", "narrow", "wide", cheekbones, -0.35, 0.65, 0.7F)}},
        {"Mouth",
         {simple("mouth", "Mouth width", "narrow", "wide", mouth_width, -0.26, 0.36, 0.8F),
          {"lips",
           "Lips",
           "thin",
           "full",
           {{upper_lip, -0.4}, {lower_lip, -0.45}},
           {{upper_lip, 0.6}, {lower_lip, 0.5}},
           0.8F},
          simple("upper_lip", "Upper lip", "thin", "full", upper_lip, -0.25, 0.4, 0.5F),
          simple("mouth_position", "Position", "low", "high", mouth_height, -0.5, 0.35),
          simple("mouth_depth", "Depth", "in", "out", mouth_depth, -0.35, 0.5),
          simple("mouth_corners", "Corners", "down", "up", mouth_corners, -0.35, 0.3, 0.5F)}},
        {"Jaw and chin",
         {simple("jaw", "Jaw width", "narrow", "wide", jaw_width, -0.55, 0.75),
          simple("jaw_angle", "Jaw angle", "soft", "sharp", jaw_angle, -0.45, 0.75),
          simple("chin", "Chin length", "short", "long", chin_length, -0.6, 0.9),
          simple("chin_width", "Chin width", "narrow", "wide", chin_width, -0.35, 0.45, 0.7F),
          simple("chin_depth", "Chin depth", "back", "forward", chin_depth, -0.7, 0.8)}},
        {"Ears",
         {simple("ears", "Ear size", "small", "large", ear_size, -0.22, 0.28),
          simple("ear_angle", "Angle", "in", "out", ear_angle, -0.25, 0.4),
          simple("ear_tip", "Tip", "round", "pointed", ear_tip, -0.3, 1.7, 0.05F)}},
    };
}

std::vector<Group> figure_groups() {
    return {
        {"Torso",
         {simple("neck", "Neck", "thin", "thick", neck, -0.1, 0.18, 0.3F),
          simple("neck_length", "Neck length", "short", "long", neck_length, -1.1, 1.2, 0.5F),
          simple("shoulders", "Shoulders", "narrow", "wide", shoulders, -0.09, 0.15, 0.35F),
          simple("shoulder_slope", "Shoulder slope", "down", "up", shoulder_slope, -1.6, 1.5),
          simple("chest", "Chest", "narrow", "wide", chest, -0.08, 0.15, 0.35F),
          simple("bust", "Bust", "small", "large", bust, -1, 2.6, 0.2F),
          simple("waist", "Waist", "narrow", "wide", waist, -0.12, 0.22, 0.35F),
          simple("belly", "Belly", "small", "large", belly, -1, 5, 0.3F),
          simple("hips", "Hips", "narrow", "wide", hips, -0.08, 0.16, 0.35F),
          simple("seat", "Seat", "small", "large", seat, -1.3, 2.6, 0.4F)}},
        {"Arms and legs",
         {simple("arms", "Arms", "thin", "thick", arms, -0.15, 0.28, 0.3F),
          simple("arm_length", "Arm length", "short", "long", arm_length, -0.09, 0.09, 0.4F),
          simple("hands", "Hands", "small", "large", hands, -0.15, 0.18, 0.4F),
          simple("legs", "Legs", "thin", "thick", legs, -0.13, 0.22, 0.3F),
          simple("leg_length", "Leg length", "short", "long", leg_length, -6, 6, 0.4F),
          simple("feet", "Feet", "small", "large", feet, -0.15, 0.18, 0.4F)}},
    };
}

void add_age(Controls& controls, std::vector<TargetRecipe>& targets) {
    constexpr float usual = 0.2F;
    controls.parameters.push_back({.name = "age",
                                   .label = "Age",
                                   .negative_label = "young",
                                   .positive_label = "old",
                                   .group = "Body",
                                   .default_value = usual,
                                   .random = glm::vec2(0, 0.9F)});
    const auto add = [&](const char* name, const Traits& traits, std::vector<glm::vec2> points) {
        targets.push_back({name, traits});
        controls.driven.push_back({name, {{"age", std::move(points)}}});
    };
    add("age_bloom", {{eye_size, 0.03}, {cheeks, 0.15}, {nose_size, -0.05}, {chin_length, -0.15}},
        {{0, 1}, {usual, 0}});
    add("age_maturity",
        {{eye_size, -0.09}, {nose_size, 0.12}, {cheeks, -0.15}, {chin_length, 0.2}, {waist, 0.05}, {lines, 0.3}},
        {{usual, 0}, {0.6F, 1}});
    add("age_wear",
        {{sag, 1},
         {lines, 0.75},
         {eye_opening, -0.11},
         {eye_tilt, -0.06},
         {brow_height, -0.12},
         {brow_tilt, -0.2},
         {upper_lip, -0.2},
         {lower_lip, -0.18},
         {mouth_corners, -0.12},
         {ear_size, 0.12},
         {nose_tip, -0.15},
         {shoulder_slope, -1},
         {belly, 1.2},
         {neck_length, -0.5},
         {height, -0.015}},
        {{0.45F, 0}, {1, 1}});
}

void add_expressions(Controls& controls, std::vector<TargetRecipe>& targets) {
    const auto add = [&](const char* group, const char* name, const char* label, const Traits& traits) {
        targets.push_back({name, traits});
        controls.parameters.push_back({.name = name, .label = label, .group = group, .expression = true});
    };
    add("Expression", "smile", "Smile",
        {{smile, 1}, {squint, 1}, {brow_height, 0.15}, {upper_lip, -0.08}, {lower_lip, -0.08}});
    controls.parameters.back().default_value = 0.3F;
    add("Expression", "frown", "Frown", {{frown, 0.8}, {brow_tilt, -0.5}});
    add("Expression", "blink_left", "Blink left", {{blink_left, 1}});
    add("Expression", "blink_right", "Blink right", {{blink_right, 1}});
    add("Expression", "brows_raise", "Raise brows", {{brow_height, 0.7}, {brow_arch, 0.2}, {eye_opening, 0.12}});
    add("Expression", "brows_furrow", "Furrow brows",
        {{brow_height, -0.3}, {brow_tilt, 0.9}, {brow_spacing, -0.3}, {eye_opening, -0.12}});
    add("Expression", "jawOpen", "Open jaw", {{jaw_open, full_jaw}, {lips_apart, 1}});
    add("Expression", "breathe", "Breathe in", {{breath, 0.7}});
    const auto add_gaze = [&](const char* name, const char* label, const std::string& low, const std::string& high,
                              Trait trait, double degrees) {
        targets.push_back({"look_" + low, {{trait, -degrees}}});
        targets.push_back({"look_" + high, {{trait, degrees}}});
        controls.parameters.push_back({name, "look_" + low, "look_" + high, label, low, high, "Expression"});
    };
    add_gaze("gaze", "Look across", "right", "left", gaze_across, 14);
    add_gaze("gaze_height", "Look up and down", "down", "up", gaze_up, 9);
    add("Speech", "viseme_aa", "Ah", {{jaw_open, 9}, {lips_apart, 0.8}});
    add("Speech", "viseme_E", "Eh", {{jaw_open, 4}, {lips_apart, 1}, {stretch, 0.18}});
    add("Speech", "viseme_O", "Oh",
        {{jaw_open, 9},
         {lips_sealed, 6},
         {lips_round, 0.55},
         {lips_pursed, 0.8},
         {pucker, 0.2},
         {lips_flare, 0.15}});
    add("Speech", "viseme_U", "Oo",
        {{jaw_open, 8},
         {lips_sealed, 8},
         {lips_round, 0.36},
         {lips_pursed, 1},
         {pucker, 0.6},
         {lips_flare, 0.35},
         {upper_lip, 0.2}});
    add("Speech", "viseme_PP", "M, B and P", {{upper_lip, -0.3}, {lower_lip, -0.3}, {stretch, 0.06}});
    add("Speech", "viseme_FF", "F and V", {{jaw_open, 1}, {lips_apart, 1.3}, {lower_roll, 0.6}});
}

/// Sliders that the first release lacked. They follow all of its own, as share codes need.
class LaterSliders {
public:
    LaterSliders(Controls& controls, std::vector<TargetRecipe>& targets) : controls_(controls), targets_(targets) {}

    void add() {
        add_lone("Body", "definition", "Muscle definition", {{definition, 1}}, 0.5F);
        add_childhood();
        add_lone("Body", "stoop", "Stoop", {{stoop, 1}}, 0.15F);
        add_pair("Eyes", simple("eye_shape", "Shape", "almond", "round", eye_roundness, -0.7, 0.6, 0.9F));
        add_pair("Eyes", {"eye_fold",
                          "Inner corner",
                          "open",
                          "folded",
                          {{inner_fold, -0.15}},
                          {{inner_fold, 0.42}, {lid_crease, -0.22}, {eye_tilt, 0.05}},
                          0.9F});
        add_pair("Eyes", simple("eye_hood", "Outer lid", "lifted", "hooded", hood, -0.22, 0.5, 0.8F));
        add_lone("Eyes", "eye_bags", "Bags", {{eye_bags, 0.2}}, 0.5F);
        add_pair("Brows", simple("brow_tail", "Tail", "tapered", "bushy", brow_tail, -0.4, 0.7, 0.8F));
        add_pair("Nose", simple("nostrils", "Nostrils", "pinched", "flared", nose_wings, -0.2, 0.42, 0.8F));
        add_pair("Mouth", simple("lip_bow", "Cupid's bow", "flat", "peaked", lip_bow, -0.13, 0.3, 0.9F));
        add_pair("Jaw and chin", simple("bite", "Bite", "over", "under", jaw_forward, -0.35, 0.7, 0.25F));
        add_lone("Jaw and chin", "chin_cleft", "Cleft", {{chin_cleft, 0.3}}, 0.4F);
        add_lone("Jaw and chin", "double_chin", "Double chin", {{double_chin, 1.5}}, 0);
        add_uneven("uneven_eyes", "Higher eye", {{eye_height, 0.35}}, 1.5);
        add_uneven("uneven_brows", "Higher brow", {{brow_height, 0.45}, {brow_arch, 0.25}}, 0.3);
        add_uneven("uneven_mouth", "Higher corner", {{mouth_corners, 0.5}}, 1);
        add_pair("Asymmetry", simple("bent_nose", "Bent nose", "right", "left", nose_across, -0.4, 0.4, 0.25F));
        for (const auto& [group, shapes] :
             {std::pair("Speech", later_visemes()), {"Face tracking", tracked_shapes()}}) {
            for (const TargetRecipe& shape : shapes) {
                targets_.push_back(shape);
                controls_.parameters.push_back({.name = shape.name,
                                                .positive = shape.name,
                                                .group = group,
                                                .expression = true,
                                                .hidden = true});
            }
        }
    }

private:
    void add_lone(const char* group, const char* name, const char* label, const Traits& traits, float plausible) {
        targets_.push_back({name, traits});
        controls_.parameters.push_back({.name = name,
                                        .positive = name,
                                        .label = label,
                                        .group = group,
                                        .expression = false,
                                        .random = glm::vec2(-plausible, plausible)});
    }

    void add_pair(const char* group, const Pair& pair) {
        const std::string stem = std::string(pair.stem) + '_';
        targets_.push_back({stem + pair.low, pair.low_traits});
        targets_.push_back({stem + pair.high, pair.high_traits});
        controls_.parameters.push_back({.name = pair.stem,
                                        .negative = stem + pair.low,
                                        .positive = stem + pair.high,
                                        .label = pair.label,
                                        .negative_label = pair.low,
                                        .positive_label = pair.high,
                                        .group = group,
                                        .expression = false,
                                        .random = glm::vec2(-pair.plausible, pair.plausible)});
    }

    void add_uneven(const char* stem, const char* label, const Traits& traits, double softness) {
        add_pair("Asymmetry", {stem, label, "right", "left", traits, traits, 0.3F});
        for (const double side : {-1, 1}) {
            TargetRecipe& target = targets_[targets_.size() - (side < 0 ? 2 : 1)];
            target.side = side;
            target.softness = softness;
        }
    }

    /// A child has nothing of an adult's figure, whatever those sliders say.
    void add_childhood() {
        add_lone("Body", "childhood", "Childhood",
                 {{child, 1},           {eye_size, 0.05},    {iris, 0.06},           {nose_size, -0.22},
                  {nose_length, -0.45}, {nose_bridge, -0.2}, {cheeks, 0.5},          {face_length, -0.8},
                  {chin_length, -0.5},  {forehead, 0.3},     {brow_thickness, -0.2}, {mouth_width, -0.08},
                  {neck_length, -0.9},  {hips, -0.1},        {seat, -0.6},           {waist, 0.12},
                  {chest, -0.03},       {shoulders, -0.05},  {belly, 0.8},           {arms, 0.04},
                  {hands, -0.03}},
                 0);
        ParameterControl& control = controls_.parameters.back();
        control.negative_label = "adult";
        control.positive_label = "six";
        control.inherited = false;
        for (const auto& [slider, name] : {std::pair("gender", "gender_feminine"),
                                           {"bust", "bust_large"},
                                           {"seat", "seat_large"},
                                           {"definition", "definition"}}) {
            const Traits adult = std::ranges::find(targets_, name, &TargetRecipe::name)->traits;
            targets_.push_back({std::string("childhood_on_") + name,
                                {{bust, -adult[bust]}, {seat, -adult[seat]}, {definition, -adult[definition]}}});
            controls_.driven.push_back(
                {targets_.back().name, {{"childhood", {{0, 0}, {0.4F, 1}}}, {slider, {{0, 0}, {1, 1}}}}});
        }
    }

    Controls& controls_;
    std::vector<TargetRecipe>& targets_;
};

}  // namespace

std::vector<TargetRecipe> add_sliders(Controls& controls) {
    std::vector<TargetRecipe> targets;
    add_age(controls, targets);
    for (const auto& groups : {std::vector{body_group()}, face_groups(), figure_groups()}) {
        for (const Group& group : groups) {
            for (const Pair& pair : group.pairs) {
                const std::string stem = std::string(pair.stem) + '_';
                targets.push_back({stem + pair.low, pair.low_traits});
                targets.push_back({stem + pair.high, pair.high_traits});
                controls.parameters.push_back({.name = pair.stem,
                                               .negative = stem + pair.low,
                                               .positive = stem + pair.high,
                                               .label = pair.label,
                                               .group = group.name,
                                               .expression = false,
                                               .random = glm::vec2(-pair.plausible, pair.plausible)});
            }
        }
    }
    add_expressions(controls, targets);
    const std::size_t first_later = targets.size();
    LaterSliders(controls, targets).add();
    for (TargetRecipe& target : std::span(targets).subspan(first_later)) {
        target.later = true;
    }
    return targets;
}

}  // namespace likeness::character
