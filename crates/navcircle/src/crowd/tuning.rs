//! Every number that shapes how discs behave, with its unit and its reason.
//!
//! Lengths are in the member's own *radii*, and times in its *beats*: the time that it takes to
//! walk its radius. So a crowd behaves alike in any units.

// ---- The step ----

/// Radii. A step is split until nobody walks further in one part, or into `MOST_PARTS`. Longer
/// strides are as safe, but make a dense crowd slow.
pub const LONGEST_STRIDE: f64 = 0.5;
pub const MOST_PARTS: f64 = 8.0;
/// Seconds. A shorter step changes nothing.
pub const SHORTEST_STEP: f64 = 1e-9;
/// Seconds between rounds, in which parties are reviewed and routes that could wait fall due.
pub const ROUND: f64 = 0.2;
/// A member makes up its mind anew after at most these beats, seconds and steps. Deciding more
/// often changes nothing that can be seen. The guards hold in every step.
pub const DECIDE_BEATS: f64 = 0.16;
pub const DECIDE_SECONDS: f64 = 0.051;
pub const DECIDE_STEPS: u32 = 8;

// ---- The planning budget ----
// A unit is about a microsecond on an unprepared map, but is counted from the answers alone.

/// Units in each step: this, and `BUDGET_EACH` for each member, so that planning stays in
/// proportion to the rest of the step.
pub const BUDGET: f64 = 1500.0;
pub const BUDGET_EACH: f64 = 0.5;
/// The shares of that for short searches, for new routes, for routes that could wait, and for ways
/// round jams. Each kind has its own, so that a mass order holds up nobody's detour.
pub const BUDGET_SHARES: [f64; 4] = [0.5, 1.0, 0.15, 0.1];
/// Units for any search. A path of n pieces adds n², or n times `COSTLIEST_PIECE` if that is less.
pub const SEARCH_COST: f64 = 8.0;
pub const COSTLIEST_PIECE: usize = 64;
/// Units for a search that finds no way, and for one look across the floor.
pub const FAILURE_COST: f64 = 200.0;
pub const LOOK_COST: f64 = 3.0;
/// Units for a copy of the map with a barrier on it: this for each square radius, within these limits.
pub const COPY_COST: f64 = 0.005;
pub const COPY_COSTS: [f64; 2] = [100.0, 8000.0];

// ---- Routes ----

/// Radians between the waypoints of an arc. Their chord cuts 3.4% of the radius off it.
pub const ARC_STEP: f64 = std::f64::consts::FRAC_PI_6;
/// A route holds this many waypoints, and is planned further when `FEWEST_WAYPOINTS` are left. So
/// a member's memory does not grow with the level.
pub const MOST_WAYPOINTS: usize = 64;
pub const FEWEST_WAYPOINTS: usize = 12;
/// Radii. A point is in sight if a disc of this size gets there in a straight line. The member
/// slides round what its full radius grazes.
pub const SIGHT_RADIUS: f64 = 0.9;
/// Radii. This near to a waypoint, the next is in sight unless the level has changed.
pub const REACHED: f64 = 0.05;
/// Radii by which a way back to a route may exceed the straight line. Beyond, a new route is better.
pub const LONGEST_DETOUR: f64 = 8.0;
/// Radii. A member that is put further away than this plans anew, as does one whose target is.
pub const TELEPORTED: f64 = 4.0;
/// The share of the way left by which a target moves before the route to it is planned again.
pub const STALE: f64 = 0.2;
/// The share of the way left that is too little to plan again for.
pub const SLIGHT_GAIN: f64 = 0.05;
/// Radii by which a member on a route of its own passes wide of a corner, at most.
pub const WIDEST_LANE: f64 = 8.0;

// ---- Marches ----

