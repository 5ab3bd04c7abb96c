#include "core/check/pieces.hpp"
#include "core/geometry/mesh_math.hpp"
#include "core/geometry/triangle_index.hpp"
#include "core/model/model_storage.hpp"
#include "core/names/words.hpp"
#include "core/support/quoting.hpp"

#include <map>

// Checks of one mesh lying on another. Lengths are shares of the model's size.
namespace likeness::detail {

namespace {

constexpr float resting_gap = 0.006F;
constexpr float visible_motion = 0.0015F;
constexpr float loosest_cloth = 0.025F;
constexpr float visible_depth = 0.0005F;

bool is_named(const Piece& piece, std::string_view list) {
    const std::vector<Word> words = split_words(piece.name);
    return std::any_of(words.begin(), words.end(), [&](const Word& word) { return is_listed(list, word.text); });
}

/// What others are worn over: the meshes that are named as skin, or else the largest that is not a part.
std::vector<const Piece*> skin_pieces(const CheckSubject& subject) {
    std::vector<const Piece*> skin;
    const Piece* largest = nullptr;
    for (const Piece& piece : subject.pieces) {
        if (piece.part != no_index) {
            continue;
        }
        if (is_named(piece, "body skin head face") && !is_named(piece, "suit hair gear")) {
            skin.push_back(&piece);
        }
        largest = largest == nullptr || piece.positions.size() > largest->positions.size() ? &piece : largest;
    }
    return skin.empty() && largest != nullptr ? std::vector{largest} : skin;
}

template <class Visit>
void for_each_layer(const CheckSubject& subject, Visit visit) {
    const std::vector<const Piece*> skins = skin_pieces(subject);
    for (const Piece& outer : subject.pieces) {
        for (const Piece* skin : skins) {
            if (std::find(skins.begin(), skins.end(), &outer) == skins.end() &&
                outer.is_seen_with(subject.model, *skin)) {
                visit(*skin, outer);
            }
        }
    }
}

/// How far a point is outside the surface, at its nearest point.
float height_above(const glm::vec3& point, const SurfacePoint& nearest, std::span<const glm::vec3> positions,
                   std::span<const glm::vec3> normals) {
    return glm::dot(point - nearest.blend(positions), unit_or(nearest.blend(normals), {}));
}

/// A garment's surface, and where it ends.
struct Cloth {
    explicit Cloth(const Piece& piece) {
        const std::vector<std::uint32_t> places = first_at_each_place(piece.positions);
        for (const std::uint32_t vertex : piece.triangles) {
            triangles.push_back(places[vertex]);
        }
        on_hem = on_open_edges(triangles, places.size());
    }

    [[nodiscard]] bool spans(const SurfacePoint& point) const {
        return point.triangle != no_index && !on_hem[point.corners.x] && !on_hem[point.corners.y] &&
               !on_hem[point.corners.z];
    }

