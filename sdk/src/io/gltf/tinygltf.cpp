// tinygltf would look for a copy of this beside itself.
#include <nlohmann/json.hpp>

#define TINYGLTF_IMPLEMENTATION
#include "io/gltf/tinygltf.hpp"
