#include "render/scene.hpp"

#include <likeness/core/measure.hpp>

#include "core/pose/placement.hpp"
#include "core/support/access.hpp"
#include "core/support/refusal.hpp"
#include "render/shaders.hpp"

#include <algorithm>
#include <iterator>

namespace likeness::app {
using namespace detail;

namespace {

/// Tangents always follow the shape; UVs and colours join the morphed buffer only if a target changes them.
VertexLayout layout_for(const Mesh& mesh) {
    VertexLayout layout;
    const auto add = [&](bool present, std::uint32_t size) {
        return present ? std::exchange(layout.stride, layout.stride + size) : no_index;
    };
    const auto any_target = [&](auto attribute) {
        return std::any_of(mesh.targets.begin(), mesh.targets.end(),
                           [&](const MorphTarget& target) { return !(target.*attribute).empty(); });
    };
    layout.normal = add(!mesh.normals.empty(), 12);
    layout.tangent = add(!mesh.tangents.empty(), 16);
    layout.uv = add(any_target(&MorphTarget::uvs), 8);
    layout.color = add(any_target(&MorphTarget::colors), 16);
    return layout;
}

void point_attribute(Attribute attribute, int size, GLenum type, std::uint32_t stride, std::uint32_t offset) {
    if (offset != no_index) {
        glEnableVertexAttribArray(static_cast<GLuint>(attribute));
        glVertexAttribPointer(static_cast<GLuint>(attribute), size, type, GL_FALSE, static_cast<GLsizei>(stride),
                              buffer_offset(offset));
    }
}

void place(DrawNode& node, std::span<const glm::mat4> joints, const glm::mat4& rigid) {
    node.transform = joints.empty() ? rigid : joints.front();
    const auto differs = [&](const glm::mat4& joint) {
        const glm::mat4 gap = joint - node.transform;
        return glm::length(gap[0]) + glm::length(gap[1]) + glm::length(gap[2]) + glm::length(gap[3]) >
               1e-4F * glm::length(node.transform[0]);
    };
    node.skinned = std::any_of(joints.begin(), joints.end(), differs);
    node.mirrored = glm::determinant(node.transform) < 0;
    if (node.skinned) {
        // The joints alone place a skinned mesh, so its own node's handedness does not count.
        const auto mirrors = [](const glm::mat4& joint) { return glm::determinant(joint) < 0; };
        node.mirrored = 2 * std::ranges::count_if(joints, mirrors) > std::ssize(joints);
        node.transform = rigid;
        constexpr std::size_t joints_per_row = 256;
        std::vector<glm::mat4> rows(joints.begin(), joints.end());
        rows.resize((joints.size() + joints_per_row - 1) / joints_per_row * joints_per_row);
        define_texture(node.joint_texture, GL_RGBA32F, glm::ivec2(4 * joints_per_row, rows.size() / joints_per_row),
                       rows.data());
        stop_filtering();
    }
}

void upload_faces(DrawNode& node, const Mesh& mesh, const std::vector<std::vector<std::uint32_t>>& faces) {
    std::vector<std::uint32_t> indices;
    node.ranges.clear();
    node.edges.reset();
    for (std::size_t i = 0; i < faces.size(); ++i) {
        node.ranges.push_back({&mesh.primitives[i], indices.size(), faces[i].size()});
        indices.insert(indices.end(), faces[i].begin(), faces[i].end());
    }
    glBindVertexArray(node.vertex_array.id());
    upload(node.indices, GL_ELEMENT_ARRAY_BUFFER, std::as_bytes(std::span(indices)));
}

bool same_parts(const Appearance& first, const Appearance& second) {
    const auto slots = first.part_slots();
    return std::all_of(slots.begin(), slots.end(),
                       [&](const PartSlot& slot) { return *first.part(slot.name) == *second.part(slot.name); });
}

}  // namespace

void prepare_look(const Model& model, const Appearance& appearance, TextureImages& images) {
    images.decode_for(model, appearance);
    for (std::uint32_t node = 0; node < model.nodes().size(); ++node) {
        if (const std::uint32_t mesh = model.nodes()[node].mesh;
            mesh != no_index && model.is_visible(appearance, node)) {
            // The model keeps what these two work out.
            static_cast<void>(Access::data(model.meshes()[mesh]));
            static_cast<void>(model.visible_indices(appearance, node));
        }
    }
}

Scene::Scene(Model model, TextureImages images) : model_(std::move(model)), images_(std::move(images)) {}

void Scene::set_blending(BlendSettings settings) {
    settings_ = std::move(settings);
    nodes_.clear();
    appearance_.reset();
}

void Scene::create(DrawNode& node, std::uint32_t index) const {
    const MorphMesh& shared = model_.meshes()[model_.nodes()[index].mesh];
    const Mesh& mesh = shared.source();
    node.index = index;
    const VertexLayout& layout = node.layout = layout_for(mesh);
    node.vertices.resize(mesh.positions.size() * layout.stride);
    glBindVertexArray(node.vertex_array.id());
    upload(node.morphed, GL_ARRAY_BUFFER, node.vertices);
    point_attribute(Attribute::position, 3, GL_FLOAT, layout.stride, layout.position);
    point_attribute(Attribute::normal, 3, GL_FLOAT, layout.stride, layout.normal);
    point_attribute(Attribute::tangent, 4, GL_FLOAT, layout.stride, layout.tangent);
    point_attribute(Attribute::uv, 2, GL_FLOAT, layout.stride, layout.uv);
    point_attribute(Attribute::color, 4, GL_FLOAT, layout.stride, layout.color);
    const auto add_fixed = [&]<class Value>(Attribute attribute, const std::vector<Value>& values,
                                            bool morphed = false) {
        if (!values.empty() && !morphed) {
            upload(node.fixed.emplace_back(), GL_ARRAY_BUFFER, std::as_bytes(std::span(values)));
            point_attribute(attribute, Value::length(),
                            attribute == Attribute::joints ? GL_UNSIGNED_SHORT : GL_FLOAT, 0, 0);
        }
    };
    add_fixed(Attribute::uv, mesh.uvs, layout.uv != no_index);
    add_fixed(Attribute::color, mesh.colors, layout.color != no_index);
    add_fixed(Attribute::second_uv, mesh.second_uvs);
    add_fixed(Attribute::joints, mesh.joints);
    add_fixed(Attribute::joint_weights, mesh.joint_weights);
    if (settings_.gpu && !mesh.positions.empty()) {
        node.gpu_mesh = require(settings_.gpu->upload(shared));
    } else {
        node.blender.emplace(shared, layout, settings_.normals);
    }
}

bool Scene::restyle(const Appearance& appearance) {
    if (appearance_ && appearance_->same_values(appearance)) {
        return false;
    }
    const bool parts_changed = !appearance_ || !same_parts(appearance, *appearance_);
    for (std::uint32_t index = 0; index < model_.nodes().size(); ++index) {
        const std::uint32_t mesh = model_.nodes()[index].mesh;
        const bool visible = mesh != no_index && model_.is_visible(appearance, index);
        if (!visible && !nodes_.contains(index)) {
            continue;
        }
        const auto [entry, fresh] = nodes_.try_emplace(index);
        DrawNode& node = entry->second;
        if (fresh) {
            create(node, index);
        }
        node.visible = visible;
        if (visible && parts_changed) {
            upload_faces(node, model_.meshes()[mesh].source(), model_.visible_indices(appearance, index));
        }
    }
    if (parts_changed) {
        images_.decode_for(model_, appearance);
        layered_.show(model_, materials_shown(model_, appearance), images_.budget().longest_side);
        forget_unseen();
    }
    layered_.update(appearance);
    appearance_ = appearance;
    return true;
}

void Scene::forget_unseen() {
    constexpr std::ptrdiff_t most_hidden_nodes = 32;
    const auto is_hidden = [](const auto& entry) { return !entry.second.visible; };
    if (std::ranges::count_if(nodes_, is_hidden) > most_hidden_nodes) {
        std::erase_if(nodes_, is_hidden);
    }
    std::erase_if(textures_, [&](const auto& entry) {
        const Pixels* held = images_.find(std::get<0>(entry.first));
        return held == nullptr || held->width != std::get<2>(entry.first);
    });
}

std::vector<std::string> Scene::take_warnings() {
    std::vector<std::string> warnings = images_.take_warnings();
    std::ranges::move(layered_.take_warnings(), std::back_inserter(warnings));
    return warnings;
}

void Scene::blend_node(DrawNode& node, std::span<const float> weights) const {
    if (node.blender) {
        glBindBuffer(GL_ARRAY_BUFFER, node.morphed.id());
        for (const VertexRange range : require(node.blender->update(weights, node.vertices))) {
            const std::size_t offset = std::size_t{range.first} * node.layout.stride;
            glBufferSubData(GL_ARRAY_BUFFER, static_cast<GLintptr>(offset),
                            static_cast<GLsizeiptr>(std::size_t{range.count} * node.layout.stride),
                            &node.vertices[offset]);
        }
    } else if (settings_.gpu && node.gpu_mesh &&
               (weights.empty() ||
                !std::equal(weights.begin(), weights.end(), node.weights.begin(), node.weights.end()))) {
        require(settings_.gpu->blend(*node.gpu_mesh, weights, node.morphed.id(), node.layout, settings_.normals));
        node.weights.assign(weights.begin(), weights.end());
    }
}

void Scene::blend(const EffectiveWeights& weights) {
    for (auto& [index, node] : nodes_) {
        if (node.visible) {
            blend_node(node, weights.of_node(index).weights);
        }
    }
}

void Scene::update(const Appearance& appearance, const EffectiveWeights& weights, bool settled) {
    const bool restyled = restyle(appearance);
    blend(weights);
    if (restyled || !placed_exactly_) {
        const BindPose rest = fit_bind_pose(model_, weights);
        for (auto& [index, node] : nodes_) {
            if (node.visible) {
                place(node, Placement(model_, rest, index).joint_matrices(), rest.world[index]);
            }
        }
        bounds_ = settled ? visible_bounds_in(rest, model_, appearance, weights) : rough_bounds();
        placed_exactly_ = settled;
    }
}

Bounds Scene::rough_bounds() {
    Bounds bounds;
    for (auto& [index, node] : nodes_) {
        if (node.visible && (!node.blender || node.skinned)) {
            return bounds_;
        }
        const Bounds own = node.visible ? node.blender->bounds() : Bounds();
        for (int corner = 0; corner < 8 && !own.empty(); ++corner) {
            const glm::vec3 point = glm::mix(own.min, own.max, glm::bvec3(corner & 1, corner & 2, corner & 4));
            bounds.include(glm::vec3(node.transform * glm::vec4(point, 1)));
        }
    }
    return bounds;
}

void Scene::update(const Appearance& appearance, const EffectiveWeights& weights, const Pose& pose,
                   const Bounds& bounds) {
    restyle(appearance);
    for (auto& [index, node] : nodes_) {
        const Node& source = model_.nodes()[index];
        const bool has_joints = !model_.meshes()[source.mesh].source().joints.empty();
        if (node.visible) {
            place(node, pose.skinning(has_joints ? source.skin : no_index), pose.world()[index]);
        }
    }
    bounds_ = bounds;
    placed_exactly_ = false;
    blend(weights);
}

void Scene::upload_edges() {
    for (auto& [index, node] : nodes_) {
        if (!node.visible || node.edges || !appearance_) {
            continue;
        }
        std::vector<std::uint32_t> ends;
        for (const std::vector<std::uint32_t>& corners : model_.visible_indices(*appearance_, index)) {
            for (std::size_t corner = 0; corner < corners.size(); ++corner) {
                const std::size_t next = corner % 3 == 2 ? corner - 2 : std::min(corner + 1, corners.size() - 1);
                ends.insert(ends.end(), {corners[corner], corners[next]});
            }
        }
        glBindVertexArray(node.vertex_array.id());
        upload(node.edges.emplace(), GL_ELEMENT_ARRAY_BUFFER, std::as_bytes(std::span(ends)));
        glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, node.indices.id());
    }
}

