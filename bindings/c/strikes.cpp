#include "bindings/c/handles.h"
#include "runtime/touch/limbs.h"
#include "runtime/touch/world.h"

using namespace limber;
using namespace limber::border;
using namespace limber::touch;

namespace {

struct RiggedLimb {
  LimbStriker striker;
  int joints;
  std::vector<Vec3> points;
};

}  // namespace

struct LimberTouch {
  World world;
  std::vector<std::unique_ptr<RiggedLimb>> limbs;  // For each striker; null unless it is a limb.

  [[nodiscard]] int points(int striker) const {
    return static_cast<int>(world.striker(striker).points.size());
  }
};

namespace {

constexpr float kLargest = 10'000;  // Metres.

LimberStriker default_striker() {
  const Striker usual;
  LimberStriker striker{};
  striker.layers = usual.layers;
  striker.noise = usual.tracking.noise;
  striker.most_acceleration = usual.tracking.most_acceleration;
  striker.let_go_distance = usual.let_go_distance;
  return striker;
}

LimberInstrument default_instrument() {
  constexpr Response kUsual;
  return {.size = sizeof(LimberInstrument),
          .shape_count = 0,
          .shapes = nullptr,
          .placement = to_c(Transform()),
          .held_by = kNobody,
          .layers = kAllLayers,
          .least_speed = kUsual.least_speed,
          .full_speed = kUsual.full_speed,
          .least_gain = kUsual.least_gain,
          .curve = kUsual.curve,
          .least_interval = kUsual.least_interval,
          .rearm_distance = kUsual.rearm_distance};
}

template <class T>
std::span<const T> listed(const char* name, const T* items, int count) {
  require(count >= 0 && count <= LIMBER_MOST_TOUCH_PARTS, "there are {} {}, and must be 0 to {}",
          count, name, LIMBER_MOST_TOUCH_PARTS);
  require(items != nullptr || count == 0, "{} is null", name);
  return {items, static_cast<std::size_t>(count)};
}

void require_amounts(const char* names, std::initializer_list<float> amounts) {
  for (const float amount : amounts) {
    require(is_between(amount, 0, kLargest), "{} must be from 0 to {}, not {}", names, kLargest,
            amount);
  }
}

Striker read_points(const LimberStriker& given) {
  require(given.point_count > 0, "a striker of points needs one at least");
  Striker striker;
  for (const float radius : listed("radii", given.radii, given.point_count)) {
    require_amounts("a point's radius", {radius});
    striker.points.push_back({"", radius});
  }
  for (const LimberLink& link : listed("links", given.links, given.link_count)) {
    striker.links.push_back({link.from, link.to});
  }
  return striker;
}

std::unique_ptr<RiggedLimb> read_limb(const LimberStriker& given) {
  require(given.rig != nullptr, "a limb's rig is null");
  require(given.bone == LIMBER_BONE_LEFT_HAND || given.bone == LIMBER_BONE_RIGHT_HAND ||
              given.bone == LIMBER_BONE_LEFT_FOOT || given.bone == LIMBER_BONE_RIGHT_FOOT,
          "a limb's bone must be a hand or a foot");
  const LimbStriker limb(given.rig->humanoid(), bone_of(given.bone));
  return std::make_unique<RiggedLimb>(
      RiggedLimb{limb, given.rig->joints(), std::vector<Vec3>(limb.striker().points.size())});
}

Striker read_striker(const LimberStriker& given, std::unique_ptr<RiggedLimb>& limb) {
  require(given.kind >= 0 && given.kind <= LIMBER_STRIKER_LIMB, "{} is no LimberStrikerKind",
          given.kind);
  require_amounts("noise, most_acceleration and let_go_distance",
                  {given.noise, given.most_acceleration, given.let_go_distance});
  require(given.noise > 0, "noise must be above 0");
  if (given.kind == LIMBER_STRIKER_LIMB) limb = read_limb(given);
  Striker striker = limb                                  ? limb->striker.striker()
                    : given.kind == LIMBER_STRIKER_POINTS ? read_points(given)
                                                          : openxr_hand();
  striker.layers = given.layers;
  striker.tracking = {given.noise, given.most_acceleration};
  striker.let_go_distance = given.let_go_distance;
  return striker;
}

Shape read_shape(const LimberShape& given) {
  const Vec3 center = from_c(given.center);
  const Quat asked = from_c(given.rotation);
  const Quat rotation = asked == Quat(0, 0, 0, 0) ? kNoRotation : asked;
  require(glm::length(center) <= kLargest && is_rotation(rotation),
          "a shape needs a center within {} m, and a rotation of unit length", kLargest);
  require_amounts("a shape's sizes", {given.sides.x, given.sides.y, given.sides.z, given.radius,
                                      given.thickness, given.height});
  const Vec3 axis = tidied(rotation) * kUp;
  switch (given.kind) {
    case LIMBER_SHAPE_SPHERE:
      return sphere(center, given.radius);
    case LIMBER_SHAPE_CAPSULE:
      return capsule(center - axis * (given.height / 2), center + axis * (given.height / 2),
                     given.radius);
    case LIMBER_SHAPE_BOX:
      return box(center, from_c(given.sides), tidied(rotation));
    case LIMBER_SHAPE_DISC:
      return disc(center, axis, given.radius, given.thickness);
    case LIMBER_SHAPE_RING:
      return ring(center, axis, given.radius, given.thickness, given.height);
    default:
      throw BadArgument("{} is no LimberShapeKind", given.kind);
  }
}

std::optional<Transform> read_placement(const LimberTransform& given) {
  const Transform placement{from_c(given.position), from_c(given.rotation)};
  if (!is_sound(placement)) return std::nullopt;
  return Transform{placement.position, tidied(placement.rotation)};
}

Instrument read_instrument(const LimberInstrument& given) {
  require_amounts("an instrument's speeds, gain, curve, interval and distance",
                  {given.least_speed, given.full_speed, given.least_gain, given.curve,
                   given.least_interval, given.rearm_distance});
  const std::optional<Transform> placement = read_placement(given.placement);
  if (!placement) throw BadArgument("a placement needs a finite position and a unit rotation");
  Instrument instrument{{},
                        *placement,
                        given.held_by,
                        given.layers,
                        {given.least_speed, given.full_speed, given.least_gain, given.curve,
                         given.least_interval, given.rearm_distance}};
  for (const LimberShape& shape : listed("shapes", given.shapes, given.shape_count)) {
    instrument.shapes.push_back(read_shape(shape));
  }
  return instrument;
}

}  // namespace

