#pragma once

#include "preset/files/files.hpp"
#include "preset/json/json.hpp"

#include <glm/fwd.hpp>

namespace likeness::detail {

inline constexpr int unsigned_short = 5123;  // glTF's component type.

enum class BufferUse : std::uint16_t { other = 0, vertices = 34962, indices = 34963 };

/// An accessor with its bytes, not yet placed in a file.
struct AccessorData {
    Json description;  // With no buffer views or offsets.
    Bytes dense;
    std::size_t stride = 0;  // Zero when tightly packed.
    Bytes sparse_indices;
    Bytes sparse_values;
};

/// `width` floats an element; 16 makes a matrix. Refuses a value that is not finite.
[[nodiscard]] AccessorData float_accessor(std::span<const float> values, std::size_t width);
/// Zeros but for `deltas` at `indices`, sparse where that is smaller.
[[nodiscard]] AccessorData delta_accessor(std::size_t count, std::span<const std::uint32_t> indices,
                                          std::span<const float> deltas, std::size_t width);
[[nodiscard]] AccessorData index_accessor(std::span<const std::uint32_t> indices);
/// Sets "min" and "max", which glTF requires of positions and key times.
void set_bounds(Json& description, std::span<const float> values, std::size_t width, bool include_zero = false);

template <class Value>
inline constexpr std::size_t floats_in =
    sizeof(Value) / sizeof(float);  // NOLINT(bugprone-sizeof-expression): may be 1

template <class Value>
[[nodiscard]] std::span<const float> as_floats(const std::vector<Value>& values) {
    return {reinterpret_cast<const float*>(values.data()), values.size() * floats_in<Value>};
}

template <class Value>
[[nodiscard]] AccessorData float_accessor(const std::vector<Value>& values) {
    return float_accessor(as_floats(values), floats_in<Value>);
}

/// Gathers buffer views and accessors, then wraps them with the rest of a glTF's JSON.
class GlbBuilder {
public:
    /// A given `index` must be claimed before any is chosen; unclaimed ones below it are then used first.
    std::uint32_t add_view(std::span<const std::byte> bytes, Json description = Json::object(),
                           std::optional<std::uint32_t> index = {});
    std::uint32_t add_accessor(AccessorData data, BufferUse use, std::optional<std::uint32_t> index = {});
    /// Embeds the bytes and points `image` at them.
    void add_image(Json& image, std::span<const std::byte> bytes);

    [[nodiscard]] Bytes finish(Json root);

private:
    /// A glTF list that may have gaps while it is built.
    struct Slots {
        Json items = Json::array();
        std::uint32_t first_free = 0;
        std::uint32_t place(Json item, std::optional<std::uint32_t> index);
    };

    Bytes binary_;
    Slots views_;
    Slots accessors_;
};

/// Lists an extension in extensionsUsed, and if `required` in extensionsRequired too.
void declare_extension(Json& root, const char* name, bool required = false);

/// Writes a node's transform as translation, rotation and scale where it can, since only those can be animated.
void write_transform(Json& node, const glm::mat4& matrix);

}  // namespace likeness::detail
