#include "platform/locations.hpp"

#include <cstdlib>

namespace likeness::app {
namespace fs = std::filesystem;

fs::path bundled_folder() {
    std::error_code error;
    return fs::read_symlink("/proc/self/exe", error).parent_path().parent_path() / "share" / "likeness";
}

fs::path bundled_character() {
    return bundled_folder() / "character.glb";
}

fs::path user_folder() {
    if (const char* data = std::getenv("XDG_DATA_HOME"); data != nullptr && data[0] == '/') {
        return fs::path(data) / "likeness";
    }
    const char* home = std::getenv("HOME");
    return fs::path(home == nullptr ? "." : home) / ".local" / "share" / "likeness";
}

}  // namespace likeness::app
