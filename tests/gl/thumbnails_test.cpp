#include "editor/thumbnails.hpp"

#include "io/png.hpp"
#include "platform/offscreen.hpp"
#include "support/testing.hpp"

namespace likeness::test {
namespace {

/// A tall, white post that can wear a small red band at its top, or a ring whose icon is green.
Model post_with_hats() {
    std::vector meshes{tube(0.1F, 0, 2, 9), tube(0.12F, 1.8F, 2, 2), tube(0.12F, 1, 1.1F, 2)};
    for (std::uint32_t i = 0; i < meshes.size(); ++i) {
        meshes[i].name = std::array{"post", "band", "ring"}[i];
        meshes[i].primitives[0].material = std::min(i, 1U);
    }
    ModelData data = data_of(meshes);
    data.materials = {{.name = "wood"}, {.name = "felt", .base_color = {1, 0, 0, 1}, .unlit = true}};
    data.images = {{"green", detail::encode_png({1, 1, {0, 255, 0, 255}})}};
    data.controls.parts = {
        {.name = "hat",
         .choices = {{"none"}, {"band", {"band"}}, {.name = "ring", .nodes = {"ring"}, .icon = "green"}}}};
    return ok(Model::create(data));
}

class Tiles : public ::testing::Test {
protected:
    /// The colour at the middle of a choice's picture, once nothing is left to draw.
    glm::ivec3 settled(const char* choice) {
        GLuint texture = 0;
        for (bool busy = true; busy; busy = thumbnails_.update(editor_, false)) {
            texture = thumbnails_.ask_for({"hat", choice});
        }
        GLint side = 0;
        glBindTexture(GL_TEXTURE_2D, texture);
        glGetTexLevelParameteriv(GL_TEXTURE_2D, 0, GL_TEXTURE_WIDTH, &side);
        const auto width = static_cast<std::size_t>(side);
        std::vector<glm::vec<4, std::uint8_t>> texels(width * width);
        glGetTexImage(GL_TEXTURE_2D, 0, GL_RGBA, GL_UNSIGNED_BYTE, texels.data());
        return texels.at(width / 2 * width + width / 2);
    }

    app::OffscreenContext context_;
    app::Renderer renderer_;
    Model model_ = post_with_hats();
    Editor editor_{model_.default_appearance()};
    app::Thumbnails thumbnails_{model_, renderer_};
};

TEST_F(Tiles, AreFramedOnTheItemAndFollowTheLookOnceItIsLetGo) {
    EXPECT_EQ(settled("band"), glm::ivec3(255, 0, 0));
    ok(editor_.set_color("felt", {0, 0, 255}));
    EXPECT_EQ(settled("band"), glm::ivec3(0, 0, 255));
    EXPECT_FALSE(thumbnails_.update(editor_, false));
}

TEST_F(Tiles, ShowAChoicesIcon) {
    EXPECT_EQ(settled("ring"), glm::ivec3(0, 255, 0));
}

}  // namespace
}  // namespace likeness::test
