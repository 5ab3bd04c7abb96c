// A tiny game with its own window, loop, renderer and save file. The arrows walk the player, F1 opens the creator
// on them, and Escape quits.
// usage: likeness_game MODEL SAVE_FILE
#include "walker.hpp"

#include <likeness/core/effective_weights.hpp>
#include <likeness/io/model_file.hpp>
#include <likeness/ui/panel.hpp>

#include <glad/gl.h>
// glad must come before GLFW.
#include <GLFW/glfw3.h>
#include <backends/imgui_impl_glfw.h>
#include <backends/imgui_impl_opengl3.h>
#include <glm/gtc/matrix_transform.hpp>

#include <array>
#include <fstream>
#include <iostream>
#include <map>
#include <utility>

namespace {

using game::or_quit;

constexpr std::uint64_t crowd_size = 8;
constexpr float walking_speed = 1.05F;  // In metres a second. Those with short legs take quicker steps.
constexpr glm::vec3 ring_centre{0, 0, -4.6F};
constexpr float ring_radius = 2.8F;
constexpr likeness::VertexLayout vertex_layout{.stride = 24, .position = 0, .normal = 12};

constexpr const char* character_shader = R"(#version 330 core
        layout(location = 0) in vec3 position;
        layout(location = 1) in vec3 normal;
        layout(location = 2) in vec4 tint;
        layout(location = 3) in vec4 joints;
        layout(location = 4) in vec4 joint_weights;
        uniform mat4 camera, transform, rigid;
        uniform samplerBuffer skinning;
        uniform vec4 color;
        out vec4 lit;
        mat4 joint(int i) {
            int at = 4 * int(joints[i]);
            return joint_weights[i] * mat4(texelFetch(skinning, at), texelFetch(skinning, at + 1),
                                           texelFetch(skinning, at + 2), texelFetch(skinning, at + 3));
        }
        void main() {
            mat4 world = transform * (joint_weights == vec4(0) ? rigid : joint(0) + joint(1) + joint(2) + joint(3));
            float light = 0.62 + 0.45 * dot(normalize(mat3(world) * normal), vec3(-0.4, 0.5, 0.77));
            lit = color * tint * vec4(vec3(light), 1);
            gl_Position = camera * world * vec4(position, 1);
        })";

/// A floor of 40 by 40 tiles, one to an instance.
constexpr const char* floor_shader = R"(#version 330 core
        uniform mat4 camera;
        out vec4 lit;
        void main() {
            ivec2 tile = ivec2(gl_InstanceID % 40, gl_InstanceID / 40);
            lit = vec4(vec3(0.36, 0.5, 0.4) + 0.04 * ((tile.x + tile.y) % 2), 1);
            gl_Position = camera * vec4(tile.x - 20 + gl_VertexID % 2, 0, tile.y - 20 + gl_VertexID / 2, 1);
        })";

GLuint make_program(const char* vertex_shader) {
    const std::array sources{vertex_shader, R"(#version 330 core
        in vec4 lit;
        out vec4 result;
        void main() { result = vec4(pow(lit.rgb, vec3(1.0 / 2.2)), lit.a); })"};
    const GLuint program = glCreateProgram();
    for (const char* const& source : sources) {
        const GLuint shader = glCreateShader(&source == sources.data() ? GL_VERTEX_SHADER : GL_FRAGMENT_SHADER);
        glShaderSource(shader, 1, &source, nullptr);
        glCompileShader(shader);
        glAttachShader(program, shader);
    }
    glLinkProgram(program);
    return program;
}

void set_matrix(GLuint program, const char* name, const glm::mat4& matrix) {
    glUniformMatrix4fv(glGetUniformLocation(program, name), 1, GL_FALSE, &matrix[0].x);
}

/// Leaves a buffer bound, from which the shader reads the joints' matrices.
void bind_skinning_buffer() {
    GLuint buffer = 0;
    GLuint texture = 0;
    glGenBuffers(1, &buffer);
    glGenTextures(1, &texture);
    glBindBuffer(GL_TEXTURE_BUFFER, buffer);
    glBindTexture(GL_TEXTURE_BUFFER, texture);
    glTexBuffer(GL_TEXTURE_BUFFER, GL_RGBA32F, buffer);
}

