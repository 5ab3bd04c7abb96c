#include <likeness/preset/controls_file.hpp>

#include "preset/controls_json.hpp"

namespace likeness {
using namespace detail;

namespace {

void put(Json& object, const char* key, const std::string& text) {
    if (!text.empty()) {
        object[key] = text;
    }
}

void put(Json& object, const char* key, std::optional<float> number) {
    if (number) {
        object[key] = json_number(*number);
    }
}

template <class Item, class Write>
void put_list(Json& object, const char* key, const std::vector<Item>& items, Write write) {
    Json list = Json::array();
    for (const Item& item : items) {
        list.push_back(write(item));
    }
    if (!list.empty()) {
        object[key] = std::move(list);
    }
}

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
    if (control.random) {
        entry["random"] = write_point(*control.random);
    }
    return entry;
}

void put_product(Json& entry, const std::vector<DriverCurve>& curves, float scale) {
    for (const DriverCurve& curve : curves) {
        if (entry["by"].contains(curve.parameter)) {
            refuse(ErrorCode::invalid_argument, "an entry has two curves of ", quote(curve.parameter),
                   ", and a file holds one");
        }
        put_list(entry["by"], curve.parameter.c_str(), curve.points, write_point);
    }
    put(entry, "scale", scale == 1 ? std::nullopt : std::optional(scale));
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
    put(entry, "follows", slot.follows);
    if (slot.hidden) {
        entry["hidden"] = true;
    }
    return entry;
}

Json write_covered_skin(const CoveredSkin& skin) {
    Json entry{{"node", skin.node}};
    put_list(entry, "vertices", skin.vertices, [](glm::uvec2 range) {
        return range.x == range.y ? Json(range.x) : Json::array({range.x, range.y});
    });
    return skin.vertices.empty() ? Json(skin.node) : entry;
}

Json write_part_slot(const PartSlot& slot) {
    Json entry{{"name", slot.name}};
    put(entry, "label", slot.label);
    put(entry, "default", slot.default_choice);
    entry["choices"] = Json::object();
    Json hides = Json::object();
    for (const PartChoice& choice : slot.choices) {
        append_member(entry["choices"], choice.name, choice.nodes);
        put_list(hides, choice.name.c_str(), choice.hides, write_covered_skin);
        if (choice.odds != 1 || !choice.odds_by.empty()) {
            put_product(entry["odds"][choice.name], choice.odds_by, choice.odds);
        }
    }
    if (!hides.empty()) {
        entry["hides"] = std::move(hides);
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

}  // namespace

Json detail::write_controls(const Controls& controls) {
    Json root{{"format", controls_format}, {"version", controls.humanoid.empty() ? 1 : newest_controls_version}};
    put_list(root, "parameters", controls.parameters, write_parameter);
    put_list(root, "driven", controls.driven, write_driven);
    put_list(root, "colors", controls.colors, write_color_slot);
    put_list(root, "parts", controls.parts, write_part_slot);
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
    return root;
}

Result<std::string> format_controls(const Controls& controls) {
    return guarded([&] { return format_json(write_controls(controls)); });
}

}  // namespace likeness
