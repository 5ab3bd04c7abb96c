#include "editor/gallery_files.hpp"

#include "core/support/quoting.hpp"
#include "core/support/refusal.hpp"
#include "core/support/text.hpp"
#include "files/write.hpp"
#include "platform/locations.hpp"
#include "preset/files/files.hpp"

#include <algorithm>

namespace likeness::app {
using namespace detail;
namespace fs = std::filesystem;

fs::path look_path(const fs::path& folder, std::string_view name) {
    std::string stem = printable(trim(name));
    std::replace_if(
        stem.begin(), stem.end(), [](char letter) { return letter == '\\' || letter == '.'; }, '_');
    return folder / path_from_utf8(allowed_in_file_name(stem) + ".json");
}

std::string problem_with_look_name(const fs::path& file, std::string_view name) {
    if (trim(name).empty()) {
        return "Give it a name.";
    }
    const fs::path wanted = look_path(file.parent_path(), name);
    std::error_code ignored;
    const bool taken = fs::exists(wanted, ignored) && !fs::equivalent(wanted, file, ignored);
    return taken ? "Another look has that name." : "";
}

fs::path rename_look(const fs::path& file, Preset preset, std::string_view name) {
    if (const std::string problem = problem_with_look_name(file, name); !problem.empty()) {
        refuse(ErrorCode::invalid_argument, problem);
    }
    fs::path renamed = look_path(file.parent_path(), name);
    preset.name = trim(name);
    require(write_file(renamed, preset));
    // Where names ignore case, the two may be one file.
    if (std::error_code ignored; !fs::equivalent(renamed, file, ignored)) {
        delete_look(file);
    }
    return renamed;
}

std::string duplicate_look(const fs::path& folder, Preset preset) {
    const std::string stem = preset.name + " copy";
    preset.name = stem;
    std::error_code ignored;
    for (int number = 2; fs::exists(look_path(folder, preset.name), ignored); ++number) {
        preset.name = cat(stem, ' ', number);
    }
    require(write_file(look_path(folder, preset.name), preset));
    return preset.name;
}

void delete_look(const fs::path& file) {
    std::error_code error;
    fs::remove(file, error);
    if (error) {
        refuse(ErrorCode::io, shown(file), ": it cannot be deleted: ", error.message());
    }
}

}  // namespace likeness::app
