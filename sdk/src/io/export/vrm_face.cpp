#include <likeness/core/faces.hpp>

#include "core/humanoid/gaze_targets.hpp"
#include "core/pose/transform.hpp"
#include "core/support/glob.hpp"
#include "core/support/name_map.hpp"
#include "io/export/vrm_parts.hpp"
#include "io/gltf/vrm.hpp"

namespace likeness::detail::finishing {
namespace {

struct FaceTerm {
    std::string_view name;
    float weight = 1;
};

struct VrmPreset {
    std::string_view name;
    std::string_view in_version_0;
    /// In standard names. It needs the first. One that ends in "*" stands for the left and the right.
    std::array<FaceTerm, 3> mix;
};

constexpr auto vrm_presets = std::to_array<VrmPreset>({
    {"blink", "blink", {{{"eyeBlink*"}}}},
    {"blinkLeft", "blink_l", {{{"eyeBlinkLeft"}}}},
    {"blinkRight", "blink_r", {{{"eyeBlinkRight"}}}},
    {"aa", "a", {{{"viseme_aa"}}}},
    {"ih", "i", {{{"viseme_I"}}}},
    {"ou", "u", {{{"viseme_U"}}}},
    {"ee", "e", {{{"viseme_E"}}}},
    {"oh", "o", {{{"viseme_O"}}}},
    {"lookUp", "lookup", {{{"eyeLookUp*"}}}},
    {"lookDown", "lookdown", {{{"eyeLookDown*"}}}},
    {"lookLeft", "lookleft", {{{"eyeLookOutLeft"}, {"eyeLookInRight"}}}},
    {"lookRight", "lookright", {{{"eyeLookOutRight"}, {"eyeLookInLeft"}}}},
    {"happy", "joy", {{{"mouthSmile*"}, {"cheekSquint*", 0.6F}, {"eyeSquint*", 0.4F}}}},
    {"angry", "angry", {{{"browDown*"}, {"mouthFrown*", 0.6F}, {"noseSneer*", 0.5F}}}},
    {"sad", "sorrow", {{{"mouthFrown*"}, {"browInnerUp"}}}},
    {"relaxed", "fun", {{{"mouthSmile*", 0.5F}, {"eyeSquint*", 0.3F}}}},
    {"surprised", "surprised", {{{"eyeWide*"}, {"browOuterUp*"}, {"jawOpen", 0.4F}}}},
    {"neutral", "neutral", {}},
});

const VrmPreset* preset_for(const VrmExpression& expression) {
    const std::string stated = lowercase(expression.preset);
    const auto found = std::ranges::find_if(vrm_presets, [&](const VrmPreset& preset) {
        return stated == lowercase(preset.name) || stated == preset.in_version_0 ||
               lowercase(expression.name) == lowercase(preset.name);
    });
    return found == vrm_presets.end() ? nullptr : &*found;
}

bool is_wanted(const VrmExpression& expression, const LiveFace& face) {
    const VrmPreset* preset = preset_for(expression);
    const std::string_view first = preset == nullptr ? "" : preset->mix[0].name;
    return first.starts_with("viseme") ? face.visemes
                                       : face.arkit || (face.blinks && first.starts_with("eyeBlink"));
}

const std::string& target_of(const Model& model, const VrmBind& bind) {
    return model.meshes()[bind.mesh].source().targets[bind.target].name;
}

class ExpressionWriter {
public:
    explicit ExpressionWriter(VrmJob& job) : job_(job) {}

