#include <likeness/core/faces.hpp>

#include "io/gltf_files.hpp"

namespace likeness::test {
namespace {

/// The weights of a node with one name at 1.
std::vector<float> shape_for(const Model& model, std::string_view name, NodeId node = 0) {
    MorphWeightBuffer buffer;
    ok(buffer.add(name, 1));
    const AnimationLayer layer{.buffer = &buffer};
    return list(effective(model.default_appearance().shapes(), {&layer, 1}).of_node(node).weights);
}

HandMadeGltf two_target_face(const char* first, const char* second, const char* extensions = "{}") {
    HandMadeGltf gltf;
    gltf.add_target(1);
    gltf.add_target(2);
    gltf.json["meshes"][0]["extras"]["targetNames"] = {first, second};
    gltf.json["extensions"] = Json::parse(extensions);
    return gltf;
}

Model baked_face(const HandMadeGltf& gltf, const std::vector<std::string>& keep) {
    const LoadedModel loaded = ok(gltf.load());
    return ok(parse_model(ok(bake(loaded, loaded.model.default_appearance(), {.keep = keep})))).model;
}

TEST(FaceFiles, VrmExpressionsAreAliasesAlsoOncePackedWrittenOrBaked) {
    for (const char* vrm : {R"({"VRM": {"blendShapeMaster": {"blendShapeGroups": [
                {"name": "Yawn", "presetName": "a", "binds": [{"mesh": 0, "index": 0, "weight": 100},
                                                              {"mesh": 0, "index": 1, "weight": 25}]},
                {"presetName": "blink", "binds": [{"mesh": 0, "index": 1, "weight": 100}]},
                {"presetName": "blink_l", "binds": []},
                {"name": "TongueOut", "presetName": "unknown", "binds": [{"mesh": 0, "index": 0, "weight": 50}]}]}}})",
                            R"({"VRMC_vrm": {"expressions": {"preset": {
                "aa": {"morphTargetBinds": [{"node": 0, "index": 0, "weight": 1}, {"node": 0, "index": 1, "weight": 0.25}]},
                "blinkLeft": {"morphTargetBinds": [{"node": 0, "index": 1, "weight": 1}]},
                "blinkRight": {"morphTargetBinds": [{"node": 0, "index": 1, "weight": 1}]}},
                "custom": {"tongueOut": {"morphTargetBinds": [{"node": 0, "index": 0, "weight": 0.5}]}}}}})"}) {
        const HandMadeGltf gltf = two_target_face("one", "blinkLeft", vrm);
        const LoadedModel loaded = ok(gltf.load());
        for (const Model& model : {loaded.model, ok(parse_model(ok(pack_model(loaded.model)))).model,
                                   ok(parse_model(ok(write_glb(loaded.model)))).model, baked_face(gltf, {"*"})}) {
            EXPECT_THAT(shape_for(model, "viseme_aa"), ElementsAre(1, 0.25F));
            EXPECT_THAT(shape_for(model, "eyeBlinkLeft"), ElementsAre(0, 0.5F));
            EXPECT_THAT(shape_for(model, "tongueOut"), ElementsAre(0.5F, 0));
            EXPECT_FALSE(binds(model.default_appearance().shapes(), "viseme_O"));
        }
        const Json baked = json_of_glb(ok(bake(loaded, loaded.model.default_appearance(), {.keep = {"*"}})));
        EXPECT_EQ(baked["extras"]["likeness"]["version"], 1) << "the expressions are enough";
    }
}

TEST(FaceFiles, TargetsForEachEyeAndTheControlsWinOverAVrmsBlink) {
    HandMadeGltf gltf = two_target_face("Blink_L", "Blink_R", R"({"VRMC_vrm": {"expressions": {"preset": {"blink":
        {"morphTargetBinds": [{"node": 0, "index": 0, "weight": 1}, {"node": 0, "index": 1, "weight": 1}]}}}}})");
    gltf.json["extras"]["likeness"]["aliases"] = Json::parse(R"({"eyeBlinkRight": {"Blink_R": 0.75}})");
    const Model model = ok(gltf.load()).model;
    EXPECT_THAT(shape_for(model, "eyeBlinkLeft"), ElementsAre(1, 0));
    EXPECT_THAT(shape_for(model, "eyeBlinkRight"), ElementsAre(0, 0.75F));
}

TEST(FaceFiles, ABakeKeepsTheAliasesWhoseWholeMixStaysLive) {
    HandMadeGltf gltf = two_target_face("one", "two");
    gltf.json["extras"]["likeness"]["aliases"] =
        Json::parse(R"({"jawOpen": {"one": 0.5}, "viseme_O": {"one": 1, "two": 0.25}})");
    const Model half = baked_face(gltf, {"one"});
    EXPECT_THAT(shape_for(half, "jawOpen"), ElementsAre(0.5F));
    EXPECT_FALSE(binds(half.default_appearance().shapes(), "viseme_O"));
    EXPECT_THAT(shape_for(baked_face(gltf, {"viseme*"}), "viseme_O"), ElementsAre(1, 0.25F));
    EXPECT_THAT(baked_face(gltf, {}).controls().aliases, IsEmpty());
}

TEST(FaceFiles, ABakeKeepsADetectedAliasThatItsTargetAloneWouldNotGive) {
    HandMadeGltf gltf = two_target_face("MTH_I", "MTH_A");
    gltf.add_target(3);
    gltf.json["meshes"][0]["extras"]["targetNames"].push_back("MTH_O");
    EXPECT_THAT(shape_for(baked_face(gltf, {"viseme_aa"}), "viseme_aa"), ElementsAre(1));
}

using RealFaceFiles = WithRealData;

TEST_F(RealFaceFiles, AvatarsAnswerAsTheirExpressionsSay) {
    const auto moved = [](const Model& model, std::string_view name) {
        std::vector<std::string> targets;
        const auto node = static_cast<std::size_t>(model.default_appearance().shapes().weights().nodes()[0]);
        const std::vector<float> weights = shape_for(model, name, node);
        for (std::size_t target = 0; target < weights.size(); ++target) {
            if (weights[target] != 0) {
                targets.push_back(mesh_of(model, node).targets[target].name);
            }
        }
        return targets;
    };
    const Model godette = ok(load_model(real_data("models/vrm0_godette/Godette_vrm_v4.vrm"))).model;
    EXPECT_THAT(moved(godette, "eyeBlinkLeft"), ElementsAre("blink_left"));
    EXPECT_THAT(moved(godette, "viseme_U"), ElementsAre("uu"));
    EXPECT_THAT(moved(godette, "eyeLookInLeft"), ElementsAre("look_right"));
    const Model loops = ok(load_model(real_data("models/vrm0_cool_loops/cool_loops.vrm"))).model;
    EXPECT_THAT(moved(loops, "eyeBlinkRight"), ElementsAre("vrc_blink"));
    for (const std::string_view viseme : viseme_names()) {
        EXPECT_THAT(moved(loops, viseme), SizeIs(1)) << viseme;
    }
}

}  // namespace
}  // namespace likeness::test
