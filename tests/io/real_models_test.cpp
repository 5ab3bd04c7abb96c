#include <likeness/core/fit.hpp>
#include <likeness/io/conform.hpp>

#include "core/pose/placement.hpp"
#include "io/gltf_files.hpp"

#include <glm/geometric.hpp>

namespace likeness::test {
namespace {

using RealModels = WithRealData;
// These take minutes without optimisation, so the sanitizer presets leave them out.
using LargeRealModels = WithRealData;

void expect_faithful_blend(Mesh mesh, std::span<const float> weights, const std::filesystem::path& path) {
    mesh.normals.resize(mesh.positions.size(), {0, 0, 1});
    mesh.tangents.clear();
    for (MorphTarget& target : mesh.targets) {
        target.tangents.clear();
    }
    std::vector<FullVertex> vertices(mesh.positions.size());
    ok(blend(ok(MorphMesh::create(mesh)), weights, writable(vertices), {sizeof(FullVertex), 0, 12}));
    EXPECT_TRUE(matches_reference(mesh, weights, vertices)) << path;
}

/// One row of the table: a file, and what three.js draws for it.
struct OutsideShape {
    std::string file;
    std::size_t count = 0;
    std::array<glm::vec3, 3> least_greatest_mean{};
};

std::vector<OutsideShape> outside_shapes() {
    std::vector<OutsideShape> shapes;
    for (std::istringstream& row : table_rows(fixture("three-js/shapes.tsv"))) {
        OutsideShape& shape = shapes.emplace_back();
        row >> shape.file >> shape.count;
        for (glm::vec3& point : shape.least_greatest_mean) {
            row >> point.x >> point.y >> point.z;
        }
    }
    return shapes;
}

void expect_shape(const Model& model, const Appearance& look, const OutsideShape& expected) {
    Bounds bounds;
    glm::dvec3 sum(0);
    std::size_t count = 0;
    for (std::uint32_t node = 0; node < model.nodes().size(); ++node) {
        if (model.nodes()[node].mesh == no_index) {
            continue;
        }
        const detail::Placement placement(model, detail::rest_pose(model), node);
        for (const glm::vec3& position : placement.positions(look.shapes().weights().of_node(node))) {
            bounds.include(position);
            sum += position;
            ++count;
        }
    }
    const auto& [least, greatest, mean] = expected.least_greatest_mean;
    const float tolerance = 2e-5F * glm::distance(least, greatest);
    EXPECT_TRUE(is_near(bounds.min, least, tolerance));
    EXPECT_TRUE(is_near(bounds.max, greatest, tolerance));
    // three.js repeats the vertices that primitives share.
    if (count == expected.count) {
        EXPECT_TRUE(is_near(sum / static_cast<double>(count), mean, tolerance));
    }
    EXPECT_LE(count, expected.count);
}

Appearance tabled_look(const Model& model) {
    Appearance look = model.default_appearance();
    MorphWeights& weights = look.shapes().weights();
    for (const std::string& target : weights.names()) {
        const std::uint32_t index = weights.bindings(target).front().index;
        ok(weights.set(target, (static_cast<float>(3 * index % 7) - 2) / 4));
    }
    return look;
}

TEST_F(RealModels, HaveTheShapeThatThreeJsGivesThemWhenOpenedBakedPackedOrWritten) {
    const std::vector<OutsideShape> shapes = outside_shapes();
    ASSERT_EQ(shapes.size(), 23);
    for (const OutsideShape& expected : shapes) {
        SCOPED_TRACE(expected.file);
        const LoadedModel loaded = ok(load_model(real_data(expected.file)));
        const Appearance look = tabled_look(loaded.model);
        expect_shape(loaded.model, look, expected);
        const Model baked = ok(parse_model(ok(bake(loaded, look)))).model;
        expect_shape(baked, baked.default_appearance(), expected);
        for (const auto& bytes : {ok(pack_model(loaded.model)), ok(write_glb(loaded.model))}) {
            const Model copy = ok(parse_model(bytes)).model;
            expect_shape(copy, tabled_look(copy), expected);
        }
        for (const NodeId node : look.shapes().weights().nodes()) {
            expect_faithful_blend(mesh_of(loaded.model, static_cast<std::size_t>(node)),
                                  look.shapes().weights().of_node(node), expected.file);
        }
    }
}

TEST_F(LargeRealModels, TheHumanBlendsAccuratelyAndBakesSmall) {
    const LoadedModel human = ok(load_model(real_data("human/human.glb")));
    const MorphMesh& body = human.model.meshes()[0];
    Random random(2);
    std::vector<float> weights(body.source().targets.size());
    for (int i = 0; i < 216; ++i) {
        const std::size_t target = random.below(weights.size());
        weights[target] = random.between(0, body.source().targets[target].vertices.size() > 10'000 ? 0.3F : 1);
    }
    std::vector<FullVertex> vertices(body.source().positions.size());
    ok(blend(body, weights, writable(vertices), {sizeof(FullVertex), 0, 12}));
    EXPECT_TRUE(matches_reference(body.source(), weights, vertices));
    EXPECT_LT(ok(bake(human, human.model.default_appearance())).size(), 3'000'000);
}

TEST_F(LargeRealModels, TheHumanIsFittedToFortyRandomSliders) {
    const LoadedModel human = ok(load_model(real_data("human/human.glb")));
    Appearance sculpt = human.model.default_appearance();
    Random random(3);
    for (int i = 0; i < 40; ++i) {
        const AppearanceParameter& parameter =
            sculpt.shapes().parameters()[random.below(sculpt.shapes().names().size())];
        ok(sculpt.shapes().set(parameter.name, random.between(parameter.min, parameter.max)));
    }
    const Model goal = ok(parse_model(ok(bake(human, sculpt)))).model;
    const ShapeFit fit = ok(fit_shape(human.model, human.model.default_appearance(), goal));
    const auto distance_from_goal = [&](const Appearance& look) {
        const Reference shape(mesh_of(human.model, 163), look.shapes().weights().of_node(163));
        double sum = 0;
        for (std::size_t i = 0; i < shape.positions.size(); ++i) {
            sum += std::pow(glm::distance(shape.positions[i], glm::dvec3(mesh_of(goal, 163).positions[i])), 2);
        }
        return std::sqrt(sum);
    };
    EXPECT_LT(distance_from_goal(fit.appearance), 0.02 * distance_from_goal(human.model.default_appearance()));
}

TEST_F(LargeRealModels, TheHumansSuitGetsItsMakersDeltasBack) {
    const Model human = ok(load_model(real_data("human/human.glb"))).model;
    const Mesh& original = human.meshes()[2].source();
    Mesh suit = original;
    const Reference at_rest(original, original.weights);
    suit.positions.assign(at_rest.positions.begin(), at_rest.positions.end());
    suit.targets.clear();
    suit.weights.clear();
    ModelData body = data_of({human.meshes()[0].source()});
    body.meshes[0].primitives[0].material = suit.primitives[0].material = no_index;
    const Model dressed = ok(parse_model(ok(conform(ok(parse_model(ok(write_glb(ok(Model::create(body)))))),
                                                    ok(Model::create(data_of({suit}))), "suit"))))
                              .model;
    for (const char* name : {"torso-scale-horiz-incr", "measure-thigh-circ-incr", "caucasian-male-young"}) {
        const auto deltas_of = [&](const Mesh& mesh) {
            std::vector<glm::vec3> deltas(mesh.positions.size(), glm::vec3(0));
            const auto target = std::find_if(mesh.targets.begin(), mesh.targets.end(),
                                             [&](const MorphTarget& other) { return other.name == name; });
            for (std::size_t i = 0; i < target->vertices.size(); ++i) {
                deltas[target->vertices[i]] = target->positions[i];
            }
            return deltas;
        };
        const auto theirs = deltas_of(original);
        const auto ours = deltas_of(mesh_of(dressed, 1));
        glm::dvec2 sums(0);
        for (std::size_t i = 0; i < theirs.size(); ++i) {
            sums += glm::dvec2(glm::dot(ours[i] - theirs[i], ours[i] - theirs[i]), glm::dot(theirs[i], theirs[i]));
        }
        EXPECT_LT(std::sqrt(sums.x / sums.y), 0.15) << name;
    }
}

}  // namespace
}  // namespace likeness::test
