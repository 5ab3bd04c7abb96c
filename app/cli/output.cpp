#include "cli/output.hpp"

#include <likeness/core/limits.hpp>

#include "console.hpp"
#include "core/support/refusal.hpp"
#include "files/write.hpp"
#include "preset/files/files.hpp"
#include "preset/json/typed_text.hpp"

#include <algorithm>
#include <iterator>

namespace likeness::app {
using namespace detail;
namespace fs = std::filesystem;

namespace {

bool has_comments(const fs::path& json_file) {
    const std::string text = decode_text(as_text(require(read_file(json_file, limits::text_file_bytes))));
    // Tidying takes comments out, and leaves the marks that are in strings.
    const auto marks = [](const std::string& json) {
        return std::count(json.begin(), json.end(), '/') + std::count(json.begin(), json.end(), '#');
    };
    return marks(tidy_json(text)) < marks(text);
}

}  // namespace

Option declare_output(Options& options, std::string& output, const char* form) {
    return options.text("-o,--output", output, form, "Where to write the result");
}

Output::Output(const std::string& typed, FileFormat format, std::span<const InputFile> inputs,
               std::optional<InputRole> updates) {
    if (typed.empty() || typed == "-") {
        return;
    }
    path_ = path_from_utf8(typed);
    InputFiles spared;
    std::copy_if(inputs.begin(), inputs.end(), std::back_inserter(spared),
                 [&](const InputFile& input) { return input.role != updates; });
    spare_inputs(path_, spared);
    if (const std::optional<WrongName> wrong = find_wrong_name(path_, format)) {
        if (!wrong->usable) {
            refuse(ErrorCode::invalid_argument, wrong->message);
        }
        warn({&wrong->message, 1});
    }
    if (find_input(path_, inputs) != nullptr && has_comments(path_)) {
        warn(std::array{shown(path_) + ": it is written afresh, without its comments"});
    }
}

void Output::warn_of_stray_controls(const fs::path& suitable) const {
    if (path_.empty()) {
        return;
    }
    if (const std::optional<std::string> warning = stray_controls_warning(path_, suitable)) {
        warn({&*warning, 1});
    }
}

void Output::write(std::span<const std::byte> bytes) const {
    if (path_.empty()) {
        print(as_text(bytes));
    } else {
        require(write_file(path_, bytes));
    }
}

void Output::write(const Preset& preset) const {
    write(bytes_of(require(format_preset(preset))));
}

}  // namespace likeness::app
