#include <likeness/core/check.hpp>

#include "support/testing.hpp"

namespace likeness::test {
namespace {

glm::vec3 swell(glm::vec3 point) {
    return {point.x * 0.3F, 0, point.z * 0.3F};
}

std::vector<std::string> findings_in(const ModelData& data) {
    const Model model = ok(Model::create(data));
    const std::vector<Finding> findings = ok(check_model(model));
    std::vector<std::string> lines;
    lines.reserve(findings.size());
    for (const Finding& finding : findings) {
        lines.push_back(std::string(name_of(finding.kind)) + ' ' + finding.target + ' ' + finding.node);
    }
    return lines;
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

}  // namespace
}  // namespace likeness::test
