#include "preset/moved_items.hpp"

#include "core/support/name_map.hpp"

#include <algorithm>

namespace likeness::detail {

std::string item_id(std::string_view uuid) {
    return "uuid:" + std::string(uuid);
}

std::vector<TextValue> parts_on_model(const Preset& preset, std::span<const PartSlot> parts) {
    NameSet part_names;
    NameSet identified;
    NameMap<TextValue> items;  // By each name that they have had.
    for (const PartSlot& slot : parts) {
        part_names.insert(slot.name);
        part_names.insert(slot.formerly.begin(), slot.formerly.end());
        for (const PartChoice& choice : slot.choices) {
            items.emplace(choice.name, TextValue{slot.name, choice.name});
            for (const std::string& former : choice.formerly) {
                items.emplace(former, TextValue{slot.name, choice.name});
                if (former.starts_with(item_id(""))) {
                    identified.insert(choice.name);
                }
            }
        }
    }
    std::vector<TextValue> listed = preset.parts;
    for (std::size_t i = 0; i < listed.size(); ++i) {
        const bool has_id = preset.worn_ids && i < preset.worn_ids->size() && !(*preset.worn_ids)[i].text.empty();
        auto item = has_id ? items.find((*preset.worn_ids)[i].text) : items.end();
        if (has_id && item == items.end() && identified.contains(listed[i].text)) {
            listed[i].text += ' ' + (*preset.worn_ids)[i].text;  // The one of that name is another item.
        } else if (item == items.end() && listed[i].name == listed[i].text &&
                   !part_names.contains(listed[i].name)) {
            item = items.find(listed[i].text);
        }
        listed[i] = item == items.end() ? listed[i] : item->second;
    }
    std::vector<TextValue> all;
    for (const PartSlot& slot : preset.worn_ids ? parts : std::span<const PartSlot>()) {
        // MakeHuman does not know the suit that an import adds to keep its figure dressed.
        if (slot.name != "bodysuit" && std::ranges::count(slot.choices, no_choice, &PartChoice::name) > 0) {
            all.push_back({slot.name, std::string(no_choice)});
        }
    }
    all.insert(all.end(), listed.begin(), listed.end());
    return all;
}

}  // namespace likeness::detail
