#include "core/blend/morph_mesh_data.hpp"
#include "io/gltf_files.hpp"

namespace likeness::test {
namespace {

/// A symmetric tube, with targets of every form that the blender stores, and a copy of one.
Mesh every_kind_of_target() {
    Mesh mesh = tube(1, 0, 4, 90);
    add_target(mesh, "mirrored", [](glm::vec3 at) { return at * (0.02F * at.y); });
    add_target(mesh, "lopsided", [](glm::vec3 at) { return glm::vec3(at.x > 0.5F ? 0.1F * at.y : 0, 0, 0); });
    add_target(mesh, "carried", [](glm::vec3 at) { return glm::vec3(0, at.y > 2 ? 0.3F : 0, 0); });
    add_target(mesh, "far", [](glm::vec3 at) { return at * 0.9F; });
    for (const std::size_t turned : {0U, 3U}) {
        mesh.targets[turned].normals = mesh.targets[turned].positions;
    }
    mesh.targets.push_back(mesh.targets[0]);
    mesh.targets.back().name = "copy";
    return mesh;
}

void expect_same_shapes(const Mesh& actual, const Mesh& expected, float tolerance) {
    for (std::size_t target = 0; target < expected.targets.size(); ++target) {
        std::vector<float> weights(expected.targets.size());
        weights[target] = 1;
        const Reference one(actual, weights);
        const Reference other(expected, weights);
        EXPECT_EQ(actual.targets[target].name, expected.targets[target].name);
        for (std::size_t vertex = 0; vertex < expected.positions.size(); ++vertex) {
            ASSERT_TRUE(is_near(one.positions[vertex], other.positions[vertex], tolerance)) << target;
            ASSERT_TRUE(is_near(one.normals[vertex], other.normals[vertex], tolerance)) << target;
        }
    }
}

TEST(Compact, ItKeepsNoFloatDeltasAndRebuildsThemWhenAsked) {
    const Mesh mesh = every_kind_of_target();
    const Model whole = ok(Model::create(data_of({mesh})));
    const std::vector<float> weights{0.2F, 0.5F, -1, 0.1F, 0.7F};
    for (const std::vector<std::byte>& file : {ok(write_glb(whole)), ok(pack_model(whole))}) {
        expect_same_shapes(ok(parse_model(file)).model.meshes()[0].source(), mesh, 1e-7F);
        const LoadedModel loaded = ok(parse_model(file, "tube", {.compact = true}));
        const MorphMesh& compact = loaded.model.meshes()[0];
        EXPECT_EQ(loaded.source, nullptr);
        EXPECT_THAT(compact.geometry().targets[0].positions, IsEmpty());
        EXPECT_EQ(detail::morphed_positions(compact, weights).size(), mesh.positions.size());
        std::vector<FullVertex> vertices(mesh.positions.size());
        std::vector<FullVertex> of_whole = vertices;
        ok(blend(compact, weights, writable(vertices), {sizeof(FullVertex), 0, 12}));
        ok(blend(whole.meshes()[0], weights, writable(of_whole), {sizeof(FullVertex), 0, 12}));
        EXPECT_TRUE(vertices == of_whole);
        expect_same_shapes(compact.source(), mesh, 2e-4F);
    }
}

TEST(Compact, AnAddOnStillFollowsTheBody) {
    const Model whole = ok(Model::create(data_of({every_kind_of_target()})));
    const Model body = ok(parse_model(ok(pack_model(whole)), "tube", {.compact = true})).model;
    const Model dressed = ok(body.with(ok(Model::create(data_of({tube(1.02F, 3, 3.5F, 3)}))), "band"));
    const MorphMesh& band = dressed.meshes()[1];
    EXPECT_THAT(band.geometry().targets[2].positions, IsEmpty());
    EXPECT_TRUE(
        is_near(detail::morphed_positions(band, std::vector{0.0F, 0.0F, 1.0F})[0] - band.geometry().positions[0],
                {0, 0.3F, 0}, 1e-4F));
}

TEST(Compact, ACopyOfATargetTakesNoRoom) {
    Mesh mesh = every_kind_of_target();
    const Model few = ok(Model::create(data_of({mesh})));
    for (const char* name : {"a", "b", "c", "d"}) {
        mesh.targets.push_back(mesh.targets[3]);
        mesh.targets.back().name = name;
    }
    const Model many = ok(Model::create(data_of({mesh})));
    constexpr std::size_t bookkeeping = 2000;  // One copy's deltas would take 40,000 bytes.
    EXPECT_LT(many.meshes()[0].delta_bytes(), few.meshes()[0].delta_bytes() + bookkeeping);
    EXPECT_LT(ok(pack_model(many)).size(), ok(pack_model(few)).size() + bookkeeping);
    EXPECT_LT(ok(write_glb(many)).size(), ok(write_glb(few)).size() + bookkeeping);
}

}  // namespace
}  // namespace likeness::test
