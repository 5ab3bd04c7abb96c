#include "core/humanoid/gaze_targets.hpp"

#include "core/blend/morph_mesh_data.hpp"
#include "core/geometry/mesh_math.hpp"
#include "core/names/words.hpp"
#include "core/support/access.hpp"

#include <glm/mat3x3.hpp>
#include <glm/trigonometric.hpp>

#include <algorithm>

namespace likeness::detail {
namespace {

struct GazeName {
    glm::vec2 way{0};  // To the left, and up.
    bool one_eye = false;
};

/// Such as "look_left", "eyeLookOutRight" or "Eye_L_Look_Up".
std::optional<GazeName> read_gaze_name(std::string_view name) {
    std::vector<std::string> sides;
    std::string way;
    bool looks = false;
    for (const Word& word : split_words(name)) {
        if (is_side(word.text)) {
            sides.emplace_back(spell_out_side(word.text));
        } else if (is_listed("up down in out", word.text)) {
            way = word.text;
        } else if (is_listed("look looking gaze", word.text)) {
            looks = true;
        } else if (is_listed("lid lids eyelid brow head", word.text)) {
            return std::nullopt;
        }
    }
    if (looks && (way == "up" || way == "down")) {
        return GazeName{{0, way == "up" ? 1 : -1}, !sides.empty()};
    }
    if (!looks || sides.empty()) {
        return std::nullopt;
    }
    // With "in" or "out" the side is the eye's. Else the last side is the way that it looks.
    return GazeName{{(sides.back() == "left") != (way == "in") ? 1 : -1, 0}, !way.empty() || sides.size() > 1};
}

/// In radians, if the triangle keeps its shape.
std::optional<float> rigid_turn(const glm::mat3& before, const glm::mat3& after) {
    for (int corner = 0; corner < 3; ++corner) {
        const float length = glm::distance(before[corner], before[(corner + 1) % 3]);
        if (!(std::abs(glm::distance(after[corner], after[(corner + 1) % 3]) - length) < 0.01F * length)) {
            return std::nullopt;
        }
    }
    const auto axes = [](const glm::mat3& corners) {
        const glm::vec3 edge = glm::normalize(corners[1] - corners[0]);
        const glm::vec3 normal = glm::normalize(glm::cross(edge, corners[2] - corners[0]));
        return glm::mat3(edge, normal, glm::cross(edge, normal));
    };
    const glm::mat3 turn = axes(after) * glm::transpose(axes(before));
    return std::acos(std::clamp((turn[0][0] + turn[1][1] + turn[2][2] - 1) / 2, -1.0F, 1.0F));
}

/// An eyeball turns as one piece, where the lids around it stretch.
void add_rigid_turns(const Mesh& mesh, const MorphTarget& target, std::vector<float>& turns) {
    std::vector<glm::vec3> moved = mesh.positions;
    for (std::size_t i = 0; i < target.positions.size(); ++i) {
        moved[target.vertices[i]] += target.positions[i];
    }
    const std::vector<std::uint32_t> triangles = triangles_of(mesh);
    for (std::size_t first = 0; first < triangles.size(); first += 3) {
        const auto corners = [&](const std::vector<glm::vec3>& points) {
            return glm::mat3(points[triangles[first]], points[triangles[first + 1]], points[triangles[first + 2]]);
        };
        if (const float turn = rigid_turn(corners(mesh.positions), corners(moved)).value_or(0);
            turn > glm::radians(3.0F) && turn < glm::radians(60.0F)) {
            turns.push_back(turn);
        }
    }
}

GazeTarget measured(const Model& model, const std::string& name, const glm::vec2& way) {
    std::vector<float> turns;
    for (const MorphMesh& mesh : model.meshes()) {
        // An add-on's own targets come first, and are all that can turn an eye, so it need not be fitted to be
        // asked.
        const std::vector<MorphTarget>& targets = Access::draft(mesh).targets;
        if (const auto target = std::ranges::find(targets, name, &MorphTarget::name); target != targets.end()) {
            visit_target(mesh, static_cast<std::size_t>(target - targets.begin()),
                         [&](const MorphTarget& whole) { add_rigid_turns(mesh.geometry(), whole, turns); });
        }
    }
    constexpr std::size_t fewest_triangles = 8;
    if (turns.size() < fewest_triangles) {
        return {name, way * usual_eye_reach};
    }
    // Lashes may turn as one piece too, but less far.
    std::ranges::sort(turns);
    return {name, way * turns[turns.size() * 3 / 4]};
}

}  // namespace

std::vector<GazeTarget> find_gaze_targets(const Model& model) {
    std::vector<std::pair<std::string, GazeName>> named;
    NameSet seen;
    for (const MorphMesh& mesh : model.meshes()) {
        for (const MorphTarget& target : Access::draft(mesh).targets) {
            if (const auto name = read_gaze_name(target.name); name && seen.insert(target.name).second) {
                named.emplace_back(target.name, *name);
            }
        }
    }
    // A face that has both sets would turn its eyes twice.
    const bool by_eye = std::ranges::any_of(named, [](const auto& entry) { return entry.second.one_eye; });
    constexpr std::size_t most_targets = 16;
    std::vector<GazeTarget> targets;
    for (const auto& [name, meaning] : named) {
        if (meaning.one_eye == by_eye && targets.size() < most_targets) {
            targets.push_back(measured(model, name, meaning.way));
        }
    }
    return targets;
}

}  // namespace likeness::detail
