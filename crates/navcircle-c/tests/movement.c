// Walkers, chains, bodies, vehicles and crowds.
#include "check.h"

static const double links[] = {1, 1, 1};

static void walkers(NavcMap *map, NavcPath *path) {
  NavcWalker *walker;
  NavcChain *chain;
  NavcWalkerInfo info;
  NavcReplanned replanned;
  NavcPoint at, joints[5];
  size_t count;
  OK(navc_map_path(map, AT(5, 1), AT(18, 1), RADIUS(0.6), path));
  OK(navc_walker_new(path, 2, &walker));
  OK(navc_chain_new(XY(5, 1), XY(1, 0), links, 3, 0.2, &chain));
  OK(navc_walker_lead(walker, chain, 1, &at));
  OK(navc_walker_info(walker, &info));
  NEAR(info.walked, 2);
  OK(navc_walker_replan(walker, map, AT(18, 2), RADIUS(0.6), &replanned));
  CHECK(replanned.route == NAVC_ROUTE_CHANGE_REROUTED);
  OK(navc_walker_lead(walker, chain, 100, &at));
  OK(navc_chain_grow(chain, 1));
  OK(navc_chain_joints(chain, joints, 5, &count));
  CHECK(count == 5 && joints[0].x == 18 && at.y == 2);
  OK(navc_chain_hits_disc(chain, joints[4], 0.1, &count));
  CHECK(count == 3);
  ENDS(NOT_FOUND, navc_chain_hits_chain(chain, chain, &count));
  navc_chain_free(chain);
  navc_walker_free(walker);
}

static void bodies(NavcMap *map, NavcPath *path) {
  NavcBodyPath *way;
  NavcPoint joints[4];
  size_t count;
  OK(navc_map_body_path(map, AT(5, 3), AT(15, 3), &(NavcBody){sizeof(NavcBody), 0.3, links, 3}, &way));
  OK(navc_body_path_head(way, path));
  OK(navc_body_path_joints_at(way, measure(path).length, joints, 4, &count));
  NEAR(joints[0].x, 15);
  NEAR(hypot(joints[3].x - joints[2].x, joints[3].y - joints[2].y), 1);
  navc_body_path_free(way);

  NavcDriver *driver;
  NavcWalkerInfo info;
  NavcVehicle car = {sizeof car, .radius = 0.4, .turning_radius = 2};
  NavcPose start = {{3, 2}, {1, 0}}, goal = {{3, 6}, {-1, 0}};
  OK(navc_map_vehicle_path(map, start, goal, &car, path));
  NEAR(measure(path).length, 2 * acos(-1));
  OK(navc_driver_new(&car, start, 1, &driver));
  OK(navc_driver_replan(driver, map, goal));
  OK(navc_driver_advance(driver, 10, joints));
  OK(navc_driver_info(driver, &info));
  CHECK(info.has_arrived);
  NEAR(info.heading.x, -1);
  navc_driver_free(driver);
}

static void run(NavcCrowd *crowd, NavcMap *map, int steps) {
  while (steps--) OK(navc_crowd_step(crowd, map, 0.1));
}

static void crowds(NavcMap *map) {
  NavcCrowd *crowd, *copy;
  NavcMember members[4];
  NavcMemberOptions person = {sizeof person, .radius = 0.4, .speed = 3};
  uint64_t ids[4];
  size_t count;
  OK(navc_crowd_new(NULL, &crowd));
  for (int index = 0; index < 4; index++)
    OK(navc_crowd_add(crowd, map, AT(2 + index, 2), &person, NULL, &ids[index]));
  NavcGoal goal = {sizeof goal, NAVC_GOAL_KIND_GO, .place = {15, 4}};
  NavcOrder line = {sizeof line, NAVC_FORMATION_LINE, .facing = {1, 0}};
  OK(navc_crowd_order(crowd, ids, 4, &goal, &line));
  run(crowd, map, 10);

  NavcBytes *bytes;
  const uint8_t *first;
  OK(navc_crowd_to_bytes(crowd, &bytes));
  OK(navc_bytes_view(bytes, &first, &count));
  OK(navc_crowd_from_bytes(first, count, &copy));
  navc_bytes_free(bytes);
  run(crowd, map, 200);
  run(copy, map, 200);

  NavcPoint positions[4];
  OK(navc_crowd_members(crowd, members, 4, &count));
  OK(navc_crowd_positions(copy, positions, 4, &count));
  for (int index = 0; index < 4; index++) {
    CHECK(members[index].state == NAVC_MEMBER_STATE_ARRIVED);
    CHECK(fabs(members[index].place.x - 15) < 0.4 && members[index].place.y == positions[index].y);
  }

  goal.place = AT(50, 50);
  OK(navc_crowd_set_goal(crowd, ids[0], &goal));
  run(crowd, map, 2);
  OK(navc_crowd_member(crowd, ids[0], members));
  CHECK(members->state == NAVC_MEMBER_STATE_NO_PATH && members->reason == NAVC_STATUS_GOAL_BLOCKED);
  OK(navc_crowd_remove(crowd, ids[0]));
  ENDS(STALE_HANDLE, navc_crowd_member(crowd, ids[0], members));
  ENDS(STALE_HANDLE, navc_crowd_set_goal(crowd, ids[0], NULL));
  navc_crowd_free(crowd);
  navc_crowd_free(copy);
}

int main(void) {
  NavcMap *map = room();
  NavcPath *path;
  OK(navc_path_new(&path));
  walkers(map, path);
  bodies(map, path);
  crowds(map);
  navc_path_free(path);
  navc_map_free(map);
}
