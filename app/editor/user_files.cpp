#include "editor/user_files.hpp"

#include <likeness/core/limits.hpp>

#include "platform/locations.hpp"
#include "preset/files/files.hpp"
#include "preset/json/json.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
#include <utility>

namespace likeness::app {
using namespace detail;
namespace fs = std::filesystem;

namespace {

constexpr std::size_t most_recent_files = 10;
constexpr const char* model_key = "recoveredModel";

fs::path made(const fs::path& folder) {
    std::error_code ignored;  // Writing into it will report the cause.
    fs::create_directories(folder, ignored);
    return folder;
}

fs::path own_recovery_file() {
    return user_folder() / "recovery" / cat(getpid(), ".json");
}

fs::path lock_beside(fs::path recovery_file) {
    return recovery_file.replace_extension(".lock");
}

/// The system drops a lock however its holder ends, whereas a process id can linger or be used again.
/// Returns a descriptor that holds the lock, or -1 if another process does.
int try_lock(const fs::path& recovery_file) {
    const int descriptor = open(lock_beside(recovery_file).c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    if (descriptor >= 0 && flock(descriptor, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
        close(descriptor);
        return -1;
    }
    return descriptor;
}

bool is_abandoned(const fs::path& recovery_file) {
    const int descriptor = try_lock(recovery_file);
    if (descriptor < 0) {
        return false;
    }
    std::error_code ignored;
    fs::remove(lock_beside(recovery_file), ignored);
    close(descriptor);
    return true;
}

int own_lock = -1;

}  // namespace

std::vector<fs::path> recent_files() {
    const Bytes bytes = read_file(user_folder() / "recent.txt", limits::text_file_bytes).value_or(Bytes{});
    std::vector<fs::path> files;
    for (const std::string_view line : split(as_text(bytes), "\r\n")) {
        if (is_plain_file(path_from_utf8(line)) && files.size() < most_recent_files) {
            files.push_back(path_from_utf8(line));
        }
    }
    return files;
}

void remember_file(const fs::path& path) {
    std::error_code error;
    const fs::path full = fs::weakly_canonical(fs::absolute(path, error), error);
    std::string text = to_utf8(full) + '\n';
    for (const fs::path& older : recent_files()) {
        text += older == full ? "" : to_utf8(older) + '\n';
    }
    static_cast<void>(replace_file(made(user_folder()) / "recent.txt", bytes_of(text)));
}

fs::path gallery_path(std::string_view name) {
    std::string stem = printable(trim(name));
    std::replace_if(
        stem.begin(), stem.end(), [](char letter) { return letter == '/' || letter == '\\' || letter == '.'; },
        '_');
    return made(user_folder() / "presets") / path_from_utf8(stem + ".json");
}

Result<void> write_recovery(Preset preset, const std::string& model) {
    std::error_code error;
    preset.unknown_keys.push_back(
        {model_key, compact_json(model.empty() ? "" : to_utf8(fs::absolute(path_from_utf8(model), error)))});
    made(own_recovery_file().parent_path());
    own_lock = own_lock < 0 ? try_lock(own_recovery_file()) : own_lock;
    return save_preset(own_recovery_file(), preset);
}

void remove_own_recovery() {
    std::error_code ignored;
    fs::remove(own_recovery_file(), ignored);
    if (own_lock >= 0) {
        fs::remove(lock_beside(own_recovery_file()), ignored);
        close(std::exchange(own_lock, -1));
    }
}

std::optional<Recovery> find_recovery() {
    for (const fs::path& file : find_files(user_folder() / "recovery", ".json")) {
        auto preset = load_preset(file);
        if (!is_abandoned(file) || !preset || preset->unknown_keys.empty() ||
            preset->unknown_keys.back().name != model_key) {
            continue;
        }
        const Json model = Json::parse(preset->unknown_keys.back().text, nullptr, false);
        preset->unknown_keys.pop_back();
        return Recovery{file, model.is_string() ? model.get<std::string>() : "", std::move(*preset)};
    }
    return std::nullopt;
}

}  // namespace likeness::app
