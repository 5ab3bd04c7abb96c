#include "core/support/refusal.hpp"
#include "io/finish/disjoint_sets.hpp"
#include "io/finish/lighten/steps.hpp"

#include <map>

namespace likeness::detail::finishing {
namespace {

constexpr float any_chart = std::numeric_limits<float>::max();

/// By material: whether it is blended, has no texture, and must share a draw that cannot blend.
std::vector<bool> possible_stains(const Plan& plan) {
    std::vector<bool> stains = textured_materials(plan.model);
    for (std::uint32_t material = 0; material < stains.size(); ++material) {
        stains[material] = !stains[material] && loses_blending(plan.draws, material);
    }
    return stains;
}

/// Such a material that lies on another, as stubble on skin, darkens the vertices below instead.
/// Clears the marks of those that do not.
void apply_stains(const Welded& surface, const Exposure& exposure, Plan& plan, std::vector<bool>& stains) {
    constexpr float widest_gap = 0.003F;  // Of the character's size.
    Draft& draft = plan.draft;
    const auto stain_of = [&](const Overlap& overlap) {
        const std::uint32_t material = draft.materials[overlap.outer.corners.x];
        const bool at_vertex = overlap.inner.shares.x == 1;
        return stains[material] && at_vertex && overlap.gap < widest_gap * surface.size ? material : no_index;
    };
    std::vector<float> spare_area(stains.size());
    for (std::size_t vertex = 0; vertex < draft.size(); ++vertex) {
        spare_area[draft.materials[vertex]] -= surface.areas[vertex] / 3;
    }
    for (const Overlap& overlap : exposure.overlaps) {
        if (const std::uint32_t material = stain_of(overlap); material != no_index) {
            spare_area[material] += surface.areas[overlap.inner.corners.x];
        }
    }
    for (std::size_t material = 0; material < stains.size(); ++material) {
        stains[material] = stains[material] && spare_area[material] > 0;
        if (stains[material]) {
            plan.warnings.push_back(cat("material ",
                                        quote(material_at(plan.model, static_cast<std::uint32_t>(material)).name),
                                        " becomes a tint on what lies under it: blending takes 2 draws"));
        }
    }
    for (const Overlap& overlap : exposure.overlaps) {
        if (const std::uint32_t material = stain_of(overlap); material != no_index) {
            draft.colors.resize(draft.size(), glm::vec4(1));
            const std::uint32_t vertex = overlap.inner.corners.x;
            const glm::vec4 over =
                plan.model.base_color(plan.typical, material) * overlap.outer.blend(draft.colors);
            const glm::vec3 under = plan.model.base_color(plan.typical, draft.materials[vertex]);
            glm::vec4& color = draft.colors[vertex];
            const glm::vec3 stained = glm::min(glm::vec3(over) / glm::max(under, 1e-3F), 1.0F);
            color = {glm::mix(glm::vec3(color), stained, over.a), color.a};
        }
    }
}

/// The triangles within `margin_at` of what can be seen, less the stains.
template <class Margin>
Indices worth_keeping(const Welded& surface, const Exposure& exposure, const std::vector<bool>& stains,
                      Margin margin_at) {
    Indices kept;
    const Indices& all = surface.draft.triangles;
    const auto is_near = [&](std::uint32_t vertex) {
        return exposure.depths[surface.place[vertex]] <= margin_at(vertex);
    };
    for (auto corner = all.begin(); corner != all.end(); corner += 3) {
        if (!stains[surface.draft.materials[*corner]] && std::any_of(corner, corner + 3, is_near)) {
            kept.insert(kept.end(), corner, corner + 3);
        }
    }
    return kept;
}

/// A tear or a blush may rest as a point until a target grows it. It must be judged at the size at which it shows.
Shaped with_hidden_things_grown(const Draft& draft, Shaped shaped) {
    DisjointSets sets(draft.size());
    for (std::size_t corner = 0; corner < draft.triangles.size(); ++corner) {
        sets.join(draft.triangles[corner], draft.triangles[corner - corner % 3]);
    }
    const Indices piece_of = sets.all();
    const std::vector<glm::vec3> rest = shaped.shape.positions;
    Bounds whole;
    std::vector<Bounds> pieces(draft.size());
    for (std::size_t vertex = 0; vertex < rest.size(); ++vertex) {
        whole.include(rest[vertex]);
        pieces[piece_of[vertex]].include(rest[vertex]);
    }
    const auto span_of = [](const Bounds& box) { return glm::distance(box.min, box.max); };
    for (const MorphTarget& target : shaped.shape.targets) {
        std::map<std::uint32_t, Bounds> grown;
        for (std::size_t i = 0; i < target.vertices.size(); ++i) {
            if (const std::uint32_t piece = piece_of[target.vertices[i]];
                span_of(pieces[piece]) < 1e-3F * span_of(whole)) {
                grown[piece].include(rest[target.vertices[i]] + target.positions[i]);
            }
        }
        for (std::size_t i = 0; i < target.vertices.size() && !grown.empty(); ++i) {
            const std::uint32_t vertex = target.vertices[i];
            const auto found = grown.find(piece_of[vertex]);
            if (found != grown.end() &&
                span_of(found->second) > 10 * span_of(pieces[found->first]) + 1e-3F * span_of(whole)) {
                shaped.shape.positions[vertex] = rest[vertex] + target.positions[i];
            }
        }
    }
    return shaped;
}

void take_triangles(Indices triangles, std::span<const std::pair<std::size_t, std::uint32_t>> new_uvs,
                    Draft& draft) {
    for (const auto& [corner, from] : new_uvs) {
        const std::uint32_t copy = triangles[corner] = draft.copy_vertex(triangles[corner]);
        const auto take = [copy, source = from](auto& values) {
            if (!values.empty()) {
                values[copy] = values[source];
            }
        };
        take(draft.uvs);
        take(draft.second_uvs);
        take(draft.tangents);
        take(draft.colors);
    }
    draft.triangles = std::move(triangles);
}

}  // namespace

void lighten(Plan& plan, const Shaped& at_rest) {
    const std::size_t ceiling = plan.options.triangles;
    std::vector<bool> stains = possible_stains(plan);
    if (ceiling == no_ceiling && std::ranges::count(stains, true) == 0) {
        return;
    }
    const Shaped shaped = with_hidden_things_grown(plan.draft, at_rest);
    const Welded surface(plan, shaped.shape);
    std::vector<bool> see_through;
    see_through.reserve(plan.draws.alpha_modes.size());
    for (const AlphaMode mode : plan.draws.alpha_modes) {
        see_through.push_back(mode != AlphaMode::opaque);
    }
    const Exposure exposure = find_exposure(plan, surface, shaped.shape, see_through);
    apply_stains(surface, exposure, plan, stains);
    // Other poses and other looks show a little more.
    const float least_margin = ceiling == no_ceiling ? std::numeric_limits<float>::max() : 0.004F * surface.size;
    Indices seen = worth_keeping(surface, exposure, stains, [&](std::uint32_t) { return least_margin; });
    if (seen.empty()) {
        refuse(ErrorCode::invalid_argument, "none of its triangles can be seen");
    }
    if (seen.size() / 3 <= ceiling) {
        plan.draft.triangles = std::move(seen);
        return;
    }

    const Emphasis emphasis(plan, surface, shaped.shape, exposure);
    const Simplifier simplifier(surface, shaped.shape);
    const auto fits = [&](const Simplified& result) {
        return !result.triangles.empty() && result.triangles.size() / 3 <= ceiling;
    };
    // A first try tells how coarse it will be, and so how much to emphasise and how far hems may draw back.
    const std::vector<glm::vec3> plain = emphasis.positions(seen, 0);
    const Simplified rough = simplifier.run(seen, plain, ceiling, any_chart);
    const Indices kept = worth_keeping(surface, exposure, stains, [&](std::uint32_t vertex) {
        const float error = rough.error / emphasis.at(vertex);
        // Teeth that are only glimpsed between still lips are not worth their triangles.
        const glm::vec2 areas = exposure.island_areas[surface.island[vertex]];
        return areas.x < std::min(0.1F * areas.y, 8 * error * error) ? -1 : least_margin + 3 * error;
    });
    const std::vector<glm::vec3> emphasised = emphasis.positions(kept, rough.error);
    // Crossing a seam smears a texture, so it is a last resort, and the smallest charts go first.
    Simplified best;
    for (const float least_chart : {0.0F, 12 * rough.error, any_chart}) {
        best = simplifier.run(kept, emphasised, ceiling, least_chart);
        if (fits(best) && best.error < 2 * rough.error + 1e-3F * surface.size) {
            break;
        }
    }
    if (!fits(best)) {
        best = fits(rough) ? rough : simplifier.run(seen, plain, 1, any_chart);
    }
    if (!fits(best)) {
        refuse(ErrorCode::invalid_argument, "it cannot keep its shape with ", ceiling, " triangles: the least is ",
               std::max<std::size_t>(best.triangles.size() / 3, 1));
    }
    std::vector<std::pair<std::size_t, std::uint32_t>> new_uvs;
    Indices reduced = simplifier.choose_corners(best, new_uvs);
    refit(plan, shaped, surface, exposure, emphasis, reduced, best.error);
    take_triangles(std::move(reduced), new_uvs, plan.draft);
}

}  // namespace likeness::detail::finishing
