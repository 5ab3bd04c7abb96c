#include "preset/codes/code_names.hpp"

#include "core/names/words.hpp"
#include "preset/files/byte_stream.hpp"

#include <algorithm>

namespace likeness::detail {

std::uint32_t name_hash(std::string_view name) {
    return checksum(bytes_of(name));
}

HashedNames::HashedNames(std::span<const std::string> names) {
    for (const std::string& name : names) {
        by_hash_.emplace(name_hash(name), name);
    }
}

std::uint32_t HashedNames::hash_of(const std::string& name) const {
    if (by_hash_.count(name_hash(name)) > 1) {
        refuse(ErrorCode::unsupported, quote(name),
               " has the same hash as another name; share a preset file instead");
    }
    return name_hash(name);
}

const std::string* HashedNames::find(std::uint32_t hash) const {
    return by_hash_.count(hash) == 1 ? &by_hash_.find(hash)->second : nullptr;
}

ModelNames::ModelNames(const Appearance& appearance)
    : targets(appearance.shapes().weights().names()),
      parameters(appearance.shapes().names()),
      colors(names_of(appearance.color_slots())),
      parts(names_of(appearance.part_slots())) {}

bool is_in_code(const Appearance& appearance, const ColorSlot& slot) {
    const Color color = *appearance.color(slot.name);
    return slot.default_color != color || (!slot.same_as.empty() && *appearance.color(slot.same_as) != color);
}

std::vector<FormerTarget> former_targets(const AppearanceParameter& parameter) {
    std::vector<FormerTarget> targets;
    if (parameter.negative.empty()) {
        return targets;
    }
    for (const auto& [former, flipped] : parameter.formerly) {
        // A long name, such as nose_narrow-wide, spells both.
        const std::vector<Word> words = split_words(former);
        for (std::size_t i = 1; i < words.size(); ++i) {
            const Word& low = words[i - 1];
            const Word& high = words[i];
            if (former.substr(low.end, high.begin - low.end) == "-") {
                targets.push_back({former.substr(0, low.end) + former.substr(high.end),
                                   flipped ? parameter.positive : parameter.negative});
                targets.push_back({former.substr(0, low.begin) + former.substr(high.begin),
                                   flipped ? parameter.negative : parameter.positive});
            }
        }
        // A short name stood where the present one does.
        for (const std::string& target : {parameter.negative, parameter.positive}) {
            if (const std::size_t at = target.find(parameter.name); at != std::string::npos) {
                targets.push_back({std::string(target).replace(at, parameter.name.size(), former), target});
            }
        }
    }
    return targets;
}

}  // namespace likeness::detail
