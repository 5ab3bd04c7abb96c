#pragma once

// tinygltf only turns checked JSON into structs. It is compiled here under a namespace of its own, so that it
// cannot collide with a host's copy, and with no access to files or images.
#define TINYGLTF_NO_FS
#define TINYGLTF_NO_INCLUDE_JSON
#define TINYGLTF_NO_STB_IMAGE
#define TINYGLTF_NO_STB_IMAGE_WRITE
#define TINYGLTF_NO_EXTERNAL_IMAGE
#define tinygltf likeness_tinygltf  // NOLINT(readability-identifier-naming): renames a namespace

#include <fstream>  // tinygltf needs it, and with TINYGLTF_NO_FS does not include it.

#include <tiny_gltf.h>
