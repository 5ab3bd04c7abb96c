#include "editor/exporter.hpp"

#include <likeness/io/bake.hpp>

#include "core/support/refusal.hpp"
#include "preset/files/files.hpp"

namespace likeness::app {
using namespace detail;
namespace fs = std::filesystem;

void Exporter::start(Expressions expressions) {
    const Document& document = *workspace_->document();
    if (!document.loaded.source) {
        refuse(ErrorCode::unsupported,
               "A packed model cannot be exported. Save a preset, and open it on the glTF.");
    }
    fs::path suggested = document.preset_path.empty() ? "character" : document.preset_path;
    dialogs_->browse({.title = "Export a GLB",
                      .verb = "Export",
                      .extensions = {".glb", ".vrm"},
                      .start = suggested.replace_extension(".glb"),
                      .saving = true,
                      .use = [this, expressions](const fs::path& path) { write(path, expressions); }});
}

void Exporter::write(const fs::path& path, Expressions expressions) {
    const Document& document = *workspace_->document();
    if (std::error_code error; fs::equivalent(path, model_path(document.source), error)) {
        refuse(ErrorCode::invalid_argument, shown(path),
               " is the open model, and would lose its sliders; choose another name");
    }
    // A model that says how its joints move needs no estimate.
    const bool estimate = fit_joints && document.model().controls().joints.empty();
    BakeOptions options{.recompute_normals = workspace_->recompute_normals,
                        .joints = estimate ? JointSource::estimated : JointSource::authored};
    for (const AppearanceParameter& parameter : document.editor.appearance().shapes().parameters()) {
        if (expressions == Expressions::live && parameter.expression) {
            options.keep.push_back(parameter.name);
        }
    }
    require(save_file(path, require(bake(document.loaded, document.editor.appearance(), options))));
    status_->tell(cat("Exported ", shown(path)));
}

}  // namespace likeness::app
