#include <likeness/io/conform.hpp>

#include "io/gltf_files.hpp"

namespace likeness::test {
namespace {

/// Its first target is bound to the expression "aa", and its second is not.
HandMadeGltf vrm(int version) {
    HandMadeGltf gltf;
    gltf.add_target(1);
    gltf.add_target(2);
    gltf.json["meshes"][0]["extras"]["targetNames"] = {"wobble", "belly"};
    gltf.json["materials"] =
        Json::parse(R"([{"name": "hair", "pbrMetallicRoughness": {"baseColorFactor": [1, 0.5, 0, 1]}}])");
    gltf.json["extensions"] =
        Json::parse(version == 0 ? R"({"VRM": {"meta": {"licenseName": "CC0"},
        "blendShapeMaster": {"blendShapeGroups": [{"presetName": "a", "binds": [{"mesh": 0, "index": 0}]}]}}})"
                                 : R"({"VRMC_vrm": {"meta": {"modification": "allowModification"},
        "expressions": {"preset": {"aa": {"morphTargetBinds": [{"node": 0, "index": 0}]}}}}})");
    return gltf;
}

std::vector<std::string> bake_warnings(const HandMadeGltf& gltf, const std::vector<std::string>& keep) {
    const LoadedModel loaded = ok(gltf.load());
    std::vector<std::string> warnings;
    ok(bake(loaded, loaded.model.default_appearance(), {.keep = keep, .warnings = &warnings}));
    return warnings;
}

Json baked_blue(const HandMadeGltf& gltf) {
    const LoadedModel loaded = ok(gltf.load());
    Appearance look = loaded.model.default_appearance();
    ok(look.set_color("hair", {0, 255, 255}));
    return json_of_glb(ok(bake(loaded, look)));
}

glm::vec3 rgb(const Json& list) {
    return {list[0], list[1], list[2]};
}

TEST(Vrm, BoundTargetsAreExpressionsAlsoOncePackedOrWritten) {
    for (const int version : {0, 1}) {
        const LoadedModel loaded = ok(vrm(version).load());
        EXPECT_THAT(unheld_by_model(loaded), ElementsAre(HasSubstr("expressions")));
        for (const Model& model : {loaded.model, ok(parse_model(ok(pack_model(loaded.model)))).model,
                                   ok(parse_model(ok(write_glb(loaded.model)))).model}) {
            const MorphShapes& shapes = model.default_appearance().shapes();
            EXPECT_TRUE(shapes.find("wobble")->expression);
            EXPECT_EQ(shapes.find("wobble")->group, "Speech");
            EXPECT_FALSE(shapes.find("belly")->expression);
            EXPECT_EQ(model.faces_backward(), version == 0);
        }
    }
}

TEST(Vrm, ControlsMaySayThatABoundTargetIsShape) {
    HandMadeGltf gltf = vrm(1);
    gltf.json["extras"]["likeness"]["parameters"] = Json::parse(R"([{"name": "wobble", "expression": false}])");
    EXPECT_FALSE(ok(gltf.load()).model.default_appearance().shapes().find("wobble")->expression);
}

TEST(Vrm, ABakeWarnsOfTheExpressionsThatItStops) {
    for (const int version : {0, 1}) {
        EXPECT_THAT(bake_warnings(vrm(version), {"belly"}), ElementsAre(HasSubstr("such as \"wobble\"")));
        EXPECT_THAT(bake_warnings(vrm(version), {"wobble"}), IsEmpty());
    }
}

TEST(Vrm, ALicenceThatForbidsChangesIsWarnedOf) {
    HandMadeGltf old = vrm(0);
    old.json["extensions"]["VRM"]["meta"]["licenseName"] = "CC_BY_ND";
    EXPECT_THAT(bake_warnings(old, {"*"}), ElementsAre(HasSubstr("CC_BY_ND")));
    HandMadeGltf silent = vrm(1);
    silent.json["extensions"]["VRMC_vrm"]["meta"] = {{"name", "prohibited is the default"}};
    EXPECT_THAT(bake_warnings(silent, {"*"}), ElementsAre(HasSubstr("prohibits modification")));
    std::vector<std::string> warnings;
    ok(conform(ok(silent.load()), ok(HandMadeGltf().load()).model, "bib", {&warnings}));
    EXPECT_THAT(warnings, ElementsAre(HasSubstr("prohibits modification")));
}

TEST(Vrm, MToonsShadeStaysAsMuchDarkerAsItWas) {
    HandMadeGltf gltf = vrm(1);
    gltf.json["materials"][0]["extensions"]["VRMC_materials_mtoon"]["shadeColorFactor"] = {0.5, 0.1, 0};
    // Green keeps its own ratio, 0.1 / 0.5. Blue had none, and takes the whole colour's, 0.6 / 1.5.
    EXPECT_TRUE(
        is_near(rgb(baked_blue(gltf)["materials"][0]["extensions"]["VRMC_materials_mtoon"]["shadeColorFactor"]),
                {0, 0.2F, 0.4F}));
    gltf = vrm(0);
    gltf.json["extensions"]["VRM"]["materialProperties"] = Json::parse(
        R"([{"name": "hair", "vectorProperties": {"_Color": [1, 1, 1, 1], "_ShadeColor": [0.5, 0.6, 0.7, 1]}}])");
    const Json properties = baked_blue(gltf)["extensions"]["VRM"]["materialProperties"][0]["vectorProperties"];
    EXPECT_TRUE(is_near(rgb(properties["_Color"]), {0, 1, 1}, 1e-3F));
    EXPECT_TRUE(is_near(rgb(properties["_ShadeColor"]), {0, 0.6F, 0.7F}, 1e-3F));
}

TEST(Vrm, AHiddenPartLosesItsAnnotation) {
    HandMadeGltf gltf = puppet();
    gltf.json["extensions"]["VRMC_vrm"]["firstPerson"]["meshAnnotations"] =
        Json::parse(R"([{"node": 0}, {"node": 1}])");
    const LoadedModel loaded = ok(gltf.load());
    const Json baked = json_of_glb(ok(bake(loaded, loaded.model.default_appearance())));
    EXPECT_EQ(baked["extensions"]["VRMC_vrm"]["firstPerson"]["meshAnnotations"], Json::parse(R"([{"node": 0}])"));
}

}  // namespace
}  // namespace likeness::test
