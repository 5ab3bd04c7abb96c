#include "support/mannequin.hpp"

namespace likeness::test {
namespace {

/// By name, so that a failure can be read.
std::vector<std::string> named_bones(const ModelData& data, const HumanoidMap& map) {
    std::vector<std::string> bones;
    for (std::size_t bone = 0; bone < human_bone_count; ++bone) {
        if (const auto node = map.nodes[bone]) {
            bones.push_back(std::string(name_of(static_cast<HumanBone>(bone))) + "=" + data.nodes[*node].name);
        }
    }
    return bones;
}

void expect_bones(const Mannequin& figure) {
    EXPECT_THAT(named_bones(figure.data, figure.model().humanoid()),
                ::testing::ContainerEq(named_bones(figure.data, figure.bones)));
}

Mannequin with_nameless_joints() {
    Mannequin figure;
    figure.data.controls = {};
    for (std::size_t node = 0; node < figure.data.nodes.size(); ++node) {
        figure.data.nodes[node].name = "n" + std::to_string(node);
    }
    return figure;
}

TEST(HumanBones, AreSpeltAsInVrm) {
    EXPECT_EQ(name_of(HumanBone::upper_chest), "upperChest");
    EXPECT_EQ(name_of(HumanBone::left_thumb_metacarpal), "leftThumbMetacarpal");
    EXPECT_EQ(name_of(HumanBone::right_little_distal), "rightLittleDistal");
    EXPECT_EQ(find_human_bone("rightToes"), HumanBone::right_toes);
    EXPECT_EQ(find_human_bone("tail"), std::nullopt);
}

class EveryRig : public ::testing::TestWithParam<RigStyle> {};

TEST_P(EveryRig, HasItsBonesFoundAndNoHelperTakenForOne) {
    expect_bones(Mannequin(GetParam()));
    expect_bones(Mannequin(GetParam(), {.unit = 0.01F, .turn = 180, .arm_drop = 50, .odd_axes = 1}));
    expect_bones(Mannequin(GetParam(), {.legs = 0.5F, .has_mesh = false}));
}

INSTANTIATE_TEST_SUITE_P(Humanoid, EveryRig, ::testing::ValuesIn(rig_styles()),
                         [](const auto& test) { return test.param.name; });

TEST(Humanoid, SidesNamedAsSeenFromTheFrontAreTheCharactersOwn) {
    RigStyle style = rig_style("unreal");
    style.sides = {"r", "l"};
    expect_bones(Mannequin(style));
}

TEST(Humanoid, AnAnimalWithTheSameNamesIsNone) {
    Mannequin dog(rig_style("unreal"), {.has_mesh = false});
    dog.data.nodes[dog.node("spine_01")].transform =
        glm::mat4_cast(glm::angleAxis(glm::radians(90.0F), glm::vec3(1, 0, 0)));
    EXPECT_THAT(named_bones(dog.data, dog.model().humanoid()), IsEmpty());
}

TEST(Humanoid, WhatIsNoneGetsAnErrorThatNamesTheBonesAndTheKey) {
    const std::string message = why(require_humanoid(ok(Model::create(data_of({tube(1, 0, 1, 2)})))));
    for (const char* word : {"hips", "leftUpperArm", "rightLowerLeg", "\"humanoid\""}) {
        EXPECT_THAT(message, HasSubstr(word));
    }
}

TEST(Humanoid, TheControlsNameWhatCannotBeDetected) {
    Mannequin figure = with_nameless_joints();
    for (std::size_t bone = 0; bone < human_bone_count; ++bone) {
        if (const auto node = figure.bones.nodes[bone]) {
            figure.data.controls.humanoid.push_back({static_cast<HumanBone>(bone), figure.data.nodes[*node].name});
        }
    }
    expect_bones(figure);
}

TEST(Humanoid, TheControlsAmendWhatIsDetectedAndWinOverTheFile) {
    Mannequin figure;
    figure.data.controls.humanoid = {{HumanBone::chest, "mixamorig:Spine2"}, {HumanBone::left_toes, ""}};
    const HumanoidMap stated = figure.bones;
    figure.bones[HumanBone::chest] = std::exchange(figure.bones[HumanBone::upper_chest], std::nullopt);
    figure.bones[HumanBone::left_toes].reset();
    expect_bones(figure);
    figure.data.humanoid = stated;
    expect_bones(figure);
}

TEST(Humanoid, WhatTheFileStatesIsNotAddedTo) {
    Mannequin figure;
    figure.bones[HumanBone::neck].reset();
    figure.data.humanoid = figure.bones;
    expect_bones(figure);
}

TEST(Humanoid, AssimpsPivotsAreNoBones) {
    Mannequin figure;
    std::vector<Node>& nodes = figure.data.nodes;
    for (const std::uint32_t joint : figure.data.skins[0].joints) {
        for (const char* step : {"_$AssimpFbx$_Translation", "_$AssimpFbx$_PreRotation", "_$AssimpFbx$_Rotation"}) {
            nodes.push_back({nodes[joint].name + step, nodes[joint].parent,
                             std::exchange(nodes[joint].transform, glm::mat4(1))});
            nodes[joint].parent = static_cast<std::uint32_t>(nodes.size() - 1);
        }
    }
    EXPECT_EQ(figure.model().humanoid(), figure.bones);
}

TEST(Humanoid, ABadMapIsRefused) {
    Mannequin figure;
    figure.data.controls.humanoid = {{HumanBone::head, "Skull"}};
    EXPECT_THAT(why(Model::create(figure.data)), HasSubstr("\"Skull\""));
    figure.data.controls.humanoid = {{HumanBone::head, "mixamorig:Neck"}, {HumanBone::neck, "mixamorig:Neck"}};
    EXPECT_THAT(why(Model::create(figure.data)), HasSubstr("\"mixamorig:Neck\""));
    figure.data.controls.humanoid = {};
    figure.data.humanoid.emplace()[HumanBone::hips] = 1000;
    EXPECT_THAT(why(Model::create(figure.data)), HasSubstr("hips"));
}

}  // namespace
}  // namespace likeness::test
