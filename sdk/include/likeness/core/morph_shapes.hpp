#pragma once

#include <likeness/core/controls.hpp>
#include <likeness/core/morph_weights.hpp>
#include <likeness/core/result.hpp>

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace likeness {

namespace detail {
struct ParameterCache;
struct ParameterTable;
}  // namespace detail

/// One slider: a pair of opposed targets, a lone target (`positive` only), or a macro (neither).
struct AppearanceParameter {
    std::string name;
    std::string label;           ///< Stands alone: "Eye (small / large)".
    std::string caption;         ///< For use beside the end labels: "Eye".
    std::string negative_label;  ///< What the low end means; may be empty, like the next.
    std::string positive_label;
    std::string group;
    float min = 0;  ///< The range is for layout only.
    float max = 1;
    float default_value = 0;
    std::string negative;  ///< Target names.
    std::string positive;
    std::string mirror;  ///< The parameter for the other side of the body, if any.
    std::vector<FormerName> formerly;
    std::optional<glm::vec2> random;  ///< The plausible range, where the controls give one.
    bool lopsided = false;            ///< Makes a character asymmetric even when set with its mirror twin.
    bool expression = false;          ///< A passing expression, not a part of who the character is.
    bool hidden = false;              ///< Works and is saved, but panels leave it out.
    bool inherited = true;            ///< A child takes after its parents in it, as it does not in age or gender.
    std::vector<glm::vec2> odds;      ///< As in ParameterControl.
};

/// Constant-time access to a parameter, on every character with the same layout.
/// Adding targets, opposites or controls makes it stale.
class ParameterHandle {
    friend class MorphShapes;
    std::uint64_t layout_ = 0;
    std::uint32_t index_ = 0;
};

struct NamedValue {
    std::string name;
    float value = 0;
};

/// A character's sliders and the raw weights behind them. Copies share the names and pairs, and own their
/// values. Returned spans and pointers last until the layout changes. Const calls are safe from many threads.
class MorphShapes {
public:
    /// Registers target `index` of `node` under a name, which any number of nodes may share.
    /// Two names on one slot are refused. If the name's weight has been changed, the new target takes it too.
    [[nodiscard]] Result<void> add(std::string_view target, NodeId node, std::uint32_t index, float initial = 0);
    /// Teaches the pairing two more opposite words.
    [[nodiscard]] Result<void> add_opposites(std::string_view negative, std::string_view positive);
    /// Applies the controls that concern sliders, once, after the targets are added. Resets all values.
    /// Errors name the entry by its JSON path.
    [[nodiscard]] Result<void> set_controls(const Controls& controls);

    [[nodiscard]] MorphWeights& weights() { return weights_; }
    [[nodiscard]] const MorphWeights& weights() const { return weights_; }

    /// Macros first, then in the order the targets were added; a pair stands where its first half did.
    [[nodiscard]] std::span<const std::string> names() const;
    [[nodiscard]] std::span<const AppearanceParameter> parameters() const;
    /// Lookup is exact, by a parameter's name or a pair's long name.
    [[nodiscard]] bool contains(std::string_view parameter) const { return find(parameter) != nullptr; }
    [[nodiscard]] const AppearanceParameter* find(std::string_view parameter) const;
    /// True for a target that the controls drive, which has no slider.
    [[nodiscard]] bool is_driven(std::string_view target) const;

    [[nodiscard]] Result<ParameterHandle> handle(std::string_view parameter) const;
    /// A pair reads as positive minus negative.
    [[nodiscard]] Result<float> get(std::string_view parameter) const;
    [[nodiscard]] Result<float> get(ParameterHandle parameter) const;
    /// A pair writes max(v, 0) and max(-v, 0). Never clamps; refuses NaN and infinity; does not allocate.
    /// In a set that sums to 1, the others share the rest in their present ratio.
    [[nodiscard]] Result<void> set(std::string_view parameter, float value);
    [[nodiscard]] Result<void> set(ParameterHandle parameter, float value);
    /// Sets all or nothing, as one batch: members of a set that sums to 1 do not disturb each other.
    [[nodiscard]] Result<void> set_all(std::span<const NamedValue> values);

    /// Restores each node's initial weights exactly, and each macro's default.
    void reset();
    /// The same for one parameter, with the rest of its set if it is in one.
    [[nodiscard]] Result<void> reset(std::string_view parameter);

    /// True for the same values; the layouts are taken to be the same.
    [[nodiscard]] bool same_values(const MorphShapes& other) const;

private:
    friend struct detail::Access;
    [[nodiscard]] const detail::ParameterTable& table() const;
    [[nodiscard]] Result<void> require_current(ParameterHandle parameter) const;
    [[nodiscard]] float read(std::uint32_t parameter) const;
    void write(std::uint32_t parameter, float value);
    void balance(std::span<const std::uint32_t> members, std::span<const std::uint32_t> held);

    MorphWeights weights_;
    std::shared_ptr<detail::ParameterCache> cache_;
    std::vector<float> macros_;
};

}  // namespace likeness
