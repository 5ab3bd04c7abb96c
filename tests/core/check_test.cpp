#include <likeness/core/check.hpp>

#include "support/dressed.hpp"
#include "support/mannequin.hpp"

namespace likeness::test {
namespace {

glm::vec3 swell(glm::vec3 point) {
    return {point.x * 0.3F, 0, point.z * 0.3F};
}

std::vector<std::string> findings_in(const Model& model) {
    const std::vector<Finding> findings = ok(check_model(model));
    std::vector<std::string> lines;
    lines.reserve(findings.size());
    for (const Finding& finding : findings) {
        lines.push_back(std::string(name_of(finding.kind)) + ' ' + finding.target + ' ' + finding.node);
    }
    return lines;
}

std::vector<std::string> findings_in(const ModelData& data) {
    return findings_in(model_of(data));
}

TEST(Check, FindsHalfAPairAndAnEmptyTarget) {
    Mesh body = tube(0.2F, 0, 2, 3);
    add_target(body, "waist_wide", swell);
    body.targets.push_back({"unused"});
    EXPECT_THAT(findings_in(data_of({body})), ElementsAre("half-pair waist_wide Body", "empty-target unused Body"));
}

TEST(Check, FindsClothesThatDoNotFollow) {
    ModelData data = data_of({tube(0.2F, 0, 2, 21), tube(0.21F, 0.5F, 1.5F, 11)});
    data.nodes[1].name = "Shirt";
    add_target(data.meshes[0], "belly", swell);
    EXPECT_THAT(findings_in(data), ElementsAre("skin-through belly Shirt", "not-following belly Shirt"));
    add_target(data.meshes[1], "belly", swell);
    EXPECT_THAT(findings_in(data), IsEmpty());
}

TEST(Check, FindsATornSeamUnlessItIsExempt) {
    ModelData data = data_of({tube(0.2F, 0, 1, 3), tube(0.2F, 1, 2, 3)});
    data.nodes[1].name = "Head";
    add_target(data.meshes[0], "belly", swell);
    EXPECT_THAT(findings_in(data), ElementsAre("torn-seam belly Body"));
    data.controls.exempt = {{"torn-seam", "bel*"}};
    EXPECT_THAT(findings_in(data), IsEmpty());
}

TEST(Check, TriesEachAddOnAsItIsFitted) {
    ModelData stiff = tube_garment("Stiff", 0.21F, 0.6F, 1.4F);
    stiff.materials[0].alpha_mode = AlphaMode::blend;  // So that it hides nothing.
    ModelData fitted = stiff;
    fitted.nodes[0].name = "Fitted";
    add_target(stiff.meshes[0], "belly", [](glm::vec3 p) { return swell(p) / 10.0F; });
    const ModelData belt = tube_garment("Belt", 0.21F, 0.2F, 0.4F, R"({"add_on": true,
        "parts": [{"name": "belt", "choices": {"belt": ["Belt"]}, "hides": {"belt": ["Bdoy"]}}]})");
    const std::array<AddOn, 3> items{
        {{model_of(belt)}, {model_of(fitted), "fitted", "top"}, {model_of(stiff), "stiff", "top"}}};
    EXPECT_THAT(findings_in(ok(model_of(tube_body()).with(items))),
                ElementsAre("missing-name Bdoy ", "skin-through belly Stiff"));
}

TEST(Check, FindsSkinThatComesThroughOnlyInMotion) {
    const Mannequin figure;
    const auto with_legging_on = [&](HumanBone bone) {
        ModelData data = figure.data;
        data.controls = {};
        data.meshes = {tube(0.06F, 0.5F, 0.95F, 10, 0.1F), tube(0.07F, 0.4F, 1, 13, 0.1F)};
        data.nodes.push_back({.name = "Legging", .mesh = 1, .skin = 0});
        for (Mesh& mesh : data.meshes) {
            const HumanBone own = &mesh == data.meshes.data() ? HumanBone::left_upper_leg : bone;
            const auto joint = std::ranges::find(data.skins[0].joints, *figure.bones[own]);
            mesh.joints.assign(mesh.positions.size(), {joint - data.skins[0].joints.begin(), 0, 0, 0});
            mesh.joint_weights.assign(mesh.positions.size(), {1, 0, 0, 0});
        }
        return findings_in(data);
    };
    EXPECT_THAT(with_legging_on(HumanBone::left_upper_leg), IsEmpty());
    EXPECT_THAT(with_legging_on(HumanBone::hips), ElementsAre("skin-in-motion walk Legging"));
}

}  // namespace
}  // namespace likeness::test
