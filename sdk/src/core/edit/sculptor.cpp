#include <likeness/core/sculptor.hpp>

#include "core/edit/least_squares.hpp"
#include "core/geometry/mesh_math.hpp"
#include "core/model/model_storage.hpp"
#include "core/pose/placement.hpp"
#include "core/support/errors.hpp"

#include <glm/geometric.hpp>

namespace likeness {
using namespace detail;

namespace {

constexpr std::size_t sliders_per_axis = 2;
constexpr float least_share_of_best = 0.15F;  // A slider that suits the point less than this is left out.
constexpr float widest_of_most_local = 8;     // So is one that disturbs this many times more than the most local.
constexpr float least_change = 0.002F;  // Of the range. Less is the solver's dust, and would clutter the look.
constexpr double depth_weight = 0.2;    // Motion along the ray matters less than following the cursor.
constexpr double damping = 0.004;

struct Hit {
    float distance = std::numeric_limits<float>::max();
    std::uint32_t node = no_index;
    glm::uvec3 corners{0};
    glm::vec3 shares{0};
};

/// Möller and Trumbore's test, from either side.
void intersect(const Ray& ray, std::span<const glm::vec3> positions, glm::uvec3 corners, std::uint32_t node,
               Hit& nearest) {
    const glm::vec3 first = positions[corners.y] - positions[corners.x];
    const glm::vec3 second = positions[corners.z] - positions[corners.x];
    const glm::vec3 across = glm::cross(ray.direction, second);
    const float area = glm::dot(first, across);
    const glm::vec3 offset = ray.origin - positions[corners.x];
    const float u = glm::dot(offset, across) / area;
    if (!(u >= 0 && u <= 1)) {
        return;
    }
    const glm::vec3 along = glm::cross(offset, first);
    const float v = glm::dot(ray.direction, along) / area;
    const float distance = glm::dot(second, along) / area;
    if (v >= 0 && u + v <= 1 && distance > 0 && distance < nearest.distance) {
        nearest = {distance, node, corners, {1 - u - v, u, v}};
    }
}

glm::vec3 delta_at(const MorphTarget& target, std::uint32_t vertex) {
    const auto found = std::lower_bound(target.vertices.begin(), target.vertices.end(), vertex);
    const bool moved = found != target.vertices.end() && *found == vertex && !target.positions.empty();
    return moved ? target.positions[static_cast<std::size_t>(found - target.vertices.begin())] : glm::vec3(0);
}

/// A visible node as it is shaped now, and as it was last placed.
struct PlacedNode {
    std::uint32_t node = 0;
    const Mesh* mesh = nullptr;
    std::vector<glm::vec3> shaped;
    std::vector<std::uint32_t> triangles;
    glm::mat4 rigid{1};
    std::vector<glm::mat4> joints;  // None unless it is skinned.
    std::vector<glm::vec3> positions;

    [[nodiscard]] glm::mat4 matrix(std::size_t vertex) const {
        return joints.empty() ? rigid : skinning_matrix(*mesh, vertex, joints, rigid);
    }

    void place(const glm::mat4& world, std::span<const glm::mat4> skinning) {
        if (!positions.empty() && world == rigid && std::ranges::equal(skinning, joints)) {
            return;
        }
        rigid = world;
        joints.assign(skinning.begin(), skinning.end());
        positions.resize(shaped.size());
        for (std::size_t vertex = 0; vertex < shaped.size(); ++vertex) {
            positions[vertex] = matrix(vertex) * glm::vec4(shaped[vertex], 1);
        }
    }
};

bool suits(const Pose& pose, const Model& model) {
    for (std::uint32_t skin = 0; skin < model.skins().size(); ++skin) {
        if (pose.skinning(skin).size() != model.skins()[skin].joints.size()) {
            return false;
        }
    }
    return pose.world().size() == model.nodes().size();
}

struct Candidate {
    Lever lever;
    std::array<glm::vec3, 2> motion{};  // Of the point, along the grab's axes, for each side.
    float size = 0;

    /// High for a slider that carries the point far and disturbs little else.
    [[nodiscard]] float merit(int axis) const {
        const float reach = std::max(std::abs(motion[0][axis]), std::abs(motion[1][axis]));
        return size > 0 ? reach * reach / std::pow(size, 1.5F) : 0;
    }
};

/// Gives each lever its `solved` value, or if it has none worth the name, the one that it had at the grab.
Result<void> move_levers(std::span<const Lever> levers, std::span<const NamedValue> solved,
                         const MorphShapes& at_grab, MorphShapes& shapes) {
    std::vector<NamedValue> values;
    for (const Lever& lever : levers) {
        for (const AppearanceParameter* side : {lever.parameter, lever.twin}) {
            if (side == nullptr) {
                continue;
            }
            float value = *at_grab.get(side->name);
            const auto found = std::ranges::find(solved, side->name, &NamedValue::name);
            if (found != solved.end() && std::abs(found->value - value) >= least_change * (side->max - side->min)) {
                value = found->value;
            }
            if (shapes.get(side->name) != value) {
                values.push_back({side->name, value});
            }
        }
    }
    return shapes.set_all(values);
}

}  // namespace

struct Sculptor::State {
    explicit State(Model shared) : model(std::move(shared)), sizes(target_sizes(model)) {}

