#include "authoring/formats/recordings/recording.h"

#include "authoring/formats/recordings/packing.h"
#include "authoring/formats/recordings/readers.h"
#include "authoring/formats/recordings/timeline.h"
#include "authoring/formats/text/words.h"
#include "runtime/core/statistics.h"

namespace limber {
namespace {

constexpr int kMostFrames = 1'000'000;    // Over nine hours at 30 Hz.
constexpr float kMinTrunkLength = 0.25F;  // Metres.
constexpr float kMaxTrunkLength = 1.2F;

Recording read_by_extension(const Path& path, Warnings& warnings) {
  const std::string extension = extension_of(path);
  if (extension == ".csv" || extension == ".tsv" || extension == ".txt") {
    return read_kinect_reader(path, warnings);
  }
  if (extension == ".skeleton") return read_ntu(path, warnings);
  if (extension == ".json" || extension == ".jsonl") return read_tracker_json(path, warnings);
  throw Error(
      "{}: is not a tracker's recording; give KinectReader's .csv, NTU's .skeleton, the .json of "
      "Kinectron, Azure Kinect or MediaPipe, or a file from --record",
      to_text(path));
}

// The median distance from the base of the spine to the shoulders, or 0 if nobody has both.
float measure_trunk_length(const Recording& recording) {
  constexpr int kMaxSampleCount = 256;
  std::vector<float> lengths;
  SourceFrame frame;
  for (int index = 0; index < recording.frames();
       index += 1 + recording.frames() / kMaxSampleCount) {
    recording.get(index, frame);
    for (const Body& body : frame.bodies()) {
      const SensedJoint& base = body.joints[BodyJoint::kSpineBase];
      const SensedJoint& top = body.joints[BodyJoint::kSpineShoulder];
      const float length = glm::distance(base.position, top.position);
      if (base.state != TrackingState::kNotTracked && top.state != TrackingState::kNotTracked &&
          std::isfinite(length)) {
        lengths.push_back(length);
      }
    }
  }
  return lengths.empty() ? 0 : quantile(std::move(lengths), 0.5F);
}

Recording divide_lengths(const Recording& recording, float divisor) {
  Recording scaled;
  SourceFrame frame;
  for (int index = 0; index < recording.frames(); ++index) {
    recording.get(index, frame);
    if (frame.floor) frame.floor->height /= divisor;
    for (Body& body : frame.bodies()) {
      for (SensedJoint& joint : body.joints) joint.position /= divisor;
    }
    scaled.append(frame, frame.expressions);
  }
  return scaled;
}

void convert_lengths_to_metres(const Path& path, Recording& recording, Warnings& warnings) {
  const float length = measure_trunk_length(recording);
  if (length <= kMaxTrunkLength) return;
  for (const auto& [unit, per_metre] : {std::pair("centimetres", 100.F), {"millimetres", 1000.F}}) {
    if (length < kMinTrunkLength * per_metre || length > kMaxTrunkLength * per_metre) continue;
    warnings.push_back(fmt::format("{}: a trunk is {:.0f} long, so its positions are read as {}",
                                   to_text(path), length, unit));
    recording = divide_lengths(recording, per_metre);
    return;
  }
  throw Error("{}: a trunk is {:.3g} long, which fits no known unit; give positions in metres",
              to_text(path), length);
}

void warn_of_clock_change(const Path& path, std::span<const double> times, Warnings& warnings) {
  const auto jump = std::ranges::adjacent_find(
      times, [](double start, double end) { return end - start > kMaxPause; });
  if (jump == times.end()) return;
  warnings.push_back(
      fmt::format("{}: frame {} is {:.0f} s after the one before; a step of over {} s is taken for "
                  "a clock change, and is closed",
                  to_text(path), jump - times.begin() + 2, jump[1] - jump[0], kMaxPause));
}

}  // namespace

void Recording::append(const TrackerFrame& frame, const Expressions& expressions) {
  starts_.push_back(bytes_.size());
  times_.push_back(frame.time);
  pack_frame(frame, expressions, bytes_);
  has_bodies_ |= !frame.bodies().empty();
  was_crowded_ |= frame.left_out() > 0;
}

void Recording::get(int index, SourceFrame& frame) const noexcept {
  unpack_frame(std::string_view(bytes_).substr(starts_[index]), frame);
  frame.time = times_[index];
}

double Recording::usual_step() const {
  std::vector<float> steps;
  for (int frame = 1; frame < frames(); ++frame) {
    steps.push_back(static_cast<float>(times_[frame] - times_[frame - 1]));
  }
  return steps.empty() ? 0 : quantile(std::move(steps), 0.5F);
}

double Recording::rate() const {
  const double usual = usual_step();
  if (!is_likely_step(usual)) return kUsualRate;
  double seconds = 0;
  int steps = 0;
  for (int frame = 1; frame < frames(); ++frame) {
    const double step = times_[frame] - times_[frame - 1];
    if (std::abs(step - usual) > usual / 2) continue;
    seconds += step;
    ++steps;
  }
  const double rate = steps / seconds;
  return std::abs(rate - std::round(rate)) < 0.005 * rate ? std::round(rate) : rate;
}

void append_from(const Path& path, Recording& recording, const TrackerFrame& frame,
                 const Expressions& expressions) {
  if (recording.frames() == kMostFrames) {
    throw Error("{}: has more than {} frames; split it", to_text(path), kMostFrames);
  }
  recording.append(frame, expressions);
}

bool means_unknown(std::string_view text) {
  if (text.starts_with('-') || text.starts_with('+')) text.remove_prefix(1);
  const std::string word = lower_case(text);
  return word.empty() || word.starts_with("nan") || word == "inf" || word == "infinity" ||
         word.starts_with("1.#") || word == "\u221e" || word == "#n/a" || word == "#num!";
}

void set_rate(Recording& recording, double frames_per_second) {
  for (int frame = 0; frame < recording.frames(); ++frame) {
    recording.times()[frame] = frame / frames_per_second;
  }
}

std::string cut_short(const Path& path, const Recording& recording) {
  return fmt::format("{}: is cut short; its {} whole frames are used", to_text(path),
                     recording.frames());
}

Recording read_recording(const Path& path, Warnings& warnings) {
  const bool is_own = is_own_recording(path);
  Recording recording =
      is_own ? read_own_recording(path, warnings) : read_by_extension(path, warnings);
  if (recording.frames() == 0) throw Error("{}: holds no frame; record it again", to_text(path));
  if (!recording.has_bodies()) warnings.push_back(to_text(path) + ": nobody is in any frame");
  if (recording.was_crowded()) {
    warnings.push_back(to_text(path) + ": has more than six people at once; the last are left out");
  }
  if (!is_own && recording.frames() > 1 && !is_likely_step(recording.usual_step())) {
    warnings.push_back(fmt::format(
        "{}: its frames are {:.3g} s apart, so the times are rounded or in another unit; they are "
        "replaced by {} frames a second",
        to_text(path), recording.usual_step(), Recording::kUsualRate));
    set_rate(recording, Recording::kUsualRate);
  }
  warn_of_clock_change(path, recording.times(), warnings);
  if (!is_own) convert_lengths_to_metres(path, recording, warnings);
  return recording;
}

}  // namespace limber
