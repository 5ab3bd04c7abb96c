#include <likeness/core/faces.hpp>

#include "core/faces/aliases.hpp"
#include "support/dressed.hpp"

namespace likeness::test {
namespace {

/// "gaze" is the pair, and "mood" a macro.
MorphShapes aliased_face(const std::string& aliases) {
    MorphShapes shapes = shapes_of({"shut", "grin", "west", "east", "shut_half", "dimples"});
    ok(shapes.set_controls(ok(parse_controls(R"({
        "parameters": [{"name": "gaze", "negative": "west", "positive": "east"}, {"name": "mood"}],
        "driven": [{"target": "shut_half", "by": {"shut": [[0, 0], [0.5, 1], [1, 0]]}},
                   {"target": "dimples", "by": {"mood": [[0, 0], [1, 0.5]]}}],
        "aliases": )" + aliases + "}"))));
    return shapes;
}

std::vector<float> weights_when_sent(const MorphShapes& shapes, const std::vector<NamedValue>& sent,
                                     NodeId node = 0) {
    MorphWeightBuffer buffer;
    for (const auto& [name, value] : sent) {
        ok(buffer.add(name, value));
    }
    const AnimationLayer layer{.buffer = &buffer};
    return list(effective(shapes, {&layer, 1}).of_node(node).weights);
}

TEST(Aliases, MistakesAreNamed) {
    const auto why_not = [](const Controls& controls) { return why(shapes_of({"blink"}).set_controls(controls)); };
    EXPECT_THAT(why_not({.aliases = {{"eyeBlinkLeft", {{"blnk"}}}}}),
                HasSubstr("aliases.eyeBlinkLeft: no slider or target named \"blnk\"; did you mean \"blink\""));
    EXPECT_THAT(why_not({.aliases = {{"wink", {{"eyeBlinkLeft"}}}}}), HasSubstr("cannot be made of other aliases"));
    EXPECT_THAT(why_not({.aliases = {{"wink", {{"blink", NAN}}}}}), HasSubstr("must be a finite number"));
    EXPECT_THAT(why_not({.aliases = {{"wink", {{"blink"}, {"blink"}}}}}), HasSubstr("\"blink\" is listed twice"));
    EXPECT_THAT(why_not({.aliases = {{"wink"}, {"wink"}}}), HasSubstr("\"wink\" is empty or used twice"));
    EXPECT_THAT(why(parse_controls(R"({"aliases": {"wink": "blink"}})")),
                HasSubstr("aliases.wink: expected sliders or targets with their weights"));
    EXPECT_THAT(why(parse_controls(R"({"aliases": {"wink": {"blink": true}}})")), HasSubstr("aliases.wink.blink"));
}

TEST(Aliases, AddToTheLookAndToEachOtherAndCorrectivesFollow) {
    MorphShapes shapes = aliased_face(
        R"({"eyeBlinkLeft": {"shut": 1}, "mouthSmileLeft": {"grin": 0.5}, "mouthSmileRight": {"grin": 0.5}})");
    ok(shapes.set("grin", 0.125F));
    EXPECT_THAT(
        weights_when_sent(shapes, {{"eyeBlinkLeft", 0.25F}, {"mouthSmileLeft", 1}, {"mouthSmileRight", 0.5F}}),
        ElementsAre(0.25F, 0.875F, 0, 0, 0.5F, 0));
    EXPECT_EQ(weights_when_sent(shapes, {{"shut", 0.25F}, {"eyeBlinkLeft", 0.5F}})[0], 0.75F);
}

TEST(Aliases, ReachEitherHalfOfAPairAndTheTargetsOfAMacro) {
    const MorphShapes shapes = aliased_face(R"({"aside": {"gaze": -0.5}, "glad": {"mood": 0.5, "grin": -1}})");
    EXPECT_THAT(weights_when_sent(shapes, {{"aside", 1}}), ElementsAre(0, 0, 0.5F, 0, 0, 0));
    EXPECT_THAT(weights_when_sent(shapes, {{"aside", -1}}), ElementsAre(0, 0, 0, 0.5F, 0, 0));
    EXPECT_THAT(weights_when_sent(shapes, {{"glad", 1}}), ElementsAre(0, -1, 0, 0, 0, 0.25F));
}

TEST(Aliases, PlayInClipsOnceForEachNameAndOverrideTheirTargets) {
    const MorphShapes shapes = aliased_face(R"({"mouthSmileLeft": {"grin": 0.5}})");
    const WeightTrack track{.target = "mouthSmileLeft", .keys = {{0, 0.25F}, {1, 1.25F}}, .rest = 0.25F};
    const Clip tracked{.tracks = {track, track}};
    const Clip own{.tracks = {{"grin", {{0, 1}}}}};
    const std::array<ClipSample, 2> samples{{{&own}, {&tracked, 0.5F}}};
    std::array<AnimationLayer, 2> layers{{{{samples.data(), 1}}, {{&samples[1], 1}}}};
    EXPECT_EQ(effective(shapes, layers).of_node(0).weights[1], 1.25F);
    layers[1].mode = LayerMode::override;
    EXPECT_EQ(effective(shapes, layers).of_node(0).weights[1], 0.25F);
}

TEST(Aliases, HaveNoSliderAndYieldToATargetOrSliderOfTheirName) {
    MorphShapes shapes = aliased_face(R"({"wink": {"shut": 1}, "grin": {"shut": 1}, "gaze": {"shut": 1}})");
    EXPECT_THAT(list(shapes.names()), ElementsAre("mood", "shut", "grin", "gaze"));
    EXPECT_THAT(why(shapes.set("wink", 1)), HasSubstr("that is an alias of \"shut\""));
    EXPECT_THAT(weights_when_sent(shapes, {{"grin", 1}, {"gaze", 0.5F}}), ElementsAre(0, 1, 0, 0.5F, 0, 0));
    ok(shapes.add("wink", 0, 6));
    EXPECT_THAT(weights_when_sent(shapes, {{"wink", 1}}), ElementsAre(0, 0, 0, 0, 0, 0, 1));
}

TEST(Aliases, ASliderWithAStandardNameIsPlayed) {
    MorphShapes shapes = shapes_of({"Key 1"});
    ok(shapes.set_controls({.parameters = {{.name = "jawOpen", .positive = "Key 1"}}}));
    EXPECT_THAT(weights_when_sent(shapes, {{"jawOpen", 0.5F}}), ElementsAre(0.5F));
}

TEST(Aliases, SettingOneGivesWhatPlayingItDoes) {
    MorphShapes shapes = aliased_face(R"({"eyeBlinkLeft": {"shut": 1}, "glad": {"grin": 0.5, "mood": 1}})");
    const auto set = [&](const std::vector<NamedValue>& values) {
        return detail::set_with_aliases(shapes, values);
    };
    EXPECT_THAT(why(set({{"tongueOut", 1}})), HasSubstr("no shape for \"tongueOut\""));
    EXPECT_THAT(why(set({{"eyeBlinkLft", 1}})), HasSubstr("did you mean \"eyeBlinkLeft\""));
    ok(set({{"glad", 0.25F}, {"glad", 1}, {"grin", 0.25F}}));
    EXPECT_THAT(weights_when_sent(shapes, {}), ElementsAre(0, 0.75F, 0, 0, 0, 0.5F));
}

TEST(Aliases, AHostLearnsWhichNamesBindToNothing) {
    const MorphShapes shapes = aliased_face(R"({"eyeBlinkLeft": {"shut": 1}, "eyeBlinkRight": {}})");
    MorphWeightBuffer buffer;
    Clip clip;
    for (const char* name : {"tongueOut", "eyeBlinkLeft", "grin", "eyeBlinkRight", "tongueOut", "gaze"}) {
        ok(buffer.add(name, 1));
        clip.tracks.push_back({name});
    }
    EXPECT_THAT(unbound_names(shapes, buffer), ElementsAre("tongueOut", "eyeBlinkRight", "gaze"));
    EXPECT_THAT(unbound_names(shapes, clip), ElementsAre("tongueOut", "eyeBlinkRight", "gaze"));
    EXPECT_FALSE(binds({}, "jawOpen"));
}

TEST(Aliases, MergeByNameAndNeedVersionTwo) {
    const Controls merged = merge_controls({.aliases = {{"a", {{"old"}}}, {"b", {{"kept", 0.5F}}}}},
                                           {.aliases = {{"a", {{"new"}}}, {"c"}}});
    std::string text = ok(format_controls(merged));
    std::erase_if(text, [](char letter) { return letter == ' ' || letter == '\n'; });
    EXPECT_EQ(text,
              R"({"format":"likeness-controls","version":2,"aliases":{"a":{"new":1},"c":{},"b":{"kept":0.5}}})");
}

TEST(Aliases, AnAddOnJoinsTheBodysWithItsOwnTargetsAndCannotChangeThem) {
    const Model body = model_of(tube_body(R"({"aliases": {"cheekPuff": {"belly": 0.5}}})"));
    ModelData bib = tube_garment("Bib", 0.21F, 0.6F, 1.4F,
                                 R"({"add_on": true, "aliases": {"cheekPuff": {"belly": 1, "flap": 0.25},
                                                                 "jawOpen": {"belly": -1}}})");
    add_target(bib.meshes[0], "flap", [](glm::vec3) { return glm::vec3(0, 0, 0.1F); });
    const Model dressed = ok(body.with(model_of(bib), "bib"));
    const MorphShapes& shapes = dressed.default_appearance().shapes();
    EXPECT_THAT(weights_when_sent(shapes, {{"cheekPuff", 1}}), ElementsAre(0.5F));
    EXPECT_THAT(weights_when_sent(shapes, {{"cheekPuff", 1}}, node_named(dressed, "Bib")),
                ElementsAre(0.25F, 0.5F));
    EXPECT_THAT(weights_when_sent(shapes, {{"jawOpen", 1}}), ElementsAre(-1));
}

TEST(Aliases, AnAddOnsTargetsDoNotSilentlyTakeTheBodysBlink) {
    ModelData face = tube_body();
    face.meshes[0].targets[0].name = "blink_left";
    const auto with_lashes = [&](const char* target, std::vector<std::string>& warnings) {
        ModelData lashes = tube_garment("Lashes", 0.21F, 0.6F, 1.4F);
        add_target(lashes.meshes[0], target, [](glm::vec3) { return glm::vec3(0, 0, 0.1F); });
        return ok(model_of(face).with(std::vector<AddOn>{{model_of(lashes)}}, &warnings));
    };
    std::vector<std::string> warnings;
    const Model dressed = with_lashes("eyeBlink_L", warnings);
    EXPECT_THAT(weights_when_sent(dressed.default_appearance().shapes(), {{"eyeBlinkLeft", 1}}), ElementsAre(1));
    EXPECT_THAT(warnings, IsEmpty());
    with_lashes("eyeBlinkLeft", warnings);
    EXPECT_THAT(warnings, ElementsAre(HasSubstr("\"eyeBlinkLeft\", so those names no longer move the body")));
}

}  // namespace
}  // namespace likeness::test
