// A crowd's frame on a host's rig, through C and through C#, beside the same in C++.

#include <limber.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <chrono>

#include "authoring/bake/bake.h"
#include "authoring/samples/takes.h"
#include "bench/harness.h"
#include "runtime/core/error.h"
#include "runtime/core/statistics.h"
#include "runtime/match/crowd.h"
#include "runtime/match/motion_file.h"
#include "runtime/rig/retargeter.h"
#include "tests/c/host/host.h"

namespace limber::bench {
namespace {

constexpr int kCrowd = 1000;
constexpr char kFrames = 10;  // In a round, before which an eighth of the crowd changes its mind.
constexpr float kStep = 1.F / 60;
constexpr double kAllowance = 1.2;

struct Sticks {
  void change() {
    for (int index = round % 8; index < kCrowd; index += 8) {
      velocities[index] = yaw_direction(round + index) * static_cast<float>(index % 3);
    }
    ++round;
  }

  std::vector<Vec3> velocities = std::vector<Vec3>(kCrowd, Vec3(0));
  int round = 0;
};

struct InCpp {
  InCpp(const Motion& motion, const Rig& host)
      : crowd(motion, kCrowd), retargeter(motion.rig, host), poses(kCrowd * host.skeleton.size()) {}

  void operator()() {
    constexpr int kBatch = 25;  // As the C interface does, it retargets what the cache still holds.
    const std::size_t joints = poses.size() / kCrowd;
    sticks.change();
    for (int frame = 0; frame < kFrames; ++frame) {
      for (int index = 0; index < kCrowd; ++index) {
        crowd[index].steer(sticks.velocities[index] / retargeter.scale());
      }
      for (int first = 0; first < kCrowd; first += kBatch) {
        crowd.update(first, first + kBatch, kStep);
        for (int index = first; index < first + kBatch; ++index) {
          retargeter.apply(crowd.pose(index), PoseSpan(poses).subspan(index * joints, joints));
        }
      }
    }
  }

  Crowd crowd;
  Retargeter retargeter;
  Pose poses;
  Sticks sticks;
};

void check(LimberResult result) {
  if (result != LIMBER_OK) throw Error("{}", limber_last_error());
}

struct InC {
  InC(const std::string& file, const Rig& host) : poses(kCrowd * host.skeleton.size()) {
    const std::vector<LimberJoint> joints = test::joints_of(host);
    LimberMotion* motion = nullptr;
    LimberRig* rig = nullptr;
    LimberCrowd* made = nullptr;
    check(limber_motion_load(file.data(), file.size(), nullptr, &motion));
    check(limber_rig_create(joints.data(), host.skeleton.size(), &rig));
    check(limber_crowd_create(motion, rig, nullptr, kCrowd, &made));
    crowd.reset(made, limber_crowd_destroy);
    limber_rig_destroy(rig);
    limber_motion_destroy(motion);
  }

  void operator()() {
    sticks.change();
    const auto* velocities = reinterpret_cast<const LimberVec3*>(sticks.velocities.data());
    for (int frame = 0; frame < kFrames; ++frame) {
      check(limber_crowd_steer(crowd.get(), 0, kCrowd, velocities, nullptr));
      check(limber_crowd_update(crowd.get(), 0, kCrowd, kStep, poses.data(), poses.size()));
    }
  }

  std::shared_ptr<LimberCrowd> crowd;
  std::vector<LimberTransform> poses;
  Sticks sticks;
};

// The Unity package under Mono, which plays a round whenever it is told to.
class InCSharp {
 public:
  explicit InCSharp(const std::string& file) {
    const Path folder = LIMBER_MONO_FOLDER;
    std::filesystem::create_directories(folder);
    write_file(folder / "samples.limber", file);
    std::array<int, 2> ends{};
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
      throw Error("Mono cannot be talked to");
    }
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
    std::array<std::string, 4> words{LIMBER_MONO_SCRIPT, folder.string(), LIMBER_LIBRARY_FOLDER,
                                     std::to_string(kCrowd)};
    const std::array<char*, 5> arguments{words[0].data(), words[1].data(), words[2].data(),
                                         words[3].data(), nullptr};
    const int fault =
        posix_spawn(&child_, arguments[0], &actions, nullptr, arguments.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);
    line_ = ends[0];
    if (fault != 0) throw Error("{}: cannot be started", words[0]);
  }
  InCSharp(const InCSharp&) = delete;
  InCSharp& operator=(const InCSharp&) = delete;
  ~InCSharp() {
    close(line_);
    waitpid(child_, nullptr, 0);
  }

  void operator()() const {
    char reply = 0;
    if (send(line_, &kFrames, 1, MSG_NOSIGNAL) != 1 || read(line_, &reply, 1) != 1 || reply != 1) {
      throw Error("the C# benchmark has ended; it needs Mono's mcs and mono");
    }
  }

 private:
  pid_t child_ = 0;
  int line_ = -1;
};

void run() {
  const std::string file = save_motion(bake(sample_takes()).motion);
  const Motion motion = load_motion(file, "samples");
  const Rig host = test::host_rig(motion.rig);
  InCpp cpp(motion, host);
  InC c(file, host);
  const InCSharp sharp(file);

  // The margin is narrow, so the three take turns round by round, and play the very same frames.
  constexpr int kWarming = 10;
  constexpr int kRounds = 50;
  std::array<std::vector<float>, 3> times;
  const std::array<std::function<void()>, 3> rounds{std::ref(cpp), std::ref(c), std::ref(sharp)};
  for (int round = 0; round < kWarming + kRounds; ++round) {
    for (std::size_t side = 0; side < rounds.size(); ++side) {
      const auto start = std::chrono::steady_clock::now();
      rounds[side]();
      const std::chrono::duration<float, std::micro> took =
          std::chrono::steady_clock::now() - start;
      if (round >= kWarming) times[side].push_back(took.count() / (kCrowd * kFrames));
    }
  }
  const double allowed = kAllowance * quantile(times[0], 0.5F);
  report("frame through C", quantile(times[1], 0.5F), allowed, "1.2 x C++", "us");
  report("frame through C#", quantile(times[2], 0.5F), allowed, "1.2 x C++", "us");
}

const Entry kEntry("engines", run);

}  // namespace
}  // namespace limber::bench
