#include "preset/codes/short_code.hpp"

#include <algorithm>

namespace likeness::detail::short_code {
namespace {

class ShortReader {
public:
    ShortReader(std::span<const std::byte> bytes, const Appearance& appearance)
        : bits_(bytes),
          appearance_(appearance),
          parameters_(appearance.shapes().parameters()),
          names_(appearance) {}

    Preset read() {
        if (const std::uint32_t stated = bits_.take(version_bits); stated != version) {
            refuse(stated > version ? ErrorCode::unsupported : ErrorCode::malformed,
                   stated > version ? newer_code : "it is not a short code");
        }
        const auto digest = static_cast<std::uint16_t>(bits_.take(digest_bits));
        while (bits_.take_flag()) {
            read_run();
        }
        read_raw_weights();
        read_colors();
        read_parts();
        warn_of_changed_model(digest, appearance_, used_, unknown_, preset_);
        return std::move(preset_);
    }

private:
    /// The hash, and how many bits it has.
    std::pair<std::uint32_t, int> take_name(int short_bits) {
        const int count = bits_.take_flag() ? whole_hash_bits : short_bits;
        return {bits_.take(count), count};
    }

    std::optional<float> take_value(Grid grid) {
        const auto stored = static_cast<int>(bits_.take(grid.bits));
        if (stored == float_follows) {
            return std::bit_cast<float>(bits_.take(32));
        }
        return stored == at_default ? std::nullopt
                                    : std::optional(static_cast<float>(stored - grid.zero()) / grid.steps);
    }

    void set(std::size_t slider, bool flipped, float value) {
        const AppearanceParameter& parameter = parameters_[slider];
        const float pivot = parameter.negative.empty() ? parameter.min + parameter.max : 0;
        preset_.parameters.push_back({parameter.name, flipped ? pivot - value : value});
        used_.parameters_and_targets.insert(parameter.name);
    }

    /// By place, whether each slider has flipped since. Nothing unless the run has its old names, but for those
    /// under `formerly` and for one more that has gained its other half.
    [[nodiscard]] std::optional<std::vector<bool>> match_run(const SliderName& first, std::size_t count,
                                                             std::uint32_t digest) const {
        if (first.slider + count > parameters_.size()) {
            return std::nullopt;
        }
        for (const bool renamed : {false, true}) {
            std::vector<bool> flips{first.flipped};
            std::vector<std::uint32_t> terms{0};
            std::uint32_t missing = digest;
            for (std::size_t place = 1; place < count; ++place) {
                const std::vector<SliderName>& others = names_.other_names[first.slider + place];
                const auto former = renamed ? std::ranges::find(others, true, &SliderName::stated) : others.end();
                flips.push_back(former != others.end() && former->flipped);
                terms.push_back(run_term(
                    former != others.end() ? former->hash : name_hash(key_of(parameters_[first.slider + place])),
                    place));
                missing -= terms.back();
            }
            if (low_bits(missing, digest_bits) == 0) {
                return flips;
            }
            for (std::size_t place = 1; place < count; ++place) {
                for (const SliderName& other : names_.other_names[first.slider + place]) {
                    if (low_bits(missing + terms[place] - run_term(other.hash, place), digest_bits) == 0) {
                        flips[place] = other.flipped;
                        return flips;
                    }
                }
            }
        }
        return std::nullopt;
    }

    void read_run() {
        const auto [hash, hash_bits] = take_name(short_hash_bits);
        const SliderName* first = names_.slider(hash, hash_bits);
        const bool single = bits_.take_flag();
        const std::size_t count = single ? 1 : bits_.take(count_bits) + 1;
        const std::uint32_t digest = single ? 0 : bits_.take(digest_bits);
        const auto flips = first == nullptr ? std::nullopt : match_run(*first, count, digest);
        const bool flagged = !single && bits_.take_flag();
        for (std::size_t place = 0; place < count; ++place) {
            if (flagged && !bits_.take_flag()) {
                continue;
            }
            const std::optional<float> value = take_value(single ? single_grid : run_grid);
            if (value && flips) {
                set(first->slider + place, (*flips)[place], *value);
            } else if (value) {
                ++unknown_;
            }
        }
    }

    void read_raw_weights() {
        const HashedNames targets(appearance_.shapes().weights().names());
        while (bits_.take_flag()) {
            const std::string* target = targets.find(bits_.take(whole_hash_bits));
            const auto weight = std::bit_cast<float>(bits_.take(32));
            if (target != nullptr) {
                preset_.weights.push_back({*target, weight});
                used_.parameters_and_targets.insert(*target);
            } else {
                ++unknown_;
            }
        }
    }

    void read_colors() {
        while (bits_.take_flag()) {
            const auto [hash, hash_bits] = take_name(body_color_bits);
            const auto level = [&] { return static_cast<std::uint8_t>(bits_.take(8)); };
            const Color color{level(), level(), level()};
            if (const ColorSlot* slot = names_.color(hash, hash_bits)) {
                preset_.colors.push_back({slot->name, color});
                used_.colors.insert(slot->name);
            } else {
                ++unknown_;
            }
        }
    }

    void read_parts() {
        while (bits_.take_flag()) {
            const auto [hash, hash_bits] = take_name(short_hash_bits);
            if (const TextValue* choice = names_.choice(hash, hash_bits)) {
                preset_.parts.push_back(*choice);
                used_.parts.insert(choice->name);
            } else {
                ++unknown_;
            }
        }
    }

    BitReader bits_;
    const Appearance& appearance_;
    std::span<const AppearanceParameter> parameters_;
    NameTables names_;
    NamesInCode used_;
    Preset preset_;
    std::size_t unknown_ = 0;
};

}  // namespace

Preset read(std::span<const std::byte> bytes, const Appearance& appearance) {
    return ShortReader(bytes, appearance).read();
}

}  // namespace likeness::detail::short_code
