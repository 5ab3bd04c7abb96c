// A tiny game with its own window, loop, renderer and save file. The arrows or a gamepad's stick walk the player
// through a crowd, F1 or Start opens the creator on them, and Escape quits. Everyone in play is a finished
// character.
// usage: likeness_game MODEL SAVE_FILE
#include "actor.hpp"
#include "creator.hpp"
#include "theme.hpp"

#include <likeness/io/model_file.hpp>

#include <GLFW/glfw3.h>
#include <backends/imgui_impl_glfw.h>
#include <backends/imgui_impl_opengl3.h>

#include <fstream>
#include <iostream>
#include <iterator>
#include <sstream>
#include <utility>

namespace {

using game::Actor;
using game::or_quit;

constexpr std::uint64_t crowd_size = 200;
constexpr std::uint64_t costumes = 10;
constexpr float walking_speed = 1.05F;  // In metres a second. Those with short legs take quicker steps.
constexpr glm::vec3 ring_centre{0, 0, -12.5F};

/// The game's own format: a line with a count of visits and what was bought, then the preset's text.
struct SaveGame {
    int visits = 0;
    game::Shop shop;
    likeness::Preset preset;

    void load(const char* path) {
        if (std::ifstream file(path); file >> visits) {
            std::string line;
            std::getline(file, line);
            std::istringstream words(line);
            shop.bought.insert(std::istream_iterator<std::string>(words), {});
            preset = or_quit(likeness::parse_preset(std::string(std::istreambuf_iterator(file), {}), path));
        }
    }

    void store(const char* path, const likeness::Appearance& look) const {
        std::string text = std::to_string(visits + 1);
        for (const std::string& item : shop.bought) {
            text += ' ' + item;
        }
        text += '\n' + or_quit(likeness::format_preset(likeness::capture_preset(look, {&preset, 1})));
        or_quit(likeness::save_file(path, std::as_bytes(std::span(text))));
    }
};

likeness::FinishOptions options_for(likeness::FinishProfile profile) {
    likeness::FinishOptions options = likeness::finish_options(profile);
    options.encode_images = false;
    return options;
}

std::unique_ptr<Actor> finish_player(const likeness::Model& model, const likeness::Appearance& look) {
    const auto finished = or_quit(likeness::finish(model, look, options_for(likeness::FinishProfile::desktop)));
    return std::make_unique<Actor>(finished, std::make_shared<game::Costume>(finished.data.meshes[0]));
}

/// Everyone has a face, a build and colours of their own. Those in the same parts share the slow work.
std::deque<Actor> make_crowd(const likeness::Model& model) {
    likeness::Locks parts;
    for (const likeness::PartSlot& slot : model.default_appearance().part_slots()) {
        parts.insert(slot.name);
    }
    std::deque<Actor> crowd;
    for (std::uint64_t first = 0; first < costumes; ++first) {
        const auto typical = or_quit(likeness::randomize(model.default_appearance(), {.seed = 7, .index = first}));
        const auto finisher =
            or_quit(likeness::Finisher::create(model, typical, options_for(likeness::FinishProfile::crowd)));
        std::shared_ptr<const game::Costume> costume;
        for (std::uint64_t index = first; index < crowd_size; index += costumes) {
            likeness::Appearance look =
                or_quit(likeness::randomize(model.default_appearance(), {.seed = 8, .index = index}));
            for (const std::string& part : parts) {
                or_quit(look.set_part(part, or_quit(typical.part(part))->name));
            }
            const likeness::Finished finished = or_quit(finisher.finish(look));
            costume = costume ? costume : std::make_shared<game::Costume>(finished.data.meshes[0]);
            // A sunflower's spiral spreads them evenly over a ring.
            const auto turn = static_cast<float>(index);
            game::Walker& walker = crowd.emplace_back(finished, costume).walker;
            walker.step(0.37F * turn, walking_speed);
            walker.place = ring_centre +
                           std::sqrt(6 + 0.5F * turn) * glm::vec3(std::sin(2.4F * turn), 0, std::cos(2.4F * turn));
        }
    }
    return crowd;
}

void walk_round_ring(game::Walker& walker, float seconds) {
    const glm::vec3 out = walker.place - ring_centre;
    walker.heading = std::atan2(out.x, out.z) + glm::half_pi<float>();
    walker.step(seconds, walking_speed);
    walker.place = ring_centre + glm::length(out) * glm::normalize(walker.place - ring_centre);
}

void turn_towards(float heading, game::Walker& walker, float seconds) {
    const float most = 6 * seconds;
    walker.heading += std::clamp(std::remainder(heading - walker.heading, glm::two_pi<float>()), -most, most);
}

GLFWgamepadstate read_gamepad() {
    GLFWgamepadstate pad{};
    return glfwGetGamepadState(GLFW_JOYSTICK_1, &pad) == GLFW_TRUE ? pad : GLFWgamepadstate{};
}

/// Turns the player towards where the arrows or the stick point, and returns the speed to walk at.
float steer(GLFWwindow* window, game::Walker& player, float seconds) {
    const auto held = [window](int key) { return glfwGetKey(window, key) == GLFW_PRESS ? 1.0F : 0.0F; };
    const GLFWgamepadstate pad = read_gamepad();
    const glm::vec2 way(held(GLFW_KEY_RIGHT) - held(GLFW_KEY_LEFT) + pad.axes[GLFW_GAMEPAD_AXIS_LEFT_X],
                        held(GLFW_KEY_DOWN) - held(GLFW_KEY_UP) + pad.axes[GLFW_GAMEPAD_AXIS_LEFT_Y]);
    if (glm::length(way) < 0.3F) {
        return 0;
    }
    turn_towards(std::atan2(way.x, way.y), player, seconds);
    return walking_speed;
}

/// Where the camera is and what it watches, both from the player's feet.
struct Shot {
    glm::vec3 watched{0, 1.1F, 0};
    glm::vec3 eye{0, 2.2F, 4.3F};

