#include "core/layers/paint_kernel.hpp"

#include <algorithm>
#include <cmath>

// The kernel keeps vectors in structs, which scalable vectors do not allow.
#define HWY_DISABLED_TARGETS (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/layers/paint_kernel.cpp"
#include <hwy/foreach_target.h>
// foreach_target.h includes this file again for each instruction set, and must come first.
#include <hwy/highway.h>

// Nothing here is a fused multiply-add, which only some processors have.
HWY_BEFORE_NAMESPACE();
namespace likeness::detail::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Floats = hn::CappedTag<float, Texels::padding>;
using Integers = hn::RebindToSigned<Floats>;
using Words = hn::RebindToUnsigned<Floats>;
using Vector = hn::Vec<Floats>;

constexpr int lanes = static_cast<int>(hn::MaxLanes(Floats()));

HWY_INLINE Vector all(float value) {
    return Set(Floats(), value);
}

/// Alpha runs to 1. The colours run to 255, and are multiplied by it.
struct Ink {
    Vector red;
    Vector green;
    Vector blue;
    Vector alpha;
};

template <int place>
HWY_INLINE Vector channel(hn::Vec<Words> words) {
    return ConvertTo(Floats(), BitCast(Integers(), And(hn::ShiftRight<8 * place>(words), Set(Words(), 255))));
}

HWY_INLINE Ink ink_of(hn::Vec<Words> words, Vector weight) {
    const Vector alpha = Mul(channel<3>(words), weight);
    return {Mul(channel<0>(words), alpha), Mul(channel<1>(words), alpha), Mul(channel<2>(words), alpha), alpha};
}

HWY_INLINE Ink add_inks(const Ink& first, const Ink& second) {
    return {Add(first.red, second.red), Add(first.green, second.green), Add(first.blue, second.blue),
            Add(first.alpha, second.alpha)};
}

/// Where pixels fall along one axis of a decal's image.
struct Taps {
    Vector before;  // The texel on either side.
    Vector after;
    Vector share;     // Of the one after.
    Vector coverage;  // Of the pixel, by the decal.
};

/// `offset` is in pixels from the decal's centre.
HWY_INLINE Taps taps_at(Vector offset, float size, int texels) {
    const auto count = static_cast<float>(texels);
    const Vector last = all(count - 1);
    const Vector place = Min(Max(Add(Mul(offset, all(count / size)), all((count - 1) / 2)), all(0)), last);
    const Vector before = Floor(place);
    const float extent = std::abs(size);
    const Vector inside = Sub(all(extent / 2 + 0.5F), Abs(offset));
    return {before, Min(Add(before, all(1)), last), Sub(place, before),
            Min(Max(inside, all(0)), all(std::min(extent, 1.0F)))};
}

/// Filters colour times alpha, so that the colour of clear texels does not bleed into the outline.
HWY_INLINE Ink sample_decal(const Texels& image, const DecalFrame& frame, int x, int y, Vector weight) {
    const Vector right = Sub(ConvertTo(Floats(), Iota(Integers(), x)), all(frame.center.x - 0.5F));
    const float down = static_cast<float>(y) - (frame.center.y - 0.5F);
    const Taps column =
        taps_at(Add(Mul(right, all(frame.across.x)), all(down * frame.across.y)), frame.size.x, image.size().x);
    const Taps row =
        taps_at(Sub(all(down * frame.across.x), Mul(right, all(frame.across.y))), frame.size.y, image.size().y);
    weight = Mul(weight, Mul(column.coverage, row.coverage));
    if (AllTrue(Floats(), Eq(weight, all(0)))) {
        return {weight, weight, weight, weight};
    }
    Ink sum{all(0), all(0), all(0), all(0)};
    for (const bool lower : {false, true}) {
        const auto start =
            Mul(ConvertTo(Integers(), lower ? row.after : row.before), Set(Integers(), image.size().x));
        const auto first =
            GatherIndex(Words(), image.words.data(), Add(start, ConvertTo(Integers(), column.before)));
        const auto second =
            GatherIndex(Words(), image.words.data(), Add(start, ConvertTo(Integers(), column.after)));
        const Vector share = Mul(weight, lower ? row.share : Sub(all(1), row.share));
        sum = add_inks(sum, add_inks(ink_of(first, Mul(share, Sub(all(1), column.share))),
                                     ink_of(second, Mul(share, column.share))));
    }
    return sum;
}

