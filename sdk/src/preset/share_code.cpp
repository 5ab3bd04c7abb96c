#include <likeness/core/limits.hpp>
#include <likeness/core/mesh.hpp>
#include <likeness/preset/share_code.hpp>

#include "preset/files/byte_stream.hpp"

#include <algorithm>
#include <cmath>

// After the prefix, in base64: 16 bits that stand for the model's defaults; the weights, macros, colours and parts
// that differ from them, each list a 16-bit count and then name hashes with values; and a CRC-32 of all that.
namespace likeness {
using namespace detail;

namespace {

constexpr std::string_view code_prefix = "lk1_";

std::uint32_t name_hash(std::string_view name) {
    return checksum(bytes_of(name));
}

/// Names by their hashes.
class HashedNames {
public:
    explicit HashedNames(std::span<const std::string> names) {
        for (const std::string& name : names) {
            by_hash_.emplace(name_hash(name), name);
        }
    }

    [[nodiscard]] std::uint32_t hash_of(const std::string& name) const {
        if (by_hash_.count(name_hash(name)) > 1) {
            refuse(ErrorCode::unsupported, quote(name),
                   " has the same hash as another name; share a preset file instead");
        }
        return name_hash(name);
    }

    [[nodiscard]] const std::string* find(std::uint32_t hash) const {
        return by_hash_.count(hash) == 1 ? &by_hash_.find(hash)->second : nullptr;
    }

private:
    std::unordered_multimap<std::uint32_t, std::string> by_hash_;
};

struct ModelNames {
    explicit ModelNames(const Appearance& appearance)
        : targets(appearance.shapes().weights().names()),
          parameters(appearance.shapes().names()),
          colors(names_of(appearance.color_slots())),
          parts(names_of(appearance.part_slots())) {}

    HashedNames targets;
    HashedNames parameters;
    HashedNames colors;
    HashedNames parts;
};

/// A sum, so that it does not depend on order. Zero defaults add nothing, so a model may gain targets.
std::uint16_t defaults_digest(const Appearance& appearance) {
    std::uint32_t sum = 0;
    for (const AppearanceParameter& parameter : appearance.shapes().parameters()) {
        sum += parameter.default_value == 0 ? 0 : name_hash(cat(parameter.positive, parameter.default_value));
    }
    for (const ColorSlot& slot : appearance.color_slots()) {
        sum += name_hash(slot.name + to_string(slot.default_color.value_or(Color{})));
    }
    for (const PartSlot& slot : appearance.part_slots()) {
        sum += name_hash(slot.name + slot.default_choice);
    }
    return static_cast<std::uint16_t>(sum);
}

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

/// Calls use(name, value) for each entry, and returns how many names are unknown.
template <class Value, class Use>
std::size_t read_list(ByteReader& reader, const HashedNames& names, Use use) {
    std::size_t unknown = 0;
    for (auto left = reader.read<std::uint16_t>(); left > 0; --left) {
        const std::string* name = names.find(reader.read<std::uint32_t>());
        const auto value = reader.read<Value>();
        unknown += name != nullptr && use(*name, value) ? 0 : 1;
    }
    return unknown;
}

Bytes checked_payload(std::string_view code) {
    std::string text;
    for (const std::string_view piece : split(code.substr(0, limits::text_file_bytes), " \t\r\n")) {
        text += piece;
    }
    if (!text.starts_with(code_prefix)) {
        const bool newer =
            text.size() > 3 && text.starts_with("lk") && text[2] > '1' && text[2] <= '9' && text[3] == '_';
        refuse(newer ? ErrorCode::unsupported : ErrorCode::malformed,
               newer ? "it is of a newer version than this release reads; update Likeness"
                     : "it does not start with lk1_");
    }
    Bytes bytes = decode_base64(text.substr(code_prefix.size())).value_or(Bytes{});
    const std::size_t size = bytes.size() - std::min(bytes.size(), sizeof(std::uint32_t));
    if (size == 0 || cat(code_prefix, encode_base64(bytes)) != text ||
        ByteReader(std::span(bytes).subspan(size)).read<std::uint32_t>() !=
            checksum(std::span(bytes).first(size))) {
        malformed("it is mistyped or cut short; copy the whole code again");
    }
    bytes.resize(size);
    return bytes;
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
            const Color color = *appearance.color(slot.name);
            return entry_if(slot.default_color != color, slot.name, color);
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

Result<Preset> parse_share_code(std::string_view code, const Appearance& appearance) {
    return within("share code", guarded([&] {
                      const Bytes payload = checked_payload(code);
                      const ModelNames names(appearance);
                      ByteReader reader(payload);
                      Preset preset;
                      if (reader.read<std::uint16_t>() != defaults_digest(appearance)) {
                          preset.warnings.emplace_back(
                              "the code was made on a model with other defaults, so the look may differ");
                      }
                      const auto into = [](auto& section) {
                          return [&section](const std::string& name, auto value) {
                              section.push_back({name, value});
                              return true;
                          };
                      };
                      std::size_t unknown = read_list<float>(reader, names.targets, into(preset.weights));
                      unknown += read_list<float>(reader, names.parameters, into(preset.parameters));
                      unknown += read_list<Color>(reader, names.colors, into(preset.colors));
                      unknown += read_list<std::uint32_t>(
                          reader, names.parts, [&](const std::string& name, std::uint32_t hash) {
                              const auto slots = appearance.part_slots();
                              const auto slot =
                                  std::find_if(slots.begin(), slots.end(),
                                               [&](const PartSlot& other) { return other.name == name; });
                              const HashedNames choices(names_of(slot->choices));
                              return choices.find(hash) != nullptr && into(preset.parts)(name, *choices.find(hash));
                          });
                      if (unknown > 0) {
                          preset.warnings.push_back(
                              cat(unknown, " of the code's values are for names that this model lacks"));
                      }
                      return preset;
                  }));
}

}  // namespace likeness
