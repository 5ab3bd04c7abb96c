#pragma once

#include "io/gltf/source.hpp"

#include <cstring>

namespace likeness::detail {

/// The elements of an accessor that are not zero.
struct SparseFloats {
    std::vector<std::uint32_t> indices;  // Strictly ascending.
    std::vector<float> values;
};

/// The one reader of accessors: strides, normalised integers, sparse values and missing buffer views.
/// Its constructor checks every range, and throws Refusal.
class Accessor {
public:
    /// `index` is in range, and `source` must outlive this.
    Accessor(const GltfSource& source, std::size_t index);

    [[nodiscard]] std::size_t count() const { return count_; }
    [[nodiscard]] std::size_t components() const { return components_; }
    /// How many elements the file holds; the rest are zeros.
    [[nodiscard]] std::size_t stored_count() const { return dense_.empty() ? sparse_count_ : count_; }

    /// What a stored integer is divided by; 1 if it is not normalised.
    [[nodiscard]] float normalizing_divisor() const;
    /// False if any stored float is NaN or infinite.
    [[nodiscard]] bool is_finite() const;

    /// Refuses any other number of elements, or of components.
    void expect(std::size_t count, std::size_t fewest_components, std::size_t most_components) const;

    /// `width` floats an element. Components that the accessor lacks are `padding`.
    [[nodiscard]] std::vector<float> floats(std::size_t width, float padding = 0) const;
    [[nodiscard]] SparseFloats nonzero(std::size_t width) const;
    [[nodiscard]] std::vector<std::uint32_t> integers() const;

    template <class Value>
    [[nodiscard]] std::vector<Value> values(float padding = 0) const {
        std::vector<Value> result(count_);
        read_into({reinterpret_cast<float*>(result.data()), count_ * (sizeof(Value) / sizeof(float))},
                  sizeof(Value) / sizeof(float), padding);
        return result;
    }

    // The stored bytes, for copying.
    [[nodiscard]] std::size_t element_bytes() const { return element_bytes_; }
    /// Elements `stride` bytes apart; empty if there is no buffer view.
    [[nodiscard]] Bytes dense_bytes(std::size_t stride) const;
    [[nodiscard]] std::span<const std::byte> sparse_index_bytes() const { return sparse_indices_; }
    [[nodiscard]] std::span<const std::byte> sparse_value_bytes() const { return sparse_values_; }

private:
    [[nodiscard]] std::span<const std::byte> range(int view, std::uint64_t offset, std::uint64_t size) const;
    [[nodiscard]] std::vector<std::uint32_t> sparse_places() const;
    void convert(const std::byte* in, std::size_t stride, std::size_t count, float* out, std::size_t width) const;
    void read_into(std::span<float> out, std::size_t width, float padding) const;

    const GltfSource* source_;
    const tinygltf::Accessor* description_;
    std::size_t index_;
    std::size_t count_;
    std::size_t components_ = 0;
    std::size_t element_bytes_ = 0;
    std::size_t stride_ = 0;
    std::size_t sparse_count_ = 0;
    std::span<const std::byte> dense_;
    std::span<const std::byte> sparse_indices_;
    std::span<const std::byte> sparse_values_;
};

}  // namespace likeness::detail
