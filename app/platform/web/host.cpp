#include "platform/host.hpp"

#include "platform/locations.hpp"
#include "platform/web/page.hpp"

#include <algorithm>

namespace likeness::app {
namespace fs = std::filesystem;

std::string without_page_folders(std::string message) {
    return page().call<std::string>("withoutFolders", message);
}

std::string page_address() {
    const emscripten::val location = emscripten::val::global("location");
    return location["origin"].as<std::string>() + location["pathname"].as<std::string>();
}

void ask_for_file(std::span<const std::string> extensions) {
    std::string listed;
    for (const std::string& extension : extensions) {
        listed += (listed.empty() ? "" : ",") + extension;
    }
    page().call<void>("chooseFiles", listed);
}

bool is_downloaded(std::string_view part, std::string_view choice) {
    return page().call<bool>("hasItem", std::string(part), std::string(choice));
}

bool take_downloads() {
    return page().call<bool>("takeItems");
}

// The files are in memory, and the page fills and keeps them: see web/site/files.ts.

fs::path program_file() {
    return "/likeness/bin/likeness";
}

fs::path home_folder() {
    return {};
}

fs::path user_folder() {
    return "/user";
}

std::vector<fs::path> drives() {
    return {};
}

fs::path interface_font() {
    return first_that_exists({bundled_folder() / "OpenSans-Regular.ttf"});
}

std::vector<fs::path> cjk_fonts() {
    return {};
}

std::string allowed_in_file_name(std::string stem) {
    std::ranges::replace(stem, '/', '_');
    return stem;
}

}  // namespace likeness::app