    [[nodiscard]] const Mesh& mesh_of(std::uint32_t node) const {
        return model.meshes()[model.nodes()[node].mesh].source();
    }

    /// Hovering repeats with the same state, so this is done only when that changes.
    void prepare(const Editor& editor) {
        if (prepared && start.same_values(editor.appearance()) && locks == editor.locks() &&
            symmetric == editor.sides_linked()) {
            return;
        }
        prepared = true;
        start = editor.appearance();
        locks = editor.locks();
        symmetric = editor.sides_linked();
        levers = find_levers(model, start, {&locks, symmetric});
        surfaces.clear();
        EffectiveWeights weights;
        if (!weights.update(start.shapes())) {
            return;
        }
        rest = fit_bind_pose(model, weights);
        for (std::uint32_t node = 0; node < model.nodes().size(); ++node) {
            if (model.nodes()[node].mesh == no_index || !model.is_visible(start, node)) {
                continue;
            }
            const Mesh& mesh = mesh_of(node);
            surfaces.push_back({node, &mesh, morphed_positions(mesh, weights.of_node(node).weights),
                                triangles_of(mesh, covered_vertices(model, start, node))});
        }
    }

    /// With no pose, at rest.
    [[nodiscard]] Hit first_hit(const Ray& ray, const Pose* pose) {
        Hit hit;
        for (PlacedNode& surface : surfaces) {
            if (pose != nullptr) {
                const std::uint32_t skin =
                    surface.mesh->joints.empty() ? no_index : model.nodes()[surface.node].skin;
                surface.place(pose->world()[surface.node], pose->skinning(skin));
            } else {
                surface.place(rest.world[surface.node], Placement(model, rest, surface.node).joint_matrices());
            }
            const auto& indices = surface.triangles;
            for (std::size_t i = 0; i < indices.size(); i += 3) {
                intersect(ray, surface.positions, {indices[i], indices[i + 1], indices[i + 2]}, surface.node, hit);
            }
        }
        return hit;
    }

    bool grab(const Editor& editor, const Ray& ray, const Pose* pose) {
        chosen.clear();
        names.clear();
        if (pose != nullptr && !suits(*pose, model)) {
            return false;
        }
        prepare(editor);
        const Hit hit = first_hit(ray, pose);
        if (hit.node == no_index) {
            return false;
        }
        const glm::vec3 forward = glm::normalize(ray.direction);
        const glm::vec3 across = unit_or(glm::cross(forward, {0, 1, 0}), {1, 0, 0});
        point = ray.origin + ray.direction * hit.distance;
        axes = {across, glm::cross(across, forward), forward};
        choose(candidates_at(hit));
        return !chosen.empty();
    }

    [[nodiscard]] std::vector<Candidate> candidates_at(const Hit& hit) const {
        const PlacedNode& surface = *std::find_if(surfaces.begin(), surfaces.end(),
                                                  [&](const PlacedNode& other) { return other.node == hit.node; });
        const glm::mat3 to_axes = glm::transpose(axes) * glm::mat3(surface.matrix(hit.corners.x));
        std::vector<glm::vec3> motions;
        for (const MorphTarget& target : mesh_of(hit.node).targets) {
            motions.push_back(to_axes * (delta_at(target, hit.corners.x) * hit.shares.x +
                                         delta_at(target, hit.corners.y) * hit.shares.y +
                                         delta_at(target, hit.corners.z) * hit.shares.z));
        }
        const std::uint32_t owner = weights_owner(model, hit.node);
        std::vector<Candidate> candidates;
        for (const Lever& lever : levers) {
            std::array motion{glm::vec3(0), glm::vec3(0)};
            for (std::size_t side = 0; side < 2; ++side) {
                for (const WeightRate& rate : lever.sides[side].rates) {
                    motion[side] += rate.node == owner ? motions[rate.target] * rate.rate : glm::vec3(0);
                }
            }
            if (motion[0] != glm::vec3(0) || motion[1] != glm::vec3(0)) {
                candidates.push_back({lever, motion, lever_size(model, sizes, lever)});
            }
        }
        return candidates;
    }

