#include "io/packed/packed.hpp"

#include <likeness/core/limits.hpp>
#include <likeness/preset/controls_file.hpp>

#include "core/geometry/mesh_math.hpp"
#include "core/model/model_storage.hpp"
#include "core/support/access.hpp"
#include "core/wardrobe/flatten.hpp"
#include "io/decode_budget.hpp"
#include "preset/files/byte_stream.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

// The payload is the fields named below, in order and little-endian, each list after a 32-bit count. Version 1 ends
// after the warnings. The blender's layout is not stored. A change to any field needs a new version, and a reader
// that still opens these.
namespace likeness {
using namespace detail;

namespace {

template <class Value, class Wanted>
concept Is = std::is_same_v<std::remove_const_t<Value>, Wanted>;

void fields(auto& io, Is<MorphTarget> auto& target) {
    io(target.name, target.vertices, target.positions, target.normals, target.tangents, target.uvs, target.colors);
}

void fields(auto& io, Is<Primitive> auto& primitive) {
    io(primitive.indices, primitive.topology, primitive.material, primitive.flat);
}

void fields(auto& io, Is<Mesh> auto& mesh) {
    io(mesh.name, mesh.positions, mesh.normals, mesh.tangents, mesh.uvs, mesh.second_uvs, mesh.colors, mesh.joints,
       mesh.joint_weights, mesh.primitives, mesh.targets, mesh.weights);
}

void fields(auto& io, Is<JointOffset> auto& offset) {
    io(offset.joint, offset.offset);
}

void fields(auto& io, Is<TargetJoints> auto& joints) {
    io(joints.target, joints.offsets);
}

void fields(auto& io, Is<Node> auto& node) {
    io(node.name, node.parent, node.transform, node.mesh, node.skin, node.weights, node.in_scene);
}

void fields(auto& io, Is<Skin> auto& skin) {
    io(skin.joints, skin.inverse_binds);
}

void fields(auto& io, Is<Texture> auto& texture) {
    io(texture.image, texture.uv_set, texture.wrap_u, texture.wrap_v, texture.nearest, texture.offset,
       texture.scale, texture.rotation);
}

void fields(auto& io, Is<Material> auto& material) {
    io(material.name, material.base_color, material.metallic, material.roughness, material.emissive,
       material.normal_scale, material.occlusion_strength, material.alpha_mode, material.alpha_cutoff,
       material.double_sided, material.unlit, material.skin_shading, material.base_color_texture,
       material.metallic_roughness_texture, material.normal_texture, material.occlusion_texture,
       material.emissive_texture);
}

void fields(auto& io, Is<Image> auto& image) {
    io(image.name, image.bytes);
}

void fields(auto& io, Is<WeightKey> auto& key) {
    io(key.time, key.value, key.in_tangent, key.out_tangent);
}

void fields(auto& io, Is<WeightTrack> auto& track) {
    io(track.target, track.keys, track.interpolation, track.rest, track.node);
}

void fields(auto& io, Is<Clip> auto& clip) {
    io(clip.name, clip.tracks);
}

void fields(auto& io, Is<JointTrack> auto& track) {
    io(track.node, track.channel, track.interpolation, track.times, track.values);
}

void fields(auto& io, Is<HumanoidMap> auto& map) {
    for (auto& node : map.nodes) {
        io(node);
    }
}

/// A target that repeats an earlier one is stored as its name alone.
std::vector<Mesh> without_copies(std::span<const MorphMesh> meshes, Originals& originals) {
    std::vector<Mesh> lean;
    for (const MorphMesh& mesh : meshes) {
        std::vector<MorphTarget>& targets = lean.emplace_back(mesh.source()).targets;
        originals.push_back(find_originals(targets));
        for (std::size_t target = 0; target < targets.size(); ++target) {
            if (originals.back()[target] != target) {
                targets[target] = MorphTarget{targets[target].name};
            }
        }
    }
    return lean;
}

/// Refuses a file whose copies would be too large, and makes each original one that is not itself a copy.
void check_originals(std::span<const Mesh> meshes, Originals& originals, DecodeBudget& budget) {
    originals.resize(meshes.size());
    for (std::size_t mesh = 0; mesh < meshes.size(); ++mesh) {
        std::vector<std::uint32_t>& list = originals[mesh];
        if (list.size() != meshes[mesh].targets.size()) {
            malformed("it is damaged: a mesh's targets are miscounted");
        }
        for (std::uint32_t target = 0; target < list.size(); ++target) {
            list[target] = list[target] < target ? list[list[target]] : target;
            const MorphTarget& original = meshes[mesh].targets[list[target]];
            const auto bytes = [](const auto&... lists) { return (std::span(lists).size_bytes() + ...); };
            budget.spend(list[target] == target ? 0
                                                : bytes(original.vertices, original.positions, original.normals,
                                                        original.tangents, original.uvs, original.colors));
        }
    }
}

/// What version 2 adds. The controls' joint offsets are here too, as JSON is slow to read so many from.
void later_fields(auto& io, auto& data, auto& added_colors, auto& added_parts, auto& joints, auto& originals) {
    for (auto& clip : data.clips) {
        io(clip.joints);
    }
    for (auto& material : data.materials) {
        io(material.transmission);
    }
    io(data.humanoid, added_colors, added_parts, joints, originals);
}

std::vector<std::string> sorted(const NameSet& names) {
    std::vector<std::string> list(names.begin(), names.end());
    std::ranges::sort(list);
    return list;
}

template <class Value>
concept Optional = std::is_same_v<Value, std::optional<typename Value::value_type>>;

/// Numbers, enums, and GLM's vectors and matrices: stored as they are in memory.
template <class Value>
concept Raw = (std::is_arithmetic_v<Value> && !std::is_same_v<Value, bool>) || std::is_enum_v<Value> ||
              requires { typename Value::length_type; };

template <class Value>
concept List = requires(const Value& list) { list.data(); };

class Packer {
public:
    void operator()(const auto&... values) { (write(values), ...); }
    Bytes bytes = Bytes(packed_header_bytes);

private:
    template <class Value>
    void write(const Value& value) {
        if constexpr (Raw<Value> || std::is_same_v<Value, bool>) {
            append_raw(bytes, value);
        } else if constexpr (Optional<Value>) {
            (*this)(value.has_value(), value.value_or(typename Value::value_type{}));
        } else if constexpr (!List<Value>) {
            fields(*this, value);
        } else if constexpr (append_count(value); Raw<typename Value::value_type>) {
            const auto raw = std::as_bytes(std::span(value));
            bytes.insert(bytes.end(), raw.begin(), raw.end());
        } else {
            for (const auto& item : value) {
                write(item);
            }
        }
    }

