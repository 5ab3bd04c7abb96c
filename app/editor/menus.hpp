#pragma once

#include "editor/decals/decal_files.hpp"
#include "editor/exporter.hpp"
#include "editor/file_actions.hpp"
#include "editor/gallery_actions.hpp"
#include "editor/game_exporter.hpp"
#include "editor/items/item_files.hpp"
#include "editor/makehuman_importer.hpp"
#include "editor/menu_bar.hpp"
#include "editor/picture_saver.hpp"

// What the creator's menus hold. Each keeps references to its arguments.
namespace likeness::app {

[[nodiscard]] Menu file_menu(const Workspace& workspace, FileActions& files, MakeHumanImporter& humans,
                             ItemFiles& wardrobe, DecalFiles& decals, GameExporter& for_games, Exporter& exporter,
                             PictureSaver& pictures, const RecentFiles& recent, const Action& quit);
[[nodiscard]] Menu edit_menu(Workspace& workspace, StatusBar& status, GalleryActions& gallery);
[[nodiscard]] Menu view_menu(Workspace& workspace);
[[nodiscard]] Menu help_menu(DialogQueue& dialogs, bool by_touch);

}  // namespace likeness::app
