#pragma once

#include <likeness/core/model.hpp>

#include <span>

namespace likeness::character {

struct AddOnFile {
    std::string name;
    ModelData data;
};

struct Files {
    ModelData body;
    std::vector<AddOnFile> add_ons;
};

/// With some add-ons' names, such as "top-hoodie", it makes only those, and leaves the body empty.
[[nodiscard]] Files build_character(std::span<const std::string> only = {});

}  // namespace likeness::character
