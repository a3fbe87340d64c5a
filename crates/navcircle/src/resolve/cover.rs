//! Which side of each stroke is floor.
//!
//! One ray tells which shapes cover a first stroke. From there the answer spreads: turning about
//! a point, each stroke that is crossed switches its shape on or off.

use super::strokes::{Role, Stroke, Strokes};
use super::{Surroundings, shadowed};
use crate::frame::grid_key;
use crate::geometry::{BoxTree, Segment};
use crate::{Bounds, Point};

/// The walls among strokes that meet only at their ends.
/// Shows `by_join` each side of a join that has floor, and whether a thin wall lies on it.
pub(super) fn floor_edges(
    strokes: &Strokes,
    rest: &impl Surroundings,
    mut by_join: impl FnMut(Segment, bool),
) -> Vec<Segment> {
    let mut sorted: Vec<Stroke> = strokes.list.iter().map(ascending).collect();
    let ends = |stroke: &Stroke| (grid_key(stroke.segment.from), grid_key(stroke.segment.to));
    crate::compact::sort_by(&mut sorted, |a, b| ends(a).cmp(&ends(b)));
    let graph = Graph::new(sorted.chunk_by(|a, b| a.segment == b.segment).collect(), rest);
    let floor = graph.floor_on_the_left(strokes, rest);
    let is_wall = |&dart: &usize| match [floor[dart], floor[dart ^ 1]] {
        [Face::Solid, _] | [Face::Dug, Face::Dug] => false,
        [_, Face::Solid] => true,
        _ => is_thin_wall(graph.bundles[dart / 2], strokes),
    };
    if strokes.roles.last() == Some(&Role::Join) {
        for dart in (0..floor.len()).filter(|&dart| !matches!(floor[dart], Face::Solid)) {
            let has = |role| graph.bundles[dart / 2].iter().any(|it| strokes.role(it) == role);
            if has(Role::Join) {
                let is_walled = has(Role::Wall) || (is_wall(&dart) && is_wall(&(dart ^ 1)));
                by_join(graph.segment(dart), is_walled);
            }
        }
    }
    (0..floor.len()).filter(is_wall).map(|dart| graph.segment(dart)).collect()
}

/// What lies on one side of a stroke.
#[derive(Clone, Copy)]
enum Face {
    Solid,
    Floor,
    /// Floor on which no earlier wall stays.
    Dug,
}

/// Whether strokes with floor on both sides block. One baked wall alone has had its back dug away.
fn is_thin_wall(bundle: &[Stroke], strokes: &Strokes) -> bool {
    let count = |role: Role| bundle.iter().filter(|stroke| strokes.role(stroke) == role).count();
    count(Role::Obstacle) + count(Role::Wall) > 0 || count(Role::Baked) > 1
}

fn ascending(stroke: &Stroke) -> Stroke {
    let Segment { from, to } = stroke.segment;
    let reversed = Stroke { segment: Segment::new(to, from), ..*stroke };
    if grid_key(from) < grid_key(to) { *stroke } else { reversed }
}

/// Coinciding strokes form a bundle. Bundle `b` has two darts, `2b` along it and `2b + 1` back.
struct Graph<'a> {
    bundles: Vec<&'a [Stroke]>,
    /// The next dart counter-clockwise from the same point, unless some there are left out.
    around: Vec<Option<u32>>,
}

impl<'a> Graph<'a> {
    fn new(bundles: Vec<&'a [Stroke]>, rest: &impl Surroundings) -> Self {
        let mut graph = Self { around: vec![None; bundles.len() * 2], bundles };
        let mut darts: Vec<(u64, usize)> = (0..graph.around.len())
            .map(|dart| (grid_key(graph.segment(dart).from), dart))
            .collect();
        darts.sort_unstable();
        for fan in darts.chunk_by_mut(|a, b| a.0 == b.0) {
            if rest.touches(graph.segment(fan[0].1).from) {
                continue;
            }
            crate::compact::sort_by(fan, |a, b| {
                graph.segment(a.1).span().by_angle(graph.segment(b.1).span())
            });
            for (index, &(_, dart)) in fan.iter().enumerate() {
                graph.around[dart] = Some(fan[(index + 1) % fan.len()].1 as u32);
            }
        }
        graph
    }

    fn segment(&self, dart: usize) -> Segment {
        let Segment { from, to } = self.bundles[dart / 2][0].segment;
        if dart.is_multiple_of(2) { Segment::new(from, to) } else { Segment::new(to, from) }
    }

    fn floor_on_the_left(&self, strokes: &Strokes, rest: &impl Surroundings) -> Vec<Face> {
        let seeds = self.seeds();
        let middles: Vec<Point> =
            seeds.iter().map(|&s| self.segment(s).bounds().center()).collect();
        let mut floor = vec![Face::Solid; self.around.len()];
        let mut reached = vec![false; self.around.len()];
        let mut cover = Cover::new(&strokes.roles);
        for (&seed, shapes) in seeds.iter().zip(shapes_over(&middles, strokes, rest)) {
            shapes.iter().for_each(|&shape| cover.switch(shape));
            // The ray starts on the −x side of its seed, or above a level one.
            let seed = if self.segment(seed).span().y < 0.0 { seed ^ 1 } else { seed };
            for dart in [seed, seed ^ 1] {
                floor[dart] = cover.face();
                self.spread(dart, &mut cover, &mut reached, &mut floor);
                cover.cross(self.bundles[dart / 2]);
            }
            shapes.iter().for_each(|&shape| cover.switch(shape));
        }
        floor
    }

