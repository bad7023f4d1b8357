#include "tests/commands/stand_ins.h"

#include <stb_image_write.h>

#include <cstring>
#include <map>

#include "authoring/formats/bvh/bvh.h"
#include "authoring/formats/gltf/gltf.h"
#include "authoring/samples/locomotion.h"
#include "authoring/samples/mannequin.h"
#include "authoring/samples/performers.h"
#include "tests/commands/program.h"
#include "tests/support/text.h"

namespace limber::test {
namespace {

Skeleton renamed(const Skeleton& skeleton, const std::map<std::string, std::string>& names) {
  std::vector<Joint> joints = skeleton.joints();
  for (const auto& [from, to] : names) joints.at(skeleton.find(from)).name = to;
  return Skeleton(joints);
}

std::string collada_nodes(const Skeleton& skeleton, int parent) {
  std::string text;
  for (int joint = 0; joint < skeleton.size(); ++joint) {
    if (skeleton[joint].parent != parent) continue;
    const Vec3 at = skeleton.rest_pose()[joint].position;
    text += fmt::format(
        R"(<node id="j{}" name="{}" type="JOINT"><translate sid="at">{} {} {}</translate>{}</node>)",
        joint, skeleton[joint].name, at.x, at.y, at.z, collada_nodes(skeleton, joint));
  }
  return text;
}

// The joints, and a clip in which the root slides.
std::string collada_of(const Skeleton& skeleton) {
  return fmt::format(R"(<COLLADA version="1.4.1"><library_animations><animation>
    <source id="keys"><float_array id="values" count="2">0 1</float_array><technique_common>
      <accessor source="#values" count="2"><param type="float"/></accessor>
    </technique_common></source>
    <sampler id="slide">
      <input semantic="INPUT" source="#keys"/><input semantic="OUTPUT" source="#keys"/>
    </sampler><channel source="#slide" target="j0/at.Z"/></animation></library_animations>
    <library_visual_scenes><visual_scene id="scene">{}</visual_scene></library_visual_scenes>
    <scene><instance_visual_scene url="#scene"/></scene></COLLADA>)",
                     collada_nodes(skeleton, kNoJoint));
}

// The same as a text FBX.
std::string fbx_of(const Skeleton& skeleton, std::string_view clip) {
  constexpr int kFirstId = 10;
  std::string models;
  std::string links;
  for (int joint = 0; joint < skeleton.size(); ++joint) {
    const Vec3 at = 100.F * skeleton.rest_pose()[joint].position;
    const int parent = skeleton[joint].parent;
    models += fmt::format(R"(Model: {}, "Model::{}", "LimbNode" {{
      Properties70: {{
        P: "Lcl Translation", "Lcl Translation", "", "A", {}, {}, {}
      }}
    }}
    )",
                          kFirstId + joint, skeleton[joint].name, at.x, at.y, at.z);
    links += fmt::format("C: \"OO\", {}, {}\n", kFirstId + joint,
                         parent == kNoJoint ? 0 : kFirstId + parent);
  }
  return fmt::format(R"(FBXHeaderExtension: {{
      FBXVersion: 7400
    }}
    Objects: {{
      {}
      AnimationStack: 1, "AnimStack::{}", "" {{
      }}
      AnimationLayer: 2, "AnimLayer::Base", "" {{
      }}
      AnimationCurveNode: 3, "AnimCurveNode::T", "" {{
      }}
      AnimationCurve: 4, "AnimCurve::", "" {{
        KeyTime: *2 {{
          a: 0,46186158000
        }}
        KeyValueFloat: *2 {{
          a: 0,100
        }}
      }}
    }}
    Connections: {{
      {}
      C: "OO", 2, 1
      C: "OO", 3, 2
      C: "OP", 3, {}, "Lcl Translation"
      C: "OP", 4, 3, "d|Z"
    }}
    )",
                     models, clip, links, kFirstId);
}

