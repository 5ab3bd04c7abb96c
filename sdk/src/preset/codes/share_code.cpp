#include <likeness/core/limits.hpp>
#include <likeness/core/mesh.hpp>
#include <likeness/preset/share_code.hpp>

#include "preset/codes/short_code.hpp"
#include "preset/json/typed_text.hpp"

#include <algorithm>
#include <cmath>

// After the prefix, in base64: 16 bits that stand for the model's defaults; the weights, macros, colours and parts
// that differ from them, each list a 16-bit count and then name hashes with values; and a CRC-32 of all that.
namespace likeness {
using namespace detail;

namespace {

/// `changed` gives the value of an item that differs from its default.
template <class Items, class Changed>
void append_list(Bytes& bytes, const Items& items, const HashedNames& names, Changed changed) {
    Bytes entries;
    std::size_t count = 0;
    for (const auto& item : items) {
        if (const auto entry = changed(item)) {
            append_raw(entries, names.hash_of(entry->first));
            append_raw(entries, entry->second);
            ++count;
        }
    }
    if (count > std::numeric_limits<std::uint16_t>::max()) {
        refuse(ErrorCode::limit_exceeded, count, " changes are too many for a code; share a preset file instead");
    }
    append_raw(bytes, static_cast<std::uint16_t>(count));
    bytes.insert(bytes.end(), entries.begin(), entries.end());
}

template <class Value>
std::optional<std::pair<std::string, Value>> entry_if(bool changed, const std::string& name, Value value) {
    return changed ? std::optional(std::pair(name, value)) : std::nullopt;
}

constexpr std::string_view mistyped = "it is mistyped or cut short; copy the whole code again";

std::span<const std::byte> checked_payload(std::span<const std::byte> bytes) {
    const std::size_t size = bytes.size() - std::min(bytes.size(), sizeof(std::uint32_t));
    if (size == 0 || ByteReader(bytes.subspan(size)).read<std::uint32_t>() != checksum(bytes.first(size))) {
        malformed(mistyped);
    }
    return bytes.first(size);
}

struct CodeBytes {
    Bytes bytes;
    bool is_short = false;
};

CodeBytes decode_code(std::string_view code) {
    std::string text;
    const std::string decoded = decode_text(code.substr(0, limits::text_file_bytes));
    for (const std::string_view piece : split(decoded, " \t\n")) {
        text += piece;
    }
    const bool is_short = text.starts_with(short_code_prefix);
    if (!is_short && !text.starts_with(code_prefix)) {
        const bool newer =
            text.size() > 3 && text.starts_with("lk") && text[2] > '2' && text[2] <= '9' && text[3] == '_';
        refuse(newer ? ErrorCode::unsupported : ErrorCode::malformed,
               newer ? newer_code : "it does not start with lk1_ or lk2_");
    }
    const std::string_view digits = std::string_view(text).substr(code_prefix.size());
    Bytes bytes = decode_base64(digits).value_or(Bytes{});
    if (encode_base64(bytes) != digits) {
        malformed(mistyped);
    }
    return {std::move(bytes), is_short};
}

/// Finds colours, parts or choices by the hash of their name, or else of a former one.
template <class Item>
class HashedItems {
public:
    explicit HashedItems(std::span<const Item> items) {
        for (const Item& item : items) {
            if (const auto [place, fresh] = items_.emplace(name_hash(item.name), &item); !fresh) {
                place->second = nullptr;
            }
        }
        for (const Item& item : items) {
            for (const std::string& former : item.formerly) {
                items_.emplace(name_hash(former), &item);
            }
        }
    }

    /// Null if none has the hash, or several do.
    [[nodiscard]] const Item* find(std::uint32_t hash) const {
        const auto found = items_.find(hash);
        return found == items_.end() ? nullptr : found->second;
    }

private:
    std::unordered_map<std::uint32_t, const Item*> items_;
};

class CodeReader {
public:
    CodeReader(std::span<const std::byte> payload, const Appearance& appearance)
        : reader_(payload), appearance_(appearance), names_(appearance) {
        for (const AppearanceParameter& parameter : appearance.shapes().parameters()) {
            for (const FormerName& former : parameter.formerly) {
                former_parameters_.emplace(name_hash(former.name), former.name);
            }
            for (const FormerTarget& former : former_targets(parameter)) {
                former_targets_.emplace(name_hash(former.name), former.now);
            }
        }
    }

    Preset read() {
        const auto digest = reader_.read<std::uint16_t>();
        read_list(&CodeReader::add_weight);
        read_list(&CodeReader::add_macro);
        read_list(&CodeReader::add_color);
        read_list(&CodeReader::add_part);
        warn_of_changed_model(digest, appearance_, used_, unknown_, preset_);
        return std::move(preset_);
    }

private:
    /// `add` returns false for a name that the model lacks.
    template <class Value>
    void read_list(bool (CodeReader::*add)(std::uint32_t, Value)) {
        for (auto left = reader_.read<std::uint16_t>(); left > 0; --left) {
            const auto hash = reader_.read<std::uint32_t>();
            if (!(this->*add)(hash, reader_.read<Value>())) {
                ++unknown_;
            }
        }
    }

    bool add_weight(std::uint32_t hash, float weight) {
        const std::string* target = names_.targets.find(hash);
        if (const auto former = former_targets_.find(hash); target == nullptr && former != former_targets_.end()) {
            target = &former->second;
        }
        if (target == nullptr) {
            return add_macro(hash, weight);  // A lone target's slider had its name.
        }
        preset_.weights.push_back({*target, weight});
        used_.parameters_and_targets.insert(*target);
        return true;
    }

