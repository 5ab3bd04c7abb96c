#include "files/write.hpp"

#include "core/support/errors.hpp"
#include "platform/signals.hpp"
#include "preset/files/files.hpp"

namespace likeness::app {
using namespace detail;
namespace fs = std::filesystem;

Result<void> write_file(const fs::path& path, std::span<const std::byte> bytes) {
    // A pipe has no temporary file, and may block for ever, so Ctrl-C must still work there.
    if (std::error_code error; fs::is_other(path, error)) {
        return replace_file(path, bytes);
    }
    const HeldInterrupts held;
    return replace_file(path, bytes);
}

Result<void> write_file(const fs::path& path, const Preset& preset) {
    return within(shown(path), format_preset(preset)).and_then([&](const std::string& text) {
        return write_file(path, bytes_of(text));
    });
}

}  // namespace likeness::app