    void choose(std::vector<Candidate> candidates) {
        float best = 0;
        for (const Candidate& candidate : candidates) {
            best = std::max({best, candidate.merit(0), candidate.merit(1)});
        }
        // Height carries a cheek further than any slider of the face does, but nobody drags a cheek to grow.
        float most_local = std::numeric_limits<float>::max();
        for (const Candidate& candidate : candidates) {
            if (std::max(candidate.merit(0), candidate.merit(1)) > best * least_share_of_best) {
                most_local = std::min(most_local, candidate.size);
            }
        }
        std::erase_if(candidates, [&](const Candidate& candidate) {
            return candidate.size / widest_of_most_local > most_local;
        });
        // The two axes of the screen take turns to pick. An axis that picks nothing leaves its turn unused.
        std::array<float, 2> best_on_axis{};
        for (std::size_t turn = 0; turn < 2 * sliders_per_axis; ++turn) {
            if (candidates.empty()) {
                return;
            }
            const int axis = static_cast<int>(turn % 2);
            const auto next = std::max_element(
                candidates.begin(), candidates.end(),
                [&](const Candidate& a, const Candidate& b) { return a.merit(axis) < b.merit(axis); });
            float& bar = best_on_axis[turn % 2];
            bar = std::max({bar, next->merit(axis), best * least_share_of_best});
            if (next->merit(axis) > bar * least_share_of_best) {
                names.push_back(next->lever.parameter->name);
                chosen.push_back(std::move(*next));
                candidates.erase(next);
            }
        }
    }

    Model model;
    std::vector<std::vector<float>> sizes;
    bool prepared = false;
    Appearance start;
    Locks locks;
    bool symmetric = true;
    std::vector<Lever> levers;
    BindPose rest;
    std::vector<PlacedNode> surfaces;

    glm::vec3 point{0};
    glm::mat3 axes{1};  // Across, up, and along the ray.
    std::vector<Candidate> chosen;
    std::vector<std::string> names;
};

Sculptor::Sculptor(Model model) : state_(std::make_unique<State>(std::move(model))) {}
Sculptor::Sculptor(Sculptor&& other) noexcept = default;
Sculptor& Sculptor::operator=(Sculptor&& other) noexcept = default;
Sculptor::~Sculptor() = default;

bool Sculptor::grab(const Editor& editor, const Ray& ray) {
    return state_->grab(editor, ray, nullptr);
}

bool Sculptor::grab_posed(const Editor& editor, const Ray& ray, const Pose& pose) {
    return state_->grab(editor, ray, &pose);
}

std::span<const std::string> Sculptor::parameters() const {
    return state_->names;
}

glm::vec3 Sculptor::point() const {
    return state_->point;
}

std::vector<float> Sculptor::influence(std::uint32_t node) const {
    std::vector<float> influence;
    for (const Candidate& candidate : state_->chosen) {
        const float at_point = std::max(glm::length(candidate.motion[0]), glm::length(candidate.motion[1]));
        const auto& [down, up] = candidate.lever.sides;
        const LeverSide& shown = up.rates.empty() ? down : up;
        for (const WeightRate& rate : shown.rates) {
            if (rate.node != node) {
                continue;
            }
            const Mesh& mesh = state_->mesh_of(node);
            const MorphTarget& target = mesh.targets[rate.target];
            influence.resize(mesh.positions.size());
            for (std::size_t i = 0; i < target.positions.size(); ++i) {
                float& share = influence[target.vertices[i]];
                share = std::max(share, std::min(1.0F, glm::length(target.positions[i] * rate.rate) / at_point));
            }
        }
    }
    return influence;
}

Result<void> Sculptor::drag(Editor& editor, const Ray& ray) const {
    const State& state = *state_;
    const float distance =
        glm::dot(state.point - ray.origin, state.axes[2]) / glm::dot(ray.direction, state.axes[2]);
    const glm::vec3 wanted = glm::transpose(state.axes) * (ray.origin + ray.direction * distance - state.point);
    if (state.chosen.empty() || !all_moderate<glm::vec3>({&wanted, 1})) {
        return invalid("a drag needs a grabbed point, and a ray that crosses its plane");
    }
    std::vector<Lever> levers;
    std::vector<double> columns;
    std::vector<double> stiffness;
    double strongest = 0;
    double sizes = 0;
    for (const Candidate& candidate : state.chosen) {
        const Lever& lever = candidate.lever;
        if (is_held(state.start.shapes(), editor.locks(), *lever.parameter, lever.twin != nullptr)) {
            continue;
        }
        levers.push_back(lever);
        for (const glm::vec3& motion : candidate.motion) {
            columns.insert(columns.end(), {motion.x, motion.y, motion.z * depth_weight});
            strongest += glm::dot(motion, motion) / 2;
        }
        stiffness.push_back(candidate.size);
        sizes += candidate.size;
    }
    if (levers.empty()) {
        return {};
    }
    for (double& value : stiffness) {
        value *= damping * strongest / sizes;
    }
    const std::array<double, 3> goal{wanted.x, wanted.y, 0};
    const std::vector<double> amounts = solve_levers(levers, make_problem(columns, goal, std::move(stiffness)));
    const MorphShapes& at_grab = state.start.shapes();
    Appearance next = editor.appearance();
    LIKENESS_TRY(move_levers(levers, lever_values(levers, amounts, at_grab), at_grab, next.shapes()));
    editor.replace(std::move(next));
    return {};
}

}  // namespace likeness
