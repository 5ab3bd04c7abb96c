#include "io/gltf/schema.hpp"

#include "core/support/numbers.hpp"
#include "core/support/quoting.hpp"
#include "io/gltf/json_paths.hpp"

#include <cmath>

namespace likeness::detail {
namespace {

enum class Kind : std::uint8_t { objects, object, list, text, flag, count, numbers, index };

struct Rule {
    std::string_view path;  // A "!" before the last step makes it required.
    Kind kind = Kind::object;
    std::string_view target = {};  // The list that an index points into.
    std::size_t length = 0;        // Of `numbers`, if fixed.
};

#define LIKENESS_PRIMITIVE "meshes/*/primitives/*/"
#define LIKENESS_MESHOPT "bufferViews/*/extensions/EXT_meshopt_compression/"
#define LIKENESS_DRACO LIKENESS_PRIMITIVE "extensions/KHR_draco_mesh_compression/"

constexpr auto gltf_rules = std::to_array<Rule>({
    {"buffers", Kind::objects},
    {"bufferViews", Kind::objects},
    {"accessors", Kind::objects},
    {"images", Kind::objects},
    {"samplers", Kind::objects},
    {"textures", Kind::objects},
    {"materials", Kind::objects},
    {"meshes", Kind::objects},
    {"nodes", Kind::objects},
    {"skins", Kind::objects},
    {"scenes", Kind::objects},
    {"animations", Kind::objects},
    {"extensions", Kind::object},
    {"extensionsUsed", Kind::list},
    {"buffers/*/byteLength", Kind::count},
    {"buffers/*/uri", Kind::text},
    {"bufferViews/*/!buffer", Kind::index, "buffers"},
    {"bufferViews/*/!byteLength", Kind::count},
    {"bufferViews/*/byteOffset", Kind::count},
    {"bufferViews/*/byteStride", Kind::count},
    {LIKENESS_MESHOPT "!buffer", Kind::index, "buffers"},
    {LIKENESS_MESHOPT "!byteLength", Kind::count},
    {LIKENESS_MESHOPT "byteOffset", Kind::count},
    {LIKENESS_MESHOPT "!byteStride", Kind::count},
    {LIKENESS_MESHOPT "!count", Kind::count},
    {"accessors/*/bufferView", Kind::index, "bufferViews"},
    {"accessors/*/byteOffset", Kind::count},
    {"accessors/*/!componentType", Kind::count},
    {"accessors/*/!count", Kind::count},
    {"accessors/*/!type", Kind::text},
    {"accessors/*/normalized", Kind::flag},
    {"accessors/*/sparse/!count", Kind::count},
    {"accessors/*/sparse/!indices", Kind::object},
    {"accessors/*/sparse/!values", Kind::object},
    {"accessors/*/sparse/indices/!bufferView", Kind::index, "bufferViews"},
    {"accessors/*/sparse/indices/!componentType", Kind::count},
    {"accessors/*/sparse/indices/byteOffset", Kind::count},
    {"accessors/*/sparse/values/!bufferView", Kind::index, "bufferViews"},
    {"accessors/*/sparse/values/byteOffset", Kind::count},
    {"images/*/bufferView", Kind::index, "bufferViews"},
    {"images/*/uri", Kind::text},
    {"textures/*/source", Kind::index, "images"},
    {"textures/*/sampler", Kind::index, "samplers"},
    {"textures/*/extensions/EXT_texture_webp/source", Kind::index, "images"},
    {"materials/*/pbrMetallicRoughness", Kind::object},
    {"materials/*/pbrMetallicRoughness/baseColorFactor", Kind::numbers, {}, 4},
    {"materials/*/emissiveFactor", Kind::numbers, {}, 3},
    {"materials/*/extensions/KHR_materials_pbrSpecularGlossiness", Kind::object},
    {"materials/*/extensions/KHR_materials_pbrSpecularGlossiness/diffuseFactor", Kind::numbers, {}, 4},
    {"meshes/*/!primitives", Kind::objects},
    {"meshes/*/weights", Kind::numbers},
    {LIKENESS_PRIMITIVE "!attributes", Kind::object},
    {LIKENESS_PRIMITIVE "attributes/*", Kind::index, "accessors"},
    {LIKENESS_PRIMITIVE "indices", Kind::index, "accessors"},
    {LIKENESS_PRIMITIVE "material", Kind::index, "materials"},
    {LIKENESS_PRIMITIVE "mode", Kind::count},
    {LIKENESS_PRIMITIVE "targets", Kind::objects},
    {LIKENESS_PRIMITIVE "targets/*/*", Kind::index, "accessors"},
    {LIKENESS_DRACO "!bufferView", Kind::index, "bufferViews"},
    {LIKENESS_DRACO "!attributes", Kind::object},
    {LIKENESS_DRACO "attributes/*", Kind::count},
    {"nodes/*/children", Kind::list},
    {"nodes/*/children/*", Kind::index, "nodes"},
    {"nodes/*/mesh", Kind::index, "meshes"},
    {"nodes/*/skin", Kind::index, "skins"},
    {"nodes/*/camera", Kind::count},
    {"nodes/*/matrix", Kind::numbers, {}, 16},
    {"nodes/*/translation", Kind::numbers, {}, 3},
    {"nodes/*/rotation", Kind::numbers, {}, 4},
    {"nodes/*/scale", Kind::numbers, {}, 3},
    {"nodes/*/weights", Kind::numbers},
    {"nodes/*/extensions/EXT_mesh_gpu_instancing/attributes/*", Kind::index, "accessors"},
    {"skins/*/!joints", Kind::list},
    {"skins/*/joints/*", Kind::index, "nodes"},
    {"skins/*/skeleton", Kind::count},
    {"skins/*/inverseBindMatrices", Kind::index, "accessors"},
    {"scene", Kind::index, "scenes"},
    {"scenes/*/nodes", Kind::list},
    {"scenes/*/nodes/*", Kind::index, "nodes"},
    {"animations/*/channels", Kind::objects},
    {"animations/*/samplers", Kind::objects},
    {"animations/*/channels/*/!sampler", Kind::count},
    {"animations/*/channels/*/!target", Kind::object},
    {"animations/*/channels/*/target/node", Kind::index, "nodes"},
    {"animations/*/samplers/*/!input", Kind::index, "accessors"},
    {"animations/*/samplers/*/!output", Kind::index, "accessors"},
});

#undef LIKENESS_PRIMITIVE
#undef LIKENESS_MESHOPT
#undef LIKENESS_DRACO

class SchemaChecker {
public:
    SchemaChecker(const Json& root, const Rule& rule, Repairs& repairs)
        : rule_(rule),
          repairs_(repairs),
          steps_(split(rule.path, "/")),
          target_size_(member(root, rule.target).size()) {}

