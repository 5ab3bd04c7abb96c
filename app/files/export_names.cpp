#include "files/export_names.hpp"

#include "core/support/text.hpp"

namespace likeness::app {
using namespace detail;

std::string describe(const Exported& exported) {
    const FinishCounts& counts = exported.counts;
    const auto counted = [](std::uint32_t count, std::string_view thing) {
        return cat(count, ' ', thing, count == 1 ? ", " : "s, ");
    };
    return cat(counted(counts.triangles, "triangle"), counted(counts.draws, "draw"),
               counted(counts.joints, "joint"), counted(counts.targets, "live target"),
               (exported.bytes.size() + 999) / 1000, " KB");
}

}  // namespace likeness::app
