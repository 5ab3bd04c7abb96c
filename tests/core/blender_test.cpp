#include "support/testing.hpp"

#include <hwy/targets.h>
#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <thread>

namespace likeness::test {
namespace {

#ifdef NDEBUG
constexpr int many_drags = 200'000;
#else
constexpr int many_drags = 1000;
#endif

MorphMesh one_triangle() {
    Mesh mesh{.name = "tri",
              .positions = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}},
              .normals = std::vector<glm::vec3>(3, {0, 0, 1}),
              .primitives = {{{0, 1, 2}}}};
    mesh.targets = {{"lift", {2}, {{0, 0, 1}}, {{1, 0, 0}}}, {"cancel", {0}, {}, {{0, 0, -1}}}};
    return ok(MorphMesh::create(mesh));
}

std::vector<float> random_weights(Random& random, std::size_t count) {
    std::vector<float> weights(count);
    std::generate(weights.begin(), weights.end(),
                  [&] { return random.below(3) == 0 ? 0 : random.between(-0.5F, 1.2F); });
    return weights;
}

std::vector<FullVertex> blended(const MorphMesh& mesh, const std::vector<float>& weights,
                                NormalMode normals = NormalMode::renormalized) {
    std::vector<FullVertex> vertices(mesh.source().positions.size());
    ok(blend(mesh, weights, writable(vertices),
             mesh.source().tangents.empty() ? VertexLayout{sizeof(FullVertex), 0, 12} : full_layout, normals));
    return vertices;
}

/// A random half and its mirror image. `change` may alter the image's deltas, by target and original position.
MorphMesh two_sided(Random& random, std::size_t half_count, std::size_t target_count,
                    const std::function<glm::vec3(std::size_t, glm::vec3)>& change) {
    Mesh mesh = random_mesh(random, half_count, target_count);
    const auto add_images = [](auto& values) {
        for (auto value : std::vector(values)) {
            value.x = -value.x;
            values.push_back(value);
        }
    };
    add_images(mesh.positions);
    add_images(mesh.normals);
    add_images(mesh.tangents);
    add_images(mesh.uvs);
    add_images(mesh.colors);
    for (std::size_t index = 0; index < target_count; ++index) {
        MorphTarget& target = mesh.targets[index];
        const std::size_t count = target.vertices.size();
        add_images(target.positions);
        add_images(target.normals);
        add_images(target.tangents);
        target.uvs.clear();
        target.colors.clear();
        for (std::size_t i = 0; i < count; ++i) {
            target.vertices.push_back(target.vertices[i] + static_cast<std::uint32_t>(half_count));
            if (!target.positions.empty()) {
                target.positions[count + i] += change(index, mesh.positions[target.vertices[i]]);
            }
        }
    }
    return ok(MorphMesh::create(mesh));
}

/// Leaves a third of the targets symmetric, a third so below the middle, and a third a hair short of it.
glm::vec3 partly_lopsided(std::size_t target, glm::vec3 position) {
    const std::array amounts{0.0F, position.y > 0 ? 0.05F : 0.0F, 1e-4F};
    return {0, amounts[target / 4 % 3], 0};
}

bool same_bits(std::span<const FullVertex> first, std::span<const FullVertex> second) {
    return std::ranges::equal(std::as_bytes(first), std::as_bytes(second));
}

TEST(MorphMesh, StoresWhatMovesBothSidesAlikeOnce) {
    const auto bytes_with = [](float lopsidedness) {
        Random random(7);
        const auto change = [&](std::size_t /*target*/, glm::vec3 /*position*/) { return glm::vec3(lopsidedness); };
        Mesh mesh = two_sided(random, 1024, 3, change).source();
        mesh.tangents.clear();
        for (MorphTarget& target : mesh.targets) {
            target.tangents.clear();
        }
        return static_cast<double>(ok(MorphMesh::create(mesh)).delta_bytes());
    };
    EXPECT_LT(bytes_with(0), 0.6 * bytes_with(0.01F));
}

