#include <likeness/core/check.hpp>

#include "core/check/exemptions.hpp"
#include "core/check/pieces.hpp"
#include "core/names/vocabulary.hpp"
#include "core/support/access.hpp"
#include "core/support/glob.hpp"
#include "core/support/name_map.hpp"
#include "core/support/refusal.hpp"
#include "core/wardrobe/wardrobe.hpp"

#include <algorithm>

namespace likeness {
using namespace detail;

namespace {

constexpr std::array<std::string_view, 8> kind_names{"half-pair",      "empty-target", "not-following",
                                                     "torn-seam",      "skin-through", "missing-name",
                                                     "skin-in-motion", "bad-add-on"};

std::string first_node_of(const Model& model, const std::string& target) {
    const NodeId node = model.default_appearance().shapes().weights().bindings(target).front().node;
    return model.nodes()[static_cast<std::size_t>(node)].name;
}

void find_half_pairs(const Model& model, std::vector<Finding>& findings) {
    const Controls& controls = model.controls();
    const Vocabulary vocabulary(controls.opposites);
    NameSet intended(controls.unpaired.begin(), controls.unpaired.end());
    for (const ParameterControl& control : controls.parameters) {
        intended.insert(control.positive);
    }
    for (const AppearanceParameter& parameter : model.default_appearance().shapes().parameters()) {
        const std::string& target = parameter.positive;
        if (target.empty() || !parameter.negative.empty() || parameter.expression || intended.contains(target)) {
            continue;
        }
        std::vector<Word> words = split_words(target, vocabulary.words());
        std::erase_if(words, [](const Word& word) { return is_side(word.text); });
        // Only a last word is trusted, and not one that names one of many shapes or ages.
        const auto opposites =
            words.size() < 2 ? std::span<const Opposite>{} : vocabulary.opposites_of(words.back().text);
        if (opposites.empty() || opposites[0].kind == Opposition::weak || is_demographic(words.back().text) ||
            is_listed("round square pointed", words.back().text)) {
            continue;
        }
        const std::string node = first_node_of(model, target);
        const std::string partner = std::string(target).replace(
            words.back().begin, words.back().end - words.back().begin, opposites[0].word);
        findings.push_back({FindingKind::half_pair, target, node,
                            cat(quote(target), " on ", quote(node), " is half of a pair; add ", quote(partner),
                                ", or list it under \"unpaired\"")});
    }
}

void find_empty_targets(const Model& model, std::vector<Finding>& findings) {
    const MorphWeights& weights = model.default_appearance().shapes().weights();
    const auto any_change = [](const auto& deltas) {
        return std::any_of(deltas.begin(), deltas.end(),
                           [](const auto& delta) { return glm::length(delta) > 1e-7F; });
    };
    for (const std::string& name : weights.names()) {
        const auto bindings = weights.bindings(name);
        // Exporters give every mesh every name, so one mesh that moves is enough.
        if (std::none_of(bindings.begin(), bindings.end(), [&](const TargetBinding& binding) {
                const Node& node = model.nodes()[static_cast<std::size_t>(binding.node)];
                const MorphTarget& target = model.meshes()[node.mesh].source().targets[binding.index];
                return any_change(target.positions) || any_change(target.normals) || any_change(target.tangents) ||
                       any_change(target.uvs) || any_change(target.colors);
            })) {
            const std::string node = first_node_of(model, name);
            findings.push_back({FindingKind::empty_target, name, node,
                                cat(quote(name), " on ", quote(node), " moves nothing; sculpt it, or remove it")});
        }
    }
}

/// Model::with only warns of these. A list that `conform` worked out may be for an item that is not there.
void find_missing_covered_nodes(const Model& model, std::vector<Finding>& findings) {
    const auto& wardrobe = Access::storage(model).wardrobe;
    if (!wardrobe) {
        return;
    }
    for (const auto& add_on : wardrobe->add_ons) {
        for (const PartSlot& slot : add_on->controls.parts) {
            for (const PartChoice& choice : slot.choices) {
                for (const CoveredSkin& skin : choice.hides) {
                    if (skin.vertex_count == 0 && std::ranges::count(model.nodes(), skin.node, &Node::name) == 0) {
                        findings.push_back({FindingKind::missing_name, skin.node, "",
                                            cat("add-on ", quote(add_on->name), " hides ", quote(skin.node),
                                                ", but there is no such node; correct the name")});
                    }
                }
            }
        }
    }
}

}  // namespace

std::string_view name_of(FindingKind kind) {
    return kind_names[static_cast<std::size_t>(kind)];
}

bool is_error(FindingKind kind) {
    return kind == FindingKind::torn_seam || kind == FindingKind::skin_through ||
           kind == FindingKind::missing_name || kind == FindingKind::bad_add_on;
}

Result<std::vector<Finding>> check_model(const Model& model) {
    return guarded([&] {
        std::vector<Finding> findings;
        const CheckSubject subject = prepare_check(model);
        find_missing_covered_nodes(model, findings);
        find_torn_seams(subject, findings);
        find_skin_through_clothes(subject, findings);
        find_meshes_left_behind(subject, findings);
        find_half_pairs(model, findings);
        find_empty_targets(model, findings);
        remove_exempt(model.controls(), findings);
        return findings;
    });
}

void detail::remove_exempt(const Controls& controls, std::vector<Finding>& findings) {
    const auto covers = [](const std::string& glob, std::string_view name) {
        return glob.empty() || matches_glob(glob, name);
    };
    for (std::size_t i = 0; i < controls.exempt.size(); ++i) {
        const CheckExemption& exemption = controls.exempt[i];
        if (std::none_of(kind_names.begin(), kind_names.end(),
                         [&](std::string_view name) { return covers(exemption.finding, name); })) {
            const std::vector<std::string> known(kind_names.begin(), kind_names.end());
            require(within<void>(cat("controls: exempt[", i, "].finding"),
                                 unknown_name("finding", exemption.finding, known)));
        }
        std::erase_if(findings, [&](const Finding& finding) {
            return covers(exemption.finding, name_of(finding.kind)) && covers(exemption.target, finding.target) &&
                   covers(exemption.node, finding.node);
        });
    }
}

}  // namespace likeness
