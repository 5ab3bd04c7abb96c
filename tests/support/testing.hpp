#pragma once

#include <likeness/core/effective_weights.hpp>
#include <likeness/core/model.hpp>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <filesystem>
#include <random>
#include <sstream>

namespace likeness::test {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;
using ::testing::SizeIs;

/// The value, or else the test fails here with the error's message.
template <class T>
T ok(Result<T> result) {
    if (!result) {
        throw std::runtime_error(result.error().message);
    }
    if constexpr (!std::is_void_v<T>) {
        return std::move(*result);
    }
}

/// The error's message, or one that says there was none.
template <class T>
std::string why(const Result<T>& result) {
    return result ? "(it succeeded)" : result.error().message;
}

template <class T>
std::vector<std::remove_const_t<T>> list(std::span<T> items) {
    return {items.begin(), items.end()};
}

[[nodiscard]] ::testing::AssertionResult is_near(const glm::vec3& actual, const glm::vec3& expected,
                                                 float tolerance = 1e-5F);

[[nodiscard]] std::filesystem::path fixture(const std::string& name);
/// Empty where LIKENESS_TEST_DATA is not set.
[[nodiscard]] std::filesystem::path real_data(const std::string& name);
[[nodiscard]] std::string read_text(const std::filesystem::path& path);

/// False on Windows, where few users may make a symbolic link.
[[nodiscard]] bool try_to_link(const std::filesystem::path& target, const std::filesystem::path& link);

/// The lines of a file of words and numbers, less those that start with "#".
[[nodiscard]] std::vector<std::istringstream> table_rows(const std::filesystem::path& path);

/// Skips its tests where there is no real data.
class WithRealData : public ::testing::Test {
protected:
    void SetUp() override;
};

class TemporaryFolder {
public:
    TemporaryFolder();
    TemporaryFolder(const TemporaryFolder&) = delete;
    TemporaryFolder& operator=(const TemporaryFolder&) = delete;
    ~TemporaryFolder();

    std::filesystem::path operator/(const std::string& name) const;
    std::filesystem::path write(const std::string& name, std::string_view text) const;
    [[nodiscard]] std::size_t file_count() const;

private:
    std::filesystem::path path_;
};

class Random {
public:
    explicit Random(unsigned seed) : engine_(seed) {}
    std::size_t below(std::size_t bound) { return engine_() % bound; }
    float between(float low, float high) {
        return low + (high - low) * static_cast<float>(below(1U << 24U)) * 0x1p-24F;
    }
    glm::vec3 vector(float reach) {
        return {between(-reach, reach), between(-reach, reach), between(-reach, reach)};
    }

private:
    std::mt19937 engine_;
};

/// Those targets, in order, on node 0.
[[nodiscard]] MorphShapes shapes_of(const std::vector<std::string>& targets);
[[nodiscard]] EffectiveWeights effective(const MorphShapes& shapes, std::span<const AnimationLayer> layers = {});

/// Every attribute, with dense targets and ones that move a few runs of vertices.
[[nodiscard]] Mesh random_mesh(Random& random, std::size_t vertex_count, std::size_t target_count);

/// A plain blend in double precision.
struct Reference {
    Reference(const Mesh& mesh, std::span<const float> weights);
    std::vector<glm::dvec3> positions;
    std::vector<glm::dvec3> normals;  // Not normalised, like the next.
    std::vector<glm::dvec3> tangents;
    std::vector<glm::dvec2> uvs;
    std::vector<glm::dvec4> colors;
};

struct FullVertex {
    glm::vec3 position{0};
    glm::vec3 normal{0};
    glm::vec4 tangent{0};
    glm::vec2 uv{0};
    glm::vec4 color{0};
    bool operator==(const FullVertex&) const = default;
};
inline constexpr VertexLayout full_layout{sizeof(FullVertex), 0, 12, 24, 40, 48};

/// Positions within 1e-5 of the diagonal, and directions within 0.02 degrees.
[[nodiscard]] ::testing::AssertionResult matches_reference(const Mesh& mesh, std::span<const float> weights,
                                                           std::span<const FullVertex> vertices,
                                                           bool normalized = true);

template <class T>
std::span<std::byte> writable(std::vector<T>& items) {
    return std::as_writable_bytes(std::span(items));
}

/// An open tube round the y axis with its normals outward, 16 vertices to a ring.
[[nodiscard]] Mesh tube(float radius, float bottom, float top, std::uint32_t rings, float centre_x = 0);

/// Appends a target whose delta is a function of position.
void add_target(Mesh& mesh, const std::string& name, const std::function<glm::vec3(glm::vec3)>& delta_at);

/// A node for each mesh, with the same name.
[[nodiscard]] ModelData data_of(std::vector<Mesh> meshes);

}  // namespace likeness::test
