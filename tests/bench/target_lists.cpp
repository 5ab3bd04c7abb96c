#include "target_lists.hpp"

#include <algorithm>
#include <array>
#include <string_view>

// Published figures rest on these lists. To measure something else, add a list and a workload.
namespace likeness::bench {
namespace {

/// Each moves over half of the body's vertices.
constexpr auto heavy_names = std::to_array<std::string_view>({
    "african-female-old",
    "african-female-young",
    "african-male-old",
    "african-male-young",
    "asian-female-old",
    "asian-female-young",
    "asian-male-old",
    "asian-male-young",
    "caucasian-female-old",
    "caucasian-female-young",
    "caucasian-male-old",
    "caucasian-male-young",
    "universal-female-young-minmuscle-minweight",
    "universal-male-young-minmuscle-maxweight",
});

/// Each moves from a fifth of them to a half.
constexpr auto lighter_names = std::to_array<std::string_view>({
    "universal-female-young-averagemuscle-maxweight",
    "universal-female-young-averagemuscle-minweight",
    "universal-female-young-maxmuscle-averageweight",
    "universal-female-young-maxmuscle-maxweight",
    "universal-female-young-maxmuscle-minweight",
    "universal-female-young-minmuscle-averageweight",
    "universal-female-young-minmuscle-maxweight",
    "universal-male-young-averagemuscle-maxweight",
    "universal-male-young-averagemuscle-minweight",
    "universal-male-young-maxmuscle-averageweight",
    "universal-male-young-maxmuscle-maxweight",
    "universal-male-young-maxmuscle-minweight",
    "universal-male-young-minmuscle-averageweight",
    "universal-male-young-minmuscle-minweight",
});

constexpr auto local_prefixes = std::to_array<std::string_view>(
    {"asym-", "asymm-",  "breast-", "buttocks-",  "chin-",    "eyebrows-", "forehead-",
     "head-", "hip-",    "l-",      "lowerlegs-", "measure-", "mouth-",    "neck-",
     "nose-", "pelvis-", "r-",      "stomach-",   "torso-",   "upperlegs-"});

constexpr std::string_view face_prefix = "expression-";
constexpr std::size_t face_targets = 34;  // As many as MakeHuman has.

enum class Kind : std::uint8_t { unused, face, local, lighter, heavy };

Kind kind_by_name(std::string_view name) {
    if (std::ranges::count(heavy_names, name) != 0) {
        return Kind::heavy;
    }
    if (std::ranges::count(lighter_names, name) != 0) {
        return Kind::lighter;
    }
    if (name.starts_with(face_prefix)) {
        return Kind::face;
    }
    const auto begins_name = [&](std::string_view prefix) { return name.starts_with(prefix); };
    return std::ranges::any_of(local_prefixes, begins_name) ? Kind::local : Kind::unused;
}

/// Of the small targets, every other one stands for an expression until there are enough.
std::vector<Kind> kinds_by_size(const Mesh& mesh) {
    std::vector<Kind> kinds;
    std::size_t small = 0;
    for (const MorphTarget& target : mesh.targets) {
        if (2 * target.vertices.size() > mesh.positions.size()) {
            kinds.push_back(Kind::heavy);
        } else if (5 * target.vertices.size() > mesh.positions.size()) {
            kinds.push_back(Kind::lighter);
        } else {
            kinds.push_back(small % 2 == 0 && small < 2 * face_targets ? Kind::face : Kind::local);
            ++small;
        }
    }
    return kinds;
}

std::vector<Kind> kinds_of(const Mesh& mesh) {
    std::vector<Kind> kinds(mesh.targets.size());
    std::ranges::transform(mesh.targets, kinds.begin(), kind_by_name, &MorphTarget::name);
    const bool is_makehuman = std::ranges::count(kinds, Kind::heavy) == std::ssize(heavy_names);
    return is_makehuman ? kinds : kinds_by_size(mesh);
}

}  // namespace

TargetLists list_targets(const Mesh& mesh, Density density) {
    const std::vector<Kind> kinds = kinds_of(mesh);
    TargetLists lists;
    for (std::size_t index = 0; index < kinds.size(); ++index) {
        const Kind kind = kinds[index];
        if (kind == Kind::face) {
            lists.face.push_back(index);
        } else if (kind == Kind::heavy || (kind == Kind::lighter && density == Density::mixed)) {
            lists.dense.push_back(index);
        } else if (kind != Kind::unused) {
            lists.local.push_back(index);
        }
    }
    return lists;
}

}  // namespace likeness::bench
