#include <likeness/io/image.hpp>

#include "io/gltf_files.hpp"

#include <meshoptimizer.h>

namespace likeness::test {
namespace {

std::vector<std::string> target_names(const HandMadeGltf& gltf) {
    const Model model = ok(gltf.load()).model;
    return list(model.default_appearance().shapes().weights().names());
}

TEST(Gltf, ReadsInterleavedNormalisedSparseAndViewlessAccessors) {
    HandMadeGltf gltf;
    const std::size_t view = gltf.view<std::int16_t>(
        {7, 8, 9, 0, 32767, -32768, 0, 0, /**/ 1, 2, 3, 0, 0, 0, 32767, 0, /**/ 4, 5, 6, 0, 0, 0, 32767, 0});
    gltf.json["bufferViews"][view]["byteStride"] = 16;
    gltf.primitive()["attributes"] = {
        {"POSITION",
         gltf.accessor({{"bufferView", view}, {"componentType", 5122}, {"count", 3.0}, {"type", "VEC3"}})},
        {"NORMAL", gltf.accessor({{"bufferView", view},
                                  {"byteOffset", 8.0},
                                  {"normalized", true},
                                  {"componentType", 5122},
                                  {"count", 3},
                                  {"type", "VEC3"}})}};
    const Json zeros{{"componentType", 5126}, {"count", 3}, {"type", "VEC3"}};
    Json sparse = zeros;
    sparse["sparse"] = {{"count", 1},
                        {"indices", {{"bufferView", gltf.view<std::uint8_t>({1})}, {"componentType", 5121}}},
                        {"values", {{"bufferView", gltf.view<float>({0, 0, 5})}}}};
    gltf.primitive()["targets"] = {{{"NORMAL", gltf.accessor(sparse)}}, {{"POSITION", gltf.accessor(zeros)}}};
    const Model model = ok(gltf.load()).model;
    const Mesh& mesh = mesh_of(model);
    EXPECT_THAT(mesh.positions, ElementsAre(glm::vec3(7, 8, 9), glm::vec3(1, 2, 3), glm::vec3(4, 5, 6)));
    EXPECT_EQ(mesh.normals[0], glm::vec3(1, -1, 0));
    EXPECT_THAT(mesh.targets[0].vertices, ElementsAre(1));
    EXPECT_THAT(mesh.targets[0].normals, ElementsAre(glm::vec3(0, 0, 5)));
    EXPECT_THAT(mesh.targets[1].vertices, IsEmpty());
}

TEST(Gltf, ListsTheFacesOfEveryMode) {
    const std::vector<std::vector<std::uint32_t>> by_mode{
        {0, 1, 2, 3}, {0, 1, 2, 3},       {0, 1, 1, 2, 2, 3, 3, 0}, {0, 1, 1, 2, 2, 3},
        {0, 1, 2},    {0, 1, 2, 1, 3, 2}, {1, 2, 0, 2, 3, 0}};
    for (std::size_t mode = 0; mode < by_mode.size(); ++mode) {
        HandMadeGltf gltf;
        gltf.primitive() = {{"mode", mode}, {"attributes", {{"POSITION", gltf.floats(std::vector<float>(12))}}}};
        const Model model = ok(gltf.load()).model;
        EXPECT_EQ(mesh_of(model).primitives[0].indices, by_mode[mode]) << mode;
        EXPECT_TRUE(mesh_of(model).primitives[0].flat);
    }
}

TEST(Gltf, JoinsPrimitivesThatDisagreeOnTheirTargets) {
    HandMadeGltf gltf;
    const Json bare = gltf.primitive();
    gltf.add_target(2);
    gltf.json["meshes"][0]["primitives"] = {bare, gltf.primitive(), gltf.primitive()};
    const LoadedModel loaded = ok(gltf.load());
    EXPECT_THAT(loaded.warnings, ElementsAre(HasSubstr("disagree")));
    EXPECT_THAT(mesh_of(loaded.model).positions, SizeIs(6));
    EXPECT_THAT(mesh_of(loaded.model).targets[0].vertices, ElementsAre(5));
    EXPECT_THAT(mesh_of(loaded.model).primitives[2].indices, ElementsAre(3, 4, 5));
}

TEST(Gltf, DecodesMeshoptAndBakesItPlain) {
    const std::vector<float> positions{0, 0, 0, 3, 0, 0, 0, 4, 0};
    std::vector<std::uint8_t> stream(meshopt_encodeVertexBufferBound(3, 12));
    stream.resize(meshopt_encodeVertexBuffer(stream.data(), stream.size(), positions.data(), 3, 12));
    HandMadeGltf gltf;
    gltf.json["buffers"] = {
        {{"byteLength", 36}},
        {{"byteLength", stream.size()}, {"uri", HandMadeGltf::data_uri(std::as_bytes(std::span(stream)))}}};
    gltf.json["bufferViews"][0]["extensions"]["EXT_meshopt_compression"] = {
        {"buffer", 1}, {"byteLength", stream.size()}, {"byteStride", 12}, {"count", 3}, {"mode", "ATTRIBUTES"}};
    gltf.json["extensionsRequired"] = gltf.json["extensionsUsed"] = {"EXT_meshopt_compression"};
    const auto baked = ok(bake(ok(gltf.load()), {}));
    EXPECT_FALSE(json_of_glb(baked).contains("extensionsRequired"));
    EXPECT_EQ(mesh_of(ok(parse_model(baked)).model).positions[2], glm::vec3(0, 4, 0));
}

TEST(Gltf, TakesNamesFromTheBestSource) {
    HandMadeGltf gltf;
    gltf.add_target(1);
    gltf.add_target(2);
    EXPECT_THAT(target_names(gltf), ElementsAre("Tri.0", "Tri.1"));
    gltf.json["accessors"][1]["name"] = gltf.json["accessors"][2]["name"] = "same";
    EXPECT_THAT(target_names(gltf), ElementsAre("Tri.0", "Tri.1"));
    gltf.json["accessors"][2]["name"] = "other";
    EXPECT_THAT(target_names(gltf), ElementsAre("same", "other"));
    gltf.json["extensions"]["VRM"] = Json::parse(
        R"({"blendShapeMaster": {"blendShapeGroups": [{"name": "Joy", "binds": [{"mesh": 0, "index": 1}]}]}})");
    EXPECT_THAT(target_names(gltf), ElementsAre("same", "Joy"));
    gltf.primitive()["extras"]["targetNames"] = {"blendShape1.a", "eye.L"};
    EXPECT_THAT(target_names(gltf), ElementsAre("a", "eye.L"));
    gltf.json["meshes"][0]["extras"]["targetNames"] = {"blendShape1.笑", "blendShape2.笑"};
    EXPECT_THAT(target_names(gltf), ElementsAre("blendShape1.笑", "blendShape2.笑"));
    gltf.json["meshes"][0]["extras"]["targetNames"] = {"twin", "twin"};
    EXPECT_THAT(target_names(gltf), ElementsAre("twin", "twin.2"));
    EXPECT_THAT(ok(gltf.load()).warnings, ElementsAre(HasSubstr("two targets named \"twin\"")));
}

TEST(Gltf, MadeUpNamesJoinNoMeshesAndNodesHaveTheirOwnWeights) {
    HandMadeGltf gltf;
    gltf.add_target(1);
    gltf.json["meshes"][0]["weights"] = {0.5};
    gltf.json["meshes"].push_back(gltf.json["meshes"][0]);
    gltf.json["nodes"] = {{{"mesh", 0}}, {{"mesh", 0}, {"weights", {0}}}, {{"mesh", 1}}};
    const Model model = ok(gltf.load()).model;
    const MorphWeights& weights = model.default_appearance().shapes().weights();
    EXPECT_THAT(list(weights.names()), SizeIs(2));
    EXPECT_THAT(list(weights.of_node(0)), ElementsAre(0.5F));
    EXPECT_THAT(list(weights.of_node(1)), ElementsAre(0));
}

TEST(Gltf, ReadsCubicTracksAndAnimationPointers) {
    HandMadeGltf gltf;
    gltf.add_target(1);
    gltf.add_target(2);
    const std::size_t times = gltf.floats({0, 2}, 1);
    Json pointer{{"sampler", 0}};
    pointer["target"] = Json::parse(
        R"({"path": "pointer", "extensions": {"KHR_animation_pointer": {"pointer": "/nodes/0/weights/1"}}})");
    gltf.json["animations"] = {
        {{"channels", {{{"sampler", 0}, {"target", {{"node", 0}, {"path", "weights"}}}}}},
         {"samplers",
          {{{"input", times},
            {"output", gltf.floats({0, 0, 0, 0, 0, 1, /**/ 0, 0, 0, 1, 0, 0}, 1)},
            {"interpolation", "CUBICSPLINE"}}}}},
        {{"channels", {pointer}}, {"samplers", {{{"input", times}, {"output", gltf.floats({0, 4}, 1)}}}}}};
    const Model model = ok(gltf.load()).model;
    EXPECT_EQ(evaluate(model.clips()[0].tracks[1], 1), 0.75F);
    EXPECT_EQ(model.clips()[1].tracks.at(0).target, "Tri.1");
    EXPECT_EQ(evaluate(model.clips()[1].tracks[0], 0.5F), 1);
}

TEST(Gltf, DecodesWebPAndOnlyWarnsOfOtherTextures) {
    const std::vector<std::uint8_t> pixel{10, 20, 30, 255};
    // That pixel, from libwebp's lossless encoder.
    const std::string encoded = "data:image/webp;base64,UklGRh4AAABXRUJQVlA4TBEAAAAvAAAAAAdQiirUo/+BiOh/AAA=";
    HandMadeGltf gltf;
    gltf.json["images"] = {{{"uri", encoded}},
                           {{"uri", "gone.png"}},
                           {{"uri", HandMadeGltf::data_uri(detail::bytes_of("\xABKTX 20\xBB"))}}};
    const LoadedModel loaded = ok(gltf.load());
    EXPECT_EQ(ok(decode_image(loaded.model.images()[0])).rgba, pixel);
    EXPECT_THAT(loaded.warnings, ElementsAre(HasSubstr("gone.png"), HasSubstr("KTX2")));
}

TEST(Gltf, AControlsFileBesideTheModelWinsOverEmbeddedOnes) {
    const TemporaryFolder folder;
    const auto path = folder.write("hero.gltf", puppet().json.dump());
    folder.write("hero.controls.json", R"({"parameters": [{"name": "age", "default": 1}, {"name": "eyes"}]})");
    const LoadedModel loaded = ok(load_model(path));
    EXPECT_EQ(effective(loaded.model.default_appearance().shapes()).of_node(0).weights[5], 1);
    EXPECT_THAT(loaded.warnings, ElementsAre(HasSubstr("\"eyes\" has no targets and drives none")));
    folder.write("hero.controls.json", R"({"unpaired": ["nope"]})");
    EXPECT_THAT(why(load_model(path)), HasSubstr("hero.controls.json: unpaired[0]"));
}

TEST(Gltf, AWrittenModelReadsBackTheSame) {
    Random random(1);
    ModelData data = data_of({random_mesh(random, 90, 10)});
    data.meshes[0].primitives = {{{0, 1, 2}, Topology::triangles, 0}, {{5, 6}, Topology::lines}};
    data.materials = {{.name = "m",
                       .emissive = {0, 4, 0},
                       .alpha_mode = AlphaMode::mask,
                       .alpha_cutoff = 0.25F,
                       .unlit = true,
                       .skin_shading = true}};
    data.clips = {{"c", {{"t1", {{0, 0}, {1, 1}}, Interpolation::step}, {"t2", {{0, 0}, {2, 1}}}}}};
    const Model read = ok(parse_model(ok(write_glb(ok(Model::create(data)))))).model;
    const std::vector<float> weights(10, 0.5F);
    std::vector<FullVertex> vertices(90);
    ok(blend(read.meshes()[0], weights, writable(vertices), full_layout));
    EXPECT_TRUE(matches_reference(data.meshes[0], weights, vertices));
    EXPECT_EQ(mesh_of(read).primitives[1].topology, Topology::lines);
    const Material& material = read.materials()[0];
    EXPECT_TRUE(material.unlit && material.skin_shading && material.alpha_cutoff == 0.25F &&
                material.emissive.g == 4);
    EXPECT_EQ(evaluate(read.clips()[0].tracks[1], 0.9F), 0);
    EXPECT_EQ(evaluate(read.clips()[0].tracks[2], 0.5F), 0.25F);
}

}  // namespace
}  // namespace likeness::test
