#include "io/gltf_files.hpp"

namespace likeness::test {

HandMadeGltf::HandMadeGltf(Json start) : json(std::move(start)) {
    if (json.is_null()) {
        json = Json::parse(
            R"({"asset": {"version": "2.0"}, "nodes": [{"mesh": 0}], "meshes": [{"name": "Tri", "primitives": [{"attributes": {"POSITION": 0}}]}]})");
        floats({0, 0, 0, 1, 0, 0, 0, 1, 0});
    }
}

std::size_t HandMadeGltf::accessor(Json description) {
    json["accessors"].push_back(std::move(description));
    return json["accessors"].size() - 1;
}

std::size_t HandMadeGltf::floats(const std::vector<float>& values, std::size_t width) {
    return accessor({{"bufferView", view(values)},
                     {"componentType", 5126},
                     {"count", values.size() / width},
                     {"type", width == 1 ? "SCALAR" : "VEC" + std::to_string(width)}});
}

void HandMadeGltf::add_target(float z) {
    const std::size_t deltas = floats({0, 0, 0, 0, 0, 0, 0, 0, z});
    primitive()["targets"].push_back({{"POSITION", deltas}});
}

Result<LoadedModel> HandMadeGltf::load() const {
    const std::string text = json.dump();
    return parse_model({detail::bytes_of(text).begin(), detail::bytes_of(text).end()}, "test.gltf");
}

std::string HandMadeGltf::data_uri(std::span<const std::byte> bytes) {
    return "data:application/octet-stream;base64," + detail::encode_base64(bytes);
}

HandMadeGltf puppet() {
    return HandMadeGltf(Json::parse(read_text(fixture("puppet.gltf"))));
}

Json json_of_glb(std::span<const std::byte> glb) {
    return Json::parse(detail::as_text(glb.subspan(20, detail::ByteReader(glb.subspan(12)).read<std::uint32_t>())));
}

const Mesh& mesh_of(const Model& model, std::size_t node) {
    return model.meshes()[model.nodes()[node].mesh].source();
}

}  // namespace likeness::test
