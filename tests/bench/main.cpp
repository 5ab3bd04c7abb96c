#include "character.hpp"
#include "core/geometry/mesh_math.hpp"
#include "preset/json/json.hpp"
#include "timing.hpp"
#include "whole_product.hpp"
#include "workloads.hpp"

#include <glm/geometric.hpp>

#include <iomanip>
#include <iostream>
#include <thread>

namespace likeness::bench {
using namespace detail;

namespace {

struct Options {
    app::ModelArguments model;
    bool json = false;
    bool product = false;
    std::string filter = ".";
};

Options parse_options(std::span<char*> words) {
    Options options;
    for (const std::string_view word : words) {
        if (word == "--json" || word == "--product") {
            (word == "--json" ? options.json : options.product) = true;
        } else if (word.starts_with("--filter=")) {
            options.filter = word.substr(word.find('=') + 1);
        } else if (word.starts_with('-')) {
            refuse(ErrorCode::invalid_argument, "usage: ./dev bench [MODEL] [--json] [--product] [--filter=REGEX]");
        } else {
            options.model.path = word;
        }
    }
    return options;
}

void check_answer(const Mesh& mesh, const Weights& weights, std::span<const Vertex> out, const std::string& who) {
    const std::vector<glm::vec3> positions = morphed_positions(mesh, weights);
    std::vector<glm::vec3> normals = mesh.normals;
    add_deltas<glm::vec3>(mesh, &MorphTarget::normals, weights, normals);
    Bounds bounds;
    for (const glm::vec3& position : positions) {
        bounds.include(position);
    }
    for (std::size_t i = 0; i < out.size(); ++i) {
        if (!(glm::distance(out[i].position, positions[i]) < 1e-4F * glm::distance(bounds.min, bounds.max)) ||
            !(glm::distance(out[i].normal * glm::length(normals[i]), normals[i]) < 2e-3F)) {
            refuse(ErrorCode::malformed, who, " has the wrong answer at vertex ", i);
        }
    }
}

void add_contender(const Mesh& mesh, const Workload& workload, const Contender& contender,
                   std::span<std::vector<Vertex>> buffers) {
    // The slow ones do the first few of a crowd, or a run would take minutes. The time is for each character.
    const bool fast = contender.name == "likeness" || contender.name == "limit";
    const std::size_t count =
        workload.drag ? 1 : std::min<std::size_t>(workload.characters.size(), fast ? buffers.size() : 100);
    const Run& run = workload.drag && contender.drag ? contender.drag : contender.from_scratch;
    auto step = [&workload, &run, buffers, count, turn = std::size_t{0}]() mutable {
        turn = workload.drag ? 1 - turn : 0;
        run(std::span(workload.characters).subspan(turn, count), buffers);
    };
    step();
    step();
    if (contender.is_a_blend) {
        check_answer(mesh, workload.characters[count - 1], buffers[count - 1],
                     workload.name + '/' + contender.name);
    }
    add_timing(workload.name, contender.name, step, count);
}

void add_threaded_crowd(const MorphMesh& mesh, const Workload& crowd, std::span<std::vector<Vertex>> buffers) {
    const std::span characters(crowd.characters);
    const std::size_t half = characters.size() / 2;
    add_timing(
        "crowd", "two-threads",
        [=, first = likeness_contender(mesh), second = likeness_contender(mesh)] {
            const std::jthread other([&] { first.from_scratch(characters.first(half), buffers); });
            second.from_scratch(characters.subspan(half), buffers.subspan(half));
        },
        characters.size());
}

void print(const Timings& timings, bool json) {
    Json all = Json::object();
    for (const auto& [workload, row] : timings) {
        std::cout << (json ? "" : workload + '\n');
        for (const auto& [contender, time] : row) {
            all[workload][contender] = std::round(time * 1000) / 1000;
            if (json) {
                continue;
            }
            std::cout << "  " << std::left << std::setw(14) << contender << std::right << std::fixed
                      << std::setprecision(2) << std::setw(12) << time << " us";
            if (row.contains("likeness")) {
                std::cout << std::setw(12) << time / row.at("likeness") << " x likeness";
            }
            std::cout << '\n';
        }
    }
    std::cout << (json ? format_json(all) : "");
}

void run_bench(const Options& options) {
    const Model model = app::open_character(options.model).loaded.model;
    const auto smaller = [](const MorphMesh& a, const MorphMesh& b) { return a.delta_bytes() < b.delta_bytes(); };
    const auto largest = std::max_element(model.meshes().begin(), model.meshes().end(), smaller);
    if (largest == model.meshes().end() || largest->source().targets.empty() || largest->source().normals.empty()) {
        refuse(ErrorCode::invalid_argument, "the benchmark needs a mesh with normals and morph targets");
    }
    const Mesh& mesh = largest->source();
    const double dense_bytes = 24.0 * static_cast<double>(mesh.positions.size() * mesh.targets.size());
    std::cerr << mesh.name << ": " << mesh.positions.size() << " vertices and " << mesh.targets.size()
              << " targets; " << largest->delta_bytes() << " bytes of deltas, "
              << dense_bytes / static_cast<double>(largest->delta_bytes()) << " times smaller than dense floats\n";
    if (options.product) {
        const auto scratch =
            std::filesystem::read_symlink("/proc/self/exe").parent_path().parent_path() / "bench-files";
        std::filesystem::create_directories(scratch);
        add_product_timings(app::model_path(options.model), model, mesh, scratch);
        print(run_timings(options.filter), options.json);
        std::filesystem::remove_all(scratch);
        return;
    }
    std::vector<Contender> contenders = plain_contenders(mesh);
    contenders.push_back(likeness_contender(*largest));
#ifdef LIKENESS_BENCH_OGRE
    contenders.push_back(ogre_contender(mesh));
#endif
#ifdef LIKENESS_BENCH_OSG
    contenders.push_back(osg_contender(mesh));
#endif
    std::vector<Workload> workloads = make_workloads(mesh);
    // Scripts get a fixed set of workloads and contenders.
    std::erase_if(workloads,
                  [&](const Workload& workload) { return options.json && workload.name == "drag-largest"; });
    std::vector buffers(workloads.back().characters.size(), std::vector<Vertex>(mesh.positions.size()));
    for (const Workload& workload : workloads) {
        for (const Contender& contender : contenders) {
            // A drag builds on its last result, so it is checked in a buffer of its own.
            const bool keeps_result = workload.drag && contender.name == "likeness";
            add_contender(mesh, workload, contender,
                          std::span(buffers).subspan(
                              keeps_result ? static_cast<std::size_t>(&workload - workloads.data()) : 0));
        }
    }
    if (!options.json) {
        add_threaded_crowd(*largest, workloads.back(), buffers);
    }
    print(run_timings(options.filter), options.json);
}

}  // namespace
}  // namespace likeness::bench

int main(int argc, char** argv) {
    const auto result = likeness::detail::guarded([&] {
        likeness::bench::run_bench(likeness::bench::parse_options({argv + 1, argv + argc}));
    });
    if (!result) {
        std::cerr << result.error().message << '\n';
    }
    return result ? 0 : 1;
}
