#include <likeness/core/animation.hpp>
#include <likeness/core/mesh.hpp>

#include "core/support/errors.hpp"
#include "core/support/name_map.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace likeness {

std::optional<float> evaluate(const WeightTrack& track, float time) {
    const auto& keys = track.keys;
    if (keys.empty()) {
        return std::nullopt;
    }
    const auto after = std::upper_bound(keys.begin(), keys.end(), time,
                                        [](float wanted, const WeightKey& key) { return wanted < key.time; });
    if (after == keys.begin()) {
        return after->value;
    }
    const WeightKey& before = *(after - 1);
    if (after == keys.end() || track.interpolation == Interpolation::step) {
        return before.value;
    }
    const float span = after->time - before.time;
    const float t = (time - before.time) / span;
    const float rise = after->value - before.value;
    if (track.interpolation == Interpolation::linear) {
        return before.value + rise * t;
    }
    // glTF's Hermite spline, arranged so that a constant track is exactly constant.
    const float u = 1 - t;
    return before.value + rise * t * t * (3 - 2 * t) +
           span * t * u * (u * before.out_tangent - t * after->in_tangent);
}

float duration(const Clip& clip) {
    float last = 0;
    for (const WeightTrack& track : clip.tracks) {
        last = track.keys.empty() ? last : std::max(last, track.keys.back().time);
    }
    for (const JointTrack& track : clip.joints) {
        last = track.times.empty() ? last : std::max(last, track.times.back());
    }
    return last;
}

/// Every name ever collected. The map's keys never move, so entries can view them.
struct MorphWeightBuffer::Names {
    struct Use {
        std::size_t entry = no_index;
        std::uint64_t pass = 0;
    };
    detail::NameMap<Use> uses;
};

MorphWeightBuffer::MorphWeightBuffer() = default;
MorphWeightBuffer::MorphWeightBuffer(MorphWeightBuffer&& other) noexcept = default;
MorphWeightBuffer& MorphWeightBuffer::operator=(MorphWeightBuffer&& other) noexcept = default;
MorphWeightBuffer::~MorphWeightBuffer() = default;

Result<void> MorphWeightBuffer::add(std::string_view target, float weight) {
    if (!std::isfinite(weight)) {
        return detail::invalid("the weight of ", detail::quote(target), " must be a finite number");
    }
    ++pass_;
    accumulate(target, weight, 0);
    return {};
}

Result<void> MorphWeightBuffer::collect(const Clip& clip, float time, float weight) {
    if (!std::isfinite(time) || !std::isfinite(weight)) {
        return detail::invalid("the time and weight of clip ", detail::quote(clip.name), " must be finite");
    }
    ++pass_;
    for (const WeightTrack& track : clip.tracks) {
        if (const auto value = evaluate(track, time)) {
            accumulate(track.target, *value * weight, track.rest * weight);
        }
    }
    return {};
}

std::optional<float> MorphWeightBuffer::find(std::string_view target) const {
    if (!names_) {
        return std::nullopt;
    }
    const auto found = names_->uses.find(target);
    if (found == names_->uses.end() || found->second.entry == no_index) {
        return std::nullopt;
    }
    return entries_[found->second.entry].weight;
}

void MorphWeightBuffer::clear() {
    for (const Entry& entry : entries_) {
        names_->uses.find(entry.name)->second.entry = no_index;
    }
    entries_.clear();
}

void MorphWeightBuffer::accumulate(std::string_view target, float weight, float rest) {
    if (!names_) {
        names_ = std::make_unique<Names>();
    }
    auto found = names_->uses.find(target);
    if (found == names_->uses.end()) {
        found = names_->uses.emplace(target, Names::Use{}).first;
    }
    Names::Use& use = found->second;
    if (std::exchange(use.pass, pass_) == pass_) {
        return;
    }
    if (use.entry == no_index) {
        use.entry = entries_.size();
        entries_.push_back({found->first});
    }
    entries_[use.entry].weight += weight;
    entries_[use.entry].rest += rest;
}

}  // namespace likeness
