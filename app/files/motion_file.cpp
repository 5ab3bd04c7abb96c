#include "files/motion_file.hpp"

#include <likeness/core/limits.hpp>

#include "io/gltf/container.hpp"
#include "io/gltf/json_paths.hpp"

namespace likeness::app {
using namespace detail;

namespace {

bool has_clips_and_no_targets(const std::filesystem::path& path) {
    const Bytes file = require(read_file(path, limits::model_file_bytes));
    const Json root = parse_json(split_gltf(file).json, RepeatedKeys::keep_last);
    for (const Json& mesh : member(root, "meshes")) {
        for (const Json& primitive : member(mesh, "primitives")) {
            if (!member(primitive, "targets").empty()) {
                return false;
            }
        }
    }
    return !member(root, "animations").empty();
}

}  // namespace

MotionFile as_motion_file(const std::filesystem::path& path) {
    const std::string extension = lowercase(to_utf8(path.extension()));
    if (extension == ".vrma") {
        return MotionFile::only;
    }
    const bool is_gltf = (extension == ".glb" || extension == ".gltf") && is_plain_file(path);
    return is_gltf && guarded([&] { return has_clips_and_no_targets(path); }).value_or(false) ? MotionFile::perhaps
                                                                                              : MotionFile::no;
}

}  // namespace likeness::app
