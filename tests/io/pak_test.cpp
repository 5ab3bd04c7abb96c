#include <likeness/io/model_file.hpp>

#include "preset/files/files.hpp"
#include "support/dressed.hpp"

#include <map>

namespace likeness::test {
namespace {

class Pak {
public:
    Pak() {
        const std::array<float, 9> corners{0, 0, 0, 1, 0, 0, 0, 2, 0};
        put("art/data/a b.bin", detail::as_text(std::as_bytes(std::span(corners))));
        put_model("data/../data\\\\a%20b.bin");
    }

    void put(const std::string& path, std::string_view text) {
        files_[path] = {detail::bytes_of(text).begin(), detail::bytes_of(text).end()};
    }

    void put_model(const std::string& uri) {
        put("art/hero.gltf",
            R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"name": "Body", "mesh": 0}],
            "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "targets": [{"POSITION": 0}]}], "extras": {"targetNames": ["belly"]}}],
            "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
            "bufferViews": [{"buffer": 0, "byteLength": 36}], "buffers": [{"byteLength": 36, "uri": ")" +
                uri + "\"}]}");
    }

    [[nodiscard]] LoadOptions options() const {
        LoadOptions options;
        options.files.read = [this](const std::string& path) {
            return files_.contains(path) ? std::optional(files_.at(path)) : std::nullopt;
        };
        options.files.list = [this](const std::string& folder) {
            std::vector<std::string> paths;
            for (const auto& [path, bytes] : files_) {
                paths.insert(paths.end(), path.starts_with(folder + '/') ? 1 : 0, path);
            }
            return paths;
        };
        return options;
    }

private:
    std::map<std::string, std::vector<std::byte>> files_;
};

TEST(Pak, SuppliesBuffersControlsAndAddOns) {
    Pak pak;
    pak.put("art/hero.controls.json", R"({"parameters": [{"name": "belly", "label": "Paunch"}]})");
    pak.put("art/hero.add-ons/sash.glb",
            detail::as_text(ok(write_glb(model_of(tube_garment("Sash", 0.3F, 0.5F, 1))))));
    pak.put("art/hero.add-ons/sash.controls.json",
            R"({"parts": [{"name": "waist", "choices": {"sash": ["Sash"]}}]})");
    pak.put("art/hero.add-ons/._sash.glb", "a side file");
    const LoadOptions options = pak.options();
    for (const LoadedModel& loaded :
         {ok(load_model("./art/hero.gltf", options)),
          ok(parse_model(options.files.read("art/hero.gltf").value(), "art/hero.gltf", options))}) {
        EXPECT_EQ(loaded.model.meshes()[0].source().positions.at(2), glm::vec3(0, 2, 0));
        EXPECT_EQ(loaded.model.default_appearance().shapes().find("belly")->label, "Paunch");
        EXPECT_THAT(worn_by(loaded.model.default_appearance()), ElementsAre("waist=none"));
        EXPECT_THAT(loaded.warnings, Not(Contains(HasSubstr("left out"))));
    }
}

TEST(Pak, NothingComesFromTheDiskOrFromOutsideTheFolder) {
    Pak pak;
    EXPECT_THAT(why(load_model(fixture("puppet.gltf"), pak.options())), HasSubstr("the host has no such file"));
    pak.put("secret.bin", std::string(36, '\0'));
    pak.put_model("../secret.bin");
    LoadOptions options = pak.options();
    EXPECT_THAT(why(load_model("art/hero.gltf", options)), HasSubstr("outside the model's folder"));
    options.allow_outside_files = true;
    EXPECT_TRUE(load_model("art/hero.gltf", options));
    options.files.read = [](const std::string&) -> std::optional<std::vector<std::byte>> {
        throw std::runtime_error("bad sector");
    };
    EXPECT_EQ(why(load_model("hero.glb", options)), "hero.glb: the host cannot read it: bad sector");
}

}  // namespace
}  // namespace likeness::test
