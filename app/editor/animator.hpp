#pragma once

#include "editor/emotions.hpp"
#include "editor/playlist.hpp"
#include "render/outline.hpp"

namespace likeness::app {

/// Moves one character: its clip and emotion, and the weights and pose that come of them. It only reads the look,
/// and draws nothing. Throws Refusal.
class Animator {
public:
    /// Starts in the playlist's opening clip.
    Animator(Model model, Appearance look);

    [[nodiscard]] const Playlist& playlist() const { return playlist_; }
    /// Among the playlist's entries. The rest pose keeps it, to go back to.
    [[nodiscard]] std::optional<std::size_t> chosen() const { return chosen_; }
    /// Plays it from its start. If it cannot be made, nothing changes.
    void choose(std::size_t entry);
    /// Adds a motion file to the playlist, and plays it. Returns the warnings.
    std::vector<std::string> open_motion(const std::filesystem::path& path, bool allow_outside_files,
                                         InputFiles& files);
    /// Goes on from where an earlier version of the model was.
    void succeed(const Animator& earlier);

    [[nodiscard]] bool at_rest() const { return at_rest_; }
    /// Leaving the rest pose with nothing chosen plays the first clip, if there is one.
    void set_at_rest(bool at_rest);
    /// In seconds, like the next. Zero for a pose.
    [[nodiscard]] float length() const { return at_rest_ ? 0 : length_; }
    [[nodiscard]] float time() const { return time_; }
    [[nodiscard]] bool playing() const { return playing_ && length() > 0; }
    void set_playing(bool playing);
    /// Pauses there.
    void seek(float time);

    [[nodiscard]] std::span<const Emotion> emotions() const { return emotions_; }
    /// Among those; none leaves the face as the look has it, and so does editing the face's expression.
    std::optional<std::size_t> emotion;

    void advance(float seconds);
    /// True while advance() would change something.
    [[nodiscard]] bool is_moving() const;
    /// Brings what follows up to date, and returns true if it changed. The skeleton follows every look, but the
    /// slower work of remaking the clip waits for one that has `settled`: one that is not in the middle of a drag.
    bool update(const Appearance& look, bool settled);

    [[nodiscard]] const EffectiveWeights& weights() const { return weights_; }
    /// Null while no joint moves.
    [[nodiscard]] const Pose* pose() const { return posed_ && body_ ? &body_->pose : nullptr; }
    /// With a pose, what the shadows must cover. Its floor stays where it is during a jump.
    [[nodiscard]] const Bounds& bounds() const { return bounds_; }
    /// What a camera frames and a ruler measures. It stays the same while a clip plays.
    [[nodiscard]] Subject subject() const;
    /// The pose that is drawn, in the form that a Subject takes.
    [[nodiscard]] BindPose present_pose() const;
    /// Grows whenever another clip, or the rest pose, is chosen.
    [[nodiscard]] std::uint64_t choices() const { return choices_; }

private:
    /// All that is fitted to one look.
    struct Body {
        Skeleton skeleton;
        Pose pose;
        Outline outline;
    };

    [[nodiscard]] const Clip& shown_clip() const;
    /// Call it before changing what is shown.
    void start_fade();
    [[nodiscard]] float emotion_goal(std::size_t index) const { return emotion == index ? 1.0F : 0.0F; }
    /// Fills the buffer, and returns the weight of its layer.
    float mix_emotions();
    void find_reach(Body& body);
    void move_joints(std::span<const ClipSample> samples, bool settled);

    Model model_;
    Playlist playlist_;
    std::vector<Emotion> emotions_;
    std::vector<float> emotion_shares_;

    std::optional<std::size_t> chosen_;
    std::uint64_t choices_ = 0;
    Clip clip_;
    bool clip_outdated_ = false;  // It was made for an earlier look.
    float length_ = 0;
    float time_ = 0;
    bool playing_ = true;
    bool at_rest_ = true;
    Clip fading_;  // What was shown before.
    float fading_time_ = 0;
    float fading_share_ = 0;

    Appearance look_;
    EffectiveWeights still_weights_;
    MorphWeightBuffer face_;
    EffectiveWeights weights_;
    std::optional<Body> body_;
    enum class Fit : std::uint8_t { exact, rough, outdated };
    Fit body_fit_ = Fit::exact;
    bool posed_ = false;
    BindPose anchor_;  // What the camera frames: the middle moment, or the one where it is paused.
    float anchor_time_ = 0;
    float middle_time_ = 0;        // When the head is nearest the middle of its travel.
    std::optional<Bounds> reach_;  // Of the whole clip.
    bool travels_ = false;         // Its reach is far larger than the character.
    Bounds bounds_;
    bool changed_ = true;
};

}  // namespace likeness::app
