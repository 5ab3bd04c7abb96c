#pragma once

#include "platform/graphics.hpp"
#include "render/lights.hpp"
#include "render/scene.hpp"

namespace likeness::app {

enum class Shading : std::uint8_t { materials, clay, wireframe };
inline constexpr std::array<std::string_view, 3> shading_names{"materials", "clay", "wireframe"};

inline constexpr Color default_backdrop{0xcd, 0xd8, 0xdf};

struct RenderOptions {
    glm::ivec2 size{1};
    Shading shading = Shading::materials;
    bool multisample = true;
    Light light = Light::studio;
    std::optional<Color> backdrop = default_backdrop;  // None leaves it clear.
};

/// Draws a scene in a studio, into a picture of its own. Needs OpenGL 3.3 or WebGL 2, and throws Refusal.
class Renderer {
public:
    Renderer();

    void draw(Scene& scene, const Camera& camera, const RenderOptions& options);
    /// With straight alpha.
    [[nodiscard]] Pixels read() const;
    /// Copies the picture to the window, with its lower left corner at `corner`.
    void present(glm::ivec2 corner);

private:
    enum class Pass : std::uint8_t { depth, materials, clay, wires };
    struct Item {
        const DrawNode* node = nullptr;
        const DrawRange* range = nullptr;
        float blend_depth = 0;  // Zero unless it is blended.
    };
    struct Target {
        GlFramebuffer framebuffer;
        GlTexture color;  // Or with several samples, the next.
        GlRenderbuffer color_samples;
        GlRenderbuffer depth;
        glm::ivec2 size{0};
        void resize(glm::ivec2 wanted, int samples);
    };
    struct Lighting {
        glm::vec3 eye{0};
        LightRig rig;
        glm::mat3 directions{1};  // Key, fill and rim.
        glm::mat4 to_shadow{1};
        glm::vec3 shadow_blur{0};
    };

    void list_items(Scene& scene, const Camera& camera);
    void draw_items(Scene& scene, Pass pass, const glm::mat4& view_projection);
    void draw_item(Scene& scene, const Item& item, Pass pass, const glm::mat4& view_projection);
    void cast_key_shadow(Scene& scene, const Camera& camera, float aspect);
    /// Returns the transform of the floor's square.
    glm::mat4 cast_ground_shadow(Scene& scene);
    const GlProgram& use_program(const char* vertex, const char* fragment, const std::string& defines = "");

    std::map<std::pair<const char*, std::string>, GlProgram> programs_;
    std::vector<Item> items_;
    Lighting lighting_;
    bool opaque_ = true;  // The picture has a backdrop.
    bool multisampling_ = false;
    Target multisampled_;
    Target picture_;
    Presenter presenter_;
    GlVertexArray no_vertices_;
    GlFramebuffer scratch_;
    GlTexture shadow_map_;
    GlTexture ground_heights_;
    GlTexture ground_darkness_;
};

}  // namespace likeness::app
