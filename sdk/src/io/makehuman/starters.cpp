#include "io/makehuman/starters.hpp"

#include <likeness/core/variation.hpp>

#include "core/support/numbers.hpp"
#include "core/support/refusal.hpp"

#include <algorithm>

namespace likeness::detail::makehuman {
namespace {

struct Starter {
    const char* name;
    std::uint64_t face;  // The seed of the sliders that are not listed.
    const char* sliders;
    const char* colors;
    const char* parts;  // A later choice wins, if the wardrobe has it whole.
};

constexpr auto starters = std::to_array<Starter>({
    {"Adaeze", 3, "Gender=0 Age=0.53 African=1 Weight=0.6 Height=0.56 HeavyBuild=0",
     "skin=7c4d33 eyes=3a2416 hair=1c1817 eyebrows=171312 top=c28a3c bottom=2a2c33 lipstick=7a3644",
     "hair=afro eyebrows=arched makeup=light top=tee bottom=skirt skin=young_african_female"},
    {"Anders", 5, "Gender=1 Age=0.6 Caucasian=1 Muscle=0.65 Weight=0.6 Height=0.57 HeavyBuild=0",
     "skin=e8bfa4 eyes=5c84a6 hair=c4965a eyebrows=7d6140 top=4f6142 bottom=3c4f70",
     "hair=tousled facial_hair=stubble top=jumper"},
    {"Hana", 8, "Gender=0 Age=0.5 Asian=1 Weight=0.45 Height=0.56 HeavyBuild=0",
     "skin=e3b391 eyes=3a2416 hair=1c1817 eyebrows=171312 top=b5655a bottom=56708f lipstick=c4626f",
     "hair=shoulder_length hair=bob02 eyebrows=fine makeup=light top=striped_top"},
    {"Joaquin", 13, "Gender=1 Age=0.7 Caucasian=0.55 Asian=0.3 African=0.15 Weight=0.85 Height=0.5 HeavyBuild=0.55",
     "skin=c68d66 eyes=5e3a20 hair=3b2a20 eyebrows=2e2019 top=8c3b42 bottom=a08d6c",
     "hair=receding eyebrows=thick facial_hair=moustache top=check_shirt"},
    {"Kwame", 21, "Gender=1 Age=0.54 African=1 Muscle=0.75 Weight=0.6 Height=0.56 HeavyBuild=0",
     "skin=6d432c eyes=3a2416 hair=1c1817 eyebrows=171312 top=e6e3dc bottom=55584a",
     "hair=cropped facial_hair=goatee top=tee skin=young_african_male"},
    {"Maeve", 34, "Gender=0 Age=0.55 Caucasian=1 Weight=0.65 Height=0.54 HeavyBuild=0.15 freckles=0.8",
     "skin=f0cdb8 eyes=6f7a4a hair=8f4424 eyebrows=6b361f top=3f7f84 bottom=3c4f70",
     "hair=shoulder_length top=jumper"},
    {"Rosa", 55, "Gender=0 Age=0.88 Caucasian=0.7 Asian=0.15 African=0.15 Weight=0.8 Height=0.52 HeavyBuild=0.35",
     "skin=d6a67e eyes=86612e hair=d2cfca eyebrows=918d88 top=7a6c9e bottom=6b6d73 lipstick=b8665e",
     "hair=bun eyebrows=fine makeup=lipstick top=jumper bottom=skirt"},
    {"Takeshi", 89, "Gender=1 Age=0.8 Asian=1 Weight=0.55 Height=0.56 HeavyBuild=0",
     "skin=d6a67e eyes=3a2416 hair=8e8b88 eyebrows=5e5a57 top=24304a bottom=6b6d73",
     "hair=side_parted top=jumper outfit=male_elegantsuit01 shoes=shoes03"},
});

std::vector<TextValue> settings_in(std::string_view text) {
    std::vector<TextValue> settings;
    for (const std::string_view setting : split(text, " ")) {
        const auto sides = split(setting, "=");
        settings.push_back({std::string(sides[0]), std::string(sides[1])});
    }
    return settings;
}

Preset preset_of(const Starter& starter, const Appearance& defaults) {
    Appearance look = defaults;
    look.shapes() = require(randomize(defaults, {.seed = starter.face, .strength = 0.8F})).shapes();
    std::vector<NamedValue> values{{"African", 0}, {"Asian", 0}, {"Caucasian", 0}, {"freckles", 0}};
    for (const auto& [name, text] : settings_in(starter.sliders)) {
        std::erase_if(values, [&wanted = name](const NamedValue& value) { return value.name == wanted; });
        if (look.shapes().contains(name)) {
            values.push_back({name, static_cast<float>(*parse_number(text))});
        }
    }
    require(look.shapes().set_all(values));
    for (const auto& [name, text] : settings_in(starter.colors)) {
        require(look.set_color(name, require(parse_color(text))));
    }
    for (const auto& [name, text] : settings_in(starter.parts)) {
        Appearance tried = look;
        if (tried.set_part(name, text) && (*tried.part(name))->odds > 0) {
            look = std::move(tried);
        }
    }
    Preset preset = capture_preset(look);
    preset.name = starter.name;
    return preset;
}

}  // namespace

std::vector<Preset> starter_presets(const Appearance& defaults) {
    std::vector<Preset> presets(starters.size());
    std::ranges::transform(starters, presets.begin(),
                           [&](const Starter& starter) { return preset_of(starter, defaults); });
    return presets;
}

}  // namespace likeness::detail::makehuman
