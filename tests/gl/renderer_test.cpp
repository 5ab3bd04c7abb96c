#include "render/renderer.hpp"
#include "io/png.hpp"
#include "platform/offscreen.hpp"
#include "support/testing.hpp"

namespace likeness::test {
namespace {

/// Draws a square that fills the view, and gives the colour at its middle.
class Rendering : public ::testing::Test {
protected:
    glm::ivec3 middle(const Material& material, float yaw = 0) {
        ModelData data = data_of({square_});
        data.materials = {material};
        data.images = {{"map", detail::encode_png(texture_)}};
        const Model model = ok(Model::create(data));
        app::Scene scene(model, {});
        scene.update(model.default_appearance(), effective(model.default_appearance().shapes()));
        renderer_.draw(scene, {.half_height = 0.5F, .yaw = yaw, .pitch = 0}, {{9, 9}});
        EXPECT_EQ(glGetError(), GL_NO_ERROR);
        const Pixels picture = renderer_.read();
        constexpr std::size_t at = std::size_t{4} * (4 * 9 + 4);
        return {picture.rgba[at], picture.rgba[at + 1], picture.rgba[at + 2]};
    }

    static constexpr glm::ivec3 backdrop{0xcd, 0xd8, 0xdf};
    Mesh square_{.positions = {{-1, -1, 0}, {1, -1, 0}, {1, 1, 0}, {-1, 1, 0}},
                 .normals = std::vector<glm::vec3>(4, {0, 0, 1}),
                 .uvs = {{0, 1}, {1, 1}, {1, 0}, {0, 0}},
                 .primitives = {{{0, 1, 2, 0, 2, 3}, Topology::triangles, 0}}};
    Pixels texture_{1, 1, {128, 64, 255, 255}};
    app::OffscreenContext context_;
    app::Renderer renderer_;
};

TEST_F(Rendering, UnlitColoursComeOutInSrgb) {
    EXPECT_TRUE(is_near(middle({.base_color = {0.5F, 0, 1, 1}, .unlit = true}), {188, 0, 255}, 1));
    EXPECT_TRUE(is_near(middle({.unlit = true, .base_color_texture = {0}}), {128, 64, 255}, 1));
    square_.colors.assign(4, {0, 0, 0, 1});
    square_.targets = {
        {.name = "blush", .vertices = {0, 1, 2, 3}, .colors = std::vector<glm::vec4>(4, {1, 0, 0, 0})}};
    square_.weights = {0.5F};
    EXPECT_TRUE(is_near(middle({.unlit = true}), {188, 0, 0}, 1));
}

TEST_F(Rendering, HonoursAlphaAndSides) {
    EXPECT_TRUE(is_near(middle({.base_color = {0, 0, 0, 0.4F}, .alpha_mode = AlphaMode::mask}), backdrop, 1));
    // Half of the backdrop's light, which in sRGB is far more than half of its numbers.
    EXPECT_TRUE(is_near(middle({.base_color = {0, 0, 0, 0.5F}, .alpha_mode = AlphaMode::blend, .unlit = true}),
                        {150, 158, 164}, 2));
    EXPECT_TRUE(is_near(middle({.base_color = {0, 0, 0, 1}, .unlit = true}, 3.14F), backdrop, 1));
    EXPECT_TRUE(
        is_near(middle({.base_color = {0, 0, 0, 1}, .double_sided = true, .unlit = true}, 3.14F), {0, 0, 0}, 1));
}

TEST_F(Rendering, AClearBackdropLeavesColoursPureUpToTheirEdges) {
    square_.positions[0].x = -0.3F;  // A slanted edge covers pixels by every share.
    ModelData data = data_of({square_});
    data.materials = {{.base_color = {1, 0.5F, 0, 0.5F}, .unlit = true}};
    for (const auto& [mode, alpha] : {std::pair(AlphaMode::opaque, 255), {AlphaMode::blend, 128}}) {
        data.materials[0].alpha_mode = mode;
        const Model model = ok(Model::create(data));
        app::Scene scene(model, {});
        scene.update(model.default_appearance(), effective(model.default_appearance().shapes()));
        // From below, where there is no floor.
        renderer_.draw(scene, {.half_height = 2, .pitch = -0.2F}, {.size = {32, 32}, .backdrop = std::nullopt});
        const std::vector<std::uint8_t> rgba = renderer_.read().rgba;
        EXPECT_EQ(rgba[3], 0);
        EXPECT_NEAR(rgba[4 * (16 * 32 + 16) + 3], alpha, 1);
        int edges = 0;
        for (std::size_t at = 0; at < rgba.size(); at += 4) {
            if (rgba[at + 3] > 0) {
                EXPECT_TRUE(is_near(glm::ivec3(rgba[at], rgba[at + 1], rgba[at + 2]), {255, 188, 0}, 5)) << at / 4;
                edges += rgba[at + 3] < alpha - 10 ? 1 : 0;
            }
        }
        EXPECT_GT(edges, 8);
    }
}

TEST_F(Rendering, ASkinnedMeshTakesItsHandednessFromItsJoints) {
    square_.joints = {{0, 0, 0, 0}, {0, 0, 0, 0}, {1, 0, 0, 0}, {1, 0, 0, 0}};
    square_.joint_weights.assign(4, {1, 0, 0, 0});
    glm::mat4 mirror(1);
    mirror[0][0] = -1;
    glm::mat4 raised(1);
    raised[3][1] = 0.1F;
    for (const std::size_t mirrored : {0U, 1U}) {  // The mesh's own node, which glTF ignores, and then the joints.
        ModelData data = data_of({square_});
        data.materials = {{.base_color = {0, 0, 0, 1}, .unlit = true}};
        data.nodes[0].skin = 0;
        data.nodes.push_back({"lower"});
        data.nodes.push_back({"upper", 1, raised});
        data.nodes[mirrored].transform = mirror;
        data.skins = {{{1, 2}, {glm::mat4(1), glm::mat4(1)}}};
        const Model model = ok(Model::create(data));
        const Appearance& look = model.default_appearance();
        app::Scene scene(model, {});
        scene.update(look, effective(look.shapes()), Pose(ok(Skeleton::fit(model, look))),
                     {{-1, -1, 0}, {1, 1.1F, 0}});
        renderer_.draw(scene, {.half_height = 0.5F, .pitch = 0}, {{1, 1}});
        EXPECT_THAT(renderer_.read().rgba, ElementsAre(0, 0, 0, 255)) << mirrored;
    }
}

TEST_F(Rendering, EachMapChangesTheLight) {
    const glm::vec4 grey(0.3F, 0.3F, 0.3F, 1);
    const int plain = middle({.base_color = grey}).g;
    EXPECT_GT(middle({.base_color = grey, .emissive = glm::vec3(1), .emissive_texture = {0}}).g, plain + 5);
    EXPECT_LT(middle({.base_color = grey, .occlusion_texture = {0}}).g, plain - 5);
    EXPECT_LT(middle({.base_color = grey, .normal_texture = {0}}).g, plain - 5)
        << "it tilts down, away from the key light";
    EXPECT_NE(middle({.base_color = grey, .metallic = 1, .metallic_roughness_texture = {0}}).g,
              middle({.base_color = grey, .metallic = 1}).g);
    square_.normals.clear();
    square_.primitives[0].flat = true;
    EXPECT_NEAR(middle({.base_color = grey}).g, plain, 1);
}

}  // namespace
}  // namespace likeness::test
