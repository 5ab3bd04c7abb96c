#include "editor/animator.hpp"

#include "core/pose/fitted_skeleton.hpp"
#include "core/pose/placement.hpp"
#include "core/support/access.hpp"
#include "core/support/refusal.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace likeness::app {
using namespace detail;

namespace {

constexpr float fade_seconds = 0.25F;

float towards(float value, float goal, float step) {
    return value < goal ? std::min(value + step, goal) : std::max(value - step, goal);
}

bool differ_in_face(std::span<const Emotion> emotions, const Appearance& first, const Appearance& second) {
    return std::ranges::any_of(emotions, [&](const Emotion& emotion) {
        return std::ranges::any_of(emotion.targets, [&](const NamedValue& target) {
            return require(first.shapes().weights().get(target.name)) !=
                   require(second.shapes().weights().get(target.name));
        });
    });
}

}  // namespace

Animator::Animator(Model model, Appearance look)
    : model_(std::move(model)),
      playlist_(model_),
      emotions_(find_emotions(look.shapes())),
      emotion_shares_(emotions_.size()),
      look_(std::move(look)) {
    require(still_weights_.update(look_.shapes()));
    if (const std::optional<std::size_t> opening = playlist_.opening()) {
        // A rig that the library cannot move still opens, at rest. Choosing the clip then says why.
        static_cast<void>(guarded([&] { choose(*opening); }));
    }
    fading_share_ = 0;
}

const Clip& Animator::shown_clip() const {
    static const Clip nothing;
    return at_rest_ ? nothing : clip_;
}

void Animator::start_fade() {
    fading_ = shown_clip();
    fading_time_ = time_;
    fading_share_ = 1;
    reach_.reset();
    changed_ = true;
}

void Animator::choose(std::size_t entry) {
    Clip clip = playlist_.clip(playlist_.entries()[entry], look_);
    start_fade();
    clip_ = std::move(clip);
    clip_outdated_ = false;
    chosen_ = entry;
    ++choices_;
    length_ = is_still(clip_) ? 0 : duration(clip_);
    time_ = 0;
    playing_ = true;
    at_rest_ = false;
}

std::vector<std::string> Animator::open_motion(const std::filesystem::path& path, bool allow_outside_files,
                                               InputFiles& files) {
    std::vector<std::string> warnings;
    choose(playlist_.add_file(path, allow_outside_files, files, warnings));
    return warnings;
}

void Animator::succeed(const Animator& earlier) {
    playlist_.keep_files_of(earlier.playlist_);
    const std::optional<std::size_t> entry =
        earlier.chosen_ ? playlist_.find(earlier.playlist_.entries()[*earlier.chosen_]) : std::nullopt;
    if (entry && guarded([&] { choose(*entry); })) {
        time_ = std::min(earlier.time_, length_);
        playing_ = earlier.playing_;
        at_rest_ = earlier.at_rest_;
    }
    for (std::size_t index = 0; index < emotions_.size(); ++index) {
        if (earlier.emotion && earlier.emotions_[*earlier.emotion].name == emotions_[index].name) {
            emotion = index;
            emotion_shares_[index] = 1;
        }
    }
    fading_share_ = 0;
}

void Animator::set_at_rest(bool at_rest) {
    if (at_rest == at_rest_) {
        return;
    }
    if (chosen_) {
        start_fade();
        at_rest_ = at_rest;
        ++choices_;
    } else if (!playlist_.entries().empty()) {
        choose(0);
    }
}

void Animator::set_playing(bool playing) {
    playing_ = playing;
    changed_ = true;
}

void Animator::seek(float time) {
    time_ = std::clamp(time, 0.0F, length_);
    set_playing(false);
}

bool Animator::is_moving() const {
    for (std::size_t index = 0; index < emotions_.size(); ++index) {
        if (emotion_shares_[index] != emotion_goal(index)) {
            return true;
        }
    }
    return playing() || fading_share_ > 0;
}

void Animator::advance(float seconds) {
    changed_ |= is_moving();
    if (playing()) {
        time_ = std::fmod(time_ + seconds, length_);
    }
    fading_share_ = towards(fading_share_, 0, seconds / fade_seconds);
    for (std::size_t index = 0; index < emotions_.size(); ++index) {
        emotion_shares_[index] = towards(emotion_shares_[index], emotion_goal(index), seconds / fade_seconds);
    }
}

float Animator::mix_emotions() {
    face_.clear();
    const float total = std::accumulate(emotion_shares_.begin(), emotion_shares_.end(), 0.0F);
    if (total <= 0) {
        return 0;
    }
    // Every emotion's targets start from zero, so that a look which smiles can still be sad.
    for (std::size_t index = 0; index < emotions_.size(); ++index) {
        for (const NamedValue& target : emotions_[index].targets) {
            if (!face_.find(target.name)) {
                require(face_.add(target.name, -require(look_.shapes().weights().get(target.name))));
            }
            require(face_.add(target.name, target.value * emotion_shares_[index] / total));
        }
    }
    return std::min(total, 1.0F);
}

