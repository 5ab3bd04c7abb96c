#include <likeness/core/limits.hpp>

#include "core/geometry/mesh_math.hpp"
#include "io/gltf/accessor.hpp"
#include "io/gltf/import.hpp"

#include <numeric>

namespace likeness::detail {
namespace {

using Attributes = std::map<std::string, int>;

std::optional<Accessor> find_attribute(const GltfSource& source, const Attributes& attributes,
                                       const std::string& name) {
    const auto found = attributes.find(name);
    return found == attributes.end() ? std::nullopt
                                     : std::optional(Accessor(source, static_cast<std::size_t>(found->second)));
}

std::size_t vertex_count(const GltfSource& source, const tinygltf::Primitive& primitive) {
    const auto positions = find_attribute(source, primitive.attributes, "POSITION");
    return positions ? positions->count() : 0;
}

/// For each primitive, the first one that has the same accessors.
std::vector<std::size_t> vertex_owners(const tinygltf::Mesh& mesh) {
    std::map<std::pair<Attributes, std::vector<Attributes>>, std::size_t> firsts;
    std::vector<std::size_t> owners;
    owners.reserve(mesh.primitives.size());
    for (const tinygltf::Primitive& primitive : mesh.primitives) {
        owners.push_back(
            firsts.try_emplace({primitive.attributes, primitive.targets}, owners.size()).first->second);
    }
    return owners;
}

/// Counts everything before anything is read, so that a refusal is quick.
void check_mesh_sizes(const GltfSource& source, DecodeBudget& budget) {
    constexpr std::uint64_t bytes_per_vertex = 128;
    constexpr std::uint64_t bytes_per_delta = 20;
    std::uint64_t vertices = 0;
    for (const tinygltf::Mesh& mesh : source.parsed.meshes) {
        if (target_count(mesh) > limits::targets) {
            refuse(ErrorCode::limit_exceeded, "mesh ", quote(mesh.name), " has ", target_count(mesh),
                   " targets, and the limit is ", limits::targets);
        }
        const std::vector<std::size_t> owners = vertex_owners(mesh);
        for (std::size_t i = 0; i < owners.size(); ++i) {
            const tinygltf::Primitive& primitive = mesh.primitives[i];
            const std::size_t count = vertex_count(source, primitive);
            vertices += owners[i] == i ? count : 0;
            if (vertices > limits::vertices) {
                refuse(ErrorCode::limit_exceeded, "it has ", vertices, " vertices or more, and the limit is ",
                       limits::vertices, "; reduce the model");
            }
            const std::uint64_t indices =
                primitive.indices < 0 ? count
                                      : Accessor(source, static_cast<std::size_t>(primitive.indices)).count();
            budget.spend(indices * sizeof(std::uint32_t) * (primitive.mode == TINYGLTF_MODE_TRIANGLES ? 1 : 3));
            if (owners[i] != i) {
                continue;
            }
            budget.spend(count * bytes_per_vertex);
            for (const Attributes& target : primitive.targets) {
                for (const auto& [name, accessor] : target) {
                    budget.spend(Accessor(source, static_cast<std::size_t>(accessor)).stored_count() *
                                 bytes_per_delta);
                }
            }
        }
    }
}

/// Turns strips, fans and loops into lists, as the specification numbers them.
Primitive list_faces(int mode, std::vector<std::uint32_t> order) {
    Primitive primitive;
    auto& out = primitive.indices;
    if (mode > TINYGLTF_MODE_TRIANGLE_FAN) {
        malformed("the primitive mode ", mode, " does not exist");
    }
    if (mode < TINYGLTF_MODE_TRIANGLES) {
        primitive.topology = mode == TINYGLTF_MODE_POINTS ? Topology::points : Topology::lines;
    }
    if (mode == TINYGLTF_MODE_LINE_LOOP && order.size() > 1) {
        order.push_back(order.front());
    }
    if (mode == TINYGLTF_MODE_LINE_LOOP || mode == TINYGLTF_MODE_LINE_STRIP) {
        for (std::size_t i = 0; i + 1 < order.size(); ++i) {
            out.insert(out.end(), {order[i], order[i + 1]});
        }
    } else if (mode == TINYGLTF_MODE_TRIANGLE_STRIP) {
        for (std::size_t i = 0; i + 2 < order.size(); ++i) {
            out.insert(out.end(), {order[i], order[i + 1 + i % 2], order[i + 2 - i % 2]});
        }
    } else if (mode == TINYGLTF_MODE_TRIANGLE_FAN) {
        for (std::size_t i = 0; i + 2 < order.size(); ++i) {
            out.insert(out.end(), {order[i + 1], order[i + 2], order[0]});
        }
    } else {
        order.resize(order.size() - order.size() % corners_of(primitive.topology));
        out = std::move(order);
    }
    return primitive;
}

/// Joins the primitives of a glTF mesh into one list of vertices.
class MeshReader {
public:
    MeshReader(const GltfSource& source, const tinygltf::Mesh& mesh) : source_(source), input_(mesh) {}

