#include "io/makehuman/made/landmarks.hpp"

#include "core/support/refusal.hpp"
#include "io/makehuman/textures.hpp"

namespace likeness::detail::makehuman {
using namespace brush;

namespace {

Pixels read_mask(const Library& library, const char* name) {
    const auto found = library.find(cat("textures/mpfb_", name, ".jpg"));
    return guarded([&] { return pixels_of(read_image(found)); }).value_or(Pixels());
}

double mask_at(const Pixels& mask, Vec2 uv) {
    return ramp(0.08, 0.92, texel_at(mask, uv).g);
}

}  // namespace

double above_upper_lid(Vec point) {
    return point.y -
           curve({{0.19, 7.272}, {0.25, 7.312}, {0.31, 7.326}, {0.38, 7.315}, {0.44, 7.285}, {0.52, 7.3}}, point.x);
}

double below_lower_lid(Vec point) {
    return curve({{0.19, 7.27}, {0.25, 7.252}, {0.32, 7.246}, {0.39, 7.257}, {0.44, 7.283}}, point.x) - point.y;
}

double along_eye(Vec point, double beyond) {
    return ramp(0.17, 0.23, point.x) * ramp(0.46 + beyond, 0.42 + beyond / 2, point.x) * ramp(1.1, 1.2, point.z);
}

double within_hairline(Vec point) {
    const double round = std::atan2(point.x, point.z - skull_centre.z);
    const double line = curve({{0, 7.93},
                               {0.35, 7.94},
                               {0.6, 7.92},
                               {0.75, 7.78},
                               {0.9, 7.6},
                               {1.05, 7.46},
                               {1.17, 7.2},
                               {1.3, 7.16},
                               {1.42, 7.38},
                               {1.6, 7.43},
                               {1.8, 7.3},
                               {2.0, 6.98},
                               {2.35, 6.72},
                               {3.2, 6.66}},
                              round);
    const double off_ear = std::max(0.765 - point.x, point.y - 7.43);
    return std::min(point.y - line, off_ear < 0 ? off_ear * 4 : 1);
}

bool is_inside_head(Vec point, Vec2 uv) {
    return point.y > 6 && point.y < 7.6 && point.z > 0.3 && (uv.y > 0.85 || uv.x < 0.16);
}

FaceMasks::FaceMasks(const Library& library)
    : lips_(read_mask(library, "lips")),
      eyelids_(read_mask(library, "eyelids")),
      face_(read_mask(library, "face")),
      nails_(read_mask(library, "fingernails")) {}

double FaceMasks::lips(Vec point, Vec2 uv) const {
    if (point.z < 1.2 || point.x > 0.35 || std::abs(point.y - 6.6) > 0.2) {
        return 0;
    }
    if (!lips_.rgba.empty()) {
        return mask_at(lips_, uv);
    }
    const double top = curve({{0, 6.696}, {0.07, 6.716}, {0.17, 6.682}, {0.25, 6.615}, {0.3, 6.56}}, point.x);
    const double bottom = curve({{0, 6.505}, {0.12, 6.522}, {0.2, 6.565}, {0.25, 6.605}, {0.3, 6.66}}, point.x);
    return ramp(-0.008, 0.012, top - point.y) * ramp(-0.012, 0.018, point.y - bottom);
}

double FaceMasks::eyelids(Vec point, Vec2 uv) const {
    const double above = above_upper_lid(point);
    const double own = along_eye(point, 0.07) * ramp(-0.02, 0, above) * ramp(0.085, 0.02, above);
    // The mask has a hard edge, and powder has none.
    return eyelids_.rgba.empty() ? own : (own + own * mask_at(eyelids_, uv)) / 2;
}

double FaceMasks::face(Vec point, Vec2 uv) const {
    return face_.rgba.empty()
               ? ramp(0.7, 1, point.z) * ramp(6.05, 6.25, point.y) * ramp(0, -0.1, within_hairline(point))
               : mask_at(face_, uv);
}

double FaceMasks::nails(Vec2 uv) const {
    return has_nails() ? mask_at(nails_, uv) : 0;
}

}  // namespace likeness::detail::makehuman
