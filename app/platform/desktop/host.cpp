#include "platform/host.hpp"

namespace likeness::app {

std::string without_page_folders(std::string message) {
    return message;
}

std::string page_address() {
    return {};
}

void ask_for_file(std::span<const std::string> /*extensions*/) {}

bool is_downloaded(std::string_view /*part*/, std::string_view /*choice*/) {
    return true;
}

bool take_downloads() {
    return false;
}

}  // namespace likeness::app
