#include "render/gl_objects.hpp"

#include "core/support/refusal.hpp"
#include "platform/graphics.hpp"

#include <array>

namespace likeness::app {

GlProgram::GlProgram(const std::string& vertex_source, const std::string& fragment_source)
    : id_(glCreateProgram()) {
    constexpr const char* precisions = R"glsl(
#ifdef GL_ES
precision highp float;
precision highp int;
precision highp sampler2D;
precision highp sampler2DShadow;
#endif
)glsl";
    std::array<char, 1024> log{};
    std::string complaints;
    for (const auto& [stage, body] : {std::pair(GL_VERTEX_SHADER, vertex_source.c_str()),
                                      std::pair(GL_FRAGMENT_SHADER, fragment_source.c_str())}) {
        const std::string text = detail::cat(shader_version(), precisions, body);
        const char* source = text.c_str();
        const GLuint shader = glCreateShader(static_cast<GLenum>(stage));
        glShaderSource(shader, 1, &source, nullptr);
        glCompileShader(shader);
        glGetShaderInfoLog(shader, static_cast<GLsizei>(log.size()), nullptr, log.data());
        complaints += log.data();
        glAttachShader(id_, shader);
        glDeleteShader(shader);
    }
    glLinkProgram(id_);
    GLint linked = GL_FALSE;
    glGetProgramiv(id_, GL_LINK_STATUS, &linked);
    if (linked == GL_FALSE) {
        glGetProgramInfoLog(id_, static_cast<GLsizei>(log.size()), nullptr, log.data());
        glDeleteProgram(id_);
        detail::refuse(ErrorCode::unsupported, "the graphics driver refused a shader: ", complaints, log.data());
    }
}

void set_enabled(GLenum capability, bool enabled) {
    enabled ? glEnable(capability) : glDisable(capability);
}

void upload(const GlBuffer& buffer, GLenum target, std::span<const std::byte> bytes) {
    glBindBuffer(target, buffer.id());
    glBufferData(target, static_cast<GLsizeiptr>(bytes.size()), bytes.data(), GL_DYNAMIC_DRAW);
}

void define_texture(const GlTexture& texture, GLenum format, glm::ivec2 size, const void* rgba) {
    const bool depth = format == GL_DEPTH_COMPONENT24;
    glBindTexture(GL_TEXTURE_2D, texture.id());
    const GLenum channel = format == GL_RGBA32F ? GL_FLOAT : GL_UNSIGNED_BYTE;
    glTexImage2D(GL_TEXTURE_2D, 0, static_cast<GLint>(format), size.x, size.y, 0,
                 depth ? GL_DEPTH_COMPONENT : GL_RGBA, depth ? GL_UNSIGNED_INT : channel, rgba);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
}

void stop_filtering() {
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
}

void define_mipmapped_texture(const GlTexture& texture, const Pixels& pixels, bool srgb) {
    // Told of the mipmaps first, Mesa makes room for them at once, and not in a second copy.
    glBindTexture(GL_TEXTURE_2D, texture.id());
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    define_texture(texture, srgb ? GL_SRGB8_ALPHA8 : GL_RGBA8, glm::ivec2(pixels.width, pixels.height),
                   pixels.rgba.data());
    glGenerateMipmap(GL_TEXTURE_2D);
}

const void* buffer_offset(std::size_t bytes) {
    return reinterpret_cast<const void*>(bytes);  // NOLINT(performance-no-int-to-ptr): OpenGL's convention
}

}  // namespace likeness::app
