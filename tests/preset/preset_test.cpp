#include <likeness/preset/check_preset.hpp>
#include <likeness/preset/preset.hpp>
#include <likeness/preset/share_code.hpp>

#include "support/testing.hpp"

#include <clocale>
#include <cmath>

namespace likeness::test {
namespace {

Appearance look_of(const std::vector<std::string>& targets, const Controls& controls = {}) {
    return ok(Appearance::create(shapes_of(targets), controls));
}

/// Applies JSON, and returns the raw weights of node 0.
std::vector<float> weights_after(std::string_view json, Appearance appearance) {
    ok(apply_preset(ok(parse_preset(json)), appearance));
    return list(appearance.shapes().weights().of_node(0));
}

/// With every awkward default: both halves of a pair on, and nodes that disagree.
Appearance awkward() {
    MorphShapes shapes = shapes_of({"eye_large", "eye_small", "smile", "wrinkles"});
    ok(shapes.add("ear_large", 0, 4, 1));
    ok(shapes.add("ear_small", 0, 5, 0.5F));
    ok(shapes.add("tail", 0, 6, 0.25F));
    ok(shapes.add("tail", 1, 0, 0.75F));
    return ok(Appearance::create(
        shapes, {.parameters = {{.name = "age", .default_value = 0.2F}, {.name = "a", .default_value = 1}, {"b"}},
                 .driven = {{"wrinkles", {{"age", {{0, 0}, {1, 1}}}}}},
                 .colors = {{"skin"}},
                 .parts = {{"hair", "", "", {{"bob"}, {"none"}}}},
                 .sums = {{"a", "b"}}}));
}

TEST(Preset, IsWrittenAsTheFormatSays) {
    Appearance appearance = awkward();
    ok(appearance.shapes().set("eye", -0.1F));
    ok(appearance.shapes().set("age", 0));
    EXPECT_EQ(ok(format_preset(capture_preset(appearance))), R"({
  "format": "likeness-preset",
  "version": 1,
  "parameters": {
    "age": 0,
    "a": 1,
    "eye": -0.1,
    "ear": 0.5
  },
  "pairs": {
    "eye": ["eye_small", "eye_large"],
    "ear": ["ear_small", "ear_large"]
  },
  "weights": {
    "ear_large": 1,
    "ear_small": 0.5
  },
  "colors": {
    "skin": "#ffffff"
  },
  "parts": {
    "hair": "bob"
  }
}
)");
}

TEST(Preset, AnyStateSurvivesAFileAndAShareCodeExactly) {
    Random random(1);
    for (int trial = 0; trial < 200; ++trial) {
        Appearance saved = awkward();
        MorphShapes& shapes = saved.shapes();
        for (std::size_t edits = random.below(6); edits > 0; --edits) {
            const float value = random.below(5) == 0
                                    ? 0
                                    : std::ldexp(random.between(-1, 1), static_cast<int>(random.below(24)) - 22);
            ok(random.below(2) == 0 ? shapes.set(shapes.names()[random.below(7)], value)
                                    : shapes.weights().set(shapes.weights().names()[random.below(7)], value));
            ok(saved.set_color("skin", {static_cast<std::uint8_t>(random.below(256)), 1, 2}));
            ok(saved.set_part("hair", "none"));
        }
        const std::string json = ok(format_preset(capture_preset(saved)));
        for (const Preset& preset :
             {ok(parse_preset(json)), ok(parse_share_code(ok(make_share_code(saved)), awkward()))}) {
            Appearance loaded = awkward();
            ok(loaded.shapes().set("smile", 9));
            ASSERT_THAT(ok(apply_preset(preset, loaded)).warnings, IsEmpty());
            ASSERT_TRUE(loaded.same_values(saved)) << json;
        }
    }
}

TEST(Preset, PinsKeepTheLookWhenTheModelChanges) {
    constexpr std::string_view json =
        R"({"parameters": {"nose": 0.5}, "pairs": {"nose": ["nose_narrow", "nose_wide"]}})";
    EXPECT_THAT(weights_after(json, look_of({"nose_wide", "nose_narrow", "nose_long", "nose_short"})),
                ElementsAre(0.5F, 0, 0, 0));
    EXPECT_THAT(weights_after(json, look_of({"nose_wide", "nose_narrow"},
                                            {.parameters = {{"nose", "nose_wide", "nose_narrow"}}})),
                ElementsAre(0.5F, 0));
    EXPECT_THAT(weights_after(json, look_of({"nose_wide"})), ElementsAre(0.5F));
    EXPECT_THAT(weights_after(json, look_of({"nose_long", "nose_short"})), ElementsAre(0, 0));
}

TEST(Preset, FormerNamesAndFlipsStillWork) {
    const Controls controls{
        .parameters = {{.name = "slim", .negative = "n_wide", .positive = "n_narrow", .formerly = {{"nose", true}}},
                       {.name = "grin", .formerly = {{"smile"}}}}};
    EXPECT_THAT(weights_after(R"({"parameters": {"nose": 0.5, "smile": 1}})",
                              look_of({"n_wide", "n_narrow", "grin"}, controls)),
                ElementsAre(0.5F, 0, 1));
}

TEST(Preset, WhatTheModelLacksIsWarnedOfAndSavedAgain) {
    const Preset loaded =
        ok(parse_preset(R"({"name": "Mara", "parameters": {"tail": -1, "nose": 0.5}, "quest": [{}, 1.5, null],
        "pairs": {"tail": ["tail_short", "tail_long"], "nose": ["nose_narrow", "nose_wide"]}, "colors": {"fur": "#010203"}, "parts": {"hat": "fez"}})"));
    Appearance appearance = look_of({"nose_long", "nose_short"});
    EXPECT_THAT(ok(apply_preset(loaded, appearance)).warnings, SizeIs(4));
    ok(appearance.shapes().set("nose", 1));
    const std::string saved = ok(format_preset(capture_preset(appearance, {&loaded, 1})));
    for (const char* kept :
         {R"("name": "Mara")", R"("quest": [{}, 1.5, null])", R"("fur": "#010203")", R"("hat": "fez")"}) {
        EXPECT_THAT(saved, HasSubstr(kept));
    }
    EXPECT_THAT(weights_after(saved, look_of({"tail_short", "nose_wide", "nose_long"})), ElementsAre(1, 0.5F, 1));
}

TEST(Preset, AppliesAllOrNothingAndMergesOnRequest) {
    Appearance appearance = look_of({"eye_large", "eye_small", "smile"});
    ok(appearance.shapes().set("smile", 1));
    EXPECT_THAT(why(apply_preset({.parameters = {{"eye", 1}, {"eye_small-large", 0.5F}}}, appearance)),
                HasSubstr("both the slider \"eye\""));
    EXPECT_FALSE(apply_preset({.parameters = {{"eye", 1}}, .weights = {{"smile", NAN}}}, appearance));
    ok(apply_preset({.parameters = {{"eye_small", 0.5F}}}, appearance, ApplyMode::merge));
    EXPECT_THAT(list(appearance.shapes().weights().of_node(0)), ElementsAre(0, 0.5F, 1));
}

TEST(Preset, ReadsAsPeopleSaveAndTypeIt) {
    const std::string plain = R"({"parameters": {"é": -0.5}})";
    std::string little = "\xFF\xFE";
    std::string big;
    for (const char16_t unit : std::u16string_view(u"{\"parameters\": {\"é\": -0.5}}")) {
        little += {static_cast<char>(unit), '\0'};
        big += {'\0', static_cast<char>(unit)};
    }
    for (const std::string& text : std::vector<std::string>{
             "\xEF\xBB\xBF" + plain, little, big, "// mine\r\n{\"parameters\": /* a */ {\"é\": -.5,},\r}\r\n",
             R"({"parameters": {"é": " -0.5"}})", R"({"version": "1", "parameters": {"é": "−0,5"}})"}) {
        EXPECT_THAT(weights_after(text, look_of({"é"})), ElementsAre(-0.5F)) << text;
    }
}

TEST(Preset, RefusesWhatIsAmbiguousWithFileLineAndCause) {
    for (const auto& [text, message] : std::vector<std::pair<std::string, std::string>>{
             {"{\"parameters\": {\n\"eye\": 1,\n\"eye\": 0}}", "a.json: line 3: \"eye\" is given twice"},
             {"{\"parameters\": {\"a\": 1,\n\"eye\": \"1,234\"}}",
              "a.json: line 2: parameters.eye: expected a number"},
             {"{\"parameters\": {\"eye\": 0,5}}", "write decimals with a point"},
             {"{\"parameters\": {\"eye\": 1e99}}", "fits a float"},
             {"{\"parameters\": {\"eye\": true}}", "but found true"},
             {"{\n\"version\": 2}", "line 2: version: likeness-preset version 2 is newer"},
             {R"({"format": "likeness-controls"})", "this is a \"likeness-controls\" file"},
             {R"({"colors": {"skin": "red"}})", "colors.skin: \"red\" is not a colour"},
             {"{\"name\": \"\xE9\"}", "save the file as UTF-8"},
             {std::string("\0\5\26\7\0\2\0\0Mac OS X", 16), "macOS side file"},
             {"{\"parameters\": {", "cut short"},
             {"", "empty"},
             {"[]", "expected an object"},
             {std::string(100'000, '['), "nests deeper than the limit of 128"}}) {
        EXPECT_THAT(why(parse_preset(text, "a.json")), HasSubstr(message));
    }
    EXPECT_THAT(ok(parse_preset(R"({"version": 1, "paramters": {"eye": 1}})")).warnings,
                ElementsAre(HasSubstr("did you mean \"parameters\"")));
}

TEST(Preset, NumbersIgnoreTheLocale) {
    const std::string old = std::setlocale(LC_NUMERIC, nullptr);
    // The build makes this locale where it can, and CTest says where it is.
    if (std::setlocale(LC_NUMERIC, "de_DE.UTF-8") == nullptr && std::setlocale(LC_NUMERIC, "German") == nullptr) {
        ASSERT_EQ(std::getenv("LOCPATH"), nullptr);
        GTEST_SKIP() << "there is no German locale";
    }
    const double by_the_c_library = std::strtod("0,5", nullptr);
    const auto text = format_preset({.parameters = {{"eye", 0.25F}}});
    const auto read = parse_preset(R"({"parameters": {"eye": 0.75, "ear": "0.5"}})");
    std::setlocale(LC_NUMERIC, old.c_str());
    EXPECT_EQ(by_the_c_library, 0.5);
    EXPECT_THAT(ok(text), HasSubstr("0.25"));
    EXPECT_EQ(ok(read).parameters[0].value, 0.75F);
    EXPECT_EQ(ok(read).parameters[1].value, 0.5F);
}

TEST(Preset, SavingReplacesAFileWholeOrNotAtAll) {
    const TemporaryFolder folder;
    const auto path = folder.write("Zoë.json", "old");
    EXPECT_FALSE(save_preset(path, {.parameters = {{"eye", NAN}}}));
    EXPECT_EQ(read_text(path), "old");
    const bool linked = try_to_link(path, folder / "link.json");
    ok(save_preset(linked ? folder / "link.json" : path, {.name = "new"}));
    EXPECT_EQ(ok(load_preset(path)).name, "new");
    EXPECT_THAT(why(save_preset(folder / "missing/a.json", {})),
                HasSubstr("a.json: cannot write it: No such file"));
    EXPECT_EQ(folder.file_count(), linked ? 2 : 1);
}

TEST(ShareCode, IsShortAndRefusesEveryMistypedCharacter) {
    Appearance appearance = look_of({"a", "b", "c", "d", "e", "f", "g", "h", "i", "j", "k"});
    for (const std::string& name : appearance.shapes().names().first(10)) {
        ok(appearance.shapes().set(name, 0.123F));
    }
    const std::string code = ok(make_share_code(appearance));
    EXPECT_TRUE(code.starts_with("lk1_") && code.size() >= 24 && code.size() < 200) << code;
    EXPECT_TRUE(std::ranges::all_of(code, [](char c) { return std::isalnum(c) != 0 || c == '_' || c == '-'; }))
        << code;
    EXPECT_THAT(ok(parse_share_code(" " + code + "\r\n", look_of({"a"}))).warnings,
                ElementsAre(HasSubstr("9 of the code's values")));
    for (std::size_t i = 0; i < code.size(); ++i) {
        EXPECT_FALSE(parse_share_code(std::string(code).replace(i, 1, code[i] == 'A' ? "B" : "A"), appearance))
            << i;
        EXPECT_FALSE(parse_share_code(code.substr(0, i), appearance)) << i;
    }
    EXPECT_THAT(why(parse_share_code("lk3_AAAA", appearance)), HasSubstr("newer"));
}

TEST(Preset, CheckingListsTheNamesThatAModelLacks) {
    Mesh mesh = tube(1, 0, 1, 2);
    mesh.targets = {{"tail"}};
    const Preset preset{.parameters = {{"tail", 1}, {"wings", 1}}, .colors = {{"fur", {}}}};
    EXPECT_THAT(
        ok(check_preset(preset, ok(Model::create(data_of({mesh}))))),
        ElementsAre(::testing::Field(&Finding::target, "wings"), ::testing::Field(&Finding::target, "fur")));
}

}  // namespace
}  // namespace likeness::test
