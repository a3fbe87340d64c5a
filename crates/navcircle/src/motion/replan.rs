//! Keeping a walker's path right while the map or the goal changes.

use super::Walker;
use crate::{Agent, Costs, NavMap, NoPath, Path, Piece, Place};

/// Two routes are equally good if they differ by less than this many tolerances for each piece.
const TIE: f64 = 8.0;

/// Paths over terrain are only nearly the cheapest, so a gain of less than this share is none.
const NEAR_ENOUGH: f64 = 0.003;

/// Each place along the path that a covered walker tries is this many times further than the last.
const STRIDE: f64 = 1.25;

/// A place is on the walker's side of the walls if the way there is at most this many times as
/// long as the way through the obstacle. Round a disc, it is π/2 times.
const SAME_SIDE: f64 = 2.0;

/// What [`Walker::replan`] did.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Replanned {
    /// What became of the path.
    pub route: RouteChange,
    /// Whether the walker no longer fitted where it stood, and was put on a free place nearby.
    pub pushed_out: bool,
}

/// What became of a [`Walker`]'s path.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum RouteChange {
    /// It is clear, and no other is better.
    #[default]
    Kept,
    /// It was clear, and a shorter or cheaper one has taken its place.
    Shortened,
    /// It was blocked or led somewhere else, and another has taken its place.
    Rerouted,
    /// The goal cannot be reached. The new path is [partial](Path::is_partial): it ends as near
    /// as the walker can get.
    CutOff(NoPath),
    /// The goal can be reached again, and the new path ends on it.
    Reopened,
}

impl RouteChange {
    /// Its name in other languages: `kept`, `shortened`, `rerouted`, `cut_off` or `reopened`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Kept => "kept",
            Self::Shortened => "shortened",
            Self::Rerouted => "rerouted",
            Self::CutOff(_) => "cut_off",
            Self::Reopened => "reopened",
        }
    }
}

/// The map's revision, the goal and the agent, as bits: a goal that is NaN must equal itself.
pub(super) type Seen = ([u64; 7], Costs);

