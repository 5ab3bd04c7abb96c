#include <likeness/core/limits.hpp>

#include "io/bake/plan.hpp"
#include "io/gltf/accessor.hpp"

#include <glm/gtc/type_ptr.hpp>

namespace likeness::detail {
namespace {

/// The node whose translation a channel drives, or no_index.
std::uint32_t translated_node(const Json& channel) {
    if (text_at(channel, "target/path") == "translation") {
        return index_at(channel, "target/node");
    }
    const std::string pointer = text_at(channel, "target/extensions/KHR_animation_pointer/pointer");
    const auto steps = split(pointer, "/");
    const bool translates = steps.size() == 3 && steps[0] == "nodes" && steps[2] == "translation";
    return translates ? parse_index(steps[1]) : no_index;
}

/// Exporters key every joint's translation, which would otherwise put the old skeleton back.
void shift_translation_tracks(std::span<const glm::vec3> shifts, GltfEdit& edit) {
    for_each_at(edit.json, "animations/*", [&](Json& animation) {
        for_each_at(animation, "channels/*", [&](Json& channel) {
            const std::uint32_t node = translated_node(channel);
            if (node >= shifts.size() || shifts[node] == glm::vec3(0)) {
                return;
            }
            Json& samplers = animation["samplers"];
            Json sampler = samplers[index_at(channel, "sampler")];
            const Accessor output(edit.source, index_at(sampler, "output"));
            output.expect(std::min(output.count(), limits::vertices), 3, 3);
            std::vector<glm::vec3> values = output.values<glm::vec3>();
            const std::size_t step = text_at(sampler, "interpolation") == "CUBICSPLINE" ? 3 : 1;
            for (std::size_t i = step / 2; i < values.size(); i += step) {
                values[i] += shifts[node];
            }
            sampler["output"] = edit.add_accessor(float_accessor(values));
            channel["sampler"] = samplers.size();
            samplers.push_back(std::move(sampler));
        });
    });
}

}  // namespace

void bake_joints(const BakePlan& plan, GltfEdit& edit) {
    const BindPose pose = fit_bind_pose(plan.model, plan.weights, plan.options.joints);
    std::vector<glm::vec3> shifts;
    for (std::size_t index = 0; index < pose.local.size(); ++index) {
        shifts.emplace_back(pose.local[index][3] - plan.model.nodes()[index].transform[3]);
        Json& node = edit.json["nodes"][index];
        if (shifts.back() != glm::vec3(0) && node.contains("matrix")) {
            node["matrix"] = json_numbers({glm::value_ptr(pose.local[index]), 16});
        } else if (shifts.back() != glm::vec3(0)) {
            node["translation"] = json_numbers({glm::value_ptr(pose.local[index][3]), 3});
        }
    }
    for (std::size_t skin = 0; skin < pose.inverse_binds.size(); ++skin) {
        if (pose.inverse_binds[skin] != plan.model.skins()[skin].inverse_binds) {
            edit.json["skins"][skin]["inverseBindMatrices"] =
                edit.add_accessor(float_accessor(pose.inverse_binds[skin]));
        }
    }
    shift_translation_tracks(shifts, edit);
}

}  // namespace likeness::detail
