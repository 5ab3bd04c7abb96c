#include "core/geometry/mesh_math.hpp"
#include "core/geometry/triangle_index.hpp"
#include "io/gltf_files.hpp"
#include "support/dressed.hpp"
#include "support/mannequin.hpp"

#include <set>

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

    // Of the skin on the thighs and below the tops of the boots, most is dropped.
    const std::uint32_t skin = node_named(dressed, "SuperHero_Male");
    const auto is_clothed = [](glm::vec3 point) { return point.y < 0.35F || (point.y > 0.55F && point.y < 0.8F); };
    std::set<std::uint32_t> left;
    const auto drawn = dressed.visible_indices(look, skin);
    for (const std::uint32_t vertex : drawn.at(0)) {
        if (is_clothed(mesh_of(dressed, skin).positions[vertex])) {
            left.insert(vertex);
        }
    }
    EXPECT_LT(std::ssize(left), std::ranges::count_if(mesh_of(dressed, skin).positions, is_clothed) / 4);

    const Clip walk = ok(library_clip("walk", dressed, look));
    for (const float time : {0.0F, 0.3F, 0.6F}) {
        const Pose pose = pose_of(dressed, look, walk, time);
        const auto boots = skinned_positions(dressed, look, pose, node_named(dressed, "Male_Peasant_Feet"));
        const glm::vec3 ankle((*pose.bone(HumanBone::left_foot))[3]);
        EXPECT_TRUE(
            std::ranges::any_of(boots, [&](glm::vec3 point) { return glm::distance(point, ankle) < 0.07F; }));
        const auto skin_points = skinned_positions(dressed, look, pose, skin);
        const auto trousers = skinned_positions(dressed, look, pose, node_named(dressed, "Male_Peasant_Legs"));
        const auto boot_faces = detail::triangles_of(mesh_of(dressed, node_named(dressed, "Male_Peasant_Feet")));
        const auto trouser_faces = detail::triangles_of(mesh_of(dressed, node_named(dressed, "Male_Peasant_Legs")));
        const detail::TriangleIndex boot_index(boots, boot_faces);
        const detail::TriangleIndex trouser_index(trousers, trouser_faces);
        for (const std::uint32_t vertex : left) {
            for (const glm::vec3 to_eye : {glm::vec3(1, 0, 0), {-1, 0, 0}, {0, 0, 1}, {0, 0, -1}}) {
                EXPECT_TRUE(boot_index.is_hit(skin_points[vertex], to_eye, 1) ||
                            trouser_index.is_hit(skin_points[vertex], to_eye, 1))
                    << "vertex " << vertex << " shows at " << time << " s";
            }
        }
        EXPECT_NEAR(lowest_point(dressed, look, pose), 0, 0.015F);
    }
}

}  // namespace
}  // namespace likeness::test
