#include "io/gltf/accessor.hpp"
#include "io/gltf/repair.hpp"

#include <likeness/core/limits.hpp>

#include <cmath>

namespace likeness::detail {
namespace {

/// How many components the attribute should have, or 0 if it is none that can be mended.
std::size_t mendable_width(const std::string& name, std::size_t components, bool deltas) {
    const auto from = [&](std::size_t fewest, std::size_t width) {
        return components >= fewest && components <= 4 ? width : 0;
    };
    if (name == "NORMAL" || name == "TANGENT") {
        return from(3, name == "TANGENT" && !deltas ? 4 : 3);
    }
    if (name.starts_with("TEXCOORD_")) {
        return from(2, 2);
    }
    if (name.starts_with("COLOR_")) {
        return from(3, components);
    }
    return name.starts_with("WEIGHTS_") ? from(4, 4) : 0;
}

std::uint16_t joint_index(float stored) {
    return static_cast<std::uint16_t>(std::min(65535.0F, std::max(0.0F, stored)));
}

/// Mended accessors are added, not changed, since primitives may share one.
class AttributeMender {
public:
    AttributeMender(GltfSource& source, DecodeBudget& budget, Repairs& repairs)
        : source_(source), budget_(budget), repairs_(repairs) {}

    void mend(tinygltf::Primitive& primitive, Json& json) {
        const auto position = primitive.attributes.find("POSITION");
        if (position == primitive.attributes.end()) {
            return;
        }
        const std::size_t count = source_.parsed.accessors[static_cast<std::size_t>(position->second)].count;
        mend_all(primitive.attributes, json["attributes"], count, false);
        for (std::size_t target = 0; target < primitive.targets.size(); ++target) {
            // A delta for an attribute that is not there moves nothing.
            const auto idle = [&](const std::string& name) { return !primitive.attributes.contains(name); };
            std::erase_if(primitive.targets[target], [&](const auto& delta) { return idle(delta.first); });
            erase_members(json["targets"][target],
                          [&](const std::string& name, const Json& /*index*/) { return idle(name); });
            mend_all(primitive.targets[target], json["targets"][target], count, true);
        }
    }

private:
    void mend_all(std::map<std::string, int>& attributes, Json& json, std::size_t count, bool deltas) {
        for (auto& [name, index] : attributes) {
            const auto [entry, fresh] = mended_.try_emplace({index, count, name, deltas}, index);
            if (fresh) {
                const int cut = cut_to(count, index);
                entry->second =
                    name.starts_with("JOINTS_") ? with_short_joints(cut) : with_valid_floats(name, cut, deltas);
            }
            if (entry->second != index) {
                json[name] = index = entry->second;
            }
        }
    }

    int add(tinygltf::Accessor parsed, Json description) {
        source_.parsed.accessors.push_back(std::move(parsed));
        source_.json["accessors"].push_back(std::move(description));
        return static_cast<int>(source_.parsed.accessors.size() - 1);
    }

    int cut_to(std::size_t count, int index) {
        tinygltf::Accessor parsed = source_.parsed.accessors[static_cast<std::size_t>(index)];
        if (parsed.count <= count || parsed.sparse.isSparse) {
            return index;
        }
        repairs_.note(cat("accessors[", index, "] has ", parsed.count, " elements for ", count, " vertices"),
                      "the rest are left out");
        Json description = source_.json["accessors"][static_cast<std::size_t>(index)];
        description["count"] = parsed.count = count;
        return add(std::move(parsed), std::move(description));
    }

    /// Adds an accessor like the one at `index`, with other values.
    template <class Component>
    int add_like(int index, const std::vector<Component>& values, std::size_t width) {
        tinygltf::Accessor parsed = source_.parsed.accessors[static_cast<std::size_t>(index)];
        Json description = source_.json["accessors"][static_cast<std::size_t>(index)];
        const auto bytes = std::as_bytes(std::span(values));
        description["bufferView"] = parsed.bufferView =
            static_cast<int>(add_view(source_, {bytes.begin(), bytes.end()}));
        description["componentType"] = parsed.componentType = std::is_same_v<Component, float>
                                                                  ? TINYGLTF_COMPONENT_TYPE_FLOAT
                                                                  : TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT;
        description["type"] = cat("VEC", width);
        parsed.type = static_cast<int>(width);  // As tinygltf numbers the vectors.
        for (const char* key : {"byteOffset", "sparse", "normalized", "min", "max"}) {
            description.erase(key);
        }
        parsed.byteOffset = 0;
        parsed.sparse.isSparse = parsed.normalized = false;
        return add(std::move(parsed), std::move(description));
    }