TEST(MorphMesh, RefusesBadMeshesByName) {
    const auto broken = [](const std::function<void(Mesh&)>& damage) {
        Mesh mesh = one_triangle().source();
        damage(mesh);
        return why(MorphMesh::create(mesh));
    };
    EXPECT_THAT(broken([](Mesh& mesh) { mesh.targets[0].vertices = {3}; }),
                HasSubstr("target \"lift\": it moves vertex 3"));
    EXPECT_THAT(broken([](Mesh& mesh) { mesh.targets[1].vertices = {1, 1}; }), HasSubstr("ascending"));
    EXPECT_THAT(broken([](Mesh& mesh) { mesh.positions[1].y = NAN; }), HasSubstr("not finite"));
    EXPECT_THAT(broken([](Mesh& mesh) { mesh.normals.pop_back(); }), HasSubstr("2 normals for 3 vertices"));
    EXPECT_THAT(broken([](Mesh& mesh) { mesh.primitives[0].indices[0] = 9; }), HasSubstr("uses vertex 9"));
}

TEST(MorphMesh, TargetsComeFromDenseDeltasOrAbsolutePositions) {
    const Mesh base = one_triangle().source();
    const MorphTarget target =
        ok(target_from_shape("t", base, std::vector<glm::vec3>{{0, 0, 0}, {3, 0, 0}, {0, 1, 0}}));
    EXPECT_THAT(target.vertices, ElementsAre(1));
    EXPECT_THAT(target.positions, ElementsAre(glm::vec3(2, 0, 0)));
    EXPECT_FALSE(target_from_shape("t", base, std::vector<glm::vec3>(2)));
    EXPECT_FALSE(target_from_deltas("t", std::vector<glm::vec3>(2), std::vector<glm::vec3>(3)));
}

TEST(Blend, AnIdleTargetThatReachesFarCostsTheOthersNoPrecision) {
    const Mesh mesh{.positions = {{0, 0, 0}, {0, 1, 0}},
                    .targets = {{"hide", {0}, {{1e4F, 0, 0}}}, {"nudge", {1}, {{0.005F, 0, 0}}}}};
    std::vector<glm::vec3> out(2);
    ok(blend(ok(MorphMesh::create(mesh)), std::vector{0.0F, 0.7F}, writable(out), {}));
    EXPECT_TRUE(is_near(out[1], {0.0035F, 1, 0}));
    ok(blend(ok(MorphMesh::create(mesh)), std::vector{1.0F, 0.7F}, writable(out), {}));
    EXPECT_TRUE(is_near(out[0], {1e4F, 0, 0}, 0.01F));
    EXPECT_TRUE(is_near(out[1], {0.0035F, 1, 0}));
}

TEST(Blend, RefusesBadArgumentsAndWritesNothing) {
    const MorphMesh mesh = one_triangle();
    std::vector<float> out(9, 7);
    Blender blender(mesh, {});
    EXPECT_THAT(why(blend(mesh, std::vector{1.0F}, writable(out), {})), HasSubstr("1 weights for the 2 targets"));
    EXPECT_THAT(why(blender.update(std::vector{1.0F}, writable(out))), HasSubstr("1 weights for the 2 targets"));
    EXPECT_THAT(why(blender.update(std::vector{NAN, 0.0F}, writable(out))), HasSubstr("\"lift\""));
    EXPECT_THAT(why(blend(mesh, std::vector{3e38F, 0.0F}, writable(out), {})), HasSubstr("fit a float"));
    EXPECT_THAT(why(blend(mesh, std::vector{0.0F, 0.0F}, writable(out), {.stride = 16})),
                HasSubstr("need 44 bytes, but the buffer has 36"));
    EXPECT_THAT(why(blend(mesh, std::vector{0.0F, 0.0F}, writable(out), {.stride = 24, .normal = 8})),
                HasSubstr("overlap"));
    EXPECT_THAT(why(blend(mesh, std::vector{0.0F, 0.0F}, writable(out), {.stride = 24, .uv = 12})),
                HasSubstr("has none"));
    EXPECT_THAT(out, ::testing::Each(7));
}

