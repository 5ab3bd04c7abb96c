#include <likeness/core/editor.hpp>
#include <likeness/core/measure.hpp>
#include <likeness/preset/share_code.hpp>

#include "support/dressed.hpp"
#include "support/mannequin.hpp"

#include <thread>

namespace likeness::test {
namespace {

Model tube_shirt(std::string_view controls = "{}") {
    return model_of(tube_garment("Shirt", 0.21F, 0.6F, 1.4F, controls));
}

Model tube_belt() {
    return model_of(tube_garment("Belt", 0.21F, 0.2F, 0.4F));
}

std::vector<glm::vec3> positions_at_rest(const Model& model, const Appearance& look, std::string_view node) {
    return skinned_positions(model, look, Pose(ok(Skeleton::fit(model, look))), node_named(model, node));
}

/// A triangle with a corner at the origin, and the others 0.1 along x and y.
ModelData pennant(std::string_view controls) {
    ModelData data = data_of({{.name = "Flag",
                               .positions = {{0, 0, 0}, {0.1, 0, 0}, {0, 0.1, 0}},
                               .primitives = {{.indices = {0, 1, 2}}}}});
    data.controls = ok(parse_controls(controls));
    return data;
}

TEST(AddOn, IsAPartThatStartsOffAndSharesTheBodysMeshes) {
    const Model body = model_of(tube_body());
    const Model dressed = ok(body.with(tube_shirt(), "shirt"));
    EXPECT_THAT(worn_by(dressed.default_appearance()), ElementsAre("shirt=none"));
    EXPECT_FALSE(dressed.is_visible(dressed.default_appearance(), node_named(dressed, "Shirt")));
    EXPECT_EQ(&dressed.meshes()[0].source(), &body.meshes()[0].source());
    EXPECT_THAT(body.nodes(), SizeIs(3));
}

TEST(AddOn, CostsNoBlenderMemoryUntilItIsWorn) {
    const Model dressed = ok(model_of(tube_body()).with(tube_shirt(), "shirt"));
    EXPECT_THAT(positions_at_rest(dressed, dressed.default_appearance(), "Body"), SizeIs(41 * 16));
    EXPECT_EQ(dressed.meshes()[1].delta_bytes(), 0);
    EXPECT_THAT(positions_at_rest(dressed, wearing(dressed, {{"shirt", "shirt"}}), "Shirt"), SizeIs(9 * 16));
    EXPECT_GT(dressed.meshes()[1].delta_bytes(), 0);
}

TEST(AddOn, FollowsTheTargetsAndJointsOfTheSkinBeneathIt) {
    const Model dressed = ok(ok(model_of(tube_body()).with(tube_belt(), "belt")).with(tube_shirt(), "shirt"));
    Appearance look = wearing(dressed, {{"shirt", "shirt"}});
    ok(look.shapes().set("belly", 1));
    const Clip slide{.joints = {{2, JointChannel::translation, {}, {0}, {{0, 1, 5, 0}}}}};
    const auto moved =
        skinned_positions(dressed, look, pose_of(dressed, look, slide), node_named(dressed, "Shirt"));
    const Mesh modelled = tube(0.21F, 0.6F, 1.4F, 9);
    for (std::size_t i = 0; i < moved.size(); ++i) {
        const glm::vec3 from = modelled.positions[i];
        if (std::abs(from.y - 1) > 0.25F) {
            const glm::vec3 swollen = from * glm::vec3(0.31F / 0.21F, 1, 0.31F / 0.21F);
            ASSERT_TRUE(is_near(moved[i], swollen + glm::vec3(0, 0, from.y > 1 ? 5 : 0), 0.005F)) << i;
        }
    }
}

TEST(AddOn, KeepsItsOwnWeightsOnJointsOfTheSameNamesAndItsOwnTargets) {
    ModelData cape = tube_garment("Cape", 0.25F, 0.2F, 0.8F);
    Mesh& mesh = cape.meshes[0];
    mesh.joints.assign(mesh.positions.size(), {0, 0, 0, 0});
    mesh.joint_weights.assign(mesh.positions.size(), {1, 0, 0, 0});
    add_target(mesh, "hitched", [](glm::vec3) { return glm::vec3(0, 0.1F, 0); });
    const ModelData body = tube_body();
    cape.nodes = {{.name = "Cape", .mesh = 0, .skin = 0}, {"rig:Hips"}, {"rig:Chest", 1, body.nodes[2].transform}};
    cape.skins = {{{2, 1}, {body.skins[0].inverse_binds[1], glm::mat4(1)}}};
    const Model dressed = ok(model_of(body).with(model_of(cape), "cape"));
    EXPECT_THAT(dressed.nodes(), SizeIs(4));
    Appearance look = wearing(dressed, {{"cape", "cape"}});
    ok(look.shapes().set("hitched", 1));
    const Clip slide{.joints = {{2, JointChannel::translation, {}, {0}, {{0, 1, 5, 0}}}}};
    EXPECT_TRUE(is_near(skinned_positions(dressed, look, pose_of(dressed, look, slide), 3)[0],
                        mesh.positions[0] + glm::vec3(0, 0.1, 5), 1e-4F));
}

TEST(AddOn, APropSitsOnItsBoneTheSameWayOnEveryRig) {
    const Model flag = model_of(pennant(R"({"add_on": true, "attach": {"Flag": "leftHand"}})"));
    for (const RigStyle& style : rig_styles()) {
        const Mannequin figure(style, {.unit = 0.01F, .odd_axes = 3});
        const Model dressed = ok(figure.model().with(flag, "flag"));
        const Appearance look = wearing(dressed, {{"flag", "flag"}});
        const Clip forward{.joints = {figure.turned(HumanBone::left_upper_arm, -90, {0, 1, 0})}};
        const auto corners =
            skinned_positions(dressed, look, pose_of(dressed, look, forward), node_named(dressed, "Flag"));
        // The wrist is 0.55 from the shoulder, and the arm now points along +Z.
        EXPECT_TRUE(is_near(corners[1], {0.2, 1.45, 0.65}, 0.002F)) << style;
        EXPECT_TRUE(is_near(corners[2], {0.2, 1.55, 0.55}, 0.002F)) << style;
    }
}

TEST(AddOn, JoinsThePartAndTheColourOfItsName) {
    const Model body = model_of(tube_body(R"({"parts": [{"name": "top", "choices": {"bare": []}}],
        "colors": [{"name": "dye", "materials": ["Skin"]}]})"));
    const Model dressed = ok(body.with(tube_shirt(R"({"add_on": true,
        "parts": [{"name": "top", "default": "tee", "choices": {"tee": {"nodes": ["Shirt"], "label": "T-shirt"}}}],
        "colors": [{"name": "dye", "materials": ["Shirt"]}]})")));
    EXPECT_THAT(worn_by(dressed.default_appearance()), ElementsAre("top=bare"));
    Appearance look = wearing(dressed, {{"top", "tee"}});
    EXPECT_EQ(ok(look.part("top"))->label, "T-shirt");
    EXPECT_TRUE(dressed.is_visible(look, node_named(dressed, "Shirt")));
    ok(look.set_color("dye", {255, 0, 0}));
    EXPECT_EQ(dressed.base_color(look, 1), glm::vec4(1, 0, 0, 1));
}

TEST(AddOn, WhatCannotBeAddedIsNamed) {
    const Model body = model_of(tube_body());
    EXPECT_THAT(why(ok(body.with(tube_shirt(), "shirt")).with(tube_belt(), "shirt")),
                HasSubstr(R"(has a choice "shirt" already)"));
    EXPECT_THAT(why(body.with(model_of(tube_garment("Big", 21, 60, 140)))), HasSubstr("same units"));
    EXPECT_THAT(why(body.with(model_of(pennant(R"({"add_on": true, "attach": {"Flag": "Chets"}})")))),
                HasSubstr(R"("Chest")"));
}

TEST(AddOn, AnEditorKeepsItsLookAndItsUndo) {
    const Model body = model_of(tube_body());
    Editor editor(body.default_appearance());
    ok(editor.set("belly", 0.25F));
    ok(editor.set("belly", 0.5F));
    const Model dressed = ok(body.with(tube_shirt(), "shirt"));
    editor.carry_over_to(dressed.default_appearance());
    ok(editor.set_part("shirt", "shirt"));
    EXPECT_THAT(list(editor.appearance().shapes().weights().of_node(3)), ElementsAre(0.5F));
    editor.undo();
    editor.undo();
    EXPECT_THAT(worn_by(editor.appearance()), ElementsAre("shirt=none"));
    EXPECT_THAT(list(editor.appearance().shapes().weights().of_node(3)), ElementsAre(0.25F));
}

TEST(AddOn, ASaveOpensTheSameWhicheverOthersAreThere) {
    const Model body = model_of(tube_body());
    const Model one = ok(body.with(tube_shirt(), "shirt"));
    const Model both = ok(ok(body.with(tube_belt(), "belt")).with(tube_shirt(), "shirt"));
    Appearance saved = wearing(one, {{"shirt", "shirt"}});
    ok(saved.shapes().set("belly", 0.5F));
    ok(saved.set_color("Shirt", {1, 2, 3}));
    Appearance look = both.default_appearance();
    for (const Preset& preset : {capture_preset(saved), ok(parse_share_code(ok(make_share_code(saved)), look))}) {
        look = wearing(both, {{"belt", "belt"}});
        EXPECT_THAT(ok(apply_preset(preset, look)).warnings, IsEmpty());
        EXPECT_THAT(worn_by(look), ElementsAre("belt=none", "shirt=shirt"));
        EXPECT_EQ(ok(look.shapes().get("belly")), 0.5F);
        EXPECT_EQ(ok(look.color("Shirt")), (Color{1, 2, 3}));
    }
}

TEST(AddOn, ASaveThatNamesAMissingItemWarnsAndKeepsTheName) {
    const Model body = model_of(tube_body(R"({"parts": [{"name": "top", "choices": {"bare": []}}]})"));
    const std::array<AddOn, 2> items{{{tube_shirt(), "tee", "top"}, {tube_belt(), "belt"}}};
    const Model dressed = ok(body.with(items));
    const Appearance saved = wearing(dressed, {{"top", "tee"}, {"belt", "belt"}});
    const Preset preset = capture_preset(saved);
    Appearance without = body.default_appearance();
    EXPECT_THAT(ok(apply_preset(preset, without)).warnings,
                testing::IsSupersetOf({HasSubstr("tee"), HasSubstr("belt")}));
    Appearance again = dressed.default_appearance();
    ok(apply_preset(capture_preset(without, {&preset, 1}), again));
    EXPECT_THAT(worn_by(again), ElementsAre("top=tee", "belt=belt"));
    EXPECT_THAT(ok(apply_preset(ok(parse_share_code(ok(make_share_code(saved)), without)), without)).warnings,
                Not(IsEmpty()));
}

TEST(AddOn, ManyThreadsMayBeTheFirstToWearIt) {
    const Model dressed = ok(model_of(tube_body()).with(tube_shirt(), "shirt"));
    Appearance look = wearing(dressed, {{"shirt", "shirt"}});
    ok(look.shapes().set("belly", 1));
    std::vector<std::jthread> threads;
    threads.reserve(4);
    for (int i = 0; i < 4; ++i) {
        threads.emplace_back([&] {
            EXPECT_NEAR(glm::length(positions_at_rest(dressed, look, "Shirt")[0] * glm::vec3(1, 0, 1)), 0.31,
                        0.005);
            EXPECT_EQ(faces_drawn(dressed, look, "Body", 0.8F, 1.2F), 0);
        });
    }
}

TEST(AddOn, ASkirtDoesNotFollowAHandThatHangsBesideIt) {
    // The hand is 0.02 from the skirt, and the hips are 0.15 from it.
    ModelData body = tube_body();
    Mesh hand = tube(0.03F, 0.6F, 0.8F, 5, 0.4F);
    hand.name = "Hand";
    hand.joints.assign(hand.positions.size(), {2, 0, 0, 0});
    hand.joint_weights.assign(hand.positions.size(), {1, 0, 0, 0});
    add_target(hand, "belly", [](glm::vec3) { return glm::vec3(0, 1, 0); });
    body.meshes.push_back(hand);
    glm::mat4 from_chest(1);
    from_chest[3] = {0.4F, -0.3F, 0, 1};
    body.nodes.push_back({"Wrist", 2, from_chest});
    body.nodes.push_back({.name = "Hand", .mesh = 1, .skin = 0});
    body.skins[0].joints.push_back(3);
    body.skins[0].inverse_binds.push_back(glm::inverse(body.nodes[2].transform * from_chest));
    const Model dressed = ok(model_of(body).with(model_of(tube_garment("Skirt", 0.35F, 0.4F, 0.9F))));
    const Mesh& skirt = dressed.meshes().back().source();
    EXPECT_THAT(skirt.joint_weights, ::testing::Each(glm::vec4(1, 0, 0, 0)));
    EXPECT_THAT(skirt.joints, ::testing::Each(glm::u16vec4(0)));
}

TEST(AddOn, AnExportersDefaultMaterialNameIsNoOnesOwn) {
    const auto item = [](const char* name) {
        ModelData data = tube_garment(name, 0.3F, 0.4F, 0.9F);
        data.materials[0].name = "Material.001";
        return AddOn{model_of(data)};
    };
    const Model dressed = ok(model_of(tube_body()).with(std::array{item("coat"), item("kilt")}));
    EXPECT_TRUE(dressed.default_appearance().color("coat.Material.001"));
    EXPECT_TRUE(dressed.default_appearance().color("kilt.Material.001"));
}

TEST(AddOn, AHatIsNoPartOfTheHeight) {
    const Model dressed = ok(model_of(tube_body()).with(model_of(tube_garment("hat", 0.22F, 1.9F, 2.2F))));
    const Appearance look = wearing(dressed, {{"hat", "hat"}});
    EXPECT_FLOAT_EQ(measure(dressed, look, effective(look.shapes())).at(0).meters, 2);
}

}  // namespace
}  // namespace likeness::test
