#include "cli/series.hpp"

#include "cli/output.hpp"
#include "core/support/refusal.hpp"
#include "files/write.hpp"
#include "preset/files/files.hpp"

namespace likeness::app {
using namespace detail;
namespace fs = std::filesystem;

void declare_series(Options& options, SeriesArguments& series) {
    options.whole_number("--seed", series.seed, "N", "The same seed gives the same characters").required();
    options.whole_number("--count", series.count, "K", "How many, up to 100000", 1, 100'000);
    options.text("--rules", series.rules, "FILE", "Keep within these rules");
    declare_output(options, series.folder, "DIR").required();
}

void write_series(const SeriesArguments& series, std::string_view kind, std::span<const InputFile> inputs,
                  const std::function<Preset(std::uint64_t)>& make) {
    const fs::path folder = path_from_utf8(series.folder);
    const auto file_for = [&](std::uint64_t index) {
        const std::string five_digits = cat(100'000 + index).substr(1);
        return folder / cat(lowercase(kind), '-', series.seed, '-', five_digits, ".json");
    };
    // All are checked first, so that a refusal leaves no half of a crowd.
    for (std::uint64_t index = 0; index < series.count; ++index) {
        spare_inputs(file_for(index), inputs);
    }
    for (std::uint64_t index = 0; index < series.count; ++index) {
        Preset preset = make(index);
        preset.name = cat(kind, ' ', series.seed, '-', index);
        if (std::error_code error; !fs::create_directories(folder, error) && error) {
            refuse(ErrorCode::io, shown(folder), ": cannot make this folder: ", error.message());
        }
        require(write_file(file_for(index), preset));
    }
}

}  // namespace likeness::app
