#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <initializer_list>

namespace likeness::character {

/// One way in which the figure can change. A target is some amounts of these.
enum class Trait : std::uint8_t {
    // The face is built again with these.
    blink_left,
    blink_right,
    squint,
    eye_opening,
    upper_lid,
    eye_roundness,
    inner_fold,
    hood,
    lid_crease,
    lashes,
    iris,
    gaze_across,
    gaze_up,
    brow_thickness,
    brow_height,
    brow_tilt,
    brow_arch,
    brow_spacing,
    brow_inner,
    brow_outer,
    brow_tail,
    upper_lip,
    lower_lip,
    lip_bow,
    lips_apart,
    lower_apart,
    lips_round,
    lips_pursed,
    lips_flare,
    upper_roll,
    lower_roll,
    tongue_out,
    tongue_up,
    tongue_back,
    // These warp the head.
    head_size,
    head_width,
    face_length,
    crown,
    forehead,
    temples,
    profile,
    brow_ridge,
    eye_size,
    eye_length,
    eye_spacing,
    eye_tilt,
    eye_height,
    eye_depth,
    nose_size,
    nose_width,
    nose_length,
    nose_bridge,
    nose_tip,
    nose_curve,
    nose_point,
    nose_height,
    cheeks,
    cheekbones,
    face_fat,
    mouth_width,
    mouth_height,
    mouth_depth,
    mouth_corners,
    jaw_width,
    jaw_angle,
    chin_length,
    chin_width,
    chin_depth,
    ear_size,
    ear_angle,
    ear_tip,
    sag,
    lines,
    eye_bags,
    nose_wings,
    chin_cleft,
    double_chin,
    neck_length,
    // These are expressions.
    smile,
    frown,
    pucker,
    stretch,
    corner_down,
    dimple,
    chin_up,
    lip_up,
    puff,
    cheek_up,
    sneer,
    mouth_across,
    nose_across,
    jaw_open,
    jaw_across,
    jaw_forward,
    lips_sealed,
    // These warp the body.
    neck,
    shoulders,
    shoulder_slope,
    chest,
    bust,
    waist,
    belly,
    hips,
    seat,
    arms,
    arm_length,
    arms_out,
    hands,
    legs,
    leg_length,
    feet,
    height,
    breath,
    definition,
    stoop,
    child,
    count,
};

inline constexpr Trait first_warp = Trait::head_size;

class Traits {
public:
    Traits() = default;
    Traits(std::initializer_list<std::pair<Trait, double>> amounts) {
        for (const auto& [trait, amount] : amounts) {
            amounts_[static_cast<std::size_t>(trait)] = amount;
        }
    }

    double operator[](Trait trait) const { return amounts_[static_cast<std::size_t>(trait)]; }

    [[nodiscard]] bool rebuilds_face() const {
        return std::any_of(amounts_.begin(), amounts_.begin() + static_cast<int>(first_warp),
                           [](double amount) { return amount != 0; });
    }

    /// These, and `scale` times the other's.
    [[nodiscard]] Traits plus(const Traits& other, double scale = 1) const {
        Traits sum = *this;
        for (std::size_t i = 0; i < amounts_.size(); ++i) {
            sum.amounts_[i] += other.amounts_[i] * scale;
        }
        return sum;
    }

private:
    std::array<double, static_cast<std::size_t>(Trait::count)> amounts_{};
};

}  // namespace likeness::character
