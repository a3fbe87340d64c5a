//! A disc's way to its goal, as points to head for.
//!
//! A member in a crowd is seldom on its path, and gains nothing by going back to it. So it heads
//! for the farthest waypoint that it can see, and asks for a detour when it sees none.

use std::f64::consts::FRAC_PI_6;

use crate::crowd::bytes::{are_modest, are_modest_points};
use crate::saved::saved_fields;
use crate::{Agent, NavMap, Path, Piece, Point};

/// The turn between the waypoints of an arc. Their chord cuts 3.4% of the radius off it.
const ARC_STEP: f64 = FRAC_PI_6;

/// A waypoint is in sight if a disc of this share of the radius gets there in a straight line.
/// The member slides round what the full radius grazes.
const SIGHT_RADIUS: f64 = 0.9;

/// Within this many radii of a waypoint, the next is in sight unless the level has changed.
const REACHED: f64 = 0.05;

/// The room that a route keeps for a detour, so that a step need not allocate.
const SPARE_WAYPOINTS: usize = 12;

/// The most radii by which a member passes wide of a corner.
const WIDEST_LANE: f64 = 8.0;

#[derive(Clone, Copy, Debug, Default)]
pub(in crate::crowd) struct Waypoint {
    pub at: Point,
    /// The length of the route after it.
    after: f64,
    /// The unit vector away from the corner that it rounds, or zero.
    outward: Point,
    /// Whether it is reached by a jump from the waypoint before.
    landing: bool,
    /// Whether the game asked for it. Those are not skipped from afar.
    given: bool,
}

saved_fields!(Waypoint { at, after, outward, landing, given });

/// Whom a member shares its way with.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::crowd) enum Traffic {
    #[default]
    None,
    SameWay,
    Oncoming,
}

/// What a look along the route showed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::crowd) enum Outlook {
    Clear,
    Lost,
    AtJump,
}

/// Who is looking along a route.
#[derive(Clone, Copy)]
pub(in crate::crowd) struct Viewer<'a> {
    pub map: &'a NavMap,
    pub position: Point,
    pub agent: Agent,
    /// How near counts as passing a waypoint that the game gave.
    pub leeway: f64,
    /// The share of the room beside a corner by which it passes wide in company, from 0 to 1.
    pub lane: f64,
}

impl Viewer<'_> {
    pub fn sees(&self, point: Point) -> bool {
        let slim = Agent::new(SIGHT_RADIUS * self.agent.radius).with_keys(self.agent.keys);
        self.map.sweep(self.position, point, slim).is_none()
    }
}

#[derive(Clone, Debug, Default)]
pub(in crate::crowd) struct Route {
    /// The next is last.
    waypoints: Vec<Waypoint>,
    /// The point to head for: the next waypoint, or one beside it.
    pub aim: Point,
    /// The length of the route after that.
    pub after: f64,
    /// The distance to walk before looking along the route again.
    pub look_in: f64,
    /// The tangent of the angle by which to bear right of the aim.
    pub veer: f64,
}

saved_fields!(Route { waypoints, aim, after, look_in, veer });

impl Route {
    pub fn is_sound(&self) -> bool {
        let is_sound = |&Waypoint { at, after, outward, .. }| {
            are_modest_points([at, outward]) && are_modest([after])
        };
        are_modest_points([self.aim])
            && are_modest([self.after, self.look_in, self.veer])
            && self.waypoints.iter().all(is_sound)
    }

