#pragma once

#include <likeness/core/material.hpp>

#include <glm/mat4x4.hpp>
#include <opengl.hpp>

#include <array>
#include <span>
#include <vector>

// The game's own small renderer.
namespace game {

inline constexpr const char* character_shader = R"(#version 330 core
        layout(location = 0) in vec3 position;
        layout(location = 1) in vec3 normal;
        layout(location = 2) in vec4 tint;
        layout(location = 3) in vec4 joints;
        layout(location = 4) in vec4 joint_weights;
        layout(location = 5) in vec2 uv;
        uniform mat4 camera, transform, rigid;
        uniform samplerBuffer skinning;
        uniform vec4 color;
        out vec4 lit;
        out vec2 in_atlas;
        mat4 joint(int i) {
            int at = 4 * int(joints[i]);
            return joint_weights[i] * mat4(texelFetch(skinning, at), texelFetch(skinning, at + 1),
                                           texelFetch(skinning, at + 2), texelFetch(skinning, at + 3));
        }
        void main() {
            mat4 world = transform * (joint_weights == vec4(0) ? rigid : joint(0) + joint(1) + joint(2) + joint(3));
            float light = 0.62 + 0.45 * dot(normalize(mat3(world) * normal), vec3(-0.4, 0.5, 0.77));
            lit = color * tint * vec4(vec3(light), 1);
            in_atlas = uv;
            gl_Position = camera * world * vec4(position, 1);
        })";

/// A floor of 80 by 80 tiles, one to an instance.
inline constexpr const char* floor_shader = R"(#version 330 core
        uniform mat4 camera;
        out vec4 lit;
        out vec2 in_atlas;
        void main() {
            ivec2 tile = ivec2(gl_InstanceID % 80, gl_InstanceID / 80);
            lit = vec4(vec3(0.36, 0.5, 0.4) + 0.04 * ((tile.x + tile.y) % 2), 1);
            in_atlas = vec2(0);
            gl_Position = camera * vec4(tile.x - 40 + gl_VertexID % 2, 0, tile.y - 40 + gl_VertexID / 2, 1);
        })";

inline GLuint make_program(const char* vertex_shader) {
    const std::array sources{vertex_shader, R"(#version 330 core
        in vec4 lit;
        in vec2 in_atlas;
        uniform sampler2D atlas;
        uniform bool textured;
        uniform float cutoff;
        out vec4 result;
        void main() {
            result = textured ? lit * texture(atlas, in_atlas) : lit;
            if (result.a < cutoff) discard;
            result = vec4(pow(result.rgb, vec3(1.0 / 2.2)), cutoff == 0 ? result.a : 1);
        })"};
    const GLuint program = glCreateProgram();
    for (const char* const& source : sources) {
        const GLuint shader = glCreateShader(&source == sources.data() ? GL_VERTEX_SHADER : GL_FRAGMENT_SHADER);
        glShaderSource(shader, 1, &source, nullptr);
        glCompileShader(shader);
        glAttachShader(program, shader);
    }
    glLinkProgram(program);
    glUseProgram(program);
    glUniform1i(glGetUniformLocation(program, "atlas"), 1);
    return program;
}

inline void set_matrix(GLuint program, const char* name, const glm::mat4& matrix) {
    glUniformMatrix4fv(glGetUniformLocation(program, name), 1, GL_FALSE, &matrix[0].x);
}

/// Leaves a buffer bound, from which the shader reads the joints' matrices, and the atlas's unit active.
inline void bind_skinning_buffer() {
    GLuint buffer = 0;
    GLuint texture = 0;
    glGenBuffers(1, &buffer);
    glGenTextures(1, &texture);
    glBindBuffer(GL_TEXTURE_BUFFER, buffer);
    glBindTexture(GL_TEXTURE_BUFFER, texture);
    glTexBuffer(GL_TEXTURE_BUFFER, GL_RGBA32F, buffer);
    glActiveTexture(GL_TEXTURE1);
}

inline const void* at_byte(std::size_t offset) {
    return reinterpret_cast<const void*>(offset);  // NOLINT(performance-no-int-to-ptr): OpenGL's convention
}

/// Its name is freed with it.
class Buffer {
public:
    Buffer() { glGenBuffers(1, &id_); }
    Buffer(const Buffer&) = delete;
    Buffer& operator=(const Buffer&) = delete;
    ~Buffer() { glDeleteBuffers(1, &id_); }

    template <class Value>
    void fill(const std::vector<Value>& values) {
        glBindBuffer(GL_ARRAY_BUFFER, id_);
        glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(std::span(values).size_bytes()), values.data(),
                     GL_DYNAMIC_DRAW);
    }
    void bind(GLenum target) const { glBindBuffer(target, id_); }
    void feed(GLuint attribute, GLint size, GLenum type, GLsizei stride = 0, std::size_t offset = 0) const {
        bind(GL_ARRAY_BUFFER);
        glEnableVertexAttribArray(attribute);
        glVertexAttribPointer(attribute, size, type, GL_FALSE, stride, at_byte(offset));
    }

private:
    GLuint id_ = 0;
};

/// The attributes that no slider changes. What the mesh lacks is filled in.
class FixedAttributes {
public:
    FixedAttributes(const likeness::Mesh& mesh, bool skinned) {
        const auto fill = [&]<class Value>(Buffer& buffer, std::vector<Value> values, Value otherwise) {
            values.resize(mesh.positions.size(), otherwise);
            buffer.fill(values);
        };
        fill(tints_, mesh.colors, glm::vec4(1));
        fill(joints_, mesh.joints, glm::u16vec4(0));
        fill(weights_, skinned ? mesh.joint_weights : std::vector<glm::vec4>(), glm::vec4(0));
        fill(uvs_, mesh.uvs, glm::vec2(0));
    }

    void feed() const {
        tints_.feed(2, 4, GL_FLOAT);
        joints_.feed(3, 4, GL_UNSIGNED_SHORT);
        weights_.feed(4, 4, GL_FLOAT);
        uvs_.feed(5, 2, GL_FLOAT);
    }

private:
    Buffer tints_, joints_, weights_, uvs_;
};

inline void set_joints(GLuint program, std::span<const glm::mat4> skinning, const glm::mat4& rigid) {
    glBufferData(GL_TEXTURE_BUFFER, static_cast<GLsizeiptr>(skinning.size_bytes()), skinning.data(),
                 GL_STREAM_DRAW);
    set_matrix(program, "rigid", rigid);
}

/// `texture` is 0 for none.
inline void set_surface(GLuint program, const glm::vec4& color, GLuint texture = 0, float cutoff = 0) {
    glBindTexture(GL_TEXTURE_2D, texture);
    glUniform4fv(glGetUniformLocation(program, "color"), 1, &color.x);
    glUniform1i(glGetUniformLocation(program, "textured"), texture != 0 ? 1 : 0);
    glUniform1f(glGetUniformLocation(program, "cutoff"), cutoff);
}

}  // namespace game
