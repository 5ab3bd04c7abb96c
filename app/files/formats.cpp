#include "files/formats.hpp"

#include "core/support/text.hpp"
#include "files/inputs.hpp"
#include "io/source_facts.hpp"
#include "preset/files/files.hpp"

#include <algorithm>

namespace likeness::app {
using namespace detail;
namespace fs = std::filesystem;

namespace {

/// Each is a list of the endings of file names, with spaces between.
struct FormatNames {
    std::string_view description;
    std::string_view right;  // The first is the usual one.
    std::string_view usable;
};

FormatNames names_for(FileFormat format) {
    switch (format) {
        case FileFormat::glb:
            return {"a binary glTF with no VRM data", ".glb", ".gltf .vrm .likeness"};
        case FileFormat::vrm:
            return {"a VRM", ".vrm .glb", ".gltf .likeness"};
        case FileFormat::packed:
            return {"a packed model", ".likeness", ""};
        case FileFormat::png:
            return {"a PNG picture", ".png", ".jpg .jpeg .webp .gif .bmp .tga .tif .tiff .avif"};
        case FileFormat::json:
            return {"JSON", ".json .txt .yaml .yml", ""};
        case FileFormat::controls:
            return {"a controls file", ".controls.json .json .txt .yaml .yml", ""};
        case FileFormat::text:
            break;
    }
    return {"plain text", ".txt", ".json .csv .xml .html .yaml .yml"};
}

/// The endings that stand for a format. One that ends in another comes before it.
constexpr std::string_view known_endings =
    ".glb .gltf .vrm .vrma .likeness .fbx .obj .stl .ply .dae .usd .usda .usdc .usdz .blend .pmx "
    ".png .jpg .jpeg .webp .gif .bmp .tga .tif .tiff .avif .exr .hdr .ktx .ktx2 .dds .svg .pdf "
    ".controls.json .json .txt .csv .xml .html .yaml .yml .zip .gz "
    ".mhm .mhclo .mhmat .mhskel .mhw .proxy .target";

std::optional<std::string_view> known_ending_of(const fs::path& path) {
    const std::string name = lowercase(to_utf8(path.filename()));
    for (const std::string_view ending : split(known_endings, " ")) {
        if (name.ends_with(ending)) {
            return ending;
        }
    }
    return std::nullopt;
}

bool lists_ending(std::string_view endings, std::string_view ending) {
    const std::vector<std::string_view> list = split(endings, " ");
    return std::find(list.begin(), list.end(), ending) != list.end();
}

}  // namespace

FileFormat format_of_copy(const LoadedModel& loaded) {
    return is_vrm(loaded) ? FileFormat::vrm : FileFormat::glb;
}

std::optional<WrongName> find_wrong_name(const fs::path& path, FileFormat format) {
    const FormatNames names = names_for(format);
    const std::optional<std::string_view> ending = known_ending_of(path);
    if (!ending || lists_ending(names.right, *ending)) {
        return std::nullopt;
    }
    return WrongName{cat(shown(path), ": the result is ", names.description, ", not a ", *ending,
                         " file; end its name in ", split(names.right, " ").front()),
                     lists_ending(names.usable, *ending)};
}

std::optional<std::string> stray_controls_warning(const fs::path& model, const fs::path& suitable) {
    const fs::path controls = controls_beside(model);
    if (std::error_code error; !is_plain_file(controls) || fs::equivalent(controls, suitable, error)) {
        return std::nullopt;
    }
    return cat(shown(model), ": Likeness will open it with the controls in ", shown(controls),
               ", which may not suit it; choose another name or folder");
}

}  // namespace likeness::app
