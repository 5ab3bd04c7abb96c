#pragma once

#include <likeness/core/editor.hpp>
#include <likeness/preset/preset.hpp>

#include <deque>

namespace likeness::app {

/// Who the look in the editor is.
struct Identity {
    std::filesystem::path file;   // What Save writes to. Empty while there is none.
    std::vector<Preset> presets;  // Applied to the editor, and holding whatever this model cannot.
};

/// Keeps one person from being saved over another. Whatever replaces the whole look starts a new identity, and undo
/// and redo across that step bring back the one that belongs there.
class IdentityHistory {
public:
    IdentityHistory(Identity first, const Editor& editor);

    [[nodiscard]] Identity& current() { return people_[current_].identity; }
    [[nodiscard]] const Identity& current() const { return people_[current_].identity; }

    /// Call one of these after every change to the editor: this one if it made the look someone else's.
    void become(Identity next, const Editor& editor);
    void follow(const Editor& editor);
    /// Call it along with Editor::carry_over_to.
    void carry_over_to(const Appearance& defaults);

private:
    struct Person {
        Identity identity;
        Appearance first_look;
        Appearance last_look;  // Before the next person took over.
    };

    std::deque<Person> people_;
    std::size_t current_ = 0;
    Appearance seen_;
};

}  // namespace likeness::app
