#include "workloads.hpp"

#include <benchmark/benchmark.h>
#include <Eigen/SparseCore>
#include <glm/geometric.hpp>

#include <cstring>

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

struct QuantizedTarget {
    struct Entry {
        std::uint32_t vertex = 0;
        std::array<std::int16_t, 6> deltas{};
    };

    QuantizedTarget(const Mesh& mesh, const MorphTarget& target) {
        const std::vector<glm::vec3> dense = dense_deltas(mesh, target);
        for (std::size_t i = 0; i < dense.size(); ++i) {
            const glm::vec3 size = glm::abs(dense[i]) / 32767.0F;
            scales[i % 2] = std::max({scales[i % 2], size.x, size.y, size.z});
        }
        for (const std::uint32_t vertex : target.vertices) {
            Entry& entry = entries.emplace_back(Entry{vertex});
            for (std::size_t i = 0; i < entry.deltas.size(); ++i) {
                entry.deltas[i] = static_cast<std::int16_t>(
                    std::lround(dense[std::size_t{2} * vertex + i / 3][static_cast<int>(i % 3)] / scales[i / 3]));
            }
        }
    }

    std::array<float, 2> scales{1e-30F, 1e-30F};
    std::vector<Entry> entries;
};

Run scatter(const Mesh& mesh) {
    std::vector<QuantizedTarget> targets;
    targets.reserve(mesh.targets.size());
    for (const MorphTarget& target : mesh.targets) {
        targets.emplace_back(mesh, target);
    }
    return one_by_one([base = base_of(mesh), targets = std::move(targets), sums = std::vector<Sum>()](
                          const Weights& weights, std::span<Vertex> out) mutable {
        sums = base;
        for (std::size_t t = 0; t < weights.size(); ++t) {
            if (weights[t] == 0) {
                continue;
            }
            const std::array factors{weights[t] * targets[t].scales[0], weights[t] * targets[t].scales[1]};
            for (const auto& [vertex, deltas] : targets[t].entries) {
                for (std::size_t i = 0; i < deltas.size(); ++i) {
                    sums[vertex][i] += factors[i / 3] * static_cast<float>(deltas[i]);
                }
            }
        }
        finish(sums, out);
    });
}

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

/// Streams 12 bytes for each active entry, reads the base, and writes the output: what any blend of 16-bit deltas
/// must do.
class MemoryLimit {
public:
    explicit MemoryLimit(const Mesh& mesh) : mesh_(mesh), base_(base_of(mesh)), last_(mesh.targets.size()) {
        for (const MorphTarget& target : mesh.targets) {
            starts_.push_back(words_.size());
            words_.resize(words_.size() + 3 * target.vertices.size(), 1);
        }
    }

    void from_scratch(const Weights& weights, std::span<Vertex> out) {
        for (std::size_t target = 0; target < weights.size(); ++target) {
            if (weights[target] != 0) {
                stream(target);
            }
        }
        for (std::size_t vertex = 0; vertex < base_.size(); ++vertex) {
            write(vertex, out);
        }
    }

    void drag(const Weights& weights, std::span<Vertex> out) {
        for (std::size_t target = 0; target < weights.size(); ++target) {
            if (weights[target] != last_[target]) {
                last_[target] = weights[target];
                stream(target);
                for (const std::uint32_t vertex : mesh_.targets[target].vertices) {
                    write(vertex, out);
                }
            }
        }
    }

private:
    void stream(std::size_t target) const {
        std::uint32_t sum = 0;
        for (const std::uint32_t word :
             std::span(words_).subspan(starts_[target], 3 * mesh_.targets[target].vertices.size())) {
            sum ^= word;
        }
        benchmark::DoNotOptimize(sum);
    }

    void write(std::size_t vertex, std::span<Vertex> out) const {
        std::memcpy(&out[vertex].position.x, base_[vertex].data(), sizeof(Sum));
    }

    const Mesh& mesh_;
    std::vector<Sum> base_;
    std::vector<std::uint32_t> words_;
    std::vector<std::size_t> starts_;
    Weights last_;
};

}  // namespace

std::vector<Contender> plain_contenders(const Mesh& mesh) {
    const auto limit = std::make_shared<MemoryLimit>(mesh);
    return {
        {"limit",
         one_by_one([limit](const Weights& weights, std::span<Vertex> out) { limit->from_scratch(weights, out); }),
         one_by_one([limit](const Weights& weights, std::span<Vertex> out) { limit->drag(weights, out); }), false},
        {"dense", dense_loop(mesh)},
        {"scatter", scatter(mesh)},
        {"eigen", eigen_columns(mesh)}};
}

}  // namespace likeness::bench
