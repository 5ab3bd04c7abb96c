#include <likeness/core/editor.hpp>

#include "support/testing.hpp"

#include <cstdlib>

namespace {
std::size_t allocations = 0;
}

// Not inlined, so that the compiler does not pair malloc with delete.
[[gnu::noinline]] void* operator new(std::size_t size) {
    ++allocations;
    return std::malloc(std::max<std::size_t>(size, 1));
}

[[gnu::noinline]] void* operator new(std::size_t size, std::align_val_t alignment) {
    ++allocations;
    const auto step = static_cast<std::size_t>(alignment);
    return std::aligned_alloc(step, (size / step + 1) * step);
}

[[gnu::noinline]] void operator delete(void* memory) noexcept {
    std::free(memory);
}

[[gnu::noinline]] void operator delete(void* memory, std::size_t /*size*/) noexcept {
    std::free(memory);
}

namespace likeness::test {
namespace {

TEST(PerFrameCalls, DoNotAllocate) {
    Random random(1);
    ModelData data = data_of({random_mesh(random, 600, 12)});
    data.meshes[0].targets[0].name = "a_name_too_long_for_a_small_string";
    data.controls = {.parameters = {{"age"}}, .driven = {{"t1", {{"age", {{0, 0}, {1, 1}}}}}}};
    data.clips = {{.tracks = {{data.meshes[0].targets[0].name, {{0, 0}, {1, 1}}}}}};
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

}  // namespace
}  // namespace likeness::test