/// The fewest members that march, rather than each walk a route of its own.
pub const LEAST_COMPANY: usize = 4;
/// Radii within which a member looks for others to share a search with. A large company looks further.
pub const COMPANY_REACH: f64 = 24.0;
/// Members who are not in one order share a route if their radii are within this factor.
pub const LIKE_SIZE: f64 = 1.5;
/// Those whose goals lie apart by less than this share of the way share it, if it has this many
/// pieces: it is then costly to find, and has corners at which they would fall into single file.
pub const LIKE_GOAL: f64 = 0.15;
pub const WINDING: usize = 9;
/// Radii between the centers of neighbors, in a march, a formation or a gathering.
pub const PITCH: f64 = 2.5;
/// A loose company's width, as a share of that of a square that holds it.
pub const COLUMN: f64 = 0.8;
/// How much a band may widen or narrow on each side, for each unit of its length.
pub const FUNNEL: f64 = 0.8;
/// The most gates that are spread along the straight parts of a course.
pub const MOST_GATES: f64 = 256.0;
/// Radii ahead at which a marcher aims, so that it drifts back into its lane and does not swerve.
pub const LOOK_AHEAD: f64 = 5.0;
/// Beats ahead at which a marcher avoids others. Lanes that close up would brake a longer look.
pub const IN_STEP: f64 = 3.0;
/// The share of a band that a march keeps to against traffic.
pub const OWN_HALF: f64 = 0.42;
/// A company tries a way for discs this many times its size when it would queue for longer than
/// `LONG_QUEUE` of its walk.
pub const WIDER: f64 = 3.0;
pub const LONG_QUEUE: f64 = 0.3;
/// The least share of its pace to which a member slows down for the rest of its formation, and the
/// seconds and beats in which it means to be level with them.
pub const SLOWEST_PACE: f64 = 0.5;
pub const DRESS_SECONDS: f64 = 0.8;
pub const DRESS_BEATS: f64 = 6.0;

// ---- Going round ----

/// The most members who hold their ground that count as one barrier, and the most barriers that
/// one search goes round.
pub const LARGEST_BARRIER: usize = 128;
pub const MOST_BARRIERS: usize = 3;
/// Beats that a member loses before it looks for another way, and again between looks.
pub const DELAYED: f64 = 16.0;
/// The share of its speed at which a member loses no time.
pub const FAIR_PACE: f64 = 0.3;
/// How many times over a member counts the time in which it is pushed back along a passage for one,
/// once it has lost `PUSHED_FAR` radii. A short way back to a crossing is no reason to go round.
pub const PUSHED_BACK: f64 = 10.0;
pub const PUSHED_FAR: f64 = 10.0;
/// A way round may be this many times as much longer as it could have walked in the time lost. As in
/// renting skis, this is never far from the best choice, however long the jam lasts.
pub const WORTH_GOING_ROUND: f64 = 1.0;
/// Radii. A jam is looked for this far ahead, in a passage no wider than `WIDEST_JAM`.
pub const JAM_SIGHT: u32 = 32;
pub const WIDEST_JAM: f64 = 10.0;

// ---- Places ----

/// Pitches outside its gathering at which a member leaves the common route for a place.
pub const CLOSING: f64 = 3.0;
/// Pitches. Floor nearer to a wall counts as further from the goal, by up to `SHUNNED` times, and
/// floor between two walls `DOORWAY` times. So a gathering keeps out of doors, and spills through
/// one only when its room is full.
pub const ROOMY: f64 = 2.0;
pub const SHUNNED: f64 = 3.0;
pub const DOORWAY: f64 = 12.0;
/// Radii between the centers of those who stand round a target.
pub const RING_PITCH: f64 = 2.1;
/// Radii by which they stand within their range, so that a nudge does not put them out of it, and
/// by which they keep within it on the move.
pub const WELL_IN_RANGE: f64 = 0.1;
pub const WELL_IN_PACE: f64 = 0.6;
/// How many places are tried to each side along a ring, and in how many rings within range. As many
/// again beyond it are for those who have to wait.
pub const RING_PLACES: usize = 48;
pub const RINGS: u32 = 3;
/// Pitches that a member walks along a ring rather than stand in the next.
pub const NEXT_RING: f64 = 5.0;
/// How many places a member finds out of reach before it does without.
pub const MOST_REFUSALS: u8 = 3;
/// How many others each member compares places with in a round.
pub const SWAP_PARTNERS: usize = 32;

// ---- Arriving ----

