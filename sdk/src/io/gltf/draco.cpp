#include <likeness/core/limits.hpp>
#include <likeness/core/mesh.hpp>

#include "core/geometry/mesh_math.hpp"
#include "io/gltf/source.hpp"

#include <draco/compression/decode.h>
#include <glm/common.hpp>

#include <cstring>

namespace likeness::detail {
namespace {

constexpr const char* draco_extension = "KHR_draco_mesh_compression";

template <class Component>
Bytes attribute_bytes(const draco::Mesh& mesh, const draco::PointAttribute& attribute) {
    const std::size_t size = sizeof(Component) * attribute.num_components();
    Bytes bytes(mesh.num_points() * size);
    std::array<Component, 4> value{};
    for (draco::PointIndex point(0); point < mesh.num_points(); ++point) {
        if (!attribute.ConvertValue(attribute.mapped_index(point),
                                    static_cast<std::int8_t>(attribute.num_components()), value.data())) {
            malformed("a Draco attribute does not fit its accessor");
        }
        std::memcpy(&bytes[point.value() * size], value.data(), size);
    }
    return bytes;
}

Bytes attribute_bytes(const draco::Mesh& mesh, const draco::PointAttribute& attribute,
                      std::uint32_t component_type) {
    switch (component_type) {
        case TINYGLTF_COMPONENT_TYPE_BYTE:
            return attribute_bytes<std::int8_t>(mesh, attribute);
        case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE:
            return attribute_bytes<std::uint8_t>(mesh, attribute);
        case TINYGLTF_COMPONENT_TYPE_SHORT:
            return attribute_bytes<std::int16_t>(mesh, attribute);
        case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT:
            return attribute_bytes<std::uint16_t>(mesh, attribute);
        case TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT:
            return attribute_bytes<std::uint32_t>(mesh, attribute);
        default:
            return attribute_bytes<float>(mesh, attribute);
    }
}

/// Quantisation leaves floats a little off what glTF requires of them once they are stored plainly.
void restore_invariants(const std::string& name, bool single_weight_set, std::span<std::byte> bytes) {
    for (std::size_t at = 0; at + sizeof(glm::vec4) <= bytes.size(); at += sizeof(glm::vec4)) {
        glm::vec4 value;
        std::memcpy(&value, &bytes[at], sizeof(value));
        if (const float sum = value.x + value.y + value.z + value.w;
            name == "WEIGHTS_0" && single_weight_set && sum > 0) {
            value /= sum;
        } else if (name == "TANGENT") {
            value = {unit_or(value, {1, 0, 0}), value.w < 0 ? -1 : 1};
        } else if (name.starts_with("COLOR_")) {
            value = glm::clamp(value, 0.0F, 1.0F);
        }
        std::memcpy(&bytes[at], &value, sizeof(value));
    }
}

class DracoDecoder {
public:
    DracoDecoder(GltfSource& source, DecodeBudget& budget) : source_(source), budget_(budget) {}

    void decode(Json& primitive) {
        const Json description = primitive["extensions"][draco_extension];
        const std::uint32_t view = index_at(description, "bufferView");
        const std::unique_ptr<draco::Mesh> mesh = decode_stream(source_.views[view]);
        for (const auto& [name, id] : description["attributes"].get_ref<const Json::object_t&>()) {
            if (const std::uint32_t accessor = index_at(primitive["attributes"], name); accessor != no_index) {
                primitive["attributes"][name] = add_attribute(*mesh, id.get<std::uint32_t>(), accessor, name,
                                                              !primitive["attributes"].contains("WEIGHTS_1"));
            }
        }
        if (mesh->num_faces() > 0) {
            primitive["indices"] = add_faces(*mesh);
            primitive.erase("mode");
        }
        primitive["extensions"].erase(draco_extension);
        if (primitive["extensions"].empty()) {
            primitive.erase("extensions");
        }
        source_.compressed_views.push_back(view);
    }

private:
    std::unique_ptr<draco::Mesh> decode_stream(std::span<const std::byte> stream) {
        draco::DecoderBuffer buffer;
        buffer.Init(as_text(stream).data(), stream.size());
        draco::Decoder decoder;
        auto mesh = std::make_unique<draco::Mesh>();
        if (const draco::Status status = decoder.DecodeBufferToGeometry(&buffer, mesh.get()); !status.ok()) {
            malformed("its Draco data is damaged (", printable(status.error_msg_string()), "); export it again");
        }
        if (mesh->num_points() > limits::vertices) {
            refuse(ErrorCode::limit_exceeded, "it has more than the limit of ", limits::vertices, " vertices");
        }
        return mesh;
    }

    /// Accessors are added, not changed, since primitives may share one.
    std::size_t add_accessor(Json accessor, Bytes bytes) {
        budget_.spend(bytes.size());
        accessor["bufferView"] = add_view(source_, std::move(bytes));
        accessor.erase("byteOffset");
        source_.json["accessors"].push_back(std::move(accessor));
        return source_.json["accessors"].size() - 1;
    }

    std::size_t add_attribute(const draco::Mesh& mesh, std::uint32_t id, std::uint32_t original,
                              const std::string& name, bool single_weight_set) {
        Json accessor = source_.json["accessors"][original];
        const draco::PointAttribute* attribute = mesh.GetAttributeByUniqueId(id);
        const int components = attribute == nullptr ? 0 : attribute->num_components();
        if (components < 1 || components > 4 ||
            accessor["type"] != (components == 1 ? "SCALAR" : cat("VEC", components))) {
            malformed("its Draco data has no ", quote(name), " of the declared type");
        }
        accessor["count"] = mesh.num_points();
        // Quantisation has moved the values, so the declared bounds no longer hold.
        accessor.erase("min");
        accessor.erase("max");
        Bytes bytes = attribute_bytes(mesh, *attribute, index_at(accessor, "componentType"));
        if (components == 4 && accessor["componentType"] == TINYGLTF_COMPONENT_TYPE_FLOAT) {
            restore_invariants(name, single_weight_set, bytes);
        }
        return add_accessor(std::move(accessor), std::move(bytes));
    }

    std::size_t add_faces(const draco::Mesh& mesh) {
        Bytes bytes(mesh.num_faces() * sizeof(glm::uvec3));
        for (draco::FaceIndex face(0); face < mesh.num_faces(); ++face) {
            const auto& corners = mesh.face(face);
            const glm::uvec3 indices(corners[0].value(), corners[1].value(), corners[2].value());
            std::memcpy(&bytes[face.value() * sizeof(indices)], &indices, sizeof(indices));
        }
        return add_accessor({{"componentType", TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT},
                             {"count", mesh.num_faces() * 3},
                             {"type", "SCALAR"}},
                            std::move(bytes));
    }

    GltfSource& source_;
    DecodeBudget& budget_;
};

}  // namespace

void decode_draco_primitives(GltfSource& source, DecodeBudget& budget) {
    if (member(source.json, "accessors").empty()) {
        return;
    }
    DracoDecoder decoder(source, budget);
    std::size_t index = 0;
    for_each_at(source.json, "meshes/*", [&](Json& mesh) {
        for (Json& primitive : mesh["primitives"]) {
            if (member(primitive, "extensions").contains(draco_extension)) {
                at_place(cat("meshes[", index, ']'), [&] { decoder.decode(primitive); });
            }
        }
        ++index;
    });
}

}  // namespace likeness::detail