class EachInstructionSet : public ::testing::TestWithParam<std::int64_t> {
    void SetUp() override { hwy::SetSupportedTargetsForTest(GetParam()); }
    void TearDown() override { hwy::SetSupportedTargetsForTest(0); }
};

INSTANTIATE_TEST_SUITE_P(Blend, EachInstructionSet, ::testing::ValuesIn(hwy::SupportedAndGeneratedTargets()),
                         [](const auto& target) { return std::string(hwy::TargetName(target.param)); });

TEST_P(EachInstructionSet, GivesHandWorkedValuesAndBounds) {
    const MorphMesh mesh = one_triangle();
    std::vector<FullVertex> out(3);
    const Bounds bounds = ok(blend(mesh, std::vector{0.75F, 1.0F}, writable(out), {sizeof(FullVertex), 0, 12}));
    EXPECT_TRUE(is_near(out[2].position, {0, 1, 0.75F}));
    EXPECT_TRUE(is_near(out[2].normal, {0.6F, 0, 0.8F}, 1e-4F));
    EXPECT_EQ(out[0].normal, glm::vec3(0, 0, 1)) << "a cancelled normal falls back to the base";
    EXPECT_TRUE(is_near(bounds.min, {0, 0, 0}, 2e-5F));
    EXPECT_TRUE(is_near(bounds.max, {1, 1, 0.75F}));
    EXPECT_TRUE(is_near(blended(mesh, {0.75F, 1}, NormalMode::unnormalized)[0].normal, {0, 0, 0}, 1e-4F));
    EXPECT_TRUE(is_near(blended(mesh, {1e6F, 0})[2].position, {0, 1, 1e6F}, 20));
}

TEST_P(EachInstructionSet, MatchesTheReferenceAtAwkwardSizes) {
    Random random(2);
    for (const std::size_t vertex_count : {0, 1, 15, 16, 17, 511, 512, 513}) {
        const MorphMesh mesh = ok(MorphMesh::create(random_mesh(random, vertex_count, 70)));
        const std::vector<float> weights = random_weights(random, 70);
        EXPECT_TRUE(matches_reference(mesh.source(), weights, blended(mesh, weights))) << vertex_count;
        EXPECT_TRUE(
            matches_reference(mesh.source(), weights, blended(mesh, weights, NormalMode::unnormalized), false))
            << vertex_count;
    }
}

TEST_P(EachInstructionSet, MatchesTheReferenceOnMirroredSides) {
    Random random(8);
    const MorphMesh mesh = two_sided(random, 530, 36, partly_lopsided);
    const std::vector<float> weights = random_weights(random, 36);
    EXPECT_TRUE(matches_reference(mesh.source(), weights, blended(mesh, weights)));
}

TEST_P(EachInstructionSet, SumsMoreTargetsThanOneBatchHolds) {
    Mesh mesh{.positions = {{0, 0, 0}, {0, 8, 0}}};
    mesh.positions.resize(32, {0, 4, 0});
    for (std::size_t i = 0; i < 300; ++i) {
        add_target(mesh, "t" + std::to_string(i), [&](glm::vec3 position) {
            return i % 2 == 0 ? glm::vec3(0.01F, 0, 0) : glm::vec3(0, 0, position.y / 1000);
        });
    }
    std::vector<glm::vec3> out(32);
    ok(blend(ok(MorphMesh::create(mesh)), std::vector(300, 0.5F), writable(out), {}));
    EXPECT_TRUE(is_near(out[0], {0.75F, 0, 0}, 2e-4F));
    EXPECT_TRUE(is_near(out[1], {0.75F, 8, 0.6F}, 2e-4F));
    EXPECT_TRUE(is_near(out[31], {0.75F, 4, 0.3F}, 2e-4F));
}

