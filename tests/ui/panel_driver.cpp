#include "ui/panel_driver.hpp"

#include <random>

namespace likeness::test {
namespace {

constexpr int window_width = 400;
constexpr int window_height = 420;

void set_button(bool down) {
#if IMGUI_VERSION_NUM >= 18700
    ImGui::GetIO().AddMouseButtonEvent(0, down);
#else
    ImGui::GetIO().MouseDown[0] = down;
#endif
}

void set_enter(bool down) {
#if IMGUI_VERSION_NUM >= 18700
    ImGui::GetIO().AddKeyEvent(ImGuiKey_Enter, down);
#else
    ImGui::GetIO().KeyMap[ImGuiKey_Enter] = '\r';
    ImGui::GetIO().KeysDown[std::size_t{'\r'}] = down;
#endif
}

ImGuiID id_along(const PanelDriver::Path& path, ImGuiID seed) {
    for (const auto& step : path) {
        if (const auto* label = std::get_if<const char*>(&step)) {
            seed = ImHashStr(*label, 0, seed);
            continue;
        }
        const auto* name = std::get_if<PanelDriver::Name>(&step);
        const int number =
            name != nullptr ? static_cast<int>(std::hash<std::string_view>{}(name->text)) : std::get<int>(step);
        seed = ImHashData(&number, sizeof(number), seed);
    }
    return seed;
}

bool is_along(const PanelDriver::Path& path, ImGuiID id, const ImGuiWindow* window) {
    const ImGuiID seed = window == nullptr ? 0 : window->ID;
    return id == id_along(path, seed) || id == id_along(path, ImHashStr("likeness", 0, seed));
}

void set_pad(PanelDriver::Pad button, bool down) {
    const auto index = static_cast<std::size_t>(button);
#if IMGUI_VERSION_NUM >= 18700
    constexpr std::array keys{ImGuiKey_GamepadDpadUp,    ImGuiKey_GamepadDpadDown, ImGuiKey_GamepadDpadLeft,
                              ImGuiKey_GamepadDpadRight, ImGuiKey_GamepadFaceDown, ImGuiKey_GamepadFaceRight,
                              ImGuiKey_GamepadL1,        ImGuiKey_GamepadR1};
    ImGui::GetIO().AddKeyEvent(keys[index], down);
#else
    constexpr std::array inputs{ImGuiNavInput_DpadUp,    ImGuiNavInput_DpadDown, ImGuiNavInput_DpadLeft,
                                ImGuiNavInput_DpadRight, ImGuiNavInput_Activate, ImGuiNavInput_Cancel,
                                ImGuiNavInput_FocusPrev, ImGuiNavInput_FocusNext};
    ImGui::GetIO().NavInputs[inputs[index]] = down ? 1 : 0;
#endif
}

}  // namespace

PanelDriver::PanelDriver(Appearance appearance, PanelOptions options)
    : editor(std::move(appearance)), panel_(std::move(options)) {
    ImGui::CreateContext();
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.DisplaySize = {window_width, window_height};
    io.MouseDoubleClickTime = 0;
#if IMGUI_VERSION_NUM >= 19200
    io.BackendFlags |= ImGuiBackendFlags_RendererHasTextures;
#else
    io.Fonts->Build();
#endif
    frame();
    frame();
}

PanelDriver::~PanelDriver() {
    ImGui::DestroyContext();
}

void PanelDriver::frame() {
    // ImGui 1.86 forgets a gamepad's state with each frame.
    if (held_) {
        set_pad(*held_, true);
    }
    ImGui::NewFrame();
    ImGui::SetNextWindowPos({0, 0});
    ImGui::SetNextWindowSize(ImGui::GetIO().DisplaySize);
    ImGui::Begin("host", nullptr, ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove);
    const PanelEvents events = panel_.draw(editor, gallery);
    new_characters += events.new_character ? 1 : 0;
    if (!events.withheld_part.empty()) {
        refusals.push_back(std::string(events.withheld_part) + ' ' + std::string(events.withheld_choice));
    }
    if (events.changed) {
        changes.emplace_back(events.name);
    }
    for (const auto& [kind, name] :
         {std::pair("part ", events.focused_part), std::pair("colour ", events.focused_color),
          std::pair("layer ", events.focused_layer)}) {
        if (!name.empty()) {
            focuses.push_back(kind + std::string(name));
        }
    }
    ImGui::End();
    ImGui::Render();
}

void PanelDriver::point_at(ImVec2 place) {
    mouse_ = place;
#if IMGUI_VERSION_NUM >= 18700
    ImGui::GetIO().AddMousePosEvent(place.x, place.y);
#else
    ImGui::GetIO().MousePos = place;
#endif
    frame();
}

bool PanelDriver::hovers(const Path& path) const {
    const ImGuiContext& context = *ImGui::GetCurrentContext();
    return is_along(path, context.HoveredId, context.HoveredWindow);
}

std::optional<std::pair<ImVec2, ImVec2>> PanelDriver::find(const Path& path) {
    constexpr int step = 12;
    for (int y = step; y < window_height; y += step) {
        for (int x = step; x < window_width; x += step) {
            std::array<ImVec2, 2> ends{ImVec2(static_cast<float>(x), static_cast<float>(y))};
            point_at(ends[1] = ends[0]);
            if (!hovers(path)) {
                continue;
            }
            for (std::size_t side = 0; side < 2; ++side) {
                for (point_at(ends[side]); hovers(path);
                     point_at({mouse_.x + (side == 0 ? -1.0F : 1.0F), mouse_.y})) {
                    ends[side] = mouse_;
                }
            }
            return std::pair(ends[0], ends[1]);
        }
    }
    return std::nullopt;
}

void PanelDriver::press(const Path& path, float across) {
    const auto ends = find(path);
    if (!ends) {
        throw std::runtime_error("that widget is not on show");
    }
    point_at(ImLerp(ends->first, ends->second, across));
    set_button(true);
    frame();
}

void PanelDriver::move_by(float pixels) {
    point_at({mouse_.x + pixels, mouse_.y});
}

void PanelDriver::release() {
    set_button(false);
    frame();
    frame();
}

void PanelDriver::click(const Path& path, float across) {
    press(path, across);
    release();
}

void PanelDriver::type(const Path& path, const char* text) {
    click(path);
    ImGui::GetIO().AddInputCharactersUTF8(text);
    frame();
    for (const bool down : {true, false}) {
        set_enter(down);
        frame();
    }
}

void PanelDriver::plug_in_gamepad() {
    ImGui::GetIO().ConfigFlags |= ImGuiConfigFlags_NavEnableGamepad;
    ImGui::GetIO().BackendFlags |= ImGuiBackendFlags_HasGamepad;
    point_at({-FLT_MAX, -FLT_MAX});
}

void PanelDriver::hold(Pad button, bool down) {
    held_ = down ? std::optional(button) : std::nullopt;
    set_pad(button, down);
    frame();
}

void PanelDriver::tap(Pad button, int times) {
    for (int i = 0; i < times; ++i) {
        hold(button, true);
        hold(button, false);
        frame();
        frame();
    }
}

bool PanelDriver::has_focus(const Path& path) {
    const ImGuiContext& context = *ImGui::GetCurrentContext();
    return is_along(path, context.NavId, context.NavWindow);
}

void PanelDriver::walk_to(const Path& path) {
    const ImGuiContext& context = *ImGui::GetCurrentContext();
    std::minstd_rand dice(1);  // NOLINT(cert-msc32-c,cert-msc51-cpp): the same walk on every run
    for (int step = 0; !has_focus(path); ++step) {
        if (step == 3000) {
            throw std::runtime_error("the D-pad does not reach that widget");
        }
        // Sideways on a slider would move it.
        const ImGuiWindow* window = context.NavWindow;
        const bool on_track = window == nullptr || window->NavRectRel[0].GetWidth() > 0.93F * window->Size.x;
        tap(static_cast<Pad>(dice() / 16 % (on_track ? 2 : 4)));
    }
}

void PanelDriver::choose(const Path& path) {
    walk_to(path);
    tap(Pad::accept);
}

}  // namespace likeness::test
