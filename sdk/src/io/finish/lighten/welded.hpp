#pragma once

#include "io/finish/plan.hpp"

#include <glm/geometric.hpp>

namespace likeness::detail::finishing {

/// A point on a triangle.
struct Spot {
    glm::uvec3 corners{0};
    glm::vec3 shares{1, 0, 0};

    template <class Values>
    [[nodiscard]] auto blend(const Values& values) const {
        return values[corners.x] * shares.x + values[corners.y] * shares.y + values[corners.z] * shares.z;
    }
    [[nodiscard]] std::uint32_t nearest_corner() const {
        return shares.x >= std::max(shares.y, shares.z) ? corners.x : corners[shares.y >= shares.z ? 1 : 2];
    }
};

/// The triangles round each place.
class Fans {
public:
    Fans(std::span<const std::uint32_t> triangles, const Indices& place);

    [[nodiscard]] std::span<const std::uint32_t> round(std::uint32_t place) const {
        return std::span(triangles_).subspan(starts_[place], starts_[place + 1] - starts_[place]);
    }

private:
    Indices starts_;
    Indices triangles_;
};

/// The draft as one surface, joined across seams, materials and meshes. Each list is by vertex.
struct Welded {
    /// It views both.
    Welded(const Plan& plan, const FinishedShape& shape);

    /// Spreads `distances` from the places where they are 0, along edges, as far as `limit`. If `sources` is set,
    /// it is spread too. Both are by place.
    void spread(std::vector<float>& distances, float limit, Indices* sources = nullptr) const;

    const Draft& draft;
    const std::vector<glm::vec3>& positions;
    float size = 0;                  // The longest side of its bounds.
    Indices place;                   // The first vertex at the same point.
    Indices island;                  // The first vertex that it is joined to.
    std::vector<glm::vec3> normals;  // Of the faces round its place. Zero where they lie back to back.
    std::vector<float> areas;        // A third of its own triangles'.
    std::vector<float> live_reach;   // The furthest that any live target moves it.
    Fans fans;
    std::vector<bool> reads_uvs;  // By material.
};

/// For each of `count` keys, which have no padding, the index of the first with the same bytes.
[[nodiscard]] Indices first_alike(const void* keys, std::size_t count, std::size_t key_size);

template <class Key>
[[nodiscard]] Indices first_alike(const std::vector<Key>& keys) {
    return first_alike(keys.data(), keys.size(), sizeof(Key));
}

}  // namespace likeness::detail::finishing
