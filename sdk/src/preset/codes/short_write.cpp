#include "core/sliders/target_table.hpp"
#include "core/support/access.hpp"
#include "preset/codes/short_code.hpp"

#include <algorithm>
#include <cmath>

namespace likeness::detail::short_code {
namespace {

/// Nothing where the grid would be too coarse, or would take the value out of the slider's range.
std::optional<int> steps_for(const AppearanceParameter& parameter, float value, Grid grid) {
    const float steps = std::round(value * grid.steps);
    const auto in_range = [&](float each) { return each >= parameter.min && each <= parameter.max; };
    const bool suits = std::abs(steps) < static_cast<float>(grid.zero() - at_default) &&
                       (parameter.max - parameter.min) * grid.steps >= 150 &&
                       in_range(steps / grid.steps) == in_range(value);
    return suits ? std::optional(static_cast<int>(steps)) : std::nullopt;
}

class ShortWriter {
public:
    explicit ShortWriter(const Appearance& appearance)
        : appearance_(appearance), shapes_(appearance.shapes()), names_(appearance) {}

    Bytes write() {
        bits_.put(version, version_bits);
        bits_.put(defaults_digest(appearance_), digest_bits);
        const auto parameters = shapes_.parameters();
        for (std::size_t first = 0, end = 0; first < parameters.size(); first = end) {
            const std::optional<NodeId> node = body_node_of(parameters[first]);
            for (end = first + 1; node && end < std::min(parameters.size(), first + longest_run) &&
                                  body_node_of(parameters[end]) == node;) {
                ++end;
            }
            put_run(first, end);
        }
        bits_.put_flag(false);
        put_raw_weights();
        put_colors();
        put_parts();
        return bits_.bytes();
    }

private:
    /// A mesh gains targets at its end, so its sliders keep their order. Macros and add-ons' sliders have none.
    [[nodiscard]] std::optional<NodeId> body_node_of(const AppearanceParameter& parameter) const {
        const auto bindings = shapes_.weights().bindings(parameter.positive);
        const bool of_body =
            !bindings.empty() && bindings[0].node < Access::targets(shapes_.weights())->first_added_node;
        return of_body ? std::optional(bindings[0].node) : std::nullopt;
    }

    /// Short, unless `finds_it` says that this would be taken for something else.
    template <class Finds>
    void put_name(const std::string& name, std::uint32_t hash, int short_bits, Finds finds_it) {
        const int count = bits_.put_flag(!finds_it(short_bits)) ? whole_hash_bits : short_bits;
        if (!finds_it(count)) {
            refuse(ErrorCode::unsupported, quote(name),
                   " has the same hash as another name; share a preset file instead");
        }
        bits_.put(hash, count);
    }

    /// Two opposite weights can overflow; they are then stored raw.
    [[nodiscard]] float value_of(const AppearanceParameter& parameter) const {
        const float value = *shapes_.get(parameter.name);
        return std::isfinite(value) ? value : parameter.default_value;
    }

    [[nodiscard]] bool is_changed(const AppearanceParameter& parameter, Grid grid) const {
        const float value = value_of(parameter);
        const std::optional<int> steps = steps_for(parameter, value, grid);
        if (value != parameter.default_value &&
            (!steps || static_cast<float>(*steps) / grid.steps != parameter.default_value)) {
            return true;
        }
        // Nodes that began at different weights may have been set to the first's.
        return std::ranges::any_of(
            std::array{&parameter.negative, &parameter.positive}, [&](const std::string* target) {
                const auto bindings = shapes_.weights().bindings(*target);
                return std::ranges::any_of(bindings, [&](const TargetBinding& binding) {
                    return binding.initial != bindings[0].initial &&
                           shapes_.weights().of_node(binding.node)[binding.index] != binding.initial;
                });
            });
    }

    void put_value(const AppearanceParameter& parameter, Grid grid) {
        const std::optional<int> steps = steps_for(parameter, value_of(parameter), grid);
        bits_.put(steps ? *steps + grid.zero() : float_follows, grid.bits);
        if (!steps) {
            bits_.put(std::bit_cast<std::uint32_t>(value_of(parameter)), 32);
        }
    }

    /// It ends at its last changed slider.
    void put_run(std::size_t first, std::size_t end) {
        auto run = shapes_.parameters().subspan(first, end - first);
        const bool single = !body_node_of(run[0]);
        const Grid grid = single ? single_grid : run_grid;
        while (!run.empty() && !is_changed(run.back(), grid)) {
            run = run.first(run.size() - 1);
        }
        if (run.empty()) {
            return;
        }
        bits_.put_flag(true);
        const std::uint32_t hash = name_hash(key_of(run[0]));
        put_name(run[0].name, hash, short_hash_bits,
                 [&](int count) { return names_.slider(hash, count)->slider == first; });
        if (bits_.put_flag(single)) {
            put_value(run[0], grid);
            return;
        }
        bits_.put(static_cast<std::uint32_t>(run.size() - 1), count_bits);
        std::uint32_t digest = 0;
        for (std::size_t place = 1; place < run.size(); ++place) {
            digest += run_term(name_hash(key_of(run[place])), place);
        }
        bits_.put(digest, digest_bits);
        const auto unchanged =
            std::ranges::count_if(run, [&](const auto& each) { return !is_changed(each, grid); });
        const bool flagged = bits_.put_flag(unchanged * grid.bits > std::ssize(run));
        for (const AppearanceParameter& parameter : run) {
            const bool changed = is_changed(parameter, grid);
            if (flagged ? bits_.put_flag(changed) : changed) {
                put_value(parameter, grid);
            } else if (!flagged) {
                bits_.put(at_default, grid.bits);
            }
        }
    }

    void put_raw_weights() {
        const HashedNames targets(shapes_.weights().names());
        for (const NamedValue& weight : capture_preset(appearance_).weights) {
            bits_.put_flag(true);
            bits_.put(targets.hash_of(weight.name), whole_hash_bits);
            bits_.put(std::bit_cast<std::uint32_t>(weight.value), 32);
        }
        bits_.put_flag(false);
    }

    void put_colors() {
        for (const ColorSlot& slot : appearance_.color_slots()) {
            if (is_in_code(appearance_, slot)) {
                bits_.put_flag(true);
                const std::uint32_t hash = name_hash(slot.name);
                put_name(slot.name, hash, body_color_bits,
                         [&](int count) { return names_.color(hash, count) == &slot; });
                const Color color = *appearance_.color(slot.name);
                for (const std::uint8_t level : {color.red, color.green, color.blue}) {
                    bits_.put(level, 8);
                }
            }
        }
        bits_.put_flag(false);
    }

    void put_parts() {
        for (const PartSlot& slot : appearance_.part_slots()) {
            if (const std::string& choice = (*appearance_.part(slot.name))->name; choice != slot.default_choice) {
                bits_.put_flag(true);
                const std::uint32_t hash = choice_hash(slot.name, choice);
                put_name(choice, hash, short_hash_bits, [&](int count) {
                    const TextValue& found = *names_.choice(hash, count);
                    return found.name == slot.name && found.text == choice;
                });
            }
        }
        bits_.put_flag(false);
    }

    const Appearance& appearance_;
    const MorphShapes& shapes_;
    NameTables names_;
    BitWriter bits_;
};

}  // namespace

Bytes write(const Appearance& appearance) {
    return ShortWriter(appearance).write();
}

}  // namespace likeness::detail::short_code
