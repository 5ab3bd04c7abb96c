#include "reference.hpp"

#include "core/support/refusal.hpp"

#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include <cmath>
#include <limits>

namespace likeness::bench {
namespace {

using Attribute = std::vector<glm::vec3>;

std::vector<glm::dvec3> exact_sums(const Mesh& mesh, std::span<const float> weights, const Attribute& base,
                                   Attribute MorphTarget::*attribute) {
    std::vector<glm::dvec3> sums(base.begin(), base.end());
    for (std::size_t index = 0; index < weights.size(); ++index) {
        if (weights[index] == 0) {
            continue;
        }
        const MorphTarget& target = mesh.targets[index];
        for (std::size_t i = 0; i < (target.*attribute).size(); ++i) {
            sums[target.vertices[i]] += double{weights[index]} * glm::dvec3((target.*attribute)[i]);
        }
    }
    return sums;
}

void keep_worst(double& worst, double error) {
    worst = std::isnan(error) ? std::numeric_limits<double>::infinity() : std::max(worst, error);
}

}  // namespace

Deviation deviation_of(const Mesh& mesh, std::span<const float> weights, std::span<const Vertex> out) {
    const auto positions = exact_sums(mesh, weights, mesh.positions, &MorphTarget::positions);
    const auto normals = exact_sums(mesh, weights, mesh.normals, &MorphTarget::normals);
    Bounds bounds;
    for (const glm::vec3& position : mesh.positions) {
        bounds.include(position);
    }
    const double diagonal = std::max(glm::distance(bounds.min, bounds.max), std::numeric_limits<float>::min());
    Deviation worst;
    for (std::size_t i = 0; i < positions.size(); ++i) {
        keep_worst(worst.position, glm::distance(glm::dvec3(out[i].position), positions[i]) / diagonal);
    }
    for (std::size_t i = 0; i < normals.size(); ++i) {
        const glm::dvec3 normal = out[i].normal;
        keep_worst(worst.normal, glm::distance(normal * glm::length(normals[i]), normals[i]));
        keep_worst(worst.degrees, glm::degrees(std::atan2(glm::length(glm::cross(normal, normals[i])),
                                                          glm::dot(normal, normals[i]))));
    }
    return worst;
}

void check_answer(const Mesh& mesh, std::span<const float> weights, std::span<const Vertex> out,
                  std::string_view who) {
    const Deviation worst = deviation_of(mesh, weights, out);
    if (worst.position > 1e-4 || worst.normal > 2e-3) {
        detail::malformed(who, " has the wrong answer: a position is off by ", worst.position,
                          " of the diagonal, and a normal by ", worst.normal);
    }
}

}  // namespace likeness::bench
