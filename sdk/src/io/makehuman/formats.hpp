#pragma once

#include <likeness/core/mesh.hpp>

#include "core/support/name_map.hpp"
#include "core/support/refusal.hpp"
#include "preset/files/files.hpp"

#include <array>

// Readers of MakeHuman's text formats, in its own units of 10 cm. They throw Refusal with a line number.
namespace likeness::detail::makehuman {

inline constexpr float metres_per_unit = 0.1F;

using Fields = std::span<const std::string_view>;

/// Calls visit(fields) for each line that is not blank or a comment.
template <class Visit>
void for_each_record(std::string_view text, Visit visit) {
    std::size_t line = 1;
    for (std::size_t start = 0; start < text.size(); ++line) {
        const std::size_t end = std::min(text.find('\n', start), text.size());
        const auto fields = split(text.substr(start, end - start), " \t\r");
        start = end + 1;
        try {
            if (!fields.empty() && !fields[0].starts_with('#') && !fields[0].starts_with("//")) {
                visit(Fields(fields));
            }
        } catch (const Refusal& refusal) {
            refuse(refusal.error.code, "line ", line, ": ", refusal.error.message);
        }
    }
}

[[nodiscard]] float number_in(Fields fields, std::size_t index);
/// The rest of the line from a field on, with its spaces.
[[nodiscard]] std::string rest_of(Fields fields, std::size_t index);

[[nodiscard]] std::string read_text(const std::filesystem::path& path);

/// Gives a file's text to `parse`, naming the file in any refusal.
template <class Parse>
auto parse_file(const std::filesystem::path& path, Parse parse) {
    const std::string text = read_text(path);
    return at_place(shown(path), [&] { return parse(std::string_view(text)); });
}

struct Obj {
    std::vector<glm::vec3> positions;
    std::vector<glm::vec2> uvs;
    /// For each group, the corners of its triangles: a position and a UV, or no_index for none.
    NameMap<std::vector<glm::uvec2>> groups;
    std::vector<glm::uvec2> corners;  // Of all groups.
};
[[nodiscard]] Obj parse_obj(std::string_view text);

struct VertexDelta {
    std::uint32_t vertex = 0;
    glm::vec3 delta{0};
};
[[nodiscard]] std::vector<VertexDelta> parse_target(std::string_view text, std::size_t vertex_count);

/// As a file's first lines state them, mostly in comments.
struct Credit {
    std::string author;
    std::string license;
};
[[nodiscard]] Credit credit_in(std::string_view text);

/// Places one vertex of a garment.
struct ProxyVertex {
    glm::uvec3 references{0};
    glm::vec3 weights{1, 0, 0};
    glm::vec3 offset{0};
};

struct AxisScale {
    glm::uvec2 vertices{0};
    float length = 0;  // Zero where the file gives none.
};

/// A .mhclo file.
struct Proxy {
    std::string name;
    Credit credit;
    std::string uuid;  // In lower case, like the next.
    std::string tags;  // With a space after each.
    std::string obj_file;
    std::string material_file;
    std::string weights_file;
    float z_depth = 50;
    std::array<AxisScale, 3> scales;
    std::vector<ProxyVertex> vertices;
    std::vector<bool> deleted;  // By base vertex.

    /// Its vertices on a shape of the base mesh.
    [[nodiscard]] std::vector<glm::vec3> fit(std::span<const glm::vec3> base) const;
};
[[nodiscard]] Proxy parse_proxy(std::string_view text, std::size_t base_vertex_count);

/// A .mhmat file. Its colours are in sRGB, and a texture that it switches off is empty.
struct MaterialFile {
    Credit credit;
    std::string tags;
    glm::vec3 diffuse{1};
    glm::vec3 emissive{0};
    std::optional<float> shininess;
    float specular = 1;
    std::optional<float> roughness;  // These two are MPFB's.
    float metallic = 0;
    float opacity = 1;
    bool transparent = false;
    bool culled = false;
    bool shadeless = false;
    bool follows_ancestry = false;
    std::string diffuse_texture;
    std::string normal_texture;
    std::string occlusion_texture;
    std::string transparency_texture;
    float normal_strength = 1;
    float occlusion_strength = 1;
    bool has_other_maps = false;  // Bump, specular or displacement, which glTF has no place for.
};
[[nodiscard]] MaterialFile parse_material(std::string_view text);

}  // namespace likeness::detail::makehuman
