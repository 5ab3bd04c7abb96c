#include <likeness/core/sculptor.hpp>
#include <likeness/core/variation.hpp>

#include "support/testing.hpp"

// State that changes after something else has taken note of it.
namespace likeness::test {
namespace {

TEST(LateChanges, AMirrorTwinIsStillFoundAfterANewTargetRenamesIt) {
    MorphShapes shapes = shapes_of({"port_wide", "port_narrow", "starboard_wide", "starboard_narrow"});
    ok(shapes.set_controls({.parameters = {{.name = "port", .mirror = "starboard"}}}));
    ok(shapes.add("starboard_long", 0, 4));
    ok(shapes.add("starboard_short", 0, 5));
    EXPECT_EQ(shapes.find("port")->mirror, "starboard_narrow-wide");
    const Appearance look = ok(randomize(ok(Appearance::create(shapes)), {.seed = 3}));
    EXPECT_NE(ok(look.shapes().get("port")), 0);
    EXPECT_EQ(ok(look.shapes().get("port")), ok(look.shapes().get("starboard_narrow-wide")));
}

TEST(LateChanges, OddsFollowASliderThatANewTargetRenames) {
    const PartSlot hat{.name = "hat",
                       .choices = {{"none", {}, {}, 1e-9F}, {"cap", {}, {}, 1, {{"head", {{0, 0}, {1, 1}}}}}}};
    Appearance look = ok(Appearance::create(shapes_of({"head_wide", "head_narrow"}), {.parts = {hat}}));
    ok(look.shapes().add("head_long", 0, 2));
    ok(look.shapes().add("head_short", 0, 3));
    for (const auto& [value, choice] : {std::pair(1.0F, "cap"), std::pair(0.0F, "none")}) {
        ok(look.shapes().set("head_narrow-wide", value));
        EXPECT_EQ(ok(ok(randomize(look, {.locks = {"head_narrow-wide"}})).part("hat"))->name, choice);
    }
}

TEST(LateChanges, ASecondSetOfControlsKeepsWhatTheFirstLeftUnpaired) {
    MorphShapes shapes = shapes_of({"eye_large", "eye_small", "elf", "orc"});
    ok(shapes.set_controls({.unpaired = {"eye_large"}}));
    ok(shapes.set_controls({.opposites = {{"elf", "orc"}}}));
    EXPECT_THAT(list(shapes.names()), ElementsAre("eye_large", "eye_small", "elf-orc"));
}

TEST(LateChanges, ATargetOnANewNodeTakesItsSlidersValueAndDefault) {
    MorphShapes shapes = shapes_of({"eye_large", "eye_small", "tail"});
    ok(shapes.set_controls({.parameters = {{.name = "tail", .default_value = 0.25F}}}));
    ok(shapes.set("eye", -0.5F));
    ok(shapes.add("eye_small", 1, 0));
    ok(shapes.add("tail", 1, 1));
    EXPECT_THAT(list(shapes.weights().of_node(1)), ElementsAre(0.5F, 0.25F));
    shapes.reset();
    EXPECT_THAT(list(shapes.weights().of_node(1)), ElementsAre(0, 0.25F));
}

TEST(LateChanges, AFailedUpdateLeavesTheWeightsOfTheOldLayout) {
    MorphShapes first = shapes_of({"a"});
    ok(first.set("a", 0.5F));
    EffectiveWeights weights = effective(first);
    const NodeWeights before = weights.of_node(0);
    MorphShapes second = shapes_of({"b", "c"});
    ok(second.set("b", 3e38F));
    MorphWeightBuffer buffer;
    ok(buffer.add("b", 3e38F));
    const AnimationLayer overflowing{.buffer = &buffer};
    EXPECT_THAT(why(weights.update(second, {&overflowing, 1})), HasSubstr("too large"));
    EXPECT_THAT(list(weights.of_node(0).weights), ElementsAre(0.5F));
    EXPECT_EQ(weights.of_node(0).revision, before.revision);
}

class LateChangesToADrag : public ::testing::Test {
protected:
    static Model post() {
        Mesh mesh = tube(0.2F, 0, 2, 21);
        add_target(mesh, "sway", [](glm::vec3 point) { return glm::vec3(point.y > 1 ? 0.5F : 0, 0, 0); });
        add_target(mesh, "rise", [](glm::vec3 point) { return glm::vec3(0, point.y > 1 ? 0.5F : 0, 0); });
        add_target(mesh, "base", [](glm::vec3 point) { return glm::vec3(point.y < 0.5F ? 0.5F : 0, 0, 0); });
        ModelData data = data_of({mesh});
        data.controls.colors = {{"paint"}};
        return ok(Model::create(data));
    }
    void SetUp() override { ASSERT_TRUE(sculptor_.grab(editor_, {{0.01F, 1.55F, 3}})); }
    void drag() { ok(sculptor_.drag(editor_, {{0.21F, 1.65F, 3}})); }
    [[nodiscard]] float value(const char* name) const { return ok(editor_.appearance().shapes().get(name)); }

    Model model_ = post();
    Editor editor_{model_.default_appearance()};
    Sculptor sculptor_{model_};
};

TEST_F(LateChangesToADrag, OtherChangesSinceTheGrabStay) {
    ok(editor_.set("base", 0.75F));
    ok(editor_.set_color("paint", {1, 2, 3}));
    drag();
    EXPECT_NEAR(value("sway"), 0.4F, 0.01F);
    EXPECT_EQ(value("base"), 0.75F);
    EXPECT_EQ(ok(editor_.appearance().color("paint")), (Color{1, 2, 3}));
}

TEST_F(LateChangesToADrag, ASliderLockedSinceTheGrabStays) {
    editor_.set_locked("sway", true);
    drag();
    EXPECT_EQ(value("sway"), 0);
    EXPECT_NEAR(value("rise"), 0.2F, 0.01F);
}

}  // namespace
}  // namespace likeness::test
