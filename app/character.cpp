#include "character.hpp"

#include <likeness/core/limits.hpp>
#include <likeness/io/add_on.hpp>
#include <likeness/io/makehuman.hpp>
#include <likeness/preset/share_code.hpp>

#include "core/faces/aliases.hpp"
#include "core/support/refusal.hpp"
#include "io/add_on_files.hpp"
#include "platform/locations.hpp"
#include "preset/files/files.hpp"
#include "preset/json/typed_text.hpp"

#include <algorithm>
#include <iterator>
#include <map>

namespace likeness::app {
using namespace detail;

namespace {

/// Of any version, so that a newer one is refused as that.
bool starts_like_share_code(std::string_view text) {
    const std::string_view code = trim(text);
    return code.size() > 3 && code.starts_with("lk") && code[3] == '_';
}

bool is_share_code(const std::string& file_or_code) {
    return starts_like_share_code(file_or_code) && !is_plain_file(path_from_utf8(file_or_code)) &&
           !trim(file_or_code).ends_with(".json");
}

/// Nothing if the file holds anything else.
std::optional<std::string> share_code_in(std::string_view file) {
    const Result<std::string> text = guarded([&] { return decode_text(file); });
    if (text && starts_like_share_code(*text)) {
        return *text;
    }
    return std::nullopt;
}

std::string extension_of(const std::filesystem::path& path) {
    return lowercase(to_utf8(path.extension()));
}

void wear_parts(const StateArguments& state, Character& character) {
    Appearance& look = character.appearance;
    std::map<std::string, std::string> asked;
    for (const std::string& text : state.parts) {
        const TextValue part = split_assignment(text);
        require(within("--part", look.set_part(part.name, part.text)));
        const PartChoice& chosen = **look.part(part.name);
        for (const auto& [slot, color] : chosen.colors) {
            require(look.set_color(slot, color));
        }
        asked[part.name] = chosen.name;
        std::erase_if(asked, [&](const auto& earlier) {
            const bool gone = (*look.part(earlier.first))->name != earlier.second;
            if (gone && earlier.second != no_choice) {
                character.warnings.push_back(cat("--part: ", quote(earlier.second), " cannot be worn with ",
                                                 quote(chosen.name), ", and is taken off"));
            }
            return gone;
        });
    }
}

void apply_settings(const StateArguments& state, Character& character) {
    Appearance& appearance = character.appearance;
    std::vector<NamedValue> values;
    values.reserve(state.parameters.size());
    for (const std::string& text : state.parameters) {
        values.push_back(parse_assignment("--set", text));
    }
    require(within("--set", set_with_aliases(appearance.shapes(), values)));
    for (const std::string& text : state.weights) {
        const NamedValue weight = parse_assignment("--weight", text);
        require(within("--weight", appearance.shapes().weights().set(weight.name, weight.value)));
    }
    Preset colors;  // As a preset, so that a slot which was split from another still goes with it.
    for (const std::string& text : state.colors) {
        const TextValue color = split_assignment(text);
        colors.colors.push_back({color.name, require(within("--color", parse_color(color.text)))});
        require(within("--color", appearance.color(color.name)));
    }
    wear_parts(state, character);
    require(apply_preset(colors, appearance, ApplyMode::merge));
}

Character character_of(LoadedModel loaded, const ModelArguments& model) {
    Character character{std::move(loaded)};
    character.files = files_of_model(model_path(model), controls_path(model), character.loaded);
    character.appearance = character.loaded.model.default_appearance();
    for (const std::string& warning : character.loaded.warnings) {
        character.warnings.push_back(cat(shown(model_path(model)), ": ", warning));
    }
    return character;
}

}  // namespace

std::filesystem::path model_path(const ModelArguments& model) {
    return model.path.empty() ? bundled_character() : path_from_utf8(model.path);
}

std::filesystem::path controls_path(const ModelArguments& model) {
    return model.controls.empty() ? controls_beside(model_path(model)) : path_from_utf8(model.controls);
}

Character open_character(const ModelArguments& model, const StateArguments& state,
                         std::optional<LoadedModel> bare) {
    LoadOptions options{path_from_utf8(model.controls), model.allow_outside_files, {}, false};
    if (!bare) {
        bare = require(load_model(model_path(model), options));
    }
    options.add_ons_beside = model.add_ons_beside;
    std::ranges::transform(model.add_ons, std::back_inserter(options.add_ons), path_from_utf8);
    Character character = character_of(add_files(*bare, model_path(model), options), model);
    character.bare = std::move(bare);
    for (const std::string& preset : state.presets) {
        apply_look(character, preset, ApplyMode::merge);
    }
    apply_settings(state, character);
    return character;
}

Character open_add_on(const ModelArguments& model) {
    return character_of(
        require(load_add_on(model_path(model), {path_from_utf8(model.controls), model.allow_outside_files})),
        model);
}

Preset read_look(const std::string& file_or_code, const Appearance& appearance) {
    if (is_share_code(file_or_code)) {
        return require(parse_share_code(file_or_code, appearance));
    }
    return read_look_file(path_from_utf8(file_or_code), appearance);
}

Preset read_look_file(const std::filesystem::path& path, const Appearance& appearance) {
    // Read once, since it may be a pipe.
    const Bytes bytes = require(read_file(path, limits::text_file_bytes));
    if (const std::optional<std::string> code = share_code_in(as_text(bytes))) {
        return require(within(shown(path), parse_share_code(*code, appearance)));
    }
    if (extension_of(path) == ".mhm") {
        return require(parse_mhm(as_text(bytes), shown(path)));
    }
    return require(parse_preset(as_text(bytes), shown(path)));
}

bool is_look_file(const std::filesystem::path& path) {
    const std::string extension = extension_of(path);
    if (extension == ".json" || extension == ".mhm" || extension == ".txt") {
        return true;
    }
    constexpr std::size_t longest_code = std::size_t{1} << 20U;
    return is_plain_file(path) && share_code_in(as_text(read_file(path, longest_code).value_or(Bytes{})));
}

void apply_look(Character& character, const std::string& file_or_code, ApplyMode mode) {
    const std::string source = is_share_code(file_or_code) ? "share code" : printable(file_or_code);
    Preset preset = read_look(file_or_code, character.appearance);
    for (const std::string& warning :
         require(within(source, apply_preset(preset, character.appearance, mode))).warnings) {
        character.warnings.push_back(cat(source, ": ", warning));
    }
    if (!is_share_code(file_or_code)) {
        character.files.push_back({path_from_utf8(file_or_code), InputRole::look});
    }
    if (mode == ApplyMode::replace) {
        character.presets.clear();
    }
    character.presets.push_back(std::move(preset));
}

TextValue split_assignment(std::string_view text) {
    const std::size_t sign = std::min(text.rfind('='), text.size());
    return {std::string(text.substr(0, sign)), std::string(text.substr(std::min(sign + 1, text.size())))};
}

NamedValue parse_assignment(std::string_view option, std::string_view text) {
    const TextValue pair = split_assignment(text);
    const auto value = parse_typed_number(pair.text);
    if (!value || std::abs(*value) > std::numeric_limits<float>::max()) {
        refuse(ErrorCode::invalid_argument, option, ": the value of ", quote(pair.name),
               " must be a finite number such as 0.5, not ", quote(pair.text));
    }
    return {pair.name, static_cast<float>(*value)};
}

}  // namespace likeness::app
