#include "io/gltf/accessor.hpp"

#include <cmath>
#include <functional>

namespace likeness::detail {
namespace {

template <class Visit>
void with_component_type(int type, Visit visit) {
    switch (type) {
        case TINYGLTF_COMPONENT_TYPE_BYTE:
            return visit(std::int8_t{});
        case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE:
            return visit(std::uint8_t{});
        case TINYGLTF_COMPONENT_TYPE_SHORT:
            return visit(std::int16_t{});
        case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT:
            return visit(std::uint16_t{});
        case TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT:
            return visit(std::uint32_t{});
        case TINYGLTF_COMPONENT_TYPE_FLOAT:
            return visit(float{});
        default:
            malformed("an accessor has the component type ", type, ", which glTF does not allow");
    }
}

std::size_t component_bytes(int type) {
    std::size_t size = 0;
    with_component_type(type, [&](auto component) { size = sizeof(component); });
    return size;
}

/// A sparse accessor may claim any count. What passes the limit is refused, and what is within it fits 32 bits.
void check_unpacked_size(std::size_t count, std::size_t element_bytes) {
    DecodeBudget().spend(std::uint64_t{count} * element_bytes);
}

template <class Component>
Component load(const std::byte* bytes) {
    Component value{};
    std::memcpy(&value, bytes, sizeof(value));
    return value;
}

void read_integers(int type, std::span<const std::byte> bytes, std::size_t stride, std::span<std::uint32_t> out) {
    with_component_type(type, [&]<class Component>(Component) {
        if constexpr (std::is_unsigned_v<Component>) {
            for (std::size_t i = 0; i < out.size(); ++i) {
                out[i] = load<Component>(&bytes[i * stride]);
            }
        } else {
            malformed("indices must be unsigned integers");
        }
    });
}

}  // namespace

Accessor::Accessor(const GltfSource& source, std::size_t index)
    : source_(&source), description_(&source.parsed.accessors[index]), index_(index), count_(description_->count) {
    const tinygltf::Accessor& accessor = *description_;
    components_ =
        static_cast<std::size_t>(tinygltf::GetNumComponentsInType(static_cast<std::uint32_t>(accessor.type)));
    const std::size_t size = component_bytes(accessor.componentType);
    element_bytes_ = components_ * size;
    if (accessor.type == TINYGLTF_TYPE_MAT2 || accessor.type == TINYGLTF_TYPE_MAT3) {
        const std::size_t columns = accessor.type == TINYGLTF_TYPE_MAT2 ? 2 : 3;
        element_bytes_ = columns * ((columns * size + 3) / 4 * 4);
    }
    if (const std::uint32_t view = index_at(member(source.json, "accessors")[index], "bufferView");
        view != no_index && count_ > 0) {
        const std::uint32_t stated = index_at(member(source.json, "bufferViews")[view], "byteStride");
        stride_ = stated == no_index ? element_bytes_ : stated;
        if (stride_ < element_bytes_) {
            malformed("accessors[", index, "]: its elements are longer than the stride of its buffer view");
        }
        dense_ =
            range(accessor.bufferView, accessor.byteOffset, (count_ - 1) * std::uint64_t{stride_} + element_bytes_);
    }
    if (const auto& sparse = accessor.sparse; sparse.isSparse) {
        sparse_count_ = static_cast<std::size_t>(sparse.count);
        sparse_indices_ = range(sparse.indices.bufferView, static_cast<std::uint64_t>(sparse.indices.byteOffset),
                                std::uint64_t{sparse_count_} * component_bytes(sparse.indices.componentType));
        sparse_values_ = range(sparse.values.bufferView, static_cast<std::uint64_t>(sparse.values.byteOffset),
                               std::uint64_t{sparse_count_} * element_bytes_);
    }
}

std::span<const std::byte> Accessor::range(int view, std::uint64_t offset, std::uint64_t size) const {
    const auto bytes = source_->views[static_cast<std::size_t>(view)];
    if (offset + size > bytes.size()) {
        malformed("accessors[", index_, "]: it needs ", offset + size, " bytes of buffer view ", view,
                  ", which has ", bytes.size(), "; export the model again");
    }
    return bytes.subspan(static_cast<std::size_t>(offset), static_cast<std::size_t>(size));
}

float Accessor::normalizing_divisor() const {
    float divisor = 1;
    with_component_type(description_->componentType, [&]<class Component>(Component) {
        if (description_->normalized && std::is_integral_v<Component>) {
            divisor = static_cast<float>(std::numeric_limits<Component>::max());
        }
    });
    return divisor;
}

bool Accessor::is_finite() const {
    if (description_->componentType != TINYGLTF_COMPONENT_TYPE_FLOAT) {
        return true;
    }
    bool finite = true;
    const auto scan = [&](std::span<const std::byte> bytes, std::size_t stride) {
        for (std::size_t first = 0; first < bytes.size(); first += stride) {
            for (std::size_t at = first; at < first + element_bytes_; at += sizeof(float)) {
                finite &= std::isfinite(load<float>(&bytes[at]));
            }
        }
    };
    scan(dense_, stride_);
    scan(sparse_values_, element_bytes_);
    return finite;
}

void Accessor::expect(std::size_t count, std::size_t fewest_components, std::size_t most_components) const {
    if (count_ != count || components_ < fewest_components || components_ > most_components) {
        malformed("accessors[", index_, "] has ", count_, " elements of ", components_, " components, where ",
                  count, " of ", most_components, " are needed; export the model again");
    }
}

std::vector<std::uint32_t> Accessor::sparse_places() const {
    std::vector<std::uint32_t> places(sparse_count_);
    if (sparse_count_ > 0) {
        read_integers(description_->sparse.indices.componentType, sparse_indices_,
                      sparse_indices_.size() / sparse_count_, places);
    }
    for (const std::uint32_t place : places) {
        if (place >= count_) {
            malformed("accessors[", index_, "]: the sparse index ", place, " is out of range, as it has ", count_,
                      " elements");
        }
    }
    return places;
}

void Accessor::convert(const std::byte* in, std::size_t stride, std::size_t count, float* out,
                       std::size_t width) const {
    const std::size_t used = std::min(width, components_);
    const float largest = normalizing_divisor();
    const bool normalized = largest != 1;
    with_component_type(description_->componentType, [&]<class Component>(Component) {
        for (std::size_t i = 0; i < count; ++i) {
            for (std::size_t component = 0; component < used; ++component) {
                const auto value =
                    static_cast<float>(load<Component>(in + i * stride + component * sizeof(Component)));
                out[i * width + component] = normalized ? std::max(value / largest, -1.0F) : value;
            }
        }
    });
}

void Accessor::read_into(std::span<float> out, std::size_t width, float padding) const {
    for (std::size_t component = components_; component < width; ++component) {
        for (std::size_t i = 0; i < count_; ++i) {
            out[i * width + component] = padding;
        }
    }
    convert(dense_.data(), stride_, dense_.empty() ? 0 : count_, out.data(), width);
    const std::vector<std::uint32_t> places = sparse_places();
    for (std::size_t i = 0; i < places.size(); ++i) {
        convert(&sparse_values_[i * element_bytes_], 0, 1, &out[places[i] * width], width);
    }
}

std::vector<float> Accessor::floats(std::size_t width, float padding) const {
    check_unpacked_size(count_, width * sizeof(float));
    std::vector<float> out(count_ * width);
    read_into(out, width, padding);
    return out;
}

SparseFloats Accessor::nonzero(std::size_t width) const {
    SparseFloats all{sparse_places(), {}};
    if (dense_.empty() &&
        std::adjacent_find(all.indices.begin(), all.indices.end(), std::greater_equal<>()) == all.indices.end()) {
        check_unpacked_size(sparse_count_, width * sizeof(float));
        all.values.resize(sparse_count_ * width);
        convert(sparse_values_.data(), element_bytes_, sparse_count_, all.values.data(), width);
        return all;
    }
    const std::vector<float> dense = floats(width);
    SparseFloats kept;
    for (std::uint32_t i = 0; i < count_; ++i) {
        const auto element = std::span(dense).subspan(i * width, width);
        if (std::any_of(element.begin(), element.end(), [](float value) { return value != 0; })) {
            kept.indices.push_back(i);
            kept.values.insert(kept.values.end(), element.begin(), element.end());
        }
    }
    return kept;
}

std::vector<std::uint32_t> Accessor::integers() const {
    expect(count_, 1, 1);
    std::vector<std::uint32_t> out(count_);
    read_integers(description_->componentType, dense_, stride_, std::span(out).first(dense_.empty() ? 0 : count_));
    const std::vector<std::uint32_t> places = sparse_places();
    for (std::size_t i = 0; i < places.size(); ++i) {
        read_integers(description_->componentType, sparse_values_.subspan(i * element_bytes_), 0,
                      {&out[places[i]], 1});
    }
    return out;
}

Bytes Accessor::dense_bytes(std::size_t stride) const {
    const std::size_t count = dense_.empty() ? 0 : count_;
    check_unpacked_size(count, stride);
    Bytes bytes(count * stride);
    for (std::size_t i = 0; i * stride < bytes.size(); ++i) {
        std::memcpy(&bytes[i * stride], &dense_[i * stride_], element_bytes_);
    }
    return bytes;
}

}  // namespace likeness::detail
