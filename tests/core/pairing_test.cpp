#include "core/support/text.hpp"
#include "support/testing.hpp"

#include <set>

namespace likeness::test {
namespace {

using detail::split;
using Pairs = std::set<std::pair<std::string, std::string>>;

Pairs pairs_in(const std::vector<std::string>& targets) {
    Pairs pairs;
    const MorphShapes shapes = shapes_of(targets);
    for (const AppearanceParameter& parameter : shapes.parameters()) {
        if (!parameter.negative.empty()) {
            pairs.emplace(parameter.negative, parameter.positive);
        }
    }
    return pairs;
}

std::vector<std::string> fields_of(std::string_view text, std::string_view separators) {
    const auto fields = split(text, separators);
    return {fields.begin(), fields.end()};
}

TEST(Pairing, SliderNamesAreThoseOfTheFixtureInAnyOrder) {
    std::vector<std::vector<std::string>> rows;
    std::vector<std::string> targets;
    for (const std::string& line : fields_of(read_text(fixture("version1/slider-names.tsv")), "\n")) {
        const auto& row = rows.emplace_back(fields_of(line, "\t"));
        targets.insert(targets.end(), row.begin() + (row.size() == 1 ? 0 : 1), row.end());
    }
    for (unsigned seed = 0; seed < 10; ++seed) {
        std::shuffle(targets.begin(), targets.end(), std::mt19937(seed));
        const MorphShapes shapes = shapes_of(targets);
        ASSERT_THAT(list(shapes.names()), SizeIs(rows.size()));
        for (const auto& row : rows) {
            ASSERT_THAT(list(shapes.names()), Contains(row[0]));
            EXPECT_EQ(shapes.find(row[0])->positive, row.back());
            EXPECT_EQ(shapes.find(row[0])->negative, row.size() == 1 ? "" : row[1]);
        }
    }
}

TEST(Pairing, AWrongFoldIsWorseThanAMissedOne) {
    for (const char* targets :
         {"jawLeft jawRight", "ear_L ear_R", "EarsPointedUp_max EarsPointedDown_max",
          "head-round head-square head-oval", "asian-female-old asian-female-young asian-male-old asian-male-young",
          "asian-female-young asian-male-young",
          "Mass-Tone_max-max Mass-Tone_max-min Mass-Tone_min-max Mass-Tone_min-min",
          "nose_thin nose_wide nose_thick", "eyeLookUpLeft eyeLookDownLeft", "eyeLookIn_L eyeLookOut_L",
          "facs:eyeLookUpRight facs:eyeLookDownRight", "viseme_open viseme_closed", "lip_upper lip_lower",
          "eye_large nose_small", "bust_small bust_medium bust_large", "eye_large eyeLarge eye_small",
          "歯無し上 歯無し下", "hair_front_tuft hair_back_tuft"}) {
        EXPECT_THAT(pairs_in(fields_of(targets, " ")), IsEmpty()) << targets;
    }
}

TEST(Pairing, CallersExtendTheVocabulary) {
    MorphShapes shapes = shapes_of({"kin_Orc", "kin_Elf"});
    EXPECT_FALSE(shapes.contains("kin"));
    EXPECT_THAT(why(shapes.add_opposites("wood elf", "orc")), HasSubstr("not a single word"));
    ok(shapes.add_opposites("elf", "orc"));
    EXPECT_EQ(shapes.find("kin_Elf-Orc"), shapes.find("kin"));
    EXPECT_THAT(list(shapes.names()), ElementsAre("kin"));
}

TEST(Pairing, GroupsAndTwinsComeFromNames) {
    const MorphShapes shapes = shapes_of({"l-ear-incr", "l-ear-decr", "r-ear-incr", "r-ear-decr", "eyeBlinkLeft",
                                          "eyeBlinkRight", "NostrilFlare", "viseme_aa", "widget"});
    std::vector<std::string> found;
    for (const AppearanceParameter& parameter : shapes.parameters()) {
        found.push_back(parameter.group + '/' + parameter.mirror);
    }
    EXPECT_THAT(found, ElementsAre("Ears/r-ear", "Ears/l-ear", "Expression/eyeBlinkRight",
                                   "Expression/eyeBlinkLeft", "Nose/", "Speech/", "Other/"));
}

using RealNames = WithRealData;

Pairs stated_pairs(const std::string& file) {
    Pairs pairs;
    for (const std::string& line : fields_of(read_text(real_data(file)), "\r\n")) {
        pairs.emplace(fields_of(line, "\t")[0], fields_of(line, "\t")[1]);
    }
    return pairs;
}

TEST_F(RealNames, RigsPairAsTheirMakersState) {
    for (const std::string rig :
         {"daz-morph3d", "indie-plusminus", "indie-posneg", "mblab", "arkit", "oculus-visemes", "readyplayerme"}) {
        const auto targets = fields_of(read_text(real_data("names/" + rig + ".txt")), "\r\n");
        ASSERT_THAT(targets, Not(IsEmpty()));
        EXPECT_EQ(pairs_in(targets), stated_pairs("names/" + rig + ".pairs.tsv")) << rig;
    }
}

TEST_F(RealNames, TheHumanPairsNearlyAllAndNoneWrongly) {
    const std::string file = read_text(real_data("human/human.glb"));
    const std::size_t start = file.find('[', file.find("\"targetNames\""));
    Pairs found = pairs_in(fields_of(file.substr(start, file.find(']', start) - start), "[\", "));
    std::erase_if(found, [](const auto& pair) { return pair.first.starts_with("expression-eyebrows"); });
    const Pairs stated = stated_pairs("human/pairs.tsv");
    EXPECT_THAT(found, ::testing::IsSubsetOf(stated));
    EXPECT_GE(found.size() * 100, stated.size() * 98);
}

}  // namespace
}  // namespace likeness::test
