#include "core/geometry/influences.hpp"

#include <algorithm>
#include <functional>

namespace likeness::detail {

void Influences::add(std::uint32_t joint, float weight) {
    const auto found =
        std::find_if(entries_.begin(), entries_.end(), [&](const auto& entry) { return entry.second == joint; });
    if (found == entries_.end()) {
        entries_.emplace_back(weight, joint);
    } else {
        found->first += weight;
    }
}

void Influences::add(const Influences& other, float scale) {
    for (const auto& [weight, joint] : other.entries_) {
        add(joint, weight * scale);
    }
}

void Influences::append_to(Mesh& mesh, std::uint32_t fallback) const {
    auto strongest = entries_;
    std::sort(strongest.begin(), strongest.end(), std::greater<>());
    std::erase_if(strongest, [](const auto& entry) {
        constexpr float negligible = 1e-4F;
        return !(entry.first > negligible);
    });
    glm::u16vec4 joints(0);
    glm::vec4 weights(0);
    for (std::size_t i = 0; i < std::min<std::size_t>(4, strongest.size()); ++i) {
        weights[static_cast<int>(i)] = strongest[i].first;
        joints[static_cast<int>(i)] = static_cast<std::uint16_t>(strongest[i].second);
    }
    if (weights.x == 0) {
        weights.x = 1;
        joints.x = static_cast<std::uint16_t>(fallback);
    }
    mesh.joints.push_back(joints);
    mesh.joint_weights.push_back(weights / (weights.x + weights.y + weights.z + weights.w));
}

}  // namespace likeness::detail
