#include <likeness/io/model_file.hpp>

#include "support/mannequin.hpp"

#include <map>

namespace likeness::test {
namespace {

using enum HumanBone;

class RealMotion : public WithRealData {
protected:
    struct Moment {
        const Model& model;
        const Clip& clip;
        float time;
    };

    /// Reads the first three columns of a row.
    Moment moment(std::istream& row) {
        std::string file;
        std::size_t clip = 0;
        float time = 0;
        row >> file >> clip >> time;
        if (!models_.contains(file)) {
            models_.emplace(file, ok(load_model(real_data(file))).model);
        }
        const Model& model = models_.at(file);
        return {model, model.clips()[clip], time};
    }

    static glm::vec3 vector(std::istream& row) {
        glm::vec3 read(0);
        row >> read.x >> read.y >> read.z;
        return read;
    }

private:
    std::map<std::string, Model> models_;
};

TEST_F(RealMotion, IsSkinnedAsThreeJsSkinsIt) {
    auto rows = table_rows(fixture("three-js/skinned.tsv"));
    ASSERT_THAT(rows, Not(IsEmpty()));
    for (std::istringstream& row : rows) {
        SCOPED_TRACE(row.str());
        const auto [model, clip, time] = moment(row);
        const Appearance& look = model.default_appearance();
        const std::vector<glm::vec3> points = skinned_positions(model, look, pose_of(model, look, clip, time));
        Bounds bounds;
        glm::dvec3 sum(0);
        for (const glm::vec3& point : points) {
            bounds.include(point);
            sum += point;
        }
        std::size_t count = 0;
        row >> count;
        ASSERT_EQ(points.size(), count);
        for (const glm::vec3& actual : {bounds.min, bounds.max, glm::vec3(sum / static_cast<double>(count))}) {
            EXPECT_TRUE(is_near(actual, vector(row), 1e-4F * glm::distance(bounds.min, bounds.max)));
        }
    }
}

TEST_F(RealMotion, PointsAnotherRigsLimbsWhereThreeJsPointsItsOwn) {
    const Mannequin figure(rig_style("daz"), {.unit = 0.01F, .turn = 180, .arm_drop = 45, .odd_axes = 8});
    const Model model = figure.model();
    auto rows = table_rows(fixture("three-js/limbs.tsv"));
    ASSERT_THAT(rows, Not(IsEmpty()));
    for (std::istringstream& row : rows) {
        const auto [source, clip, time] = moment(row);
        const Pose pose = pose_of(model, model.default_appearance(), ok(retarget(source, clip, model)), time);
        for (const auto& limb : {std::array{left_upper_arm, left_lower_arm, left_hand},
                                 std::array{left_upper_leg, left_lower_leg, left_foot},
                                 std::array{right_upper_arm, right_lower_arm, right_hand},
                                 std::array{right_upper_leg, right_lower_leg, right_foot}}) {
            for (const std::size_t half : {0U, 1U}) {
                const glm::vec3 along = figure.place(pose, limb[half + 1]) - figure.place(pose, limb[half]);
                if (const glm::vec3 expected = vector(row); expected != glm::vec3(0)) {
                    EXPECT_LT(degrees_between(along, expected), 3) << name_of(limb[half]) << " of " << row.str();
                }
            }
        }
    }
}

}  // namespace
}  // namespace likeness::test
