#include "editor/user_files.hpp"

#include <likeness/core/limits.hpp>

#include "core/support/text.hpp"
#include "files/write.hpp"
#include "platform/locations.hpp"
#include "preset/files/files.hpp"

namespace likeness::app {
using namespace detail;
namespace fs = std::filesystem;

namespace {

constexpr std::size_t most_recent_files = 10;

std::vector<fs::path> read_recent_files() {
    const Bytes bytes = read_file(user_folder() / "recent.txt", limits::text_file_bytes).value_or(Bytes{});
    std::vector<fs::path> files;
    for (const std::string_view line : split(as_text(bytes), "\r\n")) {
        if (is_plain_file(path_from_utf8(line)) && files.size() < most_recent_files) {
            files.push_back(path_from_utf8(line));
        }
    }
    return files;
}

}  // namespace

fs::path made(const fs::path& folder) {
    std::error_code ignored;
    fs::create_directories(folder, ignored);
    return folder;
}

RecentFiles::RecentFiles() : files_(read_recent_files()) {}

void RecentFiles::add(const fs::path& path) {
    std::error_code error;
    const fs::path full = fs::weakly_canonical(fs::absolute(path, error), error);
    std::string text = to_utf8(full) + '\n';
    // Read afresh, since another creator may have added to it.
    for (const fs::path& older : read_recent_files()) {
        text += older == full ? "" : to_utf8(older) + '\n';
    }
    static_cast<void>(write_file(made(user_folder()) / "recent.txt", bytes_of(text)));
    files_ = read_recent_files();
}

fs::path user_add_ons(const ModelArguments& model) {
    return user_folder() / "add-ons" / model_path(model).stem();
}

fs::path user_presets() {
    return user_folder() / "presets";
}

}  // namespace likeness::app
