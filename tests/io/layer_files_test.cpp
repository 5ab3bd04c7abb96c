#include "io/gltf_files.hpp"
#include "support/layered.hpp"

namespace likeness::test {
namespace {

constexpr std::string_view lipstick_controls = R"({
    "parameters": [{"name": "lipstick", "default": 1}],
    "colors": [{"name": "skin", "materials": ["Skin"]}, {"name": "lips", "default": "#f00"}, {"name": "spare", "follows": "lips"}],
    "layers": [{"name": "lipstick", "material": "Skin", "image": "lips", "opacity": "lipstick", "color": "lips"}]})";

/// White on the left, and clear on the right.
Image lips_image() {
    return image_of("lips", {2, 2}, [](auto x, auto) { return Rgba{255, 255, 255, x == 0 ? 255 : 0}; });
}

ModelData lipstick_data() {
    return layered_data({flat_image("base", 2, {255, 255, 255, 255}), lips_image()}, lipstick_controls);
}

Appearance green_look(const Model& model) {
    Appearance look = model.default_appearance();
    ok(look.set_color("skin", {0, 255, 0}));
    return look;
}

void expect_red_on_green(const Pixels& pixels) {
    EXPECT_EQ(pixel_at(pixels, 0, 1), (Rgba{255, 0, 0, 255}));
    EXPECT_EQ(pixel_at(pixels, 1, 1), (Rgba{0, 255, 0, 255}));
}

/// A triangle with lipstick. Its textures are its base, a black one, and a thumbnail.
HandMadeGltf lipstick_gltf() {
    HandMadeGltf gltf;
    gltf.primitive()["attributes"]["TEXCOORD_0"] = gltf.floats({0, 0, 1, 0, 0, 1}, 2);
    gltf.primitive()["material"] = 0;
    for (const Image& image : {lips_image(), flat_image("base", 2, {255, 255, 255, 255}),
                               flat_image("black", 2, {0, 0, 0, 255}), flat_image("thumbnail", 1, {})}) {
        gltf.json["images"].push_back({{"name", image.name}, {"uri", HandMadeGltf::data_uri(image.bytes)}});
    }
    gltf.json["textures"] = Json::parse(R"([{"source": 1}, {"source": 2}, {"source": 3}])");
    gltf.json["materials"] =
        Json::parse(R"([{"name": "Skin", "pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}])");
    gltf.json["extras"]["likeness"] = Json::parse(lipstick_controls);
    return gltf;
}

struct BakedGreen {
    explicit BakedGreen(const LoadedModel& loaded, const BakeOptions& options = {})
        : glb(ok(bake(loaded, green_look(loaded.model), options))),
          json(json_of_glb(glb)),
          model(ok(parse_model(glb)).model) {}

    [[nodiscard]] const Image& image_of_texture(std::size_t texture) const {
        return model.images()[json["textures"][texture]["source"].get<std::size_t>()];
    }

    std::vector<std::byte> glb;
    Json json;
    Model model;
};

TEST(LayerFiles, GlbAndPackedFilesKeepThemLive) {
    const Model model = ok(Model::create(lipstick_data()));
    for (const auto& bytes : {ok(write_glb(model)), ok(pack_model(model))}) {
        const LoadedModel loaded = ok(parse_model(bytes));
        EXPECT_THAT(loaded.warnings, IsEmpty());
        expect_red_on_green(ok(composite(loaded.model, green_look(loaded.model), 0)).pixels);
    }
}

TEST(LayerFiles, ABakePaintsThemInAndLeavesNothingOfThem) {
    ModelData data = lipstick_data();
    data.materials[0].base_color_texture = {.image = 0, .uv_set = 1, .wrap_u = Wrap::mirror, .offset = {0.5F, 0}};
    data.meshes[0].second_uvs = data.meshes[0].uvs;
    std::vector<std::string> warnings;
    const BakedGreen baked(ok(parse_model(ok(write_glb(ok(Model::create(data)))))),
                           {.keep = {"lip*"}, .warnings = &warnings});
    EXPECT_THAT(warnings, ElementsAre(HasSubstr("\"lipstick\" cannot stay live")));
    ASSERT_THAT(baked.model.images(), SizeIs(1));
    expect_red_on_green(ok(decode_image(baked.model.images()[0])));
    const Material& material = baked.model.materials()[0];
    EXPECT_EQ(material.base_color, glm::vec4(1));
    EXPECT_EQ(material.base_color_texture.uv_set, 1);
    EXPECT_EQ(material.base_color_texture.wrap_u, Wrap::mirror);
    EXPECT_EQ(material.base_color_texture.offset, glm::vec2(0.5F, 0));
    EXPECT_EQ(
        baked.json["extras"]["likeness"],
        Json::parse(
            R"({"format": "likeness-controls", "version": 1, "colors": [{"name": "spare", "materials": []}]})"));
}

