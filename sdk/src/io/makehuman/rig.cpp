#include "io/makehuman/rig.hpp"

#include "core/geometry/mesh_math.hpp"
#include "preset/json/json_field.hpp"

#include <glm/gtc/matrix_inverse.hpp>

#include <algorithm>
#include <numeric>
#include <set>

namespace likeness::detail::makehuman {
namespace {

glm::vec3 mean_of(std::span<const std::uint32_t> vertices, std::span<const glm::vec3> values) {
    glm::vec3 sum(0);
    for (const std::uint32_t vertex : vertices) {
        sum += values[vertex];
    }
    return sum / static_cast<float>(vertices.size());
}

std::uint32_t vertex_of(const JsonField& field, std::size_t count) {
    if (field.index() >= count) {
        field.reject(cat("there are only ", count, " vertices"));
    }
    return field.index();
}

std::vector<std::uint32_t> read_joint(const JsonField& root, const JsonField& name, const Obj& base) {
    std::set<std::uint32_t> vertices;
    if (const auto listed = root.at("joints").find(name.text())) {
        for (const JsonField& vertex : listed->items()) {
            vertices.insert(vertex_of(vertex, base.positions.size()));
        }
    } else if (const auto group = base.groups.find("joint-" + name.text()); group != base.groups.end()) {
        for (const glm::uvec2 corner : group->second) {
            vertices.insert(corner.x);
        }
    }
    if (vertices.empty()) {
        name.reject("that joint has no vertices");
    }
    return {vertices.begin(), vertices.end()};
}

}  // namespace

Rig::Rig(const std::filesystem::path& path, const Obj& base) {
    const std::string weights_file = parse_file(path, [&](std::string_view text) {
        const JsonDocument document(text);
        const JsonField root = document.root();
        const std::vector<JsonField> entries = root.at("bones").members();
        for (const JsonField& entry : entries) {
            by_name_.emplace(entry.key(), by_name_.size());
        }
        for (const JsonField& entry : entries) {
            Bone& bone = bones_.emplace_back(Bone{entry.key(), no_index, read_joint(root, entry.at("head"), base),
                                                  read_joint(root, entry.at("tail"), base)});
            if (const auto parent = entry.find("parent"); parent && !by_name_.contains(parent->text())) {
                parent->reject("there is no such bone");
            } else if (parent) {
                bone.parent = by_name_.find(parent->text())->second;
            }
            const auto given = entry.find("rotation_plane");
            for (const JsonField& name : given && given->json().is_array()
                                             ? given->items()
                                             : std::vector(given ? 1 : 0, given.value_or(entry))) {
                if (const auto plane =
                        name.json().is_string() ? root.at("planes").find(name.text()) : std::nullopt) {
                    const auto joints = plane->tuple(3, "three joints");
                    bone.planes.push_back({read_joint(root, joints[0], base), read_joint(root, joints[1], base),
                                           read_joint(root, joints[2], base)});
                }
            }
        }
        return root.at("weights_file").text();
    });
    const auto found = find_ignoring_case(path.parent_path(), weights_file);
    weights_ = read_weights(found.empty() ? path.parent_path() / path_from_utf8(weights_file) : found,
                            base.positions.size());
}

std::uint32_t Rig::root() const {
    return static_cast<std::uint32_t>(std::ranges::find(bones_, no_index, &Bone::parent) - bones_.begin());
}

std::vector<Influences> Rig::read_weights(const std::filesystem::path& path, std::size_t vertex_count) const {
    return parse_file(path, [&](std::string_view text) {
        const JsonDocument document(text);
        std::vector<std::vector<std::pair<std::uint32_t, float>>> rows(vertex_count);
        for (const JsonField& bone : document.root().at("weights").members()) {
            const auto found = by_name_.find(bone.key());
            if (found == by_name_.end()) {
                continue;
            }
            for (const JsonField& row : bone.items()) {
                const auto pair = row.tuple(2, "a vertex and a weight");
                rows[vertex_of(pair[0], vertex_count)].emplace_back(found->second,
                                                                    std::max(pair[1].number(), 1e-12F));
            }
        }
        if (std::ranges::all_of(rows, [](const auto& row) { return row.empty(); })) {
            malformed("it weights none of the default skeleton's bones");
        }
        std::vector<Influences> weights(vertex_count);
        for (std::size_t vertex = 0; vertex < vertex_count; ++vertex) {
            const float total = std::accumulate(rows[vertex].begin(), rows[vertex].end(), 0.0F,
                                                [](float sum, const auto& row) { return sum + row.second; });
            for (const auto& [bone, weight] : rows[vertex]) {
                weights[vertex].add(bone, weight / total);
            }
        }
        return weights;
    });
}

glm::mat4 Rig::frame_of(const Bone& bone, std::span<const glm::vec3> shape) {
    constexpr float tiny = 1e-7F;
    glm::vec3 normal(0);
    for (const auto& [first, second, third] : bone.planes) {
        const glm::vec3 middle = mean_of(second, shape);
        normal += unit_or(glm::cross(unit_or(mean_of(third, shape) - middle, {}, tiny),
                                     unit_or(middle - mean_of(first, shape), {}, tiny)),
                          {}, tiny);
    }
    const glm::vec3 head = mean_of(bone.head, shape);
    const glm::vec3 y = unit_or(mean_of(bone.tail, shape) - head, {0, 1, 0}, tiny);
    const glm::vec3 z =
        unit_or(glm::cross(unit_or(normal, {0, 1, 0}), y), unit_or(glm::cross({1, 0, 0}, y), {0, 0, 1}));
    return {glm::vec4(glm::cross(y, z), 0), glm::vec4(y, 0), glm::vec4(z, 0), glm::vec4(head, 1)};
}

void Rig::add_to(ModelData& model, std::span<const glm::vec3> shape) const {
    Skin& skin = model.skins.emplace_back();
    for (const Bone& bone : bones_) {
        const glm::mat4 frame = frame_of(bone, shape);
        skin.joints.push_back(static_cast<std::uint32_t>(model.nodes.size()));
        skin.inverse_binds.push_back(glm::affineInverse(frame));
        model.nodes.push_back(
            {bone.name, bone.parent,
             bone.parent == no_index ? frame : glm::affineInverse(frame_of(bones_[bone.parent], shape)) * frame});
    }
}

std::vector<JointOffset> Rig::offsets(std::span<const glm::vec3> deltas) const {
    std::vector<JointOffset> moved;
    for (const Bone& bone : bones_) {
        // To a hundredth of a millimetre, which keeps the JSON short.
        if (const glm::vec3 offset = glm::round(mean_of(bone.head, deltas) * 1e5F) / 1e5F; offset != glm::vec3(0)) {
            moved.push_back({bone.name, offset + 0.0F});
        }
    }
    return moved;
}

}  // namespace likeness::detail::makehuman
