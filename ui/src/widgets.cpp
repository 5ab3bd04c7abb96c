#include "widgets.hpp"

#include "gamepad.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <locale>
#include <sstream>

namespace likeness::detail {
namespace {

const ImVec4 no_color{0, 0, 0, 0};

/// Draws in a square from -1 to 1.
struct IconPen {
    ImVec2 centre;
    float scale = 1;
    float flip = 1;
    ImU32 color = 0;

    [[nodiscard]] ImVec2 at(float x, float y) const { return {centre.x + x * scale * flip, centre.y + y * scale}; }
    void line(ImVec2 from, ImVec2 to) const {
        // AddLine shifts by half a pixel, and the filled shapes do not.
        ImGui::GetWindowDrawList()->AddLine({from.x - 0.5F, from.y - 0.5F}, {to.x - 0.5F, to.y - 0.5F}, color,
                                            scale * 0.24F);
    }
    void arc(float x, float y, float radius, float from, float to) const {
        constexpr int steps = 12;
        const auto point = [&](int step) {
            const float angle = from + (to - from) * static_cast<float>(step) / steps;
            return at(x + radius * std::cos(angle), y - radius * std::sin(angle));
        };
        for (int step = 0; step < steps; ++step) {
            line(point(step), point(step + 1));
        }
    }
    void triangle(ImVec2 a, ImVec2 b, ImVec2 c) const {
        ImGui::GetWindowDrawList()->AddTriangleFilled(a, flip > 0 ? b : c, flip > 0 ? c : b, color);
    }
    void box(ImVec2 low, ImVec2 high) const {
        ImGui::GetWindowDrawList()->AddRectFilled(low, high, color, scale * 0.3F);
    }
};

void draw_icon(Icon icon, const IconPen& pen) {
    constexpr float quarter = 1.5708F;
    if (icon == Icon::undo || icon == Icon::redo) {
        pen.line(pen.at(-0.4F, -0.4F), pen.at(0.25F, -0.4F));
        pen.arc(0.25F, 0.2F, 0.6F, quarter, -quarter);
        pen.line(pen.at(0.25F, 0.8F), pen.at(-0.4F, 0.8F));
        pen.triangle(pen.at(-1.05F, -0.4F), pen.at(-0.3F, -0.95F), pen.at(-0.3F, 0.15F));
    } else if (icon == Icon::reset) {
        pen.arc(0, 0, 0.75F, -1.8F * quarter, 1.5F * quarter);
        pen.triangle(pen.at(-0.95F, -0.1F), pen.at(-0.95F, -0.95F), pen.at(-0.1F, -0.1F));
    } else if (icon == Icon::dice) {
        pen.box(pen.at(-0.9F, -0.9F), pen.at(0.9F, 0.9F));
        for (const float place : {-0.45F, 0.0F, 0.45F}) {
            ImGui::GetWindowDrawList()->AddCircleFilled(pen.at(place, place), pen.scale * 0.2F,
                                                        ImGui::GetColorU32(ImGuiCol_WindowBg));
        }
    } else if (icon == Icon::menu) {
        for (const float place : {-0.75F, 0.0F, 0.75F}) {
            ImGui::GetWindowDrawList()->AddCircleFilled(pen.at(place, 0), pen.scale * 0.26F, pen.color);
        }
    } else {
        const float shift = icon == Icon::locked ? 0 : 0.55F;
        pen.box(pen.at(-0.7F, -0.1F), pen.at(0.7F, 0.9F));
        pen.arc(shift, -0.45F, 0.42F, -0.2F, 2 * quarter);
        pen.line(pen.at(shift - 0.42F, -0.45F), pen.at(shift - 0.42F, 0));
        pen.line(pen.at(shift + 0.42F, -0.45F), pen.at(shift + 0.42F, -shift / 2));
    }
}

void draw_centred(std::string_view text, ImU32 color) {
    const ImVec2 low = ImGui::GetItemRectMin();
    const ImVec2 size = ImGui::GetItemRectSize();
    draw_text(
        {low.x + std::max(0.0F, size.x - text_width(text)) / 2, low.y + (size.y - ImGui::GetTextLineHeight()) / 2},
        text, color, size.x);
}

char folded(char letter) {
    return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
}

/// For the last item, which ImGui would move only after a press to take hold of it.
bool nudge_by_dpad(float& value, const Track& track) {
    const int step = ImGui::IsItemFocused() && !ImGui::IsAnyItemActive() ? dpad_step() : 0;
    if (step == 0 || !(track.min < track.max)) {
        return false;
    }
    // From notch to notch, so that the middle and the ends are met exactly.
    constexpr float notches = 40;
    const float notch = std::round((value - track.min) / (track.max - track.min) * notches);
    value = std::lerp(track.min, track.max, std::clamp(notch + static_cast<float>(step), 0.0F, notches) / notches);
    return true;
}

std::optional<float> parse_typed(std::string text) {
    std::erase(text, ' ');
    std::replace(text.begin(), text.end(), ',', '.');
    float value = 0;
    // Most releases of libc++ have no from_chars for floats.
    std::istringstream stream(text);
    stream.imbue(std::locale::classic());
    return stream >> value && stream.eof() ? std::optional(value) : std::nullopt;
}

}  // namespace

IdScope::IdScope(std::string_view name) {
    // Hashed here, because ImGui would restart its own hash at a "###".
    ImGui::PushID(static_cast<int>(std::hash<std::string_view>{}(name)));
}

IdScope::~IdScope() {
    ImGui::PopID();
}

float text_width(std::string_view text) {
    return text.empty() ? 0 : ImGui::CalcTextSize(text.data(), text.data() + text.size()).x;
}

bool draw_text(ImVec2 at, std::string_view text, ImU32 color, float width) {
    constexpr std::size_t longest = 200;
    const std::size_t whole = text.size();
    text = text.substr(0, std::min(text.find('\n'), longest));
    const bool fits = text.size() == whole && text_width(text) <= width;
    while (!fits && !text.empty() &&
           (text_width(text) + text_width("...") > width || (text.data()[text.size()] & 0xC0) == 0x80)) {
        text.remove_suffix(1);
    }
    at = {std::floor(at.x), std::floor(at.y)};
    if (!text.empty()) {
        ImGui::GetWindowDrawList()->AddText(at, color, text.data(), text.data() + text.size());
    }
    if (!fits) {
        ImGui::GetWindowDrawList()->AddText({at.x + text_width(text), at.y}, color, "...");
    }
    return fits;
}

void plain_text(std::string_view text, ImGuiCol color) {
    ImGui::PushStyleColor(ImGuiCol_Text, ImGui::GetStyleColorVec4(color));
    ImGui::PushTextWrapPos(0);
    const char* start = text.empty() ? "" : text.data();
    ImGui::TextUnformatted(start, start + text.size());
    ImGui::PopTextWrapPos();
    ImGui::PopStyleColor();
}

void tooltip(std::string_view text) {
    if (!text.empty() && ImGui::IsItemHovered() && !ImGui::IsAnyItemActive()) {
        ImGui::BeginTooltip();
        ImGui::TextUnformatted(text.data(), text.data() + text.size());
        ImGui::EndTooltip();
    }
}

void flow(float next_width) {
    const float right = ImGui::GetCursorScreenPos().x + ImGui::GetContentRegionAvail().x;
    if (ImGui::GetItemRectMax().x + ImGui::GetStyle().ItemSpacing.x + next_width <= right + 0.5F) {
        ImGui::SameLine();
    }
}

void paint_icon(Icon icon, ImVec2 centre, ImU32 color) {
    draw_icon(icon, {centre, ImGui::GetFontSize() * 0.36F, icon == Icon::redo ? -1.0F : 1.0F, color});
}

float button_width(std::string_view text) {
    return std::min(text_width(text) + 2 * ImGui::GetStyle().FramePadding.x, 18 * ImGui::GetFontSize());
}

bool text_button(const char* id, std::string_view text, bool selected, float width) {
    ImGui::PushID(id);
    ImGui::PushStyleColor(ImGuiCol_Button,
                          ImGui::GetStyleColorVec4(selected ? ImGuiCol_ButtonActive : ImGuiCol_Button));
    ImGui::PushStyleColor(ImGuiCol_ButtonHovered,
                          ImGui::GetStyleColorVec4(selected ? ImGuiCol_ButtonActive : ImGuiCol_ButtonHovered));
    const bool pressed =
        ImGui::Button("##button", {width > 0 ? width : button_width(text), ImGui::GetFrameHeight()});
    reveal_neighbours();
    ImGui::PopStyleColor(2);
    ImGui::PopID();
    if (ImGui::IsItemVisible()) {
        draw_centred(text, ImGui::GetColorU32(ImGuiCol_Text));
    }
    return pressed;
}

bool icon_button(const char* id, Icon icon, std::string_view hint, bool prominent, float size) {
    ImGui::PushStyleColor(ImGuiCol_Button, size > 0 ? no_color : ImGui::GetStyleColorVec4(ImGuiCol_Button));
    size = size > 0 ? size : ImGui::GetFrameHeight();
    ImGui::PushID(id);
    const bool pressed = ImGui::Button("##button", {size, size});
    reveal_neighbours();
    ImGui::PopID();
    ImGui::PopStyleColor();
    if (!ImGui::IsItemVisible()) {
        return pressed;
    }
    const ImVec2 low = ImGui::GetItemRectMin();
    const bool lit = prominent || ImGui::IsItemHovered();
    paint_icon(icon, {low.x + size / 2, low.y + size / 2},
               lit ? ImGui::GetColorU32(ImGuiCol_Text) : ImGui::GetColorU32(ImGuiCol_TextDisabled, 0.6F));
    tooltip(hint);
    return pressed;
}

bool check_box(const char* id, std::string_view text, bool& value) {
    ImGui::BeginGroup();
    ImGui::PushID(id);
    bool changed = ImGui::Checkbox("##button", &value);
    ImGui::PopID();
    ImGui::SameLine(0, ImGui::GetStyle().ItemInnerSpacing.x);
    ImGui::TextUnformatted(text.data(), text.data() + text.size());
    if (ImGui::IsItemClicked()) {
        value = !value;
        changed = true;
    }
    ImGui::EndGroup();
    return changed;
}

void text_field(const char* id, std::string_view hint, char* buffer, std::size_t size, float width) {
    ImGui::SetNextItemWidth(width);
    ImGui::InputText(id, buffer, size);
    if (buffer[0] == '\0') {
        const ImVec2 padding = ImGui::GetStyle().FramePadding;
        draw_text({ImGui::GetItemRectMin().x + padding.x, ImGui::GetItemRectMin().y + padding.y}, hint,
                  ImGui::GetColorU32(ImGuiCol_TextDisabled), width - 2 * padding.x);
    }
}

bool slider_track(float& value, const Track& track) {
    // ImGui's slider supplies the mouse, keyboard and gamepad behaviour, and draws only its frame.
    for (const ImGuiCol hidden : {ImGuiCol_Text, ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive}) {
        ImGui::PushStyleColor(hidden, no_color);
    }
    const float knob = std::floor(ImGui::GetFontSize() * 0.3F);
    ImGui::PushStyleVar(ImGuiStyleVar_GrabMinSize, knob);
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, ImVec2(0, std::floor(ImGui::GetFontSize() * 0.1F)));
    ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x);
    bool changed = ImGui::SliderFloat("##track", &value, track.min, track.max,
                                      track.max - track.min < 0.5F ? "%.4f" : "%.2f", ImGuiSliderFlags_NoInput);
    ImGui::PopStyleVar(2);
    ImGui::PopStyleColor(3);
    reveal_neighbours();
    changed |= nudge_by_dpad(value, track);

    const ImVec2 low = ImGui::GetItemRectMin();
    const ImVec2 high = ImGui::GetItemRectMax();
    const float margin = 2 + knob / 2;
    const auto x_of = [&](float amount) {
        return std::round(low.x + margin +
                          (high.x - low.x - 2 * margin) *
                              std::clamp((amount - track.min) / (track.max - track.min), 0.0F, 1.0F));
    };
    ImDrawList& draw = *ImGui::GetWindowDrawList();
    const float zero = x_of(0);
    const float now = x_of(value);
    if (track.filled) {
        draw.AddRectFilled({std::min(zero, now), low.y + 2}, {std::max(zero, now), high.y - 2},
                           ImGui::GetColorU32(ImGuiCol_SliderGrab, 0.4F));
    }
    if (track.min < 0 && track.max > 0) {
        draw.AddRectFilled({zero - 1, low.y + 2}, {zero + 1, high.y - 2},
                           ImGui::GetColorU32(ImGuiCol_TextDisabled, 0.5F));
    }
    draw.AddRectFilled({now - knob / 2, low.y}, {now + knob / 2, high.y},
                       ImGui::GetColorU32(ImGui::IsItemActive() ? ImGuiCol_SliderGrabActive : ImGuiCol_SliderGrab),
                       knob / 2);
    const float text_y = (low.y + high.y - ImGui::GetTextLineHeight()) / 2;
    const float room = (high.x - low.x) / 2 - 4 * margin;
    const auto label_color = [](bool leaning) {
        return ImGui::GetColorU32(leaning ? ImGuiCol_Text : ImGuiCol_TextDisabled);
    };
    const float middle = (track.min + track.max) / 2;
    draw_text({low.x + 2.5F * margin, text_y}, track.low_label, label_color(value < middle), room);
    draw_text({high.x - 2.5F * margin - std::min(room, text_width(track.high_label)), text_y}, track.high_label,
              label_color(value > middle), room);
    return changed;
}

