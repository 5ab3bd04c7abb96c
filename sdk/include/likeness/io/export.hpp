#pragma once

#include <likeness/io/finish.hpp>
#include <likeness/io/model_file.hpp>

// A finished character as a file (docs/export.md).
namespace likeness {

enum class ExportFormat : std::uint8_t {
    glb,
    vrm,  ///< VRM 1.0. It needs a humanoid, and is always in a T-pose.
};

/// One of the keys of VRM 1.0's meta, such as "name", "authors" or "commercialUsage", with its value as text.
struct MetaValue {
    std::string key;
    std::string value;
};

struct ExportOptions {
    FinishOptions finish;
    ExportFormat format = ExportFormat::glb;
    /// They win over what the source states. A key that takes a list may be given more than once.
    std::vector<MetaValue> meta;
};

/// Plain data.
struct Exported {
    std::vector<std::byte> bytes;
    FinishCounts counts;
    std::vector<std::string> warnings;  ///< What could not be kept, and what the model's licence forbids.
};

/// finish(), written with the source's copyright and, to a VRM, a VRM's licence, expressions, MToon settings and
/// spring bones. `appearance` is one of the model. Safe from many threads, and on untrusted models.
[[nodiscard]] Result<Exported> export_character(const LoadedModel& loaded, const Appearance& appearance,
                                                const ExportOptions& options = {});

}  // namespace likeness
