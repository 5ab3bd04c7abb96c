#include "support/dressed.hpp"
#include "support/finished.hpp"
#include "support/mannequin.hpp"

namespace likeness::test {
namespace {

glm::vec3 resting_place(const Model& model, HumanBone bone) {
    return ok(Skeleton::fit(model, model.default_appearance()))
        .bind_pose()
        .world[model.humanoid()[bone].value()][3];
}

class FinishedRig : public ::testing::TestWithParam<RigStyle> {};

TEST_P(FinishedRig, StandsInATPoseInMetresFacingForward) {
    const Mannequin figure(GetParam(), {.unit = 0.01F, .turn = 180, .arm_drop = 40, .odd_axes = 5});
    const Model source = figure.model();
    Appearance look = source.default_appearance();
    ok(look.shapes().set("long_legs", 1));
    FinishOptions options = without_ceilings();
    options.t_pose = true;
    const Finished finished = ok(finish(source, look, options));
    const Model model = model_of(finished.data);
    // The 0.85 between the ankles and the tops of the legs has grown by half.
    EXPECT_TRUE(is_near(resting_place(model, HumanBone::left_lower_arm), {0.5F, 1.45F + 0.425F, 0}, 0.005F));
    EXPECT_TRUE(is_near(resting_place(model, HumanBone::right_upper_leg), {-0.1F, 0.95F + 0.425F, 0}, 0.005F));
    EXPECT_NEAR(std::ranges::min(finished.data.meshes[0].positions, {}, &glm::vec3::y).y, 0, 1e-6F);
    for (const Node& node : model.nodes()) {
        EXPECT_NEAR(glm::determinant(node.transform), 1, 1e-4F) << node.name;
    }
}

TEST_P(FinishedRig, WalksAsTheFullModelDoesWithFewerJoints) {
    const Model source = Mannequin(GetParam(), {.unit = 0.01F, .arm_drop = 40, .odd_axes = 2}).model();
    Appearance look = source.default_appearance();
    ok(look.shapes().set("long_legs", 0.6F));
    const Clip walk = ok(library_clip("walk", source, look));
    FinishOptions options = without_ceilings();
    options.joints = 24;
    options.t_pose = true;
    options.clips = {&walk, 1};
    const Finished finished = ok(finish(source, look, options));
    EXPECT_LE(finished.counts.joints, 24U);
    const Model model = model_of(finished.data);
    Pose played(ok(Skeleton::fit(model, model.default_appearance(), {.grounded = false})));
    for (const float time : {0.0F, 0.3F, 0.7F}) {
        const Pose full = pose_of(source, look, walk, time);
        ok(played.sample(std::array{ClipSample{&model.clips().back(), time}}));
        for (const HumanBone bone : {HumanBone::hips, HumanBone::left_lower_arm, HumanBone::right_lower_leg}) {
            EXPECT_TRUE(is_near(played.bone(bone).value()[3], full.bone(bone).value()[3], 0.004F)) << name_of(bone);
        }
        EXPECT_NEAR(lowest_point(model, model.default_appearance(), played), 0, 0.01F);
    }
}

INSTANTIATE_TEST_SUITE_P(Styles, FinishedRig, ::testing::ValuesIn(rig_styles()));

TEST(FinishedJoints, TakeTheNamesOfOtherRigs) {
    const auto name_in = [](RigNames rig, HumanBone bone) {
        FinishOptions options = without_ceilings();
        options.rig = rig;
        const ModelData data = finished_from(Mannequin().data, options).data;
        return data.nodes.at((*data.humanoid)[bone].value()).name;
    };
    EXPECT_EQ(name_in(RigNames::unreal, HumanBone::hips), "pelvis");
    EXPECT_EQ(name_in(RigNames::unreal, HumanBone::right_lower_leg), "calf_r");
    EXPECT_EQ(name_in(RigNames::unreal, HumanBone::left_little_distal), "pinky_03_l");
    EXPECT_EQ(name_in(RigNames::mixamo, HumanBone::left_upper_leg), "mixamorig:LeftUpLeg");
    EXPECT_EQ(name_in(RigNames::mixamo, HumanBone::right_thumb_metacarpal), "mixamorig:RightHandThumb1");
}

TEST(FinishedJoints, AreNeverFewerThanAPersonNeeds) {
    const Model model = Mannequin().model();
    // The hips, spine and head, and three for each limb.
    EXPECT_THAT(why(finish(model, model.default_appearance(), {.joints = 14})), HasSubstr("the least is 15"));
    EXPECT_EQ(ok(finish(model, model.default_appearance(), {.joints = 15})).counts.joints, 15U);
}

TEST(FinishedJoints, PassTheirWeightsUp) {
    FinishOptions options = without_ceilings();
    options.joints = 1;
    ModelData body = tube_body();
    body.humanoid = HumanoidMap{};
    const Finished finished = finished_from(body, options);
    EXPECT_EQ(finished.data.nodes[0].name, "Hips");
    EXPECT_THAT(finished.data.meshes[0].joints, ::testing::Each(glm::u16vec4(0)));
    EXPECT_THAT(finished.data.meshes[0].joint_weights, ::testing::Each(glm::vec4(1, 0, 0, 0)));
    EXPECT_THAT(finished.warnings,
                ElementsAre(HasSubstr("loses 1 joint, whose weights go to the one above; a ceiling of 2")));
}

TEST(FinishedJoints, IncludeASocketThatIsAskedFor) {
    ModelData body = tube_body();
    body.nodes.push_back({"Holster", 2});
    FinishOptions options = without_ceilings();
    EXPECT_EQ(finished_from(body, options).counts.joints, 2U);
    options.keep = {"Hol*"};
    const Node socket = finished_from(body, options).data.nodes.at(2);
    EXPECT_EQ(socket.name, "Holster");
    EXPECT_EQ(socket.parent, 1U);
}

}  // namespace
}  // namespace likeness::test
