#include "core/support/text.hpp"
#include "platform/locations.hpp"
#include "platform/process.hpp"
#include "preset/files/files.hpp"

#include <windows.h>
// windows.h must come first.
#include <shlobj.h>

#include <algorithm>

namespace likeness::app {
namespace fs = std::filesystem;

namespace {

fs::path known_folder(const KNOWNFOLDERID& id) {
    wchar_t* name = nullptr;
    const fs::path folder = SHGetKnownFolderPath(id, 0, nullptr, &name) == S_OK ? name : L"";
    CoTaskMemFree(name);
    return folder;
}

/// Windows takes these for devices, whatever their extension.
bool names_device(const std::string& stem) {
    const std::string name = detail::lowercase(detail::trim(std::string_view(stem).substr(0, stem.find('.'))));
    const bool numbered = name.size() == 4 && name[3] >= '0' && name[3] <= '9';
    return name == "con" || name == "prn" || name == "aux" || name == "nul" ||
           (numbered && (name.starts_with("com") || name.starts_with("lpt")));
}

}  // namespace

fs::path program_file() {
    constexpr DWORD longest_path = 32768;
    std::wstring name(longest_path, L'\0');
    name.resize(GetModuleFileNameW(nullptr, name.data(), longest_path));
    return detail::resolved(name);
}

fs::path home_folder() {
    return known_folder(FOLDERID_Profile);
}

fs::path user_folder() {
    const fs::path data = detail::path_from_utf8(environment_variable("XDG_DATA_HOME"));
    return (data.is_absolute() ? data : known_folder(FOLDERID_RoamingAppData)) / "likeness";
}

std::vector<fs::path> drives() {
    std::vector<fs::path> roots;
    const DWORD present = GetLogicalDrives();
    for (wchar_t letter = L'A'; letter <= L'Z'; ++letter) {
        if ((present >> (letter - L'A') & 1U) != 0) {
            roots.emplace_back(std::wstring{letter, L':', L'\\'});
        }
    }
    return roots;
}

fs::path interface_font() {
    const fs::path fonts = known_folder(FOLDERID_Fonts);
    return first_that_exists(
        {bundled_folder() / "OpenSans-Regular.ttf", fonts / "segoeui.ttf", fonts / "arial.ttf"});
}

std::vector<fs::path> cjk_fonts() {
    const fs::path fonts = known_folder(FOLDERID_Fonts);
    return {first_that_exists({fonts / "msyh.ttc", fonts / "YuGothR.ttc", fonts / "msgothic.ttc"}),
            first_that_exists({fonts / "malgun.ttf"})};
}

std::string allowed_in_file_name(std::string stem) {
    constexpr std::string_view forbidden = R"(<>:"/\|?*)";
    std::ranges::replace_if(
        stem, [&](char letter) { return forbidden.find(letter) != std::string_view::npos; }, '_');
    return names_device(stem) ? '_' + stem : stem;
}

}  // namespace likeness::app
