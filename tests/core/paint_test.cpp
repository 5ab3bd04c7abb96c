#include "core/layers/paint.hpp"

#include "support/testing.hpp"

#include <hwy/targets.h>

namespace likeness::test {
namespace {

using detail::Stroke;
using detail::Texels;

Texels random_texels(Random& random, const detail::PixelBox& box) {
    Texels texels{box};
    std::generate_n(std::back_inserter(texels.words), texels.size().x * texels.size().y + Texels::padding,
                    [&] { return random.below(1U << 16U) << 16U | random.below(1U << 16U); });
    return texels;
}

/// As "Compositing and Blending Level 1" of the W3C has them.
double blended(LayerBlend blend, double below, double ink) {
    if (blend == LayerBlend::overlay) {
        return below <= 0.5 ? 2 * below * ink : 1 - 2 * (1 - below) * (1 - ink);
    }
    return blend == LayerBlend::multiply ? below * ink : ink;
}

double channel_of(const Texels& texels, int x, int y, int channel) {
    return (*texels.at(x, y) >> (8 * channel) & 255U) / 255.0;
}

class Painting : public ::testing::TestWithParam<std::int64_t> {
protected:
    void TearDown() override { hwy::SetSupportedTargetsForTest(0); }

    [[nodiscard]] std::vector<std::uint8_t> painted(std::span<const Stroke> strokes, std::int64_t target) const {
        hwy::SetSupportedTargetsForTest(target);
        std::vector<std::uint8_t> canvas(4 * static_cast<std::size_t>(size.x * size.y));
        detail::paint_layers({&ground_}, strokes, ground_.box, size.x, canvas.data());
        return canvas;
    }

    static constexpr glm::ivec2 size{1061, 5};  // More than a strip, and no multiple of any vector.
    Random random_{3};
    Texels ground_ = random_texels(random_, {{0, 0}, size});
};

INSTANTIATE_TEST_SUITE_P(Layers, Painting, ::testing::ValuesIn(hwy::SupportedAndGeneratedTargets()),
                         [](const auto& target) { return std::string(hwy::TargetName(target.param)); });

TEST_P(Painting, NineLayersAreRoundedOnce) {
    std::vector<Texels> images;
    std::vector<Stroke> strokes;
    images.reserve(9);
    for (int i = 0; i < 9; ++i) {
        const Texels& image = images.emplace_back(random_texels(random_, {{i, i % 2}, {size.x - 3 * i, size.y}}));
        strokes.push_back({&image, image.box, static_cast<LayerBlend>(i % 3), random_.between(0, 1),
                           random_.vector(0.5F) + 0.5F});
    }
    const std::vector<std::uint8_t> canvas = painted(strokes, GetParam());
    for (int i = 0; i < std::ssize(canvas); ++i) {
        const int x = i / 4 % size.x;
        const int y = i / 4 / size.x;
        double value = channel_of(ground_, x, y, i % 4);
        for (const auto& [image, box, blend, opacity, tint, decal] : strokes) {
            if (i % 4 != 3 && x >= box.first.x && x < box.end.x && y >= box.first.y) {
                const double ink = channel_of(*image, x, y, i % 4) * tint[i % 4];
                value += (blended(blend, value, ink) - value) * channel_of(*image, x, y, 3) * opacity;
            }
        }
        ASSERT_NEAR(canvas[i], 255 * value, 0.501) << x << ", " << y;
    }
}

TEST_P(Painting, DecalsHaveTheSameBytesOnEveryInstructionSet) {
    const Texels image = random_texels(random_, {{0, 0}, {31, 7}});
    std::vector<Stroke> strokes;
    for (int i = 0; i < 9; ++i) {
        Stroke& stroke = strokes.emplace_back(Stroke{&image, {}, static_cast<LayerBlend>(i % 3), 0.9F});
        detail::place_decal(stroke, {&image, 1}, {random_.between(0, 1), 0.5F}, {random_.between(-0.3F, 0.3F), 9},
                            random_.between(0, 360), size);
    }
    const std::vector<std::uint8_t> plainest = painted(strokes, hwy::SupportedAndGeneratedTargets().back());
    EXPECT_TRUE(painted(strokes, GetParam()) == plainest);
}

}  // namespace
}  // namespace likeness::test
