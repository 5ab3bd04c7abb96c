#include "core/model/model_storage.hpp"
#include "core/support/refusal.hpp"
#include "io/finish/disjoint_sets.hpp"
#include "io/finish/plan.hpp"
#include "io/image_reduce.hpp"

#include <glm/geometric.hpp>

#include <bit>
#include <map>

// A private copy with internal linkage, so that it cannot collide with a host's.
#define STB_RECT_PACK_IMPLEMENTATION
#define STBRP_STATIC
#include <stb_rect_pack.h>

namespace likeness::detail::finishing {
namespace {

constexpr float face_density = 2.5F;  // Pixels along a length of it, for each on the body.
constexpr float head_density = 1.3F;
constexpr int swatch_side = 4;
constexpr float furthest_texel = 1e7F;

/// Triangles of one material that are near each other in its textures. Lengths are in the pixels of its largest.
struct Patch {
    std::uint32_t material = 0;
    glm::vec2 low{std::numeric_limits<float>::max()};
    glm::vec2 high{std::numeric_limits<float>::lowest()};
    float need = 0;  // Times a density, the scale at which it has its share. Zero for a swatch.

    [[nodiscard]] glm::ivec2 size_at(float density, int longest) const {
        if (need == 0) {
            return glm::ivec2(swatch_side);
        }
        const glm::vec2 sides = high - low;
        const float scale = std::min(1.0F, need * density);
        return glm::clamp(glm::ceil(sides * scale), 1.0F, static_cast<float>(longest));
    }
};

Patch joined(const Patch& one, const Patch& other) {
    return {one.material, glm::min(one.low, other.low), glm::max(one.high, other.high),
            std::max(one.need, other.need)};
}

/// The most pixels that any of a material's images has along a unit of its UVs.
glm::vec2 texels_of(const Model& model, const Material& material, std::uint32_t ceiling) {
    glm::vec2 most(1);
    const auto add = [&](const Texture& texture, glm::vec2 size) {
        constexpr float blocky = 8;  // The atlas is filtered, so such pixels are drawn large.
        size *= glm::abs(texture.scale) * (texture.nearest ? blocky : 1);
        most = glm::max(most, texture.rotation == 0 ? size : glm::vec2(std::max(size.x, size.y)));
    };
    const auto size_of = [&](const Image& image) { return image_size(image.bytes).value_or(glm::uvec2(1)); };
    for_each_texture(material, [&](const Texture& texture) {
        if (has_image(model, texture)) {
            add(texture, size_of(model.images()[texture.image]));
        }
    });
    for (const TextureLayer& layer : model.controls().layers) {
        const auto image = std::ranges::find(model.images(), layer.image, &Image::name);
        if (layer.material == material.name && image != model.images().end()) {
            add(material.base_color_texture, layer.place ? glm::uvec2(ceiling) : size_of(*image));
        }
    }
    return glm::min(most, furthest_texel);
}

class AtlasLayout {
public:
    AtlasLayout(Plan& plan, const FinishedShape& shape)
        : plan_(plan), draft_(plan.draft), shape_(shape), textured_(textured_materials(plan.model)) {
        texels_.resize(textured_.size(), glm::vec2(1));
        periods_.resize(textured_.size(), glm::vec2(0));
        Indices sets(textured_.size());
        for (const Draw& draw : plan.draws.list) {
            for (const std::uint32_t material : draw.materials) {
                texels_[material] =
                    texels_of(plan.model, material_at(plan.model, material), plan.options.texture_size);
                periods_[material] = period_of(material);
                sets[material] = uv_set_of(plan.model, material);
            }
        }
        for (std::size_t vertex = 0; vertex < draft_.size(); ++vertex) {
            const std::uint32_t material = draft_.materials[vertex];
            const std::vector<glm::vec2>& uvs = sets[material] == 0 ? draft_.uvs : draft_.second_uvs;
            const glm::vec2 uv = uvs.empty() || !textured_[material] ? glm::vec2(0) : uvs[vertex];
            in_texels_.push_back(glm::clamp(uv * texels_[material], -furthest_texel, furthest_texel));
        }
        find_charts();
    }

    /// False if the tiles cannot fit however coarse they are.
    bool fit(int side) {
        padding_ = std::clamp(side / 512, 2, 8);
        const float likely = static_cast<float>(side) * std::sqrt(0.5F / std::max(wanted_area_, 1e-30F));
        for (const bool all_in_one : {false, true}) {
            gather_charts(likely, side, all_in_one);
            if (pack(std::numeric_limits<float>::max(), side)) {
                while (pack(std::numeric_limits<float>::max(), side / 2, side)) {
                    side /= 2;
                }
                return true;
            }
            float low = likely / (all_in_one ? 1e6F : 8);
            float high = likely * 16;
            if (!pack(low, side)) {
                continue;
            }
            while (high > 1.02F * low) {
                const float middle = std::sqrt(low) * std::sqrt(high);
                (pack(middle, side) ? low : high) = middle;
            }
            return true;
        }
        return false;
    }

