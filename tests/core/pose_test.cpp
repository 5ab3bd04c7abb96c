#include "support/mannequin.hpp"

#include <glm/gtc/matrix_transform.hpp>

namespace likeness::test {
namespace {

glm::vec4 about_z(float degrees) {
    return {0, 0, std::sin(glm::radians(degrees) / 2), std::cos(glm::radians(degrees) / 2)};
}

/// An arm along x with its elbow at 1. One vertex is at x = 2 on the elbow's joint, one there on both joints.
class Arm : public ::testing::Test {
protected:
    static ModelData arm_data() {
        const glm::vec3 slant = glm::normalize(glm::vec3(1, 1, 0));
        ModelData data = data_of({{.positions = {{2, 0, 0}, {2, 0, 0}},
                                   .normals = {slant, {0, 1, 0}},
                                   .tangents = {{slant.x, -slant.y, 0, 1}, {1, 0, 0, -1}},
                                   .joints = {{1, 0, 0, 0}, {0, 1, 0, 0}},
                                   .joint_weights = {{1, 0, 0, 0}, {0.5F, 0.5F, 0, 0}}}});
        add_target(data.meshes[0], "long", [](glm::vec3) { return glm::vec3(1, 0, 0); });
        const glm::mat4 elbow = glm::translate(glm::mat4(1), {1, 0, 0});
        data.nodes[0].skin = 0;
        data.nodes.insert(data.nodes.end(), {{"first"}, {"second", 1, elbow}, {"held", 2, glm::mat4(1), 0}});
        data.skins = {{{1, 2}, {glm::mat4(1), glm::inverse(elbow)}}};
        data.controls.joints = {{"long", {{"second", {1, 0, 0}}}}};
        return data;
    }

    static Clip clip_of(JointChannel channel, std::vector<glm::vec4> values,
                        Interpolation interpolation = Interpolation::linear) {
        return {.joints = {{2, channel, interpolation, {1, 3}, std::move(values)}}};
    }
    static Clip held(JointChannel channel, const glm::vec4& value) { return clip_of(channel, {value, value}); }

    glm::vec3 tip(std::initializer_list<ClipSample> samples) {
        ok(pose_.sample({samples.begin(), samples.size()}));
        return pose_.skinning(0)[1] * glm::vec4(2, 0, 0, 1);
    }

    static glm::vec3 tip_at(float degrees) {
        return {1 + std::cos(glm::radians(degrees)), std::sin(glm::radians(degrees)), 0};
    }

    std::vector<FullVertex> skinned(const Clip& clip, std::uint32_t node = 0) {
        constexpr VertexLayout layout{sizeof(FullVertex), 0, 12, 24};
        std::vector<FullVertex> vertices(2);
        ok(blend(model_.meshes()[0], std::array{0.0F}, writable(vertices), layout));
        ok(pose_of(model_, model_.default_appearance(), clip)
               .skin(node, writable(vertices), writable(vertices), layout));
        return vertices;
    }

