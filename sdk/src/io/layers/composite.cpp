#include <likeness/io/composite.hpp>

#include "core/support/refusal.hpp"
#include "io/layers/layer_stack.hpp"

namespace likeness {
using namespace detail;

struct Compositor::State {
    LayerStack stack;
};

Result<Composite> composite(const Model& model, const Appearance& appearance, std::uint32_t material,
                            const CompositeOptions& options) {
    return guarded([&] {
        LayerStack stack(model, material, options);
        stack.update(appearance);
        return std::move(stack.result);
    });
}

Compositor::Compositor(std::unique_ptr<State> state) : state_(std::move(state)) {}
Compositor::Compositor(Compositor&& other) noexcept = default;
Compositor& Compositor::operator=(Compositor&& other) noexcept = default;
Compositor::~Compositor() = default;

Result<Compositor> Compositor::create(const Model& model, std::uint32_t material, const CompositeOptions& options) {
    return guarded([&] { return Compositor(std::make_unique<State>(State{{model, material, options}})); });
}

Result<PixelRect> Compositor::update(const Appearance& appearance) {
    return guarded([&] {
        const PixelBox box = state_->stack.update(appearance);
        const glm::uvec2 first(box.first);
        const glm::uvec2 size(box.end - box.first);
        return PixelRect{first.x, first.y, size.x, size.y};
    });
}

const Composite& Compositor::result() const {
    return state_->stack.result;
}

}  // namespace likeness
