// Levels, questions, edits and saving.
#include "check.h"

static NavcPath *path;

static void paths(NavcMap *map) {
  NavcPiece pieces[4];
  NavcPoint points[2];
  NavcPlace place;
  size_t count;
  OK(navc_map_path(map, AT(2, 1), AT(18, 1), RADIUS(1), path));
  NEAR(measure(path).length, 2 * (sqrt(99) + atan(0.75) + asin(0.1)));
  OK(navc_path_pieces(path, pieces, 4, &count));
  CHECK(count == 3 && pieces[1].kind == NAVC_PIECE_KIND_ARC);
  NEAR(pieces[1].center.y, 7);
  OK(navc_path_place_at(path, measure(path).length / 2, &place));
  NEAR(place.y, 8);
  OK(navc_path_polyline(path, 0.01, points, 2, &count));
  CHECK(count > 2 && points[0].x == 2);

  ENDS(UNREACHABLE, navc_map_path(map, AT(3, 3), AT(17, 3), RADIUS(2), path));
  CHECK(measure(path).piece_count == 0);
  OK(navc_map_path_toward(map, AT(3, 3), AT(17, 3), RADIUS(2), path));
  CHECK(measure(path).is_partial);

  NavcAnswer answers[2];
  NavcPath *both[2] = {path};
  OK(navc_path_new(&both[1]));
  OK(navc_map_paths_to(map, (NavcPoint[]){{2, 1}, {-5, 0}}, 2, AT(18, 1), RADIUS(0), answers, both));
  NEAR(measure(path).length, 20);
  CHECK(answers[1].status == NAVC_STATUS_START_BLOCKED && isinf(answers[1].length));
  navc_path_free(both[1]);
}

static void slices(NavcMap *map) {
  NavcSearch *search;
  bool is_done = false;
  int frames = 0;
  OK(navc_search_new(&search));
  ENDS(INVALID, navc_search_resume(search, map, 1, path, &is_done));
  CHECK(is_done);
  OK(navc_search_begin(search, map, AT(2, 1), AT(18, 1), RADIUS(0)));
  for (is_done = false; !is_done; frames++) OK(navc_search_resume(search, map, 1, path, &is_done));
  CHECK(frames > 1);
  NEAR(measure(path).length, 20);
  OK(navc_search_begin(search, map, AT(2, 1), AT(50, 1), RADIUS(0)));
  ENDS(GOAL_BLOCKED, navc_search_resume(search, map, 1, path, &is_done));
  CHECK(is_done && measure(path).piece_count == 0);
  navc_search_free(search);
}

static void changes(NavcMap *map) {
  NavcMapInfo info;
  NavcChange change;
  size_t count;
  OK(navc_map_info(map, &info));
  OK(navc_map_dig(map, 0, RECTANGLE(20, 4, 22, 6)));
  OK(navc_map_changes_since(map, info.revision, &change, 1, &count));
  CHECK(count >= 1 && change.opens && change.min.x > 19.9 && change.max.y < 6.1);
  ENDS(NOT_FOUND, navc_map_changes_since(map, info.revision + 1, &change, 1, &count));
}

static void circles(NavcMap *map) {
  NavcCircle all[64];
  NavcCircleLink link;
  size_t count, links;
  double clearance;
  OK(navc_map_circles(map, all, 64, &count));
  OK(navc_map_links(map, &link, 1, &links));
  CHECK(count <= 64 && links == count - 1 && link.from != link.to);
  OK(navc_map_clearance(map, AT(all[link.to].center.x, all[link.to].center.y), &clearance));
  NEAR(clearance, all[link.to].radius);
}

static void places(NavcMap *map) {
  double number;
  NavcPlace place;
  NavcHit hit;
  OK(navc_map_widest(map, AT(5, 5), AT(15, 5), &number));
  NEAR(number, 1.5);
  OK(navc_map_clearance(map, AT(8, 4), &number));
  NEAR(number, 2);
  OK(navc_map_nearest_place(map, AT(-3, 5), RADIUS(1), &place));
  NEAR(place.x, 1);
  ENDS(NOT_FOUND, navc_map_nearest_place(map, AT(0, 0), RADIUS(50), &place));
  OK(navc_map_random_place(map, AT(5, 5), RADIUS(2), 7, &place));
  CHECK(place.x < 10);
  OK(navc_map_sweep(map, AT(2, 3), XY(18, 3), RADIUS(1), &hit));
  NEAR(hit.distance, 7);
  ENDS(NOT_FOUND, navc_map_sweep(map, AT(2, 3), XY(5, 3), RADIUS(1), &hit));
}

