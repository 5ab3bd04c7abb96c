#include "io/bake/plan.hpp"
#include "io/gltf/accessor.hpp"
#include "io/gltf/import.hpp"

namespace likeness::detail {
namespace {

/// A sampler with only the kept targets' columns, or null if it has none.
Json cut_sampler(const Json& sampler, const NodePlan& node, std::uint32_t only_target, GltfEdit& edit) {
    const Accessor output(edit.source, index_at(sampler, "output"));
    const std::vector<float> old = output.floats(output.components());
    const bool cubic = text_at(sampler, "interpolation") == "CUBICSPLINE";
    const std::size_t width = only_target == no_index ? node.new_index.size() : 1;
    std::vector<float> values;
    for (std::size_t i = 0; i < old.size(); ++i) {
        const std::uint32_t kept = node.new_index[only_target == no_index ? i % width : only_target];
        if (kept != no_index) {
            const bool tangent = cubic && i / width % 3 != 1;
            values.push_back(old[i] + (tangent ? 0 : node.clip_shift[kept]));
        }
    }
    if (values.empty()) {
        return {};
    }
    Json cut = sampler;
    cut["output"] = edit.add_accessor(float_accessor(values));
    return cut;
}

Json weight_target(std::uint32_t node, const NodePlan& plan, std::uint32_t only_target) {
    if (only_target == no_index) {
        return {{"node", node}, {"path", "weights"}};
    }
    const std::string pointer = cat("/nodes/", node, "/weights/", plan.new_index[only_target]);
    return {{"path", "pointer"}, {"extensions", {{"KHR_animation_pointer", {{"pointer", pointer}}}}}};
}

/// glTF has no empty animations, but a channel that names no node is ignored.
void make_idle(Json& animation, GltfEdit& edit) {
    const std::vector<float> zero{0};
    AccessorData times = float_accessor(zero);
    set_bounds(times.description, zero, 1);
    const Json sampler{{"input", edit.add_accessor(std::move(times))},
                       {"output", edit.add_accessor(float_accessor(zero))}};
    animation["samplers"] = Json::array({sampler});
    animation["channels"] = Json::array({{{"sampler", 0}, {"target", {{"path", "weights"}}}}});
}

}  // namespace

void bake_weight_animations(const BakePlan& plan, GltfEdit& edit) {
    for_each_at(edit.json, "animations/*", [&](Json& animation) {
        Json channels = Json::array();
        for (const Json& channel : Json(member(animation, "channels"))) {
            const auto weights = as_weight_channel(channel, edit.source);
            if (!weights) {
                channels.push_back(channel);
                continue;
            }
            for (const std::uint32_t node : weights->nodes) {
                Json& samplers = animation["samplers"];
                const NodePlan& planned = plan.nodes[node];
                Json sampler = planned.hidden ? Json()
                                              : cut_sampler(samplers[index_at(channel, "sampler")], planned,
                                                            weights->target, edit);
                if (sampler.is_null()) {
                    continue;
                }
                channels.push_back(channel);
                channels.back()["sampler"] = samplers.size();
                channels.back()["target"] = weight_target(node, planned, weights->target);
                samplers.push_back(std::move(sampler));
                if (weights->target != no_index) {
                    edit.json["nodes"][node]["weights"] =
                        json_numbers(planned.live);  // A pointer needs something to point at.
                }
            }
        }
        animation["channels"] = std::move(channels);
    });
}

void tidy_animations(GltfEdit& edit) {
    const std::size_t pinned = edit.pinned(member(edit.json, "animations").size());
    std::size_t next = 0;
    prune(edit.json, "animations", [&](Json& animation) {
        if (next++ < pinned && member(animation, "channels").empty()) {
            make_idle(animation, edit);
        }
        const Json old = member(animation, "samplers");
        std::vector<std::uint32_t> renumbered(old.size(), no_index);
        Json samplers = Json::array();
        for_each_at(animation, "channels/*/sampler", [&](Json& index) {
            std::uint32_t& place = renumbered[index.get<std::size_t>()];
            if (place == no_index) {
                place = static_cast<std::uint32_t>(samplers.size());
                samplers.push_back(old[index.get<std::size_t>()]);
            }
            index = place;
        });
        animation["samplers"] = std::move(samplers);
        return animation["samplers"].empty();
    });
}

}  // namespace likeness::detail
