#include "editor/items/item_files.hpp"

#include <likeness/io/add_on.hpp>

#include "core/support/refusal.hpp"
#include "editor/items/item_form.hpp"
#include "files/write.hpp"
#include "preset/files/files.hpp"

namespace likeness::app {
using namespace detail;
namespace fs = std::filesystem;

bool ItemFiles::takes(const fs::path& path) const {
    const Document* document = workspace_->document();
    return document != nullptr && can_wear_items(document->model()) && looks_like_item(path);
}

void ItemFiles::browse() {
    const Document& document = *workspace_->document();
    if (!can_wear_items(document.model())) {
        refuse(ErrorCode::unsupported, "The open model has no morph targets and no skin for an item to follow.");
    }
    dialogs_->browse({.title = "Add clothes, hair or a prop",
                      .verb = "Add",
                      .extensions = {".glb", ".gltf", ".likeness"},
                      .start = last_.empty() ? path_from_utf8(document.source.path) : last_,
                      .use = [this](const fs::path& path) { add(path); }});
}

void ItemFiles::remove_kept() {
    const fs::path folder = user_add_ons(workspace_->document()->source);
    std::vector<std::string> names;
    for (const fs::path& file : find_files(folder, ".glb")) {
        names.push_back(to_utf8(file.stem()));
    }
    if (names.empty()) {
        status_->tell("You have kept no items or decals for this model.");
        return;
    }
    const auto remove = [this, folder] {
        fs::remove_all(folder);
        loader_->reload([this] { status_->set_text("Your items and decals are removed."); });
    };
    dialogs_->ask({"Remove your items and decals?",
                   cat("This deletes ", quote_list(names, " and "), " from this browser."),
                   {{"Remove", remove}, {"Cancel", {}}}});
}

void ItemFiles::poll() {
    if (waiting_.empty() || dialogs_->is_open() || loader_->busy()) {
        return;
    }
    const fs::path path = last_ = waiting_.front();
    waiting_.pop_front();
    const Document& document = *workspace_->document();
    const Appearance& look = document.editor.appearance();
    const LoadedModel item =
        require(load_add_on(path, {.allow_outside_files = document.source.allow_outside_files}));
    const std::string name = to_utf8(path.stem());
    ItemForm form({.file_name = shown(path.filename()),
                   .name = name,
                   .part = likely_part(look, item.model, name),
                   .add = [this, path, item](const std::string& part) { fit(path, item, part); },
                   .open_as_model = [this, path] { files_->open(path); }},
                  look);
    dialogs_->show([form = std::move(form)]() mutable { return form.draw(); }, shown(path.filename()));
}

void ItemFiles::fit(const fs::path& path, const LoadedModel& item, const std::string& part) {
    if (loader_->busy()) {
        loader_->when_open([this, path, item, part] { fit(path, item, part); });
        return;
    }
    const Document& document = *workspace_->document();
    const std::string name =
        free_item_name(document.editor.appearance(), part, to_utf8(path.stem()), user_add_ons(document.source));
    const auto fitted = std::make_shared<std::optional<FittedItem>>();
    const auto dress = [=, body = document.loaded, look = document.editor.appearance()] {
        const FittedItem& made =
            fitted->emplace(at_place(shown(path), [&] { return fit_item(body, item, part, name); }));
        Character character{made.dressed, carry_over(look, made.dressed.model.default_appearance())};
        for (const auto& [slot, choice] : made.choices) {
            require(character.appearance.set_part(slot, choice));
        }
        character.warnings = made.warnings;
        return character;
    };
    loader_->extend(shown(path.filename()), dress, [this, fitted, name] {
        const auto item_made = std::make_shared<const FittedItem>(std::move(fitted->value()));
        workspace_->document()->unkept_items.push_back(item_made->add_on);
        wear(*item_made);
        offer_to_keep(item_made, name);
    });
}

void ItemFiles::wear(const FittedItem& fitted) {
    Document& document = *workspace_->document();
    document.editor.begin_gesture();
    for (const auto& [part, choice] : fitted.choices) {
        if (const auto worn = document.editor.set_part(part, choice); !worn) {
            status_->set_text("It is in the Style tab, but not worn: " + worn.error().message);
        }
    }
    document.editor.end_gesture();
    document.update_scene();
    if (!fitted.choices.empty()) {
        const auto& [part, choice] = fitted.choices.front();
        workspace_->viewport().focus(document, {Focus::Kind::part, part, choice});
    }
}

void ItemFiles::offer_to_keep(std::shared_ptr<const FittedItem> fitted, const std::string& name) {
    const fs::path folder = user_add_ons(workspace_->document()->source);
    const auto keep = [this, fitted = std::move(fitted), folder, name] {
        const fs::path file = made(folder) / path_from_utf8(name + ".glb");
        require(write_file(file, fitted->file));
        Document& document = *workspace_->document();
        std::erase_if(document.unkept_items,
                      [&](const LoadedModel& item) { return item.source == fitted->add_on.source; });
        document.model_files.push_back({file, InputRole::garment});
        status_->set_text(cat("It is kept in ", shown(file)));
    };
    dialogs_->ask({.title = "Keep this item?",
                   .text = cat("Keep ", quote(name),
                               " among your add-ons, and it is there whenever you open this model. A preset that "
                               "wears it needs that."),
                   .answers = {{"Keep", keep}, {"Only this time", {}}},
                   .aside = true});
}

}  // namespace likeness::app