    /// A former name is passed on as it is, since apply_preset knows what became of it.
    bool add_macro(std::uint32_t hash, float value) {
        const std::string* name = names_.parameters.find(hash);
        if (const auto former = former_parameters_.find(hash);
            name == nullptr && former != former_parameters_.end()) {
            name = &former->second;
        }
        if (name != nullptr) {
            preset_.parameters.push_back({*name, value});
            used_.parameters_and_targets.insert(*name);
        }
        return name != nullptr;
    }

    bool add_color(std::uint32_t hash, Color color) {
        const ColorSlot* slot = colors_.find(hash);
        if (slot != nullptr) {
            preset_.colors.push_back({slot->name, color});
            used_.colors.insert(slot->name);
        }
        return slot != nullptr;
    }

    bool add_part(std::uint32_t hash, std::uint32_t choice_hash) {
        const PartSlot* slot = parts_.find(hash);
        if (slot == nullptr) {
            return false;
        }
        used_.parts.insert(slot->name);
        const PartChoice* choice = HashedItems<PartChoice>(slot->choices).find(choice_hash);
        if (choice != nullptr) {
            preset_.parts.push_back({slot->name, choice->name});
        }
        return choice != nullptr;
    }

    ByteReader reader_;
    const Appearance& appearance_;
    ModelNames names_;
    HashedItems<ColorSlot> colors_{appearance_.color_slots()};
    HashedItems<PartSlot> parts_{appearance_.part_slots()};
    std::unordered_map<std::uint32_t, std::string> former_parameters_;
    std::unordered_map<std::uint32_t, std::string> former_targets_;  // To the present name.
    NamesInCode used_;
    Preset preset_;
    std::size_t unknown_ = 0;
};

/// A code leaves out colours that are at their defaults, but its others mean what they say. So it must not look
/// like a preset from before they were there.
Preset as_of_today(Preset preset, const Appearance& appearance) {
    const auto slots = appearance.color_slots();
    const auto given = [&](const ColorSlot& slot) {
        return std::ranges::find(preset.colors, slot.name, &ColorValue::name);
    };
    if (std::ranges::any_of(slots, [&](const ColorSlot& slot) {
            return given(slot) != preset.colors.end() && given(slot)->color == slot.former_default;
        })) {
        for (const ColorSlot& slot : slots) {
            if (given(slot) == preset.colors.end()) {
                preset.colors.push_back({slot.name, *slot.default_color});
            }
        }
    }
    return preset;
}

}  // namespace

Result<std::string> make_share_code(const Appearance& appearance) {
    return guarded([&] {
        const ModelNames names(appearance);
        const MorphShapes& shapes = appearance.shapes();
        Bytes bytes;
        append_raw(bytes, defaults_digest(appearance));
        append_list(bytes, shapes.weights().names(), names.targets, [&](const std::string& target) {
            const auto bindings = shapes.weights().bindings(target);
            const bool changed = std::any_of(bindings.begin(), bindings.end(), [&](const TargetBinding& binding) {
                return shapes.weights().of_node(binding.node)[binding.index] != binding.initial;
            });
            return entry_if(changed, target, *shapes.weights().get(target));
        });
        append_list(bytes, shapes.parameters(), names.parameters, [&](const AppearanceParameter& parameter) {
            const float value = *shapes.get(parameter.name);
            return entry_if(parameter.positive.empty() && value != parameter.default_value, parameter.name, value);
        });
        append_list(bytes, appearance.color_slots(), names.colors, [&](const ColorSlot& slot) {
            return entry_if(is_in_code(appearance, slot), slot.name, *appearance.color(slot.name));
        });
        append_list(bytes, appearance.part_slots(), names.parts, [&](const PartSlot& slot) {
            const std::string& choice = (*appearance.part(slot.name))->name;
            return entry_if(choice != slot.default_choice, slot.name,
                            HashedNames(names_of(slot.choices)).hash_of(choice));
        });
        append_raw(bytes, checksum(bytes));
        return cat(code_prefix, encode_base64(bytes));
    });
}

Result<std::vector<std::byte>> make_short_code_bytes(const Appearance& appearance) {
    return guarded([&] {
        Bytes bytes = short_code::write(appearance);
        append_raw(bytes, checksum(bytes));
        return bytes;
    });
}

Result<std::string> make_short_code(const Appearance& appearance) {
    return make_short_code_bytes(appearance).map([](const Bytes& bytes) {
        return cat(short_code_prefix, encode_base64(bytes));
    });
}

Result<Preset> parse_share_code(std::string_view code, const Appearance& appearance) {
    return within("share code", guarded([&] {
                      const CodeBytes decoded = decode_code(code);
                      const std::span<const std::byte> payload = checked_payload(decoded.bytes);
                      return as_of_today(decoded.is_short ? short_code::read(payload, appearance)
                                                          : CodeReader(payload, appearance).read(),
                                         appearance);
                  }));
}

Result<Preset> parse_short_code_bytes(std::span<const std::byte> bytes, const Appearance& appearance) {
    if (bytes.size() > limits::text_file_bytes) {
        return fail(ErrorCode::limit_exceeded, "share code: it is larger than the limit of ",
                    limits::text_file_bytes >> 20U, " MiB");
    }
    return within("share code", guarded([&] {
                      return as_of_today(short_code::read(checked_payload(bytes), appearance), appearance);
                  }));
}

}  // namespace likeness
