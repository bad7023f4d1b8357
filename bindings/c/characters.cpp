// One character: where it is sent, and the ground that it walks on.

#include "bindings/c/crowds.h"

using namespace limber;
using namespace limber::border;

struct LimberPath {
  std::shared_ptr<const GroundPath> path;
  double scale;
};

namespace {

constexpr int kMostWaypoints = 1'000'000;
constexpr LimberPathSettings kPathDefaults{.size = sizeof(LimberPathSettings),
                                           .smooth = PathSettings().smooth,
                                           .corner_radius = PathSettings().corner_radius,
                                           .acceleration = PathSettings().acceleration};

static_assert(LIMBER_DETAIL_REDUCED == static_cast<int>(Detail::kReduced) &&
              LIMBER_DETAIL_ROOT_ONLY == static_cast<int>(Detail::kRootOnly));

bool is_place(const LimberPlace& place) { return is_finite(Vec3(from_c(place))); }

}  // namespace

GroundPoint HostGround::under(const Place& place) const noexcept {
  const LimberPlace asked = to_c(place * scale_);
  double height = asked.y;
  LimberVec3 normal = to_c(kUp);
  host_.under(host_.user, &asked, &height, &normal);
  if (!is_place({0, height, 0}) || !is_finite(from_c(normal))) return {place.y};
  return {height / scale_, direction_or(from_c(normal), kUp)};
}

Place HostGround::slide(const Place& from, const Place& to) const noexcept {
  if (host_.slide == nullptr) return to;
  const LimberPlace start = to_c(from * scale_);
  const Place tried = to * scale_;
  LimberPlace reached = to_c(tried);
  host_.slide(host_.user, &start, &reached);
  // Scaling there and back would round, and any difference is taken for a wall.
  return from_c(reached) == tried || !is_place(reached) ? to : from_c(reached) / scale_;
}

LimberCharacterState LimberCharacter::state() const noexcept {
  const TrajectoryPoint& root = controller->root();
  return {.root = to_host(root.place),
          .position = to_host(controller->position()),
          .velocity = to_c(root.velocity * static_cast<float>(scale)),
          .rotation = to_c(yaw_rotation(root.yaw)),
          .facing = root.yaw,
          .scale = static_cast<float>(scale),
          .contacts = controller->contacts(),
          .detail = static_cast<LimberDetail>(controller->detail()),
          .is_under_way = controller->is_under_way(),
          .is_in_action = controller->is_in_action()};
}

LimberResult limber_character_create(const LimberMotion* motion, const LimberRig* rig,
                                     const LimberCharacterSettings* settings,
                                     LimberCharacter** character) {
  LIMBER_MAKES(character);
  LIMBER_NEEDS(motion);
  return guard(__func__, [&] {
    auto* const crowd = new LimberCrowd(*motion, rig, settings, 1);
    crowd->is_lone_character = true;
    *character = crowd->characters.data();
  });
}

void limber_character_destroy(LimberCharacter* character) {
  if (character != nullptr && character->crowd->is_lone_character) delete character->crowd;
}

LimberResult limber_character_update(LimberCharacter* character, float dt, LimberTransform* pose,
                                     int32_t count) {
  LIMBER_NEEDS(character, pose);
  LimberCrowd& crowd = *character->crowd;
  LIMBER_COUNT(count, crowd.joints());
  LIMBER_REQUIRE(dt >= 0, "dt is {}, and must be 0 or more", dt);
  crowd.update(static_cast<int>(character - crowd.characters.data()), 1, dt, view(pose, count));
  return LIMBER_OK;
}

LimberResult limber_character_state(const LimberCharacter* character, LimberCharacterState* state) {
  LIMBER_NEEDS(character, state);
  *state = character->state();
  return LIMBER_OK;
}

LimberResult limber_character_predict(const LimberCharacter* character, float seconds,
                                      LimberPlace* place, float* facing) {
  LIMBER_NEEDS(character, place, facing);
  LIMBER_REQUIRE(is_between(seconds, 0, 60), "seconds is {}, and must be from 0 to 60", seconds);
  const TrajectoryPoint point = character->controller->wanted(seconds);
  *place = character->to_host(point.place);
  *facing = point.yaw;
  return LIMBER_OK;
}

LimberResult limber_character_set_detail(LimberCharacter* character, LimberDetail detail) {
  LIMBER_NEEDS(character);
  LIMBER_INDEX(detail, LIMBER_DETAIL_ROOT_ONLY + 1);
  character->controller->set_detail(static_cast<Detail>(detail));
  return LIMBER_OK;
}

LimberResult limber_character_steer(LimberCharacter* character, LimberVec3 velocity, float facing) {
  LIMBER_NEEDS(character);
  LIMBER_REQUIRE(is_finite(from_c(velocity)) && std::isfinite(facing), "a number is not finite");
  character->steer(velocity, facing);
  return LIMBER_OK;
}

