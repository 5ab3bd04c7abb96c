#include "editor/recovery.hpp"

#include "core/support/text.hpp"
#include "editor/user_files.hpp"
#include "files/write.hpp"
#include "platform/locations.hpp"
#include "preset/files/files.hpp"
#include "preset/json/json.hpp"

namespace likeness::app {
using namespace detail;
namespace fs = std::filesystem;

namespace {

constexpr const char* model_key = "recoveredModel";

fs::path own_recovery_file() {
    return user_folder() / "recovery" / cat(process_id(), ".json");
}

fs::path lock_beside(fs::path recovery_file) {
    return recovery_file.replace_extension(".lock");
}

bool is_abandoned(const fs::path& recovery_file) {
    return FileLock::try_take(lock_beside(recovery_file)).has_value();
}

}  // namespace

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

Result<void> RecoveryCopy::update(const Document& document) {
    if (!document.editor.has_unsaved_changes()) {
        remove();
        return {};
    }
    if (copied_ && copied_->same_values(document.editor.appearance())) {
        return {};
    }
    copied_ = document.editor.appearance();
    std::error_code error;
    const std::string model =
        document.source.path.empty() ? "" : to_utf8(fs::absolute(model_path(document.source), error));
    Preset preset = document.capture();
    preset.unknown_keys.push_back({model_key, compact_json(model)});
    if (!lock_) {
        made(own_recovery_file().parent_path());
        lock_ = FileLock::try_take(lock_beside(own_recovery_file()));
    }
    return write_file(own_recovery_file(), preset);
}

void RecoveryCopy::remove() {
    if (copied_) {
        std::error_code ignored;
        fs::remove(own_recovery_file(), ignored);
    }
    copied_.reset();
    lock_.reset();
}

}  // namespace likeness::app
