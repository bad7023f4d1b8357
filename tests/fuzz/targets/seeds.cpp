#include "tests/fuzz/targets/seeds.h"

#include "authoring/formats/bvh/bvh.h"
#include "authoring/formats/collada/collada.h"
#include "authoring/formats/gltf/gltf.h"
#include "authoring/formats/recordings/recorder.h"
#include "authoring/samples/mannequin.h"
#include "authoring/samples/performers.h"
#include "tests/fuzz/targets/targets.h"
#include "tests/support/osc/packets.h"
#include "tests/support/testing.h"

namespace limber::fuzz {
namespace {

using test::osc_bundle;
using test::osc_message;

std::vector<std::string> fixtures_in(std::string_view folder) {
  std::vector<std::string> files;
  for (const auto& entry : std::filesystem::directory_iterator(test::fixture(folder))) {
    files.push_back(read_file(entry.path()));
  }
  return files;
}

SourceFrame somebody() {
  SamplePerformers performers;
  SourceFrame frame;
  while (frame.bodies().empty()) performers.next(frame);
  const Body first = frame.bodies().front();
  frame.clear();
  frame.add(first);
  return frame;
}

std::string twice(const std::string& packet) {
  return fmt::format("{0}{1}{0}", packet, kBetweenPackets);
}

}  // namespace

std::vector<std::string> bvh_seeds() {
  const Skeleton skeleton = mannequin_rig().skeleton;
  Clip clip(skeleton.size(), 2, 30);
  for (int frame = 0; frame < clip.frames(); ++frame) {
    for (int joint = 0; joint < skeleton.size(); ++joint) clip[frame][joint] = skeleton[joint].rest;
  }
  return {format_bvh(skeleton, clip), R"(HIERARCHY
ROOT Upper Arm
{
  OFFSET 0 90 0
  CHANNELS 6 Xposition Yposition Zposition Zrotation Xrotation Yrotation
  JOINT Hand
  {
    OFFSET 30.5 0 -1e-2
    CHANNELS 3 Yrotation Xrotation Zrotation
    End Site
    {
      OFFSET 10 0 0
    }
  }
}
MOTION
Frames: 3
Frame Time: 0.033333
0 90 0 0 0 0 0 0 0
1.5 90.25 -3 10 20 30 -40.125 50 60
3 91 -6 20 40 60 -80 1.0e2 120
)"};
}

std::vector<std::string> collada_seeds() { return fixtures_in("collada"); }

std::vector<std::string> fbx_seeds() { return fixtures_in("fbx"); }

std::vector<std::string> gltf_seeds() {
  Warnings warnings;
  return {format_glb(read_collada(test::fixture("collada/arm.dae"), warnings))};
}

std::vector<std::string> motion_seeds() { return fixtures_in("motion"); }

std::vector<std::string> recording_seeds() {
  const test::Scratch scratch;
  Recorder recorder(scratch / "take");
  SourceFrame frame = somebody();
  for (int index = 0; index < 3; ++index) {
    frame.time = index / 30.0;
    recorder.add(frame);
    frame.floor = FloorPlane{kUp, 1};
    frame.expressions.set("Joy", 0.5F);
    if (index == 1) frame.add({.id = 1, .pose = HumanoidPose()});
  }
  return {read_file(scratch / "take")};
}

std::vector<std::string> csv_seeds() {
  return {"time,vx,vz,facing\n0,0,1.5,\n0.5,-1,0,90\n2,0,0,\n",
          "Walk\r\nx;z;speed;facing\r\n0;0;1,4;\r\n\"1,5\";2;;-45\r\n3;2;0;\r\n",
          "time_s,side,palm_x,palm_y,palm_z,palm_radius,index_tip_x,index_tip_y,index_tip_z\n"
          "0,left,0,1,0,0.02,0,1,0.1\n0,right,0,1.2,0,,0,1.2,0.1\n0.01,right,0,1.1,0,,0,1.1,0.1\n"
          "0.02,left,0,1,0,,0,1,0.1\n0.02,right,0,0.9,0,,,,\n"};
}

std::vector<std::string> osc_seeds() {
  std::vector<test::Argument> landmarks{3};
  for (int index = 0; index < 33; ++index) {
    landmarks.insert(landmarks.end(), {0.01F * index, 0.5 - 0.03 * index, 0, 1.F});
  }
  std::vector<std::string> vmc{
      osc_message("/VMC/Ext/Root/Pos", {"root", 1.F, 0.F, 2.F, 0.F, 0.F, 0.F, 1.F}),
      osc_message("/VMC/Ext/Blend/Val", {"Joy", 0.5F}), osc_message("/VMC/Ext/Blend/Apply", {})};
  for (const char* bone : {"Hips", "LeftUpperLeg", "LeftLowerLeg", "LeftFoot", "LeftToes"}) {
    vmc.push_back(osc_message("/VMC/Ext/Bone/Pos", {bone, 0.F, -0.4F, 0.F, 0.6F, 0.F, 0.F, 0.8F}));
  }
  return {twice(osc_bundle({osc_bundle(test::kinect_messages(somebody().bodies().front()))})),
          twice(osc_message("/mediapipe/pose", landmarks)), twice(osc_bundle(vmc))};
}

}  // namespace limber::fuzz
