#pragma once

#include <likeness/io/makehuman.hpp>

#include "io/gltf_files.hpp"
#include "io/png.hpp"
#include "preset/files/files.hpp"

namespace likeness::test {

/// Downloads for the miniature in tests/fixtures/makehuman, written by hand.
class Downloads {
public:
    std::filesystem::path write(const std::string& name, std::string_view text) const {
        std::filesystem::create_directories((folder / name).parent_path());
        return folder.write(name, text);
    }

    /// One triangle on the body's first three vertices. `path` is its folder, whose last name it takes.
    std::filesystem::path item(const std::string& path, const std::string& lines = "",
                               const std::string& material = "") const {
        const std::string name = path.substr(path.rfind('/') + 1);
        const std::string stem = path + '/' + name;
        write(stem + ".obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1\n");
        write(stem + ".mhmat", material);
        return write(stem + ".mhclo", "name " + name + "\nuuid ID-" + name + "\nobj_file " + name +
                                          ".obj\nmaterial " + name + ".mhmat\nverts 0\n0\n1\n2\n" + lines);
    }

    /// A row of pixels.
    void png(const std::string& name, std::vector<std::uint8_t> rgba) const {
        const auto width = static_cast<std::uint32_t>(rgba.size() / 4);
        write(name, detail::as_text(detail::encode_png({width, 1, std::move(rgba)})));
    }

    [[nodiscard]] MakeHumanImport wearing(std::vector<std::filesystem::path> files) const {
        return ok(
            import_makehuman(fixture("makehuman"), {.wear = std::move(files), .more_folders = {folder / ""}}));
    }

    [[nodiscard]] MakeHumanSet all() const {
        return ok(import_makehuman_set(fixture("makehuman"), {.more_folders = {folder / ""}}));
    }

    TemporaryFolder folder;
};

inline std::uint32_t imported_node(const Model& model, std::string_view name) {
    return static_cast<std::uint32_t>(std::ranges::find(model.nodes(), name, &Node::name) - model.nodes().begin());
}

inline std::vector<std::string> nodes_shown(const Model& model, const Appearance& look) {
    std::vector<std::string> names;
    for (std::uint32_t node = 0; node < model.nodes().size(); ++node) {
        if (model.nodes()[node].mesh != no_index && model.is_visible(look, node)) {
            names.push_back(model.nodes()[node].name);
        }
    }
    return names;
}

/// The look of a .mhm file with those lines.
inline Appearance saved_character(const Model& model, const std::string& lines,
                                  std::vector<std::string>* warnings = nullptr) {
    Appearance look = model.default_appearance();
    const PresetReport report = ok(apply_preset(ok(parse_mhm("version v1.2.0\n" + lines)), look));
    if (warnings != nullptr) {
        *warnings = report.warnings;
    } else {
        EXPECT_THAT(report.warnings, IsEmpty());
    }
    return look;
}

}  // namespace likeness::test