TEST_P(EachInstructionSet, DragsOnMirroredSidesReportEveryChange) {
    Random random(9);
    const MorphMesh mesh = two_sided(random, 530, 24, partly_lopsided);
    Blender blender(mesh, full_layout);
    std::vector<float> weights(24);
    std::vector<FullVertex> out(1060);
    std::vector<FullVertex> uploaded(1060);
    for (int drag = 1; drag <= many_drags / 50; ++drag) {
        const float size = drag % 7 == 0 ? 5000.0F : static_cast<float>(random.below(2));
        weights[random.below(24)] = random.between(-1, 1) * size;
        weights[random.below(24)] = random.between(-1, 1);
        for (const auto [first, count] : ok(blender.update(weights, writable(out)))) {
            std::copy_n(&out[first], count, &uploaded[first]);
        }
        ASSERT_TRUE(same_bits(uploaded, blended(mesh, weights))) << "after " << drag;
    }
}

TEST_P(EachInstructionSet, WritesAtAnyStrideAndLeavesOtherBytesAlone) {
    Random random(3);
    const MorphMesh mesh = ok(MorphMesh::create(random_mesh(random, 300, 8)));
    const std::vector<float> weights = random_weights(random, 8);
    const std::vector<FullVertex> plain = blended(mesh, weights);
    for (const VertexLayout& layout : {VertexLayout{37, 21, 3}, VertexLayout{33, 5, 17}}) {
        std::vector<std::byte> actual(plain.size() * layout.stride, std::byte{0xAB});
        std::vector<std::byte> expected = actual;
        for (std::size_t i = 0; i < plain.size(); ++i) {
            std::memcpy(&expected[i * layout.stride + layout.position], &plain[i].position, 12);
            std::memcpy(&expected[i * layout.stride + layout.normal], &plain[i].normal, 12);
        }
        ok(blend(mesh, weights, actual, layout));
        EXPECT_EQ(actual, expected);
    }
}

TEST_P(EachInstructionSet, DragsNeverDriftFromAFreshBlend) {
    Random random(4);
    const MorphMesh mesh = ok(MorphMesh::create(random_mesh(random, 270, 20)));
    const VertexLayout layout{sizeof(FullVertex), 0, 12};
    Blender blender(mesh, layout);
    std::vector<float> weights(20);
    std::vector<FullVertex> dragged(270);
    std::vector<FullVertex> fresh(270);
    for (int drag = 1; drag <= many_drags; ++drag) {
        // Now and then a weight far outside the range in which sums are exact.
        weights[random.below(weights.size())] = random.between(-1, 1) * (drag % 97 == 0 ? 5000.0F : 1.0F);
        ok(blender.update(weights, writable(dragged)));
        if (drag % (many_drags / 100) == 0) {
            const Bounds bounds = ok(blend(mesh, weights, writable(fresh), layout));
            ASSERT_TRUE(same_bits(dragged, fresh)) << "after " << drag;
            ASSERT_TRUE(blender.bounds().min == bounds.min && blender.bounds().max == bounds.max);
        }
    }
}

TEST(Blender, ReportsEveryVertexThatChangesAndNothingWhenNoneDoes) {
    Random random(5);
    Mesh source = random_mesh(random, 600, 12);
    source.primitives.resize(1);
    std::generate_n(std::back_inserter(source.primitives[0].indices), 300, [&] { return random.below(600); });
    const MorphMesh mesh = ok(MorphMesh::create(source));
    for (const NormalMode normals : {NormalMode::renormalized, NormalMode::recomputed}) {
        Blender blender(mesh, full_layout, normals);
        std::vector<float> weights(12);
        std::vector<FullVertex> out(600);
        std::vector<FullVertex> uploaded(600);
        for (int step = 0; step < 40; ++step) {
            weights[random.below(12)] = random.between(-1, 1);
            for (const auto [first, count] : ok(blender.update(weights, writable(out)))) {
                std::copy_n(&out[first], count, &uploaded[first]);
            }
            ASSERT_TRUE(uploaded == blended(mesh, weights, normals));
        }
        out[0].position.x = 99;
        EXPECT_TRUE(ok(blender.update(weights, writable(out))).empty());
        EXPECT_EQ(out[0].position.x, 99);
        blender.invalidate();
        EXPECT_EQ(ok(blender.update(weights, writable(out)))[0].count, 600);
    }
}

