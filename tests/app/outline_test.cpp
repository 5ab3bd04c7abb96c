#include "render/outline.hpp"
#include "support/mannequin.hpp"

namespace likeness::test {
namespace {

TEST(Outline, FollowsTheShapeAndThePose) {
    const Mannequin figure;
    const Model model = figure.model();
    Appearance look = model.default_appearance();
    ok(look.shapes().set("heavy", 1));
    const EffectiveWeights weights = effective(look.shapes());
    const Clip arms{.joints = {figure.turned(HumanBone::left_upper_arm, 90, {0, 0, 1}),
                               figure.turned(HumanBone::right_upper_arm, 90, {0, 1, 0})}};
    // Each arm reaches 0.7 from its shoulder: the left one up, and the right one forward.
    const Bounds bounds = app::Outline({model, look, weights}).bounds_in(pose_of(model, look, arms));
    EXPECT_TRUE(is_near(bounds.min, {-0.32F, 0, -0.1F}, 1e-4F));
    EXPECT_TRUE(is_near(bounds.max, {0.32F, 1.45F + 0.7F, 0.7F}, 1e-4F));
}

}  // namespace
}  // namespace likeness::test
