#include "files/inputs.hpp"

#include "core/support/refusal.hpp"
#include "io/source_facts.hpp"
#include "preset/files/files.hpp"

namespace likeness::app {
using namespace detail;
namespace fs = std::filesystem;

namespace {

std::string_view describe_role(InputRole role) {
    switch (role) {
        case InputRole::model:
            return "a model";
        case InputRole::model_data:
            return "a buffer, an image or an add-on of a model";
        case InputRole::controls:
            return "the controls file of a model";
        case InputRole::look:
            return "a preset";
        case InputRole::garment:
            return "a garment";
        case InputRole::motion:
            return "a motion file";
        case InputRole::rules:
            return "a rules file";
    }
    return "a file";
}

}  // namespace

fs::path controls_beside(fs::path model) {
    return model.replace_extension(".controls.json");
}

InputFiles files_of_model(const fs::path& path, const fs::path& controls, const LoadedModel& loaded) {
    InputFiles files{{path, InputRole::model}, {controls, InputRole::controls}};
    for (const fs::path& file : named_files(loaded)) {
        files.push_back({file, InputRole::model_data});
    }
    return files;
}

const InputFile* find_input(const fs::path& output, std::span<const InputFile> inputs) {
    // A terminal or a pipe may be both read and written, and loses nothing.
    if (!is_plain_file(output)) {
        return nullptr;
    }
    for (const InputFile& input : inputs) {
        if (std::error_code error; fs::equivalent(output, input.path, error)) {
            return &input;
        }
    }
    return nullptr;
}

void spare_inputs(const fs::path& output, std::span<const InputFile> inputs) {
    if (const InputFile* input = find_input(output, inputs)) {
        const std::string other_name = input->path == output ? "" : cat(" (as ", shown(input->path), ')');
        refuse(ErrorCode::invalid_argument, shown(output), ": it is ", describe_role(input->role),
               " that is being read", other_name, ", and would be lost; choose another name");
    }
}

}  // namespace likeness::app
