#include "render/framing.hpp"

#include <likeness/core/measure.hpp>

#include "core/names/describe.hpp"
#include "core/names/words.hpp"
#include "core/pose/placement.hpp"
#include "core/pose/transform.hpp"

#include <glm/gtc/constants.hpp>

#include <map>

namespace likeness::app {
using namespace detail;

namespace {

NameSet nodes_of_parts(const Appearance& appearance) {
    NameSet names;
    for (const PartSlot& slot : appearance.part_slots()) {
        for (const PartChoice& choice : slot.choices) {
            names.insert(choice.nodes.begin(), choice.nodes.end());
        }
    }
    return names;
}

/// Of the vertices that the chosen sliders move most, leaving out parts such as hair.
template <class Chosen>
Bounds moved_bounds(const Subject& subject, Chosen chosen) {
    constexpr float strong_share = 0.4F;
    const Model& model = subject.model;
    const BindPose pose = subject.pose != nullptr ? *subject.pose : rest_pose(model);
    const MorphShapes& shapes = subject.appearance.shapes();
    const NameSet optional_nodes = nodes_of_parts(subject.appearance);
    std::map<NodeId, std::vector<glm::vec3>> placed;
    Bounds bounds;
    for (const AppearanceParameter& parameter : shapes.parameters()) {
        for (const TargetBinding& binding :
             chosen(parameter) ? shapes.weights().bindings(parameter.positive) : std::span<const TargetBinding>{}) {
            const auto node = static_cast<std::uint32_t>(binding.node);
            if (!model.is_visible(subject.appearance, node) || optional_nodes.contains(model.nodes()[node].name)) {
                continue;
            }
            if (!placed.contains(node)) {
                placed[node] = Placement(model, pose, node).positions(subject.weights.of_node(node).weights);
            }
            const MorphTarget& target = model.meshes()[model.nodes()[node].mesh].source().targets[binding.index];
            float largest = 0;
            for (const glm::vec3& delta : target.positions) {
                largest = std::max(largest, glm::length(delta));
            }
            for (std::size_t i = 0; i < target.positions.size(); ++i) {
                if (glm::length(target.positions[i]) > largest * strong_share) {
                    bounds.include(placed[node][target.vertices[i]]);
                }
            }
        }
    }
    return bounds;
}

/// Found from the sliders of the face, since a bare glTF says nothing else of where its head is.
Bounds find_head(const Subject& subject, const Bounds& whole) {
    Bounds face = moved_bounds(subject, [](const AppearanceParameter& parameter) {
        return is_listed("Eyes Nose Mouth Brows", group_for(parameter.positive).group);
    });
    if (face.empty()) {
        face = moved_bounds(subject, [](const AppearanceParameter& parameter) { return parameter.expression; });
    }
    if (whole.empty()) {
        return whole;
    }
    const glm::vec3 size = whole.max - whole.min;
    glm::vec3 centre = centre_of(face);
    float half = std::max(face.max.x - face.min.x, face.max.y - face.min.y);
    if (face.empty() || half > size.y * 0.8F) {
        const bool standing = size.y > 2.5F * std::min(size.x, size.z);
        if (!standing) {
            return whole;
        }
        half = size.y * 0.11F;
        centre = glm::vec3(centre_of(whole).x, whole.max.y - half * 0.8F, centre_of(whole).z);
    }
    // Blinks alone mark only the eyes, and a head with no sliders may be any size.
    if (const std::optional<std::uint32_t> head = subject.model.humanoid()[HumanBone::head]) {
        const BindPose pose =
            subject.pose != nullptr ? *subject.pose : fit_bind_pose(subject.model, subject.weights);
        const glm::vec3 joint = origin_of(pose.world[*head]);
        centre.y = face.empty() ? std::min(centre.y, (joint.y + whole.max.y) / 2) : centre.y;
        half = std::max(half, glm::distance(centre, joint));
        centre.z = (centre.z + 2 * joint.z) / 3;  // So that the skull stays in the picture as it turns.
    }
    // Hair and a hat belong in the picture; arms raised far above do not.
    const float above = whole.max.y - centre.y;
    half = above < 3 * half ? std::max(half * 0.8F, above * 1.08F) : half * 1.2F;
    centre.y += std::min(above - half, half * 0.1F);
    const glm::vec3 reach(half * 0.72F, half, half * 0.3F);
    return {centre - reach, centre + reach};
}

/// A crouch or a raised arm would mislead find_head, so a humanoid's is found at rest and carried by its bone.
Bounds head_bounds(const Subject& subject, const Bounds& whole) {
    const std::optional<std::uint32_t> bone = subject.model.humanoid()[HumanBone::head];
    if (subject.pose == nullptr || !bone || whole.empty()) {
        return find_head(subject, whole);
    }
    const BindPose rest = fit_bind_pose(subject.model, subject.weights);
    const Subject standing{subject.model, subject.appearance, subject.weights, &rest};
    const Bounds head = find_head(standing, bounds_of(standing));
    const glm::vec3 centre = centre_of(head);
    const glm::vec3 in_bone = inverse_or_identity(rest.world[*bone]) * (centre - glm::vec3(rest.world[*bone][3]));
    const glm::vec3 shift = glm::vec3(subject.pose->world[*bone] * glm::vec4(in_bone, 1)) - centre;
    return {head.min + shift, head.max + shift};
}

}  // namespace

Bounds bounds_of(const Subject& subject) {
    if (subject.reach != nullptr) {
        return *subject.reach;
    }
    return subject.pose != nullptr
               ? visible_bounds_in(*subject.pose, subject.model, subject.appearance, subject.weights)
               : visible_bounds(subject.model, subject.appearance, subject.weights);
}

Bounds bounds_for(const Subject& subject, View view) {
    const Bounds whole = bounds_of(subject);
    return view == View::face ? head_bounds(subject, whole) : whole;
}

Camera camera_for(const Subject& subject, View view, float aspect, float turn) {
    constexpr std::array yaws{0.0F, glm::half_pi<float>(), 0.55F, 0.2F};
    Camera camera;
    camera.yaw =
        yaws[static_cast<std::size_t>(view)] + (subject.model.faces_backward() ? glm::pi<float>() : 0) - turn;
    camera.frame(bounds_for(subject, view), aspect);
    return camera;
}

bool is_about(const Bounds& head, const Bounds& region) {
    return radius_of(region) < 1.6F * radius_of(head) &&
           glm::distance(centre_of(region), centre_of(head)) < radius_of(head);
}

Bounds surroundings_of(const Subject& subject, const Bounds& region) {
    const Bounds whole = bounds_of(subject);
    if (region.empty() || radius_of(region) > 0.7F * radius_of(whole)) {
        return whole;
    }
    if (const Bounds head = head_bounds(subject, whole); is_about(head, region)) {
        return head;
    }
    const glm::vec3 margin(radius_of(whole) * 0.1F);
    return {region.min - margin, region.max + margin};
}

Bounds bounds_moved_by(const Subject& subject, std::string_view group) {
    return moved_bounds(subject, [&](const AppearanceParameter& parameter) {
        return parameter.group == group && !parameter.hidden;
    });
}

Bounds focus_of(const Subject& subject, std::string_view group) {
    return surroundings_of(subject, bounds_moved_by(subject, group));
}

}  // namespace likeness::app
