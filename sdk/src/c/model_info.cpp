#include <likeness/io/image.hpp>

#include "c/calls.hpp"
#include "preset/files/files.hpp"

using namespace likeness;
using namespace likeness::detail;
using namespace likeness::detail::c;

static_assert(sizeof(Color) == 3 && sizeof(glm::u16vec4) == 8 && LIKENESS_NONE == no_index);
static_assert(LIKENESS_TRIANGLES == static_cast<int>(Topology::triangles) &&
              LIKENESS_ALPHA_BLEND == static_cast<int>(AlphaMode::blend) &&
              LIKENESS_WRAP_MIRROR == static_cast<int>(Wrap::mirror));

namespace {

const Appearance& defaults_of(const likeness_model* model) {
    return model_of(model).default_appearance();
}

const MorphMesh& mesh_at(const likeness_model* model, std::uint32_t mesh) {
    return item_at(model_of(model).meshes(), mesh, "mesh");
}

std::uint32_t image_named(const Model& model, const std::string& name) {
    const std::span<const Image> images = model.images();
    const auto found = name.empty() ? images.end() : std::ranges::find(images, name, &Image::name);
    return found == images.end() ? no_index : static_cast<std::uint32_t>(found - images.begin());
}

likeness_clip_info info_of(const Clip& clip) {
    return {.duration = duration(clip), .name = clip.name.c_str()};
}

}  // namespace

likeness_error* likeness_model_get_info(const likeness_model* model, likeness_model_info* info) {
    return describe(info, "info", [&] {
        const Model& held = model_of(model);
        return likeness_model_info{.slider_count = count_of(defaults_of(model).shapes().parameters()),
                                   .color_count = count_of(defaults_of(model).color_slots()),
                                   .part_count = count_of(defaults_of(model).part_slots()),
                                   .node_count = count_of(held.nodes()),
                                   .mesh_count = count_of(held.meshes()),
                                   .skin_count = count_of(held.skins()),
                                   .material_count = count_of(held.materials()),
                                   .image_count = count_of(held.images()),
                                   .clip_count = count_of(held.clips()),
                                   .faces_backward = held.faces_backward(),
                                   .warnings = contents_of(model, "model")->warnings.c_str()};
    });
}

likeness_error* likeness_model_get_slider(const likeness_model* model, uint32_t slider,
                                          likeness_slider_info* info) {
    return describe(info, "info", [&] {
        const AppearanceParameter& held = item_at(defaults_of(model).shapes().parameters(), slider, "slider");
        return likeness_slider_info{.min = held.min,
                                    .max = held.max,
                                    .default_value = held.default_value,
                                    .hidden = held.hidden,
                                    .expression = held.expression,
                                    .name = held.name.c_str(),
                                    .label = held.label.c_str(),
                                    .group = held.group.c_str(),
                                    .low_label = held.negative_label.c_str(),
                                    .high_label = held.positive_label.c_str()};
    });
}

likeness_error* likeness_model_get_color(const likeness_model* model, uint32_t color, likeness_color_info* info) {
    return describe(info, "info", [&] {
        const ColorSlot& held = item_at(defaults_of(model).color_slots(), color, "color");
        return likeness_color_info{.hidden = held.hidden,
                                   .palette_count = count_of(held.palette),
                                   .palette = numbers_in<std::uint8_t>(held.palette),
                                   .name = held.name.c_str(),
                                   .label = held.label.c_str()};
    });
}

likeness_error* likeness_model_get_part(const likeness_model* model, uint32_t part, likeness_part_info* info) {
    return describe(info, "info", [&] {
        const PartSlot& held = item_at(defaults_of(model).part_slots(), part, "part");
        return likeness_part_info{.choice_count = count_of(held.choices),
                                  .name = held.name.c_str(),
                                  .label = held.label.c_str(),
                                  .default_choice = held.default_choice.c_str()};
    });
}

