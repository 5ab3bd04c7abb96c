#pragma once

#include <likeness/io/model_file.hpp>

namespace likeness::detail {

/// What a reader makes of a file, before Model::create checks it.
struct ImportedModel {
    ModelData data;
    std::vector<std::string> warnings;
    std::shared_ptr<GltfSource> source;
};

}  // namespace likeness::detail