    Mesh read(std::vector<std::uint32_t>& first_vertices) {
        mesh_.name = input_.name;
        mesh_.targets.resize(target_count(input_));
        const std::vector<std::size_t> owners = vertex_owners(input_);
        for (std::size_t i = 0; i < owners.size(); ++i) {
            const tinygltf::Primitive& primitive = input_.primitives[i];
            count_ = vertex_count(source_, primitive);
            first_ =
                owners[i] == i ? static_cast<std::uint32_t>(mesh_.positions.size()) : first_vertices[owners[i]];
            first_vertices.push_back(first_);
            at_place(cat("primitive ", i), [&] {
                if (owners[i] == i && count_ > 0) {
                    read_vertices(primitive);
                }
                read_faces(primitive);
            });
        }
        return std::move(mesh_);
    }

private:
    /// Where only other primitives have the attribute, this one's vertices get `absent`.
    template <class Value>
    void append(std::vector<Value>& values, const Attributes& attributes, const std::string& name, Value absent,
                std::size_t fewest_components = Value::length()) {
        if (const auto accessor = find_attribute(source_, attributes, name)) {
            at_place(name, [&] { accessor->expect(count_, fewest_components, Value::length()); });
            const std::vector<Value> read = accessor->template values<Value>(1);
            values.resize(first_, absent);
            values.insert(values.end(), read.begin(), read.end());
        } else if (!values.empty()) {
            values.resize(first_ + count_, absent);
        }
    }

    void read_vertices(const tinygltf::Primitive& primitive) {
        const Attributes& attributes = primitive.attributes;
        append(mesh_.positions, attributes, "POSITION", glm::vec3(0));
        append(mesh_.normals, attributes, "NORMAL", glm::vec3(0, 0, 1));
        append(mesh_.tangents, attributes, "TANGENT", glm::vec4(0, 0, 0, 1), 3);
        append(mesh_.uvs, attributes, "TEXCOORD_0", glm::vec2(0));
        append(mesh_.second_uvs, attributes, "TEXCOORD_1", glm::vec2(0));
        append(mesh_.colors, attributes, "COLOR_0", glm::vec4(1), 3);
        read_skinning(attributes);
        for (std::size_t i = 0; i < primitive.targets.size(); ++i) {
            at_place(cat("target ", i), [&] { read_target(attributes, primitive.targets[i], mesh_.targets[i]); });
        }
    }

    /// Keeps the four strongest influences of each vertex, summing to 1.
    void read_skinning(const Attributes& attributes) {
        constexpr std::size_t most_sets = 4;
        std::vector<std::pair<std::vector<glm::vec4>, std::vector<glm::vec4>>> sets;
        while (sets.size() < most_sets) {
            const auto joints = find_attribute(source_, attributes, cat("JOINTS_", sets.size()));
            const auto weights = find_attribute(source_, attributes, cat("WEIGHTS_", sets.size()));
            if (!joints || !weights) {
                break;
            }
            joints->expect(count_, 4, 4);
            weights->expect(count_, 4, 4);
            sets.emplace_back(joints->values<glm::vec4>(), weights->values<glm::vec4>());
        }
        if (sets.empty() && mesh_.joints.empty()) {
            return;
        }
        mesh_.joints.resize(first_ + count_, glm::u16vec4(0));
        mesh_.joint_weights.resize(first_ + count_, glm::vec4(0));
        for (std::size_t vertex = 0; vertex < count_; ++vertex) {
            glm::vec4& strongest = mesh_.joint_weights[first_ + vertex];
            for (const auto& [joints, weights] : sets) {
                for (int i = 0; i < 4; ++i) {
                    const auto weakest =
                        static_cast<int>(std::min_element(&strongest.x, &strongest.x + 4) - &strongest.x);
                    if (!(weights[vertex][i] <= strongest[weakest])) {
                        strongest[weakest] = weights[vertex][i];
                        mesh_.joints[first_ + vertex][weakest] =
                            static_cast<std::uint16_t>(std::min(65535.0F, std::max(0.0F, joints[vertex][i])));
                    }
                }
            }
            const float total = strongest.x + strongest.y + strongest.z + strongest.w;
            strongest /= total == 0 ? 1 : total;
        }
    }

