#include "app/scenes/rig_scene.h"

#include "authoring/formats/formats.h"

namespace limber {
namespace {

constexpr float kSeeThroughAlpha = 0.4F;

void draw_axes(Canvas& canvas, const Mat4& joint, float length) {
  for (int axis = 0; axis < 3; ++axis) {
    const Vec3 origin = joint[3];
    const Pen pen{Vec4(0.02F + 0.8F * Mat3(1)[axis], 1), 3, Layer::kOverlay};
    canvas.add_line(origin, origin + length * direction_or(joint[axis], Vec3(0)), pen);
  }
}

}  // namespace

RigScene::Subject::Subject(Model model, Warnings& warnings)
    : exhibit(std::move(model), warnings),
      bones(exhibit.model().skeleton, exhibit.model().is_joint),
      tree(exhibit.model().skeleton, bones) {}

RigScene::RigScene(Model model, Warnings& warnings)
    : subject_(std::make_unique<Subject>(std::move(model), warnings)) {
  start(clips().size());
}

void RigScene::open(const Path& path, Warnings& warnings) {
  Model file = read_model(path, warnings);
  if (file.meshes.empty() && !file.animations.empty() && !model().meshes.empty()) {
    return play_motion(file);
  }
  subject_ = std::make_unique<Subject>(std::move(file), warnings);
  start(clips().size());
}

void RigScene::play_motion(const Model& motion) {
  subject_->exhibit.add_clips(motion);
  start(motion.animations.size());
}

void RigScene::start(std::size_t new_clips) {
  play(first_moving(std::span(clips()).first(new_clips)));
  is_playing_ = true;
  ++cuts_;
}

const Animation& RigScene::animation() const {
  static const Animation still;
  return clip_ == kRestPose ? still : clips()[clip_];
}

void RigScene::play(int clip) {
  clip_ = clip < std::ssize(clips()) ? clip : kRestPose;
  range_ = time_range(animation());
  framing_ = Framing(model(), subject_->bones, animation(), subject_->exhibit.hips());
  time_ = 0;
  update_pose();
}

void RigScene::receive(const Path& dropped) {
  Warnings notes;
  try {
    open(dropped, notes);
  } catch (const std::exception& error) {
    notes = {error.what()};
  }
  message_.clear();
  for (const std::string& note : notes) message_ += note + '\n';
}

void RigScene::follow_keys(const Input& input) {
  is_playing_ ^= input.pressed(' ');
  look.bones ^= input.pressed('b');
  if (input.pressed('m')) look.mesh = static_cast<MeshLook>((static_cast<int>(look.mesh) + 1) % 3);
  if (input.pressed('k'))
    look.skinning = static_cast<Skinning>(1 - static_cast<int>(look.skinning));
  if (input.pressed('n')) play(clip_ + 1);
  if (const int frames = input.pressed('.') - input.pressed(','); frames != 0) {
    is_playing_ = false;
    time_ = std::clamp(time_ + frames / std::max(key_rate(animation()), 24.0), 0.0, duration());
  }
}

void RigScene::update(const Input& input, float dt) {
  for (const Path& path : input.dropped) receive(path);
  follow_keys(input);
  if (input.clicked) pick(subject_->bones.pick(subject_->world, input.pointer));
  if (is_playing_) time_ += dt * speed_;
  // The slack lets the clip's very end be seen, whatever the steps have summed to.
  if (time_ > duration() + 1e-3) time_ = duration() > 0 ? std::fmod(time_, duration()) : 0;
  update_pose();
}

void RigScene::update_pose() {
  ModelPose& pose = subject_->pose = rest_pose(model());
  sample(animation(), range_.start + time_, pose);
  for (const auto& [joint, radians] : subject_->turns) pose.local[joint].rotation *= Quat(radians);
  for (std::size_t mesh = 0; mesh < pose.morph_weights.size(); ++mesh) {
    for (std::size_t target = 0; target < pose.morph_weights[mesh].size(); ++target) {
      const auto found = subject_->morphs.find(model().meshes[mesh].morphs[target].name);
      if (found != subject_->morphs.end()) pose.morph_weights[mesh][target] = found->second;
    }
  }
  subject_->world = world_matrices(model().skeleton, pose.local);
}

void RigScene::draw(Canvas& canvas) const {
  const Subject& subject = *subject_;
  canvas.surroundings = framing_.surroundings(range_.start + time_);
  if (look.mesh != MeshLook::kHidden) {
    const PuppetStyle style{{1, 1, 1, look.mesh == MeshLook::kSolid ? 1 : kSeeThroughAlpha},
                            look.skinning,
                            look.weights ? subject.picked : kNoJoint};
    subject.exhibit.draw(canvas, subject.pose, subject.world, style);
  }
  // Bare bones cast a shadow, which shows how high they are.
  const Layer layer = canvas.batches().empty() ? Layer::kSolid : Layer::kOverlay;
  if (look.bones) subject.bones.draw(canvas, subject.world, framing_.size(), layer, subject.picked);
  if (subject.picked != kNoJoint)
    draw_axes(canvas, subject.world[subject.picked], 0.08F * framing_.size());
}

Shot RigScene::shot() const {
  Shot shot = framing_.shot(range_.start + time_);
  shot.front = subject_->exhibit.facing(subject_->world);
  shot.cut = cuts_;
  return shot;
}

std::vector<Hint> RigScene::hints() const {
  return {{"Click", "pick a joint"},      {"Drop a file", "open or play it"},
          {"Space  ,  .", "pause, step"}, {"N", "next clip"},
          {"M, B", "mesh, bones"},        {"K", "skinning"}};
}

}  // namespace limber
