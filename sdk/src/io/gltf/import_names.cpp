#include "core/names/words.hpp"
#include "core/support/name_map.hpp"
#include "io/gltf/import.hpp"
#include "io/gltf/vrm.hpp"

namespace likeness::detail {
namespace {

using Names = std::vector<std::string>;  // By target; empty where there is none yet.

void fill_from_list(Names& names, const Json& list) {
    if (!list.is_array()) {
        return;
    }
    for (std::size_t i = 0; i < std::min(names.size(), list.size()); ++i) {
        if (names[i].empty()) {
            names[i] = text_at(list[i], "");
        }
    }
}

void fill_from_accessors(Names& names, const tinygltf::Model& gltf, const tinygltf::Mesh& mesh) {
    Names found(names.size());
    for (const tinygltf::Primitive& primitive : mesh.primitives) {
        for (std::size_t i = 0; i < primitive.targets.size(); ++i) {
            const auto position = primitive.targets[i].find("POSITION");
            if (found[i].empty() && position != primitive.targets[i].end()) {
                found[i] = gltf.accessors[static_cast<std::size_t>(position->second)].name;
            }
        }
    }
    NameMap<int> uses;
    for (const std::string& name : found) {
        ++uses[name];
    }
    for (std::size_t i = 0; i < names.size(); ++i) {
        if (names[i].empty() && uses[found[i]] == 1) {
            names[i] = found[i];
        }
    }
}

/// Maya and 3ds Max put their deformer's name first. Other dots, as in "eye.L" or "Key.001", are the artist's.
std::string without_deformer(const std::string& name) {
    const std::size_t dot = name.find('.');
    if (dot == std::string::npos || name.find_first_not_of("0123456789", dot + 1) == std::string::npos ||
        is_side(lowercase(name.substr(dot + 1)))) {
        return name;
    }
    const std::vector<Word> words = split_words(std::string_view(name).substr(0, dot));
    const bool deformer = std::any_of(words.begin(), words.end(), [](const Word& word) {
        return is_listed("blend blends blendshape blendshapes bs bshape shapes morph morphs morpher deformer",
                         word.text);
    });
    return deformer ? name.substr(dot + 1) : name;
}

void drop_deformer_prefixes(Names& names) {
    NameMap<int> uses;
    for (const std::string& name : NameSet(names.begin(), names.end())) {
        ++uses[without_deformer(name)];
    }
    for (std::string& name : names) {
        if (std::string plain = without_deformer(name); uses[plain] == 1) {
            name = std::move(plain);
        }
    }
}

std::vector<Names> given_names(const GltfSource& source, const ModelData& data) {
    std::vector<Names> names;
    for (const Json& mesh : member(source.json, "meshes")) {
        Names& own = names.emplace_back(data.meshes[names.size()].targets.size());
        fill_from_list(own, member(mesh, "extras/targetNames"));
        for (const Json& primitive : member(mesh, "primitives")) {
            fill_from_list(own, member(primitive, "extras/targetNames"));
        }
    }
    // An expression made of one target names it better than one that mixes several.
    std::vector<VrmExpression> expressions = vrm_expressions(source);
    std::ranges::stable_sort(expressions, {}, [](const VrmExpression& item) { return item.binds.size(); });
    for (const VrmExpression& expression : expressions) {
        for (const VrmBind& bind : expression.binds) {
            if (names[bind.mesh][bind.target].empty()) {
                names[bind.mesh][bind.target] = expression.name;
            }
        }
    }
    for (std::size_t mesh = 0; mesh < names.size(); ++mesh) {
        fill_from_accessors(names[mesh], source.parsed, source.parsed.meshes[mesh]);
        drop_deformer_prefixes(names[mesh]);
    }
    return names;
}

}  // namespace

void name_targets(const GltfSource& source, ImportedModel& imported) {
    const std::vector<Names> given = given_names(source, imported.data);
    // A made-up name is unique in the whole model, so that it joins no meshes.
    NameMap<std::size_t> taken;
    NameMap<std::size_t> mesh_labels;
    for (const Names& names : given) {
        for (const std::string& name : names) {
            taken.emplace(name, 1);
        }
    }
    for (std::size_t index = 0; index < given.size(); ++index) {
        Mesh& mesh = imported.data.meshes[index];
        if (mesh.targets.empty()) {
            continue;
        }
        const std::string label =
            claim_unique_name(mesh.name.empty() ? cat("mesh", index) : mesh.name, mesh_labels);
        NameSet used;
        for (std::size_t target = 0; target < mesh.targets.size(); ++target) {
            const std::string& name = given[index][target];
            std::string& result = mesh.targets[target].name;
            if (name.empty()) {
                result = claim_unique_name(cat(label, '.', target), taken);
            } else if (used.insert(name).second) {
                result = name;
            } else {
                result = claim_unique_name(name, taken);
                imported.warnings.push_back(cat("mesh ", quote(label), " has two targets named ", quote(name),
                                                "; target ", target, " is now ", quote(result)));
            }
        }
        const Json& listed = member(member(source.json, "meshes")[index], "extras/targetNames");
        if (listed.is_array() && listed.size() != mesh.targets.size()) {
            imported.warnings.push_back(cat("mesh ", quote(label), " lists ", listed.size(), " names for ",
                                            mesh.targets.size(), " targets"));
        }
    }
}

}  // namespace likeness::detail