    /// A vertex in two tiles becomes two.
    void move_uvs() {
        const auto side = static_cast<float>(plan_.draws.atlas_side);
        draft_.uvs.assign(draft_.size(), glm::vec2(0));
        Indices chart_of(draft_.size(), no_index);
        std::map<std::pair<std::uint32_t, std::uint32_t>, std::uint32_t> copies;
        for (std::size_t corner = 0; corner < draft_.triangles.size(); ++corner) {
            const std::uint32_t chart = chart_of_triangle_[corner / 3];
            const std::uint32_t source = draft_.triangles[corner];
            const Patch& patch = patches_[patch_of_chart_[chart]];
            const Tile& tile = plan_.draws.tiles[patch_of_chart_[chart]];
            const glm::vec2 within =
                patch.need == 0 ? glm::vec2(0.5F)
                                : (in_texels_[source] - shifts_[chart] - patch.low) / (patch.high - patch.low);
            const glm::vec2 uv = (glm::vec2(tile.corner) + within * glm::vec2(tile.size)) / side;
            std::uint32_t& vertex = draft_.triangles[corner];
            if (chart_of[source] != no_index && draft_.uvs[source] != uv) {
                const auto [copy, fresh] = copies.try_emplace({source, chart});
                vertex = copy->second = fresh ? draft_.copy_vertex(source) : copy->second;
            }
            chart_of[source] = chart;
            draft_.uvs[vertex] = uv;
        }
    }

private:
    /// How far UVs can shift without any change, or 0.
    [[nodiscard]] glm::vec2 period_of(std::uint32_t material) const {
        glm::vec2 period = texels_[material];
        for_each_texture(material_at(plan_.model, material), [&](const Texture& texture) {
            const bool whole = texture.rotation == 0 && texture.scale == glm::round(texture.scale);
            period *= glm::vec2(whole && texture.wrap_u == Wrap::repeat, whole && texture.wrap_v == Wrap::repeat);
        });
        return period;
    }

    /// The face is the front of the head.
    [[nodiscard]] std::vector<float> triangle_densities() const {
        const auto head = std::ranges::find(plan_.joints, std::optional(HumanBone::head), &Joint::bone);
        std::vector<float> densities(draft_.triangles.size() / 3, 1);
        for (std::size_t triangle = 0; triangle < densities.size() && head != plan_.joints.end(); ++triangle) {
            const glm::uvec3 corners = draft_.corners(triangle);
            float on_head = 0;
            for (int i = 0; i < 4; ++i) {
                on_head += is_of_head(plan_.joints[draft_.joints[corners.x][i]]) ? draft_.weights[corners.x][i] : 0;
            }
            const float back_of_face = shape_.bind_pose.world[head - plan_.joints.begin()][3].z;
            if (on_head > 0.5F) {
                densities[triangle] = shape_.positions[corners.x].z > back_of_face ? face_density : head_density;
            }
        }
        return densities;
    }

    /// A chart is joined triangles that are all of the head, or all not.
    void find_charts() {
        const std::vector<float> densities = triangle_densities();
        const auto key_of = [&](std::size_t triangle, int corner) {
            const std::uint32_t vertex = draft_.corners(triangle)[corner];
            return 2 * vertex + (densities[triangle] > 1 ? 1 : 0);
        };
        DisjointSets sets(2 * draft_.size());
        for (std::size_t triangle = 0; triangle < densities.size(); ++triangle) {
            sets.join(key_of(triangle, 0), key_of(triangle, 1));
            sets.join(key_of(triangle, 0), key_of(triangle, 2));
        }
        Indices chart_of_set(2 * draft_.size(), no_index);
        Indices swatches(textured_.size(), no_index);
        std::vector<glm::vec2> areas;  // Wanted, and in texels.
        for (std::size_t triangle = 0; triangle < densities.size(); ++triangle) {
            const glm::uvec3 corners = draft_.corners(triangle);
            const std::uint32_t material = draft_.materials[corners.x];
            std::uint32_t& chart =
                textured_[material] ? chart_of_set[sets.find(key_of(triangle, 0))] : swatches[material];
            if (chart == no_index) {
                chart = static_cast<std::uint32_t>(charts_.size());
                charts_.push_back({material});
                areas.emplace_back(0);
            }
            chart_of_triangle_.push_back(chart);
            for (int i = 0; i < 3; ++i) {
                charts_[chart].low = glm::min(charts_[chart].low, glm::floor(in_texels_[corners[i]]));
                charts_[chart].high = glm::max(charts_[chart].high, glm::floor(in_texels_[corners[i]]) + 1.0F);
            }
            const auto area = [&](auto at) {
                return glm::length(glm::cross(at(corners.y) - at(corners.x), at(corners.z) - at(corners.x))) / 2;
            };
            areas[chart] += glm::vec2(densities[triangle] * densities[triangle] *
                                          area([&](std::uint32_t v) { return shape_.positions[v]; }),
                                      area([&](std::uint32_t v) { return glm::vec3(in_texels_[v], 0); }));
        }
        for (std::size_t index = 0; index < charts_.size(); ++index) {
            Patch& chart = charts_[index];
            const glm::vec2 sides = chart.high - chart.low;
            const glm::vec2 period = periods_[chart.material];
            const glm::vec2 middle = (chart.low + chart.high) / 2.0F;
            shifts_.push_back(period * glm::floor(middle / glm::max(period, 1.0F)));
            chart.low -= shifts_.back();
            chart.high -= shifts_.back();
            if (textured_[chart.material]) {
                // A thin or flat chart must not claim a large tile for the little of it that it covers.
                const float covered = std::max(areas[index].y, sides.x * sides.y / 8);
                chart.need = std::max(std::sqrt(areas[index].x / covered), 1e-18F);
                wanted_area_ += chart.need * chart.need * sides.x * sides.y;
            }
        }
    }

