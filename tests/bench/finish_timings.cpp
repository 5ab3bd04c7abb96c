#include "finish_timings.hpp"

#include <likeness/core/variation.hpp>
#include <likeness/io/export.hpp>

#include "core/support/refusal.hpp"
#include "files/export_names.hpp"
#include "timing.hpp"

namespace likeness::bench {
using namespace detail;

namespace {

/// Every slider differs between them, and no part.
Appearance person(const Model& model, std::uint64_t index) {
    RandomOptions options{.seed = 1, .index = index};
    for (const PartSlot& slot : model.default_appearance().part_slots()) {
        options.locks.insert(slot.name);
    }
    return require(randomize(model.default_appearance(), options));
}

Step finishing(const Model& model, FinishOptions options) {
    options.encode_images = false;
    return [&model, options, look = person(model, 0)] { require(finish(model, look, options)); };
}

}  // namespace

void add_finish_timings(const Model& model) {
    FinishOptions plain{no_ceiling, no_ceiling, no_ceiling, no_ceiling};
    add_lazy_timing("finish", "plain-face", [&model, plain] { return finishing(model, plain); });
    plain.face = {false, false, false};
    add_lazy_timing("finish", "plain", [&model, plain] { return finishing(model, plain); });
    for (std::size_t index = 0; index < app::profile_names.size(); ++index) {
        const std::string name(app::profile_names[index]);
        FinishOptions options = finish_options(static_cast<FinishProfile>(index));
        options.encode_images = false;
        add_lazy_timing("finish", name, [&model, options] { return finishing(model, options); });
        const auto finisher = [&model, options] {
            return require(Finisher::create(model, person(model, 0), options));
        };
        add_lazy_timing("finish-shape", name, [&model, finisher]() -> Step {
            return [made = finisher(), look = person(model, 1)] { require(made.shape(look)); };
        });
        add_lazy_timing("finish-again", name, [&model, finisher]() -> Step {
            return [made = finisher(), look = person(model, 1)] { require(made.finish(look)); };
        });
    }
    add_lazy_timing("finish", "desktop-glb", [&model]() -> Step {
        return [loaded = LoadedModel{model}, look = person(model, 0)] { require(export_character(loaded, look)); };
    });
}

}  // namespace likeness::bench
