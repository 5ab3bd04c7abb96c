#include "files/inputs.hpp"

#include "core/support/numbers.hpp"
#include "core/support/refusal.hpp"
#include "io/gltf/source.hpp"

namespace likeness::app {
using namespace detail;
namespace fs = std::filesystem;

namespace {

/// As the loader reads it: with percent escapes, and either kind of slash.
fs::path path_of_uri(std::string_view uri) {
    std::string name;
    while (!uri.empty()) {
        const auto escaped = uri.size() > 2 && uri[0] == '%' ? parse_unsigned(uri.substr(1, 2), 16) : std::nullopt;
        name += escaped ? static_cast<char>(*escaped) : uri[0];
        uri.remove_prefix(escaped ? 3 : 1);
    }
    std::replace(name.begin(), name.end(), '\\', '/');
    return path_from_utf8(name);
}

void add_model_data(const Json& gltf, const fs::path& folder, InputFiles& files) {
    for (const char* list : {"buffers", "images"}) {
        for (const Json& entry : member(gltf, list)) {
            const auto* uri = member(entry, "uri").get_ptr<const std::string*>();
            if (uri != nullptr && !uri->starts_with("data:")) {
                files.push_back({folder / path_of_uri(*uri), InputRole::model_data});
            }
        }
    }
}

std::string_view describe_role(InputRole role) {
    switch (role) {
        case InputRole::model:
            return "a model";
        case InputRole::model_data:
            return "a buffer or image of a model";
        case InputRole::controls:
            return "the controls file of a model";
        case InputRole::look:
            return "a preset";
        case InputRole::garment:
            return "a garment";
    }
    return "a file";
}

}  // namespace

fs::path controls_beside(fs::path model) {
    return model.replace_extension(".controls.json");
}

InputFiles files_of_model(const fs::path& path, const fs::path& controls, const LoadedModel& loaded) {
    InputFiles files{{path, InputRole::model}, {controls, InputRole::controls}};
    if (loaded.source) {
        add_model_data(loaded.source->json, path.parent_path(), files);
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
