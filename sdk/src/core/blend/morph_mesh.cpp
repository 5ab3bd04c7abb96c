#include "core/blend/morph_mesh_data.hpp"
#include "core/geometry/mesh_math.hpp"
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

}  // namespace

MorphMesh::MorphMesh(std::shared_ptr<const MorphMeshData> data) : data_(std::move(data)) {}

Result<MorphMesh> MorphMesh::create(Mesh mesh) try {
    LIKENESS_TRY(within(cat("mesh ", quote(mesh.name)), check_mesh(mesh)));
    auto data = std::make_shared<MorphMeshData>();
    data->shape = build_block_deltas(mesh, Channel::positions_and_normals, order_for(mesh));
    if (!mesh.tangents.empty()) {
        data->tangents = build_block_deltas(mesh, Channel::tangents, data->shape.order);
    }
    for (std::uint32_t target = 0; target < mesh.targets.size(); ++target) {
        if (!mesh.targets[target].uvs.empty() || !mesh.targets[target].colors.empty()) {
            data->painting_targets.push_back(target);
        }
    }
    data->zero_weights.resize(mesh.targets.size());
    data->source = std::move(mesh);
    data->largest_weight = largest_weight_for(*data);
    return MorphMesh(std::move(data));
} catch (const std::bad_alloc&) {
    return out_of_memory();
}

const Mesh& MorphMesh::source() const {
    return data_->source;
}

std::size_t MorphMesh::delta_bytes() const {
    return data_->shape.bytes() + (data_->tangents ? data_->tangents->bytes() : 0);
}

const Surface& MorphMeshData::surface() const {
    std::call_once(surface_built_, [&] { surface_ = std::make_unique<Surface>(source); });
    return *surface_;
}

}  // namespace likeness
