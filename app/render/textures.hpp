#pragma once

#include <likeness/core/model.hpp>
#include <likeness/io/image.hpp>

#include <map>
#include <set>
#include <utility>

namespace likeness::app {

/// A few kilobytes of PNG can unpack to a gigabyte, so images are reduced until they fit.
struct TextureBudget {
    std::uint32_t longest_side = 8192;
    std::uint64_t bytes = std::uint64_t{512} << 20U;  // Of those that one look shows, as RGBA.
};

/// Of the nodes that a look shows. It fits no add-on.
[[nodiscard]] std::set<std::uint32_t> materials_shown(const Model& model, const Appearance& appearance);

/// One model's textures, each decoded when a look first shows it. Needs no GL context.
class TextureImages {
public:
    TextureImages() = default;
    explicit TextureImages(const TextureBudget& budget) : budget_(budget) {}

    /// Those that only earlier looks showed are let go once they fill a quarter of the budget.
    void decode_for(const Model& model, const Appearance& appearance);
    /// Null if it is not held, or cannot be decoded. It lasts until the next decode_for().
    [[nodiscard]] const Pixels* find(std::uint32_t image) const;
    [[nodiscard]] const TextureBudget& budget() const { return budget_; }
    /// Those that are new since the last call.
    [[nodiscard]] std::vector<std::string> take_warnings() { return std::exchange(warnings_, {}); }

private:
    void warn_once(std::string warning);

    TextureBudget budget_;
    std::map<std::uint32_t, Pixels> held_;  // Empty where decoding failed.
    std::vector<std::string> warnings_;
    std::set<std::string> told_;
};

}  // namespace likeness::app
