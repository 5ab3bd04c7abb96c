#include "io/gltf_files.hpp"
#include "support/mannequin.hpp"

namespace likeness::test {
namespace {

using enum HumanBone;

/// The model as it is, once packed, once written, and once baked.
std::vector<Model> every_copy(const LoadedModel& loaded) {
    return {loaded.model, ok(parse_model(ok(pack_model(loaded.model)))).model,
            ok(parse_model(ok(write_glb(loaded.model)))).model,
            ok(parse_model(ok(bake(loaded, loaded.model.default_appearance())))).model};
}

TEST(JointClips, KeepEachInterpolationInEveryCopy) {
    HandMadeGltf gltf;
    const std::size_t times = gltf.floats({1, 3}, 1);
    const auto add = [&](const char* path, const char* interpolation, std::size_t output) {
        Json& clip = gltf.json["animations"][0];
        clip["channels"].push_back(
            {{"sampler", clip["samplers"].size()}, {"target", {{"node", 0}, {"path", path}}}});
        clip["samplers"].push_back({{"input", times}, {"output", output}, {"interpolation", interpolation}});
    };
    add("scale", "STEP", gltf.floats({2, 2, 2, 5, 5, 5}));
    add("rotation", "LINEAR", gltf.floats({0, 0, 0, 1, 0, 0, 1, 0}, 4));
    add("translation", "CUBICSPLINE", gltf.floats({9, 9, 9, 0, 0, 0, 0, 4, 0, 0, 0, 8, 6, 0, 0, 9, 9, 9}));
    for (const Model& model : every_copy(ok(gltf.load()))) {
        ASSERT_THAT(model.clips(), SizeIs(1));
        EXPECT_EQ(duration(model.clips()[0]), 3);
        const Pose pose = pose_of(model, model.default_appearance(), model.clips()[0], 2);
        EXPECT_TRUE(is_near(pose.world()[0][0], {0, 2, 0}));
        // Halfway, Hermite's basis gives the mean of the values and an eighth of the span times the tangents.
        EXPECT_TRUE(is_near(pose.world()[0][3], {3, 1, -2}));
    }
}

TEST(JointClips, AVrmAnimationNamesItsOwnBones) {
    const Mannequin source(rig_style("vroid"));
    const ModelData& data = source.data;
    HandMadeGltf gltf(Json{{"asset", {{"version", "2.0"}}}});
    for (std::uint32_t node = 0; node < data.nodes.size(); ++node) {
        const glm::vec4 place = data.nodes[node].transform[3];
        gltf.json["nodes"].push_back({{"translation", {place.x, place.y, place.z}}});
        if (data.nodes[node].parent != no_index) {
            gltf.json["nodes"][data.nodes[node].parent]["children"].push_back(node);
        }
    }
    for (std::size_t bone = 0; bone < human_bone_count; ++bone) {
        if (const auto node = source.bones.nodes[bone]) {
            gltf.json["extensions"]["VRMC_vrm_animation"]["humanoid"]["humanBones"]
                     [std::string(name_of(static_cast<HumanBone>(bone)))]["node"] = *node;
        }
    }
    const float half = std::sqrt(0.5F);
    gltf.json["animations"][0] = {
        {"samplers", {{{"input", gltf.floats({0}, 1)}, {"output", gltf.floats({0, 0, half, half}, 4)}}}},
        {"channels",
         {{{"sampler", 0},
           {"target", {{"node", source.bones[left_upper_arm].value_or(0)}, {"path", "rotation"}}}}}}};
    const Model motion = ok(gltf.load()).model;
    EXPECT_EQ(motion.humanoid(), source.bones);

    const Mannequin figure(rig_style("unreal"), {.arm_drop = 40});
    const Model model = figure.model();
    const Pose pose = pose_of(model, model.default_appearance(), ok(retarget(motion, motion.clips()[0], model)));
    EXPECT_TRUE(is_near(figure.place(pose, left_hand), {0.2F, 2, 0}, 0.002F));
}

TEST(JointClips, AStatedMapIsKeptInEveryCopy) {
    Mannequin figure;
    figure.data.controls = {};
    for (std::size_t node = 0; node < figure.data.nodes.size(); ++node) {
        figure.data.nodes[node].name = "n" + std::to_string(node);
    }
    figure.data.humanoid = figure.bones;
    for (const Model& model : every_copy(ok(parse_model(ok(write_glb(figure.model())))))) {
        EXPECT_EQ(model.humanoid(), figure.bones);
    }
}

TEST(JointClips, ABakedCrouchIsOnTheFloorWithNoHelpFromThePlayer) {
    Mannequin figure(rig_styles()[0], {.unit = 0.01F, .odd_axes = 2});
    // The thighs are level, so the hips come down by their length.
    Clip crouch{.name = "crouch", .joints = {figure.shifted(hips, {0, -0.45F, 0})}};
    for (const auto& [thigh, shin] :
         {std::pair{left_upper_leg, left_lower_leg}, std::pair{right_upper_leg, right_lower_leg}}) {
        crouch.joints.push_back(figure.turned(thigh, -90, {1, 0, 0}));
        crouch.joints.push_back(figure.turned(shin, 90, {1, 0, 0}));
    }
    figure.data.clips = {crouch};
    const LoadedModel loaded = ok(parse_model(ok(write_glb(figure.model()))));
    Appearance look = loaded.model.default_appearance();
    ok(look.shapes().set("long_legs", 1));
    crouch.name = "added";
    const Model baked = ok(parse_model(ok(bake(loaded, look, {.clips = {&crouch, 1}})))).model;
    ASSERT_THAT(baked.clips(), SizeIs(2));
    EXPECT_EQ(baked.clips()[1].name, "added");
    for (const Clip& clip : baked.clips()) {
        Pose pose(ok(Skeleton::fit(baked, baked.default_appearance(), {.grounded = false})));
        ok(pose.sample(std::array{ClipSample{&clip}}));
        EXPECT_NEAR(lowest_point(baked, baked.default_appearance(), pose), 0, 0.001F);
        EXPECT_NEAR(figure.place(pose, left_upper_leg).y, 0.1F + 1.5F * 0.4F, 0.001F);
    }
}

}  // namespace
}  // namespace likeness::test
