#include "preset/json/json_field.hpp"

#include "preset/json/typed_text.hpp"

#include <cmath>

namespace likeness::detail {

JsonField JsonField::child(const Json& value, std::string key) const {
    JsonField field(*root_, text_);
    field.value_ = &value;
    field.path_ = value_->is_array() ? cat(path_, '[', key, ']') : cat(path_, path_.empty() ? "" : ".", key);
    field.key_ = std::move(key);
    return field;
}

std::vector<JsonField> JsonField::items() const {
    if (!value_->is_array()) {
        expected("a list in [ ]");
    }
    std::vector<JsonField> fields;
    for (const Json& item : *value_) {
        fields.push_back(child(item, cat(fields.size())));
    }
    return fields;
}

std::vector<JsonField> JsonField::members() const {
    if (!value_->is_object()) {
        expected("an object in { }");
    }
    std::vector<JsonField> fields;
    for (const auto& [name, value] : value_->get_ref<const Json::object_t&>()) {
        if (!value.is_null()) {
            fields.push_back(child(value, name));
        }
    }
    return fields;
}

std::optional<JsonField> JsonField::find(std::string_view key) const {
    if (!value_->is_object()) {
        expected("an object in { }");
    }
    const auto found = value_->find(key);
    return found == value_->end() || found->is_null() ? std::nullopt
                                                      : std::optional(child(*found, std::string(key)));
}

JsonField JsonField::at(std::string_view key) const {
    auto found = find(key);
    if (!found) {
        reject(cat("it needs the key ", quote(key)));
    }
    return std::move(*found);
}

float JsonField::number() const {
    std::optional<double> value;
    if (value_->is_number()) {
        value = value_->get<double>();
    } else if (value_->is_string()) {
        value = parse_typed_number(text());
    }
    if (!value) {
        expected("a number such as 0.5");
    }
    // The largest float prints as a number slightly above itself.
    constexpr double largest = std::numeric_limits<float>::max();
    if (std::abs(*value) > largest * (1 + 0x1p-26)) {
        expected("a number that fits a float");
    }
    return static_cast<float>(std::clamp(*value, -largest, largest));
}

std::uint32_t JsonField::index() const {
    const float value = number();
    if (value < 0 || value > 0x1p24F || value != std::floor(value)) {
        expected("a whole number from 0");
    }
    return static_cast<std::uint32_t>(value);
}

bool JsonField::flag() const {
    if (!value_->is_boolean()) {
        expected("true or false");
    }
    return value_->get<bool>();
}

std::string JsonField::text() const {
    if (!value_->is_string()) {
        expected("text in double quotes");
    }
    return value_->get<std::string>();
}

Color JsonField::color() const {
    const auto parsed = parse_color(text());
    if (!parsed) {
        reject(parsed.error().message);
    }
    return *parsed;
}

std::vector<JsonField> JsonField::tuple(std::size_t count, std::string_view example) const {
    if (!value_->is_array() || value_->size() != count) {
        expected(example);
    }
    return items();
}

void JsonField::allow_only(std::string_view keys) const {
    const auto pieces = split(keys, " ");
    const std::vector<std::string> known(pieces.begin(), pieces.end());
    for (const JsonField& member : members()) {
        const std::string& name = member.key();
        if (name != "$schema" && name != "comment" && std::find(known.begin(), known.end(), name) == known.end()) {
            member.reject(unknown_name("key", name, known).value().message);
        }
    }
}

void JsonField::require_format(std::string_view format, std::uint32_t newest_version) const {
    if (const auto given = find("format"); given && trim(given->text()) != format) {
        given->reject(cat("this is a ", quote(given->text()), " file, not a ", quote(format)));
    }
    if (const auto given = find("version"); given && given->number() > static_cast<float>(newest_version)) {
        given->reject(
            cat(format, " version ", given->number(), " is newer than this release, which reads up to version ",
                newest_version, "; update Likeness"),
            ErrorCode::unsupported);
    } else if (given && given->index() == 0) {
        given->reject("versions start at 1");
    }
}

void JsonField::reject(std::string_view cause, ErrorCode code) const {
    refuse(code, text_.empty() ? "" : cat("line ", line_of_value(text_, *root_, *value_), ": "), printable(path_),
           path_.empty() ? "" : ": ", cause);
}

void JsonField::expected(std::string_view what) const {
    constexpr std::size_t longest = 60;
    const std::string found = compact_json(*value_);
    reject(cat("expected ", what, ", but found ", printable(found.substr(0, longest)),
               found.size() > longest ? "..." : ""));
}

JsonDocument::JsonDocument(std::string_view bytes)
    : text_(tidy_json(decode_text(bytes))), json_(parse_json(text_, RepeatedKeys::refuse)) {}

}  // namespace likeness::detail
