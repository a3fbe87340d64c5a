// navcircle: exact 2D shortest paths, crowds and jointed bodies. MIT OR Apache-2.0.
// Generated from the Rust source by `cargo test -p navcircle-c`. Do not edit it.
//
// - A call returns a NavcStatus. After any but NAVC_STATUS_OK, navc_last_message() says why.
//   A call that fails changes nothing.
// - A pointer may be NULL only where that is said, or for an array of no items. Otherwise NULL
//   is an error, as is an id that has been removed. No pointer is kept after the call.
// - Each handle is yours until you pass it to its `_free`, which also takes NULL. No handle
//   depends on another. Any thread may use one: questions run side by side, and changes in turn.
// - In a struct of options, set `size` to its sizeof, and leave zero where the default will do.
//   Later versions add fields at the end, and your program goes on working with them.
// - A list comes back in `items`, up to `capacity` of them. `count` is how many there are in all,
//   so a call with no capacity asks how much room to make.
// - Text is UTF-8. Text that comes back lasts until this thread gets another.
// - Angles are in radians, from +x toward +y.

#ifndef NAVCIRCLE_H
#define NAVCIRCLE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// A flag of an agent that keeps to the floor.
#define NAVC_AGENT_NO_JUMPS 1

// As the storey of a place: the first that has floor there.
#define NAVC_ANY_STOREY -1

// How a call ended. Finding nothing is an answer, above zero; errors are below zero.
// The numbers and the names never change, though later versions may add to them.
enum NavcStatus
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : int32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // It did what was asked.
  NAVC_STATUS_OK = 0,
  // The agent does not fit at the start.
  NAVC_STATUS_START_BLOCKED = 1,
  // The agent does not fit at the goal.
  NAVC_STATUS_GOAL_BLOCKED = 2,
  // No way is open to the agent and wide enough.
  NAVC_STATUS_UNREACHABLE = 3,
  // The shortest way over a drawn map would break the rules of one of its links.
  NAVC_STATUS_LINK_NOT_HONORED = 4,
  // The search for a manoeuvre gave up.
  NAVC_STATUS_SEARCH_LIMIT = 5,
  // There is no such place, wall or thing as was looked for.
  NAVC_STATUS_NOT_FOUND = 6,
  // A value makes no sense.
  NAVC_STATUS_INVALID = -1,
  // The input is past one of the limits.
  NAVC_STATUS_TOO_LARGE = -2,
  // Nothing could be walked on.
  NAVC_STATUS_NO_FLOOR = -3,
  // A fault in navcircle.
  NAVC_STATUS_UNSOUND = -4,
  // Saved data is cut off, damaged, or something else altogether.
  NAVC_STATUS_CORRUPT = -5,
  // The data comes from a later version of navcircle, or has an unknown format.
  NAVC_STATUS_UNSUPPORTED = -6,
  // An id names something that has been removed, or was never there.
  NAVC_STATUS_STALE_HANDLE = -7,
  // A file could not be read or written.
  NAVC_STATUS_IO = -8,
  // A file is sound, but the options must say more about how to read it.
  NAVC_STATUS_NEEDS_CHOICE = -9,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum NavcStatus NavcStatus;
#else
typedef int32_t NavcStatus;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// How a member is getting on with its goal.
enum NavcMemberState
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : int32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // On its way.
  NAVC_MEMBER_STATE_MOVING,
  // At its goal, in its place among others, in range of its target, or without a goal.
  NAVC_MEMBER_STATE_ARRIVED,
  // Others have kept it from getting any nearer for a while. It keeps trying.
  NAVC_MEMBER_STATE_STUCK,
  // The goal cannot be reached. It goes as near as it can, and tries again when the map changes.
  NAVC_MEMBER_STATE_NO_PATH,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum NavcMemberState NavcMemberState;
#else
typedef int32_t NavcMemberState;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What a piece of a path is.
enum NavcPieceKind
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : int32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // A straight line.
  NAVC_PIECE_KIND_LINE,
  // A turn round a corner.
  NAVC_PIECE_KIND_ARC,
  // A teleporter, a ladder or a drop.
  NAVC_PIECE_KIND_JUMP,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum NavcPieceKind NavcPieceKind;
#else
typedef int32_t NavcPieceKind;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What became of a walker's path.
enum NavcRouteChange
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : int32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // It is clear, and no other is better.
  NAVC_ROUTE_CHANGE_KEPT,
  // It was clear, and a shorter or cheaper one has taken its place.
  NAVC_ROUTE_CHANGE_SHORTENED,
  // It was blocked or led somewhere else, and another has taken its place.
  NAVC_ROUTE_CHANGE_REROUTED,
  // The goal cannot be reached. The new path ends as near as the walker can get.
  NAVC_ROUTE_CHANGE_CUT_OFF,
  // The goal can be reached again, and the new path ends on it.
  NAVC_ROUTE_CHANGE_REOPENED,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum NavcRouteChange NavcRouteChange;
#else
typedef int32_t NavcRouteChange;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What the points of a shape stand for.
enum NavcShapeKind
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : int32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // The corners of the outer ring, and then those of each hole.
  NAVC_SHAPE_KIND_POLYGON,
  // Two opposite corners of an upright rectangle.
  NAVC_SHAPE_KIND_RECTANGLE,
  // The center of a disc.
  NAVC_SHAPE_KIND_DISC,
  // A polyline without thickness. Only an obstacle or a door can be one.
  NAVC_SHAPE_KIND_WALL,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum NavcShapeKind NavcShapeKind;
#else
typedef int32_t NavcShapeKind;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What a member is to do.
enum NavcGoalKind
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : int32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // Stand, and step aside for those who want to pass.
  NAVC_GOAL_KIND_STAY,
  // Go to `place`. Those who are sent to the same one gather round it. A vehicle ends up facing
  // along `direction`, unless that is zero.
  NAVC_GOAL_KIND_GO,
  // Get within `distance` of the target, and surround it if there are many.
  NAVC_GOAL_KIND_IN_RANGE,
  // Go to the start of `path`, and follow it.
  NAVC_GOAL_KIND_PATH,
  // Move at the velocity `direction`, as a player does, sliding along walls.
  NAVC_GOAL_KIND_VELOCITY,
  // Stand, and give way to nobody.
  NAVC_GOAL_KIND_HOLD,
  // Run while the target is nearer than `distance`.
  NAVC_GOAL_KIND_FLEE,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum NavcGoalKind NavcGoalKind;
#else
typedef int32_t NavcGoalKind;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// Which field of a goal holds its target.
enum NavcTargetKind
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : int32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // `place`, which may be inside an obstacle. Set the goal again whenever it moves.
  NAVC_TARGET_KIND_PLACE,
  // `member`.
  NAVC_TARGET_KIND_MEMBER,
  // `shape`, such as a building's, on the storey of `place`.
  NAVC_TARGET_KIND_SHAPE,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum NavcTargetKind NavcTargetKind;
