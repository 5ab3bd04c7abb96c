#include "core/geometry/mesh_math.hpp"
#include "core/pose/transform.hpp"
#include "io/export/vrm_parts.hpp"

namespace likeness::detail::finishing {
namespace {

/// VRM 0.x writes vectors as Unity has them, with z the other way.
glm::vec3 vector_at(const Json& object, std::string_view path, const glm::vec3& fallback = glm::vec3(0)) {
    const Json& value = member(object, path);
    if (value.is_object()) {
        return {number_at(value, "x"), number_at(value, "y"), -number_at(value, "z")};
    }
    if (value.is_array() && value.size() == 3) {
        return {number_at(value[0], ""), number_at(value[1], ""), number_at(value[2], "")};
    }
    return fallback;
}

Json to_json(const glm::vec3& vector) {
    return json_numbers({&vector.x, 3});
}

class SpringWriter {
public:
    explicit SpringWriter(VrmJob& job)
        : job_(job),
          nodes_(job.plan.model.nodes()),
          joint_of_(nodes_.size(), no_index),
          children_(nodes_.size()),
          sprung_(nodes_.size()) {
        for (std::uint32_t joint = 0; joint < job.plan.joints.size(); ++joint) {
            joint_of_[job.plan.joints[joint].node] = joint;
        }
        for (std::uint32_t node = 0; node < nodes_.size(); ++node) {
            if (nodes_[node].parent != no_index) {
                children_[nodes_[node].parent].push_back(node);
            }
        }
    }

    void read_version_0(const Json& source) {
        for (const Json& group : member(source, "colliderGroups")) {
            Indices colliders;
            for (const Json& sphere : member(group, "colliders")) {
                colliders.push_back(add_collider(index_at(group, "node"), "sphere", sphere));
            }
            add_group(colliders);
        }
        for (const Json& group : member(source, "boneGroups")) {
            Indices roots;
            for (const Json& root : member(group, "bones")) {
                roots.push_back(index_at(root, ""));
            }
            // A chain follows first children, and each other child starts one of its own.
            for (std::size_t next = 0; next < roots.size(); ++next) {
                std::vector<Link> chain;
                for (std::uint32_t node = roots[next]; node < nodes_.size() && !sprung_[node];) {
                    chain.push_back({node, &group});
                    const Indices& below = children_[node];
                    roots.insert(roots.end(), below.begin() + (below.empty() ? 0 : 1), below.end());
                    node = below.empty() ? no_index : below[0];
                }
                add_spring(group, chain, true);
            }
        }
    }

    void read_version_1(const Json& source) {
        Indices colliders;
        for (const Json& collider : member(source, "colliders")) {
            const char* kind = member(collider, "shape/capsule").is_object() ? "capsule" : "sphere";
            colliders.push_back(
                add_collider(index_at(collider, "node"), kind, member(member(collider, "shape"), kind)));
        }
        for (const Json& group : member(source, "colliderGroups")) {
            add_group(picked(member(group, "colliders"), colliders));
        }
        for (const Json& spring : member(source, "springs")) {
            std::vector<Link> chain;
            for (const Json& joint : member(spring, "joints")) {
                if (index_at(joint, "node") < nodes_.size()) {
                    chain.push_back({index_at(joint, "node"), &joint});
                }
            }
            add_spring(spring, chain, false);
        }
    }

    Json finish() {
        if (stiffened_ > 0) {
            job_.lost.push_back(cat("the swing of ", stiffened_, stiffened_ == 1 ? " spring bone" : " spring bones",
                                    ", which a higher ceiling of joints would keep"));
        }
        return result_.contains("springs") ? std::move(result_) : Json();
    }

private:
    struct Link {
        std::uint32_t node = 0;
        const Json* settings = nullptr;
    };

    static Indices picked(const Json& places, const Indices& values) {
        Indices result;
        for (const Json& place : places) {
            if (index_at(place, "") < values.size() && values[index_at(place, "")] != no_index) {
                result.push_back(values[index_at(place, "")]);
            }
        }
        return result;
    }

    [[nodiscard]] glm::mat4 placed(std::uint32_t node) const {
        return job_.shaped.from_source * job_.shaped.source_world[node];
    }

    [[nodiscard]] Json length_at(const Json& object, const char* key, std::uint32_t node) const {
        return json_number(static_cast<float>(number_at(object, key)) * glm::length(glm::vec3(placed(node)[0])));
    }

    [[nodiscard]] std::uint32_t joint_at_or_above(std::uint32_t node) const {
        while (node < nodes_.size() && joint_of_[node] == no_index) {
            node = nodes_[node].parent;
        }
        return node < nodes_.size() ? joint_of_[node] : no_index;
    }

