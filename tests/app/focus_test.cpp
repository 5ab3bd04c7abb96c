#include "editor/focus.hpp"
#include "support/layered.hpp"

namespace likeness::test {
namespace {

using FocusKind = app::Focus::Kind;

/// A post 2 m tall, with a band that it may wear at 0.5 m, and a spot of paint high on its +X side.
Model painted_post() {
    Mesh post{.name = "post",
              .positions = {{0, 0, 0.1F}, {0, 0, -0.1F}, {0, 2, -0.1F}, {0, 2, 0.1F}},
              .uvs = {{0, 1}, {1, 1}, {1, 0}, {0, 0}},
              .primitives = {{{0, 1, 2, 0, 2, 3}, Topology::triangles, 0}}};
    Mesh band = tube(0.12F, 0.45F, 0.55F, 2);
    band.name = "band";
    band.primitives[0].material = 1;
    ModelData data = data_of({post, band});
    data.materials = {{.name = "wood"}, {.name = "felt"}};
    data.images = {image_of("spot", {8, 8}, [](auto /*x*/, auto y) {
        return y == 2 ? Rgba{0, 0, 0, 255} : Rgba{};
    })};
    data.controls.parts = {{.name = "belt", .choices = {{"none"}, {"band", {"band"}}}}};
    data.controls.layers = {{.name = "spot", .material = "wood", .image = "spot"}};
    return ok(Model::create(data));
}

TEST(Focus, FindsAnItemAColourAndPaintAndNothingForWhatIsNotWorn) {
    const Model model = painted_post();
    Appearance look = model.default_appearance();
    const EffectiveWeights weights = effective(look.shapes());
    const auto find = [&](const app::Focus& focus) {
        return app::FocusFinder(model, look, focus).find({model, look, weights});
    };
    EXPECT_TRUE(find({FocusKind::part, "belt", "none"}).bounds.empty());
    EXPECT_TRUE(find({FocusKind::color, "felt"}).bounds.empty());
    EXPECT_THAT(app::colors_shown(model, look), ElementsAre("wood"));

    ok(look.set_part("belt", "band"));
    EXPECT_THAT(app::colors_shown(model, look), ElementsAre("felt", "wood"));
    EXPECT_TRUE(is_near(app::centre_of(find({FocusKind::part, "belt", "band"}).bounds), {0, 0.5F, 0}));
    EXPECT_TRUE(is_near(app::centre_of(find({FocusKind::color, "felt"}).bounds), {0, 0.5F, 0}));
    EXPECT_TRUE(find({FocusKind::color, "wood"}).is_everywhere);

    const app::FocusFinder::Region spot = find({FocusKind::layer, "spot"});
    EXPECT_TRUE(is_near(app::centre_of(spot.bounds), {0, 1.375F, 0}));
    EXPECT_NEAR(spot.yaw.value_or(0), 1.571, 0.01);
}

}  // namespace
}  // namespace likeness::test
