#include "core/sliders/parameter_table.hpp"

#include <map>

namespace likeness::detail {

DriverGraph graph_of(std::span<const Driver> drivers) {
    DriverGraph graph;
    std::map<std::array<std::uint32_t, 3>, std::size_t> inputs;
    std::map<std::pair<std::size_t, std::vector<std::array<float, 2>>>, std::uint32_t> curves;
    for (std::uint32_t driver = 0; driver < drivers.size(); ++driver) {
        graph.curves_of.emplace_back();
        for (const auto& [source, points] : drivers[driver].inputs) {
            const auto [input, new_input] =
                inputs.emplace(std::array{source.negative, source.positive, source.macro}, inputs.size());
            if (new_input) {
                graph.inputs.push_back({source});
            }
            std::vector<std::array<float, 2>> key;
            key.reserve(points.size());
            for (const glm::vec2 point : points) {
                key.push_back({point.x, point.y});
            }
            const auto [curve, new_curve] = curves.emplace(std::pair(input->second, std::move(key)), curves.size());
            if (new_curve) {
                graph.curves.push_back({points});
                graph.inputs[input->second].curves.push_back(curve->second);
            }
            graph.curves[curve->second].drivers.push_back(driver);
            graph.curves_of.back().push_back(curve->second);
        }
    }
    return graph;
}

}  // namespace likeness::detail
