#include "io/gltf/json_paths.hpp"

#include <likeness/core/mesh.hpp>

#include "core/support/numbers.hpp"

namespace likeness::detail {
namespace {

std::pair<std::string_view, std::string_view> first_step(std::string_view path) {
    const std::size_t slash = path.find('/');
    return {path.substr(0, slash), slash == std::string_view::npos ? "" : path.substr(slash + 1)};
}

}  // namespace

void for_each_at(Json& root, std::string_view pattern, const std::function<void(Json&)>& visit) {
    const auto [step, rest] = first_step(pattern);
    if (pattern.empty()) {
        visit(root);
    } else if (step == "*" && root.is_structured()) {
        for (Json& child : root) {
            for_each_at(child, rest, visit);
        }
    } else if (const auto found = root.find(step); found != root.end()) {
        for_each_at(*found, rest, visit);
    }
}

void for_each_extension(const Json& value, const std::function<void(const std::string&, const Json&)>& visit) {
    if (!value.is_structured()) {
        return;
    }
    if (const Json& extensions = member(value, "extensions"); extensions.is_object()) {
        for (const auto& [name, content] : extensions.get_ref<const Json::object_t&>()) {
            visit(name, content);
        }
    }
    const Json& extras = member(value, "extras");
    for (const Json& child : value) {
        if (&child != &extras) {
            for_each_extension(child, visit);
        }
    }
}

const Json& member(const Json& object, std::string_view path) {
    static const Json none;
    if (path.empty()) {
        return object;
    }
    const auto [step, rest] = first_step(path);
    const auto found = object.find(step);
    return found == object.end() ? none : member(*found, rest);
}

double number_at(const Json& object, std::string_view path, double fallback) {
    const Json& value = member(object, path);
    return value.is_number() ? std::clamp(value.get<double>(), -1e38, 1e38) : fallback;
}

std::uint32_t index_at(const Json& object, std::string_view path) {
    const double value = number_at(object, path, -1);
    return value >= 0 && value < no_index ? static_cast<std::uint32_t>(value) : no_index;
}

std::uint32_t parse_index(std::string_view step) {
    return static_cast<std::uint32_t>(std::min<std::uint64_t>(parse_unsigned(step).value_or(no_index), no_index));
}

std::string text_at(const Json& object, std::string_view path) {
    const Json& value = member(object, path);
    return value.is_string() ? value.get<std::string>() : "";
}

void erase_members(Json& object, const std::function<bool(const std::string&, const Json&)>& drop) {
    auto& entries = object.get_ref<Json::object_t&>();
    const auto dropped = [&](const Json::object_t::value_type& entry) { return drop(entry.first, entry.second); };
    const auto first = std::find_if(entries.begin(), entries.end(), dropped);
    if (first == entries.end()) {
        return;
    }
    Json::object_t kept;
    kept.reserve(entries.size());
    for (auto entry = entries.begin(); entry != entries.end(); ++entry) {
        if (entry < first || (entry > first && !dropped(*entry))) {
            kept.emplace_back(entry->first, std::move(entry->second));
        }
    }
    entries.swap(kept);
}

void remove_extension(Json& object, const char* name) {
    if (const auto extensions = object.find("extensions"); extensions != object.end() && extensions->is_object()) {
        extensions->erase(name);
        if (extensions->empty()) {
            object.erase("extensions");
        }
    }
}

void prune(Json& object, const char* key, const std::function<bool(Json&)>& drop) {
    if (!member(object, key).is_array()) {
        return;
    }
    Json kept = Json::array();
    for (Json& item : object[key]) {
        if (!drop(item)) {
            kept.push_back(std::move(item));
        }
    }
    if (kept.empty()) {
        object.erase(key);
    } else {
        object[key] = std::move(kept);
    }
}

}  // namespace likeness::detail
