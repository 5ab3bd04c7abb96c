#pragma once

#include <likeness/io/finish.hpp>

#include "io/finish/atlas.hpp"
#include "io/finish/draft.hpp"

// The steps of finishing. They throw Refusal.
namespace likeness::detail::finishing {

/// A control that becomes a target.
struct LiveControl {
    std::string name;
    std::string opposite;  // The other half of its pair, which goes to 0.
};

struct Joint {
    std::uint32_t node = 0;           // The model's.
    std::uint32_t parent = no_index;  // A joint.
    std::string name;
    std::optional<HumanBone> bone;  // Its own.
    std::optional<HumanBone> part;  // Its own, or else the nearest above it.
};

[[nodiscard]] inline bool is_of_head(const Joint& joint) {
    using enum HumanBone;
    return joint.part == head || joint.part == jaw || joint.part == left_eye || joint.part == right_eye;
}

/// The run of a draft's vertices that one node gives.
struct Piece {
    std::uint32_t node = 0;
    std::uint32_t first = 0;
    Indices vertices;                    // Of `shrunk`, or else of the node's mesh.
    std::shared_ptr<const Mesh> shrunk;  // The node's mesh with only those vertices.
};

/// All that looks in the same parts share.
struct Plan {
    Model model;
    Appearance typical;
    FinishOptions options;  // Its clips have moved to `clips`.
    std::vector<Clip> clips;
    std::vector<LiveControl> live;
    Indices sockets;  // Nodes that the options keep as joints.
    JointSource joint_source = JointSource::authored;
    std::optional<Clip> t_pose;
    glm::mat4 turn{1};  // Makes it face +Z, near the origin.
    std::vector<Joint> joints;
    Indices dropped_joints;  // Nodes that had weights.
    Draft draft;
    std::vector<Piece> pieces;
    Indices soles;  // The vertices that may be lowest.
    float sole_height =
        0;  // Of the lowest that is left, so that every level of detail stands as the full one does.
    Draws draws;
    Warnings warnings;
};

struct Shaped {
    FinishedShape shape;
    std::vector<glm::mat4> source_world;  // By node of the model, in the pose that was folded in.
    glm::mat4 from_source{1};             // Turns that pose and stands it on the floor.
};

[[nodiscard]] Plan make_plan(const Model& model, const Appearance& typical, const FinishOptions& options);
[[nodiscard]] Finished follow_plan(const Plan& plan, const Appearance& appearance, const Shaped& shaped);

// live_controls.cpp

/// Fills `live` and `sockets`.
void choose_live(Plan& plan);
void set_live(MorphShapes& shapes, const LiveControl& control);

// joints.cpp and joint_names.cpp

/// By node: whether it is a joint or a bone, or a clip moves it.
[[nodiscard]] std::vector<bool> moving_nodes(const Plan& plan);
/// Fills `joints`, and makes the draft's joints mean them.
void choose_joints(const Indices& carriers, Plan& plan);
void warn_of_shrunken_joints(const Indices& carriers, Plan& plan);
void name_joints(Plan& plan);
/// Sets `joint_source`, `t_pose` and `turn`.
void choose_stance(Plan& plan);
/// The joints, then the node above them all, then the mesh's.
void add_nodes(const Plan& plan, const BindPose& pose, ModelData& data);

// shape.cpp

/// Fills `pieces` and `soles` from a draft that is tidy.
void list_pieces(Plan& plan);
/// Makes shape_of faster, at the cost of reading every target once.
void shrink_pieces(Plan& plan);
[[nodiscard]] Shaped shape_of(const Plan& plan, const Appearance& appearance);

// clips.cpp

[[nodiscard]] std::vector<Clip> finished_clips(const Plan& plan, const Appearance& appearance, const Shaped& shaped,
                                               Warnings& warnings);
/// Skinning matrices by joint, for a few moments of a walk. None unless it is a humanoid.
[[nodiscard]] std::vector<std::vector<glm::mat4>> walking_moments(const Plan& plan, const Shaped& shaped);

// lighten/

/// Drops what is never seen and meets the triangle ceiling. The draft keeps its vertices, and may gain some.
void lighten(Plan& plan, const Shaped& at_rest);

}  // namespace likeness::detail::finishing
