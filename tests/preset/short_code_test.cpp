#include <likeness/core/variation.hpp>
#include <likeness/preset/share_code.hpp>

#include "support/villager.hpp"

namespace likeness::test {
namespace {

struct Opened {
    Appearance look;
    std::vector<std::string> warnings;
};

Opened open_short_code(const Appearance& look, Appearance model) {
    const Preset preset = ok(parse_share_code(ok(make_short_code(look)), model));
    std::vector<std::string> warnings = ok(apply_preset(preset, model)).warnings;
    return {std::move(model), std::move(warnings)};
}

/// A head on node 0 and a body on node 1.
Appearance two_meshes(const std::vector<std::string>& head, const std::vector<std::string>& body,
                      std::string_view controls = "{}") {
    MorphShapes shapes = shapes_of(head);
    for (std::uint32_t index = 0; index < body.size(); ++index) {
        ok(shapes.add(body[index], 1, index));
    }
    return ok(Appearance::create(shapes, ok(parse_controls(controls))));
}

TEST(ShortCode, RoundsSlidersByHalfAPercentAndKeepsTheRest) {
    const Appearance model = villager();
    for (std::uint64_t index = 0; index < 100; ++index) {
        const Appearance look = ok(randomize(model, {.seed = 5, .index = index}));
        const auto [opened, warnings] = open_short_code(look, model);
        EXPECT_THAT(warnings, IsEmpty());
        for (const std::string& name : model.shapes().names()) {
            EXPECT_NEAR(slider(opened, name), slider(look, name), 0.00501F) << name;
        }
        Appearance restyled = opened;
        restyled.shapes() = look.shapes();
        EXPECT_TRUE(restyled.same_values(look));
    }
}

TEST(ShortCode, HundredthsAndRawWeightsAreExact) {
    Appearance look = villager();
    ok(look.shapes().set("height", -0.37F));
    ok(look.shapes().set("age", 0.63F));
    ok(look.shapes().set("scar", 12.345F));
    ok(look.shapes().weights().set("nose_small", 0.123F));
    ok(look.shapes().weights().set("nose_large", 0.456F));
    ok(look.shapes().weights().set("wrinkles", 0.789F));
    EXPECT_TRUE(open_short_code(look, villager()).look.same_values(look));
    Appearance from_bytes = villager();
    ok(apply_preset(ok(parse_short_code_bytes(ok(make_short_code_bytes(look)), from_bytes)), from_bytes));
    EXPECT_TRUE(from_bytes.same_values(look));
}

TEST(ShortCode, SurvivesEachMeshGainingSlidersAndRenamingThem) {
    Appearance look = two_meshes({"scar", "nose_small", "nose_large", "chin_weak"}, {"belly", "bust"});
    ok(look.shapes().set_all(
        std::array<NamedValue, 4>{{{"scar", 0.1F}, {"nose", -0.2F}, {"chin_weak", 0.3F}, {"bust", 0.4F}}}));
    const auto [opened, warnings] = open_short_code(
        look, two_meshes({"scar", "nose_small", "nose_large", "chin_weak", "horns", "chin_strong"},
                         {"belly", "chest", "tail"},
                         R"({"parameters": [{"name": "age"}, {"name": "chest", "formerly": ["bust"]}],
                             "parts": [{"name": "hat", "choices": {"none": [], "fez": []}}]})"));
    EXPECT_THAT(warnings, IsEmpty());
    EXPECT_THAT(list(opened.shapes().weights().of_node(0)), ElementsAre(0.1F, 0.2F, 0, 0.3F, 0, 0));
    EXPECT_THAT(list(opened.shapes().weights().of_node(1)), ElementsAre(0, 0.4F, 0));
}

TEST(ShortCode, NeverGivesAValueToTheWrongSlider) {
    Appearance look = two_meshes({"scar", "horns", "tusks"}, {"belly"});
    ok(look.shapes().set_all(std::array<NamedValue, 2>{{{"tusks", 1}, {"belly", 0.5F}}}));
    const auto [opened, warnings] = open_short_code(look, two_meshes({"scar", "tusks", "horns"}, {"belly"}));
    EXPECT_THAT(warnings, ElementsAre(HasSubstr("1 of the code's values")));
    EXPECT_EQ(slider(opened, "horns"), 0);
    EXPECT_EQ(slider(opened, "belly"), 0.5F);
}

TEST(ShortCode, AnySlipIsRefused) {
    const Appearance model = villager();
    const std::string code = ok(make_short_code(ok(randomize(model, {}))));
    EXPECT_TRUE(code.starts_with("lk2_"));
    for (std::size_t place = 4; place < code.size(); ++place) {
        std::string changed = code;
        changed[place] = code[place] == 'A' ? 'B' : 'A';
        EXPECT_THAT(why(parse_share_code(changed, model)), HasSubstr("mistyped"));
        EXPECT_THAT(why(parse_share_code(code.substr(0, place), model)), HasSubstr("mistyped"));
    }
    EXPECT_TRUE(parse_share_code(" " + code.substr(0, 9) + "\r\n" + code.substr(9), model));
}

}  // namespace
}  // namespace likeness::test
