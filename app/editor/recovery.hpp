#pragma once

#include "editor/document.hpp"
#include "platform/process.hpp"

namespace likeness::app {

/// Unsaved work that a creator left behind when it crashed.
struct Recovery {
    std::filesystem::path file;
    std::string model;  // Empty for the bundled character.
    Preset preset;
};

[[nodiscard]] std::optional<Recovery> find_recovery();

/// This creator's copy of its unsaved work. Each one that is running has a file of its own.
class RecoveryCopy {
public:
    /// Writes the copy, or removes it if nothing is unsaved. Does nothing if the look is as it was last time.
    [[nodiscard]] Result<void> update(const Document& document);
    void remove();

private:
    std::optional<FileLock> lock_;
    std::optional<Appearance> copied_;
};

}  // namespace likeness::app
