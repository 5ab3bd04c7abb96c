#include <likeness/core/controls.hpp>

#include "core/support/name_map.hpp"
#include "core/support/text.hpp"

#include <algorithm>

namespace likeness {
namespace {

using Keys = std::vector<std::string>;

/// Appends each entry of `base` that shares no key with `taken` or with an entry of `over`.
template <class Entry, class KeysOf>
void inherit(const std::vector<Entry>& base, std::vector<Entry>& over, KeysOf keys_of, detail::NameSet taken = {}) {
    for (const Entry& entry : over) {
        const Keys keys = keys_of(entry);
        taken.insert(keys.begin(), keys.end());
    }
    taken.erase("");
    for (const Entry& entry : base) {
        const Keys keys = keys_of(entry);
        if (std::none_of(keys.begin(), keys.end(), [&](const std::string& key) { return taken.contains(key); })) {
            over.push_back(entry);
        }
    }
}

}  // namespace

Controls merge_controls(const Controls& base, Controls over) {
    // An entry that only amends a slider still means the targets that `base` gave that name.
    detail::NameMap<const ParameterControl*> defined;
    for (const ParameterControl& control : base.parameters) {
        defined.emplace(control.name, &control);
    }
    detail::NameSet slider_targets;
    for (ParameterControl& control : over.parameters) {
        if (const auto found = defined.find(control.name);
            found != defined.end() && control.negative.empty() && control.positive.empty()) {
            control.negative = found->second->negative;
            control.positive = found->second->positive;
        }
        slider_targets.insert({control.negative, control.positive});
    }
    detail::NameSet reassigned(over.unpaired.begin(), over.unpaired.end());
    for (const DrivenTarget& driven : over.driven) {
        reassigned.insert(driven.target);
    }

    const auto by_name = [](const auto& entry) { return Keys{entry.name}; };
    const auto by_target = [](const auto& entry) { return Keys{entry.target}; };
    const auto by_name_and_targets = [](const ParameterControl& entry) {
        return Keys{detail::cat('\0', entry.name), entry.negative, entry.positive};
    };
    inherit(base.parameters, over.parameters, by_name_and_targets, std::move(reassigned));
    inherit(base.driven, over.driven, by_target, std::move(slider_targets));
    inherit(base.colors, over.colors, [](const ColorSlot& slot) {
        Keys keys = slot.materials;
        keys.push_back(detail::cat('\0', slot.name));
        return keys;
    });
    inherit(base.parts, over.parts, by_name);
    inherit(base.unpaired, over.unpaired, [](const std::string& target) { return Keys{target}; });
    inherit(base.opposites, over.opposites, [](const OppositeWords& words) {
        return Keys{words.negative + '\0' + words.positive, words.positive + '\0' + words.negative};
    });
    inherit(base.sums, over.sums, [](const Keys& members) { return members; });
    inherit(base.joints, over.joints, by_target);
    inherit(base.measurements, over.measurements, by_name);
    inherit(base.humanoid, over.humanoid, [](const BoneName& named) {
        return Keys{detail::cat('\0', name_of(named.bone)), named.node};
    });
    inherit(base.layers, over.layers, by_name);
    inherit(base.aliases, over.aliases, by_name);
    inherit(base.picks, over.picks, [](const QuickPick& pick) { return Keys{pick.group + '\0' + pick.name}; });
    inherit(base.attach, over.attach, [](const Attachment& attachment) { return Keys{attachment.node}; });
    over.add_on = over.add_on || base.add_on;
    over.exempt.insert(over.exempt.end(), base.exempt.begin(), base.exempt.end());
    return over;
}

}  // namespace likeness
