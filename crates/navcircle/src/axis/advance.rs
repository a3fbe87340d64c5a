//! One step of the tracer: rolling a circle between two sites until something changes.

use std::cell::Cell;

use super::bisector::{Bisector, Disc};
use super::walls::{Joint, Site, Wall, Walls};
use crate::tolerance::{GRID_REACH, SAME_CIRCLE, TOUCH};
use crate::{Bounds, Point};

/// Why a link ends.
#[derive(Clone, Copy, Debug)]
pub(super) enum Event {
    /// The left site hands over to its neighbour.
    Left(Site),
    Right(Site),
    /// A third site is touched, and the way forks.
    Fork(Site),
    /// The two walls meet.
    Nook,
}

/// How the link that leaves `start` between `left` and `right` ends, and in which circle.
pub(super) fn advance(
    walls: &Walls,
    left: Site,
    right: Site,
    start: Disc,
) -> Option<(Event, Disc)> {
    let bisector = Bisector::new(walls, left, right)?;
    let roll = Roll { walls, left, right, from: bisector.place(&start), bisector, start };
    let (mut t, mut event) = roll.end_of_a_site();
    let moves = !t.is_finite() || roll.disc(t).distance(&start) > SAME_CIRCLE;
    if moves && let Some((sooner, site)) = roll.first_touch(t) {
        (t, event) = (sooner, Event::Fork(site));
    }
    let disc = match event {
        Event::Nook => Disc { anchor: walls.of(left).segment.from, ..Disc::default() },
        _ => roll.disc(t),
    };
    (disc.radius < 2.0 * GRID_REACH && t.is_finite()).then_some((event, disc))
}

struct Roll<'a> {
    walls: &'a Walls,
    left: Site,
    right: Site,
    bisector: Bisector<'a>,
    start: Disc,
    from: f64,
}

/// Holds all that the circle newly passes over. That lies in its last place or between its
/// contacts, and ahead of its first or last chord: beside a corner, the chord swings.
#[derive(Clone, Copy)]
struct Swept {
    center: Point,
    reach_squared: f64,
    between: Bounds,
    /// A point of each chord, and the direction ahead.
    chords: [(Point, Point); 2],
}

impl Swept {
    #[inline]
    fn meets(&self, bounds: &Bounds) -> bool {
        let is_ahead = |(on, ahead): (Point, Point)| {
            let x = if ahead.x > 0.0 { bounds.max.x } else { bounds.min.x };
            let y = if ahead.y > 0.0 { bounds.max.y } else { bounds.min.y };
            // A short chord's direction is uncertain, hence the second term.
            ahead.dot(Point::new(x, y) - on) >= -TOUCH * (ahead.x.abs() + ahead.y.abs()) - 1.0
        };
        (is_ahead(self.chords[0]) | is_ahead(self.chords[1]))
            & ((bounds.distance_squared(self.center) <= self.reach_squared)
                | bounds.overlaps(&self.between))
    }
}