static void questions(NavcMap *map) {
  NavcPlace goals[] = {{11, 1}, {2, 1}};
  NavcNearest nearest[2];
  size_t count;
  OK(navc_map_path_to_nearest(map, AT(9, 1), goals, 2, RADIUS(0), path, &count));
  CHECK(count == 1);
  OK(navc_map_nearest_goals(map, AT(9, 1), goals, 2, RADIUS(0), nearest, 2, &count));
  NEAR(nearest[1].cost, 2 * sqrt(37));
  OK(navc_map_path_into_range(map, AT(2, 1), AT(11, 1), 3, false, RADIUS(0), path));
  NEAR(measure(path).length, 6);
  OK(navc_map_path_into_hiding(map, AT(8, 9), &(NavcPlace){2, 1}, 1, RADIUS(0.2), path));
  CHECK(measure(path).end.x > 10);
  OK(navc_map_path_away(map, AT(15, 5), goals, 1, 2, RADIUS(0.2), path));
  NEAR(measure(path).length, 2);

  NavcField *field;
  double distances[2];
  OK(navc_map_field_from(map, AT(9, 1), 8, RADIUS(0), &field));
  OK(navc_field_distances(field, goals, 2, distances));
  CHECK(isinf(distances[0]) && fabs(distances[1] - 7) < 1e-4);
  navc_field_free(field);

  NavcShape fence = BOX(4, 0, 5, 9);
  uint64_t id;
  bool sees;
  fence.is_see_through = true;
  OK(navc_map_add_obstacle(map, 0, &fence, &id));
  OK(navc_map_sees(map, AT(2, 1), AT(9, 1), &sees));
  CHECK(sees);
  OK(navc_map_sees(map, AT(2, 1), AT(11, 1), &sees));
  CHECK(!sees);
}

static void edits(NavcMap *map) {
  uint64_t id;
  bool blocks;
  OK(navc_map_would_block(map, 0, RECTANGLE(9, 6, 11, 11), AT(2, 1), AT(18, 1), RADIUS(0), &blocks));
  CHECK(blocks);
  OK(navc_map_add_obstacle(map, 0, RECTANGLE(9, 6, 11, 11), &id));
  CHECK(isinf(across(map, RADIUS(0))));
  OK(navc_map_replace_obstacle(map, id, RECTANGLE(1, 8, 2, 9)));
  NEAR(across(map, RADIUS(0)), 20);
  OK(navc_map_remove_obstacle(map, id));
  ENDS(STALE_HANDLE, navc_map_remove_obstacle(map, id));

  OK(navc_map_dig(map, 0, RECTANGLE(9, 0, 11, 2)));
  NEAR(across(map, RADIUS(0)), 16);
  OK(navc_map_set_cells(map, 0, XY(9, 0), XY(2, 2), &(NavcCell){0, 0, false}, 1));
  NEAR(across(map, RADIUS(0)), 20);

  NavcRefresher *refresher;
  NavcMapInfo info;
  OK(navc_refresher_new(1000000, &refresher));
  for (int frame = 0; frame < 5; frame++) OK(navc_refresher_update(refresher, map));
  OK(navc_map_info(map, &info));
  CHECK(info.is_fresh);
  navc_refresher_free(refresher);
}

static void passages(NavcMap *map) {
  size_t index;
  NavcDoorInfo info;
  NavcDoor door = {sizeof door, BOX(9, 6, 11, 11), "gate", .keys = 2};
  OK(navc_map_add_door(map, &door, &index));
  OK(navc_map_door(map, index, &info));
  CHECK(strcmp(info.name, "gate") == 0 && isinf(across(map, RADIUS(0))));
  CHECK(isfinite(across(map, (NavcAgent){.keys = 2})));
  OK(navc_map_set_door_open(map, index, true));
  NEAR(across(map, RADIUS(0)), 20);
  OK(navc_map_remove_door(map, index));

  NavcJump jump = {sizeof jump, {3, 1}, {17, 1}, .has_cost = true, .cost = 0};
  OK(navc_map_add_jump(map, &jump, &index));
  NEAR(across(map, RADIUS(0)), 2);
  NEAR(across(map, (NavcAgent){.flags = NAVC_AGENT_NO_JUMPS}), 20);
  NavcJumpInfo leads;
  const char *warnings;
  OK(navc_map_jump(map, index, &leads));
  CHECK(leads.from.x == 3 && leads.to.x == 17 && leads.cost == 0);
  OK(navc_map_jump_warnings(map, 0.5, &warnings));
  CHECK(*warnings == 0);
  OK(navc_map_jump_warnings(map, 2, &warnings));
  CHECK(strstr(warnings, "jumps[0] starts") == warnings);
  OK(navc_map_remove_jump(map, index));
}

