#pragma once

#include <likeness/io/model_file.hpp>
#include "core/model/model_storage.hpp"

namespace likeness::detail {

/// What a reader makes of a file, before Model::create checks it.
struct ImportedModel {
    ModelData data;
    std::vector<std::string> warnings;
    std::shared_ptr<GltfSource> source;
    AddedSlots added;
    Originals originals;  // See make_storage.
};

}  // namespace likeness::detail