#else
typedef int32_t NavcTargetKind;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// How members stand, on the way and on arrival.
enum NavcFormation
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : int32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // As they come.
  NAVC_FORMATION_LOOSE,
  // As they stand now, with their middle on the goal.
  NAVC_FORMATION_KEEP,
  // Side by side.
  NAVC_FORMATION_LINE,
  // In about as many ranks as files.
  NAVC_FORMATION_BOX,
  // On the order's `places`.
  NAVC_FORMATION_PLACES,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum NavcFormation NavcFormation;
#else
typedef int32_t NavcFormation;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What can be asked of an object by its index.
enum NavcLabel
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : int32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // Its own name, which may be empty.
  NAVC_LABEL_NAME,
  // What sort of thing it is.
  NAVC_LABEL_CLASS,
  // The layer that holds it.
  NAVC_LABEL_LAYER,
  // What its editor tells it from all others by.
  NAVC_LABEL_ID,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum NavcLabel NavcLabel;
#else
typedef int32_t NavcLabel;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// How an agent crosses a drawn map. A circle's exit is the point of its rim that is closest to
// the next circle's center.
enum NavcStyle
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : int32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // Takes the shortest path over the whole floor, also where unlinked circles overlap.
  NAVC_STYLE_SHORTEST,
  // Walks to each center.
  NAVC_STYLE_MIDDLES,
  // Heads for each center, and turns to the next on reaching the rim.
  NAVC_STYLE_CLOSEST_FIRST,
  // Walks to each exit.
  NAVC_STYLE_CLOSEST_LAST,
  // Heads for each exit, and turns to the next on reaching the rim.
  NAVC_STYLE_CLOSEST_TO_CLOSEST_LAST,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum NavcStyle NavcStyle;
#else
typedef int32_t NavcStyle;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// A way for a snake or a bus on which no link touches a wall.
typedef struct NavcBodyPath NavcBodyPath;

// A saved map or crowd.
typedef struct NavcBytes NavcBytes;

// A snake or a train: rigid links that follow where their head has been.
typedef struct NavcChain NavcChain;

// A drawn map. The floor is every circle, and the convex hull of each linked pair.
typedef struct NavcCircleMap NavcCircleMap;

// Discs, long bodies and vehicles that go to their goals and avoid each other.
typedef struct NavcCrowd NavcCrowd;

// A walker for a vehicle: it knows where the trailers are, and plans again from how they stand.
typedef struct NavcDriver NavcDriver;

// The distances from a start, or to the nearest of some goals, on the map as it was.
typedef struct NavcField NavcField;

// Floors, obstacles, doors, jumps and terrain, to be baked into a map.
typedef struct NavcLevel NavcLevel;

// A baked level. One serves agents of every size.
typedef struct NavcMap NavcMap;

// Lines, arcs and jumps, joined end to end. Make one, and let any number of queries fill it.
// A query that finds no way leaves it empty.
typedef struct NavcPath NavcPath;

// Keeps a map that changes near full speed, without holding up the game.
typedef struct NavcRefresher NavcRefresher;

// A query that is worked on a little at a time. One serves for any number, in turn.
typedef struct NavcSearch NavcSearch;

// Moves along a path at a speed, and stops exactly on its end.
typedef struct NavcWalker NavcWalker;

// A position on a map.
typedef struct NavcPlace {
  double x;
  double y;
  // The index of a storey, or `NAVC_ANY_STOREY`. A flat map has only 0.
  int32_t storey;
} NavcPlace;

// A body of rigid links.
typedef struct NavcBody {
  size_t size;
  // How far it reaches to either side of its links.
  double half_width;
  // The length of each link, from head to tail.
  const double *links;
  size_t link_count;
  // The greatest angle between two neighboring links. By default there is no limit.
  double hinge_limit;
  // The keys to doors that it holds.
  uint64_t keys;
} NavcBody;

// A position or a direction.
typedef struct NavcPoint {
  double x;
  double y;
} NavcPoint;

// Where a vehicle's rear axle is, and the way it faces.
typedef struct NavcPose {
  struct NavcPlace place;
  // Of any length. With zero, any heading will do.
  struct NavcPoint heading;
} NavcPose;

// A car, or a lorry with trailers.
typedef struct NavcVehicle {
  size_t size;
  // The radius of its disc, or its half-width.
  double radius;
  // That of its tightest arc. It must be set.
  double turning_radius;
  // Gives it a reverse gear, in which each unit of length counts this many times.
  double reverse_cost;
  // The length from its nose to its rear axle, and then that of each trailer. None for a disc.
  const double *links;
  size_t link_count;
  // How far a trailer may swing. By default, a quarter turn.
  double hinge_limit;
  // The keys to doors that it holds.
  uint64_t keys;
} NavcVehicle;

// How a walker or a driver stands.
typedef struct NavcWalkerInfo {
  struct NavcPlace place;
  // The way it faces, as a unit vector.
  struct NavcPoint heading;
  double speed;
  // The distance from the start of the path.
  double walked;
  // The distance to the end of the path.
  double remaining;
  // Whether it stands on the end of the path.
  bool has_arrived;
} NavcWalkerInfo;

// A circle of a drawn or a baked map.
typedef struct NavcCircle {
  struct NavcPoint center;
  double radius;
} NavcCircle;

// Joins two circles. Only their indices need be set.
typedef struct NavcCircleLink {
  size_t from;
  size_t to;
  // A route counts its length this many times over: 1 or more, and by default 1.
  double cost;
  // Whether it leads only from the first to the second.
  bool is_one_way;
  // A closed link adds no floor and joins nothing.
  bool is_closed;
} NavcCircleLink;

// How far ahead the members of a crowd look.
typedef struct NavcCrowdOptions {
  size_t size;
  // How many of its nearest neighbors a member steers round. By default 10.
  size_t neighbors;
  // How many seconds ahead a member avoids collisions. By default 2.
  double horizon;
  // How much a step may spend on planning routes, as a multiple of the default.
  double planning;
} NavcCrowdOptions;

// A member's size, pace and manners. Only the radius and the speed need be set.
typedef struct NavcMemberOptions {
  size_t size;
  // The radius of its disc, or the half-width of a long body.
  double radius;
  // The greatest distance that it covers in a second.
  double speed;
  // The greatest change of velocity in a second. By default it reaches full speed within a
  // quarter of its radius.
  double acceleration;
  // The greatest change of heading in a second. By default it turns at once.
  double turn_rate;
  // The doors and jumps that it may use.
  uint64_t keys;
  // From `navc_map_costs`, or 0 to take no notice of terrain.
  uint32_t costs;
  // Members give way to those of a higher priority.
  int32_t priority;
  // The groups that it belongs to, a bit each. By default, the first.
  uint32_t groups;
  // The groups that it walks through.
  uint32_t ignores;
  // The length of each link of a long body, head first. None for a disc.
  const double *links;
  size_t link_count;
  // The greatest angle between two neighboring links.
  double hinge_limit;
  // Makes it a vehicle, which drives on arcs no tighter than this.
  double turning_radius;
  // Gives a vehicle a reverse gear, in which each unit of length counts this many times.
  double reverse_cost;
  // The way it faces when added. By default, along its route.
  struct NavcPoint heading;
  // Whether the game moves it. A step then only works out its velocity, and `navc_crowd_place`
  // tells the crowd where it went.
  bool own_physics;
  // Whether it waits on each jump until `navc_crowd_end_jump`, while the game plays a climb.
  bool manual_jumps;
} NavcMemberOptions;

