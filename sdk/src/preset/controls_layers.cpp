#include "core/layers/layer_rules.hpp"
#include "core/support/refusal.hpp"
#include "preset/controls_fields.hpp"

#include <algorithm>

namespace likeness::detail {
namespace {

LayerBlend read_blend(const JsonField& field) {
    const auto place = std::ranges::find(layer_blend_names, field.text()) - layer_blend_names.begin();
    if (place == std::ssize(layer_blend_names)) {
        field.reject(R"(the blends are "normal", "multiply" and "overlay")");
    }
    return static_cast<LayerBlend>(place);
}

LayerNumber read_layer_number(const JsonField& field) {
    if (!field.json().is_string()) {
        return {field.number()};
    }
    if (field.text().empty()) {
        field.reject("give a number, or the name of a slider");
    }
    return {.parameter = field.text()};
}

std::array<LayerNumber, 2> read_layer_pair(const JsonField& field) {
    const auto both = field.tuple(2, R"(two numbers or sliders, such as [0.5, "height"])");
    return {read_layer_number(both[0]), read_layer_number(both[1])};
}

LayerPlace read_place(const JsonField& field) {
    field.allow_only("center size turn scale");
    LayerPlace place;
    read_optional(field, "center", place.center, read_layer_pair);
    read_optional(field, "size", place.size, read_layer_pair);
    read_optional(field, "turn", place.turn, read_layer_number);
    read_optional(field, "scale", place.scale, read_layer_number);
    return place;
}

void read_opacity(const JsonField& field, TextureLayer& layer) {
    if (!field.json().is_object()) {
        layer.opacity = read_layer_number(field);
        return;
    }
    field.allow_only("by scale");
    layer.opacity_by = read_curves(field.at("by"));
    read_optional(field, "scale", layer.opacity, read_layer_number);
}

std::vector<LayerCondition> read_conditions(const JsonField& field) {
    std::vector<LayerCondition> conditions;
    for (const JsonField& part : field.members()) {
        conditions.push_back({part.key(), read_names(part)});
    }
    return conditions;
}

Json write_layer_number(const LayerNumber& number) {
    return number.parameter.empty() ? json_number(number.value) : Json(number.parameter);
}

Json write_layer_pair(const std::array<LayerNumber, 2>& both) {
    return Json::array({write_layer_number(both[0]), write_layer_number(both[1])});
}

bool is_one(const LayerNumber& number) {
    return number.parameter.empty() && number.value == 1;
}

void put_opacity(Json& entry, const TextureLayer& layer) {
    const bool scaled = !is_one(layer.opacity);
    if (!layer.opacity_by.empty()) {
        put_product(entry["opacity"], layer.opacity_by, 1);
        if (scaled) {
            entry["opacity"]["scale"] = write_layer_number(layer.opacity);
        }
    } else if (scaled) {
        entry["opacity"] = write_layer_number(layer.opacity);
    }
}

}  // namespace

TextureLayer read_texture_layer(const JsonField& field) {
    field.allow_only("name label material image blend opacity color with place beneath");
    TextureLayer layer{field.at("name").text(), field.at("material").text(), field.at("image").text()};
    read_optional(field, "label", layer.label, &JsonField::text);
    read_optional(field, "blend", layer.blend, read_blend);
    if (const auto opacity = field.find("opacity")) {
        read_opacity(*opacity, layer);
    }
    read_optional(field, "color", layer.color, &JsonField::text);
    read_optional(field, "with", layer.with, read_conditions);
    read_optional(field, "place", layer.place, read_place);
    read_optional(field, "beneath", layer.beneath, &JsonField::flag);
    return layer;
}

Json write_texture_layer(const TextureLayer& layer) {
    Json entry{{"name", layer.name}};
    put(entry, "label", layer.label);
    entry["material"] = layer.material;
    entry["image"] = layer.image;
    if (layer.blend != LayerBlend::normal) {
        entry["blend"] = layer_blend_names.at(static_cast<std::size_t>(layer.blend));
    }
    put_opacity(entry, layer);
    put(entry, "color", layer.color);
    for (const auto& [part, choices] : layer.with) {
        if (entry["with"].contains(part)) {
            refuse(ErrorCode::invalid_argument, "layer ", quote(layer.name), " has two conditions on part ",
                   quote(part), ", and a file holds one");
        }
        entry["with"][part] = choices.size() == 1 ? Json(choices.front()) : Json(choices);
    }
    if (layer.beneath) {
        entry["beneath"] = true;
    }
    if (layer.place) {
        entry["place"] = {{"center", write_layer_pair(layer.place->center)},
                          {"size", write_layer_pair(layer.place->size)},
                          {"turn", write_layer_number(layer.place->turn)}};
        if (!is_one(layer.place->scale)) {
            entry["place"]["scale"] = write_layer_number(layer.place->scale);
        }
    }
    return entry;
}

}  // namespace likeness::detail
