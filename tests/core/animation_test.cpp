#include "support/testing.hpp"

#include <cmath>

namespace likeness::test {
namespace {

using ::testing::FloatEq;

Clip constant(const std::string& target, float value, float rest = 0) {
    return {.tracks = {{.target = target, .keys = {{0, value}}, .rest = rest}}};
}

std::vector<float> posed(const MorphShapes& shapes, std::initializer_list<AnimationLayer> layers, NodeId node = 0) {
    const EffectiveWeights weights = effective(shapes, {layers.begin(), layers.size()});
    return list(weights.of_node(node).weights);
}

TEST(WeightTrack, InterpolatesAndHoldsItsEnds) {
    WeightTrack track{.keys = {{1, 2, 9, 3}, {3, 6, -1, 9}}};
    EXPECT_EQ(evaluate(track, 1.5F), 3);
    EXPECT_EQ(evaluate(track, -5), 2);
    EXPECT_EQ(evaluate(track, 50), 6);
    track.interpolation = Interpolation::step;
    EXPECT_EQ(evaluate(track, 2.9F), 2);
    EXPECT_EQ(evaluate(track, 3), 6);
    // glTF's basis at t = 1/4 is 27/32, 9/64, 5/32 and -3/64, and its tangents are scaled by the 2 seconds between
    // keys.
    track.interpolation = Interpolation::cubic_spline;
    EXPECT_EQ(evaluate(track, 1.5F), 2 * 27.0F / 32 + 2 * 3 * 9.0F / 64 + 6 * 5.0F / 32 + 2 * 3.0F / 64);
    EXPECT_EQ(evaluate(WeightTrack{}, 0), std::nullopt);
}

TEST(MorphWeightBuffer, SumsByNameInTheOrderFirstCollected) {
    MorphWeightBuffer buffer;
    Clip clip = constant("blink", 0.5F);
    clip.tracks.push_back(clip.tracks[0]);
    clip.tracks.push_back({.target = "no keys"});
    ok(buffer.add("smile", 0));
    ok(buffer.collect(clip, 0, 0.5F));
    ok(buffer.collect(clip, 0));
    EXPECT_FALSE(buffer.add("smile", NAN));
    EXPECT_EQ(buffer.find("blink"), 0.75F) << "a name counts once in each clip";
    EXPECT_EQ(buffer.find("smile"), 0);
    EXPECT_EQ(buffer.find("no keys"), std::nullopt);
    EXPECT_EQ(buffer.entries()[0].name, "smile");
    buffer.clear();
    EXPECT_EQ(buffer.find("smile"), std::nullopt);
    ok(buffer.add("blink", 1));
    ASSERT_EQ(buffer.entries().size(), 1);
    EXPECT_EQ(buffer.entries()[0].weight, 1);
}

TEST(EffectiveWeights, AnimationPlaysOnTopOfTheAppearanceAndLeavesItAlone) {
    MorphShapes shapes = shapes_of({"eye_large", "jaw"});
    ok(shapes.set("eye_large", 0.75F));
    const Clip eyes = constant("eye_large", 0.25F, 0.25F);
    const Clip jaw = constant("jaw", 1, 0.5F);
    const std::array<ClipSample, 2> clips{{{&eyes}, {&jaw}}};
    EXPECT_THAT(posed(shapes, {{clips}}), ElementsAre(0.75F, 0.5F));
    EXPECT_THAT(list(shapes.weights().of_node(0)), ElementsAre(0.75F, 0));
    MorphWeightBuffer buffer;
    ok(buffer.collect(jaw, 0));
    ok(buffer.add("not on this model", 1));
    EXPECT_THAT(posed(shapes, {{.buffer = &buffer}}), ElementsAre(0.75F, 0.5F));
}

TEST(EffectiveWeights, LayersAddOrOverrideByTheirWeight) {
    MorphShapes shapes = shapes_of({"a", "b"});
    ok(shapes.set("a", 10));
    const Clip a = constant("a", 1);
    const Clip b = constant("b", 1);
    const std::array<ClipSample, 3> base{{{&a}, {&a}, {&b}}};
    const std::array<ClipSample, 1> top{{{&a, 0, 4}}};
    EXPECT_THAT(posed(shapes, {{base}, {top, nullptr, LayerMode::additive, 0.25F}}), ElementsAre(13, 1));
    EXPECT_THAT(posed(shapes, {{base}, {top, nullptr, LayerMode::override, 0.25F}}), ElementsAre(12.5F, 1));
    const AnimationLayer broken{.weight = NAN};
    EXPECT_FALSE(EffectiveWeights().update(shapes, {&broken, 1}));
}

TEST(EffectiveWeights, AClipKeepsItsNodesAtHomeAndBindsByNameElsewhere) {
    Mesh mesh = tube(1, 0, 1, 2);
    mesh.targets = {{"blink"}};
    ModelData data = data_of({mesh, mesh});
    data.clips = {constant("blink", 1)};
    data.clips[0].tracks[0].node = 1;
    const Model home = ok(Model::create(data));
    const std::array<ClipSample, 1> wink{{{home.clips().data()}}};
    EXPECT_THAT(posed(home.default_appearance().shapes(), {{wink}}, 0), ElementsAre(0));
    EXPECT_THAT(posed(home.default_appearance().shapes(), {{wink}}, 1), ElementsAre(1));
    EXPECT_THAT(posed(shapes_of({"other", "blink"}), {{wink}}), ElementsAre(0, 1));
}

TEST(EffectiveWeights, ACorrectiveFollowsAnAnimatedBlink) {
    MorphShapes shapes = shapes_of({"blink", "eye_large", "eye_small", "fix"});
    ok(shapes.set_controls({.driven = {{"fix", {{"blink", {{0, 0}, {1, 1}}}, {"eye", {{0, 0}, {1, 1}}}}}}}));
    ok(shapes.set("eye", 0.5F));
    const Clip blink = constant("blink", 0.8F);
    const std::array<ClipSample, 1> clips{{{&blink}}};
    EXPECT_THAT(posed(shapes, {{clips}}), ElementsAre(0.8F, 0.5F, 0, FloatEq(0.4F)));
}

TEST(EffectiveWeights, ARevisionGrowsOnlyForANodeThatChanged) {
    MorphShapes shapes = shapes_of({"a"});
    ok(shapes.add("b", 1, 0));
    EffectiveWeights weights = effective(shapes);
    const auto before = std::pair(weights.of_node(0).revision, weights.of_node(1).revision);
    ok(shapes.set("b", 1));
    ok(weights.update(shapes));
    EXPECT_EQ(weights.of_node(0).revision, before.first);
    EXPECT_GT(weights.of_node(1).revision, before.second);
    EXPECT_TRUE(weights.of_node(2).weights.empty());
}

}  // namespace
}  // namespace likeness::test
