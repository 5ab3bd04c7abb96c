#include <likeness/core/fit.hpp>
#include <likeness/preset/share_code.hpp>

#include "cli/commands.hpp"
#include "core/support/glob.hpp"
#include "core/support/refusal.hpp"
#include "preset/files/files.hpp"

#include <algorithm>
#include <cmath>
#include <iostream>

namespace likeness::app {
using namespace detail;
namespace fs = std::filesystem;

namespace {

void write_preset(const std::string& file, const Preset& preset) {
    write_result(file, bytes_of(require(format_preset(preset))));
}

Locks find_locks(const Appearance& appearance, std::span<const std::string> globs) {
    Locks locks;
    for (const std::string& glob : globs) {
        bool matched = false;
        const auto lock_if = [&](const std::string& name, std::initializer_list<std::string_view> aliases) {
            if (std::any_of(aliases.begin(), aliases.end(),
                            [&](std::string_view alias) { return !alias.empty() && matches_glob(glob, alias); })) {
                locks.insert(name);
                matched = true;
            }
        };
        for (const AppearanceParameter& parameter : appearance.shapes().parameters()) {
            lock_if(parameter.name, {parameter.name, parameter.negative, parameter.positive});
        }
        for (const auto& slots : {names_of(appearance.color_slots()), names_of(appearance.part_slots())}) {
            for (const std::string& name : slots) {
                lock_if(name, {name});
            }
        }
        if (!matched) {
            require(within("--lock", appearance.shapes().handle(glob)));
            locks.insert(appearance.shapes().find(glob)->name);
        }
    }
    return locks;
}

std::string group_named(const MorphShapes& shapes, const std::string& typed) {
    for (const AppearanceParameter& parameter : shapes.parameters()) {
        if (lowercase(parameter.group) == lowercase(typed)) {
            return parameter.group;
        }
    }
    return typed;
}

std::string fixed_point(float value, int digits) {
    std::array<char, 64> text{};
    return {text.data(),
            std::to_chars(text.data(), text.data() + text.size(), value, std::chars_format::fixed, digits).ptr};
}

Appearance fit_to_measurements(const Arguments& arguments, const Character& character, const Locks& locks) {
    std::vector<Measurement> goals;
    for (const std::string& text : arguments.measures) {
        const NamedValue goal = parse_assignment("--measure", text);
        goals.push_back({goal.name, goal.value});
    }
    MeasurementFit fit =
        require(within("--measure", fit_measurements(character.loaded.model, character.appearance, goals, locks)));
    std::string achieved;
    for (const Measurement& measurement : fit.achieved) {
        achieved += cat(achieved.empty() ? "" : ", ", printable(measurement.name), ' ',
                        fixed_point(measurement.meters, 3), " m");
    }
    if (!fit.reached) {
        refuse(ErrorCode::invalid_argument,
               "--measure: that is out of reach; the nearest that the sliders come is ", achieved);
    }
    std::cerr << "likeness: reached " << achieved << '\n';
    return std::move(fit.appearance);
}

Appearance fit_to_mesh(const Arguments& arguments, const Character& character, const Locks& locks) {
    const Character goal = open_character({arguments.fit_to, "", arguments.model.allow_outside_files});
    ShapeFit fit =
        require(within(printable(arguments.fit_to),
                       fit_shape(character.loaded.model, character.appearance, goal.loaded.model, locks)));
    const std::string left = fixed_point(100 * fit.remaining, 1) + "% of the difference is left";
    constexpr float close_fit = 0.05F;
    if (fit.remaining > close_fit) {
        warn(std::array{"that shape is out of the sliders' reach: " + left});
    } else {
        std::cerr << "likeness: " << left << '\n';
    }
    return std::move(fit.appearance);
}

}  // namespace

int run_preset(const Arguments& arguments) {
    const Character character = open_and_warn(arguments);
    if (arguments.code) {
        print(require(make_share_code(character.appearance)) + '\n');
    } else {
        write_preset(arguments.output, capture_preset(character.appearance, character.presets));
    }
    return 0;
}

int run_random(const Arguments& arguments) {
    const Character character = open_and_warn(arguments);
    RandomOptions options{arguments.seed, 0, arguments.strength,
                          group_named(character.appearance.shapes(), arguments.group),
                          find_locks(character.appearance, arguments.locks)};
    const fs::path folder = path_from_utf8(arguments.output);
    for (; options.index < arguments.count; ++options.index) {
        Preset preset = capture_preset(require(randomize(character.appearance, options)), character.presets);
        preset.name = cat("Random ", options.seed, '-', options.index);
        if (std::error_code error; !fs::create_directories(folder, error) && error) {
            refuse(ErrorCode::io, shown(folder), ": cannot make this folder: ", error.message());
        }
        const std::string number = cat(100'000 + options.index).substr(1);
        require(save_preset(folder / cat("random-", options.seed, '-', number, ".json"), preset));
    }
    return 0;
}

int run_mix(const Arguments& arguments) {
    const Character character = open_and_warn(arguments);
    double rest = 1;
    double sharing = 1;  // The state, and each preset with no --amount.
    std::vector<Character> others;
    for (const auto& [look, amount] : arguments.mix) {
        apply_look(others.emplace_back(Character{character.loaded, character.appearance}), look,
                   ApplyMode::replace);
        warn(others.back().warnings);
        rest -= amount.value_or(0);
        sharing += amount ? 0 : 1;
    }
    if (!(rest > -1e-5)) {
        refuse(ErrorCode::invalid_argument, "--amount: the shares add up to ", static_cast<float>(1 - rest),
               ", which is more than 1");
    }
    const auto even = static_cast<float>(rest < 1e-6 ? 0 : rest / sharing);
    std::vector<MixShare> shares{{&character.appearance, even}};
    for (std::size_t i = 0; i < others.size(); ++i) {
        shares.push_back({&others[i].appearance, arguments.mix[i].second.value_or(even)});
    }
    Preset preset = capture_preset(require(within("--amount", mix(shares))), character.presets);
    preset.name.clear();
    write_preset(arguments.output, preset);
    return 0;
}

int run_fit(const Arguments& arguments) {
    const Character character = open_and_warn(arguments);
    const Locks locks = find_locks(character.appearance, arguments.locks);
    const Appearance fitted = arguments.fit_to.empty() ? fit_to_measurements(arguments, character, locks)
                                                       : fit_to_mesh(arguments, character, locks);
    write_preset(arguments.output, capture_preset(fitted, character.presets));
    return 0;
}

}  // namespace likeness::app
