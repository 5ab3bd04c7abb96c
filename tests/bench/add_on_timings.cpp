#include "add_on_timings.hpp"

#include <likeness/core/effective_weights.hpp>
#include <likeness/io/add_on.hpp>

#include "core/geometry/mesh_math.hpp"
#include "core/support/refusal.hpp"
#include "core/wardrobe/wearer.hpp"
#include "preset/files/files.hpp"
#include "timing.hpp"

#include <numbers>

namespace likeness::bench {
using namespace detail;
namespace fs = std::filesystem;

namespace {

constexpr std::uint32_t item_rings = 50;
constexpr std::uint32_t ring_vertices = 100;
constexpr int wardrobe_items = 300;

/// A tunic with no skin and no targets, so that all is left to work out. It is shrunk onto the trunk from outside.
Model make_tunic(const Model& body) {
    const Wearer wearer(body);
    const float height = wearer.bounds.max.y - wearer.bounds.min.y;
    Mesh mesh{.name = "Tunic", .primitives = {{.material = 0}}};
    for (std::uint32_t vertex = 0; vertex < item_rings * ring_vertices; ++vertex) {
        const std::uint32_t ring = vertex / ring_vertices;
        const float round = 2 * std::numbers::pi_v<float> * static_cast<float>(vertex) / ring_vertices;
        const glm::vec3 outward(std::sin(round), 0, std::cos(round));
        const glm::vec3 axis(
            0, wearer.bounds.min.y + height * (0.5F + 0.2F * static_cast<float>(ring) / item_rings), 0);
        const glm::vec3 skin = wearer.shell().index.nearest(axis + outward * (0.09F * height)).position;
        mesh.positions.push_back(skin + outward * (0.005F * height));
        mesh.uvs.emplace_back(round, axis.y);
        if (ring > 0) {
            const std::uint32_t next = ring * ring_vertices + (vertex + 1) % ring_vertices;
            std::vector<std::uint32_t>& indices = mesh.primitives[0].indices;
            indices.insert(indices.end(), {vertex, next - ring_vertices, next, vertex, vertex - ring_vertices,
                                           next - ring_vertices});
        }
    }
    mesh.normals = smooth_normals(mesh.positions, mesh.primitives[0].indices);
    return require(Model::create(
        {.nodes = {{.name = "Tunic", .mesh = 0}}, .meshes = {std::move(mesh)}, .materials = {{.name = "Cloth"}}}));
}

fs::path write_items(const Model& body, const fs::path& folder, int count) {
    const std::vector<std::byte> glb = require(write_glb(make_tunic(body)));
    fs::create_directories(folder);
    for (int item = 0; item < count; ++item) {
        require(replace_file(folder / cat("tunic", item, ".glb"), glb));
    }
    return folder;
}

/// All that a host needs to draw the first item.
void wear_first(const Model& dressed, std::size_t first_node) {
    Appearance look = dressed.default_appearance();
    require(look.set_part("tunic0", "tunic0"));
    EffectiveWeights weights;
    require(weights.update(look.shapes()));
    for (std::uint32_t node = 0; node <= first_node; ++node) {
        if (dressed.nodes()[node].mesh != no_index && dressed.is_visible(look, node)) {
            static_cast<void>(dressed.visible_indices(look, node));
        }
    }
    const MorphMesh& mesh = dressed.meshes()[dressed.nodes()[first_node].mesh];
    std::vector<std::byte> vertices(24 * mesh.source().positions.size());
    require(
        blend(mesh, weights.of_node(first_node).weights, vertices, {.stride = 24, .position = 0, .normal = 12}));
}

}  // namespace

void add_add_on_timings(const Model& model, const fs::path& scratch) {
    for (const bool worn : {false, true}) {
        add_lazy_timing("add-ons", worn ? "add-and-wear" : "add", [&model, scratch, worn]() -> Step {
            return [&model, worn, file = write_items(model, scratch / "item", 1) / "tunic0.glb"] {
                const Model dressed = require(model.with(require(load_add_on(file)).model));
                if (worn) {
                    wear_first(dressed, model.nodes().size());
                }
            };
        });
    }
    add_lazy_timing("add-ons", "add-300", [&model, scratch]() -> Step {
        return [&model, folder = write_items(model, scratch / "wardrobe", wardrobe_items)] {
            std::vector<AddOn> items;
            for (const fs::path& file : find_files(folder, ".glb")) {
                items.push_back({require(load_add_on(file)).model});
            }
            require(model.with(items));
        };
    });
}

}  // namespace likeness::bench
