#pragma once

#include <likeness/core/color.hpp>
#include <likeness/core/humanoid.hpp>

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// What names cannot say about a model: plain data that mirrors the controls file (docs/controls.md).
// An empty string or optional means "detect it as usual".
namespace likeness {

/// A name that old presets may use for a parameter.
struct FormerName {
    std::string name;
    bool flipped = false;  ///< It ran the other way: a pair's value is negated, any other mirrored in its range.
};

/// With targets it defines a slider. Without, it amends the detected slider of that name, or else is a macro.
struct ParameterControl {
    std::string name;
    std::string negative;
    std::string positive;
    std::string label;
    std::string negative_label;
    std::string positive_label;
    std::string group;
    std::optional<float> min;
    std::optional<float> max;
    std::optional<float> default_value;
    std::vector<FormerName> formerly;
    std::string mirror;
    std::optional<bool> expression;
    bool hidden = false;
    std::optional<glm::vec2> random;  ///< The lowest and highest plausible value, for randomisers.
    std::optional<bool> inherited;    ///< False gives a child a value of its own.
    std::vector<glm::vec2> odds;  ///< (value, odds), ascending: how often randomisers draw each part of `random`.
};

/// A piecewise-linear function of a parameter, holding its end values.
struct DriverCurve {
    std::string parameter;
    std::vector<glm::vec2> points;  ///< (parameter value, factor), with strictly ascending values.
};

/// A target whose weight gains `scale` times the product of its curves.
struct DrivenTarget {
    std::string target;
    std::vector<DriverCurve> by;
    float scale = 1;
};

/// A randomiser picks a palette's colour in proportion to `odds`, times the product of the curves.
struct ColorOdds {
    Color color;
    float odds = 1;
    std::vector<DriverCurve> odds_by;
};

/// A colour that replaces the base colour factor of some materials, and so tints their textures.
struct ColorSlot {
    std::string name;
    std::string label;
    std::vector<std::string> materials;
    std::vector<Color> palette;
    std::optional<Color> default_color;  ///< Otherwise the first material's.
    /// A slot whose place in its palette a randomiser gives this one too, as lips follow skin.
    std::string follows;
    bool hidden = false;
    std::string same_as;  ///< A slot whose value this one takes where a preset or a code leaves it out.
    std::vector<std::string> formerly;
    bool inherited = true;        ///< False gives a child a colour of its own.
    std::vector<ColorOdds> odds;  ///< A colour that is not here has odds of 1.
    /// What meant "as it comes" in an earlier model. A preset from then, which holds it, gets the default.
    std::optional<Color> former_default;
};

/// Vertices of a node that a part covers. A face is hidden when all of its vertices are.
struct CoveredSkin {
    std::string node;
    std::vector<glm::uvec2> vertices;  ///< Inclusive ranges. None means the whole node.
    /// If not 0, how many vertices the node had. An add-on's list is worked out anew on a node with another count.
    std::uint32_t vertex_count = 0;
};

struct ChoiceColor {
    std::string slot;
    Color color;
};

struct PartChoice {
    std::string name;
    std::vector<std::string> nodes;  ///< Shown, with their children, only while a choice that lists them is.
    std::vector<CoveredSkin> hides;
    float odds = 1;  ///< A randomiser picks it in proportion to this, times the product of the curves.
    std::vector<DriverCurve> odds_by;
    std::string label;
    std::string icon;  ///< The name of one of the model's images.
    /// Places that it takes beside its part's name. Choosing it sends whatever shares one to `no_choice`.
    std::vector<std::string> occupies;
    std::vector<std::string> formerly;
    bool hides_nothing = false;  ///< Otherwise an add-on's choice also hides what it is found to cover.
    /// Its own look, which Editor::set_part sets with it. Presets and randomisers keep their colours.
    std::vector<ChoiceColor> colors;
};

/// The choice that wears nothing, and so takes no place.
inline constexpr std::string_view no_choice = "none";

/// Choices that exclude each other.
struct PartSlot {
    std::string name;
    std::string label;
    std::string default_choice;  ///< Otherwise the first.
    std::vector<PartChoice> choices;
    std::string fallback;  ///< The choice that it takes whenever nothing occupies its place.
    std::vector<std::string> formerly;
    bool inherited = true;  ///< False gives a child a choice of its own.
};

struct JointOffset {
    std::string joint;    ///< A node's name.
    glm::vec3 offset{0};  ///< In metres, in the scene's space.
};

/// How far a target moves joints, for each unit of weight away from the model's default.
struct TargetJoints {
    std::string target;
    std::vector<JointOffset> offsets;
};

enum class MeasurementKind : std::uint8_t {
    distance,  ///< Along the vertices, from the first to the last.
    girth,     ///< Round the vertices and back to the first.
    height,    ///< The vertical extent of the vertices, or of the whole node if none are listed.
};

struct MeasurementControl {
    std::string name;
    MeasurementKind kind = MeasurementKind::distance;
    std::string node;
    std::vector<std::uint32_t> vertices;
};

struct OppositeWords {
    std::string negative;
    std::string positive;
};

/// A finding of an asset check that is intended, such as lips that part. Names may be globs.
struct CheckExemption {
    std::string finding;
    std::string target;
    std::string node;
};

struct BoneName {
    HumanBone bone = HumanBone::hips;
    std::string node;  ///< Empty says that the model has no such bone.
};

/// Puts a node of an add-on on one of the body's joints, as a rigid prop.
struct Attachment {
    std::string node;
    std::string joint;  ///< A humanoid bone's name, whose axes are those of BoneAxes::t_pose, or else a node's.
};

enum class LayerBlend : std::uint8_t { normal, multiply, overlay };

/// A constant, or else a parameter's value.
struct LayerNumber {
    float value = 0;
    std::string parameter;
};

/// Where a decal lies, in UV space.
struct LayerPlace {
    std::array<LayerNumber, 2> center{{{0.5F}, {0.5F}}};
    std::array<LayerNumber, 2> size{{{1}, {1}}};
    LayerNumber turn;      ///< In degrees, clockwise.
    LayerNumber scale{1};  ///< Multiplies both sizes.
};

/// A part, and the choices of it that show a layer.
struct LayerCondition {
    std::string part;
    std::vector<std::string> choices;
};

/// An image painted over a material's base colour (docs/layers.md).
struct TextureLayer {
    std::string name;
    std::string material;
    std::string image;  ///< The name of one of the model's images.
    LayerBlend blend = LayerBlend::normal;
    LayerNumber opacity{1};  ///< Times the product of the curves.
    std::vector<DriverCurve> opacity_by;
    std::string color;  ///< A colour slot that tints the image.
    std::vector<LayerCondition> with;
    std::optional<LayerPlace> place;
    std::string label;
    bool beneath = false;  ///< An add-on's layer goes under those that are there, as a skin does under make-up.
};

struct AliasTerm {
    std::string name;  ///< Of a slider, or else of a target.
    float weight = 1;
};

/// A standard name, such as ARKit's, for a mix of sliders or targets. It has no slider of its own.
struct Alias {
    std::string name;
    std::vector<AliasTerm> mix;  ///< None says that the model lacks it, whatever is detected.
};

struct PickValue {
    std::string name;  ///< Of a slider.
    float value = 0;
};

/// A ready-made nose or pair of eyes. It sets every slider of its group: those that it lists, and the rest to their
/// defaults.
struct QuickPick {
    std::string group;
    std::string name;  ///< As people see it.
    std::vector<PickValue> values;
};

struct Controls {
    std::vector<ParameterControl> parameters;
    std::vector<DrivenTarget> driven;
    std::vector<ColorSlot> colors;
    std::vector<PartSlot> parts;
    std::vector<std::string> unpaired;           ///< Targets that stay sliders of their own.
    std::vector<OppositeWords> opposites;        ///< More words for the pairing.
    std::vector<std::vector<std::string>> sums;  ///< Sets of parameters that sum to 1.
    std::vector<TargetJoints> joints;
    std::vector<MeasurementControl> measurements;
    std::vector<CheckExemption> exempt;
    std::vector<BoneName> humanoid;
    std::vector<TextureLayer> layers;  ///< From the bottom up.
    std::vector<Attachment> attach;
    /// They may name what only a body has, so they take effect in Model::with and not before.
    bool add_on = false;
    std::vector<Alias> aliases;
    std::vector<QuickPick> picks;
};

/// `over`, followed by the entries of `base` that it does not replace.
[[nodiscard]] Controls merge_controls(const Controls& base, Controls over);

}  // namespace likeness
