#include <likeness/io/model_file.hpp>

#include "platform/locations.hpp"
#include "support/mannequin.hpp"

namespace likeness::test {
namespace {

class BundledInMotion : public WithRealData {};

/// At both ends of the sliders that change the legs.
void expect_soles_on_floor(const Model& model, const Clip& clip, float within) {
    for (const float end : {-1.0F, 1.0F}) {
        Appearance look = model.default_appearance();
        ok(look.shapes().set("height", end));
        ok(look.shapes().set("leg_length", end));
        for (int step = 0; step < 9; ++step) {
            const float time = duration(clip) * static_cast<float>(step) / 9;
            EXPECT_NEAR(lowest_point(model, look, pose_of(model, look, clip, time)), 0, within)
                << clip.name << " at " << time << " with " << end;
        }
    }
}

TEST(BundledCharacter, WalksOnTheFloor) {
    const Model model = ok(load_model(app::bundled_character())).model;
    expect_soles_on_floor(model, ok(library_clip("walk", model, model.default_appearance())), 0.005F);
}

TEST_F(BundledInMotion, RealWalksAndCrouchesStayOnTheFloor) {
    const Model model = ok(load_model(app::bundled_character())).model;
    for (const auto& [file, name] :
         {std::pair{"rigify/AnimationLibrary_Godot_Standard.gltf", "Crouch_Fwd_Loop"},
          std::pair{"kaykit/Mage.glb", "Walking_A"}, std::pair{"godot/player.glb", "walk"}}) {
        const Model source = ok(load_model(real_data("motion") / file)).model;
        const auto clip = std::ranges::find(source.clips(), name, &Clip::name);
        ASSERT_NE(clip, source.clips().end());
        expect_soles_on_floor(model, ok(retarget(source, *clip, model)), 0.01F);
    }
}

}  // namespace
}  // namespace likeness::test
