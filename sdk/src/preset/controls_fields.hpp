#pragma once

#include <likeness/core/controls.hpp>

#include "preset/json/json_field.hpp"

// What the readers and writers of the controls' sections share. These throw Refusal.
namespace likeness::detail {

template <class Value, class Read>
void read_optional(const JsonField& object, std::string_view key, Value& value, Read read) {
    if (const auto field = object.find(key)) {
        value = std::invoke(read, *field);
    }
}

template <class Value, class Read>
void read_optional_list(const JsonField& object, std::string_view key, std::vector<Value>& values, Read read) {
    read_optional(object, key, values, [&](const JsonField& field) { return field.list(read); });
}

[[nodiscard]] glm::vec2 read_point(const JsonField& field);
[[nodiscard]] std::vector<DriverCurve> read_curves(const JsonField& field);
void read_odds(const JsonField& field, float& scale, std::vector<DriverCurve>& curves);
/// A list of names, or one alone.
[[nodiscard]] std::vector<std::string> read_names(const JsonField& field);

// These leave out what is empty.
void put(Json& object, const char* key, const std::string& text);
void put(Json& object, const char* key, std::optional<float> number);
/// Sets "by" and "scale".
void put_product(Json& entry, const std::vector<DriverCurve>& curves, float scale);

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

[[nodiscard]] PartSlot read_part_slot(const JsonField& field);
[[nodiscard]] Json write_part_slot(const PartSlot& slot);
[[nodiscard]] bool is_version_2_part(const PartSlot& slot);

[[nodiscard]] TextureLayer read_texture_layer(const JsonField& field);
[[nodiscard]] Json write_texture_layer(const TextureLayer& layer);

}  // namespace likeness::detail
