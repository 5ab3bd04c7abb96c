#include "render/renderer.hpp"

#include "core/support/refusal.hpp"
#include "platform/host.hpp"
#include "render/picture.hpp"
#include "render/shaders.hpp"

#include <glm/gtc/matrix_transform.hpp>

#include <algorithm>

namespace likeness::app {
using namespace detail;

namespace {

constexpr int shadow_side = 512;
constexpr int ground_side = 96;
constexpr int shadow_unit = 5;  // After a material's five textures.
constexpr int joints_unit = 6;

struct MaterialMap {
    Texture Material::*texture;
    const char* define;
    const char* sampler;
    const char* uv_transform;
    bool srgb;
};

constexpr auto material_maps = std::to_array<MaterialMap>({
    {&Material::base_color_texture, "#define BASE_MAP\n", "base_map", "base_map_uv", true},
    {&Material::metallic_roughness_texture, "#define ROUGH_MAP\n", "rough_map", "rough_map_uv", false},
    {&Material::normal_texture, "#define NORMAL_MAP\n", "normal_map", "normal_map_uv", false},
    {&Material::occlusion_texture, "#define OCCLUSION_MAP\n", "occlusion_map", "occlusion_map_uv", false},
    {&Material::emissive_texture, "#define EMISSIVE_MAP\n", "emissive_map", "emissive_map_uv", true},
});

glm::mat3 uv_transform(const Texture& texture) {
    const float cosine = std::cos(texture.rotation);
    const float sine = std::sin(texture.rotation);
    return {glm::vec3(cosine, -sine, 0) * texture.scale.x, glm::vec3(sine, cosine, 0) * texture.scale.y,
            glm::vec3(texture.offset, texture.uv_set)};
}

Material material_of(const Scene& scene, const Primitive& primitive) {
    if (primitive.material == no_index) {
        return {.base_color = {0.62F, 0.6F, 0.58F, 1}, .roughness = 0.6F, .double_sided = true};
    }
    return scene.material(primitive.material);
}

glm::vec3 light_direction(const Camera& camera, const Lamp& lamp) {
    const Camera light{.yaw = glm::radians(lamp.degrees.x), .pitch = glm::radians(lamp.degrees.y)};
    return camera.axes() * light.axes()[2];
}

void target_texture(const GlFramebuffer& framebuffer, const GlTexture& texture, bool depth, int side) {
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer.id());
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, depth ? texture.id() : 0, 0);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, depth ? 0 : texture.id(), 0);
    const GLenum drawn = depth ? GL_NONE : GL_COLOR_ATTACHMENT0;
    glDrawBuffers(1, &drawn);
    glReadBuffer(GL_NONE);
    glViewport(0, 0, side, side);
    glClear(GL_DEPTH_BUFFER_BIT);
}

void bind_plain(const GlTexture& texture, int unit) {
    glActiveTexture(GL_TEXTURE0 + static_cast<GLenum>(unit));
    glBindTexture(GL_TEXTURE_2D, texture.id());
    glBindSampler(static_cast<GLuint>(unit), 0);
}

}  // namespace

void Renderer::Target::resize(glm::ivec2 wanted, int samples) {
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer.id());
    if (wanted == size) {
        return;
    }
    const auto attach = [&](const GlRenderbuffer& buffer, GLenum format, GLenum attachment) {
        glBindRenderbuffer(GL_RENDERBUFFER, buffer.id());
        glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, wanted.x, wanted.y);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer.id());
    };
    if (samples > 0) {
        attach(color_samples, GL_SRGB8_ALPHA8, GL_COLOR_ATTACHMENT0);
    } else {
        define_texture(color, GL_SRGB8_ALPHA8, wanted);
        glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, color.id(), 0);
        glBindTexture(GL_TEXTURE_2D, 0);
    }
    attach(depth, GL_DEPTH_COMPONENT24, GL_DEPTH_ATTACHMENT);
    if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
        refuse(ErrorCode::unsupported, "the graphics driver cannot draw a picture of ", wanted.x, " by ", wanted.y,
               " pixels");
    }
    size = wanted;
}

Renderer::Renderer() {
    define_texture(shadow_map_, GL_DEPTH_COMPONENT24, glm::ivec2(shadow_side));
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    define_texture(ground_heights_, GL_DEPTH_COMPONENT24, glm::ivec2(ground_side));
    if (in_browser) {
        stop_filtering();
    }
    define_texture(ground_darkness_, GL_RGBA8, glm::ivec2(ground_side));
}

