// A tiny game with its own window, loop, renderer and save file. F1 opens the creator on the player; Escape quits.
// usage: likeness_game MODEL SAVE_FILE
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

constexpr std::uint64_t crowd_size = 8;
constexpr likeness::VertexLayout vertex_layout{.stride = 24, .position = 0, .normal = 12};

template <class T>
T or_quit(likeness::Result<T> result) {
    if (!result) {
        std::cerr << result.error().message << '\n';
        std::exit(1);
    }
    if constexpr (!std::is_void_v<T>) {
        return std::move(*result);
    }
}

GLuint make_program() {
    constexpr std::array sources{R"(#version 330 core
        layout(location = 0) in vec3 position;
        layout(location = 1) in vec3 normal;
        layout(location = 2) in vec4 tint;
        uniform mat4 transform;
        uniform vec4 color;
        out vec4 lit;
        void main() {
            lit = color * tint * vec4(vec3(0.62 + 0.45 * dot(normal, vec3(-0.4, 0.5, 0.77))), 1);
            gl_Position = transform * vec4(position, 1);
        })",
                                 R"(#version 330 core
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

const void* at_byte(std::size_t offset) {
    return reinterpret_cast<const void*>(offset);  // NOLINT(performance-no-int-to-ptr): OpenGL's convention
}

/// One mesh node of one character, on the GPU.
struct Piece {
    explicit Piece(const likeness::MorphMesh& mesh)
        : blender(mesh, vertex_layout), vertices(mesh.source().positions.size() * vertex_layout.stride) {
        glGenVertexArrays(1, &vertex_array);
        glGenBuffers(3, buffers.data());
        glBindVertexArray(vertex_array);
        const auto attribute = [](GLuint index, GLint size, GLsizei stride, std::size_t offset) {
            glEnableVertexAttribArray(index);
            glVertexAttribPointer(index, size, GL_FLOAT, GL_FALSE, stride, at_byte(offset));
        };
        std::vector<glm::vec4> tints = mesh.source().colors;
        tints.resize(mesh.source().positions.size(), glm::vec4(1));
        glBindBuffer(GL_ARRAY_BUFFER, buffers[1]);
        glBufferData(GL_ARRAY_BUFFER, std::ssize(tints) * 16, tints.data(), GL_STATIC_DRAW);
        attribute(2, 4, 0, 0);
        glBindBuffer(GL_ARRAY_BUFFER, buffers[0]);
        glBufferData(GL_ARRAY_BUFFER, std::ssize(vertices), nullptr, GL_DYNAMIC_DRAW);
        attribute(0, 3, vertex_layout.stride, vertex_layout.position);
        attribute(1, 3, vertex_layout.stride, vertex_layout.normal);
        glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffers[2]);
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
    std::array<GLuint, 3> buffers{};  // Morphed vertices, tints and indices.
};

/// Everyone shares one model, and has an appearance of their own.
class Character {
public:
    Character(likeness::Model model, likeness::Appearance look, glm::vec3 place)
        : model_(std::move(model)), look_(std::move(look)), place_(place) {}

    void restyle(const likeness::Appearance& look) {
        look_ = look;
        for (auto& [node, piece] : pieces_) {
            piece.faces.clear();
        }
    }

    /// Plays the model's first clip on top of the look.
    void animate(float seconds) {
        const auto clips = model_.clips().first(model_.clips().empty() ? 0 : 1);
        const float length = clips.empty() ? 1 : likeness::duration(clips[0]) + 1e-3F;
        const likeness::ClipSample idle{clips.data(), std::fmod(seconds + 3 * std::abs(place_.x + 9), length)};
        const likeness::AnimationLayer layer{{&idle, clips.size()}};
        or_quit(weights_.update(look_.shapes(), {&layer, 1}));
    }

    void draw(GLuint program, const glm::mat4& camera) {
        const glm::mat4 transform = glm::translate(camera, place_);
        glUniformMatrix4fv(glGetUniformLocation(program, "transform"), 1, GL_FALSE, &transform[0].x);
        for (std::uint32_t node = 0; node < model_.nodes().size(); ++node) {
            const std::uint32_t mesh = model_.nodes()[node].mesh;
            if (mesh != likeness::no_index && model_.is_visible(look_, node)) {
                draw_node(program, node, model_.meshes()[mesh]);
            }
        }
    }

private:
    void draw_node(GLuint program, std::uint32_t node, const likeness::MorphMesh& mesh) {
        Piece& piece = pieces_.try_emplace(node, mesh).first->second;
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
    glm::vec3 place_;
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

void play(GLFWwindow* window, const likeness::Model& model, likeness::Editor& editor) {
    std::vector<Character> people;
    people.emplace_back(model, editor.appearance(), glm::vec3(0));
    for (std::uint64_t index = 0; index < crowd_size; ++index) {
        const glm::vec3 place(0.85F * static_cast<float>(index) - 3, 0, -2.5F - static_cast<float>(index % 2));
        people.emplace_back(
            model, or_quit(likeness::randomize(model.default_appearance(), {.seed = 7, .index = index})), place);
    }
    const GLuint program = make_program();
    likeness::Panel panel;
    bool creating = false;
    bool key_was_down = false;
    while (glfwWindowShouldClose(window) == GLFW_FALSE && glfwGetKey(window, GLFW_KEY_ESCAPE) == GLFW_RELEASE) {
        glfwPollEvents();
        ImGui_ImplOpenGL3_NewFrame();
        ImGui_ImplGlfw_NewFrame();
        ImGui::NewFrame();
        const bool key_down = glfwGetKey(window, GLFW_KEY_F1) == GLFW_PRESS;
        creating ^= !std::exchange(key_was_down, key_down) && key_down;
        ImGui::SetNextWindowPos({10, 10});
        ImGui::SetNextWindowSize({330, creating ? 520.0F : 0.0F});
        ImGui::Begin("F1: creator    Escape: save and quit", nullptr, ImGuiWindowFlags_NoResize);
        if (creating && panel.draw(editor).changed) {
            people[0].restyle(editor.shown());
        }
        ImGui::End();

        glm::ivec2 size;
        glfwGetFramebufferSize(window, &size.x, &size.y);
        glViewport(0, 0, size.x, size.y);
        glClearColor(0.74F, 0.84F, 0.8F, 1);
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
        glUseProgram(program);
        const float aspect = static_cast<float>(size.x) / static_cast<float>(std::max(size.y, 1));
        const glm::mat4 camera = glm::perspective(0.5F, aspect, 1.0F, 20.0F) *
                                 glm::lookAt(glm::vec3(0, 1.4F, 4.5F), {0, 0.95F, 0}, {0, 1, 0});
        for (Character& person : people) {
            person.animate(static_cast<float>(glfwGetTime()));
            person.draw(program, camera);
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
