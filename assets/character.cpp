#include "character.hpp"

#include "body/body.hpp"
#include "core/geometry/mesh_math.hpp"
#include "head/hair.hpp"
#include "piece.hpp"

#include <deque>

namespace likeness::character {
namespace {

/// How a randomiser's odds of a choice vary with the gender slider, which runs from masculine to feminine.
std::vector<DriverCurve> by_gender(float masculine, float feminine) {
    return {{"gender", {{-0.3F, masculine}, {0.1F, feminine}}}};
}

class Assembler {
public:
    ModelData assemble() {
        add_paints(model_);
        targets_ = add_sliders(model_.controls);
        model_.controls.aliases = face_aliases();
        add_skeleton(model_, targets_);
        add_figure();
        add_hair();
        add_facial_hair();
        add_glasses();
        add_outfits();
        for (Piece& piece : pieces_) {
            for (const auto& [name, traits] : targets_) {
                piece.add_target(name, piece.shaped(traits));
            }
        }
        add_blink_correctives("blink_left", Trait::blink_left);
        add_blink_correctives("blink_right", Trait::blink_right);
        add_measurements();
        model_.clips = build_clips();
        // Hair hangs free of the jaw and the shoulders, and the neck turns freely inside a collar.
        for (const char* node : {"HairBob", "HairLong", "JumperAndJeans", "TeeAndShorts", "Dress"}) {
            model_.controls.exempt.push_back({"not-following", "", node});
        }
        // Frames are rigid, and pass over the bridge of the nose.
        model_.controls.exempt.push_back({"not-following", "nose_curve_convex", "GlassesSquare"});
        for (Piece& piece : pieces_) {
            add_node(std::move(piece.mesh));
        }
        return std::move(model_);
    }

private:
    Piece& piece(std::string_view name) {
        return *std::find_if(pieces_.begin(), pieces_.end(),
                             [&](const Piece& other) { return other.mesh.name == name; });
    }

    void add_figure() {
        Piece& head = pieces_.emplace_back("Head", Layer::skin, build_head);
        Piece& ears = pieces_.emplace_back("Ears", Layer::ear, build_ears());
        const Piece& eyes = pieces_.emplace_back("Eyes", Layer::inner, build_eyes);
        pieces_.emplace_back("Lashes", Layer::skin, build_lashes);
        pieces_.emplace_back("Brows", Layer::skin, build_brows);
        pieces_.emplace_back("Teeth", Layer::inner, build_teeth());
        Piece& body = pieces_.emplace_back("Body", Layer::figure, build_body());
        head.shade({&ears.placed(), &eyes.placed(), &body.placed()}, 0.5);
        ears.shade({&head.placed()}, 0.55);
        body.shade({}, 0.3);
        pieces_.emplace_back("Shoes", Layer::figure, build_shoes()).shade({}, 0.6);
    }

    void add_hair() {
        PartSlot& slot = model_.controls.parts.emplace_back(PartSlot{"hair", "Hair"});
        const auto add = [&](const char* name, const char* node, Clay clay, float masculine, float feminine,
                             bool covers_ears = false) {
            pieces_.emplace_back(node, Layer::worn, std::move(clay)).shade({&piece("Head").placed()}, 0.7);
            slot.choices.push_back({.name = name, .nodes = {node}, .odds_by = by_gender(masculine, feminine)});
            if (covers_ears) {
                slot.choices.back().hides = {{"Ears"}};
            }
        };
        add("bob", "HairBob", build_bob(), 0.05F, 1, true);
        add("long", "HairLong", build_long_hair(), 0.1F, 1, true);
        add("bun", "HairBun", build_bun(), 0.1F, 0.9F);
        add("ponytail", "HairPonytail", build_ponytail(), 0.05F, 0.8F);
        add("curls", "HairCurls", build_curls(), 0.6F, 0.7F);
        add("crop", "HairCrop", build_crop(), 1.6F, 0.3F);
        add("buzz", "HairBuzz", build_buzz(), 0.8F, 0.08F);
        slot.choices.push_back({.name = "none", .odds_by = by_gender(0.3F, 0)});
    }

    void add_facial_hair() {
        PartSlot& slot = model_.controls.parts.emplace_back(PartSlot{"facial_hair", "Facial hair", "", {{"none"}}});
        slot.inherited = false;
        const auto add = [&](const char* name, const char* node, Piece::Builder builder, float odds) {
            pieces_.emplace_back(node, Layer::skin, builder);
            slot.choices.push_back(
                {.name = name, .nodes = {node}, .odds_by = {{"gender", {{-0.45F, odds}, {-0.2F, 0}}}}});
        };
        add("stubble", "Stubble", build_stubble, 0.6F);
        add("moustache", "Moustache", build_moustache, 0.25F);
        add("goatee", "Goatee", build_goatee, 0.25F);
        add("beard", "Beard", build_beard, 0.6F);
    }

    void add_glasses() {
        pieces_.emplace_back("GlassesRound", Layer::worn, build_round_glasses());
        pieces_.emplace_back("GlassesSquare", Layer::worn, build_square_glasses());
        model_.controls.parts.push_back(
            {"glasses",
             "Glasses",
             "",
             {{.name = "none", .odds = 7}, {"round", {"GlassesRound"}}, {"square", {"GlassesSquare"}}}});
        model_.controls.parts.back().inherited = false;
    }

