#include <likeness/core/limits.hpp>
#include <likeness/preset/controls_file.hpp>

#include "core/humanoid/bones.hpp"
#include "preset/controls_fields.hpp"
#include "preset/controls_json.hpp"
#include "preset/files/files.hpp"

namespace likeness {
using namespace detail;

namespace {

FormerName read_former_name(const JsonField& field) {
    if (!field.json().is_object()) {
        return {field.text()};
    }
    field.allow_only("name flipped");
    FormerName former{field.at("name").text()};
    read_optional(field, "flipped", former.flipped, &JsonField::flag);
    return former;
}

ParameterControl read_parameter(const JsonField& field) {
    field.allow_only(
        "name negative positive label ends group min max default formerly mirror expression hidden random "
        "odds inherited");
    ParameterControl control{.name = field.at("name").text()};
    read_optional(field, "negative", control.negative, &JsonField::text);
    read_optional(field, "positive", control.positive, &JsonField::text);
    read_optional(field, "label", control.label, &JsonField::text);
    if (const auto ends = field.find("ends")) {
        const auto labels = ends->tuple(2, R"(two labels, such as ["young", "old"])");
        control.negative_label = labels[0].text();
        control.positive_label = labels[1].text();
    }
    read_optional(field, "group", control.group, &JsonField::text);
    read_optional(field, "min", control.min, &JsonField::number);
    read_optional(field, "max", control.max, &JsonField::number);
    read_optional(field, "default", control.default_value, &JsonField::number);
    read_optional_list(field, "formerly", control.formerly, read_former_name);
    read_optional(field, "mirror", control.mirror, &JsonField::text);
    read_optional(field, "expression", control.expression, &JsonField::flag);
    read_optional(field, "hidden", control.hidden, &JsonField::flag);
    read_optional(field, "random", control.random, read_point);
    read_optional_list(field, "odds", control.odds, read_point);
    read_optional(field, "inherited", control.inherited, &JsonField::flag);
    return control;
}

DrivenTarget read_driven(const JsonField& field) {
    field.allow_only("target by scale");
    DrivenTarget driven{field.at("target").text(), read_curves(field.at("by"))};
    read_optional(field, "scale", driven.scale, &JsonField::number);
    return driven;
}

std::vector<ColorOdds> read_color_odds(const JsonField& field) {
    std::vector<ColorOdds> list;
    for (const JsonField& entry : field.members()) {
        const Result<Color> color = parse_color(entry.key());
        if (!color) {
            entry.reject(color.error().message);
        }
        ColorOdds& odds = list.emplace_back(ColorOdds{*color});
        read_odds(entry, odds.odds, odds.odds_by);
    }
    return list;
}

ColorSlot read_color_slot(const JsonField& field) {
    field.allow_only(
        "name label materials palette default follows hidden same_as formerly inherited odds former_default");
    ColorSlot slot{.name = field.at("name").text()};
    read_optional(field, "label", slot.label, &JsonField::text);
    read_optional_list(field, "materials", slot.materials, &JsonField::text);
    read_optional(field, "same_as", slot.same_as, &JsonField::text);
    read_optional(field, "formerly", slot.formerly, read_names);
    read_optional_list(field, "palette", slot.palette, &JsonField::color);
    read_optional(field, "default", slot.default_color, &JsonField::color);
    read_optional(field, "former_default", slot.former_default, &JsonField::color);
    read_optional(field, "odds", slot.odds, read_color_odds);
    read_optional(field, "follows", slot.follows, &JsonField::text);
    read_optional(field, "hidden", slot.hidden, &JsonField::flag);
    read_optional(field, "inherited", slot.inherited, &JsonField::flag);
    return slot;
}

std::vector<TargetJoints> read_joints(const JsonField& field) {
    std::vector<TargetJoints> targets;
    for (const JsonField& target : field.members()) {
        auto& offsets = targets.emplace_back(TargetJoints{target.key()}).offsets;
        for (const JsonField& joint : target.members()) {
            const auto axes = joint.tuple(3, "an offset in metres, such as [0, 0.1, 0]");
            offsets.push_back({joint.key(), {axes[0].number(), axes[1].number(), axes[2].number()}});
        }
    }
    return targets;
}

MeasurementControl read_measurement(const JsonField& field) {
    field.allow_only("name kind node vertices");
    const JsonField kind = field.at("kind");
    const auto place = std::ranges::find(measurement_kinds, kind.text()) - measurement_kinds.begin();
    if (place == std::ssize(measurement_kinds)) {
        kind.reject(R"(the kinds are "distance", "girth" and "height")");
    }
    MeasurementControl measurement{field.at("name").text(), static_cast<MeasurementKind>(place),
                                   field.at("node").text()};
    read_optional_list(field, "vertices", measurement.vertices, &JsonField::index);
    return measurement;
}

OppositeWords read_opposites(const JsonField& field) {
    const auto words = field.tuple(2, R"(two words, negative first, such as ["elf", "orc"])");
    return {words[0].text(), words[1].text()};
}

std::vector<BoneName> read_bones(const JsonField& field) {
    std::vector<BoneName> bones;
    for (const JsonField& entry : field.members()) {
        const std::optional<HumanBone> bone = find_human_bone(entry.key());
        if (!bone) {
            entry.reject(unknown_name("bone", entry.key(), human_bone_names()).value().message);
        }
        bones.push_back({*bone, entry.text()});
    }
    return bones;
}

std::vector<Attachment> read_attachments(const JsonField& field) {
    std::vector<Attachment> attachments;
    for (const JsonField& entry : field.members()) {
        attachments.push_back({entry.key(), entry.text()});
    }
    return attachments;
}

std::vector<QuickPick> read_picks(const JsonField& field) {
    std::vector<QuickPick> picks;
    for (const JsonField& group : field.members()) {
        for (const JsonField& entry : group.members()) {
            auto& values = picks.emplace_back(QuickPick{group.key(), entry.key()}).values;
            for (const JsonField& slider : entry.members()) {
                values.push_back({slider.key(), slider.number()});
            }
        }
    }
    return picks;
}

std::vector<Alias> read_aliases(const JsonField& field) {
    std::vector<Alias> aliases;
    for (const JsonField& entry : field.members()) {
        if (!entry.json().is_object()) {
            entry.reject(R"(expected sliders or targets with their weights, such as {"blink_left": 1})");
        }
        auto& mix = aliases.emplace_back(Alias{entry.key()}).mix;
        for (const JsonField& term : entry.members()) {
            mix.push_back({term.key(), term.number()});
        }
    }
    return aliases;
}

CheckExemption read_exemption(const JsonField& field) {
    field.allow_only("finding target node");
    CheckExemption exemption{field.at("finding").text()};
    read_optional(field, "target", exemption.target, &JsonField::text);
    read_optional(field, "node", exemption.node, &JsonField::text);
    return exemption;
}

}  // namespace

glm::vec2 detail::read_point(const JsonField& field) {
    const auto numbers = field.tuple(2, "two numbers, such as [0.5, 1]");
    return {numbers[0].number(), numbers[1].number()};
}

std::vector<DriverCurve> detail::read_curves(const JsonField& field) {
    std::vector<DriverCurve> curves;
    for (const JsonField& curve : field.members()) {
        curves.push_back({curve.key(), curve.list(read_point)});
    }
    return curves;
}

void detail::read_odds(const JsonField& field, float& scale, std::vector<DriverCurve>& curves) {
    field.allow_only("scale by");
    read_optional(field, "scale", scale, &JsonField::number);
    read_optional(field, "by", curves, read_curves);
}

std::vector<std::string> detail::read_names(const JsonField& field) {
    return field.json().is_string() ? std::vector{field.text()} : field.list(&JsonField::text);
}

Controls detail::read_controls(const JsonField& root) {
    root.require_format(controls_format, newest_controls_version);
    root.allow_only(
        "format version parameters driven colors parts unpaired opposites sums joints measurements exempt "
        "humanoid layers attach add_on aliases picks");
    Controls controls;
    read_optional_list(root, "parameters", controls.parameters, read_parameter);
    read_optional_list(root, "driven", controls.driven, read_driven);
    read_optional_list(root, "colors", controls.colors, read_color_slot);
    read_optional_list(root, "parts", controls.parts, read_part_slot);
    read_optional_list(root, "layers", controls.layers, read_texture_layer);
    read_optional_list(root, "unpaired", controls.unpaired, &JsonField::text);
    read_optional_list(root, "opposites", controls.opposites, read_opposites);
    read_optional_list(root, "sums", controls.sums,
                       [](const JsonField& set) { return set.list(&JsonField::text); });
    read_optional(root, "joints", controls.joints, read_joints);
    read_optional_list(root, "measurements", controls.measurements, read_measurement);
    read_optional_list(root, "exempt", controls.exempt, read_exemption);
    read_optional(root, "humanoid", controls.humanoid, read_bones);
    read_optional(root, "attach", controls.attach, read_attachments);
    read_optional(root, "add_on", controls.add_on, &JsonField::flag);
    read_optional(root, "aliases", controls.aliases, read_aliases);
    read_optional(root, "picks", controls.picks, read_picks);
    return controls;
}

Result<Controls> parse_controls(std::string_view text, std::string_view source) {
    return within(source, guarded([&] { return read_controls(JsonDocument(text).root()); }));
}

Result<Controls> load_controls(const std::filesystem::path& path) {
    return read_file(path, limits::text_file_bytes).and_then([&](const Bytes& bytes) {
        return parse_controls(as_text(bytes), shown(path));
    });
}

}  // namespace likeness