impl Walker {
    /// Keeps it on a shortest way to `goal`: call this each frame before it advances. While the
    /// map's [revision](NavMap::revision), the goal and the agent stay the same, that only
    /// compares them, and it searches only after a change that could block or shorten its way. A
    /// new path starts where the walker stands.
    ///
    /// ```
    /// use navcircle::{Level, NavMap, RouteChange, Shape, Walker};
    ///
    /// let mut map = NavMap::bake(&Level::new().floor(Shape::rectangle([0.0, 0.0], [20.0, 10.0])))?;
    /// let goal = [18.0, 5.0];
    /// let mut walker = Walker::new(map.path([2.0, 5.0], goal, 0.5)?, 3.0)?;
    /// assert_eq!(walker.replan(&map, goal, 0.5).route, RouteChange::Kept);
    /// map.add_obstacle(Shape::rectangle([9.0, 3.0], [11.0, 7.0]))?;
    /// assert_eq!(walker.replan(&map, goal, 0.5).route, RouteChange::Rerouted);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn replan(
        &mut self,
        map: &NavMap,
        goal: impl Into<Place>,
        agent: impl Into<Agent>,
    ) -> Replanned {
        let (goal, agent @ Agent { radius, keys, jumps, costs }) = (goal.into(), agent.into());
        let [x, y, radius] = [goal.point.x, goal.point.y, radius].map(f64::to_bits);
        let storey = goal.storey.map_or(u64::MAX, |storey| storey as u64);
        let seen = Some(([map.revision(), x, y, storey, radius, keys, jumps.into()], costs));
        if self.seen == seen {
            return Replanned::default();
        }
        let is_untouched = |([revision, wish @ ..], old_costs): Seen| {
            (wish, old_costs) == ([x, y, storey, radius, keys, jumps.into()], costs)
                && !self.path().is_partial()
                && map.leaves_shortest(revision, &self.path().after(self.walked), agent)
        };
        if self.seen.is_some_and(is_untouched) {
            self.seen = seen;
            return Replanned::default();
        }
        let start = self.free_place(map, agent);
        let replanned = Replanned {
            pushed_out: start.point != self.position(),
            route: self.plan(map, start, goal, agent),
        };
        self.seen = seen;
        replanned
    }

    fn plan(&mut self, map: &NavMap, start: Place, goal: Place, agent: Agent) -> RouteChange {
        map.survey(&mut self.path, agent);
        let rest = self.path().after(self.walked);
        let is_clear = rest.start() == start.point && map.is_clear(&rest, agent);
        let tie = TIE * map.tolerance() * (rest.pieces().len() + 1) as f64;
        let slack = if agent.costs.is_none() { 1.0 } else { 1.0 + NEAR_ENOUGH };
        let is_as_short = |path: &Path| is_clear && rest.cost() <= path.cost() * slack + tie;
        let (path, change) = match map.path(start, goal, agent) {
            Ok(path) if rest.is_partial() => (path, RouteChange::Reopened),
            Ok(path) if rest.end_place() != path.end_place() || !is_clear => {
                (path, RouteChange::Rerouted)
            }
            Ok(path) if is_as_short(&path) => return RouteChange::Kept,
            Ok(path) => (path, RouteChange::Shortened),
            Err(why) => {
                let path =
                    map.path_toward(start, goal, agent).unwrap_or_else(|_| standstill(start));
                let is_as_near =
                    rest.end().distance(goal.point) <= path.end().distance(goal.point) + tie;
                if rest.is_partial() && is_as_near && is_as_short(&path) {
                    return RouteChange::Kept;
                }
                (path, RouteChange::CutOff(why))
            }
        };
        self.switch_to(path);
        change
    }

    /// Follows `path`. If that begins with the jump that it is waiting at, what it paid counts.
    fn switch_to(&mut self, path: Path) {
        let paid = self.path().piece_at(self.walked).filter(|&(index, _)| {
            let piece = &self.path().pieces()[index];
            matches!(piece, Piece::Jump { .. }) && path.pieces().first() == Some(piece)
        });
        self.follow(path);
        self.walked = paid.map_or(0.0, |(_, paid)| paid);
    }

    /// Where it stands, unless it does not fit there and does somewhere else.
    fn free_place(&self, map: &NavMap, agent: Agent) -> Place {
        let here = self.path.place_at(self.walked);
        let nearest = map.nearest_place(here, agent).unwrap_or(here);
        let push = here.point.distance(nearest.point);
        // It fitted here before, so the far side of an old wall is two radii away at least.
        if push == 0.0 || push < 2.0 * agent.radius {
            return nearest;
        }
        let Some((refuge, retreat)) = self.refuge(map, agent, push) else { return nearest };
        let way = map.path(refuge, nearest, agent.without_jumps());
        let is_same_side = way.is_ok_and(|way| way.length() <= SAME_SIDE * (retreat + push));
        if is_same_side { nearest } else { refuge }
    }

    /// A free place on its own path, which no old wall crosses, and how far along the path that is.
    fn refuge(&self, map: &NavMap, agent: Agent, least: f64) -> Option<(Place, f64)> {
        let path = self.path();
        let piece = |distance: f64| path.piece_at(distance).map_or(0, |(index, _)| index);
        let is_past_a_jump = |offset: f64| {
            let (here, there) = (piece(self.walked), piece(self.walked + offset));
            let between = &path.pieces()[here.min(there)..here.max(there)];
            between.iter().any(|piece| matches!(piece, Piece::Jump { .. }))
        };
        let further = |&away: &f64| (away < path.length()).then_some(away * STRIDE);
        std::iter::successors(Some(least.max(map.tolerance())), further)
            .flat_map(|away| [-away, away])
            .filter(|&offset| !is_past_a_jump(offset))
            .map(|offset| (path.place_at(self.walked + offset), offset.abs()))
            .find(|&(place, _)| map.connects(place, place, agent))
    }
}

/// The path of a walker that can go nowhere.
fn standstill(place: Place) -> Path {
    let mut path = Path::default();
    path.restart(place.point);
    path.enter(place.storey.unwrap_or(0));
    path.mark_partial();
    path
}
