#include "whole_product.hpp"

#include <likeness/core/measure.hpp>
#include <likeness/core/sculptor.hpp>
#include <likeness/ui/panel.hpp>

#include "core/support/refusal.hpp"
#include "timing.hpp"
#include "workloads.hpp"

#include <iostream>
#include <optional>

namespace likeness::bench {
using namespace detail;
namespace fs = std::filesystem;

namespace {

constexpr std::uint32_t growth = 10;

void open_and_blend(const fs::path& path, bool compact = false) {
    const Model model = require(load_model(path, {.compact = compact})).model;
    EffectiveWeights weights;
    require(weights.update(model.default_appearance().shapes()));
    for (std::uint32_t node = 0; node < model.nodes().size(); ++node) {
        if (const std::uint32_t mesh = model.nodes()[node].mesh; mesh != no_index) {
            std::vector<glm::vec3> positions(model.meshes()[mesh].geometry().positions.size());
            require(blend(model.meshes()[mesh], weights.of_node(node).weights,
                          std::as_writable_bytes(std::span(positions)), {}));
        }
    }
}

Mesh repeated(const Mesh& mesh, std::uint32_t vertex_copies, std::uint32_t target_copies) {
    Mesh result{.primitives = {{mesh.primitives[0].indices}}};
    const auto append = [](auto& list, const auto& more) { list.insert(list.end(), more.begin(), more.end()); };
    for (std::uint32_t copy = 0; copy < vertex_copies; ++copy) {
        for (const glm::vec3& position : mesh.positions) {
            result.positions.push_back(position + glm::vec3(0, 0, copy));
        }
        append(result.normals, mesh.normals);
    }
    for (std::uint32_t set = 0; set < target_copies; ++set) {
        for (const MorphTarget& source : mesh.targets) {
            MorphTarget& target = result.targets.emplace_back(MorphTarget{cat("set", set, '_', source.name)});
            for (std::uint32_t copy = 0; copy < vertex_copies; ++copy) {
                for (const std::uint32_t vertex : source.vertices) {
                    target.vertices.push_back(vertex + copy * static_cast<std::uint32_t>(mesh.positions.size()));
                }
                append(target.positions, source.positions);
                append(target.normals, source.normals);
            }
        }
    }
    return result;
}

Step panel_frame(const Appearance& appearance) {
    return [editor = Editor(appearance), panel = std::make_shared<Panel>()]() mutable {
        ImGui::NewFrame();
        ImGui::SetNextWindowSize({400, 800});
        ImGui::Begin("panel");
        panel->draw(editor);
        ImGui::End();
        ImGui::Render();
    };
}

/// Every target at once, on meshes of one size.
Step blend_each(const std::vector<MorphMesh>& meshes) {
    const Mesh& first = meshes[0].source();
    return [meshes, weights = Weights(first.targets.size(), 0.01F),
            out = std::vector<Vertex>(first.positions.size())]() mutable {
        for (const MorphMesh& mesh : meshes) {
            require(blend(mesh, weights, std::as_writable_bytes(std::span(out)), vertex_layout));
        }
    };
}

Step pairing(const MorphMesh& mesh) {
    return [mesh] {
        MorphShapes shapes;
        for (std::uint32_t index = 0; index < mesh.source().targets.size(); ++index) {
            require(shapes.add(mesh.source().targets[index].name, 0, index));
        }
        static_cast<void>(shapes.names());
    };
}

/// A model of one repeated mesh. It can take gigabytes, so it is built when a timing first needs it.
class ScaledModel {
public:
    ScaledModel(std::string size, std::function<Mesh()> make_mesh)
        : size_(std::move(size)), make_mesh_(std::move(make_mesh)) {}

    const Model& model() {
        if (!model_) {
            ModelData data{.nodes = {{.mesh = 0}}};
            data.meshes.push_back(make_mesh_());
            model_ = require(Model::create(std::move(data)));
            std::cerr << size_ << ": " << model_->meshes()[0].delta_bytes() << " bytes of deltas\n";
        }
        return *model_;
    }
    const MorphMesh& mesh() { return model().meshes()[0]; }

private:
    std::string size_;
    std::function<Mesh()> make_mesh_;
    std::optional<Model> model_;
};

/// As much memory as the larger sizes, so that the cache helps it no more than them.
Step blend_copies(const Mesh& mesh) {
    std::vector<MorphMesh> copies;
    std::generate_n(std::back_inserter(copies), growth, [&] { return require(MorphMesh::create(mesh)); });
    return blend_each(copies);
}

void add_scale_timings(const std::string& size, std::function<Mesh()> make_mesh, const fs::path& scratch) {
    const auto scaled = std::make_shared<ScaledModel>(size, std::move(make_mesh));
    add_lazy_timing("scale-load", size, [scaled, path = scratch / (size + ".glb")]() -> Step {
        require(save_file(path, require(write_glb(scaled->model()))));
        return [path] { open_and_blend(path); };
    });
    add_lazy_timing("scale-pairing", size, [scaled] { return pairing(scaled->mesh()); });
    add_lazy_timing("scale-blend", size, [scaled] { return blend_each({scaled->mesh()}); });
    if (size == "1x") {
        add_lazy_timing(
            "scale-blend", "1x-uncached", [scaled] { return blend_copies(scaled->mesh().source()); }, growth);
    }
    add_lazy_timing("scale-panel", size, [scaled] { return panel_frame(scaled->model().default_appearance()); });
}

void add_solver_timings(const Model& model) {
    const auto editor = std::make_shared<Editor>(model.default_appearance());
    const auto sculptor = std::make_shared<Sculptor>(model);
    EffectiveWeights weights;
    require(weights.update(editor->appearance().shapes()));
    const Bounds bounds = visible_bounds(model, editor->appearance(), weights);
    const Ray at_face{{0.004F, bounds.max.y - (bounds.max.y - bounds.min.y) * 0.09F, bounds.max.z + 1}};
    if (!sculptor->grab(*editor, at_face)) {
        return;
    }
    add_timing("sculpt", "hover", [sculptor, start = *editor, at_face] { sculptor->grab(start, at_face); });
    add_timing("sculpt", "drag", [editor, sculptor, at_face, sign = 1.0F]() mutable {
        editor->begin_gesture();
        sign = -sign;
        require(sculptor->drag(*editor, {at_face.origin + glm::vec3(0.002F, 0.003F, 0) * sign}));
    });
}

}  // namespace

void add_product_timings(const fs::path& path, const Model& model, const Mesh& largest, const fs::path& scratch) {
    const fs::path packed = scratch / "model.likeness";
    require(save_file(packed, require(pack_model(model))));
    add_timing("first-blend", "gltf", [path] { open_and_blend(path); });
    add_timing("first-blend", "packed", [packed] { open_and_blend(packed); });
    add_timing("first-blend", "packed-compact", [packed] { open_and_blend(packed, true); });
    add_solver_timings(model);

    ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;
    ImGui::GetIO().DisplaySize = {1280, 800};
    ImGui::GetIO().Fonts->Build();
    add_scale_timings(
        "1x", [&largest] { return repeated(largest, 1, 1); }, scratch);
    add_scale_timings(
        "10x-vertices", [&largest] { return repeated(largest, growth, 1); }, scratch);
    add_scale_timings(
        "10x-targets", [&largest] { return repeated(largest, 1, growth); }, scratch);
}

}  // namespace likeness::bench
