#pragma once

#include <likeness/core/pose.hpp>
#include <likeness/gl/gpu_blender.hpp>

#include "render/framing.hpp"
#include "render/gl_objects.hpp"
#include "render/layered_textures.hpp"
#include "render/textures.hpp"

#include <map>
#include <optional>
#include <tuple>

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
    std::optional<GlBuffer> edges;  // Two indices for each of those, once a wireframe has been drawn.
    std::vector<GlBuffer> fixed;
    std::vector<DrawRange> ranges;
    glm::mat4 transform{1};
    bool skinned = false;   // Its joints differ, so one transform will not do.
    bool mirrored = false;  // Placing it reverses its winding.
    GlTexture joint_texture;
    GlBuffer highlight;

    VertexLayout layout;
    std::vector<std::byte> vertices;
    std::optional<Blender> blender;
    std::vector<float> weights;  // As last given to the GPU pass.
    std::optional<GpuMesh> gpu_mesh;
};

/// Fits the items that a look wears, finds what they hide, and decodes its textures. Needs no GL context.
void prepare_look(const Model& model, const Appearance& appearance, TextureImages& images);

/// A model's GPU resources, kept in step with a character. Throws Refusal.
class Scene {
public:
    /// `images` may hold some of this model's already. The rest, and each mesh, wait until a look shows them.
    Scene(Model model, TextureImages images);

    /// Does ahead of update() the slow work that needs no GL context: on any thread, while no other uses the scene.
    void prepare(const Appearance& appearance) { prepare_look(model_, appearance, images_); }

    /// Takes effect at the next update.
    void set_blending(BlendSettings settings);
    /// Blends and uploads only what changed. Hidden parts are not blended. Until a look has `settled`, its bounds
    /// are the blenders', which also hold what is covered.
    void update(const Appearance& appearance, const EffectiveWeights& weights, bool settled = true);
    /// The same in a pose, which fills `bounds`.
    void update(const Appearance& appearance, const EffectiveWeights& weights, const Pose& pose,
                const Bounds& bounds);
    /// Gives each node that shows its `edges`.
    void upload_edges();
    /// From 0 to 1 for each vertex; none turns the highlight off.
    static void set_highlight(DrawNode& node, std::span<const float> amounts);

    [[nodiscard]] const Model& model() const { return model_; }
    [[nodiscard]] const Bounds& bounds() const { return bounds_; }
    /// Those that are visible, and some that were.
    [[nodiscard]] std::map<std::uint32_t, DrawNode>& nodes() { return nodes_; }
    /// With the look's colour and layers. Its textures are for has_image() and bind().
    [[nodiscard]] Material material(std::uint32_t index) const;
    /// Of textures and layers that could not be shown, since the last call.
    [[nodiscard]] std::vector<std::string> take_warnings();
    [[nodiscard]] bool has_image(const Texture& texture) const;
    void bind(const Texture& texture, bool srgb, int unit);

private:
    void create(DrawNode& node, std::uint32_t index) const;
    /// Returns false if it is the appearance that is already shown.
    bool restyle(const Appearance& appearance);
    /// Keeps a walk through a large wardrobe from filling the memory.
    void forget_unseen();
    [[nodiscard]] std::uint32_t image_count() const { return static_cast<std::uint32_t>(model_.images().size()); }
    [[nodiscard]] GLuint texture_of(std::uint32_t image, bool srgb);
    /// The last bounds, where the blenders cannot say.
    [[nodiscard]] Bounds rough_bounds();
    void blend(const EffectiveWeights& weights);
    void blend_node(DrawNode& node, std::span<const float> weights) const;

    Model model_;
    TextureImages images_;
    BlendSettings settings_;
    std::optional<Appearance> appearance_;
    bool placed_exactly_ = false;  // At rest, with exact bounds.
    Bounds bounds_;
    std::map<std::uint32_t, DrawNode> nodes_;
    std::map<std::tuple<std::uint32_t, bool, std::uint32_t>, GlTexture> textures_;  // By image, sRGB and width.
    LayeredTextures layered_;            // To a Texture, these are numbered by material, after the images.
    std::array<GlSampler, 8> samplers_;  // By texture unit.
};

}  // namespace likeness::app
