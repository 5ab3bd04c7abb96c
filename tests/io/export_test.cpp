#include <likeness/io/export.hpp>

#include "io/gltf_files.hpp"
#include "io/write/write_parts.hpp"
#include "support/mannequin.hpp"

namespace likeness::test {
namespace {

LoadedModel mannequin_with(const std::function<void(detail::Json&)>& amend, const Physique& physique = {}) {
    Mannequin figure(rig_styles()[0], physique);
    const std::uint32_t head = *figure.bones[HumanBone::head];
    // A joint 0.1 behind the head, which holds the first vertex, and a node 0.3 below that.
    figure.data.nodes.push_back({"Tail", head, glm::translate(glm::mat4(1), {0, 0, -0.1F})});
    const auto tail = static_cast<std::uint32_t>(figure.data.nodes.size() - 1);
    figure.data.nodes.push_back({"Tip", tail, glm::translate(glm::mat4(1), {0, -0.3F, 0})});
    Skin& skin = figure.data.skins[0];
    Mesh& mesh = figure.data.meshes[0];
    mesh.joints[0] = {skin.joints.size(), 0, 0, 0};
    mesh.joint_weights[0] = {1, 0, 0, 0};
    skin.joints.push_back(tail);
    skin.inverse_binds.push_back(glm::inverse(figure.world[head] * figure.data.nodes[tail].transform));
    add_target(mesh, "shut", [](glm::vec3 p) { return glm::vec3(0, p.y > 1.6F ? -0.01F : 0, 0); });
    mesh.weights.clear();
    figure.data.materials = {{.name = "Toon"}};
    mesh.primitives[0].material = 0;
    return ok(parse_model(detail::write_model(figure.model(), amend)));
}

std::size_t node_called(const auto& root, std::string_view name) {
    const auto& nodes = root["nodes"];
    const auto found =
        std::find_if(nodes.begin(), nodes.end(), [&](const auto& node) { return node["name"] == name; });
    return static_cast<std::size_t>(found - nodes.begin());
}

Exported as_vrm(const LoadedModel& loaded, std::vector<MetaValue> meta = {}) {
    return ok(export_character(loaded, loaded.model.default_appearance(),
                               {.format = ExportFormat::vrm, .meta = std::move(meta)}));
}

TEST(Export, RefusesBadMetaAndAVrmOfNoHumanoid) {
    const LoadedModel loaded = ok(puppet().load());
    const auto refusal = [&](const ExportOptions& options) {
        return why(export_character(loaded, loaded.model.default_appearance(), options));
    };
    EXPECT_THAT(refusal({.format = ExportFormat::vrm}), HasSubstr("no humanoid skeleton"));
    EXPECT_THAT(refusal({.meta = {{"autors", "Ada"}}}), HasSubstr(R"("authors")"));
    EXPECT_THAT(refusal({.meta = {{"commercialUsage", "yes"}}}), HasSubstr("personalNonProfit"));
    EXPECT_THAT(refusal({.meta = {{"name", "\xff"}}}), HasSubstr("not UTF-8"));
}

TEST(Export, AnyHumanoidBecomesAVrmWithWhatTheStandardRequires) {
    const LoadedModel loaded = mannequin_with([](detail::Json& root) {
        root["asset"]["copyright"] = "The makers";
        root["extras"]["likeness"]["aliases"] = {{"eyeBlinkLeft", {{"shut", 0.5}}},
                                                 {"eyeBlinkRight", {{"shut", 0.5}}}};
    });
    const Json root =
        json_of_glb(as_vrm(loaded, {{"author", "Ada"}, {"authors", "Bo"}, {"allowredistribution", "True"}}).bytes);
    const Json& vrm = root["extensions"]["VRMC_vrm"];
    EXPECT_EQ(vrm["meta"],
              Json::parse(R"({"authors": ["Ada", "Bo"], "allowRedistribution": true, "name": "Character",
        "copyrightInformation": "The makers", "licenseUrl": "https://vrm.dev/licenses/1.0/"})"));
    for (const char* bone : {"hips", "spine", "head", "leftUpperLeg", "rightFoot", "leftHand", "rightLowerArm"}) {
        EXPECT_TRUE(vrm["humanoid"]["humanBones"].contains(bone)) << bone;
    }
    EXPECT_THAT(vrm["expressions"]["preset"]["blink"]["morphTargetBinds"], SizeIs(2));
    EXPECT_EQ(vrm["expressions"]["preset"]["blinkRight"]["morphTargetBinds"][0],
              (Json{{"node", node_called(root, "Character")}, {"index", 1}, {"weight", 1}}));
    EXPECT_EQ(root["meshes"][0]["extras"]["targetNames"][1], "eyeBlinkRight");
}

TEST(Export, AVrm0KeepsItsLicenceExpressionsToonAndSprings) {
    const LoadedModel loaded = mannequin_with([](detail::Json& root) {
        root["extensions"]["VRM"] = detail::Json::parse(R"({
            "meta": {"title": "Kit", "author": "Ada", "licenseName": "CC_BY_NC_ND", "commercialUssageName": "Allow"},
            "blendShapeMaster": {"blendShapeGroups": [
                {"name": "Joy", "presetName": "joy", "isBinary": true, "binds": [{"mesh": 0, "index": 2, "weight": 40}]}]},
            "materialProperties": [{"name": "Toon", "shader": "VRM/MToon", "vectorProperties": {"_ShadeColor": [1, 0, 0, 1]},
                "floatProperties": {"_ShadeShift": 0, "_ShadeToony": 0.5, "_OutlineWidthMode": 1, "_OutlineWidth": 0.5}}],
            "secondaryAnimation": {"colliderGroups": [{"colliders": [{"offset": {"x": 0, "y": 0, "z": 0.25}, "radius": 0.5}]}],
                                   "boneGroups": [{"stiffiness": 2, "colliderGroups": [0]}]}})");
        detail::Json& springs = root["extensions"]["VRM"]["secondaryAnimation"];
        springs["boneGroups"][0]["bones"] = {node_called(root, "Tail")};
        springs["colliderGroups"][0]["node"] = node_called(root, "Tip");
    });
    const Exported exported = as_vrm(loaded);
    const Json root = json_of_glb(exported.bytes);
    const Json& vrm = root["extensions"]["VRMC_vrm"];
    EXPECT_EQ(vrm["meta"]["name"], "Kit");
    EXPECT_EQ(vrm["meta"]["commercialUsage"], "personalNonProfit");
    EXPECT_EQ(vrm["meta"]["otherLicenseUrl"], "https://creativecommons.org/licenses/by-nc-nd/4.0/");
    EXPECT_THAT(exported.warnings, Contains(HasSubstr("prohibits sharing a modified version")));
    EXPECT_EQ(vrm["expressions"]["preset"]["happy"]["morphTargetBinds"][0]["weight"], 0.4);
    EXPECT_EQ(vrm["expressions"]["preset"]["happy"]["isBinary"], true);

