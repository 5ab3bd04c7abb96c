#pragma once

#include <likeness/core/morph_weights.hpp>
#include <likeness/core/result.hpp>

#include <glm/vec4.hpp>

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace likeness {

enum class Interpolation : std::uint8_t { step, linear, cubic_spline };

struct WeightKey {
    float time = 0;  ///< In seconds.
    float value = 0;
    float in_tangent = 0;  ///< Per second, and read by cubic_spline alone, like the next.
    float out_tangent = 0;
};

/// One target's weight over time. Plain data.
struct WeightTrack {
    std::string target;
    std::vector<WeightKey> keys;  ///< Finite, in order of time.
    Interpolation interpolation = Interpolation::linear;
    float rest = 0;              ///< The target's default where the track came from. Playing adds value - rest.
    std::optional<NodeId> node;  ///< On the clip's own model, the only node that the track drives.
};

/// The weight at `time`, held beyond both ends; nothing for a track with no keys.
[[nodiscard]] std::optional<float> evaluate(const WeightTrack& track, float time);

enum class JointChannel : std::uint8_t { translation, rotation, scale };

/// One node's translation, rotation or scale over time, relative to its parent, as glTF stores it. Plain data.
struct JointTrack {
    std::uint32_t node = 0;
    JointChannel channel = JointChannel::rotation;
    Interpolation interpolation = Interpolation::linear;
    std::vector<float> times;  ///< In seconds, in order; at least one.
    /// One for each time, or for cubic_spline three: in-tangent, value, out-tangent. Only a rotation uses w.
    std::vector<glm::vec4> values;
};

/// Plain data. On any model but its own, its weight tracks bind by name, and the first of each name plays.
/// Its joint tracks play only on its own skeleton: see retarget().
struct Clip {
    std::string name;
    std::vector<WeightTrack> tracks;
    std::uint64_t home = 0;  ///< Identifies the clip's own model; Model::create sets it.
    std::vector<JointTrack> joints;
    std::uint64_t skeleton = 0;  ///< Identifies the nodes that `joints` mean, like `home`. Zero is not checked.
};

/// The time of the last key, in seconds.
[[nodiscard]] float duration(const Clip& clip);

/// Sums weights by target name: from clips, a face tracker, lip sync or code. It allocates only for a name
/// that it has never held. Const calls are safe from many threads.
class MorphWeightBuffer {
public:
    struct Entry {
        std::string_view name;  ///< Owned by the buffer.
        float weight = 0;
        float rest = 0;  ///< The clips' rest weights, summed in the same way.
    };

    MorphWeightBuffer();
    MorphWeightBuffer(MorphWeightBuffer&& other) noexcept;
    MorphWeightBuffer& operator=(MorphWeightBuffer&& other) noexcept;
    MorphWeightBuffer(const MorphWeightBuffer&) = delete;
    MorphWeightBuffer& operator=(const MorphWeightBuffer&) = delete;
    ~MorphWeightBuffer();

    /// Refuses NaN and infinity, like collect.
    [[nodiscard]] Result<void> add(std::string_view target, float weight);
    /// Adds `weight` times the clip's values at `time`, counting each name once.
    [[nodiscard]] Result<void> collect(const Clip& clip, float time, float weight = 1);
    /// Nothing if the target is not driven, which is not the same as being driven to zero.
    [[nodiscard]] std::optional<float> find(std::string_view target) const;
    /// In the order first collected since clear(); valid until the buffer changes.
    [[nodiscard]] std::span<const Entry> entries() const { return entries_; }
    /// Keeps the capacity.
    void clear();

private:
    struct Names;
    void accumulate(std::string_view target, float weight, float rest);
    std::unique_ptr<Names> names_;
    std::vector<Entry> entries_;
    std::uint64_t pass_ = 0;
};

/// A clip, which the caller owns, at a moment.
struct ClipSample {
    const Clip* clip = nullptr;
    float time = 0;
    float weight = 1;
};

enum class LayerMode : std::uint8_t {
    additive,  ///< Adds to the layers below.
    override,  ///< Fades out the layers below, on the targets that it drives. The appearance stays.
};

/// A view of what plays in one layer. Its clips and its buffer add.
struct AnimationLayer {
    std::span<const ClipSample> clips;
    const MorphWeightBuffer* buffer = nullptr;
    LayerMode mode = LayerMode::additive;
    float weight = 1;
};

}  // namespace likeness
