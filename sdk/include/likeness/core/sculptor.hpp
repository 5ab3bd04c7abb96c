#pragma once

#include <likeness/core/editor.hpp>
#include <likeness/core/model.hpp>
#include <likeness/core/pose.hpp>
#include <likeness/core/result.hpp>

#include <glm/vec3.hpp>

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

namespace likeness {

/// In the scene's space.
struct Ray {
    glm::vec3 origin{0};
    glm::vec3 direction{0, 0, -1};
};

/// Shapes a character by dragging its surface. Call grab() as the cursor hovers, then drag() while a button is
/// held. It respects the editor's locks, ranges and linked sides, and leaves expressions alone.
/// One thread at a time.
class Sculptor {
public:
    explicit Sculptor(Model model);
    Sculptor(Sculptor&& other) noexcept;
    Sculptor& operator=(Sculptor&& other) noexcept;
    Sculptor(const Sculptor&) = delete;
    Sculptor& operator=(const Sculptor&) = delete;
    ~Sculptor();

    /// Takes hold of the first visible point on the ray, and chooses the few sliders that move it most locally.
    /// False if the ray misses, or no slider moves that point. The editor's appearance is of this model.
    bool grab(const Editor& editor, const Ray& ray);
    /// The same, on the surface as `pose` carries it; false for a pose of another skeleton. It skins the meshes
    /// whenever the pose is new. Stop the clip while dragging, or the point will move from under the cursor.
    bool grab_posed(const Editor& editor, const Ray& ray, const Pose& pose);
    /// The grabbed sliders; none without a grab.
    [[nodiscard]] std::span<const std::string> parameters() const;
    /// Where the point was when it was grabbed.
    [[nodiscard]] glm::vec3 point() const;
    /// How much those sliders move each vertex of a node, from 0 to 1, for a highlight. Empty if not at all.
    [[nodiscard]] std::vector<float> influence(std::uint32_t node) const;

    /// Sets the sliders so that the point comes as near to the ray as they allow. It changes no other slider,
    /// and passes over any that has been locked since the grab.
    [[nodiscard]] Result<void> drag(Editor& editor, const Ray& ray) const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace likeness
