#include "core/layers/paint_kernel.hpp"

#include <algorithm>
#include <cmath>

// The kernel keeps vectors in structs, which scalable vectors do not allow.
#define HWY_DISABLED_TARGETS (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/layers/paint_kernel.cpp"
#include <hwy/foreach_target.h>
// foreach_target.h includes this file again for each instruction set, and must come first.
#include <hwy/cache_control.h>
#include <hwy/highway.h>

// Nothing here is a fused multiply-add, which only some processors have.
HWY_BEFORE_NAMESPACE();
namespace likeness::detail::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

// Decals are sampled in floats.
using Floats = hn::CappedTag<float, 16>;
using Integers = hn::RebindToSigned<Floats>;
using Words = hn::RebindToUnsigned<Floats>;
using Vector = hn::Vec<Floats>;

// Layers are blended in 16 bits, which puts twice as many pixels in a vector.
using Shorts = hn::CappedTag<std::int16_t, Planes::padding>;
using UnsignedShorts = hn::RebindToUnsigned<Shorts>;
using ShortBytes = hn::Rebind<std::uint8_t, Shorts>;
using Fixed = hn::Vec<Shorts>;

constexpr int float_lanes = static_cast<int>(hn::MaxLanes(Floats()));
constexpr int short_lanes = static_cast<int>(hn::MaxLanes(Shorts()));
constexpr std::int16_t full_value = 255 * 128;  // Of a channel in the strip.
constexpr std::int16_t full_share = 32767;      // Of a factor.

HWY_INLINE Vector all(float value) {
    return Set(Floats(), value);
}

