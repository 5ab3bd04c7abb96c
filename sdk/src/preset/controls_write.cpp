#include <likeness/preset/controls_file.hpp>

#include "preset/controls_fields.hpp"
#include "preset/controls_json.hpp"

namespace likeness {
using namespace detail;

namespace {

Json write_point(glm::vec2 point) {
    return json_numbers(std::array{point.x, point.y});
}

Json write_parameter(const ParameterControl& control) {
    Json entry{{"name", control.name}};
    put(entry, "negative", control.negative);
    put(entry, "positive", control.positive);
    put(entry, "label", control.label);
    if (!control.negative_label.empty() || !control.positive_label.empty()) {
        entry["ends"] = Json::array({control.negative_label, control.positive_label});
    }
    put(entry, "group", control.group);
    put(entry, "min", control.min);
    put(entry, "max", control.max);
    put(entry, "default", control.default_value);
    put_list(entry, "formerly", control.formerly, [](const FormerName& former) {
        return former.flipped ? Json{{"name", former.name}, {"flipped", true}} : Json(former.name);
    });
    put(entry, "mirror", control.mirror);
    if (control.expression) {
        entry["expression"] = *control.expression;
    }
    if (control.hidden) {
        entry["hidden"] = true;
    }
    if (control.inherited) {
        entry["inherited"] = *control.inherited;
    }
    if (control.random) {
        entry["random"] = write_point(*control.random);
    }
    put_list(entry, "odds", control.odds, write_point);
    return entry;
}

Json write_driven(const DrivenTarget& driven) {
    Json entry{{"target", driven.target}};
    put_product(entry, driven.by, driven.scale);
    return entry;
}

Json write_color_slot(const ColorSlot& slot) {
    Json entry{{"name", slot.name}};
    put(entry, "label", slot.label);
    entry["materials"] = slot.materials;
    put_list(entry, "palette", slot.palette, [](Color color) { return to_string(color); });
    put(entry, "default", slot.default_color ? to_string(*slot.default_color) : "");
    put(entry, "former_default", slot.former_default ? to_string(*slot.former_default) : "");
    for (const auto& [color, scale, curves] : slot.odds) {
        put_product(entry["odds"][to_string(color)] = Json::object(), curves, scale);
    }
    put(entry, "follows", slot.follows);
    put(entry, "same_as", slot.same_as);
    put_list(entry, "formerly", slot.formerly, std::identity());
    if (!slot.inherited) {
        entry["inherited"] = false;
    }
    if (slot.hidden) {
        entry["hidden"] = true;
    }
    return entry;
}

Json write_measurement(const MeasurementControl& measurement) {
    Json entry{{"name", measurement.name},
               {"kind", measurement_kinds.at(static_cast<std::size_t>(measurement.kind))},
               {"node", measurement.node}};
    put_list(entry, "vertices", measurement.vertices, std::identity());
    return entry;
}

Json write_exemption(const CheckExemption& exemption) {
    Json entry{{"finding", exemption.finding}};
    put(entry, "target", exemption.target);
    put(entry, "node", exemption.node);
    return entry;
}

bool needs_version_2(const Controls& controls) {
    const auto is_new_color = [](const ColorSlot& slot) {
        return !slot.same_as.empty() || !slot.formerly.empty() || !slot.inherited || !slot.odds.empty() ||
               slot.former_default;
    };
    const auto is_new_slider = [](const ParameterControl& control) {
        return control.inherited.has_value() || !control.odds.empty();
    };
    return !controls.humanoid.empty() || !controls.layers.empty() || !controls.attach.empty() || controls.add_on ||
           !controls.aliases.empty() || !controls.picks.empty() ||
           std::ranges::any_of(controls.colors, is_new_color) ||
           std::ranges::any_of(controls.parameters, is_new_slider) ||
           std::ranges::any_of(controls.parts, is_version_2_part);
}

}  // namespace

void detail::put(Json& object, const char* key, const std::string& text) {
    if (!text.empty()) {
        object[key] = text;
    }
}

void detail::put(Json& object, const char* key, std::optional<float> number) {
    if (number) {
        object[key] = json_number(*number);
    }
}

void detail::put_product(Json& entry, const std::vector<DriverCurve>& curves, float scale) {
    for (const DriverCurve& curve : curves) {
        if (entry["by"].contains(curve.parameter)) {
            refuse(ErrorCode::invalid_argument, "an entry has two curves of ", quote(curve.parameter),
                   ", and a file holds one");
        }
        put_list(entry["by"], curve.parameter.c_str(), curve.points, write_point);
    }
    put(entry, "scale", scale == 1 ? std::nullopt : std::optional(scale));
}

Json detail::write_controls(const Controls& controls) {
    Json root{{"format", controls_format}, {"version", needs_version_2(controls) ? 2 : 1}};
    put_list(root, "parameters", controls.parameters, write_parameter);
    put_list(root, "driven", controls.driven, write_driven);
    put_list(root, "colors", controls.colors, write_color_slot);
    put_list(root, "parts", controls.parts, write_part_slot);
    put_list(root, "layers", controls.layers, write_texture_layer);
    put_list(root, "unpaired", controls.unpaired, std::identity());
    put_list(root, "opposites", controls.opposites, [](const OppositeWords& words) {
        return Json::array({words.negative, words.positive});
    });
    put_list(root, "sums", controls.sums, std::identity());
    put_list(root, "measurements", controls.measurements, write_measurement);
    put_list(root, "exempt", controls.exempt, write_exemption);
    for (const TargetJoints& target : controls.joints) {
        Json offsets = Json::object();
        for (const auto& [joint, offset] : target.offsets) {
            append_member(offsets, joint, json_numbers(std::array{offset.x, offset.y, offset.z}));
        }
        append_member(root["joints"], target.target, std::move(offsets));
    }
    for (const BoneName& named : controls.humanoid) {
        root["humanoid"][std::string(name_of(named.bone))] = named.node;
    }
    for (const Attachment& attachment : controls.attach) {
        root["attach"][attachment.node] = attachment.joint;
    }
    for (const Alias& alias : controls.aliases) {
        Json mix = Json::object();
        for (const auto& [name, weight] : alias.mix) {
            append_member(mix, name, json_number(weight));
        }
        append_member(root["aliases"], alias.name, std::move(mix));
    }
    for (const QuickPick& pick : controls.picks) {
        Json values = Json::object();
        for (const auto& [name, value] : pick.values) {
            values[name] = json_number(value);
        }
        root["picks"][pick.group][pick.name] = std::move(values);
    }
    if (controls.add_on) {
        root["add_on"] = true;
    }
    return root;
}

Result<std::string> format_controls(const Controls& controls) {
    return guarded([&] { return format_json(write_controls(controls)); });
}

}  // namespace likeness