    std::uint32_t add_collider(std::uint32_t node, std::string_view kind, const Json& shape) {
        const std::uint32_t joint = joint_at_or_above(node);
        if (joint == no_index) {
            return no_index;
        }
        const auto point = [&](const char* key) {
            return to_json(job_.within_joint(joint, placed(node) * glm::vec4(vector_at(shape, key), 1)));
        };
        Json own{{"offset", point("offset")}, {"radius", length_at(shape, "radius", node)}};
        if (kind == "capsule") {
            own["tail"] = point("tail");
        }
        Json collider{{"node", joint}};
        collider["shape"][std::string(kind)] = std::move(own);
        result_["colliders"].push_back(std::move(collider));
        return static_cast<std::uint32_t>(result_["colliders"].size() - 1);
    }

    void add_group(Indices colliders) {
        std::erase(colliders, no_index);
        groups_.push_back(colliders.empty() ? no_index
                                            : static_cast<std::uint32_t>(member(result_, "colliderGroups").size()));
        if (!colliders.empty()) {
            result_["colliderGroups"].push_back({{"colliders", colliders}});
        }
    }

    /// Its last node only marks where the last joint points. In VRM 0.x that one swings too.
    void add_spring(const Json& source, std::span<const Link> chain, bool last_swings) {
        Json joints = Json::array();
        std::size_t count = 0;
        for (; count < chain.size() && joint_of_[chain[count].node] != no_index && !sprung_[chain[count].node];
             ++count) {
            const auto& [node, settings] = chain[count];
            sprung_[node] = true;
            const glm::vec3 gravity = glm::mat3(job_.plan.turn) * vector_at(*settings, "gravityDir", {0, -1, 0});
            joints.push_back(
                {{"node", joint_of_[node]},
                 {"hitRadius", length_at(*settings, "hitRadius", node)},
                 {"stiffness", number_at(*settings, "stiffness", number_at(*settings, "stiffiness", 1))},
                 {"gravityPower", number_at(*settings, "gravityPower")},
                 {"gravityDir", to_json(gravity)},
                 {"dragForce", number_at(*settings, "dragForce", 0.5)}});
        }
        for (const Link& link : chain.subspan(count)) {
            stiffened_ += std::ranges::count(job_.plan.dropped_joints, link.node);
            sprung_[link.node] = true;
        }
        if (count > 0 && (count < chain.size() || last_swings)) {
            const std::uint32_t last = chain[count - 1].node;
            constexpr float implied_length = 0.07F;
            const glm::vec3 from = origin_of(placed(nodes_[last].parent == no_index ? last : nodes_[last].parent));
            const glm::vec3 tip = count < chain.size()
                                      ? origin_of(placed(chain[count].node))
                                      : origin_of(placed(last)) +
                                            implied_length * unit_or(origin_of(placed(last)) - from, {0, -1, 0});
            joints.push_back(
                {{"node", job_.add_node(job_.data.nodes[joint_of_[last]].name + "_end", joint_of_[last], tip)}});
        }
        if (joints.size() < 2) {
            return;
        }
        Json spring{{"name", text_at(source, last_swings ? "comment" : "name")}, {"joints", std::move(joints)}};
        if (const Indices groups = picked(member(source, "colliderGroups"), groups_); !groups.empty()) {
            spring["colliderGroups"] = groups;
        }
        if (const std::uint32_t center = index_at(source, "center"); center < nodes_.size()) {
            spring["center"] = std::min<std::size_t>(joint_at_or_above(center), job_.plan.joints.size());
        }
        result_["springs"].push_back(std::move(spring));
    }

    VrmJob& job_;
    std::span<const Node> nodes_;
    // By node of the model.
    Indices joint_of_;
    std::vector<Indices> children_;
    std::vector<bool> sprung_;

    Indices groups_;  // By the source's collider group.
    std::size_t stiffened_ = 0;
    Json result_{{"specVersion", "1.0"}};
};

}  // namespace

Json write_springs(VrmJob& job) {
    SpringWriter writer(job);
    if (const Json& springs = member(job.source_json, "extensions/VRMC_springBone"); springs.is_object()) {
        writer.read_version_1(springs);
    } else {
        writer.read_version_0(member(job.source_json, "extensions/VRM/secondaryAnimation"));
    }
    for (const Json& name : member(job.source_json, "extensionsUsed")) {
        if (name == "VRMC_node_constraint") {
            job.lost.emplace_back("its node constraints");
        } else if (name == "VRMC_springBone_extended_collider") {
            job.lost.emplace_back("its plane and inside colliders");
        }
    }
    return writer.finish();
}

}  // namespace likeness::detail::finishing
