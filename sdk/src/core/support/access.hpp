#pragma once

#include <likeness/core/model.hpp>
#include <likeness/core/pose.hpp>

namespace likeness::detail {

struct AddedSlots;
struct AppearanceSlots;

/// The SDK's one way into the private parts of its public classes.
struct Access {
    /// Makes and lays out a deferred mesh, which the next two do not.
    static const MorphMeshData& data(const MorphMesh& mesh);

    static bool is_compact(const MorphMesh& mesh);
    /// See MeshRecipe. For any other mesh, its source and null.
    static const Mesh& draft(const MorphMesh& mesh);
    static const std::vector<NamedValue>* deferred_targets(const MorphMesh& mesh);
    /// One more than its highest joint index; or no_index if a vertex has no weight, and so follows its node.
    static std::uint32_t joints_needed(const MorphMesh& mesh);
    /// Of a primitive of the draft, in the model.
    static std::uint32_t material_of(const MorphMesh& mesh, const Primitive& primitive);
    static MorphMesh mesh_of(std::shared_ptr<MorphMeshData> data) { return MorphMesh(std::move(data)); }
    static Model model_of(std::shared_ptr<const ModelStorage> storage) { return Model(std::move(storage)); }
    static const ModelStorage& storage(const Model& model) { return *model.storage_; }
    static const FittedSkeleton& fitted(const Skeleton& skeleton) { return *skeleton.data_; }
    static Skeleton skeleton_of(std::shared_ptr<const FittedSkeleton> data) { return Skeleton(std::move(data)); }
    /// Null while there are no targets.
    static const std::shared_ptr<TargetTable>& targets(const MorphWeights& weights) { return weights.table_; }
    static TargetTable& own_targets(MorphShapes& shapes) { return shapes.weights_.unshared_table(); }
    static const std::vector<std::vector<float>>& values(const MorphWeights& weights) { return weights.values_; }
    static std::uint64_t digest(const MorphWeights& weights) { return weights.digest_; }
    static const ParameterTable& parameters(const MorphShapes& shapes) { return shapes.table(); }
    static const std::shared_ptr<ParameterCache>& parameter_cache(const MorphShapes& shapes) {
        return shapes.cache_;
    }
    static const AppearanceSlots& slots(const Appearance& appearance);
    static Result<Appearance> appearance_of(MorphShapes shapes, const Controls& controls,
                                            std::size_t stated_colors);
    static std::span<const std::uint32_t> choices(const Appearance& appearance) { return appearance.choices_; }
    static std::span<std::uint32_t> choices(Appearance& appearance) { return appearance.choices_; }
    static void mark_added(Appearance& appearance, AddedSlots added);
    static std::span<const float> macros(const MorphShapes& shapes) { return shapes.macros_; }
};

}  // namespace likeness::detail
