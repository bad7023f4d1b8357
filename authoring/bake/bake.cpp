#include "authoring/bake/bake.h"

#include <algorithm>
#include <deque>
#include <map>

#include "authoring/bake/clip_selection.h"
#include "authoring/bake/feature_table.h"
#include "authoring/bake/indexing.h"
#include "authoring/bake/pack_segments.h"
#include "authoring/bake/packing.h"
#include "authoring/bake/repertoire.h"
#include "authoring/bake/reversal.h"
#include "authoring/bake/root_motion.h"
#include "authoring/bake/staging.h"
#include "runtime/core/error.h"

namespace limber {
namespace {

constexpr float kSameBoneWithin = 0.0005F;

// Where the body rests is the take's business, not the skeleton's.
bool same_skeleton(const Rig& a, const Rig& b, const BakeSettings& settings) {
  const int body = settings.legs ? settings.legs->body : a.humanoid.bones[Bone::kHips];
  if (a.skeleton.size() != b.skeleton.size() || body >= a.skeleton.size()) return false;
  for (int joint = 0; joint < a.skeleton.size(); ++joint) {
    const Joint& one = a.skeleton[joint];
    const Joint& other = b.skeleton[joint];
    const bool is_moved = glm::distance(one.rest.position, other.rest.position) >= kSameBoneWithin;
    if (one.name != other.name || one.parent != other.parent ||
        (is_moved && !a.skeleton.is_within(body, joint))) {
      return false;
    }
  }
  return true;
}

// Of the skeleton that has the most seconds, the longest take's rig: its reference is the surest.
// A take that is named as locomotion counts for far more, since its feet stand on the floor.
const Rig& choose_rig(const std::vector<BakeInput>& inputs, std::span<const ClipName> names,
                      const BakeSettings& settings) {
  constexpr double kMaxDoubtfulSeconds = 15;
  constexpr double kDoubtfulWeight = 0.05;
  const bool has_names = std::ranges::any_of(names, &ClipName::is_locomotion);
  struct Family {
    const Performance* longest;
    double longest_seconds;
    double seconds;
  };
  std::vector<Family> families;
  for (const BakeInput& input : inputs) {
    const Performance& take = input.performance;
    auto family = std::ranges::find_if(families, [&](const Family& each) {
      return same_skeleton(each.longest->rig, take.rig, settings);
    });
    if (family == families.end()) family = families.insert(family, {&take, 0, 0});
    const ClipName& name = names[&input - inputs.data()];
    const bool is_doubtful = has_names && take.clip.duration() < kMaxDoubtfulSeconds &&
                             (!name.is_locomotion() || name.style_word_count > 0);
    const double seconds = take.clip.duration() * (is_doubtful ? kDoubtfulWeight : 1);
    family->seconds += seconds;
    if (seconds > family->longest_seconds) *family = {&take, seconds, family->seconds};
  }
  return std::ranges::max_element(families, {}, &Family::seconds)->longest->rig;
}

// Only humanoids can be retargeted, and the legs of any other rig index its own skeleton.
void check_creature_skeletons(const std::vector<BakeInput>& inputs, const BakeSettings& settings) {
  if (!settings.legs) return;
  const Performance& first = inputs[0].performance;
  for (const BakeInput& input : inputs) {
    if (&input == inputs.data() || same_skeleton(input.performance.rig, first.rig, settings))
      continue;
    throw Error(
        "{}: has another skeleton than {}, and only humanoids can be retargeted; bake them apart",
        input.performance.name, first.name);
  }
}

// An action may be entered until shortly before it leaves the ground, or in its first third.
int action_entries(const Capture& capture) {
  const auto take_off = std::ranges::find(capture.contacts, Contacts{0}) - capture.contacts.begin();
  return std::clamp(static_cast<int>(take_off) - kUnsearchedEndFrameCount, 1,
                    capture.segment.frames / 3);
}

class Baker {
 public:
  Baker(const Rig& rig, const BakeSettings& settings) : settings_(settings) {
    baked_.motion.rig = rig;
    baked_.motion.legs = settings.legs ? *settings.legs : legs_of(rig);
    if (!settings.legs) return;
    std::string feet;
    for (const Leg& leg : settings.legs->legs)
      feet += (feet.empty() ? "" : ", ") + rig.skeleton[leg.limb.end].name;
    baked_.notes.push_back(
        fmt::format("The rig is no humanoid: its root is {}, and its feet are {}",
                    rig.skeleton[settings.legs->body].name, feet));
  }

