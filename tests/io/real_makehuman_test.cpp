#include <likeness/core/faces.hpp>
#include <likeness/core/measure.hpp>
#include <likeness/core/variation.hpp>
#include <likeness/io/composite.hpp>
#include <likeness/io/export.hpp>

#include "io/makehuman_folder.hpp"

namespace likeness::test {
namespace {

/// These take minutes without optimisation, so the sanitizer presets leave them out.
class LargeRealModelsOfMakeHuman : public WithRealData {
protected:
#ifdef _WIN32
    void SetUp() override { GTEST_SKIP() << "Wine has no tar; ports/windows.sh imports the same data"; }
#endif

    std::filesystem::path unpacked() {
        const std::string command =
            "tar -xf '" + real_data("makehuman/data.tar.xz").string() + "' -C '" + (folder_ / "").string() + "'";
        EXPECT_EQ(std::system(command.c_str()), 0);
        return folder_ / "";
    }

private:
    TemporaryFolder folder_;
};

void expect_makehumans_result(const Model& model, const Json& expected) {
    glm::vec3 lift(0);
    const auto in_metres = [&](const Json& point) {
        return glm::vec3(point[0], point[1], point[2]) / 10.0F + lift;
    };
    Preset preset;
    for (const auto& [name, value] : expected["sliders"].items()) {
        preset.parameters.push_back({name, value});
    }
    Appearance look = model.default_appearance();
    EXPECT_THAT(ok(apply_preset(preset, look)).warnings, IsEmpty());
    const EffectiveWeights weights = effective(look.shapes());
    std::map<std::string, float> stated;
    for (const auto& [path, weight] : expected["weights"].items()) {
        stated[path.substr(path.rfind('/') + 1)] = weight;
    }
    const std::size_t body = imported_node(model, "Body");
    for (std::size_t i = 0; i < mesh_of(model, body).targets.size(); ++i) {
        EXPECT_NEAR(weights.of_node(body).weights[i], stated[mesh_of(model, body).targets[i].name], 1e-5);
    }
    const Reference shape(mesh_of(model, body), weights.of_node(body).weights);
    // MakeHuman's origin is at the hips. Here every character stands on the floor.
    lift.y = static_cast<float>(shape.positions[0].y) - in_metres(expected["vertices"]["0"]).y;
    EXPECT_NEAR(std::ranges::min(shape.positions, {}, [](const glm::dvec3& point) { return point.y; }).y, 0, 0.003);
    for (const auto& [vertex, point] : expected["vertices"].items()) {
        EXPECT_TRUE(is_near(shape.positions[std::stoul(vertex)], in_metres(point), 1e-4F));
    }
    const std::size_t eyes = imported_node(model, "Eyes");
    EXPECT_TRUE(is_near(Reference(mesh_of(model, eyes), weights.of_node(eyes).weights).positions[0],
                        in_metres(expected["eye_proxy_vertex0"]), 1e-4F));
    const BindPose pose = fit_bind_pose(model, weights);
    const Json& arm = expected["upperarm01_L_rest"];
    EXPECT_TRUE(is_near(pose.world[imported_node(model, "head")][3], in_metres(expected["head_joint"]), 1e-4F));
    EXPECT_TRUE(is_near(pose.world[imported_node(model, "upperarm01.L")][3],
                        in_metres({arm[0][3], arm[1][3], arm[2][3]}), 1e-4F));
    for (int axis = 0; axis < 3 && preset.parameters.empty(); ++axis) {
        EXPECT_TRUE(is_near(pose.world[imported_node(model, "upperarm01.L")][axis],
                            {arm[0][axis], arm[1][axis], arm[2][axis]}, 1e-3F));
    }
    EXPECT_NEAR(measure(model, look, weights)[0].meters * 100, expected["height_cm"].get<double>(), 0.01);
}

void expect_only_the_iris_tinted(const Model& model) {
    const std::uint32_t material = mesh_of(model, imported_node(model, "Eyes")).primitives[0].material;
    Appearance look = model.default_appearance();
    const Composite brown = ok(composite(model, look, material));
    ok(look.set_color("eyes", {0, 0, 255}));
    const Composite blue = ok(composite(model, look, material));
    // In MakeHuman's texture of 1024 pixels, one eye is centred at (724, 306), and its iris is 118 in radius.
    const auto texel = [](const Composite& eyes, std::size_t x) {
        return list(std::span(eyes.pixels.rgba).subspan(4 * (std::size_t{306} * 1024 + x), 3));
    };
    EXPECT_EQ(texel(blue, 724 + 160), texel(brown, 724 + 160));
    EXPECT_THAT(texel(blue, 724 + 80), ElementsAre(0, 0, ::testing::Gt(120)));
    EXPECT_EQ(blue.base_color, glm::vec4(1));
}

TEST_F(LargeRealModelsOfMakeHuman, ABareCheckoutMatchesItsOwnResultsAndIsAPerson) {
    const MakeHumanImport imported = ok(import_makehuman(unpacked()));
    const Model& model = imported.model;
    const Json expected = Json::parse(read_text(real_data("makehuman/expected.json")));
    ASSERT_EQ(expected.size(), 7);
    for (const auto& [name, character] : expected.items()) {
        SCOPED_TRACE(name);
        expect_makehumans_result(model, character);
    }
    expect_only_the_iris_tinted(model);
    for (const std::string_view viseme : viseme_names()) {
        EXPECT_TRUE(binds(model.default_appearance().shapes(), viseme)) << viseme;
    }
    Appearance look = model.default_appearance();
    EXPECT_THAT(ok(apply_preset(ok(load_preset(fixture("version1/makehuman.preset.json"))), look)).warnings,
                IsEmpty());
    EXPECT_NE(ok(look.color("eyes")), Color{}) << "white meant the eyes as they came";
}

/// How far a target of a node moves its furthest vertex.
float reach_of(const Model& model, std::string_view node, std::string_view target) {
    const Mesh& mesh = mesh_of(model, imported_node(model, node));
    float reach = 0;
    for (const glm::vec3& move : std::ranges::find(mesh.targets, target, &MorphTarget::name)->positions) {
        reach = std::max(reach, glm::length(move));
    }
    return reach;
}

void expect_a_street(const Model& model) {
    std::map<std::string, int> counts;
    for (std::uint64_t seed = 0; seed < 200; ++seed) {
        const Appearance look = ok(randomize(model.default_appearance(), {.seed = seed}));
        const auto worn = [&](const char* part) { return ok(look.part(part))->name; };
        const bool is_woman = ok(look.shapes().get("Gender")) < 0.5F;
        EXPECT_GE(ok(look.shapes().get("Age")), 0.5F);
        EXPECT_TRUE(worn("outfit") != "none" || (worn("top") != "none" && worn("bottom") != "none")) << seed;
        EXPECT_EQ(worn(is_woman ? "facial_hair" : "makeup"), "none") << seed;
        EXPECT_EQ(worn("teeth") + worn("tongue") + worn("eyelashes"), "teeth_basetongue01eyelashes01");
        for (const std::string& trait : {std::string(is_woman ? "women" : "men"), "hair " + worn("hair"),
                                         std::string(ok(look.color("skin")).green < 110 ? "dark" : "light")}) {
            ++counts[trait];
        }
    }
    EXPECT_GT(std::min({counts["women"], counts["men"], counts["dark"], counts["light"]}), 35);
    EXPECT_GT(counts.size(), 4 + 8) << "hair styles";
    EXPECT_FALSE(counts.contains("hair ponytail01")) << "its texture is missing";
}

TEST_F(LargeRealModelsOfMakeHuman, WithItsPacksItMakesAStreetOfPeopleWhoExportSmall) {
    const MakeHumanSet set = ok(import_makehuman_set(unpacked(), {.more_folders = {real_data("makehuman/more")}}));
    std::vector<std::string> warnings;
    const Model model = ok(set.body.with(set.add_ons, &warnings));
    EXPECT_THAT(warnings, IsEmpty());
    std::map<std::string, std::string> parts;
    for (const AddOn& add_on : set.add_ons) {
        parts[add_on.name] = add_on.part;
    }
    EXPECT_EQ(parts["male_elegantsuit01"] + parts["female_casualsuit01"] + parts["shoes03"], "outfitoutfitshoes");
    expect_a_street(model);
    EXPECT_GT(reach_of(model, "teeth_base", "jawOpen"), 0.02F);
    EXPECT_GT(reach_of(model, "tongue01.2", "tongueOut"), 0.01F);
    EXPECT_GT(reach_of(model, "eyelashes01", "eyeBlinkLeft"), 0.005F);
    EXPECT_EQ(reach_of(model, "teeth_base", "eyeBlinkLeft"), 0);

    Appearance look = model.default_appearance();
    EXPECT_THAT(ok(apply_preset(ok(load_preset(fixture("version1/makehuman.preset.json"))), look)).warnings,
                IsEmpty());
    ASSERT_EQ(set.presets.size(), 8);
    for (const Preset& preset : set.presets) {
        EXPECT_THAT(ok(apply_preset(preset, look)).warnings, IsEmpty());
    }
    // The heaviest look: every texture is a photograph.
    for (const auto& [part, choice] :
         {std::pair("skin", "young_african_male"), {"hair", "short04"}, {"outfit", "female_casualsuit01"}}) {
        ok(look.set_part(part, choice));
    }
    EXPECT_LT(ok(export_character({model}, look)).bytes.size(), 7'500'000);
}

}  // namespace
}  // namespace likeness::test
