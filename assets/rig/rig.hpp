#pragma once

#include "tools/clay.hpp"
#include "traits.hpp"

#include <likeness/core/model.hpp>

namespace likeness::character {

inline constexpr double full_jaw = 11;  // In degrees.

struct TargetRecipe {
    std::string name;
    Traits traits;
    double side = 0;        // 1 for only the left of the head, and -1 for only the right.
    double softness = 0.3;  // How far past the midline that fades, in head units.
    bool later = false;     // The first release lacked it.
};

/// The targets that sliders work, directly or through macros. It adds their controls.
[[nodiscard]] std::vector<TargetRecipe> add_sliders(Controls& controls);
/// ARKit's shapes, but for the blinks and the jaw's opening, which are sliders.
[[nodiscard]] std::vector<TargetRecipe> tracked_shapes();
/// The visemes that have no slider.
[[nodiscard]] std::vector<TargetRecipe> later_visemes();
[[nodiscard]] std::vector<Alias> face_aliases();
[[nodiscard]] std::vector<QuickPick> quick_picks();

/// Adds the joints as the model's first nodes, and their skin.
void add_skeleton(ModelData& model);
[[nodiscard]] std::vector<TargetJoints> joint_motions(std::span<const TargetRecipe> targets);
// These append one vertex's skin weights.
void weigh_body_vertex(Mesh& mesh, const Vertex& vertex);
void weigh_head_vertex(Mesh& mesh, double neck_amount);
void weigh_eye_vertex(Mesh& mesh, bool right);

[[nodiscard]] std::vector<Clip> build_clips();

}  // namespace likeness::character