  // Turns the take's clip into world poses at 60 frames a second, which the captures then refer to.
  void add(BakeInput& input, const ClipName& name) {
    Motion& motion = baked_.motion;
    Performance& take = input.performance;
    if (!same_skeleton(take.rig, motion.rig, settings_)) {
      take = retarget(take, motion.rig);
      baked_.notes.push_back(take.name + ": retargeted onto the other takes' skeleton");
    }
    motion.takes.push_back(take.name);
    source_frame_count_ += take.clip.duration() * kFrameRate;
    if (source_frame_count_ > Motion::kMostFrames) {
      throw Error("{}: brings the takes past the limit of {} frames", take.name,
                  Motion::kMostFrames);
    }
    const Clip local = std::move(take.clip);
    take.clip = in_world(motion.rig.skeleton, local.resampled(kFrameRate));
    frame_steps_.push_back(local.rate() / kFrameRate);
    if (take.clip.frames() == 0) return;
    for (const TakeUse& use : input.uses) add_use(local, take.clip, use, name);
  }

  Baked finish() {
    Motion& motion = baked_.motion;
    std::map<TagSet, std::vector<AnalyzedClip*>> groups;
    for (AnalyzedClip& clip : clips_) groups[clip.tags].push_back(&clip);
    std::vector<TagSet> pack_tags;
    for (const auto& [tags, clips] : groups) {
      const bool is_pack = !is_action(tags) && is_game_pack(clips);
      if (is_pack) pack_tags.push_back(tags);
      is_pack ? add_pack(clips) : add_captures(clips);
    }
    check_something_is_left();
    for (const AnalyzedClip& clip : clips_) baked_.clips.push_back(clip.report);
    std::ranges::stable_sort(captures_, {},
                             [](const Capture& capture) { return capture.segment.take; });
    std::ranges::stable_sort(baked_.left_out, {}, &LeftOut::take);
    int frame_count = 0;
    for (Capture& capture : captures_) {
      capture.segment.first = std::exchange(frame_count, frame_count + capture.segment.frames);
      motion.segments.push_back(capture.segment);
    }
    Packed packed = pack(motion.rig, motion.legs.body, mirror_partners(motion.rig), captures_);
    motion.poses = std::move(packed.poses);
    baked_.largest_error = packed.largest_error;
    motion.repertoire = find_repertoire(motion);
    for (Repertoire::Gait& gait : motion.repertoire.gaits)
      gait.is_blend_space = std::ranges::count(pack_tags, gait.tags) > 0;

    // The first gait of locomotion is the untagged one, where there is one.
    const bool is_pack = !pack_tags.empty() && pack_tags[0] == groups.begin()->first;
    std::vector<Feature> features =
        is_pack ? make_pack_features(motion.legs) : default_features(motion.legs);
    if (settings_.features) features = settings_.features(motion.rig, std::move(features));
    index_features(std::move(features), motion);
    validate(motion);
    return std::move(baked_);
  }

 private:
  TagSet tags_of(const TakeUse& use) {
    Motion& motion = baked_.motion;
    TagSet tags = use.action ? kActionTag : 0;
    for (const std::string& name : use.tags) {
      if (motion.tag(name) == 0) {
        if (motion.tags.size() == kMostTags) throw Error("there are more than {} tags", kMostTags);
        motion.tags.push_back(name);
      }
      tags |= motion.tag(name);
    }
    return tags;
  }

  void add_use(const Clip& local, const Clip& world, const TakeUse& use, const ClipName& name) {
    const Motion& motion = baked_.motion;
    const FrameSpan asked = use.frames.value_or(FrameSpan{0, local.frames()});
    if (asked.first < 0 || asked.size() < 1 || asked.end > local.frames()) {
      throw Error("{}: has frames 0 to {}, so it has no frames {} to {}", motion.takes.back(),
                  local.frames() - 1, asked.first, asked.end - 1);
    }
    const auto to_world_frame = [&](int frame) {
      return std::min(world.frames() - 1,
                      static_cast<int>(std::lround(frame / frame_steps_.back())));
    };
    clips_.push_back({{static_cast<int>(motion.takes.size()) - 1, asked},
                      &use,
                      name,
                      tags_of(use),
                      &world,
                      {to_world_frame(asked.first), to_world_frame(asked.end - 1) + 1}});
    analyze_clip(motion.rig, motion.legs, local, clips_.back());
  }

  void check_something_is_left() const {
    if (!std::ranges::all_of(
            captures_, [](const Capture& capture) { return is_action(capture.segment.tags); }))
      return;
    const std::vector<std::string>& takes = baked_.motion.takes;
    const auto excluded = std::ranges::find_if(clips_, [](const AnalyzedClip& clip) {
      return !clip.is_used() && clip.span.size() >= Motion::kShortestSegment;
    });
    if (excluded != clips_.end()) {
      throw Error(
          "{}: is left out ({}), and no locomotion remains; to use it anyway, set its class or "
          "screen = false in a recipe",
          takes[excluded->report.take], excluded->report.exclusion_reason);
    }
    throw Error(
        "{}: nothing is left to match once T-poses, glitches and actions are left out; a take "
        "needs {} good frames in a row, at 60 a second",
        takes.size() == 1 ? takes[0] : "the takes", Motion::kShortestSegment);
  }

