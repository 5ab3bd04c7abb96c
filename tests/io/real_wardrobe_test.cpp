#include "io/gltf_files.hpp"
#include "support/dressed.hpp"
#include "support/mannequin.hpp"

namespace likeness::test {
namespace {

class RealWardrobe : public WithRealData {};

TEST_F(RealWardrobe, DressesFromItsFilesOnOneSkeleton) {
    const auto file = [](const std::string& name) { return real_data("wardrobe/" + name + ".gltf"); };
    const Model body = ok(load_model(file("Superhero_Male_FullBody"))).model;
    const Model dressed = ok(load_model(file("Superhero_Male_FullBody"),
                                        {.add_ons = {file("Male_Peasant_Legs"), file("Male_Peasant_Feet")}}))
                              .model;
    EXPECT_THAT(dressed.nodes(), SizeIs(body.nodes().size() + 2));
    EXPECT_EQ(dressed.nodes().back().skin, dressed.nodes()[body.nodes().size()].skin);
    const Appearance look =
        wearing(dressed, {{"Male_Peasant_Legs", "Male_Peasant_Legs"}, {"Male_Peasant_Feet", "Male_Peasant_Feet"}});

    // Trousers and boots leave no skin below the top of the thighs, but a margin under their hems at the knee.
    std::size_t drawn = 0;
    for (std::uint32_t node = 0; node < body.nodes().size(); ++node) {
        for (const auto& indices : dressed.visible_indices(look, node)) {
            for (const std::uint32_t vertex : indices) {
                const float height = mesh_of(dressed, node).positions[vertex].y;
                ASSERT_TRUE(height > 0.85F || (height > 0.35F && height < 0.55F)) << height;
                ++drawn;
            }
        }
    }
    EXPECT_GT(drawn, 10'000);

    const Clip walk = ok(library_clip("walk", dressed, look));
    for (const float time : {0.0F, 0.3F, 0.6F}) {
        const Pose pose = pose_of(dressed, look, walk, time);
        const auto boots = skinned_positions(dressed, look, pose, node_named(dressed, "Male_Peasant_Feet"));
        const glm::vec3 ankle((*pose.bone(HumanBone::left_foot))[3]);
        EXPECT_TRUE(
            std::ranges::any_of(boots, [&](glm::vec3 point) { return glm::distance(point, ankle) < 0.07F; }));
        EXPECT_NEAR(lowest_point(dressed, look, pose), 0, 0.015F);
    }
}

}  // namespace
}  // namespace likeness::test
