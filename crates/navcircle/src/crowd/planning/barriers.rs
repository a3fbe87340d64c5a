//! Routes round those who hold their ground, and round jams.
//!
//! Both become thin walls on a copy of the map, which the exact search then goes round. A wall
//! closes just the gaps that the member does not fit through. One who stands alone in the open
//! leaves none, and is simply steered round.

use std::sync::Arc;

use super::finder::{Finder, Ground};
use crate::crowd::space::{Viewer, walls_to_either_side};
use crate::crowd::state::{Presence, Roster, Stance};
use crate::crowd::tuning::{
    COPY_COST, COPY_COSTS, DELAYED, FAIR_PACE, GIVE, JAM_SIGHT, LARGEST_BARRIER, LOOK_COST,
    MOST_BARRIERS, NEAR, WIDEST_JAM, WORTH_GOING_ROUND,
};
use crate::geometry::Segment;
use crate::map::list_walls;
use crate::{Agent, NavMap, Obstacle, Path, Piece, Point};

/// A map with walls where members are in the way.
pub(super) struct Barred {
    pub map: NavMap,
    pub barrier: Arc<[Segment]>,
}

/// Replaces the finder's path with one round what blocks it, if there is one that is worth it, and
/// returns the map on which that was found.
pub(super) fn go_round(
    finder: &mut Finder,
    ground: Ground,
    roster: &Roster,
    index: usize,
    agent: Agent,
) -> Option<Barred> {
    let member = &roster.members[index];
    let delay = member.progress.delay;
    if ground.holders.is_empty() && delay < DELAYED {
        return None;
    }
    let (from, to) = (finder.path.start_place(), finder.path.end_place());
    let me = Presence { radius: agent.radius, spot: to.point, ..roster.presences[index] };
    let quarry = member.errand.quarry.map(|quarry| quarry.slot);
    let blockers = Blockers {
        ground,
        presences: &roster.presences,
        me,
        quarry,
        speed: member.options.speed,
        agent,
    };
    let (mut barrier, mut longest) = (blockers.held(&finder.path), f64::MAX);
    if barrier.is_none() && delay >= DELAYED {
        finder.spent += LOOK_COST * f64::from(JAM_SIGHT);
        barrier = blockers.jam(finder);
        longest = finder.path.length() + WORTH_GOING_ROUND * delay * agent.radius;
    }
    barrier.as_ref()?;

    let (plain, mut barred, size) =
        (finder.path.clone(), ground.map.clone(), ground.map.bounds().size());
    let [least, most] = COPY_COSTS;
    finder.spent += (COPY_COST * size.x * size.y / agent.radius.powi(2)).clamp(least, most);
    let mut lines = Vec::new();
    for _ in 0..MOST_BARRIERS {
        let Some((storey, wall)) = barrier else { break };
        lines.extend(wall.windows(2).map(|ends| Segment::new(ends[0], ends[1])));
        let is_found = barred.add_obstacle_on(storey, Obstacle::Wall(wall)).is_ok() && {
            let [from, to] = [from, to].map(|end| {
                barred
                    .nearest_place(end, agent)
                    .filter(|near| near.point.distance(end.point) < 0.5 * agent.radius)
            });
            from.zip(to).is_some_and(|(from, to)| finder.find(&barred, from, to, agent).is_ok())
        };
        if !is_found || finder.path.length() > longest {
            finder.path = plain;
            return None;
        }
        barrier = blockers.held(&finder.path);
    }
    Some(Barred { map: barred, barrier: lines.into() })
}

/// A thin wall, and its storey.
type Barrier = (usize, Vec<Point>);

struct Blockers<'a> {
    ground: Ground<'a>,
    presences: &'a [Presence],
    me: Presence,
    quarry: Option<u32>,
    speed: f64,
    agent: Agent,
}

