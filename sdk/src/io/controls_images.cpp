#include "io/controls_images.hpp"

#include <likeness/core/limits.hpp>

#include "core/model/model_storage.hpp"
#include "io/image_probe.hpp"

#include <algorithm>

namespace likeness::detail {

std::vector<std::filesystem::path> read_controls_images(const Controls& controls, const FileAccess& access,
                                                        ImportedModel& imported) {
    const std::vector<std::string> present = names_of(imported.data.images);
    NameSet known(present.begin(), present.end());
    std::vector<std::filesystem::path> files;
    DecodeBudget budget;
    for (const std::string& name : images_named_by(controls)) {
        if (!known.insert(name).second) {
            continue;
        }
        const auto read = [&] {
            if (!access.folder) {
                refuse(ErrorCode::unsupported, "the model has no image of that name; embed it");
            }
            std::string relative = name;
            std::ranges::replace(relative, '\\', '/');
            const std::filesystem::path& path = files.emplace_back(*access.folder / path_from_utf8(relative));
            std::optional<Bytes> bytes = access.read_if_there(path, limits::model_file_bytes);
            if (!bytes) {
                refuse(ErrorCode::io, "there is no file ", shown(path), "; keep it beside the controls");
            }
            budget.spend(bytes->size());
            require(probe_image(*bytes));
            return std::move(*bytes);
        };
        Result<Bytes> bytes = within(cat("controls: image ", quote(name)), guarded(read));
        if (!bytes && bytes.error().code == ErrorCode::limit_exceeded) {
            throw Refusal(bytes.error());
        }
        if (!bytes) {
            imported.warnings.push_back(bytes.error().message + " (the model is shown without it)");
        }
        imported.data.images.push_back({name, std::move(bytes).value_or(Bytes{})});
    }
    return files;
}

}  // namespace likeness::detail
