#pragma once

#include "io/finish/lighten/welded.hpp"

namespace likeness::detail::finishing {

/// Two surfaces that lie close, facing the same way, as cloth over skin.
struct Overlap {
    Spot inner;
    Spot outer;
    float gap = 0;
};

struct Exposure {
    /// By place: how far it is along the surface from any that can be seen, in any pose.
    std::vector<float> depths;
    std::vector<Overlap> overlaps;
    /// By island: its area that can be seen head on, and its whole area. What a live target moves counts as seen.
    std::vector<glm::vec2> island_areas;
};

/// `see_through` is by material.
[[nodiscard]] Exposure find_exposure(const Plan& plan, const Welded& surface, const FinishedShape& shape,
                                     const std::vector<bool>& see_through);

/// A distorted copy of the character, in which what matters is large. meshoptimizer takes no weights, but spends
/// its triangles wherever they save the most distance.
class Emphasis {
public:
    /// It views all four.
    Emphasis(const Plan& plan, const Welded& surface, const FinishedShape& shape, const Exposure& exposure);

    /// How many times larger it is at a vertex.
    [[nodiscard]] float at(std::uint32_t vertex) const { return scales_[vertex]; }
    /// By place, for those triangles. `error` is the distance by which they are expected to be wrong.
    [[nodiscard]] std::vector<glm::vec3> positions(const Indices& triangles, float error) const;

private:
    struct Lens {
        glm::vec3 center{0};
        float radius = 0;
        float gain = 0;
    };

    void add_head_lenses();
    void add_lens_for(const MorphTarget& target, float gain);
    void find_thickness();
    [[nodiscard]] std::vector<glm::vec3> joint_steps(float error) const;
    void smooth_unseen(const Indices& triangles, std::vector<glm::vec3>& positions) const;

    const Plan& plan_;
    const Welded& surface_;
    const FinishedShape& shape_;
    const Exposure& exposure_;
    std::vector<Lens> lenses_;
    std::vector<glm::vec3> squinting_;  // The positions with the eyes half shut.
    std::vector<float> scales_;
    std::vector<float> thickness_;  // By island: its radius, if it is a closed tube.
};

struct Simplified {
    Indices triangles;     // Each corner stands for all the vertices that the simplifier took for one.
    bool crosses = false;  // Triangles may span charts, and must then be mended.
    float error = 0;
};

class Simplifier {
public:
    /// It views both.
    Simplifier(const Welded& surface, const FinishedShape& shape);

    /// Stops at `count` triangles, or before the shape is ruined. A chart is a joined part of a texture. Triangles
    /// stay within those that are at least `least_chart` across, and may cross the seams of the others.
    [[nodiscard]] Simplified run(const Indices& triangles, std::span<const glm::vec3> by_place, std::size_t count,
                                 float least_chart) const;
    /// Gives each corner the vertex that suits its triangle. `new_uvs` gains each corner that needs a copy of its
    /// vertex, with the vertex whose UVs that takes.
    [[nodiscard]] Indices choose_corners(const Simplified& simplified,
                                         std::vector<std::pair<std::size_t, std::uint32_t>>& new_uvs) const;

private:
    void find_charts();
    /// By vertex: the one that it is taken for.
    [[nodiscard]] Indices stand_ins(float least_chart) const;

    const Welded& surface_;
    const FinishedShape& shape_;
    Indices chart_of_;                // By vertex: a vertex of its chart.
    std::vector<float> chart_areas_;  // By that vertex.
    Indices same_motion_;             // By vertex: the first at its place, in its material, that moves as it does.
    Indices same_paint_;              // The first that also has its UVs and colour.
};

/// Sets the draft's fixes and colours so that `reduced` lies and shades as near the full surface as it can, and
/// keeps inner layers under outer ones.
void refit(Plan& plan, const Shaped& shaped, const Welded& surface, const Exposure& exposure,
           const Emphasis& emphasis, const Indices& reduced, float error);

}  // namespace likeness::detail::finishing
