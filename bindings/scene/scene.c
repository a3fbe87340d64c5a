// The scene of src/main.rs, in C.
#include <navcircle.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static uint32_t hash = 2166136261;

static void mix(const void *bytes, size_t count) {
  for (size_t index = 0; index < count; index++)
    hash = (hash ^ ((const uint8_t *)bytes)[index]) * 16777619;
}

static void check(NavcStatus status) {
  if (status != NAVC_STATUS_OK) {
    fprintf(stderr, "%s\n", navc_last_message());
    exit(1);
  }
}

static void mix_saved(NavcBytes *bytes) {
  const uint8_t *first;
  size_t count;
  check(navc_bytes_view(bytes, &first, &count));
  mix(first, count);
  navc_bytes_free(bytes);
}

static double now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return time.tv_sec + time.tv_nsec * 1e-9;
}

#define DISC(at, radius) (&(NavcShape){NAVC_SHAPE_KIND_DISC, &(NavcPoint){at.x, at.y}, 1, radius})

static void ask(NavcMap *map, const NavcPlace *places, size_t count) {
  NavcQuery queries[count];
  NavcAnswer answers[count];
  for (size_t shift = 1; shift <= 20; shift++) {
    for (size_t index = 0; index < count; index++)
      queries[index] = (NavcQuery){places[index], places[(index + shift) % count], {0.5}};
    double start = now();
    check(navc_map_paths(map, queries, count, 1, answers, NULL));
    printf("batch %.9f\n", now() - start);
    for (size_t index = 0; index < count; index++) mix(&answers[index].length, sizeof(double));
  }
}

static void walk(NavcMap *map, NavcPlace home, const NavcPlace *places, size_t count) {
  NavcCrowd *crowd;
  uint64_t ids[count];
  const double links[] = {1, 1, 1};
  check(navc_crowd_new(NULL, &crowd));
  NavcGoal goal = {sizeof goal, NAVC_GOAL_KIND_GO};
  for (size_t index = 0; index < count; index++) {
    NavcMemberOptions options = {sizeof options, 0.5, 4, .links = links, index == 0 ? 3 : 0};
    if (index == 1) check(navc_map_costs(map, &(NavcFactor){"mud", 3}, 1, &options.costs));
    goal.place = places[(index + 1) % count];
    check(navc_crowd_add(crowd, map, places[index], &options, &goal, &ids[index]));
  }
  goal.place = home;
  NavcOrder order = {sizeof order, NAVC_FORMATION_BOX, .together = true};
  check(navc_crowd_order(crowd, ids + 2, 9, &goal, &order));
  NavcPoint positions[count];
  for (int step = 0; step < 120; step++) {
    double start = now();
    check(navc_crowd_step(crowd, map, 1.0 / 30));
    check(navc_crowd_positions(crowd, positions, count, &count));
    printf("step %.9f\n", now() - start);
    mix(positions, sizeof positions);
  }
  NavcBytes *bytes;
  check(navc_crowd_to_bytes(crowd, &bytes));
  mix_saved(bytes);
  navc_crowd_free(crowd);
}

int main(int argument_count, char **arguments) {
  if (argument_count != 3) return 2;
  size_t count = strtoul(arguments[2], NULL, 10);
  NavcLevel *level;
  NavcMap *map;
  NavcMapInfo info;
  check(navc_level_open(arguments[1], NULL, &level));
  check(navc_map_bake(level, &map));
  check(navc_map_info(map, &info));
  NavcPlace home = {(info.min.x + info.max.x) / 2, (info.min.y + info.max.y) / 2}, places[count];
  check(navc_map_nearest_place(map, home, (NavcAgent){1}, &home));
  for (size_t seed = 0; seed < count; seed++)
    check(navc_map_random_place(map, home, (NavcAgent){1}, seed, &places[seed]));

  // Bare points, as in the other languages.
  home.storey = NAVC_ANY_STOREY;
  for (size_t index = 0; index < count; index++) places[index].storey = NAVC_ANY_STOREY;

  uint64_t id;
  NavcBytes *bytes;
  check(navc_map_add_obstacle(map, 0, DISC(places[0], 2), &id));
  check(navc_map_dig(map, 0, DISC(places[1], 4)));
  check(navc_map_paint(map, 0, "mud", DISC(places[2], 6)));
  check(navc_map_prepare(map, (NavcAgent){0.5}));
  check(navc_map_to_bytes(map, &bytes));
  mix_saved(bytes);
  ask(map, places, count);
  walk(map, home, places, count);
  printf("hash %08x\n", hash);
  navc_map_free(map);
  navc_level_free(level);
}
