//! Which storey a straight line leads to, and which walls count from where.
//!
//! The storeys are sheets, sewn together along seams. A line on one that runs out through a seam
//! goes on on the sheet beyond. A wall counts from a point if the line to it arrives on the wall's
//! own storey. That takes no notice of other walls on the way, and need not: every caller wants the
//! nearest wall, or the first that a disc touches, and the line to that one is clear.

use std::sync::Arc;

use super::walls::{Nearest, Site, Wall, Walls};
use crate::geometry::{BoxTree, Segment, Storey};
use crate::resolve::Seam;
use crate::tolerance::{INSET, LIFT, NUDGE, PUBLIC, TAPER, TIE};
use crate::{Bounds, Place, Point};

/// A flat map has none.
#[derive(Clone, Debug, Default)]
pub(crate) struct Seams(Option<Arc<Sewn>>);

#[derive(Clone, Debug)]
struct Sewn {
    list: Vec<Seam>,
    sheets: Vec<Sheet>,
}

#[derive(Clone, Debug)]
struct Sheet {
    seams: BoxTree,
    /// Holds all the floor that it has had.
    bounds: Bounds,
}

impl Seams {
    /// Between this many storeys, and in the order of the storeys that they belong to.
    pub fn new(list: Vec<Seam>, count: usize) -> Self {
        let sheet = |storey: usize| {
            let [first, end] = [storey, storey + 1]
                .map(|end| list.partition_point(|seam| usize::from(seam.storey) < end));
            let seams = BoxTree::new((first..end).map(|at| (at as u32, list[at].segment.bounds())));
            Sheet { bounds: seams.bounds(), seams }
        };
        Self(
            (count > 1)
                .then(|| (0..count).map(sheet).collect())
                .map(|sheets| Arc::new(Sewn { list, sheets })),
        )
    }

    #[inline]
    pub fn is_flat(&self) -> bool {
        self.0.is_none()
    }

    pub fn storeys(&self) -> usize {
        self.0.as_ref().map_or(1, |sewn| sewn.sheets.len())
    }

    pub fn list(&self) -> &[Seam] {
        self.0.as_ref().map_or(&[], |sewn| &sewn.list)
    }

    pub(super) fn make_room_for(&mut self, wall: &Wall) {
        if let Some(sewn) = &mut self.0 {
            let old = sewn.sheets[usize::from(wall.storey)].bounds;
            let new = old.union(wall.segment.bounds());
            if new != old {
                Arc::make_mut(sewn).sheets[usize::from(wall.storey)].bounds = new;
            }
        }
    }

    /// The storey that a line ends on, if it begins on this one.
    #[inline]
    pub fn carry(&self, storey: Storey, line: Segment) -> Storey {
        if self.is_flat() { storey } else { self.follow(storey, line, |_, _| {}) }
    }

    /// As [`carry`](Self::carry). Tells at what fraction of the line each other storey begins.
    pub fn follow(
        &self,
        mut storey: Storey,
        line: Segment,
        mut enter: impl FnMut(f64, Storey),
    ) -> Storey {
        let line = Segment::new(line.from + NUDGE, line.to + NUDGE);
        let mut passed = 0.0;
        for _ in self.list() {
            let mut first: Option<(f64, Storey)> = None;
            self.each_of(
                storey,
                |bounds| line.meets(bounds),
                |seam| {
                    let is_ahead = |&at: &f64| (passed - at) * line.span().length() <= TIE;
                    let crossing = crossing(line, seam.segment).filter(is_ahead);
                    first = crossing
                        .map(|at| (at, seam.beyond))
                        .filter(|&it| first.is_none_or(|first| it < first))
                        .or(first);
                },
            );
            let Some(first) = first else { break };
            (passed, storey) = first;
            enter(passed, storey);
        }
        storey
    }

    /// Visits the seams of a storey that come within `reach` of a line.
    pub fn each_near(
        &self,
        storey: Storey,
        line: Segment,
        reach: f64,
        mut visit: impl FnMut(&Seam),
    ) {
        self.each_of(
            storey,
            |bounds| line.meets(&bounds.grown(reach)),
            |seam| {
                if seam.segment.gap(line) <= reach {
                    visit(seam);
                }
            },
        );
    }

    fn each_of(
        &self,
        storey: Storey,
        test: impl Fn(&Bounds) -> bool,
        mut visit: impl FnMut(&Seam),
    ) {
        if let Some(sheet) = self.sheet(storey) {
            sheet.seams.matching(test, |seam| visit(&self.list()[seam as usize]));
        }
    }

    fn sheet(&self, storey: Storey) -> Option<&Sheet> {
        self.0.as_ref()?.sheets.get(usize::from(storey))
    }

    pub fn memory(&self) -> usize {
        let sheets = self.0.iter().flat_map(|sewn| &sewn.sheets);
        size_of_val(self.list())
            + sheets.map(|it| size_of_val(it) + it.seams.memory()).sum::<usize>()
    }
}

/// The fraction of `line` at which it leaves through the front of `seam`.
fn crossing(line: Segment, seam: Segment) -> Option<f64> {
    // From its middle, so that both sides of a seam round alike.
    let middle = (seam.from + seam.to) * 0.5;
    let [near, far] = [line.from, line.to].map(|end| seam.span().cross(end - middle));
    let leaves =
        near >= 0.0 && far < 0.0 && line.side(seam.to) >= 0.0 && line.side(seam.from) < 0.0;
    leaves.then(|| near / (near - far))
}

impl Wall {
    /// A point just in front of the part of it that is nearest to `point`.
    pub(super) fn foot(&self, point: Point) -> Point {
        self.foot_within(INSET, point)
    }

