#include <likeness/core/fit.hpp>
#include <likeness/core/sculptor.hpp>

#include "support/testing.hpp"

namespace likeness::test {
namespace {

/// A column 2 m tall. Its nose, at y = 1.5 on the front, goes up by 0.1 but down by only 0.04.
ModelData column() {
    Mesh mesh = tube(0.3F, 0, 2, 21);
    const auto at_nose = [](glm::vec3 motion) {
        return
            [motion](glm::vec3 p) { return std::abs(p.y - 1.5F) < 0.15F && p.z > 0.25F ? motion : glm::vec3(0); };
    };
    add_target(mesh, "nose_up", at_nose({0, 0.1F, 0}));
    add_target(mesh, "nose_down", at_nose({0, -0.04F, 0}));
    add_target(mesh, "body_tall", [](glm::vec3 p) { return glm::vec3(0, p.y * 0.1F, 0); });
    add_target(mesh, "body_short", [](glm::vec3 p) { return glm::vec3(0, p.y * -0.1F, 0); });
    add_target(mesh, "smile", at_nose({0, 0.5F, 0}));
    add_target(mesh, "hip_L", [](glm::vec3 p) { return glm::vec3(p.y < 0.55F && p.x > 0.05F ? 0.1F : 0, 0, 0); });
    add_target(mesh, "hip_R", [](glm::vec3 p) { return glm::vec3(p.y < 0.55F && p.x < -0.05F ? -0.1F : 0, 0, 0); });
    return data_of({mesh});
}

Ray looking_at(float x, float y) {
    return {{x, y, 5}};
}

class Sculpting : public ::testing::Test {
protected:
    float drag(glm::vec2 from, glm::vec2 by, const char* parameter) {
        editor_.reset_all();
        EXPECT_TRUE(sculptor_.grab(editor_, looking_at(from.x, from.y)));
        ok(sculptor_.drag(editor_, looking_at(from.x + by.x, from.y + by.y)));
        return value(parameter);
    }
    [[nodiscard]] float value(const char* parameter) const {
        return ok(editor_.appearance().shapes().get(parameter));
    }

