#include "c/calling.hpp"
#include "support/layered.hpp"

#include <set>

namespace likeness::test {
namespace {

using CArguments = WithCPuppet;

/// Calls a function with good arguments, and then with each pointer null, with each handle of another kind, and
/// with each struct's size unset.
class Spoiler {
public:
    template <class... Parameters>
    void operator()(const char* name, likeness_error* (*function)(Parameters...),
                    const std::set<std::size_t>& optional, std::type_identity_t<Parameters>... good) {
        SCOPED_TRACE(name);
        tried.insert(name);
        const std::tuple arguments(good...);
        EXPECT_EQ(why(attempt(function, arguments)), "(it succeeded)");
        [&]<std::size_t... at>(std::index_sequence<at...>) {
            (spoil<at>(function, arguments, optional.contains(at)), ...);
        }(std::index_sequence_for<Parameters...>());
    }

    std::set<std::string> tried;

private:
    template <class T>
    static constexpr bool is_handle = std::is_class_v<T> && !requires { alignof(T); };

    /// It frees the handles that the call makes.
    template <class Function, class Arguments>
    static likeness_error* attempt(Function function, const Arguments& arguments) {
        likeness_error* error = std::apply(function, arguments);
        const auto free_made = [&]<class Argument>(Argument argument) {
            if constexpr (std::is_pointer_v<Argument> && std::is_pointer_v<std::remove_pointer_t<Argument>>) {
                using Made = std::remove_pointer_t<std::remove_pointer_t<Argument>>;
                if constexpr (is_handle<Made> && !std::is_const_v<Made>) {
                    if (argument != nullptr) {
                        EXPECT_EQ(*argument == nullptr, error != nullptr);
                        likeness_free(std::exchange(*argument, nullptr));
                    }
                }
            }
        };
        std::apply([&](auto... each) { (free_made(each), ...); }, arguments);
        return error;
    }