// A polygon, a rectangle, a disc or a thin wall. Rings may run either way round.
typedef struct NavcShape {
  // A `NavcShapeKind`.
  int32_t kind;
  const struct NavcPoint *points;
  size_t point_count;
  // For a disc.
  double radius;
  // For a polygon: the index in `points` at which each hole begins.
  const size_t *holes;
  size_t hole_count;
  // For an obstacle or a door that blocks walking but not sight, as a fence does.
  bool is_see_through;
} NavcShape;

// What a member is to do. Its kind tells which fields count.
typedef struct NavcGoal {
  size_t size;
  // A `NavcGoalKind`.
  int32_t kind;
  // A `NavcTargetKind`.
  int32_t target;
  struct NavcPlace place;
  struct NavcPoint direction;
  uint64_t member;
  struct NavcShape shape;
  const struct NavcPath *path;
  // From the member's rim to the target's.
  double distance;
  // Whether it is in range even with a wall between.
  bool through_walls;
} NavcGoal;

// How many members carry out one goal. Any formation but the first needs `NAVC_GOAL_KIND_GO`.
typedef struct NavcOrder {
  size_t size;
  // A `NavcFormation`.
  int32_t formation;
  // One for each member, measured from the goal: x is the way they face.
  const struct NavcPoint *places;
  size_t place_count;
  // The way they face on arrival. By default, that from where they stand to the goal.
  struct NavcPoint facing;
  // Whether they go at the pace of the slowest, and wait for those who fall behind.
  bool together;
} NavcOrder;

// Who goes. Only the radius need be set.
typedef struct NavcAgent {
  // How far its center keeps from the walls.
  double radius;
  // One bit for each key that it holds, for doors and jumps.
  uint64_t keys;
  // From `navc_map_costs`, or 0 to take no notice of terrain.
  uint32_t costs;
  // `NAVC_AGENT_NO_JUMPS`, or 0.
  uint32_t flags;
} NavcAgent;

// A cell of a tile map, and what it is to be.
typedef struct NavcCell {
  int32_t column;
  int32_t row;
  bool is_floor;
} NavcCell;

// A rectangle that holds a change. An agent is affected up to its radius beyond.
typedef struct NavcChange {
  struct NavcPoint min;
  struct NavcPoint max;
  // Whether a way may have been gained here. Otherwise a shortest path that keeps clear of it
  // is still one.
  bool opens;
} NavcChange;

// Some names.
typedef struct NavcNames {
  const char *const *names;
  size_t count;
} NavcNames;

// How to read a level's file, where the defaults do not suit. Names are those of layers, classes,
// properties or colors, as in the manual's page on levels.
typedef struct NavcOpenOptions {
  size_t size;
  // What cannot be walked on.
  struct NavcNames blocked;
  // What can be walked on, in place of the whole map.
  struct NavcNames floor;
  // What to leave out.
  struct NavcNames ignore;
  // The objects that are doors.
  struct NavcNames doors;
  // `KIND=NAME` covers what has that name with a kind of terrain. A bare name is its own kind.
  struct NavcNames terrain;
  // How far a flattened curve may reach into the floor.
  double tolerance;
  // How far the walls of an image or a grid may grow to smooth their staircases.
  double simplify;
  // The one level to read from an LDtk project, or NULL.
  const char *level;
  // The `.tiled-project` whose classes give default properties, or NULL.
  const char *project;
  // The `worldDepth` to read from an LDtk project.
  int32_t depth;
} NavcOpenOptions;

// A file in memory.
typedef struct NavcFile {
  const char *name;
  const uint8_t *bytes;
  size_t byte_count;
} NavcFile;

// A tile map.
typedef struct NavcGrid {
  size_t size;
  // A byte for each cell, row by row. Any but 0 is floor.
  const uint8_t *cells;
  size_t columns;
  size_t rows;
  // By default 1 by 1. With a negative height, rows run toward -y.
  struct NavcPoint cell_size;
  // Where the first cell's corner lies.
  struct NavcPoint origin;
  // NULL, or the kind of terrain that the cells are, in place of floor.
  const char *terrain;
} NavcGrid;

// An obstacle that opens and shuts.
typedef struct NavcDoor {
  size_t size;
  // What it blocks when shut.
  struct NavcShape shape;
  // For the game to find it by, or NULL.
  const char *name;
  // An agent that holds any of these keys passes it even when it is shut.
  uint64_t keys;
  size_t storey;
  // Whether everyone can pass.
  bool is_open;
} NavcDoor;

// A teleporter, a ladder or a drop.
typedef struct NavcJump {
  size_t size;
  // Where it is entered.
  struct NavcPlace from;
  // Where it is left.
  struct NavcPlace to;
  // For a wide jump, such as a ledge: how far its entrance stretches from `from`.
  struct NavcPoint from_span;
  // And how far its exit stretches from `to`.
  struct NavcPoint to_span;
  // With `has_cost`, the length of path that it counts as. By default, that between its ends.
  double cost;
  // The radius of the largest agent that can take it. By default any can.
  double max_radius;
  // An agent needs one of these keys. With 0, it needs none.
  uint64_t keys;
  // For the game: it comes back in the path's piece.
  uint64_t tag;
  bool has_cost;
  // Whether it can also be taken backward.
  bool is_two_way;
} NavcJump;

// What a level's file holds besides its floor.
typedef struct NavcLevelInfo {
  size_t object_count;
  size_t warning_count;
} NavcLevelInfo;

// How a map stands.
typedef struct NavcMapInfo {
  // The least x and y of the floor.
  struct NavcPoint min;
  // The greatest x and y of the floor.
  struct NavcPoint max;
  // Distances that differ by less than this are the same to the map.
  double tolerance;
  // A hash of the level and of every change to it. While it stays the same, so do all answers.
  uint64_t revision;
  size_t storey_count;
  size_t door_count;
  size_t jump_count;
  // How many kinds of terrain it has had, `ground` among them.
  size_t kind_count;
  // Whether queries run at full speed: false from a change until the next refresh.
  bool is_fresh;
  // Whether the level's y axis points up, as in a plan.
  bool y_up;
} NavcMapInfo;

// A corner of an outline. The corners of a ring come together and in order.
typedef struct NavcCorner {
  struct NavcPoint point;
  // Which ring it is in, counting from 0. Fill the rings even-odd.
  size_t ring;
} NavcCorner;

// How a member stands.
typedef struct NavcMember {
  uint64_t id;
  // The center of its disc, or of a long body's head, or of a vehicle's rear axle.
  struct NavcPlace place;
  struct NavcPoint velocity;
  // The way it faces, as a unit vector.
  struct NavcPoint heading;
  double radius;
  NavcMemberState state;
  // Why it has no path, if that is its state.
  NavcStatus reason;
  // The index of the jump that it is on or took in the last step, or -1.
  int32_t jump;
} NavcMember;

// How a door stands.
typedef struct NavcDoorInfo {
  const char *name;
  uint64_t keys;
  size_t storey;
  bool is_open;
} NavcDoorInfo;

