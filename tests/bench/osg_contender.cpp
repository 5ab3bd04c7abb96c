#include "contenders.hpp"

#include <osgAnimation/MorphGeometry>
#include <osgAnimation/MorphTransformSoftware>

namespace likeness::bench {
namespace {

/// `values` holds a position and a normal for each vertex.
void fill_geometry(osg::Geometry& geometry, std::span<const glm::vec3> values) {
    const osg::ref_ptr positions = new osg::Vec3Array;
    const osg::ref_ptr normals = new osg::Vec3Array;
    assert(values.size() % 2 == 0);
    for (std::size_t i = 0; i < values.size(); i += 2) {
        positions->push_back({values[i].x, values[i].y, values[i].z});
        normals->push_back({values[i + 1].x, values[i + 1].y, values[i + 1].z});
    }
    geometry.setVertexArray(positions);
    geometry.setNormalArray(normals, osg::Array::BIND_PER_VERTEX);
}

}  // namespace

Contender osg_contender(const Mesh& mesh) {
    const osg::ref_ptr geometry = new osgAnimation::MorphGeometry;
    std::vector<glm::vec3> base;
    for (std::size_t vertex = 0; vertex < mesh.positions.size(); ++vertex) {
        base.insert(base.end(), {mesh.positions[vertex], mesh.normals[vertex]});
    }
    fill_geometry(*geometry, base);
    geometry->setMethod(osgAnimation::MorphGeometry::RELATIVE);
    for (const MorphTarget& target : mesh.targets) {
        const osg::ref_ptr deltas = new osg::Geometry;
        fill_geometry(*deltas, dense_deltas(mesh, target));
        geometry->addMorphTarget(deltas, 0);
    }
    const osg::ref_ptr transform = new osgAnimation::MorphTransformSoftware;
    return {"osg", one_by_one([geometry, transform](const Weights& weights, std::span<Vertex> out) {
                for (unsigned target = 0; target < weights.size(); ++target) {
                    geometry->setWeight(target, weights[target]);
                }
                (*transform)(*geometry);
                const auto* positions = static_cast<const glm::vec3*>(geometry->getVertexArray()->getDataPointer());
                const auto* normals = static_cast<const glm::vec3*>(geometry->getNormalArray()->getDataPointer());
                for (std::size_t vertex = 0; vertex < out.size(); ++vertex) {
                    out[vertex].position = positions[vertex];
                    out[vertex].normal = normals[vertex];
                }
            })};
}

}  // namespace likeness::bench
