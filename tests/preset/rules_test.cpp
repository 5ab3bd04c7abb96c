#include <likeness/core/variation.hpp>

#include "support/villager.hpp"

#include <set>

namespace likeness::test {
namespace {

using ::testing::AnyOf;

constexpr std::string_view guards = R"({"format": "likeness-rules", "version": 1,
  "parameters": {"height": [0.4, 1], "nose*": [-0.2, 0.2], "orc": [0.5, 0.9], "ear_L": [0.1, 0.3], "age": 0.5},
  "parts": {"top": ["mail", "plate"], "hair": "crop"},
  "colors": {"skin": ["#a07040", "#402010"]}})";

void expect_a_guard(const Appearance& look) {
    const auto between = [](float low, float high) {
        return ::testing::AllOf(::testing::Ge(low), ::testing::Le(high));
    };
    EXPECT_THAT(slider(look, "height"), between(0.4F, 1));
    EXPECT_THAT(slider(look, "nose_small-large"), between(-0.2F, 0.2F));
    EXPECT_THAT(slider(look, "orc"), between(0.5F, 0.9F));
    EXPECT_THAT(slider(look, "ear_L"), between(0.1F, 0.3F));
    EXPECT_THAT(slider(look, "gender"), between(-1, 1));
    EXPECT_THAT(slider(look, "elf"), between(0, 1));
    EXPECT_EQ(slider(look, "age"), 0.5F);
    EXPECT_NEAR(slider(look, "elf") + slider(look, "orc") + slider(look, "imp"), 1, 2e-5F);
    EXPECT_THAT(worn(look, "top"), AnyOf("mail", "plate"));
    EXPECT_THAT(worn(look, "bottom"), AnyOf("trousers", "kilt"));
    EXPECT_EQ(worn(look, "robe"), "none");
    EXPECT_EQ(worn(look, "hair"), "crop");
    EXPECT_THAT(color_text(look, "skin"), AnyOf("#a07040", "#402010"));
}

TEST(Rules, TheRandomiserSpreadsThroughThem) {
    RandomOptions options{.seed = 3, .rules = rules_of(guards)};
    std::array<int, 6> tenths{};
    std::set<std::string> styles;
    const Appearance start = villager();
    for (; options.index < 600; ++options.index) {
        Appearance look = ok(randomize(start, options));
        expect_a_guard(look);
        EXPECT_EQ(slider(look, "ear_L"), slider(look, "ear_R"));
        EXPECT_EQ(slider(look, "blink"), 0);
        ++tenths.at(static_cast<std::size_t>((slider(look, "height") - 0.4F) * 9.9999F));
        styles.insert(worn(look, "top") + color_text(look, "skin") + color_text(look, "lips"));
        EXPECT_THAT(ok(sanitize(look, options.rules)), IsEmpty());
    }
    // A hundred each, with a deviation of nine.
    EXPECT_THAT(tenths, ::testing::Each(::testing::AllOf(::testing::Gt(65), ::testing::Lt(135))));
    EXPECT_THAT(styles, ElementsAre("mail#402010#301010", "mail#a07040#904030", "plate#402010#301010",
                                    "plate#a07040#904030"));
}

/// Helmets are never drawn by chance, and veils suit only those at gender 1.
Appearance hat_wearer() {
    const PartChoice veil{.name = "veil", .odds_by = {{"gender", {{0, 0}, {1, 0.01F}}}}};
    return ok(Appearance::create(
        shapes_of({"gender"}),
        {.parts = {
             {.name = "hat", .choices = {{.name = "none", .odds = 50}, {.name = "helmet", .odds = 0}, veil}}}}));
}

TEST(Rules, ChoicesNamedInFullAreDrawnAsOftenAsTheyAreListedIfTheySuit) {
    const auto of_600 = [](const std::string& rule, const char* gender, const char* hat) {
        RandomOptions options{
            .rules = rules_of(R"({"parts": {"hat": )" + rule + R"(}, "parameters": {"gender": )" + gender + "}}")};
        int count = 0;
        for (; options.index < 600; ++options.index) {
            count += worn(ok(randomize(hat_wearer(), options)), "hat") == hat ? 1 : 0;
        }
        return count;
    };
    // The deviation is at most 13.
    EXPECT_NEAR(of_600(R"(["none", "helmet"])", "0", "helmet"), 300, 40);
    EXPECT_NEAR(of_600(R"(["helmet", "none", "helmet"])", "0", "helmet"), 400, 40);
    EXPECT_NEAR(of_600(R"(["none", "veil"])", "1", "veil"), 300, 40);
    EXPECT_EQ(of_600(R"(["none", "veil"])", "0", "veil"), 0);
    EXPECT_EQ(of_600(R"("*")", "0", "helmet"), 0);
}

