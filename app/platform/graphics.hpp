#pragma once

#include "render/gl_objects.hpp"

#include <memory>

// What OpenGL 3.3 and WebGL 2 do differently.
namespace likeness::app {

/// The first line of a shader, with no line feed.
[[nodiscard]] const char* shader_version();
/// While it is on, colours are encoded as they are written to an sRGB picture, and points take the shader's size.
void set_drawing_picture(bool drawing);
/// Keeps the samples that alpha covers opaque. A browser cannot.
void set_alpha_to_one(bool enabled);

/// Copies an sRGB picture to the window. Its context must be current while it lives.
class Presenter {
public:
    /// `picture` is the colour of `framebuffer`. `corner` is its lower left.
    void present(const GlFramebuffer& framebuffer, const GlTexture& picture, glm::ivec2 corner, glm::ivec2 size);

private:
    std::unique_ptr<GlProgram> program_;  // Only a browser needs one.
};

}  // namespace likeness::app