/// From 0 to 255, with the colours multiplied by alpha too.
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
HWY_INLINE Ink sample_decal(const DecalFrame& frame, int x, int y) {
    const Texels& image = *frame.image;
    const Vector right = Sub(ConvertTo(Floats(), Iota(Integers(), x)), all(frame.center.x - 0.5F));
    const float down = static_cast<float>(y) - (frame.center.y - 0.5F);
    const Taps column =
        taps_at(Add(Mul(right, all(frame.across.x)), all(down * frame.across.y)), frame.size.x, image.size.x);
    const Taps row =
        taps_at(Sub(all(down * frame.across.x), Mul(right, all(frame.across.y))), frame.size.y, image.size.y);
    const Vector weight = Mul(column.coverage, row.coverage);
    if (AllTrue(Floats(), Eq(weight, all(0)))) {
        return {weight, weight, weight, weight};
    }
    Ink sum{all(0), all(0), all(0), all(0)};
    for (const bool lower : {false, true}) {
        const auto start =
            Mul(ConvertTo(Integers(), lower ? row.after : row.before), Set(Integers(), image.size.x));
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

/// Fills the start of `strip.bytes` with the decal as it falls on some of the strip's pixels.
void draw_decal(const DecalFrame frame, int first, int count, Strip& strip) {
    const int y = strip.start.y;
    for (int at = 0; at < count; at += float_lanes) {
        const auto store = [&](std::size_t channel, Vector value) HWY_ATTR {
            const hn::Rebind<std::uint8_t, Floats> bytes;
            StoreU(DemoteTo(bytes, ConvertTo(Integers(), Add(value, all(0.5F)))), bytes,
                   &strip.bytes[channel * Strip::stride + at]);
        };
        const Ink ink = sample_decal(frame, first + at, y);
        const Vector per_alpha = Div(all(1), Max(ink.alpha, all(1e-3F)));
        store(0, Mul(ink.red, per_alpha));
        store(1, Mul(ink.green, per_alpha));
        store(2, Mul(ink.blue, per_alpha));
        store(3, ink.alpha);
    }
}

/// The scale for load_scaled() that takes 255 to `top`.
HWY_INLINE hn::Vec<UnsignedShorts> scale_to(float top) {
    return Set(UnsignedShorts(), static_cast<std::uint16_t>(top * 256 / 255 + 0.75F));
}

HWY_INLINE Fixed load_scaled(const std::uint8_t* bytes, hn::Vec<UnsignedShorts> scale) {
    return BitCast(Shorts(),
                   MulHigh(hn::ShiftLeft<8>(PromoteTo(UnsignedShorts(), LoadU(ShortBytes(), bytes))), scale));
}

/// `alpha` is a share, and so is `ink` unless the blend is normal. With no alpha it changes no bit.
template <LayerBlend blend>
HWY_INLINE void blend_channel(std::int16_t* place, Fixed ink, Fixed alpha) {
    const Fixed below = LoadU(Shorts(), place);
    const Fixed dark = Sub(Set(Shorts(), full_share), ink);
    if constexpr (blend == LayerBlend::normal) {
        StoreU(Add(below, MulFixedPoint15(Sub(ink, below), alpha)), Shorts(), place);
    } else if constexpr (blend == LayerBlend::multiply) {
        StoreU(Sub(below, MulFixedPoint15(below, MulFixedPoint15(dark, alpha))), Shorts(), place);
    } else {
        // Overlay multiplies below a half and screens above it, and both come to this.
        const Fixed room = Min(below, Sub(Set(Shorts(), full_value), below));
        StoreU(Add(below, MulFixedPoint15(room, MulFixedPoint15(Sub(ink, dark), alpha))), Shorts(), place);
    }
}

/// A run of each channel of a layer, `stride` apart.
struct InkRuns {
    const std::uint8_t* red = nullptr;
    std::size_t stride = 0;
    const std::uint8_t* upcoming = nullptr;  // Likewise, those of the next row.
};

template <LayerBlend blend>
void blend_runs(const Stroke& stroke, const InkRuns runs, int count, std::int16_t* values) {
    constexpr float top = blend == LayerBlend::normal ? full_value : full_share;
    const auto red = scale_to(stroke.tint.r * top);
    const auto green = scale_to(stroke.tint.g * top);
    const auto blue = scale_to(stroke.tint.b * top);
    const auto opacity = scale_to(stroke.opacity * full_share);
    for (int at = 0; at < count; at += short_lanes) {
        // The processor does not foresee short runs from so many places.
        if (at % 64 == 0) {
            for (std::size_t channel = 0; channel < 4; ++channel) {
                hwy::Prefetch(runs.upcoming + channel * runs.stride + at);
            }
        }
        const std::uint8_t* ink = runs.red + at;
        Fixed alpha = load_scaled(ink + 3 * runs.stride, opacity);
        if (HWY_UNLIKELY(at + short_lanes > count)) {
            alpha = IfThenElseZero(FirstN(Shorts(), static_cast<std::size_t>(count - at)), alpha);
        }
        blend_channel<blend>(values + at, load_scaled(ink, red), alpha);
        blend_channel<blend>(values + at + Strip::stride, load_scaled(ink + runs.stride, green), alpha);
        blend_channel<blend>(values + at + 2 * Strip::stride, load_scaled(ink + 2 * runs.stride, blue), alpha);
    }
}

void paint_stroke(const Stroke& stroke, Strip& strip) {
    const int y = strip.start.y;
    const int first = std::max(stroke.box.first.x, strip.start.x);
    const int count = std::min(stroke.box.end.x, strip.start.x + strip.count) - first;
    if (count <= 0 || y < stroke.box.first.y || y >= stroke.box.end.y) {
        return;
    }
    InkRuns runs{strip.bytes.data(), Strip::stride, strip.bytes.data()};
    if (stroke.decal) {
        draw_decal(*stroke.decal, first, count, strip);
    } else {
        const Planes& image = *stroke.image;
        runs = {image.red_at(first, y), image.stride(), image.red_at(first, std::min(y + 1, stroke.box.end.y - 1))};
    }
    std::int16_t* values = &strip.values[static_cast<std::size_t>(first - strip.start.x)];
    if (stroke.blend == LayerBlend::normal) {
        blend_runs<LayerBlend::normal>(stroke, runs, count, values);
    } else if (stroke.blend == LayerBlend::multiply) {
        blend_runs<LayerBlend::multiply>(stroke, runs, count, values);
    } else {
        blend_runs<LayerBlend::overlay>(stroke, runs, count, values);
    }
}

HWY_INLINE hn::Vec<ShortBytes> rounded(const std::int16_t* values) {
    return DemoteTo(ShortBytes(), hn::ShiftRight<7>(Add(LoadU(Shorts(), values), Set(Shorts(), 64))));
}

void paint_strip(std::span<const Stroke> strokes, Strip& strip) {
    const auto count = static_cast<std::size_t>(strip.count);
    for (std::size_t run = 0; run < strip.bytes.size(); run += Strip::stride) {
        for (std::size_t at = run; at < run + count; at += short_lanes) {
            StoreU(hn::ShiftLeft<7>(PromoteTo(Shorts(), LoadU(ShortBytes(), &strip.bytes[at]))), Shorts(),
                   &strip.values[at]);
        }
    }
    for (const Stroke& stroke : strokes) {
        paint_stroke(stroke, strip);
    }
    for (std::size_t at = 0; at < count; at += short_lanes) {
        const std::int16_t* red = &strip.values[at];
        StoreInterleaved4(rounded(red), rounded(red + Strip::stride), rounded(red + 2 * Strip::stride),
                          rounded(red + 3 * Strip::stride), ShortBytes(), &strip.bytes[4 * at]);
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
