#include "io/gltf_files.hpp"

#include <cmath>

// Slips that three.js forgives, and extensions that must not be ignored in silence.
namespace likeness::test {
namespace {

/// It warns once, and what it bakes into needs no warning.
Json expect_mended(const HandMadeGltf& gltf, const std::string& warning) {
    const LoadedModel loaded = ok(gltf.load());
    EXPECT_THAT(loaded.warnings, ElementsAre(HasSubstr(warning)));
    const auto glb = ok(bake(loaded, loaded.model.default_appearance(), {.keep = {"*"}}));
    const LoadedModel baked = ok(parse_model(glb));
    EXPECT_THAT(baked.warnings, IsEmpty()) << warning;
    EXPECT_EQ(mesh_of(baked.model).positions, mesh_of(loaded.model).positions) << warning;
    return json_of_glb(glb);
}

HandMadeGltf triangle() {
    HandMadeGltf gltf;
    gltf.add_target(2);
    return gltf;
}

TEST(OffSpec, SlipsInTheJsonAreMendedWithAWarning) {
    for (const auto& [pointer, value, warning] : std::vector<std::tuple<std::string, Json, std::string>>{
             {"/asset/version", "2", "asset.version"},
             {"/asset/version", 2.0, "asset.version"},
             {"/scene", 7, "the default scene, 7, does not exist"},
             {"/meshes/0/primitives/0/targets/0/TANGENT", -1, "targets[0].TANGENT is -1"},
             {"/nodes/2/mesh", -1, "nodes[2].mesh is -1"},
             {"/textures", Json::parse(R"([{"sampler": 3}])"), "textures[0].sampler is 3 of"},
             {"/textures", Json::parse(R"([{"source": 9}])"), "textures[0].source is 9 of"},
             {"/nodes/0/mesh", "0", "in quotes"},
             {"/accessors/0/normalized", 0, "normalized is 0"},
             {"/accessors/0/sparse", {{"count", 0}}, "sparse count of 0"},
             {"/bufferViews/0/byteLength", 99999, "ends past its buffer"},
             {"/materials/0/doubleSided", "true", "doubleSided"},
             {"/materials/0/alphaMode", "CUTOUT", "alphaMode"},
             {"/materials/0/normalTexture", {{"index", -1}}, "names no texture"},
             {"/materials/0/emissiveFactor", {0, 0, 0, 1}, "a colour of 4 numbers"},
             {"/materials/0/pbrMetallicRoughness/baseColorFactor", {1, 0, 0}, "a colour of 3 numbers"},
             {"/animations/0/samplers/0/interpolation", "CATMULLROMSPLINE", "played as LINEAR"}}) {
        HandMadeGltf gltf = puppet();
        gltf.json[Json::json_pointer(pointer)] = value;
        expect_mended(gltf, warning);
    }
}

TEST(OffSpec, AnyStrideIsReadAndAValidOneWritten) {
    for (const std::size_t stride : {6, 258}) {
        std::vector<std::int16_t> values(3 * stride / 2);
        values[stride / 2] = 5;
        values[stride + 1] = -7;
        HandMadeGltf gltf = triangle();
        const std::size_t view = gltf.view(values);
        gltf.json["bufferViews"][view]["byteStride"] = stride;
        gltf.json["accessors"][0] = {{"bufferView", view}, {"componentType", 5122}, {"count", 3}, {"type", "VEC3"}};
        EXPECT_THAT(mesh_of(ok(gltf.load()).model).positions,
                    ElementsAre(glm::vec3(0), glm::vec3(5, 0, 0), glm::vec3(0, -7, 0)));
        const Json baked = expect_mended(gltf, "byteStride of " + std::to_string(stride));
        EXPECT_EQ(baked["bufferViews"][0]["byteStride"], 8);
        EXPECT_EQ(baked["accessors"][0]["min"], Json({0, -7, 0}));
        EXPECT_EQ(baked["extensionsRequired"], Json({"KHR_mesh_quantization"}));
    }
}

TEST(OffSpec, AttributesThatAreTooLongOrNotNumbersAreMended) {
    HandMadeGltf gltf = triangle();
    gltf.primitive()["attributes"]["NORMAL"] = gltf.floats({0, 1, 0, NAN, NAN, NAN, 1, 0, 0});
    expect_mended(gltf, "(NORMAL) holds a value that is not a number");
    EXPECT_THAT(mesh_of(ok(gltf.load()).model).normals,
                ElementsAre(glm::vec3(0, 1, 0), glm::vec3(0, 0, 1), glm::vec3(1, 0, 0)));
    gltf = triangle();
    gltf.primitive()["attributes"]["TEXCOORD_0"] = gltf.floats({1, 2, 3, 4, 5, 6, 7, 8}, 2);
    expect_mended(gltf, "4 elements for 3 vertices");
    EXPECT_EQ(mesh_of(ok(gltf.load()).model).uvs.back(), glm::vec2(5, 6));
}

// The right types are those of glTF 2.0, sections 3.7.2.1 and 3.7.2.2.
TEST(OffSpec, AttributesOfTheWrongWidthAreWrittenWithTheRightOne) {
    const std::vector<float> three{1, 0, 0, 0, 1, 0, 0, 0, 1};
    const std::vector<float> four{1, 0, 0, 9, 0, 1, 0, 9, 0, 0, 1, 9};
    const auto type_of = [](const Json& gltf, const std::string& attribute) {
        const std::size_t index = gltf.at(Json::json_pointer("/meshes/0/primitives/0/" + attribute));
        return gltf["accessors"][index]["type"];
    };
    HandMadeGltf gltf = triangle();
    const std::size_t shared = gltf.floats(three);
    gltf.primitive()["attributes"].update(
        {{"NORMAL", gltf.floats(four, 4)}, {"TANGENT", shared}, {"TEXCOORD_0", shared}});
    gltf.primitive()["targets"][0]["TANGENT"] = gltf.floats(four, 4);
    const Json baked = expect_mended(gltf, "components");
    EXPECT_EQ(type_of(baked, "attributes/NORMAL"), "VEC3");
    EXPECT_EQ(type_of(baked, "attributes/TANGENT"), "VEC4");
    EXPECT_EQ(type_of(baked, "attributes/TEXCOORD_0"), "VEC2");
    EXPECT_EQ(type_of(baked, "targets/0/TANGENT"), "VEC3");
    const Model model = ok(gltf.load()).model;
    EXPECT_EQ(mesh_of(model).normals[1], glm::vec3(0, 1, 0));
    EXPECT_EQ(mesh_of(model).tangents[1], glm::vec4(0, 1, 0, 1));
    EXPECT_THAT(mesh_of(model).uvs, ElementsAre(glm::vec2(1, 0), glm::vec2(0, 1), glm::vec2(0, 0)));
}

TEST(OffSpec, FloatJointsAndWeightsThatAreNotNumbersAreMended) {
    HandMadeGltf gltf = triangle();
    gltf.json["nodes"] = Json::parse(R"([{"mesh": 0, "skin": 0, "weights": [null]}, {"children": [2]}, {}])");
    gltf.json["skins"] = Json::parse(R"([{"joints": [1, 2], "skeleton": 9}])");
    gltf.primitive()["attributes"]["JOINTS_0"] = gltf.floats({0, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0}, 4);
    gltf.primitive()["attributes"]["WEIGHTS_0"] = gltf.floats({1, 0, 0, 0, 1, 0, 0, 0, NAN, NAN, 0, 0}, 4);
    const LoadedModel loaded = ok(gltf.load());
    EXPECT_THAT(loaded.warnings,
                ::testing::UnorderedElementsAre(HasSubstr("joints of 32 bits"), HasSubstr("(WEIGHTS_0)"),
                                                HasSubstr("skeleton is 9"), HasSubstr("weight of null")));
    EXPECT_EQ(mesh_of(loaded.model).joints[2], glm::u16vec4(1, 0, 0, 0));
    EXPECT_EQ(mesh_of(loaded.model).joint_weights[2], glm::vec4(1, 0, 0, 0));
    const Json baked = json_of_glb(ok(bake(loaded, loaded.model.default_appearance())));
    const std::size_t joints = baked["meshes"][0]["primitives"][0]["attributes"]["JOINTS_0"];
    EXPECT_EQ(baked["accessors"][joints]["componentType"], 5123);
    EXPECT_FALSE(baked["skins"][0].contains("skeleton"));
}

TEST(OffSpec, WrappedBase64AndLatinOneNamesOpen) {
    HandMadeGltf gltf = triangle();
    gltf.json["buffers"][0]["uri"] = gltf.json["buffers"][0]["uri"].get<std::string>().insert(50, "\r\n");
    expect_mended(gltf, "line breaks");
    std::string text = triangle().json.dump();
    text.replace(text.find("Tri"), 3, "T\xEAte");
    const LoadedModel loaded = ok(parse_model({detail::bytes_of(text).begin(), detail::bytes_of(text).end()}));
    EXPECT_THAT(loaded.warnings, ElementsAre(HasSubstr("not UTF-8")));
    EXPECT_EQ(mesh_of(loaded.model).name, "T\uFFFDte");
}

TEST(OffSpec, WhatChangesNothingIsTidiedInSilence) {
    HandMadeGltf gltf = triangle();
    gltf.json["buffers"][0].erase("byteLength");
    gltf.json["accessors"][0]["min"] = {9, 9, 9};
    gltf.json["cameras"] = gltf.json["nodes"][0]["extensions"] = Json::array();
    gltf.json["nodes"][0]["name"] = nullptr;
    gltf.json["nodes"][0]["rotation"] = {0, 2, 0, 0};
    gltf.json["nodes"][1]["weights"] = {1};
    gltf.json["accessors"][0]["normalized"] = true;
    gltf.primitive()["targets"][0]["NORMAL"] = 1;
    gltf.json["meshes"][0]["extensions"]["ACME_undeclared"] = Json::object();
    const LoadedModel loaded = ok(gltf.load());
    EXPECT_THAT(loaded.warnings, IsEmpty());
    const Json baked = json_of_glb(ok(bake(loaded, loaded.model.default_appearance(), {.keep = {"*"}})));
    EXPECT_EQ(baked["nodes"][0], Json({{"mesh", 0}, {"rotation", {0, 1, 0, 0}}}));
    EXPECT_FALSE(baked.contains("cameras"));
    EXPECT_FALSE(baked["nodes"][1].contains("weights"));
    EXPECT_FALSE(baked["accessors"][0].contains("normalized"));
    EXPECT_FALSE(baked["meshes"][0]["primitives"][0]["targets"][0].contains("NORMAL"));
    EXPECT_EQ(baked["extensionsUsed"], Json({"ACME_undeclared"}));
    EXPECT_EQ(baked["accessors"][0]["min"], Json({0, 0, 0}));
    EXPECT_EQ(baked["accessors"][1]["max"], Json({0, 0, 2}));
}

TEST(Extensions, AnInvisibleNodeHidesItsBranchAlsoOnceWritten) {
    HandMadeGltf gltf;
    gltf.json["nodes"] = Json::parse(R"([{"mesh": 0, "children": [1]},
        {"children": [2], "extensions": {"KHR_node_visibility": {"visible": false}}}, {"mesh": 0}])");
    const Model model = ok(gltf.load()).model;
    for (const Model& each : {model, ok(parse_model(ok(write_glb(model)))).model}) {
        EXPECT_TRUE(each.is_visible(each.default_appearance(), 0));
        EXPECT_FALSE(each.is_visible(each.default_appearance(), 2));
    }
}

TEST(Extensions, OneThatIsRequiredIsReadOrWarnedOf) {
    HandMadeGltf gltf;
    gltf.json["extensionsRequired"] = {"KHR_mesh_quantization", "KHR_materials_transmission"};
    EXPECT_THAT(ok(gltf.load()).warnings, ElementsAre(HasSubstr("requires KHR_materials_transmission")));
    gltf = HandMadeGltf();
    gltf.json["nodes"][0]["extensions"]["EXT_mesh_gpu_instancing"]["attributes"]["TRANSLATION"] = 0;
    EXPECT_THAT(ok(gltf.load()).warnings, ElementsAre(HasSubstr("EXT_mesh_gpu_instancing")));
}

}  // namespace
}  // namespace likeness::test