// Where a jump leads.
typedef struct NavcJumpInfo {
  struct NavcPlace from;
  struct NavcPlace to;
  // The length of path that it counts as.
  double cost;
  uint64_t tag;
} NavcJumpInfo;

// A path's measures.
typedef struct NavcPathInfo {
  // The length of all pieces. A jump counts as its cost.
  double length;
  // Its length in each kind of terrain times the agent's factor for that, and its jumps.
  double cost;
  struct NavcPlace start;
  struct NavcPlace end;
  size_t piece_count;
  // Whether it ends short of a goal that is blocked or cut off.
  bool is_partial;
} NavcPathInfo;

// A line, an arc or a jump.
typedef struct NavcPiece {
  struct NavcPoint from;
  struct NavcPoint to;
  // Its length, or a jump's cost.
  double length;
  // Of an arc.
  struct NavcPoint center;
  // Of an arc.
  double radius;
  // An arc's turn.
  double sweep;
  // Of a jump.
  uint64_t tag;
  NavcPieceKind kind;
  int32_t storey;
  // Whether a vehicle drives it backward.
  bool is_reversed;
} NavcPiece;

// One of a batch of requests for a path.
typedef struct NavcQuery {
  struct NavcPlace from;
  struct NavcPlace to;
  struct NavcAgent agent;
} NavcQuery;

// What became of one request of a batch.
typedef struct NavcAnswer {
  // Infinite if there is no path.
  double length;
  // With the terrain weighed. Infinite if there is no path.
  double cost;
  NavcStatus status;
} NavcAnswer;

// Where an agent runs into a wall.
typedef struct NavcHit {
  // How far it gets.
  double distance;
  // Where its center is then.
  struct NavcPlace place;
  // The unit vector from the wall toward it. Zero if it does not fit at the start.
  struct NavcPoint normal;
} NavcHit;

// One of the goals that are nearest by walking.
typedef struct NavcNearest {
  // Its index among the goals.
  size_t goal;
  // That of the path to it.
  double cost;
} NavcNearest;

// What a length counts for in one kind of terrain.
typedef struct NavcFactor {
  const char *kind;
  // Above 0. `INFINITY` makes the kind a wall.
  double factor;
} NavcFactor;

// What replanning did.
typedef struct NavcReplanned {
  NavcRouteChange route;
  // Whether the walker no longer fitted where it stood, and was put on a free place nearby.
  bool was_pushed_out;
} NavcReplanned;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Lays a body out on free floor behind `from`, and finds a way for all of it. If there is none,
// the status is above zero and `path` is NULL.
NavcStatus navc_map_body_path(const struct NavcMap *map,
                              struct NavcPlace from,
                              struct NavcPlace to,
                              const struct NavcBody *body,
                              struct NavcBodyPath **path);

// Frees a body's path.
void navc_body_path_free(struct NavcBodyPath *path);

// Copies the path of the head.
NavcStatus navc_body_path_head(const struct NavcBodyPath *path, const struct NavcPath *head);

// The ends of the links, head first, when the head has gone `distance`.
NavcStatus navc_body_path_joints_at(const struct NavcBodyPath *path,
                                    double distance,
                                    struct NavcPoint *items,
                                    size_t capacity,
                                    size_t *count);

// Finds lines and arcs for a vehicle's rear axle, with its trailers straight at the start.
NavcStatus navc_map_vehicle_path(const struct NavcMap *map,
                                 struct NavcPose from,
                                 struct NavcPose to,
                                 const struct NavcVehicle *vehicle,
                                 const struct NavcPath *path);

// Stands straight, with nowhere to go yet. The pose needs a heading.
NavcStatus navc_driver_new(const struct NavcVehicle *vehicle,
                           struct NavcPose pose,
                           double speed,
                           struct NavcDriver **driver);

// Frees a driver.
void navc_driver_free(struct NavcDriver *driver);

// Keeps it on a way to the goal: call it each frame before it advances. A status above zero says
// why it has to stand still.
NavcStatus navc_driver_replan(const struct NavcDriver *driver,
                              const struct NavcMap *map,
                              struct NavcPose goal);

// Drives on. The position is that of the rear axle.
NavcStatus navc_driver_advance(const struct NavcDriver *driver,
                               double seconds,
                               struct NavcPoint *position);

// Changes the speed. Zero pauses.
NavcStatus navc_driver_set_speed(const struct NavcDriver *driver, double speed);

// Tells how a driver stands.
NavcStatus navc_driver_info(const struct NavcDriver *driver, struct NavcWalkerInfo *info);

// The nose, the rear axle, and the axle of each trailer. A disc has one: its center.
NavcStatus navc_driver_joints(const struct NavcDriver *driver,
                              struct NavcPoint *items,
                              size_t capacity,
                              size_t *count);

// Copies the path that it is on.
NavcStatus navc_driver_path(const struct NavcDriver *driver, const struct NavcPath *path);

// A straight chain behind `head`. The lengths of the links run from head to tail.
NavcStatus navc_chain_new(struct NavcPoint head,
                          struct NavcPoint heading,
                          const double *links,
                          size_t link_count,
                          double half_width,
                          struct NavcChain **chain);

// Frees a chain.
void navc_chain_free(struct NavcChain *chain);

// Puts the head at `head`, and bends the body behind it so that no link touches a wall.
// `NAVC_STATUS_NOT_FOUND` if there is no room.
NavcStatus navc_chain_lay_on(const struct NavcChain *chain,
                             const struct NavcMap *map,
                             struct NavcPlace head,
                             struct NavcPoint heading);

// Moves the head in a straight line, and the body after it.
NavcStatus navc_chain_move_to(const struct NavcChain *chain, struct NavcPoint head);

// Makes the tail the head, and moves no joint.
NavcStatus navc_chain_reverse(const struct NavcChain *chain);

// Adds a link at the tail.
NavcStatus navc_chain_grow(const struct NavcChain *chain, double length);

// Takes off the last link. `NAVC_STATUS_NOT_FOUND` if only the head is left.
NavcStatus navc_chain_shrink(const struct NavcChain *chain);

// The head, then the back of each link.
NavcStatus navc_chain_joints(const struct NavcChain *chain,
                             struct NavcPoint *items,
                             size_t capacity,
                             size_t *count);

// The radius to plan with, so that no link cuts into a wall at a corner.
NavcStatus navc_chain_safe_radius(const struct NavcChain *chain, double *radius);

// The link nearest the head that touches a disc, or `NAVC_STATUS_NOT_FOUND`.
NavcStatus navc_chain_hits_disc(const struct NavcChain *chain,
                                struct NavcPoint center,
                                double radius,
                                size_t *link);

// The link nearest the head that touches `other`, or `NAVC_STATUS_NOT_FOUND`. If that is the same
// chain, links count only if they are further apart along it than the tightest U-turn takes.
NavcStatus navc_chain_hits_chain(const struct NavcChain *chain,
                                 const struct NavcChain *other,
                                 size_t *link);

// Checks and indexes a drawing.
NavcStatus navc_circle_map_new(const struct NavcCircle *circles,
                               size_t circle_count,
                               const struct NavcCircleLink *links,
                               size_t link_count,
                               struct NavcCircleMap **drawn);

