#include <likeness/preset/controls_file.hpp>

#include "support/testing.hpp"

#include <nlohmann/json.hpp>

namespace likeness::test {
namespace {

TEST(ControlsFile, MistakesAreNamedByLineAndPath) {
    for (const auto& [text, message] : std::vector<std::pair<std::string, std::string>>{
             {"{\"parameters\": [{\"name\": \"a\"},\n{\"name\": \"b\", \"lable\": \"B\"}]}",
              "line 2: parameters[1].lable: no key named \"lable\"; did you mean \"label\""},
             {R"({"parameters": [{"min": 0}]})", "parameters[0]: it needs the key \"name\""},
             {R"({"driven": [{"target": "t", "by": {"age": [[0, 1, 2]]}}]})",
              "driven[0].by.age[0]: expected two numbers"},
             {R"({"parts": [{"name": "p", "choices": {"bob": []}, "hides": {"bbo": []}}]})",
              "parts[0].hides.bbo: no choice"},
             {R"({"layers": [{"name": "a", "material": "m", "image": "i", "blend": "screen"}]})",
              "layers[0].blend: the blends are"},
             {R"({"layers": [{"name": "a", "material": "m", "image": "i", "place": {"size": 1}}]})",
              "layers[0].place.size: expected two numbers or sliders"},
             {R"({"version": 3})", "is newer"}}) {
        EXPECT_THAT(why(parse_controls(text)), HasSubstr(message));
    }
}

TEST(ControlsFile, EveryKeyOfVersionOneIsReadAndWrittenBack) {
    const auto path = fixture("version1/every-key.controls.json");
    EXPECT_EQ(nlohmann::json::parse(ok(format_controls(ok(load_controls(path))))),
              nlohmann::json::parse(read_text(path)));
}

TEST(ControlsFile, TheKeysOfVersionTwoAreReadAndWrittenBack) {
    for (const std::string name : {"layers", "aliases", "odds"}) {
        const auto path = fixture("version2/" + name + ".controls.json");
        EXPECT_EQ(nlohmann::json::parse(ok(format_controls(ok(load_controls(path))))),
                  nlohmann::json::parse(read_text(path)));
    }
}

}  // namespace
}  // namespace likeness::test
