#include "io/makehuman/formats.hpp"

#include <likeness/core/limits.hpp>

#include "core/geometry/mesh_math.hpp"
#include "core/names/words.hpp"
#include "core/support/numbers.hpp"
#include "core/support/quoting.hpp"
#include "preset/json/typed_text.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

namespace likeness::detail::makehuman {
namespace {

std::uint32_t vertex_in(Fields fields, std::size_t index, std::size_t count) {
    const float value = number_in(fields, index);
    if (value < 0 || value >= static_cast<float>(count) || value != std::floor(value)) {
        malformed("there is no vertex ", quote(fields[index]), " among ", count);
    }
    return static_cast<std::uint32_t>(value);
}

glm::vec3 vector_in(Fields fields, std::size_t first) {
    return {number_in(fields, first), number_in(fields, first + 1), number_in(fields, first + 2)};
}

glm::uvec2 parse_corner(std::string_view text, const Obj& obj) {
    const auto one_based = [](std::string_view digits, std::size_t count) {
        const double value = parse_number(digits).value_or(0);
        const double index = value < 0 ? static_cast<double>(count) + value : value - 1;
        if (index < 0 || index >= static_cast<double>(count)) {
            malformed("the face index ", quote(digits), " is out of range");
        }
        return static_cast<std::uint32_t>(index);
    };
    const std::size_t slash = std::min(text.find('/'), text.size());
    const std::string_view rest = text.substr(std::min(slash + 1, text.size()));
    const std::string_view uv = rest.substr(0, rest.find('/'));
    return {one_based(text.substr(0, slash), obj.positions.size()),
            uv.empty() ? no_index : one_based(uv, obj.uvs.size())};
}

class ProxyReader {
public:
    explicit ProxyReader(std::size_t count) : count_(count) { proxy.deleted.resize(count); }

    void read(Fields fields) {
        const std::string_view word = fields[0];
        if (word == "verts" || word == "delete_verts" || word == "weights") {
            section_ = word;
        } else if (!parse_number(word) && word != "-") {
            read_keyword(fields);
        } else if (section_ == "verts") {
            read_vertex(fields);
        } else if (section_ == "delete_verts") {
            read_deleted(fields);
        }
    }

    Proxy proxy;

private:
    void read_keyword(Fields fields) {
        const std::string_view word = fields[0];
        for (const auto& [key, value] : {std::pair("name", &proxy.name),
                                         {"obj_file", &proxy.obj_file},
                                         {"material", &proxy.material_file},
                                         {"vertexboneweights_file", &proxy.weights_file}}) {
            if (word == key) {
                *value = rest_of(fields, 1);
            }
        }
        if (word == "z_depth") {
            proxy.z_depth = number_in(fields, 1) == -1 ? Proxy().z_depth : number_in(fields, 1);
        } else if (word == "uuid") {
            proxy.uuid = lowercase(rest_of(fields, 1));
        } else if (word == "tag") {
            proxy.tags += lowercase(rest_of(fields, 1)) + ' ';
        } else if (word == "basemesh" && lowercase(rest_of(fields, 1)) != "hm08") {
            refuse(ErrorCode::unsupported, "it is for the base mesh ", quote(rest_of(fields, 1)), ", not hm08");
        }
        for (std::size_t axis = 0; axis < 3; ++axis) {
            const bool scale = word == cat("xyz"[axis], "_scale");
            // A scale beats a shear, which amounts to one.
            if (scale || (word.ends_with(cat("shear_", "xyz"[axis])) && proxy.scales[axis].length == 0)) {
                proxy.scales[axis] = {{vertex_in(fields, 1, count_), vertex_in(fields, 2, count_)},
                                      std::abs(number_in(fields, 3) - (scale ? 0 : number_in(fields, 4)))};
            }
        }
    }

