#include <likeness/io/conform.hpp>

#include "io/gltf_files.hpp"

namespace likeness::test {
namespace {

/// Two legs 2 cm apart. Only the left has the target "step", and each has a joint of its own.
LoadedModel legs() {
    Mesh mesh = tube(0.1F, 0, 1, 6, 0.11F);
    const Mesh right = tube(0.1F, 0, 1, 6, -0.11F);
    for (const std::uint32_t vertex : right.primitives[0].indices) {
        mesh.primitives[0].indices.push_back(vertex + static_cast<std::uint32_t>(right.positions.size()));
    }
    mesh.positions.insert(mesh.positions.end(), right.positions.begin(), right.positions.end());
    mesh.normals.clear();
    for (const glm::vec3& position : mesh.positions) {
        mesh.joints.emplace_back(position.x > 0 ? 0 : 1, 0, 0, 0);
        mesh.joint_weights.emplace_back(1, 0, 0, 0);
    }
    add_target(mesh, "step", [](glm::vec3 p) { return glm::vec3(0, 0, p.x > 0 ? 0.5F : 0); });
    add_target(mesh, "lift", [](glm::vec3) { return glm::vec3(0, 0.1F, 0); });
    mesh.weights = {0, 1};
    ModelData data = data_of({mesh});
    data.nodes = {{.name = "Body", .mesh = 0, .skin = 0}, {"left"}, {"right"}};
    data.skins = {{{1, 2}, {glm::mat4(1), glm::mat4(1)}}};
    data.clips = {{"walk", {{"step", {{0, 0}, {1, 1}}}}}};
    return ok(parse_model(ok(write_glb(ok(Model::create(data))))));
}

TEST(Conform, RefusesAGarmentInOtherUnits) {
    EXPECT_THAT(why(conform(legs(), ok(Model::create(data_of({tube(11, 20, 90, 3)}))), "trousers")),
                HasSubstr("same units"));
}

TEST(Conform, ATrouserLegFollowsItsOwnLegThoughTheOtherIsNearer) {
    const Mesh trouser = tube(0.116F, 0.3F, 0.9F, 5, 0.11F);
    const Model dressed =
        ok(parse_model(ok(conform(legs(), ok(Model::create(data_of({trouser}))), "trousers")))).model;
    Appearance look = dressed.default_appearance();
    EXPECT_EQ(ok(look.part("trousers"))->name, "trousers");
    EXPECT_EQ(dressed.clips()[0].tracks.size(), 4);
    ok(look.shapes().set("step", 1));
    const Mesh& worn = mesh_of(dressed, 3);
    const Reference stepped(worn, look.shapes().weights().of_node(3));
    for (std::size_t i = 0; i < trouser.positions.size(); ++i) {
        ASSERT_TRUE(near(stepped.positions[i], trouser.positions[i] + glm::vec3(0, 0, 0.5F))) << i;
        ASSERT_TRUE(worn.joints[i].x == 0 && worn.joint_weights[i].x == 1) << i;
    }
}

}  // namespace
}  // namespace likeness::test
