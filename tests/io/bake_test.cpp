#include "io/gltf_files.hpp"

namespace likeness::test {
namespace {

class Baking : public ::testing::Test {
protected:
    Model baked(const BakeOptions& options = {}) {
        const auto glb = ok(bake(loaded_, look_, options));
        json_ = json_of_glb(glb);
        return ok(parse_model(glb)).model;
    }
    void open(const HandMadeGltf& gltf) {
        loaded_ = ok(gltf.load());
        look_ = loaded_.model.default_appearance();
    }
    void set(const char* parameter, float value) { ok(look_.shapes().set(parameter, value)); }

    LoadedModel loaded_ = ok(puppet().load());
    Appearance look_ = loaded_.model.default_appearance();
    Json json_;
};

TEST_F(Baking, RefusesAGlobThatMatchesNothingAndAnotherModelsAppearance) {
    EXPECT_THAT(why(bake(loaded_, look_, {.keep = {"blnk"}})), HasSubstr("did you mean \"blink\""));
    EXPECT_THAT(why(bake(loaded_, {})), HasSubstr("not of this model"));
}

TEST_F(Baking, FoldsTargetsInAndLeavesNothingOfThem) {
    set("eye", -1);
    set("age", 1);
    const Model model = baked();
    EXPECT_EQ(mesh_of(model).positions[4], glm::vec3(0, 2, -0.25F));
    EXPECT_EQ(mesh_of(model).positions[0], glm::vec3(0, 0, 0.125F));
    EXPECT_THAT(list(model.default_appearance().shapes().names()), IsEmpty());
    EXPECT_EQ(
        json_["accessors"][json_["meshes"][0]["primitives"][0]["attributes"]["POSITION"].get<std::size_t>()]["min"],
        Json({0, 0, -0.25}));
    EXPECT_EQ(json_["accessors"].size(), 8) << "four attributes, indices, bind matrices, and one sampler's two";
    EXPECT_EQ(json_["animations"].size(), 1);
    EXPECT_EQ(json_["materials"], puppet().json["materials"]);
    EXPECT_EQ(json_["extensions"]["VRMC_vrm"]["expressions"]["preset"]["blink"], Json::object());
}

TEST_F(Baking, KeptTargetsStayLiveWithTheirCorrectivesClipsAndBinds) {
    set("eye", 0.5F);
    set("blink", 0.25F);
    const Model model = baked({.keep = {"bl?nk"}});
    EXPECT_EQ(mesh_of(model).positions[5], glm::vec3(1, 2, 0)) << "not applied twice";
    EXPECT_THAT(mesh_of(model).weights, ElementsAre(0.25F, 0.125F));
    MorphShapes shapes = model.default_appearance().shapes();
    EXPECT_THAT(list(shapes.names()), ElementsAre("blink"));
    ok(shapes.set("blink", 1));
    EXPECT_EQ(effective(shapes).of_node(0).weights[1], 0.5F) << "the frozen eye is a constant";
    EXPECT_EQ(evaluate(model.clips()[0].tracks[0], 1), 1.25F) << "the clip plays on top of the look";
    EXPECT_EQ(json_["extensions"]["VRMC_vrm"]["expressions"]["preset"]["blink"]["morphTargetBinds"][0]["index"], 0);
    EXPECT_THAT(mesh_of(baked({.keep = {"eye_small"}})).targets, SizeIs(3)) << "both halves, and what they drive";
}

TEST_F(Baking, DropsCorrectivesThatCannotMoveAndWarnsOfTheRest) {
    std::vector<std::string> warnings;
    set("eye", -1);
    EXPECT_THAT(mesh_of(baked({.keep = {"blink*"}, .warnings = &warnings})).targets, SizeIs(1));
    EXPECT_THAT(warnings, Not(Contains(HasSubstr("corrective"))));
    EXPECT_THAT(mesh_of(baked({.keep = {"blink", "blink_on_large_eye"}})).targets, SizeIs(2)) << "it is asked for";
    set("eye", 1);
    EXPECT_THAT(mesh_of(baked({.keep = {"blink*"}, .warnings = &warnings})).targets, SizeIs(2));
    EXPECT_THAT(warnings,
                Contains(HasSubstr("a plain engine will not drive the corrective \"blink_on_large_eye\"")));
}

TEST_F(Baking, TakesAPackedModel) {
    loaded_ = ok(parse_model(ok(pack_model(loaded_.model))));
    look_ = loaded_.model.default_appearance();
    EXPECT_THAT(why(bake(loaded_, {})), HasSubstr("not of this model"));
    set("eye", -1);
    set("age", 1);
    set("tall", 1);
    ok(look_.set_part("hat", "cone"));
    ok(look_.set_color("felt", {255, 0, 0}));
    const Model model = baked({.keep = {"blink"}});
    EXPECT_EQ(mesh_of(model).positions[4], glm::vec3(0, 2.5F, -0.25F));
    EXPECT_EQ(mesh_of(model).positions[0], glm::vec3(0, 0, 0.125F));
    EXPECT_THAT(mesh_of(model).primitives[0].indices, ElementsAre(0, 1, 3, 0, 3, 2));
    EXPECT_THAT(list(model.default_appearance().shapes().names()), ElementsAre("blink"));
    EXPECT_EQ(model.nodes()[3].transform[3].y, 1.5F);
    EXPECT_EQ(model.materials()[1].base_color, glm::vec4(1, 0, 0, 1));
}

TEST_F(Baking, APosePlaysOnTopOfTheLook) {
    set("eye", 1);
    const ClipSample wink{loaded_.model.clips().data(), 0.5F};
    const AnimationLayer layer{{&wink, 1}};
    const Model model = baked({.pose = {&layer, 1}});
    EXPECT_EQ(mesh_of(model).positions[4].z, 0.5F);
    EXPECT_EQ(mesh_of(model).positions[5], glm::vec3(1, 1.9375F, 0.125F));
}

TEST_F(Baking, WritesPartsAndColours) {
    EXPECT_EQ(baked().nodes()[1].mesh, no_index);
    EXPECT_EQ(json_["meshes"].size(), 1);
    ok(look_.set_part("hat", "cone"));
    ok(look_.set_color("felt", {255, 0, 0}));
    const Model model = baked();
    EXPECT_THAT(mesh_of(model).primitives[0].indices, ElementsAre(0, 1, 3, 0, 3, 2));
    EXPECT_THAT(mesh_of(model, 1).positions, SizeIs(3));
    EXPECT_EQ(model.materials()[1].base_color, glm::vec4(1, 0, 0, 1));
}

TEST_F(Baking, MovesJointsTheirBindMatricesAndTheirTranslationTracks) {
    set("tall", 1);
    const auto glb = ok(bake(loaded_, look_));
    const Model model = ok(parse_model(glb)).model;
    EXPECT_EQ(model.nodes()[3].transform[3].y, 1.5F);
    EXPECT_EQ(model.skins()[0].inverse_binds[1][3].y, -1.5F);
    const std::array shifted_keys{0.0F, 1.5F, 0.0F, 0.0F, 1.5F, 1.0F};
    EXPECT_THAT(std::string(detail::as_text(glb)),
                HasSubstr(std::string(detail::as_text(std::as_bytes(std::span(shifted_keys))))));
}

TEST_F(Baking, SplitsAMeshThatNodesShapeDifferentlyAndFoldsAnyAttribute) {
    HandMadeGltf gltf;
    gltf.add_target(2);
    gltf.primitive()["attributes"]["TEXCOORD_1"] = gltf.primitive()["targets"][0]["TEXCOORD_1"] =
        gltf.floats({0, 0, 0, 0, 1, 2}, 2);
    gltf.primitive()["attributes"]["NORMAL"] = gltf.floats({0, 0, 1, 0, 0, 1, 0, 0, 1});
    gltf.json["nodes"] = {{{"mesh", 0}, {"weights", {0.5}}}, {{"mesh", 0}}, {{"mesh", 0}}};
    open(gltf);
    const Model model = baked({.recompute_normals = true});
    EXPECT_EQ(model.meshes().size(), 2);
    EXPECT_EQ(mesh_of(model, 0).second_uvs[2], glm::vec2(1.5F, 3));
    EXPECT_TRUE(is_near(mesh_of(model, 0).normals[0], {0, -0.70711F, 0.70711F}, 1e-4F));
    EXPECT_EQ(mesh_of(model, 2).positions[2].z, 0);
}

TEST_F(Baking, KeepsWhatAnUnknownExtensionPointsAt) {
    HandMadeGltf gltf;
    gltf.add_target(2);
    const std::size_t accessor = gltf.floats({42}, 1);
    const std::size_t view = gltf.view<char>({'k', 'e', 'e', 'p', '!'});
    gltf.json["extensionsUsed"] = {"ACME_data"};
    gltf.json["extensions"]["ACME_data"] = {{"accessor", accessor}, {"view", view}};
    open(gltf);
    baked();
    EXPECT_EQ(json_["extensions"], gltf.json["extensions"]);
    EXPECT_EQ(json_["accessors"][accessor]["type"], "SCALAR");
    EXPECT_EQ(json_["bufferViews"][json_["accessors"][accessor]["bufferView"].get<std::size_t>()]["byteLength"], 4);
    EXPECT_EQ(json_["bufferViews"][view]["byteLength"], 5);
}

TEST_F(Baking, KeepsTheMeshesAnimationsAndSharedAccessorsThatAnUnknownExtensionPointsAt) {
    HandMadeGltf gltf = puppet();
    gltf.json["meshes"].push_back(gltf.json["meshes"][1]);
    gltf.json["meshes"][2]["name"] = "collider";
    const Json second_clip = gltf.json["animations"][1]["name"];
    gltf.json["extensions"]["ACME_physics"] = {{"mesh", 2}, {"positions", 0}, {"play", "/animations/1"}};
    open(gltf);
    set("age", 1);
    baked();
    EXPECT_EQ(json_["meshes"][2]["name"], "collider") << "though the hat before it is hidden";
    EXPECT_EQ(json_["animations"][1]["name"], second_clip) << "though the clip before it has nothing left to move";
    EXPECT_EQ(json_["accessors"][0]["min"], Json({0, 0, 0})) << "though the body has new positions";
}

TEST_F(Baking, KeepsAMeshThatAnAnimationPointsInto) {
    HandMadeGltf gltf = puppet();
    gltf.json["meshes"].push_back(gltf.json["meshes"][1]);
    gltf.json["meshes"][2]["extras"]["glow"] = 0;
    const std::size_t keys = gltf.floats({0, 1}, 1);
    gltf.json["animations"][0]["samplers"] = {{{"input", keys}, {"output", keys}}};
    gltf.json["animations"][0]["channels"] = Json::parse(R"([{"sampler": 0, "target": {"path": "pointer",
        "extensions": {"KHR_animation_pointer": {"pointer": "/meshes/2/extras/glow"}}}}])");
    open(gltf);
    baked();
    EXPECT_TRUE(json_.contains(Json::json_pointer("/meshes/2/extras/glow"))) << "though the hat is hidden";
}

