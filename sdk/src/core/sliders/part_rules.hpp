#pragma once

#include <likeness/core/appearance.hpp>

// Which choices can be worn together (docs/add-ons.md).
namespace likeness::detail {

/// One choice of one part slot, by position.
struct ChoiceId {
    std::uint32_t slot = 0;
    std::uint32_t choice = 0;
};

/// For choices of two different parts.
[[nodiscard]] bool share_a_place(std::span<const PartSlot> parts, ChoiceId first, ChoiceId second);

/// Gives `no_choice` to each part that another may displace, and that lacks it.
void add_empty_choices(std::vector<PartSlot>& parts);

/// `chosen` is by part. These two do not allocate.
void choose(std::span<const PartSlot> parts, ChoiceId wanted, std::span<std::uint32_t> chosen);
void take_fallbacks(std::span<const PartSlot> parts, std::span<std::uint32_t> chosen);

/// Wears each choice that shares no place with one before it. The others' parts wear nothing.
void wear_first_come(std::span<const ChoiceId> wanted, Appearance& appearance);

/// True for a part that wears nothing because another has its place, or one that its choices need.
[[nodiscard]] bool is_displaced(const Appearance& appearance, std::string_view part);

}  // namespace likeness::detail
