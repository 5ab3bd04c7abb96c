#include "c/calls.hpp"

namespace likeness::detail::c {

std::vector<std::string> texts_in(const char* const* texts, std::size_t count, std::string_view argument) {
    std::vector<std::string> copies;
    for (const char* text : array_in(texts, count, argument)) {
        copies.emplace_back(text_in(text, cat(argument, '[', copies.size(), ']')));
    }
    return copies;
}

std::uint32_t below(std::size_t count, std::uint32_t value, std::string_view argument) {
    if (value >= count) {
        refuse_argument(argument, "is ", value == LIKENESS_NONE ? "none (-1)" : cat(value),
                        count == 0 ? ", but there are none" : cat(", but must be from 0 to ", count - 1));
    }
    return value;
}

void check_struct_size(std::uint32_t size, std::size_t least, std::string_view argument) {
    // More is surely a struct that was never set.
    constexpr std::size_t most = 1024;
    if (size < least || size > most) {
        refuse_argument(argument, "has a `size` of ", size, "; set it to the struct's sizeof, which is ", least);
    }
}

void check_later_members(const void* given, std::uint32_t size, std::size_t known, std::string_view argument) {
    const auto later = bytes_in(given, size, argument).subspan(known);
    if (std::ranges::any_of(later, [](std::byte byte) { return byte != std::byte{0}; })) {
        refuse(ErrorCode::unsupported, '`', argument, "` sets a member that needs a newer library than this, ",
               likeness_version());
    }
}

std::string as_lines(std::span<const std::string> lines) {
    std::string text;
    for (const std::string& line : lines) {
        text += printable(line) + '\n';
    }
    return text;
}

Layout layout_in(const likeness_vertex_layout* layout) {
    const likeness_vertex_layout& given = struct_in(layout, "layout");
    return {{given.stride, given.position, given.normal, given.tangent, given.uv, given.color},
            static_cast<NormalMode>(below(LIKENESS_NORMALS_RECOMPUTED + 1, given.normal_mode, "normal_mode"))};
}

void read_samples(const likeness_clip_sample* samples, std::size_t count, std::vector<ClipSample>& kept) {
    kept.clear();
    if (array_in(samples, count, "samples").empty()) {
        return;
    }
    // The caller's header sets the stride.
    const std::size_t stride = struct_in(samples, "samples").size;
    for (std::size_t i = 0; i < count; ++i) {
        const auto* at = reinterpret_cast<const std::byte*>(samples) + i * stride;
        const auto& sample = struct_in(reinterpret_cast<const likeness_clip_sample*>(at), "samples");
        kept.push_back({&contents_of(sample.clip, "clip"), sample.time, sample.weight});
    }
}

}  // namespace likeness::detail::c
