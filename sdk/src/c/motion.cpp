#include <likeness/core/motion.hpp>

#include "c/calls.hpp"

using namespace likeness;
using namespace likeness::detail;
using namespace likeness::detail::c;

namespace {

std::span<const glm::mat4> matrices_of(const PoseContents& held, std::uint32_t kind, std::uint32_t skin) {
    const auto& inverse_binds = held.skeleton.bind_pose().inverse_binds;
    switch (below(LIKENESS_MATRICES_INVERSE_BIND + 1, kind, "kind")) {
        case LIKENESS_MATRICES_LOCAL:
            return held.pose.local();
        case LIKENESS_MATRICES_WORLD:
            return held.pose.world();
        case LIKENESS_MATRICES_SKINNING:
            return held.pose.skinning(below(inverse_binds.size(), skin, "skin"));
        default:
            return item_at(inverse_binds, skin, "skin");
    }
}

}  // namespace

likeness_error* likeness_clip_create(const likeness_model* source, uint32_t index, const likeness_model* model,
                                     const char* name, likeness_clip** clip) {
    return create(clip, "clip", [&] {
        const Clip& original = item_at(model_of(source, "source").clips(), index, "index");
        const Model& player = model_of(model);
        const bool is_as_it_is = source == model || original.joints.empty();
        Clip made = is_as_it_is ? original : require(retarget(model_of(source), original, player));
        made.name = name == nullptr ? original.name : printable(name);
        made.tracks = original.tracks;
        made.home = original.home;
        return made;
    });
}

likeness_error* likeness_clip_from_library(const likeness_look* look, const char* name, likeness_clip** clip) {
    return create(clip, "clip", [&] {
        const LookContents& held = contents_of(look, "look");
        return require(library_clip(text_in(name, "name"), held.model->loaded.model, held.appearance));
    });
}

likeness_error* likeness_pose_create(const likeness_look* look, likeness_pose** pose) {
    return create(pose, "pose", [&] {
        const LookContents& held = contents_of(look, "look");
        const Skeleton skeleton = require(Skeleton::fit(held.model->loaded.model, held.appearance));
        return PoseContents{skeleton, Pose(skeleton)};
    });
}

likeness_error* likeness_pose_sample(likeness_pose* pose, const likeness_clip_sample* samples, size_t count) {
    return call([&] {
        PoseContents& held = contents_of(pose, "pose");
        read_samples(samples, count, held.samples);
        require(held.pose.sample(held.samples));
    });
}

likeness_error* likeness_pose_look_at(likeness_pose* pose, const float point[3], float head,
                                      likeness_weights* weights) {
    return call([&] {
        Pose& held = contents_of(pose, "pose").pose;
        const std::span<const float> place = array_in(point, 3, "point");
        MorphWeightBuffer* eyes = weights == nullptr ? nullptr : &contents_of(weights, "weights").added;
        require(held.look_at({{place[0], place[1], place[2]}, head}, eyes));
    });
}

likeness_error* likeness_pose_get_matrices(const likeness_pose* pose, uint32_t kind, uint32_t skin,
                                           const float** matrices, size_t* count) {
    return call([&] {
        const std::span<const glm::mat4> found = matrices_of(contents_of(pose, "pose"), kind, skin);
        const float*& first = required(matrices, "matrices");
        required(count, "count") = found.size();
        first = numbers_in<float>(found);
    });
}

likeness_error* likeness_pose_skin(const likeness_pose* pose, uint32_t node, const likeness_vertex_layout* layout,
                                   const void* blended, void* posed, size_t size) {
    return call([&] {
        const Pose& held = contents_of(pose, "pose").pose;
        require(held.skin(node, bytes_in(blended, size, "blended"), bytes_in(posed, size, "posed"),
                          layout_in(layout).vertex));
    });
}
