#pragma once

#include "render/framing.hpp"

#include <optional>
#include <set>

namespace likeness::app {

/// Something of a character that a camera can look at.
struct Focus {
    enum class Kind : std::uint8_t { group, part, color, layer };
    Kind kind = Kind::group;
    std::string name;
    std::string choice;  // Of a part.

    bool operator==(const Focus&) const = default;
};

/// Finds where a focus lies on a character. Making one may decode an image, so keep it for as long as it serves.
/// It needs no GL context.
class FocusFinder {
public:
    FocusFinder(const Model& model, const Appearance& appearance, Focus focus);

    [[nodiscard]] const Focus& focus() const { return focus_; }

    /// With enough around it to know the place. Empty for what has none, such as a choice that wears nothing.
    struct Region {
        Bounds bounds;
        std::optional<float> yaw;  // Of a camera that faces it, if it can be seen from one side only.
        bool is_everywhere = false;
    };
    [[nodiscard]] Region find(const Subject& subject) const;
    /// For a small, square picture of a character at rest: it leaves out one of a pair, and goes round to the back.
    [[nodiscard]] Camera close_up(const Subject& subject) const;

private:
    /// Where a layer changes its material, from -0.5 to 0.5 across its image.
    struct Marks {
        TextureLayer layer;
        std::vector<glm::vec2> points;
    };
    struct Found {
        std::vector<glm::vec3> points;
        glm::vec3 facing{0};  // The mean normal of the paint.
    };

    [[nodiscard]] Found points_on(const Subject& subject) const;

    Focus focus_;
    std::vector<std::uint32_t> nodes_;
    std::vector<std::string> materials_;
    std::optional<Marks> marks_;
};

/// The colour slots that something in the look has, and so not that of a hat which is not worn.
[[nodiscard]] std::set<std::string> colors_shown(const Model& model, const Appearance& appearance);

}  // namespace likeness::app
