#include "platform/offscreen.hpp"
#include "render/gl_objects.hpp"
#include "support/testing.hpp"

namespace likeness::test {
namespace {

class GpuPass : public ::testing::Test {
protected:
    std::vector<FullVertex> on_gpu(const Mesh& source, const std::vector<float>& weights,
                                   const VertexLayout& layout, NormalMode normals) {
        std::vector<FullVertex> vertices(source.positions.size(), {.uv = {7, 7}});
        app::upload(buffer_, GL_ARRAY_BUFFER, writable(vertices));
        ok(blender_.blend(ok(blender_.upload(ok(MorphMesh::create(source)))), weights, buffer_.id(), layout,
                          normals));
        glGetBufferSubData(GL_ARRAY_BUFFER, 0, static_cast<GLsizeiptr>(writable(vertices).size()), vertices.data());
        EXPECT_EQ(glGetError(), GL_NO_ERROR);
        return vertices;
    }

    app::OffscreenContext context_;
    GpuBlender blender_ = ok(GpuBlender::create(app::OffscreenContext::loader()));
    app::GlBuffer buffer_;
};

TEST_F(GpuPass, RefusesWhatItCannotDo) {
    const GpuMesh mesh = ok(blender_.upload(ok(MorphMesh::create(tube(1, 0, 1, 2)))));
    std::vector<std::byte> small(100);
    app::upload(buffer_, GL_ARRAY_BUFFER, small);
    EXPECT_THAT(why(blender_.blend(mesh, {}, buffer_.id(), {})), HasSubstr("the buffer has 100"));
    EXPECT_THAT(why(blender_.blend(mesh, std::vector{1.0F}, buffer_.id(), {})),
                HasSubstr("1 weights for the 0 targets"));
    EXPECT_THAT(why(blender_.blend(mesh, {}, buffer_.id(), {.stride = 13})), HasSubstr("multiples of 4"));

    EXPECT_EQ(GpuBlender::create(nullptr).error().code, ErrorCode::unsupported);
}

TEST_F(GpuPass, MatchesTheReferenceThatTheCpuDoes) {
    Random random(1);
    const Mesh mesh = random_mesh(random, 700, 70);
    std::vector<float> weights(70);
    std::generate(weights.begin(), weights.end(), [&] { return random.between(-0.5F, 1.2F); });
    EXPECT_TRUE(matches_reference(mesh, weights, on_gpu(mesh, weights, full_layout, NormalMode::renormalized)));
    EXPECT_TRUE(
        matches_reference(mesh, weights, on_gpu(mesh, weights, full_layout, NormalMode::unnormalized), false));
}

TEST_F(GpuPass, MakesNormalsFromTheMorphedFaces) {
    Mesh cone = tube(1, 0, 1, 3);
    add_target(cone, "flare", [](glm::vec3 at) { return glm::vec3(at.x, 0, at.z) * at.y; });
    Mesh bare = cone;
    bare.normals.clear();
    bare.targets[0].normals.clear();
    for (const auto& [mesh, mode] : {std::pair(bare, NormalMode::renormalized), {cone, NormalMode::recomputed}}) {
        const std::vector<FullVertex> vertices = on_gpu(mesh, std::vector{1.0F}, {sizeof(FullVertex), 0, 12}, mode);
        // The middle ring of a cone that widens at 45 degrees.
        for (std::size_t vertex = 16; vertex < 32; ++vertex) {
            const glm::vec3 out(cone.positions[vertex].x, -1, cone.positions[vertex].z);
            EXPECT_TRUE(is_near(vertices[vertex].normal, out / std::sqrt(2.0F), 0.02F));
        }
    }
}

TEST_F(GpuPass, HasNoCapPerVertexAndFallsBackFromACancelledNormal) {
    constexpr std::size_t count = 65'536;
    const Mesh mesh{.positions = {{0, 0, 0}},
                    .normals = {{0, 0, 1}},
                    .targets = std::vector<MorphTarget>(count, {"t", {0}, {{1, 0, 0}}, {{0, 0, -1}}})};
    const std::vector<float> weights(count, 1.0F / count);
    const VertexLayout layout{sizeof(FullVertex), 0, 12};
    const FullVertex vertex = on_gpu(mesh, weights, layout, NormalMode::renormalized)[0];
    EXPECT_EQ(vertex, (FullVertex{.position = {1, 0, 0}, .normal = {0, 0, 1}, .uv = {7, 7}}));
    EXPECT_EQ(on_gpu(mesh, weights, layout, NormalMode::unnormalized)[0].normal, glm::vec3(0));
}

}  // namespace
}  // namespace likeness::test
