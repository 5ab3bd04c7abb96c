#include "editor/model_loader.hpp"

#include <likeness/io/add_on.hpp>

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

LoadJob reading_job(const ModelArguments& model, const StateArguments& state, std::vector<LoadedModel> items = {},
                    std::optional<LoadedModel> bare = std::nullopt) {
    return {model, "Reading the model",
            [model, state, items = std::move(items), bare = std::move(bare)](JobProgress& /*progress*/) {
                Character character = open_character(with_user_add_ons(model), state, bare);
                for (const LoadedModel& item : items) {
                    if (Result<LoadedModel> dressed = add_to(character.loaded, {&item, 1})) {
                        character.loaded = std::move(*dressed);
                        character.appearance =
                            carry_over(character.appearance, character.loaded.model.default_appearance());
                    } else {
                        character.warnings.push_back(dressed.error().message + " (this item is left out)");
                    }
                }
                return character;
            }};
}

std::string name_of_model(const ModelArguments& model) {
    return model.path.empty() ? "the bundled character" : shown(model_path(model).filename());
}

}  // namespace

void JobProgress::set(State state) {
    if (abandoned_) {
        refuse(ErrorCode::io, "it was stopped");
    }
    const std::scoped_lock locked(lock_);
    state_ = std::move(state);
}

JobProgress::State JobProgress::get() const {
    const std::scoped_lock locked(lock_);
    return state_;
}

LoadJob::LoadJob(const ModelArguments& model, const char* first_step, std::function<Character(JobProgress&)> read)
    : progress_(std::make_shared<JobProgress>()) {
    progress_->set({first_step});
    result_.start([model, read = std::move(read), progress = progress_] {
        return guarded([&] {
            OpenedModel opened{model, FileWatch(model), read(*progress), {}};
            progress->set({"Decoding textures"});
            prepare_look(opened.character.loaded.model, opened.character.appearance, opened.images);
            return opened;
        });
    });
}

LoadJob::~LoadJob() {
    if (progress_) {
        progress_->abandon();
    }
}

void ModelLoader::start(LoadJob job, const std::string& name, Action then, Kind kind) {
    window_->fonts().require(name);
    loading_ = std::make_unique<Loading>(Loading{std::move(job), name, {std::move(then)}, kind});
    window_->redraw();
}

void ModelLoader::open(const ModelArguments& model, const StateArguments& state, Action then) {
    start(reading_job(model, state), name_of_model(model), std::move(then), Kind::other_model);
}

void ModelLoader::make_and_open(const ModelArguments& model,
                                std::function<std::vector<std::string>(JobProgress&)> make) {
    const auto read = [model, make = std::move(make)](JobProgress& progress) {
        const std::vector<std::string> warnings = make(progress);
        progress.set({"Reading the model"});
        Character character = open_character(with_user_add_ons(model), {});
        character.warnings.insert(character.warnings.begin(), warnings.begin(), warnings.end());
        return character;
    };
    // The watch was set before the files were written.
    const auto watch_afresh = [this] { workspace_->document()->watch = FileWatch(workspace_->document()->source); };
    start({model, "Starting", read}, name_of_model(model), watch_afresh, Kind::other_model);
}

void ModelLoader::reload(Action then) {
    const Document& document = *workspace_->document();
    start(reading_job(document.source, {}, document.unkept_items), name_of_model(document.source), std::move(then),
          Kind::reload);
}

void ModelLoader::extend(const std::string& name, std::function<Character()> dress, Action then) {
    const auto read = [dress = std::move(dress)](JobProgress& /*progress*/) { return dress(); };
    start({workspace_->document()->source, "Fitting it to the body", read}, name, std::move(then), Kind::extension);
}

void ModelLoader::reload_if_changed() {
    Document* document = workspace_->document();
    if (document != nullptr && !busy() && document->watch.settled_change()) {
        reload();
    }
}

void ModelLoader::take_downloaded_items() {
    Document* document = workspace_->document();
    if (document != nullptr && document->source.path.empty() && !busy() && take_downloads()) {
        document->has_old_items = true;
        start(reading_job(document->source, {}, document->unkept_items, document->bare), "the wardrobe", {},
              Kind::downloads);
    }
}

void ModelLoader::draw() const {
    const auto [step, done] = loading_->job.progress();
    draw_progress(loading_->name, step.c_str(), done);
}

void ModelLoader::poll() {
    if (!busy() || !loading_->job.finished()) {
        return;
    }
    const std::unique_ptr<Loading> loading = std::move(loading_);
    OpenedModel opened = require(loading->job.take());
    std::vector<std::string> warnings = std::move(opened.character.warnings);
    auto next = std::make_unique<Document>(std::move(opened));
    if (loading->kind == Kind::extension || loading->kind == Kind::downloads) {
        next->grow_from(*workspace_->document());
    } else if (loading->kind == Kind::reload) {
        const std::vector<std::string> lost = next->succeed(*workspace_->document());
        warnings.insert(warnings.end(), lost.begin(), lost.end());
    }
    next->update_scene();
    if (loading->kind != Kind::downloads || !warnings.empty()) {
        status_->tell(
            loading->kind == Kind::reload ? cat("Reloaded ", loading->name, ", which changed on disk.") : "",
            std::move(warnings));
    }
    workspace_->show(std::move(next));

    const Document& document = *workspace_->document();
    if (loading->kind == Kind::other_model) {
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