const void* at_byte(std::size_t offset) {
    return reinterpret_cast<const void*>(offset);  // NOLINT(performance-no-int-to-ptr): OpenGL's convention
}

/// One mesh node of one character, on the GPU.
struct Piece {
    Piece(const likeness::MorphMesh& mesh, bool skinned)
        : blender(mesh, vertex_layout), vertices(mesh.source().positions.size() * vertex_layout.stride) {
        glGenVertexArrays(1, &vertex_array);
        glGenBuffers(5, buffers.data());
        glBindVertexArray(vertex_array);
        const auto attribute = [](GLuint index, GLint size, GLenum type, GLsizei stride, std::size_t offset) {
            glEnableVertexAttribArray(index);
            glVertexAttribPointer(index, size, type, GL_FALSE, stride, at_byte(offset));
        };
        // These do not morph. What the mesh lacks is filled in.
        const auto fixed = [&]<class Value>(GLuint index, GLenum type, std::vector<Value> values, Value fill) {
            values.resize(mesh.source().positions.size(), fill);
            glBindBuffer(GL_ARRAY_BUFFER, buffers[index]);
            glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(std::span(values).size_bytes()), values.data(),
                         GL_STATIC_DRAW);
            attribute(index, 4, type, 0, 0);
        };
        fixed(2, GL_FLOAT, mesh.source().colors, glm::vec4(1));
        fixed(3, GL_UNSIGNED_SHORT, mesh.source().joints, {});
        fixed(4, GL_FLOAT, skinned ? mesh.source().joint_weights : std::vector<glm::vec4>(), glm::vec4(0));
        glBindBuffer(GL_ARRAY_BUFFER, buffers[0]);
        glBufferData(GL_ARRAY_BUFFER, std::ssize(vertices), nullptr, GL_DYNAMIC_DRAW);
        attribute(0, 3, GL_FLOAT, vertex_layout.stride, vertex_layout.position);
        attribute(1, 3, GL_FLOAT, vertex_layout.stride, vertex_layout.normal);
        glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffers[1]);
    }

    /// Blends, and uploads only the vertices that moved.
    void update(std::span<const float> weights) {
        glBindBuffer(GL_ARRAY_BUFFER, buffers[0]);
        for (const auto [first, count] : or_quit(blender.update(weights, vertices))) {
            const GLintptr stride = vertex_layout.stride;
            glBufferSubData(GL_ARRAY_BUFFER, first * stride, count * stride, vertices.data() + first * stride);
        }
    }

    likeness::Blender blender;
    std::vector<std::byte> vertices;
    std::vector<std::vector<std::uint32_t>> faces;  // By primitive.
    GLuint vertex_array = 0;
    std::array<GLuint, 5> buffers{};  // Morphed vertices, indices, tints, joints and their weights.
};

/// Everyone shares one model, and has an appearance of their own.
class Character {
public:
    Character(likeness::Model model, likeness::Appearance look, float seconds)
        : walker(model, look), model_(std::move(model)), look_(std::move(look)), seconds_(seconds) {}

    void restyle(const likeness::Appearance& look) {
        look_ = look;
        walker.refit(look);
        for (auto& [node, piece] : pieces_) {
            piece.faces.clear();
        }
    }

    /// Moves the body, and plays the weights of the model's first clip on top of the look.
    void animate(float seconds, float speed) {
        walker.step(seconds, speed);
        const auto clips = model_.clips().first(model_.clips().empty() ? 0 : 1);
        seconds_ = std::fmod(seconds_ + seconds, clips.empty() ? 1 : likeness::duration(clips[0]) + 1e-3F);
        const likeness::ClipSample idle{clips.data(), seconds_};
        const likeness::AnimationLayer layer{{&idle, clips.size()}};
        or_quit(weights_.update(look_.shapes(), {&layer, 1}));
    }

