#include <likeness/core/limits.hpp>
#include <likeness/preset/rules_file.hpp>

#include "preset/files/files.hpp"
#include "preset/json/json_field.hpp"

namespace likeness {
using namespace detail;

namespace {

/// A list, or one value alone.
std::vector<JsonField> one_or_more(const JsonField& field) {
    return field.json().is_array() ? field.items() : std::vector{field};
}

RangeRule read_range_rule(const JsonField& field) {
    const std::vector<JsonField> ends = field.json().is_array() || field.json().is_object()
                                            ? field.tuple(2, "a range such as [0.4, 1], or one number")
                                            : std::vector{field};
    return {field.key(), ends.front().number(), ends.back().number()};
}

ChoiceRule read_choice_rule(const JsonField& field) {
    ChoiceRule rule{field.key()};
    for (const JsonField& choice : one_or_more(field)) {
        rule.choices.push_back(choice.json().is_number() ? compact_json(choice.json()) : choice.text());
    }
    return rule;
}

ColorRule read_color_rule(const JsonField& field) {
    ColorRule rule{field.key()};
    for (const JsonField& color : one_or_more(field)) {
        rule.colors.push_back(color.color());
    }
    return rule;
}

template <class Rule>
std::vector<Rule> read_rule_list(const JsonField& root, std::string_view key, Rule (*read)(const JsonField&)) {
    std::vector<Rule> rules;
    if (const auto section = root.find(key)) {
        const std::vector<JsonField> members = section->members();
        const std::vector<std::size_t> lines = section->member_lines();
        for (std::size_t i = 0; i < members.size(); ++i) {
            rules.emplace_back(read(members[i])).line = static_cast<std::uint32_t>(lines[i]);
        }
    }
    return rules;
}

}  // namespace

Result<Rules> parse_rules(std::string_view text, std::string_view source) {
    if (text.size() > limits::text_file_bytes) {
        return fail(ErrorCode::limit_exceeded, source, ": it is larger than the limit of ",
                    limits::text_file_bytes >> 20U, " MiB");
    }
    return within(source, guarded([&] {
                      const JsonDocument document(text);
                      const JsonField root = document.root();
                      root.require_format("likeness-rules", 1);
                      root.allow_only("format version name parameters parts colors");
                      return Rules{read_rule_list(root, "parameters", read_range_rule),
                                   read_rule_list(root, "parts", read_choice_rule),
                                   read_rule_list(root, "colors", read_color_rule), std::string(source)};
                  }));
}

Result<Rules> load_rules(const std::filesystem::path& path) {
    return read_file(path, limits::text_file_bytes).and_then([&](const Bytes& bytes) {
        return parse_rules(as_text(bytes), shown(path));
    });
}

}  // namespace likeness
