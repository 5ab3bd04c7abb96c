#include "core/layers/paint.hpp"

#include "support/testing.hpp"

#include <hwy/targets.h>

#include <deque>

namespace likeness::test {
namespace {

using detail::Stroke;

constexpr glm::ivec2 painted_size{1061, 5};  // More than a strip, and no multiple of any vector.

std::vector<std::uint8_t> random_rgba(Random& random) {
    std::vector<std::uint8_t> rgba(std::size_t{4} * painted_size.x * painted_size.y);
    std::ranges::generate(rgba, [&] { return random.below(256); });
    return rgba;
}

/// As "Compositing and Blending Level 1" of the W3C has them.
double blended(LayerBlend blend, double below, double ink) {
    if (blend == LayerBlend::overlay) {
        return below <= 0.5 ? 2 * below * ink : 1 - 2 * (1 - below) * (1 - ink);
    }
    return blend == LayerBlend::multiply ? below * ink : ink;
}

class Painting : public ::testing::TestWithParam<std::int64_t> {
protected:
    void TearDown() override { hwy::SetSupportedTargetsForTest(0); }

    [[nodiscard]] std::vector<std::uint8_t> painted(std::span<const Stroke> strokes, std::int64_t target) const {
        hwy::SetSupportedTargetsForTest(target);
        const detail::Planes ground(ground_.data(), painted_size.x, {{0, 0}, painted_size});
        std::vector<std::uint8_t> canvas(ground_.size());
        detail::paint_layers({&ground}, strokes, ground.box(), painted_size.x, canvas.data());
        return canvas;
    }

    Random random_{3};
    std::vector<std::uint8_t> ground_ = random_rgba(random_);
};

INSTANTIATE_TEST_SUITE_P(Layers, Painting, ::testing::ValuesIn(hwy::SupportedAndGeneratedTargets()),
                         [](const auto& target) { return std::string(hwy::TargetName(target.param)); });

TEST_P(Painting, RoundingDoesNotAddUpOverNineLayers) {
    std::vector<double> expected(ground_.begin(), ground_.end());
    std::deque<detail::Planes> images;
    std::vector<Stroke> strokes;
    for (int layer = 0; layer < 9; ++layer) {
        const std::vector<std::uint8_t> rgba = random_rgba(random_);
        const detail::PixelBox box{{layer, layer % 2}, {painted_size.x - 3 * layer, painted_size.y}};
        const Stroke& stroke = strokes.emplace_back(Stroke{&images.emplace_back(rgba.data(), painted_size.x, box),
                                                           box, static_cast<LayerBlend>(layer % 3),
                                                           random_.between(0, 1), random_.vector(0.5F) + 0.5F});
        for (int i = 4 * box.first.y * painted_size.x; i < std::ssize(rgba); ++i) {
            if (const int x = i / 4 % painted_size.x; i % 4 != 3 && x >= box.first.x && x < box.end.x) {
                const double full =
                    255 * blended(stroke.blend, expected[i] / 255, rgba[i] / 255.0 * stroke.tint[i % 4]);
                expected[i] += (full - expected[i]) * rgba[i | 3] / 255 * stroke.opacity;
            }
        }
    }
    const std::vector<std::uint8_t> canvas = painted(strokes, GetParam());
    for (std::size_t i = 0; i < canvas.size(); ++i) {
        ASSERT_NEAR(canvas[i], expected[i], 0.56) << i;
    }
}

TEST_P(Painting, DecalsHaveTheSameBytesOnEveryInstructionSet) {
    detail::Texels image{{31, 7}};
    std::generate_n(std::back_inserter(image.words), 31 * 7,
                    [&] { return random_.below(1U << 16U) << 16U | random_.below(1U << 16U); });
    std::vector<Stroke> strokes;
    for (int i = 0; i < 9; ++i) {
        Stroke& stroke = strokes.emplace_back(Stroke{nullptr, {}, static_cast<LayerBlend>(i % 3), 0.9F});
        detail::place_decal(stroke, {&image, 1}, {random_.between(0, 1), 0.5F}, {random_.between(-0.3F, 0.3F), 9},
                            random_.between(0, 360), painted_size);
    }
    const std::vector<std::uint8_t> plainest = painted(strokes, hwy::SupportedAndGeneratedTargets().back());
    EXPECT_TRUE(painted(strokes, GetParam()) == plainest);
}

}  // namespace
}  // namespace likeness::test