std::optional<float> value_field(float value, float width, std::string& typed) {
    std::array<char, 64> shown{};
    std::to_chars(shown.data(), &shown.back(), value, std::chars_format::fixed, 2);
    std::array<char, 64> buffer = shown;
    ImGui::PushStyleColor(ImGuiCol_FrameBg, no_color);
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding,
                        ImVec2(std::max(2.0F, (width - text_width(shown.data())) / 2), 0));
    ImGui::SetNextItemWidth(width);
    if (ImGui::InputText("##value", buffer.data(), buffer.size(), ImGuiInputTextFlags_AutoSelectAll)) {
        typed = buffer.data();
    }
    reveal_neighbours();
    ImGui::PopStyleVar();
    ImGui::PopStyleColor();
    return ImGui::IsItemDeactivatedAfterEdit() && typed != shown.data() ? parse_typed(typed) : std::nullopt;
}

bool matches_search(std::string_view query, std::initializer_list<std::string_view> texts) {
    while (!query.empty()) {
        const std::string_view word = query.substr(0, query.find(' '));
        query.remove_prefix(std::min(query.size(), word.size() + 1));
        const auto holds_word = [&](std::string_view text) {
            return std::search(text.begin(), text.end(), word.begin(), word.end(),
                               [](char a, char b) { return folded(a) == folded(b); }) != text.end();
        };
        if (!word.empty() && std::none_of(texts.begin(), texts.end(), holds_word)) {
            return false;
        }
    }
    return true;
}

}  // namespace likeness::detail