LimberResult limber_character_go_to(LimberCharacter* character, LimberPlace spot, float facing,
                                    float speed) {
  LIMBER_NEEDS(character);
  LIMBER_REQUIRE(is_place(spot) && std::isfinite(facing), "a number is not finite");
  LIMBER_REQUIRE(speed > 0 && std::isfinite(speed), "speed is {}, and must be above 0", speed);
  character->controller->go_to(character->from_host(spot), facing_from_c(facing),
                               static_cast<float>(speed / character->scale));
  return LIMBER_OK;
}

LimberResult limber_character_teleport(LimberCharacter* character, LimberPlace place,
                                       float facing) {
  LIMBER_NEEDS(character);
  LIMBER_REQUIRE(is_place(place) && std::isfinite(facing), "a number is not finite");
  Controller& controller = *character->controller;
  controller.teleport(character->from_host(place),
                      facing_from_c(facing).value_or(controller.wanted(0).yaw));
  return LIMBER_OK;
}

LimberResult limber_character_use_tags(LimberCharacter* character, LimberTags required,
                                       LimberTags forbidden) {
  LIMBER_NEEDS(character);
  if (character->controller->use_tags({required, forbidden})) return LIMBER_OK;
  return fail(LIMBER_ERROR_UNAVAILABLE, __func__, "no frames of locomotion pass these tags");
}

LimberResult limber_character_start_action(LimberCharacter* character, LimberTags tags,
                                           const LimberPlace* spot) {
  LIMBER_NEEDS(character);
  LIMBER_REQUIRE(spot == nullptr || is_place(*spot), "the spot is not finite");
  Controller& controller = *character->controller;
  std::optional<Place> landing;
  if (spot != nullptr) landing = character->from_host(*spot);
  if (controller.start_action(tags, landing)) return LIMBER_OK;
  return fail(LIMBER_ERROR_UNAVAILABLE, __func__, "{}",
              controller.is_in_action() ? "an action is playing" : "no action has these tags");
}

LimberResult limber_path_defaults(LimberPathSettings* settings, size_t size) {
  return give_defaults(__func__, settings, size, kPathDefaults);
}

LimberResult limber_path_create(const LimberCharacter* walker, const LimberWaypoint* waypoints,
                                int32_t count, const LimberPathSettings* settings,
                                LimberPath** path) {
  LIMBER_MAKES(path);
  LIMBER_NEEDS(walker, waypoints);
  LIMBER_INDEX(count, kMostWaypoints + 1);
  return guard(__func__, [&] {
    const LimberPathSettings chosen = settings_or(settings, kPathDefaults);
    require(is_between(chosen.corner_radius, 0, 100) && is_between(chosen.acceleration, 0.1F, 1000),
            "corner_radius must be from 0 to 100, and acceleration from 0.1 to 1000");
    std::vector<Waypoint> scaled;
    for (const LimberWaypoint& waypoint : std::span(waypoints, count)) {
      scaled.push_back({walker->from_host(waypoint.place),
                        static_cast<float>(waypoint.speed / walker->scale),
                        facing_from_c(waypoint.facing)});
    }
    const PathSettings shape{chosen.smooth != 0, chosen.corner_radius, chosen.acceleration};
    *path = new LimberPath{std::make_shared<GroundPath>(scaled, shape), walker->scale};
  });
}

void limber_path_destroy(LimberPath* path) { delete path; }

LimberResult limber_path_duration(const LimberPath* path, float* seconds) {
  LIMBER_NEEDS(path, seconds);
  *seconds = path->path->duration();
  return LIMBER_OK;
}

LimberResult limber_character_follow(LimberCharacter* character, const LimberPath* path) {
  LIMBER_NEEDS(character, path);
  LIMBER_REQUIRE(path->scale == character->scale,
                 "the path is for a character of another size; make one for this character");
  // The controller still reads the old path as it leaves it.
  character->controller->follow(*path->path);
  character->path = path->path;
  return LIMBER_OK;
}

LimberResult limber_character_set_ground(LimberCharacter* character, const LimberGround* ground) {
  LIMBER_NEEDS(character);
  LIMBER_REQUIRE(ground == nullptr || ground->under != nullptr, "ground->under is null");
  if (ground != nullptr) character->ground = {*ground, character->scale};
  character->controller->set_ground(ground != nullptr ? &character->ground : nullptr);
  return LIMBER_OK;
}

LimberResult limber_character_correct(LimberCharacter* character, LimberPlace position) {
  LIMBER_NEEDS(character);
  LIMBER_REQUIRE(is_place(position), "the position is not finite");
  character->controller->correct(character->from_host(position));
  return LIMBER_OK;
}
