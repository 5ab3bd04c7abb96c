#include "core/sliders/appearance_slots.hpp"
#include "support/testing.hpp"

// Inputs whose sums or products pass 32 bits, which must give the same results whatever the size of size_t.
namespace likeness::test {
namespace {

TEST(WordSize, WeightsAreSummedOverNodesWithoutWrapping) {
    // 2^16 nodes of 2^16 targets have 2^32 weights, which wraps to none.
    ModelData data;
    data.meshes.emplace_back().targets.resize(65'536);
    data.nodes.resize(65'536, {.mesh = 0});
    const auto model = Model::create(std::move(data));
    ASSERT_FALSE(model);
    EXPECT_EQ(model.error().code, ErrorCode::limit_exceeded);
    EXPECT_THAT(why(model), HasSubstr("4294967296 weights"));
}

TEST(WordSize, AFollowerFindsItsPlaceInALongPalette) {
    // The last of 2^16 swatches is at (2^17 - 1) * 2^16 / 2^17 = 65,535.5. A wrapped product gives 32,767.5.
    const Color black{0, 0, 0};
    const Color white{255, 255, 255};
    const Color red{255, 0, 0};
    ColorSlot skin{.name = "skin", .palette = std::vector(65'536, black), .default_color = black};
    ColorSlot lips = skin;
    lips.name = "lips";
    skin.palette.back() = white;
    lips.palette.back() = red;
    EXPECT_EQ(to_string(detail::following_color(lips, skin, white)), "#ff0000");
}

TEST(WordSize, ABufferIsMeasuredWithoutWrapping) {
    // Two strides of 2^31 bytes and a position of 12 wrap to 12.
    const MorphMesh mesh = ok(MorphMesh::create({.positions = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}}));
    std::vector<glm::vec3> buffer(3);
    EXPECT_THAT(why(blend(mesh, {}, writable(buffer), {.stride = 1U << 31U})), HasSubstr("need 4294967308 bytes"));
}

}  // namespace
}  // namespace likeness::test
