#include "editor/animator.hpp"
#include "core/support/refusal.hpp"
#include "files/motion_file.hpp"
#include "support/mannequin.hpp"

namespace likeness::test {
namespace {

/// The mannequin, with a face and two clips of its own: "jump" lifts it by a metre and back in two seconds.
ModelData performer() {
    const Mannequin figure;
    ModelData data = figure.data;
    for (const char* name : {"smile", "frown"}) {
        add_target(data.meshes[0], name, [](glm::vec3 p) { return glm::vec3(0, 0, p.y > 1.7F ? 0.01F : 0); });
    }
    JointTrack jump = figure.shifted(HumanBone::hips, {0, 0, 0});
    jump.times = {0, 1, 2};
    jump.values = {jump.values[0], figure.shifted(HumanBone::hips, {0, 1, 0}).values[0], jump.values[0]};
    data.clips = {{.name = "jump", .joints = {jump}},
                  {.name = "idle", .tracks = {{"smile", {{0, 0}, {1, 0.5F}}}}},
                  {.name = "talk", .tracks = {{"frown", {{0, 0}, {1, 1}}}}}};
    return data;
}

class Animating : public ::testing::Test {
protected:
    [[nodiscard]] std::vector<std::string> names() const {
        std::vector<std::string> found;
        for (const app::Playlist::Entry& entry : animator_.playlist().entries()) {
            found.push_back(entry.name);
        }
        return found;
    }
    [[nodiscard]] std::string chosen() const { return names().at(animator_.chosen().value_or(999)); }
    void choose(const std::string& name) {
        const std::vector<std::string> all = names();
        animator_.choose(static_cast<std::size_t>(std::ranges::find(all, name) - all.begin()));
    }
    /// Long enough for any fade, and then a frame.
    void play(float seconds = 0.5F, bool settled = true) {
        animator_.update(look_, settled);
        animator_.advance(seconds);
        animator_.update(look_, settled);
    }
    [[nodiscard]] glm::vec3 place(HumanBone bone) const {
        return animator_.pose()->bone(bone).value_or(glm::mat4(0))[3];
    }
    [[nodiscard]] float smile() const { return animator_.weights().of_node(0).weights[2]; }
    [[nodiscard]] float frown() const { return animator_.weights().of_node(0).weights[3]; }
    std::filesystem::path write(const std::string& name, const ModelData& data) const {
        const std::vector<std::byte> bytes = ok(write_glb(ok(Model::create(data))));
        return folder_.write(name, {reinterpret_cast<const char*>(bytes.data()), bytes.size()});
    }
    /// A bare skeleton in centimetres, with a pose and then a clip that raises the left arm from level to upright.
    [[nodiscard]] static ModelData salute() {
        Mannequin source(rig_styles()[0], {.unit = 0.01F, .has_mesh = false});
        JointTrack raise = source.turned(HumanBone::left_upper_arm, 0, {0, 0, 1});
        const JointTrack level = raise;
        raise.times = {0, 1};
        raise.values = {raise.values[0], source.turned(HumanBone::left_upper_arm, 90, {0, 0, 1}).values[0]};
        source.data.clips = {{.name = "t_pose", .joints = {level}}, {.name = "salute", .joints = {raise}}};
        return source.data;
    }

