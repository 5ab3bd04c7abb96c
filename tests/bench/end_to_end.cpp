#include "end_to_end.hpp"

#include <likeness/core/effective_weights.hpp>

#include "core/support/refusal.hpp"
#include "reference.hpp"
#include "timing.hpp"

#include <algorithm>
#include <iostream>
#include <random>

namespace likeness::bench {
using detail::require;

namespace {

// MakeHuman's names, then the bundled character's. A model with none of them gets its first slider.
constexpr auto nose_sliders = std::to_array<std::string_view>({"nose-scale-horiz", "nose_width"});
constexpr auto age_sliders = std::to_array<std::string_view>({"Age", "age"});
constexpr auto body_sliders = std::to_array<std::string_view>({"Gender", "height"});

/// Every slider is off its default, by up to a third of the way to either end. So as many targets are active as
/// a look can have, and that choice owes nothing to the product's randomiser.
MorphShapes busy_look(const Model& model, unsigned seed) {
    MorphShapes shapes = model.default_appearance().shapes();
    std::mt19937 dice(seed);
    for (const AppearanceParameter& slider : shapes.parameters()) {
        const float anywhere = std::lerp(slider.min, slider.max, static_cast<float>(dice() % 1000) / 1000);
        require(shapes.set(slider.name, std::lerp(slider.default_value, anywhere, 1.0F / 3)));
    }
    return shapes;
}

/// One character as a game keeps it: a Blender and a buffer for each visible mesh.
class Character {
public:
    explicit Character(const Model& model) {
        for (std::uint32_t node = 0; node < model.nodes().size(); ++node) {
            const std::uint32_t index = model.nodes()[node].mesh;
            if (index != no_index && model.is_visible(model.default_appearance(), node)) {
                const MorphMesh& mesh = model.meshes()[index];
                pieces_.push_back({node, mesh, Blender(mesh, vertex_layout),
                                   std::vector<Vertex>(mesh.source().positions.size())});
            }
        }
    }

    void weigh(const MorphShapes& shapes) { require(weights_.update(shapes)); }

    void update(const MorphShapes& shapes) {
        weigh(shapes);
        for (Piece& piece : pieces_) {
            require(piece.blender.update(weights_of(piece), std::as_writable_bytes(std::span(piece.vertices))));
        }
    }

    void blend_afresh(const MorphShapes& shapes) {
        weigh(shapes);
        for (Piece& piece : pieces_) {
            require(blend(piece.mesh, weights_of(piece), std::as_writable_bytes(std::span(piece.vertices)),
                          vertex_layout));
        }
    }

    void check(std::string_view who) const {
        for (const Piece& piece : pieces_) {
            check_answer(piece.mesh.source(), weights_of(piece), piece.vertices, who);
        }
    }

    void describe() const {
        for (const Piece& piece : pieces_) {
            const auto weights = weights_of(piece);
            std::cerr << "end-to-end: " << piece.mesh.source().name << " has " << piece.vertices.size()
                      << " vertices, and " << std::ssize(weights) - std::ranges::count(weights, 0.0F) << " of its "
                      << weights.size() << " targets are active\n";
        }
    }

private:
    struct Piece {
        std::uint32_t node = 0;
        MorphMesh mesh;
        Blender blender;
        std::vector<Vertex> vertices;
    };

    [[nodiscard]] std::span<const float> weights_of(const Piece& piece) const {
        return weights_.of_node(piece.node).weights;
    }

    EffectiveWeights weights_;
    std::vector<Piece> pieces_;
};

/// Adds the whole path under `name`, and beside it the part that comes before the blender.
void add_slider(const Model& model, const std::string& name, std::span<const std::string_view> candidates) {
    MorphShapes shapes = busy_look(model, 1);
    const auto known = std::ranges::find_if(candidates, [&](std::string_view it) { return shapes.contains(it); });
    const std::string slider(known != candidates.end() ? *known : shapes.names().front());
    std::cerr << "end-to-end: " << name << " moves " << slider << '\n';
    const float start = require(shapes.get(slider));
    auto move = [shapes, slider, start, away = false]() mutable -> const MorphShapes& {
        away = !away;
        require(shapes.set(slider, away ? start + 0.1F : start));
        return shapes;
    };

    const auto character = std::make_shared<Character>(model);
    character->update(shapes);
    character->update(move());
    character->check(name);
    add_timing("end-to-end", name, [character, move]() mutable { character->update(move()); });
    add_timing("end-to-end", name + "-weights", [character, move]() mutable { character->weigh(move()); });
}

/// Two looks take turns, with no result kept.
void add_new_look(const Model& model) {
    const auto character = std::make_shared<Character>(model);
    auto step = [character, looks = std::array{busy_look(model, 1), busy_look(model, 2)},
                 turn = std::size_t{0}]() mutable {
        character->blend_afresh(looks[turn]);
        turn = 1 - turn;
    };
    step();
    character->check("new-look");
    character->describe();
    add_timing("end-to-end", "new-look", std::move(step));
}

}  // namespace

void add_end_to_end_timings(const Model& model) {
    add_new_look(model);
    add_timing("end-to-end", "still", [character = std::make_shared<Character>(model), look = busy_look(model, 1)] {
        character->update(look);
    });
    if (!model.default_appearance().shapes().names().empty()) {
        add_slider(model, "nose", nose_sliders);
        add_slider(model, "body", body_sliders);
        add_slider(model, "age", age_sliders);
    }
}

}  // namespace likeness::bench
