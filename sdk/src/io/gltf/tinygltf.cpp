#define TINYGLTF_IMPLEMENTATION
#include "io/gltf/tinygltf.hpp"
