#pragma once

#include <likeness/ui/panel.hpp>

#include <optional>
#include <vector>

namespace likeness::detail {

/// The host's rules and what it withholds, as they apply to the model in hand. With neither, it allows anything.
/// The sliders, parts and colours given to it are those of the look last given to update().
class PanelGuard {
public:
    /// Once a frame. Fails if the rules do not fit the model.
    [[nodiscard]] Result<void> update(const PanelOptions& options, const Appearance& look);

    /// With the withheld choices left out.
    [[nodiscard]] const Rules& rules() const { return rules_; }
    /// What resetting gives.
    [[nodiscard]] const Appearance& defaults() const { return defaults_; }
    [[nodiscard]] bool is_active() const { return active_; }

    [[nodiscard]] glm::vec2 range(const AppearanceParameter& parameter) const;
    [[nodiscard]] float clamped(const AppearanceParameter& parameter, float value) const;
    [[nodiscard]] bool is_fixed(const AppearanceParameter& parameter) const;
    /// True for a withheld choice too, since that is shown.
    [[nodiscard]] bool offers(const PartSlot& slot, const PartChoice& choice) const;
    /// The host's reason, or empty.
    [[nodiscard]] std::string_view withheld(const PartSlot& slot, const PartChoice& choice) const;
    /// None means any.
    [[nodiscard]] std::span<const Color> colors(const ColorSlot& slot) const;

    /// The nearest look that is allowed, unless this one is.
    [[nodiscard]] std::optional<Appearance> correction(const Appearance& look);
    /// The nearest allowed look that keeps this one's choice for that part, if there is one.
    [[nodiscard]] std::optional<Appearance> built_round(Appearance look, const PartSlot& slot) const;

private:
    [[nodiscard]] bool has_layout_of(const Appearance& look) const;
    /// Returns true if any answer is new.
    bool ask_what_is_withheld(const PanelOptions& options);
    [[nodiscard]] Result<void> join_rules(const Appearance& look);

    bool active_ = false;
    bool bound_ = false;
    Appearance defaults_;  // It also keeps the layout alive, so that no other model can take its address.
    Allowed allowed_;
    std::vector<std::vector<std::string>> withheld_;  // By part, and then by choice.
    Rules rules_;
    std::optional<Appearance> last_allowed_;
};

}  // namespace likeness::detail