impl Roll<'_> {
    /// Rounding may put an event just behind the start.
    fn disc(&self, t: f64) -> Disc {
        if t > self.from { self.bisector.disc(t) } else { self.start }
    }

    fn end_of_a_site(&self) -> (f64, Event) {
        let Self { walls, left, right, ref bisector, from, .. } = *self;
        let (left_wall, right_wall) = (walls.of(left), walls.of(right));
        let (left_next, right_next) = (walls.before(left), walls.after(right));
        let left_end = if left.is_corner() {
            bisector.rounds_corner(left_wall.segment.from, walls.of(left_next), from)
        } else {
            bisector.reaches_end(-left_wall.direction(), left_wall.segment.from)
        };
        let right_end = if right.is_corner() {
            bisector.rounds_corner(right_wall.segment.from, right_wall, from)
        } else {
            bisector.reaches_end(right_wall.direction(), right_wall.segment.to)
        };
        let is_nook = |later: Site, earlier: Site| {
            !earlier.is_corner() && walls.of(later).joint == Joint::Nook
        };
        match left_end <= right_end {
            _ if left_next == right => (left_end, Event::Nook),
            true if is_nook(left, left_next) => (left_end, Event::Fork(left_next)),
            true => (left_end, Event::Left(left_next)),
            false if is_nook(right_next, right) => (right_end, Event::Fork(right_next)),
            false => (right_end, Event::Right(right_next)),
        }
    }

    /// The first other site that is touched before `limit`.
    fn first_touch(&self, limit: f64) -> Option<(f64, Site)> {
        let [left, right] = self.contacts(&self.start);
        let middle = (left + right) * 0.5;
        let swept = Cell::new(self.swept(limit, [left, right]));
        let mut first = (limit, None);
        let order = |bounds: &Bounds| {
            if swept.get().meets(bounds) { bounds.distance_squared(middle) } else { f64::INFINITY }
        };
        self.walls.tree.best_first(f64::MAX, order, |id| {
            let (wall, before) = (&self.walls.list[id], first.0);
            // Of sites that tie, the same one wins however the tree was built.
            let mut note = |t: Option<f64>, site: Site| {
                let is_first = |&t: &f64| (t, Some(site)) < first && self.is_level_with(site, t);
                first = t.filter(is_first).map_or(first, |t| (t, Some(site)));
            };
            note(self.touches_wall(wall, before), Site::wall(id));
            note(self.touches_corner(wall, before), Site::corner(id));
            if first.0 < before {
                swept.set(self.swept(first.0, [left, right]));
            }
            f64::MAX
        });
        first.1.map(|site| (first.0, site))
    }

    /// Whether the circle at `t` is on the storey of a site that it touches when seen from above.
    #[inline]
    fn is_level_with(&self, site: Site, t: f64) -> bool {
        self.walls.is_flat() || {
            let disc = self.disc(t);
            self.walls.touches_both(disc.center(), disc.radius, [self.left, site])
        }
    }

    fn contacts(&self, disc: &Disc) -> [Point; 2] {
        [self.left, self.right].map(|site| match self.walls.of(site) {
            wall if site.is_corner() => wall.segment.from,
            wall => disc.center() - wall.normal * disc.radius,
        })
    }

    fn swept(&self, until: f64, first_contacts: [Point; 2]) -> Swept {
        let chord = |[left, right]: [Point; 2]| (left, (right - left).perp());
        let last = self.disc(until);
        if last.radius < GRID_REACH * 1e3 {
            let (last_contacts, reach) = (self.contacts(&last), last.radius + TOUCH);
            Swept {
                center: last.center(),
                reach_squared: reach * reach,
                between: Bounds::around(first_contacts.into_iter().chain(last_contacts))
                    .grown(TOUCH),
                chords: [first_contacts, last_contacts].map(chord),
            }
        } else {
            let swings = self.left.is_corner() != self.right.is_corner();
            let last_chord = chord(if swings { [Point::ZERO; 2] } else { first_contacts });
            let (reach_squared, chords) = (f64::INFINITY, [chord(first_contacts), last_chord]);
            Swept { center: Point::ZERO, reach_squared, between: Bounds::EMPTY, chords }
        }
    }

    /// A circle can touch two sites only if each lies in front of the other. That is decided
    /// exactly, and rules out the neighbours and the backs of walls, which would tie.
    fn touches_wall(&self, wall: &Wall, latest: f64) -> Option<f64> {
        let in_front = |a: &Wall, b: &Wall| {
            (b.segment.side(a.segment.from) > 0.0) | (b.segment.side(a.segment.to) > 0.0)
        };
        let faces = |site: Site| match self.walls.of(site) {
            own if site.is_corner() => wall.segment.side(own.segment.from) > 0.0,
            own => in_front(wall, own) & in_front(own, wall),
        };
        if !(faces(self.left) && faces(self.right)) {
            return None;
        }
        let t = self.bisector.gap_to_wall(wall).closes(self.from).filter(|&t| t <= latest)?;
        let disc = self.disc(t);
        let center = disc.seen_from(wall.segment.from);
        let on_the_wall =
            (-SAME_CIRCLE..=wall.length + SAME_CIRCLE).contains(&center.dot(wall.direction()));
        (on_the_wall && center.dot(wall.normal) > disc.radius - TOUCH).then_some(t)
    }

    fn touches_corner(&self, wall: &Wall, latest: f64) -> Option<f64> {
        let corner = wall.segment.from;
        let faces = |site: Site| match self.walls.of(site) {
            own if site.is_corner() => own.segment.from != corner,
            own => own.segment.side(corner) > 0.0,
        };
        if !(wall.joint == Joint::Corner && faces(self.left) && faces(self.right)) {
            return None;
        }
        let t = self.bisector.gap_to_corner(corner).closes(self.from).filter(|&t| t <= latest)?;
        let (center, previous) = (self.disc(t).seen_from(corner), &self.walls.list[wall.previous]);
        let is_outside = center.dot(wall.direction()) <= TOUCH
            && center.dot(previous.direction()) >= -TOUCH
            && center.dot(wall.normal + previous.normal) >= -TOUCH;
        is_outside.then_some(t)
    }
}