TEST(Inherit, WhatChanceNeverGivesIsStillPassedOn) {
    Appearance father = hat_wearer();
    ok(father.set_part("hat", "helmet"));
    int helmets = 0;
    for (std::uint64_t index = 0; index < 600; ++index) {
        helmets += worn(ok(inherit(hat_wearer(), father, {.index = index})), "hat") == "helmet" ? 1 : 0;
    }
    EXPECT_NEAR(helmets, 300, 40);
}

TEST(Rules, HoldAtAnyStrengthAndForOneGroup) {
    for (const float strength : {0.0F, 0.3F, 2.0F}) {
        for (const char* group : {"", "Nose"}) {
            expect_a_guard(
                ok(randomize(villager(), {.strength = strength, .group = group, .rules = rules_of(guards)})));
        }
    }
}

TEST(Rules, AFullNameWinsOverAGlob) {
    const Appearance look = villager();
    const Allowed allowed =
        ok(allowed_by(rules_of(R"({"parameters": {"height": [0.6, 5], "*": [0, 0.5]}})"), look));
    const auto range = [&](const char* name) {
        return allowed.ranges.at(look.shapes().find(name) - look.shapes().parameters().data());
    };
    EXPECT_EQ(range("height"), glm::vec2(0.6F, 1));
    EXPECT_EQ(range("gender"), glm::vec2(0, 0.5F));
}

TEST(Rules, ThoseThatNameNothingOrCannotBeMetGiveTheirLine) {
    const auto problem = [](std::string_view text) {
        return why(parse_rules(text, "guards.json").and_then([](const Rules& rules) {
            return allowed_by(rules, villager());
        }));
    };
    EXPECT_EQ(problem("{\"parameters\": {\"age\": [0,\n1],\n\"hieght\": [0, 1]}}"),
              R"(guards.json: line 3: no slider named "hieght"; did you mean "height"?)");
    EXPECT_THAT(problem("{\"parameters\":\n{\"tail*\": 0}}"), HasSubstr(R"(line 2: no slider named "tail*")"));
    EXPECT_THAT(problem(R"({"parameters": {"height": [1.5, 2]}})"),
                HasSubstr("line 1: slider \"height\": it runs from -1 to 1"));
    EXPECT_THAT(problem(R"({"parameters": {"height": [1, 0]}})"), HasSubstr("put the lower value first"));
    EXPECT_THAT(problem("{\"parameters\": {\"elf\": [0.6, 1],\n\"orc\": [0.6, 1]}}"),
                HasSubstr("line 2: \"elf\", \"orc\" and \"imp\" must sum to 1"));
    EXPECT_THAT(problem("{\"parts\": {\"hair\": null,\n\"top\": [\"male\"]}}"),
                HasSubstr(R"(line 2: part "top": no choice named "male")"));
    EXPECT_THAT(problem("{\"parts\": {\"robe\": \"gown\",\n\"hair\": \"bob\",\n\"top\": \"mail\"}}"),
                HasSubstr(R"(line 3: part "top": none of its choices can be worn)"));
    EXPECT_THAT(problem(R"({"colors": {"skin": []}})"), HasSubstr("its list is empty"));
    EXPECT_THAT(problem(R"({"colours": {}})"), HasSubstr(R"(did you mean "colors")"));
    EXPECT_THAT(problem(R"({"format": "likeness-preset"})"), HasSubstr("not a \"likeness-rules\""));
}

TEST(Rules, RefuseALockThatTheyForbid) {
    for (const char* name : {"height", "top", "skin", "orc"}) {
        EXPECT_THAT(why(randomize(villager(), {.locks = {name}, .rules = rules_of(guards)})),
                    HasSubstr("is locked at"));
    }
}

TEST(Rules, AnEmptyPartWithAFallbackNeedsSomethingInItsPlace) {
    Appearance look = villager();
    ok(sanitize(look, rules_of(R"({"parts": {"bottom": "none"}})")));
    EXPECT_EQ(worn(look, "robe") + ' ' + worn(look, "bottom") + ' ' + worn(look, "top"), "gown none none");
}

TEST(Sanitize, ReportsEachChangeAndMakesTheLeast) {
    Appearance look = villager();
    ok(look.shapes().set("height", 1000));
    ok(look.shapes().weights().set("nose_small", 50));
    ok(look.shapes().weights().set("nose_large", 50.5F));
    ok(look.shapes().weights().set("wrinkles", 9));
    ok(look.shapes().set("gender", -0.25F));
    EXPECT_THAT(ok(sanitize(look)),
                ElementsAre(R"(slider "height" was 1000, and is now 1)", HasSubstr("were at 50 and 50.5"),
                            HasSubstr(R"("wrinkles" was at 9)")));
    EXPECT_THAT(list(look.shapes().weights().of_node(0)), ElementsAre(0, 1, 0, 0.5F, 0, 0, 0, 0, 0, 0, 0, 0, 0));
    EXPECT_EQ(slider(look, "gender"), -0.25F);

    // The lips go with the skin, and the other two of the sum give up 0.125 each.
    ok(sanitize(look, rules_of(guards)));
    EXPECT_EQ(color_text(look, "skin") + color_text(look, "lips"), "#a07040#904030");
    EXPECT_NEAR(slider(look, "elf"), 0.375F, 1e-6F);
    EXPECT_NEAR(slider(look, "imp"), 0.125F, 1e-6F);
}

