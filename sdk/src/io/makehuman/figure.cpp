#include "io/makehuman/figure.hpp"

#include "core/geometry/mesh_math.hpp"

namespace likeness::detail::makehuman {
namespace {

std::filesystem::path required_file(const Library& library, const char* relative) {
    const std::filesystem::path found = library.find(relative);
    return found.empty() ? library.data() / relative : found;
}

float lowest_of(std::span<const glm::vec3> points) {
    return std::ranges::min(points, {}, [](const glm::vec3& point) { return point.y; }).y;
}

/// In metres. The head is seen closest, but its features have fine faces already.
float gap_on_skin(glm::vec3 point) {
    const bool is_feature =
        point.y < 7.5F && (point.z > 1.1F ? std::abs(point.x) < 0.45F : std::abs(point.x) > 0.72F);
    return point.y < 5.4F ? 0.002F : is_feature && point.y > 6.35F ? 0.0005F : 0.00022F;
}

bool is_held(Holds holds, TargetRole role) {
    return holds == Holds::all || holds == Holds::all_moving || role == TargetRole::sex ||
           role == TargetRole::expression || (holds == Holds::face_and_sex && role == TargetRole::face);
}

}  // namespace

Figure::Figure(const Library& library)
    : base_(parse_file(required_file(library, "3dobjs/base.obj"), parse_obj)),
      rig_(required_file(library, "rigs/default.mhskel"), base_),
      body_(pattern_of_groups(base_, std::array<std::string_view, 1>{"body"}), base_, rig_),
      on_soles_(base_.positions.size()),
      default_shape_(base_.positions) {
    const float lowest = lowest_of(body_.proxy().fit(base_.positions));
    for (const ProxyVertex& vertex : body_.proxy().vertices) {
        constexpr float sole_thickness = 0.03F;
        on_soles_[vertex.references.x] = base_.positions[vertex.references.x].y < lowest + sole_thickness;
    }
    if (is_standard()) {
        body_.round(gap_on_skin);
    }
}

bool Figure::is_standard() const {
    return base_.positions.size() == 19'158 && body_.proxy().vertices.size() == 13'380;
}

float Figure::lift_for(std::span<const VertexDelta> deltas) const {
    float sum = 0;
    for (const auto& [vertex, delta] : deltas) {
        sum += on_soles_[vertex] ? delta.y : 0;
    }
    const float lift = -sum / static_cast<float>(std::count(on_soles_.begin(), on_soles_.end(), true));
    // Less than a millimetre is not worth making the target move every vertex.
    return std::abs(lift) < 0.01F ? 0 : lift;
}

void Figure::read_targets(std::span<const TargetFiles> files, const Progress& progress, Warnings& warnings) {
    for (const TargetFiles& file : files) {
        progress(static_cast<float>(targets_.size()) / static_cast<float>(files.size()));
        Target& target = targets_.emplace_back(Target{file.name, file.default_weight, file.role});
        for (const auto& [path, share] : file.paths) {
            const auto deltas = guarded([&, &source = path] {
                return parse_file(source,
                                  [&](std::string_view text) { return parse_target(text, on_soles_.size()); });
            });
            if (deltas && deltas->empty() && file.downloaded && file.role != TargetRole::expression) {
                warnings.push_back(shown(path) + ": it moves no vertex (its slider does nothing)");
            } else if (!deltas && file.downloaded) {
                warnings.push_back(deltas.error().message + " (its slider does nothing)");
                continue;
            }
            for (const auto& [vertex, delta] : require(deltas)) {
                target.deltas.push_back({vertex, delta * share});
            }
        }
        target.lift = lift_for(target.deltas);
        add_to(default_shape_, target, target.default_weight);
    }
    floor_ = lowest_of(body_.proxy().fit(default_shape_));
}

void Figure::add_to(std::vector<glm::vec3>& shape, const Target& target, float weight) const {
    for (const auto& [vertex, delta] : target.deltas) {
        shape[vertex] += delta * weight;
    }
    for (std::size_t vertex = 0; vertex < on_soles_.size() && target.lift != 0; ++vertex) {
        shape[vertex].y += target.lift * weight;
    }
}

Mesh Figure::mesh_of(const Piece& piece, Holds holds) const {
    Mesh mesh = piece.mesh();
    for (glm::vec3& position : mesh.positions) {
        position.y -= floor_ * metres_per_unit;
    }
    for (const Target& target : targets_) {
        if (!is_held(holds, target.role)) {
            continue;
        }
        std::vector<glm::vec3> shape = base_.positions;
        add_to(shape, target, 1);
        // On an add-on, a target that moves nothing says that it must not follow the skin.
        if (MorphTarget made = piece.target(target.name, shape);
            holds != Holds::all_moving || !made.vertices.empty()) {
            mesh.targets.push_back(std::move(made));
            mesh.weights.push_back(target.default_weight);
        }
    }
    return mesh;
}

ModelData Figure::skeleton() const {
    std::vector<glm::vec3> shape = default_shape_;
    for (glm::vec3& position : shape) {
        position = (position - glm::vec3(0, floor_, 0)) * metres_per_unit;
    }
    ModelData model;
    rig_.add_to(model, shape);
    return model;
}

std::vector<TargetJoints> Figure::joint_moves() const {
    std::vector<TargetJoints> moves;
    for (const Target& target : targets_) {
        std::vector<glm::vec3> deltas(base_.positions.size(), glm::vec3(0));
        add_to(deltas, target, metres_per_unit);
        if (auto offsets = rig_.offsets(deltas); !offsets.empty() && target.role != TargetRole::expression) {
            moves.push_back({target.name, std::move(offsets)});
        }
    }
    return moves;
}

}  // namespace likeness::detail::makehuman
