// Bad input is an error that names its cause, and changes nothing.
#include "check.h"

static void nulls(NavcMap *map) {
  NavcLevel *level;
  double number;
  size_t count;
  ENDS(INVALID, navc_map_clearance(NULL, AT(1, 1), &number));
  SAYS("map: it is null");
  ENDS(INVALID, navc_map_path(map, AT(1, 1), AT(2, 2), RADIUS(0), NULL));
  ENDS(INVALID, navc_map_add_obstacle(map, 0, RECTANGLE(9, 6, 11, 11), NULL));
  SAYS("id: it is null");
  ENDS(INVALID, navc_map_dig(map, 0, NULL));
  ENDS(INVALID, navc_map_dig(map, 0, &(NavcShape){.point_count = 3}));
  ENDS(INVALID, navc_map_outline(map, 0, NULL, 1, &count));
  OK(navc_map_outline(map, 0, NULL, 0, &count));
  CHECK(count >= 6);
  ENDS(INVALID, navc_level_open(NULL, NULL, &level));
  navc_map_free(NULL);
}

static void values(NavcMap *map) {
  NavcLevel *level;
  NavcPoint points[3] = {{0, 0}, {1, 0}, {0, 1}};
  bool connects;
  ENDS(INVALID, navc_map_connects(map, AT(NAN, 1), AT(2, 2), RADIUS(0), &connects));
  ENDS(INVALID, navc_map_connects(map, AT(1, 1), AT(2, 2), RADIUS(-1), &connects));
  ENDS(STALE_HANDLE, navc_map_prepare(map, (NavcAgent){.costs = 99}));
  ENDS(INVALID, navc_map_fill(map, 0, &(NavcShape){77, points, 3}));
  ENDS(INVALID, navc_map_fill(map, 0, &(NavcShape){.points = points, (size_t)-1}));
  ENDS(INVALID, navc_map_fill(map, 0, &(NavcShape){.points = points, 3, .holes = &(size_t){9}, 1}));
  ENDS(INVALID, navc_map_fill(map, 0, &(NavcShape){NAVC_SHAPE_KIND_DISC, points, 1, -2}));
  ENDS(INVALID, navc_map_paint(map, 0, "\xff", RECTANGLE(0, 0, 1, 1)));
  ENDS(NO_FLOOR, navc_map_fill(map, 0, RECTANGLE(-1, -1, 30, 30)));
  ENDS(IO, navc_level_open("missing.tmx", NULL, &level));
  SAYS("missing.tmx");
  CHECK(level == NULL && strcmp(navc_status_name(NAVC_STATUS_NO_FLOOR), "no_floor") == 0);
}

static void options_of_other_versions(void) {
  NavcCrowd *crowd;
  struct { NavcCrowdOptions known; double more; } later = {{sizeof later}};
  OK(navc_crowd_new(&later.known, &crowd));
  navc_crowd_free(crowd);
  later.more = 1;
  ENDS(UNSUPPORTED, navc_crowd_new(&later.known, &crowd));

  // On the heap, where a memory checker sees a read past its end.
  size_t *earlier = calloc(2, sizeof(size_t));
  ENDS(INVALID, navc_crowd_new((void *)earlier, &crowd));
  SAYS("sizeof");
  earlier[0] = 2 * sizeof(size_t);
  OK(navc_crowd_new((void *)earlier, &crowd));
  navc_crowd_free(crowd);
  free(earlier);
}

int main(void) {
  NavcMap *map = room();
  nulls(map);
  values(map);
  options_of_other_versions();
  NEAR(across(map, RADIUS(0)), 20);
  navc_map_free(map);
}
