#include <likeness/core/limits.hpp>
#include <likeness/io/add_on.hpp>
#include <likeness/preset/controls_file.hpp>

#include "core/layers/layer_rules.hpp"
#include "core/model/model_storage.hpp"
#include "core/support/name_map.hpp"
#include "io/add_on_files.hpp"
#include "io/controls_images.hpp"
#include "io/gltf/import.hpp"
#include "io/gltf/vrm.hpp"
#include "io/packed/packed.hpp"
#include "io/source_facts.hpp"

namespace likeness {
using namespace detail;
namespace fs = std::filesystem;

namespace {

/// A misspelt name in a controls entry makes a macro that does nothing, so say so.
void warn_of_idle_macros(const Model& model, std::vector<std::string>& warnings) {
    NameSet inputs;
    for (const DrivenTarget& driven : model.controls().driven) {
        for (const DriverCurve& curve : driven.by) {
            inputs.insert(curve.parameter);
        }
    }
    for (const TextureLayer& layer : model.controls().layers) {
        std::ranges::move(inputs_of(layer), std::inserter(inputs, inputs.end()));
    }
    for (const AppearanceParameter& parameter : model.default_appearance().shapes().parameters()) {
        if (parameter.positive.empty() && !inputs.contains(parameter.name)) {
            warnings.push_back(cat("controls: parameter ", quote(parameter.name),
                                   " has no targets and drives none; check its spelling"));
        }
    }
}

void warn_of_stray_picks(const Model& model, std::vector<std::string>& warnings) {
    for (const QuickPick& pick : model.controls().picks) {
        for (const PickValue& entry : pick.values) {
            const AppearanceParameter* slider = model.default_appearance().shapes().find(entry.name);
            if (slider == nullptr || slider->name != entry.name || slider->group != pick.group) {
                warnings.push_back(cat("controls: pick ", quote(pick.name), " sets ", quote(entry.name),
                                       ", which is no slider of the group ", quote(pick.group)));
            }
        }
    }
}

ImportedModel import_bytes(Bytes bytes, std::string_view name, const FileAccess& access) {
    return at_place(name, [&] {
        return as_text(bytes).starts_with(packed_magic) ? unpack_model(bytes)
                                                        : import_gltf(std::move(bytes), access);
    });
}

ImportedModel import_file(const fs::path& path, const FileAccess& access) {
    if (const auto packed =
            access.host != nullptr ? std::nullopt : stream_file(path, packed_magic, limits::model_file_bytes)) {
        return at_place(shown(path), [&] { return unpack_model(*packed); });
    }
    return import_bytes(access.read(path, limits::model_file_bytes), shown(path), access);
}

struct ModelRole {
    std::string name;
    bool is_add_on = false;
    bool compact = false;
};

struct ControlsFile {
    fs::path path;  // Empty if there is none.
    Bytes bytes;
};

/// `model` is empty if it has no place.
ControlsFile find_controls(fs::path model, const LoadOptions& options, const FileAccess& access) {
    if (!options.controls.empty()) {
        return {options.controls, access.read(options.controls, limits::text_file_bytes)};
    }
    const std::string place = shown(model);
    if (model.empty() ||
        (access.host == nullptr && !is_plain_file(fs::path(model).replace_extension(".controls.json")))) {
        return {};
    }
    model.replace_extension(".controls.json");
    std::optional<Bytes> bytes =
        at_place(place, [&] { return access.read_if_there(model, limits::text_file_bytes); });
    return bytes ? ControlsFile{std::move(model), std::move(*bytes)} : ControlsFile{};
}

LoadedModel open_model(ImportedModel imported, std::string_view name, const FileAccess& access,
                       const ControlsFile& controls, const ModelRole& role) {
    const fs::path& controls_path = controls.path;
    std::vector<fs::path> images;
    if (!controls_path.empty()) {
        Controls own = require(parse_controls(as_text(controls.bytes), shown(controls_path)));
        images = read_controls_images(own, access.in(controls_path.parent_path()), imported);
        imported.data.controls = merge_controls(imported.data.controls, std::move(own));
    }
    std::ranges::move(read_controls_images(imported.data.controls, access, imported), std::back_inserter(images));
    if (imported.source) {
        std::ranges::move(images, std::back_inserter(imported.source->named_files));
        const std::vector<VrmExpression> expressions = vrm_expressions(*imported.source);
        mark_bound_sliders(expressions, imported.data);
        add_vrm_aliases(expressions, imported.data);
    }
    imported.data.controls.add_on = imported.data.controls.add_on || role.is_add_on;
    auto model = make_storage(std::move(imported.data), role.compact, imported.originals)
                     .and_then([&](std::shared_ptr<ModelStorage> storage) {
                         storage->name = role.name;
                         storage->added = std::move(imported.added);
                         return finish_model(std::move(storage), controls_path.empty()
                                                                     ? "controls"
                                                                     : cat("controls with ", shown(controls_path)));
                     });
    if (!model) {
        const ErrorCode code = model.error().code;
        refuse(code == ErrorCode::invalid_argument ? ErrorCode::malformed : code, name, ": ",
               model.error().message);
    }
    if (imported.source || !controls_path.empty()) {
        warn_of_idle_macros(*model, imported.warnings);
        warn_of_stray_picks(*model, imported.warnings);
    }
    return {std::move(*model), std::move(imported.warnings), role.compact ? nullptr : std::move(imported.source)};
}

LoadedModel open_file(const fs::path& path, const LoadOptions& options, bool is_add_on) {
    const FileAccess access = FileAccess::of(options, path.parent_path());
    ImportedModel imported = import_file(path, access);
    return open_model(std::move(imported), shown(path), access, find_controls(path, options, access),
                      {to_utf8(path.stem()), is_add_on, options.compact});
}

}  // namespace

Result<LoadedModel> load_model(const fs::path& path, const LoadOptions& options) {
    return guarded([&] { return add_files(open_file(path, options, false), path, options); });
}

Result<LoadedModel> load_add_on(const fs::path& path, const LoadOptions& options) {
    return guarded([&] { return open_file(path, options, true); });
}

Result<LoadedModel> parse_model(std::vector<std::byte> bytes, std::string_view name, const LoadOptions& options) {
    return guarded([&] {
        const fs::path path = options.files.read ? path_from_utf8(name) : fs::path();
        const FileAccess access =
            FileAccess::of(options, path.empty() ? std::nullopt : std::optional(path.parent_path()));
        ImportedModel imported = import_bytes(std::move(bytes), name, access);
        return add_files(open_model(std::move(imported), name, access, find_controls(path, options, access),
                                    {.compact = options.compact}),
                         path, options);
    });
}

std::vector<std::string> unheld_by_model(const LoadedModel& loaded) {
    if (!is_vrm(loaded)) {
        return {};
    }
    return {
        "the result has the VRM's targets, but not its expressions, spring bones, MToon settings or licence; "
        "keep the VRM too"};
}

std::span<const fs::path> detail::named_files(const LoadedModel& loaded) {
    return loaded.source ? loaded.source->named_files : std::span<const fs::path>{};
}

const GltfSource* detail::gltf_of(const LoadedModel& loaded) {
    return loaded.source && !loaded.source->add_ons.empty() ? loaded.source->body.get() : loaded.source.get();
}

bool detail::has_vrm_face_motion(const LoadedModel& loaded) {
    const auto has = [&](std::string_view key) {
        return !member(member(gltf_of(loaded)->json, "extensions/VRMC_vrm_animation"), key).empty();
    };
    return gltf_of(loaded) != nullptr &&
           (has("expressions/preset") || has("expressions/custom") || has("lookAt/node"));
}

bool detail::is_vrm(const LoadedModel& loaded) {
    return gltf_of(loaded) != nullptr && has_vrm_data(gltf_of(loaded)->json);
}

Result<void> save_file(const fs::path& path, std::span<const std::byte> bytes) {
    return replace_file(path, bytes);
}

}  // namespace likeness
