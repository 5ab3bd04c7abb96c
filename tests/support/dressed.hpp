#pragma once

#include <likeness/preset/controls_file.hpp>

#include "support/testing.hpp"

// A body and clothes of tubes.
namespace likeness::test {

/// Of radius 0.2, from 0 to 2, with a ring every 0.05. Below 1 it is on the joint "Hips", and from there on
/// "Chest". "belly" takes its radius to 0.3.
inline ModelData tube_body(std::string_view controls = "{}") {
    Mesh mesh = tube(0.2F, 0, 2, 41);
    for (const glm::vec3& position : mesh.positions) {
        mesh.joints.emplace_back(position.y < 0.99F ? 0 : 1, 0, 0, 0);
        mesh.joint_weights.emplace_back(1, 0, 0, 0);
    }
    add_target(mesh, "belly", [](glm::vec3 p) { return glm::vec3(p.x / 2, 0, p.z / 2); });
    mesh.primitives[0].material = 0;
    glm::mat4 raised(1);
    raised[3].y = 1;
    ModelData data = data_of({mesh});
    data.nodes = {{.name = "Body", .mesh = 0, .skin = 0}, {"Hips"}, {"Chest", 1, raised}};
    data.skins = {{{1, 2}, {glm::mat4(1), glm::inverse(raised)}}};
    data.materials = {{.name = "Skin"}};
    data.controls = ok(parse_controls(controls));
    return data;
}

/// Its one node, mesh and material all have the name. It has no skin and no targets.
inline ModelData tube_garment(const std::string& name, float radius, float bottom, float top,
                              std::string_view controls = "{}") {
    Mesh mesh = tube(radius, bottom, top, 9);
    mesh.name = name;
    mesh.primitives[0].material = 0;
    ModelData data = data_of({mesh});
    data.materials = {{.name = name}};
    data.controls = ok(parse_controls(controls));
    return data;
}

inline Model model_of(ModelData data) {
    return ok(Model::create(std::move(data)));
}

inline std::uint32_t node_named(const Model& model, std::string_view name) {
    const auto found = std::ranges::find(model.nodes(), name, &Node::name);
    if (found == model.nodes().end()) {
        throw std::runtime_error("there is no node " + std::string(name));
    }
    return static_cast<std::uint32_t>(found - model.nodes().begin());
}

inline Appearance wearing(const Model& model, std::initializer_list<std::pair<const char*, const char*>> choices) {
    Appearance look = model.default_appearance();
    for (const auto& [part, choice] : choices) {
        ok(look.set_part(part, choice));
    }
    return look;
}

/// "part=choice" for each part.
inline std::vector<std::string> worn_by(const Appearance& look) {
    std::vector<std::string> worn;
    for (const PartSlot& slot : look.part_slots()) {
        worn.push_back(slot.name + '=' + ok(look.part(slot.name))->name);
    }
    return worn;
}

/// How many of a tube's drawn triangles lie wholly between two heights. Each pair of rings has 32.
inline std::size_t faces_drawn(const Model& model, const Appearance& look, std::string_view name, float bottom,
                               float top) {
    const std::uint32_t node = node_named(model, name);
    const Mesh& mesh = model.meshes()[model.nodes()[node].mesh].source();
    const std::vector<std::uint32_t> indices = model.visible_indices(look, node).at(0);
    std::size_t count = 0;
    for (std::size_t first = 0; first < indices.size(); first += 3) {
        const auto is_between = [&](std::uint32_t vertex) {
            return mesh.positions[vertex].y > bottom - 1e-4F && mesh.positions[vertex].y < top + 1e-4F;
        };
        count += std::ranges::all_of(std::span(indices).subspan(first, 3), is_between) ? 1U : 0U;
    }
    return count;
}

}  // namespace likeness::test