// Copies the drawn map that a level's file holds, or else is `NAVC_STATUS_NOT_FOUND`.
NavcStatus navc_level_circle_map(const struct NavcLevel *level, struct NavcCircleMap **drawn);

// Frees a drawn map.
void navc_circle_map_free(struct NavcCircleMap *drawn);

// Finds the way from circle to circle in a `NavcStyle`.
NavcStatus navc_circle_map_path(const struct NavcCircleMap *drawn,
                                struct NavcPoint from,
                                struct NavcPoint to,
                                double radius,
                                int32_t style,
                                const struct NavcPath *path);

// The indices of the circles on the way. If there is none, the status is above zero.
NavcStatus navc_circle_map_route(const struct NavcCircleMap *drawn,
                                 struct NavcPoint from,
                                 struct NavcPoint to,
                                 double radius,
                                 size_t *items,
                                 size_t capacity,
                                 size_t *count);

// The index of the circle that a point belongs to, or `NAVC_STATUS_NOT_FOUND`.
NavcStatus navc_circle_map_nearest_circle(const struct NavcCircleMap *drawn,
                                          struct NavcPoint point,
                                          double radius,
                                          size_t *index);

// Closes or opens a link.
NavcStatus navc_circle_map_set_closed(const struct NavcCircleMap *drawn,
                                      size_t link,
                                      bool is_closed);

// Bakes the floor as it is now, for crowds and questions. One-way and costly links become plain.
NavcStatus navc_circle_map_bake(const struct NavcCircleMap *drawn, struct NavcMap **map);

// The circles, in the order given.
NavcStatus navc_circle_map_circles(const struct NavcCircleMap *drawn,
                                   struct NavcCircle *items,
                                   size_t capacity,
                                   size_t *count);

// The links, in the order given.
NavcStatus navc_circle_map_links(const struct NavcCircleMap *drawn,
                                 struct NavcCircleLink *items,
                                 size_t capacity,
                                 size_t *count);

// The largest empty circles at which something changes. One of radius 0 is a room's corner.
NavcStatus navc_map_circles(const struct NavcMap *map,
                            struct NavcCircle *items,
                            size_t capacity,
                            size_t *count);

// The links between those. An agent passes one if it fits both ends.
NavcStatus navc_map_links(const struct NavcMap *map,
                          struct NavcCircleLink *items,
                          size_t capacity,
                          size_t *count);

// An empty crowd. `options` may be NULL.
NavcStatus navc_crowd_new(const struct NavcCrowdOptions *options, struct NavcCrowd **crowd);

// Loads a saved crowd. Given the same map, it goes on with the same bits, and the same ids.
NavcStatus navc_crowd_from_bytes(const uint8_t *bytes, size_t count, struct NavcCrowd **crowd);

// Saves everything about the crowd but its threads.
NavcStatus navc_crowd_to_bytes(const struct NavcCrowd *crowd, struct NavcBytes **bytes);

// Frees a crowd.
void navc_crowd_free(struct NavcCrowd *crowd);

// Shares each step among this many threads, or with 0 among one for each core. The results are
// the same on any number.
NavcStatus navc_crowd_set_threads(const struct NavcCrowd *crowd, size_t threads);

// Adds a member at the nearest place where it fits. With a NULL `goal`, it stays there.
NavcStatus navc_crowd_add(const struct NavcCrowd *crowd,
                          const struct NavcMap *map,
                          struct NavcPlace place,
                          const struct NavcMemberOptions *options,
                          const struct NavcGoal *goal,
                          uint64_t *id);

// Takes a member out.
NavcStatus navc_crowd_remove(const struct NavcCrowd *crowd, uint64_t id);

// Gives a member something else to do. With a NULL `goal`, it stays where it is.
NavcStatus navc_crowd_set_goal(const struct NavcCrowd *crowd,
                               uint64_t id,
                               const struct NavcGoal *goal);

// Gives many members one goal. They share a search, and keep together on the way. With a NULL
// `order`, they go as they come.
NavcStatus navc_crowd_order(const struct NavcCrowd *crowd,
                            const uint64_t *ids,
                            size_t count,
                            const struct NavcGoal *goal,
                            const struct NavcOrder *order);

// Changes a member's size, pace or manners.
NavcStatus navc_crowd_set_options(const struct NavcCrowd *crowd,
                                  const struct NavcMap *map,
                                  uint64_t id,
                                  const struct NavcMemberOptions *options);

// Puts a member somewhere else, or as near as it fits. It keeps its goal.
NavcStatus navc_crowd_place(const struct NavcCrowd *crowd,
                            const struct NavcMap *map,
                            uint64_t id,
                            struct NavcPlace place);

// Ends the jump of a member with `manual_jumps`. It lands as soon as the exit has room.
NavcStatus navc_crowd_end_jump(const struct NavcCrowd *crowd, uint64_t id);

// Marks a region in which members have only `factor` of their speed, from 0.01 to 1.
NavcStatus navc_crowd_add_region(const struct NavcCrowd *crowd,
                                 const struct NavcShape *shape,
                                 double factor,
                                 uint64_t *id);

// Takes a region away.
NavcStatus navc_crowd_remove_region(const struct NavcCrowd *crowd, uint64_t id);

// Moves everyone on, by at most one second. The map may have changed since the last step.
NavcStatus navc_crowd_step(const struct NavcCrowd *crowd,
                           const struct NavcMap *map,
                           double seconds);

// Puts an obstacle on the map without baking it again. It may overlap walls and other obstacles.
NavcStatus navc_map_add_obstacle(const struct NavcMap *map,
                                 size_t storey,
                                 const struct NavcShape *shape,
                                 uint64_t *id);

// Moves or reshapes an obstacle.
NavcStatus navc_map_replace_obstacle(const struct NavcMap *map,
                                     uint64_t id,
                                     const struct NavcShape *shape);

// Takes an obstacle away.
NavcStatus navc_map_remove_obstacle(const struct NavcMap *map, uint64_t id);

// Whether an obstacle would cut the agent off from its goal. The map stays as it is.
NavcStatus navc_map_would_block(const struct NavcMap *map,
                                size_t storey,
                                const struct NavcShape *shape,
                                struct NavcPlace from,
                                struct NavcPlace to,
                                struct NavcAgent agent,
                                bool *blocks);

// Makes floor of a shape, also outside the map's bounds.
NavcStatus navc_map_dig(const struct NavcMap *map, size_t storey, const struct NavcShape *shape);

// Takes away the floor within a shape, until it is dug again.
NavcStatus navc_map_fill(const struct NavcMap *map, size_t storey, const struct NavcShape *shape);

// Digs and fills cells of a tile map, as one change. They may lie outside the level.
NavcStatus navc_map_set_cells(const struct NavcMap *map,
                              size_t storey,
                              struct NavcPoint origin,
                              struct NavcPoint cell_size,
                              const struct NavcCell *cells,
                              size_t count);