    fn foot_within(&self, inset: f64, point: Point) -> Point {
        let along = self.direction().dot(point - self.segment.from);
        self.segment.from
            + self.direction() * along.max(inset).min(self.length - inset)
            + self.normal * LIFT
    }
}

impl Walls {
    #[inline]
    pub fn is_flat(&self) -> bool {
        self.seams.is_flat()
    }

    /// A wall's foot, and the storey of that. A seam can leave the wall's end at so sharp an angle
    /// that the foot lies beyond it, but not further in than [`TAPER`].
    fn footing(&self, wall: &Wall, point: Point) -> (Point, Storey) {
        let (foot, storey, mut is_tight) = (wall.foot(point), wall.storey, false);
        let sure = wall.foot_within(INSET.max(TAPER * wall.length), point);
        if sure != foot {
            self.seams.each_near(storey, Segment::new(foot, foot), 2.0 * LIFT, |_| is_tight = true);
        }
        let way = Segment::new(sure, foot);
        if !is_tight {
            (foot, storey)
        } else if self.seams.carry(storey, way.reversed()) == storey {
            (foot, self.seams.carry(storey, way))
        } else {
            // The back of a seam is a wall, which no foot may pass.
            (sure, storey)
        }
    }

    /// Whether a wall counts for a point on this storey.
    #[inline]
    pub fn is_beside(&self, point: Point, storey: Storey, wall: &Wall) -> bool {
        self.is_flat() || {
            let (foot, there) = self.footing(wall, point);
            // A line from behind the seam gets to a foot beyond it without a change of storey.
            [there, wall.storey].contains(&self.seams.carry(storey, Segment::new(point, foot)))
        }
    }

    /// The storey of a point that lies straight out from a site, with nothing between.
    #[inline]
    pub fn storey_before(&self, site: Site, point: Point) -> Storey {
        if self.is_flat() {
            return 0;
        }
        let (foot, storey) = self.footing(self.facing(site, point), point);
        self.seams.carry(storey, Segment::new(foot, point))
    }

    /// Whether the empty circle round `center`, which touches one site, has the other on its rim,
    /// and not above or beneath that.
    pub(super) fn touches_both(&self, center: Point, radius: f64, [one, other]: [Site; 2]) -> bool {
        let [(from, here), (to, there)] =
            [one, other].map(|site| self.footing(self.facing(site, center), center));
        // The circle in a nook is a point on the walls, with no storey of its own.
        let by = if radius < LIFT { from } else { center };
        let storey = self.seams.carry(here, Segment::new(from, by));
        self.seams.carry(storey, Segment::new(by, to)) == there
    }

    /// The site's wall or, of a corner's two, the one that is turned more toward `point`.
    pub(super) fn facing(&self, site: Site, point: Point) -> &Wall {
        let wall = self.of(site);
        let previous = &self.list[wall.previous];
        if site.is_corner() && previous.height(point) > wall.height(point) {
            previous
        } else {
            wall
        }
    }

    /// The site nearest to a place. Without a storey, that is on the first with floor there.
    #[inline]
    pub fn nearest_to(&self, Place { point, storey }: Place) -> Option<Nearest> {
        match storey {
            None | Some(0) if self.is_flat() => self.nearest(point, 0, f64::INFINITY),
            None => self.nearest_on_any(point),
            Some(storey) => self.nearest_on(point, Storey::try_from(storey).ok()?),
        }
    }

    /// A point within the tolerance of a seam is on whichever side has more room.
    fn nearest_on(&self, point: Point, storey: Storey) -> Option<Nearest> {
        self.seams.sheet(storey)?;
        let storeys = [storey].into_iter().chain(self.joined_at(point, storey, PUBLIC));
        storeys.filter_map(|storey| self.nearest(point, storey, f64::INFINITY)).reduce(roomier)
    }

    fn nearest_on_any(&self, point: Point) -> Option<Nearest> {
        let sheets = (0..).zip(self.seams.0.iter().flat_map(|sewn| &sewn.sheets));
        let near = sheets.filter(|(_, it)| it.bounds.distance_squared(point) <= PUBLIC * PUBLIC);
        let mut best = None;
        for nearest in near.filter_map(|(storey, _)| self.nearest_on(point, storey)) {
            if nearest.on_floor {
                return Some(nearest);
            }
            best = best.into_iter().chain([nearest]).reduce(roomier);
        }
        best
    }

    /// The storey that a point is on, if it is said to be on this one.
    #[inline]
    pub fn settled(&self, point: Point, storey: Storey) -> Storey {
        let mut is_by_a_seam = false;
        self.seams.each_near(storey, Segment::new(point, point), PUBLIC, |_| is_by_a_seam = true);
        is_by_a_seam
            .then(|| self.nearest_on(point, storey))
            .flatten()
            .map_or(storey, |it| it.storey)
    }

    /// The other storeys that seams within `reach` of a point lead to.
    pub fn joined_at(&self, point: Point, storey: Storey, reach: f64) -> Vec<Storey> {
        let (mut found, mut next) = (Vec::new(), Some(storey));
        for done in 0.. {
            let Some(from) = next else { break };
            self.seams.each_near(
                from,
                Segment::new(point, point),
                reach,
                |&Seam { beyond, .. }| {
                    found.extend((beyond != storey && !found.contains(&beyond)).then_some(beyond));
                },
            );
            next = found.get(done).copied();
        }
        found
    }
}

fn roomier(a: Nearest, b: Nearest) -> Nearest {
    if b.clearance() > a.clearance() { b } else { a }
}
