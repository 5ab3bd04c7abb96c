#pragma once

#include <likeness/io/makehuman.hpp>

#include "io/makehuman/item.hpp"

namespace likeness::detail::makehuman {

/// What both kinds of import share: the figure, with its skin and eyes as a model that is yet to be dressed.
/// Throws Refusal.
class Import {
public:
    /// Reports progress from 0 to `share`.
    Import(const std::filesystem::path& folder, const MakeHumanOptions& options, float share);

    void report(float done, std::string_view step) const;
    /// Gives it, its choice, its node and any colour of its own a name that is not taken.
    void name_uniquely(Item& item);
    /// Adds the item's mesh to the model itself.
    void embed(const Item& item);
    /// Adds the layers, and their parts and colours.
    void paint();

    Library library;
    Figure figure;
    ModelData model;
    std::vector<Item> worn;      // What the options name, less the eyes. They are not in the model yet.
    NameMap<std::size_t> names;  // Of nodes, and of the colours that items share.
    Warnings warnings;

private:
    /// Returns the eyes.
    Item read_worn();
    void add_measurements();

    const MakeHumanOptions& options_;
};

}  // namespace likeness::detail::makehuman
