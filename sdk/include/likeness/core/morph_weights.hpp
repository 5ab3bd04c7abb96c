#pragma once

#include <likeness/core/result.hpp>

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace likeness {

namespace detail {
struct TargetTable;
struct Access;
}  // namespace detail

/// Any number that tells a host's mesh nodes apart. A Model uses the node's index.
using NodeId = std::uint64_t;

/// One place where a named target lives.
struct TargetBinding {
    NodeId node = 0;
    std::uint32_t index = 0;
    float initial = 0;
};

/// Constant-time access to a target, on every character with the same targets. Adding one makes it stale.
class TargetHandle {
    friend class MorphWeights;
    std::uint64_t layout_ = 0;
    std::uint32_t index_ = 0;
};

/// The raw weights of a MorphShapes, which owns them: every target by its own name, paired or not.
/// Returned spans last until the next MorphShapes::add. Const calls are safe from many threads.
class MorphWeights {
public:
    /// In the order of first registration.
    [[nodiscard]] std::span<const std::string> names() const;
    [[nodiscard]] bool contains(std::string_view target) const;
    /// Empty for an unknown name. Add-on nodes with no targets but the body's share their weights, and here and in
    /// nodes() the first stands for them all; of_node() answers for each.
    [[nodiscard]] std::span<const TargetBinding> bindings(std::string_view target) const;

    [[nodiscard]] Result<TargetHandle> handle(std::string_view target) const;
    /// Reads the first binding.
    [[nodiscard]] Result<float> get(std::string_view target) const;
    [[nodiscard]] Result<float> get(TargetHandle target) const;
    /// Writes every binding. Never clamps; refuses NaN and infinity.
    [[nodiscard]] Result<void> set(std::string_view target, float weight);
    [[nodiscard]] Result<void> set(TargetHandle target, float weight);
    /// Gives each binding its own initial weight again.
    [[nodiscard]] Result<void> reset(std::string_view target);

    /// In the order of first registration.
    [[nodiscard]] std::span<const NodeId> nodes() const;
    /// A node's raw weights by target index, or none. To draw, read EffectiveWeights instead.
    [[nodiscard]] std::span<const float> of_node(NodeId node) const;

    ~MorphWeights() = default;

private:
    friend class MorphShapes;
    friend struct detail::Access;
    MorphWeights() = default;
    MorphWeights(const MorphWeights&) = default;
    MorphWeights(MorphWeights&&) noexcept = default;
    MorphWeights& operator=(const MorphWeights&) = default;
    MorphWeights& operator=(MorphWeights&&) noexcept = default;

    [[nodiscard]] Result<void> add(std::string_view target, const TargetBinding& binding);
    [[nodiscard]] Result<void> require_current(TargetHandle target) const;
    [[nodiscard]] detail::TargetTable& unshared_table();
    [[nodiscard]] float read(std::uint32_t target) const;
    void write(std::uint32_t target, float weight);
    void restore(std::uint32_t target);
    void store(std::uint32_t node, std::uint32_t index, float weight);
    void set_initial(std::uint32_t target, float weight);

    std::shared_ptr<detail::TargetTable> table_;
    std::vector<std::vector<float>> values_;  // By node, then by index.
    std::uint64_t digest_ = 0;  // Of those, so that a reader need not compare them all to see that none changed.
};

}  // namespace likeness