    // Its ramp runs from 0 to 0.5, and MToon 1.0's from -1 + toony - shift to 1 - toony - shift.
    const Json& mtoon = root["materials"][0]["extensions"]["VRMC_materials_mtoon"];
    EXPECT_EQ(mtoon["shadingToonyFactor"], 0.75);
    EXPECT_EQ(mtoon["shadingShiftFactor"], -0.25);
    EXPECT_EQ(mtoon["shadeColorFactor"], Json::array({1, 0, 0}));
    EXPECT_EQ(mtoon["outlineWidthFactor"], 0.005);

    const Json& springs = root["extensions"]["VRMC_springBone"];
    ASSERT_THAT(springs["springs"][0]["joints"], SizeIs(2));
    EXPECT_EQ(springs["springs"][0]["joints"][0]["node"], node_called(root, "Tail"));
    EXPECT_EQ(springs["springs"][0]["joints"][0]["stiffness"], 2);
    EXPECT_NEAR(
        root["nodes"][springs["springs"][0]["joints"][1]["node"].get<std::size_t>()]["translation"][1].get<float>(),
        -0.3F, 1e-5F);
    EXPECT_EQ(springs["colliders"][0]["node"], node_called(root, "Tail"));
    const Json& offset = springs["colliders"][0]["shape"]["sphere"]["offset"];
    EXPECT_TRUE(is_near({offset[0], offset[1], offset[2]}, {0, -0.3F, -0.25F}));

    const LoadedModel again = ok(parse_model(exported.bytes));
    const Json second = json_of_glb(as_vrm(again).bytes);
    EXPECT_EQ(second["extensions"]["VRMC_vrm"]["meta"], vrm["meta"]);
    EXPECT_EQ(second["materials"][0]["extensions"]["VRMC_materials_mtoon"], mtoon);
    EXPECT_THAT(second["extensions"]["VRMC_springBone"]["springs"][0]["joints"], SizeIs(2));
    EXPECT_THAT(
        ok(export_character(again, again.model.default_appearance(), {{.joints = 15}, ExportFormat::vrm})).warnings,
        Contains(HasSubstr("the swing of 1 spring bone")));
    EXPECT_THAT(ok(export_character(again, again.model.default_appearance())).warnings,
                Contains(HasSubstr("a GLB has no place")));
}

}  // namespace
}  // namespace likeness::test
