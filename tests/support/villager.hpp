#pragma once

#include <likeness/preset/controls_file.hpp>
#include <likeness/preset/rules_file.hpp>

#include "support/testing.hpp"

namespace likeness::test {

/// Pairs, twins, a lone target, an expression, macros, a sum, a corrective, a colour that follows, and parts that
/// clash.
inline Appearance villager() {
    const MorphShapes shapes =
        shapes_of({"height_short", "height_tall", "nose_small", "nose_large", "nose_narrow", "nose_wide",
                   "ear_small_L", "ear_large_L", "ear_small_R", "ear_large_R", "scar", "blink", "wrinkles"});
    return ok(Appearance::create(shapes, ok(parse_controls(R"({
      "parameters": [{"name": "age", "default": 0.2, "random": [0, 1]}, {"name": "gender", "min": -1, "random": [-1, 1]},
                     {"name": "elf", "default": 0.5}, {"name": "orc", "default": 0.25}, {"name": "imp", "default": 0.25},
                     {"name": "scar", "inherited": false}],
      "sums": [["elf", "orc", "imp"]],
      "driven": [{"target": "wrinkles", "by": {"age": [[0, 0], [1, 1]]}}],
      "colors": [{"name": "skin", "materials": [], "default": "#f0d0b0", "palette": ["#f0d0b0", "#a07040", "#402010"]},
                 {"name": "lips", "materials": [], "default": "#e08080", "follows": "skin",
                  "palette": ["#e08080", "#904030", "#301010"]},
                 {"name": "eyes", "materials": [], "default": "#000000", "palette": ["#008000"]}],
      "parts": [{"name": "hair", "choices": {"bob": [], "crop": [], "bun": []}},
                {"name": "top", "inherited": false, "choices": {"shirt": [], "mail": [], "plate": []}},
                {"name": "bottom", "inherited": false, "fallback": "trousers", "choices": {"trousers": [], "kilt": []}},
                {"name": "robe", "inherited": false, "choices": {"none": [], "gown": {"occupies": ["top", "bottom"]}}}]
    })"))));
}

inline Rules rules_of(std::string_view text) {
    return ok(parse_rules(text, "guards.json"));
}

inline float slider(const Appearance& look, std::string_view name) {
    return ok(look.shapes().get(name));
}

inline std::string worn(const Appearance& look, std::string_view part) {
    return ok(look.part(part))->name;
}

inline std::string color_text(const Appearance& look, std::string_view slot) {
    return to_string(ok(look.color(slot)));
}

/// As a stranger could send: any weight, colour and choice.
inline Appearance wild_villager(Random& random) {
    Appearance look = villager();
    const auto any = [&] { return random.between(-1, 1) * std::array{0.0F, 1.0F, 60.0F, 3e38F}[random.below(4)]; };
    for (const char* macro : {"age", "gender", "elf", "orc"}) {
        ok(look.shapes().set(macro, any()));
    }
    for (const std::string& target : look.shapes().weights().names()) {
        ok(look.shapes().weights().set(target, any()));
    }
    const auto level = [&] { return static_cast<std::uint8_t>(random.below(256)); };
    for (const ColorSlot& slot : look.color_slots()) {
        ok(look.set_color(slot.name, {level(), level(), level()}));
    }
    for (const PartSlot& slot : look.part_slots()) {
        ok(look.set_part(slot.name, slot.choices[random.below(slot.choices.size())].name));
    }
    return look;
}

}  // namespace likeness::test
