#include <likeness/io/model_file.hpp>

#include "character.hpp"
#include "core/support/refusal.hpp"

#include <iostream>

int main(int argc, char** argv) {
    using namespace likeness;
    using detail::require;
    namespace fs = std::filesystem;
    if (argc < 2) {
        std::cerr << "usage: likeness_make_character OUT.glb [PART-CHOICE]...\n";
        return 2;
    }
    const std::vector<std::string> only(argv + 2, argv + argc);
    const auto write = [](ModelData data, const fs::path& path) {
        require(save_file(
            path, require(detail::within(path.string(), Model::create(std::move(data)).and_then(write_glb)))));
    };
    const Result<void> written = detail::guarded([&] {
        character::Files files = character::build_character(only);
        const fs::path folder = fs::path(argv[1]).replace_extension(".add-ons");
        if (only.empty()) {
            fs::remove_all(folder);
        }
        fs::create_directories(folder);
        for (character::AddOnFile& add_on : files.add_ons) {
            write(std::move(add_on.data), folder / (add_on.name + ".glb"));
        }
        if (only.empty()) {
            write(std::move(files.body), argv[1]);
        }
    });
    if (!written) {
        std::cerr << written.error().message << '\n';
    }
    return written ? 0 : 1;
}