const GlProgram& Renderer::use_program(const char* vertex, const char* fragment, const std::string& defines) {
    auto found = programs_.find({fragment, defines});
    if (found == programs_.end()) {
        found = programs_.try_emplace({fragment, defines}, defines + vertex, defines + fragment).first;
    }
    found->second.use();
    return found->second;
}

void Renderer::list_items(Scene& scene, const Camera& camera) {
    items_.clear();
    for (auto& [index, node] : scene.nodes()) {
        if (!node.visible) {
            continue;
        }
        for (std::size_t i = 0; i < node.ranges.size(); ++i) {
            const Primitive& primitive = *node.ranges[i].primitive;
            Item item{&node, &node.ranges[i]};
            if (item.range->count > 0 && material_of(scene, primitive).alpha_mode == AlphaMode::blend) {
                const Mesh& mesh = scene.model().meshes()[scene.model().nodes()[index].mesh].source();
                const glm::vec4 sample(mesh.positions[primitive.indices[primitive.indices.size() / 2]], 1);
                item.blend_depth = 1 / (glm::distance(glm::vec3(node.transform * sample), camera.eye()) + 1e-20F);
            }
            items_.push_back(item);
        }
    }
    // Opaque first, then blended from far to near.
    std::stable_sort(items_.begin(), items_.end(),
                     [](const Item& a, const Item& b) { return a.blend_depth < b.blend_depth; });
}

void Renderer::draw_item(Scene& scene, const Item& item, Pass pass, const glm::mat4& view_projection) {
    const Primitive& primitive = *item.range->primitive;
    Material material = material_of(scene, primitive);
    const bool plain = pass == Pass::clay || pass == Pass::wires;
    if (plain) {
        material = {.base_color = pass == Pass::clay ? glm::vec4(0.56F, 0.5F, 0.46F, 1)
                                                     : glm::vec4(0.02F, 0.03F, 0.05F, 0.55F),
                    .roughness = 0.55F,
                    .alpha_mode = pass == Pass::wires ? AlphaMode::blend : AlphaMode::opaque,
                    .double_sided = material.double_sided,
                    .unlit = pass == Pass::wires};
    }
    const bool blended = material.alpha_mode == AlphaMode::blend && pass != Pass::depth;
    const bool cutout = material.alpha_mode != AlphaMode::opaque && !blended;
    const bool soft_edges = cutout && multisampling_ && (opaque_ || !in_browser) && pass != Pass::depth;
    const bool unlit = material.unlit || (primitive.topology != Topology::triangles && primitive.flat);
    std::string defines = cat(item.node->skinned ? "#define SKINNED\n" : "", cutout ? "#define CUTOUT\n" : "");
    std::size_t map_count = cutout ? 1 : 0;
    if (pass != Pass::depth) {
        defines += cat(unlit ? "#define UNLIT\n" : "", primitive.flat ? "#define FLAT\n" : "",
                       plain ? "#define PLAIN\n" : "", blended ? "#define BLENDED\n" : "",
                       soft_edges ? "#define SOFT_EDGES\n" : "");
        map_count = unlit ? 1 : material_maps.size();
    }
    for (const MaterialMap& map : std::span(material_maps).first(map_count)) {
        defines += scene.has_image(material.*map.texture) ? map.define : "";
    }
    const GlProgram& program = use_program(
        mesh_vertex_shader, pass == Pass::depth ? depth_fragment_shader : surface_fragment_shader, defines);
    for (std::size_t unit = 0; unit < map_count; ++unit) {
        if (const MaterialMap& map = material_maps[unit]; scene.has_image(material.*map.texture)) {
            scene.bind(material.*map.texture, map.srgb, static_cast<int>(unit));
            program.set(map.sampler, static_cast<int>(unit));
            program.set(map.uv_transform, uv_transform(material.*map.texture));
        }
    }
    program.set("view_projection", view_projection);
    program.set("transform", item.node->transform);
    program.set("joint_matrices", joints_unit);
    program.set("base_color", material.base_color);
    program.set("factors", glm::vec4(material.metallic, material.roughness, material.normal_scale,
                                     material.occlusion_strength));
    program.set("emissive", material.emissive);
    program.set("alpha_cutoff", material.alpha_mode == AlphaMode::mask ? material.alpha_cutoff : 0.7F);
    program.set("skin_shading", material.skin_shading ? 1.0F : 0.0F);
    program.set("eye", lighting_.eye);
    program.set("key", lighting_.directions[0]);
    program.set("fill", lighting_.directions[1]);
    program.set("rim", lighting_.directions[2]);
    program.set("key_color", lighting_.rig.key.color);
    program.set("fill_color", lighting_.rig.fill.color);
    program.set("rim_color", lighting_.rig.rim.color);
    program.set("from_below", lighting_.rig.from_below);
    program.set("from_above", lighting_.rig.from_above);
    program.set("shadow_map", shadow_unit);
    program.set("to_shadow", lighting_.to_shadow);
    program.set("shadow_blur", lighting_.shadow_blur);

    bind_plain(item.node->joint_texture, joints_unit);
    set_enabled(GL_CULL_FACE, !material.double_sided && pass != Pass::depth);
    set_enabled(GL_BLEND, blended);
    set_enabled(GL_SAMPLE_ALPHA_TO_COVERAGE, soft_edges);
    set_alpha_to_one(soft_edges);
    glDepthMask(blended ? GL_FALSE : GL_TRUE);
    glFrontFace(item.node->mirrored ? GL_CW : GL_CCW);
    glBindVertexArray(item.node->vertex_array.id());
    // What a mesh without these attributes gets.
    glVertexAttrib4f(static_cast<GLuint>(Attribute::color), 1, 1, 1, 1);
    glVertexAttrib4f(static_cast<GLuint>(Attribute::tangent), 0, 0, 0, 1);
    glVertexAttrib1f(static_cast<GLuint>(Attribute::highlight), 0);
    if (pass == Pass::wires && primitive.topology == Topology::triangles) {
        glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, item.node->edges->id());
        glDrawElements(GL_LINES, static_cast<GLsizei>(2 * item.range->count), GL_UNSIGNED_INT,
                       buffer_offset(2 * item.range->first * sizeof(std::uint32_t)));
        glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, item.node->indices.id());
        return;
    }
    constexpr std::array<GLenum, 3> modes{GL_POINTS, GL_LINES, GL_TRIANGLES};  // In the order of Topology.
    glDrawElements(modes[static_cast<std::size_t>(primitive.topology)], static_cast<GLsizei>(item.range->count),
                   GL_UNSIGNED_INT, buffer_offset(item.range->first * sizeof(std::uint32_t)));
}

