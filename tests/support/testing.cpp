#include "support/testing.hpp"

#include "preset/files/files.hpp"

#include <glm/geometric.hpp>
#include <glm/gtc/constants.hpp>
#include <glm/trigonometric.hpp>

#include <fstream>

namespace likeness::test {
namespace fs = std::filesystem;

::testing::AssertionResult is_near(const glm::vec3& actual, const glm::vec3& expected, float tolerance) {
    if (glm::distance(actual, expected) <= tolerance) {
        return ::testing::AssertionSuccess();
    }
    return ::testing::AssertionFailure() << '(' << actual.x << ", " << actual.y << ", " << actual.z << ") is not ("
                                         << expected.x << ", " << expected.y << ", " << expected.z << ')';
}

fs::path fixture(const std::string& name) {
    return fs::path(LIKENESS_FIXTURES) / name;
}

fs::path real_data(const std::string& name) {
    const char* folder = std::getenv("LIKENESS_TEST_DATA");
    return folder == nullptr || folder[0] == '\0' ? fs::path() : fs::path(folder) / name;
}

std::string read_text(const fs::path& path) {
    std::ostringstream text;
    text << std::ifstream(path, std::ios::binary).rdbuf();
    return text.str();
}

std::vector<std::istringstream> table_rows(const fs::path& path) {
    std::vector<std::istringstream> rows;
    std::ifstream file(path);
    for (std::string line; std::getline(file, line);) {
        if (!line.starts_with('#')) {
            rows.emplace_back(line);
        }
    }
    return rows;
}

bool try_to_link(const fs::path& target, const fs::path& link) {
    std::error_code error;
    fs::create_symlink(target, link, error);
#ifndef _WIN32
    EXPECT_FALSE(error) << error.message();
#endif
    return !error && fs::exists(link);
}

void WithRealData::SetUp() {
    if (real_data("").empty()) {
        GTEST_SKIP() << "LIKENESS_TEST_DATA is not set";
    }
}

TemporaryFolder::TemporaryFolder()
    : path_(fs::temp_directory_path() / ("likeness-test-" + std::to_string(std::random_device()()))) {
    fs::create_directories(path_);
}

TemporaryFolder::~TemporaryFolder() {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
}

fs::path TemporaryFolder::operator/(const std::string& name) const {
    return path_ / detail::path_from_utf8(name);
}

fs::path TemporaryFolder::write(const std::string& name, std::string_view text) const {
    fs::create_directories((*this / name).parent_path());
    std::ofstream(*this / name, std::ios::binary) << text;
    return *this / name;
}

std::size_t TemporaryFolder::file_count() const {
    return static_cast<std::size_t>(std::distance(fs::directory_iterator(path_), {}));
}

MorphShapes shapes_of(const std::vector<std::string>& targets) {
    MorphShapes shapes;
    for (std::uint32_t index = 0; index < targets.size(); ++index) {
        ok(shapes.add(targets[index], 0, index));
    }
    return shapes;
}

EffectiveWeights effective(const MorphShapes& shapes, std::span<const AnimationLayer> layers) {
    EffectiveWeights weights;
    ok(weights.update(shapes, layers));
    return weights;
}

Mesh random_mesh(Random& random, std::size_t vertex_count, std::size_t target_count) {
    Mesh mesh{"random"};
    for (std::size_t i = 0; i < vertex_count; ++i) {
        mesh.positions.push_back(random.vector(1));
        mesh.normals.push_back(glm::normalize(random.vector(1)));
        mesh.tangents.emplace_back(glm::normalize(random.vector(1)), i % 2 == 0 ? 1 : -1);
        mesh.uvs.emplace_back(random.vector(1));
        mesh.colors.emplace_back(random.vector(1), 1);
    }
    for (std::size_t index = 0; index < target_count; ++index) {
        MorphTarget& target = mesh.targets.emplace_back(MorphTarget{"t" + std::to_string(index)});
        // The blender stores these two kinds in ways of their own.
        const bool rigid = index % 12 == 8;
        const bool far = index % 24 == 4;
        bool moving = index % 4 == 0;
        for (std::uint32_t vertex = 0; vertex < vertex_count; ++vertex) {
            moving ^= index % 4 != 0 && random.below(moving ? 6 : 60) == 0;
            if (!moving) {
                continue;
            }
            target.vertices.push_back(vertex);
            target.positions.push_back(rigid ? glm::vec3(0.05F, -0.1F, 0) : random.vector(far ? 0.5F : 0.1F));
            target.normals.push_back(random.vector(0.1F));
            target.tangents.push_back(random.vector(0.1F));
            target.uvs.emplace_back(random.vector(0.1F));
            target.colors.emplace_back(random.vector(0.1F), -0.1F);
        }
        target.positions.resize(index % 7 == 3 ? 0 : target.positions.size());
        target.normals.resize(rigid || index % 7 == 5 ? 0 : target.normals.size());
        target.uvs.resize(index % 9 == 1 ? target.uvs.size() : 0);
        target.colors.resize(index % 9 == 2 ? target.colors.size() : 0);
    }
    return mesh;
}

Reference::Reference(const Mesh& mesh, std::span<const float> weights)
    : positions(mesh.positions.begin(), mesh.positions.end()),
      normals(mesh.normals.begin(), mesh.normals.end()),
      tangents(mesh.tangents.begin(), mesh.tangents.end()),
      uvs(mesh.uvs.begin(), mesh.uvs.end()),
      colors(mesh.colors.begin(), mesh.colors.end()) {
    for (std::size_t index = 0; index < weights.size(); ++index) {
        const MorphTarget& target = mesh.targets[index];
        const auto add = [&]<class Sum>(std::vector<Sum>& sums, const auto& deltas) {
            for (std::size_t i = 0; weights[index] != 0 && i < deltas.size(); ++i) {
                sums[target.vertices[i]] += Sum(deltas[i]) * double{weights[index]};
            }
        };
        add(positions, target.positions);
        add(normals, target.normals);
        add(tangents, target.tangents);
        add(uvs, target.uvs);
        add(colors, target.colors);
    }
}

::testing::AssertionResult matches_reference(const Mesh& mesh, std::span<const float> weights,
                                             std::span<const FullVertex> vertices, bool normalized) {
    const Reference expected(mesh, weights);
    Bounds bounds;
    for (const glm::vec3& position : mesh.positions) {
        bounds.include(position);
    }
    const double diagonal = std::max(1.0F, glm::distance(bounds.min, bounds.max));
    const auto same_direction = [&](glm::dvec3 actual, glm::dvec3 sum) {
        // A sum that nearly cancels magnifies every error, and is no ordinary case.
        return glm::distance(actual, normalized ? glm::normalize(sum) : sum) <
               glm::radians(0.02) / std::min(1.0, 2 * glm::length(sum));
    };
    for (std::size_t i = 0; i < vertices.size(); ++i) {
        const FullVertex& vertex = vertices[i];
        const bool others =
            mesh.tangents.empty() ||
            (same_direction(vertex.tangent, expected.tangents[i]) && vertex.tangent.w == mesh.tangents[i].w &&
             glm::distance(glm::dvec2(vertex.uv), expected.uvs[i]) < 1e-5 &&
             glm::distance(glm::dvec4(vertex.color), expected.colors[i]) < 1e-5);
        if (!(glm::distance(glm::dvec3(vertex.position), expected.positions[i]) < 1e-5 * diagonal) ||
            !same_direction(vertex.normal, expected.normals[i]) || !others) {
            return ::testing::AssertionFailure()
                   << "vertex " << i << " is off by "
                   << glm::distance(glm::dvec3(vertex.position), expected.positions[i]) << ", and its normal by "
                   << glm::distance(glm::dvec3(vertex.normal), glm::normalize(expected.normals[i]));
        }
    }
    return ::testing::AssertionSuccess();
}

Mesh tube(float radius, float bottom, float top, std::uint32_t rings, float centre_x) {
    constexpr std::uint32_t sides = 16;
    Mesh mesh{.name = "Body", .primitives = {{}}};
    for (std::uint32_t vertex = 0; vertex < rings * sides; ++vertex) {
        const std::uint32_t ring = vertex / sides;
        const float angle = glm::two_pi<float>() * static_cast<float>(vertex % sides) / sides;
        const glm::vec3& normal = mesh.normals.emplace_back(std::sin(angle), 0, std::cos(angle));
        mesh.positions.push_back(
            normal * radius +
            glm::vec3(centre_x, bottom + (top - bottom) * static_cast<float>(ring) / static_cast<float>(rings - 1),
                      0));
        if (const std::uint32_t next = ring * sides + (vertex + 1) % sides; ring + 1 < rings) {
            auto& indices = mesh.primitives[0].indices;
            indices.insert(indices.end(), {vertex, next, next + sides, vertex, next + sides, vertex + sides});
        }
    }
    return mesh;
}

void add_target(Mesh& mesh, const std::string& name, const std::function<glm::vec3(glm::vec3)>& delta_at) {
    std::vector<glm::vec3> deltas(mesh.positions.size());
    std::transform(mesh.positions.begin(), mesh.positions.end(), deltas.begin(), delta_at);
    mesh.targets.push_back(ok(target_from_deltas(name, deltas)));
}

ModelData data_of(std::vector<Mesh> meshes) {
    ModelData data{.meshes = std::move(meshes)};
    for (std::uint32_t mesh = 0; mesh < data.meshes.size(); ++mesh) {
        data.nodes.push_back({.name = data.meshes[mesh].name, .mesh = mesh});
    }
    return data;
}

}  // namespace likeness::test
