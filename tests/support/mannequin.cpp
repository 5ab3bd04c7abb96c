#include "support/mannequin.hpp"

#include <glm/gtc/matrix_transform.hpp>

#include <map>

namespace likeness::test {
namespace {

constexpr std::array<std::string_view, 5> finger_names{"Thumb", "Index", "Middle", "Ring", "Little"};

/// On the left side. A site with a capital has two sides, and a digit is a finger's joint.
glm::vec3 site_place(const std::string& site, std::size_t finger) {
    static const std::map<std::string, glm::vec3> sites{
        {"floor", {0, 0, 0}},           {"hips", {0, 1, 0}},
        {"spine", {0, 1.1, 0}},         {"chest", {0, 1.22, 0}},
        {"upperChest", {0, 1.35, 0}},   {"neck", {0, 1.5, 0}},
        {"midNeck", {0, 1.55, 0}},      {"head", {0, 1.6, 0}},
        {"jaw", {0, 1.62, 0.03}},       {"crown", {0, 1.8, 0}},
        {"Eye", {0.03, 1.68, 0.08}},    {"Breast", {0.08, 1.3, 0.08}},
        {"Shoulder", {0.04, 1.45, 0}},  {"MidShoulder", {0.13, 1.45, 0}},
        {"UpperArm", {0.2, 1.45, 0}},   {"MidArm", {0.35, 1.45, 0}},
        {"LowerArm", {0.5, 1.45, 0}},   {"MidForearm", {0.62, 1.45, 0}},
        {"Hand", {0.75, 1.45, 0}},      {"UpperLeg", {0.1, 0.95, 0}},
        {"MidThigh", {0.1, 0.72, 0}},   {"LowerLeg", {0.1, 0.5, 0}},
        {"MidShin", {0.1, 0.3, 0}},     {"Foot", {0.1, 0.1, 0}},
        {"MidFoot", {0.1, 0.06, 0.05}}, {"Toes", {0.1, 0.02, 0.12}},
        {"ToeTip", {0.1, 0.02, 0.2}}};
    if (site.size() > 1) {
        return sites.at(site);
    }
    const float along = 0.03F * static_cast<float>(site[0] - '1');
    return finger == 0 ? glm::vec3(0.78F + along, 1.45F, 0.03F + along)
                       : glm::vec3(0.84F + along, 1.45F, 0.04F - 0.02F * static_cast<float>(finger));
}

HumanBone site_bone(std::string site, std::size_t side, std::size_t finger) {
    if (site.size() == 1) {
        constexpr std::array<std::array<std::string_view, 3>, 2> joints{
            {{"Metacarpal", "Proximal", "Distal"}, {"Proximal", "Intermediate", "Distal"}}};
        site = std::string(finger_names[finger])
                   .append(joints[finger == 0 ? 0 : 1][static_cast<std::size_t>(site[0] - '1')]);
    }
    const auto central = find_human_bone(site);
    return central ? *central : find_human_bone((side == 0 ? "left" : "right") + site).value();
}

std::string filled_in(std::string_view chain, const std::string& side, const std::string& finger) {
    std::string text;
    for (const char letter : chain) {
        text += letter == '%' ? side : letter == '*' ? finger : std::string(1, letter);
    }
    return text;
}

float leg_stretch(float height) {
    return std::clamp(height - 0.1F, 0.0F, 0.85F);
}

class Builder {
public:
    Builder(Mannequin& figure, const Physique& physique)
        : figure_(figure), physique_(physique), random_(physique.odd_axes) {
        figure_.data.nodes = {
            {.name = "Body"},
            {.name = "Armature", .transform = glm::scale(glm::mat4(1), glm::vec3(physique.unit))}};
        figure_.world = {glm::mat4(1), figure_.data.nodes[1].transform};
        figure_.from_t_pose.assign(2, figure_.facing);
        figure_.data.controls.joints = {{"long_legs"}};
    }

    void add_chain(const std::string& chain, std::size_t side, std::size_t finger) {
        std::istringstream words(chain);
        std::string word;
        words >> word;
        std::ranges::replace(word, '~', ' ');
        std::uint32_t parent = figure_.node(word);
        while (words >> word) {
            std::ranges::replace(word, '~', ' ');
            const std::size_t mark = word.find_first_of("=@");
            const std::string site = word.substr(mark + 1);
            parent = add_joint(word.substr(0, mark), parent, site_place(site, finger) * mirror(side));
            if (word[mark] == '=') {
                figure_.bones[site_bone(site, side, finger)] = parent;
            }
        }
    }