    void glide_to(const Shot& goal, float seconds) {
        const float share = 1 - std::exp(-7 * seconds);
        watched = glm::mix(watched, goal.watched, share);
        eye = glm::mix(eye, goal.eye, share);
    }
};

/// It looks to one side of the player, who then stands clear of the panel.
Shot shot_for_creator(const game::Walker& player, bool on_face) {
    const float distance = on_face ? 1.35F : 3.6F;
    const glm::vec3 watched(-0.24F * distance, on_face ? game::face_of(player).y - 0.08F : 0.95F, 0);
    return {watched, watched + glm::vec3(0, 0.08F, distance)};
}

/// Returns the camera.
glm::mat4 draw_floor(GLFWwindow* window, GLuint program, const glm::vec3& player, const Shot& shot) {
    glm::ivec2 size;
    glfwGetFramebufferSize(window, &size.x, &size.y);
    glViewport(0, 0, size.x, size.y);
    glClearColor(0.74F, 0.84F, 0.8F, 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    const float aspect = static_cast<float>(size.x) / static_cast<float>(std::max(size.y, 1));
    const glm::mat4 camera = glm::perspective(0.6F, aspect, 0.4F, 80.0F) *
                             glm::lookAt(player + shot.eye, player + shot.watched, {0, 1, 0});
    glUseProgram(program);
    game::set_matrix(program, "camera", camera);
    for (GLuint attribute = 0; attribute < 6; ++attribute) {
        glDisableVertexAttribArray(attribute);
    }
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, 80 * 80);
    return camera;
}

void take_over(const game::Walker& from, game::Walker& to) {
    to.place = from.place;
    to.heading = from.heading;
}

void draw_corner_note(const std::string& text) {
    ImGui::SetNextWindowPos({ImGui::GetIO().DisplaySize.x - 14, 14}, ImGuiCond_Always, {1, 0});
    ImGui::Begin("note", nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoInputs | ImGuiWindowFlags_AlwaysAutoResize |
                     ImGuiWindowFlags_NoFocusOnAppearing);
    ImGui::TextUnformatted(text.c_str());
    ImGui::End();
}

void play(GLFWwindow* window, const likeness::Model& model, likeness::Editor& editor, game::Shop& shop,
          ImFont* title_font) {
    GLuint vertex_array = 0;
    glGenVertexArrays(1, &vertex_array);
    glBindVertexArray(vertex_array);
    game::bind_skinning_buffer();
    const GLuint program = game::make_program(game::character_shader);
    const GLuint floor_program = game::make_program(game::floor_shader);
    std::unique_ptr<Actor> player = finish_player(model, editor.appearance());
    std::deque<Actor> crowd = make_crowd(model);
    std::optional<game::Sitter> sitter;  // While the creator is open.
    game::Creator creator(model, program, editor, shop);
    Shot shot;
    std::uint64_t revision_shown = 0;
    bool done = false;
    bool key_was_down = false;
    bool clips_outdated = false;
    while (glfwWindowShouldClose(window) == GLFW_FALSE && glfwGetKey(window, GLFW_KEY_ESCAPE) == GLFW_RELEASE) {
        glfwPollEvents();
        const bool key_down = glfwGetKey(window, GLFW_KEY_F1) == GLFW_PRESS ||
                              read_gamepad().buttons[GLFW_GAMEPAD_BUTTON_START] == GLFW_PRESS;
        const bool toggled = (!std::exchange(key_was_down, key_down) && key_down) || done;
        if (toggled && sitter) {
            player = finish_player(model, editor.appearance());
            take_over(sitter->walker, player->walker);
            sitter.reset();
        } else if (toggled) {
            take_over(player->walker, sitter.emplace(model, editor.appearance()).walker);
        }
        ImGui_ImplOpenGL3_NewFrame();
        ImGui_ImplGlfw_NewFrame();
        ImGui::NewFrame();
        done = sitter && creator.draw(title_font);
        draw_corner_note(sitter ? "Level " + std::to_string(game::Shop::player_level) + "     " +
                                      std::to_string(shop.gold()) + " gold"
                                : "Arrows: walk     F1: change your look     Esc: quit");
        if (sitter && std::exchange(revision_shown, editor.revision()) != editor.revision()) {
            sitter->restyle(editor.shown());
            clips_outdated = true;
        }
        if (sitter && !ImGui::IsAnyItemActive() && std::exchange(clips_outdated, false)) {
            sitter->walker.make_clips(editor.shown());
        }

        const float seconds = std::min(ImGui::GetIO().DeltaTime, 0.25F);
        shot.glide_to(sitter ? shot_for_creator(sitter->walker, creator.is_on_face()) : Shot(), seconds);
        const glm::mat4 camera = draw_floor(window, floor_program, player->walker.place, shot);
        glUseProgram(program);
        game::set_matrix(program, "camera", camera);
        for (Actor& person : crowd) {
            walk_round_ring(person.walker, seconds);
            person.draw(program);
        }
        if (sitter) {
            turn_towards(-0.2F, sitter->walker, seconds);
            sitter->walker.step(seconds, 0);
            sitter->draw(program, editor.shown());
        } else {
            player->walker.step(seconds, steer(window, player->walker, seconds));
            player->blink(std::max(0.0F, 1 - 10 * std::abs(static_cast<float>(std::fmod(glfwGetTime(), 4)) - 1)));
            player->draw(program);
        }
        ImGui::Render();
        ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
        glfwSwapBuffers(window);
    }
}

}  // namespace

