#pragma once

#include "drawing.hpp"
#include "walker.hpp"

#include <likeness/core/effective_weights.hpp>

#include <map>

namespace game {

/// The player while the creator is open: the full model, which follows every slider at once.
class Sitter {
public:
    Sitter(likeness::Model model, const likeness::Appearance& look)
        : walker(model, look), model_(std::move(model)) {}

    void restyle(const likeness::Appearance& look) {
        walker.refit(look);
        for (auto& [node, piece] : pieces_) {
            piece.faces.clear();
        }
    }

    void draw(GLuint program, const likeness::Appearance& look) {
        or_quit(weights_.update(look.shapes()));
        set_matrix(program, "transform", walker.transform());
        for (std::uint32_t node = 0; node < model_.nodes().size(); ++node) {
            const std::uint32_t mesh = model_.nodes()[node].mesh;
            if (mesh != likeness::no_index && model_.is_visible(look, node)) {
                draw_node(program, look, node, model_.meshes()[mesh]);
            }
        }
    }

    Walker walker;

private:
    static constexpr likeness::VertexLayout layout{.stride = 24, .position = 0, .normal = 12};

    /// One mesh node on the GPU.
    struct Piece {
        Piece(const likeness::MorphMesh& mesh, bool skinned)
            : blender(mesh, layout),
              vertices(mesh.geometry().positions.size() * layout.stride),
              fixed(mesh.geometry(), skinned) {
            morphed.fill(vertices);
        }

        /// Blends, and uploads only the vertices that moved.
        void update(std::span<const float> weights) {
            morphed.bind(GL_ARRAY_BUFFER);
            for (const auto [first, count] : or_quit(blender.update(weights, vertices))) {
                const GLintptr stride = layout.stride;
                glBufferSubData(GL_ARRAY_BUFFER, first * stride, count * stride, vertices.data() + first * stride);
            }
        }

        likeness::Blender blender;
        std::vector<std::byte> vertices;
        std::vector<std::vector<std::uint32_t>> faces;  // By primitive.
        FixedAttributes fixed;
        Buffer morphed;
    };

    void draw_node(GLuint program, const likeness::Appearance& look, std::uint32_t node,
                   const likeness::MorphMesh& mesh) {
        const auto skinning = walker.pose().skinning(model_.nodes()[node].skin);
        set_joints(program, skinning, walker.pose().world()[node]);
        Piece& piece = pieces_.try_emplace(node, mesh, !skinning.empty()).first->second;
        piece.update(weights_.of_node(node).weights);
        if (piece.faces.empty()) {
            piece.faces = model_.visible_indices(look, node);
        }
        piece.morphed.feed(0, 3, GL_FLOAT, layout.stride, layout.position);
        piece.morphed.feed(1, 3, GL_FLOAT, layout.stride, layout.normal);
        piece.fixed.feed();
        for (std::size_t i = 0; i < piece.faces.size(); ++i) {
            set_surface(program, model_.base_color(look, mesh.geometry().primitives[i].material));
            indices_.fill(piece.faces[i]);
            indices_.bind(GL_ELEMENT_ARRAY_BUFFER);
            glDrawElements(GL_TRIANGLES, static_cast<GLsizei>(piece.faces[i].size()), GL_UNSIGNED_INT, nullptr);
        }
    }

    likeness::Model model_;
    likeness::EffectiveWeights weights_;
    std::map<std::uint32_t, Piece> pieces_;
    Buffer indices_;
};

}  // namespace game
