#include <likeness/core/editor.hpp>

#include "support/layered.hpp"
#include "support/mannequin.hpp"

#include <cstdlib>
#include <new>
#include <optional>

namespace {

std::size_t allocations = 0;
std::size_t allocated_bytes = 0;
std::size_t refused_allocation = 0;  // The one with this number fails. The first is 1.

void count_allocation(std::size_t size) {
    ++allocations;
    allocated_bytes += size;
    if (allocations == refused_allocation) {
        throw std::bad_alloc();
    }
}

}  // namespace

// So that the compiler does not pair malloc with delete.
#ifdef _MSC_VER
#define LIKENESS_NOT_INLINED
#else
#define LIKENESS_NOT_INLINED [[gnu::noinline]]
#endif

LIKENESS_NOT_INLINED void* operator new(std::size_t size) {
    count_allocation(size);
    return std::malloc(std::max<std::size_t>(size, 1));
}

// The standard library's delete frees this, so it comes from where that expects.
LIKENESS_NOT_INLINED void* operator new(std::size_t size, std::align_val_t alignment) {
    count_allocation(size);
    const auto step = static_cast<std::size_t>(alignment);
#ifdef _WIN32
    return _aligned_malloc(size + 1, step);
#else
    return std::aligned_alloc(step, (size / step + 1) * step);
#endif
}

LIKENESS_NOT_INLINED void operator delete(void* memory) noexcept {
    std::free(memory);
}

LIKENESS_NOT_INLINED void operator delete(void* memory, std::size_t /*size*/) noexcept {
    std::free(memory);
}

namespace likeness::test {
namespace {

template <class Work>
std::size_t allocations_in(Work work) {
    const std::size_t before = allocations;
    work();
    return allocations - before;
}

/// Runs `work` with one of its allocations failing, and says whether it got that far.
template <class Work>
bool runs_short_at(std::size_t number, Work work) {
    refused_allocation = allocations + number;
    const std::size_t made = allocations_in(work);
    refused_allocation = 0;
    return made >= number;
}

Mesh mesh_with_faces() {
    Random random(2);
    Mesh mesh = random_mesh(random, 1100, 70);
    mesh.primitives.resize(1);
    std::generate_n(std::back_inserter(mesh.primitives[0].indices), 90, [&] { return random.below(1100); });
    return mesh;
}

class BlendAllocations : public ::testing::Test {
protected:
    std::size_t in_blend(const MorphMesh& mesh, NormalMode normals) {
        return allocations_in([&] { ok(blend(mesh, weights_, writable(out_), full_layout, normals)); });
    }
    std::size_t in_crowd(const MorphMesh& mesh, NormalMode normals) {
        std::array<BlendJob, 2> jobs{{{weights_, writable(out_)}, {weights_, writable(other_)}}};
        return allocations_in([&] { ok(blend_crowd(mesh, jobs, full_layout, normals)); });
    }