  void add_pack(std::span<AnalyzedClip* const> clips) {
    const Motion& motion = baked_.motion;
    select_pack_clips(clips, motion.takes);
    const float stance_yaw = measure_stance_yaw(motion.rig, motion.legs, clips);
    std::ranges::move(make_pack_captures(motion.rig, motion.legs, clips, stance_yaw),
                      std::back_inserter(captures_));
    for (const AnalyzedClip* clip : clips) {
      if (!clip->is_used() || clip->loop) continue;
      const std::size_t first = captures_.size();
      add_open_clip(*clip, stance_yaw);
      for (Capture& capture : std::span(captures_).subspan(first))
        adapt_transition(motion.legs, *clip, clips, capture);
    }
  }

  void add_captures(std::span<AnalyzedClip* const> clips) {
    const Motion& motion = baked_.motion;
    const std::size_t first = captures_.size();
    for (const AnalyzedClip* clip : clips) {
      if (!clip->is_used()) continue;
      if (clip->loop) {
        captures_.push_back(make_loop_capture(motion.legs, *clip));
        captures_.back().segment.mirrors = clip->use->mirror && motion.is_humanoid();
      } else {
        add_open_clip(*clip, 0);
      }
    }
    if (!motion.is_humanoid() || is_action(clips[0]->tags)) return;
    std::vector<const Capture*> added;
    for (const Capture& capture : std::span(captures_).subspan(first)) added.push_back(&capture);
    std::ranges::move(make_backward_captures(motion.legs, added), std::back_inserter(captures_));
  }

  // A segment for each run of frames without a flaw.
  void add_open_clip(const AnalyzedClip& clip, float stance_yaw) {
    const Motion& motion = baked_.motion;
    const TakeUse& use = *clip.use;
    const int take = clip.report.take;
    for (const FrameSpan& run : runs_of(clip.flaws)) {
      const FrameSpan part{std::max(run.first, clip.span.first), std::min(run.end, clip.span.end)};
      if (part.size() <= 0) continue;
      const Flaw flaw = clip.flaws[run.first];
      if (flaw != Flaw::kNone || part.size() < Motion::kShortestSegment) {
        const int first = static_cast<int>(part.first * frame_steps_[take]);
        baked_.left_out.push_back(
            {take,
             {first, std::max(first + 1, static_cast<int>(part.end * frame_steps_[take]))},
             flaw == Flaw::kNone ? Flaw::kTooShort : flaw});
        continue;
      }
      const bool loops = clip.report.loops && part.size() == clip.span.size();
      const int entries =
          part.size() - (loops ? 1 : std::min(kUnsearchedEndFrameCount, part.size() / 2));
      Capture& capture = captures_.emplace_back();
      capture.segment = {take,    part.first, 0,        part.size(),
                         entries, clip.tags,  use.bias, use.mirror && motion.is_humanoid(),
                         loops};
      capture.world = &clip.get_world();
      if (use.action) level_support(motion.legs, capture);
      derive_root(motion.rig, motion.legs, run, capture, stance_yaw);
      find_contacts(motion.legs, capture);
      if (use.action) capture.segment.entries = action_entries(capture);
    }
  }

  const BakeSettings& settings_;
  Baked baked_;
  std::deque<AnalyzedClip> clips_;
  std::vector<double> frame_steps_;  // For each take, its frames in one of ours.
  std::vector<Capture> captures_;
  double source_frame_count_ = 0;
};

}  // namespace

Baked bake(std::vector<BakeInput> inputs, const BakeSettings& settings) {
  if (inputs.empty()) throw Error("there are no takes to bake");
  check_creature_skeletons(inputs, settings);
  std::vector<std::string> take_names;
  take_names.reserve(inputs.size());
  for (const BakeInput& input : inputs) take_names.push_back(input.performance.name);
  const std::vector<ClipName> names = parse_clip_names(take_names);
  Baker baker(choose_rig(inputs, names, settings), settings);
  for (std::size_t index = 0; index < inputs.size(); ++index)
    baker.add(inputs[index], names[index]);
  return baker.finish();
}

Baked bake(std::vector<Performance> takes) {
  std::vector<BakeInput> inputs;
  inputs.reserve(takes.size());
  for (Performance& take : takes) inputs.push_back({std::move(take)});
  return bake(std::move(inputs));
}

}  // namespace limber
