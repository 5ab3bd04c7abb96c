#include <likeness/io/add_on.hpp>
#include <likeness/io/conform.hpp>

#include "io/gltf_files.hpp"
#include "support/dressed.hpp"
#include "support/layered.hpp"

namespace likeness::test {
namespace {

/// Two legs 2 cm apart. Only the left has the target "step", and each has a joint of its own.
LoadedModel legs() {
    Mesh mesh = tube(0.1F, 0, 1, 6, 0.11F);
    const Mesh right = tube(0.1F, 0, 1, 6, -0.11F);
    for (const std::uint32_t vertex : right.primitives[0].indices) {
        mesh.primitives[0].indices.push_back(vertex + static_cast<std::uint32_t>(right.positions.size()));
    }
    mesh.positions.insert(mesh.positions.end(), right.positions.begin(), right.positions.end());
    mesh.normals.clear();
    for (const glm::vec3& position : mesh.positions) {
        mesh.joints.emplace_back(position.x > 0 ? 0 : 1, 0, 0, 0);
        mesh.joint_weights.emplace_back(1, 0, 0, 0);
    }
    add_target(mesh, "step", [](glm::vec3 p) { return glm::vec3(0, 0, p.x > 0 ? 0.5F : 0); });
    add_target(mesh, "lift", [](glm::vec3) { return glm::vec3(0, 0.1F, 0); });
    mesh.weights = {0, 1};
    ModelData data = data_of({mesh});
    data.nodes = {{.name = "Body", .mesh = 0, .skin = 0}, {"left"}, {"right"}};
    data.skins = {{{1, 2}, {glm::mat4(1), glm::mat4(1)}}};
    data.clips = {{"walk", {{"step", {{0, 0}, {1, 1}}}}}};
    return ok(parse_model(ok(write_glb(ok(Model::create(data))))));
}

TEST(Conform, RefusesAGarmentInOtherUnits) {
    EXPECT_THAT(why(conform(legs(), ok(Model::create(data_of({tube(11, 20, 90, 3)}))), "trousers")),
                HasSubstr("same units"));
}

TEST(Conform, ATrouserLegFollowsItsOwnLegThoughTheOtherIsNearer) {
    const Mesh trouser = tube(0.116F, 0.3F, 0.9F, 5, 0.11F);
    const Model dressed =
        ok(parse_model(ok(conform(legs(), ok(Model::create(data_of({trouser}))), "trousers")))).model;
    Appearance look = dressed.default_appearance();
    EXPECT_EQ(ok(look.part("trousers"))->name, "trousers");
    EXPECT_EQ(dressed.clips()[0].tracks.size(), 4);
    ok(look.shapes().set("step", 1));
    const Mesh& worn = mesh_of(dressed, 3);
    const Reference stepped(worn, look.shapes().weights().of_node(3));
    for (std::size_t i = 0; i < trouser.positions.size(); ++i) {
        ASSERT_TRUE(is_near(stepped.positions[i], trouser.positions[i] + glm::vec3(0, 0, 0.5F))) << i;
        ASSERT_TRUE(worn.joints[i].x == 0 && worn.joint_weights[i].x == 1) << i;
    }
}

LoadedModel as_file(ModelData data) {
    return ok(parse_model(ok(write_glb(model_of(std::move(data))))));
}

/// A triangle in front of tube_body(), with much that a Model does not hold.
HandMadeGltf badge() {
    HandMadeGltf gltf;
    gltf.primitive()["attributes"] = {{"POSITION", gltf.floats({0, 1, 0.21F, 0.1F, 1, 0.21F, 0, 1.1F, 0.21F})},
                                      {"TEXCOORD_0", gltf.floats({0, 0, 1, 0, 0, 1}, 2)},
                                      {"_WIND", gltf.floats({1, 2, 3}, 1)}};
    gltf.primitive()["material"] = 0;
    gltf.add_target(0.001F);
    gltf.json.merge_patch(Json::parse(R"({
        "asset": {"copyright": "Ann"}, "extensionsUsed": ["KHR_materials_sheen", "KHR_lights_punctual"],
        "extensions": {"KHR_lights_punctual": {"lights": [{"type": "point"}]}},
        "nodes": [{"name": "Badge", "mesh": 0, "extras": {"price": 5}}], "textures": [{"source": 0}],
        "materials": [{"name": "Silk", "extensions": {"KHR_materials_sheen": {"sheenColorTexture": {"index": 0}}}}]})"));
    gltf.json["images"] = {{{"uri", HandMadeGltf::data_uri(flat_image("", 2, {1, 2, 3, 255}).bytes)}}};
    gltf.json["meshes"][0]["extras"]["targetNames"] = {"curl"};
    return gltf;
}

TEST(Conform, EveryWayOfWritingAGarmentKeepsWhatItsFileHolds) {
    const LoadedModel body = as_file(tube_body());
    const LoadedModel garment = ok(badge().load());
    const LoadedModel dressed = ok(add_to(body, {&garment, 1}));
    std::vector<std::string> warnings;
    for (const std::vector<std::byte>& glb :
         {ok(conform(body, garment, "test", {.warnings = &warnings})),
          ok(conform(body, garment, "test", {.warnings = &warnings, .add_on = true})),
          ok(bake(dressed, wearing(dressed.model, {{"Badge", "Badge"}}),
                  {.keep = {"curl"}, .warnings = &warnings}))}) {
        Json file = json_of_glb(glb);
        Json node =
            *std::ranges::find(file["nodes"], "Badge", [](const Json& each) { return each.value("name", ""); });
        Json& mesh = file["meshes"][node["mesh"].get<std::size_t>()];
        EXPECT_EQ(file["asset"]["copyright"], "Ann");
        EXPECT_EQ(node["extras"]["price"], 5);
        EXPECT_EQ(mesh["extras"]["targetNames"][0], "curl");
        EXPECT_TRUE(mesh["primitives"][0]["attributes"].contains("_WIND"));
        EXPECT_EQ(file["materials"].back()["extensions"]["KHR_materials_sheen"]["sheenColorTexture"]["index"], 0);
        EXPECT_EQ(file["extensionsUsed"], Json::array({"KHR_materials_sheen"}));
        EXPECT_EQ(ok(parse_model(glb)).model.images()[0].bytes, garment.model.images()[0].bytes);
    }
    EXPECT_THAT(warnings, testing::AllOf(SizeIs(3), testing::Each(HasSubstr("KHR_lights_punctual"))));
}

TEST(Conform, AMirroredGarmentStillFacesOutward) {
    ModelData shirt = tube_garment("Shirt", 0.21F, 0.6F, 1.4F);
    shirt.nodes[0].transform[0].x = -1;
    const Model dressed = ok(parse_model(ok(conform(as_file(tube_body()), model_of(shirt), "shirt")))).model;
    const Mesh& worn = mesh_of(dressed, node_named(dressed, "Shirt"));
    const auto corner = [&](std::size_t i) { return worn.positions[worn.primitives[0].indices[i]]; };
    EXPECT_GT(glm::dot(glm::cross(corner(1) - corner(0), corner(2) - corner(0)), corner(0)), 0);
    EXPECT_EQ(faces_drawn(dressed, dressed.default_appearance(), "Body", 0.8F, 1.2F), 0);
}

TEST(Conform, AnAddOnHoldsNoneOfTheBodysTargetsAndFollowsThemAllTheSame) {
    const LoadedModel body = as_file(tube_body());
    const Model shirt = model_of(tube_garment("Shirt", 0.21F, 0.6F, 1.4F));
    const Model written = ok(parse_model(ok(conform(body, shirt, "tee", {.part = "top", .add_on = true})))).model;
    EXPECT_THAT(written.meshes()[0].source().targets, IsEmpty());
    for (const Model& item : {written, ok(parse_model(ok(pack_model(written)))).model}) {
        const Model dressed = ok(body.model.with(item));
        EXPECT_THAT(worn_by(dressed.default_appearance()), ElementsAre("top=none"));
        Appearance look = wearing(dressed, {{"top", "tee"}});
        EXPECT_EQ(faces_drawn(dressed, look, "Body", 0.8F, 1.2F), 0);
        ok(look.shapes().set("belly", 1));
        const std::uint32_t node = node_named(dressed, "Shirt");
        const Reference swollen(mesh_of(dressed, node), look.shapes().weights().of_node(node));
        EXPECT_NEAR(std::hypot(swollen.positions[0].x, swollen.positions[0].z), 0.31, 0.005);
    }
}

TEST(Conform, AVrmsTablesGainTheGarment) {
    HandMadeGltf body;
    body.add_target(1);
    body.json["meshes"][0]["extras"]["targetNames"] = {"aa"};
    HandMadeGltf old = body;
    body.json["extensions"] = Json::parse(R"({"VRMC_vrm": {"meta": {"modification": "allowModification"},
        "expressions": {"preset": {"aa": {"morphTargetBinds": [{"node": 0, "index": 0, "weight": 1}]}}}}})");
    old.json["extensions"] = Json::parse(R"({"VRM": {"meta": {"licenseName": "CC0"}, "materialProperties": [],
        "blendShapeMaster": {"blendShapeGroups": [{"presetName": "a", "binds": [{"mesh": 0, "index": 0}]}]}}})");
    const LoadedModel garment = ok(badge().load());
    Json file = json_of_glb(ok(conform(ok(body.load()), garment, "badge", {})));
    EXPECT_EQ(file["extensions"]["VRMC_vrm"]["expressions"]["preset"]["aa"]["morphTargetBinds"][1],
              Json::parse(R"({"node": 1, "index": 1, "weight": 1})"));
    file = json_of_glb(ok(conform(ok(old.load()), garment, "badge", {})));
    EXPECT_EQ(file["extensions"]["VRM"]["blendShapeMaster"]["blendShapeGroups"][0]["binds"][1],
              Json::parse(R"({"mesh": 1, "index": 1})"));
    EXPECT_EQ(file["extensions"]["VRM"]["materialProperties"][0]["name"], "Silk");
}

}  // namespace
}  // namespace likeness::test
