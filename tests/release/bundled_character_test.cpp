#include <likeness/core/measure.hpp>
#include <likeness/core/variation.hpp>
#include <likeness/io/model_file.hpp>
#include <likeness/preset/share_code.hpp>

#include "platform/locations.hpp"
#include "support/testing.hpp"

#include <nlohmann/json.hpp>

// What the first release's bundled character promised. The fixtures are that release's own output.
namespace likeness::test {
namespace {

class ReleasedCharacter : public ::testing::Test {
protected:
    static std::string stored(const std::string& name) { return read_text(fixture("version1/bundled/" + name)); }

    [[nodiscard]] Appearance look_of(const Preset& preset) const {
        Appearance look = model_.default_appearance();
        EXPECT_THAT(ok(apply_preset(preset, look)).warnings, IsEmpty());
        return look;
    }

    void expect_sliders(const Appearance& look, const nlohmann::json& changed) const {
        for (const auto& slider : names_["parameters"].items()) {
            EXPECT_FLOAT_EQ(ok(look.shapes().get(slider.key())),
                            changed.value(slider.key(), slider.value().get<float>()))
                << slider.key();
        }
    }

    void expect_person(const Appearance& look, const std::string& person) const {
        SCOPED_TRACE(person);
        const auto expected = nlohmann::json::parse(stored(person + ".expected.json"));
        expect_sliders(look, expected["parameters"]);
        for (const auto& color : expected["colors"].items()) {
            EXPECT_EQ(to_string(ok(look.color(color.key()))), color.value().get<std::string>());
        }
        for (const auto& part : expected["parts"].items()) {
            EXPECT_EQ(ok(look.part(part.key()))->name, part.value().get<std::string>());
        }
        EXPECT_NEAR(measure(model_, look, effective(look.shapes()))[0].meters, expected["height"].get<float>(),
                    0.01);
    }

    Model model_ = ok(load_model(app::bundled_character())).model;
    nlohmann::json names_ = nlohmann::json::parse(stored("names.json"));
};

template <class Items>
std::vector<std::string> names_in(const Items& items) {
    std::vector<std::string> names(items.size());
    std::transform(items.begin(), items.end(), names.begin(), [](const auto& item) { return item.name; });
    return names;
}

TEST_F(ReleasedCharacter, KeepsItsNamesAndDefaults) {
    const Appearance& look = model_.default_appearance();
    expect_sliders(look, nlohmann::json::object());
    for (const auto& color : names_["colors"].items()) {
        EXPECT_EQ(to_string(ok(look.color(color.key()))), color.value().get<std::string>());
    }
    for (const auto& part : names_["parts"].items()) {
        EXPECT_EQ(ok(look.part(part.key()))->name, part.value()["default"].get<std::string>());
        for (const std::string choice : part.value()["choices"]) {
            EXPECT_TRUE(Appearance(look).set_part(part.key(), choice)) << choice;
        }
    }
    EXPECT_THAT(names_in(model_.clips()), ::testing::IsSupersetOf(names_["clips"].get<std::vector<std::string>>()));
    EXPECT_THAT(names_in(model_.nodes()),
                ::testing::IsSupersetOf(names_["joints"].get<std::vector<std::string>>()));
}

TEST_F(ReleasedCharacter, ItsPresetsAndCodesGiveTheSamePeopleWithNoWarning) {
    for (const std::string person : {"amara", "kenji", "mara", "walter", "seed7"}) {
        expect_person(look_of(ok(parse_preset(stored(person + ".preset.json")))), person);
        expect_person(look_of(ok(parse_share_code(stored(person + ".code.txt"), model_.default_appearance()))),
                      person);
    }
}

TEST_F(ReleasedCharacter, ASeedGivesTheSameSliders) {
    expect_sliders(ok(randomize(model_.default_appearance(), {.seed = 7})),
                   nlohmann::json::parse(stored("seed7.expected.json"))["parameters"]);
}

}  // namespace
}  // namespace likeness::test