LimberResult limber_striker_defaults(LimberStriker* striker, size_t size) {
  return give_defaults(__func__, striker, size, default_striker());
}

LimberResult limber_instrument_defaults(LimberInstrument* instrument, size_t size) {
  return give_defaults(__func__, instrument, size, default_instrument());
}

LimberResult limber_touch_create(const LimberStriker* strikers, int32_t striker_count,
                                 const LimberInstrument* instruments, int32_t instrument_count,
                                 float look_ahead, LimberTouch** touch) {
  LIMBER_MAKES(touch);
  LIMBER_REQUIRE(is_between(look_ahead, 0, 1), "look_ahead is {}, and must be from 0 to 1",
                 look_ahead);
  return guard(__func__, [&] {
    std::vector<Striker> movers;
    std::vector<std::unique_ptr<RiggedLimb>> limbs;
    for (const LimberStriker& striker : listed("strikers", strikers, striker_count)) {
      movers.push_back(read_striker(sized(striker), limbs.emplace_back()));
    }
    std::vector<Instrument> targets;
    for (const LimberInstrument& each : listed("instruments", instruments, instrument_count)) {
      targets.push_back(read_instrument(sized(each)));
    }
    *touch = new LimberTouch{{std::move(movers), std::move(targets), look_ahead}, std::move(limbs)};
  });
}

void limber_touch_destroy(LimberTouch* touch) { delete touch; }

LimberResult limber_touch_point_count(const LimberTouch* touch, int32_t striker, int32_t* count) {
  LIMBER_NEEDS(touch, count);
  LIMBER_INDEX(striker, touch->world.strikers());
  *count = touch->points(striker);
  return LIMBER_OK;
}

LimberResult limber_grip(LimberVec3 palm, LimberVec3 palm_normal, LimberVec3 to_fingers,
                         LimberTransform* grip) {
  LIMBER_NEEDS(grip);
  *grip = to_c(grip_at(from_c(palm), from_c(palm_normal), from_c(to_fingers)));
  return LIMBER_OK;
}