    void draw(GLuint program) {
        set_matrix(program, "transform", walker.transform());
        for (std::uint32_t node = 0; node < model_.nodes().size(); ++node) {
            const std::uint32_t mesh = model_.nodes()[node].mesh;
            if (mesh != likeness::no_index && model_.is_visible(look_, node)) {
                draw_node(program, node, model_.meshes()[mesh]);
            }
        }
    }

    game::Walker walker;

private:
    void draw_node(GLuint program, std::uint32_t node, const likeness::MorphMesh& mesh) {
        const auto skinning = walker.pose().skinning(model_.nodes()[node].skin);
        glBufferData(GL_TEXTURE_BUFFER, static_cast<GLsizeiptr>(skinning.size_bytes()), skinning.data(),
                     GL_STREAM_DRAW);
        set_matrix(program, "rigid", walker.pose().world()[node]);
        Piece& piece = pieces_.try_emplace(node, mesh, !skinning.empty()).first->second;
        piece.update(weights_.of_node(node).weights);
        if (piece.faces.empty()) {
            piece.faces = model_.visible_indices(look_, node);
        }
        glBindVertexArray(piece.vertex_array);
        for (std::size_t i = 0; i < piece.faces.size(); ++i) {
            const glm::vec4 color = model_.base_color(look_, mesh.source().primitives[i].material);
            glUniform4fv(glGetUniformLocation(program, "color"), 1, &color.x);
            glBufferData(GL_ELEMENT_ARRAY_BUFFER, std::ssize(piece.faces[i]) * 4, piece.faces[i].data(),
                         GL_STREAM_DRAW);
            glDrawElements(GL_TRIANGLES, static_cast<GLsizei>(piece.faces[i].size()), GL_UNSIGNED_INT, nullptr);
        }
    }

    likeness::Model model_;
    likeness::Appearance look_;
    float seconds_;
    likeness::EffectiveWeights weights_;
    std::map<std::uint32_t, Piece> pieces_;
};

/// The game's own format: a count of visits, then the preset's text.
struct SaveGame {
    int visits = 0;
    likeness::Preset preset;

    void load(const char* path) {
        if (std::ifstream file(path); file >> visits) {
            preset = or_quit(likeness::parse_preset(std::string(std::istreambuf_iterator(file), {}), path));
        }
    }

    void store(const char* path, const likeness::Appearance& look) const {
        const std::string text = std::to_string(visits + 1) + '\n' +
                                 or_quit(likeness::format_preset(likeness::capture_preset(look, {&preset, 1})));
        or_quit(likeness::save_file(path, std::as_bytes(std::span(text))));
    }
};

/// Evenly spaced round a ring, and facing along it.
std::vector<Character> make_crowd(const likeness::Model& model) {
    std::vector<Character> crowd;
    for (std::uint64_t index = 0; index < crowd_size; ++index) {
        const float angle = glm::two_pi<float>() * static_cast<float>(index) / crowd_size;
        Character& person = crowd.emplace_back(
            model, or_quit(likeness::randomize(model.default_appearance(), {.seed = 7, .index = index})),
            3 * angle);
        person.walker.place = ring_centre + ring_radius * glm::vec3(std::sin(angle), 0, std::cos(angle));
    }
    return crowd;
}

/// Along the ring, and a little towards it.
float heading_round_ring(const glm::vec3& place) {
    const glm::vec3 out = place - ring_centre;
    return std::atan2(out.x, out.z) + glm::half_pi<float>() + (glm::length(out) - ring_radius);
}

void turn_towards(float heading, game::Walker& walker, float seconds) {
    const float most = 6 * seconds;
    walker.heading += std::clamp(std::remainder(heading - walker.heading, glm::two_pi<float>()), -most, most);
}