    void add_mesh() {
        mesh_.primitives.resize(1);
        mesh_.targets = {{"long_legs"}, {"heavy"}};
        add_box("hips", 0, {-0.16, 0.9, -0.1}, {0.16, 1.1, 0.1}, 1);
        add_box("spine", 0, {-0.16, 1.1, -0.1}, {0.16, 1.5, 0.1}, 1);
        add_box("head", 0, {-0.08, 1.58, -0.09}, {0.08, 1.8, 0.09});
        for (const std::size_t side : {0U, 1U}) {
            add_box("UpperArm", side, {0.2, 1.42, -0.03}, {0.5, 1.48, 0.03});
            add_box("LowerArm", side, {0.5, 1.42, -0.03}, {0.75, 1.48, 0.03});
            add_box("Hand", side, {0.75, 1.44, -0.04}, {0.9, 1.46, 0.04});
            add_box("UpperLeg", side, {0.04, 0.5, -0.06}, {0.16, 0.95, 0.06}, 1);
            add_box("LowerLeg", side, {0.06, 0.1, -0.04}, {0.14, 0.5, 0.04});
            add_box("Foot", side, {0.06, 0, -0.06}, {0.14, 0.06, 0.12});
            add_box(figure_.bones[HumanBone::left_toes] ? "Toes" : "Foot", side, {0.06, 0, 0.12},
                    {0.14, 0.03, 0.2});
        }
        Skin& skin = figure_.data.skins.emplace_back();
        for (std::uint32_t node = first_joint; node < figure_.world.size(); ++node) {
            skin.joints.push_back(node);
            skin.inverse_binds.push_back(glm::inverse(figure_.world[node]));
        }
        figure_.data.meshes = {mesh_};
        figure_.data.nodes[0].mesh = 0;
        figure_.data.nodes[0].skin = 0;
    }

private:
    static constexpr std::uint32_t first_joint = 2;

    static glm::vec3 mirror(std::size_t side) { return {side == 0 ? 1 : -1, 1, 1}; }

    [[nodiscard]] glm::quat arm_turn(const glm::vec3& point) const {
        const float drop = std::abs(point.x) < 0.19F ? 0 : std::copysign(physique_.arm_drop, point.x);
        return glm::angleAxis(glm::radians(-drop), glm::vec3(0, 0, 1));
    }

    [[nodiscard]] glm::vec3 at_rest(const glm::vec3& point) const {
        const glm::vec3 shoulder(std::copysign(0.2F, point.x), 1.45F, 0);
        const glm::vec3 taller(0, (physique_.legs - 1) * leg_stretch(point.y), 0);
        return figure_.facing * (shoulder + arm_turn(point) * (point - shoulder) + taller);
    }

    std::uint32_t add_joint(const std::string& name, std::uint32_t parent, const glm::vec3& point) {
        glm::mat4 world = glm::translate(glm::mat4(1), at_rest(point));
        if (physique_.odd_axes != 0) {
            world *= glm::mat4_cast(glm::quat(random_.vector(3)));
        }
        figure_.world.push_back(glm::scale(world, glm::vec3(physique_.unit)));
        figure_.from_t_pose.push_back(figure_.facing * arm_turn(point));
        figure_.data.nodes.push_back({name, parent, glm::inverse(figure_.world[parent]) * figure_.world.back()});
        figure_.data.controls.joints[0].offsets.push_back({name, {0, leg_stretch(point.y) / 2, 0}});
        return static_cast<std::uint32_t>(figure_.world.size() - 1);
    }

    /// Six rings of four corners, so that there is skin all along it.
    void add_box(const std::string& site, std::size_t side, const glm::vec3& least, const glm::vec3& most,
                 float widening = 0) {
        const bool level = least.x >= 0.2F;
        const auto first = static_cast<std::uint32_t>(mesh_.positions.size());
        for (std::uint32_t corner = 0; corner < 24; ++corner) {
            const std::uint32_t ring = corner / 4;
            const glm::vec2 round((corner + 1) / 2 % 2, corner / 2 % 2);
            const float along = static_cast<float>(ring) / 5;
            const glm::vec3 point =
                glm::mix(least, most, level ? glm::vec3(along, round) : glm::vec3(round.x, along, round.y)) *
                mirror(side);
            mesh_.positions.push_back(at_rest(point));
            mesh_.joints.emplace_back(figure_.bones[site_bone(site, side, 0)].value() - first_joint, 0, 0, 0);
            mesh_.joint_weights.emplace_back(1, 0, 0, 0);
            for (MorphTarget& target : mesh_.targets) {
                target.vertices.push_back(first + corner);
            }
            mesh_.targets[0].positions.emplace_back(0, leg_stretch(point.y) / 2, 0);
            mesh_.targets[1].positions.push_back(figure_.facing * glm::vec3(widening * point.x, 0, 0));
            if (ring > 0) {
                const std::uint32_t here = first + corner;
                const std::uint32_t next = first + ring * 4 + (corner + 1) % 4;
                std::vector<std::uint32_t>& indices = mesh_.primitives[0].indices;
                indices.insert(indices.end(), {here, next, here - 4, next, next - 4, here - 4});
            }
        }
    }

