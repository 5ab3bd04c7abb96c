#pragma once

#include <likeness/core/color.hpp>
#include <likeness/core/humanoid.hpp>

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include <cstdint>
#include <optional>
#include <string>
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

/// A colour that replaces the base colour factor of some materials, and so tints their textures.
struct ColorSlot {
    std::string name;
    std::string label;
    std::vector<std::string> materials;
    std::vector<Color> palette;
    std::optional<Color> default_color;  ///< Otherwise the first material's.
    std::string
        follows;  ///< A slot whose place in its palette a randomiser gives this one too, as lips follow skin.
    bool hidden = false;
};

/// Vertices of a node that a part covers. A face is hidden when all of its vertices are.
struct CoveredSkin {
    std::string node;
    std::vector<glm::uvec2> vertices;  ///< Inclusive ranges. None means the whole node.
};

struct PartChoice {
    std::string name;
    std::vector<std::string> nodes;  ///< Shown, with their children, only while a choice that lists them is.
    std::vector<CoveredSkin> hides;
    float odds = 1;  ///< A randomiser picks it in proportion to this, times the product of the curves.
    std::vector<DriverCurve> odds_by;
};

/// Choices that exclude each other.
struct PartSlot {
    std::string name;
    std::string label;
    std::string default_choice;  ///< Otherwise the first.
    std::vector<PartChoice> choices;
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
};

/// `over`, followed by the entries of `base` that it does not replace.
[[nodiscard]] Controls merge_controls(const Controls& base, Controls over);

}  // namespace likeness
