#include <likeness/io/composite.hpp>

#include "core/geometry/mesh_math.hpp"
#include "io/makehuman/rounding.hpp"
#include "io/makehuman/sorting.hpp"
#include "io/makehuman_folder.hpp"

namespace likeness::test {
namespace {

using ::testing::UnorderedElementsAre;

const Material& material_called(const Model& model, std::string_view name) {
    return *std::ranges::find(model.materials(), name, &Material::name);
}

TEST(MakeHumanItems, ASavedCharacterWearsWhatItListsByUuid) {
    const Downloads downloads;
    const Model model = downloads
                            .wearing({downloads.item("clothes/dress"), downloads.item("clothes/suit"),
                                      downloads.item("hair/afro"), downloads.item("hair/bob")})
                            .model;
    EXPECT_THAT(nodes_shown(model, saved_character(model, "clothes Two words id-SUIT\nhair afro id-bob")),
                UnorderedElementsAre("Body", "Eyes", "bodysuit", "suit", "bob"));
    std::vector<std::string> warnings;
    EXPECT_THAT(nodes_shown(model, saved_character(model, "clothes suit another-id\nproxy light id", &warnings)),
                UnorderedElementsAre("Body", "Eyes", "bodysuit"));
    EXPECT_THAT(warnings, ElementsAre(HasSubstr("keeps its own"), HasSubstr("another-id")));
}

TEST(MakeHumanItems, ClothesStackByDepthAndThenByUuid) {
    const Downloads downloads;
    const std::string hides_all = "delete_verts\n0 - 2\n";
    const Model model =
        downloads
            .wearing({downloads.item("clothes/b", hides_all), downloads.item("clothes/a", hides_all),
                      downloads.item("clothes/z", hides_all + "z_depth 5\n")})
            .model;
    Appearance look = model.default_appearance();
    const auto corners = [&](const char* name) {
        return model.visible_indices(look, imported_node(model, name))[0].size();
    };
    EXPECT_THAT((std::array{corners("b"), corners("a"), corners("z")}), ElementsAre(3, 0, 0));
    ok(look.set_part("b", "none"));
    EXPECT_THAT((std::array{corners("a"), corners("z")}), ElementsAre(3, 0));
}

TEST(MakeHumanItems, AnItemsKindDoesNotDependOnItsPath) {
    const Downloads downloads;
    downloads.item("Hair/bob");
    downloads.item("Hair/pack/deep/curls");
    downloads.item("clothes/teeth");
    const Appearance look = downloads
                                .wearing({downloads.folder / "Hair/bob/../bob/./bob.mhclo",
                                          downloads.folder / "Hair/pack/deep/curls/curls.mhclo",
                                          downloads.folder / "clothes/teeth/teeth.mhclo"})
                                .model.default_appearance();
    EXPECT_THAT(detail::names_of(look.part_slots()[0].choices), ElementsAre("bob", "curls", "none"));
    EXPECT_EQ(look.part_slots()[0].name, "hair");
    EXPECT_THAT(downloads.wearing({downloads.item("proxymeshes/light")}).warnings,
                ElementsAre(HasSubstr("replaces the body")));
}

TEST(MakeHumanItems, TexturesAreFoundAsMakeHumanFindsThemOnWindows) {
    const Downloads downloads;
    downloads.png("clothes/suit/Maps/Cloth A.png", {10, 20, 30, 255});
    downloads.png("clothes/suit/own.png", {10, 20, 30, 255});
    for (const std::string path : {R"(maps\cloth a.PNG)", "clothes/suit/Maps/Cloth A.png",
                                   "data/clothes/suit/own.png", "../suit/own.png", R"(C:\Users\someone\own.png)"}) {
        const MakeHumanImport imported =
            downloads.wearing({downloads.item("clothes/suit", "", "diffuseTexture " + path)});
        EXPECT_THAT(imported.warnings, IsEmpty()) << path;
        EXPECT_NE(material_called(imported.model, "suit").base_color_texture.image, no_index) << path;
    }
    EXPECT_THAT(downloads.wearing({downloads.item("clothes/suit", "material gone.mhmat\n")}).warnings,
                ElementsAre(HasSubstr("\"gone.mhmat\" is missing")));
}

TEST(MakeHumanItems, MaterialsFollowTheirFiles) {
    const Downloads downloads;
    downloads.png("clothes/net/d.png", {255, 255, 255, 255, 255, 255, 255, 0});
    const Model model =
        downloads
            .wearing({downloads.item("clothes/net", "",
                                     "// A comment\ntransparent yes\nbackfaceCull Enabled\ndiffuseTexture d.png\n"
                                     "normalmapTexture d.png\nnormalmapIntensity 0.25\naomapTexture d.png\n"
                                     "shaderConfig ambientOcclusion False\n"),
                      downloads.item("clothes/veil", "", "diffuseColor 1 0,5 0\nopacity 0.5\nshadeless TRUE\n")})
            .model;
    const Material& net = material_called(model, "net");
    EXPECT_EQ(net.alpha_mode, AlphaMode::mask);
    EXPECT_FALSE(net.double_sided);
    EXPECT_NE(net.normal_texture.image, no_index);
    EXPECT_EQ(net.normal_scale, 0.25F);
    EXPECT_EQ(net.occlusion_texture.image, no_index);
    const Material& veil = material_called(model, "veil");
    EXPECT_TRUE(is_near(veil.base_color, {1, 0.2159F, 0}, 1e-3F));  // sRGB's 128.
    EXPECT_TRUE(veil.base_color.a == 0.5F && veil.alpha_mode == AlphaMode::blend && veil.unlit);
}

TEST(MakeHumanItems, HairLosesItsColourToItsSlotAndAnOldPresetGetsItBack) {
    const Downloads downloads;
    downloads.png("hair/red/d.png", {160, 40, 0, 255, 0, 0, 0, 0});
    downloads.png("hair/dark/d.png", {40, 40, 40, 255});
    downloads.png("eyebrows/brow/d.png", {0, 0, 0, 255, 0, 0, 0, 0});
    const std::string textured = "diffuseTexture d.png";
    const Model model =
        downloads
            .wearing({downloads.item("hair/dark", "", textured), downloads.item("hair/red", "", textured),
                      downloads.item("eyebrows/brow", "", textured)})
            .model;
    EXPECT_EQ(material_called(model, "brow").alpha_mode, AlphaMode::blend);
    // Four fifths of white, under a tint of five fourths of what it was.
    EXPECT_THAT(ok(decode_image(model.images()[material_called(model, "red").base_color_texture.image])).rgba,
                ElementsAre(204, 204, 204, 255, 204, 204, 204, 0));
    Appearance look = model.default_appearance();
    ok(apply_preset({.colors = {{"hair", Color{}}}, .parts = {{"hair", "red"}}}, look));
    EXPECT_EQ(ok(look.color("hair")), (Color{200, 50, 0}));
}

TEST(MakeHumanItems, AVertexWithNoWeightGoesToTheRoot) {
    const Downloads downloads;
    downloads.write("clothes/suit/w.mhw", R"({"weights": {"top": [[0, 1]], "not_a_bone": [[1, 1]]}})");
    const Model model = downloads.wearing({downloads.item("clothes/suit", "vertexboneweights_file W.mhw\n")}).model;
    const Mesh& suit = mesh_of(model, imported_node(model, "suit"));
    EXPECT_EQ(model.nodes()[suit.joints[0].x].name, "top");
    EXPECT_EQ(model.nodes()[suit.joints[1].x].name, "root");
}

TEST(MakeHumanItems, CustomTargetsAreSlidersThatKeepTheSolesDown) {
    const Downloads downloads;
    downloads.write("custom/long legs.target", "0 0 -2 0\n1 0 -2 0\n");
    downloads.write("custom/ear-decr.target", "2 -1 0 0\n");
    downloads.write("custom/ear-incr.target", "2 1 0 0\n");
    downloads.write("custom/other mesh.target", "99 1 0 0\n");
    const MakeHumanImport imported = downloads.wearing({});
    EXPECT_THAT(imported.warnings, ElementsAre(HasSubstr("other mesh.target: line 1")));
    const Appearance look =
        saved_character(imported.model, "modifier custom/long legs 0.5\nmodifier custom/ear-decr 1");
    EXPECT_EQ(ok(look.shapes().get("ear")), -1);
    const std::uint32_t body = imported_node(imported.model, "Body");
    const Reference shape(mesh_of(imported.model, body), effective(look.shapes()).of_node(body).weights);
    EXPECT_NEAR(shape.positions[0].y, 0, 1e-6);
    EXPECT_NEAR(shape.positions[2].y, 1.64 + 0.1, 1e-5);
}

TEST(MakeHumanSets, ItemsAreSortedIntoPartsAndABadOneIsAWarning) {
#ifdef _WIN32
    const char* const with_colon = "clothes/a_b";  // No file can have one.
    const char* const its_file = "a_b/a_b";
#else
    const char* const with_colon = "clothes/a:b";
    const char* const its_file = "/a_b";
#endif
    const Downloads downloads;
    for (const char* item : {"clothes/female_casualsuit01", "clothes/female_casualsuit02", "loose/long_hair",
                             "teeth/set", with_colon}) {
        downloads.item(item);
    }
    downloads.write("clothes/bad/bad.mhclo", "obj_file gone.obj\nverts 0\n0\n");
    downloads.item("clothes/boots", "# author: Some One\n# license CC BY 4.0\n");
    downloads.item("again/clothes/boots", "# author: Some One\n# license CC BY 4.0\n");
    const MakeHumanSet set = downloads.all();
    EXPECT_THAT(set.credits, HasSubstr("boots: by Some One; licence: CC BY 4.0\n"));
    EXPECT_THAT(set.warnings, ElementsAre(HasSubstr("\"gone.obj\" is missing (this item is left out)")));
    std::vector<AddOn> reread;
    std::vector<std::string> files;
    for (const AddOn& add_on : set.add_ons) {
        files.push_back(add_on.part + '/' + add_on.name);
        reread.push_back({ok(parse_model(ok(write_glb(add_on.model)))).model});
    }
    EXPECT_THAT(files, UnorderedElementsAre("hair/cap", "hair/long_hair", "outfit/female_casualsuit01",
                                            "outfit/female_casualsuit02", "shoes/boots", "teeth/set", its_file));
    const Model model = ok(set.body.with(reread));
    Appearance look = model.default_appearance();
    EXPECT_THAT(nodes_shown(model, look), UnorderedElementsAre("Body", "Eyes", "bodysuit", "set"));
    ok(look.set_part("outfit", "female_casualsuit02"));
    EXPECT_THAT(nodes_shown(model, look), UnorderedElementsAre("Body", "Eyes", "female_casualsuit02", "set"));
    EXPECT_EQ(ok(look.part("outfit"))->label, "Women's casual outfit 2");
    EXPECT_EQ(
        ok(decode_image(*std::ranges::find(model.images(), ok(look.part("outfit"))->icon, &Image::name))).width,
        128);
    EXPECT_THAT(nodes_shown(model, saved_character(model, "clothes x id-boots")),
                UnorderedElementsAre("Body", "Eyes", "bodysuit", "boots", "set"));
}

TEST(MakeHumanSets, ASkinIsAChoiceThatItsToneTints) {
    const Downloads downloads;
    downloads.png("skins/textures/d.png", {92, 46, 23, 255});
    downloads.write("skins/old/old_asian_male.mhmat", "diffuseTexture ../textures/d.png\n");
    downloads.write("skins/default.mhmat", "autoBlendSkin true\n");
    const MakeHumanSet set = downloads.all();
    const Model model = ok(set.body.with(set.add_ons));
    Appearance look = saved_character(model, "skinMaterial skins/old/Old_Asian_Male.mhmat");
    EXPECT_THAT(look.part_slots()[0].choices, SizeIs(2));
    EXPECT_EQ(ok(look.part("skin"))->label, "Old Asian man");
    EXPECT_EQ(ok(look.color("skin")), (Color{100, 50, 25}));
    EXPECT_NEAR(ok(composite(model, look, 0)).pixels.rgba[0], 92, 2);
    ok(look.set_color("skin", {0, 200, 0}));
    EXPECT_NEAR(ok(composite(model, look, 0)).pixels.rgba[1], 184, 3);
}

TEST(MakeHumanSets, LabelsArePlain) {
    using detail::makehuman::plain_label;
    EXPECT_EQ(plain_label("male_elegantsuit01", "clothes"), "Men's elegant suit");
    EXPECT_EQ(plain_label("punkduck_SummerDress_2", "clothes", "punkduck"), "Summer dress");
    EXPECT_EQ(plain_label("middleage_african_female", "skins"), "Middle-aged African woman");
    EXPECT_EQ(plain_label("007", "hair"), "007");
}

TEST(MakeHumanRounding, ACoarseTubeComesNearItsCircleAndStaysClosed) {
    Mesh mesh = tube(1, 0, 1, 2);
    const std::size_t before = mesh.positions.size();
    mesh.uvs.resize(before);
    mesh.joints.resize(before);
    mesh.joint_weights.assign(before, {1, 0, 0, 0});
    // The middle of a side of a 16-gon lies 0.0192 inside its circle.
    EXPECT_THAT(detail::makehuman::round_off(mesh, [](glm::vec3) { return 0.02F; }), IsEmpty());
    EXPECT_THAT(detail::makehuman::round_off(mesh, [](glm::vec3) { return 0.01F; }), SizeIs(48));
    for (const glm::vec3& position : mesh.positions) {
        EXPECT_NEAR(std::hypot(position.x, position.z), 1, 1e-3);
    }
    const std::vector<bool> open = detail::on_open_edges(mesh.primitives[0].indices, mesh.positions.size());
    EXPECT_EQ(std::count(open.begin(), open.end(), true), 64) << "only the two rims";
}

}  // namespace
}  // namespace likeness::test
