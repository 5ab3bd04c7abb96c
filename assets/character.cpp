#include "character.hpp"

#include "core/support/refusal.hpp"
#include "figure.hpp"
#include "skin/layers.hpp"

#include <deque>
#include <future>
#include <iterator>
#include <utility>

namespace likeness::character {
namespace {

/// The first release's come first, and in its order.
std::vector<PartSlot> part_slots() {
    return {{.name = "hair"},
            {.name = "facial_hair", .inherited = false},
            {.name = "glasses", .inherited = false},
            {.name = "outfit", .inherited = false},
            {.name = "top", .fallback = "tee", .inherited = false},
            {.name = "bottom", .fallback = "jeans", .inherited = false},
            {.name = "shoes", .inherited = false},
            {.name = "hat", .inherited = false}};
}

std::vector<Item> all_items() {
    std::vector<Item> items;
    for (const auto list : {hairstyles, hats, facial_hair, clothes, fantasy_features}) {
        std::ranges::move(list(), std::back_inserter(items));
    }
    return items;
}

/// The file's own weights match the controls' defaults, so that any viewer shows the same face.
void add_node(Mesh mesh, const Controls& sliders, ModelData& model) {
    for (const MorphTarget& target : mesh.targets) {
        const auto control = std::ranges::find(sliders.parameters, target.name, &ParameterControl::name);
        mesh.weights.push_back(control == sliders.parameters.end() ? 0 : control->default_value.value_or(0));
    }
    model.nodes.push_back({.name = mesh.name, .mesh = static_cast<std::uint32_t>(model.meshes.size()), .skin = 0});
    model.meshes.push_back(std::move(mesh));
}

class Assembler {
public:
    Assembler() {
        add_paints(body_);
        targets_ = add_sliders(body_.controls);
        add_skeleton(body_);
        body_.controls.joints = joint_motions(targets_);
        body_.controls.aliases = face_aliases();
        body_.controls.picks = quick_picks();
        body_.controls.parts = part_slots();
        body_.controls.measurements = figure_.measurements();
        body_.clips = build_clips();
    }

    [[nodiscard]] AddOnFile make_add_on(const Item& item) const {
        Piece piece = figure_.make_piece(item);
        ModelData model;
        add_skeleton(model);
        // Clothes, hair and hats get their targets from the skin as they are put on, and so stay small. What is on
        // the head states those that must not move it, or long hair would follow the jaw.
        for (std::size_t i = 0; i < targets_.size() && item.layer != Layer::figure; ++i) {
            if (!piece.add_target(targets_[i])) {
                piece.mesh.targets.push_back({targets_[i].name});
            } else if (item.part == "hat" || (item.part == "hair" && targets_[i].name != "childhood")) {
                piece.mesh.targets.pop_back();
            }
        }
        model.controls.add_on = true;
        model.controls.parts.push_back({.name = item.part,
                                        .choices = {figure_.choice_for(item, std::array{&std::as_const(piece)})},
                                        .inherited = item.layer != Layer::figure});
        borrow_paints(body_, piece.mesh, model);
        const std::string name = piece.mesh.name;
        add_node(std::move(piece.mesh), body_.controls, model);
        return {name, std::move(model)};
    }

    /// Call it last.
    ModelData make_body(std::span<const Item> items) {
        std::deque<Piece> worn;
        for (const Item& item : items) {
            std::vector<const Piece*> own;
            if (item.build != nullptr || item.rebuild != nullptr) {
                Piece& piece = worn.emplace_back(figure_.make_piece(item));
                for (const TargetRecipe& target : targets_) {
                    piece.add_target(target);
                }
                own.push_back(&piece);
            }
            choices_of(item.part).push_back(figure_.choice_for(item, own));
        }
        add_outfits(worn);
        figure_.add_targets(targets_, body_.controls);
        add_skin_layers(figure_, body_);
        add_cloth_patterns(body_);
        // What is worn hangs free of the jaw and the shoulders, and the neck turns freely inside a collar.
        for (const char* node : {"hair-*", "hat-*", "top-*", "outfit-*", "glasses-*", "horns-*", "tusks-*"}) {
            body_.controls.exempt.push_back({"not-following", "", node});
        }
        body_.controls.exempt.push_back({"skin-through", "viseme_*", "tusks-*"});  // Lips close over their roots.
        for (Piece* piece : figure_.pieces()) {
            add_node(std::move(piece->mesh), body_.controls, body_);
        }
        for (Piece& piece : worn) {
            add_node(std::move(piece.mesh), body_.controls, body_);
        }
        return std::move(body_);
    }

private:
    std::vector<PartChoice>& choices_of(const std::string& part) {
        return std::ranges::find(body_.controls.parts, part, &PartSlot::name)->choices;
    }

    /// The first release's, each of which is now also a top and a bottom.
    void add_outfits(const std::deque<Piece>& worn) {
        const auto outfit = [&](const char* name, const char* top, const char* bottom) {
            const auto piece = [&](const char* node) {
                return &*std::ranges::find(worn, node, [](const Piece& each) { return each.mesh.name; });
            };
            return figure_.choice_for(
                {.name = name, .odds = {0.2F, 0.2F}, .occupies = {"top", "bottom"}, .built_in = true},
                std::array{piece(top), piece(bottom)});
        };
        std::vector<PartChoice>& choices = choices_of("outfit");
        choices.insert(choices.begin(),
                       {outfit("jumper", "top-jumper", "bottom-jeans"), outfit("tee", "top-tee", "bottom-shorts")});
    }

    Figure figure_;
    ModelData body_;
    std::vector<TargetRecipe> targets_;
};

}  // namespace

Files build_character(std::span<const std::string> only) {
    std::vector<Item> built_in;
    std::vector<Item> added;
    for (const Item& item : all_items()) {
        if (only.empty() || std::ranges::count(only, item.part + '-' + item.name) > 0) {
            (item.built_in ? built_in : added).push_back(item);
        }
    }
    if (!only.empty() && added.size() != only.size()) {
        detail::refuse(ErrorCode::unknown_name, "name add-ons as PART-CHOICE, such as top-hoodie");
    }
    Files files;
    Assembler assembler;
    auto add_ons = std::async(std::launch::async, [&, own = std::make_shared<const Assembler>(assembler)] {
        std::ranges::transform(added, std::back_inserter(files.add_ons),
                               [&](const Item& item) { return own->make_add_on(item); });
    });
    if (only.empty()) {
        files.body = assembler.make_body(built_in);
    }
    add_ons.get();
    return files;
}

}  // namespace likeness::character
