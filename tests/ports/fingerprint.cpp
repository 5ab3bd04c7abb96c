// Prints what must be the same on every platform, for compare.sh to set beside the native build's.
#include <likeness/core/effective_weights.hpp>
#include <likeness/core/variation.hpp>
#include <likeness/io/model_file.hpp>
#include <likeness/preset/preset.hpp>
#include <likeness/preset/rules_file.hpp>
#include <likeness/preset/share_code.hpp>

#include "or_quit.hpp"

#include <cstdio>

namespace {
using namespace likeness;
using game::or_quit;

void print_look(const Appearance& look) {
    const std::string short_code = or_quit(make_short_code(look));
    Appearance read = look;
    or_quit(apply_preset(or_quit(parse_share_code(short_code, look)), read));
    std::printf("%s%s\n%s\n%s\n", or_quit(format_preset(capture_preset(look))).c_str(),
                or_quit(make_share_code(look)).c_str(), short_code.c_str(), or_quit(make_share_code(read)).c_str());
}

/// A line for each vertex that shows: "v", its position and its normal.
void print_vertices(const Model& model, const Appearance& look) {
    EffectiveWeights weights;
    or_quit(weights.update(look.shapes()));
    for (std::uint32_t node = 0; node < model.nodes().size(); ++node) {
        if (model.nodes()[node].mesh == no_index || !model.is_visible(look, node)) {
            continue;
        }
        const MorphMesh& mesh = model.meshes()[model.nodes()[node].mesh];
        std::vector<std::array<float, 6>> vertices(mesh.geometry().positions.size());
        or_quit(
            blend(mesh, weights.of_node(node).weights, std::as_writable_bytes(std::span(vertices)), {24, 0, 12}));
        for (const auto& v : vertices) {
            std::printf("v %.8f %.8f %.8f %.8f %.8f %.8f\n", v[0], v[1], v[2], v[3], v[4], v[5]);
        }
    }
}

}  // namespace

int main(int argc, char** argv) {
    if (argc != 3) {
        std::cerr << "usage: likeness_fingerprint MODEL RULES\n";
        return 2;
    }
    const Model model = or_quit(load_model(argv[1])).model;
    const Rules rules = or_quit(load_rules(argv[2]));
    const Appearance& start = model.default_appearance();
    for (std::uint64_t seed = 0; seed < 100; ++seed) {
        const Appearance anyone = or_quit(randomize(start, {.seed = seed << 31U, .strength = 1.3F}));
        const Appearance ruled = or_quit(randomize(start, {.seed = seed, .index = 7, .rules = rules}));
        const std::array shares{MixShare{&anyone, 0.3F}, MixShare{&ruled, 0.9F}};
        Appearance tamed = anyone;
        or_quit(sanitize(tamed, rules));
        for (const Appearance& look :
             {anyone, ruled, or_quit(inherit(anyone, ruled, {seed})), or_quit(mix(shares)), tamed}) {
            print_look(look);
        }
        if (seed == 7) {
            print_vertices(model, anyone);
        }
    }
}