    void read_vertex(Fields fields) {
        ProxyVertex& vertex = proxy.vertices.emplace_back(ProxyVertex{glm::uvec3(vertex_in(fields, 0, count_))});
        if (fields.size() > 1) {
            vertex.references = {vertex.references.x, vertex_in(fields, 1, count_), vertex_in(fields, 2, count_)};
            vertex.weights = vector_in(fields, 3);
            vertex.offset = fields.size() > 6 ? vector_in(fields, 6) : glm::vec3(0);
        }
    }

    void read_deleted(Fields fields) {
        for (std::size_t i = 0; i < fields.size(); ++i) {
            if (fields[i] != "-") {
                const std::uint32_t vertex = vertex_in(fields, i, count_);
                std::fill(proxy.deleted.begin() + (in_range_ ? std::min(last_, vertex) : vertex),
                          proxy.deleted.begin() + vertex + 1, true);
                last_ = vertex;
            }
            in_range_ = fields[i] == "-";
        }
    }

    std::size_t count_;
    std::string_view section_;
    std::uint32_t last_ = 0;
    bool in_range_ = false;
};

class MaterialReader {
public:
    void read(Fields fields) {
        const std::string key = lowercase(fields[0]);
        const auto share = [&] { return std::clamp(number_in(fields, 1), 0.0F, 1.0F); };
        const auto color = [&] { return glm::clamp(vector_in(fields, 1), 0.0F, 1.0F); };
        const auto is_yes = [&] { return is_listed("yes enabled true", lowercase(fields.back())); };
        set<glm::vec3>(key, {{"diffusecolor", &out_.diffuse}, {"emissivecolor", &out_.emissive}}, color);
        set<std::optional<float>>(key, {{"shininess", &out_.shininess}, {"roughness", &out_.roughness}}, share);
        set<float>(key,
                   {{"opacity", &out_.opacity},
                    {"metallic", &out_.metallic},
                    {"normalmapintensity", &out_.normal_strength},
                    {"aomapintensity", &out_.occlusion_strength}},
                   share);
        set<bool>(key,
                  {{"transparent", &out_.transparent},
                   {"backfacecull", &out_.culled},
                   {"shadeless", &out_.shadeless},
                   {"autoblendskin", &out_.follows_ancestry}},
                  is_yes);
        if (key == "specularcolor") {
            out_.specular = glm::dot(color(), glm::vec3(1.0F / 3));
        } else if (key == "tag") {
            out_.tags += lowercase(rest_of(fields, 1)) + ' ';
        } else if (key.ends_with("texture")) {
            textures_[key] = rest_of(fields, 1);
        } else if (key == "shaderconfig" && fields.size() > 2 && !is_yes()) {
            switched_off_.insert(lowercase(fields[1]));
        }
    }

    MaterialFile finish() {
        const auto texture = [&](const char* key, const char* feature) {
            return switched_off_.contains(feature) ? "" : textures_[key];
        };
        out_.diffuse_texture = texture("diffusetexture", "diffuse");
        out_.normal_texture = texture("normalmaptexture", "normal");
        out_.occlusion_texture = texture("aomaptexture", "ambientocclusion");
        out_.transparency_texture = texture("transparencymaptexture", "transparency");
        out_.has_other_maps = !cat(texture("bumpmaptexture", "bump"), texture("specularmaptexture", "spec"),
                                   texture("displacementmaptexture", "displacement"))
                                   .empty();
        return std::move(out_);
    }

private:
    template <class Value, class Read>
    static void set(std::string_view key, std::initializer_list<std::pair<std::string_view, Value*>> places,
                    Read read) {
        for (const auto& [name, place] : places) {
            if (key == name) {
                *place = read();
            }
        }
    }

