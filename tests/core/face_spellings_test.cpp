#include <likeness/core/faces.hpp>

#include "core/faces/aliases.hpp"
#include "support/testing.hpp"

namespace likeness::test {
namespace {

using ::testing::IsSupersetOf;
using ::testing::UnorderedElementsAre;
using ::testing::UnorderedElementsAreArray;

MorphShapes shapes_named(std::string_view names) {
    const std::vector<std::string_view> targets = detail::split(names, " \r\n");
    return shapes_of({targets.begin(), targets.end()});
}

/// Each as "name=target+target", with "/2" after a half.
std::vector<std::string> aliases_in(const MorphShapes& shapes) {
    std::vector<std::string> found;
    for (const detail::BoundAlias& alias : detail::aliases_of(shapes)) {
        std::string text = alias.name;
        for (const auto& [name, weight] : alias.mix) {
            text +=
                detail::cat(text == alias.name ? '=' : '+', name, weight == 1 ? "" : detail::cat('/', 1 / weight));
        }
        found.push_back(text);
    }
    return found;
}

std::vector<std::string> aliases_among(std::string_view names) {
    return aliases_in(shapes_named(names));
}

TEST(FaceSpellings, CasePrefixesAndSidesDoNotMatter) {
    for (const std::string name : {"EyeBlinkLeft", "eyeblinkleft", "EYE_BLINK_LEFT", "eyeBlink_L", "eyeBlink.L",
                                   "Left_Eye_Blink", "blendShape1.eyeBlinkLeft", "Wolf3D_Head.eyeBlinkLeft",
                                   "facs:eyeBlinkLeft", "blink_left", "vrc.blink_left"}) {
        EXPECT_THAT(aliases_among(name), ElementsAre("eyeBlinkLeft=" + name));
    }
    EXPECT_THAT(aliases_among("Ada_eyeBlinkLeft Ada_eyeBlinkRight Ada_jawOpen Ada_jawForward"), SizeIs(4));
}

TEST(FaceSpellings, EveryStandardNameIsKnownInAnotherCase) {
    std::string names;
    std::vector<std::string> expected;
    for (const auto standard : {arkit_names(), viseme_names()}) {
        for (const std::string_view name : standard) {
            const std::string other = detail::cat(static_cast<char>(name[0] - 'a' + 'A'), name.substr(1));
            names += other + ' ';
            expected.push_back(detail::cat(name, '=', other));
        }
    }
    EXPECT_THAT(aliases_among(names), UnorderedElementsAreArray(expected));
}

TEST(FaceSpellings, OneShapeForBothSidesIsHalvedAndTwoHalvesAreJoined) {
    EXPECT_THAT(aliases_among("Blink look_left"),
                UnorderedElementsAre("eyeBlinkLeft=Blink/2", "eyeBlinkRight=Blink/2", "eyeLookOutLeft=look_left/2",
                                     "eyeLookInRight=look_left/2"));
    EXPECT_THAT(
        aliases_among("Blink Blink_L Blink_R cheekPuff_L cheekPuff_R"),
        UnorderedElementsAre("eyeBlinkLeft=Blink_L", "eyeBlinkRight=Blink_R", "cheekPuff=cheekPuff_L+cheekPuff_R"));
}

TEST(FaceSpellings, OfTheUsualTools) {
    EXPECT_THAT(aliases_among("Face.M_F00_000_00_Fcl_EYE_Close_R Fcl_MTH_Close Fcl_MTH_A Fcl_MTH_I Fcl_MTH_U"),
                UnorderedElementsAre("eyeBlinkRight=Face.M_F00_000_00_Fcl_EYE_Close_R", "viseme_aa=Fcl_MTH_A",
                                     "viseme_I=Fcl_MTH_I", "viseme_U=Fcl_MTH_U"));
    EXPECT_THAT(
        aliases_among("vrc.v_ih vrc.v_oh vrc.v_ou vrc.v_e vrc.lowerlid_left"),
        UnorderedElementsAre("viseme_I=vrc.v_ih", "viseme_O=vrc.v_oh", "viseme_U=vrc.v_ou", "viseme_E=vrc.v_e"));
    EXPECT_THAT(aliases_among("まばたき ウィンク ウィンク右 ウィンク２ ｳｨﾝｸ２右 あ あ２ い お 笑い"),
                UnorderedElementsAre("eyeBlinkLeft=ウィンク２", "eyeBlinkRight=ｳｨﾝｸ２右", "viseme_aa=あ",
                                     "viseme_I=い", "viseme_O=お"));
    EXPECT_THAT(aliases_among("Eye_L_Look_L Eye_L_Look_R Eye_R_Look_L Eye_R_Look_Up V_Explosive V_Dental_Lip "
                              "V_Affricate V_Tongue_Curl_U"),
                UnorderedElementsAre("eyeLookOutLeft=Eye_L_Look_L", "eyeLookInLeft=Eye_L_Look_R",
                                     "eyeLookInRight=Eye_R_Look_L", "eyeLookUpRight=Eye_R_Look_Up",
                                     "viseme_PP=V_Explosive", "viseme_FF=V_Dental_Lip", "viseme_CH=V_Affricate"));
    EXPECT_THAT(aliases_among("expression-eye-left-closure expression-mouth-open expression-neck-platysma"),
                UnorderedElementsAre("eyeBlinkLeft=expression-eye-left-closure", "jawOpen=expression-mouth-open"));
}

TEST(FaceSpellings, WhatIsInDoubtIsLeftOut) {
    for (const char* names :
         {"jaw_forward jaw_back brow_down brow_up eye_wide eye_narrow mouth_left mouth_right cheek_puff",
          "Brow_Smile Eye_Smile_L browFrownLeft Head_Look_Up Head_Look_Down Head_Look_Left Light_Blink",
          "Mouth_A Mouth_B Mouth_C Mouth_D Mouth_E Mouth_I Mouth_O", "Hair_A Hair_E Hair_I Hair_O cup_DD cup_FF",
          "A B C D E F G H X", "E", "MouthClose", "Door_Open Bag_MouthOpen",
          "fix_eyeBlinkLeft fix_eyeBlinkRight fix_jawOpen blink_left_on_eye_large",
          "jawOpen_mouthSmileLeft jawOpen_mouthSmileRight jawOpen_mouthFunnel", "eyeBlinkUpperLeft"}) {
        EXPECT_THAT(aliases_among(names), IsEmpty()) << names;
    }
}

TEST(FaceSpellings, TheControlsHaveTheLastWord) {
    MorphShapes shapes = shapes_named("blink_left blink_right smile frown");
    ok(shapes.set_controls({.parameters = {{.name = "smile", .expression = false}},
                            .driven = {{"frown", {{"smile", {{0, 1}}}}}},
                            .unpaired = {"smile"},
                            .aliases = {{"eyeBlinkLeft"}, {"eyeBlinkRight", {{"blink_left"}}}}}));
    EXPECT_THAT(aliases_in(shapes), ElementsAre("eyeBlinkRight=blink_left"));
}

TEST(FaceSpellings, EachMeshMayHaveTheShapeUnderItsOwnPrefix) {
    MorphShapes shapes = shapes_named("Face.jawOpen Old.jawOpen");
    ok(shapes.add("Teeth.jawOpen", 1, 0));
    EXPECT_THAT(aliases_in(shapes), ElementsAre("jawOpen=Face.jawOpen+Teeth.jawOpen"));
}

class RealFaceSpellings : public WithRealData {
protected:
    static std::string listed(const std::string& name) { return read_text(real_data("names/" + name + ".txt")); }
};

TEST_F(RealFaceSpellings, TheStandardNamesAreThePublishedOnes) {
    const std::string arkit = listed("arkit");
    EXPECT_THAT(list(arkit_names()), UnorderedElementsAreArray(detail::split(arkit, "\r\n")));
    const std::string visemes = listed("oculus-visemes");
    EXPECT_THAT(list(viseme_names()), UnorderedElementsAreArray(detail::split(visemes, "\r\n")));
}

TEST_F(RealFaceSpellings, FullRigsHaveAllOfArKitAndBodyRigsNone) {
    for (const char* rig : {"cc4-standard", "readyplayerme", "synty-sidekick"}) {
        const MorphShapes shapes = shapes_named(listed(rig));
        for (const std::string_view name : arkit_names()) {
            EXPECT_TRUE(binds(shapes, name)) << rig << ' ' << name;
        }
    }
    for (const char* rig : {"daz-morph3d", "indie-posneg", "mblab", "readyplayerme"}) {
        EXPECT_THAT(aliases_among(listed(rig)), IsEmpty()) << rig;
    }
    EXPECT_THAT(aliases_among(listed("vroid")),
                IsSupersetOf({"eyeBlinkLeft=Fcl_EYE_Close_L", "viseme_E=Fcl_MTH_E", "viseme_O=Fcl_MTH_O"}));
    EXPECT_THAT(aliases_among(listed("mmd")), IsSupersetOf({"eyeBlinkRight=ウィンク２右", "viseme_U=う"}));
    EXPECT_THAT(aliases_among(listed("maya-prefix")), IsSupersetOf({"viseme_I=blendShape1.MTH_I"}));
}

}  // namespace
}  // namespace likeness::test
