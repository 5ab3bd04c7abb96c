#pragma once

#include <likeness/core/color.hpp>

#include "preset/json/json.hpp"

#include <optional>

namespace likeness::detail {

/// A value in a JSON file that people write. Its readers throw a Refusal with its line and path.
class JsonField {
public:
    /// Views both arguments. Without `text`, errors give no line.
    explicit JsonField(const Json& root, std::string_view text = {}) : root_(&root), value_(&root), text_(text) {}

    [[nodiscard]] const Json& json() const { return *value_; }
    /// In its parent object.
    [[nodiscard]] const std::string& key() const { return key_; }

    [[nodiscard]] std::vector<JsonField> items() const;
    /// Leaves out null values.
    [[nodiscard]] std::vector<JsonField> members() const;
    /// The line of each of those. It needs the text.
    [[nodiscard]] std::vector<std::size_t> member_lines() const { return lines_of_members(text_, *root_, *value_); }
    [[nodiscard]] std::optional<JsonField> find(std::string_view key) const;
    [[nodiscard]] JsonField at(std::string_view key) const;

    /// Accepts a quoted number too.
    [[nodiscard]] float number() const;
    [[nodiscard]] std::uint32_t index() const;
    [[nodiscard]] bool flag() const;
    [[nodiscard]] std::string text() const;
    [[nodiscard]] Color color() const;
    /// An array of exactly `count` items.
    [[nodiscard]] std::vector<JsonField> tuple(std::size_t count, std::string_view example) const;

    /// Reads each item with `read`, which may be a member such as &JsonField::text.
    template <class Read>
    [[nodiscard]] auto list(Read read) const {
        std::vector<std::invoke_result_t<Read, const JsonField&>> values;
        for (const JsonField& item : items()) {
            values.push_back(std::invoke(read, item));
        }
        return values;
    }

    /// Refuses any key that is not in a list with a space between each two, or "$schema" or "comment".
    void allow_only(std::string_view keys) const;
    /// Checks the optional "format" and "version" of a root.
    void require_format(std::string_view format, std::uint32_t newest_version) const;
    [[noreturn]] void reject(std::string_view cause, ErrorCode code = ErrorCode::malformed) const;

private:
    [[nodiscard]] JsonField child(const Json& value, std::string key) const;
    [[noreturn]] void expected(std::string_view what) const;

    const Json* root_;
    const Json* value_;
    std::string_view text_;
    std::string path_;
    std::string key_;
};

/// Owns a typed file's text and its tree.
class JsonDocument {
public:
    explicit JsonDocument(std::string_view bytes);
    [[nodiscard]] JsonField root() const { return JsonField(json_, text_); }

private:
    std::string text_;
    Json json_;
};

}  // namespace likeness::detail
