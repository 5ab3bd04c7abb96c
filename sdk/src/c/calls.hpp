#pragma once

#include "c/handles.hpp"

#include <algorithm>
#include <cstring>

// What every call does: check its arguments, stop exceptions, and hand over its results.
namespace likeness::detail::c {

/// Never throws: with no memory left, it gives an error that needs none.
[[nodiscard]] likeness_error* current_error() noexcept;

template <class Work>
[[nodiscard]] likeness_error* call(Work work) noexcept {
    try {
        work();
        return nullptr;
    } catch (...) {
        return current_error();
    }
}

template <class... Parts>
[[noreturn]] void refuse_argument(std::string_view argument, const Parts&... parts) {
    refuse(ErrorCode::invalid_argument, '`', argument, "` ", parts...);
}

template <class T>
[[nodiscard]] T& required(T* pointer, std::string_view argument) {
    if (pointer == nullptr) {
        refuse_argument(argument, "is NULL");
    }
    return *pointer;
}

[[nodiscard]] inline std::string_view text_in(const char* text, std::string_view argument) {
    return &required(text, argument);
}

template <class T>
[[nodiscard]] std::span<T> array_in(T* first, std::size_t count, std::string_view argument) {
    if (count > PTRDIFF_MAX / sizeof(T)) {  // NOLINT(bugprone-sizeof-expression): T may be a handle
        refuse_argument(argument, "cannot be ", count, " long; was a negative number passed?");
    }
    return count == 0 ? std::span<T>() : std::span<T>(&required(first, argument), count);
}

[[nodiscard]] inline std::span<const std::byte> bytes_in(const void* first, std::size_t size,
                                                         std::string_view argument) {
    return array_in(static_cast<const std::byte*>(first), size, argument);
}

[[nodiscard]] inline std::span<std::byte> bytes_in(void* first, std::size_t size, std::string_view argument) {
    return array_in(static_cast<std::byte*>(first), size, argument);
}

[[nodiscard]] std::vector<std::string> texts_in(const char* const* texts, std::size_t count,
                                                std::string_view argument);

/// An index or an enumerator, which must be below `count`.
std::uint32_t below(std::size_t count, std::uint32_t value, std::string_view argument);

template <class Items>
[[nodiscard]] const auto& item_at(const Items& items, std::uint32_t index, std::string_view argument) {
    return items[below(items.size(), index, argument)];
}

/// Refuses a size that no release has had. A struct that grows must go on passing its first size as `least`.
void check_struct_size(std::uint32_t size, std::size_t least, std::string_view argument);
/// Refuses a struct from a later header, if it sets a member that this library does not know.
void check_later_members(const void* given, std::uint32_t size, std::size_t known, std::string_view argument);

template <class Struct>
[[nodiscard]] const Struct& struct_in(const Struct* given, std::string_view argument) {
    check_struct_size(required(given, argument).size, sizeof(Struct), argument);
    check_later_members(given, given->size, sizeof(Struct), argument);
    return *given;
}

template <class Struct>
[[nodiscard]] Struct options_in(const Struct* given, const Struct& defaults = {}) {
    return given == nullptr ? defaults : struct_in(given, "options");
}

/// Fills the caller's struct from `make()`. Members that this library does not know become zero.
template <class Struct, class Make>
[[nodiscard]] likeness_error* describe(Struct* info, std::string_view argument, Make make) noexcept {
    return call([&] {
        const std::uint32_t size = required(info, argument).size;
        check_struct_size(size, sizeof(Struct), argument);
        const Struct made = make();
        std::memset(info, 0, size);
        *info = made;
        info->size = size;
    });
}

/// Where a new handle goes. It is null until give(), which cannot fail, so a call gives all of its handles or none.
template <class Opaque>
class Output {
public:
    explicit Output(Opaque** place) : place_(place) {
        if (place_ != nullptr) {
            *place_ = nullptr;
        }
    }

    void prepare(typename Kind<Opaque>::Contents contents) {
        if (place_ != nullptr) {
            box_ = std::make_unique<Box<Opaque>>(std::move(contents));
        }
    }

    void give() noexcept {
        if (place_ != nullptr) {
            *place_ = reinterpret_cast<Opaque*>(static_cast<Handle*>(box_.release()));
        }
    }

private:
    Opaque** place_;
    std::unique_ptr<Box<Opaque>> box_;
};

/// A call that makes one handle, from `make()`.
template <class Opaque, class Make>
[[nodiscard]] likeness_error* create(Opaque** place, std::string_view argument, Make make) noexcept {
    return call([&] {
        Output output(&required(place, argument));
        output.prepare(make());
        output.give();
    });
}

/// Each with a line feed.
[[nodiscard]] std::string as_lines(std::span<const std::string> lines);

/// Null if there are none.
template <class Number, class Items>
[[nodiscard]] const Number* numbers_in(const Items& items) {
    return items.empty() ? nullptr : reinterpret_cast<const Number*>(items.data());
}

/// The counts of a Model are all within 32 bits.
template <class Items>
[[nodiscard]] std::uint32_t count_of(const Items& items) {
    return static_cast<std::uint32_t>(items.size());
}

/// Vectors and matrices, into an array of floats.
template <class Floats>
void copy_floats(const Floats& from, float* to) {
    std::memcpy(to, &from, sizeof(from));
}

struct Layout {
    VertexLayout vertex;
    NormalMode normals;
};
[[nodiscard]] Layout layout_in(const likeness_vertex_layout* layout);

/// Refills `kept`, which allocates only when it grows.
void read_samples(const likeness_clip_sample* samples, std::size_t count, std::vector<ClipSample>& kept);

}  // namespace likeness::detail::c