TEST(LayerFiles, ABakeLeavesASharedTextureToOthersAndABareMaterialAsItWas) {
    HandMadeGltf gltf = lipstick_gltf();
    gltf.json["materials"].push_back(Json::parse(R"({"name": "Nails", "emissiveTexture": {"index": 0}})"));
    const BakedGreen shared(ok(gltf.load()));
    EXPECT_EQ(shared.model.images()[shared.model.materials()[1].emissive_texture.image].name, "base");

    gltf.json["extras"]["likeness"]["parameters"][0]["default"] = 0;
    const BakedGreen bare(ok(gltf.load()));
    EXPECT_EQ(bare.model.images()[bare.model.materials()[0].base_color_texture.image].name, "base");
    EXPECT_EQ(bare.model.materials()[0].base_color, glm::vec4(0, 1, 0, 1));
    EXPECT_THAT(bare.model.images(), SizeIs(3));
}

TEST(LayerFiles, ABakePaintsTheShadeOfVrm0) {
    HandMadeGltf gltf = lipstick_gltf();
    gltf.json["extensions"]["VRM"] =
        Json::parse(R"({"meta": {"texture": 2}, "materialProperties": [{"name": "Skin", "shader": "VRM/MToon",
        "vectorProperties": {"_Color": [1, 1, 1, 1]}, "textureProperties": {"_MainTex": 0, "_ShadeTexture": 0}}]})");
    const BakedGreen baked(ok(gltf.load()));
    const Json& vrm = baked.json["extensions"]["VRM"];
    const Json& textures = vrm["materialProperties"][0]["textureProperties"];
    expect_red_on_green(ok(decode_image(baked.image_of_texture(textures["_MainTex"]))));
    EXPECT_EQ(textures["_ShadeTexture"], textures["_MainTex"]);
    EXPECT_EQ(vrm["materialProperties"][0]["vectorProperties"]["_Color"][0], 1);
    EXPECT_EQ(baked.image_of_texture(vrm["meta"]["texture"]).name, "thumbnail");
}

TEST(LayerFiles, ABakePaintsAShadeTextureOfItsOwnInVrm1) {
    HandMadeGltf gltf = lipstick_gltf();
    gltf.json["extensions"]["VRMC_vrm"]["meta"]["thumbnailImage"] = 3;
    gltf.json["materials"][0]["extensions"]["VRMC_materials_mtoon"] =
        Json::parse(R"({"shadeColorFactor": [0.5, 0.5, 0.5], "shadeMultiplyTexture": {"index": 1}})");
    const BakedGreen baked(ok(gltf.load()));
    const Json& mtoon = baked.json["materials"][0]["extensions"]["VRMC_materials_mtoon"];
    const Pixels shade = ok(decode_image(baked.image_of_texture(mtoon["shadeMultiplyTexture"]["index"])));
    EXPECT_EQ(pixel_at(shade, 0, 0), (Rgba{255, 0, 0, 255}));
    EXPECT_EQ(pixel_at(shade, 1, 0), (Rgba{0, 0, 0, 255}));
    EXPECT_EQ(mtoon["shadeColorFactor"], Json::parse("[0.5, 0.5, 0.5]"));
    EXPECT_EQ(
        baked.model.images()[baked.json["extensions"]["VRMC_vrm"]["meta"]["thumbnailImage"].get<std::size_t>()]
            .name,
        "thumbnail");
}

TEST(LayerFiles, ABakeRefusesATextureThatItCannotRead) {
    HandMadeGltf gltf = lipstick_gltf();
    gltf.json["textures"][0] = Json::parse(R"({"extensions": {"KHR_texture_basisu": {"source": 1}}})");
    const LoadedModel loaded = ok(gltf.load());
    EXPECT_THAT(why(bake(loaded, loaded.model.default_appearance())),
                HasSubstr("cannot be painted over its texture"));
}

}  // namespace
}  // namespace likeness::test
