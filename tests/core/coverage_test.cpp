#include "support/dressed.hpp"

namespace likeness::test {
namespace {

/// Of the body's 256 faces that lie well under a garment from 0.6 to 1.4.
std::size_t skin_drawn_under(ModelData garment) {
    const Model dressed = ok(model_of(tube_body()).with(model_of(std::move(garment)), "top"));
    const Appearance look = wearing(dressed, {{"top", "top"}});
    EXPECT_EQ(faces_drawn(dressed, look, "Body", 0, 0.6F), 12 * 32);
    EXPECT_EQ(faces_drawn(dressed, look, "Body", 1.4F, 2), 12 * 32);
    EXPECT_EQ(faces_drawn(dressed, dressed.default_appearance(), "Body", 0, 2), 40 * 32);
    return faces_drawn(dressed, look, "Body", 0.8F, 1.2F);
}

TEST(Coverage, SkinGoesWhereItIsEnclosedOrComesThrough) {
    EXPECT_EQ(skin_drawn_under(tube_garment("Loose", 0.21F, 0.6F, 1.4F)), 0);
    EXPECT_EQ(skin_drawn_under(tube_garment("Tight", 0.195F, 0.6F, 1.4F)), 0);
}

TEST(Coverage, SkinStaysUnderWhatCanBeSeenThroughOrPulledAside) {
    ModelData veil = tube_garment("Veil", 0.21F, 0.6F, 1.4F);
    veil.materials[0].alpha_mode = AlphaMode::blend;
    EXPECT_EQ(skin_drawn_under(veil), 256);
    ModelData hitched = tube_garment("Skirt", 0.21F, 0.6F, 1.4F);
    add_target(hitched.meshes[0], "hitched", [](glm::vec3) { return glm::vec3(0, 0.5F, 0); });
    EXPECT_EQ(skin_drawn_under(hitched), 256);
}

TEST(Coverage, TheControlsHaveTheLastWord) {
    const auto hiding = [](const std::string& list) {
        return tube_garment("Shirt", 0.21F, 0.6F, 1.4F,
                            R"({"add_on": true, "parts": [{"name": "top", "choices": {"top": ["Shirt"]},
                                "hides": {"top": )" +
                                list + "}}]}");
    };
    EXPECT_EQ(skin_drawn_under(hiding("[]")), 256);
    // The two rings at 1 and 1.05.
    EXPECT_EQ(skin_drawn_under(hiding(R"([{"node": "Body", "vertices": [[320, 351]]}])")), 256 - 32);
    EXPECT_EQ(skin_drawn_under(hiding(R"([{"node": "Body", "vertices": [[320, 351]], "of": 999}])")), 0);
}

TEST(Coverage, ACoatHidesAShirtWhicheverWasAddedFirst) {
    std::array<AddOn, 2> items{{{model_of(tube_garment("Shirt", 0.21F, 0.6F, 1.4F)), "shirt"},
                                {model_of(tube_garment("Coat", 0.22F, 0.3F, 1.7F)), "coat"}}};
    for (int order = 0; order < 2; ++order) {
        const Model dressed = ok(model_of(tube_body()).with(items));
        const Appearance both = wearing(dressed, {{"shirt", "shirt"}, {"coat", "coat"}});
        EXPECT_EQ(faces_drawn(dressed, both, "Shirt", 0, 2), 0);
        EXPECT_EQ(faces_drawn(dressed, both, "Coat", 0, 2), 8 * 32);
        EXPECT_EQ(faces_drawn(dressed, wearing(dressed, {{"shirt", "shirt"}}), "Shirt", 0, 2), 8 * 32);
        std::swap(items[0], items[1]);
    }
}

}  // namespace
}  // namespace likeness::test
