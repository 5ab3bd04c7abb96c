#include "io/gltf/accessor.hpp"
#include "io/gltf/repair.hpp"

#include <likeness/core/limits.hpp>

#include <cmath>

namespace likeness::detail {
namespace {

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
            mend_all(primitive.targets[target], json["targets"][target], count, true);
        }
    }

private:
    void mend_all(std::map<std::string, int>& attributes, Json& json, std::size_t count, bool deltas) {
        for (auto& [name, index] : attributes) {
            const auto [entry, fresh] = mended_.try_emplace({index, count}, index);
            if (fresh) {
                entry->second = with_numbers(name, cut_to(count, index), deltas);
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

    /// Degenerate faces give exporters such normals, tangents and UVs. A position that is no number stays an error.
    int with_numbers(const std::string& name, int index, bool deltas) {
        const bool direction = name == "NORMAL" || name == "TANGENT";
        if (!direction && !name.starts_with("TEXCOORD_") && !name.starts_with("COLOR_")) {
            return index;
        }
        const Accessor accessor(source_, static_cast<std::size_t>(index));
        if (accessor.count() > limits::vertices || accessor.is_finite()) {
            return index;
        }
        repairs_.note(cat("accessors[", index, "] (", name, ") holds a value that is not a number"),
                      "it is replaced");
        const std::size_t width = accessor.components();
        budget_.spend(std::uint64_t{accessor.count()} * width * sizeof(float));
        std::vector<float> values = accessor.floats(width);
        for (std::size_t first = 0; first < values.size(); first += width) {
            const auto element = std::span(values).subspan(first, width);
            if (std::ranges::all_of(element, [](float value) { return std::isfinite(value); })) {
                continue;
            }
            // A direction becomes +Z, and right-handed.
            for (std::size_t i = 0; i < width; ++i) {
                element[i] = direction && !deltas && i >= 2 ? 1 : 0;
            }
        }
        tinygltf::Accessor parsed = source_.parsed.accessors[static_cast<std::size_t>(index)];
        Json description = source_.json["accessors"][static_cast<std::size_t>(index)];
        const auto bytes = std::as_bytes(std::span(values));
        description["bufferView"] = parsed.bufferView =
            static_cast<int>(add_view(source_, {bytes.begin(), bytes.end()}));
        description.erase("byteOffset");
        description.erase("sparse");
        parsed.byteOffset = 0;
        parsed.sparse.isSparse = false;
        return add(std::move(parsed), std::move(description));
    }

    GltfSource& source_;
    DecodeBudget& budget_;
    Repairs& repairs_;
    std::map<std::pair<int, std::size_t>, int> mended_;  // By accessor and vertex count.
};

}  // namespace

void repair_attributes(GltfSource& source, DecodeBudget& budget, Repairs& repairs) {
    AttributeMender mender(source, budget, repairs);
    for (std::size_t mesh = 0; mesh < source.parsed.meshes.size(); ++mesh) {
        auto& primitives = source.parsed.meshes[mesh].primitives;
        for (std::size_t i = 0; i < primitives.size(); ++i) {
            at_place(cat("mesh ", mesh),
                     [&] { mender.mend(primitives[i], source.json["meshes"][mesh]["primitives"][i]); });
        }
    }
}

}  // namespace likeness::detail
