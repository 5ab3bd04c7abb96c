#include "platform/graphics.hpp"

namespace likeness::app {

const char* shader_version() {
    return "#version 330 core";
}

void set_drawing_picture(bool drawing) {
    set_enabled(GL_FRAMEBUFFER_SRGB, drawing);
    set_enabled(GL_PROGRAM_POINT_SIZE, drawing);
}

void set_alpha_to_one(bool enabled) {
    set_enabled(GL_SAMPLE_ALPHA_TO_ONE, enabled);
}

void Presenter::present(const GlFramebuffer& framebuffer, const GlTexture& /*picture*/, glm::ivec2 corner,
                        glm::ivec2 size) {
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer.id());
    glBlitFramebuffer(0, 0, size.x, size.y, corner.x, corner.y, corner.x + size.x, corner.y + size.y,
                      GL_COLOR_BUFFER_BIT, GL_NEAREST);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
}

}  // namespace likeness::app
