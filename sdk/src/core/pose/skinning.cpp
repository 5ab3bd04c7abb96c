#include "core/blend/morph_mesh_data.hpp"
#include "core/geometry/mesh_math.hpp"
#include "core/pose/placement.hpp"
#include "core/pose/pose_state.hpp"
#include "core/pose/skin_kernel.hpp"
#include "core/support/access.hpp"
#include "core/support/errors.hpp"

namespace likeness {
using namespace detail;

namespace {

template <class Value>
Value load_attribute(const std::byte* vertex, std::uint32_t offset) {
    Value value;
    std::memcpy(&value, vertex + offset, sizeof(Value));
    return value;
}

template <class Value>
void store_attribute(std::byte* vertex, std::uint32_t offset, const Value& value) {
    std::memcpy(vertex + offset, &value, sizeof(Value));
}

glm::vec3 unit_or_same(const glm::vec3& vector, const glm::vec3& fallback) {
    const float squared = glm::dot(vector, vector);
    return std::isnormal(squared) ? vector / std::sqrt(squared) : fallback;
}

void skin_vertex(const glm::mat4& matrix, const std::byte* from, std::byte* to, const VertexLayout& layout) {
    if (layout.position != no_index) {
        const auto position = load_attribute<glm::vec3>(from, layout.position);
        store_attribute(to, layout.position, glm::vec3(matrix * glm::vec4(position, 1)));
    }
    if (layout.normal == no_index && layout.tangent == no_index) {
        return;
    }
    // Cofactors are the inverse transpose but for a factor, so they keep normals right under uneven scale.
    const glm::mat3 linear(matrix);
    const glm::mat3 cofactors(glm::cross(linear[1], linear[2]), glm::cross(linear[2], linear[0]),
                              glm::cross(linear[0], linear[1]));
    const float handedness = glm::dot(linear[0], cofactors[0]) < 0 ? -1.0F : 1.0F;
    if (layout.normal != no_index) {
        const auto normal = load_attribute<glm::vec3>(from, layout.normal);
        store_attribute(to, layout.normal, unit_or_same(cofactors * normal * handedness, normal));
    }
    if (layout.tangent != no_index) {
        const auto tangent = load_attribute<glm::vec4>(from, layout.tangent);
        store_attribute(to, layout.tangent,
                        glm::vec4(unit_or_same(linear * glm::vec3(tangent), tangent), tangent.w * handedness));
    }
}

/// It only turns, moves and scales evenly, so it carries normals as it does any direction.
bool keeps_angles(const glm::mat4& matrix) {
    const glm::mat3 axes(matrix);
    const float squared = glm::dot(axes[0], axes[0]);
    const glm::vec3 astray = glm::abs(glm::cross(axes[0], axes[1]) - axes[2] * std::sqrt(squared));
    const float uneven = std::abs(glm::dot(axes[1], axes[1]) - squared) + std::abs(glm::dot(axes[0], axes[1]));
    return astray.x + astray.y + astray.z + uneven < 1e-3F * squared && squared > 1e-12F && squared < 1e12F &&
           glm::vec3(matrix[0].w, matrix[1].w, matrix[2].w) == glm::vec3(0);
}

}  // namespace

Result<void> Pose::skin(std::uint32_t node, std::span<const std::byte> blended, std::span<std::byte> posed,
                        const VertexLayout& layout) const {
    const Model& model = state_->skeleton.model;
    if (node >= model.nodes().size() || model.nodes()[node].mesh == no_index) {
        return invalid("node ", node, " has no mesh");
    }
    const Mesh& mesh = model.meshes()[model.nodes()[node].mesh].geometry();
    LIKENESS_TRY(check_layout(mesh, layout, NormalMode::renormalized));
    LIKENESS_TRY(check_buffer(mesh, layout, std::min(blended.size(), posed.size())));
    const std::span<const glm::mat4> joints = skinning(model.nodes()[node].skin);
    const bool skinned = !joints.empty() && !mesh.joints.empty();
    const glm::u16vec4 only_joint(0);
    const glm::vec4 only_weight(1, 0, 0, 0);
    const std::span<const glm::mat4> matrices = skinned ? joints : world().subspan(node, 1);
    if (layout.position != no_index && layout.normal != no_index && std::ranges::all_of(matrices, keeps_angles) &&
        (!skinned || Access::joints_needed(model.meshes()[model.nodes()[node].mesh]) <= joints.size()) &&
        skin_quickly({matrices.data(), skinned ? mesh.joints.data() : &only_joint,
                      skinned ? mesh.joint_weights.data() : &only_weight, skinned ? 1U : 0U, mesh.positions.size(),
                      blended.data(), posed.data(), layout})) {
        return {};
    }
    for (std::size_t vertex = 0; vertex < mesh.positions.size(); ++vertex) {
        const std::size_t offset = vertex * layout.stride;
        const glm::mat4& rigid = state_->world[node];
        skin_vertex(skinned ? skinning_matrix(mesh, vertex, joints, rigid) : rigid, blended.data() + offset,
                    posed.data() + offset, layout);
    }
    return {};
}

}  // namespace likeness
