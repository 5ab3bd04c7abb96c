#pragma once

#include <likeness/core/animation.hpp>
#include <likeness/core/blender.hpp>
#include <likeness/core/humanoid.hpp>
#include <likeness/core/result.hpp>
#include <likeness/core/skeleton.hpp>

#include <glm/mat4x4.hpp>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>

// Joint animation (docs/motion.md). Lengths are in the model's units, and points in its scene's space.
namespace likeness {

namespace detail {
struct FittedSkeleton;
struct PoseState;
}  // namespace detail

struct SkeletonOptions {
    JointSource joints = JointSource::authored;
    /// On a humanoid, scales the hips' travel with the legs, and keeps soles that a clip puts on the floor there.
    bool grounded = true;
};

/// A model's skeleton, fitted to one look. Immutable: copies share it, and any number of threads may use it.
class Skeleton {
public:
    /// Call it again when the sliders or parts change. It allocates, and reads the meshes that reach the feet.
    [[nodiscard]] static Result<Skeleton> fit(const Model& model, const Appearance& appearance,
                                              const SkeletonOptions& options = {});

    /// It lives as long as any copy.
    [[nodiscard]] const BindPose& bind_pose() const;
    /// From hip to knee to ankle. Zero if the model is no humanoid.
    [[nodiscard]] float leg_length() const;

private:
    friend struct detail::Access;
    explicit Skeleton(std::shared_ptr<const detail::FittedSkeleton> data);
    std::shared_ptr<const detail::FittedSkeleton> data_;
};

struct Gaze {
    glm::vec3 point{0};
    float head = 0.5F;  ///< From 0 to 1: how much of the turn the neck and head take. The eyes do the rest.
};

enum class BoneAxes : std::uint8_t {
    own,     ///< The node's world transform, with the rig's axes and scale.
    t_pose,  ///< The same on every rig: no scale, and no rotation when in a T-pose facing +Z, palms down.
};

/// One character's joints at one moment. Making it allocates all that it will need; no other call allocates.
/// Returned spans last as long as it does. Const calls are safe from many threads.
class Pose {
public:
    /// Starts in the skeleton's bind pose.
    explicit Pose(const Skeleton& skeleton);
    Pose(Pose&& other) noexcept;
    Pose& operator=(Pose&& other) noexcept;
    Pose(const Pose&) = delete;
    Pose& operator=(const Pose&) = delete;
    ~Pose();

    /// Replaces the pose with a mix of the clips' joint tracks, each held beyond its ends. Weights that sum to
    /// more than 1 are shares; with less, the bind pose makes up the rest. Clips with no joint tracks do not count.
    /// Refuses a clip of another skeleton, a negative weight, and anything that is not finite.
    [[nodiscard]] Result<void> sample(std::span<const ClipSample> clips);

    /// After sample(), turns the head and eyes towards a point, as far as a person can. Where the eyes are moved
    /// by targets and not by joints, it adds those to `eye_weights`, for an AnimationLayer.
    /// Fails if the model has no head bone.
    [[nodiscard]] Result<void> look_at(const Gaze& gaze, MorphWeightBuffer* eye_weights = nullptr);

    /// By node, relative to its parent.
    [[nodiscard]] std::span<const glm::mat4> local() const;
    /// By node.
    [[nodiscard]] std::span<const glm::mat4> world() const;
    /// By joint of a skin: from a blended mesh to the scene, for a vertex shader. Empty if there is no such skin.
    [[nodiscard]] std::span<const glm::mat4> skinning(std::uint32_t skin) const;
    /// Where to attach something. Nothing if the model lacks the bone.
    [[nodiscard]] std::optional<glm::mat4> bone(HumanBone bone, BoneAxes axes = BoneAxes::own) const;

    /// Carries a mesh node's blended vertices into the scene: through its skin, or else its transform. Both
    /// buffers have the layout, and may be the same. It writes positions, and unit normals and tangents.
    /// Normals turn with the blended matrix, as in a shader, unless a joint scales unevenly or mirrors.
    /// A tangent's `w` changes sign where the vertex is mirrored.
    [[nodiscard]] Result<void> skin(std::uint32_t node, std::span<const std::byte> blended,
                                    std::span<std::byte> posed, const VertexLayout& layout) const;

private:
    std::unique_ptr<detail::PoseState> state_;
};

}  // namespace likeness
