#include "body/body.hpp"

namespace likeness::character {

double hand_field(Vec point) {
    constexpr double scale = 1.04;
    constexpr std::array finger_lengths{6.2, 7.6, 8.2, 7.6};
    // y runs from the wrist to the fingertips, z towards the thumb, and x out of the back of the hand.
    const Vec along = glm::normalize(wrist - elbow);
    const Vec thumbward = glm::normalize(Vec(-0.35, 0, 1) - along * glm::dot(Vec(-0.35, 0, 1), along));
    const Vec local = (point - wrist) * glm::dmat3(glm::cross(thumbward, along), along, thumbward) / scale;
    if (const double gap = glm::distance(local, Vec(0, 7, 0)) - 11; gap > 2) {
        return gap;
    }
    double fingers = 9;
    for (std::size_t finger = 0; finger < finger_lengths.size(); ++finger) {
        const double spread = static_cast<double>(finger) - 1.5;
        const Vec knuckle(0, 7.2 - 0.2 * square(spread), 1.68 * spread);
        const Vec middle = knuckle + Vec(0.15 * spread - 0.7, 0.55 * finger_lengths[finger], 0.3 * spread);
        const Vec tip = middle + Vec(0.3 * spread - 1.7, 0.36 * finger_lengths[finger], 0.08 * spread);
        fingers = std::min(
            fingers, join(capsule(local, knuckle, middle, 1, 0.92), capsule(local, middle, tip, 0.92, 0.8), 0.1));
    }
    constexpr Vec thumb_joint{-1.5, 5.6, 4.4};
    const double thumb = join(capsule(local, {-0.5, 2.6, 1.6}, thumb_joint, 1.6, 1.1),
                              capsule(local, thumb_joint, {-2, 8.4, 5.2}, 1.1, 0.92), 0.2);
    return join(join(ellipsoid(local, {0, 4.6, 0}, {1.7, 4.9, 3.7}), fingers, 1.1), thumb, 1.2);
}

}  // namespace likeness::character
