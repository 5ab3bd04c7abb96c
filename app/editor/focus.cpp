#include "editor/focus.hpp"

#include "core/layers/layer_rules.hpp"
#include "core/pose/placement.hpp"
#include "editor/decals/textured_surface.hpp"
#include "io/image_reduce.hpp"
#include "render/textures.hpp"

#include <glm/gtc/constants.hpp>
#include <glm/trigonometric.hpp>

#include <algorithm>

namespace likeness::app {
using namespace detail;

namespace {

std::vector<std::uint32_t> mesh_nodes_of(const Model& model, const PartChoice& choice) {
    const auto nodes = model.nodes();
    std::vector<std::uint32_t> found;
    for (std::uint32_t index = 0; index < nodes.size(); ++index) {
        std::uint32_t listed = nodes[index].mesh == no_index ? no_index : index;
        while (listed != no_index && std::ranges::count(choice.nodes, nodes[listed].name) == 0) {
            listed = nodes[listed].parent;
        }
        if (listed != no_index) {
            found.push_back(index);
        }
    }
    return found;
}

bool belongs_to(const TextureLayer& layer, const Focus& focus, const Appearance& appearance) {
    if (focus.kind == Focus::Kind::part) {
        return std::ranges::any_of(layer.with, [&](const LayerCondition& condition) {
            return condition.part == focus.name && std::ranges::count(condition.choices, focus.choice) > 0;
        });
    }
    if (focus.kind == Focus::Kind::color) {
        return layer.color == focus.name && opacity_of(layer, appearance) > 0;
    }
    return focus.kind == Focus::Kind::layer && layer.name == focus.name;
}

/// An even sample of the texels that change what is under them.
std::vector<glm::vec2> marked_points(const Model& model, const TextureLayer& layer) {
    constexpr std::size_t most = 96;
    const auto image = std::ranges::find(model.images(), layer.image, &Image::name);
    const Pixels pixels = image == model.images().end() ? Pixels() : decode_reduced(*image, 128).value_or(Pixels());
    const int neutral = layer.blend == LayerBlend::multiply ? 255 : 128;
    std::vector<glm::vec2> marked;
    for (std::uint32_t texel = 0; texel < pixels.width * pixels.height; ++texel) {
        const auto rgba = std::span(pixels.rgba).subspan(std::size_t{4} * texel, 4);
        const bool differs =
            layer.blend == LayerBlend::normal ||
            std::ranges::any_of(rgba.first(3), [&](int value) { return std::abs(value - neutral) > 4; });
        if (rgba[3] > 4 && differs) {
            const glm::uvec2 place(texel % pixels.width, texel / pixels.width);
            marked.push_back((glm::vec2(place) + 0.5F) / glm::vec2(pixels.width, pixels.height) - 0.5F);
        }
    }
    std::vector<glm::vec2> sample;
    // An odd stride, which does not fall in step with the image's rows.
    for (std::size_t i = 0; i < marked.size(); i += (marked.size() / most) | 1U) {
        sample.push_back(marked[i]);
    }
    return sample;
}

glm::vec2 uv_of_mark(glm::vec2 mark, const TextureLayer& layer, const Appearance& appearance) {
    if (!layer.place) {
        return mark + 0.5F;
    }
    const glm::vec2 arm = mark * size_of(*layer.place, appearance);
    const float turn = glm::radians(value_of(layer.place->turn, appearance));
    return value_of(layer.place->center, appearance) + arm * std::cos(turn) +
           glm::vec2(-arm.y, arm.x) * std::sin(turn);
}

Bounds bounds_round(std::span<const glm::vec3> points) {
    Bounds bounds;
    for (const glm::vec3& point : points) {
        bounds.include(point);
    }
    return bounds;
}

std::optional<float> yaw_facing(const glm::vec3& mean_normal) {
    return std::hypot(mean_normal.x, mean_normal.z) > 0.4F ? std::optional(std::atan2(mean_normal.x, mean_normal.z))
                                                           : std::nullopt;
}

/// Two gloves at arm's length would be specks.
void keep_one_of_a_pair(std::vector<glm::vec3>& points) {
    const Bounds both = bounds_round(points);
    const glm::vec3 size = both.max - both.min;
    const float middle = centre_of(both).x;
    const auto is_between = [&](const glm::vec3& point) { return std::abs(point.x - middle) < 0.05F * size.x; };
    if (size.x > 2.5F * size.y && std::ranges::none_of(points, is_between)) {
        std::erase_if(points, [&](const glm::vec3& point) { return point.x < middle; });
    }
}

bool is_on_the_back(const Subject& subject, const Bounds& item) {
    const std::optional<std::uint32_t> hips = subject.model.humanoid()[HumanBone::hips];
    if (!hips || item.empty()) {
        return false;
    }
    const float middle = rest_pose(subject.model).world[*hips][3].z;
    const float towards_max = item.max.z - middle;
    const float towards_min = middle - item.min.z;
    return subject.model.faces_backward() ? towards_max > 4 * towards_min : towards_min > 4 * towards_max;
}

}  // namespace

FocusFinder::FocusFinder(const Model& model, const Appearance& appearance, Focus focus) : focus_(std::move(focus)) {
    const auto parts = appearance.part_slots();
    const auto part = std::ranges::find(parts, focus_.name, &PartSlot::name);
    if (focus_.kind == Focus::Kind::part && part != parts.end()) {
        const auto choice = std::ranges::find(part->choices, focus_.choice, &PartChoice::name);
        nodes_ = choice == part->choices.end() ? nodes_ : mesh_nodes_of(model, *choice);
    }
    const auto colors = appearance.color_slots();
    const auto color = std::ranges::find(colors, focus_.name, &ColorSlot::name);
    if (focus_.kind == Focus::Kind::color && color != colors.end()) {
        materials_ = color->materials;
    }
    const auto& layers = model.controls().layers;
    const auto layer =
        std::ranges::find_if(layers, [&](const TextureLayer& own) { return belongs_to(own, focus_, appearance); });
    if (nodes_.empty() && materials_.empty() && layer != layers.end()) {
        marks_ = Marks{*layer, marked_points(model, *layer)};
    }
}

FocusFinder::Found FocusFinder::points_on(const Subject& subject) const {
    const Model& model = subject.model;
    Found found;
    if (marks_) {
        std::vector<glm::vec2> uvs;
        for (const glm::vec2 mark : marks_->points) {
            uvs.push_back(uv_of_mark(mark, marks_->layer, subject.appearance));
        }
        for (const SurfaceSpot& spot : TexturedSurface(subject).spots_at(uvs, marks_->layer.material)) {
            found.points.push_back(spot.position);
            found.facing += spot.normal;
        }
        found.facing /= std::max(1.0F, static_cast<float>(found.points.size()));
        return found;
    }
    const BindPose pose = subject.pose != nullptr ? *subject.pose : fit_bind_pose(model, subject.weights);
    for (std::uint32_t node = 0; node < model.nodes().size(); ++node) {
        const bool is_item = std::ranges::binary_search(nodes_, node);
        const std::uint32_t mesh = model.nodes()[node].mesh;
        if (mesh == no_index || (!is_item && materials_.empty()) || !model.is_visible(subject.appearance, node)) {
            continue;
        }
        const auto placed = Placement(model, pose, node).positions(subject.weights.of_node(node).weights);
        for (const Primitive& primitive : model.meshes()[mesh].source().primitives) {
            if (is_item || (primitive.material != no_index &&
                            std::ranges::count(materials_, model.materials()[primitive.material].name) > 0)) {
                for (const std::uint32_t vertex : primitive.indices) {
                    found.points.push_back(placed[vertex]);
                }
            }
        }
    }
    return found;
}

FocusFinder::Region FocusFinder::find(const Subject& subject) const {
    if (focus_.kind == Focus::Kind::group) {
        return {focus_of(subject, focus_.name)};
    }
    const Found found = points_on(subject);
    if (found.points.empty()) {
        return {};
    }
    const Bounds own = bounds_round(found.points);
    Region region{surroundings_of(subject, own), yaw_facing(found.facing)};
    region.bounds.include(own);
    region.is_everywhere = radius_of(region.bounds) > 0.8F * radius_of(bounds_of(subject));
    return region;
}

Camera FocusFinder::close_up(const Subject& subject) const {
    Camera camera = camera_for(subject, View::three_quarter, 1);
    if (focus_.kind == Focus::Kind::group) {
        // The picks of a group share one view, so that their sizes can be compared.
        const Bounds moved = bounds_moved_by(subject, focus_.name);
        const Bounds head = bounds_for(subject, View::face);
        if (!moved.empty()) {
            camera = camera_for(subject, View::face, 1, -0.25F);
            camera.target = centre_of(moved);
            camera.half_height = is_about(head, moved) ? std::max(0.27F * (head.max.y - head.min.y) / 2,
                                                                  0.42F * (moved.max.x - moved.min.x))
                                                       : radius_of(moved);
        }
        return camera;
    }
    Found found = points_on(subject);
    if (found.points.empty()) {
        return camera;
    }
    const Bounds head = bounds_for(subject, View::face);
    const bool on_head = is_about(head, bounds_round(found.points));
    if (!on_head) {
        keep_one_of_a_pair(found.points);
    }
    Bounds bounds = bounds_round(found.points);
    if (marks_) {
        camera.yaw = yaw_facing(found.facing).value_or(camera.yaw);
    } else if (!on_head && is_on_the_back(subject, bounds)) {
        camera.yaw += glm::pi<float>();
    }
    // A stud or a mole needs enough round it to be placed.
    const glm::vec3 least = glm::vec3(1, 1, 0) * (0.45F * radius_of(head));
    bounds.include({centre_of(bounds) - least, centre_of(bounds) + least});
    if (on_head && radius_of(bounds) > 0.75F * radius_of(head)) {
        bounds.include(head);
    }
    // Seen from an angle, the corners of a box hold nothing.
    Bounds seen;
    const glm::mat3 to_view = glm::transpose(camera.axes());
    for (const glm::vec3& point : found.points) {
        seen.include(to_view * point);
    }
    const glm::vec3 size = seen.max - seen.min;
    camera.target = centre_of(bounds);
    const glm::vec3 off_centre = glm::abs(centre_of(seen) - to_view * camera.target);
    camera.half_height =
        1.12F * std::max({size.x / 2 + off_centre.x, size.y / 2 + off_centre.y, (bounds.max.y - bounds.min.y) / 2});
    return camera;
}

std::set<std::string> colors_shown(const Model& model, const Appearance& appearance) {
    NameSet materials;
    for (const std::uint32_t material : materials_shown(model, appearance)) {
        materials.insert(model.materials()[material].name);
    }
    std::set<std::string> shown;
    for (const TextureLayer& layer : model.controls().layers) {
        if (!layer.color.empty() && materials.contains(layer.material) && opacity_of(layer, appearance) > 0) {
            shown.insert(layer.color);
        }
    }
    for (const ColorSlot& slot : appearance.color_slots()) {
        const auto is_shown = [&](const std::string& material) { return materials.contains(material); };
        if (std::ranges::any_of(slot.materials, is_shown)) {
            shown.insert(slot.name);
        }
    }
    return shown;
}

}  // namespace likeness::app