    std::vector<std::uint32_t> triangles;  // Welded, so that a UV seam is no hem.
    std::vector<bool> on_hem;
};

/// The drawn skin vertices that lie under the cloth, clear of its edge, each with the point above it.
using SkinUnderCloth = std::vector<std::pair<std::uint32_t, SurfacePoint>>;

SkinUnderCloth find_covered_skin(const CheckSubject& subject, const Piece& skin, const Piece& outer,
                                 const Cloth& cloth) {
    const std::vector<std::uint32_t> drawn =
        triangles_of(*skin.mesh, covered_vertices(subject.model, outer.wearing, skin.node));
    const TriangleIndex index(outer.positions, cloth.triangles);
    const std::vector<glm::vec3> normals = smooth_normals(outer.positions, cloth.triangles);
    const std::vector<glm::vec3> skin_normals = smooth_normals(skin.positions, skin.triangles);
    std::map<std::uint32_t, SurfacePoint> above;
    std::vector<bool> bare(skin.positions.size());
    for (const std::uint32_t vertex : drawn) {
        if (const auto [entry, fresh] = above.try_emplace(vertex); fresh) {
            const SurfacePoint& point = entry->second =
                index.nearest(skin.positions[vertex], subject.size * loosest_cloth);
            bare[vertex] = !cloth.spans(point) ||
                           height_above(skin.positions[vertex], point, outer.positions, normals) > 0 ||
                           glm::dot(point.blend(normals), skin_normals[vertex]) < 0.5F;
        }
    }
    // Skin next to bare skin may slide out from under a hem without piercing anything.
    for (std::size_t first = 0; first < drawn.size(); first += 3) {
        const auto face = std::span(drawn).subspan(first, 3);
        if (!bare[face[0]] && !bare[face[1]] && !bare[face[2]]) {
            continue;
        }
        for (const std::uint32_t vertex : face) {
            above.erase(vertex);
        }
    }
    return {above.begin(), above.end()};
}

void list_at_corners(const SurfacePoint& point, std::uint32_t item, ItemsByVertex& by_vertex) {
    for (const std::uint32_t corner : {point.corners.x, point.corners.y, point.corners.z}) {
        by_vertex[corner].push_back(item);
    }
}

struct Piercing {
    std::size_t count = 0;
    float deepest = 0;
};

/// Skin that a bent limb presses against cloth or other skin is out of sight, and does not count.
Piercing pierced_at(const Moment& moment, const CheckSubject& subject, const Piece& skin, const Piece& outer,
                    const Cloth& cloth, const SkinUnderCloth& covered) {
    const std::vector<glm::vec3> body = Placement(subject.model, moment.pose, skin.node).positions(skin.weights);
    const std::vector<glm::vec3> worn = Placement(subject.model, moment.pose, outer.node).positions(outer.weights);
    const std::vector<glm::vec3> normals = smooth_normals(worn, cloth.triangles);
    const float least = subject.size * visible_depth;
    const float reach = subject.size * loosest_cloth;
    std::optional<TriangleIndex> on_cloth;
    std::optional<TriangleIndex> on_skin;
    Piercing piercing;
    for (const auto& [vertex, was_above] : covered) {
        if (height_above(body[vertex], was_above, worn, normals) <= 0) {
            continue;
        }
        if (!on_cloth) {
            on_cloth.emplace(worn, cloth.triangles);
            on_skin.emplace(body, skin.triangles);
        }
        const SurfacePoint point = on_cloth->nearest(body[vertex]);
        const glm::vec3 outward = unit_or(point.blend(normals), {0, 1, 0});
        const glm::vec3 lifted = body[vertex] + outward * least;
        if (const float height = height_above(body[vertex], point, worn, normals);
            cloth.spans(point) && height > least && !on_cloth->is_hit(lifted, outward, reach) &&
            !on_skin->is_hit(lifted, outward, reach)) {
            ++piercing.count;
            piercing.deepest = std::max(piercing.deepest, height);
        }
    }
    return piercing;
}

/// One finding, for the worst moment.
void check_in_motion(const CheckSubject& subject, const Piece& skin, const Piece& outer, const Cloth& cloth,
                     const SkinUnderCloth& covered, std::vector<Finding>& findings) {
    Piercing worst;
    const Moment* when = nullptr;
    for (const Moment& moment : subject.moments) {
        if (const Piercing piercing = pierced_at(moment, subject, skin, outer, cloth, covered);
            piercing.count > worst.count) {
            worst = piercing;
            when = &moment;
        }
    }
    if (when != nullptr) {
        findings.push_back(
            {FindingKind::skin_in_motion, when->clip, outer.name,
             cat("clip ", quote(when->clip), " at ", std::round(double{when->time} * 100) / 100, " s pushes ",
                 worst.count, " vertices of ", quote(skin.name), " through ", quote(outer.name), " by up to ",
                 millimetres(worst.deepest), "; give it the weights of the skin beneath it, or hide that skin")});
    }
}

void check_at_extremes(const CheckSubject& subject, const Piece& skin, const Piece& outer, const Cloth& cloth,
                       const SkinUnderCloth& covered, std::vector<Finding>& findings) {
    const std::vector<glm::vec3> rest_normals = smooth_normals(outer.positions, cloth.triangles);
    ItemsByVertex by_skin_vertex(skin.positions.size());
    ItemsByVertex by_cloth_vertex(outer.positions.size());
    for (std::uint32_t place = 0; place < covered.size(); ++place) {
        by_skin_vertex[covered[place].first].push_back(place);
        list_at_corners(covered[place].second, place, by_cloth_vertex);
    }
    ReshapedPiece reshaped_skin(skin);
    ReshapedPiece reshaped_cloth(outer);
    const auto body = reshaped_skin.positions();
    const auto worn = reshaped_cloth.positions();
    for (const Extreme& extreme : subject.extremes) {
        reshaped_skin.reshape(extreme);
        reshaped_cloth.reshape(extreme);
        std::vector<std::uint32_t> disturbed;
        gather_moved(reshaped_skin, by_skin_vertex, disturbed);
        gather_moved(reshaped_cloth, by_cloth_vertex, disturbed);
        std::optional<TriangleIndex> index;
        std::vector<glm::vec3> normals;
        std::size_t count = 0;
        float deepest = 0;
        for (const std::uint32_t place : disturbed) {
            const auto& [vertex, was_above] = covered[place];
            // The point that was above it screens cheaply; a search of the reshaped cloth decides.
            if (height_above(body[vertex], was_above, worn, rest_normals) <= 0) {
                continue;
            }
            if (!index) {
                index.emplace(worn, cloth.triangles);
                normals = smooth_normals(worn, cloth.triangles);
            }
            const SurfacePoint point = index->nearest(body[vertex]);
            if (const float height = height_above(body[vertex], point, worn, normals);
                cloth.spans(point) && height > subject.size * visible_depth) {
                ++count;
                deepest = std::max(deepest, height);
            }
        }
        if (count > 0) {
            findings.push_back(
                {FindingKind::skin_through, extreme.target, outer.name,
                 cat(quote(extreme.target), " (", extreme.setting, ") pushes ", count, " vertices of ",
                     quote(skin.name), " through ", quote(outer.name), " by up to ", millimetres(deepest),
                     "; give it that target with \"likeness conform\", or hide the skin beneath it")});
        }
    }
}

void check_following(const CheckSubject& subject, const Piece& skin, const Piece& outer,
                     std::vector<Finding>& findings) {
    const TriangleIndex index(skin.positions, skin.triangles);
    std::vector<SurfacePoint> contacts;
    ItemsByVertex contacts_at(skin.positions.size());
    for (const glm::vec3& position : outer.positions) {
        if (const SurfacePoint point = index.nearest(position, subject.size * resting_gap);
            point.triangle != no_index) {
            list_at_corners(point, static_cast<std::uint32_t>(contacts.size()), contacts_at);
            contacts.push_back(point);
        }
    }
    if (contacts.empty()) {
        return;
    }
    // Lids and lips are meant to slide over eyes and teeth.
    const bool inside = is_named(outer, "eye eyes eyeball teeth tongue");
    ReshapedPiece body(skin);
    ReshapedPiece resting(outer);
    const auto has_moved = [&](std::uint32_t vertex) {
        return resting.positions()[vertex] != outer.positions[vertex];
    };
    for (const Extreme& extreme : subject.extremes) {
        resting.reshape(extreme);
        if (std::ranges::any_of(resting.moved(), has_moved)) {
            continue;
        }
        body.reshape(extreme);
        std::vector<std::uint32_t> disturbed;
        gather_moved(body, contacts_at, disturbed);
        std::size_t moved = 0;
        float furthest = 0;
        for (const std::uint32_t contact : disturbed) {
            const float motion =
                glm::distance(contacts[contact].blend(body.positions()), contacts[contact].position);
            moved += motion > subject.size * visible_motion ? 1 : 0;
            furthest = std::max(furthest, motion);
        }
        if (moved * (inside ? 2 : 50) > contacts.size() && !(inside && extreme.expression)) {
            findings.push_back(
                {FindingKind::not_following, extreme.target, outer.name,
                 cat(quote(extreme.target), " moves ", quote(skin.name), " by up to ", millimetres(furthest),
                     " but not ", quote(outer.name),
                     ", which rests on it; give it that target too, for example with \"likeness conform\"")});
        }
    }
}

}  // namespace

void find_skin_through_clothes(const CheckSubject& subject, std::vector<Finding>& findings) {
    for_each_layer(subject, [&](const Piece& skin, const Piece& outer) {
        if (is_named(outer, "eye eyes eyeball teeth tongue lash lashes eyelashes brow brows eyebrow eyebrows")) {
            return;
        }
        const Cloth cloth(outer);
        if (const SkinUnderCloth covered = find_covered_skin(subject, skin, outer, cloth); !covered.empty()) {
            check_at_extremes(subject, skin, outer, cloth, covered, findings);
            check_in_motion(subject, skin, outer, cloth, covered, findings);
        }
    });
}

void find_meshes_left_behind(const CheckSubject& subject, std::vector<Finding>& findings) {
    for_each_layer(subject,
                   [&](const Piece& skin, const Piece& outer) { check_following(subject, skin, outer, findings); });
}

}  // namespace likeness::detail
