#include "support/mannequin.hpp"

namespace likeness::test {
namespace {

using enum HumanBone;

class MotionLibrary : public ::testing::Test {
protected:
    [[nodiscard]] Clip clip(std::string_view name) const { return ok(library_clip(name, model_, look_)); }
    [[nodiscard]] glm::vec3 place(const Clip& clip, float time, HumanBone bone) const {
        return figure_.place(pose_of(model_, look_, clip, time), bone);
    }

    Mannequin figure_{rig_style("unreal"), {.unit = 0.01F, .turn = 180, .arm_drop = 45, .odd_axes = 9}};
    Model model_ = figure_.model();
    Appearance look_ = model_.default_appearance();
};

TEST_F(MotionLibrary, HasThreeLoopsAndSixPosesAllOnTheFloor) {
    ASSERT_THAT(library_clip_names(), SizeIs(9));
    ok(look_.shapes().set("long_legs", 1));
    for (const std::string_view name : library_clip_names()) {
        const Clip made = clip(name);
        EXPECT_EQ(made.name, name);
        for (const float share : {0.0F, 0.21F, 0.4F, 0.77F}) {
            EXPECT_NEAR(lowest_point(model_, look_, pose_of(model_, look_, made, share * duration(made))), 0,
                        0.003F)
                << name;
        }
        for (const HumanBone bone : {head, left_hand, right_hand, left_foot, right_foot}) {
            EXPECT_TRUE(is_near(place(made, duration(made), bone), place(made, 0, bone), 0.001F)) << name;
        }
    }
    EXPECT_THAT(why(library_clip("moonwalk", model_, look_)), HasSubstr("walk"));
}

TEST_F(MotionLibrary, TheIdleShiftsItsWeightOverFeetThatStayPut) {
    const Clip idle = clip("idle");
    Bounds hip;
    Bounds foot;
    for (int step = 0; step < 24; ++step) {
        const float time = duration(idle) * static_cast<float>(step) / 24;
        hip.include(place(idle, time, hips));
        foot.include(place(idle, time, left_foot));
    }
    EXPECT_GT(hip.max.x - hip.min.x, 0.03F);
    EXPECT_LT(glm::distance(foot.min, foot.max), 0.005F);
}

TEST_F(MotionLibrary, AFootThatIsFlatKeepsPaceWithTheGround) {
    const Clip walk = clip("walk");
    constexpr float tick = 0.02F;
    int flat_ticks = 0;
    for (int step = 0; step < 54; ++step) {
        const float time = tick * static_cast<float>(step);
        const glm::vec3 before = place(walk, time, left_foot);
        const glm::vec3 after = place(walk, time + tick, left_foot);
        if (std::max(before.y, after.y) < 0.102F) {
            EXPECT_TRUE(is_near((after - before) / tick, {0, 0, -0.85F * library_walk_speed}, 0.1F)) << time;
            ++flat_ticks;
        }
    }
    EXPECT_GT(flat_ticks, 10);
}

TEST_F(MotionLibrary, TheWaveRaisesAHandAboveTheShoulder) {
    const Clip wave = clip("wave");
    EXPECT_LT(place(wave, 0, right_hand).y, 1.1F);
    EXPECT_GT(place(wave, duration(wave) / 2, right_hand).y, 1.45F);
}

TEST_F(MotionLibrary, ArmsHangCloseButClearAHeavyBody) {
    for (const auto& [heavy, flank] : {std::pair{0.0F, 0.16F}, std::pair{1.0F, 0.32F}}) {
        ok(look_.shapes().set("heavy", heavy));
        for (const std::string_view name : {"idle", "walk"}) {
            const Clip made = clip(name);
            for (const float share : {0.0F, 0.25F, 0.5F, 0.75F}) {
                const Pose pose = pose_of(model_, look_, made, share * duration(made));
                const float out = glm::dot(figure_.place(pose, left_hand) - figure_.place(pose, hips),
                                           figure_.direction(pose, hips, {1, 0, 0}));
                EXPECT_GT(out, flank + 0.01F) << name << share;
                EXPECT_LT(out, flank + 0.2F) << name << share;
            }
        }
    }
}

}  // namespace
}  // namespace likeness::test