void Renderer::draw_items(Scene& scene, Pass pass, const glm::mat4& view_projection) {
    for (const Item& item : items_) {
        draw_item(scene, item, pass, view_projection);
    }
    glDepthMask(GL_TRUE);
    for (const GLenum capability : {GL_CULL_FACE, GL_BLEND, GL_SAMPLE_ALPHA_TO_COVERAGE}) {
        glDisable(capability);
    }
    set_alpha_to_one(false);
}

/// The map covers what is in view, so that a close-up gets a finer shadow.
void Renderer::cast_key_shadow(Scene& scene, const Camera& camera, float aspect) {
    const float whole = radius_of(scene.bounds());
    const float in_view = camera.half_height * std::max(1.0F, std::min(aspect, 1.5F)) * 1.3F;
    const float radius = std::min(in_view, whole * 1.12F);
    const glm::vec3 centre = in_view < whole ? camera.target : centre_of(scene.bounds());
    const float depth = whole + glm::distance(centre, centre_of(scene.bounds()));
    const float blur = std::min(radius * 0.022F, whole * 0.011F);
    lighting_.to_shadow = glm::ortho(-radius, radius, -radius, radius, -depth, depth) *
                          glm::lookAt(centre, centre - lighting_.directions[0], camera.axes()[1]);
    lighting_.shadow_blur = {blur, blur / (2 * radius), blur / (2 * depth)};
    target_texture(scratch_, shadow_map_, true, shadow_side);
    draw_items(scene, Pass::depth, lighting_.to_shadow);
}

