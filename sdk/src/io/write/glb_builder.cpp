#include "io/write/glb_builder.hpp"

#include "core/pose/transform.hpp"
#include "io/gltf/container.hpp"
#include "io/image_probe.hpp"
#include "preset/files/byte_stream.hpp"

#include <glm/gtc/quaternion.hpp>
#include <glm/gtc/type_ptr.hpp>

#include <cmath>

namespace likeness::detail {
namespace {

constexpr int unsigned_int = 5125;
constexpr int float_component = 5126;

Bytes copy_of(std::span<const float> values) {
    if (!std::all_of(values.begin(), values.end(), [](float value) { return std::isfinite(value); })) {
        refuse(ErrorCode::invalid_argument, "the result holds a number that is not finite; use smaller weights");
    }
    return {std::as_bytes(values).begin(), std::as_bytes(values).end()};
}

Json describe_floats(std::size_t count, std::size_t width) {
    const std::string type = width == 16 ? "MAT4" : cat("VEC", width);
    return {{"componentType", float_component}, {"count", count}, {"type", width == 1 ? "SCALAR" : type}};
}

}  // namespace

AccessorData float_accessor(std::span<const float> values, std::size_t width) {
    return {describe_floats(values.size() / width, width), copy_of(values)};
}

AccessorData delta_accessor(std::size_t count, std::span<const std::uint32_t> indices,
                            std::span<const float> deltas, std::size_t width) {
    std::vector<std::uint32_t> moved;
    std::vector<float> values;
    for (std::size_t i = 0; i * width < deltas.size(); ++i) {
        const auto delta = deltas.subspan(i * width, width);
        if (std::any_of(delta.begin(), delta.end(), [](float value) { return value != 0; })) {
            moved.push_back(indices[i]);
            values.insert(values.end(), delta.begin(), delta.end());
        }
    }
    if (moved.empty()) {
        // Some importers fail on an accessor with no data at all.
        moved.push_back(0);
        values.resize(width);
    }
    AccessorData data{describe_floats(count, width)};
    if (moved.size() * (width + 1) < count * width) {
        AccessorData places = index_accessor(moved);
        data.description["sparse"] = {{"count", moved.size()},
                                      {"indices", {{"componentType", places.description["componentType"]}}},
                                      {"values", Json::object()}};
        data.sparse_indices = std::move(places.dense);
        data.sparse_values = copy_of(values);
    } else {
        std::vector<float> dense(count * width);
        for (std::size_t i = 0; i < moved.size(); ++i) {
            std::copy_n(&values[i * width], width, &dense[moved[i] * width]);
        }
        data.dense = copy_of(dense);
    }
    set_bounds(data.description, values, width, moved.size() < count);
    return data;
}

AccessorData index_accessor(std::span<const std::uint32_t> indices) {
    const bool narrow =
        std::all_of(indices.begin(), indices.end(), [](std::uint32_t index) { return index < 0xFFFF; });
    const std::size_t size = narrow ? 2 : 4;
    AccessorData data{
        {{"componentType", narrow ? unsigned_short : unsigned_int}, {"count", indices.size()}, {"type", "SCALAR"}},
        Bytes(indices.size() * size)};
    for (std::size_t i = 0; i < indices.size(); ++i) {
        std::memcpy(&data.dense[i * size], &indices[i], size);
    }
    return data;
}

void set_bounds(Json& description, std::span<const float> values, std::size_t width, bool include_zero) {
    std::vector<double> low(width);
    if (!include_zero && !values.empty()) {
        std::copy_n(values.begin(), width, low.begin());
    }
    std::vector<double> high = low;
    for (std::size_t first = 0; first < values.size(); first += width) {
        for (std::size_t i = 0; i < width; ++i) {
            low[i] = std::min<double>(low[i], values[first + i]);
            high[i] = std::max<double>(high[i], values[first + i]);
        }
    }
    description["min"] = low;
    description["max"] = high;
}

std::uint32_t GlbBuilder::Slots::place(Json item, std::optional<std::uint32_t> index) {
    if (!index) {
        while (first_free < items.size() && !items[first_free].is_null()) {
            ++first_free;
        }
        index = first_free;
    }
    items[*index] = std::move(item);
    return *index;
}

std::uint32_t GlbBuilder::add_view(std::span<const std::byte> bytes, Json description,
                                   std::optional<std::uint32_t> index) {
    // Eight suits every component type, and the extensions that keep doubles in views.
    binary_.resize((binary_.size() + 7) / 8 * 8);
    description["buffer"] = 0;
    description["byteOffset"] = binary_.size();
    description["byteLength"] = bytes.size();
    binary_.insert(binary_.end(), bytes.begin(), bytes.end());
    return views_.place(std::move(description), index);
}

std::uint32_t GlbBuilder::add_accessor(AccessorData data, BufferUse use, std::optional<std::uint32_t> index) {
    if (!data.dense.empty()) {
        Json view = Json::object();
        if (data.stride != 0) {
            view["byteStride"] = data.stride;
        }
        if (use != BufferUse::other) {
            view["target"] = static_cast<int>(use);
        }
        data.description["bufferView"] = add_view(data.dense, std::move(view));
    }
    if (!data.sparse_indices.empty()) {
        data.description["sparse"]["indices"]["bufferView"] = add_view(data.sparse_indices);
        data.description["sparse"]["values"]["bufferView"] = add_view(data.sparse_values);
    }
    return accessors_.place(std::move(data.description), index);
}

void GlbBuilder::add_image(Json& image, std::span<const std::byte> bytes) {
    image.erase("uri");
    image["bufferView"] = add_view(bytes);
    if (const std::string_view mime = mime_type_of(bytes); !mime.empty() || !image.contains("mimeType")) {
        image["mimeType"] = mime.empty() ? "application/octet-stream" : mime;
    }
}

Bytes GlbBuilder::finish(Json root) {
    for (Json& accessor : accessors_.items) {
        accessor = accessor.is_null() ? describe_floats(1, 1) : std::move(accessor);
    }
    for (Json& view : views_.items) {
        view = view.is_null() ? Json{{"buffer", 0}, {"byteLength", 1}} : std::move(view);
    }
    const auto put = [&](const char* key, Json list) {
        root.erase(key);
        if (!list.empty()) {
            root[key] = std::move(list);
        }
    };
    Json buffer = Json::object();
    if (const auto old = root.find("buffers"); old != root.end() && !old->empty()) {
        buffer = std::move(old->front());
        buffer.erase("uri");
    }
    buffer["byteLength"] = binary_.size();
    put("accessors", std::move(accessors_.items));
    put("bufferViews", std::move(views_.items));
    put("buffers", binary_.empty() ? Json::array() : Json::array({buffer}));
    return join_glb(compact_json(root), binary_);
}

void declare_extension(Json& root, const char* name, bool required) {
    const auto add_to = [&](Json& list) {
        if (std::find(list.begin(), list.end(), name) == list.end()) {
            list.push_back(name);
        }
    };
    add_to(root["extensionsUsed"]);
    if (required) {
        add_to(root["extensionsRequired"]);
    }
}

void write_transform(Json& node, const glm::mat4& matrix) {
    const Transform parts = decompose(matrix);
    const glm::mat4 rebuilt = compose(parts);
    for (int axis = 0; axis < 3; ++axis) {
        if (glm::distance(rebuilt[axis], matrix[axis]) > 1e-4F * glm::length(matrix[axis])) {
            node["matrix"] = json_numbers({glm::value_ptr(matrix), 16});
            return;
        }
    }
    if (parts.translation != glm::vec3(0)) {
        node["translation"] = json_numbers({glm::value_ptr(parts.translation), 3});
    }
    if (parts.rotation != no_turn) {
        const glm::vec4 rotation = to_value(parts.rotation);
        node["rotation"] = json_numbers({glm::value_ptr(rotation), 4});
    }
    if (glm::distance(parts.scale, glm::vec3(1)) > 1e-6F) {
        node["scale"] = json_numbers({glm::value_ptr(parts.scale), 3});
    }
}

}  // namespace likeness::detail