    Json write() {
        if (job_.source != nullptr) {
            add_sources();
        }
        for (const VrmPreset& preset : vrm_presets) {
            Json expression;
            for (const FaceTerm& term : preset.mix) {
                const std::string stem(term.name.substr(0, term.name.find('*')));
                for (const std::string& name :
                     stem == term.name ? Warnings{stem} : Warnings{stem + "Left", stem + "Right"}) {
                    bind(name, term.weight, expression);
                }
                if (expression.is_null()) {
                    break;
                }
            }
            add("preset", std::string(preset.name), std::move(expression));
        }
        // Face trackers look for ARKit's names among the custom expressions.
        for (const LiveControl& control : job_.plan.live) {
            if (!of_source_.contains(control.name) && preset_for({control.name}) == nullptr) {
                Json expression;
                bind(control.name, 1, expression);
                add("custom", control.name, std::move(expression));
            }
        }
        return std::move(all_);
    }

private:
    void bind(const std::string& name, float weight, Json& expression) const {
        const std::vector<LiveControl>& live = job_.plan.live;
        const auto found = std::ranges::find(live, name, &LiveControl::name);
        const auto index = static_cast<std::uint32_t>(found - live.begin());
        const auto has_it = [&](const Json& entry) { return index_at(entry, "index") == index; };
        if (found != live.end() && std::ranges::none_of(member(expression, "morphTargetBinds"), has_it)) {
            expression["morphTargetBinds"].push_back({{"node", job_.plan.joints.size() + 1},
                                                      {"index", index},
                                                      {"weight", json_number(std::clamp(weight, 0.0F, 1.0F))}});
        }
    }

    void add(const char* kind, const std::string& name, Json expression) {
        if (!expression.is_null() && !member(all_, kind).contains(name)) {
            all_[kind][name] = std::move(expression);
        }
    }

    /// The entry that states an expression, in either version.
    [[nodiscard]] const Json& entry_of(const VrmExpression& expression) const {
        for (const Json& group : member(job_.source_json, "extensions/VRM/blendShapeMaster/blendShapeGroups")) {
            if (text_at(group, "name") == expression.name) {
                return group;
            }
        }
        const Json& kinds = member(job_.source_json, "extensions/VRMC_vrm/expressions");
        return member(member(kinds, expression.preset.empty() ? "custom" : "preset"), expression.name);
    }

    void add_sources() {
        std::vector<std::string> painted;
        std::vector<std::string> stilled;
        for (const VrmExpression& own : vrm_expressions(*job_.source)) {
            const auto is_live = [&](const VrmBind& each) {
                return std::ranges::count(job_.plan.live, target_of(job_.plan.model, each), &LiveControl::name) > 0;
            };
            if (!is_wanted(own, job_.plan.options.face) && !std::ranges::all_of(own.binds, is_live)) {
                stilled.push_back(own.name);
                continue;
            }
            Json expression;
            for (const VrmBind& each : own.binds) {
                bind(target_of(job_.plan.model, each), each.weight, expression);
                of_source_.insert(target_of(job_.plan.model, each));
            }
            const Json& entry = entry_of(own);
            for (const char* key : {"isBinary", "overrideBlink", "overrideLookAt", "overrideMouth"}) {
                if (!expression.is_null() && !member(entry, key).is_null()) {
                    expression[key] = member(entry, key);
                }
            }
            if (!member(entry, "materialValues").empty() || !member(entry, "materialColorBinds").empty() ||
                !member(entry, "textureTransformBinds").empty()) {
                painted.push_back(own.name);
            }
            const VrmPreset* preset = preset_for(own);
            add(preset == nullptr ? "custom" : "preset", preset == nullptr ? own.name : std::string(preset->name),
                std::move(expression));
        }
        if (!stilled.empty()) {
            job_.lost.push_back(cat("the expressions ", quote_list(stilled, " and "), ", which are not live"));
        }
        if (!painted.empty()) {
            job_.lost.push_back(cat("the changes of colour or texture in ", quote_list(painted, " and ")));
        }
    }

