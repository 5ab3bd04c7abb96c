#include "core/support/refusal.hpp"
#include "editor/gallery_files.hpp"
#include "editor/variations.hpp"
#include "support/testing.hpp"

#include <set>

namespace likeness::test {
namespace {

class GalleryFiles : public ::testing::Test {
protected:
    TemporaryFolder folder_;
    std::filesystem::path file_ = folder_.write("Ada.json", R"({"name": "Ada", "parameters": {"tail": 0.5}})");
    Preset ada_ = ok(load_preset(file_));
};

TEST_F(GalleryFiles, RenamingMovesTheFileAndKeepsTheLook) {
    EXPECT_EQ(app::rename_look(file_, ada_, " Dr. A/B "), folder_ / "Dr_ A_B.json");
    const Preset renamed = ok(load_preset(folder_ / "Dr_ A_B.json"));
    EXPECT_EQ(renamed.name, "Dr. A/B");
    EXPECT_EQ(renamed.parameters.at(0).value, 0.5F);
    EXPECT_FALSE(std::filesystem::exists(file_));
}

TEST_F(GalleryFiles, RenamingLosesNothing) {
    const auto other = folder_.write("Bo.json", "{}");
    EXPECT_EQ(why(detail::guarded([&] { app::rename_look(file_, ada_, "Bo"); })), "Another look has that name.");
    EXPECT_EQ(why(detail::guarded([&] { app::rename_look(file_, ada_, " "); })), "Give it a name.");
    EXPECT_EQ(read_text(other), "{}");
    EXPECT_EQ(ok(load_preset(app::rename_look(file_, ada_, "Ada"))).name, "Ada");
}

TEST_F(GalleryFiles, EachCopyHasANameOfItsOwn) {
    EXPECT_EQ(app::duplicate_look(file_.parent_path(), ada_), "Ada copy");
    EXPECT_EQ(app::duplicate_look(file_.parent_path(), ada_), "Ada copy 2");
    app::delete_look(file_);
    EXPECT_FALSE(std::filesystem::exists(file_));
    EXPECT_EQ(ok(load_preset(folder_ / "Ada copy 2.json")).parameters.at(0).value, 0.5F);
}

Appearance person_with(float eye, Color skin) {
    Appearance look = ok(Appearance::create(shapes_of({"eye_large", "eye_small", "nose_wide", "nose_narrow"}),
                                            {.colors = {{.name = "skin", .palette = {{1, 1, 1}, {2, 2, 2}}}}}));
    ok(look.shapes().set("eye", eye));
    ok(look.set_color("skin", skin));
    return look;
}

TEST(Variations, AreNineThatDifferStayNearAndKeepTheStyleAndTheLocks) {
    std::set<float> eyes;
    for (const Appearance& look :
         app::looks_like(person_with(0.7F, {9, 9, 9}), {.distance = 0.25F, .locks = {"nose"}}, 1)) {
        eyes.insert(ok(look.shapes().get("eye")));
        EXPECT_EQ(ok(look.shapes().get("nose")), 0);
        EXPECT_EQ(ok(look.color("skin")), (Color{9, 9, 9}));
    }
    EXPECT_EQ(eyes.size(), 9U);
    EXPECT_THAT(*eyes.begin(), ::testing::AllOf(::testing::Gt(0.35F), ::testing::Lt(0.7F)));
    EXPECT_GT(*eyes.rbegin(), 0.7F);
}

TEST(Variations, ChildrenTakeAfterBothParents) {
    std::set<int> skins;
    for (const Appearance& child : app::children_of(person_with(1, {7, 7, 7}), person_with(-1, {9, 9, 9}), 1)) {
        skins.insert(ok(child.color("skin")).red);
    }
    EXPECT_THAT(skins, ElementsAre(7, 9));
}

}  // namespace
}  // namespace likeness::test
