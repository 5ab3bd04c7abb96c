#pragma once

#include "portraits.hpp"
#include "shop.hpp"

#include <likeness/ui/panel.hpp>

namespace game {

/// The game's creator: the SDK's panel, cut down for a player, with a shop behind its padlocks.
class Creator {
public:
    /// The editor and the shop must outlive it.
    Creator(const likeness::Model& model, GLuint program, likeness::Editor& editor, Shop& shop)
        : editor_(&editor), shop_(&shop), portraits_(model, program), panel_(options()) {
        const likeness::Rules rules = rules_for_a_stranger();
        for (const char* name :
             {"Baker", "Weaver", "Smith", "Miller", "Ranger", "Potter", "Scribe", "Sailor", "Tailor"}) {
            const auto look = or_quit(likeness::randomize(model.default_appearance(),
                                                          {.seed = 7, .index = gallery_.size(), .rules = rules}));
            gallery_.push_back({likeness::capture_preset(look), portraits_.of(name, look)});
            gallery_.back().preset.name = name;
        }
    }

    Creator(const Creator&) = delete;
    Creator& operator=(const Creator&) = delete;

    /// Returns true when the player is done.
    bool draw(ImFont* title_font) {
        ImGui::SetNextWindowPos({14, 14});
        ImGui::SetNextWindowSize({404, ImGui::GetIO().DisplaySize.y - 28});
        ImGui::Begin("creator", nullptr, ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove);
        ImGui::PushFont(title_font);
        ImGui::TextUnformatted("Who are you?");
        ImGui::PopFont();
        ImGui::SameLine(ImGui::GetWindowWidth() - 92);
        const bool done = ImGui::Button("Done", {76, 0});
        const likeness::PanelEvents events = panel_.draw(*editor_, gallery_);
        follow(events);
        if (!events.withheld_part.empty()) {
            wanted_ = shop_->unowned(events.withheld_part, events.withheld_choice);
            ImGui::OpenPopup("shop");
        }
        draw_offer();
        ImGui::End();
        return done;
    }

    /// Whether the camera should be close.
    [[nodiscard]] bool is_on_face() const { return on_face_; }

private:
    /// Adults of ordinary height, with natural eyes. Another model than the bundled one keeps its own ranges.
    [[nodiscard]] likeness::Rules rules() const {
        const likeness::Rules own{
            .parameters = {{"age", 0.15F, 0.9F}, {"height", -0.6F, 0.6F}},
            .parts = {{"outfit", {"jumper", "tee", "dress"}}},
            .colors = {{"eyes", {{166, 116, 54}, {84, 54, 34}, {92, 132, 84}, {84, 132, 180}, {132, 142, 150}}}}};
        return likeness::allowed_by(own, editor_->appearance()) ? own : likeness::Rules();
    }

    /// The ready-made looks wear nothing from the shop.
    [[nodiscard]] likeness::Rules rules_for_a_stranger() const {
        likeness::Rules plain = rules();
        const likeness::Allowed allowed = or_quit(likeness::allowed_by(plain, editor_->appearance()));
        const auto slots = editor_->appearance().part_slots();
        plain.parts.clear();
        for (std::size_t part = 0; part < slots.size(); ++part) {
            plain.parts.push_back({slots[part].name});
            for (std::size_t choice = 0; choice < slots[part].choices.size(); ++choice) {
                const std::string& name = slots[part].choices[choice].name;
                if (allowed.choices[part][choice] && Shop().unowned(slots[part].name, name) == nullptr) {
                    plain.parts.back().choices.push_back(name);
                }
            }
        }
        return plain;
    }

    static std::string_view in_the_games_words(std::string_view text) {
        static const std::map<std::string_view, std::string_view> words{{"Presets", "Folk"},
                                                                        {"Shape", "Features"},
                                                                        {"Style", "Wardrobe"},
                                                                        {"Randomise", "Surprise me"},
                                                                        {"Reset all", "Start over"}};
        const auto found = words.find(text);
        return found == words.end() ? text : found->second;
    }

    ImTextureID picture_of(const likeness::ThumbnailRequest& tile) {
        if (tile.choice == likeness::no_choice) {
            return {};
        }
        likeness::Appearance look = editor_->appearance();
        look.reset();
        or_quit(look.set_part(tile.part, tile.choice));
        return portraits_.of(std::string(tile.part) + '/' + std::string(tile.choice), look, tile.part == "outfit");
    }

    likeness::PanelOptions options() {
        using likeness::PanelTab;
        return {.translate = in_the_games_words,
                .thumbnail = [this](const likeness::ThumbnailRequest& tile) { return picture_of(tile); },
                .tabs = {PanelTab::style, PanelTab::shape, PanelTab::presets},
                .groups = {{"Body", "Figure"},
                           {"Head", "Face"},
                           {"Eyes"},
                           {"Brows"},
                           {"Nose"},
                           {"Mouth"},
                           {"Jaw and chin", "Jaw"},
                           {"Ears"}},
                .tools = {.random_strength = false,
                          .compare = false,
                          .row_buttons = false,
                          .locks = false,
                          .numbers = false,
                          .filters = false,
                          .share_codes = false,
                          .mixing = false},
                .rules = rules(),
                .withheld = [this](std::string_view part,
                                   std::string_view choice) { return shop_->price_tag(part, choice); }};
    }

    void follow(const likeness::PanelEvents& events) {
        const auto is_of_body = [](std::string_view name) {
            return name == "Body" || name == "outfit" || name == "top" || name == "trousers" || name == "shoes";
        };
        for (const std::string_view name : {events.focused_group, events.focused_part, events.focused_color}) {
            on_face_ = name.empty() ? on_face_ : !is_of_body(name);
        }
    }

    void draw_offer() {
        const ImVec2 corner = ImGui::GetWindowPos();
        const ImVec2 size = ImGui::GetWindowSize();
        ImGui::SetNextWindowPos({corner.x + size.x / 2, corner.y + size.y / 2}, ImGuiCond_Always, {0.5F, 0.5F});
        if (!ImGui::BeginPopupModal("shop", nullptr,
                                    ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_AlwaysAutoResize)) {
            return;
        }
        bool closed = false;
        if (wanted_->level > Shop::player_level) {
            ImGui::Text("Come back for that at level %d.", wanted_->level);
        } else if (wanted_->price > shop_->gold()) {
            ImGui::Text("You need %d more gold for that.", wanted_->price - shop_->gold());
        } else {
            ImGui::Text("Buy it for %d of your %d gold?", wanted_->price, shop_->gold());
            if (ImGui::Button("Buy and wear")) {
                shop_->bought.insert(wanted_->key());
                or_quit(editor_->set_part(wanted_->part, wanted_->choice));
                on_face_ = wanted_->part != "outfit";
                closed = true;
            }
            ImGui::SameLine();
        }
        if (ImGui::Button("Back") || closed) {
            ImGui::CloseCurrentPopup();
        }
        ImGui::EndPopup();
    }

    likeness::Editor* editor_;
    Shop* shop_;
    Portraits portraits_;
    likeness::Panel panel_;
    std::vector<likeness::GalleryEntry> gallery_;
    const Shop::Item* wanted_ = nullptr;
    bool on_face_ = true;
};

}  // namespace game
