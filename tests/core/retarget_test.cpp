#include "support/mannequin.hpp"

namespace likeness::test {
namespace {

using enum HumanBone;
constexpr glm::vec3 x_axis(1, 0, 0);
constexpr glm::vec3 y_axis(0, 1, 0);
constexpr glm::vec3 z_axis(0, 0, 1);

/// From a T-pose: the left arm forwards, its forearm up and its palm turned over, with one finger curled. The
/// right thigh is forwards and its shin down.
Clip reach(const Mannequin& figure) {
    Clip clip{.name = "reach",
              .joints = {figure.turned(left_upper_arm, -90, y_axis), figure.turned(left_lower_arm, 90, z_axis),
                         figure.turned(left_hand, 60, x_axis), figure.turned(right_upper_leg, -90, x_axis),
                         figure.turned(right_lower_leg, 90, x_axis), figure.turned(head, 30, y_axis)}};
    if (figure.bones[left_index_proximal]) {
        clip.joints.push_back(figure.turned(left_index_proximal, -90, z_axis));
    }
    const auto parent = [&](HumanBone bone) { return figure.data.nodes[figure.bones[bone].value()].parent; };
    if (parent(left_foot) == parent(right_foot)) {  // Loose feet need tracks of their own.
        clip.joints.push_back(figure.shifted(right_foot, {0, 0.45F, 0.45F}));
    }
    return clip;
}

void expect_reach(const Mannequin& source, const Mannequin& figure) {
    const Model model = figure.model();
    const Clip clip = ok(retarget(source.model(), reach(source), model));
    EXPECT_EQ(clip.name, "reach");
    const Pose pose = pose_of(model, model.default_appearance(), clip);
    const auto limb = [&](HumanBone from, HumanBone to) {
        return figure.place(pose, to) - figure.place(pose, from);
    };
    const float sine = std::sqrt(0.75F);
    std::vector<std::tuple<std::string, glm::vec3, glm::vec3>> directions{
        {"upper arm", limb(left_upper_arm, left_lower_arm), z_axis},
        {"forearm", limb(left_lower_arm, left_hand), y_axis},
        {"other arm", limb(right_upper_arm, right_hand), -x_axis},
        {"thigh", limb(right_upper_leg, right_lower_leg), z_axis},
        {"shin", limb(right_lower_leg, right_foot), -y_axis},
        {"other leg", limb(left_upper_leg, left_foot), -y_axis},
        {"palm", figure.direction(pose, left_hand, -y_axis), {sine, 0, 0.5F}},
        {"other palm", figure.direction(pose, right_hand, -y_axis), -y_axis},
        {"foot", figure.direction(pose, left_foot, z_axis), z_axis},
        {"sole", figure.direction(pose, right_foot, -y_axis), -y_axis},
        {"face", figure.direction(pose, head, z_axis), {0.5F, 0, sine}}};
    if (source.bones[left_index_proximal] && figure.bones[left_index_proximal]) {
        directions.emplace_back("finger", limb(left_index_proximal, left_index_distal), glm::vec3(sine, 0, 0.5F));
    }
    for (const auto& [what, actual, expected] : directions) {
        EXPECT_LT(degrees_between(actual, expected), 2) << what;
    }
    EXPECT_NEAR(lowest_point(model, model.default_appearance(), pose), 0, 0.002F);
}

class Retargeting : public ::testing::TestWithParam<RigStyle> {};

TEST_P(Retargeting, OntoItWhateverItsRestPoseAxesUnitsAndFacing) {
    expect_reach(Mannequin(),
                 Mannequin(GetParam(), {.unit = 0.01F, .turn = 180, .arm_drop = 50, .legs = 0.6F, .odd_axes = 5}));
}

TEST_P(Retargeting, FromItWithNoMesh) {
    expect_reach(Mannequin(GetParam(), {.unit = 0.01F, .turn = 180, .odd_axes = 6, .has_mesh = false}),
                 Mannequin(rig_style("unreal"), {.arm_drop = 40, .odd_axes = 7}));
}

INSTANTIATE_TEST_SUITE_P(Humanoid, Retargeting, ::testing::ValuesIn(rig_styles()),
                         [](const auto& test) { return test.param.name; });

TEST(Retarget, ASourceThatRestsWithItsArmsDownAndItsFeetLoose) {
    const Mannequin source(rig_style("loose_feet"), {.arm_drop = 60});
    const Mannequin figure;
    const Model model = figure.model();
    const Clip kick{
        .joints = {source.turned(left_upper_leg, -90, x_axis), source.shifted(left_foot, {0, 0.85F, 0.85F})}};
    const Pose pose = pose_of(model, model.default_appearance(), ok(retarget(source.model(), kick, model)));
    EXPECT_TRUE(is_near(figure.place(pose, left_foot), {0.1F, 0.95F, 0.85F}, 0.002F));
    EXPECT_TRUE(is_near(figure.direction(pose, left_foot, z_axis), z_axis, 0.01F));
    EXPECT_TRUE(is_near(figure.direction(pose, left_lower_arm, x_axis), {0.5F, -std::sqrt(0.75F), 0}, 0.01F));
    EXPECT_TRUE(is_near(figure.direction(pose, left_hand, z_axis), z_axis, 0.01F));
}

TEST(Retarget, TravelAndJumpsScaleWithTheLegsOfTheModelAndOfTheLook) {
    const Mannequin source(rig_styles()[0], {.unit = 0.01F, .turn = 180, .legs = 2});
    const Mannequin figure(rig_style("unreal"));
    const Model model = figure.model();
    const Clip clip = ok(retarget(source.model(), {.joints = {source.shifted(hips, {0.2F, 1, 2})}}, model));
    Appearance look = model.default_appearance();
    EXPECT_TRUE(is_near(figure.place(pose_of(model, look, clip), left_foot), {0.2F, 0.6F, 1}, 0.002F));
    ok(look.shapes().set("long_legs", 1));
    EXPECT_TRUE(is_near(figure.place(pose_of(model, look, clip), left_foot), {0.25F, 0.85F, 1.5F}, 0.002F));
    EXPECT_NEAR(ok(Skeleton::fit(model, look)).leg_length(), 1.275F, 1e-5F);
}

/// Thighs and shins at 60 degrees halve the legs' height.
Clip crouch(const Mannequin& figure) {
    return {.joints = {figure.shifted(hips, {0, -0.425F, 0}), figure.turned(left_upper_leg, -60, x_axis),
                       figure.turned(right_upper_leg, -60, x_axis), figure.turned(left_lower_leg, 120, x_axis),
                       figure.turned(right_lower_leg, 120, x_axis), figure.turned(left_foot, -60, x_axis),
                       figure.turned(right_foot, -60, x_axis)}};
}

TEST(Grounding, SolesStayOnTheFloorInACrouchWhateverTheLegs) {
    const Mannequin source(rig_style("unreal"));
    const Mannequin figure;
    const Model model = figure.model();
    for (const Clip& clip : {crouch(figure), ok(retarget(source.model(), crouch(source), model))}) {
        for (const float value : {-1.0F, 0.0F, 1.0F}) {
            Appearance look = model.default_appearance();
            ok(look.shapes().weights().set("long_legs", value));
            const Pose pose = pose_of(model, look, clip);
            EXPECT_NEAR(lowest_point(model, look, pose), 0, 0.001F) << value;
            EXPECT_NEAR(figure.place(pose, left_upper_leg).y, 0.1F + 0.425F * (1 + value / 2), 0.001F) << value;
        }
    }
}

TEST(Grounding, ShoesLiftTheBodyAndItCanBeTurnedOff) {
    Mannequin figure;
    Mesh shoe{.positions = {{0.1F, -0.07F, 0}, {0.1F, -0.07F, 0.1F}, {0.12F, 0.02F, 0}},
              .joints = std::vector(3, glm::u16vec4(figure.node("mixamorig:LeftFoot") - 2, 0, 0, 0)),
              .joint_weights = std::vector(3, glm::vec4(1, 0, 0, 0)),
              .primitives = {{{0, 1, 2}}}};
    figure.data.meshes.push_back(shoe);
    figure.data.nodes.push_back({.name = "Clog", .mesh = 1, .skin = 0});
    figure.data.controls.parts = {{.name = "shoes", .choices = {{"none"}, {"clogs", {"Clog"}}}}};
    const Model model = figure.model();
    Appearance look = model.default_appearance();
    ok(look.set_part("shoes", "clogs"));
    const Clip clip = crouch(figure);
    EXPECT_NEAR(lowest_point(model, look, pose_of(model, look, clip)), 0, 0.001F);
    Pose loose(ok(Skeleton::fit(model, look, {.grounded = false})));
    ok(loose.sample(std::array{ClipSample{&clip}}));
    EXPECT_NEAR(lowest_point(model, look, loose), -0.07F, 0.001F);
}

TEST(Retarget, KeepsTheTimingAndStepsBetweenKeys) {
    const Mannequin source;
    const Mannequin figure(rig_style("rigify"), {.arm_drop = 45, .odd_axes = 8});
    const Model model = figure.model();
    JointTrack swing = source.turned(left_upper_arm, 0, y_axis);
    swing.times = {0, 2};
    swing.values.push_back(source.turned(left_upper_arm, -120, y_axis).values[0]);
    const auto arm_at = [&](float time) {
        const Clip clip = ok(retarget(source.model(), {.joints = {swing}}, model));
        EXPECT_EQ(duration(clip), 2);
        return figure.direction(pose_of(model, model.default_appearance(), clip, time), left_upper_arm, x_axis);
    };
    EXPECT_TRUE(is_near(arm_at(1.5F), z_axis, 0.01F));
    swing.interpolation = Interpolation::step;
    EXPECT_TRUE(is_near(arm_at(1.99F), x_axis, 0.01F));
}

TEST(Retarget, ACrossFadeKeepsTheSolesOnTheFloor) {
    const Mannequin figure;
    const Model model = figure.model();
    Clip crouch{.joints = {figure.shifted(hips, {0, -0.45F, 0})}};
    for (const auto& [thigh, shin] :
         {std::pair{left_upper_leg, left_lower_leg}, std::pair{right_upper_leg, right_lower_leg}}) {
        crouch.joints.push_back(figure.turned(thigh, -90, x_axis));
        crouch.joints.push_back(figure.turned(shin, 90, x_axis));
    }
    const Clip nod{.joints = {figure.turned(head, 10, x_axis)}};
    Appearance look = model.default_appearance();
    ok(look.shapes().set("long_legs", 1));
    Pose pose(ok(Skeleton::fit(model, look)));
    for (const float other : {0.0F, 0.5F}) {
        ok(pose.sample(std::array{ClipSample{&crouch, 0, 0.5F}, ClipSample{&nod, 0, other}}));
        EXPECT_NEAR(lowest_point(model, look, pose), 0, 0.001F);
    }
}

TEST(Retarget, IsNeededBetweenRigsThatShareOnlyTheirNames) {
    Mannequin source;
    source.data.clips = {reach(source)};
    const Model model = Mannequin(rig_styles()[0], {.unit = 0.01F}).model();
    Pose pose(ok(Skeleton::fit(model, model.default_appearance())));
    const Model other = source.model();
    EXPECT_THAT(why(pose.sample(std::array{ClipSample{other.clips().data()}})), HasSubstr("retarget"));
}

TEST(Retarget, ASourceThatRestsWithItsLegsSplayedStandsOnFlatFeet) {
    Mannequin source(rig_styles()[0], {.has_mesh = false});
    Clip stand{.joints = {source.shifted(hips, {0, 0.07F, 0})}};
    for (const auto& [thigh, degrees] : {std::pair{left_upper_leg, 20.0F}, std::pair{right_upper_leg, -20.0F}}) {
        stand.joints.push_back(source.turned(thigh, 0, z_axis));
        source.data.nodes[stand.joints.back().node].transform *=
            glm::mat4_cast(glm::angleAxis(glm::radians(degrees), z_axis));
    }
    source.data.clips = {stand};
    const Mannequin figure;
    const Model model = figure.model();
    const Pose pose = pose_of(model, model.default_appearance(), ok(retarget(source.model(), stand, model)));
    EXPECT_LT(degrees_between(figure.direction(pose, left_foot, y_axis), y_axis), 1);
    EXPECT_NEAR(lowest_point(model, model.default_appearance(), pose), 0, 0.001F);
}

TEST(Retarget, SaysWhichSideIsNoHumanoidAndWhatElseIsWrong) {
    const Mannequin figure;
    const Model person = figure.model();
    const Model pipe = ok(Model::create(data_of({tube(1, 0, 1, 2)})));
    EXPECT_THAT(why(retarget(person, reach(figure), pipe)),
                ::testing::AllOf(HasSubstr("the model"), HasSubstr("hips")));
    EXPECT_THAT(why(retarget(pipe, {}, person)),
                ::testing::AllOf(HasSubstr("the motion"), HasSubstr("\"humanoid\"")));
    EXPECT_THAT(why(retarget(person, {"wink"}, person)), HasSubstr("\"wink\" moves no joints"));
    Clip endless = reach(figure);
    for (int key = 1; key < 1000; ++key) {  // Nearly three hours.
        endless.joints[0].times.push_back(10 * static_cast<float>(key));
        endless.joints[0].values.emplace_back(0, 0, 0, 1);
    }
    EXPECT_THAT(why(retarget(person, endless, person)), HasSubstr("limit"));
}

}  // namespace
}  // namespace likeness::test
