#pragma once

#include <likeness/likeness.h>

#include <likeness/core/animation.hpp>
#include <likeness/core/effective_weights.hpp>
#include <likeness/core/pose.hpp>
#include <likeness/core/rules.hpp>
#include <likeness/io/composite.hpp>
#include <likeness/io/model_file.hpp>
#include <likeness/preset/preset.hpp>

#include "core/support/refusal.hpp"

#include <memory>

// What lies behind each opaque type. A handle knows its kind, since other languages pass them as plain numbers.
namespace likeness::detail::c {

class Handle {
public:
    explicit Handle(const char* kind_name) : kind(kind_name) {}
    Handle(const Handle&) = delete;
    Handle& operator=(const Handle&) = delete;
    virtual ~Handle() = default;

    const char* const kind;  ///< Compared by address.
};

struct ModelContents {
    LoadedModel loaded;
    std::string warnings;
    std::vector<Pixels> pixels;  ///< By image, of a finished model whose images were not encoded.
};
using SharedModel = std::shared_ptr<const ModelContents>;

struct LookContents {
    SharedModel model;
    Appearance appearance;
    std::vector<Preset> loaded;  ///< At most one: what was read, for the values that this model lacks.
};

struct WeightsContents {
    EffectiveWeights effective;
    MorphWeightBuffer added;
    std::vector<ClipSample> samples;  ///< Kept for its capacity.
    std::size_t node_count = 0;       ///< Of the last look's model.
};

struct CompositorContents {
    SharedModel model;
    Compositor compositor;
};

struct PoseContents {
    Skeleton skeleton;
    Pose pose;
    std::vector<ClipSample> samples;  ///< Kept for its capacity.
};

template <class Opaque>
struct Kind;

// NOLINTBEGIN(bugprone-macro-parentheses): they are types
#define LIKENESS_KIND(Opaque, Held)             \
    template <>                                 \
    struct Kind<Opaque> {                       \
        using Contents = Held;                  \
        static constexpr char name[] = #Opaque; \
    };
// NOLINTEND(bugprone-macro-parentheses)
LIKENESS_KIND(likeness_error, Error)
LIKENESS_KIND(likeness_buffer, std::string)
LIKENESS_KIND(likeness_model, SharedModel)
LIKENESS_KIND(likeness_add_on, LoadedModel)
LIKENESS_KIND(likeness_look, LookContents)
LIKENESS_KIND(likeness_rules, Rules)
LIKENESS_KIND(likeness_clip, Clip)
LIKENESS_KIND(likeness_weights, WeightsContents)
LIKENESS_KIND(likeness_blender, Blender)
LIKENESS_KIND(likeness_compositor, CompositorContents)
LIKENESS_KIND(likeness_pose, PoseContents)
#undef LIKENESS_KIND

template <class Opaque>
struct Box : Handle {
    using Contents = typename Kind<Opaque>::Contents;
    explicit Box(Contents held) : Handle(Kind<Opaque>::name), contents(std::move(held)) {}
    Contents contents;
};

/// Null for a null handle, and for one of another kind.
template <class Opaque>
[[nodiscard]] const typename Kind<Opaque>::Contents* contents_if(const Opaque* opaque) {
    const auto* handle = reinterpret_cast<const Handle*>(opaque);
    const bool fits = handle != nullptr && handle->kind == Kind<Opaque>::name;
    return fits ? &static_cast<const Box<Opaque>*>(handle)->contents : nullptr;
}

/// Refuses those, naming the argument.
template <class Opaque>
[[nodiscard]] const auto& contents_of(const Opaque* opaque, std::string_view argument) {
    const auto* contents = contents_if(opaque);
    if (contents == nullptr) {
        refuse(ErrorCode::invalid_argument, '`', argument, "` must be a ", Kind<Opaque>::name, ", but is ",
               opaque == nullptr ? "NULL" : cat("a ", reinterpret_cast<const Handle*>(opaque)->kind));
    }
    return *contents;
}

template <class Opaque>
[[nodiscard]] auto& contents_of(Opaque* opaque, std::string_view argument) {
    return const_cast<typename Kind<Opaque>::Contents&>(contents_of(static_cast<const Opaque*>(opaque), argument));
}

[[nodiscard]] inline const Model& model_of(const likeness_model* model, std::string_view argument = "model") {
    return contents_of(model, argument)->loaded.model;
}

/// Refuses a finished model whose images were not encoded, for calls that would read them.
[[nodiscard]] const LoadedModel& with_images(const SharedModel& model);
[[nodiscard]] SharedModel share(LoadedModel loaded, std::vector<Pixels> pixels = {});

}  // namespace likeness::detail::c
