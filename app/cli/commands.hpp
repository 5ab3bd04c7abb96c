#pragma once

#include "character.hpp"

#include <likeness/core/effective_weights.hpp>
#include <likeness/core/variation.hpp>

// One function for each command. They return the exit status, and throw Refusal on bad input.
namespace likeness::app {

/// Every command's options; each reads its own.
struct Arguments {
    ModelArguments model;
    StateArguments state;
    std::string output;
    bool json = false;

    std::string animation;
    float time = 0;
    bool recompute_normals = false;

    bool starter_controls = false;
    bool code = false;
    std::vector<std::string> keep;
    bool fit_joints = false;

    std::string view = "front";
    std::string shading = "materials";
    std::string size = "900x1200";
    bool gpu = false;

    std::uint64_t seed = 0;
    std::uint32_t count = 1;
    float strength = 1;
    std::string group;
    std::vector<std::string> locks;

    std::vector<std::pair<std::string, std::optional<float>>> mix;
    std::string fit_to;
    std::vector<std::string> measures;

    std::string second_path;  // A garment, or MakeHuman's data.
    std::vector<std::string> wear;
};

int run_edit(const Arguments& arguments);
int run_inspect(const Arguments& arguments);
int run_preset(const Arguments& arguments);
int run_bake(const Arguments& arguments);
int run_render(const Arguments& arguments);
int run_random(const Arguments& arguments);
int run_mix(const Arguments& arguments);
int run_fit(const Arguments& arguments);
int run_pack(const Arguments& arguments);
int run_check(const Arguments& arguments);
int run_conform(const Arguments& arguments);
int run_import_makehuman(const Arguments& arguments);

/// Nothing if it is not WxH within the limits.
[[nodiscard]] std::optional<glm::ivec2> parse_size(std::string_view text);

// Shared by the commands.

void warn(std::span<const std::string> warnings);
/// Opens the model, applies the state and prints any warnings.
[[nodiscard]] Character open_and_warn(const Arguments& arguments);
/// To standard output. Fails if that cannot be written.
void print(std::string_view text);
/// To the file, atomically, or with no file to standard output.
void write_result(const std::string& file, std::span<const std::byte> bytes);
/// The clip that --animation names, if it is given.
[[nodiscard]] std::vector<ClipSample> pose_of(const Arguments& arguments, const Model& model);

}  // namespace likeness::app
