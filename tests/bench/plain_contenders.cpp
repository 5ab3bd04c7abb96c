#include "contenders.hpp"

#include <Eigen/SparseCore>
#include <glm/geometric.hpp>

namespace likeness::bench {
namespace {

using Sum = std::array<float, 6>;  // A position and a normal.

std::vector<Sum> base_of(const Mesh& mesh) {
    std::vector<Sum> base;
    for (std::size_t i = 0; i < mesh.positions.size(); ++i) {
        const glm::vec3& p = mesh.positions[i];
        const glm::vec3& n = mesh.normals[i];
        base.push_back({p.x, p.y, p.z, n.x, n.y, n.z});
    }
    return base;
}

void finish(const Sum& sum, Vertex& vertex) {
    vertex.position = {sum[0], sum[1], sum[2]};
    vertex.normal = glm::normalize(glm::vec3(sum[3], sum[4], sum[5]));
}

void finish(std::span<const Sum> sums, std::span<Vertex> out) {
    for (std::size_t i = 0; i < sums.size(); ++i) {
        finish(sums[i], out[i]);
    }
}

/// For each vertex, a loop over the active targets.
Run dense_loop(const Mesh& mesh) {
    std::vector<std::vector<glm::vec3>> targets;
    targets.reserve(mesh.targets.size());
    for (const MorphTarget& target : mesh.targets) {
        targets.push_back(dense_deltas(mesh, target));
    }
    return one_by_one(
        [base = base_of(mesh), targets = std::move(targets)](const Weights& weights, std::span<Vertex> out) {
            std::vector<std::pair<const float*, float>> active;
            for (std::size_t t = 0; t < weights.size(); ++t) {
                if (weights[t] != 0) {
                    active.emplace_back(&targets[t][0].x, weights[t]);
                }
            }
            for (std::size_t vertex = 0; vertex < base.size(); ++vertex) {
                Sum sum = base[vertex];
                for (const auto& [deltas, weight] : active) {
                    for (std::size_t i = 0; i < sum.size(); ++i) {
                        sum[i] += weight * deltas[vertex * sum.size() + i];
                    }
                }
                finish(sum, out[vertex]);
            }
        });
}

/// One pass over sparse 16-bit deltas for each active target.
Run scatter(const Mesh& mesh) {
    return one_by_one([base = base_of(mesh), targets = quantized_targets(mesh), sums = std::vector<Sum>()](
                          const Weights& weights, std::span<Vertex> out) mutable {
        sums = base;
        for (std::size_t t = 0; t < weights.size(); ++t) {
            if (weights[t] == 0) {
                continue;
            }
            const std::array factors{weights[t] * targets[t].scales[0], weights[t] * targets[t].scales[1]};
            for (const auto& [deltas, vertex] : targets[t].entries) {
                for (std::size_t i = 0; i < deltas.size(); ++i) {
                    sums[vertex][i] += factors[i / 3] * static_cast<float>(deltas[i]);
                }
            }
        }
        finish(sums, out);
    });
}

/// A sparse column for each target.
Run eigen_columns(const Mesh& mesh) {
    const auto rows = static_cast<Eigen::Index>(6 * mesh.positions.size());
    Eigen::SparseMatrix<float> matrix(rows, static_cast<Eigen::Index>(mesh.targets.size()));
    for (Eigen::Index column = 0; column < matrix.cols(); ++column) {
        const std::vector<glm::vec3> dense = dense_deltas(mesh, mesh.targets[static_cast<std::size_t>(column)]);
        matrix.col(column) = Eigen::Map<const Eigen::VectorXf>(&dense[0].x, rows).sparseView(0, 0);
    }
    return one_by_one([base = base_of(mesh), matrix, sums = std::vector<Sum>()](const Weights& weights,
                                                                                std::span<Vertex> out) mutable {
        sums = base;
        Eigen::Map<Eigen::VectorXf> result(sums[0].data(), matrix.rows());
        for (Eigen::Index column = 0; column < matrix.cols(); ++column) {
            if (const float weight = weights[static_cast<std::size_t>(column)]; weight != 0) {
                result += weight * matrix.col(column);
            }
        }
        finish(sums, out);
    });
}

/// Adds the change of weight times the float deltas to running sums, and rewrites just those vertices. Its
/// rounding errors add up from drag to drag.
class Incremental {
public:
    explicit Incremental(const Mesh& mesh) : mesh_(&mesh), sums_(base_of(mesh)), last_(mesh.targets.size()) {}

    void operator()(const Weights& weights, std::span<Vertex> out) {
        if (!started_) {
            finish(sums_, out);
            started_ = true;
        }
        for_each_change(weights, last_,
                        [&](std::size_t target, float change) { add(mesh_->targets[target], change, out); });
    }

private:
    void add(const MorphTarget& target, float change, std::span<Vertex> out) {
        for (std::size_t i = 0; i < target.vertices.size(); ++i) {
            const glm::vec3 move = target.positions.empty() ? glm::vec3(0) : target.positions[i];
            const glm::vec3 turn = target.normals.empty() ? glm::vec3(0) : target.normals[i];
            const Sum delta{move.x, move.y, move.z, turn.x, turn.y, turn.z};
            Sum sum = sums_[target.vertices[i]];
            for (std::size_t axis = 0; axis < sum.size(); ++axis) {
                sum[axis] += change * delta[axis];
            }
            sums_[target.vertices[i]] = sum;
            finish(sum, out[target.vertices[i]]);
        }
    }

    const Mesh* mesh_;
    std::vector<Sum> sums_;
    Weights last_;
    bool started_ = false;
};

}  // namespace

std::vector<Contender> plain_contenders(const Mesh& mesh) {
    return {{.name = "dense", .from_scratch = dense_loop(mesh)},
            {.name = "scatter", .from_scratch = scatter(mesh)},
            {.name = "eigen", .from_scratch = eigen_columns(mesh)},
            {.name = "incremental", .start_drag = [&mesh] { return one_by_one(Incremental(mesh)); }}};
}

}  // namespace likeness::bench
