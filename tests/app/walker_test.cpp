#include "examples/walker.hpp"
#include "support/mannequin.hpp"

namespace likeness::test {
namespace {

TEST(ExampleWalker, OneFootAlwaysKeepsItsPlaceOnTheFloor) {
    const Model model = Mannequin().model();
    for (const float long_legs : {0.0F, 1.0F}) {
        Appearance look = model.default_appearance();
        ok(look.shapes().set("long_legs", long_legs));
        game::Walker walker(model, look);
        walker.heading = glm::half_pi<float>();
        walker.step(1, 1);
        const auto skin = [&] {
            std::vector<glm::vec3> points = skinned_positions(model, look, walker.pose());
            for (glm::vec3& point : points) {
                point = walker.transform() * glm::vec4(point, 1);
            }
            return points;
        };
        float slide = 0;
        for (int frame = 0; frame < 150; ++frame) {
            const std::vector<glm::vec3> before = skin();
            walker.step(0.02F, 1);
            const std::vector<glm::vec3> after = skin();
            // A foot that rolls has one edge at a standstill. Feet are 0.06 thick.
            float least = 1;
            for (std::size_t i = 0; i < after.size(); ++i) {
                const float along_floor = glm::length((after[i] - before[i]) * glm::vec3(1, 0, 1));
                least = after[i].y < 0.06F ? std::min(least, along_floor) : least;
            }
            slide += least;
        }
        EXPECT_TRUE(is_near(walker.place, {4, 0, 0}, 1e-3F));
        EXPECT_LT(slide, 0.15F) << "of the three metres that it walked";
    }
}

TEST(ExampleWalker, StandsStillWithNoSpeedOrNoLegs) {
    for (const Model& model : {Mannequin().model(), ok(Model::create(data_of({tube(1, 0, 1, 2)})))}) {
        game::Walker walker(model, model.default_appearance());
        walker.step(1, require_humanoid(model) ? 0 : 1);
        EXPECT_EQ(walker.place, glm::vec3(0));
    }
}

}  // namespace
}  // namespace likeness::test
