#include "add_on_timings.hpp"
#include "blend_timings.hpp"
#include "character.hpp"
#include "end_to_end.hpp"
#include "finish_timings.hpp"
#include "layer_timings.hpp"
#include "memory.hpp"
#include "motion_timings.hpp"
#include "preset/json/json.hpp"
#include "timing.hpp"
#include "whole_product.hpp"

#include <iomanip>
#include <iostream>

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
        if (word == "--json") {
            options.json = true;
        } else if (word == "--product") {
            options.product = true;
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

void print_json(const Timings& timings) {
    Json all = Json::object();
    for (const auto& [workload, row] : timings) {
        for (const auto& [contender, time] : row) {
            all[workload][contender] = std::round(time * 1000) / 1000;
        }
    }
    std::cout << format_json(all);
}

void print_table(const Timings& timings) {
    for (const auto& [workload, row] : timings) {
        std::cout << workload << '\n';
        for (const auto& [contender, time] : row) {
            std::cout << "  " << std::left << std::setw(14) << contender << std::right << std::fixed
                      << std::setprecision(2) << std::setw(12) << time << " us";
            if (row.contains("likeness")) {
                std::cout << std::setw(12) << time / row.at("likeness") << " x likeness";
            }
            std::cout << '\n';
        }
    }
}

Timings time_product(const Options& options, const Model& model, const Mesh& largest) {
    const auto scratch =
        std::filesystem::read_symlink("/proc/self/exe").parent_path().parent_path() / "bench-files";
    std::filesystem::create_directories(scratch);
    report_memory(app::model_path(options.model));
    add_end_to_end_timings(model);
    add_motion_timings(model);
    add_layer_timings();
    add_finish_timings(model);
    add_add_on_timings(model, scratch);
    add_product_timings(app::model_path(options.model), model, largest, scratch);
    Timings timings = run_timings(options.filter);
    std::filesystem::remove_all(scratch);
    return timings;
}

Timings time_blends(const Options& options, const MorphMesh& mesh) {
    report_accuracy(mesh);
    add_blend_timings(mesh);
    return run_timings(options.filter);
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
    const Timings timings = options.product ? time_product(options, model, mesh) : time_blends(options, *largest);
    if (options.json) {
        print_json(timings);
    } else {
        print_table(timings);
    }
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