    /// Charts share a tile where that takes less room, as when hair cards all show the same strands.
    void gather_charts(float density, int side, bool all_in_one) {
        constexpr std::size_t most_tried = 512;
        const auto room = [&](const Patch& patch) {
            const glm::vec2 size = patch.size_at(density, 4 * side) + 2 * padding_;
            return size.x * size.y;
        };
        Indices order(charts_.size());
        std::iota(order.begin(), order.end(), 0);
        std::ranges::stable_sort(order, std::greater<>(),
                                 [&](std::uint32_t chart) { return room(charts_[chart]); });
        patches_.clear();
        patch_of_chart_.resize(charts_.size());
        std::vector<Indices> by_material(textured_.size());
        for (const std::uint32_t index : order) {
            const Patch& chart = charts_[index];
            Indices& own = by_material[chart.material];
            std::uint32_t best = no_index;
            float least = all_in_one ? std::numeric_limits<float>::max() : room(chart);
            for (std::size_t i = 0; i < std::min(own.size(), most_tried); ++i) {
                if (const float more = room(joined(patches_[own[i]], chart)) - room(patches_[own[i]]);
                    more < least) {
                    least = more;
                    best = own[i];
                }
            }
            if (best == no_index) {
                best = own.emplace_back(static_cast<std::uint32_t>(patches_.size()));
                patches_.push_back(chart);
            }
            patches_[best] = joined(patches_[best], chart);
            patch_of_chart_[index] = best;
        }
    }

    /// Sets the plan's tiles only if they fit. None is squeezed unless it is longer than `longest`.
    bool pack(float density, int side, int longest = 0) {
        if (side <= 2 * padding_) {
            return false;
        }
        std::vector<stbrp_rect> rects(patches_.size());
        for (std::size_t i = 0; i < rects.size(); ++i) {
            const glm::ivec2 size =
                patches_[i].size_at(density, std::max(side, longest) - 2 * padding_) + 2 * padding_;
            rects[i].w = static_cast<stbrp_coord>(size.x);
            rects[i].h = static_cast<stbrp_coord>(size.y);
        }
        stbrp_context context;
        std::vector<stbrp_node> nodes(side);
        stbrp_init_target(&context, side, side, nodes.data(), side);
        if (stbrp_pack_rects(&context, rects.data(), static_cast<int>(rects.size())) == 0) {
            return false;
        }
        Draws& draws = plan_.draws;
        draws.atlas_side = side;
        draws.padding = padding_;
        draws.tiles.clear();
        for (std::size_t i = 0; i < rects.size(); ++i) {
            const Patch& patch = patches_[i];
            const glm::vec2 texels = texels_[patch.material];
            draws.tiles.push_back({patch.material, patch.low / texels,
                                   patch.need == 0 ? glm::vec2(0) : (patch.high - patch.low) / texels,
                                   glm::ivec2(rects[i].x, rects[i].y) + padding_,
                                   glm::ivec2(rects[i].w, rects[i].h) - 2 * padding_});
        }
        return true;
    }

    Plan& plan_;
    Draft& draft_;
    const FinishedShape& shape_;
    // By material.
    std::vector<bool> textured_;
    std::vector<glm::vec2> texels_;
    std::vector<glm::vec2> periods_;

    std::vector<glm::vec2> in_texels_;  // By vertex.
    std::vector<Patch> charts_;
    std::vector<glm::vec2> shifts_;  // By chart: the whole repeats that were taken off it.
    Indices chart_of_triangle_;
    float wanted_area_ = 0;
    std::vector<Patch> patches_;
    Indices patch_of_chart_;
    int padding_ = 0;
};

}  // namespace

void lay_out_atlas(Plan& plan, const FinishedShape& shape) {
    constexpr int largest_side = 16'384;
    AtlasLayout layout(plan, shape);
    const auto ceiling = static_cast<int>(std::bit_floor(plan.options.texture_size));
    if (layout.fit(ceiling)) {
        layout.move_uvs();
        return;
    }
    int side = std::max(2 * ceiling, 1);
    while (side < largest_side && !layout.fit(side)) {
        side *= 2;
    }
    refuse(ErrorCode::invalid_argument, "its materials do not fit a texture size of ", plan.options.texture_size,
           ": the least is ", side);
}

}  // namespace likeness::detail::finishing
