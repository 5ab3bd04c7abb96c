#include "support/testing.hpp"

#include <hwy/targets.h>
#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>

// Holds blend() to the error bound that blender.hpp states, against sums in double precision.
namespace likeness::test {
namespace {

using DeltaList = std::vector<glm::vec3> MorphTarget::*;

double largest_component(std::span<const glm::vec3> values) {
    float most = 0;
    for (const glm::vec3& value : values) {
        most = std::max({most, std::abs(value.x), std::abs(value.y), std::abs(value.z)});
    }
    return most;
}

double promised_size(const Mesh& mesh) {
    Bounds bounds;
    for (const glm::vec3& position : mesh.positions) {
        bounds.include(position);
    }
    double size = glm::distance(glm::dvec3(bounds.min), glm::dvec3(bounds.max));
    if (size == 0) {
        for (const MorphTarget& target : mesh.targets) {
            size = std::max(size, largest_component(target.positions));
        }
    }
    return size;
}

double promised_error(const Mesh& mesh, std::span<const float> weights, DeltaList deltas, double size) {
    double reach = 0;
    double total_weight = 0;
    double active = 0;
    for (std::size_t i = 0; i < weights.size(); ++i) {
        reach += std::abs(weights[i]) * largest_component(mesh.targets[i].*deltas);
        total_weight += std::abs(weights[i]);
        active += weights[i] != 0 ? 1 : 0;
    }
    return 2e-5 * reach + 1e-7 * size * total_weight + 5e-7 * active * std::max(size, reach);
}

/// The worst error of any coordinate, as a part of what is promised for it. Above 1 the promise is broken.
double share_of_bound(const Mesh& mesh, const std::vector<float>& weights) {
    const VertexLayout layout = mesh.tangents.empty() ? VertexLayout{sizeof(FullVertex), 0, 12} : full_layout;
    std::vector<FullVertex> out(mesh.positions.size());
    ok(blend(ok(MorphMesh::create(mesh)), weights, writable(out), layout, NormalMode::unnormalized));
    const Reference exact(mesh, weights);
    double worst = 0;
    const auto compare = [&](auto attribute, const std::vector<glm::dvec3>& sums, DeltaList deltas, double size) {
        const double promised = promised_error(mesh, weights, deltas, size);
        for (std::size_t vertex = 0; vertex < sums.size(); ++vertex) {
            for (int axis = 0; axis < 3; ++axis) {
                const double actual = (out[vertex].*attribute)[axis];
                const double own_rounding = std::abs(actual) * 0x1p-24;
                const double error = std::abs(actual - sums[vertex][axis]);
                ASSERT_TRUE(std::isfinite(actual));
                worst = std::max(worst, error / (promised + own_rounding));
            }
        }
    };
    compare(&FullVertex::position, exact.positions, &MorphTarget::positions, promised_size(mesh));
    compare(&FullVertex::normal, exact.normals, &MorphTarget::normals, 10);
    compare(&FullVertex::tangent, exact.tangents, &MorphTarget::tangents, 10);
    return worst;
}

/// The bound holds, and at least `least` of it is used: a looser claim than need be would say little.
auto holds_and_uses(double least) {
    return ::testing::AllOf(::testing::Le(1), ::testing::Ge(least));
}

class ErrorBound : public ::testing::TestWithParam<std::int64_t> {
    void SetUp() override { hwy::SetSupportedTargetsForTest(GetParam()); }
    void TearDown() override { hwy::SetSupportedTargetsForTest(0); }
};

INSTANTIATE_TEST_SUITE_P(Blend, ErrorBound, ::testing::ValuesIn(hwy::SupportedAndGeneratedTargets()),
                         [](const auto& target) { return std::string(hwy::TargetName(target.param)); });

TEST_P(ErrorBound, HoldsForWeightsOfEverySize) {
    Random random(11);
    const Mesh mesh = random_mesh(random, 150, 70);
    for (const float size : {1e-4F, 1.0F, 3.0F, -50.0F, 1e9F}) {
        std::vector<float> weights(70, size);
        EXPECT_LE(share_of_bound(mesh, weights), 1) << "all at " << size;
        std::ranges::generate(weights, [&] { return size * random.between(-1, 1); });
        EXPECT_LE(share_of_bound(mesh, weights), 1) << "up to " << size;
    }
}

TEST_P(ErrorBound, IsNearlyReachedByRoundedDeltas) {
    Random random(12);
    EXPECT_THAT(share_of_bound(random_mesh(random, 300, 1), {100}), holds_and_uses(0.5));
}

TEST_P(ErrorBound, IsNearlyReachedByManyTermsThatAllRoundOneWay) {
    // The idle target makes the sums' grid as coarse as it gets, 2^-20. Each term is just under half of that.
    Mesh mesh{.positions = {{0, 0, 0}, {0, 1.01F, 0}}, .targets = {{"far", {1}, {{9, 0, 0}}}}};
    std::vector<float> weights{0};
    for (int i = 0; i < 200; ++i) {
        mesh.targets.push_back({"t" + std::to_string(i), {0}, {{4.7e-5F, 0, 0}}});
        weights.push_back(0.01F);
    }
    EXPECT_THAT(share_of_bound(mesh, weights), holds_and_uses(0.5));
}

TEST_P(ErrorBound, IsNearlyReachedBySidesThatPassForMirrorImages) {
    Mesh mesh;
    MorphTarget& target = mesh.targets.emplace_back(MorphTarget{"lopsided"});
    for (std::uint32_t vertex = 0; vertex < 1024; ++vertex) {
        const bool image = vertex >= 512;
        mesh.positions.emplace_back(image ? -0.01F : 0.01F, static_cast<float>(vertex % 512) / 511, 0);
        target.vertices.push_back(vertex);
        target.positions.emplace_back(0, 0, image ? 1.09e-6F : 1e-6F);
    }
    EXPECT_THAT(share_of_bound(mesh, {1000}), holds_and_uses(0.5));
}

TEST_P(ErrorBound, HoldsFarFromTheOriginAndOnAMeshThatIsOnePoint) {
    Random random(13);
    Mesh mesh = random_mesh(random, 40, 12);
    for (glm::vec3& position : mesh.positions) {
        position += 5000.0F;
    }
    EXPECT_LE(share_of_bound(mesh, std::vector(12, 0.7F)), 1);
    std::ranges::fill(mesh.positions, glm::vec3(0));
    EXPECT_LE(share_of_bound(mesh, std::vector(12, 1e-3F)), 1);
}

}  // namespace
}  // namespace likeness::test
