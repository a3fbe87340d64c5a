//! The kinds along a finished path or a given line, and their cost.

use std::cell::RefCell;

use super::border::{Cut, Facing, Ray};
use super::{Chart, Costs, Kind, Terrain};
use crate::geometry::{Segment, Storey};
use crate::path::Stretch;
use crate::{Bounds, Path, Piece, Point};

thread_local! {
    static CUTS: RefCell<Vec<Cut>> = RefCell::default();
}

/// An arc is surveyed in chords of at most this many radians.
const CHORD: f64 = 0.05;

/// Within this many steps of a border, a path is on it. A point's path runs on the walls, which
/// snapping has moved by up to 0.71.
const ON_BORDER: f64 = 1.5;

impl Chart {
    /// Notes in `path` what it passes through.
    pub fn survey(&self, path: &mut Path) {
        CUTS.with_borrow_mut(|cuts| self.survey_with(path, cuts));
    }

    fn survey_with(&self, path: &mut Path, cuts: &mut Vec<Cut>) {
        let (factors, touch) = (&self.factors, ON_BORDER * self.frame.step);
        path.begin_survey(self.terrain.names.clone());
        let mut last = self.terrain.on(path.storey_of(0)).kind_at(path.start());
        for index in 0..path.pieces().len() {
            let (piece, start) = (path.pieces()[index], path.distance_to(index));
            let storey = path.storey_of(index);
            let terrain = self.terrain.on(storey);
            let chords = match piece {
                Piece::Line { .. } => 1.0,
                Piece::Arc { center, radius, sweep, .. } => {
                    let mut is_alone = true;
                    let area = Bounds::around([center]).grown(radius + touch);
                    terrain.tree.overlapping(area, |id| {
                        let distance = terrain.borders[id].line.distance_squared(center).sqrt();
                        is_alone &= distance > radius + touch;
                    });
                    if is_alone { 1.0 } else { (sweep.abs() / CHORD).ceil().max(1.0) }
                }
                Piece::Jump { cost, .. } => {
                    path.note(Stretch { end: start + cost, kind: last, factor: 1.0 });
                    continue;
                }
            };
            let share = piece.length() / chords;
            for chord in (0..chords as u32).map(f64::from) {
                let [from, to] = [chord, chord + 1.0].map(|it| piece.position_at(it * share));
                let ray = Ray::along(Segment::new(from, to));
                terrain.cut(&ray, touch, cuts);
                let kind_at = |point| self.kind_beside(point, storey, &ray, touch);
                ray.stretches(cuts, touch, kind_at, |end, kind| {
                    let part = if end < ray.range[1] { end / ray.range[1] } else { 1.0 };
                    let factor = factors[usize::from(kind)];
                    if factor.is_finite() {
                        last = kind;
                    }
                    let factor = Some(factors[usize::from(last)]).filter(|it| it.is_finite());
                    let end = start + (chord + part) * share;
                    path.note(Stretch { end, kind: last, factor: factor.unwrap_or(1.0) });
                });
            }
        }
        path.note(Stretch { end: path.length(), kind: last, factor: 1.0 });
    }

    /// On a border, the cheaper side, of those that are floor.
    fn kind_beside(&self, point: Point, storey: usize, ray: &Ray, touch: f64) -> Kind {
        let terrain = self.terrain.on(storey);
        let (kind, distance) = terrain.kind_around(point);
        if distance > touch {
            return kind;
        }
        let mut sides = [2.0, -2.0].map(|it| point + ray.direction.perp() * (it * touch));
        let mut kinds = sides.map(|side| terrain.kind_at(side));
        if self.factors[usize::from(kinds[1])] < self.factors[usize::from(kinds[0])] {
            sides.reverse();
            kinds.reverse();
        }
        kinds[usize::from(!self.is_on_floor(self.frame.to_grid(sides[0]), storey as Storey))]
    }
}

impl Terrain {
    /// The least factor within `reach` of a point, and how far the point may move with that true.
    pub fn least_factor_near(&self, point: Point, reach: f64, costs: Costs) -> (f64, f64) {
        let (kind, distance) = self.kind_around(point);
        let mut least = self.factor(kind, costs);
        if distance <= reach {
            self.tree.overlapping(Bounds::around([point]).grown(reach), |id| {
                let border = &self.borders[id];
                if border.line.distance_squared(point) <= reach * reach {
                    least = border
                        .kinds
                        .iter()
                        .fold(least, |it, &kind| it.min(self.factor(kind, costs)));
                }
            });
        }
        (least, (distance - reach).max(0.0))
    }

    /// Visits the stretches of a line, each with its factor. Within `touch` of a border, that is
    /// the cheaper side's.
    pub fn weigh(
        &self,
        line: Segment,
        costs: Costs,
        touch: f64,
        mut visit: impl FnMut([f64; 2], f64),
    ) {
        let (ray, mut start) = (Ray::along(line), 0.0);
        let kind_at = |point| {
            let Facing { distance_squared, kinds: [own, other] } = self.facing(point);
            let is_on = distance_squared <= touch * touch;
            if is_on && self.factor(other, costs) < self.factor(own, costs) { other } else { own }
        };
        CUTS.with_borrow_mut(|cuts| {
            self.cut(&ray, touch, cuts);
            ray.stretches(cuts, touch, kind_at, |end, kind| {
                visit([std::mem::replace(&mut start, end), end], self.factor(kind, costs));
            });
        });
    }

    fn factor(&self, kind: Kind, costs: Costs) -> f64 {
        costs.factor(&self.names[usize::from(kind)])
    }

    fn cut(&self, ray: &Ray, touch: f64, cuts: &mut Vec<Cut>) {
        // A box is near if it overlaps the ray's own, and has the ray's line within its reach.
        let area = Bounds::around(ray.range.map(|end| ray.at(end))).grown(touch);
        let across = Point::new(ray.direction.y.abs(), ray.direction.x.abs()) / 2.0;
        let is_near = |bounds: &Bounds| {
            bounds.overlaps(&area)
                && ray.direction.cross(bounds.center() - ray.origin).abs()
                    <= across.dot(bounds.size()) + touch
        };
        self.tree.matching(is_near, |id| ray.cut(&self.borders[id], touch, cuts));
    }
}
