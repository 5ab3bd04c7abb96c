#include "workloads.hpp"

#include "core/names/describe.hpp"
#include "core/support/refusal.hpp"

#include <algorithm>
#include <random>

namespace likeness::bench {
namespace {

constexpr std::size_t local_targets = 200;
constexpr std::size_t dense_targets = 16;
constexpr std::size_t crowd_size = 1000;

using Targets = std::vector<std::size_t>;

/// Weights from 0.05 to `most` on `count` of the targets, or on all if there are fewer.
void activate(Targets targets, std::size_t count, float most, std::mt19937& dice, Weights& weights) {
    for (std::size_t i = 0; i < std::min(count, targets.size()); ++i) {
        std::swap(targets[i], targets[i + dice() % (targets.size() - i)]);
        weights[targets[i]] = 0.05F + (most - 0.05F) * static_cast<float>(dice() % 1000) / 1000;
    }
}

}  // namespace

std::vector<Workload> make_workloads(const Mesh& mesh) {
    Targets face;
    Targets local;
    Targets dense;
    for (std::size_t index = 0; index < mesh.targets.size(); ++index) {
        // The dense targets are those that reshape the whole body, such as MakeHuman's macros.
        const auto kind = detail::group_for(mesh.targets[index].name);
        (kind.expression ? face : kind.group == "Body" ? dense : local).push_back(index);
    }
    std::mt19937 dice(1);
    const auto character = [&](bool whole) {
        Weights weights(mesh.targets.size());
        activate(whole ? local : face, whole ? local_targets : face.size(), 1, dice, weights);
        activate(dense, whole ? dense_targets : 0, 0.25F, dice, weights);
        return weights;
    };
    const Weights creator = character(true);
    const auto drag = [&](const char* name, const Targets& among, std::string_view word, bool largest = false) {
        Targets candidates;
        std::copy_if(among.begin(), among.end(), std::back_inserter(candidates), [&](std::size_t index) {
            return creator[index] != 0 && mesh.targets[index].name.starts_with(word);
        });
        candidates = candidates.empty() ? among : candidates;
        // The median by size, so as to be neither the easiest nor the hardest.
        std::stable_sort(candidates.begin(), candidates.end(), [&](std::size_t a, std::size_t b) {
            return mesh.targets[a].vertices.size() < mesh.targets[b].vertices.size();
        });
        Weights moved = creator;
        moved[candidates.empty() ? 0 : candidates[largest ? candidates.size() - 1 : candidates.size() / 2]] += 0.1F;
        return Workload{name, {creator, moved}, true};
    };
    std::vector<Workload> workloads{{"face", {character(false)}},          {"creator", {creator}},
                                    drag("drag-local", local, "nose"),     drag("drag-dense", dense, ""),
                                    drag("drag-largest", dense, "", true), {"crowd"}};
    std::generate_n(std::back_inserter(workloads.back().characters), crowd_size, [&] { return character(true); });
    return workloads;
}

Contender likeness_contender(const MorphMesh& mesh) {
    const auto from_scratch = [mesh, jobs = std::vector<BlendJob>()](
                                  std::span<const Weights> characters,
                                  std::span<std::vector<Vertex>> buffers) mutable {
        jobs.resize(characters.size());
        for (std::size_t i = 0; i < jobs.size(); ++i) {
            jobs[i] = {characters[i], std::as_writable_bytes(std::span(buffers[i]))};
        }
        detail::require(blend_crowd(mesh, jobs, vertex_layout));
    };
    return {
        "likeness", from_scratch,
        one_by_one([blender = Blender(mesh, vertex_layout)](const Weights& weights, std::span<Vertex> out) mutable {
            detail::require(blender.update(weights, std::as_writable_bytes(out)));
        })};
}

std::vector<glm::vec3> dense_deltas(const Mesh& mesh, const MorphTarget& target) {
    std::vector<glm::vec3> deltas(2 * mesh.positions.size(), glm::vec3(0));
    for (std::size_t i = 0; i < target.vertices.size(); ++i) {
        deltas[std::size_t{2} * target.vertices[i]] = target.positions.empty() ? glm::vec3(0) : target.positions[i];
        deltas[std::size_t{2} * target.vertices[i] + 1] = target.normals.empty() ? glm::vec3(0) : target.normals[i];
    }
    return deltas;
}

}  // namespace likeness::bench
