#include <likeness/io/model_file.hpp>

#include "character.hpp"
#include "core/support/refusal.hpp"

#include <iostream>

namespace {
using namespace likeness;
namespace fs = std::filesystem;

void save_model(ModelData data, const fs::path& path) {
    using detail::require;
    require(save_file(path,
                      require(detail::within(path.string(), Model::create(std::move(data)).and_then(write_glb)))));
}

void make_character(const fs::path& body, const std::vector<std::string>& only) {
    character::Files files = character::build_character(only);
    const fs::path folder = fs::path(body).replace_extension(".add-ons");
    if (only.empty()) {
        fs::remove_all(folder);
    }
    fs::create_directories(folder);
    for (character::AddOnFile& add_on : files.add_ons) {
        save_model(std::move(add_on.data), folder / (add_on.name + ".glb"));
    }
    if (only.empty()) {
        save_model(std::move(files.body), body);
    }
}

}  // namespace

int main(int argc, char** argv) {
    if (argc < 2) {
        std::cerr << "usage: likeness_make_character OUT.glb [PART-CHOICE]...\n";
        return 2;
    }
    try {
        make_character(argv[1], {argv + 2, argv + argc});
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return 1;
    }
}