    static constexpr glm::vec2 nose{0.01F, 1.51F};
    Model model_ = ok(Model::create(column()));
    Editor editor_{model_.default_appearance()};
    Sculptor sculptor_{model_};
};

TEST_F(Sculpting, MissesWhatIsNotThere) {
    EXPECT_FALSE(sculptor_.grab(editor_, looking_at(3, 1)));
    EXPECT_FALSE(sculptor_.drag(editor_, looking_at(3, 1)));
}

TEST_F(Sculpting, CarriesThePointWithTheLocalSliderEachSideByItsOwnTarget) {
    EXPECT_NEAR(drag(nose, {0, 0.02F}, "nose"), 0.2, 0.01);
    EXPECT_THAT(list(sculptor_.parameters()), ElementsAre("nose"));
    EXPECT_EQ(sculptor_.influence(0)[std::size_t{15} * 16], 1);
    EXPECT_EQ(sculptor_.influence(0)[0], 0);
    EXPECT_NEAR(drag(nose, {0, -0.02F}, "nose"), -0.5, 0.02);
    EXPECT_EQ(drag(nose, {0, 5}, "nose"), 1);
    EXPECT_EQ(value("smile"), 0);
}

TEST_F(Sculpting, WorksOnTheSurfaceAsAPoseCarriesIt) {
    // A quarter turn about +Z lays the column along -X, so the nose is at x = -1.5 and "up" is to the left.
    const float half = std::sqrt(0.5F);
    const Clip toppled{.joints = {{.node = 0, .times = {0}, .values = {{0, 0, half, half}}}}};
    Pose pose(ok(Skeleton::fit(model_, editor_.appearance())));
    ok(pose.sample(std::array{ClipSample{&toppled}}));
    EXPECT_FALSE(sculptor_.grab_posed(editor_, looking_at(nose.x, nose.y), pose));
    ASSERT_TRUE(sculptor_.grab_posed(editor_, looking_at(-nose.y, nose.x), pose));
    ok(sculptor_.drag(editor_, looking_at(-nose.y - 0.02F, nose.x)));
    EXPECT_NEAR(value("nose"), 0.2, 0.01);
    EXPECT_NEAR(drag(nose, {0, 0.02F}, "nose"), 0.2, 0.01) << "it still works at rest afterwards";

    const Model other = ok(Model::create(data_of({tube(1, 0, 2, 2), tube(1, 0, 2, 2)})));
    EXPECT_FALSE(sculptor_.grab_posed(editor_, looking_at(nose.x, nose.y),
                                      Pose(ok(Skeleton::fit(other, other.default_appearance())))));
}

TEST_F(Sculpting, RespectsLocksAndLinkedSides) {
    editor_.set_locked("nose", true);
    EXPECT_NEAR(drag(nose, {0, 0.0755F}, "body"), 0.5, 0.01);
    EXPECT_EQ(value("nose"), 0);
    EXPECT_NEAR(drag({0.2F, 0.21F}, {0.05F, 0}, "hip_R"), 0.5, 0.02);
    editor_.set_sides_linked(false);
    EXPECT_EQ(drag({0.2F, 0.21F}, {0.05F, 0}, "hip_R"), 0);
    EXPECT_NEAR(value("hip_L"), 0.5, 0.02);
}

TEST(Fit, RecoversTheSlidersOfAShapeWithSidesApart) {
    const Model model = ok(Model::create(column()));
    ModelData sculpt = column();
    sculpt.meshes[0].weights = {0, 0, 0, 0.7F, 0, 0.4F, 0.1F};
    const ShapeFit fit = ok(fit_shape(model, model.default_appearance(), ok(Model::create(sculpt))));
    EXPECT_LT(fit.remaining, 0.001);
    EXPECT_NEAR(ok(fit.appearance.shapes().get("body")), -0.7, 0.001);
    EXPECT_NEAR(ok(fit.appearance.shapes().get("hip_R")), 0.1, 0.001);
    EXPECT_GT(ok(fit_shape(model, model.default_appearance(), ok(Model::create(sculpt)), {"body"})).remaining, 0.5);
    EXPECT_THAT(why(fit_shape(model, model.default_appearance(), ok(Model::create(data_of({tube(1, 0, 1, 2)}))))),
                HasSubstr("topology"));
}

TEST(Fit, MeetsAHeightThroughAMacroOrSaysThatItCannot) {
    ModelData data = column();
    data.controls = {.parameters = {{.name = "size", .default_value = 0.5F}},
                     .driven = {{"body_tall", {{"size", {{0.5F, 0}, {1, 1}}}}},
                                {"body_short", {{"size", {{0, 1}, {0.5F, 0}}}}}}};
    const Model model = ok(Model::create(data));
    const auto fitted = [&](const char* name, float metres) {
        return fit_measurements(model, model.default_appearance(), std::vector<Measurement>{{name, metres}});
    };
    EXPECT_TRUE(ok(fitted("height", 1.9F)).reached);
    EXPECT_NEAR(ok(ok(fitted("height", 1.9F)).appearance.shapes().get("size")), 0.25, 0.002);
    EXPECT_FALSE(ok(fitted("height", 3)).reached);
    EXPECT_NEAR(ok(fitted("height", 3)).achieved[0].meters, 2.2, 0.001);
    EXPECT_THAT(why(fit_measurements(model, {}, std::vector<Measurement>{{"height", 2}})),
                HasSubstr("not of this model"));
    EXPECT_THAT(why(fitted("hight", 2)), HasSubstr("did you mean \"height\""));
}

TEST(Fit, RecoversHundredsOfOverlappingSliders) {
    Random random(4);
    Mesh mesh = tube(0.3F, 0, 2, 100);
    std::vector<float> values;
    for (std::uint32_t slider = 0; slider < 300; ++slider) {
        values.push_back(slider % 3 == 0 ? 0 : random.between(-1, 1));
        for (const char* side : {"_decr", "_incr"}) {
            MorphTarget& target = mesh.targets.emplace_back(MorphTarget{"shape" + std::to_string(slider) + side});
            for (std::uint32_t vertex = 5 * slider; vertex < 5 * slider + 20; ++vertex) {
                target.vertices.push_back(vertex);
                target.positions.push_back(random.vector(0.01F) + glm::vec3(0.01F, 0, 0));
            }
        }
    }
    const Model model = ok(Model::create(data_of({mesh})));
    for (const float value : values) {
        mesh.weights.insert(mesh.weights.end(), {std::max(-value, 0.0F), std::max(value, 0.0F)});
    }
    const ShapeFit fit = ok(fit_shape(model, model.default_appearance(), ok(Model::create(data_of({mesh})))));
    for (std::size_t slider = 0; slider < values.size(); ++slider) {
        ASSERT_NEAR(ok(fit.appearance.shapes().get("shape" + std::to_string(slider))), values[slider], 0.01);
    }
}

}  // namespace
}  // namespace likeness::test
