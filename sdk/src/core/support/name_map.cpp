#include "core/support/name_map.hpp"

#include "core/support/text.hpp"

namespace likeness::detail {

std::uint64_t hash_text(std::string_view text, std::uint64_t seed) {
    for (const char letter : text) {
        seed = (seed ^ static_cast<unsigned char>(letter)) * 0x100000001b3;
    }
    return seed;
}

std::string claim_unique_name(const std::string& name, NameMap<std::size_t>& taken) {
    std::string unique = name;
    while (!taken.try_emplace(unique, 1).second) {
        unique = cat(name, '.', ++taken[name]);
    }
    return unique;
}

}  // namespace likeness::detail
