// What the tests share: checks that stop at the first failure, and one small map.
#include <math.h>
#include <navcircle.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CHECK(truth) check(truth, #truth, __LINE__)
#define ENDS(status, call) CHECK((call) == NAVC_STATUS_##status)
#define OK(call) ENDS(OK, call)
#define NEAR(value, wanted) CHECK(fabs((value) - (wanted)) < 1e-4)
#define SAYS(words) CHECK(strstr(navc_last_message(), words) != NULL)

#define AT(x, y) ((NavcPlace){x, y})
#define XY(x, y) ((NavcPoint){x, y})
#define RADIUS(radius) ((NavcAgent){radius})
#define BOX(a, b, c, d) {NAVC_SHAPE_KIND_RECTANGLE, (NavcPoint[]){{a, b}, {c, d}}, 2}
#define RECTANGLE(a, b, c, d) (&(NavcShape)BOX(a, b, c, d))

static inline void check(bool truth, const char *text, int line) {
  if (!truth) {
    fprintf(stderr, "line %d: %s\nlast message: %s\n", line, text, navc_last_message());
    exit(1);
  }
}

// A room of 20 by 10, with a wall down its middle that leaves a gap of 3.
static inline NavcMap *room(void) {
  NavcLevel *level;
  NavcMap *map;
  NavcShape wall = {NAVC_SHAPE_KIND_WALL, (NavcPoint[]){{10, 0}, {10, 7}}, 2};
  OK(navc_level_new(&level));
  OK(navc_level_add_floor(level, RECTANGLE(0, 0, 20, 10)));
  OK(navc_level_add_obstacle(level, &wall));
  OK(navc_map_bake(level, &map));
  navc_level_free(level);
  return map;
}

static inline NavcPathInfo measure(const NavcPath *path) {
  NavcPathInfo info;
  OK(navc_path_info(path, &info));
  return info;
}

// The cost of the way from (2, 1) to (18, 1), which in the plain room is 20 for a point.
static inline double across(const NavcMap *map, NavcAgent agent) {
  NavcAnswer answer;
  OK(navc_map_paths(map, &(NavcQuery){{2, 1}, {18, 1}, agent}, 1, 1, &answer, NULL));
  return answer.cost;
}