int main(int argc, char** argv) {
    if (argc != 3) {
        std::cerr << "usage: likeness_game MODEL SAVE_FILE\n";
        return 2;
    }
    const likeness::Model model = or_quit(likeness::load_model(argv[1])).model;
    SaveGame save;
    save.load(argv[2]);
    likeness::Appearance look = model.default_appearance();
    or_quit(likeness::apply_preset(save.preset, look));
    likeness::Editor editor(look);

    glfwInit();
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
    glfwWindowHint(GLFW_SAMPLES, 4);
    GLFWwindow* window = glfwCreateWindow(960, 540, "Example game", nullptr, nullptr);
    if (window == nullptr) {
        std::cerr << "cannot open a window with OpenGL 3.3\n";
        return 1;
    }
    glfwSetInputMode(window, GLFW_STICKY_KEYS, GLFW_TRUE);
    glfwMakeContextCurrent(window);
    load_opengl(glfwGetProcAddress);
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_BLEND);
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;
    ImGui::GetIO().ConfigFlags |= ImGuiConfigFlags_NavEnableKeyboard | ImGuiConfigFlags_NavEnableGamepad;
    ImFont* title_font = game::apply_theme(std::filesystem::path(argv[1]).parent_path() / "OpenSans-Regular.ttf");
    ImGui_ImplGlfw_InitForOpenGL(window, true);
    ImGui_ImplOpenGL3_Init();

    play(window, model, editor, save.shop, title_font);
    save.store(argv[2], editor.appearance());
    glfwTerminate();
}
