#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

namespace likeness::detail::makehuman {

/// The folders of one import: MakeHuman's own data, and downloads laid out in any way. Throws Refusal.
class Library {
public:
    explicit Library(std::span<const std::filesystem::path> folders);

    /// The one with the base mesh.
    [[nodiscard]] const std::filesystem::path& data() const { return data_; }
    /// A file below any data folder. Empty if there is none, like the next.
    [[nodiscard]] std::filesystem::path find(std::string_view relative) const;
    /// What `name` means where `file` says it: something beside that, or else below a data folder.
    [[nodiscard]] std::filesystem::path resolve(std::string_view name, const std::filesystem::path& file) const;
    /// The files that have a folder of that name above them, or all for an empty name. Each is listed once.
    [[nodiscard]] std::vector<std::filesystem::path> list(std::string_view folder,
                                                          std::string_view extension) const;
    /// MakeHuman's folder that holds an item, such as "hair", however its path is spelt. Empty if it is in none.
    [[nodiscard]] std::string kind_of(const std::filesystem::path& item) const;

private:
    std::filesystem::path data_;
    std::vector<std::filesystem::path> roots_;     // Those that paths in files may start from.
    std::vector<std::filesystem::path> searched_;  // Those that are listed.
};

}  // namespace likeness::detail::makehuman
