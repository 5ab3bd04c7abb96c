#include "c/calling.hpp"
#include "support/layered.hpp"
#include "support/mannequin.hpp"

namespace likeness::test {
namespace {

using CDrawing = WithCPuppet;

std::vector<float> c_weights_of(const likeness_weights* weights, std::uint32_t node) {
    const float* values = nullptr;
    std::size_t count = 0;
    ok(likeness_weights_of_node(weights, node, &values, &count, nullptr));
    return {values, values + count};
}

glm::vec3 c_place(const likeness_pose* pose, std::uint32_t kind, std::uint32_t index) {
    const float* matrices = nullptr;
    std::size_t count = 0;
    ok(likeness_pose_get_matrices(pose, kind, 0, &matrices, &count));
    const std::span<const float> matrix = std::span(matrices, 16 * count).subspan(16 * index, 16);
    return {matrix[12], matrix[13], matrix[14]};
}

TEST_F(CDrawing, WeightsAddClipsTrackersAndCorrectivesAndBlendIntoTheCallersLayout) {
    Owned<likeness_weights> weights;
    Owned<likeness_clip> wink;
    ok(likeness_weights_create(&weights));
    ok(likeness_clip_create(model_, 0, model_, nullptr, &wink));
    ok(likeness_look_set_slider(look_, "eye", 0.5F));
    ok(likeness_weights_add(weights, "tall", 1));
    const likeness_clip_sample sample{sizeof(sample), 0.5F, 1, wink};
    ok(likeness_weights_update(weights, look_, &sample, 1));
    EXPECT_THAT(c_weights_of(weights, 0), ElementsAre(0.5F, 0, 1, 0.5F, 0.25F, 0));
    ok(likeness_weights_update(weights, look_, nullptr, 0));
    EXPECT_THAT(c_weights_of(weights, 0), ElementsAre(0.5F, 0, 0, 0, 0, 0));

    for (const auto& [name, expected] : {std::pair("blink", 1U), {"blnk", 0U}}) {
        std::uint32_t binds = 2;
        ok(likeness_look_binds(look_, name, &binds));
        EXPECT_EQ(binds, expected);
    }

    struct Vertex {
        float own = 7;
        glm::vec3 normal{0};
        glm::vec3 position{0};
        bool operator==(const Vertex&) const = default;
    };
    likeness_vertex_layout layout = LIKENESS_VERTEX_LAYOUT;
    layout.stride = sizeof(Vertex);
    layout.normal = 4;
    layout.position = 16;
    const std::array<float, 6> tall{0, 0, 1};
    std::array<Vertex, 6> once;
    ok(likeness_blend(model_, 0, tall.data(), 6, &layout, once.data(), sizeof(once)));
    EXPECT_TRUE(is_near(once[5].position, {1, 2.5F, 0}, 1e-4F));
    EXPECT_TRUE(is_near(once[5].normal, {0, 0, 1}));
    EXPECT_EQ(once[5].own, 7);

    Owned<likeness_blender> blender;
    ok(likeness_blender_create(model_, 0, &layout, &blender));
    std::array<Vertex, 6> kept;
    const auto update = [&] {
        const std::uint32_t* ranges = nullptr;
        std::size_t count = 0;
        ok(likeness_blender_update(blender, tall.data(), 6, kept.data(), sizeof(kept), &ranges, &count));
        return std::vector(ranges, ranges + 2 * count);
    };
    EXPECT_THAT(update(), ElementsAre(0, 6));
    EXPECT_EQ(kept, once);
    EXPECT_THAT(update(), IsEmpty());
    ok(likeness_blender_invalidate(blender));
    EXPECT_THAT(update(), ElementsAre(0, 6));
}

TEST_F(CDrawing, PartsAndColoursSayWhatToDraw) {
    const std::array<std::uint8_t, 3> red{255, 0, 0};
    ok(likeness_look_set_color(look_, "skin", red.data()));
    std::array<float, 4> color{};
    ok(likeness_look_get_base_color(look_, 0, color.data()));
    EXPECT_THAT(color, ElementsAre(1, 0, 0, 1));
    for (const bool hatted : {false, true}) {
        ok(likeness_look_set_part(look_, "hat", hatted ? "cone" : "none"));
        std::uint32_t visible = 2;
        std::uint32_t count = 0;
        std::array<std::uint32_t, 12> indices{};
        ok(likeness_look_is_visible(look_, 1, &visible));
        ok(likeness_look_get_indices(look_, 0, indices.data(), indices.size(), &count, 1));
        EXPECT_EQ(visible, hatted ? 1 : 0);
        EXPECT_EQ(count, hatted ? 6 : 12);
    }
}

TEST_F(CDrawing, APoseFitsTheLookPlaysAClipAndSkins) {
    ok(likeness_look_set_slider(look_, "tall", 1));
    Owned<likeness_pose> pose;
    Owned<likeness_clip> lean;
    ok(likeness_pose_create(look_, &pose));
    ok(likeness_clip_create(model_, 1, model_, nullptr, &lean));
    const likeness_clip_sample sample{sizeof(sample), 1, 1, lean};
    ok(likeness_pose_sample(pose, &sample, 1));
    EXPECT_TRUE(is_near(c_place(pose, LIKENESS_MATRICES_WORLD, 3), {0, 1.5F, 1}));
    EXPECT_TRUE(is_near(c_place(pose, LIKENESS_MATRICES_INVERSE_BIND, 1), {0, -1.5F, 0}));
    EXPECT_TRUE(is_near(c_place(pose, LIKENESS_MATRICES_SKINNING, 1), {0, 0, 1}));
    const likeness_vertex_layout layout = LIKENESS_VERTEX_LAYOUT;
    std::vector<glm::vec3> places(6, {1, 2, 0});
    ok(likeness_pose_skin(pose, 0, &layout, places.data(), places.data(), 72));
    EXPECT_TRUE(is_near(places[0], {1, 2, 0}));
    EXPECT_TRUE(is_near(places[5], {1, 2, 1}));
}

TEST(CClips, AnotherRigsClipIsRetargeted) {
    Mannequin source(rig_styles()[1], {.unit = 0.01F, .odd_axes = 3});
    source.data.clips = {{.name = "hail", .joints = {source.turned(HumanBone::left_upper_arm, 90, {0, 0, 1})}}};
    const Owned<likeness_model> stick = c_model(read_text(fixture("stick.gltf")));
    Owned<likeness_clip> clip;
    Owned<likeness_pose> pose;
    ok(likeness_clip_create(c_model(glb_of(source.data)), 0, stick, nullptr, &clip));
    ok(likeness_pose_create(c_look(stick), &pose));
    const likeness_clip_sample sample{sizeof(sample), 0, 1, clip};
    ok(likeness_pose_sample(pose, &sample, 1));
    std::uint32_t hand = 0;
    ok(likeness_model_find_bone(stick, "leftHand", &hand));
    ASSERT_EQ(hand, 5);
    // The stick's arm is 0.55 long from node 3, and now points up.
    EXPECT_TRUE(is_near(c_place(pose, LIKENESS_MATRICES_WORLD, hand) - c_place(pose, LIKENESS_MATRICES_WORLD, 3),
                        {0, 0.55F, 0}, 0.01F));
}

TEST(CClips, TwoOfOneNameAreRefusedUntilOneIsRenamed) {
    const Owned<likeness_model> stick = c_model(read_text(fixture("stick.gltf")));
    Owned<likeness_clip> first;
    Owned<likeness_clip> second;
    Owned<likeness_model> finished;
    const auto finish_with = [&](const char* name) {
        ok(likeness_clip_create(stick, 0, stick, "mixamo.com", &first));
        ok(likeness_clip_create(stick, 1, stick, name, &second));
        const std::array<const likeness_clip*, 2> clips{first, second};
        const likeness_finish_options options{.size = sizeof(options), .clips = clips.data(), .clip_count = 2};
        return why(likeness_finish(c_look(stick), &options, &finished));
    };
    EXPECT_THAT(finish_with("mixamo.com"), HasSubstr("two of the clips are named \"mixamo.com\""));
    EXPECT_EQ(finish_with("slide"), "(it succeeded)");
    EXPECT_EQ(info_from<likeness_model_info>(likeness_model_get_info, finished).clip_count, 4);
}

TEST(CLayers, ASliderPaintsAndReportsWhatChanged) {
    const Owned<likeness_model> model = c_model(
        glb_of(layered_data({flat_image("base", 4, {0, 0, 0, 255}), flat_image("ink", 4, {200, 100, 0, 255})},
                            R"({"parameters": [{"name": "ink"}],
                         "layers": [{"name": "ink", "material": "Skin", "image": "ink", "opacity": "ink"}]})")));
    const Owned<likeness_look> look = c_look(model);
    Owned<likeness_compositor> compositor;
    ok(likeness_compositor_create(model, 0, 0, &compositor));
    EXPECT_EQ(info_from<likeness_composite>(likeness_compositor_update, compositor, look).width, 0);
    ok(likeness_look_set_slider(look, "ink", 0.5F));
    const auto painted = info_from<likeness_composite>(likeness_compositor_update, compositor, look);
    EXPECT_THAT(painted.changed, ElementsAre(0, 0, 4, 4));
    EXPECT_THAT(list(std::span(painted.rgba, 4)), ElementsAre(100, 50, 0, 255));

    // A finished model holds the same paint, encoded or not.
    for (const std::uint32_t raw : {0U, 1U}) {
        const likeness_finish_options options{.size = sizeof(options), .raw_images = raw};
        Owned<likeness_model> finished;
        ok(likeness_finish(look, &options, &finished));
        const std::uint32_t image =
            info_from<likeness_texture_info>(likeness_model_get_texture, finished, 0U, 0U).image;
        EXPECT_EQ(info_from<likeness_image_info>(likeness_model_get_image, finished, image).byte_count == 0,
                  raw == 1);
        glm::uvec2 size(0);
        Owned<likeness_buffer> rgba;
        ok(likeness_model_decode_image(finished, image, &size.x, &size.y, &rgba));
        EXPECT_EQ(size, glm::uvec2(4));
        EXPECT_EQ(text_of(rgba).substr(60), std::string("\x64\x32\x00\xFF", 4));
        Owned<likeness_model> again;
        EXPECT_THAT(why(likeness_finish(c_look(finished), nullptr, &again)),
                    HasSubstr(raw ? "raw_images" : "succeeded"));
    }
}

TEST(CFinish, GivesBuffersThatOutliveTheSourceAndBothKindsOfFile) {
    Owned<likeness_model> finished;
    Owned<likeness_buffer> glb;
    Owned<likeness_buffer> vrm;
    {
        const Owned<likeness_look> look =
            c_look(c_model(glb_of(Mannequin().data)), R"({"parameters": {"heavy": 1}})");
        Owned<likeness_clip> walk;
        ok(likeness_clip_from_library(look, "walk", &walk));
        const likeness_clip* clips = walk;
        const char* const keep = "long_legs";
        const likeness_finish_options options{.size = sizeof(options),
                                              .profile = LIKENESS_PROFILE_CROWD,
                                              .rig = LIKENESS_RIG_UNREAL,
                                              .keep = &keep,
                                              .keep_count = 1,
                                              .clips = &clips,
                                              .clip_count = 1};
        ok(likeness_finish(look, &options, &finished));
        ok(likeness_export(look, &options, LIKENESS_FORMAT_GLB, nullptr, 0, &glb, nullptr));
        const char* meta = "name=Zoë=Z";
        ok(likeness_export(look, nullptr, LIKENESS_FORMAT_VRM, &meta, 1, &vrm, nullptr));
        Owned<likeness_buffer> none;
        meta = "Ada";
        EXPECT_THAT(why(likeness_export(look, nullptr, LIKENESS_FORMAT_VRM, &meta, 1, &none, nullptr)),
                    HasSubstr("not KEY=VALUE"));
    }
    EXPECT_LE(info_from<likeness_skin_info>(likeness_model_get_skin, finished, 0U).joint_count, 24);
    EXPECT_STREQ(info_from<likeness_target_info>(likeness_model_get_target, finished, 0U, 0U).name, "long_legs");
    EXPECT_STREQ(info_from<likeness_clip_info>(likeness_model_get_clip, finished, 0U).name, "walk");
    std::uint32_t hips = 0;
    ok(likeness_model_find_bone(finished, "hips", &hips));
    EXPECT_STREQ(info_from<likeness_node_info>(likeness_model_get_node, finished, hips).name, "pelvis");
    const auto mesh = info_from<likeness_mesh_info>(likeness_model_get_mesh, finished, 0U);
    EXPECT_THAT(list(std::span(mesh.positions, 3 * mesh.vertex_count)),
                Contains(::testing::FloatNear(-0.32F, 1e-4F)));
    EXPECT_TRUE(text_of(glb).starts_with("glTF"));
    EXPECT_THAT(text_of(glb), Not(HasSubstr("VRMC_vrm")));
    EXPECT_THAT(text_of(vrm), ::testing::AllOf(HasSubstr("VRMC_vrm"), HasSubstr("\"name\":\"Zoë=Z\"")));
}

}  // namespace
}  // namespace likeness::test
