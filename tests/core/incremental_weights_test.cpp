#include "support/testing.hpp"

namespace likeness::test {
namespace {

/// Targets t0 to t69 on two nodes, in opposite orders. t1 follows the macro "age" and t0.
MorphShapes two_nodes() {
    MorphShapes shapes;
    for (std::uint32_t target = 0; target < 70; ++target) {
        ok(shapes.add("t" + std::to_string(target), 0, target));
        ok(shapes.add("t" + std::to_string(target), 1, 69 - target));
    }
    ok(shapes.set_controls({.parameters = {{.name = "age"}},
                            .driven = {{"t1", {{"age", {{0, 1}, {1, 3}}}, {"t0", {{0, 0.5F}, {1, 1}}}}}}}));
    return shapes;
}

TEST(IncrementalWeights, AnyRunOfEditsAndClipsGivesWhatTheRuleSays) {
    Random random(5);
    std::array looks{two_nodes(), MorphShapes()};
    looks[1] = looks[0];
    EffectiveWeights weights;
    for (int step = 0; step < 400; ++step) {
        MorphShapes& look = looks[random.below(2)];
        const std::string edited = random.below(4) == 0   ? "age"
                                   : random.below(3) == 0 ? "t0"
                                                          : "t" + std::to_string(2 + random.below(68));
        ok(look.set(edited, random.below(3) == 0 ? 0 : random.between(0, 0.5F)));
        const std::size_t played = random.below(2) * random.below(70);
        const float amount = static_cast<float>(random.below(3)) / 4;
        MorphWeightBuffer buffer;
        ok(buffer.add("t" + std::to_string(played), amount));
        const AnimationLayer layer{.buffer = &buffer};
        ok(weights.update(look, std::span(&layer, amount > 0 ? 1 : 0)));

        std::vector<float> expected = list(look.weights().of_node(0));
        expected[played] += amount;
        expected[1] += (1 + 2 * ok(look.get("age"))) * (0.5F + expected[0] / 2);
        for (std::size_t target = 0; target < 70; ++target) {
            ASSERT_NEAR(weights.of_node(0).weights[target], expected[target], 1e-6) << step;
            ASSERT_NEAR(weights.of_node(1).weights[69 - target], expected[target], 1e-6) << step;
        }
    }
}

TEST(IncrementalWeights, AnEditIsNotLostToAnUpdateThatFails) {
    MorphShapes look = two_nodes();
    EffectiveWeights weights = effective(look);
    ok(look.set("t5", 0.5F));
    MorphWeightBuffer buffer;
    ok(buffer.add("t6", 3e38F));
    EXPECT_THAT(why(weights.update(look, std::array{AnimationLayer{.buffer = &buffer, .weight = 10}})),
                HasSubstr("too large"));
    EXPECT_EQ(weights.of_node(0).weights[5], 0);
    ok(weights.update(look));
    const EffectiveWeights copy = weights;
    EXPECT_EQ(copy.of_node(0).weights[5], 0.5F);
    EXPECT_EQ(copy.of_node(0).weights[6], 0);
}

}  // namespace
}  // namespace likeness::test
