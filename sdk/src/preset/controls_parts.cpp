#include "core/support/name_map.hpp"
#include "core/support/refusal.hpp"
#include "preset/controls_fields.hpp"

#include <algorithm>

namespace likeness::detail {
namespace {

glm::uvec2 read_vertex_range(const JsonField& field) {
    if (!field.json().is_array()) {
        return glm::uvec2(field.index());
    }
    const auto ends = field.tuple(2, "a vertex, or a range such as [10, 20]");
    return {ends[0].index(), ends[1].index()};
}

CoveredSkin read_covered_skin(const JsonField& field) {
    if (!field.json().is_object()) {
        return {field.text()};
    }
    field.allow_only("node vertices of");
    CoveredSkin skin{field.at("node").text(), field.at("vertices").list(read_vertex_range)};
    read_optional(field, "of", skin.vertex_count, &JsonField::index);
    if (skin.vertices.empty()) {
        field.reject("list some vertices, or give just the node's name to hide all of it");
    }
    return skin;
}

/// The keys that may stand in a choice, or in its part by the choice's name.
void read_detail(std::string_view key, const JsonField& field, PartChoice& choice) {
    if (key == "hides") {
        choice.hides = field.list(read_covered_skin);
        choice.hides_nothing = choice.hides.empty();
    } else if (key == "occupies") {
        choice.occupies = read_names(field);
    } else {
        read_odds(field, choice.odds, choice.odds_by);
    }
}

constexpr std::array<std::string_view, 3> detail_keys{"hides", "occupies", "odds"};

PartChoice read_choice(const JsonField& field) {
    PartChoice choice{field.key()};
    if (!field.json().is_object()) {
        choice.nodes = field.list(&JsonField::text);
        return choice;
    }
    field.allow_only("nodes label icon formerly hides occupies odds colors");
    read_optional(field, "nodes", choice.nodes, read_names);
    read_optional(field, "label", choice.label, &JsonField::text);
    read_optional(field, "icon", choice.icon, &JsonField::text);
    read_optional(field, "formerly", choice.formerly, read_names);
    if (const auto colors = field.find("colors")) {
        for (const JsonField& color : colors->members()) {
            choice.colors.push_back({color.key(), color.color()});
        }
    }
    for (const std::string_view key : detail_keys) {
        if (const auto detail = field.find(key)) {
            read_detail(key, *detail, choice);
        }
    }
    return choice;
}

void read_by_choice(std::string_view key, const JsonField& section, PartSlot& slot) {
    if (key == "occupies" && !section.json().is_object()) {
        for (PartChoice& choice : slot.choices) {
            if (choice.name != no_choice && choice.occupies.empty()) {
                read_detail(key, section, choice);
            }
        }
        return;
    }
    for (const JsonField& entry : section.members()) {
        const auto choice = std::ranges::find(slot.choices, entry.key(), &PartChoice::name);
        if (choice == slot.choices.end()) {
            entry.reject(unknown_name("choice", entry.key(), names_of(slot.choices)).value().message);
        }
        read_detail(key, entry, *choice);
    }
}

Json write_covered_skin(const CoveredSkin& skin) {
    Json entry{{"node", skin.node}};
    if (skin.vertex_count != 0) {
        entry["of"] = skin.vertex_count;
    }
    put_list(entry, "vertices", skin.vertices, [](glm::uvec2 range) {
        return range.x == range.y ? Json(range.x) : Json::array({range.x, range.y});
    });
    return skin.vertices.empty() ? Json(skin.node) : entry;
}

Json write_choice(const PartChoice& choice) {
    Json entry{{"nodes", choice.nodes}};
    put(entry, "label", choice.label);
    put(entry, "icon", choice.icon);
    put_list(entry, "occupies", choice.occupies, std::identity());
    put_list(entry, "formerly", choice.formerly, std::identity());
    for (const auto& [slot, color] : choice.colors) {
        entry["colors"][slot] = to_string(color);
    }
    return entry.size() > 1 ? entry : Json(choice.nodes);
}

}  // namespace

PartSlot read_part_slot(const JsonField& field) {
    field.allow_only("name label default fallback formerly choices hides occupies odds inherited");
    PartSlot slot{.name = field.at("name").text()};
    read_optional(field, "label", slot.label, &JsonField::text);
    read_optional(field, "default", slot.default_choice, &JsonField::text);
    read_optional(field, "fallback", slot.fallback, &JsonField::text);
    read_optional(field, "formerly", slot.formerly, read_names);
    read_optional(field, "inherited", slot.inherited, &JsonField::flag);
    for (const JsonField& choice : field.at("choices").members()) {
        slot.choices.push_back(read_choice(choice));
    }
    for (const std::string_view key : detail_keys) {
        if (const auto section = field.find(key)) {
            read_by_choice(key, *section, slot);
        }
    }
    return slot;
}

Json write_part_slot(const PartSlot& slot) {
    Json entry{{"name", slot.name}};
    put(entry, "label", slot.label);
    put(entry, "default", slot.default_choice);
    put(entry, "fallback", slot.fallback);
    put_list(entry, "formerly", slot.formerly, std::identity());
    if (!slot.inherited) {
        entry["inherited"] = false;
    }
    entry["choices"] = Json::object();
    Json hides = Json::object();
    for (const PartChoice& choice : slot.choices) {
        append_member(entry["choices"], choice.name, write_choice(choice));
        if (choice.hides_nothing) {
            hides[choice.name] = Json::array();
        }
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

bool is_version_2_part(const PartSlot& slot) {
    const auto is_new = [](const PartChoice& choice) {
        return write_choice(choice).is_object() ||
               std::ranges::any_of(choice.hides, [](const CoveredSkin& skin) { return skin.vertex_count != 0; });
    };
    return !slot.inherited || !slot.fallback.empty() || !slot.formerly.empty() ||
           std::ranges::any_of(slot.choices, is_new);
}

}  // namespace likeness::detail
