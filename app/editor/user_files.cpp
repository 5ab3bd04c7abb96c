#include "editor/user_files.hpp"

#include <likeness/core/limits.hpp>

#include "locations.hpp"
#include "preset/files.hpp"
#include "preset/json.hpp"

#include <unistd.h>

#include <csignal>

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
    return save_preset(preset, own_recovery_file());
}

void remove_own_recovery() {
    std::error_code ignored;
    fs::remove(own_recovery_file(), ignored);
}

std::optional<Recovery> find_recovery() {
    for (const fs::path& file : find_files(user_folder() / "recovery", ".json")) {
        const auto owner = static_cast<pid_t>(std::clamp(parse_number(to_utf8(file.stem())).value_or(0), 0.0, 1e9));
        const bool running = owner > 0 && owner != getpid() && kill(owner, 0) == 0;
        auto preset = load_preset(file);
        if (running || !preset || preset->unknown_keys.empty() || preset->unknown_keys.back().name != model_key) {
            continue;
        }
        const Json model = Json::parse(preset->unknown_keys.back().text, nullptr, false);
        preset->unknown_keys.pop_back();
        return Recovery{file, model.is_string() ? model.get<std::string>() : "", std::move(*preset)};
    }
    return std::nullopt;
}

}  // namespace likeness::app
