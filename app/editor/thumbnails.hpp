#pragma once

#include "editor/focus.hpp"
#include "platform/job.hpp"
#include "render/renderer.hpp"

#include <likeness/core/editor.hpp>
#include <likeness/ui/panel.hpp>

#include <chrono>

namespace likeness::app {

/// Pictures of one model's parts, layers and quick picks, each on the character as it is now. Items are fitted and
/// images decoded on another thread, so that a frame pays only for drawing a few.
class Thumbnails {
public:
    /// The renderer must outlive this.
    Thumbnails(Model model, Renderer& renderer);
    Thumbnails(const Thumbnails&) = delete;
    Thumbnails& operator=(const Thumbnails&) = delete;

    /// For each tile in view. The picture may be of an earlier look. It is 0 until one is drawn, and lasts at least
    /// until the update after next.
    [[nodiscard]] GLuint ask_for(const ThumbnailRequest& request);
    /// Call it once a frame, after the panel. Pictures that exist are redrawn only when the look has been still
    /// for a moment, and not while `dragging`. Returns true while it needs more frames.
    bool update(const Editor& editor, bool dragging);

private:
    using Key = std::array<std::string, 5>;  // As a request has them.
    struct Picture {
        std::optional<GlTexture> texture;
        std::optional<Appearance> look;  // That it shows, or failed to.
        std::uint64_t revision = 0;      // Of the editor, when it was last known to be right.
    };
    struct Shot {
        Key key;
        Appearance look;
        std::uint64_t revision = 0;
        EffectiveWeights weights;
        std::optional<Camera> camera;  // None for an icon, and for what cannot be shown.
        Pixels icon;
    };

    /// Runs on the other thread, which has the scene to itself until the result is taken. Returns as many as it
    /// had time for.
    std::vector<Shot> prepare(std::vector<Shot> shots);
    void develop(const Shot& shot);
    [[nodiscard]] std::vector<Shot> wanted_shots(const Editor& editor, bool settled);

    Renderer* renderer_;
    Scene scene_;  // Its own, with small textures, so that the view keeps its pose and its paint.
    std::map<Key, Picture> pictures_;
    std::vector<Key> in_view_;
    std::uint64_t revision_ = 0;
    std::chrono::steady_clock::time_point changed_at_;
    Job<std::vector<Shot>> job_;  // Last, so that it ends before what it uses.
};

}  // namespace likeness::app
