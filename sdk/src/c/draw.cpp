#include <likeness/core/faces.hpp>

#include "c/calls.hpp"

using namespace likeness;
using namespace likeness::detail;
using namespace likeness::detail::c;

static_assert(sizeof(VertexRange) == 2 * sizeof(std::uint32_t));

likeness_error* likeness_look_is_visible(const likeness_look* look, uint32_t node, uint32_t* visible) {
    return call([&] {
        const LookContents& held = contents_of(look, "look");
        const Model& model = held.model->loaded.model;
        required(visible, "visible") = model.is_visible(held.appearance, below(model.nodes().size(), node, "node"));
    });
}

likeness_error* likeness_look_get_base_color(const likeness_look* look, uint32_t material, float rgba[4]) {
    return call([&] {
        const LookContents& held = contents_of(look, "look");
        const Model& model = held.model->loaded.model;
        if (material != no_index) {
            below(model.materials().size(), material, "material");
        }
        copy_floats(model.base_color(held.appearance, material), &required(rgba, "rgba"));
    });
}

likeness_error* likeness_look_get_indices(const likeness_look* look, uint32_t node, uint32_t* indices,
                                          size_t index_capacity, uint32_t* counts, size_t count_capacity) {
    return call([&] {
        const LookContents& held = contents_of(look, "look");
        const Model& model = held.model->loaded.model;
        if (item_at(model.nodes(), node, "node").mesh == no_index) {
            refuse_argument("node", "is ", node, ", which has no mesh");
        }
        std::span<std::uint32_t> index_room = array_in(indices, index_capacity, "indices");
        const std::span<std::uint32_t> count_room = array_in(counts, count_capacity, "counts");
        const std::vector<std::vector<std::uint32_t>> lists = model.visible_indices(held.appearance, node);
        std::size_t total = 0;
        for (const auto& list : lists) {
            total += list.size();
        }
        if (total > index_capacity || lists.size() > count_capacity) {
            refuse(ErrorCode::invalid_argument, "there is room for ", index_capacity, " indices and ",
                   count_capacity, " counts, but it takes ", total, " and ", lists.size());
        }
        for (std::size_t i = 0; i < lists.size(); ++i) {
            std::ranges::copy(lists[i], index_room.begin());
            index_room = index_room.subspan(lists[i].size());
            count_room[i] = count_of(lists[i]);
        }
    });
}

likeness_error* likeness_weights_create(likeness_weights** weights) {
    return create(weights, "weights", [] { return WeightsContents(); });
}

likeness_error* likeness_weights_add(likeness_weights* weights, const char* name, float weight) {
    return call([&] { require(contents_of(weights, "weights").added.add(text_in(name, "name"), weight)); });
}

likeness_error* likeness_look_binds(const likeness_look* look, const char* name, uint32_t* binds) {
    return call([&] {
        const MorphShapes& shapes = contents_of(look, "look").appearance.shapes();
        required(binds, "binds") = likeness::binds(shapes, text_in(name, "name"));
    });
}

likeness_error* likeness_weights_update(likeness_weights* weights, const likeness_look* look,
                                        const likeness_clip_sample* samples, size_t count) {
    return call([&] {
        WeightsContents& held = contents_of(weights, "weights");
        const LookContents& character = contents_of(look, "look");
        read_samples(samples, count, held.samples);
        const AnimationLayer layer{held.samples, &held.added};
        const bool is_still = count == 0 && held.added.entries().empty();
        require(held.effective.update(character.appearance.shapes(), {&layer, is_still ? 0U : 1U}));
        held.added.clear();
        held.node_count = character.model->loaded.model.nodes().size();
    });
}

likeness_error* likeness_weights_of_node(const likeness_weights* weights, uint32_t node, const float** values,
                                         size_t* count, uint64_t* revision) {
    return call([&] {
        const WeightsContents& held = contents_of(weights, "weights");
        if (held.node_count == 0) {
            refuse_argument("weights", "has no nodes; update it with a look first");
        }
        const NodeWeights found = held.effective.of_node(below(held.node_count, node, "node"));
        const float*& first = required(values, "values");
        required(count, "count") = found.weights.size();
        first = found.weights.data();
        if (revision != nullptr) {
            *revision = found.revision;
        }
    });
}

likeness_error* likeness_blend(const likeness_model* model, uint32_t mesh, const float* weights,
                               size_t weight_count, const likeness_vertex_layout* layout, void* vertices,
                               size_t size) {
    return call([&] {
        const MorphMesh& held = item_at(model_of(model).meshes(), mesh, "mesh");
        const Layout given = layout_in(layout);
        require(blend(held, array_in(weights, weight_count, "weights"), bytes_in(vertices, size, "vertices"),
                      given.vertex, given.normals));
    });
}

likeness_error* likeness_blender_create(const likeness_model* model, uint32_t mesh,
                                        const likeness_vertex_layout* layout, likeness_blender** blender) {
    return create(blender, "blender", [&] {
        const MorphMesh& held = item_at(model_of(model).meshes(), mesh, "mesh");
        const Layout given = layout_in(layout);
        // A crowd of none checks the layout, which a Blender would not do until its first update.
        require(blend_crowd(held, {}, given.vertex, given.normals));
        return Blender(held, given.vertex, given.normals);
    });
}

likeness_error* likeness_blender_update(likeness_blender* blender, const float* weights, size_t weight_count,
                                        void* vertices, size_t size, const uint32_t** ranges, size_t* range_count) {
    return call([&] {
        Blender& held = contents_of(blender, "blender");
        if (ranges != nullptr && range_count == nullptr) {
            refuse_argument("range_count", "is NULL, but `ranges` is not");
        }
        const std::span<const VertexRange> written =
            require(held.update(array_in(weights, weight_count, "weights"), bytes_in(vertices, size, "vertices")));
        if (ranges != nullptr) {
            *ranges = numbers_in<std::uint32_t>(written);
        }
        if (range_count != nullptr) {
            *range_count = written.size();
        }
    });
}

likeness_error* likeness_blender_invalidate(likeness_blender* blender) {
    return call([&] { contents_of(blender, "blender").invalidate(); });
}

likeness_error* likeness_compositor_create(const likeness_model* model, uint32_t material, uint32_t longest_side,
                                           likeness_compositor** compositor) {
    return create(compositor, "compositor", [&] {
        const SharedModel& shared = contents_of(model, "model");
        const CompositeOptions options = longest_side == 0 ? CompositeOptions() : CompositeOptions{longest_side};
        return CompositorContents{shared, require(Compositor::create(shared->loaded.model, material, options))};
    });
}

likeness_error* likeness_compositor_update(likeness_compositor* compositor, const likeness_look* look,
                                           likeness_composite* composite) {
    return describe(composite, "composite", [&] {
        CompositorContents& held = contents_of(compositor, "compositor");
        const LookContents& character = contents_of(look, "look");
        if (character.model != held.model) {
            refuse_argument("look", "is of another model than `compositor`");
        }
        const PixelRect changed = require(held.compositor.update(character.appearance));
        const Composite& result = held.compositor.result();
        likeness_composite made{.width = result.pixels.width,
                                .height = result.pixels.height,
                                .changed = {changed.x, changed.y, changed.width, changed.height},
                                .rgba = numbers_in<std::uint8_t>(result.pixels.rgba)};
        copy_floats(result.base_color, made.base_color);
        return made;
    });
}
