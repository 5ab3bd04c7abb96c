#include "editor/identity.hpp"

namespace likeness::app {

IdentityHistory::IdentityHistory(Identity first, const Editor& editor) : seen_(editor.appearance()) {
    people_.push_back({std::move(first), seen_, seen_});
}

void IdentityHistory::become(Identity next, const Editor& editor) {
    const Appearance& look = editor.appearance();
    if (look.same_values(seen_)) {
        // The editor made no step of undo that could lead back.
        current() = std::move(next);
        return;
    }
    people_.resize(current_ + 1);
    people_.back().last_look = seen_;
    people_.push_back({std::move(next), look, look});
    constexpr std::size_t most_steps_of_undo = 1000;
    if (people_.size() > most_steps_of_undo + 1) {
        people_.pop_front();
    }
    current_ = people_.size() - 1;
    seen_ = look;
}

void IdentityHistory::carry_over_to(const Appearance& defaults) {
    seen_ = carry_over(seen_, defaults);
    for (Person& person : people_) {
        person.first_look = carry_over(person.first_look, defaults);
        person.last_look = carry_over(person.last_look, defaults);
    }
}

void IdentityHistory::follow(const Editor& editor) {
    const Appearance& look = editor.appearance();
    if (look.same_values(seen_)) {
        return;
    }
    // The editor does not say which way it went, so a crossing is known by the looks on its two sides. A drag can
    // join several people in one step.
    const bool was_at_start = seen_.same_values(people_[current_].first_look);
    const bool was_at_end = seen_.same_values(people_[current_].last_look);
    seen_ = look;
    if (was_at_start && editor.can_redo()) {
        for (std::size_t earlier = current_; earlier > 0; --earlier) {
            if (look.same_values(people_[earlier - 1].last_look)) {
                current_ = earlier - 1;
                return;
            }
        }
    }
    if (was_at_end) {
        for (std::size_t later = current_ + 1; later < people_.size(); ++later) {
            if (look.same_values(people_[later].first_look)) {
                current_ = later;
                return;
            }
        }
    }
    if (!editor.can_redo()) {
        people_.resize(current_ + 1);
    }
}

}  // namespace likeness::app
