#pragma once

#include "files/inputs.hpp"

namespace likeness::app {

/// What stands for the program's own library where a motion file is named.
inline constexpr std::string_view builtin_motion = "builtin";

/// Clips from motion files and the library, each retargeted only when it is wanted. Throws Refusal.
class Motions {
public:
    /// Opens a glTF or a VRM animation, or takes `builtin_motion`. Adding one again changes nothing.
    /// Appends what it read to `files`, and what it cannot play to `warnings`.
    void add(const std::string& source, bool allow_outside_files, InputFiles& files,
             std::vector<std::string>& warnings);

    /// All differ: clips of several files that share a name are called STEM/NAME. Adding a file appends to them.
    [[nodiscard]] const std::vector<std::string>& names() const { return names_; }
    /// Whether the clip is the library's, and so depends on the look.
    [[nodiscard]] bool is_builtin(std::size_t index) const { return !entries_[index].source; }
    /// By its place among the names. It has joint tracks alone.
    [[nodiscard]] Clip clip(std::size_t index, const Model& model, const Appearance& appearance) const;

private:
    struct Entry {
        std::string name;  // As its source has it.
        std::string path;
        std::optional<Model> source;  // None for the library.
        std::size_t clip = 0;
    };

    void name_entries();

    std::vector<Entry> entries_;
    std::vector<std::string> names_;
};

/// Joint tracks from `motion`, with the weight tracks of the model's own clip of that name.
[[nodiscard]] Clip joined_with_own(Clip motion, const Model& model);

}  // namespace likeness::app
