#include "core/check/pieces.hpp"
#include "core/geometry/mesh_math.hpp"
#include "core/support/quoting.hpp"
#include "core/support/text.hpp"

#include <map>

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
        std::map<std::pair<std::uint32_t, std::uint32_t>, int> edges;
        for (std::size_t i = 0; i < piece.triangles.size(); ++i) {
            ++edges[std::minmax(piece.triangles[i], piece.triangles[i - i % 3 + (i + 1) % 3])];
        }
        std::vector<bool> open(piece.positions.size());
        for (const auto& [edge, uses] : edges) {
            open[edge.first] = open[edge.first] || uses == 1;
            open[edge.second] = open[edge.second] || uses == 1;
        }
        // Before any weights, since a default weight may already have torn it.
        const std::vector<glm::vec3> base = piece.shaped(std::vector<float>(piece.weights.size()));
        for (std::uint32_t vertex = 0; vertex < open.size(); ++vertex) {
            if (open[vertex]) {
                places.push_back(glm::round(base[vertex] / (subject.size * same_place)));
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
    for (const Extreme& extreme : subject.extremes) {
        std::vector<std::vector<glm::vec3>> shapes;
        shapes.reserve(subject.pieces.size());
        for (const Piece& piece : subject.pieces) {
            shapes.push_back(piece.shaped(extreme.weights.of_node(piece.node).weights));
        }
        std::map<std::pair<std::uint32_t, std::uint32_t>, float> widest;
        for (const auto& [a, b] : seams) {
            const float before = glm::distance(subject.pieces[a.piece].positions[a.vertex],
                                               subject.pieces[b.piece].positions[b.vertex]);
            if (const float gap = glm::distance(shapes[a.piece][a.vertex], shapes[b.piece][b.vertex]);
                gap - before > subject.size * widest_unseen_gap) {
                widest[{a.piece, b.piece}] = std::max(widest[{a.piece, b.piece}], gap);
            }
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