    void read_target(const Attributes& base, const Attributes& attributes, MorphTarget& target) const {
        const auto read = [&](const char* name, std::size_t fewest_components, std::size_t width) {
            const auto accessor = base.contains(name) ? find_attribute(source_, attributes, name) : std::nullopt;
            if (accessor) {
                accessor->expect(count_, fewest_components, 4);
            }
            return accessor ? accessor->nonzero(width) : SparseFloats{};
        };
        const std::array deltas{read("POSITION", 3, 3), read("NORMAL", 3, 3), read("TANGENT", 3, 3),
                                read("TEXCOORD_0", 2, 2), read("COLOR_0", 3, 4)};
        std::vector<std::uint32_t> moved;
        for (const SparseFloats& attribute : deltas) {
            std::vector<std::uint32_t> merged;
            merged.reserve(std::max(moved.size(), attribute.indices.size()));
            std::set_union(moved.begin(), moved.end(), attribute.indices.begin(), attribute.indices.end(),
                           std::back_inserter(merged));
            moved = std::move(merged);
        }
        const std::size_t start = target.vertices.size();
        spread(deltas[0], moved, start, target.positions);
        spread(deltas[1], moved, start, target.normals);
        spread(deltas[2], moved, start, target.tangents);
        spread(deltas[3], moved, start, target.uvs);
        spread(deltas[4], moved, start, target.colors);
        target.vertices.resize(start + moved.size());
        std::transform(moved.begin(), moved.end(), target.vertices.begin() + static_cast<std::ptrdiff_t>(start),
                       [&](std::uint32_t vertex) { return first_ + vertex; });
    }

    /// Appends one delta for each of `moved`, which includes the attribute's own vertices.
    template <class Value>
    static void spread(const SparseFloats& attribute, const std::vector<std::uint32_t>& moved, std::size_t start,
                       std::vector<Value>& deltas) {
        if (attribute.indices.empty() && deltas.empty()) {
            return;
        }
        deltas.resize(start + moved.size(), Value(0));
        for (std::size_t i = 0, place = 0; i < attribute.indices.size(); ++i) {
            while (moved[place] != attribute.indices[i]) {
                ++place;
            }
            std::memcpy(&deltas[start + place].x, &attribute.values[i * Value::length()], sizeof(Value));
        }
    }

    void read_faces(const tinygltf::Primitive& input) {
        std::vector<std::uint32_t> order(input.indices < 0 ? count_ : 0);
        std::iota(order.begin(), order.end(), 0);
        if (input.indices >= 0 && count_ > 0) {
            order = Accessor(source_, static_cast<std::size_t>(input.indices)).integers();
        }
        for (std::uint32_t& vertex : order) {
            if (vertex >= count_) {
                malformed("the index ", vertex, " is out of range, as there are ", count_,
                          " vertices; export the model again");
            }
            vertex += first_;
        }
        Primitive& primitive = mesh_.primitives.emplace_back(list_faces(input.mode, std::move(order)));
        primitive.material = static_cast<std::uint32_t>(input.material);
        primitive.flat = !input.attributes.contains("NORMAL");
    }

    const GltfSource& source_;
    const tinygltf::Mesh& input_;
    Mesh mesh_;
    std::uint32_t first_ = 0;  // Of the primitive being read, like the next.
    std::size_t count_ = 0;
};

}  // namespace

std::size_t target_count(const tinygltf::Mesh& mesh) {
    std::size_t count = 0;
    for (const tinygltf::Primitive& primitive : mesh.primitives) {
        count = std::max(count, primitive.targets.size());
    }
    return count;
}

void import_meshes(GltfSource& source, DecodeBudget& budget, ImportedModel& imported) {
    check_mesh_sizes(source, budget);
    for (const tinygltf::Mesh& input : source.parsed.meshes) {
        const std::string place =
            cat("mesh ", imported.data.meshes.size(), input.name.empty() ? "" : " " + quote(input.name));
        Mesh mesh =
            at_place(place, [&] { return MeshReader(source, input).read(source.first_vertices.emplace_back()); });
        const std::size_t targets = mesh.targets.size();
        if (std::any_of(
                input.primitives.begin(), input.primitives.end(),
                [&](const tinygltf::Primitive& primitive) { return primitive.targets.size() != targets; })) {
            imported.warnings.push_back(
                place + ": its primitives disagree on the number of targets; the missing ones move nothing");
        }
        if (!input.weights.empty() && input.weights.size() != targets) {
            imported.warnings.push_back(
                cat(place, ": it has ", input.weights.size(), " default weights for ", targets, " targets"));
        }
        mesh.weights.assign(input.weights.begin(), input.weights.end());
        mesh.weights.resize(targets);
        imported.data.meshes.push_back(std::move(mesh));
    }
}

}  // namespace likeness::detail