    pub fn points(&self) -> impl Iterator<Item = Point> + '_ {
        self.waypoints.iter().rev().map(|waypoint| waypoint.at)
    }

    #[inline]
    pub fn is_on_last_leg(&self) -> bool {
        self.waypoints.len() <= 1
    }

    /// Makes it a straight walk to `end`.
    pub fn go_straight(&mut self, end: Point) {
        self.waypoints.clear();
        self.waypoints.push(Waypoint { at: end, ..Waypoint::default() });
        self.head_for_next();
    }

    pub fn replace(&mut self, path: &Path) {
        self.go_straight(path.end());
        self.lead_in(path, false);
        self.waypoints.reserve(SPARE_WAYPOINTS);
    }

    /// Makes it the game's own path, from its start.
    pub fn adopt(&mut self, path: &Path) {
        self.go_straight(path.end());
        self.lead_in(path, true);
        self.waypoints.push(Waypoint {
            at: path.start(),
            after: path.length(),
            ..Waypoint::default()
        });
        self.waypoints.iter_mut().for_each(|waypoint| waypoint.given = true);
        self.head_for_next();
    }

    /// The point that a detour should lead to. Forgets the rest of an earlier detour to a path
    /// that the game gave.
    pub fn rejoin_at(&mut self) -> Option<Point> {
        if let Some(given) = self.waypoints.iter().rposition(|waypoint| waypoint.given) {
            self.waypoints.truncate(given + 1);
        }
        self.waypoints.last().map(|next| next.at)
    }

    /// Puts `path` before the next waypoint, which moves to its end.
    pub fn lead_in(&mut self, path: &Path, given: bool) {
        let Some(next) = self.waypoints.last_mut() else { return };
        (next.at, next.landing) = (path.end(), false);
        let mut after = next.after;
        for (index, piece) in path.pieces().iter().enumerate().rev() {
            let mut add = |at, after, outward| {
                self.waypoints.push(Waypoint { at, after, outward, landing: false, given });
            };
            match *piece {
                Piece::Arc { from, center, radius, sweep, .. } => {
                    let steps = (sweep.abs() / ARC_STEP).ceil().clamp(1.0, 12.0);
                    for step in (0..steps as u32).rev().map(|step| f64::from(step) / steps) {
                        let outward = (from - center).unit().rotated(sweep * step);
                        add(
                            center + outward * radius,
                            after + piece.length() * (1.0 - step),
                            outward,
                        );
                    }
                }
                Piece::Line { from, .. } if index > 0 => {
                    let outward = match path.pieces()[index - 1] {
                        Piece::Arc { center, .. } => (from - center).unit(),
                        _ => Point::ZERO,
                    };
                    add(from, after + piece.length(), outward);
                }
                Piece::Line { .. } => {}
                Piece::Jump { from, .. } => {
                    add(from, after + piece.length(), Point::ZERO);
                    let landing = self.waypoints.len() - 2;
                    self.waypoints[landing].landing = true;
                }
            }
            after += piece.length();
        }
        self.head_for_next();
    }

    /// Where the jump that starts at the next waypoint ends.
    pub fn landing(&self) -> Option<Point> {
        self.waypoints.iter().rev().nth(1).filter(|after| after.landing).map(|after| after.at)
    }

    /// Drops the waypoints that a long body, which follows its rail, has come within `near` of.
    pub fn pass(&mut self, position: Point, near: f64) {
        while let [.., after, next] = self.waypoints[..]
            && next.at.distance(position) < near
            && (position - next.at).dot(after.at - next.at) >= 0.0
        {
            self.waypoints.pop();
        }
    }

    pub fn skip_waypoint(&mut self) {
        self.waypoints.pop();
        self.head_for_next();
    }

    fn head_for_next(&mut self) {
        if let Some(next) = self.waypoints.last() {
            (self.aim, self.after, self.look_in) = (next.at, next.after, 0.0);
        }
    }

    /// How sharply to bear right to get into the right half of a passage.
    pub fn veer_to_own_side(&self, viewer: Viewer) -> f64 {
        let (approach, radius) = (self.aim - viewer.position, viewer.agent.radius);
        if approach.length() < WIDEST_LANE * radius {
            return 0.0;
        }
        let across = approach.unit().perp() * (2.0 * WIDEST_LANE * radius);
        let room = |across: Point| {
            Some(
                viewer.map.sweep(viewer.position, viewer.position + across, viewer.agent)?.distance,
            )
        };
        let Some((left, right)) = room(across).and_then(|left| Some((left, room(-across)?))) else {
            return 0.0;
        };
        let short_of_own_half = (0.5 * (right - left) + radius).min(right);
        (short_of_own_half / (4.0 * radius)).clamp(0.0, 0.5)
    }

    /// Drops the waypoints that are no longer needed, and takes aim.
    pub fn look(&mut self, viewer: Viewer, traffic: Traffic) -> Outlook {
        let Viewer { position, agent: Agent { radius, .. }, .. } = viewer;
        let mut in_sight = false;
        while let [.., after, next] = self.waypoints[..] {
            let distance = position.distance(next.at);
            if after.landing && distance <= radius && viewer.sees(next.at) {
                self.head_for_next();
                return Outlook::AtJump;
            }
            if after.landing || next.given && distance > viewer.leeway {
                break;
            }
            let sees_further = viewer.sees(after.at);
            if !sees_further && distance > REACHED * radius {
                break;
            }
            in_sight = sees_further;
            self.waypoints.pop();
        }
        let Some(&next) = self.waypoints.last() else { return Outlook::Clear };
        self.head_for_next();
        if traffic != Traffic::None && next.outward != Point::ZERO {
            let lane = next.lane(viewer, traffic);
            if position.distance(lane) > radius && viewer.sees(lane) {
                self.aim = lane;
                self.after +=
                    (position.distance(next.at) - position.distance(lane)).max(-self.after);
                return Outlook::Clear;
            }
        }
        if in_sight || viewer.sees(next.at) { Outlook::Clear } else { Outlook::Lost }
    }
}

impl Waypoint {
    /// Where to round the corner, given the room beside it. In company each has a lane of its
    /// own instead of all making for the corner, and against traffic everyone keeps to the right half.
    fn lane(&self, viewer: Viewer, traffic: Traffic) -> Point {
        let widest = WIDEST_LANE * viewer.agent.radius;
        let across = viewer.map.sweep(self.at, self.at + self.outward * widest, viewer.agent);
        let room = across.map_or(widest, |hit| hit.distance);
        let approach = self.at - viewer.position;
        let (least, most) = match traffic {
            Traffic::Oncoming if approach.cross(self.outward) < 0.0 => (0.75, 0.9),
            Traffic::Oncoming => (0.0, 0.25),
            _ => (0.0, 0.9),
        };
        // Nearer to the corner than the member is, so that heading for it is always progress.
        let wide = (room * (least + (most - least) * viewer.lane)).min(0.9 * approach.length());
        self.at + self.outward * wide
    }
}
