#include "core/support/text.hpp"
#include "support/testing.hpp"

namespace likeness::test {
namespace {

/// The targets that would be randomised as shape, of a list with spaces between the names.
std::vector<std::string> shape_targets(std::string_view names, const std::string& prefix = "") {
    std::vector<std::string> targets;
    for (const std::string_view name : detail::split(names, " \r\n")) {
        targets.push_back(prefix + std::string(name));
    }
    const MorphShapes shapes = shapes_of(targets);
    std::vector<std::string> found;
    for (const AppearanceParameter& parameter : shapes.parameters()) {
        if (!parameter.expression) {
            found.push_back(parameter.positive);
        }
    }
    return found;
}

TEST(FaceSets, TrackerAndLipSyncNamesAreExpressionsWithAnyPrefix) {
    for (const char* names :
         {"EyeUp_L EyeDown_L EyeIn_R EyeOut_R BrowsU_C BrowsD_L JawFwd LipsFunnel Puff",
          "LipsFunnel LipsStretch_L ChinLowerRaise",
          "Eye_Left_Wide Eye_Left_Right Eye_Right_Up Mouth_Ape_Shape Mouth_Upper_Overturn",
          "Mouth_Ape_Shape Cheek_Suck Tongue_LongStep1",
          "BrowsOuterLower_Left BrowsIn_Left Jaw_Down JawForeward MouthNarrow_Right NoseScrunch_Left UpperLipOut",
          "InnerBrowRaiserL LipCornerPullerR JawDrop JawThrust EyesClosedL LipSuckLB LipsToward",
          "AU1 AU02 AU_12_L AU26",
          "eCTRLvAA eCTRLMouthWide eCTRLBrowUp-Down",
          "AI E O U etc FV L MBP WQ rest",
          "A B C D E F G H X",
          "sil PP FF TH DD kk CH SS nn RR aa E ih oh ou",
          "MTH_A MTH_I MTH_U MTH_E MTH_O",
          "Eat Earth If Ox Oat Wet Size Church Fave Though Told Bump New Roar Cage",
          "saySml sayMed sayLrg",
          "Aah BigAah BMP ChJSh DST Eee Eh FV I K N Oh OohQ R Th W",
          "AA_VI_00_Sil AA_VI_01_PP lipsync_O",
          "browLowerL innerBrowRaiserL eyesCloseR jawDropLipTowards mouthSlideLeft lipCornerPullerL",
          "EYE_DEF_C EYE_SAP BLW_ANG1 MTH_CONF",
          "Explosive Dental_Lip Tight-O Tight Wide Affricate",
          "まばたき びっくり じと目 ワ 口角上げ 口角下げ 上 下"}) {
        EXPECT_THAT(shape_targets(names), IsEmpty());
        EXPECT_THAT(shape_targets(names, "Face."), IsEmpty());
    }
}

TEST(FaceSets, TheSameWordsAreShapeWhereNoSetIs) {
    EXPECT_THAT(shape_targets("EyeUp_L EyeDown_L JawFwd Puff blink"), ElementsAre("EyeUp_L", "JawFwd", "Puff"));
    EXPECT_THAT(shape_targets("Nose_A Nose_B Nose_C Nose_D Nose_E Nose_F"), SizeIs(6));
    EXPECT_THAT(shape_targets("Size Bump Cage New Wet Ox"), SizeIs(6));
    EXPECT_THAT(shape_targets("cup_DD cup_FF Mouth_Up Mouth_Down Jaw_Up Jaw_Down jawOpen"), SizeIs(4));
    EXPECT_THAT(shape_targets("BrowsU_L LipsFunnel Hair_Puff EyeUp EyeDown"), ElementsAre("Hair_Puff", "EyeUp"));
}

using RealFaceSets = WithRealData;

TEST_F(RealFaceSets, LeaveOnlyTheBodyShapes) {
    const auto in_file = [](const std::string& name) {
        return shape_targets(read_text(real_data("names/" + name + ".txt")));
    };
    for (const char* name : {"arkit", "cc4-standard", "oculus-visemes", "readyplayerme", "vroid"}) {
        EXPECT_THAT(in_file(name), IsEmpty()) << name;
    }
    EXPECT_THAT(in_file("synty-sidekick"),
                ElementsAre("masculineFeminine", "defaultBuff", "defaultHeavy", "defaultSkinny"));
}

}  // namespace
}  // namespace likeness::test