    VrmJob& job_;
    Json all_ = Json::object();
    NameSet of_source_;
};

/// From the eye joints, or else from what a blink moves.
std::optional<glm::vec3> between_the_eyes(const VrmJob& job) {
    const FinishedShape& shape = job.shaped.shape;
    const HumanoidMap& bones = *job.data.humanoid;
    if (bones[HumanBone::left_eye] && bones[HumanBone::right_eye]) {
        return (origin_of(shape.bind_pose.world[*bones[HumanBone::left_eye]]) +
                origin_of(shape.bind_pose.world[*bones[HumanBone::right_eye]])) /
               2.0F;
    }
    glm::vec4 sum(0);
    for (const MorphTarget& target : shape.targets) {
        for (std::size_t i = 0; i < target.vertices.size() && target.name.starts_with("eyeBlink"); ++i) {
            sum += glm::length(target.positions[i]) * glm::vec4(shape.positions[target.vertices[i]], 1);
        }
    }
    return sum.w > 0 ? std::optional(glm::vec3(sum) / sum.w) : std::nullopt;
}

}  // namespace

std::vector<std::string> keep_with_expressions(const Model& model, const GltfSource& source,
                                               const FinishOptions& options) {
    std::vector<std::string> keep = options.keep;
    const MorphShapes& shapes = model.default_appearance().shapes();
    for (const VrmExpression& expression : vrm_expressions(source)) {
        const VrmPreset* preset = preset_for(expression);
        const auto names_it = [&](const std::string& glob) {
            return matches_glob(glob, expression.name) || (preset != nullptr && glob == preset->name);
        };
        const bool wanted = is_wanted(expression, options.face) || std::ranges::any_of(options.keep, names_it);
        const auto of_the_model = [&](const std::string& glob) {
            const auto matches = [&](const std::string& name) { return matches_glob(glob, name); };
            return binds(shapes, glob) || std::ranges::any_of(shapes.names(), matches);
        };
        std::erase_if(keep, [&](const std::string& glob) { return names_it(glob) && !of_the_model(glob); });
        for (const VrmBind& bind : expression.binds) {
            const std::string& name = target_of(model, bind);
            if (wanted && shapes.weights().contains(name) && !shapes.is_driven(name)) {
                keep.push_back(name);
            }
        }
    }
    return keep;
}

Json write_expressions(VrmJob& job) {
    return ExpressionWriter(job).write();
}

Json write_look_at(const VrmJob& job, const Json& expressions) {
    const HumanoidMap& bones = *job.data.humanoid;
    const Json& old = member(job.source_json, "extensions/VRM/firstPerson");
    const Json& own = member(job.source_json, "extensions/VRMC_vrm/lookAt");
    const bool stated_targets =
        text_at(old, "lookAtTypeName") == "BlendShape" || text_at(own, "type") == "expression";
    const bool has_targets = !member(expressions, "preset/lookLeft").is_null();
    const bool by_bones =
        bones[HumanBone::left_eye] && bones[HumanBone::right_eye] && !(stated_targets && has_targets);
    Json look_at{{"type", by_bones ? "bone" : "expression"}};
    if (const std::optional<glm::vec3> eyes = between_the_eyes(job)) {
        const glm::vec3 offset = job.within_joint(*bones[HumanBone::head], *eyes);
        look_at["offsetFromHeadBone"] = json_numbers({&offset.x, 3});
    }
    for (const std::string_view way : {"HorizontalInner", "HorizontalOuter", "VerticalDown", "VerticalUp"}) {
        const float reach = std::round(glm::degrees(usual_eye_reach[way.starts_with("Horizontal") ? 0 : 1]));
        double input = reach;
        double output = by_bones ? reach : 1;
        if (by_bones != stated_targets) {
            const Json& range = member(own, cat("rangeMap", way));
            input = number_at(range, "inputMaxValue", number_at(old, cat("lookAt", way, "/xRange"), input));
            output = number_at(range, "outputScale", number_at(old, cat("lookAt", way, "/yRange"), output));
        }
        look_at[cat("rangeMap", way)] = {{"inputMaxValue", input}, {"outputScale", output}};
    }
    return look_at;
}

}  // namespace likeness::detail::finishing
