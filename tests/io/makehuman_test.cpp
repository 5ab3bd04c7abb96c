#include <likeness/core/measure.hpp>
#include <likeness/io/makehuman.hpp>

#include "io/gltf_files.hpp"

namespace likeness::test {
namespace {

TEST(MakeHuman, RefusesWhatIsNotItsData) {
    const TemporaryFolder folder;
    EXPECT_THAT(why(import_makehuman(folder / "")), HasSubstr("no 3dobjs/base.obj"));
    const auto garment = folder.write("bad.mhclo", "obj_file a.obj\nverts 0\n99\n");
    EXPECT_THAT(why(import_makehuman(fixture("makehuman"), {{garment}})),
                HasSubstr("bad.mhclo: line 3: there is no vertex \"99\""));
    EXPECT_THAT(why(parse_mhm("version v1.2\nmodifier a/b x", "a.mhm")), HasSubstr("a.mhm: line 2"));
    EXPECT_THAT(why(parse_mhm("version v1.0.2")), HasSubstr("MakeHuman 1.0"));
    EXPECT_THAT(why(parse_mhm("hello")), HasSubstr("not a MakeHuman character"));
    EXPECT_THAT(ok(parse_mhm("modifier macrodetails/Age 0.2")).warnings, ElementsAre(HasSubstr("adult range")));
}

TEST(MakeHuman, AMiniatureImportsWithHandWorkedValues) {
    float done = 0;
    const MakeHumanImport imported =
        ok(import_makehuman(fixture("makehuman"),
                            {{fixture("makehuman/hair/cap/cap.mhclo")}, [&](float share, auto) { done = share; }}));
    EXPECT_EQ(done, 1);
    const Model model = ok(parse_model(ok(write_glb(imported.model)))).model;
    Appearance look = model.default_appearance();
    EXPECT_FALSE(look.shapes().weights().contains("asian-male-child"));
    EXPECT_EQ(look.shapes().find("nose-hump")->label + '/' + look.shapes().find("nose-hump")->group,
              "Hump/Nose features");
    EXPECT_TRUE(look.part("bodysuit")) << "hair alone would leave the figure naked";
    // By default, a sixth of each of two targets: 1.6 + (0.3 - 0.06) / 6.
    EXPECT_NEAR(measure(model, look, effective(look.shapes()))[0].meters, 1.64, 1e-5);
    EXPECT_TRUE(is_near(fit_bind_pose(model, effective(look.shapes())).world[0][3], {0, 1.64F, 0}));

    const Preset someone = ok(parse_mhm(read_text(fixture("makehuman/someone.mhm"))));
    EXPECT_EQ(someone.name, "Someone Else");
    EXPECT_THAT(ok(apply_preset(someone, look)).warnings, ElementsAre(HasSubstr("genitals/unknown")));
    const EffectiveWeights weights = effective(look.shapes());
    EXPECT_NEAR(measure(model, look, weights)[0].meters, 1.9, 1e-5);
    EXPECT_TRUE(is_near(fit_bind_pose(model, weights).world[0][3], {0, 1.9F, -0.025F}));
    // The cap's tip is 1 unit above the top, scaled by 19 / 8.
    EXPECT_TRUE(
        is_near(Reference(mesh_of(model, 4), weights.of_node(4).weights).positions[2], {0, 2.1375F, -0.025F}));
    EXPECT_EQ(mesh_of(model, 2).joint_weights[2], glm::vec4(0.75F, 0.25F, 0, 0));
    ok(look.set_part("hair", "cap"));
    EXPECT_THAT(model.visible_indices(look, 2)[0], ElementsAre(0, 2, 3));
}

}  // namespace
}  // namespace likeness::test
