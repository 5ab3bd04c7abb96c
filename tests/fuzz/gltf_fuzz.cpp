#include <likeness/io/add_on.hpp>
#include <likeness/io/bake.hpp>
#include <likeness/io/export.hpp>

#include "fuzz.hpp"
#include "preset/files/files.hpp"

#include <algorithm>

void likeness::fuzz::try_input(std::string_view input) {
    const auto bytes = detail::bytes_of(input);
    const auto loaded = parse_model({bytes.begin(), bytes.end()});
    // A few bytes can describe millions of zeros, which is allowed, and only slow.
    constexpr std::size_t most_vertices = 5000;
    if (!loaded ||
        std::any_of(loaded->model.meshes().begin(), loaded->model.meshes().end(),
                    [](const MorphMesh& mesh) { return mesh.source().positions.size() > most_vertices; })) {
        return;
    }
    exercise(loaded->model);
    const Appearance& appearance = loaded->model.default_appearance();
    const auto targets = appearance.shapes().weights().names();
    static_cast<void>(
        bake(*loaded, appearance, {.keep = {targets.begin(), targets.begin() + (targets.empty() ? 0 : 1)}}));
    for (const ExportFormat format : {ExportFormat::glb, ExportFormat::vrm}) {
        const FinishOptions tight{.triangles = 12, .draws = 1, .joints = 20, .texture_size = 32, .keep = {"*"}};
        static_cast<void>(export_character(*loaded, appearance, {tight, format}));
    }
    // It wears itself, so that one input is both a body and a garment.
    if (const auto dressed = add_to(*loaded, {&*loaded, 1})) {
        Appearance look = dressed->model.default_appearance();
        for (const PartSlot& slot : look.part_slots()) {
            static_cast<void>(look.set_part(slot.name, slot.choices.back().name));
        }
        exercise(dressed->model);
        static_cast<void>(bake(*dressed, look));
    }
}
