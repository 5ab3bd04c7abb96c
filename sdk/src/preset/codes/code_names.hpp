#pragma once

#include <likeness/core/appearance.hpp>

#include "core/support/name_map.hpp"

// A share code holds hashes in place of names.
namespace likeness::detail {

inline constexpr std::string_view code_prefix = "lk1_";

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

/// True if `digest` is this model's, or was before it renamed sliders or appended sliders, colours or parts.
[[nodiscard]] bool is_past_digest(std::uint16_t digest, const Appearance& appearance, const NamesInCode& used);

}  // namespace likeness::detail
