#include <likeness/preset/share_code.hpp>

#include "io/gltf_files.hpp"

// What users stored with version 1 must open whole in every release. These fixtures never change.
namespace likeness::test {
namespace {

void expect_mara(const Model& model, const Preset& preset) {
    Appearance look = model.default_appearance();
    ok(apply_preset(preset, look));
    EXPECT_THAT(list(effective(look.shapes()).of_node(0).weights), ElementsAre(1, 0.5F, 0.1F, 0, 0, 0.5F));
    EXPECT_EQ(ok(look.color("skin")), (Color{0xc6, 0x86, 0x42}));
    EXPECT_TRUE(model.is_visible(look, 1));
}

TEST(VersionOne, APresetAndAShareCodeStillOpen) {
    const Model model = ok(puppet().load()).model;
    expect_mara(model, ok(load_preset(fixture("version1/puppet.preset.json"))));
    expect_mara(model,
                ok(parse_share_code(read_text(fixture("version1/puppet.code.txt")), model.default_appearance())));
}

TEST(VersionOne, AControlsFileStillOpens) {
    const Model model = ok(load_model(fixture("puppet.gltf"), {fixture("version1/every-key.controls.json")})).model;
    EXPECT_THAT(list(model.default_appearance().shapes().names()),
                ElementsAre("cat", "dog", "age", "eye_size", "tall", "blink"));
    EXPECT_EQ(from_linear(model.base_color(model.default_appearance(), 0)), (Color{0x8d, 0x55, 0x24}));
}

TEST(VersionOne, APackedModelStillOpensWithAllThatItsGltfHolds) {
    const Model packed = ok(load_model(fixture("version1/puppet.likeness"))).model;
    expect_mara(packed, ok(load_preset(fixture("version1/puppet.preset.json"))));
    EXPECT_EQ(ok(write_glb(packed)), ok(write_glb(ok(puppet().load()).model)));
}

}  // namespace
}  // namespace likeness::test
