#include <likeness/core/variation.hpp>
#include <likeness/preset/rules_file.hpp>
#include <likeness/preset/share_code.hpp>

#include "c/calls.hpp"
#include "preset/files/files.hpp"

using namespace likeness;
using namespace likeness::detail;
using namespace likeness::detail::c;

namespace {

Rules rules_in(const likeness_rules* rules) {
    return rules == nullptr ? Rules() : contents_of(rules, "rules");
}

/// Less the zero that ends a C string, if it was counted. UTF-16 has others.
std::string_view text_file_in(const void* text, std::size_t size, std::string_view argument) {
    const std::string_view given = as_text(bytes_in(text, size, argument));
    return given.find('\0') == size - 1 ? given.substr(0, size - 1) : given;
}

Locks locks_in(const likeness_random_options& options, const Appearance& look) {
    Locks locks;
    for (std::string& name : texts_in(options.locks, options.lock_count, "locks")) {
        if (!look.color(name) && !look.part(name)) {
            require(within("`locks`", look.shapes().get(name)));
        }
        locks.insert(std::move(name));
    }
    return locks;
}

/// Changes a copy, so that a failure leaves the look alone. `change` returns the lines to report.
template <class Change>
likeness_error* change_look(likeness_look* look, likeness_buffer** report, Change change) {
    return call([&] {
        Output output(report);
        LookContents& held = contents_of(look, "look");
        LookContents changed = held;
        output.prepare(as_lines(change(changed)));
        held = std::move(changed);
        output.give();
    });
}

std::vector<std::string> take_preset(Preset preset, ApplyMode mode, LookContents& look) {
    std::vector<std::string> warnings = require(apply_preset(preset, look.appearance, mode)).warnings;
    if (mode == ApplyMode::replace) {
        look.loaded.clear();
    }
    look.loaded.push_back(std::move(preset));
    if (look.loaded.size() > 1) {
        look.loaded = {capture_preset(look.appearance, look.loaded)};
    }
    return warnings;
}

}  // namespace

likeness_error* likeness_look_create(const likeness_model* model, likeness_look** look) {
    return create(look, "look", [&] {
        return LookContents{contents_of(model, "model"), model_of(model).default_appearance()};
    });
}

likeness_error* likeness_look_copy(const likeness_look* look, const likeness_model* model, likeness_look** copy) {
    return create(copy, "copy", [&] {
        const LookContents& held = contents_of(look, "look");
        if (held.model == contents_of(model, "model")) {
            return held;
        }
        LookContents carried{contents_of(model, "model"), model_of(model).default_appearance()};
        take_preset(capture_preset(held.appearance, held.loaded), ApplyMode::replace, carried);
        return carried;
    });
}

likeness_error* likeness_look_get_slider(const likeness_look* look, const char* name, float* value) {
    return call([&] {
        const MorphShapes& shapes = contents_of(look, "look").appearance.shapes();
        required(value, "value") = require(shapes.get(text_in(name, "name")));
    });
}

likeness_error* likeness_look_set_slider(likeness_look* look, const char* name, float value) {
    return call([&] { require(contents_of(look, "look").appearance.shapes().set(text_in(name, "name"), value)); });
}

likeness_error* likeness_look_get_color(const likeness_look* look, const char* name, uint8_t rgb[3]) {
    return call([&] {
        const Color color = require(contents_of(look, "look").appearance.color(text_in(name, "name")));
        std::ranges::copy(std::array{color.red, color.green, color.blue}, &required(rgb, "rgb"));
    });
}

likeness_error* likeness_look_set_color(likeness_look* look, const char* name, const uint8_t rgb[3]) {
    return call([&] {
        const auto levels = array_in(rgb, 3, "rgb");
        require(contents_of(look, "look")
                    .appearance.set_color(text_in(name, "name"), {levels[0], levels[1], levels[2]}));
    });
}

likeness_error* likeness_look_get_part(const likeness_look* look, const char* name, const char** choice) {
    return call([&] {
        const Appearance& appearance = contents_of(look, "look").appearance;
        required(choice, "choice") = require(appearance.part(text_in(name, "name")))->name.c_str();
    });
}

