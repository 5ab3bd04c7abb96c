#include "io/makehuman/library.hpp"

#include "core/names/words.hpp"
#include "core/support/refusal.hpp"
#include "preset/files/files.hpp"

#include <algorithm>
#include <set>

namespace likeness::detail::makehuman {
namespace fs = std::filesystem;

namespace {

fs::path file_below(const fs::path& folder, std::string_view relative) {
    const fs::path found = find_ignoring_case(folder, relative);
    return is_plain_file(found) ? found : fs::path();
}

/// In lower case, from the file's own folder up to `root`. None if the file is not below that.
std::vector<std::string> folders_above(const fs::path& file, const fs::path& root) {
    std::vector<std::string> names;
    for (fs::path folder = file.parent_path(); folder.has_relative_path(); folder = folder.parent_path()) {
        names.push_back(lowercase(to_utf8(folder.filename())));
        if (folder == root) {
            return names;
        }
    }
    return root.empty() ? names : std::vector<std::string>();
}

}  // namespace

Library::Library(std::span<const fs::path> folders) {
    for (const fs::path& named : folders) {
        if (!is_folder(named)) {
            refuse(ErrorCode::io, shown(named), ": there is no such folder");
        }
        const fs::path folder = resolved(named);
        searched_.push_back(folder);
        for (const char* below : {"", "data", "makehuman/data", "v1py3/data", "mpfb/data", "src/mpfb/data"}) {
            const fs::path root = find_ignoring_case(folder, below);
            if (!is_folder(root)) {
                continue;
            }
            roots_.push_back(root);
            // MPFB has the base mesh too, but not the rest.
            if (!file_below(root, "3dobjs/base.obj").empty() &&
                (data_.empty() || file_below(data_, "rigs/default.mhskel").empty())) {
                data_ = root;
            }
        }
    }
    if (data_.empty()) {
        refuse(ErrorCode::io, shown(folders.front()), ": it has no 3dobjs/base.obj; name MakeHuman's data folder");
    }
    // A checkout has tools with items of their own, so only its data folder is searched.
    for (fs::path& folder : searched_) {
        folder = data_ == folder / "makehuman" / "data" ? data_ : folder;
    }
    std::ranges::stable_partition(roots_, [&](const fs::path& root) { return root == data_; });
}

fs::path Library::find(std::string_view relative) const {
    for (const fs::path& root : roots_) {
        if (fs::path found = file_below(root, relative); !found.empty()) {
            return found;
        }
    }
    return {};
}

fs::path Library::resolve(std::string_view name, const fs::path& file) const {
    const std::vector<std::string_view> steps = split(name, "/\\");
    if (steps.empty()) {
        return {};
    }
    fs::path found = file_below(file.parent_path(), name);
    // A pack that is meant to be copied over the data folder may hold the rest of an item.
    for (const fs::path& root : roots_) {
        if (found.empty() && lies_within(file, root)) {
            const fs::path own = resolved(file).parent_path().lexically_relative(resolved(root));
            found = find(cat(to_utf8(own), '/', name));
        }
    }
    // Paths start at the data folder, at the one above it, or on their author's disk.
    for (std::size_t first = 0; first < steps.size() && found.empty(); ++first) {
        const std::string_view rest = name.substr(static_cast<std::size_t>(steps[first].data() - name.data()));
        found = first + 1 == steps.size() ? file_below(file.parent_path(), rest) : found;
        found = found.empty() ? find(rest) : found;
    }
    return found;
}

std::vector<fs::path> Library::list(std::string_view folder, std::string_view extension) const {
    std::vector<fs::path> files;
    std::set<fs::path> seen;
    for (const fs::path& root : searched_) {
        for (const fs::path& file : find_files(root, extension)) {
            if ((folder.empty() || std::ranges::count(folders_above(file, root), folder) > 0) &&
                seen.insert(file).second) {
                files.push_back(file);
            }
        }
    }
    return files;
}

std::string Library::kind_of(const fs::path& item) const {
    const fs::path file = resolved(resolved(item.has_parent_path() ? item.parent_path() : ".") / item.filename());
    // Each item has a folder of its own, which may have any name, so that one counts last.
    std::vector<std::string> names = folders_above(file, {});
    names.resize(2);
    std::vector<std::string> candidates{names[1]};
    for (const fs::path& root : searched_) {
        const std::vector<std::string> above = folders_above(file, root);
        candidates.insert(candidates.end(), above.begin() + (above.empty() ? 0 : 1), above.end());
    }
    candidates.push_back(names[0]);
    const auto kind = std::ranges::find_if(candidates, [](const std::string& name) {
        return is_listed("clothes hair eyebrows eyelashes eyes teeth tongue proxymeshes genitals 3dobjs", name);
    });
    return kind == candidates.end() ? "" : *kind;
}

}  // namespace likeness::detail::makehuman
