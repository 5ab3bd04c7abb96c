#include <likeness/preset/share_code.hpp>

#include "support/testing.hpp"

namespace likeness::test {
namespace {

/// A model whose makers go on working on it.
class AnOldCode : public ::testing::Test {
protected:
    [[nodiscard]] Appearance defaults() const {
        Mesh mesh = tube(1, 0, 1, 2);
        for (const std::string& name : targets_) {
            mesh.targets.push_back({name});
        }
        ModelData data = data_of({mesh});
        data.materials = materials_;
        data.controls = controls_;
        return ok(Model::create(data)).default_appearance();
    }

    void SetUp() override {
        Appearance look = defaults();
        ok(look.shapes().set_all(std::vector<NamedValue>{{"age", 0.75F}, {"nose", -0.5F}, {"tail", 1}}));
        ok(look.set_color("skin", {1, 2, 3}));
        code_ = ok(make_share_code(look));
    }

    std::vector<std::string> warnings() {
        look_ = defaults();
        return ok(apply_preset(ok(parse_share_code(code_, look_)), look_)).warnings;
    }

    std::vector<std::string> targets_{"nose_narrow", "nose_wide", "tail", "belly", "ears"};
    std::vector<Material> materials_{{"Skin"}, {"Teeth"}};
    Controls controls_{
        .parameters = {{.name = "age", .default_value = 0.5F}, {.name = "tail", .default_value = 0.25F}},
        .colors = {{.name = "skin", .materials = {"Skin"}}},
        .parts = {{.name = "hair", .choices = {{"bob"}, {"none"}}}}};
    std::string code_;
    Appearance look_;
};

TEST_F(AnOldCode, GivesNoWarningAfterTheModelGainsSlidersColoursAndParts) {
    targets_.insert(targets_.end(), {"wings", "horns"});
    materials_.insert(materials_.end(), {{"Felt"}, {"Brass"}});
    controls_.parameters.insert(
        controls_.parameters.end(),
        {{.name = "mood", .default_value = 0.5F}, {"luck"}, {.name = "horns", .default_value = 1}});
    controls_.colors.push_back({.name = "felt", .materials = {"Felt"}});
    controls_.parts.push_back({.name = "hat", .choices = {{"none"}, {"fez"}}});
    EXPECT_THAT(warnings(), IsEmpty());
    EXPECT_EQ(ok(look_.shapes().get("nose")), -0.5F);
    EXPECT_EQ(ok(look_.color("skin")), (Color{1, 2, 3}));
}

TEST_F(AnOldCode, WarnsOfAnyChangedDefault) {
    const Controls original = controls_;
    for (const auto& change : std::vector<std::function<void()>>{
             [&] { controls_.parameters[0].default_value = 0.25F; },
             [&] { controls_.parameters[1].default_value = 0; },
             [&] { controls_.parameters.push_back({.name = "belly", .default_value = 0.5F}); },
             [&] {
                 controls_.colors[0].default_color = Color{9, 9, 9};
             },
             [&] { controls_.parts[0].default_choice = "none"; }}) {
        controls_ = original;
        change();
        EXPECT_THAT(warnings(), ElementsAre(HasSubstr("other defaults")));
    }
}

TEST_F(AnOldCode, HonoursFormerNames) {
    targets_ = {"snout_narrow", "snout_wide", "brush", "belly", "ears"};
    controls_.parameters = {{.name = "youth", .default_value = 0.5F, .formerly = {{"age", true}}},
                            {.name = "brush", .default_value = 0.25F, .formerly = {{"tail"}}},
                            {.name = "snout", .formerly = {{"nose"}}}};
    EXPECT_THAT(warnings(), IsEmpty());
    EXPECT_EQ(ok(look_.shapes().get("youth")), 0.25F);
    EXPECT_THAT(list(look_.shapes().weights().of_node(0)), ElementsAre(0.5F, 0, 1, 0, 0));

    targets_[0] = "fine";
    targets_[1] = "coarse";
    controls_.parameters[2] = {
        .name = "poise", .negative = "coarse", .positive = "fine", .formerly = {{"nose_narrow-wide", true}}};
    EXPECT_THAT(warnings(), IsEmpty());
    EXPECT_EQ(ok(look_.shapes().get("poise")), 0.5F);
}

TEST_F(AnOldCode, OpensAsSavedInAFileAndIsNotTakenForBrokenJson) {
    std::string wide = "\xFF\xFE";
    for (const char letter : code_ + "\r\n") {
        wide += {letter, '\0'};
    }
    for (const std::string& text : {"\xEF\xBB\xBF" + code_ + "\r\n", wide}) {
        EXPECT_THAT(ok(parse_share_code(text, defaults())).colors, SizeIs(1));
        EXPECT_THAT(why(parse_preset(text, "mara.txt")), HasSubstr("mara.txt: it is a share code"));
    }
}

}  // namespace
}  // namespace likeness::test
