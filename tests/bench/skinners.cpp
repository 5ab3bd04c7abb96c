#include "skinners.hpp"

#include <glm/geometric.hpp>

#ifdef LIKENESS_BENCH_OGRE
#include <OgreMatrix4.h>
#include <OgreOptimisedUtil.h>
#endif

namespace likeness::bench {

Skinner plain_skinner(const Mesh& mesh) {
    return [&mesh](std::span<const glm::mat4> joints, std::span<const Vertex> from, std::span<Vertex> to) {
        for (std::size_t vertex = 0; vertex < from.size(); ++vertex) {
            const glm::u16vec4 index = mesh.joints[vertex];
            const glm::vec4 weight = mesh.joint_weights[vertex];
            const glm::mat4 matrix = joints[index.x] * weight.x + joints[index.y] * weight.y +
                                     joints[index.z] * weight.z + joints[index.w] * weight.w;
            to[vertex].position = matrix * glm::vec4(from[vertex].position, 1);
            to[vertex].normal = glm::normalize(glm::mat3(matrix) * from[vertex].normal);
        }
    };
}

Skinner ogre_skinner([[maybe_unused]] const Mesh& mesh) {
#ifdef LIKENESS_BENCH_OGRE
    struct alignas(16) Matrix {
        Ogre::Affine3 rows;
    };
    std::vector<glm::u8vec4> indices;
    for (const glm::u16vec4 joints : mesh.joints) {
        if (glm::u16vec4(indices.emplace_back(joints)) != joints) {
            return {};
        }
    }
    return [&mesh, indices, matrices = std::vector<Matrix>(256), pointers = std::vector<const Ogre::Affine3*>(256)](
               std::span<const glm::mat4> joints, std::span<const Vertex> from, std::span<Vertex> to) mutable {
        for (std::size_t joint = 0; joint < std::min(joints.size(), matrices.size()); ++joint) {
            for (int i = 0; i < 12; ++i) {
                matrices[joint].rows[i / 4][i % 4] = joints[joint][i % 4][i / 4];
            }
            pointers[joint] = &matrices[joint].rows;
        }
        constexpr std::size_t stride = sizeof(Vertex);
        Ogre::OptimisedUtil::getImplementation()->softwareVertexSkinning(
            &from[0].position.x, &to[0].position.x, &from[0].normal.x, &to[0].normal.x, &mesh.joint_weights[0].x,
            &indices[0].x, pointers.data(), stride, stride, stride, stride, sizeof(glm::vec4), 4, 4, from.size());
    };
#else
    return {};
#endif
}

}  // namespace likeness::bench