static void terrain(NavcMap *map) {
  NavcAgent agent = {0};
  const char *kind;
  OK(navc_map_paint(map, 0, "mud", RECTANGLE(-1, -1, 21, 11)));
  OK(navc_map_costs(map, &(NavcFactor){"mud", 3}, 1, &agent.costs));
  NEAR(across(map, agent), 60);
  OK(navc_map_kind_at(map, AT(1, 1), &kind));
  CHECK(strcmp(kind, "mud") == 0);
}

static void saving(NavcMap *map) {
  NavcBytes *bytes;
  NavcLevel *level;
  NavcMap *copy;
  const uint8_t *first;
  size_t count;
  OK(navc_map_prepare(map, RADIUS(1)));
  OK(navc_map_to_bytes(map, &bytes));
  OK(navc_bytes_view(bytes, &first, &count));
  ENDS(CORRUPT, navc_map_from_bytes(first, count - 1, &copy));
  CHECK(copy == NULL);
  OK(navc_level_read(&(NavcFile){"room.navc", first, count}, 1, NULL, &level));
  OK(navc_map_bake(level, &copy));
  CHECK(across(copy, RADIUS(1)) == across(map, RADIUS(1)));
  ENDS(INVALID, navc_level_add_floor(level, RECTANGLE(0, 0, 1, 1)));
  navc_level_free(level);
  navc_map_free(copy);
  navc_bytes_free(bytes);
}

static double area_of(NavcLevel *level) {
  NavcMap *map;
  double area;
  OK(navc_map_bake(level, &map));
  OK(navc_map_floor_area(map, &area));
  navc_map_free(map);
  navc_level_free(level);
  return area;
}

static void levels(const char *cellar) {
  NavcLevel *level;
  NavcPoint center;
  const char *text;
  size_t index;
  NavcOpenOptions options = {sizeof options, .blocked = {(const char *[]){"Walls"}, 1}};
  OK(navc_level_open(cellar, &options, &level));
  OK(navc_level_find_object(level, "chest", &index));
  OK(navc_level_object_center(level, index, &center));
  OK(navc_level_object_property(level, index, "gold", &text));
  CHECK(center.x == 144 && strcmp(text, "25") == 0);
  OK(navc_level_object_points(level, index, &center, 1, &index));
  CHECK(index == 4 && center.x < 144);
  CHECK(fabs(area_of(level) - 43 * 256) < 0.1);

  NavcGrid grid = {sizeof grid, (uint8_t[]){1, 1, 1, 0, 0, 1}, 3, 2, {2, 1}};
  NavcPoint rings[] = {{10, 0}, {14, 0}, {14, 4}, {10, 4}, {11, 1}, {13, 1}, {11, 3}};
  OK(navc_level_new(&level));
  OK(navc_level_add_grid(level, &grid));
  OK(navc_level_add_floor(level, &(NavcShape){.points = rings, 7, .holes = &(size_t){4}, 1}));
  NEAR(area_of(level), 8 + 14);
}