    void walk(Json& value, std::size_t depth = 0) {
        if (depth == steps_.size()) {
            check(value);
            return;
        }
        const bool required = steps_[depth].starts_with('!');
        const std::string_view step = steps_[depth].substr(required ? 1 : 0);
        const bool last = depth + 1 == steps_.size();
        if (step != "*") {
            if (last && !required) {
                drop_if_absent(value, step);
            }
            if (const auto found = value.find(step); found != value.end() && !found->is_null()) {
                descend(*found, {step, 0}, depth);
            } else if (required) {
                reject("it needs \"", step, '"');
            }
        } else if (value.is_array()) {
            for (std::size_t index = 0; index < value.size(); ++index) {
                descend(value[index], {"", index}, depth);
            }
        } else if (value.is_object()) {
            if (last) {
                drop_if_absent(value, {});
            }
            for (auto& [key, child] : value.get_ref<Json::object_t&>()) {
                descend(child, {key, 0}, depth);
            }
        }
    }

private:
    using Step = std::pair<std::string_view, std::size_t>;  // A key, or else an index.

    void descend(Json& child, Step step, std::size_t depth) {
        trail_.push_back(step);
        walk(child, depth + 1);
        trail_.pop_back();
    }

    /// Some exporters write -1 for "none". An empty `key` stands for every member.
    void drop_if_absent(Json& object, std::string_view key) const {
        if (!object.is_object() || (rule_.kind != Kind::index && rule_.kind != Kind::count)) {
            return;
        }
        erase_members(object, [&](const std::string& name, const Json& value) {
            const bool absent = (key.empty() || name == key) && value.is_number() && value.get<double>() == -1;
            if (absent) {
                repairs_.note(cat(place(), trail_.empty() ? "" : ".", printable(name), " is -1"),
                              "it is read as absent");
            }
            return absent;
        });
    }

