#include "editor/emotions.hpp"
#include "support/testing.hpp"

#include <map>

namespace likeness::test {
namespace {

using Faces = std::map<std::string, std::vector<std::string>>;

Faces faces_from(const std::vector<std::string>& targets) {
    Faces faces;
    for (const app::Emotion& emotion : app::find_emotions(shapes_of(targets))) {
        for (const NamedValue& target : emotion.targets) {
            faces[std::string(emotion.name)].push_back(target.name);
        }
    }
    return faces;
}

TEST(Emotions, AreNotMadeOfShapesOrSpeech) {
    EXPECT_THAT(faces_from({"eye_wide", "eye_narrow", "brow_up", "brow_down", "viseme_aa", "jawOpen"}), IsEmpty());
}

TEST(Emotions, UseAWholeFaceBeforeItsParts) {
    EXPECT_EQ(faces_from({"Fcl_BRW_Joy", "Fcl_ALL_Joy", "Fcl_MTH_Joy", "Fcl_BRW_Angry", "Fcl_MTH_Angry", "Sad"}),
              (Faces{{"Happy", {"Fcl_ALL_Joy"}}, {"Angry", {"Fcl_BRW_Angry", "Fcl_MTH_Angry"}}, {"Sad", {"Sad"}}}));
}

TEST(Emotions, AreMixedFromArkitsShapes) {
    EXPECT_EQ(faces_from({"mouthSmileLeft", "mouthSmileRight", "mouthFrownLeft", "mouthFrownRight", "browDownLeft",
                          "browDownRight", "browInnerUp", "eyeWideLeft", "eyeWideRight", "eyeBlinkLeft"}),
              (Faces{{"Happy", {"mouthSmileLeft", "mouthSmileRight", "browInnerUp"}},
                     {"Sad", {"mouthFrownLeft", "mouthFrownRight", "browInnerUp"}},
                     {"Angry", {"browDownLeft", "browDownRight", "mouthFrownLeft", "mouthFrownRight"}},
                     {"Surprised", {"browInnerUp", "eyeWideLeft", "eyeWideRight"}}}));
}

}  // namespace
}  // namespace likeness::test
