#include "contenders.hpp"

#include <OgreDefaultHardwareBufferManager.h>
#include <OgreLogManager.h>
#include <OgreMesh.h>
#include <OgreVertexIndexData.h>
#include <glm/geometric.hpp>

namespace likeness::bench {
namespace {

/// OGRE's software pose animation. Its caller resets the base and renormalises.
class OgrePoses {
public:
    explicit OgrePoses(const Mesh& mesh) {
        logs_.createLog("", true, false, true);
        data_ = std::make_unique<Ogre::VertexData>();
        data_->vertexCount = mesh.positions.size();
        data_->vertexDeclaration->addElement(0, 0, Ogre::VET_FLOAT3, Ogre::VES_POSITION);
        data_->vertexDeclaration->addElement(0, sizeof(glm::vec3), Ogre::VET_FLOAT3, Ogre::VES_NORMAL);
        buffer_ = buffers_.createVertexBuffer(2 * sizeof(glm::vec3), data_->vertexCount,
                                              Ogre::HardwareBuffer::HBU_DYNAMIC);
        data_->vertexBufferBinding->setBinding(0, buffer_);
        for (std::size_t vertex = 0; vertex < mesh.positions.size(); ++vertex) {
            base_.insert(base_.end(), {mesh.positions[vertex], mesh.normals[vertex]});
        }
        for (const MorphTarget& target : mesh.targets) {
            const std::vector<glm::vec3> dense = dense_deltas(mesh, target);
            Pose& pose = poses_.emplace_back();
            for (const std::size_t vertex : target.vertices) {
                pose.offsets[vertex] = Ogre::Vector3(&dense[2 * vertex].x);
                pose.normals[vertex] = Ogre::Vector3(&dense[2 * vertex + 1].x);
            }
        }
    }

    void blend(const Weights& weights, std::span<Vertex> out) {
        buffer_->writeData(0, buffer_->getSizeInBytes(), base_.data());
        for (std::size_t target = 0; target < weights.size(); ++target) {
            Ogre::Mesh::softwareVertexPoseBlend(weights[target], poses_[target].offsets, poses_[target].normals,
                                                data_.get());
        }
        const auto* blended = static_cast<const glm::vec3*>(buffer_->lock(Ogre::HardwareBuffer::HBL_READ_ONLY));
        for (std::size_t vertex = 0; vertex < out.size(); ++vertex) {
            out[vertex].position = blended[2 * vertex];
            out[vertex].normal = glm::normalize(blended[2 * vertex + 1]);
        }
        buffer_->unlock();
    }

private:
    struct Pose {
        std::map<std::size_t, Ogre::Vector3> offsets;
        std::map<std::size_t, Ogre::Vector3> normals;
    };

    Ogre::LogManager logs_;
    Ogre::DefaultHardwareBufferManager buffers_;
    std::unique_ptr<Ogre::VertexData> data_;
    Ogre::HardwareVertexBufferSharedPtr buffer_;
    std::vector<glm::vec3> base_;
    std::vector<Pose> poses_;
};

}  // namespace

Contender ogre_contender(const Mesh& mesh) {
    return {"ogre", one_by_one([poses = std::make_unique<OgrePoses>(mesh)](
                                   const Weights& weights, std::span<Vertex> out) { poses->blend(weights, out); })};
}

}  // namespace likeness::bench
