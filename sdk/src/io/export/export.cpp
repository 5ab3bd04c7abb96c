#include <likeness/core/motion.hpp>

#include "core/humanoid/bones.hpp"
#include "core/model/model_storage.hpp"
#include "core/pose/transform.hpp"
#include "core/support/access.hpp"
#include "io/export/vrm_parts.hpp"
#include "io/gltf/vrm.hpp"
#include "io/source_facts.hpp"
#include "io/write/write_parts.hpp"

#include <set>

namespace likeness {
using namespace detail;

namespace detail::finishing {

glm::vec3 VrmJob::within_joint(std::uint32_t joint, const glm::vec3& point) const {
    return shaped.shape.bind_pose.inverse_binds[0][joint] * glm::vec4(point, 1);
}

std::uint32_t VrmJob::add_node(const std::string& name, std::uint32_t joint, const glm::vec3& point) {
    NameMap<std::size_t> taken;
    for (const Node& node : data.nodes) {
        taken.emplace(node.name, 1);
    }
    data.nodes.push_back({claim_unique_name(name, taken), joint, compose({within_joint(joint, point)})});
    return static_cast<std::uint32_t>(data.nodes.size() - 1);
}

namespace {

/// VRM asks for hands and feet, so a rig with none gets nodes at the ends of its limbs.
Json write_humanoid(VrmJob& job) {
    using enum HumanBone;
    HumanoidMap& bones = *job.data.humanoid;
    const auto place = [&](HumanBone bone) { return origin_of(job.shaped.shape.bind_pose.world[*bones[bone]]); };
    for (const Side which : both_sides) {
        const SideBones side = bones_of(which);
        for (const auto& [upper, lower, end] : {std::array{side.upper_arm, side.lower_arm, side.hand},
                                                std::array{side.upper_leg, side.lower_leg, side.foot}}) {
            if (!bones[end]) {
                bones[end] = job.add_node(std::string(name_of(end)), *bones[lower],
                                          place(lower) + 0.8F * (place(lower) - place(upper)));
            }
        }
    }
    // And it allows some bones only below others.
    if (!bones[chest]) {
        std::swap(bones[chest], bones[upper_chest]);
    }
    if (!bones[spine]) {
        bones[spine] = std::exchange(bones[chest], std::exchange(bones[upper_chest], std::nullopt));
    }
    for (const HumanBone bone : all_human_bones) {
        if (const auto next = next_bone(bone); next && !bones[bone]) {
            bones[*next].reset();
        }
    }
    Json entries;
    for (const HumanBone bone : all_human_bones) {
        if (bones[bone]) {
            entries[std::string(name_of(bone))]["node"] = *bones[bone];
        } else if (bone == spine || bone == head) {
            refuse(ErrorCode::unsupported, "a VRM needs a ", name_of(bone),
                   R"( bone; name its joint under "humanoid" in NAME.controls.json beside it)");
        }
    }
    return {{"humanBones", std::move(entries)}};
}

bool hides_in_first_person(const Json& source_json) {
    return std::ranges::any_of(
        std::array{"extensions/VRM/firstPerson/meshAnnotations", "extensions/VRMC_vrm/firstPerson/meshAnnotations"},
        [&](const char* path) {
            return std::ranges::any_of(member(source_json, path), [](const Json& entry) {
                return (text_at(entry, "type") + text_at(entry, "firstPersonFlag")).ends_with("Only");
            });
        });
}

void add_file_notices(const GltfSource* file, std::set<std::string>& copyrights,
                      std::set<std::string>& extensions) {
    if (file == nullptr) {
        return;
    }
    copyrights.insert(text_at(file->json, "asset/copyright"));
    for_each_extension(member(file->json, "materials"), [&](const std::string& name, const Json& /*content*/) {
        constexpr auto held = std::to_array<std::string_view>(
            {"KHR_texture_transform", "KHR_materials_unlit", "KHR_materials_emissive_strength",
             "KHR_materials_transmission", "KHR_materials_pbrSpecularGlossiness", "VRMC_materials_mtoon"});
        if (std::ranges::count(held, name) == 0) {
            extensions.insert(printable(name));
        }
    });
}

/// Returns the copyright lines of the body and the add-ons.
std::string read_notices(const LoadedModel& loaded, Warnings& warnings) {
    std::set<std::string> copyrights;
    std::set<std::string> extensions;
    add_file_notices(gltf_of(loaded), copyrights, extensions);
    for (std::size_t i = 0; loaded.source && i < loaded.source->add_ons.size(); ++i) {
        add_file_notices(loaded.source->add_ons[i].get(), copyrights, extensions);
    }
    if (!extensions.empty()) {
        warnings.push_back(cat("its materials lose ",
                               quote_list(Warnings(extensions.begin(), extensions.end()), " and "),
                               "; a bake keeps all that a file has"));
    }
    std::string joined;
    for (const std::string& line : copyrights) {
        joined += joined.empty() ? line : "; " + line;
    }
    return joined;
}

FinishOptions options_for(const LoadedModel& loaded, const ExportOptions& options) {
    FinishOptions finish = options.finish;
    finish.encode_images = true;
    if (options.format == ExportFormat::vrm) {
        require(within("a VRM", require_humanoid(loaded.model)));
        finish.t_pose = true;
        if (const GltfSource* source = gltf_of(loaded)) {
            finish.keep = keep_with_expressions(loaded.model, *source, finish);
        }
    }
    return finish;
}

Exported write_export(const LoadedModel& loaded, const Appearance& appearance, const ExportOptions& options) {
    const GltfSource* source = gltf_of(loaded);
    const Json none;
    const Json& source_json = source == nullptr ? none : source->json;
    Json meta = stated_meta(source_json, options.meta);
    const Plan plan = make_plan(loaded.model, appearance, options_for(loaded, options));
    const Shaped shaped = shape_of(plan, appearance);
    Finished finished = follow_plan(plan, appearance, shaped);
    Exported exported{.counts = finished.counts, .warnings = std::move(finished.warnings)};
    if (const std::string copyright = read_notices(loaded, exported.warnings);
        !copyright.empty() && !meta.contains("copyrightInformation")) {
        meta["copyrightInformation"] = copyright;
    }
    if (const std::optional<std::string> warning = licence_warning(source_json)) {
        exported.warnings.push_back(*warning);
    }

    VrmJob job{plan, shaped, source, source_json, finished.data};
    Json extensions = Json::object();
    if (options.format == ExportFormat::vrm) {
        const std::string& name = Access::storage(body_of(loaded.model)).name;
        Json vrm{{"specVersion", "1.0"}, {"meta", complete_meta(meta, name)}, {"humanoid", write_humanoid(job)}};
        vrm["expressions"] = write_expressions(job);
        vrm["lookAt"] = write_look_at(job, member(vrm, "expressions"));
        extensions["VRMC_vrm"] = std::move(vrm);
        if (hides_in_first_person(source_json)) {
            job.lost.emplace_back(
                "its choice of meshes for a first-person view, which now hides what is on the head");
        }
        if (Json springs = write_springs(job); !springs.is_null()) {
            extensions["VRMC_springBone"] = std::move(springs);
        }
    } else if (has_vrm_data(source_json)) {
        exported.warnings.emplace_back(
            "a GLB has no place for the VRM's expressions, spring bones or MToon settings; a .vrm keeps them");
    }
    exported.bytes = write_model(require(Model::create(finished.data)), [&](Json& root) {
        if (meta.contains("copyrightInformation")) {
            root["asset"]["copyright"] = meta["copyrightInformation"];
        }
        if (options.format == ExportFormat::vrm) {
            write_mtoon(job, root);
            for (const auto& [name, content] : extensions.get_ref<const Json::object_t&>()) {
                root["extensions"][name] = content;
                declare_extension(root, name.c_str());
            }
        } else if (!meta.empty()) {
            root["asset"]["extras"]["meta"] = meta;
        }
    });
    if (!job.lost.empty()) {
        std::string list;
        for (const std::string& phrase : job.lost) {
            list += cat(list.empty() ? "" : "; ", phrase);
        }
        exported.warnings.push_back("the VRM loses " + list);
    }
    return exported;
}

}  // namespace
}  // namespace detail::finishing

Result<Exported> export_character(const LoadedModel& loaded, const Appearance& appearance,
                                  const ExportOptions& options) {
    return guarded([&] { return finishing::write_export(loaded, appearance, options); });
}

}  // namespace likeness
