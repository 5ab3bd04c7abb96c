#include "editor/makehuman_importer.hpp"

#include "core/support/refusal.hpp"
#include "files/makehuman_set.hpp"
#include "preset/files/files.hpp"

#include <iterator>

namespace likeness::app {
using namespace detail;
namespace fs = std::filesystem;

void MakeHumanImporter::start() {
    files_->unless_unsaved([this] { ask_for_folder({}); });
}

void MakeHumanImporter::ask_for_folder(const Folders& earlier) {
    const auto add = [this, earlier](const fs::path& folder) {
        Folders folders = earlier;
        folders.push_back(folder);
        offer_more(folders);
    };
    dialogs_->browse({.title = earlier.empty() ? "Choose the folder of MakeHuman's source, which has its data"
                                               : "Choose a folder of downloads",
                      .verb = "Choose",
                      .use = add,
                      .wants_folder = true});
}

void MakeHumanImporter::offer_more(const Folders& folders) {
    std::string text = "Every skin, hair style and garment in these folders is imported:\n";
    for (const fs::path& folder : folders) {
        text += '\n' + shown(folder);
    }
    dialogs_->ask({"Import MakeHuman",
                   text,
                   {{"Import...", [this, folders] { ask_where(folders); }},
                    {"Add a folder...", [this, folders] { ask_for_folder(folders); }},
                    {"Cancel", {}}}});
}

void MakeHumanImporter::ask_where(const Folders& folders) {
    dialogs_->browse({.title = "Save the human, with its add-ons beside it",
                      .verb = "Import",
                      .extensions = {".glb"},
                      .start = "human.glb",
                      .saving = FileFormat::glb,
                      .use = [this, folders](const fs::path& model) { import_to(model, folders); }});
}

void MakeHumanImporter::import_to(const fs::path& model, const Folders& folders) {
    loader_->make_and_open({to_utf8(model)}, [model, folders](JobProgress& progress) {
        const MakeHumanOptions options{.progress =
                                           [&](float done, std::string_view step) {
                                               progress.set({std::string(step), 0.9F * done});
                                           },
                                       .more_folders = {folders.begin() + 1, folders.end()}};
        MakeHumanSet set = require(import_makehuman_set(folders[0], options));
        progress.set({"Writing the files", 0.9F});
        std::ranges::move(write_makehuman_set(model, set), std::back_inserter(set.warnings));
        return std::move(set.warnings);
    });
}

}  // namespace likeness::app