// Where the map has changed since it had a revision, the oldest first. `NAVC_STATUS_NOT_FOUND`
// if that was another map's, or too long ago: then anything may have changed.
NavcStatus navc_map_changes_since(const struct NavcMap *map,
                                  uint64_t revision,
                                  struct NavcChange *items,
                                  size_t capacity,
                                  size_t *count);

// A level with nothing in it.
NavcStatus navc_level_new(struct NavcLevel **level);

// Opens a file of any format: Tiled, LDtk, SVG, an image, JSON, a baked `.navc` and others.
// `options` may be NULL.
NavcStatus navc_level_open(const char *file,
                           const struct NavcOpenOptions *options,
                           struct NavcLevel **level);

// The same from memory. The first file is the level, and the others are those that it refers to,
// such as tilesets, named as they would be on a disk. `options` may be NULL.
NavcStatus navc_level_read(const struct NavcFile *files,
                           size_t count,
                           const struct NavcOpenOptions *options,
                           struct NavcLevel **level);

// Frees a level. The maps that were baked from it stay.
void navc_level_free(struct NavcLevel *level);

// Adds a floor. Floors may overlap.
NavcStatus navc_level_add_floor(const struct NavcLevel *level, const struct NavcShape *shape);

// Adds an obstacle or a thin wall.
NavcStatus navc_level_add_obstacle(const struct NavcLevel *level, const struct NavcShape *shape);

// Covers a shape with a kind of terrain. Later ones cover earlier ones, and none makes floor.
NavcStatus navc_level_add_terrain(const struct NavcLevel *level,
                                  const char *kind,
                                  const struct NavcShape *shape);

// Adds the cells of a tile map, as floor or as terrain.
NavcStatus navc_level_add_grid(const struct NavcLevel *level, const struct NavcGrid *grid);

// Adds a door.
NavcStatus navc_level_add_door(const struct NavcLevel *level, const struct NavcDoor *door);

// Adds a teleporter, a ladder or a drop.
NavcStatus navc_level_add_jump(const struct NavcLevel *level, const struct NavcJump *jump);

// Adds a copy of another level as a storey. The level's own floors, if it has any, are the first
// storey, which is named `ground`.
NavcStatus navc_level_add_storey(const struct NavcLevel *level,
                                 const char *name,
                                 const struct NavcLevel *storey);

// Lets agents walk between two storeys, across the line from one point to another.
NavcStatus navc_level_add_join(const struct NavcLevel *level,
                               const char *storey,
                               const char *other,
                               struct NavcPoint from,
                               struct NavcPoint to);

// Counts the objects and the warnings of a level's file.
NavcStatus navc_level_info(const struct NavcLevel *level, struct NavcLevelInfo *info);

// Something that was read, but may not be what its author meant.
NavcStatus navc_level_warning(const struct NavcLevel *level, size_t index, const char **warning);

// The index of the first spawn point or other object with this name, or else of this class, or
// else with this id, in any letter case. Otherwise `NAVC_STATUS_NOT_FOUND`.
NavcStatus navc_level_find_object(const struct NavcLevel *level, const char *name, size_t *index);

// The middle of an object: where to spawn, however the spot was drawn.
NavcStatus navc_level_object_center(const struct NavcLevel *level,
                                    size_t index,
                                    struct NavcPoint *center);

// The points of an object that is a line, such as a patrol's, or the outer corners of an area.
NavcStatus navc_level_object_points(const struct NavcLevel *level,
                                    size_t index,
                                    struct NavcPoint *items,
                                    size_t capacity,
                                    size_t *count);

// The name or another `NavcLabel` of an object.
NavcStatus navc_level_object_label(const struct NavcLevel *level,
                                   size_t index,
                                   int32_t label,
                                   const char **text);

// A property of an object, as text, or `NAVC_STATUS_NOT_FOUND`.
NavcStatus navc_level_object_property(const struct NavcLevel *level,
                                      size_t index,
                                      const char *name,
                                      const char **value);

// Bakes a level. The map has the same bits on every run and platform.
NavcStatus navc_map_bake(const struct NavcLevel *level, struct NavcMap **map);

// Loads and checks a saved map: the content of a `.navc` file.
NavcStatus navc_map_from_bytes(const uint8_t *bytes, size_t count, struct NavcMap **map);

// Frees a map.
void navc_map_free(struct NavcMap *map);

// Saves the whole map, with its obstacles, their ids, and its prepared radii.
NavcStatus navc_map_to_bytes(const struct NavcMap *map, struct NavcBytes **bytes);

// The same into a `.navc` file. If that fails, what was there before is untouched.
NavcStatus navc_map_save(const struct NavcMap *map, const char *file);

// Where saved bytes are, until they are freed.
NavcStatus navc_bytes_view(const struct NavcBytes *bytes, const uint8_t **first, size_t *count);

// Frees saved bytes.
void navc_bytes_free(struct NavcBytes *bytes);

// Tells how a map stands.
NavcStatus navc_map_info(const struct NavcMap *map, struct NavcMapInfo *info);

// The area that a point can walk on.
NavcStatus navc_map_floor_area(const struct NavcMap *map, double *area);

// The walls of a storey, as closed rings.
NavcStatus navc_map_outline(const struct NavcMap *map,
                            size_t storey,
                            struct NavcCorner *items,
                            size_t capacity,
                            size_t *count);

// Makes paths for exactly this agent many times faster, and changes none of them. It takes
// several times as long as the bake, on all cores.
NavcStatus navc_map_prepare(const struct NavcMap *map, struct NavcAgent agent);

// Builds again, at once, what changes have outdated. That changes no answer, only its speed.
NavcStatus navc_map_refresh(const struct NavcMap *map);

// With 0 `steps`, a refresher that works on a thread of its own. Otherwise it works in each
// update for about that many steps, of some tens of nanoseconds each.
NavcStatus navc_refresher_new(size_t steps, struct NavcRefresher **refresher);

// Call it once a frame.
NavcStatus navc_refresher_update(const struct NavcRefresher *refresher, const struct NavcMap *map);

// Frees a refresher, and gives up its work.
void navc_refresher_free(struct NavcRefresher *refresher);

// Tells how one member stands.
NavcStatus navc_crowd_member(const struct NavcCrowd *crowd, uint64_t id, struct NavcMember *member);

// All members in the order they were added, except that one takes a removed member's place.
NavcStatus navc_crowd_members(const struct NavcCrowd *crowd,
                              struct NavcMember *items,
                              size_t capacity,
                              size_t *count);

// Only their positions, in the same order.
NavcStatus navc_crowd_positions(const struct NavcCrowd *crowd,
                                struct NavcPoint *items,
                                size_t capacity,
                                size_t *count);

// Those whose state the last step changed.
NavcStatus navc_crowd_changed(const struct NavcCrowd *crowd,
                              struct NavcMember *items,
                              size_t capacity,
                              size_t *count);

// The ends of a long body's links, head first. A disc has one: its center.
NavcStatus navc_crowd_joints(const struct NavcCrowd *crowd,
                             uint64_t id,
                             struct NavcPlace *items,
                             size_t capacity,
                             size_t *count);

// The next few dozen points that a member means to pass.
NavcStatus navc_crowd_waypoints(const struct NavcCrowd *crowd,
                                uint64_t id,
                                struct NavcPoint *items,
                                size_t capacity,
                                size_t *count);

