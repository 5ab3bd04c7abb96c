#include "io/gltf/source.hpp"

#include <meshoptimizer.h>

namespace likeness::detail {

Bytes decode_meshopt(const Json& description, std::span<const std::byte> stream, DecodeBudget& budget) {
    const std::size_t count = index_at(description, "count");
    const std::size_t stride = index_at(description, "byteStride");
    const std::string mode = text_at(description, "mode");
    const std::string filter = text_at(description, "filter");

    // The library asserts these rules of the extension.
    const bool index_stride = stride == 2 || stride == 4;
    const bool unfiltered = filter.empty() || filter == "NONE";
    const bool filter_fits = unfiltered || filter == "EXPONENTIAL" || (filter == "QUATERNION" && stride == 8) ||
                             (filter == "OCTAHEDRAL" && (stride == 4 || stride == 8));
    if (!(mode == "ATTRIBUTES" && stride % 4 == 0 && stride > 0 && stride <= 256 && filter_fits) &&
        !(unfiltered && index_stride && (mode == "INDICES" || (mode == "TRIANGLES" && count % 3 == 0)))) {
        malformed("its meshopt mode, filter, stride and count do not go together");
    }
    // No codec shrinks data by more than 64 times, so a larger claim is false, and needs no memory to disprove.
    constexpr std::uint64_t best_ratio = 64;
    budget.spend(std::uint64_t{count} * stride);
    Bytes bytes(static_cast<std::size_t>(std::min<std::uint64_t>(count * stride, best_ratio * stream.size())));
    const auto* encoded = reinterpret_cast<const unsigned char*>(stream.data());
    int (*decoder)(void*, std::size_t, std::size_t, const unsigned char*, std::size_t) = meshopt_decodeVertexBuffer;
    if (mode == "INDICES") {
        decoder = meshopt_decodeIndexSequence;
    } else if (mode == "TRIANGLES") {
        decoder = meshopt_decodeIndexBuffer;
    }
    if (bytes.size() != count * stride || decoder(bytes.data(), count, stride, encoded, stream.size()) != 0) {
        malformed("its meshopt data is damaged, or of a newer codec; compress it again with gltfpack -c or -cc");
    }
    if (filter == "OCTAHEDRAL") {
        meshopt_decodeFilterOct(bytes.data(), count, stride);
    } else if (filter == "QUATERNION") {
        meshopt_decodeFilterQuat(bytes.data(), count, stride);
    } else if (filter == "EXPONENTIAL") {
        meshopt_decodeFilterExp(bytes.data(), count, stride);
    }
    return bytes;
}

}  // namespace likeness::detail
