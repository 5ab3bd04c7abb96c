#include "core/support/name_map.hpp"
#include "io/gltf/repair.hpp"

#include <cmath>
#include <set>

namespace likeness::detail {
namespace {

/// Calls visit(place, object) for each object in a list of the root.
template <class Visit>
void for_each_object(Json& root, const char* list, Visit visit) {
    std::size_t index = 0;
    for_each_at(root, cat(list, "/*"), [&](Json& item) {
        if (item.is_object()) {
            visit(cat(list, '[', index, ']'), item);
        }
        ++index;
    });
}

/// glTF has no nulls and no empty lists; both mean that the key is absent. Extensions have rules of their own.
void drop_blanks(Json& value) {
    if (!value.is_structured()) {
        return;
    }
    if (value.is_array()) {
        std::for_each(value.begin(), value.end(), drop_blanks);
        return;
    }
    erase_members(value, [](const std::string& key, const Json& child) {
        return child.is_null() || (child.is_array() && child.empty() && key != "primitives" && key != "joints");
    });
    for (auto& [key, child] : value.get_ref<Json::object_t&>()) {
        if (key != "extras" && key != "extensions") {
            drop_blanks(child);
        }
    }
}

/// Each name goes in once.
void declare_extensions_in_use(Json& root) {
    if (root.contains("extensionsUsed") && !root["extensionsUsed"].is_array()) {
        return;
    }
    Json used = Json::array();
    NameSet seen;
    const auto declare = [&](const Json& name) {
        if (name.is_string() && seen.insert(name.get<std::string>()).second) {
            used.push_back(name);
        }
    };
    for (const char* key : {"extensionsUsed", "extensionsRequired"}) {
        std::ranges::for_each(member(root, key), declare);
    }
    for_each_extension(root, [&](const std::string& name, const Json& /*content*/) { declare(name); });
    if (!used.empty()) {
        root["extensionsUsed"] = std::move(used);
    }
}

void repair_flag(const std::string& place, Json& object, const char* key, Repairs& repairs) {
    const Json& flag = member(object, key);
    if (flag.is_number() || flag == "true" || flag == "false") {
        repairs.note(cat(place, '.', key, " is ", compact_json(flag)), "it is read as true or false");
        object[key] = flag != 0 && flag != "false";
    }
}

/// Cuts a colour to its length, or gives it an alpha of 1.
void repair_color(const std::string& place, Json& material, std::string_view path, std::size_t length,
                  Repairs& repairs) {
    for_each_at(material, path, [&](Json& color) {
        if (color.is_array() && color.size() != length && (color.size() == 3 || color.size() == 4)) {
            repairs.note(cat(place, " has a colour of ", color.size(), " numbers"), "its alpha is taken to be 1");
            color.get_ref<Json::array_t&>().resize(length, 1);
        }
    });
}

void repair_material(const std::string& place, Json& material, Repairs& repairs) {
    repair_flag(place, material, "doubleSided", repairs);
    repair_color(place, material, "pbrMetallicRoughness/baseColorFactor", 4, repairs);
    repair_color(place, material, "extensions/KHR_materials_pbrSpecularGlossiness/diffuseFactor", 4, repairs);
    repair_color(place, material, "emissiveFactor", 3, repairs);
    const auto drop_absent_textures = [&](Json& object) {
        for (const char* key : {"baseColorTexture", "metallicRoughnessTexture", "normalTexture", "occlusionTexture",
                                "emissiveTexture"}) {
            if (object.contains(key) && number_at(object[key], "index", -1) < 0) {
                repairs.note(cat(place, "'s ", key, " names no texture"), "it is left out");
                object.erase(key);
            }
        }
    };
    drop_absent_textures(material);
    for_each_at(material, "pbrMetallicRoughness", drop_absent_textures);
    if (const Json& mode = member(material, "alphaMode");
        !mode.is_null() && mode != "OPAQUE" && mode != "MASK" && mode != "BLEND") {
        repairs.note(cat(place, " has the alphaMode ", quote(text_at(mode, ""))), "it is read as OPAQUE");
        material.erase("alphaMode");
    }
}

/// For indices that a viewer can do without.
void drop_dangling(Json& root, const char* list, const char* key, const char* target, Repairs& repairs) {
    const std::size_t size = member(root, target).size();
    for_each_object(root, list, [&](const std::string& place, Json& object) {
        if (const std::uint32_t index = index_at(object, key); index != no_index && index >= size) {
            repairs.note(cat(place, '.', key, " is ", index, " of ", size, ' ', target), "it is read as absent");
            object.erase(key);
        }
    });
}

/// JavaScript writes NaN as null.
void repair_weights(Json& root, const char* list, Repairs& repairs) {
    for_each_object(root, list, [&](const std::string& place, Json& object) {
        for_each_at(object, "weights/*", [&](Json& weight) {
            if (weight.is_null()) {
                repairs.note(cat(place, " has a weight of null"), "it is read as 0");
                weight = 0;
            }
        });
    });
}

void drop_repeats(Json& object, const char* key) {
    std::set<double> seen;
    prune(object, key,
          [&](const Json& index) { return index.is_number() && !seen.insert(index.get<double>()).second; });
}

/// These change nothing that is shown, so they need no warning.
void tidy_node(Json& node) {
    if (node.contains("matrix")) {
        for (const char* key : {"translation", "rotation", "scale"}) {
            node.erase(key);
        }
    }
    if (index_at(node, "mesh") == no_index && !member(node, "mesh").is_string()) {
        node.erase("skin");
        node.erase("weights");
    }
    drop_repeats(node, "children");
    for_each_at(node, "rotation", [](Json& rotation) {
        double squares = 0;
        for (const Json& part : rotation) {
            squares += number_at(part, "") * number_at(part, "");
        }
        if (rotation.size() != 4 || std::abs(squares - 1) < 1e-4) {
            return;
        }
        for (Json& part : rotation) {
            part = squares > 0 ? number_at(part, "") / std::sqrt(squares) : 0;
        }
        if (squares == 0) {
            rotation.back() = 1;
        }
    });
}

void repair_animation(const std::string& place, Json& animation, Repairs& repairs) {
    for_each_at(animation, "samplers/*/interpolation", [&](Json& name) {
        if (name != "STEP" && name != "LINEAR" && name != "CUBICSPLINE") {
            repairs.note(cat(place, " has the interpolation ", quote(text_at(name, ""))), "it is played as LINEAR");
            name = "LINEAR";
        }
    });
}

}  // namespace

void Repairs::note(std::string slip, std::string_view remedy) {
    Kind& kind = kinds_[remedy];
    if (kind.count++ == 0) {
        kind.first_slip = std::move(slip);
    }
}

void Repairs::append_to(std::vector<std::string>& warnings) const {
    for (const auto& [remedy, kind] : kinds_) {
        warnings.push_back(cat(kind.first_slip, ", which glTF does not allow; ", remedy,
                               kind.count > 1 ? cat(" (and ", kind.count - 1, " more like it)") : ""));
    }
}

void repair_json(Json& root, Repairs& repairs) {
    drop_blanks(root);
    declare_extensions_in_use(root);
    if (const Json& version = member(root, "asset/version"); version == 2 || version == "2") {
        repairs.note(cat("asset.version is ", compact_json(version)), "it is read as \"2.0\"");
        root["asset"]["version"] = "2.0";
    }
    if (const std::uint32_t scene = index_at(root, "scene");
        scene != no_index && scene >= member(root, "scenes").size()) {
        repairs.note(cat("the default scene, ", scene, ", does not exist"), "the first one is shown");
        root.erase("scene");
    }
    for_each_object(root, "bufferViews", [&](const std::string& place, Json& view) {
        constexpr std::uint32_t longest_stride = 252;
        const std::uint32_t stride = index_at(view, "byteStride");
        if (stride == 0) {
            view.erase("byteStride");
        } else if (stride != no_index && (stride % 4 != 0 || stride > longest_stride)) {
            repairs.note(cat(place, " has a byteStride of ", stride), "it is read with that stride");
        }
    });
    for_each_object(root, "accessors", [&](const std::string& place, Json& accessor) {
        repair_flag(place, accessor, "normalized", repairs);
        if (constexpr int float_type = 5126; member(accessor, "componentType") == float_type) {
            accessor.erase("normalized");
        }
        if (member(accessor, "sparse/count") == 0) {
            repairs.note(cat(place, " has a sparse count of 0"), "it is read as not sparse");
            accessor.erase("sparse");
        }
    });
    for_each_object(root, "materials",
                    [&](const std::string& place, Json& material) { repair_material(place, material, repairs); });
    for_each_object(root, "animations", [&](const std::string& place, Json& animation) {
        repair_animation(place, animation, repairs);
    });
    drop_dangling(root, "textures", "sampler", "samplers", repairs);
    drop_dangling(root, "textures", "source", "images", repairs);
    drop_dangling(root, "skins", "skeleton", "nodes", repairs);
    repair_weights(root, "meshes", repairs);
    repair_weights(root, "nodes", repairs);
    for_each_object(root, "nodes", [](const std::string& /*place*/, Json& node) { tidy_node(node); });
    for_each_at(root, "scenes/*", [](Json& scene) { drop_repeats(scene, "nodes"); });
}

}  // namespace likeness::detail
