#include "editor/model_loader.hpp"

#include "core/support/refusal.hpp"
#include "editor/layout.hpp"
#include "preset/files/files.hpp"

namespace likeness::app {
using namespace detail;

namespace {

ModelArguments with_user_add_ons(ModelArguments model) {
    std::error_code ignored;
    if (const std::filesystem::path folder = user_add_ons(model); std::filesystem::is_directory(folder, ignored)) {
        model.add_ons.push_back(to_utf8(folder));
    }
    return model;
}

}  // namespace

LoadJob::LoadJob(const ModelArguments& model, const StateArguments& state)
    : step_(std::make_shared<std::atomic<const char*>>("Reading the model")),
      result_(std::async(std::launch::async, [model, state, step = step_] {
          return guarded([&] {
              OpenedModel opened{model, FileWatch(model), open_character(with_user_add_ons(model), state), {}};
              *step = "Decoding textures";
              opened.images = decode_images(opened.character.loaded.model, opened.character.warnings);
              return opened;
          });
      })) {}

bool LoadJob::finished() const {
    return result_.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
}

void ModelLoader::open(const ModelArguments& model, const StateArguments& state, Action then) {
    const std::string name = model.path.empty() ? "the bundled character" : shown(model_path(model).filename());
    window_->fonts().require(name);
    loading_ = std::make_unique<Loading>(Loading{LoadJob(model, state), name, {std::move(then)}});
    window_->redraw();
}

void ModelLoader::reload(Action then) {
    open(workspace_->document()->source, {}, std::move(then));
    loading_->reload = true;
}

void ModelLoader::reload_if_changed() {
    Document* document = workspace_->document();
    if (document != nullptr && !busy() && document->watch.settled_change()) {
        reload();
    }
}

void ModelLoader::draw() const {
    draw_progress(loading_->name, loading_->job.step());
}

void ModelLoader::poll() {
    if (!busy() || !loading_->job.finished()) {
        return;
    }
    const std::unique_ptr<Loading> loading = std::move(loading_);
    OpenedModel opened = require(loading->job.take());
    std::vector<std::string> warnings = std::move(opened.character.warnings);
    auto next = std::make_unique<Document>(std::move(opened));
    if (loading->reload) {
        const std::vector<std::string> lost = next->succeed(*workspace_->document());
        warnings.insert(warnings.end(), lost.begin(), lost.end());
    }
    next->update_scene();
    status_->tell(loading->reload ? cat("Reloaded ", loading->name, ", which changed on disk.") : "",
                  std::move(warnings));
    workspace_->show(std::move(next));

    const Document& document = *workspace_->document();
    if (!loading->reload) {
        workspace_->viewport().look(document, View::front, false);
    }
    if (!document.source.path.empty()) {
        recent_->add(model_path(document.source));
    }
    for (const Action& then : loading->then) {
        if (then) {
            then();
        }
    }
}

}  // namespace likeness::app
