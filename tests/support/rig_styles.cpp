#include "support/mannequin.hpp"

namespace likeness::test {
namespace {

// NOLINTBEGIN(bugprone-suspicious-missing-comma): long chains take two lines
RigStyle mixamo(const std::string& name, const std::string& prefix) {
    RigStyle style{name,
                   {"Left", "Right"},
                   {"Thumb", "Index", "Middle", "Ring", "Pinky"},
                   {"Armature $Hips=hips $Spine=spine $Spine1=chest $Spine2=upperChest $Neck=neck $Head=head "
                    "$HeadTop_End@crown",
                    "$Spine2 $%Shoulder=Shoulder $%Arm=UpperArm $%ForeArm=LowerArm $%Hand=Hand",
                    "$%Hand $%Hand*1=1 $%Hand*2=2 $%Hand*3=3 $%Hand*4@4",
                    "$Hips $%UpLeg=UpperLeg $%Leg=LowerLeg $%Foot=Foot $%ToeBase=Toes $%Toe_End@ToeTip"}};
    for (std::string& chain : style.chains) {
        for (std::size_t at = chain.find('$'); at != std::string::npos; at = chain.find('$')) {
            chain.replace(at, 1, prefix);
        }
    }
    return style;
}

RigStyle unreal() {
    return {
        "unreal",
        {"l", "r"},
        {"thumb", "index", "middle", "ring", "pinky"},
        {"Armature root@floor pelvis=hips spine_01=spine spine_02=chest spine_03=upperChest neck_01=neck head=head",
         "root ik_foot_root@floor", "ik_foot_root ik_foot_%@Foot", "root ik_hand_root@floor ik_hand_gun@floor",
         "ik_hand_gun ik_hand_%@Hand",
         "spine_03 clavicle_%=Shoulder upperarm_%=UpperArm lowerarm_%=LowerArm hand_%=Hand",
         "upperarm_% upperarm_twist_01_%@MidArm", "lowerarm_% lowerarm_twist_01_%@MidForearm",
         "hand_% *_01_%=1 *_02_%=2 *_03_%=3", "pelvis thigh_%=UpperLeg calf_%=LowerLeg foot_%=Foot ball_%=Toes",
         "thigh_% thigh_twist_01_%@MidThigh", "calf_% calf_twist_01_%@MidShin"}};
}

RigStyle rigify() {
    return {"rigify",
            {"L", "R"},
            {"thumb", "f_index", "f_middle", "f_ring", "f_pinky"},
            {"Armature root@floor DEF-spine=hips DEF-spine.001=spine DEF-spine.002=chest DEF-spine.003=upperChest "
             "DEF-spine.004=neck DEF-spine.005@midNeck DEF-spine.006=head",
             "DEF-spine.003 DEF-shoulder.%=Shoulder DEF-upper_arm.%=UpperArm DEF-upper_arm.%.001@MidArm "
             "DEF-forearm.%=LowerArm DEF-forearm.%.001@MidForearm DEF-hand.%=Hand",
             "DEF-hand.% DEF-*.01.%=1 DEF-*.02.%=2 DEF-*.03.%=3", "DEF-spine DEF-pelvis.%@hips",
             "DEF-spine.003 DEF-breast.%@Breast",
             "DEF-spine DEF-thigh.%=UpperLeg DEF-thigh.%.001@MidThigh DEF-shin.%=LowerLeg DEF-shin.%.001@MidShin "
             "DEF-foot.%=Foot DEF-toe.%=Toes",
             "root MCH-foot_ik.parent.%@Foot foot_ik.%@Foot", "root hand_ik.%@Hand"}};
}

RigStyle vroid() {
    return {
        "vroid",
        {"L", "R"},
        {"Thumb", "Index", "Middle", "Ring", "Little"},
        {"Armature Root@floor J_Bip_C_Hips=hips J_Bip_C_Spine=spine J_Bip_C_Chest=chest "
         "J_Bip_C_UpperChest=upperChest J_Bip_C_Neck=neck J_Bip_C_Head=head J_Sec_Hair1_01@crown",
         "J_Bip_C_Head J_Adj_%_FaceEye=Eye", "J_Bip_C_UpperChest J_Sec_%_Bust1@Breast",
         "J_Bip_C_UpperChest J_Bip_%_Shoulder=Shoulder J_Bip_%_UpperArm=UpperArm J_Bip_%_LowerArm=LowerArm "
         "J_Bip_%_Hand=Hand",
         "J_Bip_%_Hand J_Bip_%_*1=1 J_Bip_%_*2=2 J_Bip_%_*3=3",
         "J_Bip_C_Hips J_Bip_%_UpperLeg=UpperLeg J_Bip_%_LowerLeg=LowerLeg J_Bip_%_Foot=Foot J_Bip_%_ToeBase=Toes",
         "J_Bip_%_UpperLeg J_Sec_%_SkirtSide0_01@MidThigh"}};
}

RigStyle daz() {
    return {
        "daz",
        {"l", "r"},
        {"Thumb", "Index", "Mid", "Ring", "Pinky"},
        {"Armature hip=hips abdomenLower=spine chestLower=chest chestUpper=upperChest neckLower=neck "
         "neckUpper@midNeck head=head lowerJaw=jaw",
         "head %Eye=Eye", "head %EyelidUpper@Eye", "hip pelvis@hips", "chestLower %Pectoral@Breast",
         "chestUpper %Collar=Shoulder %ShldrBend=UpperArm %ShldrTwist@MidArm %ForearmBend=LowerArm "
         "%ForearmTwist@MidForearm %Hand=Hand",
         "%Hand %*1=1 %*2=2 %*3=3",
         "pelvis %ThighBend=UpperLeg %ThighTwist@MidThigh %Shin=LowerLeg %Foot=Foot %Metatarsals@MidFoot %Toe=Toes "
         "%BigToe@ToeTip"}};
}

RigStyle character_creator() {
    return {"character_creator",
            {"L", "R"},
            {"Thumb", "Index", "Mid", "Ring", "Pinky"},
            {"Armature CC_Base_BoneRoot@floor CC_Base_Hip=hips CC_Base_Waist=spine CC_Base_Spine01=chest "
             "CC_Base_Spine02=upperChest CC_Base_NeckTwist01=neck CC_Base_NeckTwist02@midNeck CC_Base_Head=head "
             "CC_Base_FacialBone@head CC_Base_JawRoot=jaw",
             "CC_Base_FacialBone CC_Base_%_Eye=Eye", "CC_Base_FacialBone CC_Base_UpperJaw@jaw",
             "CC_Base_Hip CC_Base_Pelvis@hips",
             "CC_Base_Spine02 CC_Base_%_Clavicle=Shoulder CC_Base_%_Upperarm=UpperArm CC_Base_%_Forearm=LowerArm "
             "CC_Base_%_Hand=Hand",
             "CC_Base_%_Upperarm CC_Base_%_UpperarmTwist01@UpperArm CC_Base_%_UpperarmTwist02@MidArm",
             "CC_Base_%_Forearm CC_Base_%_ElbowShareBone@LowerArm",
             "CC_Base_%_Hand CC_Base_%_*1=1 CC_Base_%_*2=2 CC_Base_%_*3=3",
             "CC_Base_Pelvis CC_Base_%_Thigh=UpperLeg CC_Base_%_Calf=LowerLeg CC_Base_%_Foot=Foot "
             "CC_Base_%_ToeBase=Toes CC_Base_%_MidToe1@ToeTip",
             "CC_Base_%_Calf CC_Base_%_KneeShareBone@LowerLeg", "CC_Base_%_Foot CC_Base_%_ToeBaseShareBone@Toes"}};
}

RigStyle biped() {
    return {"biped",
            {"L", "R"},
            {"0", "1", "2", "3", "4"},
            {"Armature Bip01@hips Bip01~Pelvis=hips Bip01~Spine=spine Bip01~Spine1=chest Bip01~Neck=neck "
             "Bip01~Head=head Bip01~HeadNub@crown",
             "Bip01 Bip01~Footsteps@floor",
             "Bip01~Neck Bip01~%~Clavicle=Shoulder Bip01~%~UpperArm=UpperArm Bip01~%~Forearm=LowerArm "
             "Bip01~%~Hand=Hand",
             "Bip01~%~Hand Bip01~%~Finger*=1 Bip01~%~Finger*1=2 Bip01~%~Finger*2=3 Bip01~%~Finger*Nub@4",
             "Bip01~Spine Bip01~%~Thigh=UpperLeg Bip01~%~Calf=LowerLeg Bip01~%~Foot=Foot Bip01~%~Toe0=Toes"}};
}

RigStyle makehuman() {
    return {
        "makehuman",
        {"L", "R"},
        {"1", "2", "3", "4", "5"},
        {"Armature root=hips spine03=spine spine02=chest spine01=upperChest neck01=neck neck02@midNeck head=head "
         "jaw=jaw",
         "head eye.%=Eye", "spine02 breast.%@Breast",
         "spine01 clavicle.%=Shoulder shoulder01.%@MidShoulder upperarm01.%=UpperArm upperarm02.%@MidArm "
         "lowerarm01.%=LowerArm lowerarm02.%@MidForearm wrist.%=Hand",
         "wrist.% finger*-1.%=1 finger*-2.%=2 finger*-3.%=3",
         "root pelvis.%@hips upperleg01.%=UpperLeg upperleg02.%@MidThigh lowerleg01.%=LowerLeg "
         "lowerleg02.%@MidShin foot.%=Foot"}};
}

/// As in Maya, each joint is named for the place, so that "shoulder" is the upper arm and "hip" the thigh.
RigStyle studio() {
    return {"studio",
            {"lf", "rt"},
            {"thumb", "index", "middle", "ring", "pinky"},
            {"Armature hero_pelvis_jnt_01=hips hero_spineA_jnt_02=spine hero_chest_jnt_03=chest "
             "hero_neck_jnt_04=neck hero_head_jnt_05=head",
             "hero_chest_jnt_03 hero_%_clavicle_jnt_06=Shoulder hero_%_shoulder_jnt_07=UpperArm "
             "hero_%_elbow_jnt_08=LowerArm hero_%_wrist_jnt_09=Hand hero_%_weapon_jnt_10@Hand",
             "hero_%_wrist_jnt_09 hero_%_*A_jnt_11=1 hero_%_*B_jnt_12=2 hero_%_*C_jnt_13=3",
             "hero_pelvis_jnt_01 hero_%_hip_jnt_14=UpperLeg hero_%_knee_jnt_15=LowerLeg hero_%_ankle_jnt_16=Foot "
             "hero_%_ball_jnt_17=Toes",
             "Armature hero_%_knee_pole_18@LowerLeg"}};
}

RigStyle loose_feet() {
    return {"loose_feet",
            {"L", "R"},
            {},
            {"Armature Bone@floor Hips=hips Torso=spine Neck=neck Head=head",
             "Torso UpperArm.%=UpperArm LowerArm.%=LowerArm Hand.%=Hand",
             "Hips UpperLeg.%=UpperLeg LowerLeg.%=LowerLeg", "Bone Foot.%=Foot", "Bone PoleTarget.%@LowerLeg"}};
}
// NOLINTEND(bugprone-suspicious-missing-comma)

}  // namespace

const std::vector<RigStyle>& rig_styles() {
    static const std::vector styles{mixamo("mixamo", "mixamorig:"),
                                    mixamo("bare_mixamo", ""),
                                    mixamo("exported_mixamo", "mixamorig7"),
                                    unreal(),
                                    rigify(),
                                    vroid(),
                                    daz(),
                                    character_creator(),
                                    biped(),
                                    makehuman(),
                                    studio(),
                                    loose_feet()};
    return styles;
}

const RigStyle& rig_style(std::string_view name) {
    return rig_styles().at(
        static_cast<std::size_t>(std::ranges::find(rig_styles(), name, &RigStyle::name) - rig_styles().begin()));
}

}  // namespace likeness::test
