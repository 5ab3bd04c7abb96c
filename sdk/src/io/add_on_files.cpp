#include "io/add_on_files.hpp"

#include <likeness/core/limits.hpp>
#include <likeness/io/add_on.hpp>

#include "core/support/access.hpp"
#include "core/wardrobe/wardrobe.hpp"
#include "io/gltf/source.hpp"

#include <algorithm>
#include <set>

namespace likeness {
using namespace detail;
namespace fs = std::filesystem;

namespace {

/// One that is not `required` is left out, with a warning, if it cannot be added.
struct AddOnFile {
    fs::path path;
    bool required = false;
    bool beside = false;
};

std::vector<AddOnFile> list_files(const fs::path& body, const LoadOptions& options,
                                  std::vector<std::string>& warnings) {
    std::vector<AddOnFile> files;
    const FileAccess access = FileAccess::of(options, std::nullopt);
    std::set<fs::path> seen{access.identity_of(body)};
    const auto list = [&](const fs::path& path, bool required, bool is_beside) {
        if (seen.insert(access.identity_of(path)).second) {
            files.push_back({path, required, is_beside});
        }
    };
    const auto beside =
        options.add_ons_beside && !body.empty() ? access.models_in(add_ons_beside(body)) : std::nullopt;
    for (const fs::path& path : beside.value_or(std::vector<fs::path>())) {
        list(path, false, true);
    }
    for (const fs::path& path : options.add_ons) {
        const auto found = access.models_in(path);
        if (!found) {
            list(path, true, false);
            continue;
        }
        if (found->empty()) {
            warnings.push_back(cat(shown(path), ": the folder holds no .glb, .gltf or .likeness file to add"));
        }
        for (const fs::path& file : *found) {
            list(file, false, false);
        }
    }
    if (files.size() > limits::add_ons) {
        refuse(ErrorCode::limit_exceeded, "there are ", files.size(), " add-ons; the limit is ", limits::add_ons);
    }
    return files;
}

/// All at once, or else by halves until the one at fault is alone.
void add_sound_ones(std::span<const AddOnFile> files, std::span<const LoadedModel> add_ons, LoadedModel& dressed) {
    if (Result<LoadedModel> whole = add_to(dressed, add_ons)) {
        dressed = std::move(*whole);
    } else if (files.size() > 1) {
        const std::size_t half = files.size() / 2;
        add_sound_ones(files.first(half), add_ons.first(half), dressed);
        add_sound_ones(files.subspan(half), add_ons.subspan(half), dressed);
    } else if (files[0].required) {
        require(within(shown(files[0].path), std::move(whole)));
    } else {
        dressed.warnings.push_back(cat(shown(files[0].path), ": ", whole.error().message, add_on_left_out));
    }
}

}  // namespace

fs::path detail::add_ons_beside(fs::path model) {
    return model.replace_extension(".add-ons");
}

std::vector<fs::path> detail::find_add_ons(const fs::path& folder) {
    return FileAccess().models_in(folder).value_or(std::vector<fs::path>());
}

LoadedModel detail::add_files(LoadedModel body, const fs::path& path, const LoadOptions& options) {
    std::vector<AddOnFile> files;
    std::vector<LoadedModel> add_ons;
    std::vector<fs::path> read;
    for (const AddOnFile& file : list_files(path, options, body.warnings)) {
        Result<LoadedModel> add_on = guarded([&] {
            if (file.beside) {
                FileAccess::of(options, path.parent_path()).check_reach(file.path);
            }
            return require(load_add_on(file.path, {.allow_outside_files = options.allow_outside_files,
                                                   .files = options.files,
                                                   .compact = options.compact}));
        });
        read.insert(read.end(), {file.path, fs::path(file.path).replace_extension(".controls.json")});
        if (!add_on && !file.required) {
            body.warnings.push_back(cat(add_on.error().message, add_on_left_out));
            continue;
        }
        files.push_back(file);
        add_ons.push_back(require(std::move(add_on)));
    }
    if (!files.empty()) {
        add_sound_ones(files, add_ons, body);
    }
    if (body.source && !body.source->add_ons.empty()) {
        auto source = std::make_shared<GltfSource>(*body.source);
        source->named_files.insert(source->named_files.end(), read.begin(), read.end());
        body.source = std::move(source);
    }
    return body;
}

Result<LoadedModel> add_to(const LoadedModel& body, std::span<const LoadedModel> add_ons) {
    return guarded([&] {
        if (add_ons.empty()) {
            return body;
        }
        auto source = std::make_shared<GltfSource>();
        if (body.source && !body.source->add_ons.empty()) {
            *source = *body.source;
        } else if (body.source) {
            source->body = body.source;
            source->named_files = body.source->named_files;
        }
        const auto& earlier = Access::storage(body.model).wardrobe;
        source->add_ons.resize(earlier ? earlier->add_ons.size() : 0);
        std::vector<AddOn> models;
        std::vector<std::string> warnings = body.warnings;
        for (const LoadedModel& add_on : add_ons) {
            models.push_back({add_on.model});
            source->add_ons.push_back(Access::storage(add_on.model).wardrobe ? nullptr : add_on.source);
            if (add_on.source) {
                std::ranges::copy(add_on.source->named_files, std::back_inserter(source->named_files));
            }
            for (const std::string& warning : add_on.warnings) {
                warnings.push_back(cat(printable(Access::storage(add_on.model).name), ": ", warning));
            }
        }
        Model model = require(body.model.with(models, &warnings));
        return LoadedModel{std::move(model), std::move(warnings), std::move(source)};
    });
}

}  // namespace likeness
