#pragma once

#include <likeness/core/skeleton.hpp>

namespace likeness::detail {

struct HumanRig;

/// The few vertices of the feet and shoes that can be lowest, however the feet turn.
class Soles {
public:
    struct Influence {
        std::uint32_t node = 0;
        glm::vec4 point{0};  // In the node's space, times its weight.
    };

    void add(std::span<const Influence> influences);
    [[nodiscard]] bool empty() const { return ends_.empty(); }
    [[nodiscard]] std::span<const Influence> influences() const { return influences_; }
    /// The height of the lowest. `world` is by node.
    [[nodiscard]] float lowest(std::span<const glm::mat4> world) const;

private:
    std::vector<Influence> influences_;
    std::vector<std::size_t> ends_;  // Of each point's run of influences.
};

/// Of the meshes that the appearance shows, at these weights, or with none at the file's.
/// It is empty if no mesh reaches the feet. The rig needs only its bones.
[[nodiscard]] Soles find_soles(const Model& model, const HumanRig& rig, const Appearance& appearance,
                               const EffectiveWeights* weights, const BindPose& pose);

/// Heels, balls and toe tips for a skeleton with no mesh, from its rest pose.
[[nodiscard]] Soles guess_soles(const HumanRig& rig, std::span<const glm::mat4> world);

}  // namespace likeness::detail
