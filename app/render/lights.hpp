#pragma once

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include <array>
#include <cstdint>
#include <string_view>

namespace likeness::app {

enum class Light : std::uint8_t { studio, soft, sunset, dramatic };
inline constexpr std::array<std::string_view, 4> light_names{"studio", "soft", "sunset", "dramatic"};

/// It turns with the camera, so that every view is lit as well as the front.
struct Lamp {
    glm::vec2 degrees{0};  // To the right of the camera, and above it.
    glm::vec3 color{0};    // Linear, like those below.
};

struct LightRig {
    Lamp key;  // The only one that casts a shadow.
    Lamp fill;
    Lamp rim;
    glm::vec3 from_below{0};
    glm::vec3 from_above{0};
};

[[nodiscard]] const LightRig& light_rig(Light light);

}  // namespace likeness::app
