#include <likeness/core/editor.hpp>

#include "core/sliders/appearance_slots.hpp"
#include "core/sliders/parameter_table.hpp"
#include "core/support/access.hpp"
#include "core/support/errors.hpp"

#include <algorithm>
#include <utility>

namespace likeness {
using namespace detail;

namespace {

/// Where a change to one member of a sum moved a locked one, the others make up for it instead. `also_held`, if it
/// names a parameter, keeps its new value too.
Result<void> restore_locked(const Locks& locks, const MorphShapes& before, MorphShapes& next,
                            std::string_view also_held = {}) {
    const auto moved = [&](const std::string& name) {
        return before.contains(name) && *before.get(name) != *next.get(name);
    };
    if (std::ranges::none_of(locks, moved)) {
        return {};
    }
    std::vector<NamedValue> held;
    const ParameterTable& table = Access::parameters(before);
    for (const auto& members : table.sums) {
        for (const std::uint32_t member : members) {
            if (const std::string& name = table.names[member]; locks.contains(name)) {
                held.push_back({name, *before.get(name)});
            }
        }
    }
    if (next.contains(also_held)) {
        held.push_back({std::string(also_held), *next.get(also_held)});
    }
    LIKENESS_TRY(next.set_all(held));
    const auto stuck = std::ranges::find_if(locks, moved);
    return stuck == locks.end() ? Result<void>{} : invalid(quote(*stuck), " is locked, and would have to move too");
}

/// Presets that were coloured by eye, or mixed, still match.
bool is_close(Color first, Color second) {
    constexpr int most_levels = 12;
    return std::max({std::abs(first.red - second.red), std::abs(first.green - second.green),
                     std::abs(first.blue - second.blue)}) <= most_levels;
}

}  // namespace

Editor::Editor(Appearance start) : current_(std::move(start)), start_(current_), saved_(current_) {}

void Editor::set_comparing(bool comparing) {
    revision_ += std::exchange(comparing_, comparing) == comparing ? 0 : 1;
}

/// Works on a copy, whose memory is reused, so that a drag does not allocate and a failure changes nothing.
template <class Change>
Result<void> Editor::change(std::string_view name, Change apply) {
    if (locks_.contains(name)) {
        return invalid(quote(name), " is locked");
    }
    scratch_ = current_;
    LIKENESS_TRY(apply(scratch_));
    if (scratch_.same_values(current_)) {
        return {};
    }
    if (!gesture_recorded_) {
        constexpr std::size_t most_steps = 1000;
        undo_.push_back(current_);
        if (undo_.size() > most_steps) {
            undo_.pop_front();
        }
        redo_.clear();
        gesture_recorded_ = in_gesture_;
    }
    std::swap(current_, scratch_);
    ++revision_;
    return {};
}

template <class Change>
Result<void> Editor::change_both_sides(std::string_view parameter, Change apply) {
    const AppearanceParameter* found = current_.shapes().find(parameter);
    return change(found == nullptr ? parameter : found->name, [&](Appearance& next) -> Result<void> {
        LIKENESS_TRY(apply(next.shapes(), parameter));
        const bool linked = sides_linked_ && !found->mirror.empty() && !found->expression && !found->lopsided;
        return linked && !locks_.contains(found->mirror) ? apply(next.shapes(), found->mirror) : Result<void>{};
    });
}

Result<void> Editor::set(std::string_view parameter, float value) {
    return change_both_sides(parameter, [&](MorphShapes& shapes, std::string_view name) -> Result<void> {
        LIKENESS_TRY(shapes.set(name, value));
        return restore_locked(locks_, current_.shapes(), shapes, name);
    });
}

Result<void> Editor::reset(std::string_view parameter) {
    return change_both_sides(parameter, [&](MorphShapes& shapes, std::string_view name) -> Result<void> {
        LIKENESS_TRY(shapes.reset(name));
        return restore_locked(locks_, current_.shapes(), shapes);
    });
}

Result<void> Editor::set_weight(std::string_view target, float weight) {
    std::string_view owner;
    for (const AppearanceParameter& parameter : current_.shapes().parameters()) {
        if (parameter.negative == target || parameter.positive == target) {
            owner = parameter.name;
        }
    }
    return change(owner, [&](Appearance& next) { return next.shapes().weights().set(target, weight); });
}

Result<void> Editor::set_color(std::string_view slot, Color color) {
    return change(slot, [&](Appearance& next) { return next.set_color(slot, color); });
}

Result<void> Editor::set_part(std::string_view slot, std::string_view choice) {
    return change(slot, [&](Appearance& next) -> Result<void> {
        LIKENESS_TRY(next.set_part(slot, choice));
        for (const PartSlot& other : next.part_slots()) {
            if (locks_.contains(other.name) && *next.part(other.name) != *current_.part(other.name)) {
                return invalid(quote(other.name), " is locked, and would have to change too");
            }
        }
        for (const auto& [name, color] : (*next.part(slot))->colors) {
            if (!locks_.contains(name)) {
                LIKENESS_TRY(next.set_color(name, color));
            }
        }
        return {};
    });
}

Result<void> Editor::pick_color(std::string_view slot, Color color) {
    return change(slot, [&](Appearance& next) -> Result<void> {
        LIKENESS_TRY(next.set_color(slot, color));
        const ColorSlot& leader = *std::ranges::find(next.color_slots(), slot, &ColorSlot::name);
        for (const ColorSlot& other : next.color_slots()) {
            const bool led = (other.follows == slot || other.same_as == slot) && !locks_.contains(other.name);
            if (led &&
                is_close(*current_.color(other.name), following_color(other, leader, *current_.color(slot)))) {
                LIKENESS_TRY(next.set_color(other.name, following_color(other, leader, color)));
            }
        }
        return {};
    });
}

void Editor::carry_over_to(const Appearance& defaults) {
    for (Appearance* look : {&current_, &start_, &saved_}) {
        *look = carry_over(*look, defaults);
    }
    for (std::deque<Appearance>* steps : {&undo_, &redo_}) {
        for (Appearance& look : *steps) {
            look = carry_over(look, defaults);
        }
    }
    ++revision_;
}

void Editor::reset_group(std::string_view group) {
    Appearance next = current_;
    for (const AppearanceParameter& parameter : current_.shapes().parameters()) {
        if (parameter.group == group && !locks_.contains(parameter.name)) {
            static_cast<void>(next.shapes().reset(parameter.name));
        }
    }
    static_cast<void>(restore_locked(locks_, current_.shapes(), next.shapes()));
    replace(std::move(next));
}

void Editor::reset_all() {
    Appearance next = current_;
    next.reset();
    std::vector<NamedValue> held;
    for (const std::string& name : locks_) {
        if (const auto value = current_.shapes().get(name)) {
            held.push_back({name, *value});
        }
        if (const auto color = current_.color(name)) {
            static_cast<void>(next.set_color(name, *color));
        }
        if (const auto part = current_.part(name)) {
            static_cast<void>(next.set_part(name, (*part)->name));
        }
    }
    static_cast<void>(next.shapes().set_all(held));
    replace(std::move(next));
}

void Editor::replace(Appearance look) {
    static_cast<void>(change("", [&](Appearance& next) {
        next = std::move(look);
        return Result<void>{};
    }));
}

void Editor::begin_gesture() {
    in_gesture_ = true;
}

void Editor::end_gesture() {
    // A drag that came back to where it began leaves nothing to undo.
    if (gesture_recorded_ && undo_.back().same_values(current_)) {
        undo_.pop_back();
    }
    in_gesture_ = false;
    gesture_recorded_ = false;
}

void Editor::travel(std::deque<Appearance>& from, std::deque<Appearance>& to) {
    end_gesture();
    if (!from.empty()) {
        to.push_back(std::exchange(current_, std::move(from.back())));
        from.pop_back();
        ++revision_;
    }
}

void Editor::undo() {
    travel(undo_, redo_);
}

void Editor::redo() {
    travel(redo_, undo_);
}

void Editor::set_locked(std::string_view name, bool locked) {
    if (const AppearanceParameter* parameter = current_.shapes().find(name)) {
        name = parameter->name;
    }
    if (!locked) {
        locks_.erase(std::string(name));
    } else if (!name.empty()) {
        locks_.emplace(name);
    }
}

}  // namespace likeness
