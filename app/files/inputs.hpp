#pragma once

#include <likeness/io/model_file.hpp>

#include <optional>

// The files that a result is made from, and so must not replace.
namespace likeness::app {

enum class InputRole : std::uint8_t { model, model_data, controls, look, garment, motion, rules };

struct InputFile {
    std::filesystem::path path;
    InputRole role = InputRole::model;
};
using InputFiles = std::vector<InputFile>;

/// The controls file that a model of that name is opened with, if it exists and no other is named.
[[nodiscard]] std::filesystem::path controls_beside(std::filesystem::path model);

/// The model's own file, its buffers and images, and its controls.
[[nodiscard]] InputFiles files_of_model(const std::filesystem::path& path, const std::filesystem::path& controls,
                                        const LoadedModel& loaded);

/// The input that `output` names, by whatever link or spelling; null if there is none.
[[nodiscard]] const InputFile* find_input(const std::filesystem::path& output, std::span<const InputFile> inputs);
/// Throws Refusal if `output` names one of them.
void spare_inputs(const std::filesystem::path& output, std::span<const InputFile> inputs);

}  // namespace likeness::app