    Mannequin& figure_;
    Physique physique_;
    Random random_;
    Mesh mesh_;
};

glm::quat turn_of(const glm::mat4& matrix) {
    return glm::quat_cast(glm::mat3(matrix) / glm::length(glm::vec3(matrix[0])));
}

}  // namespace

Mannequin::Mannequin(const RigStyle& style, const Physique& physique)
    : facing(glm::angleAxis(glm::radians(physique.turn), glm::vec3(0, 1, 0))) {
    Builder builder(*this, physique);
    for (const std::string& chain : style.chains) {
        for (std::size_t side = 0; side < (chain.find('%') == std::string::npos ? 1 : 2); ++side) {
            for (std::size_t finger = 0; finger < (chain.find('*') == std::string::npos ? 1 : 5); ++finger) {
                builder.add_chain(filled_in(chain, style.sides[side], style.fingers[finger]), side, finger);
            }
        }
    }
    if (physique.has_mesh) {
        builder.add_mesh();
    } else {
        data.controls = {};
    }
}

std::uint32_t Mannequin::node(std::string_view name) const {
    const auto found = std::ranges::find(data.nodes, name, &Node::name);
    if (found == data.nodes.end()) {
        throw std::runtime_error("the mannequin has no " + std::string(name));
    }
    return static_cast<std::uint32_t>(found - data.nodes.begin());
}

JointTrack Mannequin::turned(HumanBone bone, float degrees, const glm::vec3& axis) const {
    const std::uint32_t joint = bones[bone].value();
    const glm::quat local = glm::inverse(turn_of(world[data.nodes[joint].parent])) *
                            glm::angleAxis(glm::radians(degrees), from_t_pose[joint] * axis) *
                            turn_of(world[joint]);
    return {.node = joint, .times = {0}, .values = {{local.x, local.y, local.z, local.w}}};
}

JointTrack Mannequin::shifted(HumanBone bone, const glm::vec3& shift) const {
    const std::uint32_t joint = bones[bone].value();
    const glm::vec3 local =
        glm::inverse(world[data.nodes[joint].parent]) * (world[joint][3] + glm::vec4(facing * shift, 0));
    return {.node = joint, .channel = JointChannel::translation, .times = {0}, .values = {{local, 0}}};
}

glm::vec3 Mannequin::direction(const Pose& pose, HumanBone bone, const glm::vec3& in_t_pose) const {
    const std::uint32_t joint = bones[bone].value();
    return glm::inverse(facing) *
           (glm::mat3(pose.world()[joint] * glm::inverse(world[joint])) * (from_t_pose[joint] * in_t_pose));
}

glm::vec3 Mannequin::place(const Pose& pose, HumanBone bone) const {
    return glm::inverse(facing) * glm::vec3(pose.world()[bones[bone].value()][3]);
}

Pose pose_of(const Model& model, const Appearance& look, const Clip& clip, float time) {
    Pose pose(ok(Skeleton::fit(model, look)));
    const ClipSample sample{&clip, time};
    ok(pose.sample({&sample, 1}));
    return pose;
}

std::vector<glm::vec3> skinned_positions(const Model& model, const Appearance& look, const Pose& pose,
                                         std::uint32_t only) {
    const EffectiveWeights weights = effective(look.shapes());
    std::vector<glm::vec3> all;
    for (std::uint32_t node = 0; node < model.nodes().size(); ++node) {
        const std::uint32_t mesh = model.nodes()[node].mesh;
        if (mesh != no_index && (only == no_index ? model.is_visible(look, node) : node == only)) {
            std::vector<glm::vec3> positions(model.meshes()[mesh].source().positions.size());
            ok(blend(model.meshes()[mesh], weights.of_node(node).weights, writable(positions), {}));
            ok(pose.skin(node, writable(positions), writable(positions), {}));
            all.insert(all.end(), positions.begin(), positions.end());
        }
    }
    return all;
}

float lowest_point(const Model& model, const Appearance& look, const Pose& pose) {
    return std::ranges::min(skinned_positions(model, look, pose), {},
                            [](const glm::vec3& point) { return point.y; })
        .y;
}

float degrees_between(const glm::vec3& first, const glm::vec3& second) {
    return glm::degrees(std::atan2(glm::length(glm::cross(first, second)), glm::dot(first, second)));
}

}  // namespace likeness::test
