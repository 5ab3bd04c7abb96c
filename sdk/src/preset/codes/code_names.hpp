#pragma once

#include <likeness/core/appearance.hpp>
#include <likeness/preset/preset.hpp>

#include "core/support/name_map.hpp"

// A share code holds hashes in place of names.
namespace likeness::detail {

inline constexpr std::string_view code_prefix = "lk1_";
inline constexpr std::string_view short_code_prefix = "lk2_";
inline constexpr std::string_view newer_code = "it is of a newer version than this release reads; update Likeness";

[[nodiscard]] std::uint32_t name_hash(std::string_view name);

class HashedNames {
public:
    explicit HashedNames(std::span<const std::string> names);

    /// Throws Refusal if another name has the same.
    [[nodiscard]] std::uint32_t hash_of(const std::string& name) const;
    /// Null if no name has the hash, or several do.
    [[nodiscard]] const std::string* find(std::uint32_t hash) const;

private:
    std::unordered_multimap<std::uint32_t, std::string> by_hash_;
};

struct ModelNames {
    explicit ModelNames(const Appearance& appearance);

    HashedNames targets;
    HashedNames parameters;
    HashedNames colors;
    HashedNames parts;
};

struct FormerTarget {
    std::string name;
    std::string now;
};

/// What a pair's targets were likely called while it had its former names. A code has no more than their hashes.
[[nodiscard]] std::vector<FormerTarget> former_targets(const AppearanceParameter& parameter);

/// Sixteen bits that stand for a model's defaults. Zero defaults add nothing, so a model may gain targets.
[[nodiscard]] std::uint16_t defaults_digest(const Appearance& appearance);

/// The sliders, colours and parts that a code sets, which its model must have had.
struct NamesInCode {
    NameSet parameters_and_targets;
    NameSet colors;
    NameSet parts;
};

/// Adds the warnings of a code that has `unknown` values for names that the model lacks, or whose digest is neither
/// this model's nor what that was before it renamed sliders or appended sliders, colours or parts.
void warn_of_changed_model(std::uint16_t digest, const Appearance& appearance, const NamesInCode& used,
                           std::size_t unknown, Preset& preset);

/// False for a colour that a reader would arrive at anyway.
[[nodiscard]] bool is_in_code(const Appearance& appearance, const ColorSlot& slot);

}  // namespace likeness::detail
