#include <likeness/io/makehuman.hpp>

#include "fuzz.hpp"
#include "io/makehuman/formats.hpp"

void likeness::fuzz::try_input(std::string_view input) {
    using namespace detail::makehuman;
    const std::vector<glm::vec3> base(32, glm::vec3(1));
    static_cast<void>(parse_mhm(input));
    static_cast<void>(detail::guarded([&] { return parse_obj(input); }));
    static_cast<void>(detail::guarded([&] { return parse_material(input); }));
    static_cast<void>(detail::guarded([&] { return parse_target(input, base.size()); }));
    static_cast<void>(detail::guarded([&] { return parse_proxy(input, base.size()).fit(base); }));
}
