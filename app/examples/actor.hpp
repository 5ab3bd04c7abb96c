#pragma once

#include "drawing.hpp"
#include "walker.hpp"

#include <likeness/io/finish.hpp>

#include <deque>
#include <memory>

namespace game {

/// What all who come from one Finisher share on the GPU.
struct Costume {
    explicit Costume(const likeness::Mesh& mesh) : fixed(mesh, !mesh.joints.empty()) {
        for (const likeness::Primitive& primitive : mesh.primitives) {
            draws.emplace_back().fill(primitive.indices);
        }
    }

    FixedAttributes fixed;
    std::deque<Buffer> draws;
};

/// A finished character in play. It is plain data to draw; Likeness only stands in for the game's own animation.
class Actor {
public:
    Actor(const likeness::Finished& finished, std::shared_ptr<const Costume> costume)
        : Actor(finished, std::move(costume), or_quit(likeness::Model::create(finished.data))) {}
    Actor(const Actor&) = delete;
    Actor& operator=(const Actor&) = delete;
    ~Actor() { glDeleteTextures(static_cast<GLsizei>(textures_.size()), textures_.data()); }

    /// Live targets are deltas under their standard names, as any engine plays them.
    void blink(float amount) {
        std::vector<glm::vec3> positions = mesh().positions;
        for (const likeness::MorphTarget& target : mesh().targets) {
            for (std::size_t i = 0; i < target.positions.size() && target.name.starts_with("eyeBlink"); ++i) {
                positions[target.vertices[i]] += amount * target.positions[i];
            }
        }
        positions_.fill(positions);
    }

    void draw(GLuint program) const {
        set_matrix(program, "transform", walker.transform());
        set_joints(program, walker.pose().skinning(0), glm::mat4(1));
        positions_.feed(0, 3, GL_FLOAT);
        normals_.feed(1, 3, GL_FLOAT);
        costume_->fixed.feed();
        for (std::size_t i = 0; i < textures_.size(); ++i) {
            const likeness::Material& material = model_.materials()[i];
            const bool cut_out = material.alpha_mode == likeness::AlphaMode::mask;
            set_surface(program, material.base_color, textures_[i], cut_out ? material.alpha_cutoff : 0);
            costume_->draws[i].bind(GL_ELEMENT_ARRAY_BUFFER);
            glDrawElements(GL_TRIANGLES, static_cast<GLsizei>(mesh().primitives[i].indices.size()), GL_UNSIGNED_INT,
                           nullptr);
        }
    }

    Walker walker;

private:
    Actor(const likeness::Finished& finished, std::shared_ptr<const Costume> costume, const likeness::Model& model)
        : walker(model, model.default_appearance()), model_(model), costume_(std::move(costume)) {
        positions_.fill(mesh().positions);
        normals_.fill(mesh().normals);
        for (const likeness::Material& material : finished.data.materials) {
            GLuint& texture = textures_.emplace_back(0);
            if (const std::uint32_t image = material.base_color_texture.image; image != likeness::no_index) {
                const likeness::Image& encoded = finished.data.images[image];
                const likeness::Pixels pixels =
                    encoded.bytes.empty() ? finished.pixels[image] : or_quit(likeness::decode_image(encoded));
                glGenTextures(1, &texture);
                glBindTexture(GL_TEXTURE_2D, texture);
                glTexImage2D(GL_TEXTURE_2D, 0, GL_SRGB8_ALPHA8, static_cast<GLsizei>(pixels.width),
                             static_cast<GLsizei>(pixels.height), 0, GL_RGBA, GL_UNSIGNED_BYTE, pixels.rgba.data());
                glGenerateMipmap(GL_TEXTURE_2D);
            }
        }
    }

    [[nodiscard]] const likeness::Mesh& mesh() const { return model_.meshes()[0].geometry(); }

    likeness::Model model_;
    std::shared_ptr<const Costume> costume_;
    Buffer positions_, normals_;
    std::vector<GLuint> textures_;  // By draw.
};

}  // namespace game
