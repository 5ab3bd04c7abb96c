#pragma once

#include "render/framing.hpp"

#include <likeness/core/pose.hpp>

namespace likeness::app {

/// The few outermost vertices that each joint carries. They give the bounds of any pose of one look, to within
/// a small share of a limb's thickness, for far less work than skinning it.
class Outline {
public:
    /// The subject's model must outlive this. Its pose is not read.
    explicit Outline(const Subject& subject);

    [[nodiscard]] Bounds bounds_in(const Pose& pose) const;

private:
    struct Point {
        glm::vec3 position{0};  // Morphed, but not placed.
        std::uint32_t vertex = 0;
    };
    struct NodeOutline {
        std::uint32_t node = 0;
        std::uint32_t skin = no_index;
        const Mesh* mesh = nullptr;
        std::vector<Point> points;
    };

    std::vector<NodeOutline> nodes_;
};

}  // namespace likeness::app
