#include "editor/items/item.hpp"

#include <likeness/core/limits.hpp>
#include <likeness/io/add_on.hpp>
#include <likeness/io/conform.hpp>
#include <likeness/preset/controls_file.hpp>

#include "core/model/model_storage.hpp"
#include "core/support/refusal.hpp"
#include "files/inputs.hpp"
#include "io/gltf/container.hpp"
#include "io/gltf/json_paths.hpp"
#include "platform/locations.hpp"

#include <algorithm>

namespace likeness::app {
using namespace detail;
namespace fs = std::filesystem;

namespace {

bool gltf_is_item(const fs::path& path) {
    const Bytes file = require(read_file(path, limits::model_file_bytes));
    const Json root = parse_json(split_gltf(file).json, RepeatedKeys::keep_last);
    if (member(root, "extras/likeness/add_on") == true ||
        (is_plain_file(controls_beside(path)) && require(load_controls(controls_beside(path))).add_on)) {
        return true;
    }
    for (const Json& mesh : member(root, "meshes")) {
        for (const Json& primitive : member(mesh, "primitives")) {
            if (!member(primitive, "targets").empty()) {
                return false;
            }
        }
    }
    return member(root, "animations").empty();
}

}  // namespace

bool looks_like_item(const fs::path& path) {
    const std::string extension = lowercase(to_utf8(path.extension()));
    return (extension == ".glb" || extension == ".gltf") && is_plain_file(path) &&
           guarded([&] { return gltf_is_item(path); }).value_or(false);
}

bool can_wear_items(const Model& model) {
    return !model.default_appearance().shapes().weights().names().empty() || !model.skins().empty();
}

std::string likely_part(const Appearance& body, const Model& item, const std::string& name) {
    const std::vector<PartSlot>& own = stored_controls(item).parts;
    if (!own.empty() || item.meshes().empty()) {
        return own.size() == 1 ? own[0].name : "";
    }
    const std::string lower = lowercase(name);
    const auto words = split(lower, " _-.");
    for (const PartSlot& slot : body.part_slots()) {
        if (std::ranges::count(words, lowercase(slot.name)) > 0) {
            return slot.name;
        }
    }
    return name;
}

std::string free_item_name(const Appearance& body, const std::string& part, const std::string& name,
                           const fs::path& folder) {
    const auto slots = body.part_slots();
    const auto slot = std::ranges::find(slots, part, &PartSlot::name);
    for (int number = 1;; ++number) {
        std::string free = allowed_in_file_name(number == 1 ? name : cat(name, '_', number));
        const bool chosen = slot != slots.end() && std::ranges::count(slot->choices, free, &PartChoice::name) > 0;
        std::error_code ignored;
        if (free != no_choice && !chosen && !fs::exists(folder / path_from_utf8(free + ".glb"), ignored)) {
            return free;
        }
    }
}

FittedItem fit_item(const LoadedModel& body, const LoadedModel& item, const std::string& part,
                    const std::string& name) {
    std::vector<std::string> warnings = item.warnings;
    Bytes file = require(conform(body, item, name, {&warnings, part, true}));
    LoadedModel add_on = require(parse_model(file, name));
    LoadedModel dressed = require(add_to(body, {&add_on, 1}));
    warnings.insert(warnings.end(), dressed.warnings.begin() + std::ssize(body.warnings), dressed.warnings.end());
    FittedItem fitted{std::move(file), std::move(add_on), std::move(dressed), {}, std::move(warnings)};
    for (const PartSlot& slot : stored_controls(fitted.add_on.model).parts) {
        const auto worn =
            std::ranges::find_if(slot.choices, [](const PartChoice& own) { return own.name != no_choice; });
        if (worn != slot.choices.end()) {
            fitted.choices.emplace_back(slot.name, worn->name);
        }
    }
    return fitted;
}

}  // namespace likeness::app
