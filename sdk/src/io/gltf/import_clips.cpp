#include "core/model/model_storage.hpp"
#include "core/pose/joint_tracks.hpp"
#include "io/gltf/accessor.hpp"
#include "io/gltf/import.hpp"

#include <map>
#include <set>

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
    if (const std::uint64_t given = std::uint64_t{output.count()} * output.components(); given != needed) {
        malformed("its ", input.count(), " keys for ", width, " targets need ", needed, " values, but there are ",
                  given, "; export the model again");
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

JointTrack read_joint_track(const GltfSource& source, const Json& sampler, const JointTarget& target,
                            DecodeBudget& budget) {
    const Accessor input(source, index_at(sampler, "input"));
    const Accessor output(source, index_at(sampler, "output"));
    const std::size_t components = target.channel == JointChannel::rotation ? 4 : 3;
    output.expect(output.count(), components, components);
    budget.spend(std::uint64_t{input.count()} * sizeof(float) + std::uint64_t{output.count()} * sizeof(glm::vec4));
    JointTrack track{target.node, target.channel, interpolation_of(sampler), input.floats(1),
                     output.values<glm::vec4>()};
    require(check_track(track, source.parsed.nodes.size()));
    return track;
}

/// A matrix does not say which axes a negative scale flipped, so such a node needs its own rotation and scale.
void keep_flipped_axes(const GltfSource& source, Clip& clip) {
    std::map<std::uint32_t, std::array<bool, joint_paths.size()>> driven;
    for (const JointTrack& track : clip.joints) {
        if (has_flipped_axes(source, track.node)) {
            driven[track.node][static_cast<std::size_t>(track.channel)] = true;
        }
    }
    for (const auto& [index, channels] : driven) {
        const tinygltf::Node& node = source.parsed.nodes[index];
        const auto hold = [&, at = index, &has = channels](JointChannel channel,
                                                           const std::vector<double>& numbers) {
            glm::vec4 value(0, 0, 0, channel == JointChannel::rotation ? 1 : 0);
            for (std::size_t i = 0; i < numbers.size(); ++i) {
                value[static_cast<int>(i)] = static_cast<float>(numbers[i]);
            }
            if (!has[static_cast<std::size_t>(channel)]) {
                clip.joints.push_back({at, channel, Interpolation::step, {0}, {value}});
            }
        };
        hold(JointChannel::rotation, node.rotation);
        hold(JointChannel::scale, node.scale);
    }
}

/// A broken joint track costs only itself, since the rest of the model is still of use.
void add_joint_tracks(const GltfSource& source, const Json& animation, DecodeBudget& budget, Clip& clip,
                      ImportedModel& imported) {
    std::size_t skipped = 0;
    std::string cause;
    std::set<std::pair<std::uint32_t, JointChannel>> seen;
    for (const Json& channel : member(animation, "channels")) {
        const auto target = as_joint_target(channel);
        if (!target || !seen.emplace(target->node, target->channel).second) {
            continue;
        }
        const Json& sampler = member(animation, "samplers")[index_at(channel, "sampler")];
        auto track = guarded([&] { return read_joint_track(source, sampler, *target, budget); });
        if (track) {
            clip.joints.push_back(std::move(*track));
        } else if (track.error().code == ErrorCode::limit_exceeded) {
            throw Refusal(track.error());
        } else if (skipped++ == 0) {
            cause = track.error().message;
        }
    }
    if (skipped > 0) {
        imported.warnings.push_back(cat("animation ", imported.data.clips.size(), ": ", skipped,
                                        " of its joint tracks cannot be played: ", cause));
    }
    keep_flipped_axes(source, clip);
}

}  // namespace

bool has_flipped_axes(const GltfSource& source, std::uint32_t node) {
    return std::ranges::any_of(source.parsed.nodes[node].scale, [](double scale) { return scale <= 0; });
}

std::optional<JointTarget> as_joint_target(const Json& channel) {
    std::string path = text_at(channel, "target/path");
    std::uint32_t node = index_at(channel, "target/node");
    const std::string pointer = text_at(channel, "target/extensions/KHR_animation_pointer/pointer");
    if (const auto steps = split(pointer, "/"); steps.size() == 3 && steps[0] == "nodes") {
        node = parse_index(steps[1]);
        path = steps[2];
    }
    const auto place = std::ranges::find(joint_paths, path) - joint_paths.begin();
    if (place == std::ssize(joint_paths) || node == no_index) {
        return std::nullopt;
    }
    return JointTarget{node, static_cast<JointChannel>(place)};
}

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
            add_joint_tracks(source, animation, budget, clip, imported);
        });
        imported.data.clips.push_back(std::move(clip));
    }
}

}  // namespace likeness::detail
