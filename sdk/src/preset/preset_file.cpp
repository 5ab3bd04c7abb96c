#include <likeness/core/limits.hpp>
#include <likeness/preset/preset.hpp>

#include "core/support/name_map.hpp"
#include "preset/codes/code_names.hpp"
#include "preset/files/files.hpp"
#include "preset/json/json_field.hpp"
#include "preset/json/typed_text.hpp"

namespace likeness {
using namespace detail;

namespace {

constexpr std::string_view preset_format = "likeness-preset";
constexpr std::uint32_t preset_version = 1;

std::vector<std::string> preset_keys() {
    return {"format", "version", "name", "parameters", "pairs", "weights", "colors", "parts"};
}

template <class Entry, class Read>
std::vector<Entry> read_section(const JsonField& root, std::string_view key, Read read) {
    std::vector<Entry> entries;
    if (const auto section = root.find(key)) {
        for (const JsonField& member : section->members()) {
            entries.push_back(read(member));
        }
    }
    return entries;
}

void read_unknown_keys(const JsonField& root, Preset& preset) {
    const std::vector<std::string> known = preset_keys();
    const bool holds_a_look =
        std::any_of(known.begin(), known.end(), [&](const std::string& key) { return root.json().contains(key); });
    for (const auto& [key, value] : root.json().get_ref<const Json::object_t&>()) {
        if (std::find(known.begin(), known.end(), key) != known.end()) {
            continue;
        }
        preset.unknown_keys.push_back({key, compact_json(value)});
        // A game's own keys are welcome, but a misspelt section would silently do nothing.
        constexpr std::size_t most_examined = 100;
        if (preset.unknown_keys.size() > most_examined) {
            continue;
        }
        if (!holds_a_look || (value.is_object() && !nearest_names(key, known).empty())) {
            preset.warnings.push_back(unknown_name("preset key", key, known).value().message);
        }
    }
}

Preset read_preset(const JsonField& root) {
    root.require_format(preset_format, preset_version);
    const auto number = [](const JsonField& field) { return NamedValue{field.key(), field.number()}; };
    const auto name = [](const JsonField& field) {
        return field.json().is_number() ? compact_json(field.json()) : field.text();
    };
    Preset preset;
    if (const auto title = root.find("name")) {
        preset.name = name(*title);
    }
    preset.parameters = read_section<NamedValue>(root, "parameters", number);
    preset.weights = read_section<NamedValue>(root, "weights", number);
    preset.pairs = read_section<PairPin>(root, "pairs", [](const JsonField& field) {
        const auto sides = field.tuple(2, R"(two targets, such as ["eye_small", "eye_large"])");
        if (sides[0].text() == sides[1].text()) {
            field.reject("the two sides of a pair must be different targets");
        }
        return PairPin{field.key(), sides[0].text(), sides[1].text()};
    });
    preset.colors = read_section<ColorValue>(root, "colors", [](const JsonField& field) {
        return ColorValue{field.key(), field.color()};
    });
    preset.parts = read_section<TextValue>(root, "parts", [&](const JsonField& field) {
        return TextValue{field.key(), name(field)};
    });
    read_unknown_keys(root, preset);
    return preset;
}

template <class Entry, class Write>
void write_section(Json& root, const char* key, const std::vector<Entry>& entries, Write write) {
    NameSet seen;
    for (const Entry& entry : entries) {
        if (!seen.insert(entry.name).second) {
            refuse(ErrorCode::invalid_argument, key, ": ", quote(entry.name), " is given twice");
        }
        append_member(root[key], entry.name, write(entry));
    }
}

}  // namespace

Result<Preset> parse_preset(std::string_view text, std::string_view source) {
    if (text.size() > limits::text_file_bytes) {
        return fail(ErrorCode::limit_exceeded, source, ": it is larger than the limit of ",
                    limits::text_file_bytes >> 20U, " MiB");
    }
    return within(source, guarded([&] {
                      if (const std::string start(trim(decode_text(text)).substr(0, code_prefix.size()));
                          start == code_prefix || start == short_code_prefix) {
                          refuse(ErrorCode::unsupported, "it is a share code, not a preset; read it as a code");
                      }
                      return read_preset(JsonDocument(text).root());
                  }));
}

Result<std::string> format_preset(const Preset& preset) {
    return guarded([&] {
        Json root{{"format", preset_format}, {"version", preset_version}};
        if (!preset.name.empty()) {
            root["name"] = preset.name;
        }
        root["parameters"] = Json::object();
        const auto number = [](const NamedValue& entry) { return json_number(entry.value); };
        write_section(root, "parameters", preset.parameters, number);
        write_section(root, "pairs", preset.pairs, [](const PairPin& pin) {
            return Json::array({pin.negative, pin.positive});
        });
        write_section(root, "weights", preset.weights, number);
        write_section(root, "colors", preset.colors,
                      [](const ColorValue& entry) { return to_string(entry.color); });
        write_section(root, "parts", preset.parts, [](const TextValue& entry) { return entry.text; });
        const std::vector<std::string> known = preset_keys();
        NameSet taken(known.begin(), known.end());
        for (const TextValue& entry : preset.unknown_keys) {
            if (!taken.insert(entry.name).second) {
                refuse(ErrorCode::invalid_argument, "the key ", quote(entry.name), " is taken");
            }
            append_member(root, entry.name, at_place(quote(entry.name), [&] {
                              return parse_json(entry.text, RepeatedKeys::refuse);
                          }));
        }
        return format_json(root);
    });
}

Result<Preset> load_preset(const std::filesystem::path& path) {
    return read_file(path, limits::text_file_bytes).and_then([&](const Bytes& bytes) {
        return parse_preset(as_text(bytes), shown(path));
    });
}

Result<void> save_preset(const std::filesystem::path& path, const Preset& preset) {
    return within(shown(path), format_preset(preset)).and_then([&](const std::string& text) {
        return replace_file(path, bytes_of(text));
    });
}

}  // namespace likeness
