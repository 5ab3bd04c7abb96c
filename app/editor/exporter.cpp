#include "editor/exporter.hpp"

#include <likeness/io/bake.hpp>

#include "core/support/refusal.hpp"
#include "files/write.hpp"
#include "preset/files/files.hpp"

namespace likeness::app {
using namespace detail;
namespace fs = std::filesystem;

void Exporter::start(Expressions expressions) {
    const Document& document = *workspace_->document();
    using Names = std::vector<std::string>;
    const FileFormat format = format_of_copy(document.loaded);
    fs::path suggested = document.preset_path().empty() ? "character" : document.preset_path();
    dialogs_->browse({.title = "Bake a full copy",
                      .verb = "Bake",
                      .extensions = format == FileFormat::vrm ? Names{".glb", ".vrm"} : Names{".glb"},
                      .start = suggested.replace_extension(".glb"),
                      .saving = format,
                      .spared = document.model_files,
                      .use = [this, expressions](const fs::path& path) { write(path, expressions); }});
}

void Exporter::write(const fs::path& path, Expressions expressions) {
    const Document& document = *workspace_->document();
    // A model that says how its joints move needs no estimate.
    const bool estimate = fit_joints && document.model().controls().joints.empty();
    std::vector<std::string> warnings;
    BakeOptions options{.recompute_normals = workspace_->recompute_normals,
                        .joints = estimate ? JointSource::estimated : JointSource::authored,
                        .warnings = &warnings};
    for (const AppearanceParameter& parameter : document.editor.appearance().shapes().parameters()) {
        if (expressions == Expressions::live && parameter.expression) {
            options.keep.push_back(parameter.name);
        }
    }
    require(write_file(path, require(bake(document.loaded, document.editor.appearance(), options))));
    if (const std::optional<std::string> warning = stray_controls_warning(path)) {
        warnings.push_back(*warning);
    }
    status_->tell(cat("Exported ", shown(path)), std::move(warnings));
    // A lost expression or a licence matters too much to wait behind a button.
    status_->show_warnings();
}

}  // namespace likeness::app
