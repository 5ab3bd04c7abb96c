#include "core/support/refusal.hpp"
#include "io/gltf_files.hpp"

// Inputs whose sums or products pass 32 bits, which must give the same results whatever the size of size_t.
namespace likeness::test {
namespace {

/// Four floats to an element, so 2^32 + 4 in all, which wraps to 4. Its two stored elements are far past those, and
/// out of order.
std::size_t add_vast_sparse_accessor(HandMadeGltf& gltf) {
    const std::size_t indices = gltf.view<std::uint32_t>({2'000'000, 1'000'000});
    const std::size_t values = gltf.view(std::vector<float>(8, 1));
    return gltf.accessor({{"componentType", 5126},
                          {"count", (1U << 30U) + 1},
                          {"type", "VEC4"},
                          {"min", {0, 0, 0, 0}},
                          {"max", {1, 1, 1, 1}},
                          {"sparse",
                           {{"count", 2},
                            {"indices", {{"bufferView", indices}, {"componentType", 5125}}},
                            {"values", {{"bufferView", values}}}}}});
}

TEST(WordSizeInFiles, AClipsValuesAreCountedWithoutWrapping) {
    HandMadeGltf gltf;
    gltf.add_target(1);
    const std::size_t times = gltf.floats({0, 1, 2, 3}, 1);
    const std::size_t values = add_vast_sparse_accessor(gltf);
    Json animation;
    animation["samplers"].push_back({{"input", times}, {"output", values}});
    animation["channels"].push_back({{"sampler", 0}, {"target", {{"node", 0}, {"path", "weights"}}}});
    gltf.json["animations"].push_back(animation);
    EXPECT_THAT(why(gltf.load()), HasSubstr("need 4 values, but there are 4294967300"));
}

TEST(WordSizeInFiles, ABakeRefusesToUnpackAVastAttribute) {
    HandMadeGltf gltf;
    const std::size_t extra = add_vast_sparse_accessor(gltf);
    gltf.primitive()["attributes"]["_EXTRA"] = extra;
    const LoadedModel loaded = ok(gltf.load());
    const auto baked = bake(loaded, loaded.model.default_appearance());
    ASSERT_FALSE(baked);
    EXPECT_EQ(baked.error().code, ErrorCode::limit_exceeded);
    EXPECT_THAT(why(baked), HasSubstr("limit of 2048 MiB"));
}

TEST(WordSizeInFiles, AnAccessorsRangeIsMeasuredWithoutWrapping) {
    // 357,913,942 positions of 12 bytes are 2^32 + 8.
    HandMadeGltf gltf;
    gltf.json["accessors"][0]["count"] = 357'913'942;
    EXPECT_THAT(why(gltf.load()), HasSubstr("it needs 4294967304 bytes"));
}

TEST(WordSizeInFiles, MeshoptDataIsMeasuredWithoutWrapping) {
    // 2^24 elements of 2^8 bytes wrap to none.
    HandMadeGltf gltf;
    gltf.json["bufferViews"][0]["extensions"]["EXT_meshopt_compression"] = {
        {"buffer", 0}, {"byteLength", 36}, {"byteStride", 256}, {"count", 1U << 24U}, {"mode", "ATTRIBUTES"}};
    EXPECT_THAT(why(gltf.load()), HasSubstr("limit of 2048 MiB"));
}

TEST(WordSizeInFiles, AContainerThatCannotGrowIsALackOfMemory) {
    detail::Bytes bytes;
    const auto grown = detail::guarded([&] { bytes.reserve(bytes.max_size() + 1); });
    ASSERT_FALSE(grown);
    EXPECT_EQ(grown.error().code, ErrorCode::limit_exceeded);
    EXPECT_EQ(why(grown), "there is not enough memory");
}

}  // namespace
}  // namespace likeness::test
