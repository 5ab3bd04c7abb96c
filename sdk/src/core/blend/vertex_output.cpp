#include "core/blend/morph_mesh_data.hpp"
#include "core/support/errors.hpp"

#include <cassert>
#include <cmath>
#include <cstring>

namespace likeness::detail {
namespace {

struct Field {
    std::string_view name;
    std::uint64_t offset = 0;
    std::uint64_t size = 0;
    bool available = true;
};

std::array<Field, 5> fields_of(const Mesh& mesh, const VertexLayout& layout) {
    const bool no_vertices = mesh.positions.empty();
    return {{{"position", layout.position, 12},
             {"normal", layout.normal, 12},
             {"tangent", layout.tangent, 16, no_vertices || !mesh.tangents.empty()},
             {"UV", layout.uv, 8, no_vertices || !mesh.uvs.empty()},
             {"colour", layout.color, 16, no_vertices || !mesh.colors.empty()}}};
}

std::byte* field_at(std::byte* vertices, std::uint32_t offset) {
    return offset == no_index || vertices == nullptr ? nullptr : vertices + offset;
}

/// Sums the float deltas in the buffer itself, which needs no scratch memory.
template <class Value>
void write_painted(const MorphMeshData& mesh, const std::vector<Value>& base,
                   std::vector<Value> MorphTarget::*attribute, std::span<const float> weights, std::byte* field,
                   std::size_t stride) {
    if (field == nullptr) {
        return;
    }
    for (std::size_t vertex = 0; vertex < base.size(); ++vertex) {
        std::memcpy(field + vertex * stride, &base[vertex], sizeof(Value));
    }
    for (const std::uint32_t index : mesh.painting_targets) {
        if (weights[index] == 0) {
            continue;
        }
        const MorphTarget& target = mesh.source.targets[index];
        for (std::size_t i = 0; i < (target.*attribute).size(); ++i) {
            Value value;
            std::memcpy(&value, field + target.vertices[i] * stride, sizeof(Value));
            value += weights[index] * (target.*attribute)[i];
            std::memcpy(field + target.vertices[i] * stride, &value, sizeof(Value));
        }
    }
}

}  // namespace

Result<void> check_layout(const Mesh& mesh, const VertexLayout& layout, NormalMode normals) {
    const auto fields = fields_of(mesh, layout);
    for (const Field& field : fields) {
        if (field.offset == no_index) {
            continue;
        }
        if (!field.available) {
            return invalid("the layout asks for a ", field.name, ", but mesh ", quote(mesh.name), " has none");
        }
        if (field.offset + field.size > layout.stride) {
            return invalid("the ", field.name, " at byte ", field.offset, " does not fit a stride of ",
                           layout.stride);
        }
        for (const Field* other = fields.data(); other != &field; ++other) {
            if (other->offset < field.offset + field.size && field.offset < other->offset + other->size) {
                return invalid("the ", other->name, " and the ", field.name, " overlap in the vertex layout");
            }
        }
    }
    if (recomputes_normals(mesh, layout, normals) && layout.position == no_index) {
        return invalid("recomputing normals needs positions in the vertex layout");
    }
    return {};
}

Result<void> check_buffer(const Mesh& mesh, const VertexLayout& layout, std::size_t bytes) {
    std::uint64_t last_vertex_bytes = 0;
    for (const Field& field : fields_of(mesh, layout)) {
        last_vertex_bytes = std::max(last_vertex_bytes, field.offset == no_index ? 0 : field.offset + field.size);
    }
    const std::uint64_t count = mesh.positions.size();
    // The last vertex need not fill its stride.
    const std::uint64_t needed = count == 0 ? 0 : (count - 1) * layout.stride + last_vertex_bytes;
    if (bytes < needed) {
        return invalid("the ", count, " vertices of mesh ", quote(mesh.name), " need ", needed,
                       " bytes, but the buffer has ", bytes);
    }
    return {};
}

Result<void> check_weights(const MorphMeshData& mesh, std::span<const float> weights) {
    if (weights.size() != mesh.source.targets.size()) {
        return invalid("got ", weights.size(), " weights for the ", mesh.source.targets.size(), " targets of mesh ",
                       quote(mesh.source.name));
    }
    for (std::size_t i = 0; i < weights.size(); ++i) {
        if (!(std::abs(weights[i]) <= mesh.largest_weight)) {
            return invalid("cannot blend target ", quote(mesh.source.targets[i].name), " at weight ", weights[i],
                           ": it must be finite, and small enough for the result to fit a float");
        }
    }
    return {};
}

bool recomputes_normals(const Mesh& mesh, const VertexLayout& layout, NormalMode normals) {
    return layout.normal != no_index && (normals == NormalMode::recomputed || mesh.normals.empty());
}

ChannelOutput shape_output(const Mesh& mesh, std::byte* vertices, const VertexLayout& layout, NormalMode normals) {
    const bool blends_normals = layout.normal != no_index && !recomputes_normals(mesh, layout, normals);
    return {field_at(vertices, layout.position), blends_normals ? field_at(vertices, layout.normal) : nullptr,
            layout.stride, blends_normals && normals == NormalMode::renormalized};
}

ChannelOutput tangent_output(std::byte* vertices, const VertexLayout& layout, NormalMode normals) {
    return {nullptr, field_at(vertices, layout.tangent), layout.stride, normals != NormalMode::unnormalized};
}

void write_plain_attributes(const MorphMeshData& mesh, std::span<const float> weights, std::byte* vertices,
                            const VertexLayout& layout) {
    const Mesh& source = mesh.source;
    assert(weights.size() == source.targets.size());
    if (layout.tangent != no_index) {
        for (std::size_t vertex = 0; vertex < source.tangents.size(); ++vertex) {
            std::memcpy(vertices + vertex * layout.stride + layout.tangent + sizeof(glm::vec3),
                        &source.tangents[vertex].w, sizeof(float));
        }
    }
    write_painted(mesh, source.uvs, &MorphTarget::uvs, weights, field_at(vertices, layout.uv), layout.stride);
    write_painted(mesh, source.colors, &MorphTarget::colors, weights, field_at(vertices, layout.color),
                  layout.stride);
}

}  // namespace likeness::detail
