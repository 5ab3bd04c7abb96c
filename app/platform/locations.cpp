#include "platform/locations.hpp"

#include "preset/files/files.hpp"

#include <algorithm>

namespace likeness::app {
namespace fs = std::filesystem;

fs::path bundled_folder() {
    return program_file().parent_path().parent_path() / "share" / "likeness";
}

fs::path bundled_character() {
    return bundled_folder() / "character.glb";
}

fs::path first_that_exists(std::initializer_list<fs::path> files) {
    const fs::path* found = std::find_if(files.begin(), files.end(), detail::is_plain_file);
    return found == files.end() ? fs::path() : *found;
}

}  // namespace likeness::app