// The mannequin's GLB, with a humanoid map put at the front of its JSON.
std::string mannequin_vrm() {
  const BoneMap bones = mannequin_rig().humanoid.bones;
  std::string map;
  for (const Bone bone : kAllBones) {
    if (bones.has(bone)) map += fmt::format(R"("{}":{{"node":{}}},)", name_of(bone), bones[bone]);
  }
  map.pop_back();
  std::string extension =
      R"("extensions":{"VRMC_vrm":{"specVersion":"1.0","humanoid":{"humanBones":{)" + map + "}}}},";
  extension.resize((extension.size() + 3) / 4 * 4, ' ');
  std::string glb = format_glb(mannequin());
  glb.insert(glb.find('{', 20) + 1, extension);
  for (const int offset : {8, 12}) {  // Of the file's length and the JSON's.
    std::uint32_t length = 0;
    std::memcpy(&length, &glb[offset], sizeof length);
    length += extension.size();
    std::memcpy(&glb[offset], &length, sizeof length);
  }
  return glb;
}

void write_stereo_pair(const Path& folder) {
  constexpr int kWidth = 128;
  constexpr int kHeight = 32;
  constexpr int kDisparity = 9;
  Random random(1);
  std::vector<std::uint8_t> pixels(kWidth * kHeight + kDisparity);
  for (std::uint8_t& pixel : pixels) pixel = random.below(256);
  stbi_write_png((folder / "left.png").c_str(), kWidth, kHeight, 1, pixels.data(), kWidth);
  stbi_write_png((folder / "right.png").c_str(), kWidth, kHeight, 1, &pixels[kDisparity], kWidth);
}

}  // namespace

std::string kinect_csv() {
  SamplePerformers performers;
  TrackerFrame frame;
  std::string text;
  for (long long row = 0; row < 30;) {
    performers.next(frame);
    if (frame.bodies().empty()) continue;
    text += std::to_string(row++ * 333333);
    for (const auto& [at, state] : frame.bodies()[0].joints) {
      text += fmt::format(",{:.4f},{:.4f},{:.4f},{}", at.x, at.y, at.z, static_cast<int>(state));
    }
    text += '\n';
  }
  return text;
}

void write_stand_ins(const Path& folder) {
  const auto write = [&](const std::string& name, std::string_view bytes) {
    std::filesystem::create_directories((folder / name).parent_path());
    write_file(folder / name, bytes);
  };
  const std::vector<Cue> cues{{0}, {1, {0, 0, 1.4F}}, {4, {1.4F, 0, 0}}, {6}, {8}};
  const Performance walk = generate_locomotion("walk", cues);
  const Skeleton& skeleton = walk.rig.skeleton;
  const std::string bvh = format_bvh(skeleton, walk.clip);
  for (const char* name :
       {"walk.bvh", "takes/walk.bvh", "actions/crouch.bvh", "actions/jump.bvh"}) {
    write(name, bvh);
  }
  write("dog.bvh", format_bvh(renamed(skeleton, {{"hips", "pelvis"},
                                                 {"leftHand", "front_left"},
                                                 {"rightHand", "front_right"},
                                                 {"leftFoot", "hind_left"},
                                                 {"rightFoot", "hind_right"}}),
                              walk.clip));

  Model hero = mannequin();
  hero.skeleton = renamed(hero.skeleton, {{"leftLowerArm", "LeftForeArm"}});
  write("hero.glb", format_glb(hero, walk.clip, "Run"));
  write("hero.dae", collada_of(renamed(
                        skeleton, {{"leftHand", "wrist.L"}, {"neck", "Head"}, {"head", "Head"}})));
  write("hero.fbx", fbx_of(skeleton, "Run"));
  write("moves.fbx", fbx_of(skeleton, "Jump"));
  write("hero.vrm", mannequin_vrm());
  write("wave.csv", kinect_csv());
  write("worlds.txt", "world 0\n" + repeated("#" + std::string(28, '.') + "#\n", 64));
  write_stereo_pair(folder);

  EXPECT_EQ(run_limber({"bake", folder / "takes", "-o", folder / "walk.limber"}).status, 0);
  EXPECT_EQ(run_limber({"strike", "-o", folder / "soft.wav"}).status, 0);
  for (const char* name : {"medium.wav", "hard.wav"}) write(name, read_file(folder / "soft.wav"));
}

}  // namespace limber::test
