#include "workloads.hpp"

#include "target_lists.hpp"

#include <algorithm>
#include <random>

namespace likeness::bench {
namespace {

constexpr std::size_t local_targets = 200;
constexpr std::size_t dense_targets = 16;

/// Draws workloads from one set of lists. All draws share the dice, so their order is a part of the workloads.
class Draws {
public:
    Draws(const Mesh& mesh, Density density) : mesh_(&mesh), lists_(list_targets(mesh, density)) {
        creator_ = draw_character();
        face_.resize(mesh.targets.size());
        activate(lists_.face, lists_.face.size(), 1, face_);
        crowd_.resize(crowd_size);
        std::ranges::generate(crowd_, [&] { return draw_character(); });
    }

    [[nodiscard]] Workload face(const char* name) const { return {name, {face_}}; }
    [[nodiscard]] Workload creator(const char* name) const { return {name, {creator_}}; }
    [[nodiscard]] Workload crowd(const char* name) const { return {name, crowd_}; }

    // The median by size is neither the easiest nor the hardest.
    [[nodiscard]] Workload drag_local(const char* name) const {
        const Targets targets = by_size(lists_.local, "nose");
        return drag(name, targets[targets.size() / 2]);
    }
    [[nodiscard]] Workload drag_dense(const char* name) const {
        const Targets targets = by_size(lists_.dense, "");
        return drag(name, targets[targets.size() / 2]);
    }
    [[nodiscard]] Workload drag_largest(const char* name) const {
        return drag(name, by_size(lists_.dense, "").back());
    }

private:
    /// Weights from 0.05 to `most` on `count` of the targets, or on all if there are fewer.
    void activate(Targets targets, std::size_t count, float most, Weights& weights) {
        for (std::size_t i = 0; i < std::min(count, targets.size()); ++i) {
            std::swap(targets[i], targets[i + dice_() % (targets.size() - i)]);
            weights[targets[i]] = 0.05F + (most - 0.05F) * static_cast<float>(dice_() % 1000) / 1000;
        }
    }

    Weights draw_character() {
        Weights weights(mesh_->targets.size());
        activate(lists_.local, local_targets, 1, weights);
        activate(lists_.dense, dense_targets, 0.25F, weights);
        return weights;
    }

    /// Those of `among` that are active and begin with `prefix`; failing that all of them, or the first target.
    [[nodiscard]] Targets by_size(const Targets& among, std::string_view prefix) const {
        Targets targets;
        std::ranges::copy_if(among, std::back_inserter(targets), [&](std::size_t index) {
            return creator_[index] != 0 && mesh_->targets[index].name.starts_with(prefix);
        });
        if (targets.empty()) {
            targets = among.empty() ? Targets{0} : among;
        }
        std::ranges::stable_sort(targets, {},
                                 [&](std::size_t index) { return mesh_->targets[index].vertices.size(); });
        return targets;
    }

    [[nodiscard]] Workload drag(const char* name, std::size_t target) const {
        Weights moved = creator_;
        moved[target] += 0.1F;
        return {.name = name, .characters = {creator_, moved}, .drag = true};
    }

    const Mesh* mesh_;
    TargetLists lists_;
    std::mt19937 dice_{1};
    Weights creator_;
    Weights face_;
    std::vector<Weights> crowd_;
};

}  // namespace

std::vector<Workload> make_workloads(const Mesh& mesh) {
    const Draws mixed(mesh, Density::mixed);
    const Draws heavy(mesh, Density::heavy);
    return {mixed.face("face"),
            mixed.creator("creator"),
            heavy.creator("creator-heavy"),
            mixed.drag_local("drag-local"),
            heavy.drag_local("drag-local-heavy"),
            mixed.drag_dense("drag-dense"),
            heavy.drag_dense("drag-dense-heavy"),
            mixed.drag_largest("drag-largest"),
            mixed.crowd("crowd"),
            heavy.crowd("crowd-heavy")};
}

}  // namespace likeness::bench
