#pragma once

#include "motions.hpp"

namespace likeness::app {

/// What one model can play: the library if it is a humanoid, its own clips, and motion files. Throws Refusal.
class Playlist {
public:
    struct Entry {
        std::string group;  // The heading that it is listed under.
        std::string name;
        std::shared_ptr<const Motions> motions;  // Null for one of the model's own.
        std::size_t index = 0;                   // Among those, or the model's.
    };

    explicit Playlist(Model model);

    [[nodiscard]] std::span<const Entry> entries() const { return entries_; }
    /// The library's idle, or else a clip of that name.
    [[nodiscard]] std::optional<std::size_t> opening() const;
    [[nodiscard]] std::optional<std::size_t> find(const Entry& entry) const;
    /// Lists a file's clips, in place of those of any earlier file of its name. Returns the first that moves.
    std::size_t add_file(const std::filesystem::path& path, bool allow_outside_files, InputFiles& files,
                         std::vector<std::string>& warnings);
    /// Takes over the motion files of an earlier version of the model.
    void keep_files_of(const Playlist& earlier);

    /// Whether its clip has to be made again when the body changes.
    [[nodiscard]] bool depends_on_look(const Entry& entry) const;
    [[nodiscard]] Clip clip(const Entry& entry, const Appearance& look) const;

private:
    Model model_;
    bool humanoid_;
    std::vector<Entry> entries_;
};

/// True for a pose: a clip in which nothing changes.
[[nodiscard]] bool is_still(const Clip& clip);

}  // namespace likeness::app
