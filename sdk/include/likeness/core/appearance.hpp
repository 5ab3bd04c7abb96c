#pragma once

#include <likeness/core/color.hpp>
#include <likeness/core/controls.hpp>
#include <likeness/core/morph_shapes.hpp>
#include <likeness/core/result.hpp>

#include <cstdint>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

namespace likeness {

/// One character's state: sliders, colours and parts. It needs no Model. Copies share the layout and cost
/// kilobytes. Const calls are safe from many threads.
class Appearance {
public:
    Appearance() = default;
    /// For a host with its own meshes: shapes that it has registered, and optional controls.
    /// Errors name the entry by its JSON path.
    [[nodiscard]] static Result<Appearance> create(MorphShapes shapes, const Controls& controls = {});

    [[nodiscard]] MorphShapes& shapes() { return shapes_; }
    [[nodiscard]] const MorphShapes& shapes() const { return shapes_; }

    /// With labels and defaults filled in, like part_slots().
    [[nodiscard]] std::span<const ColorSlot> color_slots() const;
    [[nodiscard]] Result<Color> color(std::string_view slot) const;
    [[nodiscard]] Result<void> set_color(std::string_view slot, Color color);

    [[nodiscard]] std::span<const PartSlot> part_slots() const;
    /// The choice in force, which lives as long as any copy of this appearance. Never null.
    [[nodiscard]] Result<const PartChoice*> part(std::string_view slot) const;
    /// Whatever shares a place with the choice comes off, and parts with a fallback fill the places left empty.
    [[nodiscard]] Result<void> set_part(std::string_view slot, std::string_view choice);

    /// Back to the defaults: shapes, colours and parts.
    void reset();
    /// True for the same sliders, colours and parts; the layouts are taken to be the same.
    [[nodiscard]] bool same_values(const Appearance& other) const;

private:
    friend struct detail::Access;
    struct Slots;
    MorphShapes shapes_;
    std::shared_ptr<const Slots> slots_;
    std::vector<Color> colors_;
    std::vector<std::uint32_t> choices_;
};

/// The same look on a model that has more, as from Model::with: `defaults`, with all that `look` has under the same
/// names. A new colour that is the `same_as` another takes its value. Safe from many threads.
[[nodiscard]] Appearance carry_over(const Appearance& look, const Appearance& defaults);

}  // namespace likeness