    /// One dart from each connected part.
    fn seeds(&self) -> Vec<usize> {
        let mut seen = vec![false; self.bundles.len()];
        let (mut seeds, mut waiting) = (Vec::new(), Vec::new());
        for first in 0..seen.len() {
            if !seen[first] {
                seeds.push(2 * first);
                waiting.push(first);
            }
            while let Some(bundle) = waiting.pop() {
                if !std::mem::replace(&mut seen[bundle], true) {
                    let neighbours = self.around[2 * bundle..][..2].iter().flatten();
                    waiting.extend(neighbours.map(|&dart| dart as usize / 2));
                }
            }
        }
        seeds
    }

    /// Turns once about every point that can be reached from the start of `first`, depth first.
    /// `cover` is that on the left of `first`, and a full turn restores it.
    fn spread(&self, first: usize, cover: &mut Cover, reached: &mut [bool], floor: &mut [Face]) {
        let mut turns: Vec<Turn> = Vec::from_iter(self.begin_turn(first, false, reached));
        while let Some(turn) = turns.last_mut() {
            let Some(dart) = turn.next else {
                if turn.crossed_to_enter {
                    cover.cross(self.bundles[turn.last / 2]);
                }
                turns.pop();
                continue;
            };
            turn.next = self.after(dart).filter(|_| dart != turn.last);
            floor[dart ^ 1] = cover.face();
            cover.cross(self.bundles[dart / 2]);
            floor[dart] = cover.face();
            if let Some(turn) = self.begin_turn(dart ^ 1, true, reached) {
                cover.cross(self.bundles[dart / 2]);
                turns.push(turn);
            }
        }
    }

    fn begin_turn(
        &self,
        last: usize,
        crossed_to_enter: bool,
        reached: &mut [bool],
    ) -> Option<Turn> {
        let next = self.after(last).filter(|_| !reached[last])?;
        let mut dart = last;
        while !std::mem::replace(&mut reached[dart], true) {
            dart = self.after(dart)?;
        }
        Some(Turn { next: Some(next), last, crossed_to_enter })
    }

    fn after(&self, dart: usize) -> Option<usize> {
        self.around[dart].map(|next| next as usize)
    }
}

/// A turn about one point, in progress.
struct Turn {
    next: Option<usize>,
    last: usize,
    crossed_to_enter: bool,
}

/// The shapes that cover some place.
struct Cover<'a> {
    roles: &'a [Role],
    inside: Vec<bool>,
    floors: i32,
    digs: i32,
    obstacles: i32,
}

impl<'a> Cover<'a> {
    fn new(roles: &'a [Role]) -> Self {
        Self { roles, inside: vec![false; roles.len()], floors: 0, digs: 0, obstacles: 0 }
    }

    fn switch(&mut self, shape: u32) {
        let inside = &mut self.inside[shape as usize];
        *inside = !*inside;
        let change = if *inside { 1 } else { -1 };
        match self.roles[shape as usize] {
            Role::Floor | Role::Baked => self.floors += change,
            Role::Dug => self.digs += change,
            Role::Obstacle => self.obstacles += change,
            Role::Wall | Role::Join => {}
        }
    }

    fn cross(&mut self, bundle: &[Stroke]) {
        bundle.iter().for_each(|stroke| self.switch(stroke.shape));
    }

    fn face(&self) -> Face {
        match (self.obstacles, self.digs, self.floors) {
            (0, 1.., _) => Face::Dug,
            (0, _, 1..) => Face::Floor,
            _ => Face::Solid,
        }
    }
}

/// For each point, the shapes to switch on: those with an odd number of strokes to its left.
fn shapes_over(points: &[Point], strokes: &Strokes, rest: &impl Surroundings) -> Vec<Vec<u32>> {
    let tree = BoxTree::new((0..).zip(points.iter().map(|&point| Bounds::around([point]))));
    let mut over = vec![Vec::new(); points.len()];
    let switch = |shapes: &mut Vec<u32>, shape: u32| {
        if shapes.pop_if(|last| *last == shape).is_none() {
            shapes.push(shape);
        }
    };
    for outline in strokes.list.chunk_by(|a, b| a.shape == b.shape) {
        let right_end = match strokes.role(&outline[0]) {
            Role::Wall | Role::Join => continue,
            Role::Baked => f64::INFINITY,
            _ => Bounds::around(outline.iter().map(|stroke| stroke.segment.from)).max.x,
        };
        for stroke in outline {
            shadowed(stroke.segment, right_end, points, &tree, |index| {
                switch(&mut over[index], stroke.shape)
            });
        }
    }
    if let Some(baked) = strokes.roles.iter().position(|&role| role == Role::Baked) {
        let odd =
            over.iter_mut().zip(rest.odd_left_of(points, &tree)).filter(|(_, is_odd)| *is_odd);
        odd.for_each(|(shapes, _)| switch(shapes, baked as u32));
    }
    over
}
