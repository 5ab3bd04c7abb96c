#pragma once

#include <likeness/core/pose.hpp>
#include <likeness/gl/gpu_blender.hpp>

#include "render/framing.hpp"
#include "render/gl_objects.hpp"
#include "render/layered_textures.hpp"
#include "render/textures.hpp"

#include <map>
#include <optional>

namespace likeness::app {

struct BlendSettings {
    std::optional<GpuBlender> gpu;
    NormalMode normals = NormalMode::renormalized;
};

struct DrawRange {
    const Primitive* primitive = nullptr;
    std::size_t first = 0;
    std::size_t count = 0;
};

/// A mesh node on the GPU. Every pass reads its one morphed buffer.
struct DrawNode {
    std::uint32_t index = 0;
    bool visible = false;
    GlVertexArray vertex_array;
    GlBuffer morphed;
    GlBuffer indices;
    std::vector<GlBuffer> fixed;
    std::vector<DrawRange> ranges;
    glm::mat4 transform{1};
    bool skinned = false;   // Its joints differ, so one transform will not do.
    bool mirrored = false;  // Placing it reverses its winding.
    GlBuffer joint_buffer;
    GlTexture joint_texture;
    GlBuffer highlight;

    VertexLayout layout;
    std::vector<std::byte> vertices;
    std::optional<Blender> blender;
    std::vector<float> weights;  // As last given to the GPU pass.
    std::optional<GpuMesh> gpu_mesh;
};

/// A model's GPU resources, kept in step with a character. Throws Refusal.
class Scene {
public:
    Scene(Model model, std::vector<Pixels> images);

    /// Takes effect at the next update.
    void set_blending(BlendSettings settings);
    /// Blends and uploads only what changed. Hidden parts are not blended.
    void update(const Appearance& appearance, const EffectiveWeights& weights);
    /// The same in a pose, which fills `bounds`.
    void update(const Appearance& appearance, const EffectiveWeights& weights, const Pose& pose,
                const Bounds& bounds);
    /// From 0 to 1 for each vertex; none turns the highlight off.
    static void set_highlight(DrawNode& node, std::span<const float> amounts);

    [[nodiscard]] const Model& model() const { return model_; }
    [[nodiscard]] const Bounds& bounds() const { return bounds_; }
    /// Those that have been visible.
    [[nodiscard]] std::map<std::uint32_t, DrawNode>& nodes() { return nodes_; }
    /// With the look's colour and layers. Its textures are for has_image() and bind().
    [[nodiscard]] Material material(std::uint32_t index) const;
    /// Of layers that could not be painted since the last call.
    [[nodiscard]] std::vector<std::string> take_warnings() { return layered_.take_warnings(); }
    [[nodiscard]] bool has_image(const Texture& texture) const;
    void bind(const Texture& texture, bool srgb, int unit);

private:
    void create(DrawNode& node, std::uint32_t index) const;
    /// Returns false if it is the appearance that is already shown.
    bool restyle(const Appearance& appearance);
    void repaint(const Appearance& appearance, bool parts_changed);
    [[nodiscard]] GLuint texture_of(std::uint32_t image, bool srgb);
    void blend(const EffectiveWeights& weights);
    void blend_node(DrawNode& node, std::span<const float> weights) const;

    Model model_;
    std::vector<Pixels> images_;
    BlendSettings settings_;
    std::optional<Appearance> appearance_;
    bool posed_ = false;
    Bounds bounds_;
    std::map<std::uint32_t, DrawNode> nodes_;
    std::map<std::pair<std::uint32_t, bool>, GlTexture> textures_;
    LayeredTextures layered_;            // To a Texture, these are numbered by material, after `images_`.
    std::array<GlSampler, 8> samplers_;  // By texture unit.
};

}  // namespace likeness::app
