#pragma once

#include <cstdint>

namespace likeness::app {

/// The locations in mesh_vertex_shader.
enum class Attribute : std::uint8_t {
    position,
    normal,
    tangent,
    uv,
    second_uv,
    color,
    joints,
    joint_weights,
    highlight
};

/// Each is compiled with the version line and any #defines before it. A material pays only for what it defines,
/// which matters on a software renderer.
extern const char* const mesh_vertex_shader;
extern const char* const surface_fragment_shader;
extern const char* const depth_fragment_shader;
extern const char* const square_vertex_shader;
extern const char* const ground_blur_fragment_shader;
extern const char* const ground_fragment_shader;

}  // namespace likeness::app
