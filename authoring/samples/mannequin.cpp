// An artist's figure: pale shells over a dark, flexible core, with a ball at each large joint, so
// that no bend can pinch it. Sections read: along, half width, front, back, ahead, aside, arch.

#include "authoring/samples/mannequin.h"

#include "authoring/samples/loft.h"

namespace limber {
namespace {

using namespace samples;
using enum Bone;

enum Finish { kShell, kCore, kAccent };

class Sculptor {
 public:
  Sculptor() : rig_(mannequin_rig()), rest_(to_world(rig_.skeleton, rig_.skeleton.rest_pose())) {
    model_.name = "mannequin";
    model_.skeleton = rig_.skeleton;
    model_.is_joint.assign(rig_.skeleton.size(), true);
    model_.known_bones = rig_.humanoid.bones;
    model_.materials = {
        {.name = "shell", .colour = {0.78F, 0.75F, 0.69F, 1}, .roughness = 0.45F},
        {.name = "core", .colour = {0.045F, 0.055F, 0.07F, 1}, .roughness = 0.6F},
        {.name = "accent", .colour = {0.9F, 0.24F, 0.04F, 1}, .roughness = 0.3F},
    };
    for (const Material& material : model_.materials) {
      Mesh mesh = empty_skinned_mesh(rig_.skeleton);
      mesh.name = material.name;
      mesh.material = static_cast<int>(model_.meshes.size());
      model_.meshes.push_back(std::move(mesh));
    }
  }

  [[nodiscard]] int joint(Bone bone) const { return rig_.humanoid.bones[bone]; }
  [[nodiscard]] Vec3 at(Bone bone) const { return rest_[joint(bone)].position; }
  [[nodiscard]] const Skeleton& skeleton() const { return rig_.skeleton; }

  void add(Finish finish, const Loft& loft) { add_loft(loft, model_.meshes[finish]); }

  /// Adds a part of the left side, and its reflection.
  void add_pair(Finish finish, Loft loft) {
    add(finish, loft);
    for (Vec3* vector : {&loft.origin, &loft.axis, &loft.front}) *vector = mirrored(*vector);
    for (Section& section : loft.sections) section.aside = -section.aside;
    for (Binding& binding : loft.bindings) {
      if (const auto bone = bone_named(rig_.skeleton[binding.joint].name)) {
        binding.joint = joint(opposite(*bone));
      }
    }
    add(finish, loft);
  }

  void add_balls(Bone bone, float radius, int sides) {
    Loft ball{.origin = at(bone), .sections = {}, .bindings = {{joint(bone)}}, .sides = sides};
    ball.rings_per_section = 1;
    const int rings = sides / 2;
    for (int ring = 0; ring <= rings; ++ring) {
      const float across = radius * std::sin(kPi * ring / rings);
      ball.sections.push_back({-radius * std::cos(kPi * ring / rings), across, across, across});
    }
    add_pair(kCore, ball);
  }

  Model finish() && { return std::move(model_); }

