#pragma once

#include <likeness/io/bake.hpp>

#include "preset/files/byte_stream.hpp"
#include "support/testing.hpp"

#include <nlohmann/json.hpp>

namespace likeness::test {

using Json = nlohmann::json;

/// A glTF written by hand. It starts as one triangle on one node, with no targets.
class HandMadeGltf {
public:
    explicit HandMadeGltf(Json start = nullptr);

    /// Each returns the new index.
    template <class Component>
    std::size_t view(const std::vector<Component>& values) {
        json["buffers"].push_back({{"byteLength", values.size() * sizeof(Component)},
                                   {"uri", data_uri(std::as_bytes(std::span(values)))}});
        json["bufferViews"].push_back(
            {{"buffer", json["buffers"].size() - 1}, {"byteLength", values.size() * sizeof(Component)}});
        return json["bufferViews"].size() - 1;
    }
    std::size_t accessor(Json description);
    std::size_t floats(const std::vector<float>& values, std::size_t width = 3);
    /// Adds a target that moves the last of three vertices along z.
    void add_target(float z);

    Json& primitive() { return json["meshes"][0]["primitives"][0]; }
    [[nodiscard]] Result<LoadedModel> load() const;
    [[nodiscard]] static std::string data_uri(std::span<const std::byte> bytes);

    Json json;
};

/// tests/fixtures/puppet.gltf, to change.
[[nodiscard]] HandMadeGltf puppet();
[[nodiscard]] Json json_of_glb(std::span<const std::byte> glb);
[[nodiscard]] const Mesh& mesh_of(const Model& model, std::size_t node = 0);

}  // namespace likeness::test
