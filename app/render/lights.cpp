#include "render/lights.hpp"

namespace likeness::app {
namespace {

const LightRig studio_rig{.key = {{-30, 26}, {0.8F, 0.76F, 0.7F}},
                          .fill = {{55, 5}, {0.15F, 0.16F, 0.18F}},
                          .rim = {{145, 25}, {0.8F, 0.8F, 0.8F}},
                          .from_below = {0.2F, 0.17F, 0.155F},
                          .from_above = {0.3F, 0.31F, 0.345F}};

const LightRig soft_rig{.key = {{-10, 16}, {0.42F, 0.41F, 0.4F}},
                        .fill = {{40, -5}, {0.24F, 0.24F, 0.25F}},
                        .rim = {{160, 35}, {0.4F, 0.4F, 0.4F}},
                        .from_below = {0.42F, 0.4F, 0.39F},
                        .from_above = {0.56F, 0.57F, 0.6F}};

const LightRig sunset_rig{.key = {{42, 12}, {1.3F, 0.8F, 0.42F}},
                          .fill = {{-60, 15}, {0.09F, 0.13F, 0.26F}},
                          .rim = {{135, 12}, {2.2F, 1.2F, 0.5F}},
                          .from_below = {0.15F, 0.1F, 0.09F},
                          .from_above = {0.17F, 0.19F, 0.3F}};

const LightRig dramatic_rig{.key = {{-54, 30}, {1.2F, 1.12F, 1.02F}},
                            .fill = {{60, 0}, {0.025F, 0.032F, 0.05F}},
                            .rim = {{128, 18}, {1.6F, 2.3F, 3.4F}},
                            .from_below = {0.025F, 0.022F, 0.024F},
                            .from_above = {0.05F, 0.056F, 0.075F}};

}  // namespace

const LightRig& light_rig(Light light) {
    constexpr std::array rigs{&studio_rig, &soft_rig, &sunset_rig, &dramatic_rig};  // In the order of Light.
    return *rigs[static_cast<std::size_t>(light)];
}

}  // namespace likeness::app
