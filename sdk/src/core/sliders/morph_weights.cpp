#include <likeness/core/limits.hpp>
#include <likeness/core/morph_weights.hpp>

#include "core/sliders/target_table.hpp"
#include "core/support/errors.hpp"
#include "core/support/name_map.hpp"

#include <bit>
#include <cassert>
#include <cmath>

namespace likeness {
using namespace detail;

std::span<const std::string> MorphWeights::names() const {
    return table_ ? table_->names : std::span<const std::string>{};
}

bool MorphWeights::contains(std::string_view target) const {
    return table_ && table_->find(target) != no_index;
}

std::span<const TargetBinding> MorphWeights::bindings(std::string_view target) const {
    return contains(target) ? table_->bindings[table_->find(target)] : std::span<const TargetBinding>{};
}

Result<TargetHandle> MorphWeights::handle(std::string_view target) const {
    TargetHandle found;
    found.index_ = table_ ? table_->find(target) : no_index;
    if (found.index_ == no_index) {
        return unknown_name("target", target, names());
    }
    found.layout_ = table_->fingerprint;
    return found;
}

Result<float> MorphWeights::get(std::string_view target) const {
    return handle(target).map([&](TargetHandle found) { return read(found.index_); });
}

Result<float> MorphWeights::get(TargetHandle target) const {
    LIKENESS_TRY(require_current(target));
    return read(target.index_);
}

Result<void> MorphWeights::set(std::string_view target, float weight) {
    return handle(target).and_then([&](TargetHandle found) { return set(found, weight); });
}

Result<void> MorphWeights::set(TargetHandle target, float weight) {
    LIKENESS_TRY(require_current(target));
    if (!std::isfinite(weight)) {
        return invalid("the weight of ", quote(table_->names[target.index_]), " must be a finite number");
    }
    write(target.index_, weight);
    return {};
}

Result<void> MorphWeights::reset(std::string_view target) {
    return handle(target).map([&](TargetHandle found) { restore(found.index_); });
}

std::span<const NodeId> MorphWeights::nodes() const {
    return table_ ? table_->nodes : std::span<const NodeId>{};
}

std::span<const float> MorphWeights::of_node(NodeId node) const {
    const std::uint32_t place = table_ ? table_->find_node(node) : no_index;
    return place == no_index ? std::span<const float>{} : values_[place];
}

Result<void> MorphWeights::add(std::string_view target, const TargetBinding& binding) {
    if (target.empty()) {
        return invalid("target ", binding.index, " of node ", binding.node, " needs a name");
    }
    if (!std::isfinite(binding.initial)) {
        return invalid("the initial weight of ", quote(target), " must be a finite number");
    }
    if (binding.index >= limits::targets) {
        return fail(ErrorCode::limit_exceeded, quote(target), " has index ", binding.index,
                    ", but a node holds at most ", limits::targets, " targets");
    }
    if (binding.index < of_node(binding.node).size()) {
        const std::uint32_t owner = table_->owners[table_->find_node(binding.node)][binding.index];
        if (owner != no_index && table_->names[owner] == target) {
            return {};
        }
        if (owner != no_index) {
            return invalid("cannot add ", quote(target), ": target ", binding.index, " of node ", binding.node,
                           " is already named ", quote(table_->names[owner]));
        }
    }

    TargetTable& table = unshared_table();
    const auto [named, new_name] = table.by_name.emplace(target, table.names.size());
    if (new_name) {
        table.names.emplace_back(target);
        table.bindings.emplace_back();
        table.slots.emplace_back();
    }
    const auto [placed, new_node] = table.by_node.emplace(binding.node, table.nodes.size());
    if (new_node) {
        table.nodes.push_back(binding.node);
        table.owners.emplace_back();
        values_.emplace_back();
    }
    const std::uint32_t node = placed->second;
    if (values_[node].size() <= binding.index) {
        values_[node].resize(binding.index + 1);
        table.owners[node].resize(binding.index + 1, no_index);
    }
    table.owners[node][binding.index] = named->second;
    table.bindings[named->second].push_back(binding);
    table.slots[named->second].push_back({node, binding.index});
    table.fingerprint = hash_text(cat(target, '\0', binding.node, ':', binding.index, ';'), table.fingerprint);
    store(node, binding.index, binding.initial);
    if (const float present = read(named->second); present != table.bindings[named->second].front().initial) {
        store(node, binding.index, present);
    }
    return {};
}

Result<void> MorphWeights::require_current(TargetHandle target) const {
    if (!table_ || target.layout_ != table_->fingerprint || target.index_ >= table_->names.size()) {
        return fail(ErrorCode::stale_handle, "the target handle is for another layout; look it up again");
    }
    return {};
}

TargetTable& MorphWeights::unshared_table() {
    if (table_.use_count() != 1) {
        table_ = table_ ? std::make_shared<TargetTable>(*table_) : std::make_shared<TargetTable>();
    }
    return *table_;
}

float MorphWeights::read(std::uint32_t target) const {
    assert(target < table_->slots.size());
    const WeightSlot first = table_->slots[target].front();
    return values_[first.node][first.index];
}

/// The digest is a sum over the slots, in which a zero counts for nothing, so it depends on the values alone.
void MorphWeights::store(std::uint32_t node, std::uint32_t index, float weight) {
    const auto share = [&](float value) {
        // SplitMix64's finaliser.
        std::uint64_t bits =
            (std::uint64_t{node} << 16U | index) * 0x9E3779B97F4A7C15 + std::bit_cast<std::uint32_t>(value);
        bits = (bits ^ (bits >> 30U)) * 0xBF58476D1CE4E5B9;
        bits = (bits ^ (bits >> 27U)) * 0x94D049BB133111EB;
        return value == 0 ? 0 : bits ^ (bits >> 31U);
    };
    digest_ += share(weight) - share(values_[node][index]);
    values_[node][index] = weight;
}

void MorphWeights::write(std::uint32_t target, float weight) {
    for (const WeightSlot slot : table_->slots[target]) {
        store(slot.node, slot.index, weight + 0.0F);  // No negative zero, which presets would print.
    }
}

void MorphWeights::restore(std::uint32_t target) {
    const auto& slots = table_->slots[target];
    for (std::size_t i = 0; i < slots.size(); ++i) {
        store(slots[i].node, slots[i].index, table_->bindings[target][i].initial);
    }
}

void MorphWeights::set_initial(std::uint32_t target, float weight) {
    for (TargetBinding& binding : unshared_table().bindings[target]) {
        binding.initial = weight;
    }
}

}  // namespace likeness
