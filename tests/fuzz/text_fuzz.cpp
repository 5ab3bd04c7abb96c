#include <likeness/core/variation.hpp>
#include <likeness/io/model_file.hpp>
#include <likeness/preset/controls_file.hpp>
#include <likeness/preset/rules_file.hpp>
#include <likeness/preset/share_code.hpp>

#include "fuzz.hpp"
#include "preset/files/byte_stream.hpp"

// Presets, share codes, rules and controls files.
namespace likeness::fuzz {
namespace {

void try_preset(const Result<Preset>& preset, Appearance appearance) {
    if (preset && apply_preset(*preset, appearance)) {
        const Preset saved = must(parse_preset(must(format_preset(capture_preset(appearance, {&*preset, 1})))));
        must(apply_preset(saved, appearance));
        must(parse_share_code(must(make_short_code(appearance)), appearance));
        must(sanitize(appearance));
        if (!must(sanitize(appearance)).empty()) {
            std::abort();
        }
    }
}

}  // namespace

void try_input(std::string_view input) {
    static const Model model = must(load_model(LIKENESS_FIXTURES "/puppet.gltf")).model;
    const Appearance& defaults = model.default_appearance();
    try_preset(parse_preset(input), defaults);
    try_preset(parse_share_code(input, defaults), defaults);
    detail::Bytes payload(detail::bytes_of(input).begin(), detail::bytes_of(input).end());
    detail::append_raw(payload, detail::checksum(payload));
    try_preset(parse_share_code("lk1_" + detail::encode_base64(payload), defaults), defaults);
    try_preset(parse_short_code_bytes(payload, defaults), defaults);

    if (const auto rules = parse_rules(input); rules && allowed_by(*rules, defaults)) {
        Appearance child = must(inherit(defaults, must(randomize(defaults, {.rules = *rules})), {.rules = *rules}));
        if (!must(sanitize(child, *rules)).empty()) {
            std::abort();
        }
    }
    if (const auto controls = parse_controls(input)) {
        static_cast<void>(format_controls(*controls));
        const auto controlled = Model::create({.nodes = {model.nodes().begin(), model.nodes().end()},
                                               .meshes = {model.meshes()[0].source(), model.meshes()[1].source()},
                                               .skins = {model.skins().begin(), model.skins().end()},
                                               .materials = {model.materials().begin(), model.materials().end()},
                                               .controls = merge_controls(model.controls(), *controls)});
        if (controlled) {
            exercise(*controlled);
        }
    }
}

}  // namespace likeness::fuzz
