#pragma once

#include <likeness/core/model.hpp>
#include <likeness/core/skeleton.hpp>
#include <likeness/io/image.hpp>

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

// From a look to a light character that needs no Likeness to play (docs/export.md). Every call allocates its
// result, and is safe from many threads and on untrusted models.
namespace likeness {

namespace detail::finishing {
struct Plan;
}

enum class FinishProfile : std::uint8_t { desktop, mobile, crowd };

enum class RigNames : std::uint8_t { keep, mixamo, unreal };

/// Which standard face shapes stay live, where the model can make them.
struct LiveFace {
    bool arkit = true;
    bool visemes = true;
    bool blinks = true;  ///< ARKit's two blinks alone.
};

/// Stands for "no ceiling". With it for `triangles`, every triangle that the look shows is kept.
inline constexpr std::uint32_t no_ceiling = 0xFFFFFFFF;

/// The defaults are the desktop profile's. A ceiling that cannot be met is an error that gives the nearest figure.
struct FinishOptions {
    std::uint32_t triangles = 32'000;
    std::uint32_t draws = 2;
    std::uint32_t joints = 75;
    /// In pixels. Materials stay as they are while they fit this and `draws`; otherwise they go into an atlas.
    std::uint32_t texture_size = 2048;
    LiveFace face;
    /// Globs (`*`, `?`) of more sliders, targets or aliases that stay live, or else of nodes that stay as joints.
    /// One that matches nothing is an error.
    std::vector<std::string> keep;
    RigNames rig = RigNames::keep;
    bool t_pose = false;
    /// Clips of this model to carry over beside its own, as from retarget(). Each replaces the joint tracks of any
    /// clip of its name; its weight tracks are not read. The caller owns them until the call returns.
    std::span<const Clip> clips;
    /// False leaves the images that finishing paints in Finished::pixels, for a host that uploads them at once.
    bool encode_images = true;
};

[[nodiscard]] FinishOptions finish_options(FinishProfile profile);

struct FinishCounts {
    std::uint32_t triangles = 0;
    std::uint32_t vertices = 0;
    std::uint32_t draws = 0;
    std::uint32_t joints = 0;
    std::uint32_t targets = 0;
    std::uint32_t texture_size = 0;  ///< The longest side of any image, in pixels.
};

/// Plain data, which owns all that it holds.
struct Finished {
    /// One mesh, with a primitive for each draw, and at most one skin. Its joints are the first nodes, in the same
    /// order, parents first. It rests in the pose that it is bound in, and a humanoid faces +Z with soles at y = 0.
    ModelData data;
    /// By image. Filled only where the image has no bytes, which FinishOptions::encode_images decides.
    std::vector<Pixels> pixels;
    FinishCounts counts;
    std::vector<std::string> warnings;  ///< What could not be kept.
};

/// `appearance` is one of this model, which may be packed or have add-ons.
[[nodiscard]] Result<Finished> finish(const Model& model, const Appearance& appearance,
                                      const FinishOptions& options = {});

/// All that sliders change in a finished mesh and its skeleton. Plain data.
struct FinishedShape {
    std::vector<glm::vec3> positions;
    std::vector<glm::vec3> normals;
    std::vector<glm::vec4> tangents;  ///< Empty unless there is a normal map.
    std::vector<MorphTarget> targets;
    BindPose bind_pose;
};

/// The slow part of finishing, done once for all looks that wear the same parts. Their results have the same
/// indices, UVs, vertex colours, joints and weights. Immutable: copies share it, and it shares the model.
class Finisher {
public:
    /// Triangles are chosen to suit the shape of `typical`.
    [[nodiscard]] static Result<Finisher> create(const Model& model, const Appearance& typical,
                                                 const FinishOptions& options = {});

    /// True for a look in the same parts. The next two refuse any other.
    [[nodiscard]] bool suits(const Appearance& appearance) const;
    /// With the look's own shape, colours, layers and clips.
    [[nodiscard]] Result<Finished> finish(const Appearance& appearance) const;
    /// Its shape alone, which is much faster.
    [[nodiscard]] Result<FinishedShape> shape(const Appearance& appearance) const;

private:
    explicit Finisher(std::shared_ptr<const detail::finishing::Plan> plan);
    std::shared_ptr<const detail::finishing::Plan> plan_;
};

}  // namespace likeness
