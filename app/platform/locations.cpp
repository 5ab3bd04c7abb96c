#include "platform/locations.hpp"

#include "platform/process.hpp"

#include <array>

namespace likeness::app {
namespace fs = std::filesystem;

fs::path bundled_folder() {
    std::error_code error;
    return fs::read_symlink("/proc/self/exe", error).parent_path().parent_path() / "share" / "likeness";
}

fs::path bundled_character() {
    return bundled_folder() / "character.glb";
}

fs::path home_folder() {
    return environment_variable("HOME");
}

fs::path user_folder() {
    if (const fs::path data = environment_variable("XDG_DATA_HOME"); data.is_absolute()) {
        return data / "likeness";
    }
    return home_folder() / ".local" / "share" / "likeness";
}

fs::path cjk_font() {
    constexpr auto cjk_fonts = std::to_array<const char*>({
        "/usr/share/fonts/truetype/wqy/wqy-microhei.ttc",
        "/usr/share/fonts/opentype/noto/NotoSansCJK-Regular.ttc",
        "/usr/share/fonts/noto-cjk/NotoSansCJK-Regular.ttc",
        "/usr/share/fonts/truetype/droid/DroidSansFallbackFull.ttf",
    });
    for (const char* font : cjk_fonts) {
        if (std::error_code error; fs::is_regular_file(font, error)) {
            return font;
        }
    }
    return {};
}

}  // namespace likeness::app