void Scene::set_highlight(DrawNode& node, std::span<const float> amounts) {
    glBindVertexArray(node.vertex_array.id());
    glDisableVertexAttribArray(static_cast<GLuint>(Attribute::highlight));
    if (!amounts.empty()) {
        upload(node.highlight, GL_ARRAY_BUFFER, std::as_bytes(amounts));
        point_attribute(Attribute::highlight, 1, GL_FLOAT, 0, 0);
    }
}

Material Scene::material(std::uint32_t index) const {
    Material material = model_.materials()[index];
    if (const LayeredTextures::Painted* painted = layered_.find(index)) {
        material.base_color = painted->compositor.result().base_color;
        material.base_color_texture.image = image_count() + index;
    } else {
        material.base_color = model_.base_color(appearance_ ? *appearance_ : model_.default_appearance(), index);
    }
    return material;
}

bool Scene::has_image(const Texture& texture) const {
    return texture.image != no_index && (texture.image >= image_count() || images_.find(texture.image) != nullptr);
}

GLuint Scene::texture_of(std::uint32_t image, bool srgb) {
    if (image >= image_count()) {
        const auto& painted = layered_.find(image - image_count())->texture;
        return painted ? painted->id() : 0;
    }
    const Pixels& pixels = *images_.find(image);
    const auto [entry, fresh] = textures_.try_emplace({image, srgb, pixels.width});
    if (fresh) {
        define_mipmapped_texture(entry->second, pixels, srgb);
    }
    return entry->second.id();
}

void Scene::bind(const Texture& texture, bool srgb, int unit) {
    glActiveTexture(GL_TEXTURE0 + static_cast<GLenum>(unit));
    glBindTexture(GL_TEXTURE_2D, texture_of(texture.image, srgb));
    constexpr std::array wraps{GL_REPEAT, GL_CLAMP_TO_EDGE, GL_MIRRORED_REPEAT};  // In the order of Wrap.
    const GLuint sampler = samplers_[static_cast<std::size_t>(unit)].id();
    glSamplerParameteri(sampler, GL_TEXTURE_WRAP_S, wraps[static_cast<std::size_t>(texture.wrap_u)]);
    glSamplerParameteri(sampler, GL_TEXTURE_WRAP_T, wraps[static_cast<std::size_t>(texture.wrap_v)]);
    glSamplerParameteri(sampler, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    glSamplerParameteri(sampler, GL_TEXTURE_MAG_FILTER, texture.nearest ? GL_NEAREST : GL_LINEAR);
    glBindSampler(static_cast<GLuint>(unit), sampler);
}

}  // namespace likeness::app
