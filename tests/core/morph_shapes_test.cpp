#include "support/testing.hpp"

#include <cmath>

namespace likeness::test {
namespace {

TEST(MorphShapes, StartsEmpty) {
    MorphShapes shapes;
    shapes.reset();
    EXPECT_THAT(list(shapes.names()), IsEmpty());
    EXPECT_THAT(list(shapes.weights().names()), IsEmpty());
    EXPECT_FALSE(shapes.contains("eye"));
    EXPECT_FALSE(shapes.get(ParameterHandle{}));
    EXPECT_FALSE(shapes.weights().get(TargetHandle{}));
}

TEST(MorphShapes, RefusesTwoNamesOnOneSlotAndOtherBadTargets) {
    MorphShapes shapes = shapes_of({"smile"});
    EXPECT_THAT(why(shapes.add("frown", 0, 0)), HasSubstr("already named \"smile\""));
    EXPECT_FALSE(shapes.add("", 0, 1));
    EXPECT_FALSE(shapes.add("frown", 0, 1, NAN));
    EXPECT_EQ(shapes.add("frown", 0, 4'000'000'000).error().code, ErrorCode::limit_exceeded);
    EXPECT_THAT(list(shapes.names()), ElementsAre("smile"));
}

TEST(MorphShapes, OneNameWritesEveryNodeAndReadsTheFirst) {
    constexpr NodeId far_node = 0xFFFF'FFFF'FFFF'FFF0;
    MorphShapes shapes;
    ok(shapes.add("smile", far_node, 2, 0.25F));
    ok(shapes.add("smile", 7, 0, 0.75F));
    EXPECT_EQ(ok(shapes.get("smile")), 0.25F);
    ok(shapes.set("smile", 0.5F));
    EXPECT_THAT(list(shapes.weights().of_node(far_node)), ElementsAre(0, 0, 0.5F));
    EXPECT_THAT(list(shapes.weights().of_node(7)), ElementsAre(0.5F));
    shapes.reset();
    EXPECT_THAT(list(shapes.weights().of_node(far_node)), ElementsAre(0, 0, 0.25F));
    EXPECT_THAT(list(shapes.weights().of_node(7)), ElementsAre(0.75F));
}

TEST(MorphShapes, APairStandsWhereItsFirstHalfDidAndIsFoundAfterALaterAdd) {
    MorphShapes shapes = shapes_of({"smile", "eye_small", "jawOpen"});
    EXPECT_THAT(list(shapes.names()), ElementsAre("smile", "eye_small", "jawOpen"));
    ok(shapes.add("eye_large", 0, 3));
    EXPECT_THAT(list(shapes.names()), ElementsAre("smile", "eye", "jawOpen"));
    EXPECT_THAT(list(shapes.weights().names()), ElementsAre("smile", "eye_small", "jawOpen", "eye_large"));
    EXPECT_TRUE(shapes.contains("eye_small-large"));
    EXPECT_FALSE(shapes.contains("eye_large"));
}

TEST(MorphShapes, DescribesPairsAndLoneTargets) {
    const MorphShapes shapes = shapes_of({"eye_large", "eye_small", "smile"});
    const auto summary = [](const AppearanceParameter& p) {
        return std::tie(p.label, p.group, p.min, p.max, p.negative, p.positive);
    };
    EXPECT_EQ(summary(shapes.parameters()[0]),
              std::tuple("Eye (small / large)", "Eyes", -1.0F, 1.0F, "eye_small", "eye_large"));
    EXPECT_EQ(summary(shapes.parameters()[1]), std::tuple("Smile", "Expression", 0.0F, 1.0F, "", "smile"));
}

TEST(MorphShapes, APairWritesOneSideAndReadsTheDifference) {
    MorphShapes shapes = shapes_of({"eye_large", "eye_small"});
    ok(shapes.set("eye", 0.4F));
    EXPECT_THAT(list(shapes.weights().of_node(0)), ElementsAre(0.4F, 0));
    ok(shapes.set("eye", -0.25F));
    EXPECT_THAT(list(shapes.weights().of_node(0)), ElementsAre(0, 0.25F));
    ok(shapes.weights().set("eye_large", 1));
    EXPECT_EQ(ok(shapes.get("eye")), 0.75F);
}

TEST(MorphShapes, NeverClampsAndRefusesWhatIsNotFinite) {
    MorphShapes shapes = shapes_of({"eye_large", "eye_small", "smile"});
    ok(shapes.set("eye", -7));
    ok(shapes.set("smile", -2));
    EXPECT_FALSE(shapes.set("eye", NAN));
    EXPECT_FALSE(shapes.weights().set("smile", INFINITY));
    EXPECT_FALSE(shapes.set_all(std::vector<NamedValue>{{"smile", 1}, {"eye", NAN}}));
    EXPECT_THAT(list(shapes.weights().of_node(0)), ElementsAre(0, 7, -2));
}

TEST(MorphShapes, ResetRestoresBothHalvesOfAPair) {
    MorphShapes shapes;
    ok(shapes.add("ear_large", 0, 0, 1));
    ok(shapes.add("ear_small", 0, 1, 1));
    ok(shapes.set("ear", 0));
    shapes.reset();
    EXPECT_THAT(list(shapes.weights().of_node(0)), ElementsAre(1, 1));
    ok(shapes.set("ear", 0.5F));
    ok(shapes.reset("ear"));
    EXPECT_THAT(list(shapes.weights().of_node(0)), ElementsAre(1, 1));
}

TEST(MorphShapes, LookupIsExactAndSuggestsTheNearestName) {
    MorphShapes shapes = shapes_of({"smile", "eye_large", "eye_small"});
    EXPECT_THAT(why(shapes.set("Smile", 1)), HasSubstr("did you mean \"smile\"?"));
    EXPECT_THAT(why(shapes.set("eye_large", 1)), HasSubstr("raw target of the parameter \"eye\""));
    EXPECT_THAT(why(shapes.set("\x1b[2J", 1)), HasSubstr("\"\\x1b[2J\""));
    EXPECT_THAT(list(shapes.weights().of_node(0)), ElementsAre(0, 0, 0));
}

TEST(MorphShapes, HandlesServeCopiesAndGoStaleOnAdd) {
    MorphShapes shapes = shapes_of({"eye_small", "smile"});
    const ParameterHandle smile = ok(shapes.handle("smile"));
    const TargetHandle raw = ok(shapes.weights().handle("smile"));
    MorphShapes copy = shapes;
    ok(shapes.add("eye_large", 0, 2));
    EXPECT_EQ(shapes.set(smile, 1).error().code, ErrorCode::stale_handle);
    EXPECT_EQ(shapes.weights().set(raw, 1).error().code, ErrorCode::stale_handle);
    ok(copy.set(smile, 1));
    EXPECT_THAT(list(copy.weights().of_node(0)), ElementsAre(0, 1));
    EXPECT_THAT(list(shapes.weights().of_node(0)), ElementsAre(0, 0, 0));
    EXPECT_FALSE(shapes_of({"a", "b"}).get(smile));
}

TEST(MorphShapes, CopiesShareTheirLayout) {
    const MorphShapes shapes = shapes_of({"eye_large", "eye_small"});
    MorphShapes copy = shapes;
    ok(copy.set("eye", 1));
    EXPECT_EQ(copy.parameters().data(), shapes.parameters().data());
    EXPECT_EQ(ok(shapes.get("eye")), 0);
}

TEST(MorphShapes, FoldingAndUnfoldingAnyValueIsExact) {
    Random random(1);
    MorphShapes shapes = shapes_of({"a_wide", "a_narrow"});
    for (int i = 0; i < 1000; ++i) {
        const float value = std::ldexp(random.between(-1, 1), static_cast<int>(random.below(60)) - 30);
        ok(shapes.set("a", value));
        ASSERT_EQ(ok(shapes.get("a")), value);
        ASSERT_THAT(list(shapes.weights().of_node(0)), ElementsAre(std::max(value, 0.0F), std::max(-value, 0.0F)));
    }
}

}  // namespace
}  // namespace likeness::test