// Why this thread's last call that did not return `NAVC_STATUS_OK` ended as it did. It lasts
// until the next such call.
const char *navc_last_message(void);

// The name of a `NavcStatus`, such as `start_blocked`, which is the same in every language.
const char *navc_status_name(int32_t status);

// The library's version, such as `0.1.0`.
const char *navc_version(void);

// Tells how a door stands. The level's doors come in its order, and then those that were added.
NavcStatus navc_map_door(const struct NavcMap *map, size_t index, struct NavcDoorInfo *info);

// Opens or shuts a door for everyone.
NavcStatus navc_map_set_door_open(const struct NavcMap *map, size_t index, bool is_open);

// Adds a door.
NavcStatus navc_map_add_door(const struct NavcMap *map, const struct NavcDoor *door, size_t *index);

// Takes a door away. Those after it move up by one.
NavcStatus navc_map_remove_door(const struct NavcMap *map, size_t index);

// Adds a jump.
NavcStatus navc_map_add_jump(const struct NavcMap *map, const struct NavcJump *jump, size_t *index);

// Takes a jump away. Those after it move up by one.
NavcStatus navc_map_remove_jump(const struct NavcMap *map, size_t index);

// Tells where a jump leads. The level's jumps come in its order, and then those that were added.
NavcStatus navc_map_jump(const struct NavcMap *map, size_t index, struct NavcJumpInfo *info);

// A line of text for each jump that is meant for agents of this radius, but has an end where they
// do not fit.
NavcStatus navc_map_jump_warnings(const struct NavcMap *map, double radius, const char **text);

// An empty path.
NavcStatus navc_path_new(struct NavcPath **path);

// Frees a path.
void navc_path_free(struct NavcPath *path);

// Fills a path with straight lines through points of your own. Nothing checks them against walls.
NavcStatus navc_path_through(const struct NavcPoint *points,
                             size_t count,
                             const struct NavcPath *path);

// Measures a path.
NavcStatus navc_path_info(const struct NavcPath *path, struct NavcPathInfo *info);

// The pieces, in order.
NavcStatus navc_path_pieces(const struct NavcPath *path,
                            struct NavcPiece *items,
                            size_t capacity,
                            size_t *count);

// Points whose straight joins stay within `max_error` of the path, and cut no wall.
NavcStatus navc_path_polyline(const struct NavcPath *path,
                              double max_error,
                              struct NavcPoint *items,
                              size_t capacity,
                              size_t *count);

// The place at `distance` along the path, or the nearer end if that is off it.
NavcStatus navc_path_place_at(const struct NavcPath *path,
                              double distance,
                              struct NavcPlace *place);

// The direction of travel at `distance`, as a unit vector.
NavcStatus navc_path_heading_at(const struct NavcPath *path,
                                double distance,
                                struct NavcPoint *heading);

// The kind of terrain at `distance`, or `NAVC_STATUS_NOT_FOUND` if the agent had no costs.
NavcStatus navc_path_kind_at(const struct NavcPath *path, double distance, const char **kind);

// Finds the shortest path, or with jumps and costs the cheapest. If there is none, the status is
// above zero and says why.
NavcStatus navc_map_path(const struct NavcMap *map,
                         struct NavcPlace from,
                         struct NavcPlace to,
                         struct NavcAgent agent,
                         const struct NavcPath *path);

// The same, but if the goal is blocked or cut off, a partial path to the closest place.
NavcStatus navc_map_path_toward(const struct NavcMap *map,
                                struct NavcPlace from,
                                struct NavcPlace to,
                                struct NavcAgent agent,
                                const struct NavcPath *path);

// Answers `count` queries on up to `threads` threads, or with 0 on one for each core. `paths` is
// NULL, or has a path to fill for each.
NavcStatus navc_map_paths(const struct NavcMap *map,
                          const struct NavcQuery *queries,
                          size_t count,
                          size_t threads,
                          struct NavcAnswer *answers,
                          struct NavcPath *const *paths);

// The same from each of `count` starts to one goal, by a single search. Each start is on the
// first storey that has floor there.
NavcStatus navc_map_paths_to(const struct NavcMap *map,
                             const struct NavcPoint *starts,
                             size_t count,
                             struct NavcPlace goal,
                             struct NavcAgent agent,
                             struct NavcAnswer *answers,
                             struct NavcPath *const *paths);

// Whether there is a path, without the search for it.
NavcStatus navc_map_connects(const struct NavcMap *map,
                             struct NavcPlace from,
                             struct NavcPlace to,
                             struct NavcAgent agent,
                             bool *connects);

// Whether the agent can still follow a path, for instance after the map has changed.
NavcStatus navc_map_is_clear(const struct NavcMap *map,
                             const struct NavcPath *path,
                             struct NavcAgent agent,
                             bool *is_clear);

// The radius of the widest agent that can walk between two places, or `NAVC_STATUS_NOT_FOUND`.
NavcStatus navc_map_widest(const struct NavcMap *map,
                           struct NavcPlace from,
                           struct NavcPlace to,
                           double *radius);

// The distance to the nearest wall or shut door. It is 0 off the floor.
NavcStatus navc_map_clearance(const struct NavcMap *map, struct NavcPlace place, double *distance);

// The nearest place where the agent fits, or `NAVC_STATUS_NOT_FOUND` if it fits nowhere.
NavcStatus navc_map_nearest_place(const struct NavcMap *map,
                                  struct NavcPlace to,
                                  struct NavcAgent agent,
                                  struct NavcPlace *place);

// A place that the agent can get to, with all equally likely. The same seed gives the same one.
NavcStatus navc_map_random_place(const struct NavcMap *map,
                                 struct NavcPlace from,
                                 struct NavcAgent agent,
                                 uint64_t seed,
                                 struct NavcPlace *place);

// The first wall that the agent runs into on a straight line, or `NAVC_STATUS_NOT_FOUND`.
NavcStatus navc_map_sweep(const struct NavcMap *map,
                          struct NavcPlace from,
                          struct NavcPoint to,
                          struct NavcAgent agent,
                          struct NavcHit *hit);

// Finds the goal that is nearest by walking, as its index, and the path to it. Goals that are
// blocked or cut off are passed over.
NavcStatus navc_map_path_to_nearest(const struct NavcMap *map,
                                    struct NavcPlace from,
                                    const struct NavcPlace *goals,
                                    size_t count,
                                    struct NavcAgent agent,
                                    const struct NavcPath *path,
                                    size_t *goal);

// Up to `capacity` of the goals, the nearest first. `count` is how many were written.
NavcStatus navc_map_nearest_goals(const struct NavcMap *map,
                                  struct NavcPlace from,
                                  const struct NavcPlace *goals,
                                  size_t goal_count,
                                  struct NavcAgent agent,
                                  struct NavcNearest *items,
                                  size_t capacity,
                                  size_t *count);

// Finds the shortest path to where the agent's center is within `distance` of a target, and sees
// it if need be.
NavcStatus navc_map_path_into_range(const struct NavcMap *map,
                                    struct NavcPlace from,
                                    struct NavcPlace target,
                                    double distance,
                                    bool needs_sight,
                                    struct NavcAgent agent,
                                    const struct NavcPath *path);

