#include "editor/items/item.hpp"

#include <likeness/io/add_on.hpp>

#include "preset/files/files.hpp"
#include "support/testing.hpp"

namespace likeness::test {
namespace {

class DroppedItem : public ::testing::Test {
protected:
    std::filesystem::path save(const std::string& name, const ModelData& data) {
        ok(save_file(folder_ / name, ok(write_glb(ok(Model::create(data))))));
        return folder_ / name;
    }

    TemporaryFolder folder_;
    LoadedModel body_ = ok(load_model(fixture("puppet.gltf")));
    const Appearance& look_ = body_.model.default_appearance();
    ModelData plain_ = data_of({tube(0.1F, 1.8F, 2, 2, 0.5F)});
};

TEST_F(DroppedItem, IsAGltfThatSaysSoOrHasNoTargets) {
    EXPECT_FALSE(app::looks_like_item(folder_.write("broken.glb", "glTF")));
    EXPECT_FALSE(app::looks_like_item(folder_ / "missing.glb"));
    EXPECT_FALSE(app::looks_like_item(fixture("puppet.gltf")));
    EXPECT_TRUE(app::looks_like_item(save("plain.glb", plain_)));
    add_target(plain_.meshes[0], "brim", [](glm::vec3 point) { return point; });
    EXPECT_FALSE(app::looks_like_item(save("shaped.glb", plain_)));
    folder_.write("shaped.controls.json", R"({"add_on": true})");
    EXPECT_TRUE(app::looks_like_item(folder_ / "shaped.glb"));
    plain_.controls.add_on = true;
    EXPECT_TRUE(app::looks_like_item(save("stated.glb", plain_)));
}

TEST_F(DroppedItem, IsOfferedThePartThatItStatesOrThatItsNameMentions) {
    const Model plain = ok(Model::create(plain_));
    EXPECT_EQ(app::likely_part(look_, plain, "Top_Hat"), "hat");
    EXPECT_EQ(app::likely_part(look_, plain, "hatchet"), "hatchet");
    plain_.controls = {.parts = {{.name = "crown", .choices = {{"gold"}}}}, .add_on = true};
    EXPECT_EQ(app::likely_part(look_, ok(Model::create(plain_)), "Top_Hat"), "crown");
}

TEST_F(DroppedItem, TakesNoNameThatAChoiceOrAFileHas) {
    folder_.write("cone_2.glb", "");
    EXPECT_EQ(app::free_item_name(look_, "hat", "cone", folder_ / ""), "cone_3");
    EXPECT_EQ(app::free_item_name(look_, "shoes", "cone", folder_ / ""), "cone");
}

TEST_F(DroppedItem, JoinsItsPartAndItsFileDoesTheSameLater) {
    const app::FittedItem fitted = app::fit_item(body_, ok(load_add_on(save("tube.glb", plain_))), "hat", "fez");
    EXPECT_THAT(fitted.choices, ElementsAre(::testing::Pair("hat", "fez")));
    ok(save_file(folder_ / "fez.glb", fitted.file));
    const LoadedModel later = ok(load_model(fixture("puppet.gltf"), {.add_ons = {folder_ / "fez.glb"}}));
    for (const Model& model : {fitted.dressed.model, later.model}) {
        Appearance look = model.default_appearance();
        EXPECT_EQ(ok(look.part("hat"))->name, "none");
        ok(look.set_part("hat", "fez"));
        EXPECT_TRUE(model.is_visible(look, static_cast<std::uint32_t>(model.nodes().size() - 1)));
    }
}

}  // namespace
}  // namespace likeness::test