    TemporaryFolder folder_;
    app::InputFiles files_;
    Model model_ = ok(Model::create(performer()));
    Appearance look_ = model_.default_appearance();
    app::Animator animator_{model_, look_};
};

TEST_F(Animating, AHumanoidOpensInTheLibrarysIdleWithItsOwnFace) {
    EXPECT_THAT(names(), ElementsAre("idle", "walk", "wave", "relaxed", "confident", "hero", "ready", "cheer",
                                     "shrug", "jump", "talk"));
    EXPECT_EQ(chosen(), "idle");
    play(0.5F);
    EXPECT_TRUE(animator_.playing());
    EXPECT_LT(place(HumanBone::left_hand).y, 1.05F) << "the arms hang, where at rest they are 1.45 up";
    EXPECT_FLOAT_EQ(smile(), 0.25F);
}

TEST_F(Animating, AClipLoopsPausesAndIsScrubbed) {
    choose("jump");
    play(2.5F);
    EXPECT_TRUE(is_near(place(HumanBone::hips), {0, 1.5F, 0}, 1e-3F));
    animator_.seek(1);
    play();
    EXPECT_TRUE(is_near(place(HumanBone::hips), {0, 2, 0}, 1e-3F));
    EXPECT_FALSE(animator_.is_moving());
    EXPECT_FALSE(animator_.update(look_, true)) << "there is nothing to draw again";
}

TEST_F(Animating, APoseNeedsNoMoreFrames) {
    choose("hero");
    play();
    EXPECT_EQ(animator_.length(), 0);
    EXPECT_FALSE(animator_.is_moving());
}

TEST_F(Animating, TheRestPoseKeepsTheClipToGoBackTo) {
    choose("jump");
    play(0.5F);
    animator_.set_at_rest(true);
    play();
    EXPECT_EQ(animator_.pose(), nullptr);
    EXPECT_NEAR(app::bounds_of(animator_.subject()).max.y, 1.8F, 1e-4F);
    animator_.set_at_rest(false);
    play(0.25F);
    EXPECT_TRUE(is_near(place(HumanBone::hips), {0, 1.75F, 0}, 1e-3F));
}

TEST_F(Animating, AClipOfTheFaceAloneIsPlayedStandingAtEase) {
    choose("talk");
    play(0.5F);
    EXPECT_FLOAT_EQ(frown(), 0.5F);
    EXPECT_LT(place(HumanBone::left_hand).y, 1.1F);
}

TEST_F(Animating, TheSkeletonFollowsADragAndTheClipItsEnd) {
    choose("jump");
    animator_.seek(0);
    ok(look_.shapes().set("long_legs", 1));
    play(0.5F, false);
    EXPECT_NEAR(place(HumanBone::hips).y, 1 + 0.85F / 2, 1e-3F);

    look_ = model_.default_appearance();
    play();
    choose("idle");
    animator_.seek(0);
    play();
    const float slim = place(HumanBone::left_hand).x;
    ok(look_.shapes().set("heavy", 1));
    play(0.5F, false);
    EXPECT_NEAR(place(HumanBone::left_hand).x, slim, 1e-4F);
    play();
    EXPECT_GT(place(HumanBone::left_hand).x, std::max(0.32F, slim + 0.05F)) << "the hips are 0.32 wide";
}

TEST_F(Animating, TheCameraAndTheFloorStayPutThroughAJump) {
    choose("jump");
    for (int frame = 0; frame < 4; ++frame) {
        play(0.4F);
        EXPECT_TRUE(is_near(app::bounds_of(animator_.subject()).max, {0.9F, 2.8F, 0.2F}, 1e-3F));
        EXPECT_NEAR(animator_.subject().pose->world[model_.humanoid()[HumanBone::head].value()][3].y, 1.6F + 0.5F,
                    1e-3F);
        EXPECT_NEAR(animator_.bounds().min.y, 0, 1e-3F);
    }
}

TEST_F(Animating, AnEmotionTakesOverTheFaceAndLeavesTheLookAlone) {
    ok(look_.shapes().set("smile", 0.3F));
    play(0);
    ASSERT_THAT(animator_.emotions(), SizeIs(2));
    animator_.emotion = 1;
    play(1);
    EXPECT_NEAR(smile(), 0, 1e-6F) << "neither the look's smile nor the idle's shows through sadness";
    EXPECT_FLOAT_EQ(frown(), 1);
    EXPECT_TRUE(animator_.subject().appearance.same_values(look_));
    animator_.emotion.reset();
    play(1);
    EXPECT_FLOAT_EQ(smile(), 0.3F + 0.5F);
    EXPECT_EQ(frown(), 0);

    animator_.emotion = 0;
    ok(look_.shapes().set("heavy", 1));
    play();
    EXPECT_EQ(animator_.emotion, 0U);
    ok(look_.shapes().set("frown", 1));
    play();
    EXPECT_EQ(animator_.emotion, std::nullopt) << "it would hide the slider that is being moved";
}

TEST_F(Animating, AMotionFilePlaysItsFirstClipThatMoves) {
    const std::size_t before = names().size();
    const std::filesystem::path path = write("moves.glb", salute());
    for (int drop = 0; drop < 2; ++drop) {
        EXPECT_THAT(animator_.open_motion(path, false, files_), IsEmpty());
        EXPECT_THAT(names(), SizeIs(before + 2));
    }
    EXPECT_EQ(chosen(), "salute");
    animator_.seek(1);
    play();
    EXPECT_TRUE(is_near(place(HumanBone::left_hand), {0.2F, 1.45F + 0.55F, 0}, 0.01F));

    app::Animator reloaded(model_, look_);
    reloaded.succeed(animator_);
    EXPECT_EQ(reloaded.chosen(), animator_.chosen());
    EXPECT_EQ(reloaded.time(), 1);
    EXPECT_FALSE(reloaded.playing());
}

TEST_F(Animating, AFileThatCannotPlayChangesNothing) {
    const auto open = [&](const std::filesystem::path& path) {
        return why(detail::guarded([&] { return animator_.open_motion(path, false, files_); }));
    };
    const std::vector<std::string> before = names();
    EXPECT_THAT(open(fixture("puppet.gltf")), HasSubstr("leftUpperArm"));
    EXPECT_THAT(open(write("statue.glb", Mannequin().data)), HasSubstr("no clip that moves joints"));
    EXPECT_THAT(open(folder_ / "absent.vrma"), HasSubstr("absent.vrma"));
    EXPECT_EQ(names(), before);
    EXPECT_EQ(chosen(), "idle");
}

TEST_F(Animating, AnyOtherModelOpensAtRestAndPlaysItsOwnClips) {
    const Model puppet = ok(load_model(fixture("puppet.gltf"))).model;
    look_ = puppet.default_appearance();
    animator_ = app::Animator(puppet, look_);
    EXPECT_THAT(names(), ElementsAre("wink", "lean"));
    EXPECT_TRUE(animator_.at_rest());
    choose("lean");
    animator_.seek(1);
    play();
    ASSERT_NE(animator_.pose(), nullptr);
    EXPECT_TRUE(is_near(animator_.pose()->world()[3][3], puppet.clips()[1].joints[0].values[1]));
    EXPECT_THAT(
        why(detail::guarded([&] { return animator_.open_motion(write("a.glb", salute()), false, files_); })),
        HasSubstr("cannot play on the open model"));
}

TEST_F(Animating, ADroppedFileIsMotionIfItHasClipsAndNothingToShape) {
    EXPECT_EQ(app::as_motion_file(write("moves.GLB", salute())), app::MotionFile::perhaps);
    EXPECT_EQ(app::as_motion_file(folder_ / "dance.vrma"), app::MotionFile::only);
    ModelData still = salute();
    still.clips.clear();
    for (const auto& path : {write("still.glb", still), write("person.glb", performer()), fixture("puppet.gltf"),
                             folder_.write("torn.gltf", "{\"animations\": ["), folder_ / "absent.glb"}) {
        EXPECT_EQ(app::as_motion_file(path), app::MotionFile::no) << path;
    }
}

}  // namespace
}  // namespace likeness::test
