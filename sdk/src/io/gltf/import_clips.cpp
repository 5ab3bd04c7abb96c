#include "core/model/model_storage.hpp"
#include "io/gltf/accessor.hpp"
#include "io/gltf/import.hpp"

namespace likeness::detail {
namespace {

Interpolation interpolation_of(const Json& sampler) {
    const std::string name = text_at(sampler, "interpolation");
    if (name == "STEP" || name == "CUBICSPLINE") {
        return name == "STEP" ? Interpolation::step : Interpolation::cubic_spline;
    }
    return Interpolation::linear;
}

/// A sampler's keys, for any number of targets side by side.
struct Keyframes {
    Interpolation interpolation = Interpolation::linear;
    std::vector<float> times;
    std::vector<float> values;
    std::size_t width = 0;

    [[nodiscard]] std::vector<WeightKey> keys_of(std::size_t column) const {
        std::vector<WeightKey> keys;
        for (std::size_t key = 0; key < times.size(); ++key) {
            const auto at = [&](std::size_t row) { return values[row * width + column]; };
            keys.push_back(interpolation == Interpolation::cubic_spline
                               ? WeightKey{times[key], at(3 * key + 1), at(3 * key), at(3 * key + 2)}
                               : WeightKey{times[key], at(key)});
        }
        // Most targets of a channel never move, and need only their ends.
        if (keys.size() > 2 && std::all_of(keys.begin(), keys.end(), [&](const WeightKey& key) {
                return key.value == keys[0].value && key.in_tangent == 0 && key.out_tangent == 0;
            })) {
            return {keys.front(), keys.back()};
        }
        return keys;
    }
};

Keyframes read_keyframes(const GltfSource& source, const Json& sampler, std::size_t width, DecodeBudget& budget) {
    const Accessor input(source, index_at(sampler, "input"));
    const Accessor output(source, index_at(sampler, "output"));
    Keyframes frames{.interpolation = interpolation_of(sampler), .width = width};
    const std::uint64_t needed =
        std::uint64_t{input.count()} * width * (frames.interpolation == Interpolation::cubic_spline ? 3 : 1);
    if (output.count() * output.components() != needed) {
        malformed("its ", input.count(), " keys for ", width, " targets need ", needed, " values, but there are ",
                  output.count() * output.components(), "; export the model again");
    }
    budget.spend(needed * sizeof(WeightKey));
    frames.times = input.floats(1);
    frames.values = output.floats(output.components());
    return frames;
}

void add_tracks(const GltfSource& source, const Json& sampler, const WeightChannel& channel, const ModelData& data,
                DecodeBudget& budget, Clip& clip) {
    for (const std::uint32_t node : channel.nodes) {
        const Mesh& mesh = data.meshes[data.nodes[node].mesh];
        const std::vector<float> rest = file_weights(data.nodes[node], mesh);
        const bool all = channel.target == no_index;
        const Keyframes frames = read_keyframes(source, sampler, all ? rest.size() : 1, budget);
        budget.spend(frames.width * 2 * sizeof(WeightTrack));
        for (std::size_t column = 0; column < frames.width; ++column) {
            const std::size_t target = all ? column : channel.target;
            clip.tracks.push_back(
                {mesh.targets[target].name, frames.keys_of(column), frames.interpolation, rest[target], node});
        }
    }
}

}  // namespace

std::optional<WeightChannel> as_weight_channel(const Json& channel, const GltfSource& source) {
    const tinygltf::Model& gltf = source.parsed;
    const std::string path = text_at(channel, "target/path");
    const std::string pointer = path == "weights"
                                    ? cat("/nodes/", index_at(channel, "target/node"), "/weights")
                                    : text_at(channel, "target/extensions/KHR_animation_pointer/pointer");
    const auto steps = split(pointer, "/");
    if (steps.size() < 3 || steps.size() > 4 || steps[2] != "weights" ||
        (steps[0] != "nodes" && steps[0] != "meshes")) {
        return std::nullopt;
    }
    WeightChannel result;
    result.target = steps.size() == 4 ? std::min(parse_index(steps[3]), no_index - 1) : no_index;
    const auto consider = [&](std::uint32_t node) {
        const int mesh = gltf.nodes[node].mesh;
        const std::size_t targets = mesh < 0 ? 0 : target_count(gltf.meshes[static_cast<std::size_t>(mesh)]);
        if (targets > (result.target == no_index ? 0 : result.target)) {
            result.nodes.push_back(node);
        }
    };
    const std::uint32_t owner = parse_index(steps[1]);
    if (steps[0] == "nodes") {
        if (owner < gltf.nodes.size()) {
            consider(owner);
        }
        return result;
    }
    for (std::uint32_t node = 0; node < gltf.nodes.size(); ++node) {
        if (static_cast<std::uint32_t>(gltf.nodes[node].mesh) == owner && gltf.nodes[node].weights.empty()) {
            consider(node);
        }
    }
    return result;
}

void import_clips(const GltfSource& source, DecodeBudget& budget, ImportedModel& imported) {
    for (const Json& animation : member(source.json, "animations")) {
        Clip clip{.name = text_at(animation, "name")};
        const Json& samplers = member(animation, "samplers");
        at_place(cat("animation ", imported.data.clips.size()), [&] {
            for (const Json& channel : member(animation, "channels")) {
                const std::uint32_t sampler = index_at(channel, "sampler");
                if (sampler >= samplers.size()) {
                    malformed("sampler ", sampler, " is out of range, as there are ", samplers.size());
                }
                if (const auto weights = as_weight_channel(channel, source)) {
                    add_tracks(source, samplers[sampler], *weights, imported.data, budget, clip);
                }
            }
        });
        imported.data.clips.push_back(std::move(clip));
    }
}

}  // namespace likeness::detail