glm::mat4 Renderer::cast_ground_shadow(Scene& scene) {
    const Bounds& bounds = scene.bounds();
    const glm::vec3 size = bounds.empty() ? glm::vec3(1) : bounds.max - bounds.min;
    const float half = std::max({size.x, size.z, size.y * 0.4F, 1e-20F});
    const glm::vec3 floor = centre_of(bounds) - glm::vec3(0, size.y / 2 + half * 0.002F, 0);
    const glm::mat4 square(glm::vec4(half, 0, 0, 0), glm::vec4(0, 0, half, 0), glm::vec4(0, half, 0, 0),
                           glm::vec4(floor, 1));
    target_texture(scratch_, ground_heights_, true, ground_side);
    draw_items(scene, Pass::depth, glm::translate(glm::mat4(1), {0, 0, -1}) * glm::inverse(square));
    target_texture(scratch_, ground_darkness_, false, ground_side);
    bind_plain(ground_heights_, 0);
    use_program(square_vertex_shader, ground_blur_fragment_shader).set("transform", glm::mat4(1));
    glBindVertexArray(no_vertices_.id());
    glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
    return square;
}

void Renderer::draw(Scene& scene, const Camera& camera, const RenderOptions& options) {
    const float aspect = static_cast<float>(options.size.x) / static_cast<float>(options.size.y);
    const glm::mat4 view_projection = camera.view_projection(aspect, scene.bounds());
    lighting_.eye = camera.eye();
    const LightRig& rig = lighting_.rig = light_rig(options.light);
    lighting_.directions = {light_direction(camera, rig.key), light_direction(camera, rig.fill),
                            light_direction(camera, rig.rim)};
    opaque_ = options.backdrop.has_value();
    multisampling_ = options.multisample;
    list_items(scene, camera);
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_LEQUAL);
    // The picture holds colour times alpha, which is also what averaging its samples needs.
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    cast_key_shadow(scene, camera, aspect);
    const glm::mat4 floor = cast_ground_shadow(scene);

    picture_.resize(options.size, 0);
    if (options.multisample) {
        multisampled_.resize(options.size, 4);
    }
    glViewport(0, 0, options.size.x, options.size.y);
    set_drawing_picture(true);
    const glm::vec3 clear = to_linear(options.backdrop.value_or(Color{0, 0, 0}));
    glClearColor(clear.r, clear.g, clear.b, opaque_ ? 1.0F : 0.0F);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    if (camera.eye().y > floor[3].y) {
        bind_plain(ground_darkness_, 0);
        use_program(square_vertex_shader, ground_fragment_shader).set("transform", view_projection * floor);
        glEnable(GL_BLEND);
        glDepthMask(GL_FALSE);
        glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
    }
    bind_plain(shadow_map_, shadow_unit);
    set_enabled(GL_POLYGON_OFFSET_FILL, options.shading == Shading::wireframe);
    glPolygonOffset(1, 1);
    draw_items(scene, options.shading == Shading::materials ? Pass::materials : Pass::clay, view_projection);
    glDisable(GL_POLYGON_OFFSET_FILL);
    if (options.shading == Shading::wireframe) {
        scene.upload_edges();
        draw_items(scene, Pass::wires, view_projection);
    }
    if (options.multisample) {
        glBindFramebuffer(GL_DRAW_FRAMEBUFFER, picture_.framebuffer.id());
        glBlitFramebuffer(0, 0, options.size.x, options.size.y, 0, 0, options.size.x, options.size.y,
                          GL_COLOR_BUFFER_BIT, GL_NEAREST);
    }
    set_drawing_picture(false);
    glDisable(GL_DEPTH_TEST);
    glActiveTexture(GL_TEXTURE0);
    glBindSampler(0, 0);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
}

Pixels Renderer::read() const {
    const glm::uvec2 size(picture_.size);
    Pixels pixels{size.x, size.y, std::vector<std::uint8_t>(std::size_t{4} * size.x * size.y)};
    glBindFramebuffer(GL_READ_FRAMEBUFFER, picture_.framebuffer.id());
    glReadPixels(0, 0, picture_.size.x, picture_.size.y, GL_RGBA, GL_UNSIGNED_BYTE, pixels.rgba.data());
    const auto row = [&](std::size_t y) { return pixels.rgba.data() + y * size.x * 4; };
    for (std::size_t y = 0; y < size.y / 2; ++y) {
        std::swap_ranges(row(y), row(y + 1), row(size.y - 1 - y));
    }
    if (!opaque_) {
        straighten_alpha(pixels);
        return pixels;
    }
    for (std::size_t alpha = 3; alpha < pixels.rgba.size(); alpha += 4) {
        pixels.rgba[alpha] = 255;
    }
    return pixels;
}

void Renderer::present(glm::ivec2 corner) {
    presenter_.present(picture_.framebuffer, picture_.color, corner, picture_.size);
}

}  // namespace likeness::app