/// `alpha` runs to 1, and `ink` is a colour from 0 to 1 times alpha. With no alpha it changes no bit.
template <LayerBlend blend>
HWY_INLINE void blend_channel(float* place, Vector ink, Vector alpha) {
    const Vector below = LoadU(Floats(), place);
    Vector change;
    if constexpr (blend == LayerBlend::normal) {
        change = Sub(Mul(ink, all(255)), Mul(below, alpha));
    } else if constexpr (blend == LayerBlend::multiply) {
        change = Mul(below, Sub(ink, alpha));
    } else {
        // Overlay multiplies below a half and screens above it, and both come to this.
        change = Mul(Min(below, Sub(all(255), below)), Sub(Add(ink, ink), alpha));
    }
    StoreU(Add(below, change), Floats(), place);
}

template <LayerBlend blend, bool decal>
void paint_run(const Stroke& stroke, int first, int end, Strip& strip) {
    const Vector opacity = all(stroke.opacity / 255);
    const Vector red = all(stroke.tint.r / 255);
    const Vector green = all(stroke.tint.g / 255);
    const Vector blue = all(stroke.tint.b / 255);
    const DecalFrame frame = stroke.decal.value_or(DecalFrame{});
    const glm::ivec2 start = strip.start;
    const std::uint32_t* source = decal ? nullptr : stroke.image->at(first, start.y);
    for (int x = first; x < end; x += lanes) {
        const Vector weight = x + lanes <= end
                                  ? opacity
                                  : IfThenElseZero(FirstN(Floats(), static_cast<std::size_t>(end - x)), opacity);
        Ink ink;
        if constexpr (decal) {
            ink = sample_decal(*stroke.image, frame, x, start.y, weight);
        } else {
            ink = ink_of(LoadU(Words(), source + (x - first)), weight);
        }
        const auto at = static_cast<std::size_t>(x - start.x);
        blend_channel<blend>(&strip.red[at], Mul(ink.red, red), ink.alpha);
        blend_channel<blend>(&strip.green[at], Mul(ink.green, green), ink.alpha);
        blend_channel<blend>(&strip.blue[at], Mul(ink.blue, blue), ink.alpha);
    }
}

template <bool decal>
void paint_stroke(const Stroke& stroke, int first, int end, Strip& strip) {
    if (stroke.blend == LayerBlend::normal) {
        paint_run<LayerBlend::normal, decal>(stroke, first, end, strip);
    } else if (stroke.blend == LayerBlend::multiply) {
        paint_run<LayerBlend::multiply, decal>(stroke, first, end, strip);
    } else {
        paint_run<LayerBlend::overlay, decal>(stroke, first, end, strip);
    }
}

template <int place>
HWY_INLINE hn::Vec<Words> rounded(const float* values) {
    const Vector value = Min(Add(LoadU(Floats(), values), all(0.5F)), all(255));
    return hn::ShiftLeft<8 * place>(BitCast(Words(), ConvertTo(Integers(), value)));
}

void paint_strip(std::span<const Stroke> strokes, Strip& strip) {
    const auto count = static_cast<std::size_t>(strip.count);
    for (std::size_t at = 0; at < count; at += lanes) {
        const auto words = LoadU(Words(), &strip.words[at]);
        StoreU(channel<0>(words), Floats(), &strip.red[at]);
        StoreU(channel<1>(words), Floats(), &strip.green[at]);
        StoreU(channel<2>(words), Floats(), &strip.blue[at]);
    }
    for (const Stroke& stroke : strokes) {
        const int first = std::max(stroke.box.first.x, strip.start.x);
        const int end = std::min(stroke.box.end.x, strip.start.x + strip.count);
        if (first >= end || strip.start.y < stroke.box.first.y || strip.start.y >= stroke.box.end.y) {
            continue;
        }
        if (stroke.decal) {
            paint_stroke<true>(stroke, first, end, strip);
        } else {
            paint_stroke<false>(stroke, first, end, strip);
        }
    }
    for (std::size_t at = 0; at < count; at += lanes) {
        const auto alpha = And(LoadU(Words(), &strip.words[at]), Set(Words(), 0xFF000000U));
        const auto color =
            Or(Or(rounded<0>(&strip.red[at]), rounded<1>(&strip.green[at])), rounded<2>(&strip.blue[at]));
        StoreU(Or(color, alpha), Words(), &strip.words[at]);
    }
}

}  // namespace
}  // namespace likeness::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace likeness::detail {

HWY_EXPORT(paint_strip);

void paint_strip(std::span<const Stroke> strokes, Strip& strip) {
    HWY_DYNAMIC_DISPATCH(paint_strip)(strokes, strip);
}

}  // namespace likeness::detail
#endif
