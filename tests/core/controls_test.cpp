#include <likeness/core/measure.hpp>
#include <likeness/core/skeleton.hpp>

#include "support/testing.hpp"

#include <glm/gtc/matrix_transform.hpp>

namespace likeness::test {
namespace {

using ::testing::FloatNear;

TEST(Controls, MistakesAreNamedByTheirPath) {
    const auto applying = [](const Controls& controls) {
        return why(Appearance::create(shapes_of({"eye_large", "eye_small", "fix"}), controls));
    };
    EXPECT_THAT(applying({.parameters = {{"a"}, {"b", "eye_small", "eye_larg"}}}),
                HasSubstr("parameters[1].positive: no target named \"eye_larg\"; did you mean"));
    EXPECT_THAT(applying({.parameters = {{"a", "", "fix"}, {"b", "", "fix"}}}),
                HasSubstr("already used by parameters[0]"));
    EXPECT_THAT(applying({.parameters = {{.name = "eye", .min = 2}}}), HasSubstr("parameters[0].min"));
    EXPECT_THAT(applying({.driven = {{"fix", {{"aeg", {{0, 0}}}}}}}), HasSubstr("driven[0].by.aeg: no parameter"));
    EXPECT_THAT(applying({.driven = {{"fix", {{"eye", {{1, 0}, {0, 1}}}}}}}), HasSubstr("ascending"));
    EXPECT_THAT(applying({.driven = {{"fix", {{"fix", {{0, 0}}}}}}}), HasSubstr("driven[0].by.fix"));
    EXPECT_THAT(applying({.parts = {{"hair", "", "mop", {{"bob"}}}}}),
                HasSubstr("parts[0].default: no choice named \"mop\""));
    EXPECT_THAT(applying({.sums = {{"eye"}}}), HasSubstr("sums[0]"));
}

TEST(Controls, RenameFlipAndUnpairWhatWasDetected) {
    MorphShapes shapes = shapes_of({"nose_wide", "nose_narrow", "ear_large", "ear_small", "lip_full", "lip_thin"});
    ok(shapes.set_controls(
        {.parameters = {{.name = "slimness", .negative = "nose_wide", .positive = "nose_narrow", .max = 1.5F},
                        {.name = "lip", .label = "Pout", .default_value = -0.5F}},
         .unpaired = {"ear_large"}}));
    EXPECT_THAT(list(shapes.names()), ElementsAre("slimness", "ear_large", "ear_small", "lip"));
    EXPECT_EQ(shapes.find("slimness")->label, "Slimness (wide / narrow)");
    EXPECT_EQ(shapes.find("lip")->label, "Pout");
    ok(shapes.set("slimness", 1));
    EXPECT_THAT(list(shapes.weights().of_node(0)), ElementsAre(0, 1, 0, 0, 0, 0.5F));
}

TEST(Controls, ADrivenTargetIsTheProductOfCurvesThatHoldTheirEnds) {
    MorphShapes shapes;
    ok(shapes.add("old_heavy", 0, 0, 0.9F));
    ok(shapes.set_controls(
        {.parameters = {{"age"}, {.name = "mass", .default_value = 0.5F}},
         .driven = {{"old_heavy", {{"age", {{0.5F, 0}, {1, 1}}}, {"mass", {{0, 0}, {1, 1}}}}}}}));
    EXPECT_THAT(list(shapes.names()), ElementsAre("age", "mass"));
    for (const auto& [age, weight] : {std::pair(0.0F, 0.0F), {0.75F, 0.25F}, {3.0F, 0.5F}}) {
        ok(shapes.set("age", age));
        EXPECT_EQ(effective(shapes).of_node(0).weights[0], weight);
    }
    EXPECT_EQ(ok(shapes.weights().get("old_heavy")), 0);
}

TEST(Controls, ASetKeepsItsSumAndABatchIsTakenTogether) {
    MorphShapes shapes;
    ok(shapes.set_controls({.parameters = {{.name = "a", .default_value = 0.5F},
                                           {.name = "b", .default_value = 0.375F},
                                           {.name = "c", .default_value = 0.125F}},
                            .sums = {{"a", "b", "c"}}}));
    const auto values = [&] { return std::vector{ok(shapes.get("a")), ok(shapes.get("b")), ok(shapes.get("c"))}; };
    ok(shapes.set("a", 0));
    EXPECT_THAT(values(), ElementsAre(0, 0.75F, 0.25F));
    ok(shapes.set_all(std::vector<NamedValue>{{"a", 0.5F}, {"b", 0.125F}}));
    EXPECT_THAT(values(), ElementsAre(0.5F, 0.125F, 0.375F));
    ok(shapes.set_all(std::vector<NamedValue>{{"a", 2}, {"b", 1}, {"c", 1}}));
    EXPECT_THAT(values(), ElementsAre(0.5F, 0.25F, 0.25F));
    ok(shapes.reset("c"));
    EXPECT_THAT(values(), ElementsAre(0.5F, 0.375F, 0.125F));
}

TEST(Controls, AFileBesideWinsEntryByEntry) {
    const Controls merged = merge_controls({.parameters = {{"size", "a", "b", "Old"}, {"age"}}, .unpaired = {"x"}},
                                           {.parameters = {{.name = "size", .label = "New"}}});
    ASSERT_THAT(merged.parameters, SizeIs(2));
    EXPECT_EQ(std::tie(merged.parameters[0].label, merged.parameters[0].positive, merged.parameters[1].name),
              std::tuple("New", "b", "age"));
    EXPECT_THAT(merged.unpaired, ElementsAre("x"));
}

TEST(Model, RefusesABrokenStructure) {
    EXPECT_THAT(why(Model::create({.nodes = {{.parent = 1}, {.parent = 0}}})), HasSubstr("cycle"));
    EXPECT_THAT(why(Model::create({.nodes = {{.mesh = 0}}})), HasSubstr("node 0: it refers to mesh 0"));
    EXPECT_THAT(why(Model::create({.nodes = {{"A"}}, .controls = {.parts = {{"p", "", "", {{"c", {"B"}}}}}}})),
                HasSubstr("parts[0].choices.c: no node named \"B\""));
}

TEST(Model, EveryMaterialHasAColourSlotThatLeavesItExactUntilChanged) {
    const Model model = ok(Model::create({.materials = {{"skin", {0.3F, 0.2F, 0.1F, 0.5F}}, {"skin"}, {}}}));
    Appearance appearance = model.default_appearance();
    EXPECT_EQ(appearance.color_slots()[1].name + ' ' + appearance.color_slots()[2].name, "skin.2 material.2");
    EXPECT_EQ(model.base_color(appearance, 0), glm::vec4(0.3F, 0.2F, 0.1F, 0.5F));
    ok(appearance.set_color("skin", ok(parse_color("#FF8000"))));
    EXPECT_TRUE(is_near(model.base_color(appearance, 0), {1, 0.2158605F, 0}));
    EXPECT_EQ(model.base_color(appearance, 0).a, 0.5F);
    EXPECT_EQ(to_string(ok(parse_color("f80"))), "#ff8800");
    EXPECT_FALSE(parse_color("#12345g"));
}

TEST(Model, AnswersForAMaterialOrNodeThatIsNotThere) {
    const Model model = ok(Model::create({}));
    EXPECT_EQ(model.base_color(model.default_appearance(), no_index), glm::vec4(1));
    EXPECT_FALSE(model.is_visible(model.default_appearance(), 3));
    EXPECT_THAT(model.visible_indices(model.default_appearance(), 3), IsEmpty());
}

TEST(Model, PartsHideNodesTheirChildrenAndTheSkinBeneath) {
    ModelData data = data_of({tube(0.5F, 0, 1, 3), tube(0.6F, 0, 3, 2)});
    data.nodes[1].name = "Hat";
    data.nodes.push_back({"Feather", 1});
    data.controls.parts = {{"hat", "", "none", {{"tall", {"Hat"}, {{"Body", {{16, 47}}}}}, {"none"}}}};
    data.controls.measurements = {{"waist", MeasurementKind::girth, "Body", {0, 4, 8, 12}}};
    const Model model = ok(Model::create(data));
    Appearance appearance = model.default_appearance();
    EXPECT_FALSE(model.is_visible(appearance, 1) || model.is_visible(appearance, 2));
    EXPECT_EQ(measure(model, appearance, {})[0].meters, 1);
    EXPECT_THAT(measure(model, appearance, {})[1].meters, FloatNear(2.828427F, 1e-5F));
    ok(appearance.set_part("hat", "tall"));
    EXPECT_TRUE(model.is_visible(appearance, 2));
    EXPECT_THAT(model.visible_indices(appearance, 0)[0], SizeIs(16 * 6));
    EXPECT_EQ(measure(model, appearance, {})[0].meters, 3);
    EXPECT_THAT(why(appearance.set_part("hat", "tal")), HasSubstr("did you mean \"tall\""));
}

/// An arm along y with its elbow at 1, and a target that makes it half as long again and twice as thick.
ModelData arm() {
    Mesh mesh = tube(0.1F, 0, 2, 21);
    add_target(mesh, "tall", [](glm::vec3 p) { return p * glm::vec3(1, 0.5F, 1); });
    for (const glm::vec3& position : mesh.positions) {
        mesh.joints.emplace_back(position.y > 1.01F ? 1 : 0, 0, 0, 0);
        mesh.joint_weights.emplace_back(1, 0, 0, 0);
    }
    ModelData data = data_of({mesh});
    data.nodes[0].skin = 0;
    data.nodes.push_back({"shoulder"});
    data.nodes.push_back({"elbow", 1, glm::translate(glm::mat4(1), {0, 1, 0})});
    data.skins = {{{1, 2}, {glm::mat4(1), glm::translate(glm::mat4(1), {0, -1, 0})}}};
    return data;
}

/// Where the middle of the tall arm's end goes when the elbow bends by a right angle.
glm::vec3 bent_hand(const ModelData& data, JointSource source) {
    const Model model = ok(Model::create(data));
    MorphShapes shapes = model.default_appearance().shapes();
    ok(shapes.set("tall", 1));
    const BindPose pose = fit_bind_pose(model, effective(shapes), source);
    return pose.local[1] * glm::rotate(pose.local[2], glm::half_pi<float>(), {0, 0, -1}) *
           pose.inverse_binds[0][1] * glm::vec4(0, 3, 0, 1);
}

TEST(Skeleton, ATallArmStillBendsAtItsElbow) {
    ModelData data = arm();
    EXPECT_TRUE(is_near(bent_hand(data, JointSource::authored), {2, 1, 0}))
        << "with no offsets, the joint stays behind";
    EXPECT_TRUE(is_near(bent_hand(data, JointSource::estimated), {1.5F, 1.5F, 0}, 0.002F));
    data.controls.joints = {{"tall", {{"elbow", {0, 0.5F, 0}}}}};
    EXPECT_TRUE(is_near(bent_hand(data, JointSource::authored), {1.5F, 1.5F, 0}));
    EXPECT_TRUE(is_near(bent_hand(data, JointSource::estimated), {1.5F, 1.5F, 0}))
        << "offsets are not counted twice";
}

}  // namespace
}  // namespace likeness::test
