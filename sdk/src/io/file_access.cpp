#include "io/file_access.hpp"

#include "core/support/refusal.hpp"

#include <algorithm>
#include <iterator>

namespace likeness::detail {
namespace fs = std::filesystem;

namespace {

constexpr std::array<std::string_view, 4> model_extensions{".glb", ".gltf", ".vrm", ".likeness"};

std::string name_for_host(const fs::path& path) {
    const std::string name = to_utf8(path.lexically_normal().generic_string<fs::path::value_type>());
    return name.substr(0, name.size() - (name.ends_with('/') ? 1 : 0));
}

template <class Call>
auto ask_host(const fs::path& path, Call call) {
    try {
        return call(name_for_host(path));
    } catch (const std::exception& failure) {
        refuse(ErrorCode::io, shown(path), ": the host cannot read it: ", printable(failure.what()));
    }
}

std::optional<Bytes> read_from_host(const FileReader& host, const fs::path& path, std::size_t limit) {
    std::optional<Bytes> bytes = ask_host(path, host.read);
    if (bytes && bytes->size() > limit) {
        refuse(ErrorCode::limit_exceeded, shown(path), ": it is larger than the limit of ", limit >> 20U, " MiB");
    }
    return bytes;
}

bool is_named_within(const fs::path& path, const fs::path& folder) {
    const fs::path below = path.lexically_normal().lexically_relative((folder / ".").lexically_normal());
    return !below.empty() && *below.begin() != "..";
}

}  // namespace

FileAccess FileAccess::of(const LoadOptions& options, std::optional<fs::path> folder) {
    return {std::move(folder), options.allow_outside_files, options.files.read ? &options.files : nullptr};
}

void FileAccess::check_reach(const fs::path& path) const {
    // Another drive or server is ruled out by name, since Windows logs in to a server to look at a path there.
    if (!allow_outside && !(folder && path.root_name() == folder->root_name() &&
                            (host != nullptr ? is_named_within(path, *folder) : lies_within(path, *folder)))) {
        refuse(ErrorCode::io, shown(path),
               " lies outside the model's folder; move it there, or if you trust the "
               "model, allow outside files (--allow-outside-files)");
    }
}

Bytes FileAccess::read(const fs::path& path, std::size_t limit) const {
    if (host == nullptr) {
        return require(read_file(path, limit));
    }
    std::optional<Bytes> bytes = read_from_host(*host, path, limit);
    if (!bytes) {
        refuse(ErrorCode::io, shown(path), ": the host has no such file");
    }
    return std::move(*bytes);
}

std::optional<Bytes> FileAccess::read_if_there(const fs::path& path, std::size_t limit) const {
    check_reach(path);
    if (host != nullptr) {
        return read_from_host(*host, path, limit);
    }
    return is_plain_file(path) ? std::optional(read(path, limit)) : std::nullopt;
}

std::optional<std::vector<fs::path>> FileAccess::models_in(const fs::path& path) const {
    std::vector<fs::path> files;
    if (host == nullptr) {
        if (!is_folder(path)) {
            return std::nullopt;
        }
        for (const std::string_view extension : model_extensions) {
            std::ranges::move(find_files(path, extension), std::back_inserter(files));
        }
    } else {
        const std::vector<std::string> names = host->list ? ask_host(path, host->list) : std::vector<std::string>();
        if (names.empty()) {
            return std::nullopt;
        }
        std::ranges::transform(names, std::back_inserter(files), path_from_utf8);
        std::erase_if(files, [](const fs::path& file) {
            return std::ranges::count(model_extensions, lowercase(to_utf8(file.extension()))) == 0 ||
                   std::any_of(file.begin(), file.end(), is_side_file);
        });
    }
    std::ranges::sort(files);
    return files;
}

fs::path FileAccess::identity_of(const fs::path& path) const {
    return host != nullptr ? path.lexically_normal() : resolved(path);
}

}  // namespace likeness::detail
