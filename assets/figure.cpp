#include "figure.hpp"

#include "core/geometry/mesh_math.hpp"
#include "core/wardrobe/covered_skin.hpp"
#include "unwrap.hpp"

namespace likeness::character {
namespace {

constexpr float figure_height = 1.75F;

/// The inside of an arm rests against the trunk's cloth, and shows once it is raised. So an arm is hidden only as
/// far down as its outside is.
void spare_bare_arms(const Piece& body, std::vector<bool>& covered) {
    constexpr double inside_cuff = 2.5;  // This much can be seen up a sleeve.
    double sleeve_end = collar_height;
    for (std::uint32_t vertex = 0; vertex < covered.size(); ++vertex) {
        const Vec point = on_left(body.modelled_at(vertex));
        if (covered[vertex] && arm_share(point) > 0.5 && point.x > arm_axis(point.y).x + 1.5) {
            sleeve_end = std::min(sleeve_end, point.y);
        }
    }
    for (std::uint32_t vertex = 0; vertex < covered.size(); ++vertex) {
        const Vec point = body.modelled_at(vertex);
        covered[vertex] = covered[vertex] && (arm_share(point) < 0.3 || point.y >= sleeve_end + inside_cuff);
    }
}

/// A stride lifts a long hem.
void spare_shins(const Piece& body, std::vector<bool>& covered) {
    for (std::uint32_t vertex = 0; vertex < covered.size(); ++vertex) {
        covered[vertex] = covered[vertex] && body.modelled_at(vertex).y > 3 * ankle_height;
    }
}

/// No garment has a hole, so all bare skin joins the neck, a hand or a foot. The rest saw out along a loose leg.
void close_islands(const Piece& body, const detail::InnerLayer& skin, std::vector<bool>& covered) {
    const auto neighbours = skin.neighbours();
    std::vector<std::uint32_t> pending;
    for (std::uint32_t vertex = 0; vertex < covered.size(); ++vertex) {
        if (const Vec point = body.modelled_at(vertex); point.y > collar_height || point.y < 2 * ankle_height ||
                                                        (arm_share(point) > 0.5 && point.y < wrist.y)) {
            pending.push_back(skin.places[vertex]);
        }
    }
    std::vector<bool> bare(covered.size());
    while (!pending.empty()) {
        const std::uint32_t vertex = pending.back();
        pending.pop_back();
        if (!covered[vertex] && !bare[vertex]) {
            bare[vertex] = true;
            pending.insert(pending.end(), neighbours[vertex].begin(), neighbours[vertex].end());
        }
    }
    for (std::uint32_t vertex = 0; vertex < covered.size(); ++vertex) {
        covered[vertex] = !bare[skin.places[vertex]];
    }
}

std::vector<bool> covered_by(const Piece& body, std::span<const Piece* const> worn) {
    const Mesh& skin = body.mesh;
    detail::InnerLayer inner(skin.positions, detail::triangles_of(skin));
    inner.outwards = inner.normals;
    inner.on_head.resize(skin.positions.size());
    std::vector<glm::vec3> positions;
    std::vector<std::uint32_t> triangles;
    for (const Piece* piece : worn) {
        detail::append_triangles(detail::triangles_of(piece->mesh), positions.size(), false, triangles);
        positions.insert(positions.end(), piece->mesh.positions.begin(), piece->mesh.positions.end());
    }
    std::vector<bool> covered =
        find_covered(inner, detail::OuterLayer(std::move(positions), triangles), figure_height);
    close_islands(body, inner, covered);
    spare_bare_arms(body, covered);
    if (std::ranges::any_of(worn.front()->placed().vertices,
                            [](const Vertex& vertex) { return vertex.drape > 0; })) {
        spare_shins(body, covered);
    }
    return covered;
}

}  // namespace

Figure::Figure() {
    head.shade({&ears.placed(), &eyes.placed(), &body.placed()}, 0.5);
    ears.shade({&head.placed()}, 0.55);
    body.shade({}, 0.3);
}

void Figure::add_targets(std::span<const TargetRecipe> targets, Controls& controls) {
    for (Piece* piece : pieces()) {
        for (const TargetRecipe& target : targets) {
            piece->add_target(target);
        }
    }
    list_all_on_head(targets);
    add_blink_correctives("blink_left", Trait::blink_left, targets, controls);
    add_blink_correctives("blink_right", Trait::blink_right, targets, controls);
}

/// Sliders are in the order of their targets on the first mesh that has them. With them all on the head, those of
/// the first release stay as they were, new ones follow, and a short code needs only one run.
void Figure::list_all_on_head(std::span<const TargetRecipe> targets) {
    std::vector<std::pair<std::ptrdiff_t, MorphTarget>> ranked;
    const auto all = pieces();
    for (const TargetRecipe& recipe : targets) {
        const auto first =
            std::ranges::find_if(all, [&](const Piece* piece) { return piece->moves_with(recipe.name); });
        const auto own = std::ranges::find(head.mesh.targets, recipe.name, &MorphTarget::name);
        ranked.emplace_back(recipe.later ? std::ssize(all) : first - all.begin(),
                            own == head.mesh.targets.end() ? MorphTarget{recipe.name} : *own);
    }
    std::ranges::stable_sort(ranked, {}, &std::pair<std::ptrdiff_t, MorphTarget>::first);
    head.mesh.targets.clear();
    for (auto& [rank, target] : ranked) {
        head.mesh.targets.push_back(std::move(target));
    }
}

/// Targets add, but shapes do not: a lid that shuts a plain eye falls short on a large one. Each corrective is the
/// difference between making two changes together and adding them.
void Figure::add_blink_correctives(const std::string& blink_name, Trait blink,
                                   std::span<const TargetRecipe> targets, Controls& controls) {
    const std::array lids{&head, &lashes};
    const std::array shut{head.shaped({{blink, 1}}), lashes.shaped({{blink, 1}})};
    const auto add = [&](const std::string& name, const Traits& together, const Traits& other, double blink_share,
                         std::vector<DriverCurve> curves) {
        bool needed = false;
        for (std::size_t lid = 0; lid < lids.size(); ++lid) {
            const std::span<const Vec> rest = lids[lid]->rest();
            std::vector<Vec> shape = lids[lid]->shaped(together);
            const std::vector<Vec> apart = lids[lid]->shaped(other);
            for (std::size_t i = 0; i < shape.size(); ++i) {
                shape[i] -= apart[i] - rest[i] + (shut[lid][i] - rest[i]) * blink_share;
            }
            needed |= lids[lid]->add_target(name, shape);
        }
        if (needed) {
            controls.driven.push_back({name, std::move(curves)});
        }
    };
    const std::vector<glm::vec2> linear{{0, 0}, {1, 1}};
    add(blink_name + "_halfway", {{blink, 0.5}}, {}, 0.5, {{blink_name, {{0, 0}, {0.5F, 1}, {1, 0}}}});
    const std::vector<DrivenTarget> driven = controls.driven;
    const double other_side = blink == Trait::blink_left ? -1 : 1;
    for (const TargetRecipe& target : targets) {
        if (target.name.starts_with("blink") || target.side == other_side || !lashes.moves_with(target.name)) {
            continue;
        }
        const auto own = std::ranges::find(driven, target.name, &DrivenTarget::target);
        add(blink_name + "_on_" + target.name, target.traits.plus({{blink, 1}}), target.traits, 1,
            {{blink_name, linear}, own == driven.end() ? DriverCurve{target.name, linear} : own->by[0]});
    }
}

std::vector<MeasurementControl> Figure::measurements() const {
    std::vector<MeasurementControl> girths;
    for (const auto& [name, height] :
         {std::pair("chest", chest_height), {"waist", waist_height}, {"hips", hip_height - 2}}) {
        std::vector<std::uint32_t> band;
        for (std::uint32_t vertex = 0; vertex < body.mesh.positions.size(); ++vertex) {
            if (const Vec point = body.modelled_at(vertex);
                std::abs(point.y - height) < 1.6 && std::abs(point.x) < (height > 115 ? 13 : 17)) {
                band.push_back(vertex);
            }
        }
        girths.push_back({name, MeasurementKind::girth, "Body", detail::girth_through(body.mesh.positions, band)});
    }
    return girths;
}

Piece Figure::make_piece(const Item& item) const {
    const std::string name = item.part + '-' + item.name;
    const auto seamed = [](Clay clay) {
        cut_seams(clay);
        return clay;
    };
    Piece piece = item.rebuild != nullptr ? Piece(name, item.layer, item.rebuild)
                                          : Piece(name, item.layer, seamed(item.build()));
    if (item.shade > 0) {
        piece.shade({&head.placed(), &body.placed()}, item.shade);
    }
    return piece;
}

PartChoice Figure::choice_for(const Item& item, std::span<const Piece* const> worn) const {
    PartChoice choice{.name = item.name, .label = item.label, .occupies = item.occupies};
    for (const Piece* piece : worn) {
        choice.nodes.push_back(piece->mesh.name);
    }
    if (const auto ranges = item.layer == Layer::figure && !worn.empty() ? detail::ranges_of(covered_by(body, worn))
                                                                         : std::vector<glm::uvec2>();
        !ranges.empty()) {
        choice.hides.push_back(
            {"Body", ranges, item.built_in ? 0 : static_cast<std::uint32_t>(body.mesh.positions.size())});
    }
    if (item.covers_ears) {
        choice.hides.push_back({"Ears"});
    }
    if ((item.covers_ears || item.layer == Layer::figure) && !item.built_in && item.part != "hat") {
        choice.hides.push_back({"Head", {{0, 0}}});  // One vertex hides no face, and says to leave the rest alone.
    }
    choice.hides_nothing =
        !item.built_in && choice.hides.empty() && item.layer != Layer::figure && item.part != "hat";

    const auto [masculine, feminine, child] = item.odds;
    if (masculine == feminine) {
        choice.odds = masculine;
    } else {
        const glm::vec2 between = item.part == "facial_hair" ? glm::vec2(-0.45F, -0.2F) : glm::vec2(-0.3F, 0.1F);
        choice.odds_by.push_back({"gender", {{between.x, masculine}, {between.y, feminine}}});
    }
    if (child != 1) {
        choice.odds_by.push_back({"childhood", {{0, 1}, {0.15F, child}}});
    }
    return choice;
}

}  // namespace likeness::character