LimberResult limber_touch_move(LimberTouch* touch, int32_t striker, const LimberVec3* points,
                               int32_t count, const LimberTransform* grip) {
  LIMBER_NEEDS(touch, points);
  LIMBER_INDEX(striker, touch->world.strikers());
  LIMBER_COUNT(count, touch->points(striker));
  // A grip that the tracker has lost carries nothing.
  const Transform held =
      grip != nullptr ? read_placement(*grip).value_or(Transform{Vec3(NAN)}) : Transform();
  touch->world.move(striker, view(points, count), held);
  return LIMBER_OK;
}

LimberResult limber_touch_move_limb(LimberTouch* touch, int32_t striker,
                                    const LimberTransform* world, int32_t count) {
  LIMBER_NEEDS(touch, world);
  LIMBER_INDEX(striker, touch->world.strikers());
  RiggedLimb* const limb = touch->limbs[striker].get();
  LIMBER_REQUIRE(limb != nullptr, "striker {} is no limb", striker);
  LIMBER_COUNT(count, limb->joints);
  const Transform grip = limb->striker.locate(view(world, count), limb->points);
  touch->world.move(striker, limb->points, grip);
  return LIMBER_OK;
}

LimberResult limber_touch_lose(LimberTouch* touch, int32_t striker) {
  LIMBER_NEEDS(touch);
  LIMBER_INDEX(striker, touch->world.strikers());
  touch->world.lose(striker);
  return LIMBER_OK;
}

LimberResult limber_touch_place(LimberTouch* touch, int32_t instrument,
                                const LimberTransform* placement) {
  LIMBER_NEEDS(touch, placement);
  LIMBER_INDEX(instrument, touch->world.instruments());
  const std::optional<Transform> read = read_placement(*placement);
  LIMBER_REQUIRE(read.has_value(), "a placement needs a finite position and a unit rotation");
  touch->world.place(instrument, *read);
  return LIMBER_OK;
}

LimberResult limber_touch_step(LimberTouch* touch, double time, LimberStrike* strikes,
                               int32_t capacity, int32_t* count) {
  LIMBER_NEEDS(touch, strikes, count);
  const int most = touch->world.strikers() * touch->world.instruments();
  LIMBER_REQUIRE(capacity >= most, "capacity is {}, and must be at least {}", capacity, most);
  LIMBER_REQUIRE(std::isfinite(time), "time is not finite");
  *count = 0;
  for (const Strike& strike : touch->world.step(time)) {
    strikes[(*count)++] = {strike.time,         strike.speed,   strike.gain,  to_c(strike.position),
                           to_c(strike.normal), strike.striker, strike.point, strike.instrument,
                           strike.shape,        strike.edge};
  }
  return LIMBER_OK;
}

LimberResult limber_touch_shown(const LimberTouch* touch, int32_t striker, LimberVec3* points,
                                int32_t count, LimberVec3* held_back) {
  LIMBER_NEEDS(touch, points);
  LIMBER_INDEX(striker, touch->world.strikers());
  LIMBER_COUNT(count, touch->points(striker));
  for (const Vec3& point : touch->world.shown(striker)) *points++ = to_c(point);
  if (held_back != nullptr) *held_back = to_c(touch->world.held_back(striker));
  return LIMBER_OK;
}

LimberResult limber_touch_instrument_pose(const LimberTouch* touch, int32_t instrument,
                                          LimberTransform* pose, LimberBool* is_present) {
  LIMBER_NEEDS(touch, pose, is_present);
  LIMBER_INDEX(instrument, touch->world.instruments());
  const std::optional<Transform> found = touch->world.pose(instrument);
  *is_present = found.has_value();
  *pose = to_c(found.value_or(Transform()));
  return LIMBER_OK;
}

LimberResult limber_touch_cast_ray(const LimberTouch* touch, LimberVec3 from, LimberVec3 to,
                                   uint32_t layers, LimberRayHit* hit) {
  LIMBER_NEEDS(touch, hit);
  LIMBER_REQUIRE(is_finite(from_c(from)) && is_finite(from_c(to)), "a number is not finite");
  const RayHit found =
      touch->world.cast_ray(from_c(from), from_c(to), layers).value_or(RayHit{kNobody});
  *hit = {found.instrument, found.distance, to_c(found.position), to_c(found.normal)};
  return LIMBER_OK;
}
