#include "preset/json/json.hpp"

#include <likeness/core/limits.hpp>

#include "core/support/numbers.hpp"
#include "preset/json/typed_text.hpp"

#include <cmath>

namespace likeness::detail {
namespace {

/// Calls visit(offset) at each key, value and closing bracket, until it returns false.
template <class Visit>
void scan_tokens(std::string_view text, Visit visit) {
    bool in_word = false;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const char letter = text[at];
        const bool gap = letter == ',' || letter == ':' || static_cast<unsigned char>(letter) <= ' ';
        const bool mark = letter == '"' || letter == '[' || letter == ']' || letter == '{' || letter == '}';
        if (!gap && (mark || !in_word) && !visit(at)) {
            return;
        }
        in_word = !gap && !mark;
        at = letter == '"' ? end_of_json_string(text, at) - 1 : at;
    }
}

bool closes(char letter) {
    return letter == ']' || letter == '}';
}

void check_json_limits(std::string_view text) {
    std::size_t depth = 0;
    std::size_t values = 0;
    scan_tokens(text, [&](std::size_t at) {
        depth += text[at] == '[' || text[at] == '{' ? 1 : 0;
        depth -= closes(text[at]) && depth > 0 ? 1 : 0;
        if (depth > limits::json_depth) {
            refuse(ErrorCode::limit_exceeded, "line ", line_at(text, at),
                   ": the JSON nests deeper than the limit of ", limits::json_depth);
        }
        if (!closes(text[at]) && ++values > limits::json_values) {
            refuse(ErrorCode::limit_exceeded, "the JSON has more than the limit of ", limits::json_values,
                   " keys and values");
        }
        return true;
    });
}

std::size_t line_of_token(std::string_view text, std::size_t token) {
    std::size_t offset = 0;
    scan_tokens(text, [&](std::size_t at) {
        offset = at;
        return closes(text[at]) || token-- > 0;
    });
    return line_at(text, offset);
}

/// Builds objects in linear time; ordered_json alone would search for each key, and copy on growing.
class TreeBuilder final : public nlohmann::json_sax<Json> {
public:
    TreeBuilder(std::string_view text, RepeatedKeys repeated) : text_(text), repeated_(repeated), open_(1) {}

    Json take() { return std::move(open_.front().values.front()); }

    bool null() override { return add(nullptr); }
    bool boolean(bool value) override { return add(value); }
    bool number_integer(number_integer_t value) override { return add(value); }
    bool number_unsigned(number_unsigned_t value) override { return add(value); }
    bool number_float(number_float_t value, const string_t& /*digits*/) override { return add(value); }
    bool string(string_t& value) override { return add(std::move(value)); }
    bool binary(binary_t& /*value*/) override { return false; }
    bool start_object(std::size_t /*size*/) override { return open(); }
    bool start_array(std::size_t /*size*/) override { return open(); }

    bool key(string_t& name) override {
        open_.back().keys.emplace_back(std::move(name), tokens_++);
        return true;
    }

    bool end_array() override { return close(std::move(open_.back().values)); }

    bool end_object() override {
        auto& [keys, values] = open_.back();
        std::unordered_map<std::string_view, std::size_t> seen;
        Json::object_t object;
        object.reserve(keys.size());
        for (std::size_t i = 0; i < keys.size(); ++i) {
            constexpr std::size_t few = 16;
            const auto& [name, token] = keys[i];
            const std::size_t place = keys.size() <= few
                                          ? static_cast<std::size_t>(object.find(name) - object.begin())
                                          : seen.emplace(name, object.size()).first->second;
            if (place == object.size()) {
                object.emplace_back(name, std::move(values[i]));
            } else if (repeated_ == RepeatedKeys::keep_last) {
                object.data()[place].second = std::move(values[i]);
            } else {
                malformed("line ", line_of_token(text_, token), ": ", quote(name), " is given twice; keep one");
            }
        }
        return close(std::move(object));
    }

    bool parse_error(std::size_t position, const std::string& /*token*/, const Json::exception& error) override {
        const std::size_t offset = std::min(position, text_.size() + 1) - 1;
        std::string_view cause = error.what();
        const std::size_t dash = cause.find(" - ");
        cause = cause.substr(dash == std::string_view::npos ? cause.find("] ") + 2 : dash + 3);
        cause = cause.substr(0, std::min<std::size_t>(cause.find("; last read"), 200));
        malformed("line ", line_at(text_, offset), ": this is not valid JSON: ", printable(cause), hint_at(offset));
    }

private:
    struct Container {
        std::vector<std::pair<std::string, std::size_t>> keys;  // With the number of the token.
        Json::array_t values;
    };

