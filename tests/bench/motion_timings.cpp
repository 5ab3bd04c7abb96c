#include "motion_timings.hpp"

#include <likeness/core/motion.hpp>
#include <likeness/core/pose.hpp>
#include <likeness/core/variation.hpp>
#include <likeness/io/finish.hpp>

#include "core/support/refusal.hpp"
#include "editor/animator.hpp"
#include "skinners.hpp"
#include "timing.hpp"

#include <algorithm>
#include <iostream>

namespace likeness::bench {
using namespace detail;

namespace {

constexpr std::size_t street_size = 200;
constexpr float frame_seconds = 1.0F / 60;

/// Each character is at its own moment of the clip.
float moment_of(std::size_t character, float now, float length) {
    return std::fmod(now + 0.37F * static_cast<float>(character), length);
}

std::vector<Vertex> rest_vertices(const Mesh& mesh) {
    std::vector<Vertex> vertices(mesh.positions.size());
    for (std::size_t vertex = 0; vertex < vertices.size(); ++vertex) {
        vertices[vertex] = {mesh.positions[vertex], mesh.normals[vertex]};
    }
    return vertices;
}

Step idle_weights(const Model& model, const Clip& idle) {
    std::vector<MorphShapes> looks;
    for (std::uint64_t index = 0; index < street_size; ++index) {
        looks.push_back(require(randomize(model.default_appearance(), {.seed = 1, .index = index})).shapes());
    }
    return [&idle, looks, weights = std::vector<EffectiveWeights>(street_size), length = duration(idle),
            now = 0.0F]() mutable {
        now += frame_seconds;
        for (std::size_t i = 0; i < street_size; ++i) {
            const ClipSample sample{&idle, moment_of(i, now, length)};
            require(weights[i].update(looks[i], std::array{AnimationLayer{{&sample, 1}}}));
        }
    };
}

/// The body, in the middle of a stride.
void add_skinning(const Model& model, const Clip& walk) {
    const auto size_at = [&](const Node& node) {
        return node.mesh == no_index || node.skin == no_index ? 0 : model.meshes()[node.mesh].delta_bytes();
    };
    const Node& body = *std::ranges::max_element(model.nodes(), {}, size_at);
    const Mesh& mesh = model.meshes()[body.mesh].source();
    const auto pose = std::make_shared<Pose>(require(Skeleton::fit(model, model.default_appearance())));
    require(pose->sample(std::array{ClipSample{&walk, 0.3F}}));
    const Skinner ours = [pose, node = static_cast<std::uint32_t>(&body - model.nodes().data())](
                             auto /*joints*/, std::span<const Vertex> from, std::span<Vertex> to) {
        require(pose->skin(node, std::as_bytes(from), std::as_writable_bytes(to), vertex_layout));
    };
    const std::vector<Vertex> from = rest_vertices(mesh);
    std::vector<Vertex> expected = from;
    plain_skinner(mesh)(pose->skinning(body.skin), from, expected);
    std::cerr << "skinning: " << mesh.name << " has " << from.size() << " vertices\n";
    for (const auto& [name, skinner] :
         {std::pair("likeness", ours), {"glm", plain_skinner(mesh)}, {"ogre", ogre_skinner(mesh)}}) {
        if (!skinner) {
            continue;
        }
        std::vector<Vertex> to = from;
        skinner(pose->skinning(body.skin), from, to);
        if (!std::ranges::equal(to, expected, [](const Vertex& one, const Vertex& other) {
                return glm::distance(one.position, other.position) < 1e-4F &&
                       glm::dot(one.normal, other.normal) > 0.97F;
            })) {
            refuse(ErrorCode::invalid_argument, name, " skins the mesh wrongly");
        }
        add_timing("skinning", name, [pose, skin = body.skin, from, to, skinner = skinner]() mutable {
            skinner(pose->skinning(skin), from, to);
        });
    }
}

/// Finished characters who walk and talk. They share one model, and each has its own pose and weights.
class Street {
public:
    explicit Street(const Model& model)
        : model_(require(Model::create(require(finish(model, model.default_appearance())).data))),
          look_(model_.default_appearance()),
          walk_(require(library_clip("walk", model_, look_))),
          weights_(street_size),
          from_(rest_vertices(model_.meshes()[0].source())),
          to_(from_) {
        const Skeleton skeleton = require(Skeleton::fit(model_, look_));
        std::generate_n(std::back_inserter(poses_), street_size, [&] { return Pose(skeleton); });
        for (const std::string_view name :
             {"eyeBlinkLeft", "eyeBlinkRight", "viseme_aa", "viseme_O", "viseme_PP"}) {
            walk_.tracks.push_back({std::string(name), {{0, 0}, {0.5F, 1}, {1, 0}}});
        }
        std::cerr << "street: " << from_.size() << " vertices and " << model_.skins()[0].joints.size()
                  << " joints\n";
        animate();
    }

    void animate() {
        now_ += frame_seconds;
        for (std::size_t i = 0; i < street_size; ++i) {
            const ClipSample sample{&walk_, moment_of(i, now_, length_)};
            require(poses_[i].sample({&sample, 1}));
            require(weights_[i].update(look_.shapes(), std::array{AnimationLayer{{&sample, 1}}}));
        }
    }

    void skin_plainly() {
        for (const Pose& pose : poses_) {
            plain_skinner(model_.meshes()[0].source())(pose.skinning(0), from_, to_);
        }
    }

private:
    Model model_;
    Appearance look_;
    Clip walk_;
    float length_ = duration(walk_);
    std::vector<Pose> poses_;
    std::vector<EffectiveWeights> weights_;
    std::vector<Vertex> from_;
    std::vector<Vertex> to_;
    float now_ = 0;
};

/// What the creator does for one step of a drag, between the panel and the blender.
Step creator_step(const Model& model) {
    const auto animator = std::make_shared<app::Animator>(model, model.default_appearance());
    animator->set_at_rest(false);
    animator->update(model.default_appearance(), true);
    return [animator, look = model.default_appearance(), value = 0.3F]() mutable {
        value = 0.7F - value;
        require(look.shapes().set(look.shapes().names().front(), value));
        animator->update(look, false);
    };
}

}  // namespace

void add_motion_timings(const Model& model) {
    if (const auto idle = std::ranges::find(model.clips(), "idle", &Clip::name); idle != model.clips().end()) {
        add_lazy_timing("street", "idle-weights", [&model, &clip = *idle] { return idle_weights(model, clip); });
    }
    if (!require_humanoid(model) || model.skins().empty()) {
        return;
    }
    add_skinning(model, require(library_clip("walk", model, model.default_appearance())));
    add_lazy_timing("street", "animate", [&model]() -> Step {
        return [street = std::make_shared<Street>(model)] { street->animate(); };
    });
    add_lazy_timing("street", "plain-skinning", [&model]() -> Step {
        return [street = std::make_shared<Street>(model)] { street->skin_plainly(); };
    });
    add_lazy_timing("editor", "step", [&model] { return creator_step(model); });
}

}  // namespace likeness::bench
