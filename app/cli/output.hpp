#pragma once

#include "cli/options.hpp"
#include "files/formats.hpp"
#include "files/inputs.hpp"

#include <likeness/preset/preset.hpp>

namespace likeness::app {

Option declare_output(Options& options, std::string& output, const char* form);

/// Where a command's result goes: a file, or standard output. Make it before the work, so that a bad name fails
/// early. Throws Refusal.
class Output {
public:
    /// Refuses to replace an input, or to write under a name that would make the result useless. `updates` is the
    /// role of inputs whose contents the result holds in full, and which it may therefore replace.
    Output(const std::string& typed, FileFormat format, std::span<const InputFile> inputs,
           std::optional<InputRole> updates = std::nullopt);

    /// For a model. `suitable` is a controls file that is known to suit it, or empty.
    void warn_of_stray_controls(const std::filesystem::path& suitable = {}) const;

    void write(std::span<const std::byte> bytes) const;
    void write(const Preset& preset) const;

private:
    std::filesystem::path path_;  // Empty for standard output.
};

}  // namespace likeness::app
