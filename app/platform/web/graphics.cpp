#include "platform/graphics.hpp"

#include "render/shaders.hpp"

#include <glm/mat4x4.hpp>

namespace likeness::app {
namespace {

// Reading the picture decodes it, and a canvas does not encode what is written to it.
constexpr const char* encoding_fragment_shader = R"glsl(
in vec2 v_uv;
uniform sampler2D picture;
out vec4 result;
void main() {
    vec3 color = texelFetch(picture, ivec2(v_uv * vec2(textureSize(picture, 0))), 0).rgb;
    result = vec4(mix(12.92 * color, 1.055 * pow(color, vec3(1.0 / 2.4)) - 0.055, step(0.0031308, color)), 1);
}
)glsl";

}  // namespace

const char* shader_version() {
    return "#version 300 es";
}

// WebGL always does both.
void set_drawing_picture(bool /*drawing*/) {}

void set_alpha_to_one(bool /*enabled*/) {}

void Presenter::present(const GlFramebuffer& /*framebuffer*/, const GlTexture& picture, glm::ivec2 corner,
                        glm::ivec2 size) {
    if (!program_) {
        program_ = std::make_unique<GlProgram>(square_vertex_shader, encoding_fragment_shader);
    }
    program_->use();
    program_->set("transform", glm::mat4(1));
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    glViewport(corner.x, corner.y, size.x, size.y);
    glBindVertexArray(0);
    glBindTexture(GL_TEXTURE_2D, picture.id());
    glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
    glBindTexture(GL_TEXTURE_2D, 0);
}

}  // namespace likeness::app
