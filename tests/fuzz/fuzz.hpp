#pragma once

#include <likeness/core/measure.hpp>
#include <likeness/core/motion.hpp>
#include <likeness/core/pose.hpp>

#include <cstdlib>
#include <iostream>

namespace likeness::fuzz {

/// Defined by each fuzz target.
void try_input(std::string_view input);

/// For what must work once its input has been accepted.
template <class T>
T must(Result<T> result) {
    if (!result) {
        std::cerr << result.error().message << '\n';
        std::abort();
    }
    return std::move(*result);
}

/// Does what a host would with a model that opened.
inline void exercise(const Model& model) {
    const Appearance& appearance = model.default_appearance();
    const ClipSample sample{model.clips().data(), 0.5F};
    const AnimationLayer layer{{&sample, model.clips().empty() ? 0U : 1U}};
    EffectiveWeights weights;
    if (!weights.update(appearance.shapes(), {&layer, 1})) {
        return;
    }
    Pose pose(must(Skeleton::fit(model, appearance, {.joints = JointSource::estimated})));
    static_cast<void>(pose.sample(layer.clips));
    static_cast<void>(pose.look_at({{1, 2, 3}}));
    for (std::uint32_t node = 0; node < model.nodes().size(); ++node) {
        if (const std::uint32_t mesh = model.nodes()[node].mesh; mesh != no_index) {
            std::vector<std::byte> vertices(24 * model.meshes()[mesh].source().positions.size());
            static_cast<void>(blend(model.meshes()[mesh], weights.of_node(node).weights, vertices,
                                    {.stride = 24, .normal = 12}, NormalMode::recomputed));
            static_cast<void>(pose.skin(node, vertices, vertices, {.stride = 24, .normal = 12}));
        }
    }
    static_cast<void>(measure(model, appearance, weights));
    static_cast<void>(library_clip("hero", model, appearance));
    if (!model.clips().empty()) {
        static_cast<void>(retarget(model, model.clips()[0], model));
    }
}

}  // namespace likeness::fuzz
