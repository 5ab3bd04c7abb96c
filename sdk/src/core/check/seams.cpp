#include "core/check/pieces.hpp"
#include "core/geometry/mesh_math.hpp"
#include "core/support/quoting.hpp"
#include "core/support/text.hpp"

#include <map>
#include <set>

namespace likeness::detail {

namespace {

constexpr float widest_unseen_gap = 1e-4F;  // Of the model's size, like the next.
constexpr float same_place = 2e-6F;

struct Corner {
    std::uint32_t piece = 0;
    std::uint32_t vertex = 0;
};

/// A seam is two open edges that lie along each other, in one mesh or in two.
std::vector<std::pair<Corner, Corner>> find_seams(const CheckSubject& subject) {
    std::vector<glm::vec3> places;
    std::vector<Corner> corners;
    for (std::uint32_t index = 0; index < subject.pieces.size(); ++index) {
        const Piece& piece = subject.pieces[index];
        const std::vector<bool> open = on_open_edges(piece.triangles, piece.positions.size());
        // Before any weights, since a default weight may already have torn it.
        ReshapedPiece base(piece);
        for (std::uint32_t target = 0; target < piece.weights.size(); ++target) {
            base.add({piece.weights_node, target, -piece.weights[target]});
        }
        for (std::uint32_t vertex = 0; vertex < open.size(); ++vertex) {
            if (open[vertex]) {
                places.push_back(glm::round(base.positions()[vertex] / (subject.size * same_place)));
                corners.push_back({index, vertex});
            }
        }
    }
    std::vector<std::pair<Corner, Corner>> seams;
    const std::vector<std::uint32_t> first = first_at_each_place(places);
    for (std::size_t i = 0; i < first.size(); ++i) {
        if (first[i] != i &&
            subject.pieces[corners[i].piece].is_seen_with(subject.model, subject.pieces[corners[first[i]].piece])) {
            seams.emplace_back(corners[first[i]], corners[i]);
        }
    }
    return seams;
}

}  // namespace

void find_torn_seams(const CheckSubject& subject, std::vector<Finding>& findings) {
    const auto seams = find_seams(subject);
    std::vector<ReshapedPiece> shapes;
    std::vector<ItemsByVertex> seams_at;
    std::map<std::uint32_t, std::vector<std::size_t>> pieces_of_node;
    for (const Piece& piece : subject.pieces) {
        pieces_of_node[piece.weights_node].push_back(shapes.size());
        shapes.emplace_back(piece);
        seams_at.emplace_back(piece.positions.size());
    }
    for (std::uint32_t seam = 0; seam < seams.size(); ++seam) {
        for (const Corner corner : {seams[seam].first, seams[seam].second}) {
            seams_at[corner.piece][corner.vertex].push_back(seam);
        }
    }
    for (const Extreme& extreme : subject.extremes) {
        std::set<std::size_t> reshaped;
        for (const WeightChange& change : extreme.changes) {
            for (const std::size_t piece : pieces_of_node[change.node]) {
                shapes[piece].add(change);
                reshaped.insert(piece);
            }
        }
        std::map<std::pair<std::uint32_t, std::uint32_t>, float> widest;
        for (const std::size_t piece : reshaped) {
            std::vector<std::uint32_t> strained;
            gather_moved(shapes[piece], seams_at[piece], strained);
            for (const std::uint32_t seam : strained) {
                const auto& [a, b] = seams[seam];
                const float before = glm::distance(subject.pieces[a.piece].positions[a.vertex],
                                                   subject.pieces[b.piece].positions[b.vertex]);
                if (const float gap =
                        glm::distance(shapes[a.piece].positions()[a.vertex], shapes[b.piece].positions()[b.vertex]);
                    gap - before > subject.size * widest_unseen_gap) {
                    widest[{a.piece, b.piece}] = std::max(widest[{a.piece, b.piece}], gap);
                }
            }
        }
        for (const std::size_t piece : reshaped) {
            shapes[piece].reset();
        }
        for (const auto& [pieces, gap] : widest) {
            const std::string& name = subject.pieces[pieces.first].name;
            const std::string place =
                pieces.first == pieces.second
                    ? cat("in ", quote(name))
                    : cat("between ", quote(name), " and ", quote(subject.pieces[pieces.second].name));
            findings.push_back({FindingKind::torn_seam, extreme.target, name,
                                cat(quote(extreme.target), " tears a seam ", place, " open by ", millimetres(gap),
                                    "; give both sides the same deltas, or exempt it if they are meant to part")});
        }
    }
}

}  // namespace likeness::detail
