#include "tile_grid.hpp"

#include <algorithm>
#include <cmath>

namespace likeness::detail {
namespace {

/// As many whole words as fit, or all of the text if not even one does.
std::string_view first_line(std::string_view text, float width) {
    std::string_view line = text;
    while (text_width(line) > width) {
        const std::size_t space = line.rfind(' ');
        if (space == std::string_view::npos) {
            return text;
        }
        line = line.substr(0, space);
    }
    return line;
}

/// In place of a picture: a stroke through a ring for "none", and otherwise the first letter.
void draw_stand_in(const Tile& tile, ImVec2 low, float side) {
    ImDrawList& draw = *ImGui::GetWindowDrawList();
    const ImU32 ink = ImGui::GetColorU32(ImGuiCol_TextDisabled);
    const ImVec2 centre{low.x + side / 2, low.y + side / 2};
    const float radius = side * 0.22F;
    const float stroke = ImGui::GetFontSize() / 10;
    draw.AddRectFilled(low, {low.x + side, low.y + side}, ImGui::GetColorU32(ImGuiCol_WindowBg, 0.6F),
                       ImGui::GetStyle().FrameRounding);
    draw.AddCircle(centre, radius, ink, 32, stroke);
    if (tile.picture.choice == no_choice) {
        const float reach = radius * 0.7F;
        draw.AddLine({centre.x - reach, centre.y + reach}, {centre.x + reach, centre.y - reach}, ink, stroke);
        return;
    }
    std::size_t length = std::min<std::size_t>(1, tile.caption.size());
    while (length < tile.caption.size() && (tile.caption[length] & 0xC0) == 0x80) {
        ++length;
    }
    const std::string_view letter = tile.caption.substr(0, length);
    draw_text({centre.x - text_width(letter) / 2, centre.y - ImGui::GetTextLineHeight() / 2}, letter, ink, side);
}

/// A padlock and the reason, centred in that box.
void draw_padlock_label(std::string_view reason, ImVec2 low, ImVec2 size) {
    const float line = ImGui::GetTextLineHeight();
    const float width = std::min(size.x, line + text_width(reason));
    const ImVec2 at{low.x + (size.x - width) / 2, low.y + (size.y - line) / 2};
    const ImU32 ink = ImGui::GetColorU32(ImGuiCol_PlotHistogram);
    paint_icon(Icon::locked, {at.x + line * 0.4F, at.y + line / 2}, ink);
    draw_text({at.x + line * 0.9F, at.y}, reason, ink, size.x - line * 0.9F);
}

/// Dims a picture, and gives the reason along its foot.
void draw_veil(std::string_view reason, ImVec2 low, float side) {
    ImDrawList& draw = *ImGui::GetWindowDrawList();
    const float band = ImGui::GetTextLineHeight() * 1.15F;
    const float rounding = ImGui::GetStyle().FrameRounding;
    const ImVec2 high{low.x + side, low.y + side};
    draw.AddRectFilled(low, high, ImGui::GetColorU32(ImGuiCol_PopupBg, 0.45F), rounding);
    draw.AddRectFilled({low.x, high.y - band}, high, ImGui::GetColorU32(ImGuiCol_PopupBg, 0.9F), rounding,
                       ImDrawFlags_RoundCornersBottom);
    draw_padlock_label(reason, {low.x, high.y - band}, {side, band});
}

bool add_withheld_button(const Tile& tile, float width) {
    const bool pressed = text_button("choice", {}, false, width);
    const ImVec2 padding = ImGui::GetStyle().FramePadding;
    const ImVec2 low = ImGui::GetItemRectMin();
    const float caption = button_width(tile.caption);
    draw_text({low.x + padding.x, low.y + padding.y}, tile.caption, ImGui::GetColorU32(ImGuiCol_TextDisabled),
              caption - padding.x);
    draw_padlock_label(tile.withheld, {low.x + caption, low.y},
                       {width - caption - padding.x, ImGui::GetFrameHeight()});
    return pressed;
}

}  // namespace

TileGrid::TileGrid(PanelFrame& frame, std::string_view longest_caption)
    : frame_(&frame),
      gap_(std::ceil(ImGui::GetFontSize() / 5)),
      inset_(std::max(2.0F, std::floor(ImGui::GetFontSize() / 6))) {
    const float room = ImGui::GetContentRegionAvail().x;
    const float longest = text_width(longest_caption);
    const float narrow = 4.4F * ImGui::GetFontSize();
    const float least = longest > 1.5F * narrow ? 1.3F * narrow : narrow;
    const float columns = std::max(1.0F, std::floor((room + gap_) / (least + gap_)));
    const float width = std::max(4 * inset_, std::floor((room + gap_) / columns - gap_));
    columns_ = static_cast<std::size_t>(columns);
    caption_lines_ = longest > width - 2 * inset_ ? 2 : 1;
    size_ = {width, width + static_cast<float>(caption_lines_) * ImGui::GetTextLineHeight() + inset_};
}

void TileGrid::shorten(std::vector<std::size_t>& tiles, const std::function<bool(std::size_t)>& kept) {
    const std::size_t few = 3 * columns_;
    if (tiles.size() <= few + columns_ || frame_->state.style_search[0] != '\0') {
        return;
    }
    ImGuiStorage& storage = *ImGui::GetStateStorage();
    const ImGuiID key = ImGui::GetID("all shown");
    const bool all = storage.GetBool(key);
    std::string& caption = frame_->state.caption = frame_->text(all ? "Show fewer" : "Show all");
    caption += all ? "" : " (" + std::to_string(tiles.size()) + ")";
    if (text_button("show all", caption, false, ImGui::GetContentRegionAvail().x)) {
        storage.SetBool(key, !all);
    }
    if (!all) {
        const auto rest = tiles.begin() + static_cast<std::ptrdiff_t>(few);
        tiles.erase(std::remove_if(rest, tiles.end(), std::not_fn(kept)), tiles.end());
    }
}

bool TileGrid::add(const Tile& tile) {
    const bool pressed = frame_->state.options.thumbnail ? add_card(tile) : add_button(tile);
    ++count_;
    return pressed;
}

bool TileGrid::has_lock(const Tile& tile) const {
    return !tile.lock.empty() && frame_->tools().locks && tile.withheld.empty();
}

bool TileGrid::add_button(const Tile& tile) {
    const float line = ImGui::GetTextLineHeight();
    const float width =
        button_width(tile.caption) +
        (tile.withheld.empty() ? 0 : line + button_width(tile.withheld) - ImGui::GetStyle().FramePadding.x);
    if (count_ > 0) {
        flow(width + (has_lock(tile) ? line : 0));
    }
    ImGui::BeginGroup();
    ImGui::BeginDisabled(tile.locked);
    const bool pressed = tile.withheld.empty() ? text_button("choice", tile.caption, tile.selected)
                                               : add_withheld_button(tile, width);
    ImGui::EndDisabled();
    if (has_lock(tile)) {
        ImGui::SameLine(0, 0);
        ImGui::SetCursorPosY(ImGui::GetCursorPosY() + ImGui::GetStyle().FramePadding.y);
        frame_->lock_button(tile.lock);
    }
    ImGui::EndGroup();
    return pressed;
}

bool TileGrid::paint(const Tile& tile, ImVec2 low) const {
    ImDrawList& draw = *ImGui::GetWindowDrawList();
    const float rounding = ImGui::GetStyle().FrameRounding;
    const float side = size_.x - 2 * inset_;
    const ImVec2 corner{low.x + inset_, low.y + inset_};
    draw.AddRectFilled(low, {low.x + size_.x, low.y + size_.y},
                       ImGui::GetColorU32(tile.selected ? ImGuiCol_ButtonActive : ImGuiCol_Button), rounding);
    if (ImTextureID texture = frame_->state.options.thumbnail(tile.picture); texture != ImTextureID{}) {
        draw.AddImageRounded(texture, corner, {corner.x + side, corner.y + side}, {0, 0}, {1, 1},
                             ImGui::GetColorU32(IM_COL32_WHITE), rounding);
    } else {
        draw_stand_in(tile, corner, side);
    }
    if (!tile.withheld.empty()) {
        draw_veil(tile.withheld, corner, side);
    }
    const float line = ImGui::GetTextLineHeight();
    const auto write = [&](std::string_view text, float y) {
        return draw_text({corner.x + std::max(0.0F, side - text_width(text)) / 2, y}, text,
                         ImGui::GetColorU32(tile.withheld.empty() ? ImGuiCol_Text : ImGuiCol_TextDisabled), side);
    };
    const std::string_view first = caption_lines_ > 1 ? first_line(tile.caption, side) : tile.caption;
    if (first.size() == tile.caption.size()) {
        return write(first, low.y + size_.x + line * static_cast<float>(caption_lines_ - 1) / 2);
    }
    write(first, low.y + size_.x);
    return write(tile.caption.substr(first.size() + 1), low.y + size_.x + line);
}

bool TileGrid::add_card(const Tile& tile) {
    if (count_ % columns_ != 0) {
        ImGui::SameLine(0, gap_);
    }
    const ImVec2 low = ImGui::GetCursorScreenPos();
    const bool visible = ImGui::IsRectVisible(size_);
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, ImVec2(gap_, gap_));
    ImGui::BeginGroup();
    ImGui::BeginDisabled(tile.locked && !tile.selected);
    const bool fits = !visible || paint(tile, low);
    ImGui::EndDisabled();
    // Of two items in one place the first takes the mouse, so the lock comes before the tile under it.
    if (has_lock(tile)) {
        const float line = ImGui::GetTextLineHeight();
        const ImVec2 at{low.x + size_.x - line - inset_, low.y + inset_};
        if (visible) {
            ImGui::GetWindowDrawList()->AddRectFilled(at, {at.x + line, at.y + line},
                                                      ImGui::GetColorU32(ImGuiCol_Button),
                                                      ImGui::GetStyle().FrameRounding);
        }
        ImGui::SetCursorScreenPos(at);
        frame_->lock_button(tile.lock);
        ImGui::SetCursorScreenPos(low);
    }
    ImGui::PushStyleColor(ImGuiCol_Button, ImVec4(0, 0, 0, 0));
    ImGui::PushStyleColor(ImGuiCol_ButtonHovered, ImVec4(1, 1, 1, 0.12F));
    ImGui::PushStyleColor(ImGuiCol_ButtonActive, ImVec4(1, 1, 1, 0.24F));
    ImGui::BeginDisabled(tile.locked);
    ImGui::PushID("choice");
    const bool pressed = ImGui::Button("##button", size_);
    reveal_neighbours();
    ImGui::PopID();
    ImGui::EndDisabled();
    ImGui::PopStyleColor(3);
    if (text_width(tile.withheld) > size_.x - 2 * inset_ - ImGui::GetTextLineHeight()) {
        tooltip(tile.withheld);
    } else if (!fits) {
        tooltip(tile.caption);
    }
    ImGui::EndGroup();
    ImGui::PopStyleVar();
    return pressed;
}

}  // namespace likeness::detail
