#include "editor/menus.hpp"

#include <likeness/preset/share_code.hpp>

#include "core/support/refusal.hpp"
#include "platform/host.hpp"
#include "preset/files/files.hpp"

namespace likeness::app {
using namespace detail;

namespace {

constexpr const char* help_text =
    "Shape: drag the character, or use the sliders. Click a slider's number to type any value.\n\n"
    "Turn: drag the backdrop, or drag anywhere with the right button.\n"
    "Move: drag with Shift or the middle button.\n"
    "Zoom: scroll.\n\n"
    "Keyboard: the arrows move through the panel, and Space presses a button or takes hold of a slider. A gamepad "
    "does the same; its shoulders change the tab, and its right stick turns the character.\n\n"
    "Gallery: each look's menu renames, duplicates or deletes it, and makes variations and children.\n\n"
    "Pose: pick a clip or an emotion at the top right. Neither is saved with the look.\n\n"
    "Clothes, hair and props: drop a glTF on the window, and it is fitted to the character.\n\n"
    "Decal: drop a PNG on the character. Drag its middle to move it, and its rim to turn and size it.\n\n"
    "Drop a model, a preset, a motion file or a MakeHuman .mhm file on the window to open it.";

constexpr const char* touch_help_text =
    "Shape: drag the character, or move a slider. Tap a slider's number to type any value.\n\n"
    "Turn: drag the backdrop. Zoom and move: use two fingers.\n\n"
    "Pose: pick a clip or an emotion under Motion. Neither is saved with the look.\n\n"
    "The File menu opens your own models, clothes and decals, and downloads a preset, a picture or an avatar.";

KeyPress ctrl(char letter) {
    return {.key = letter, .control = true};
}

KeyPress ctrl_shift(char letter) {
    return {.key = letter, .control = true, .shift = true};
}

bool always() {
    return true;
}

MenuItem on_desktop(MenuItem item) {
    item.is_offered = !in_browser;
    return item;
}

MenuItem separator() {
    return {};
}

MenuItem toggle(const char* label, bool& flag, const Action& changed = {}) {
    const auto flip = [&flag, changed] {
        flag = !flag;
        if (changed) {
            changed();
        }
    };
    return {.label = label, .action = flip, .checked = [&flag] { return flag; }};
}

MenuItem play_item(Workspace& workspace) {
    const auto playing = [&workspace] {
        return workspace.document() != nullptr && workspace.document()->animator.playing();
    };
    return {"Play",
            {KeyPress{'P'}},
            [&workspace, playing] { workspace.document()->animator.set_playing(!playing()); },
            [&workspace] { return workspace.document() != nullptr && workspace.document()->animator.length() > 0; },
            playing};
}

MenuItem rest_pose_item(Workspace& workspace) {
    const auto at_rest = [&workspace] {
        return workspace.document() != nullptr && workspace.document()->animator.at_rest();
    };
    const auto has_clips = [&workspace] {
        return workspace.document() != nullptr && !workspace.document()->animator.playlist().entries().empty();
    };
    return {"Rest pose",
            {KeyPress{'R'}},
            [&workspace, at_rest] { workspace.document()->animator.set_at_rest(!at_rest()); },
            has_clips,
            at_rest};
}

MenuItem recent_submenu(FileActions& files, const RecentFiles& recent) {
    const auto list = [&files, &recent] {
        std::vector<MenuItem> items;
        for (const auto& file : recent.files()) {
            items.push_back({.label = shown(file), .action = [&files, file] { files.open(file); }});
        }
        return items;
    };
    return {.label = "Open recent", .submenu = list};
}

}  // namespace

Menu file_menu(const Workspace& workspace, FileActions& files, MakeHumanImporter& humans, ItemFiles& wardrobe,
               DecalFiles& decals, GameExporter& for_games, Exporter& exporter, PictureSaver& pictures,
               const RecentFiles& recent, const Action& quit) {
    using Expressions = Exporter::Expressions;
    const auto is_whole = [&workspace] {
        const Document* document = workspace.document();
        return document != nullptr && document->can_show(document->editor.shown());
    };
    std::vector<MenuItem> items{
        {"New", in_browser ? std::vector<KeyPress>() : std::vector{ctrl('N')}, [&files] { files.new_character(); }},
        {"Open model...", {ctrl('O')}, [&files] { files.browse_for_model(); }, always},
        {"Open preset...", {ctrl('L')}, [&files] { files.browse_for_preset(); }},
        {"Open motion...", {ctrl('M')}, [&files] { files.browse_for_motion(); }},
        {"Add an item...", {ctrl('I')}, [&wardrobe] { wardrobe.browse(); }},
        {"Add a decal...", {ctrl('D')}, [&decals] { decals.browse(); }},
        {.label = "Remove my items and decals...",
         .action = [&wardrobe] { wardrobe.remove_kept(); },
         .is_offered = in_browser},
        on_desktop({"Import MakeHuman...", {ctrl_shift('I')}, [&humans] { humans.start(); }, always}),
        {"Open the bundled character", {}, [&files] { files.open_bundled_character(); }, always},
        on_desktop(recent_submenu(files, recent)),
        separator(),
        {"Save preset", {ctrl('S')}, [&files] { files.save(); }},
        on_desktop({"Save preset as...", {ctrl_shift('S')}, [&files] { files.save_as(); }}),
        {"Save picture...", {ctrl('P')}, [&pictures] { pictures.start(); }, is_whole},
        separator(),
        {"Export for a game...", {ctrl('G')}, [&for_games] { for_games.start(); }, is_whole},
        {"Bake a full copy...", {ctrl('E')}, [&exporter] { exporter.start(Expressions::folded_in); }, is_whole},
        {"Bake with live expressions...",
         {ctrl_shift('E')},
         [&exporter] { exporter.start(Expressions::live); },
         is_whole},
        toggle("Fit joints to the shape when baking", exporter.fit_joints),
        on_desktop(separator()),
        on_desktop({"Quit", {ctrl('Q')}, quit, always}),
    };
    return {.title = "File", .items = std::move(items), .works_while_typing = true};
}

Menu edit_menu(Workspace& workspace, StatusBar& status, GalleryActions& gallery) {
    const auto editor = [&workspace]() -> Editor& { return workspace.document()->editor; };
    const auto can_undo = [&workspace, editor] { return workspace.document() != nullptr && editor().can_undo(); };
    const auto can_redo = [&workspace, editor] { return workspace.document() != nullptr && editor().can_redo(); };
    const auto has_parents = [&workspace] { return !workspace.gallery().entries().empty(); };
    const auto copy_code = [&status, editor] {
        ImGui::SetClipboardText(require(make_short_code(editor().appearance())).c_str());
        status.tell("The share code is on the clipboard.");
    };
    const auto copy_link = [&status, editor] {
        ImGui::SetClipboardText(cat(page_address(), '#', require(make_short_code(editor().appearance()))).c_str());
        status.tell("A link to this look is on the clipboard.");
    };
    const auto can_link = [&workspace] {
        return workspace.document() != nullptr && workspace.document()->source.path.empty();
    };
    const auto paste_code = [&workspace, &status, editor] {
        const char* code = ImGui::GetClipboardText();
        // A browser has yet to ask the user, and then presses these keys again.
        if (in_browser && std::string_view(code).empty()) {
            return;
        }
        const Preset preset = require(parse_share_code(code == nullptr ? "" : code, editor().appearance()));
        status.tell("Pasted a share code.", workspace.document()->apply(preset));
    };
    std::vector<MenuItem> items{
        {"Undo", {ctrl('Z')}, [&workspace] { workspace.document()->undo(); }, can_undo},
        {"Redo", {ctrl_shift('Z'), ctrl('Y')}, [&workspace] { workspace.document()->redo(); }, can_redo},
        separator(),
        {"Copy share code", {ctrl('C')}, copy_code},
        {.label = "Copy link", .action = copy_link, .enabled = can_link, .is_offered = in_browser},
        {"Paste share code", {ctrl('V')}, paste_code},
        separator(),
        {"More like this...", {ctrl('K')}, [&gallery] { gallery.show_more_like_this(); }},
        {"Make a child...", {}, [&gallery] { gallery.show_children(); }, has_parents},
        {"Reset all", {}, [&workspace] { workspace.document()->reset_all(); }},
        toggle("Shape by dragging the character", workspace.viewport().drags_model),
    };
    return {"Edit", std::move(items)};
}

Menu view_menu(Workspace& workspace) {
    Viewport& viewport = workspace.viewport();
    const auto view = [&workspace](const char* label, char key, View which) {
        const auto look = [&workspace, which] { workspace.viewport().look(*workspace.document(), which); };
        return MenuItem{label, {KeyPress{key}}, look};
    };
    const auto shading = [&viewport](const char* label, char key, Shading which) {
        const auto choose = [&viewport, which] {
            viewport.shading = which;
            viewport.invalidate();
        };
        return MenuItem{
            label, {KeyPress{key}}, choose, {}, [&viewport, which] { return viewport.shading == which; }};
    };
    const auto blend_again = [&workspace] { workspace.apply_blend_settings(); };
    std::vector<MenuItem> items{
        view("Face", '1', View::face),
        view("Body", '2', View::front),
        view("Side", '3', View::side),
        view("Three-quarter", '4', View::three_quarter),
        toggle("Follow what is being edited", viewport.follows_edits),
        separator(),
        play_item(workspace),
        rest_pose_item(workspace),
        separator(),
        shading("Materials", 'M', Shading::materials),
        shading("Clay", 'C', Shading::clay),
        shading("Wireframe", 'W', Shading::wireframe),
        separator(),
        toggle("Recompute normals", workspace.recompute_normals, blend_again),
        on_desktop(toggle("Blend on the GPU", workspace.use_gpu, blend_again)),
    };
    return {"View", std::move(items)};
}

Menu help_menu(DialogQueue& dialogs, bool by_touch) {
    const char* text = by_touch ? touch_help_text : help_text;
    const auto show = [&dialogs, text] { dialogs.ask({"Likeness " LIKENESS_VERSION, text, {{"OK", {}}}}); };
    return {"Help", {MenuItem{"How to use it", {KeyPress{f1_key}}, show, always}}};
}

}  // namespace likeness::app
