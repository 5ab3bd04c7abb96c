#include <likeness/io/model_file.hpp>

#include "character.hpp"

#include <iostream>

int main(int argc, char** argv) {
    using namespace likeness;
    if (argc != 2) {
        std::cerr << "usage: likeness_make_character OUT.glb\n";
        return 2;
    }
    const auto written =
        Model::create(character::build_character()).and_then(write_glb).and_then([&](const auto& glb) {
            return save_file(argv[1], glb);
        });
    if (!written) {
        std::cerr << written.error().message << '\n';
    }
    return written ? 0 : 1;
}
