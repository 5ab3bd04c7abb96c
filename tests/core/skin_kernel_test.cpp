#include "core/pose/skin_kernel.hpp"

#include "support/testing.hpp"

#include <hwy/targets.h>
#include <glm/gtc/matrix_transform.hpp>

namespace likeness::test {
namespace {

TEST(SkinKernel, EveryInstructionSetMatchesDoublePrecisionInPlaceAndLeavesOtherBytes) {
    Random random(2);
    std::vector<glm::mat4> matrices(9);
    for (glm::mat4& matrix : matrices) {
        matrix =
            glm::rotate(glm::translate(glm::mat4(1), random.vector(1)), random.between(0, 1), random.vector(1));
    }
    constexpr std::size_t count = 71;  // Odd, and more than a batch.
    std::vector<FullVertex> rest(count);
    std::vector<glm::u16vec4> joints(count);
    std::vector<glm::vec4> weights(count);
    for (std::size_t i = 0; i < count; ++i) {
        rest[i] = {
            random.vector(1), glm::normalize(random.vector(1)), {glm::normalize(random.vector(1)), -1}, {7, 8}};
        joints[i] = {random.below(9), random.below(9), random.below(9), random.below(9)};
        weights[i] = glm::vec4(glm::abs(random.vector(0.3F)), 0);
        weights[i].w = 1 - weights[i].x - weights[i].y - weights[i].z;
    }
    int vectorised = 0;
    for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
        hwy::SetSupportedTargetsForTest(target);
        std::vector<FullVertex> posed = rest;
        std::byte* bytes = writable(posed).data();
        if (!detail::skin_quickly(
                {matrices.data(), joints.data(), weights.data(), 1, count, bytes, bytes, full_layout})) {
            continue;
        }
        ++vectorised;
        for (std::size_t i = 0; i < count; ++i) {
            glm::dmat4 sum(0);
            for (int k = 0; k < 4; ++k) {
                sum += glm::dmat4(matrices[joints[i][k]]) * double{weights[i][k]};
            }
            EXPECT_TRUE(is_near(posed[i].position, sum * glm::dvec4(rest[i].position, 1)));
            EXPECT_TRUE(is_near(posed[i].normal, glm::normalize(glm::dmat3(sum) * glm::dvec3(rest[i].normal))));
            EXPECT_TRUE(is_near(posed[i].tangent, glm::normalize(glm::dmat3(sum) * glm::dvec3(rest[i].tangent))));
            EXPECT_TRUE(posed[i].tangent.w == -1 && posed[i].uv == rest[i].uv);
        }
    }
    hwy::SetSupportedTargetsForTest(0);
    EXPECT_GT(vectorised, 0);
}

}  // namespace
}  // namespace likeness::test