    [[nodiscard]] std::string place() const {
        std::string path;
        for (const auto& [key, index] : trail_) {
            path += key.empty() ? cat('[', index, ']') : cat(path.empty() ? "" : ".", printable(key));
        }
        return path;
    }

    template <class... Parts>
    [[noreturn]] void reject(const Parts&... parts) const {
        malformed(place(), ": ", parts..., "; export the model again");
    }

    void expect(bool holds, std::string_view what) const {
        if (!holds) {
            reject("expected ", what);
        }
    }

    void check_whole_number(Json& value) const {
        if (const auto digits = parse_unsigned(text_at(value, ""))) {
            repairs_.note(cat(place(), " is a number in quotes"), "it is read as a number");
            value = *digits;
        }
        const double number = value.is_number() ? value.get<double>() : -1;
        expect(number >= 0 && number == std::floor(number), "a whole number from 0");
        if (rule_.kind == Kind::index && number >= static_cast<double>(target_size_)) {
            reject(number, " is out of range, as there are ", target_size_, ' ', rule_.target);
        }
        if (number > std::numeric_limits<std::int32_t>::max()) {
            reject(number, " is past the limit of ", std::numeric_limits<std::int32_t>::max());
        }
        value = static_cast<std::uint32_t>(number);
    }

    void check(Json& value) const {
        const auto all = [&](auto test) {
            return value.is_array() && std::all_of(value.begin(), value.end(), test);
        };
        const auto is_float = [](const Json& item) {
            return item.is_number() && std::abs(item.get<double>()) < 1e38;
        };
        switch (rule_.kind) {
            case Kind::objects:
                return expect(all([](const Json& item) { return item.is_object(); }), "a list of objects");
            case Kind::object:
                return expect(value.is_object(), "an object");
            case Kind::list:
                return expect(value.is_array(), "a list");
            case Kind::text:
                return expect(value.is_string(), "text");
            case Kind::flag:
                return expect(value.is_boolean(), "true or false");
            case Kind::numbers:
                return expect(
                    all(is_float) && (rule_.length == 0 || value.size() == rule_.length),
                    rule_.length == 0 ? "a list of finite numbers" : cat(rule_.length, " finite numbers"));
            default:
                return check_whole_number(value);
        }
    }

    const Rule& rule_;
    Repairs& repairs_;
    std::vector<std::string_view> steps_;
    std::size_t target_size_;
    std::vector<Step> trail_;
};

}  // namespace

void check_gltf_version(const Json& root) {
    const std::string version = text_at(root, "asset/version");
    if (version.empty()) {
        const std::string format = text_at(root, "format");
        malformed(format.empty() ? "it is JSON but not glTF, as it has no asset.version"
                                 : cat("it is a ", quote(format), " file, not a model"));
    }
    if (const std::string least = text_at(root, "asset/minVersion"); !version.starts_with("2.") || least > "2.0") {
        refuse(ErrorCode::unsupported, "it needs glTF ", quote(least.empty() ? version : least),
               "; export it as glTF 2.0");
    }
}

void check_gltf_schema(Json& root, Repairs& repairs) {
    for (const Rule& rule : gltf_rules) {
        SchemaChecker(root, rule, repairs).walk(root);
    }
}

}  // namespace likeness::detail
