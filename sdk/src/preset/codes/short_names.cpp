#include "core/sliders/appearance_slots.hpp"
#include "core/support/access.hpp"
#include "preset/codes/short_code.hpp"

namespace likeness::detail::short_code {
namespace {

std::uint64_t hash_key(std::uint32_t hash, int bits) {
    return std::uint64_t{1} << bits | low_bits(hash, bits);
}

template <class Value>
void enter(std::unordered_map<std::uint64_t, Value>& table, std::uint32_t hash, int short_bits,
           const Value& value) {
    table.emplace(hash_key(hash, short_bits), value);
    table.emplace(hash_key(hash, whole_hash_bits), value);
}

template <class Value>
const Value* look_up(const std::unordered_map<std::uint64_t, Value>& table, std::uint32_t hash, int bits) {
    const auto found = table.find(hash_key(hash, bits));
    return found == table.end() ? nullptr : &found->second;
}

std::vector<SliderName> other_names_of(const AppearanceParameter& parameter, std::uint32_t slider) {
    std::vector<SliderName> names;
    for (const FormerTarget& former : former_targets(parameter)) {
        const bool flipped = former.now != parameter.positive;
        names.push_back({name_hash(former.name), slider, flipped, !flipped});
    }
    for (const FormerName& former : parameter.formerly) {
        names.push_back({name_hash(former.name), slider, former.flipped, true});
    }
    if (!parameter.negative.empty()) {
        names.push_back({name_hash(parameter.negative), slider, true});
    }
    return names;
}

}  // namespace

NameTables::NameTables(const Appearance& appearance) {
    for (const AppearanceParameter& parameter : appearance.shapes().parameters()) {
        const SliderName name{name_hash(key_of(parameter)), static_cast<std::uint32_t>(other_names.size())};
        enter(sliders_, name.hash, short_hash_bits, name);
        other_names.push_back(other_names_of(parameter, name.slider));
    }
    for (const std::vector<SliderName>& names : other_names) {
        for (const SliderName& name : names) {
            enter(sliders_, name.hash, short_hash_bits, name);
        }
    }
    for (const bool former : {false, true}) {
        const auto names_for = [former](const auto& item) {
            std::vector<std::string> names = former ? item.formerly : std::vector<std::string>();
            names.push_back(item.name);
            return names;
        };
        for (const ColorSlot& slot : appearance.color_slots()) {
            const bool added = Access::slots(appearance).added.colors.contains(slot.name);
            for (const std::string& name : names_for(slot)) {
                enter(colors_, name_hash(name), added ? whole_hash_bits : body_color_bits, &slot);
            }
        }
        for (const PartSlot& slot : appearance.part_slots()) {
            for (const std::string& part : names_for(slot)) {
                for (const PartChoice& choice : slot.choices) {
                    for (const std::string& name : names_for(choice)) {
                        enter(choices_, choice_hash(part, name), short_hash_bits, {slot.name, choice.name});
                    }
                }
            }
        }
    }
}

const SliderName* NameTables::slider(std::uint32_t hash, int bits) const {
    return look_up(sliders_, hash, bits);
}

const ColorSlot* NameTables::color(std::uint32_t hash, int bits) const {
    const ColorSlot* const* found = look_up(colors_, hash, bits);
    return found == nullptr ? nullptr : *found;
}

const TextValue* NameTables::choice(std::uint32_t hash, int bits) const {
    return look_up(choices_, hash, bits);
}

}  // namespace likeness::detail::short_code
