#include "core/blend/morph_mesh_data.hpp"
#include "core/geometry/mesh_math.hpp"
#include "core/support/access.hpp"
#include "core/support/errors.hpp"

namespace likeness {
using namespace detail;

namespace {

float largest_weight_for(const MorphMeshData& data) {
    const auto reach = [](const BlockDeltas& deltas) {
        float scale = 0;
        for (const Run& run : deltas.runs) {
            scale = std::max({scale, run.position_scale, run.direction_scale});
        }
        return scale * 0x1p31F;
    };
    const float widest = std::max({1.0F, reach(data.shape), data.tangents ? reach(*data.tangents) : 0.0F});
    // Squared lengths must fit a float, with every target at this weight.
    return 1e18F / widest / static_cast<float>(data.source.targets.size() + 1);
}

void lay_out_with(std::span<const std::uint32_t> originals, MorphMeshData& data) {
    const Mesh& mesh = data.source;
    data.shape = build_block_deltas(mesh, Channel::positions_and_normals, order_for(mesh), originals);
    if (!mesh.tangents.empty()) {
        data.tangents = build_block_deltas(mesh, Channel::tangents, data.shape.order, originals);
    }
    data.painting_targets.clear();
    for (std::uint32_t target = 0; target < mesh.targets.size(); ++target) {
        if (paints(mesh.targets[target])) {
            data.painting_targets.push_back(target);
        }
    }
    data.zero_weights.resize(mesh.targets.size());
    data.largest_weight = largest_weight_for(data);
    data.delta_bytes = data.shape.bytes() + (data.tangents ? data.tangents->bytes() : 0);
}

void lay_out(MorphMeshData& data) {
    lay_out_with(find_originals(data.source.targets), data);
}

}  // namespace

MorphMesh::MorphMesh(std::shared_ptr<MorphMeshData> data) : data_(std::move(data)) {}

Result<MorphMesh> MorphMesh::create(Mesh mesh) {
    return make_mesh(std::move(mesh), MeshForm::whole, {});
}

Result<MorphMesh> detail::make_mesh(Mesh mesh, MeshForm form, std::span<const std::uint32_t> originals) try {
    LIKENESS_TRY(within(cat("mesh ", quote(mesh.name)), check_mesh(mesh)));
    for (std::size_t target = 0; target < originals.size(); ++target) {
        const MorphTarget& original = mesh.targets[originals[target]];
        if (originals[target] != target && (form != MeshForm::compact || paints(original))) {
            std::string name = std::move(mesh.targets[target].name);
            mesh.targets[target] = original;
            mesh.targets[target].name = std::move(name);
        }
    }
    if (form == MeshForm::deferred) {
        return deferred_mesh(std::move(mesh));
    }
    auto data = std::make_shared<MorphMeshData>();
    data->source = std::move(mesh);
    originals.empty() ? lay_out(*data) : lay_out_with(originals, *data);
    if (form == MeshForm::compact) {
        make_compact(*data);
    }
    return Access::mesh_of(std::move(data));
} catch (const std::bad_alloc&) {
    return out_of_memory();
}

MorphMesh detail::deferred_mesh(MeshRecipe recipe) {
    auto data = std::make_shared<MorphMeshData>();
    data->recipe = std::move(recipe);
    return Access::mesh_of(std::move(data));
}

MorphMesh detail::deferred_mesh(Mesh mesh) {
    auto data = std::make_shared<MorphMeshData>();
    data->source = std::move(mesh);
    data->recipe.emplace();
    return Access::mesh_of(std::move(data));
}

const Mesh& MorphMesh::geometry() const {
    if (data_->recipe && data_->recipe->make) {
        data_->made.run([&] {
            data_->source = data_->recipe->make();
            if (data_->recipe->compact) {
                data_->laid_out.run([&] { lay_out(*data_); });
                make_compact(*data_);
            }
        });
    }
    return data_->source;
}

const Mesh& MorphMesh::source() const {
    if (!Access::is_compact(*this)) {
        return geometry();
    }
    data_->restored_once.run([&] {
        data_->restored = geometry();
        for (std::size_t target = 0; target < data_->source.targets.size(); ++target) {
            data_->restored.targets[target] = restore_target(*data_, target);
        }
    });
    return data_->restored;
}

bool Access::is_compact(const MorphMesh& mesh) {
    return mesh.data_->recipe ? mesh.data_->recipe->compact : mesh.data_->compact;
}

const MorphMeshData& Access::data(const MorphMesh& mesh) {
    if (mesh.data_->recipe) {
        static_cast<void>(mesh.geometry());
        mesh.data_->laid_out.run([&] { lay_out(*mesh.data_); });
    }
    return *mesh.data_;
}

const Mesh& Access::draft(const MorphMesh& mesh) {
    const auto& recipe = mesh.data_->recipe;
    return recipe && recipe->draft ? *recipe->draft : mesh.data_->source;
}

const std::vector<NamedValue>* Access::deferred_targets(const MorphMesh& mesh) {
    return mesh.data_->recipe ? mesh.data_->recipe->targets.get() : nullptr;
}

std::uint32_t Access::joints_needed(const MorphMesh& mesh) {
    if (mesh.data_->joints_needed == 0) {
        const Mesh& source = mesh.geometry();
        std::uint32_t needed = std::ranges::count(source.joint_weights, glm::vec4(0)) > 0 ? no_index : 1;
        for (const glm::u16vec4 joints : source.joints) {
            needed = std::max<std::uint32_t>(needed, std::max({joints.x, joints.y, joints.z, joints.w}) + 1U);
        }
        mesh.data_->joints_needed = needed;
    }
    return mesh.data_->joints_needed;
}

std::uint32_t Access::material_of(const MorphMesh& mesh, const Primitive& primitive) {
    return primitive.material +
           (mesh.data_->recipe && primitive.material != no_index ? mesh.data_->recipe->first_material : 0);
}

std::size_t MorphMesh::delta_bytes() const {
    return data_->delta_bytes;
}

const Surface& MorphMeshData::surface() const {
    surface_built_.run([&] { surface_ = std::make_unique<Surface>(source); });
    return *surface_;
}

}  // namespace likeness
