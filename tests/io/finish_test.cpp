#include <likeness/io/model_file.hpp>

#include "support/dressed.hpp"
#include "support/finished.hpp"
#include "support/mannequin.hpp"

namespace likeness::test {
namespace {

FinishOptions with_triangles(std::uint32_t ceiling) {
    FinishOptions options = without_ceilings();
    options.triangles = ceiling;
    return options;
}

/// "blink_left" lowers it by 0.1. "large" raises it by 0.02, and the corrective lowers it as much in a blink.
Model eyelid() {
    Mesh mesh{
        .name = "Lid", .positions = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}, .primitives = {{.indices = {0, 1, 2}}}};
    add_target(mesh, "blink_left", [](glm::vec3 p) { return glm::vec3(0, -0.1F * p.y, 0); });
    add_target(mesh, "large", [](glm::vec3 p) { return glm::vec3(0, 0.02F * p.y, 0); });
    add_target(mesh, "blink_large", [](glm::vec3 p) { return glm::vec3(0, -0.02F * p.y, 0); });
    ModelData data = data_of({mesh});
    const std::vector<glm::vec2> ramp{{0, 0}, {1, 1}};
    data.controls.driven = {{"blink_large", {{"blink_left", ramp}, {"large", ramp}}}};
    data.controls.aliases = {{"eyeBlinkLeft", {{"blink_left", 1}}}};
    data.clips = {{"wink", {{"blink_left", {{0, 0}, {1, 1}}}}}, {"grow", {{"large", {{0, 0}, {1, 1}}}}}};
    return model_of(data);
}

TEST(Finish, RefusesWhatItCannotDo) {
    const Model lid = eyelid();
    const auto refusal = [&](const FinishOptions& options) {
        return why(finish(lid, lid.default_appearance(), options));
    };
    EXPECT_THAT(refusal({.draws = 0}), HasSubstr("the least is 1"));
    EXPECT_THAT(refusal({.keep = {"larg"}}), HasSubstr(R"("large")"));
    EXPECT_THAT(refusal({.t_pose = true}), HasSubstr("no humanoid skeleton"));
    EXPECT_THAT(refusal({.rig = RigNames::mixamo}), HasSubstr("no humanoid skeleton"));
    EXPECT_THAT(why(finish(lid, Mannequin().model().default_appearance())), HasSubstr("not of this model"));
    EXPECT_THAT(why(finish(model_of({}), {})), HasSubstr("no triangles"));
}

TEST(Finish, ALiveTargetHoldsThisCharactersCorrectives) {
    const Model lid = eyelid();
    Appearance look = lid.default_appearance();
    ok(look.shapes().set("large", 1));
    const Finished finished = ok(finish(lid, look, finish_options(FinishProfile::mobile)));
    const Mesh& mesh = finished.data.meshes.at(0);
    ASSERT_THAT(mesh.targets, SizeIs(1));
    EXPECT_EQ(mesh.targets[0].name, "eyeBlinkLeft");
    ASSERT_THAT(mesh.targets[0].vertices, SizeIs(1));
    EXPECT_TRUE(is_near(mesh.positions[mesh.targets[0].vertices[0]], {0, 1.02F, 0}));
    EXPECT_TRUE(is_near(mesh.targets[0].positions[0], {0, -0.12F, 0}));
    EXPECT_THAT(finished.warnings, Contains(HasSubstr("1 of the 2 blinks and none of the 15 visemes")));

    ASSERT_THAT(finished.data.clips, SizeIs(1));
    EXPECT_EQ(finished.data.clips[0].tracks.at(0).target, "eyeBlinkLeft");
    EXPECT_THAT(finished.warnings, Contains(HasSubstr(R"(left out of clip "grow")")));
}

TEST(Finish, AKeptTargetEndsAtOneFromWhereverTheLookHasIt) {
    const Model lid = eyelid();
    Appearance look = lid.default_appearance();
    ok(look.shapes().set("blink_left", 0.25F));
    FinishOptions options = without_ceilings();
    options.keep = {"blink*"};
    const Mesh mesh = ok(finish(lid, look, options)).data.meshes.at(0);
    ASSERT_THAT(mesh.targets, SizeIs(1));
    EXPECT_TRUE(is_near(mesh.targets[0].positions.at(0), {0, -0.075F, 0}));
}

TEST(Finish, FoldsInMirroredNodesWithTheirFacesOutwards) {
    ModelData data = data_of({ball(1, {2, 0, 0}, 8)});
    data.nodes[0].transform[0].x = -1;
    const Mesh mesh = finished_from(data, without_ceilings()).data.meshes.at(0);
    EXPECT_NEAR(look_along(mesh, {-2, 0.01F, 5}, {0, 0, -1}).distance, 4, 0.05F);
    EXPECT_TRUE(is_near(mesh.normals[20], mesh.positions[20] - glm::vec3(-2, 0, 0)));
}

TEST(Finish, DropsWhatIsNeverSeenButNotWhatShowsThroughGlass) {
    // A ball of 16 rings has 2 * 32 * 15 triangles.
    ModelData data = data_of({ball(1, {}, 16, 0), ball(0.5F, {}, 16)});
    data.materials = {{.name = "Outer", .base_color = {1, 1, 1, 0.5F}}};
    EXPECT_EQ(finished_from(data, without_ceilings()).counts.triangles, 1920U);
    EXPECT_EQ(finished_from(data, with_triangles(5000)).counts.triangles, 960U);
    data.materials[0].alpha_mode = AlphaMode::blend;
    EXPECT_EQ(finished_from(data, with_triangles(5000)).counts.triangles, 1920U);
}

TEST(Finish, KeepsWhatAnotherJointWillUncover) {
    ModelData data = data_of({ball(1, {}, 8), ball(0.5F, {}, 8)});
    data.clips = {{.name = "lift",
                   .joints = {{0, JointChannel::translation, Interpolation::linear, {0, 1}, {{}, {0, 3, 0, 0}}}}}};
    const Finished finished = finished_from(data, with_triangles(5000));
    EXPECT_EQ(finished.counts.triangles, 2U * 224);
    const Model model = model_of(finished.data);
    const auto posed = skinned_positions(model, model.default_appearance(),
                                         pose_of(model, model.default_appearance(), model.clips()[0], 1));
    EXPECT_NEAR(std::ranges::max(posed, {}, &glm::vec3::y).y, 4, 1e-4F);
    EXPECT_NEAR(std::ranges::min(posed, {}, &glm::vec3::y).y, -0.5F, 1e-4F);
}

TEST(Finish, SeamsBetweenMeshesStayShut) {
    Mesh top = ball(1, {}, 24, 0);
    Mesh bottom = ball(1, {}, 24, 1);
    top.primitives[0].indices.resize(top.primitives[0].indices.size() / 2);
    std::vector<std::uint32_t>& lower = bottom.primitives[0].indices;
    lower.erase(lower.begin(), lower.begin() + std::ssize(lower) / 2);
    ModelData data = data_of({top, bottom});
    data.materials = {{"Top"}, {"Bottom"}};
    const Finished finished = finished_from(data, with_triangles(200));
    EXPECT_LE(finished.counts.triangles, 200U);
    EXPECT_GE(finished.counts.triangles, 190U);
    EXPECT_EQ(open_edges(finished.data.meshes[0]), 0U);
    for (const glm::vec3& position : finished.data.meshes[0].positions) {
        EXPECT_NEAR(glm::length(position), 1, 0.06F);
    }
}

TEST(Finish, FlatShadedMeshesReduceToo) {
    Mesh mesh = ball(1, {}, 24);
    mesh.normals.clear();
    mesh.primitives[0].flat = true;
    const Finished finished = finished_from(data_of({mesh}), with_triangles(200));
    EXPECT_LE(finished.counts.triangles, 200U);
    EXPECT_EQ(open_edges(finished.data.meshes[0]), 0U);
}

TEST(Finish, AnInnerLayerStaysUnderOneThatIsCloserThanTheError) {
    // With 600 triangles a unit ball is out by about 0.01. The skin shows through the coat, so none of it can go.
    ModelData data = data_of({ball(1, {}, 32, 0), ball(1.004F, {}, 27, 1)});
    data.materials = {{"Skin"}, {.name = "Coat", .base_color = {1, 1, 1, 0.9F}, .alpha_mode = AlphaMode::blend}};
    const Mesh mesh = finished_from(data, with_triangles(600)).data.meshes.at(0);
    Random random(3);
    int through = 0;
    for (int ray = 0; ray < 300; ++ray) {
        const glm::vec3 out = glm::normalize(random.vector(1));
        through += look_along(mesh, 2.0F * out, -out).material == 1 ? 0 : 1;
    }
    EXPECT_EQ(through, 0);
}

TEST(Finish, AThinThingSurvives) {
    Mesh wire = ball(1, {}, 12);
    for (glm::vec3& position : wire.positions) {
        position = position * glm::vec3(0.004F, 0.5F, 0.004F) + glm::vec3(1.2F, 0, 0);
    }
    const Mesh mesh = finished_from(data_of({ball(1, {}, 32), wire}), with_triangles(400)).data.meshes.at(0);
    EXPECT_NEAR(look_along(mesh, {3, 0.1F, 0}, {-1, 0, 0}).distance, 1.8F, 0.01F);
}

TEST(Finish, TheLeastThatARefusalGivesCanBeMet) {
    const Model model = model_of(data_of({ball(1, {}, 24)}));
    const std::string refusal = why(finish(model, model.default_appearance(), with_triangles(3)));
    ASSERT_THAT(refusal, HasSubstr("with 3 triangles: the least is "));
    const auto least = static_cast<std::uint32_t>(std::stoul(refusal.substr(refusal.rfind(' '))));
    EXPECT_LE(ok(finish(model, model.default_appearance(), with_triangles(least))).counts.triangles, least);
}

TEST(Finish, TakesAPackedModelWithAnAddOn) {
    const Model body = ok(parse_model(ok(pack_model(model_of(tube_body()))))).model;
    const Model dressed = ok(body.with(model_of(tube_garment("Belt", 0.22F, 0.8F, 1.2F))));
    Appearance look = wearing(dressed, {{"Belt", "Belt"}});
    ok(look.shapes().set("belly", 1));
    const Mesh mesh = ok(finish(dressed, look, without_ceilings())).data.meshes.at(0);
    EXPECT_NEAR(look_along(mesh, {0, 1.01F, 1}, {0, 0, -1}).distance, 1 - 0.32F, 0.005F);
    EXPECT_NEAR(look_along(mesh, {0, 0.31F, 1}, {0, 0, -1}).distance, 1 - 0.3F, 0.001F);
}

TEST(Finisher, LooksInTheSamePartsShareAllButTheirShape) {
    const Model model = ok(model_of(tube_body()).with(model_of(tube_garment("Belt", 0.22F, 0.8F, 1.2F))));
    const Finisher finisher = ok(Finisher::create(model, model.default_appearance(), with_triangles(300)));
    Appearance look = model.default_appearance();
    ok(look.shapes().set("belly", 1));
    const Mesh thin = ok(finisher.finish(model.default_appearance())).data.meshes.at(0);
    const Mesh stout = ok(finisher.finish(look)).data.meshes.at(0);
    EXPECT_EQ(thin.primitives[0].indices, stout.primitives[0].indices);
    EXPECT_EQ(thin.joint_weights, stout.joint_weights);
    EXPECT_EQ(ok(finisher.shape(look)).positions, stout.positions);
    for (std::size_t vertex = 0; vertex < thin.positions.size(); ++vertex) {
        ASSERT_NEAR(glm::distance(thin.positions[vertex], stout.positions[vertex]), 0.1F, 1e-4F);
    }
    EXPECT_TRUE(finisher.suits(look));
    ok(look.set_part("Belt", "Belt"));
    EXPECT_FALSE(finisher.suits(look));
    EXPECT_THAT(why(finisher.shape(look)), HasSubstr(R"(whose "Belt" is "none")"));
}

TEST(Finish, KeepsWhatATargetGrowsFromAPoint) {
    Mesh heart = ball(0.3F, {0, 0, 1.5F}, 12);
    add_target(heart, "love", [](glm::vec3 point) { return point; });
    std::ranges::fill(heart.positions, glm::vec3(0));
    FinishOptions options = without_ceilings();
    options.triangles = 1000;
    options.keep = {"love"};
    Mesh mesh = finished_from(data_of({ball(1, glm::vec3(0), 40), heart}), options).data.meshes.at(0);
    const MorphTarget& love = mesh.targets.at(0);
    for (std::size_t i = 0; i < love.vertices.size(); ++i) {
        mesh.positions[love.vertices[i]] += love.positions[i];
    }
    EXPECT_NEAR(look_along(mesh, {0, 0, 3}, {0, 0, -1}).distance, 1.2F, 0.03F);
}

}  // namespace
}  // namespace likeness::test