    MaterialFile out_;
    NameMap<std::string> textures_;
    NameSet switched_off_;
};

}  // namespace

float number_in(Fields fields, std::size_t index) {
    auto value = index < fields.size() ? parse_number(fields[index]) : std::nullopt;
    // Tools that follow their user's locale write a decimal comma.
    value = !value && index < fields.size() ? parse_typed_number(fields[index]) : value;
    if (!value || std::abs(*value) > largest_coordinate) {
        malformed("expected a number as field ", index + 1, ", but found ",
                  index < fields.size() ? quote(fields[index]) : "nothing");
    }
    return static_cast<float>(*value);
}

std::string rest_of(Fields fields, std::size_t index) {
    return index < fields.size() ? std::string(fields[index].data(), fields.back().data() + fields.back().size())
                                 : "";
}

std::string read_text(const std::filesystem::path& path) {
    const Bytes bytes = require(read_file(path, limits::text_file_bytes));
    // Old assets have Latin-1 in their comments, which does no harm.
    return guarded([&] { return decode_text(as_text(bytes)); }).value_or(std::string(as_text(bytes)));
}

Obj parse_obj(std::string_view text) {
    Obj obj;
    std::string group;
    for_each_record(text, [&](Fields fields) {
        if (fields[0] == "v") {
            obj.positions.push_back(vector_in(fields, 1));
        } else if (fields[0] == "vt") {
            obj.uvs.emplace_back(number_in(fields, 1), 1 - number_in(fields, 2));
        } else if (fields[0] == "g") {
            group = rest_of(fields, 1);
        } else if (fields[0] == "f") {
            for (std::size_t last = 3; last < fields.size(); ++last) {
                for (const std::size_t corner : {std::size_t{1}, last - 1, last}) {
                    obj.corners.push_back(parse_corner(fields[corner], obj));
                    obj.groups[group].push_back(obj.corners.back());
                }
            }
        }
    });
    return obj;
}

std::vector<VertexDelta> parse_target(std::string_view text, std::size_t vertex_count) {
    std::vector<VertexDelta> deltas;
    for_each_record(text, [&](Fields fields) {
        if (fields.size() == 4) {
            deltas.push_back({vertex_in(fields, 0, vertex_count), vector_in(fields, 1)});
        }
    });
    return deltas;
}

std::vector<glm::vec3> Proxy::fit(std::span<const glm::vec3> base) const {
    glm::vec3 scale(1);
    for (int axis = 0; axis < 3; ++axis) {
        if (const auto& [ends, length] = scales[static_cast<std::size_t>(axis)]; length != 0) {
            scale[axis] = std::abs(base[ends.x][axis] - base[ends.y][axis]) / length;
        }
    }
    std::vector<glm::vec3> positions;
    positions.reserve(vertices.size());
    for (const auto& [references, weights, offset] : vertices) {
        positions.push_back(base[references.x] * weights.x + base[references.y] * weights.y +
                            base[references.z] * weights.z + offset * scale);
    }
    return positions;
}

Credit credit_in(std::string_view text) {
    Credit credit;
    for (const std::string_view line : split(text.substr(0, 4000), "\r\n")) {
        const auto words = split(line, " \t#/:");
        const std::string key = words.size() > 1 ? lowercase(words[0]) : "";
        if (is_listed("author license", key)) {
            (key == "author" ? credit.author : credit.license) =
                printable(trim(line.substr(static_cast<std::size_t>(words[1].data() - line.data()))));
        }
    }
    return credit;
}

Proxy parse_proxy(std::string_view text, std::size_t base_vertex_count) {
    ProxyReader reader(base_vertex_count);
    for_each_record(text, [&](Fields fields) { reader.read(fields); });
    if (reader.proxy.obj_file.empty() || reader.proxy.vertices.empty()) {
        malformed("it is not a .mhclo file: it needs an obj_file line and a verts section");
    }
    reader.proxy.credit = credit_in(text);
    return std::move(reader.proxy);
}

MaterialFile parse_material(std::string_view text) {
    MaterialReader reader;
    for_each_record(text, [&](Fields fields) { reader.read(fields); });
    MaterialFile material = reader.finish();
    material.credit = credit_in(text);
    return material;
}

}  // namespace likeness::detail::makehuman
