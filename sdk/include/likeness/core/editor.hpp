#pragma once

#include <likeness/core/appearance.hpp>
#include <likeness/core/result.hpp>
#include <likeness/core/variation.hpp>

#include <cstdint>
#include <deque>
#include <string_view>

namespace likeness {

/// An appearance being edited, with undo, locks and linked sides. It draws nothing. One thread at a time.
class Editor {
public:
    explicit Editor(Appearance start = {});

    [[nodiscard]] const Appearance& appearance() const { return current_; }
    /// What to draw: the appearance, or while comparing, the one that editing started from.
    [[nodiscard]] const Appearance& shown() const { return comparing_ ? start_ : current_; }
    /// Grows whenever shown() changes.
    [[nodiscard]] std::uint64_t revision() const { return revision_; }
    void set_comparing(bool comparing);

    // Each change is one step of undo. A locked name is refused, and a locked member of a sum stays put.

    /// Also sets the mirror twin, while sides are linked and the twin is not locked.
    [[nodiscard]] Result<void> set(std::string_view parameter, float value);
    [[nodiscard]] Result<void> set_weight(std::string_view target, float weight);
    [[nodiscard]] Result<void> set_color(std::string_view slot, Color color);
    /// Also moves each unlocked colour that `follows` this one or is the `same_as` it, if it still matches.
    [[nodiscard]] Result<void> pick_color(std::string_view slot, Color color);
    /// Refuses a choice that would take off a locked part.
    [[nodiscard]] Result<void> set_part(std::string_view slot, std::string_view choice);
    [[nodiscard]] Result<void> reset(std::string_view parameter);
    /// These two pass over whatever is locked.
    void reset_group(std::string_view group);
    void reset_all();
    /// Takes a whole look of the same model, as from a preset, a randomiser or a solver. Locks do not apply.
    void replace(Appearance look);

    /// Moves to a model that has more, as from Model::with, and keeps the look, the locks and every step of undo.
    void carry_over_to(const Appearance& defaults);

    /// Until end_gesture(), changes join in one step of undo, as a drag should.
    void begin_gesture();
    void end_gesture();
    /// The last 1,000 steps are kept.
    [[nodiscard]] bool can_undo() const { return !undo_.empty(); }
    [[nodiscard]] bool can_redo() const { return !redo_.empty(); }
    void undo();
    void redo();

    [[nodiscard]] const Locks& locks() const { return locks_; }
    void set_locked(std::string_view name, bool locked);
    /// On at first. Expressions are never linked, so that one eye can wink.
    [[nodiscard]] bool sides_linked() const { return sides_linked_; }
    void set_sides_linked(bool linked) { sides_linked_ = linked; }

    /// True while the appearance differs from the last one marked as saved, or else from the start.
    [[nodiscard]] bool has_unsaved_changes() const { return !current_.same_values(saved_); }
    void mark_saved() { saved_ = current_; }

private:
    template <class Change>
    [[nodiscard]] Result<void> change(std::string_view name, Change apply);
    template <class Change>
    [[nodiscard]] Result<void> change_both_sides(std::string_view parameter, Change apply);
    void travel(std::deque<Appearance>& from, std::deque<Appearance>& to);

    Appearance current_;
    Appearance start_;
    Appearance saved_;
    Appearance scratch_;
    std::deque<Appearance> undo_;
    std::deque<Appearance> redo_;
    Locks locks_;
    std::uint64_t revision_ = 1;
    bool in_gesture_ = false;
    bool gesture_recorded_ = false;
    bool sides_linked_ = true;
    bool comparing_ = false;
};

}  // namespace likeness
