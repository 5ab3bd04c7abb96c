#pragma once

#include "character.hpp"
#include "editor/animator.hpp"
#include "editor/identity.hpp"
#include "render/scene.hpp"

#include <likeness/core/editor.hpp>

namespace likeness::app {

/// Notices when a model or its controls file is saved.
class FileWatch {
public:
    explicit FileWatch(const ModelArguments& model);
    /// True once after a change, when the files have then stayed the same from one call to the next.
    bool settled_change();

private:
    using Stamp = std::vector<std::pair<std::filesystem::file_time_type, std::uintmax_t>>;
    [[nodiscard]] Stamp stamp() const;
    std::vector<std::filesystem::path> files_;
    Stamp loaded_;
    Stamp last_seen_;
};

/// A model that has been read, and needs only a GL context.
struct OpenedModel {
    ModelArguments source;
    FileWatch watch;
    Character character;
    TextureImages images;
};

/// The open character. Throws Refusal.
struct Document {
    explicit Document(OpenedModel opened);

    [[nodiscard]] const Model& model() const { return loaded.model; }
    [[nodiscard]] Subject subject() const { return animator.subject(); }
    /// What Save writes to. Empty while there is none.
    [[nodiscard]] const std::filesystem::path& preset_path() const { return identities.current().file; }
    [[nodiscard]] Preset capture() const {
        return capture_preset(editor.appearance(), identities.current().presets);
    }
    /// Makes the look someone else's, who is kept in `file`, as one step of undo. Returns the warnings.
    std::vector<std::string> apply(const Preset& preset, const std::filesystem::path& file = {});
    void undo();
    void redo();
    /// Someone new, from the defaults. This one leaves alone whatever is locked.
    void reset_all();
    /// This one unlocks everything, and counts as saved.
    void start_afresh();
    /// Takes over the look, locks, motion and unsaved state of an earlier version of this model.
    std::vector<std::string> succeed(const Document& earlier);
    /// The same from a model that this one only adds to, so that nothing can be lost.
    void grow_from(const Document& smaller);
    /// False in a browser while an item of that look is on its way. Asking starts its download.
    [[nodiscard]] bool can_show(const Appearance& look) const;
    [[nodiscard]] bool can_show(std::string_view part, std::string_view choice) const;
    /// Brings the scene up to date, and returns true if it changed. `settled` is false during a drag.
    bool update_scene(bool settled = true);

    ModelArguments source;
    FileWatch watch;
    LoadedModel loaded;
    std::optional<LoadedModel> bare;  // Before its add-ons.
    InputFiles model_files;
    std::vector<LoadedModel> unkept_items;  // Add-ons that are in no folder, which a reload must put back.
    Editor editor;
    IdentityHistory identities;
    Animator animator;
    Scene scene;
    Sculptor sculptor;
    bool has_old_items = false;   // It has stand-ins for items that have since arrived.
    bool scene_is_rough = false;  // It was last brought up to date in a drag.
    bool scene_outdated = true;   // Set it after showing anything else in the scene.
};

}  // namespace likeness::app
