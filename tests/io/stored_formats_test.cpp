#include <likeness/preset/rules_file.hpp>
#include <likeness/preset/share_code.hpp>

#include "io/gltf_files.hpp"

// What users stored with each version must open whole in every release. These fixtures never change.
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
    // The values below are read from puppet.gltf.
    ASSERT_THAT(packed.nodes(), SizeIs(4));
    EXPECT_EQ(packed.nodes()[3].name, "waist");
    EXPECT_EQ(packed.nodes()[3].parent, 2);
    EXPECT_EQ(packed.nodes()[3].transform[3], glm::vec4(0, 1, 0, 1));
    EXPECT_THAT(packed.skins()[0].joints, ElementsAre(2, 3));
    EXPECT_EQ(packed.skins()[0].inverse_binds[1][3], glm::vec4(0, -1, 0, 1));
    const Mesh& body = mesh_of(packed);
    EXPECT_EQ(body.positions[5], glm::vec3(1, 2, 0));
    EXPECT_EQ(body.normals[5], glm::vec3(0, 0, 1));
    EXPECT_EQ(body.joints[5].x, 1);
    EXPECT_THAT(body.primitives[0].indices, SizeIs(12));
    EXPECT_EQ(body.targets[1].name, "eye_small");
    EXPECT_THAT(body.targets[1].vertices, ElementsAre(4));
    EXPECT_THAT(body.targets[1].positions, ElementsAre(glm::vec3(0, 0, -0.25F)));
    EXPECT_EQ(packed.materials()[0].base_color, glm::vec4(0.5F, 0.25F, 0.125F, 1));
    EXPECT_EQ(packed.materials()[0].metallic, 0);
    EXPECT_EQ(packed.clips()[1].name, "lean");
    EXPECT_EQ(packed.clips()[0].tracks[3].target, "blink");
    EXPECT_EQ(evaluate(packed.clips()[0].tracks[3], 0.5F), 0.5F);
    EXPECT_EQ(packed.controls().joints[0].offsets[0].offset, glm::vec3(0, 0.5F, 0));
    EXPECT_THAT(packed.controls().measurements[0].vertices, ElementsAre(0, 2));
    EXPECT_FALSE(packed.faces_backward());
}

// The values are read from stick.gltf.
TEST(VersionTwo, AControlsFileAndAPackedModelStillOpen) {
    const Model packed = ok(load_model(fixture("version2/stick.likeness"))).model;
    for (const Model& model :
         {packed, ok(load_model(fixture("stick.gltf"), {fixture("version2/humanoid.controls.json")})).model}) {
        EXPECT_EQ(model.humanoid()[HumanBone::neck], 2);
        EXPECT_EQ(model.humanoid()[HumanBone::head], std::nullopt);
        EXPECT_EQ(model.humanoid()[HumanBone::right_foot], 14);
    }
    ASSERT_THAT(packed.clips()[1].joints, SizeIs(1));
    const JointTrack& glide = packed.clips()[1].joints[0];
    EXPECT_EQ(glide.node, 0);
    EXPECT_EQ(glide.channel, JointChannel::translation);
    EXPECT_THAT(glide.times, ElementsAre(0, 2));
    EXPECT_THAT(glide.values, ElementsAre(glm::vec4(0, 1, 0, 0), glm::vec4(0, 1, 1, 0)));
}

TEST(VersionTwo, AShortCodeRulesAndTheirMarkInControlsStillOpen) {
    const Model model = ok(load_model(fixture("puppet.gltf"))).model;
    Appearance look = model.default_appearance();
    const Preset mara = ok(parse_share_code(read_text(fixture("version2/puppet.short-code.txt")), look));
    expect_mara(model, mara);

    ok(apply_preset(mara, look));
    ok(sanitize(look, ok(load_rules(fixture("version2/puppet.rules.json")))));
    EXPECT_EQ(ok(look.shapes().get("eye")), 0.5F);
    EXPECT_EQ(ok(look.shapes().get("blink")), 0.75F);
    EXPECT_EQ(ok(look.color("skin")), (Color{0x10, 0x20, 0x30}));
    EXPECT_FALSE(model.is_visible(look, 1));

    const Model marked =
        ok(load_model(fixture("puppet.gltf"), {fixture("version2/inherited.controls.json")})).model;
    EXPECT_FALSE(
        ok(parse_model(ok(pack_model(marked)))).model.default_appearance().shapes().find("eye")->inherited);
}

}  // namespace
}  // namespace likeness::test
