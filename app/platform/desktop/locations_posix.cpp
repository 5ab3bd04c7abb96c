#include "platform/locations.hpp"

#include "platform/process.hpp"

#include <algorithm>

#ifdef __APPLE__
#include <mach-o/dyld.h>

#include <array>
#include <climits>
#endif

namespace likeness::app {
namespace fs = std::filesystem;

fs::path program_file() {
    std::error_code error;
#ifdef __APPLE__
    std::array<char, PATH_MAX> name{};
    std::uint32_t size = PATH_MAX;
    return _NSGetExecutablePath(name.data(), &size) == 0 ? fs::canonical(name.data(), error) : fs::path();
#else
    return fs::read_symlink("/proc/self/exe", error);
#endif
}

fs::path home_folder() {
    return environment_variable("HOME");
}

fs::path user_folder() {
    if (const fs::path data = environment_variable("XDG_DATA_HOME"); data.is_absolute()) {
        return data / "likeness";
    }
#ifdef __APPLE__
    return home_folder() / "Library" / "Application Support" / "likeness";
#else
    return home_folder() / ".local" / "share" / "likeness";
#endif
}

std::vector<fs::path> drives() {
    return {};
}

fs::path interface_font() {
    return first_that_exists({
        bundled_folder() / "OpenSans-Regular.ttf",
        "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf",
        "/System/Library/Fonts/Supplemental/Arial.ttf",
    });
}

std::vector<fs::path> cjk_fonts() {
    return {first_that_exists({
        "/usr/share/fonts/truetype/wqy/wqy-microhei.ttc",
        "/usr/share/fonts/opentype/noto/NotoSansCJK-Regular.ttc",
        "/usr/share/fonts/noto-cjk/NotoSansCJK-Regular.ttc",
        "/usr/share/fonts/truetype/droid/DroidSansFallbackFull.ttf",
        "/System/Library/Fonts/Supplemental/Arial Unicode.ttf",
    })};
}

std::string allowed_in_file_name(std::string stem) {
    std::ranges::replace(stem, '/', '_');
    return stem;
}

}  // namespace likeness::app
