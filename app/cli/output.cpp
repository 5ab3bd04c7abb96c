#include "cli/output.hpp"

#include <likeness/io/model_file.hpp>

#include "console.hpp"
#include "core/support/refusal.hpp"
#include "preset/files/files.hpp"

namespace likeness::app {
using namespace detail;

Option declare_output(Options& options, std::string& output, const char* form) {
    return options.text("-o,--output", output, form, "Where to write the result");
}

void write_result(const std::string& file, std::span<const std::byte> bytes) {
    if (file.empty() || file == "-") {
        print(as_text(bytes));
    } else {
        require(save_file(path_from_utf8(file), bytes));
    }
}

void write_preset(const std::string& file, const Preset& preset) {
    write_result(file, bytes_of(require(format_preset(preset))));
}

}  // namespace likeness::app
