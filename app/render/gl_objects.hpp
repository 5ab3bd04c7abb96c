#pragma once

#include <likeness/io/image.hpp>

#include <glm/mat4x4.hpp>
#include <opengl.hpp>

#include <span>
#include <string>
#include <utility>

// Owners of OpenGL objects. Their context must be current while they live.
namespace likeness::app {

template <auto& create, auto& destroy>
class GlObject {
public:
    GlObject() { create(1, &id_); }
    GlObject(GlObject&& other) noexcept : id_(std::exchange(other.id_, 0)) {}
    GlObject& operator=(GlObject&& other) noexcept {
        std::swap(id_, other.id_);
        return *this;
    }
    GlObject(const GlObject&) = delete;
    GlObject& operator=(const GlObject&) = delete;
    ~GlObject() { destroy(1, &id_); }

    [[nodiscard]] GLuint id() const { return id_; }

private:
    GLuint id_ = 0;
};

using GlBuffer = GlObject<glGenBuffers, glDeleteBuffers>;
using GlTexture = GlObject<glGenTextures, glDeleteTextures>;
using GlSampler = GlObject<glGenSamplers, glDeleteSamplers>;
using GlVertexArray = GlObject<glGenVertexArrays, glDeleteVertexArrays>;
using GlFramebuffer = GlObject<glGenFramebuffers, glDeleteFramebuffers>;
using GlRenderbuffer = GlObject<glGenRenderbuffers, glDeleteRenderbuffers>;

class GlProgram {
public:
    /// The sources have no #version. Throws Refusal with the driver's log.
    GlProgram(const std::string& vertex_source, const std::string& fragment_source);
    GlProgram(const GlProgram&) = delete;
    GlProgram& operator=(const GlProgram&) = delete;
    ~GlProgram() { glDeleteProgram(id_); }

    void use() const { glUseProgram(id_); }
    // For the program in use.
    void set(const char* name, int value) const { glUniform1i(find(name), value); }
    void set(const char* name, float value) const { glUniform1f(find(name), value); }
    void set(const char* name, const glm::vec3& value) const { glUniform3fv(find(name), 1, &value.x); }
    void set(const char* name, const glm::vec4& value) const { glUniform4fv(find(name), 1, &value.x); }
    void set(const char* name, const glm::mat3& value) const {
        glUniformMatrix3fv(find(name), 1, GL_FALSE, &value[0].x);
    }
    void set(const char* name, const glm::mat4& value) const {
        glUniformMatrix4fv(find(name), 1, GL_FALSE, &value[0].x);
    }

private:
    [[nodiscard]] GLint find(const char* name) const { return glGetUniformLocation(id_, name); }
    GLuint id_;
};

void set_enabled(GLenum capability, bool enabled);
void upload(const GlBuffer& buffer, GLenum target, std::span<const std::byte> bytes);
/// Leaves it bound, with linear filtering and clamped edges. The texels are bytes, or floats for GL_RGBA32F.
void define_texture(const GlTexture& texture, GLenum format, glm::ivec2 size, const void* rgba = nullptr);
/// Of the texture that is bound. WebGL filters neither floats nor depths that it does not compare.
void stop_filtering();
void define_mipmapped_texture(const GlTexture& texture, const Pixels& pixels, bool srgb);
/// An offset into a buffer, as OpenGL takes it.
[[nodiscard]] const void* buffer_offset(std::size_t bytes);

}  // namespace likeness::app
