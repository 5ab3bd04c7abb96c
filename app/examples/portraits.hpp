#pragma once

#include "sitter.hpp"

#include <imgui.h>

#include <string>

namespace game {

/// Where a camera looks to see a character's face, or else its middle. In the world.
inline glm::vec3 face_of(const Walker& walker) {
    const auto head = walker.pose().bone(likeness::HumanBone::head);
    const glm::vec4 place = head ? (*head)[3] + glm::vec4(0, 0.1F, 0, 0) : glm::vec4(0, 1, 0, 1);
    return walker.transform() * place;
}

/// Small pictures for the panel's tiles and gallery. Each is drawn once, when it is first asked for.
class Portraits {
public:
    Portraits(const likeness::Model& model, GLuint program)
        : sitter_(model, model.default_appearance()), program_(program) {
        glGenFramebuffers(1, &framebuffer_);
        glGenRenderbuffers(1, &depth_);
        glBindRenderbuffer(GL_RENDERBUFFER, depth_);
        glRenderbufferStorage(GL_RENDERBUFFER, GL_DEPTH_COMPONENT24, side, side);
    }
    Portraits(const Portraits&) = delete;
    Portraits& operator=(const Portraits&) = delete;
    ~Portraits() {
        for (const auto& [name, texture] : textures_) {
            glDeleteTextures(1, &texture);
        }
        glDeleteRenderbuffers(1, &depth_);
        glDeleteFramebuffers(1, &framebuffer_);
    }

    ImTextureID of(const std::string& name, const likeness::Appearance& look, bool of_body = false) {
        GLuint& texture = textures_[name];
        if (texture == 0) {
            texture = draw(look, of_body);
        }
        // NOLINTNEXTLINE(performance-no-int-to-ptr): ImGui's convention
        return reinterpret_cast<ImTextureID>(std::uintptr_t{texture});
    }

private:
    static constexpr GLsizei side = 256;

    GLuint draw(const likeness::Appearance& look, bool of_body) {
        GLuint texture = 0;
        glGenTextures(1, &texture);
        glBindTexture(GL_TEXTURE_2D, texture);
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGB8, side, side, 0, GL_RGB, GL_UNSIGNED_BYTE, nullptr);
        glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
        glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture, 0);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_RENDERBUFFER, depth_);
        glViewport(0, 0, side, side);
        glClearColor(0.74F, 0.87F, 0.84F, 1);
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);

        sitter_.restyle(look);
        sitter_.walker.step(0, 0);
        const glm::vec3 watched = face_of(sitter_.walker) - glm::vec3(0, of_body ? 0.62F : 0.02F, 0);
        const float reach = of_body ? 0.56F : 0.24F;
        glUseProgram(program_);
        // Upside down, since the panel takes the top row first.
        set_matrix(program_, "camera",
                   glm::ortho(-reach, reach, reach, -reach, 0.1F, 5.0F) *
                       glm::lookAt(watched + glm::vec3(-0.9F, 0.1F, 2), watched, {0, 1, 0}));
        sitter_.draw(program_, look);

        glBindFramebuffer(GL_FRAMEBUFFER, 0);
        glBindTexture(GL_TEXTURE_2D, texture);
        glGenerateMipmap(GL_TEXTURE_2D);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_NEAREST);
        return texture;
    }

    Sitter sitter_;
    GLuint program_;
    GLuint framebuffer_ = 0;
    GLuint depth_ = 0;
    std::map<std::string, GLuint> textures_;
};

}  // namespace game