    void append_count(const auto& list) { append_raw(bytes, static_cast<std::uint32_t>(list.size())); }
};

class Unpacker {
public:
    Unpacker(const PayloadSource& payload, std::uint64_t size) : payload_(&payload), size_(size) {}
    void operator()(auto&... values) { (read(values), ...); }
    [[nodiscard]] DecodeBudget& budget() { return budget_; }

private:
    template <class Value>
    Value next() {
        Value value{};
        (*payload_)(std::as_writable_bytes(std::span(&value, 1)));
        return value;
    }

    template <class Value>
    void read(Value& value) {
        if constexpr (Raw<Value>) {
            value = next<Value>();
        } else if constexpr (std::is_same_v<Value, bool>) {
            value = next<std::uint8_t>() != 0;
        } else if constexpr (Optional<Value>) {
            const bool present = next<std::uint8_t>() != 0;
            read(value.emplace());
            if (!present) {
                value.reset();
            }
        } else if constexpr (List<Value>) {
            read_list(value);
        } else {
            fields(*this, value);
        }
    }

    template <class Value>
    void read_list(Value& list) {
        using Item = typename Value::value_type;
        const auto count = next<std::uint32_t>();
        if (std::uint64_t{count} * (Raw<Item> ? sizeof(Item) : 1) > size_) {
            malformed("it is damaged: a list is longer than the file");
        }
        budget_.spend(std::uint64_t{count} * sizeof(Item));
        if constexpr (Raw<Item>) {
            list.resize(count);
            (*payload_)(std::as_writable_bytes(std::span(list)));
        } else {
            while (list.size() < count) {
                read(list.emplace_back());
            }
        }
    }

    const PayloadSource* payload_;
    std::uint64_t size_;
    DecodeBudget budget_;
};

}  // namespace

Result<std::vector<std::byte>> pack_model(const Model& model, std::span<const std::string> warnings) {
    return guarded([&] {
        const Model flat = flatten(model).model;
        Packer packer;
        Originals originals;
        Controls controls = stored_controls(flat);
        const std::vector<TargetJoints> joints = std::exchange(controls.joints, {});
        packer(flat.nodes(), without_copies(flat.meshes(), originals), flat.skins(), flat.materials(),
               flat.images(), flat.clips(), flat.faces_backward(), require(format_controls(controls)), warnings);
        const ModelStorage& storage = Access::storage(flat);
        const std::array added{sorted(storage.added.colors), sorted(storage.added.parts)};
        later_fields(packer, storage.data, added[0], added[1], joints, originals);
        if (packer.bytes.size() > limits::model_file_bytes) {
            refuse(ErrorCode::limit_exceeded, "packed, it would pass the limit of ",
                   limits::model_file_bytes >> 20U, " MiB");
        }
        seal_packed(packer.bytes);
        return std::move(packer.bytes);
    });
}

ImportedModel detail::unpack_model(const FileStream& file) {
    ImportedModel imported;
    ModelData& data = imported.data;
    std::string controls;
    std::vector<TargetJoints> joints;
    open_packed(file, [&](const PayloadSource& payload, std::uint64_t size, std::uint32_t version) {
        Unpacker unpacker(payload, size);
        unpacker(data.nodes, data.meshes, data.skins, data.materials, data.images, data.clips, data.faces_backward,
                 controls, imported.warnings);
        if (version >= 2) {
            std::vector<std::string> colors;
            std::vector<std::string> parts;
            later_fields(unpacker, data, colors, parts, joints, imported.originals);
            check_originals(data.meshes, imported.originals, unpacker.budget());
            imported.added = {{colors.begin(), colors.end()}, {parts.begin(), parts.end()}};
        }
    });
    data.controls = require(parse_controls(controls));
    std::ranges::move(joints, std::back_inserter(data.controls.joints));
    return imported;
}

ImportedModel detail::unpack_model(std::span<const std::byte> file) {
    ByteReader reader(file);
    const auto source = [&](std::span<std::byte> bytes) {
        const auto taken = reader.take(std::min(bytes.size(), reader.remaining()));
        std::copy(taken.begin(), taken.end(), bytes.begin());
        return taken.size();
    };
    return unpack_model(FileStream{file.size(), source});
}

}  // namespace likeness