    [[nodiscard]] std::string_view hint_at(std::size_t offset) const {
        if (offset >= text_.size()) {
            return " (the file may be cut short)";
        }
        if (text_[offset] == '\'' || text_[offset] == '\xE2') {
            return " (use plain double quotes)";
        }
        const std::size_t comma = text_.find_last_not_of("0123456789", offset);
        const bool decimal_comma =
            comma != std::string_view::npos && comma > 0 && comma < offset && text_[comma] == ',';
        return decimal_comma ? " (write decimals with a point, as in 0.5)" : "";
    }

    bool add(Json value) {
        ++tokens_;
        open_.back().values.push_back(std::move(value));
        return true;
    }

    bool open() {
        ++tokens_;
        open_.emplace_back();
        return true;
    }

    bool close(Json value) {
        open_.pop_back();
        open_.back().values.push_back(std::move(value));
        return true;
    }

    std::string_view text_;
    RepeatedKeys repeated_;
    std::vector<Container> open_;
    std::size_t tokens_ = 0;
};

/// Counts keys and values in document order, up to `wanted`.
bool count_tokens_before(const Json& value, const Json& wanted, std::size_t& count) {
    if (&value == &wanted) {
        return true;
    }
    ++count;
    return value.is_structured() && std::any_of(value.begin(), value.end(), [&](const Json& child) {
               count += value.is_object() ? 1 : 0;
               return count_tokens_before(child, wanted, count);
           });
}

void write_value(const Json& value, std::size_t depth, bool one_line, std::string& out) {
    if (!value.is_structured() || value.empty()) {
        out += value.is_number_float() ? cat(value.get<double>()) : compact_json(value);
        return;
    }
    constexpr std::size_t widest_line = 110;
    if (!one_line && (depth > 1 || (depth == 1 && value.is_array()))) {
        const std::size_t start = out.size();
        write_value(value, depth, true, out);
        if (out.size() - start <= widest_line || (value.is_array() && value.front().is_number())) {
            return;
        }
        out.resize(start);
    }
    const auto gap = [&](std::size_t level, std::string_view on_one_line) {
        out += one_line ? std::string(on_one_line) : '\n' + std::string(2 * level, ' ');
    };
    const std::string_view padding = value.is_object() ? " " : "";
    out += value.is_object() ? '{' : '[';
    for (auto item = value.begin(); item != value.end(); ++item) {
        out += item == value.begin() ? "" : ",";
        gap(depth + 1, item == value.begin() ? padding : " ");
        out += value.is_object() ? compact_json(item.key()) + ": " : "";
        write_value(*item, depth + 1, one_line, out);
    }
    gap(depth, padding);
    out += value.is_object() ? '}' : ']';
}

}  // namespace

Json parse_json(std::string_view text, RepeatedKeys repeated) {
    if (trim(text).empty()) {
        malformed("it is empty");
    }
    check_json_limits(text);
    TreeBuilder builder(text, repeated);
    Json::sax_parse(text, &builder);
    return builder.take();
}

std::size_t line_of_value(std::string_view text, const Json& root, const Json& value) {
    std::size_t count = 0;
    return count_tokens_before(root, value, count) ? line_of_token(text, count) : 1;
}

std::vector<std::size_t> lines_of_members(std::string_view text, const Json& root, const Json& object) {
    std::vector<std::size_t> tokens;
    std::size_t count = 1;
    count_tokens_before(root, object, count);
    for (const Json& value : object) {
        tokens.insert(tokens.end(), value.is_null() ? 0 : 1, count++);
        count_tokens_before(value, root, count);  // It is not in there, so this counts them all.
    }
    std::vector<std::size_t> lines;
    std::size_t line = 1;
    std::size_t counted_to = 0;
    count = 0;
    scan_tokens(text, [&](std::size_t at) {
        if (lines.size() < tokens.size() && !closes(text[at]) && count++ == tokens[lines.size()]) {
            line += line_at(text.substr(counted_to), at - counted_to) - 1;
            lines.push_back(line);
            counted_to = at;
        }
        return lines.size() < tokens.size();
    });
    return lines;
}

std::string format_json(const Json& value) {
    std::string text;
    write_value(value, 0, false, text);
    return text + '\n';
}

std::string compact_json(const Json& value) {
    return value.dump(-1, ' ', false, Json::error_handler_t::replace);
}

Json json_number(float value) {
    if (!std::isfinite(value)) {
        refuse(ErrorCode::invalid_argument, "cannot write ", value, ": JSON has finite numbers only");
    }
    // Readers round twice, to double and then to float, which in rare cases needs every digit.
    const double shortest = parse_number(cat(value)).value_or(value);
    return static_cast<float>(shortest) == value ? shortest : double{value};
}

Json json_numbers(std::span<const float> values) {
    Json array = Json::array();
    for (const float value : values) {
        array.push_back(json_number(value));
    }
    return array;
}

void append_member(Json& object, std::string key, Json value) {
    if (object.is_null()) {
        object = Json::object();
    }
    object.get_ref<Json::object_t&>().emplace_back(std::move(key), std::move(value));
}

}  // namespace likeness::detail
