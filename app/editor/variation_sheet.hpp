#pragma once

#include "editor/dialogs.hpp"
#include "editor/variations.hpp"
#include "render/framing.hpp"
#include "render/gl_objects.hpp"

#include <memory>

namespace likeness::app {

/// A dialog of nine portraits to pick from.
class VariationSheet : public std::enable_shared_from_this<VariationSheet> {
public:
    struct Request {
        std::string title;
        std::uint64_t seed = 0;
        /// Gives `variation_count` looks. It may throw Refusal, like the next.
        std::function<std::vector<Appearance>(std::uint64_t seed)> make;
        std::function<void(const Appearance&, View, const GlTexture&)> photograph;
        std::function<bool(const Appearance&)> can_photograph;
        /// Draws what `make` depends on, and returns true once that has changed.
        std::function<bool()> draw_settings;
        std::function<void(const Appearance&)> use;
    };

    explicit VariationSheet(Request request) : request_(std::move(request)) {}
    /// Returns what to do, once it is finished.
    [[nodiscard]] std::optional<Action> draw();

private:
    /// One picture a frame, so that the dialog answers meanwhile.
    void develop_next();
    [[nodiscard]] std::optional<std::size_t> draw_portraits(float side);
    /// Returns true if it was cancelled.
    bool draw_controls();

    Request request_;
    std::vector<Appearance> looks_;
    std::array<GlTexture, variation_count> pictures_;
    std::size_t developed_ = 0;
    View view_ = View::face;
    std::string problem_;
    bool list_was_open_ = false;
};

}  // namespace likeness::app