/// Turns the player towards where the arrows point, and returns the speed to walk at.
float steer(GLFWwindow* window, game::Walker& player, float seconds) {
    const auto held = [window](int key) { return glfwGetKey(window, key) == GLFW_PRESS ? 1.0F : 0.0F; };
    const glm::vec2 way(held(GLFW_KEY_RIGHT) - held(GLFW_KEY_LEFT), held(GLFW_KEY_DOWN) - held(GLFW_KEY_UP));
    if (way == glm::vec2(0)) {
        return 0;
    }
    turn_towards(std::atan2(way.x, way.y), player, seconds);
    return walking_speed;
}

void play(GLFWwindow* window, const likeness::Model& model, likeness::Editor& editor) {
    Character player(model, editor.appearance(), 0);
    std::vector<Character> crowd = make_crowd(model);
    const GLuint program = make_program(character_shader);
    const GLuint floor_program = make_program(floor_shader);
    GLuint no_vertices = 0;
    glGenVertexArrays(1, &no_vertices);
    bind_skinning_buffer();
    likeness::Panel panel;
    bool creating = false;
    bool key_was_down = false;
    bool clips_outdated = false;
    while (glfwWindowShouldClose(window) == GLFW_FALSE && glfwGetKey(window, GLFW_KEY_ESCAPE) == GLFW_RELEASE) {
        glfwPollEvents();
        ImGui_ImplOpenGL3_NewFrame();
        ImGui_ImplGlfw_NewFrame();
        ImGui::NewFrame();
        const bool key_down = glfwGetKey(window, GLFW_KEY_F1) == GLFW_PRESS;
        creating ^= !std::exchange(key_was_down, key_down) && key_down;
        ImGui::SetNextWindowPos({10, 10});
        ImGui::SetNextWindowSize({330, creating ? 520.0F : 0.0F});
        ImGui::Begin("Arrows: walk  F1: creator  Esc: quit", nullptr, ImGuiWindowFlags_NoResize);
        if (creating && panel.draw(editor).changed) {
            player.restyle(editor.shown());
            clips_outdated = true;
        }
        if (!ImGui::IsAnyItemActive() && std::exchange(clips_outdated, false)) {
            player.walker.make_clips(editor.shown());
        }
        ImGui::End();

        glm::ivec2 size;
        glfwGetFramebufferSize(window, &size.x, &size.y);
        glViewport(0, 0, size.x, size.y);
        glClearColor(0.74F, 0.84F, 0.8F, 1);
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
        const float aspect = static_cast<float>(size.x) / static_cast<float>(std::max(size.y, 1));
        const glm::vec3 watched = player.walker.place + glm::vec3(0, 0.95F, 0);
        const glm::mat4 camera = glm::perspective(0.5F, aspect, 1.0F, 50.0F) *
                                 glm::lookAt(watched + glm::vec3(0, 0.45F, 4.5F), watched, {0, 1, 0});
        glUseProgram(floor_program);
        set_matrix(floor_program, "camera", camera);
        glBindVertexArray(no_vertices);
        glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, 40 * 40);
        glUseProgram(program);
        set_matrix(program, "camera", camera);
        const float seconds = std::min(ImGui::GetIO().DeltaTime, 0.25F);
        for (Character& person : crowd) {
            person.walker.heading = heading_round_ring(person.walker.place);
            person.animate(seconds, walking_speed);
            person.draw(program);
        }
        if (creating) {
            turn_towards(0, player.walker, seconds);
        }
        player.animate(seconds, creating ? 0 : steer(window, player.walker, seconds));
        player.draw(program);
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
    GLFWwindow* window = glfwCreateWindow(960, 540, "Example game", nullptr, nullptr);
    if (window == nullptr) {
        std::cerr << "cannot open a window with OpenGL 3.3\n";
        return 1;
    }
    glfwSetInputMode(window, GLFW_STICKY_KEYS, GLFW_TRUE);
    glfwMakeContextCurrent(window);
    gladLoadGL(glfwGetProcAddress);
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_BLEND);
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;
    ImGui_ImplGlfw_InitForOpenGL(window, true);
    ImGui_ImplOpenGL3_Init();

    play(window, model, editor);
    save.store(argv[2], editor.appearance());
    glfwTerminate();
}
