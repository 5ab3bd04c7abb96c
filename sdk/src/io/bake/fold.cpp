#include "core/geometry/mesh_math.hpp"
#include "io/bake/plan.hpp"
#include "io/gltf/accessor.hpp"

#include <glm/gtc/type_ptr.hpp>

// This reads the accessors again, so that any attribute can have deltas.
namespace likeness::detail {
namespace {

struct WeightedDeltas {
    Accessor deltas;
    double weight = 0;
};

std::vector<WeightedDeltas> deltas_of(const GltfSource& source, const tinygltf::Primitive& primitive,
                                      const std::string& name, std::span<const float> weights) {
    std::vector<WeightedDeltas> terms;
    for (std::size_t target = 0; target < primitive.targets.size(); ++target) {
        const auto found = primitive.targets[target].find(name);
        if (found != primitive.targets[target].end() && weights[target] != 0) {
            terms.push_back({{source, static_cast<std::size_t>(found->second)}, weights[target]});
        }
    }
    return terms;
}

/// In double precision. Deltas reach only the first `morphed` components of each element.
std::vector<float> sum_of(std::span<const float> rest, std::size_t width, std::span<const WeightedDeltas> terms,
                          std::size_t morphed) {
    std::vector<double> sums(rest.begin(), rest.end());
    for (const auto& [deltas, weight] : terms) {
        deltas.expect(rest.size() / width, 1, 4);
        const SparseFloats sparse = deltas.nonzero(morphed);
        for (std::size_t i = 0; i < sparse.values.size(); ++i) {
            sums[sparse.indices[i / morphed] * width + i % morphed] += weight * sparse.values[i];
        }
    }
    if (std::ranges::any_of(sums, [](double sum) { return std::abs(sum) > largest_coordinate; })) {
        refuse(ErrorCode::invalid_argument, "the weights are too large for the result to fit a float");
    }
    std::vector<float> values(sums.size());
    std::ranges::transform(sums, values.begin(), [](double sum) { return static_cast<float>(sum); });
    return values;
}

/// Makes each direction of unit length, taking it from `replacements` if there are any.
void normalize_directions(std::span<float> values, std::span<const float> rest, std::size_t width,
                          std::span<const glm::vec3> replacements) {
    for (std::size_t i = 0; i * width < values.size(); ++i) {
        const glm::vec3 direction = replacements.empty() ? glm::make_vec3(&values[i * width]) : replacements[i];
        const glm::vec3 unit = unit_or(direction, unit_or(glm::make_vec3(&rest[i * width]), {0, 0, 1}));
        std::copy_n(glm::value_ptr(unit), 3, &values[i * width]);
    }
}

}  // namespace

std::optional<AccessorData> fold_attribute(const GltfSource& source, const tinygltf::Primitive& primitive,
                                           const std::string& name, const NodePlan& node, std::uint32_t first) {
    if (name.starts_with("JOINTS_") || name.starts_with("WEIGHTS_")) {
        return std::nullopt;
    }
    const std::vector<WeightedDeltas> terms = deltas_of(source, primitive, name, node.folded);
    const bool recomputed = name == "NORMAL" && !node.normals.empty();
    if (terms.empty() && !recomputed) {
        return std::nullopt;
    }
    const bool direction = name == "NORMAL" || name == "TANGENT";
    const std::size_t count =
        Accessor(source, static_cast<std::size_t>(primitive.attributes.at("POSITION"))).count();
    const Accessor base(source, static_cast<std::size_t>(primitive.attributes.at(name)));
    base.expect(count, direction ? 3 : 1, 4);
    const std::size_t width = base.components();
    const std::vector<float> rest = base.floats(width);
    std::vector<float> values = sum_of(rest, width, terms, direction ? 3 : width);
    if (recomputed) {
        normalize_directions(values, rest, width, std::span(node.normals).subspan(first, count));
    } else if (direction) {
        normalize_directions(values, rest, width, {});
    } else if (name.starts_with("COLOR_")) {
        std::ranges::transform(values, values.begin(), [](float value) { return std::clamp(value, 0.0F, 1.0F); });
    }
    AccessorData data = float_accessor(values, width);
    if (name == "POSITION") {
        set_bounds(data.description, values, width);
    }
    return data;
}

}  // namespace likeness::detail