TEST(Blender, ALocalDragTouchesLittle) {
    Mesh source{.positions = std::vector<glm::vec3>(4000, glm::vec3(1)),
                .targets = {{"nose", {10, 3000}, {{1, 0, 0}, {1, 0, 0}}}}};
    Blender blender(ok(MorphMesh::create(source)), {});
    std::vector<glm::vec3> out(4000);
    ok(blender.update(std::vector{0.0F}, writable(out)));
    const auto ranges = ok(blender.update(std::vector{0.5F}, writable(out)));
    ASSERT_EQ(ranges.size(), 2);
    EXPECT_LE(ranges[0].count + ranges[1].count, 512);
}

TEST(Blend, RecomputedNormalsWeldSeamsAndKeepHardEdges) {
    // Two triangles that share an edge by position alone. The target folds the second up by a right angle.
    Mesh mesh{.positions = {{0, 0, 0}, {0, 1, 0}, {-1, 0, 0}, {0, 0, 0}, {1, 0, 0}, {0, 1, 0}},
              .normals = std::vector<glm::vec3>(6, {0, 0, 1}),
              .primitives = {{{0, 1, 2}}, {{3, 4, 5}}},
              .targets = {{"fold", {4}, {{-1, 0, 1}}}}};
    auto out = blended(ok(MorphMesh::create(mesh)), {1}, NormalMode::recomputed);
    EXPECT_TRUE(is_near(out[0].normal, glm::normalize(glm::vec3(-1, 0, 1)), 1e-3F));
    EXPECT_EQ(out[0].normal, out[3].normal);
    EXPECT_TRUE(is_near(out[4].normal, {-1, 0, 0}, 1e-3F));
    mesh.normals[3] = mesh.normals[5] = {-0.6F, 0, 0.8F};
    out = blended(ok(MorphMesh::create(mesh)), {1}, NormalMode::recomputed);
    EXPECT_TRUE(is_near(out[0].normal, {0, 0, 1}, 1e-3F));
    EXPECT_TRUE(is_near(out[3].normal, {-1, 0, 0}, 1e-3F));
}

TEST(Crowd, SplitsAcrossThreadsOverOneSharedModel) {
    Random random(6);
    const Model model = ok(Model::create(data_of({random_mesh(random, 300, 10)})));
    constexpr std::size_t count = 70;
    std::vector<std::vector<float>> weights(count);
    std::vector out(count, std::vector<FullVertex>(300));
    std::vector<BlendJob> jobs;
    for (std::size_t i = 0; i < count; ++i) {
        weights[i] = random_weights(random, 10);
        jobs.push_back({weights[i], writable(out[i])});
    }
    const auto work = [&](std::span<BlendJob> part) {
        Appearance own = model.default_appearance();
        ok(own.shapes().set("t1", 1));
        ok(blend_crowd(model.meshes()[0], part, full_layout, NormalMode::recomputed));
        ok(blend_crowd(model.meshes()[0], part, full_layout));
    };
    std::thread other(work, std::span(jobs).first(count / 2));
    work(std::span(jobs).subspan(count / 2));
    other.join();
    for (std::size_t i = 0; i < count; ++i) {
        ASSERT_TRUE(out[i] == blended(model.meshes()[0], weights[i])) << i;
    }
    jobs[3].weights = {};
    EXPECT_THAT(why(blend_crowd(model.meshes()[0], jobs, full_layout)), HasSubstr("job 3: got 0 weights"));
}

}  // namespace
}  // namespace likeness::test