likeness_error* likeness_model_get_choice(const likeness_model* model, uint32_t part, uint32_t choice,
                                          likeness_choice_info* info) {
    return describe(info, "info", [&] {
        const PartChoice& held =
            item_at(item_at(defaults_of(model).part_slots(), part, "part").choices, choice, "choice");
        return likeness_choice_info{.icon = image_named(model_of(model), held.icon),
                                    .name = held.name.c_str(),
                                    .label = held.label.c_str()};
    });
}

likeness_error* likeness_model_get_node(const likeness_model* model, uint32_t node, likeness_node_info* info) {
    return describe(info, "info", [&] {
        const Node& held = item_at(model_of(model).nodes(), node, "node");
        likeness_node_info made{
            .parent = held.parent, .mesh = held.mesh, .skin = held.skin, .name = held.name.c_str()};
        copy_floats(held.transform, made.transform);
        return made;
    });
}

likeness_error* likeness_model_get_mesh(const likeness_model* model, uint32_t mesh, likeness_mesh_info* info) {
    return describe(info, "info", [&] {
        const Mesh& held = mesh_at(model, mesh).geometry();
        std::uint32_t index_count = 0;
        for (const Primitive& primitive : held.primitives) {
            index_count += count_of(primitive.indices);
        }
        return likeness_mesh_info{.vertex_count = count_of(held.positions),
                                  .index_count = index_count,
                                  .primitive_count = count_of(held.primitives),
                                  .target_count = count_of(held.targets),
                                  .name = held.name.c_str(),
                                  .positions = numbers_in<float>(held.positions),
                                  .normals = numbers_in<float>(held.normals),
                                  .tangents = numbers_in<float>(held.tangents),
                                  .uvs = numbers_in<float>(held.uvs),
                                  .second_uvs = numbers_in<float>(held.second_uvs),
                                  .colors = numbers_in<float>(held.colors),
                                  .joints = numbers_in<std::uint16_t>(held.joints),
                                  .joint_weights = numbers_in<float>(held.joint_weights)};
    });
}

likeness_error* likeness_model_get_primitive(const likeness_model* model, uint32_t mesh, uint32_t primitive,
                                             likeness_primitive_info* info) {
    return describe(info, "info", [&] {
        const Primitive& held = item_at(mesh_at(model, mesh).geometry().primitives, primitive, "primitive");
        return likeness_primitive_info{.topology = static_cast<std::uint32_t>(held.topology),
                                       .material = held.material,
                                       .index_count = count_of(held.indices),
                                       .indices = numbers_in<std::uint32_t>(held.indices)};
    });
}

likeness_error* likeness_model_get_target(const likeness_model* model, uint32_t mesh, uint32_t target,
                                          likeness_target_info* info) {
    return describe(info, "info", [&] {
        const MorphTarget& held = item_at(mesh_at(model, mesh).source().targets, target, "target");
        return likeness_target_info{.vertex_count = count_of(held.vertices),
                                    .name = held.name.c_str(),
                                    .vertices = numbers_in<std::uint32_t>(held.vertices),
                                    .positions = numbers_in<float>(held.positions),
                                    .normals = numbers_in<float>(held.normals),
                                    .tangents = numbers_in<float>(held.tangents)};
    });
}

likeness_error* likeness_model_get_skin(const likeness_model* model, uint32_t skin, likeness_skin_info* info) {
    return describe(info, "info", [&] {
        const Skin& held = item_at(model_of(model).skins(), skin, "skin");
        return likeness_skin_info{.joint_count = count_of(held.joints),
                                  .joints = numbers_in<std::uint32_t>(held.joints),
                                  .inverse_binds = numbers_in<float>(held.inverse_binds)};
    });
}

