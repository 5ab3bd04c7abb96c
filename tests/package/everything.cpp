// Every public header, without exceptions or RTTI, and a call into each library.
#include <likeness/core/faces.hpp>
#include <likeness/core/fit.hpp>
#include <likeness/core/limits.hpp>
#include <likeness/core/motion.hpp>
#include <likeness/core/sculptor.hpp>
#include <likeness/gl/gpu_blender.hpp>
#include <likeness/io/add_on.hpp>
#include <likeness/io/bake.hpp>
#include <likeness/io/composite.hpp>
#include <likeness/io/conform.hpp>
#include <likeness/io/export.hpp>
#include <likeness/io/image.hpp>
#include <likeness/io/makehuman.hpp>
#include <likeness/preset/controls_file.hpp>
#include <likeness/preset/rules_file.hpp>
#include <likeness/preset/share_code.hpp>
#include <likeness/ui/panel.hpp>

#include <cstdio>

int main(int argc, char** argv) {
    const auto loaded = likeness::load_model(argc > 1 ? argv[1] : "");
    if (!loaded || likeness::parse_preset("{").has_value() || likeness::GpuBlender::create(nullptr).has_value()) {
        return 1;
    }
    const likeness::Panel panel;
    std::printf("%zu sliders\n", loaded->model.default_appearance().shapes().names().size());
}
