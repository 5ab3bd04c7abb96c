#include <likeness/core/limits.hpp>

#include "core/model/model_storage.hpp"
#include "core/pose/joint_tracks.hpp"
#include "core/support/refusal.hpp"
#include "io/clip_names.hpp"
#include "io/finish/plan.hpp"

#include <meshoptimizer.h>

namespace likeness {
using namespace detail;

namespace detail::finishing {
namespace {

void check_options(const Model& model, const FinishOptions& options) {
    if (options.draws == 0) {
        refuse(ErrorCode::invalid_argument, "it cannot be drawn in 0 draws: the least is 1");
    }
    require_distinct_names(options.clips);
    for (const Clip& clip : options.clips) {
        require(check_joint_clip(model, clip));
        for (const JointTrack& track : clip.joints) {
            require(within(cat("clip ", quote(clip.name)), check_track(track, model.nodes().size())));
        }
    }
}

/// Makes each draw one run of triangles. Blended ones keep the model's order, which decides what lies over what.
void order_triangles(Plan& plan, bool for_cache) {
    Draft& draft = plan.draft;
    std::vector<Indices> runs(plan.draws.list.size());
    for (auto corner = draft.triangles.begin(); corner != draft.triangles.end(); corner += 3) {
        Indices& run = runs[plan.draws.of_material[draft.materials[*corner]]];
        run.insert(run.end(), corner, corner + 3);
    }
    draft.triangles.clear();
    for (std::size_t index = 0; index < runs.size(); ++index) {
        Indices& run = runs[index];
        Draw& draw = plan.draws.list[index];
        if (for_cache && draw.alpha_mode != AlphaMode::blend) {
            meshopt_optimizeVertexCache(run.data(), run.data(), run.size(), draft.size());
        }
        draw.corners = run.size();
        draft.triangles.insert(draft.triangles.end(), run.begin(), run.end());
    }
}

float lowest_sole_left(const Plan& plan, const FinishedShape& shape) {
    std::vector<bool> left(plan.draft.size());
    for (const std::uint32_t vertex : plan.draft.triangles) {
        left[vertex] = true;
    }
    float lowest = std::numeric_limits<float>::max();
    for (const std::uint32_t vertex : plan.soles) {
        lowest = left[vertex] ? std::min(lowest, shape.positions[vertex].y) : lowest;
    }
    return lowest;
}

bool needs_tangents(const Model& model) {
    return std::ranges::any_of(model.materials(),
                               [](const Material& material) { return material.normal_texture.image != no_index; });
}

Mesh finished_mesh(const Plan& plan, const FinishedShape& shape) {
    const Draft& draft = plan.draft;
    Mesh mesh{"Character",      shape.positions, shape.normals, shape.tangents, draft.uvs,
              draft.second_uvs, draft.colors,    draft.joints,  draft.weights,  {},
              shape.targets};
    auto corner = draft.triangles.begin();
    for (const Draw& draw : plan.draws.list) {
        const auto end = corner + static_cast<std::ptrdiff_t>(draw.corners);
        mesh.primitives.push_back(
            {.indices = {corner, end}, .material = static_cast<std::uint32_t>(mesh.primitives.size())});
        corner = end;
    }
    return mesh;
}

/// The first part in which a look differs from the plan's.
const PartSlot* other_part(const Plan& plan, const Appearance& appearance) {
    for (const PartSlot& slot : plan.typical.part_slots()) {
        const Result<const PartChoice*> chosen = appearance.part(slot.name);
        if (!chosen || (*chosen)->name != (*plan.typical.part(slot.name))->name) {
            return &slot;
        }
    }
    return nullptr;
}

void require_same_parts(const Plan& plan, const Appearance& appearance) {
    require(check_appearance(plan.model, appearance));
    if (const PartSlot* slot = other_part(plan, appearance)) {
        refuse(ErrorCode::invalid_argument, "this Finisher is for looks whose ", quote(slot->name), " is ",
               quote((*plan.typical.part(slot->name))->name), "; make one for each set of parts");
    }
}

}  // namespace

Plan make_plan(const Model& model, const Appearance& typical, const FinishOptions& options) {
    require(check_appearance(model, typical));
    check_options(model, options);
    Plan plan{model, typical, options, {options.clips.begin(), options.clips.end()}};
    plan.options.clips = {};
    plan.options.texture_size = std::min<std::uint32_t>(options.texture_size, limits::image_side);
    choose_live(plan);
    choose_stance(plan);
    Indices carriers;
    plan.draft = gather(model, typical, moving_nodes(plan), carriers, plan.warnings);
    choose_joints(carriers, plan);
    warn_of_shrunken_joints(carriers, plan);
    name_joints(plan);
    list_pieces(plan);
    plan.draws = choose_draws(model, plan.draft, plan.options);

    const bool reduces = options.triangles != no_ceiling;
    const bool edits = reduces || plan.draws.merged;
    if (edits || needs_tangents(model)) {
        const Shaped shaped = shape_of(plan, typical);
        add_tangents(model, shaped.shape.positions, shaped.shape.normals, plan.draft);
        if (edits) {
            lighten(plan, shaped);
            plan.sole_height = lowest_sole_left(plan, shaped.shape);
        }
    }
    if (edits) {
        plan.draft.tidy();
        list_pieces(plan);
        drop_empty_draws(plan.draft, plan.draws);
    }
    if (plan.draws.merged) {
        const std::vector<LiveControl> live = std::exchange(plan.live, {});
        lay_out_atlas(plan, shape_of(plan, typical).shape);
        plan.live = live;
    }
    drop_unread_attributes(model, plan.draws, plan.draft);
    order_triangles(plan, edits);
    if (edits) {
        plan.draft.tidy();
        list_pieces(plan);
    }
    return plan;
}

Finished follow_plan(const Plan& plan, const Appearance& appearance, const Shaped& shaped) {
    Finished finished{.warnings = plan.warnings};
    ModelData& data = finished.data;
    add_nodes(plan, shaped.shape.bind_pose, data);
    data.meshes.push_back(finished_mesh(plan, shaped.shape));
    data.clips = finished_clips(plan, appearance, shaped, finished.warnings);
    add_materials(plan, appearance, finished);
    const auto count = [](std::size_t size) { return static_cast<std::uint32_t>(size); };
    finished.counts.triangles = count(plan.draft.triangles.size() / 3);
    finished.counts.vertices = count(plan.draft.size());
    finished.counts.draws = count(plan.draws.list.size());
    finished.counts.joints = count(plan.joints.size());
    finished.counts.targets = count(plan.live.size());
    return finished;
}

}  // namespace detail::finishing

FinishOptions finish_options(FinishProfile profile) {
    switch (profile) {
        case FinishProfile::mobile:
            return {7'500, 1, 75, 1024, {.arkit = false}};
        case FinishProfile::crowd:
            return {2'000, 1, 24, 256, {false, false, false}};
        case FinishProfile::desktop:
            break;
    }
    return {};
}

Result<Finished> finish(const Model& model, const Appearance& appearance, const FinishOptions& options) {
    return guarded([&] {
        const finishing::Plan plan = finishing::make_plan(model, appearance, options);
        return follow_plan(plan, appearance, shape_of(plan, appearance));
    });
}

Finisher::Finisher(std::shared_ptr<const finishing::Plan> plan) : plan_(std::move(plan)) {}

Result<Finisher> Finisher::create(const Model& model, const Appearance& typical, const FinishOptions& options) {
    return guarded([&] {
        finishing::Plan plan = finishing::make_plan(model, typical, options);
        shrink_pieces(plan);
        return Finisher(std::make_shared<const finishing::Plan>(std::move(plan)));
    });
}

bool Finisher::suits(const Appearance& appearance) const {
    return check_appearance(plan_->model, appearance) && finishing::other_part(*plan_, appearance) == nullptr;
}

Result<Finished> Finisher::finish(const Appearance& appearance) const {
    return guarded([&] {
        finishing::require_same_parts(*plan_, appearance);
        return follow_plan(*plan_, appearance, shape_of(*plan_, appearance));
    });
}

Result<FinishedShape> Finisher::shape(const Appearance& appearance) const {
    return guarded([&] {
        finishing::require_same_parts(*plan_, appearance);
        return shape_of(*plan_, appearance).shape;
    });
}

}  // namespace likeness