// The same for the nearest point of a shape, such as a building's.
NavcStatus navc_map_path_into_range_of_shape(const struct NavcMap *map,
                                             struct NavcPlace from,
                                             const struct NavcShape *shape,
                                             double distance,
                                             bool needs_sight,
                                             struct NavcAgent agent,
                                             const struct NavcPath *path);

// Finds the shortest path to where no threat sees any of the agent's disc.
NavcStatus navc_map_path_into_hiding(const struct NavcMap *map,
                                     struct NavcPlace from,
                                     const struct NavcPlace *threats,
                                     size_t count,
                                     struct NavcAgent agent,
                                     const struct NavcPath *path);

// Finds a path of at most `distance` that leads as far from the threats as can be.
NavcStatus navc_map_path_away(const struct NavcMap *map,
                              struct NavcPlace from,
                              const struct NavcPlace *threats,
                              size_t count,
                              double distance,
                              struct NavcAgent agent,
                              const struct NavcPath *path);

// Whether a line is clear of walls, shut doors, and obstacles that are not see-through.
NavcStatus navc_map_sees(const struct NavcMap *map,
                         struct NavcPlace from,
                         struct NavcPlace to,
                         bool *sees);

// The polygon that a place sees within `range`, which may be `INFINITY`. Unless `facing` is zero,
// that is in a cone whose whole width is `angle`. Arcs stray inward by at most `max_error`.
NavcStatus navc_map_sight(const struct NavcMap *map,
                          struct NavcPlace from,
                          double range,
                          struct NavcPoint facing,
                          double angle,
                          double max_error,
                          struct NavcPoint *items,
                          size_t capacity,
                          size_t *count);

// All that an agent can get to for at most `within`, which may be `INFINITY`.
NavcStatus navc_map_field_from(const struct NavcMap *map,
                               struct NavcPlace from,
                               double within,
                               struct NavcAgent agent,
                               struct NavcField **field);

// The way to the nearest of the goals, from wherever that costs at most `within`.
NavcStatus navc_map_field_to(const struct NavcMap *map,
                             const struct NavcPlace *goals,
                             size_t count,
                             double within,
                             struct NavcAgent agent,
                             struct NavcField **field);

// Frees a field.
void navc_field_free(struct NavcField *field);

// Writes the distance of each of `count` places. It is infinite for one that is blocked, cut off,
// or beyond the field.
NavcStatus navc_field_distances(const struct NavcField *field,
                                const struct NavcPlace *at,
                                size_t count,
                                double *items);

// Finds the path from the field's start to a place, or from the place to its nearest goal.
NavcStatus navc_field_path(const struct NavcField *field,
                           struct NavcPlace place,
                           const struct NavcPath *path);

// The area of the field on a storey or on `NAVC_ANY_STOREY`, to within `max_error`.
NavcStatus navc_field_outline(const struct NavcField *field,
                              int32_t storey,
                              double max_error,
                              struct NavcCorner *items,
                              size_t capacity,
                              size_t *count);

// A search with no query yet.
NavcStatus navc_search_new(struct NavcSearch **search);

// Frees a search.
void navc_search_free(struct NavcSearch *search);

// Begins a query, in place of any earlier one.
NavcStatus navc_search_begin(const struct NavcSearch *search,
                             const struct NavcMap *map,
                             struct NavcPlace from,
                             struct NavcPlace to,
                             struct NavcAgent agent);

// Goes on for about this many steps, of some tens of nanoseconds each. Once `is_done`, which an
// error is too, the status and the path are those of `navc_map_path`. The map may change
// meanwhile: the search begins again only if that could alter its answer.
NavcStatus navc_search_resume(const struct NavcSearch *search,
                              const struct NavcMap *map,
                              size_t steps,
                              const struct NavcPath *path,
                              bool *is_done);

// The name of a storey. A flat map has one, `ground`.
NavcStatus navc_map_storey(const struct NavcMap *map, size_t index, const char **name);

// The index of the storey with this name, which the map must have.
NavcStatus navc_map_find_storey(const struct NavcMap *map, const char *name, int32_t *storey);

// Writes the storey of each of `count` points, for one who goes straight from a place to each in
// turn, whatever the walls. That follows a character whom the game moves, or a chain's joints.
NavcStatus navc_map_storeys_along(const struct NavcMap *map,
                                  struct NavcPlace from,
                                  const struct NavcPoint *points,
                                  size_t count,
                                  int32_t *items);

// Makes costs for agents to carry. A kind that is not named has the factor 1. They serve on any
// map until the program ends, and are not freed.
NavcStatus navc_map_costs(const struct NavcMap *map,
                          const struct NavcFactor *factors,
                          size_t count,
                          uint32_t *costs);

// Covers the terrain within a shape with a kind, which may be new. Painting `ground` erases.
NavcStatus navc_map_paint(const struct NavcMap *map,
                          size_t storey,
                          const char *kind,
                          const struct NavcShape *shape);

// The kind of terrain at a place, whether there is floor or not.
NavcStatus navc_map_kind_at(const struct NavcMap *map, struct NavcPlace place, const char **kind);

// All of a storey that is of one kind, also beneath the walls. It is empty for an unknown kind.
NavcStatus navc_map_terrain(const struct NavcMap *map,
                            size_t storey,
                            const char *kind,
                            struct NavcCorner *items,
                            size_t capacity,
                            size_t *count);

// The name of one of the kinds of terrain that the map has ever had. The first is `ground`.
NavcStatus navc_map_kind(const struct NavcMap *map, size_t index, const char **kind);

// Stands at the start of a copy of `path`. The speed is in level units a second.
NavcStatus navc_walker_new(const struct NavcPath *path, double speed, struct NavcWalker **walker);

// Frees a walker.
void navc_walker_free(struct NavcWalker *walker);

// Starts over on a copy of another path.
NavcStatus navc_walker_follow(const struct NavcWalker *walker, const struct NavcPath *path);

// Changes the speed. Zero pauses.
NavcStatus navc_walker_set_speed(const struct NavcWalker *walker, double speed);

// Walks on.
NavcStatus navc_walker_advance(const struct NavcWalker *walker,
                               double seconds,
                               struct NavcPoint *position);

// Walks on, and draws a chain along through every bend on the way.
NavcStatus navc_walker_lead(const struct NavcWalker *walker,
                            const struct NavcChain *chain,
                            double seconds,
                            struct NavcPoint *position);

// Keeps it on a shortest way to the goal. Call it each frame before it advances: it costs next
// to nothing until the map, the goal or the agent changes.
NavcStatus navc_walker_replan(const struct NavcWalker *walker,
                              const struct NavcMap *map,
                              struct NavcPlace goal,
                              struct NavcAgent agent,
                              struct NavcReplanned *replanned);

// Tells how a walker stands.
NavcStatus navc_walker_info(const struct NavcWalker *walker, struct NavcWalkerInfo *info);

// Copies the path that it is on.
NavcStatus navc_walker_path(const struct NavcWalker *walker, const struct NavcPath *path);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* NAVCIRCLE_H */
