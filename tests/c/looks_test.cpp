#include "c/calling.hpp"
#include "support/dressed.hpp"

namespace likeness::test {
namespace {

using CLooks = WithCPuppet;

TEST_F(CLooks, ListsWhatTheFileHolds) {
    const auto about = info_from<likeness_model_info>(likeness_model_get_info, model_);
    EXPECT_THAT(
        (std::array{about.slider_count, about.color_count, about.part_count, about.node_count, about.mesh_count,
                    about.skin_count, about.material_count, about.image_count, about.clip_count}),
        ElementsAre(4, 2, 1, 4, 2, 1, 2, 0, 2));
    const auto eye = info_from<likeness_slider_info>(likeness_model_get_slider, model_, 1U);
    EXPECT_THAT((std::array<std::string, 3>{eye.name, eye.low_label, eye.high_label}),
                ElementsAre("eye", "small", "large"));
    EXPECT_EQ(eye.min, -1);
    EXPECT_EQ(info_from<likeness_slider_info>(likeness_model_get_slider, model_, 0U).default_value, 0.25F);
    EXPECT_STREQ(info_from<likeness_color_info>(likeness_model_get_color, model_, 1U).name, "felt");
    EXPECT_STREQ(info_from<likeness_part_info>(likeness_model_get_part, model_, 0U).default_choice, "none");
    EXPECT_STREQ(info_from<likeness_choice_info>(likeness_model_get_choice, model_, 0U, 0U).name, "cone");

    const auto waist = info_from<likeness_node_info>(likeness_model_get_node, model_, 3U);
    EXPECT_THAT((std::array{waist.parent, waist.mesh}), ElementsAre(2, LIKENESS_NONE));
    EXPECT_EQ(waist.transform[13], 1);
    const auto body = info_from<likeness_mesh_info>(likeness_model_get_mesh, model_, 0U);
    EXPECT_THAT((std::array{body.vertex_count, body.index_count, body.target_count}), ElementsAre(6, 12, 6));
    EXPECT_THAT(list(std::span(body.positions + 15, 3)), ElementsAre(1, 2, 0));
    EXPECT_EQ(body.joints[20], 1);
    EXPECT_EQ(body.uvs, nullptr);
    EXPECT_EQ(info_from<likeness_primitive_info>(likeness_model_get_primitive, model_, 0U, 0U).indices[11], 4);
    const auto small_eye = info_from<likeness_target_info>(likeness_model_get_target, model_, 0U, 1U);
    EXPECT_THAT(list(std::span(small_eye.vertices, small_eye.vertex_count)), ElementsAre(4));
    EXPECT_EQ(small_eye.positions[2], -0.25F);
    EXPECT_EQ(info_from<likeness_skin_info>(likeness_model_get_skin, model_, 0U).inverse_binds[16 + 13], -1);
    EXPECT_THAT(info_from<likeness_material_info>(likeness_model_get_material, model_, 0U).base_color,
                ElementsAre(0.5F, 0.25F, 0.125F, 1));
    EXPECT_EQ(info_from<likeness_clip_info>(likeness_model_get_clip, model_, 0U).duration, 1);
}

TEST_F(CLooks, AStoredPresetAppliesAndKeepsWhatTheModelLacks) {
    const std::string stored = read_text(fixture("version1/puppet.preset.json"));
    Owned<likeness_buffer> warnings;
    ok(likeness_look_read_preset(look_, stored.data(), stored.size(), LIKENESS_REPLACE, &warnings));
    EXPECT_THAT(text_of(warnings), ::testing::AllOf(HasSubstr("tail"), ::testing::EndsWith("\n")));
    EXPECT_EQ(c_slider(look_, "age"), 0.75F);
    EXPECT_EQ(c_part(look_, "hat"), "cone");
    std::array<std::uint8_t, 3> skin{};
    ok(likeness_look_get_color(look_, "skin", skin.data()));
    EXPECT_THAT(skin, ElementsAre(0xc6, 0x86, 0x42));

    const std::string_view taller = R"({"parameters": {"tall": 1}})";
    ok(likeness_look_read_preset(look_, taller.data(), taller.size(), LIKENESS_MERGE, nullptr));
    const std::string saved = c_preset(look_);
    EXPECT_THAT(saved, ::testing::AllOf(HasSubstr("\"tail\": -0.25"), HasSubstr("quest"), HasSubstr("Mara")));
    EXPECT_THAT(why(likeness_look_read_preset(look_, "{\n[", 3, LIKENESS_REPLACE, &warnings)), HasSubstr("2"));
    EXPECT_EQ(c_preset(look_), saved);
    ok(likeness_look_read_preset(look_, taller.data(), taller.size(), LIKENESS_REPLACE, nullptr));
    EXPECT_EQ(c_slider(look_, "age"), 0.25F);
    EXPECT_THAT(c_preset(look_), Not(HasSubstr("tail")));
}

TEST_F(CLooks, CodesReadAndWriteAsTheStoredOnesDo) {
    const std::string stored = read_text(fixture("version1/puppet.code.txt"));
    ok(likeness_look_read_code(look_, LIKENESS_CODE_SHORT, stored.data(), stored.size(), nullptr));
    Owned<likeness_buffer> code;
    ok(likeness_look_write_code(look_, LIKENESS_CODE_EXACT, &code));
    EXPECT_EQ(text_of(code) + '\n', stored);
    for (const std::uint32_t form : {LIKENESS_CODE_SHORT, LIKENESS_CODE_BYTES}) {
        ok(likeness_look_write_code(look_, form, &code));
        EXPECT_EQ(text_of(code).starts_with("lk2_"), form == LIKENESS_CODE_SHORT);
        const Owned<likeness_look> copy = c_look(model_);
        ok(likeness_look_read_code(copy, form, likeness_buffer_data(code), likeness_buffer_size(code), nullptr));
        EXPECT_NEAR(c_slider(copy, "age"), 0.75, 0.005);
    }
}

TEST_F(CLooks, RulesHoldRandomPeopleChildrenAndStrangers) {
    const std::string text = read_text(fixture("version2/puppet.rules.json"));
    Owned<likeness_rules> rules;
    ok(likeness_rules_load(text.data(), text.size(), &rules));
    const char* const lock = "tall";
    likeness_random_options options = LIKENESS_RANDOM_OPTIONS;
    options.rules = rules;
    options.locks = &lock;
    options.lock_count = 1;
    ok(likeness_look_set_slider(look_, "tall", 0.125F));
    const Owned<likeness_look> sibling = c_look(model_);
    ok(likeness_look_randomize(look_, &options));
    options.index = 1;
    ok(likeness_look_randomize(sibling, &options));
    Owned<likeness_look> child;
    ok(likeness_look_inherit(look_, sibling, 3, 0, rules, &child));
    for (const likeness_look* look : std::array<const likeness_look*, 3>{look_, sibling, child}) {
        EXPECT_NEAR(c_slider(look, "eye"), 0.375, 0.125);
    }
    EXPECT_NE(c_slider(look_, "eye"), c_slider(sibling, "eye"));
    EXPECT_EQ(c_slider(look_, "tall"), 0.125F);

    Owned<likeness_buffer> changes;
    ok(likeness_look_sanitize(look_, rules, &changes));
    EXPECT_EQ(text_of(changes), "");
    ok(likeness_look_set_slider(look_, "eye", 50));
    ok(likeness_look_sanitize(look_, rules, &changes));
    EXPECT_THAT(text_of(changes), HasSubstr("eye"));
    EXPECT_EQ(c_slider(look_, "eye"), 0.5F);
    EXPECT_THAT(why(likeness_look_inherit(look_, c_look(c_model(file_)), 0, 0, nullptr, &child)),
                HasSubstr("another model"));
}

TEST(CAddOns, JoinFromMemoryAndASaveThatNamedOneGetsItBack) {
    Owned<likeness_model> dressed;
    Owned<likeness_look> saved;
    {
        const Owned<likeness_model> body = c_model(glb_of(tube_body()));
        const std::string file = glb_of(tube_garment("Belt", 0.21F, 0.5F, 1.5F));
        Owned<likeness_add_on> belt;
        ok(likeness_add_on_load(file.data(), file.size(), "dlc/ceinturé.glb", nullptr, &belt));
        const likeness_add_on* items = belt;
        ok(likeness_model_with(body, &items, 1, &dressed));
        ok(likeness_look_copy(c_look(body, R"({"parameters": {"belly": 1}, "parts": {"ceinturé": "ceinturé"}})"),
                              dressed, &saved));
    }
    EXPECT_EQ(c_part(saved, "ceinturé"), "ceinturé");
    EXPECT_EQ(c_slider(saved, "belly"), 1);
    // The body has 40 bands of 96 indices, and the belt covers the middle half, less a margin.
    std::vector<std::uint32_t> indices(40 * 96);
    std::uint32_t count = 0;
    ok(likeness_look_get_indices(saved, 0, indices.data(), indices.size(), &count, 1));
    EXPECT_GE(count, 20 * 96);
    EXPECT_LT(count, 30 * 96);
    EXPECT_THAT(why(likeness_look_get_indices(saved, 0, indices.data(), count - 1, &count, 1)),
                HasSubstr("room for"));
}

TEST(CLoading, TheHostServesTheFilesBesideAModel) {
    struct Pak {
        std::string controls = R"({"parameters": [{"name": "age", "default": 1}]})";
    } pak;
    const likeness_load_options options{
        .size = sizeof(options),
        .read_file =
            [](void* user, const char* path, const void** bytes, std::size_t* size) {
                *bytes = static_cast<Pak*>(user)->controls.data();
                *size = static_cast<Pak*>(user)->controls.size();
                return std::string_view(path) == "pak/zoë.controls.json" ? 1 : 0;
            },
        .user = &pak};
    const std::string file = read_text(fixture("puppet.gltf"));
    Owned<likeness_model> model;
    ok(likeness_model_load(file.data(), file.size(), "pak/zoë.gltf", &options, &model));
    EXPECT_EQ(c_slider(c_look(model), "age"), 1);
}

}  // namespace
}  // namespace likeness::test