    template <std::size_t at, class Function, class Arguments>
    void spoil(Function function, Arguments arguments, bool is_optional) {
        using Argument = std::tuple_element_t<at, Arguments>;
        if constexpr (std::is_pointer_v<Argument>) {
            SCOPED_TRACE("argument " + std::to_string(at));
            using Target = std::remove_const_t<std::remove_pointer_t<Argument>>;
            Argument& argument = std::get<at>(arguments);
            if constexpr (is_handle<Target>) {
                likeness_error* other_kind = likeness_weights_create(nullptr);
                argument = reinterpret_cast<Argument>(other_kind);
                EXPECT_THAT(why(attempt(function, arguments)), HasSubstr("but is a likeness_error"));
                likeness_free(other_kind);
            } else if constexpr (requires(Target given) { given.size; }) {
                Target unset = *argument;
                unset.size = 0;
                argument = &unset;
                EXPECT_THAT(why(attempt(function, arguments)), HasSubstr("has a `size` of 0"));
            }
            argument = nullptr;
            EXPECT_THAT(why(attempt(function, arguments)), HasSubstr(is_optional ? "(it succeeded)" : "NULL"));
        }
    }
};

template <class Struct>
Struct* sized(Struct&& fresh = {}) {
    fresh.size = sizeof(Struct);
    return &fresh;
}

#define SPOIL(function, ...) spoiler(#function, function, __VA_ARGS__)

TEST_F(CArguments, EveryCallRefusesNullPointersWrongHandlesAndUnsetSizes) {
    const std::string path = fixture("puppet.gltf").string();
    const Owned<likeness_model> stick = c_model(read_text(fixture("stick.gltf")));
    const Owned<likeness_model> square =
        c_model(glb_of(layered_data({flat_image("base", 2, {1, 2, 3, 255})}, "{}")));
    const Owned<likeness_look> walker = c_look(stick);
    const Owned<likeness_look> painted = c_look(square);
    const likeness_vertex_layout layout = LIKENESS_VERTEX_LAYOUT;
    const likeness_random_options random = LIKENESS_RANDOM_OPTIONS;
    Owned<likeness_add_on> item;
    Owned<likeness_rules> rules;
    Owned<likeness_clip> clip;
    Owned<likeness_weights> weights;
    Owned<likeness_blender> blender;
    Owned<likeness_compositor> compositor;
    Owned<likeness_pose> pose;
    Owned<likeness_pose> puppet_pose;
    const std::string prop = glb_of(data_of({tube(0.1F, 0, 1, 2)}));
    const std::string code = read_text(fixture("version1/puppet.code.txt"));
    ok(likeness_add_on_load(prop.data(), prop.size(), "prop.glb", nullptr, &item));
    ok(likeness_rules_load("{}", 2, &rules));
    ok(likeness_clip_create(stick, 0, stick, nullptr, &clip));
    ok(likeness_weights_create(&weights));
    ok(likeness_blender_create(model_, 0, &layout, &blender));
    ok(likeness_compositor_create(square, 0, 0, &compositor));
    ok(likeness_pose_create(walker, &pose));
    ok(likeness_pose_create(look_, &puppet_pose));
    const likeness_add_on* items = item;
    const likeness_clip_sample sample{sizeof(likeness_clip_sample), 0, 1, clip};

    struct {
        likeness_buffer *buffer, *warnings;
        likeness_model* model;
        likeness_add_on* add_on;
        likeness_look* look;
        likeness_rules* rules;
        likeness_clip* clip;
        likeness_weights* weights;
        likeness_blender* blender;
        likeness_compositor* compositor;
        likeness_pose* pose;
        std::uint32_t number;
        std::uint64_t revision;
        std::size_t count;
        const char* text;
        const float* floats;
        const std::uint32_t* ranges;
    } out{};
    std::array<float, 18> floats{};
    const std::array<float, 6> zeros{};
    std::array<std::uint32_t, 12> indices{};
    std::array<std::uint8_t, 3> rgb{};
    const char* const meta = "name=Ada";

    Spoiler spoiler;
    SPOIL(likeness_model_load, {3}, file_.data(), file_.size(), "puppet", sized<likeness_load_options>(),
          &out.model);
    SPOIL(likeness_model_open, {1}, path.c_str(), sized<likeness_load_options>(), &out.model);
    SPOIL(likeness_add_on_load, {3}, prop.data(), prop.size(), "prop", sized<likeness_load_options>(), &out.add_on);
    SPOIL(likeness_model_with, {}, model_, &items, 1, &out.model);
    SPOIL(likeness_model_get_info, {}, model_, sized<likeness_model_info>());
    SPOIL(likeness_model_get_slider, {}, model_, 0, sized<likeness_slider_info>());
    SPOIL(likeness_model_get_color, {}, model_, 0, sized<likeness_color_info>());
    SPOIL(likeness_model_get_part, {}, model_, 0, sized<likeness_part_info>());
    SPOIL(likeness_model_get_choice, {}, model_, 0, 0, sized<likeness_choice_info>());
    SPOIL(likeness_model_get_node, {}, model_, 0, sized<likeness_node_info>());
    SPOIL(likeness_model_get_mesh, {}, model_, 0, sized<likeness_mesh_info>());
    SPOIL(likeness_model_get_primitive, {}, model_, 0, 0, sized<likeness_primitive_info>());
    SPOIL(likeness_model_get_target, {}, model_, 0, 0, sized<likeness_target_info>());
    SPOIL(likeness_model_get_skin, {}, model_, 0, sized<likeness_skin_info>());
    SPOIL(likeness_model_get_material, {}, model_, 0, sized<likeness_material_info>());
    SPOIL(likeness_model_get_texture, {}, model_, 0, 0, sized<likeness_texture_info>());
    SPOIL(likeness_model_get_image, {}, square, 0, sized<likeness_image_info>());
    SPOIL(likeness_model_get_clip, {}, model_, 0, sized<likeness_clip_info>());
    SPOIL(likeness_model_decode_image, {}, square, 0, &out.number, &out.number, &out.buffer);
    SPOIL(likeness_model_find_bone, {}, stick, "hips", &out.number);
    SPOIL(likeness_look_create, {}, model_, &out.look);
    SPOIL(likeness_look_copy, {}, look_, model_, &out.look);
    SPOIL(likeness_look_get_slider, {}, look_, "eye", floats.data());
    SPOIL(likeness_look_set_slider, {}, look_, "eye", 1);
    SPOIL(likeness_look_get_color, {}, look_, "skin", rgb.data());
    SPOIL(likeness_look_set_color, {}, look_, "skin", rgb.data());
    SPOIL(likeness_look_get_part, {}, look_, "hat", &out.text);
    SPOIL(likeness_look_set_part, {}, look_, "hat", "cone");
    SPOIL(likeness_look_read_preset, {4}, look_, "{}", 2, LIKENESS_MERGE, &out.buffer);
    SPOIL(likeness_look_write_preset, {}, look_, &out.buffer);
    SPOIL(likeness_look_read_code, {4}, look_, LIKENESS_CODE_EXACT, code.data(), code.size(), &out.buffer);
    SPOIL(likeness_look_write_code, {}, look_, LIKENESS_CODE_EXACT, &out.buffer);
    SPOIL(likeness_rules_load, {}, "{}", 2, &out.rules);
    SPOIL(likeness_look_randomize, {1}, look_, &random);
    SPOIL(likeness_look_inherit, {4}, look_, look_, 0, 0, rules, &out.look);
    SPOIL(likeness_look_sanitize, {1, 2}, look_, rules, &out.buffer);
    SPOIL(likeness_look_binds, {}, look_, "blink", &out.number);
    SPOIL(likeness_clip_create, {3}, stick, 0, stick, "up", &out.clip);
    SPOIL(likeness_clip_from_library, {}, walker, "walk", &out.clip);
    SPOIL(likeness_clip_get_info, {}, clip, sized<likeness_clip_info>());
    SPOIL(likeness_look_is_visible, {}, look_, 0, &out.number);
    SPOIL(likeness_look_get_base_color, {}, look_, 0, floats.data());
    SPOIL(likeness_look_get_indices, {}, look_, 0, indices.data(), indices.size(), &out.number, 1);
    SPOIL(likeness_weights_create, {}, &out.weights);
    SPOIL(likeness_weights_add, {}, weights, "blink", 1);
    SPOIL(likeness_weights_update, {}, weights, walker, &sample, 1);
    SPOIL(likeness_weights_of_node, {4}, weights, 15, &out.floats, &out.count, &out.revision);
    SPOIL(likeness_blend, {}, model_, 0, zeros.data(), 6, &layout, floats.data(), sizeof(floats));
    SPOIL(likeness_blender_create, {}, model_, 0, &layout, &out.blender);
    SPOIL(likeness_blender_update, {5}, blender, zeros.data(), 6, floats.data(), sizeof(floats), &out.ranges,
          &out.count);
    SPOIL(likeness_blender_invalidate, {}, blender);
    SPOIL(likeness_compositor_create, {}, square, 0, 0, &out.compositor);
    SPOIL(likeness_compositor_update, {}, compositor, painted, sized<likeness_composite>());
    SPOIL(likeness_pose_create, {}, look_, &out.pose);
    SPOIL(likeness_pose_sample, {}, pose, &sample, 1);
    SPOIL(likeness_pose_look_at, {3}, pose, zeros.data(), 0.5F, weights);
    SPOIL(likeness_pose_get_matrices, {}, pose, LIKENESS_MATRICES_WORLD, 0, &out.floats, &out.count);
    SPOIL(likeness_pose_skin, {}, puppet_pose, 0, &layout, floats.data(), floats.data(), sizeof(floats));
    SPOIL(likeness_finish, {1}, walker, sized<likeness_finish_options>(), &out.model);
    SPOIL(likeness_export, {1, 6}, walker, sized<likeness_finish_options>(), LIKENESS_FORMAT_VRM, &meta, 1,
          &out.buffer, &out.warnings);

    std::set<std::string> untried;
    for (std::istringstream& row : table_rows(fixture("../c/symbols.txt"))) {
        if (!spoiler.tried.contains(row.str())) {
            untried.insert(row.str());
        }
    }
    EXPECT_THAT(untried, ElementsAre("likeness_buffer_data", "likeness_buffer_size", "likeness_error_code",
                                     "likeness_error_message", "likeness_free", "likeness_version"));
}

TEST_F(CArguments, TheCallsThatCannotFailTakeNull) {
    likeness_free(nullptr);
    EXPECT_EQ(likeness_error_code(nullptr), LIKENESS_OK);
    EXPECT_STREQ(likeness_error_message(nullptr), "");
    EXPECT_STREQ(likeness_buffer_data(reinterpret_cast<likeness_buffer*>(static_cast<likeness_look*>(look_))), "");
    EXPECT_EQ(likeness_buffer_size(nullptr), 0);
}

TEST_F(CArguments, WrongValuesAreNamed) {
    EXPECT_EQ(why(likeness_model_get_node(model_, 4, sized<likeness_node_info>())),
              "`node` is 4, but must be from 0 to 3");
    EXPECT_EQ(why(likeness_model_get_mesh(model_, LIKENESS_NONE, sized<likeness_mesh_info>())),
              "`mesh` is none (-1), but must be from 0 to 1");
    EXPECT_EQ(why(likeness_model_get_image(model_, 0, sized<likeness_image_info>())),
              "`image` is 0, but there are none");
    EXPECT_THAT(why(likeness_look_read_preset(look_, "{}", 2, 2, nullptr)), HasSubstr("`mode` is 2"));
    EXPECT_THAT(why(likeness_look_read_preset(look_, "{}", SIZE_MAX, 0, nullptr)), HasSubstr("negative"));
    EXPECT_THAT(why(likeness_look_set_slider(look_, "eyes", 1)), HasSubstr("did you mean \"eye\""));
    EXPECT_EQ(code_of(likeness_look_set_slider(look_, "\xFF", 1)), LIKENESS_ERROR_UNKNOWN_NAME);
    EXPECT_EQ(code_of(likeness_look_set_slider(look_, "eye", NAN)), LIKENESS_ERROR_INVALID_ARGUMENT);
    ok(likeness_look_read_preset(look_, "{}", sizeof("{}"), LIKENESS_REPLACE, nullptr));
    const char* const lock = "tal";
    likeness_random_options random = LIKENESS_RANDOM_OPTIONS;
    random.locks = &lock;
    random.lock_count = 1;
    EXPECT_THAT(why(likeness_look_randomize(look_, &random)), HasSubstr("did you mean \"tall\""));
    std::uint32_t node = 0;
    EXPECT_THAT(why(likeness_model_find_bone(model_, "hip", &node)), HasSubstr("did you mean \"hips\""));
    Owned<likeness_model> other;
    EXPECT_EQ(code_of(likeness_model_load("glTF", 4, "cut.glb", nullptr, &other)), LIKENESS_ERROR_MALFORMED);
    EXPECT_EQ(code_of(likeness_model_open("missing.glb", nullptr, &other)), LIKENESS_ERROR_IO);
    // The size is refused before a byte is read.
    EXPECT_EQ(code_of(likeness_model_load("glTF", (1U << 30U) + 1, "huge.glb", nullptr, &other)),
              LIKENESS_ERROR_LIMIT_EXCEEDED);

    likeness_vertex_layout layout = LIKENESS_VERTEX_LAYOUT;
    std::array<float, 18> floats{};
    EXPECT_THAT(why(likeness_blend(model_, 0, floats.data(), 5, &layout, floats.data(), 72)), HasSubstr("6"));
    EXPECT_THAT(why(likeness_blend(model_, 0, floats.data(), 6, &layout, floats.data(), 71)), HasSubstr("71"));
    layout.uv = 12;
    Owned<likeness_blender> blender;
    EXPECT_THAT(why(likeness_blender_create(model_, 0, &layout, &blender)), HasSubstr("has none"));
}

TEST_F(CArguments, AnExceptionFromTheHostsCallbackStopsAtTheEdge) {
    likeness_load_options options{sizeof(options)};
    options.read_file = [](void*, const char*, const void**, std::size_t*) -> int { throw 7; };
    Owned<likeness_model> model;
    EXPECT_THAT(why(likeness_model_load(file_.data(), file_.size(), "puppet.gltf", &options, &model)),
                HasSubstr("threw an exception"));
}

TEST_F(CArguments, AProgramBuiltOnALaterHeaderWorksUntilItUsesANewMember) {
    struct {
        likeness_random_options known = LIKENESS_RANDOM_OPTIONS;
        std::uint64_t later = 0;
    } options;
    options.known.size = sizeof(options);
    ok(likeness_look_randomize(look_, &options.known));
    options.later = 1;
    EXPECT_EQ(code_of(likeness_look_randomize(look_, &options.known)), LIKENESS_ERROR_UNSUPPORTED);

    struct {
        likeness_clip_info known;
        std::uint64_t later = 9;
    } info{{sizeof(info)}};
    ok(likeness_model_get_clip(model_, 1, &info.known));
    EXPECT_STREQ(info.known.name, "lean");
    EXPECT_EQ(info.later, 0);
}

// Counted by hand from the header: 4 bytes for each number, then padding to a pointer, then the pointers and sizes.
// Bindings mirror these layouts, so a struct that grows keeps its old figure here as the least that it accepts.
TEST(CStructs, KeepTheirSizes) {
    const auto size = [](std::size_t numbers, std::size_t pointers) {
        return (4 * numbers + sizeof(void*) - 1) / sizeof(void*) * sizeof(void*) + pointers * sizeof(void*);
    };
    EXPECT_EQ(sizeof(likeness_load_options), size(2, 2));
    EXPECT_EQ(sizeof(likeness_model_info), size(11, 1));
    EXPECT_EQ(sizeof(likeness_slider_info), size(6, 5));
    EXPECT_EQ(sizeof(likeness_color_info), size(3, 3));
    EXPECT_EQ(sizeof(likeness_part_info), size(2, 3));
    EXPECT_EQ(sizeof(likeness_choice_info), size(2, 2));
    EXPECT_EQ(sizeof(likeness_node_info), size(20, 1));
    EXPECT_EQ(sizeof(likeness_mesh_info), size(5, 9));
    EXPECT_EQ(sizeof(likeness_primitive_info), size(4, 1));
    EXPECT_EQ(sizeof(likeness_target_info), size(2, 5));
    EXPECT_EQ(sizeof(likeness_skin_info), size(2, 2));
    EXPECT_EQ(sizeof(likeness_material_info), size(17, 1));
    EXPECT_EQ(sizeof(likeness_texture_info), 44);
    EXPECT_EQ(sizeof(likeness_image_info), size(2, 2));
    EXPECT_EQ(sizeof(likeness_clip_info), size(2, 1));
    EXPECT_EQ(sizeof(likeness_random_options), size(6, 4));
    EXPECT_EQ(sizeof(likeness_clip_sample), size(3, 1));
    EXPECT_EQ(sizeof(likeness_vertex_layout), 32);
    EXPECT_EQ(sizeof(likeness_composite), size(11, 1));
    EXPECT_EQ(sizeof(likeness_finish_options), size(10, 4));
}

}  // namespace
}  // namespace likeness::test
