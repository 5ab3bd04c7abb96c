#include <likeness/io/export.hpp>

#include "c/calls.hpp"
#include "preset/files/files.hpp"

using namespace likeness;
using namespace likeness::detail;
using namespace likeness::detail::c;

static_assert(LIKENESS_PROFILE_CROWD == static_cast<int>(FinishProfile::crowd) &&
              LIKENESS_RIG_UNREAL == static_cast<int>(RigNames::unreal) &&
              LIKENESS_FORMAT_VRM == static_cast<int>(ExportFormat::vrm) && LIKENESS_NONE == no_ceiling);

namespace {

/// The result points into `clips`.
FinishOptions finish_options_in(const likeness_finish_options* options, std::vector<Clip>& clips) {
    const likeness_finish_options given = options_in(options);
    FinishOptions made =
        finish_options(static_cast<FinishProfile>(below(LIKENESS_PROFILE_CROWD + 1, given.profile, "profile")));
    const auto unless_zero = [](std::uint32_t value, std::uint32_t otherwise) {
        return value == 0 ? otherwise : value;
    };
    made.triangles = unless_zero(given.triangles, made.triangles);
    made.draws = unless_zero(given.draws, made.draws);
    made.joints = unless_zero(given.joints, made.joints);
    made.texture_size = unless_zero(given.texture_size, made.texture_size);
    if (below(LIKENESS_FACE_NONE + 1, given.face, "face") != 0) {
        made.face = {.arkit = (given.face & LIKENESS_FACE_ARKIT) != 0,
                     .visemes = (given.face & LIKENESS_FACE_VISEMES) != 0,
                     .blinks = (given.face & LIKENESS_FACE_BLINKS) != 0};
    }
    made.rig = static_cast<RigNames>(below(LIKENESS_RIG_UNREAL + 1, given.rig, "rig"));
    made.t_pose = given.t_pose != 0;
    made.encode_images = given.raw_images == 0;
    made.keep = texts_in(given.keep, given.keep_count, "keep");
    for (const likeness_clip* clip : array_in(given.clips, given.clip_count, "clips")) {
        clips.push_back(contents_of(clip, cat("clips[", clips.size(), ']')));
    }
    made.clips = clips;
    return made;
}

std::vector<MetaValue> meta_in(const char* const* meta, std::size_t count) {
    std::vector<MetaValue> values;
    for (const std::string& entry : texts_in(meta, count, "meta")) {
        const std::size_t equals = entry.find('=');
        if (equals == std::string::npos) {
            refuse_argument("meta", "has ", quote(entry), ", which is not KEY=VALUE");
        }
        values.push_back({entry.substr(0, equals), entry.substr(equals + 1)});
    }
    return values;
}

}  // namespace

likeness_error* likeness_finish(const likeness_look* look, const likeness_finish_options* options,
                                likeness_model** finished) {
    return create(finished, "finished", [&] {
        const LookContents& held = contents_of(look, "look");
        std::vector<Clip> clips;
        Finished made =
            require(finish(with_images(held.model).model, held.appearance, finish_options_in(options, clips)));
        return share({require(Model::create(std::move(made.data))), std::move(made.warnings)},
                     std::move(made.pixels));
    });
}

likeness_error* likeness_export(const likeness_look* look, const likeness_finish_options* options, uint32_t format,
                                const char* const* meta, size_t meta_count, likeness_buffer** bytes,
                                likeness_buffer** warnings) {
    return call([&] {
        Output warnings_output(warnings);
        Output bytes_output(&required(bytes, "bytes"));
        const LookContents& held = contents_of(look, "look");
        std::vector<Clip> clips;
        ExportOptions exporting{
            .finish = finish_options_in(options, clips),
            .format = static_cast<ExportFormat>(below(LIKENESS_FORMAT_VRM + 1, format, "format")),
            .meta = meta_in(meta, meta_count)};
        exporting.finish.encode_images = true;
        const Exported exported = require(export_character(with_images(held.model), held.appearance, exporting));
        bytes_output.prepare(std::string(as_text(exported.bytes)));
        warnings_output.prepare(as_lines(exported.warnings));
        bytes_output.give();
        warnings_output.give();
    });
}