likeness_error* likeness_model_get_material(const likeness_model* model, uint32_t material,
                                            likeness_material_info* info) {
    return describe(info, "info", [&] {
        const Material& held = item_at(model_of(model).materials(), material, "material");
        likeness_material_info made{.metallic = held.metallic,
                                    .roughness = held.roughness,
                                    .normal_scale = held.normal_scale,
                                    .occlusion_strength = held.occlusion_strength,
                                    .transmission = held.transmission,
                                    .alpha_mode = static_cast<std::uint32_t>(held.alpha_mode),
                                    .alpha_cutoff = held.alpha_cutoff,
                                    .double_sided = held.double_sided,
                                    .unlit = held.unlit,
                                    .name = held.name.c_str()};
        copy_floats(held.base_color, made.base_color);
        copy_floats(held.emissive, made.emissive);
        return made;
    });
}

likeness_error* likeness_model_get_texture(const likeness_model* model, uint32_t material, uint32_t use,
                                           likeness_texture_info* info) {
    return describe(info, "info", [&] {
        constexpr std::array uses{&Material::base_color_texture, &Material::metallic_roughness_texture,
                                  &Material::normal_texture, &Material::occlusion_texture,
                                  &Material::emissive_texture};
        const Texture& held = item_at(model_of(model).materials(), material, "material").*item_at(uses, use, "use");
        return likeness_texture_info{.image = held.image,
                                     .uv_set = held.uv_set,
                                     .wrap_u = static_cast<std::uint32_t>(held.wrap_u),
                                     .wrap_v = static_cast<std::uint32_t>(held.wrap_v),
                                     .nearest = held.nearest,
                                     .scale = {held.scale.x, held.scale.y},
                                     .rotation = held.rotation,
                                     .offset = {held.offset.x, held.offset.y}};
    });
}

likeness_error* likeness_model_get_image(const likeness_model* model, uint32_t image, likeness_image_info* info) {
    return describe(info, "info", [&] {
        const Image& held = item_at(model_of(model).images(), image, "image");
        return likeness_image_info{.byte_count = count_of(held.bytes),
                                   .bytes = numbers_in<std::byte>(held.bytes),
                                   .name = held.name.c_str()};
    });
}

likeness_error* likeness_model_get_clip(const likeness_model* model, uint32_t clip, likeness_clip_info* info) {
    return describe(info, "info", [&] { return info_of(item_at(model_of(model).clips(), clip, "clip")); });
}

likeness_error* likeness_clip_get_info(const likeness_clip* clip, likeness_clip_info* info) {
    return describe(info, "info", [&] { return info_of(contents_of(clip, "clip")); });
}

likeness_error* likeness_model_decode_image(const likeness_model* model, uint32_t image, uint32_t* width,
                                            uint32_t* height, likeness_buffer** rgba) {
    return create(rgba, "rgba", [&] {
        const Image& encoded = item_at(model_of(model).images(), image, "image");
        std::uint32_t& its_width = required(width, "width");
        std::uint32_t& its_height = required(height, "height");
        const std::vector<Pixels>& painted = contents_of(model, "model")->pixels;
        const bool is_painted = image < painted.size() && !painted[image].rgba.empty();
        const Pixels decoded = is_painted ? Pixels() : require(decode_image(encoded));
        const Pixels& pixels = is_painted ? painted[image] : decoded;
        std::string bytes(as_text(std::as_bytes(std::span(pixels.rgba))));
        its_width = pixels.width;
        its_height = pixels.height;
        return bytes;
    });
}

likeness_error* likeness_model_find_bone(const likeness_model* model, const char* bone, uint32_t* node) {
    return call([&] {
        const HumanoidMap& humanoid = model_of(model).humanoid();
        const std::optional<HumanBone> found = find_human_bone(text_in(bone, "bone"));
        if (!found) {
            std::vector<std::string> names;
            for (std::size_t i = 0; i < human_bone_count; ++i) {
                names.emplace_back(name_of(static_cast<HumanBone>(i)));
            }
            throw Refusal(unknown_name("bone", bone, names).value());
        }
        required(node, "node") = humanoid[*found].value_or(no_index);
    });
}
