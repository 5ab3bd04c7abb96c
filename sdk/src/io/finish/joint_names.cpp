#include <likeness/core/motion.hpp>

#include "core/humanoid/bones.hpp"
#include "core/support/name_map.hpp"
#include "core/support/refusal.hpp"
#include "io/finish/plan.hpp"

namespace likeness::detail::finishing {
namespace {

struct Spelling {
    std::string_view mixamo;
    std::string_view unreal;
};

// In the order of HumanBone.
constexpr auto middle_bones = std::to_array<Spelling>({{"Hips", "pelvis"},
                                                       {"Spine", "spine_01"},
                                                       {"Spine1", "spine_02"},
                                                       {"Spine2", "spine_03"},
                                                       {"Neck", "neck_01"},
                                                       {"Head", "head"},
                                                       {"Jaw", "jaw"}});
constexpr auto side_bones = std::to_array<Spelling>({{"Eye", "eye"},
                                                     {"Shoulder", "clavicle"},
                                                     {"Arm", "upperarm"},
                                                     {"ForeArm", "lowerarm"},
                                                     {"Hand", "hand"},
                                                     {"UpLeg", "thigh"},
                                                     {"Leg", "calf"},
                                                     {"Foot", "foot"},
                                                     {"ToeBase", "ball"}});
constexpr auto finger_names = std::to_array<Spelling>(
    {{"Thumb", "thumb"}, {"Index", "index"}, {"Middle", "middle"}, {"Ring", "ring"}, {"Pinky", "pinky"}});

std::string standard_name(HumanBone bone, RigNames rig) {
    const bool mixamo = rig == RigNames::mixamo;
    if (index_of(bone) < middle_bones.size()) {
        const Spelling& name = middle_bones[index_of(bone)];
        return mixamo ? cat("mixamorig:", name.mixamo) : std::string(name.unreal);
    }
    const std::size_t place = (index_of(bone) - middle_bones.size()) % bones_per_side;
    const bool left = bone < HumanBone::right_eye;
    const std::string before = cat("mixamorig:", left ? "Left" : "Right");
    const std::string_view after = left ? "_l" : "_r";
    if (place < side_bones.size()) {
        return mixamo ? cat(before, side_bones[place].mixamo) : cat(side_bones[place].unreal, after);
    }
    const Spelling& finger = finger_names[(place - side_bones.size()) / bones_per_finger];
    const std::size_t number = (place - side_bones.size()) % bones_per_finger + 1;
    return mixamo ? cat(before, "Hand", finger.mixamo, number) : cat(finger.unreal, "_0", number, after);
}

}  // namespace

/// Engines bind clips by name, so no two are alike, and bones have first pick.
void name_joints(Plan& plan) {
    const RigNames rig = plan.options.rig;
    if (rig != RigNames::keep) {
        require(within("renaming its joints", require_humanoid(plan.model)));
    }
    NameMap<std::size_t> taken;
    for (const bool bones : {true, false}) {
        for (Joint& joint : plan.joints) {
            if (joint.bone.has_value() != bones) {
                continue;
            }
            if (joint.bone && rig != RigNames::keep) {
                joint.name = standard_name(*joint.bone, rig);
            } else if (joint.name.empty()) {
                joint.name = joint.bone ? name_of(*joint.bone) : "joint";
            }
            joint.name = claim_unique_name(joint.name, taken);
        }
    }
}

}  // namespace likeness::detail::finishing