    /// Degenerate faces give exporters values that are not numbers. Such a position stays an error.
    int with_valid_floats(const std::string& name, int index, bool deltas) {
        const Accessor accessor(source_, static_cast<std::size_t>(index));
        const std::size_t width = mendable_width(name, accessor.components(), deltas);
        if (width == 0 || accessor.count() > limits::vertices) {
            return index;
        }
        const std::string place = cat("accessors[", index, "] (", printable(name), ')');
        if (width != accessor.components()) {
            repairs_.note(cat(place, " has ", accessor.components(), " components"),
                          "it is given the right number");
        } else if (!accessor.is_finite()) {
            repairs_.note(place + " holds a value that is not a number", "it is replaced");
        } else {
            return index;
        }
        budget_.spend(std::uint64_t{accessor.count()} * width * sizeof(float));
        std::vector<float> values = accessor.floats(width, 1);
        const bool direction = !deltas && (name == "NORMAL" || name == "TANGENT");
        for (std::size_t first = 0; first < values.size(); first += width) {
            const auto element = std::span(values).subspan(first, width);
            if (std::ranges::all_of(element, [](float value) { return std::isfinite(value); })) {
                continue;
            }
            // A direction becomes +Z, and right-handed. A vertex goes wholly to its first joint.
            for (std::size_t i = 0; i < width; ++i) {
                element[i] = (direction && i >= 2) || (name == "WEIGHTS_0" && i == 0) ? 1 : 0;
            }
        }
        return add_like(index, values, width);
    }

    /// Early converters kept joints as floats, as glTF 1.0 did.
    int with_short_joints(int index) {
        const Accessor accessor(source_, static_cast<std::size_t>(index));
        constexpr std::size_t width = 4;
        if (accessor.components() != width || accessor.element_bytes() != width * sizeof(float) ||
            accessor.count() > limits::vertices) {
            return index;
        }
        repairs_.note(cat("accessors[", index, "] holds joints of 32 bits"), "they are read as 16-bit integers");
        budget_.spend(std::uint64_t{accessor.count()} * width * sizeof(float));
        std::vector<std::uint16_t> joints(accessor.count() * width);
        std::ranges::transform(accessor.floats(width), joints.begin(), joint_index);
        return add_like(index, joints, width);
    }

    GltfSource& source_;
    DecodeBudget& budget_;
    Repairs& repairs_;
    std::map<std::tuple<int, std::size_t, std::string, bool>, int> mended_;  // By accessor and its use.
};

bool is_quantised(const tinygltf::Model& gltf, const tinygltf::Primitive& primitive) {
    const auto any_in = [&](const std::map<std::string, int>& attributes) {
        return std::ranges::any_of(attributes, [&](const auto& attribute) {
            const auto& [name, index] = attribute;
            const tinygltf::Accessor& accessor = gltf.accessors[static_cast<std::size_t>(index)];
            return accessor.componentType != TINYGLTF_COMPONENT_TYPE_FLOAT &&
                   (name == "POSITION" || name == "NORMAL" || name == "TANGENT" ||
                    (name.starts_with("TEXCOORD_") && !accessor.normalized));
        });
    };
    return any_in(primitive.attributes) || std::ranges::any_of(primitive.targets, any_in);
}

void require_extension(Json& root, const Json& name) {
    for (const char* key : {"extensionsUsed", "extensionsRequired"}) {
        Json& list = root[key];
        if (list.is_null() || (list.is_array() && std::find(list.begin(), list.end(), name) == list.end())) {
            list.push_back(name);
        }
    }
}

}  // namespace

void repair_attributes(GltfSource& source, DecodeBudget& budget, Repairs& repairs) {
    AttributeMender mender(source, budget, repairs);
    bool quantised = false;
    for (std::size_t mesh = 0; mesh < source.parsed.meshes.size(); ++mesh) {
        auto& primitives = source.parsed.meshes[mesh].primitives;
        for (std::size_t i = 0; i < primitives.size(); ++i) {
            at_place(cat("mesh ", mesh),
                     [&] { mender.mend(primitives[i], source.json["meshes"][mesh]["primitives"][i]); });
            quantised = quantised || is_quantised(source.parsed, primitives[i]);
        }
    }
    if (quantised) {
        require_extension(source.json, "KHR_mesh_quantization");
    }
}

}  // namespace likeness::detail