// A bridge over a hall, with a way up at its right end.
static void storeys(void) {
  NavcLevel *level, *deck;
  NavcMap *map;
  uint64_t id;
  OK(navc_level_new(&level));
  OK(navc_level_new(&deck));
  OK(navc_level_add_floor(level, RECTANGLE(0, 0, 14, 8)));
  OK(navc_level_add_obstacle(level, RECTANGLE(8, 0, 10, 4)));
  OK(navc_level_add_floor(deck, RECTANGLE(0, 0, 10, 4)));
  OK(navc_level_add_storey(level, "deck", deck));
  OK(navc_level_add_join(level, "ground", "deck", XY(10, 0), XY(10, 4)));
  OK(navc_map_bake(level, &map));
  OK(navc_map_path(map, AT(12, 2), (NavcPlace){2, 2, 1}, RADIUS(0.5), path));
  NEAR(measure(path).length, 10);
  CHECK(measure(path).start.storey == 0 && measure(path).end.storey == 1);

  int32_t upper, along[2];
  const char *kind;
  size_t count;
  OK(navc_map_find_storey(map, "deck", &upper));
  OK(navc_map_storeys_along(map, AT(12, 2), (NavcPoint[]){{11, 2}, {2, 2}}, 2, along));
  CHECK(upper == 1 && along[0] == 0 && along[1] == 1);
  OK(navc_map_paint(map, upper, "ice", RECTANGLE(1, 1, 3, 3)));
  OK(navc_map_kind_at(map, (NavcPlace){2, 2, upper}, &kind));
  CHECK(strcmp(kind, "ice") == 0);
  OK(navc_map_kind_at(map, AT(2, 2), &kind));
  CHECK(strcmp(kind, "ground") == 0);
  ENDS(INVALID, navc_map_kind_at(map, (NavcPlace){2, 2, 2}, &kind));
  OK(navc_map_terrain(map, upper, "ice", NULL, 0, &count));
  CHECK(count == 4);

  OK(navc_map_add_obstacle(map, 1, RECTANGLE(4, -1, 5, 5), &id));
  ENDS(UNREACHABLE, navc_map_path(map, AT(12, 2), (NavcPlace){2, 2, 1}, RADIUS(0.5), path));
  OK(navc_map_path(map, AT(12, 2), (NavcPlace){2, 2, NAVC_ANY_STOREY}, RADIUS(0.5), path));
  ENDS(INVALID, navc_map_path(map, AT(12, 2), (NavcPlace){2, 2, 2}, RADIUS(0.5), path));
  navc_map_free(map);
  navc_level_free(deck);
  navc_level_free(level);
}

static void drawn_maps(void) {
  NavcCircle discs[] = {{{0, 0}, 3}, {{8, 6}, 2}, {{16, 0}, 3}};
  NavcCircleLink links[] = {{0, 1}, {1, 2, .is_one_way = true}};
  NavcCircleMap *drawn;
  size_t route[3], count;
  OK(navc_circle_map_new(discs, 3, links, 2, &drawn));
  OK(navc_circle_map_path(drawn, XY(0, 0), XY(16, 0), 0, NAVC_STYLE_MIDDLES, path));
  NEAR(measure(path).length, 20);
  OK(navc_circle_map_path(drawn, XY(0, 0), XY(16, 0), 0, NAVC_STYLE_CLOSEST_FIRST, path));
  NEAR(measure(path).length, 8 + hypot(9.6, 4.8));
  ENDS(LINK_NOT_HONORED, navc_circle_map_path(drawn, XY(16, 0), XY(0, 0), 0, NAVC_STYLE_SHORTEST, path));
  ENDS(INVALID, navc_circle_map_path(drawn, XY(0, 0), XY(16, 0), 0, 5, path));
  OK(navc_circle_map_route(drawn, XY(0, 0), XY(16, 0), 0.5, route, 3, &count));
  CHECK(count == 3 && route[2] == 2);
  OK(navc_circle_map_set_closed(drawn, 0, true));
  ENDS(UNREACHABLE, navc_circle_map_route(drawn, XY(0, 0), XY(16, 0), 0.5, route, 3, &count));
  OK(navc_circle_map_links(drawn, links, 2, &count));
  CHECK(links[0].is_closed && links[0].cost == 1);
  navc_circle_map_free(drawn);
  ENDS(INVALID, navc_circle_map_new(discs, 2, links, 2, &drawn));
  SAYS("links[1]");
}

int main(int count, char **arguments) {
  void (*tests[])(NavcMap *) = {paths,   slices,  places,   questions, edits,
                                changes, circles, passages, terrain,   saving};
  CHECK(count == 2);
  OK(navc_path_new(&path));
  for (size_t index = 0; index < sizeof tests / sizeof *tests; index++) {
    NavcMap *map = room();
    tests[index](map);
    navc_map_free(map);
  }
  levels(arguments[1]);
  storeys();
  drawn_maps();
  navc_path_free(path);
}