likeness_error* likeness_look_set_part(likeness_look* look, const char* name, const char* choice) {
    return call([&] {
        require(contents_of(look, "look").appearance.set_part(text_in(name, "name"), text_in(choice, "choice")));
    });
}

likeness_error* likeness_look_read_preset(likeness_look* look, const void* text, size_t size, uint32_t mode,
                                          likeness_buffer** warnings) {
    return change_look(look, warnings, [&](LookContents& changed) {
        const bool merges = below(LIKENESS_MERGE + 1, mode, "mode") == LIKENESS_MERGE;
        return take_preset(require(parse_preset(text_file_in(text, size, "text"))),
                           merges ? ApplyMode::merge : ApplyMode::replace, changed);
    });
}

likeness_error* likeness_look_write_preset(const likeness_look* look, likeness_buffer** text) {
    return create(text, "text", [&] {
        const LookContents& held = contents_of(look, "look");
        return require(format_preset(capture_preset(held.appearance, held.loaded)));
    });
}

likeness_error* likeness_look_read_code(likeness_look* look, uint32_t form, const void* code, size_t size,
                                        likeness_buffer** warnings) {
    return change_look(look, warnings, [&](LookContents& changed) {
        const std::span<const std::byte> bytes = bytes_in(code, size, "code");
        const bool is_text = below(LIKENESS_CODE_BYTES + 1, form, "form") != LIKENESS_CODE_BYTES;
        return take_preset(require(is_text ? parse_share_code(text_file_in(code, size, "code"), changed.appearance)
                                           : parse_short_code_bytes(bytes, changed.appearance)),
                           ApplyMode::replace, changed);
    });
}

likeness_error* likeness_look_write_code(const likeness_look* look, uint32_t form, likeness_buffer** code) {
    return create(code, "code", [&] {
        const Appearance& appearance = contents_of(look, "look").appearance;
        switch (below(LIKENESS_CODE_BYTES + 1, form, "form")) {
            case LIKENESS_CODE_EXACT:
                return require(make_share_code(appearance));
            case LIKENESS_CODE_SHORT:
                return require(make_short_code(appearance));
            default:
                return std::string(as_text(require(make_short_code_bytes(appearance))));
        }
    });
}

likeness_error* likeness_rules_load(const void* text, size_t size, likeness_rules** rules) {
    return create(rules, "rules", [&] { return require(parse_rules(text_file_in(text, size, "text"))); });
}

likeness_error* likeness_look_randomize(likeness_look* look, const likeness_random_options* options) {
    return call([&] {
        LookContents& held = contents_of(look, "look");
        const auto given = options_in<likeness_random_options>(options, LIKENESS_RANDOM_OPTIONS);
        held.appearance = require(randomize(held.appearance, {.seed = given.seed,
                                                              .index = given.index,
                                                              .strength = given.strength,
                                                              .group = given.group == nullptr ? "" : given.group,
                                                              .locks = locks_in(given, held.appearance),
                                                              .rules = rules_in(given.rules)}));
    });
}

likeness_error* likeness_look_inherit(const likeness_look* first, const likeness_look* second, uint64_t seed,
                                      uint64_t index, const likeness_rules* rules, likeness_look** child) {
    return create(child, "child", [&] {
        const LookContents& one = contents_of(first, "first");
        const LookContents& other = contents_of(second, "second");
        if (one.model != other.model) {
            refuse_argument("second", "is a look of another model than `first`; see likeness_look_copy");
        }
        return LookContents{one.model,
                            require(inherit(one.appearance, other.appearance, {seed, index, rules_in(rules)}))};
    });
}

likeness_error* likeness_look_sanitize(likeness_look* look, const likeness_rules* rules,
                                       likeness_buffer** changes) {
    return change_look(look, changes, [&](LookContents& changed) {
        // What the model lacks cannot be checked, so it is not passed on.
        changed.loaded.clear();
        return require(sanitize(changed.appearance, rules_in(rules)));
    });
}