/// Radii. This near to its spot, a member has arrived.
pub const ON_THE_SPOT: f64 = 0.02;
/// Radii by which it must be displaced, or its target move off, before it sets off again.
pub const DISPLACED: f64 = 0.25;
/// Radii. The same for a place in a gathering, which is only roughly meant.
pub const ROUGHLY: f64 = 1.0;
/// Radii. One that has stepped aside no further than this still counts as arrived.
pub const STEPPED_ASIDE: f64 = 4.0;
/// How often it goes back to a spot that another wants too.
pub const MOST_RETURNS: u8 = 4;
/// Spots that are nearer than this share of two members' radii together are one place to gather at.
pub const SAME_SPOT: f64 = 0.75;
/// Radii of gap at which a member rests against another.
pub const NESTLED: f64 = 0.25;
/// Beats without progress after which it settles among its party for where it is.
pub const RESIGNED: f64 = 12.0;
/// The share of its own speed at which a target counts as moving.
pub const UNDER_WAY: f64 = 0.05;
/// Beats in which a follower closes up, and seconds over which a moving point's pace is averaged.
pub const CLOSE_UP: f64 = 2.0;
pub const PACE_MEMORY: f64 = 0.15;
/// Radii that count as progress, and that end being stuck.
pub const HEADWAY_MADE: f64 = 0.5;
pub const UNSTUCK: f64 = 2.0;
/// A member is stuck after both these beats and these seconds without progress.
pub const STUCK_BEATS: f64 = 40.0;
pub const STUCK_SECONDS: f64 = 2.0;

// ---- Avoiding ----

/// The share of the smaller radius by which two members may overlap. It lets two abreast through a
/// passage that is exactly two wide.
pub const GIVE: f64 = 0.04;
/// So many radii of that are kept in reserve round a body that is under way. Two that had used it
/// all up might lock each other, since links swing a little whichever way they go.
pub const RESERVE: f64 = 0.14;
/// Radii of gap within which every neighbor is heeded, however many there are.
pub const TOUCHING: f64 = 0.3;
/// The tangent of the angle by which a member bears right when it meets someone head on.
pub const KEEP_RIGHT: f64 = 0.5;
/// The cosine between two courses below which they are opposed, and above which they are one queue.
pub const OPPOSED: f64 = -0.3;
pub const SAME_WAY: f64 = 0.6;
/// Radii of gap that a walking member leaves to one who has the right of way.
pub const ELBOW_ROOM: f64 = 0.1;
/// Beats in which it makes that room.
pub const REACTION: f64 = 0.6;
/// Radii of gap at which a queue stands. A packed one would have no room to give way in, and would
/// lock into an arch across a door.
pub const QUEUE_GAP: f64 = 0.7;
/// Radii of gap within which it matters who has the right of way.
pub const NEAR: f64 = QUEUE_GAP + 1.0;
/// The share of its speed at which a member backs away from a body that it holds up.
pub const BACKING_AWAY: f64 = 0.3;
/// The share of its speed that a member must lose before it insists.
pub const PATIENCE: f64 = 0.5;
/// Beats for which it goes on insisting once nobody is in its way.
pub const INSISTENCE: f64 = 2.0;
/// Beats after which a member that is pushed in vain is cornered.
pub const CORNERED: f64 = 6.0;
/// Beats for which it keeps to its side after the last oncoming member.
pub const WARINESS: f64 = 12.0;
/// The place in a queue at which a member takes it for a ring, and the beats for which it then
/// does not queue.
pub const LONGEST_QUEUE: u8 = 32;
pub const OUT_OF_QUEUE: f64 = 16.0;
/// Beats of stillness after which a member tries other directions, and then another route.
pub const FIDGET: f64 = 8.0;
pub const RECONSIDER: f64 = 24.0;
/// The most beats for which a member walks on to trade places, and the beats for which it then waits.
pub const TRADE_WALK: f64 = 120.0;
pub const TRADE_WAIT: f64 = 6.0;

/// Radii ahead and aside at which a member looks for cheaper terrain, and the least that it must
/// gain by going there.
pub(crate) const ROAD_AHEAD: f64 = 4.0;
pub(crate) const ROAD_ASIDE: [f64; 3] = [1.0, 2.5, 6.0];
pub(crate) const ROAD_GAIN: f64 = 0.25;

/// A member goes at the speed of the cheapest terrain within this many radii of its center. A
/// route runs along the edge of a road, and the least push must not slow it.
pub(crate) const FOOTING: f64 = 0.5;

/// The least seconds between two choices of a place to flee to.
pub const RETHINK_FLIGHT: f64 = 0.4;

/// A threat that has moved by this share of its distance calls for another choice.
pub const THREAT_MOVED: f64 = 0.25;

/// A member flees at least this share of the distance that it is to keep, so that it does not
/// start and stop at the edge of that.
pub const LEAST_RUN: f64 = 0.5;

/// How many members may choose a place to flee to in one step, at the default planning. Each choice
/// costs about ten routes.
pub const FLIGHTS_IN_A_STEP: f64 = 4.0;
