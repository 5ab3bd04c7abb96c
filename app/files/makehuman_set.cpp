#include "files/makehuman_set.hpp"

#include <likeness/io/model_file.hpp>

#include "core/support/refusal.hpp"
#include "files/write.hpp"
#include "io/add_on_files.hpp"
#include "preset/files/files.hpp"

#include <set>

namespace likeness::app {
using namespace detail;
namespace fs = std::filesystem;

namespace {

fs::path in_new_folder(const fs::path& folder, const std::string& name) {
    std::error_code error;
    fs::create_directories(folder, error);
    if (error) {
        refuse(ErrorCode::io, shown(folder), ": the folder cannot be made: ", error.message());
    }
    return folder / path_from_utf8(name);
}

}  // namespace

fs::path presets_beside(fs::path model) {
    return model.replace_extension(".presets");
}

std::vector<std::string> write_makehuman_set(const fs::path& model, const MakeHumanSet& set) {
    require(write_file(model, require(write_glb(set.body))));
    const std::vector<fs::path> earlier = find_add_ons(add_ons_beside(model));
    std::set<fs::path> others(earlier.begin(), earlier.end());
    for (const AddOn& add_on : set.add_ons) {
        const fs::path file =
            in_new_folder(add_ons_beside(model) / path_from_utf8(add_on.part), add_on.name + ".glb");
        require(write_file(file, require(write_glb(add_on.model))));
        others.erase(file);
    }
    require(write_file(in_new_folder(add_ons_beside(model), "credits.txt"), bytes_of(set.credits)));
    for (const Preset& preset : set.presets) {
        // Someone may have saved their own changes over it.
        if (const fs::path file = in_new_folder(presets_beside(model), lowercase(preset.name) + ".json");
            !is_plain_file(file)) {
            require(write_file(file, preset));
        }
    }
    if (others.empty()) {
        return {};
    }
    return {cat(shown(add_ons_beside(model)), " also holds add-ons that are not from this import, such as ",
                shown(others.begin()->filename()), "; they stay, and load with the model")};
}

}  // namespace likeness::app
