#include "blend_timings.hpp"

#include "contenders.hpp"
#include "core/support/refusal.hpp"
#include "reference.hpp"
#include "timing.hpp"

#include <iostream>
#include <thread>

namespace likeness::bench {
namespace {

using Buffers = std::vector<std::vector<Vertex>>;

std::vector<Contender> all_contenders(const MorphMesh& mesh) {
    std::vector<Contender> contenders = plain_contenders(mesh.source());
    contenders.push_back(vector_contender(mesh.source()));
    contenders.push_back(likeness_contender(mesh));
    contenders.push_back(limit_contender(mesh));
#ifdef LIKENESS_BENCH_OGRE
    contenders.push_back(ogre_contender(mesh.source()));
#endif
#ifdef LIKENESS_BENCH_OSG
    contenders.push_back(osg_contender(mesh.source()));
#endif
    return contenders;
}

Contender two_threads(const MorphMesh& mesh) {
    const auto split = [first = likeness_contender(mesh), second = likeness_contender(mesh)](
                           std::span<const Weights> characters, std::span<std::vector<Vertex>> buffers) {
        const std::size_t half = characters.size() / 2;
        std::thread other([&] { first.from_scratch(characters.first(half), buffers); });
        second.from_scratch(characters.subspan(half), buffers.subspan(half));
        other.join();
    };
    return {.name = "two-threads", .from_scratch = split, .most_characters = crowd_size};
}

/// The time is for each character.
void add_from_scratch(const Mesh& mesh, const Workload& workload, const Contender& contender,
                      const std::shared_ptr<Buffers>& buffers) {
    if (!contender.from_scratch) {
        return;
    }
    std::vector<Weights> characters = workload.characters;
    characters.resize(std::min(characters.size(), contender.most_characters));
    if (contender.is_a_blend) {
        // New buffers, so that nobody passes on another's answer.
        const auto few = std::span(characters).first(std::min<std::size_t>(characters.size(), 3));
        Buffers answers(few.size(), std::vector<Vertex>(mesh.positions.size()));
        contender.from_scratch(few, answers);
        for (std::size_t i = 0; i < few.size(); ++i) {
            check_answer(mesh, few[i], answers[i], workload.name + '/' + contender.name);
        }
    }
    const std::size_t count = characters.size();
    add_timing(
        workload.name, contender.name,
        [run = contender.from_scratch, characters = std::move(characters), buffers] { run(characters, *buffers); },
        count);
}

/// A drag builds on its last result, so each has a state and a buffer of its own.
void add_drag(const Mesh& mesh, const Workload& workload, const Contender& contender) {
    assert(workload.characters.size() == 2);
    const auto buffer = std::make_shared<Buffers>(1, std::vector<Vertex>(mesh.positions.size()));
    auto step = [run = contender.start_drag ? contender.start_drag() : contender.from_scratch,
                 ends = workload.characters, buffer, turn = std::size_t{0}]() mutable {
        run(std::span(ends).subspan(turn, 1), *buffer);
        turn = 1 - turn;
    };
    // The first step writes everything, and the next two are a drag each way.
    for (std::size_t i = 0; i < 3; ++i) {
        step();
        if (contender.is_a_blend) {
            check_answer(mesh, workload.characters[i % 2], buffer->front(), workload.name + '/' + contender.name);
        }
    }
    add_timing(workload.name, contender.name, std::move(step));
}

}  // namespace

void add_blend_timings(const MorphMesh& mesh) {
    const Mesh& source = mesh.source();
    const std::vector<Contender> contenders = all_contenders(mesh);
    const auto buffers = std::make_shared<Buffers>(crowd_size, std::vector<Vertex>(source.positions.size()));
    for (const Workload& workload : make_workloads(source)) {
        for (const Contender& contender : contenders) {
            if (workload.drag) {
                add_drag(source, workload, contender);
            } else {
                add_from_scratch(source, workload, contender, buffers);
            }
        }
        if (workload.characters.size() == crowd_size) {
            add_from_scratch(source, workload, two_threads(mesh), buffers);
        }
    }
}

void report_accuracy(const MorphMesh& mesh) {
    const Mesh& source = mesh.source();
    std::vector<Vertex> out(source.positions.size());
    const auto report = [&](std::string_view name, const Weights& weights) {
        detail::require(blend(mesh, weights, std::as_writable_bytes(std::span(out)), vertex_layout));
        const Deviation worst = deviation_of(source, weights, out);
        std::cerr << name << ": positions within " << worst.position << " of the diagonal, normals within "
                  << worst.degrees << " degrees\n";
    };
    for (const Workload& workload : make_workloads(source)) {
        if (workload.characters.size() == 1) {
            report(workload.name, workload.characters[0]);
        }
    }
    report("every weight 1", Weights(source.targets.size(), 1));
    report("every weight 3", Weights(source.targets.size(), 3));
}

}  // namespace likeness::bench