    void add_outfits() {
        PartSlot& slot = model_.controls.parts.emplace_back(PartSlot{"outfit", "Outfit"});
        slot.inherited = false;
        const auto add = [&](const char* name, const char* node, Outfit outfit, std::vector<DriverCurve> odds) {
            const Piece& body = piece("Body");
            std::vector<bool> covered;
            for (const Vec& point : body.rest()) {
                // Above the waist, only an arm can come out of the clothes.
                covered.push_back(outfit.covers(point) < -0.3 || (point.y > 84 && arm_share(point) < 0.3) ||
                                  point.y > 126);
            }
            pieces_.emplace_back(node, Layer::figure, std::move(outfit.clay))
                .shade({&body.placed(), &piece("Head").placed()}, 0.55);
            slot.choices.push_back({name, {node}, {{"Body", detail::ranges_of(covered)}}, 1, std::move(odds)});
        };
        add("jumper", "JumperAndJeans", build_jumper_and_jeans(), {});
        add("tee", "TeeAndShorts", build_tee_and_shorts(), {});
        add("dress", "Dress", build_dress(), {{"gender", {{0.1F, 0}, {0.4F, 1}}}});
        for (PartChoice& choice : slot.choices) {
            choice.occupies = {"top", "bottom"};
        }
        slot.choices.push_back({.name = std::string(no_choice), .odds = 0});
    }

    /// Targets add, but shapes do not: a lid that shuts a plain eye falls short on a large one. Each corrective is
    /// the difference between making two changes together and adding them.
    void add_blink_correctives(const std::string& blink_name, Trait blink) {
        const auto add = [&](const std::string& name, const Traits& together, const Traits& other,
                             double blink_share, std::vector<DriverCurve> curves) {
            bool needed = false;
            for (Piece* lid : {&piece("Head"), &piece("Lashes")}) {
                std::vector<Vec> shape = lid->shaped(together);
                const std::vector<Vec> apart = lid->shaped(other);
                const std::vector<Vec> shut = lid->shaped({{blink, 1}});
                for (std::size_t i = 0; i < shape.size(); ++i) {
                    shape[i] -= apart[i] - lid->rest()[i] + (shut[i] - lid->rest()[i]) * blink_share;
                }
                needed |= lid->add_target(name, shape);
            }
            if (needed) {
                model_.controls.driven.push_back({name, std::move(curves)});
            }
        };
        const std::vector<glm::vec2> linear{{0, 0}, {1, 1}};
        add(blink_name + "_halfway", {{blink, 0.5}}, {}, 0.5, {{blink_name, {{0, 0}, {0.5F, 1}, {1, 0}}}});
        const std::vector<DrivenTarget> ages = model_.controls.driven;
        for (const TargetRecipe& target : targets_) {
            if (target.name.starts_with("blink") || !piece("Lashes").moves_with(target.name)) {
                continue;
            }
            const auto age = std::find_if(ages.begin(), ages.end(),
                                          [&](const DrivenTarget& driven) { return driven.target == target.name; });
            add(blink_name + "_on_" + target.name, target.traits.plus({{blink, 1}}), target.traits, 1,
                {{blink_name, linear}, age == ages.end() ? DriverCurve{target.name, linear} : age->by[0]});
        }
    }

    void add_measurements() {
        const Piece& body = piece("Body");
        for (const auto& [name, height] : {std::pair("chest", 121.0), {"waist", 107.0}, {"hips", 90.0}}) {
            std::vector<std::uint32_t> band;
            for (std::uint32_t vertex = 0; vertex < body.rest().size(); ++vertex) {
                if (const Vec point = body.rest()[vertex]; std::abs(point.y - height) < 1.6 &&
                                                           trunk_field(point, -1.4) < 0.6 &&
                                                           std::abs(point.x) < 14.5) {
                    band.push_back(vertex);
                }
            }
            model_.controls.measurements.push_back(
                {name, MeasurementKind::girth, "Body", detail::girth_through(body.mesh.positions, band)});
        }
    }

    /// The file's own weights match the controls' defaults, so that any viewer shows the same face.
    void add_node(Mesh mesh) {
        const auto& parameters = model_.controls.parameters;
        for (const MorphTarget& target : mesh.targets) {
            const auto control =
                std::find_if(parameters.begin(), parameters.end(),
                             [&](const ParameterControl& other) { return other.name == target.name; });
            mesh.weights.push_back(control == parameters.end() ? 0 : control->default_value.value_or(0));
        }
        model_.nodes.push_back(
            {.name = mesh.name, .mesh = static_cast<std::uint32_t>(model_.meshes.size()), .skin = 0});
        model_.meshes.push_back(std::move(mesh));
    }

    ModelData model_;
    std::vector<TargetRecipe> targets_;
    std::deque<Piece> pieces_;
};

}  // namespace

ModelData build_character() {
    return Assembler().assemble();
}

}  // namespace likeness::character
