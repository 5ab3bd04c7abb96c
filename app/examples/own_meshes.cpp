// A host that keeps its own meshes and GPU morphing, and takes only names, weights and presets.
#include <likeness/core/effective_weights.hpp>
#include <likeness/preset/preset.hpp>

#include <cstdio>

int main() {
    constexpr likeness::NodeId head = 1001;  // The host's own ids.
    constexpr likeness::NodeId lashes = 1002;
    likeness::Appearance player;
    likeness::MorphShapes& shapes = player.shapes();
    likeness::EffectiveWeights weights;

    const auto done = shapes.add("eye_large", head, 0)
                          .and_then([&] { return shapes.add("eye_small", head, 1); })
                          .and_then([&] { return shapes.add("eye_small", lashes, 0); })
                          .and_then([&] { return likeness::parse_preset(R"({"parameters": {"eye": -0.5}})"); })
                          .and_then([&](const auto& preset) { return likeness::apply_preset(preset, player); })
                          .and_then([&](const auto& /*report*/) { return weights.update(shapes); });
    if (!done) {
        std::puts(done.error().message.c_str());
        return 1;
    }
    // A game would upload these whenever a node's revision grows.
    const auto of_head = weights.of_node(head).weights;
    std::printf("head %g %g, lashes %g\n", of_head[0], of_head[1], weights.of_node(lashes).weights[0]);
}