impl Blockers<'_> {
    fn counts(&self, other: &Presence) -> bool {
        other.holds
            && self.me.heeds(other)
            && Some(other.slot) != self.quarry
            && !other.stands_on_goal_of(&self.me)
    }

    /// A wall through the first cluster of holders that the path leads through.
    fn held(&self, path: &Path) -> Option<Barrier> {
        let lines = path
            .pieces()
            .iter()
            .enumerate()
            .filter(|(_, piece)| !matches!(piece, Piece::Jump { .. }));
        let mut seen = Vec::new();
        for (number, line) in lines.map(|(number, it)| (number, Segment::new(it.from(), it.to()))) {
            for &index in self.ground.holders {
                let other = &self.presences[index as usize];
                let reach = other.extent() + self.me.radius;
                if line.distance_squared(other.position) > reach * reach
                    || !self.counts(other)
                    || seen.contains(&index)
                    || !other.is_level_with(
                        line.nearest(other.position).on(path.storey_of(number)),
                        self.ground.map,
                    )
                {
                    continue;
                }
                let mut wall = Vec::new();
                self.trace(index, &mut seen, &mut wall);
                if wall.windows(2).any(|ends| Segment::new(ends[0], ends[1]).crosses(line))
                    || wall.len() > 1 && other.spine().gap(line) < self.me.radius
                {
                    return Some((other.storey.into(), wall));
                }
            }
        }
        None
    }

    /// Adds a line from a holder to each wall and holder that it leaves no gap to, and back again.
    fn trace(&self, index: u32, seen: &mut Vec<u32>, wall: &mut Vec<Point>) {
        seen.push(index);
        let holder = &self.presences[index as usize];
        let (center, width) = (holder.position, 2.0 * (1.0 - GIVE) * self.me.radius);
        let (mut found, mut walls, mut ties) = (Vec::new(), Vec::new(), Vec::new());
        let spine = holder.spine();
        if holder.stance == Stance::Link {
            ties.extend([spine.from, spine.to]);
        }
        list_walls(
            self.ground.map,
            holder.place(),
            holder.extent() + width,
            self.agent,
            &mut walls,
        );
        for near in walls.iter().filter(|near| near.gap(spine) < holder.radius + width) {
            let foot = near.nearest(spine.nearest(near.nearest(center)));
            // One tie to each side is enough, however jagged the wall.
            if ties
                .iter()
                .all(|&tie: &Point| (tie - center).unit().dot((foot - center).unit()) < 0.7)
            {
                ties.push(foot + (foot - center).unit() * self.ground.map.tolerance());
            }
        }
        wall.push(center);
        wall.extend(ties.iter().flat_map(|&tie| [tie, center]));
        for &next in self.ground.grid.near(center, holder.extent() + width, &mut found) {
            let other = &self.presences[next as usize];
            if next == index
                || !self.counts(other)
                || other.spine().gap(spine) > holder.radius + other.radius + width
                || !other.is_level_with(holder.place(), self.ground.map)
            {
                continue;
            }
            ties.push(other.position);
            if seen.contains(&next) || seen.len() >= LARGEST_BARRIER {
                wall.push(other.position);
            } else {
                self.trace(next, seen, wall);
            }
            wall.push(center);
        }
        // The end of a line reaches to the holder's rim, so that the way round clears it.
        if let [only] = ties[..] {
            wall.extend([center + (center - only).unit() * holder.radius, center]);
        }
    }

    /// A wall across the narrowest place on the path ahead in which someone is not getting on.
    fn jam(&self, Finder { path, found, walls, .. }: &mut Finder) -> Option<Barrier> {
        let radius = self.me.radius;
        let distances = (2..JAM_SIGHT).map(|radii| f64::from(radii) * radius);
        let necks =
            distances.take_while(|&along| along < path.length() - radius).filter_map(|along| {
                let at = path.place_at(along);
                let near = self.ground.grid.near(at.point, NEAR * radius, found);
                let (mut others, onward) = (
                    near.iter().map(|&other| &self.presences[other as usize]),
                    path.heading_at(along),
                );
                others.find(|other| {
                    self.me.heeds(other)
                        && other.velocity.dot(onward) < FAIR_PACE * self.speed
                        && other.is_level_with(at, self.ground.map)
                })?;
                let viewer = Viewer::of(self.ground.map, at, self.agent);
                let [first, opposite] = walls_to_either_side(viewer, WIDEST_JAM * radius, walls);
                Some((at.storey?, Segment::new(first?, opposite?)))
                    .filter(|(_, neck)| neck.distance_squared(path.start()) > radius * radius)
            });
        let (storey, neck) =
            necks.min_by_key(|(_, neck)| (neck.span().length() / (GIVE * radius)) as u64)?;
        let beyond = neck.span().unit() * self.ground.map.tolerance();
        (neck.span().length() < WIDEST_JAM * radius)
            .then(|| (storey, vec![neck.from - beyond, neck.to + beyond]))
    }
}