TEST_F(Baking, RecomputedNormalsAgreeWhereTwoMeshesMeet) {
    // Two cones, base to base. Their shared ring has outward normals, which neither cone alone would give it.
    ModelData data = data_of({tube(1, 0, 1, 2), tube(1, -1, 0, 2)});
    for (Mesh& mesh : data.meshes) {
        add_target(mesh, "taper", [](glm::vec3 at) { return glm::vec3(at.x, 0, at.z) * -0.5F * std::abs(at.y); });
    }
    for (glm::vec3& position : data.meshes[1].positions) {
        position.y += 5;
    }
    data.nodes[1].transform[3].y = -5;
    loaded_ = ok(parse_model(ok(write_glb(ok(Model::create(data))))));
    look_ = loaded_.model.default_appearance();
    set("taper", 1);
    const Model model = baked({.recompute_normals = true});
    EXPECT_TRUE(is_near(mesh_of(model, 0).normals[0], {0, 0, 1}, 1e-3F));
    EXPECT_TRUE(is_near(mesh_of(model, 1).normals[16], {0, 0, 1}, 1e-3F));
    EXPECT_GT(mesh_of(model, 0).normals[16].y, 0.4F) << "the free rim follows its slope of 1 in 2";
}

}  // namespace
}  // namespace likeness::test
