#pragma once

#include "character.hpp"

#include <filesystem>
#include <vector>

// What the creator keeps in the user's folder.
namespace likeness::app {

/// Makes the folder if it can. Writing into it will report why not.
std::filesystem::path made(const std::filesystem::path& folder);

/// Models and presets, newest first.
class RecentFiles {
public:
    RecentFiles();
    [[nodiscard]] const std::vector<std::filesystem::path>& files() const { return files_; }
    /// A failure here is not worth the user's attention.
    void add(const std::filesystem::path& path);

private:
    std::vector<std::filesystem::path> files_;
};

/// The folder of what the user has added to a model. It may not exist.
[[nodiscard]] std::filesystem::path user_add_ons(const ModelArguments& model);

/// The folder of the looks that the user has added to the gallery. It may not exist.
[[nodiscard]] std::filesystem::path user_presets();

}  // namespace likeness::app