TEST(Sanitize, LeavesAModelsOwnOddRestAlone) {
    MorphShapes shapes;
    ok(shapes.add("eye_small", 0, 0, 0.5F));
    ok(shapes.add("eye_large", 0, 1, 2));
    Appearance look = ok(Appearance::create(shapes));
    EXPECT_THAT(ok(sanitize(look)), IsEmpty());
    EXPECT_THAT(list(look.shapes().weights().of_node(0)), ElementsAre(0.5F, 2));
}

TEST(Sanitize, WhateverGoesInComesOutWithinTheRulesAndThenStays) {
    Random random(11);
    for (int round = 0; round < 300; ++round) {
        const Rules rules = round % 2 == 0 ? rules_of(guards) : Rules();
        Appearance look = wild_villager(random);
        ok(sanitize(look, rules));
        if (round % 2 == 0) {
            expect_a_guard(look);
        }
        const std::span<const float> weights = look.shapes().weights().of_node(0);
        EXPECT_THAT(list(weights), ::testing::Each(::testing::AllOf(::testing::Ge(0), ::testing::Le(1))));
        for (std::size_t pair = 0; pair < 5; ++pair) {
            EXPECT_EQ(weights[2 * pair] * weights[2 * pair + 1], 0);
        }
        EXPECT_EQ(weights.back(), 0);
        const Appearance once = look;
        EXPECT_THAT(ok(sanitize(look, rules)), IsEmpty());
        EXPECT_TRUE(look.same_values(once));
    }
}

TEST(Inherit, FeaturesColoursAndHairComeFromTheParentsAndTheRestIsItsOwn) {
    Appearance mother = villager();
    ok(mother.shapes().set_all(
        std::array<NamedValue, 5>{{{"age", 0.8F}, {"gender", 1}, {"height", -0.5F}, {"blink", 1}, {"scar", 1}}}));
    ok(mother.set_color("eyes", {0, 0, 255}));
    Appearance father = villager();
    ok(father.shapes().set_all(
        std::array<NamedValue, 5>{{{"age", 0.9F}, {"gender", 1}, {"height", 0.5F}, {"orc", 1}, {"scar", 1}}}));
    ok(father.set_color("eyes", {80, 40, 0}));
    ok(father.set_color("skin", {0x40, 0x20, 0x10}));
    ok(father.set_color("lips", {0x30, 0x10, 0x10}));
    ok(father.set_part("hair", "crop"));
    std::set<std::string> traits;
    std::set<float> noses;
    for (std::uint64_t index = 0; index < 200; ++index) {
        Appearance child = ok(inherit(mother, father, {.seed = 1, .index = index}));
        const float height = slider(child, "height");
        EXPECT_LT(std::abs(height), 0.6F);
        EXPECT_LT(std::abs(slider(child, "nose_narrow-wide")), 0.1F);
        EXPECT_LT(slider(child, "age"), 0.8F);
        EXPECT_LT(slider(child, "scar"), 1);
        EXPECT_EQ(slider(child, "blink"), 0);
        EXPECT_GE(slider(child, "orc"), 0.2499F);
        EXPECT_EQ(slider(child, "ear_L"), slider(child, "ear_R"));
        EXPECT_THAT(ok(sanitize(child)), IsEmpty());
        noses.insert(slider(child, "nose_narrow-wide"));
        traits.insert({color_text(child, "eyes"), color_text(child, "skin") + color_text(child, "lips"),
                       worn(child, "hair"), slider(child, "gender") < 0 ? "boy" : "girl",
                       height < -0.3F  ? "short"
                       : height > 0.3F ? "tall"
                                       : "middling"});
    }
    EXPECT_THAT(traits, ::testing::UnorderedElementsAre("#0000ff", "#502800", "#f0d0b0#e08080", "#402010#301010",
                                                        "bob", "crop", "boy", "girl", "short", "tall", "middling"));
    EXPECT_GT(noses.size(), 190U);
    expect_a_guard(ok(inherit(mother, father, {.rules = rules_of(guards)})));
    EXPECT_THAT(why(inherit(mother, Appearance())), HasSubstr("no parameter named"));
}

}  // namespace
}  // namespace likeness::test