    Model model_ = ok(Model::create(arm_data()));
    Pose pose_{ok(Skeleton::fit(model_, model_.default_appearance()))};
};

TEST_F(Arm, ALinearRotationTurnsAtAnEvenRateAndIsHeldBeyondItsEnds) {
    const Clip clip = clip_of(JointChannel::rotation, {about_z(0), about_z(160)});
    EXPECT_EQ(duration(clip), 3);
    EXPECT_TRUE(is_near(tip({{&clip, 1.5F}}), tip_at(40)));
    EXPECT_TRUE(is_near(tip({{&clip, -4}}), tip_at(0)));
    EXPECT_TRUE(is_near(tip({{&clip, 9}}), tip_at(160)));
}

TEST_F(Arm, ARotationGoesTheShortWayRound) {
    const Clip clip = clip_of(JointChannel::rotation, {about_z(0), -about_z(90)});
    EXPECT_TRUE(is_near(tip({{&clip, 2}}), tip_at(45)));
}

TEST_F(Arm, AStepChangesOnItsKey) {
    const Clip clip = clip_of(JointChannel::translation, {{1, 0, 0, 0}, {1, 5, 0, 0}}, Interpolation::step);
    EXPECT_TRUE(is_near(tip({{&clip, 2.99F}}), {2, 0, 0}));
    EXPECT_TRUE(is_near(tip({{&clip, 3}}), {2, 5, 0}));
}

TEST_F(Arm, ACubicSplineIsGltfs) {
    const glm::vec4 unused(9);
    const Clip clip =
        clip_of(JointChannel::translation, {unused, {1, 0, 0, 0}, {0, 4, 0, 0}, {0, 0, 4, 0}, {3, 0, 0, 0}, unused},
                Interpolation::cubic_spline);
    // A quarter of the way, Hermite's weights are 54, 9, 10 and -3 sixty-fourths. The span is 2 s.
    EXPECT_TRUE(is_near(tip({{&clip, 1.5F}}), glm::vec3(64 + 54 + 10 * 3, 9 * 2 * 4, -3 * 2 * 4) / 64.0F));
    const Clip turn =
        clip_of(JointChannel::rotation, {unused, about_z(0), glm::vec4(0), glm::vec4(0), about_z(90), unused},
                Interpolation::cubic_spline);
    EXPECT_TRUE(is_near(tip({{&turn, 2}}), tip_at(45))) << "it is normalised";
}

TEST_F(Arm, ClipsCrossFadeAndTheBindPoseMakesUpTheRest) {
    const Clip up = held(JointChannel::translation, {1, 4, 0, 0});
    const Clip out = held(JointChannel::translation, {1, 0, 8, 0});
    const Clip face{.tracks = {{"long", {{0, 1}}}}};
    EXPECT_TRUE(is_near(tip({{&up, 0, 0.75F}, {&out, 0, 0.25F}}), {2, 3, 2}));
    EXPECT_TRUE(is_near(tip({{&up, 0, 3}, {&out, 0, 1}, {&face}}), {2, 3, 2}));
    EXPECT_TRUE(is_near(tip({{&up, 0, 0.25F}}), {2, 1, 0}));
    EXPECT_TRUE(is_near(tip({}), {2, 0, 0}));
}

TEST_F(Arm, RotationsOfOppositeSignsDoNotCancel) {
    const Clip first = held(JointChannel::rotation, about_z(20));
    const Clip second = held(JointChannel::rotation, -about_z(100));
    EXPECT_TRUE(is_near(tip({{&first, 0, 0.5F}, {&second, 0, 0.5F}}), tip_at(60)));
}

TEST_F(Arm, ClipsPlayOnTheSkeletonFittedToTheShape) {
    Appearance look = model_.default_appearance();
    ok(look.shapes().set("long", 1));
    Clip clip = held(JointChannel::rotation, about_z(90));
    EXPECT_TRUE(is_near(skinned_positions(model_, look, pose_of(model_, look, clip), 0)[0], {2, 1, 0}));
    clip.joints.push_back(held(JointChannel::translation, {1, 0, 3, 0}).joints[0]);
    EXPECT_TRUE(is_near(skinned_positions(model_, look, pose_of(model_, look, clip), 0)[0], {2, 1, 3}));
}

TEST_F(Arm, TheSkinnerMixesJointsAndGivesUnitDirections) {
    const FullVertex shared = skinned(held(JointChannel::rotation, about_z(90)))[1];
    const float half = std::sqrt(0.5F);
    EXPECT_TRUE(is_near(shared.position, {1.5F, 0.5F, 0}));
    EXPECT_TRUE(is_near(shared.normal, {-half, half, 0}));
    EXPECT_TRUE(is_near(shared.tangent, {half, half, 0}));
    EXPECT_EQ(shared.tangent.w, -1);
}

TEST_F(Arm, NormalsStaySquareToAStretchedOrMirroredSurface) {
    const FullVertex vertex = skinned(held(JointChannel::scale, {-2, 1, 1, 0}))[0];
    EXPECT_TRUE(is_near(vertex.position, {-1, 0, 0}));
    EXPECT_TRUE(is_near(vertex.normal, glm::vec3(-1, 2, 0) / std::sqrt(5.0F)));
    EXPECT_TRUE(is_near(vertex.tangent, glm::vec3(-2, -1, 0) / std::sqrt(5.0F)));
    EXPECT_EQ(vertex.tangent.w, -1);
}

TEST_F(Arm, AMeshWithNoSkinFollowsItsNode) {
    EXPECT_TRUE(is_near(skinned(held(JointChannel::rotation, about_z(90)), 3)[1].position, {1, 2, 0}));
}

TEST_F(Arm, ABadSampleIsRefusedAndThePoseIsKept) {
    const Clip good = held(JointChannel::rotation, about_z(90));
    tip({{&good}});
    const auto refusal = [&](const ClipSample& sample) { return why(pose_.sample({&sample, 1})); };
    EXPECT_THAT(refusal({}), HasSubstr("no clip"));
    EXPECT_THAT(refusal({&good, NAN}), HasSubstr("finite"));
    EXPECT_THAT(refusal({&good, 0, -1}), HasSubstr("negative"));
    Clip bad = held(JointChannel::translation, glm::vec4(INFINITY));
    EXPECT_THAT(refusal({&bad}), HasSubstr("not finite"));
    bad.joints[0].values.pop_back();
    EXPECT_FALSE(pose_.sample(std::array{ClipSample{&bad}}));
    bad = good;
    bad.joints[0].node = 4;
    EXPECT_FALSE(pose_.sample(std::array{ClipSample{&bad}}));
    const Model person = Mannequin().model();
    bad = ok(library_clip("walk", person, person.default_appearance()));
    EXPECT_THAT(refusal({&bad}), HasSubstr("retarget"));
    EXPECT_TRUE(is_near(pose_.skinning(0)[1] * glm::vec4(2, 0, 0, 1), tip_at(90)));
}

TEST_F(Arm, WhatItLacksIsRefused) {
    std::vector<glm::vec3> one(1);
    EXPECT_THAT(why(pose_.skin(1, writable(one), writable(one), {})), HasSubstr("no mesh"));
    EXPECT_THAT(why(pose_.skin(0, writable(one), writable(one), {})), HasSubstr("24"));
    EXPECT_THAT(pose_.skinning(1), IsEmpty());
    EXPECT_EQ(pose_.bone(HumanBone::head), std::nullopt);
    EXPECT_THAT(why(pose_.look_at({})), HasSubstr("\"humanoid\""));
    EXPECT_FALSE(Skeleton::fit(model_, Mannequin().model().default_appearance()));
}

TEST(PosedBones, HaveTheSameAxesOnEveryRigIfAsked) {
    const Mannequin figure(rig_style("unreal"), {.unit = 0.01F, .arm_drop = 30, .odd_axes = 3});
    const Model model = figure.model();
    const Pose pose(ok(Skeleton::fit(model, model.default_appearance())));
    const glm::vec3 along(std::sqrt(0.75F), -0.5F, 0);
    const glm::mat4 hand = pose.bone(HumanBone::left_hand, BoneAxes::t_pose).value_or(glm::mat4(0));
    EXPECT_TRUE(is_near(hand[3], glm::vec3(0.2F, 1.45F, 0) + 0.55F * along));
    EXPECT_TRUE(is_near(hand[0], along, 0.02F));
    EXPECT_TRUE(is_near(hand[2], {0, 0, 1}, 0.02F));
    EXPECT_TRUE(
        is_near(pose.bone(HumanBone::left_hand).value_or(glm::mat4(0))[1], figure.world[figure.node("hand_l")][1]));
}

TEST(LookingAt, TheHeadTakesItsShareAndEyeJointsTheRest) {
    for (const float turn : {0.0F, 180.0F}) {
        const Mannequin figure(rig_style("vroid"), {.turn = turn, .odd_axes = 4});
        const Model model = figure.model();
        Pose pose(ok(Skeleton::fit(model, model.default_appearance())));
        const glm::vec3 point(50, 1.68F, 100 * std::sqrt(0.75F));  // 30 degrees to its left.
        ok(pose.look_at({figure.facing * point, 0.5F}));
        EXPECT_TRUE(is_near(figure.direction(pose, HumanBone::head, {0, 0, 1}), {0.2588F, 0, 0.9659F}, 0.002F));
        for (const HumanBone eye : {HumanBone::left_eye, HumanBone::right_eye}) {
            EXPECT_LT(degrees_between(figure.direction(pose, eye, {0, 0, 1}), point - figure.place(pose, eye)),
                      0.1F);
        }
        ok(pose.sample({}));
        ok(pose.look_at({figure.facing * glm::vec3(1, 1.68F, -9), 1}));
        EXPECT_NEAR(degrees_between(figure.direction(pose, HumanBone::head, {0, 0, 1}), {0, 0, 1}), 70, 10)
            << "nobody looks behind themselves";
        EXPECT_THAT(why(pose.look_at({glm::vec3(NAN)})), HasSubstr("finite"));
    }
}

TEST(LookingAt, EyesWithNoJointsUseTheirTargets) {
    Mannequin figure;
    for (const char* name :
         {"eyeLookInLeft", "eyeLookOutLeft", "eyeLookInRight", "eyeLookUpLeft", "eyeLookDownLeft", "look_left"}) {
        add_target(figure.data.meshes[0], name, [](glm::vec3) { return glm::vec3(0); });
    }
    const Model model = figure.model();
    Pose pose(ok(Skeleton::fit(model, model.default_appearance())));
    MorphWeightBuffer eyes;
    ok(pose.look_at({{10, 9, 1}, 0}, &eyes));
    EXPECT_EQ(eyes.find("eyeLookOutLeft"), 1);
    EXPECT_EQ(eyes.find("eyeLookInRight"), 1);
    EXPECT_EQ(eyes.find("eyeLookUpLeft"), 1);
    EXPECT_EQ(eyes.find("eyeLookInLeft"), 0);
    EXPECT_EQ(eyes.find("eyeLookDownLeft"), 0);
    EXPECT_FALSE(eyes.find("look_left")) << "it would turn them twice";
    EXPECT_TRUE(is_near(figure.direction(pose, HumanBone::head, {0, 0, 1}), {0, 0, 1}));
}

TEST(LookingAt, ATargetCountsForAsFarAsItTurnsTheEyeball) {
    Mannequin figure;
    add_target(figure.data.meshes[0], "look_left", [](glm::vec3 point) {
        return point.y < 1.57F ? glm::vec3(0) : glm::angleAxis(0.2F, glm::vec3(0, 1, 0)) * point - point;
    });
    const Model model = figure.model();
    Pose pose(ok(Skeleton::fit(model, model.default_appearance())));
    MorphWeightBuffer eyes;
    ok(pose.look_at({{1000 * std::tan(0.15F), 1.68F, 1000}, 0}, &eyes));
    EXPECT_NEAR(eyes.find("look_left").value_or(0), 0.75F, 0.002F);
}

}  // namespace
}  // namespace likeness::test