void Animator::find_reach(Body& body) {
    constexpr int moments = 32;
    Bounds reach;
    float largest = 0;
    Bounds heads;
    std::vector<std::pair<float, glm::vec3>> head_at;
    for (int moment = 0; moment <= (length() > 0 ? moments : 0); ++moment) {
        const float time = length() * static_cast<float>(moment) / moments;
        require(body.pose.sample(std::array{ClipSample{&shown_clip(), time}}));
        const Bounds bounds = body.outline.bounds_in(body.pose);
        largest = std::max(largest, radius_of(bounds));
        reach.include(bounds);
        head_at.emplace_back(time, body.pose.bone(HumanBone::head).value_or(glm::mat4(1))[3]);
        heads.include(head_at.back().second);
    }
    const auto from_middle = [&](const auto& head) { return glm::distance(head.second, centre_of(heads)); };
    middle_time_ = std::ranges::min(head_at, {}, from_middle).first;
    reach_ = reach;
    travels_ = radius_of(reach) > 1.5F * largest;
}

void Animator::move_joints(std::span<const ClipSample> samples, bool settled) {
    // As on export: a model that says how its joints move needs no estimate.
    const JointSource joints = model_.controls().joints.empty() ? JointSource::estimated : JointSource::authored;
    if (body_ && body_fit_ == Fit::outdated && !settled) {
        // In a drag the joints follow, while the soles and the outline, which need the meshes morphed, wait.
        FittedSkeleton fitted = fit_skeleton(model_, look_, still_weights_, {.joints = joints, .grounded = false});
        fitted.soles = Access::fitted(body_->skeleton).soles;
        body_->skeleton = Access::skeleton_of(std::make_shared<const FittedSkeleton>(std::move(fitted)));
        body_->pose = Pose(body_->skeleton);
        body_fit_ = Fit::rough;
    } else if (!body_ || (body_fit_ != Fit::exact && settled)) {
        body_fit_ = Fit::exact;
        const Skeleton skeleton = require(Skeleton::fit(model_, look_, {.joints = joints}));
        body_.emplace(Body{skeleton, Pose(skeleton), Outline({model_, look_, still_weights_})});
    }
    Body& body = *body_;
    const bool surveyed = reach_.has_value();
    if (!surveyed && settled) {
        find_reach(body);
    }
    if (const float time = playing() ? middle_time_ : time_; !surveyed || time != anchor_time_) {
        require(body.pose.sample(std::array{ClipSample{&shown_clip(), time}}));
        anchor_ = posed(body.skeleton, body.pose);
        anchor_time_ = time;
    }
    require(body.pose.sample(samples));
    // Bounds that changed with every frame would make the shadows' edges crawl.
    if (reach_ && !travels_ && fading_share_ == 0) {
        bounds_ = *reach_;
        return;
    }
    bounds_ = body.outline.bounds_in(body.pose);
    if (reach_) {
        bounds_.min.y = std::min(bounds_.min.y, reach_->min.y);
    }
}

bool Animator::update(const Appearance& look, bool settled) {
    if (!look_.same_values(look)) {
        // The emotion would hide what such a slider does.
        if (differ_in_face(emotions_, look_, look)) {
            emotion.reset();
        }
        look_ = look;
        require(still_weights_.update(look_.shapes()));
        body_fit_ = Fit::outdated;
        reach_.reset();
        clip_outdated_ = chosen_ && playlist_.depends_on_look(playlist_.entries()[*chosen_]);
        changed_ = true;
    }
    if (settled && chosen_ && !at_rest_ && std::exchange(clip_outdated_, false)) {
        Clip remade = playlist_.clip(playlist_.entries()[*chosen_], look_);
        start_fade();
        clip_ = std::move(remade);
    }
    if (!std::exchange(changed_, false) && !(settled && posed_ && !reach_)) {
        return false;
    }
    const float fading = glm::smoothstep(0.0F, 1.0F, fading_share_);
    const std::array both{ClipSample{&shown_clip(), time_, 1 - fading}, ClipSample{&fading_, fading_time_, fading}};
    const auto samples = std::span(both).first(fading > 0 ? 2 : 1);
    const float emotion_weight = mix_emotions();
    const std::array layers{AnimationLayer{samples},
                            AnimationLayer{{}, &face_, LayerMode::override, emotion_weight}};
    require(weights_.update(look_.shapes(), layers));
    posed_ = false;
    if (std::ranges::any_of(samples, [](const ClipSample& sample) { return !sample.clip->joints.empty(); })) {
        if (const auto moved = guarded([&] { move_joints(samples, settled); }); !moved) {
            // Playing on would bring the same message with every frame.
            at_rest_ = true;
            fading_share_ = 0;
            changed_ = true;
            throw Refusal(moved.error());
        }
        posed_ = true;
    }
    return true;
}

BindPose Animator::present_pose() const {
    return posed_ && body_ ? posed(body_->skeleton, body_->pose) : fit_bind_pose(model_, weights_);
}

Subject Animator::subject() const {
    return {model_, look_, still_weights_, posed_ ? &anchor_ : nullptr, posed_ && reach_ ? &*reach_ : nullptr};
}

}  // namespace likeness::app