 private:
  Rig rig_;
  Pose rest_;
  Model model_;
};

void sculpt_trunk(Sculptor& figure) {
  const std::vector<Binding> spine{{figure.joint(kHips)},
                                   {figure.joint(kSpine), 1.065F, 0.05F},
                                   {figure.joint(kChest), 1.15F, 0.06F},
                                   {figure.joint(kUpperChest), 1.27F, 0.07F}};
  figure.add(kShell, {.sections = {{0.838F, 0, 0, 0, -0.005F},
                                   {0.855F, 0.04F, 0.046F, 0.064F, -0.005F},
                                   {0.91F, 0.112F, 0.078F, 0.106F, -0.005F},
                                   {0.975F, 0.147F, 0.09F, 0.104F, 0, 0, -0.01F},
                                   {1.03F, 0.137F, 0.092F, 0.085F, 0, 0, -0.03F},
                                   {1.044F, 0.125F, 0.084F, 0.077F, 0, 0, -0.034F},
                                   {1.02F}},
                      .bindings = spine,
                      .sides = 28,
                      .squareness = 2.3F});
  figure.add(kCore, {.sections = {{0.98F},
                                  {0.99F, 0.13F, 0.083F, 0.082F},
                                  {1.09F, 0.118F, 0.086F, 0.07F, 0.002F},
                                  {1.16F, 0.119F, 0.092F, 0.074F, 0.002F},
                                  {1.25F, 0.13F, 0.1F, 0.085F},
                                  {1.26F}},
                     .bindings = spine,
                     .sides = 20,
                     .squareness = 2.3F});
  figure.add(kShell, {.sections = {{1.2F},
                                   {1.16F, 0.116F, 0.094F, 0.075F, 0.002F, 0, 0.05F},
                                   {1.178F, 0.131F, 0.106F, 0.086F, 0.002F, 0, 0.05F},
                                   {1.255F, 0.148F, 0.118F, 0.103F, 0, 0, 0.018F},
                                   {1.33F, 0.166F, 0.129F, 0.113F, -0.004F},
                                   {1.4F, 0.174F, 0.111F, 0.105F, -0.012F},
                                   {1.45F, 0.162F, 0.07F, 0.079F, -0.02F},
                                   {1.492F, 0.072F, 0.043F, 0.055F, -0.026F},
                                   {1.497F, 0, 0, 0, -0.026F}},
                      .bindings = spine,
                      .sides = 32,
                      .squareness = 2.4F});
}

void sculpt_head(Sculptor& figure) {
  const int head = figure.joint(kHead);
  figure.add(kCore, {.sections = {{1.44F, 0, 0, 0, -0.02F},
                                  {1.46F, 0.066F, 0.06F, 0.058F, -0.02F},
                                  {1.52F, 0.047F, 0.048F, 0.048F, -0.014F},
                                  {1.6F, 0.048F, 0.05F, 0.052F, -0.004F},
                                  {1.61F}},
                     .bindings = {{figure.joint(kUpperChest)},
                                  {figure.joint(kNeck), 1.49F, 0.03F},
                                  {head, 1.575F, 0.035F}},
                     .sides = 14});
  figure.add(kShell, {.sections = {{1.524F, 0, 0, 0, 0.066F},
                                   {1.535F, 0.031F, 0.03F, 0.036F, 0.06F},
                                   {1.572F, 0.059F, 0.066F, 0.07F, 0.034F},
                                   {1.62F, 0.073F, 0.09F, 0.09F, 0.014F},
                                   {1.67F, 0.078F, 0.094F, 0.1F, 0.008F},
                                   {1.715F, 0.066F, 0.079F, 0.084F, 0.005F},
                                   {1.743F, 0.036F, 0.044F, 0.047F, 0.003F},
                                   {1.752F, 0, 0, 0, 0.002F}},
                      .bindings = {{head}},
                      .sides = 24,
                      .squareness = 2.15F});
  // A visor shows from afar which way the head looks.
  figure.add(kAccent, {.sections = {{1.622F, 0, 0, 0, 0.04F},
                                    {1.626F, 0.062F, 0.068F, 0.04F, 0.038F},
                                    {1.636F, 0.077F, 0.076F, 0.045F, 0.035F},
                                    {1.662F, 0.079F, 0.077F, 0.045F, 0.034F},
                                    {1.669F, 0.071F, 0.07F, 0.04F, 0.034F},
                                    {1.67F, 0, 0, 0, 0.034F}},
                       .bindings = {{head}},
                       .sides = 24,
                       .rings_per_section = 1,
                       .squareness = 2.15F});
}

// Along an arm, aside is down.
void sculpt_arms(Sculptor& figure) {
  figure.add_pair(kCore, {.origin = figure.at(kLeftUpperArm),
                          .axis = kLeft,
                          .sections = {{-0.07F},
                                       {-0.05F, 0.052F, 0.06F, 0.06F, 0, 0.008F},
                                       {-0.012F, 0.058F, 0.065F, 0.065F, 0, 0.008F},
                                       {0.005F, 0, 0, 0, 0, 0.008F}},
                          .bindings = {{figure.joint(kLeftShoulder)}},
                          .sides = 16});
  figure.add_pair(kShell, {.origin = figure.at(kLeftUpperArm),
                           .axis = kLeft,
                           .sections = {{-0.05F, 0, 0, 0, 0, -0.004F},
                                        {-0.027F, 0.045F, 0.047F, 0.047F, 0, -0.004F},
                                        {0.035F, 0.056F, 0.06F, 0.06F, 0, -0.006F},
                                        {0.115F, 0.043F, 0.048F, 0.05F, 0, -0.002F},
                                        {0.18F, 0.04F, 0.049F, 0.046F},
                                        {0.258F, 0.034F, 0.035F, 0.037F},
                                        {0.27F}},
                           .bindings = {{figure.joint(kLeftUpperArm)}},
                           .sides = 14});
  figure.add_balls(kLeftLowerArm, 0.035F, 12);
  figure.add_pair(kShell, {.origin = figure.at(kLeftLowerArm),
                           .axis = kLeft,
                           .sections = {{0.012F},
                                        {0.022F, 0.034F, 0.034F, 0.036F},
                                        {0.075F, 0.039F, 0.043F, 0.042F},
                                        {0.16F, 0.027F, 0.033F, 0.032F},
                                        {0.232F, 0.02F, 0.027F, 0.027F},
                                        {0.238F}},
                           .bindings = {{figure.joint(kLeftLowerArm)}},
                           .sides = 14});
  figure.add_balls(kLeftHand, 0.022F, 10);
}

void sculpt_finger(Sculptor& figure, Bone base, float root_radius, float radius) {
  const Skeleton& skeleton = figure.skeleton();
  const int first = figure.joint(base);
  const Vec3 axis = glm::normalize(skeleton[first + 1].rest.position);
  const float second = glm::length(skeleton[first + 1].rest.position);
  const float third = second + glm::length(skeleton[first + 2].rest.position);
  const float tip = third + glm::length(skeleton[first + 2].tip.value_or(Vec3(0)));
  Loft finger{.origin = figure.at(base),
              .axis = axis,
              .front = glm::normalize(reject(kUp, axis)),
              .sections = {},
              .bindings = {{first}, {first + 1, second, 0.008F}, {first + 2, third, 0.008F}},
              .sides = 7,
              .rings_per_section = 1};
  for (const Vec2 ring :
       {Vec2(-root_radius, 0), Vec2(-0.003F, root_radius), Vec2(second - 0.008F, radius),
        Vec2(second, radius * 1.05F), Vec2(second + 0.008F, radius * 0.95F),
        Vec2(third, radius * 0.93F), Vec2(tip - 0.008F, radius * 0.83F),
        Vec2(tip - 0.002F, radius * 0.5F), Vec2(tip, 0)}) {
    finger.sections.push_back({ring.x, ring.y, ring.y, ring.y});
  }
  figure.add_pair(kCore, finger);
}

void sculpt_hands(Sculptor& figure) {
  figure.add_pair(kShell, {.origin = figure.at(kLeftHand),
                           .axis = kLeft,
                           .sections = {{0.008F},
                                        {0.016F, 0.017F, 0.026F, 0.026F},
                                        {0.05F, 0.018F, 0.04F, 0.04F, 0, 0.002F},
                                        {0.09F, 0.013F, 0.042F, 0.04F},
                                        {0.1F, 0, 0, 0, 0.008F}},
                           .bindings = {{figure.joint(kLeftHand)}},
                           .squareness = 2.8F});
  sculpt_finger(figure, kLeftThumbMetacarpal, 0.017F, 0.0115F);
  sculpt_finger(figure, kLeftIndexProximal, 0.011F, 0.0098F);
  sculpt_finger(figure, kLeftMiddleProximal, 0.011F, 0.01F);
  sculpt_finger(figure, kLeftRingProximal, 0.0105F, 0.0095F);
  sculpt_finger(figure, kLeftLittleProximal, 0.01F, 0.0085F);
}

// Along a leg, which is drawn downward, aside is inward.
void sculpt_legs(Sculptor& figure) {
  figure.add_pair(kShell, {.origin = figure.at(kLeftUpperLeg),
                           .axis = -kUp,
                           .sections = {{-0.075F, 0, 0, 0, 0, -0.022F},
                                        {-0.035F, 0.054F, 0.06F, 0.06F, 0, -0.014F},
                                        {0.055F, 0.08F, 0.083F, 0.086F, 0.002F, -0.002F},
                                        {0.17F, 0.075F, 0.086F, 0.076F, 0.004F, -0.002F},
                                        {0.3F, 0.06F, 0.07F, 0.059F, 0.004F},
                                        {0.392F, 0.049F, 0.054F, 0.044F, 0.002F},
                                        {0.405F}},
                           .bindings = {{figure.joint(kLeftUpperLeg)}},
                           .sides = 18});
  figure.add_balls(kLeftLowerLeg, 0.049F, 14);
  figure.add_pair(kShell, {.origin = figure.at(kLeftLowerLeg),
                           .axis = -kUp,
                           .sections = {{0.016F},
                                        {0.028F, 0.046F, 0.049F, 0.042F},
                                        {0.125F, 0.055F, 0.05F, 0.066F, -0.004F, -0.002F},
                                        {0.22F, 0.045F, 0.042F, 0.052F, -0.004F, -0.001F},
                                        {0.32F, 0.031F, 0.034F, 0.035F, -0.002F},
                                        {0.394F, 0.03F, 0.034F, 0.033F},
                                        {0.402F}},
                           .bindings = {{figure.joint(kLeftLowerLeg)}},
                           .sides = 16});
  figure.add_balls(kLeftFoot, 0.033F, 12);
}

// A foot's sections stand on the floor: their front is up, and aside is inward.
void sculpt_feet(Sculptor& figure) {
  const float ball = figure.at(kLeftToes).z;
  Loft foot{.origin = flat(figure.at(kLeftFoot)),
            .axis = kForward,
            .front = kUp,
            .sections = {{-0.064F, 0, 0, 0, 0.028F},
                         {-0.052F, 0.026F, 0.03F, 0.021F, 0.024F},
                         {-0.015F, 0.035F, 0.05F, 0.02F, 0.02F},
                         {0.04F, 0.038F, 0.06F, 0.018F, 0.018F},
                         {0.105F, 0.046F, 0.036F, 0.015F, 0.015F},
                         {0.15F, 0.047F, 0.024F, 0.014F, 0.014F},
                         {0.19F, 0.033F, 0.016F, 0.012F, 0.014F, 0.005F},
                         {0.205F, 0, 0, 0, 0.015F, 0.009F}},
            .bindings = {{figure.joint(kLeftFoot)}, {figure.joint(kLeftToes), ball, 0.025F}},
            .sides = 14,
            .squareness = 2.6F};
  figure.add_pair(kShell, foot);
}

}  // namespace

Model mannequin() {
  Sculptor figure;
  sculpt_trunk(figure);
  sculpt_head(figure);
  sculpt_arms(figure);
  sculpt_hands(figure);
  sculpt_legs(figure);
  sculpt_feet(figure);
  return std::move(figure).finish();
}

}  // namespace limber