    Mesh source_ = mesh_with_faces();
    std::vector<float> weights_ = std::vector(70, 0.5F);
    std::vector<FullVertex> out_ = std::vector<FullVertex>(1100);
    std::vector<FullVertex> other_ = out_;
};

TEST_F(BlendAllocations, NoneWhileNormalsAreBlendedNotEvenTheFirstTime) {
    for (const NormalMode normals : {NormalMode::renormalized, NormalMode::unnormalized}) {
        EXPECT_EQ(in_blend(ok(MorphMesh::create(source_)), normals), 0);
        EXPECT_EQ(in_crowd(ok(MorphMesh::create(source_)), normals), 0);
    }
}

TEST_F(BlendAllocations, OnlyAMeshsFirstRecomputedNormals) {
    const MorphMesh mesh = ok(MorphMesh::create(source_));
    EXPECT_GT(in_crowd(mesh, NormalMode::recomputed), 0);
    EXPECT_EQ(in_crowd(mesh, NormalMode::recomputed), 0);
    EXPECT_EQ(in_blend(MorphMesh(mesh), NormalMode::recomputed), 0) << "copies share the adjacency";

    source_.normals.clear();
    for (MorphTarget& target : source_.targets) {
        target.normals.clear();
    }
    const MorphMesh without_normals = ok(MorphMesh::create(source_));
    EXPECT_GT(in_blend(without_normals, NormalMode::renormalized), 0);
    EXPECT_EQ(in_blend(without_normals, NormalMode::renormalized), 0);
}

TEST_F(BlendAllocations, NoneOnceABlenderIsMade) {
    // The most ranges that there can be: the first target moves every other block of vertices.
    source_.targets[0] = {"comb"};
    for (std::uint32_t vertex = 0; vertex < 1100; vertex += 32) {
        source_.targets[0].vertices.push_back(vertex);
        source_.targets[0].uvs.emplace_back(1, 0);
    }
    for (const NormalMode normals : {NormalMode::renormalized, NormalMode::recomputed}) {
        Blender blender(ok(MorphMesh::create(source_)), full_layout, normals);
        std::size_t ranges = 0;
        const auto work = [&] {
            ok(blender.update(weights_, writable(out_)));
            weights_[0] += 1;
            ranges = ok(blender.update(weights_, writable(out_))).size();
            // Every weight changes, by too much for a drag to be exact.
            std::ranges::fill(weights_, weights_[1] + 5000);
            ok(blender.update(weights_, writable(out_)));
            static_cast<void>(blender.bounds());
            blender.invalidate();
            ok(blender.update(weights_, writable(other_)));
        };
        EXPECT_EQ(allocations_in(work), 0);
        EXPECT_EQ(ranges, 35);
    }
}

TEST_F(BlendAllocations, ABlenderTakesNoMoreThanItSays) {
    // Mirrored sides take the most, since each pair of chunks has a third set of sums.
    constexpr std::size_t vertices = 20'480;
    Mesh source{.targets = std::vector<MorphTarget>(1000)};
    for (std::size_t i = 0; i < vertices / 2; ++i) {
        source.positions.insert(source.positions.end(), {{1, i, 0}, {-1, i, 0}});
    }
    const MorphMesh mesh = ok(MorphMesh::create(source));
    const std::size_t before = allocated_bytes;
    const Blender blender(mesh, {});
    const std::size_t taken = allocated_bytes - before;
    EXPECT_LE(taken, 37 * vertices + 9 * source.targets.size());
    EXPECT_GT(taken, 36 * vertices);
}

TEST_F(BlendAllocations, ABlendThatRunsOutOfMemorySaysSoWritesNothingAndCanBeTriedAgain) {
    const MorphMesh mesh = ok(MorphMesh::create(source_));
    Result<Bounds> result;
    const auto work = [&] { result = blend(mesh, weights_, writable(out_), full_layout, NormalMode::recomputed); };
    std::size_t number = 1;
    while (runs_short_at(number, work)) {
        ASSERT_THAT(why(result), HasSubstr("not enough memory")) << number;
        ASSERT_TRUE(out_ == other_) << number;
        ++number;
    }
    EXPECT_GT(number, 1);
    EXPECT_TRUE(result);
}

TEST_F(BlendAllocations, ABlenderThatRanOutOfMemorySaysSoOnUpdate) {
    const MorphMesh mesh = ok(MorphMesh::create(source_));
    std::optional<Blender> blender;
    std::size_t number = 1;
    while (runs_short_at(number, [&] { blender.emplace(mesh, full_layout, NormalMode::recomputed); })) {
        blender->invalidate();
        ASSERT_THAT(why(blender->update(weights_, writable(out_))), HasSubstr("not enough memory")) << number;
        ASSERT_TRUE(blender->bounds().empty());
        ++number;
    }
    EXPECT_GT(number, 1);
    EXPECT_TRUE(blender->update(weights_, writable(out_)));
}

TEST(PerFrameCalls, DoNotAllocate) {
    Random random(1);
    ModelData data = data_of({random_mesh(random, 600, 12)});
    data.meshes[0].targets[0].name = "a_name_too_long_for_a_small_string";
    data.controls = {.parameters = {{"age"}}, .driven = {{"t1", {{"age", {{0, 0}, {1, 1}}}}}}};
    data.controls.aliases = {{"mouthLowerDownRight", {{"t4"}, {"age"}}}};
    data.clips = {
        {.tracks = {{data.meshes[0].targets[0].name, {{0, 0}, {1, 1}}}, {"mouthLowerDownRight", {{0, 1}}}}}};
    data.materials.resize(1);
    const Model model = ok(Model::create(data));
    Editor editor(model.default_appearance());
    MorphShapes shapes = model.default_appearance().shapes();
    const ParameterHandle handle = ok(shapes.handle("t2"));
    MorphWeightBuffer buffer;
    EffectiveWeights weights;
    Blender blender(model.meshes()[0], full_layout, NormalMode::recomputed);
    std::vector<FullVertex> dragged(600);
    std::vector<FullVertex> fresh(600);
    editor.begin_gesture();

    const auto frame = [&](float time) {
        ok(shapes.set(handle, time));
        ok(shapes.set("a_name_too_long_for_a_small_string", time));
        ok(shapes.set("age", time));
        ok(editor.set("t3", time));
        buffer.clear();
        ok(buffer.collect(model.clips()[0], time));
        const ClipSample sample{model.clips().data(), time};
        const AnimationLayer layer{{&sample, 1}, &buffer};
        ok(weights.update(shapes, {&layer, 1}));
        ok(blender.update(weights.of_node(0).weights, writable(dragged)));
        ok(blend(model.meshes()[0], weights.of_node(0).weights, writable(fresh), full_layout));
        return model.is_visible(editor.appearance(), 0) && model.base_color(editor.appearance(), 0).a == 1 &&
               !blender.bounds().empty();
    };
    const std::size_t at_start = allocations;
    frame(0.1F);
    const std::size_t when_warm = allocations;
    const bool drawn = frame(0.2F) && frame(0.7F);
    EXPECT_EQ(allocations, when_warm);
    EXPECT_GT(when_warm, at_start) << "the counter is not counting";
    EXPECT_TRUE(drawn);
}

TEST(PerFrameCalls, PosingAndSkinningDoNotAllocate) {
    Mannequin figure;
    add_target(figure.data.meshes[0], "the_eyes_look_to_the_left", [](glm::vec3) { return glm::vec3(0); });
    const Model model = figure.model();
    Appearance look = model.default_appearance();
    ok(look.shapes().set("long_legs", 1));
    const Clip walk = ok(library_clip("walk", model, look));
    const Clip wave = ok(library_clip("wave", model, look));
    std::vector<glm::vec3> points = figure.data.meshes[0].positions;
    MorphWeightBuffer eyes;
    ok(eyes.add("the_eyes_look_to_the_left", 0));
    Pose pose(ok(Skeleton::fit(model, look)));

    const std::size_t at_start = allocations;
    eyes.clear();
    ok(pose.sample(std::array{ClipSample{&walk, 0.3F, 0.6F}, ClipSample{&wave, 1, 0.4F}}));
    ok(pose.look_at({{9, 2, 1}}, &eyes));
    ok(pose.skin(0, writable(points), writable(points), {}));
    const bool has_all = pose.bone(HumanBone::right_hand, BoneAxes::t_pose) && !pose.skinning(0).empty();
    EXPECT_EQ(allocations, at_start);
    EXPECT_TRUE(has_all);
    EXPECT_EQ(eyes.find("the_eyes_look_to_the_left"), 1);
}

#if LIKENESS_WITH_IO
Model model_with_a_decal() {
    return layered_model({flat_image("base", 64, {200, 150, 100, 255}), flat_image("ink", 32, {0, 0, 0, 128})}, R"({
        "parameters": [{"name": "a slider with a long name", "default": 1}, {"name": "x", "default": 0.5}],
        "colors": [{"name": "ink"}], "parts": [{"name": "marks", "choices": {"on": [], "none": []}}], "layers": [
        {"name": "wash", "material": "Skin", "image": "ink", "opacity": "a slider with a long name", "with": {"marks": "on"}},
        {"name": "decal", "material": "Skin", "image": "ink", "color": "ink", "opacity": "a slider with a long name",
         "with": {"marks": "on"}, "place": {"center": ["x", 0.5], "size": ["x", "x"], "turn": "x"}}]})");
}

TEST(LayerAllocations, NoneWhileSlidersAndColoursMoveEvenThroughZero) {
    const Model model = model_with_a_decal();
    Appearance look = model.default_appearance();
    Compositor compositor = ok(Compositor::create(model, 0));
    ok(compositor.update(look));
    const auto work = [&] {
        for (const float value : {0.5F, 0.0F, 0.0F, 0.1F}) {
            ok(look.shapes().set("a slider with a long name", value));
            ok(compositor.update(look));
        }
        ok(look.shapes().set("x", 0.05F));
        ok(look.set_color("ink", {1, 2, 3}));
        ok(look.set_color("Skin", {4, 5, 6}));
        ok(compositor.update(look));
    };
    EXPECT_EQ(allocations_in(work), 0);

    ok(look.set_part("marks", "none"));
    ok(compositor.update(look));
    EXPECT_EQ(compositor.result().pixels.rgba.capacity(), 0) << "what is taken off is let go";
}

TEST(LayerAllocations, ACompositorThatRanShortGoesOn) {
    const Model model = model_with_a_decal();
    const Composite whole = ok(composite(model, model.default_appearance(), 0));
    for (std::size_t number = 1;; ++number) {
        Compositor compositor = ok(Compositor::create(model, 0));
        if (!runs_short_at(number, [&] { static_cast<void>(compositor.update(model.default_appearance())); })) {
            break;
        }
        ok(compositor.update(model.default_appearance()));
        EXPECT_TRUE(compositor.result().pixels.rgba == whole.pixels.rgba) << number;
    }
}
#endif

}  // namespace
}  // namespace likeness::test
