#include "cli/commands.hpp"
#include "core/support/refusal.hpp"
#include "preset/files/files.hpp"

#include <algorithm>
#include <iostream>
#include <utility>

namespace likeness::app {
using namespace detail;

void warn(std::span<const std::string> warnings) {
    for (const std::string& warning : warnings) {
        std::cerr << "likeness: warning: " << printable(warning) << '\n';
    }
}

Character open_and_warn(const Arguments& arguments) {
    Character character = open_character(arguments.model, arguments.state);
    warn(std::exchange(character.warnings, {}));
    return character;
}

void print(std::string_view text) {
    if (!(std::cout << text).flush()) {
        refuse(ErrorCode::io, "cannot write to standard output");
    }
}

void write_result(const std::string& file, std::span<const std::byte> bytes) {
    if (file.empty() || file == "-") {
        print(as_text(bytes));
    } else {
        require(save_file(path_from_utf8(file), bytes));
    }
}

std::vector<ClipSample> pose_of(const Arguments& arguments, const Model& model) {
    if (arguments.animation.empty()) {
        return {};
    }
    const auto clips = model.clips();
    auto clip = std::find_if(clips.begin(), clips.end(),
                             [&](const Clip& other) { return other.name == arguments.animation; });
    for (std::size_t index = 0; clip == clips.end() && index < clips.size(); ++index) {
        clip = cat(index) == arguments.animation ? clips.begin() + static_cast<std::ptrdiff_t>(index) : clip;
    }
    if (clip == clips.end()) {
        refuse(ErrorCode::unknown_name,
               "--animation: ", unknown_name("animation", arguments.animation, names_of(clips)).value().message,
               " (the model has ", clips.size(), ", numbered from 0)");
    }
    if (clip->tracks.empty()) {
        warn(std::array{
            cat("animation ", quote(arguments.animation), " has no weight tracks, so it changes nothing")});
    }
    return {{&*clip, arguments.time}};
}

}  // namespace likeness::app
