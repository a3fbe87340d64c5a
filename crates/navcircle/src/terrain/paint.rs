//! Covering terrain with a shape, and reading shapes back.
//!
//! The shape's edges and the borders near it are cut wherever they meet. Each piece then looks at
//! the kinds on its two sides, and is a border if they differ. So nothing is kept of what was
//! painted over.

use super::border::{Border, by_ends, by_place};
use super::{GROUND, Kind, KindSet, Terrain};
use crate::compact::sort_by;
use crate::geometry::{BoxTree, Segment};
use crate::limits::{MAX_CLOSE_PAIRS, MAX_KINDS, MAX_POINTS};
use crate::resolve::passes_left_of;
use crate::{Bounds, Error, Point, Shape};

impl Terrain {
    /// Returns the kinds whose borders changed, or None if nothing did. `step` is that of the map's grid.
    pub fn paint(
        &mut self,
        name: &str,
        shape: &Shape,
        step: f64,
    ) -> Result<Option<KindSet>, Error> {
        let known = self.kind_named(name);
        if known.is_none() && self.names.len() == MAX_KINDS {
            return Err(Error::TooLarge { what: "kinds of terrain", limit: MAX_KINDS });
        }
        let kind = known.unwrap_or(self.names.len() as Kind);
        let grain = if self.grain > 0.0 { self.grain } else { step / 4.0 };
        let brush = Brush::new(shape, grain);
        let near = self.borders_within(brush.tree.bounds().grown(4.0 * brush.grain));
        let old: Vec<Border> = near.iter().map(|&id| self.borders[id]).collect();
        let new = self.covered(&old, &brush, kind)?;

        if known.is_none() {
            self.names = self.names.iter().cloned().chain([name.into()]).collect();
        }
        let is_among = |list: &[Border], border: &Border| {
            let found = list.binary_search_by(|other| by_ends(other.line, border.line));
            found.is_ok_and(|index| list[index].kinds == border.kinds)
        };
        let mut touched: KindSet = if known.is_none() { 1 << kind } else { 0 };
        for (id, border) in near.into_iter().zip(&old).filter(|it| !is_among(&new, it.1)) {
            self.tree.remove(id, border.line.bounds());
            self.borders.remove(id);
            touched |= 1 << border.kinds[0] | 1 << border.kinds[1];
        }
        for border in new.iter().filter(|border| !is_among(&old, border)) {
            self.tree.insert(self.borders.add(*border), border.line.bounds());
            touched |= 1 << border.kinds[0] | 1 << border.kinds[1];
        }
        if touched == 0 {
            return Ok(None);
        }
        self.grain = grain;
        Ok(Some(touched))
    }

    /// Builds the index afresh, which is tighter than one that has grown.
    pub fn reindex(&mut self) {
        let borders = self.borders.iter().map(|(_, border)| *border).collect();
        self.above.iter_mut().for_each(Self::reindex);
        let above = std::mem::take(&mut self.above);
        *self = Self { above, ..Self::new(self.names.clone(), borders, self.grain) };
    }

    /// All that is of the kinds that pass `test`. Ground ends a little beyond `bounds`.
    pub fn shape_of(&self, test: impl Fn(Kind) -> bool, bounds: Bounds) -> Shape {
        let mut edges: Vec<Segment> = (self.borders.iter())
            .filter(|(_, border)| test(border.kinds[0]) != test(border.kinds[1]))
            .map(|(_, it)| if test(it.kinds[0]) { it.line } else { it.reversed().line })
            .collect();
        sort_by(&mut edges, |a, b| by_ends(*a, *b));
        let rim = bounds.union(self.tree.bounds());
        let rim = rim.grown(rim.size().length() / 64.0);
        let rim = test(GROUND).then(|| Shape::rectangle(rim.min, rim.max).outer);
        let mut rings = rim.into_iter().chain(rings(&edges));
        Shape { outer: rings.next().unwrap_or_default(), holes: rings.collect() }
    }

    /// In the order of their ends.
    fn borders_within(&self, area: Bounds) -> Vec<u32> {
        let mut ids = Vec::new();
        self.tree.overlapping(area, |id| ids.push(id));
        sort_by(&mut ids, |&a, &b| by_ends(self.borders[a].line, self.borders[b].line));
        ids
    }

    /// What takes the place of the `old` borders.
    fn covered(&self, old: &[Border], brush: &Brush, kind: Kind) -> Result<Vec<Border>, Error> {
        let lines: Vec<Segment> = old.iter().map(|it| it.line).chain(brush.edges.clone()).collect();
        let mut pieces = cut_at_meetings(&lines, old.len(), brush.grain)?;
        // Where an edge runs along an old border, the border's piece comes first, and is kept.
        sort_by(&mut pieces, |a, b| by_ends(a.0, b.0));
        pieces.dedup_by_key(|piece| piece.0);
        let borders = pieces.into_iter().map(|(line, index)| {
            let (middle, left) = (line.from.lerp(line.to, 0.5), line.span().unit().perp());
            let was = old.get(index).map(|it| match it.direction.dot(line.span()) > 0.0 {
                true => it.kinds,
                false => it.reversed().kinds,
            });
            let kinds = [(0, 2.0), (1, -2.0)].map(|(side, grains)| {
                let beside = middle + left * (grains * brush.grain);
                match was {
                    _ if brush.covers(beside) => kind,
                    Some(kinds) => kinds[side],
                    None => self.kind_at(beside),
                }
            });
            Border::new(line, kinds)
        });
        let borders: Vec<Border> = borders.filter(|it| it.kinds[0] != it.kinds[1]).collect();
        Ok(join_straight_runs(&borders))
    }
}

/// The shape that is being painted.
struct Brush {
    edges: Vec<Segment>,
    tree: BoxTree,
    /// The terrain's own, unless the shape reaches so far that its numbers are coarser.
    grain: f64,
}

impl Brush {
    fn new(shape: &Shape, grain: f64) -> Self {
        let edges = shape.rings().flat_map(|ring| ring.iter().zip(ring.iter().cycle().skip(1)));
        // Adding zero turns −0 into 0, so that equal points sort together.
        let edges = edges.map(|(&a, &b)| Segment::new(a + Point::ZERO, b + Point::ZERO));
        let edges: Vec<Segment> = edges.filter(|edge| edge.from != edge.to).collect();
        let tree = BoxTree::new((0..).zip(edges.iter().map(|edge| edge.bounds())));
        let reach = edges.iter().map(|edge| edge.from.length()).fold(0.0, f64::max);
        Self { edges, tree, grain: grain.max(reach * f64::EPSILON * 4.0) }
    }

    fn covers(&self, point: Point) -> bool {
        let mut is_inside = false;
        let ray = Bounds { min: Point::new(f64::NEG_INFINITY, point.y), max: point };
        self.tree
            .overlapping(ray, |id| is_inside ^= passes_left_of(self.edges[id as usize], point));
        is_inside
    }
}

/// The pieces, each running from its lesser end and with its line's index. The first `settled`
/// lines do not cut each other, and keep their ends where points are welded.
fn cut_at_meetings(
    lines: &[Segment],
    settled: usize,
    grain: f64,
) -> Result<Vec<(Segment, usize)>, Error> {
    let mut stops: Vec<(usize, Point)> = Vec::new();
    let (tree, mut pairs) =
        (BoxTree::new((0..).zip(lines.iter().map(|it| it.bounds().grown(grain)))), 0);
    let is_near = |a: Point, b: Point| (a - b).length_squared() <= grain * grain;
    let mut ends: Vec<[Point; 2]> = lines.iter().map(|line| [line.from, line.to]).collect();
    tree.pairs(|a, b| {
        let (a, b) = (a.min(b) as usize, a.max(b) as usize);
        pairs += 1;
        if pairs > MAX_CLOSE_PAIRS || stops.len() > MAX_POINTS {
            return Err(Error::TooLarge { what: "places where borders meet", limit: MAX_POINTS });
        }
        if b < settled {
            return Ok(());
        }
        let mut touches = false;
        for (own, other) in [(a, b), (b, a)] {
            for (which, end) in [lines[other].from, lines[other].to].into_iter().enumerate() {
                if lines[own].distance_squared(end) > grain * grain {
                    continue;
                }
                touches = true;
                match [lines[own].from, lines[own].to].into_iter().find(|&it| is_near(it, end)) {
                    Some(weld) if own < settled => ends[other][which] = weld,
                    Some(_) => {}
                    None => stops.push((own, end)),
                }
            }
        }
        if !touches && lines[a].crosses(lines[b]) {
            let [before, after] = [lines[a].from, lines[a].to].map(|end| lines[b].side(end));
            let crossing = lines[a].from.lerp(lines[a].to, before / (before - after));
            stops.extend([(a, crossing), (b, crossing)]);
        }
        Ok(())
    })?;
    let along =
        |&(index, point): &(usize, Point)| lines[index].span().dot(point - lines[index].from);
    sort_by(&mut stops, |a, b| {
        a.0.cmp(&b.0).then(along(a).total_cmp(&along(b))).then(by_place(a.1, b.1))
    });
    let (mut pieces, mut stops) = (Vec::new(), stops.into_iter().peekable());
    for (index, [mut from, last]) in ends.into_iter().enumerate() {
        let own = std::iter::from_fn(|| stops.next_if(|stop| stop.0 == index));
        for to in own.map(|stop| stop.1).chain([last]) {
            match by_place(from, to) {
                std::cmp::Ordering::Less => pieces.push((Segment::new(from, to), index)),
                std::cmp::Ordering::Greater => pieces.push((Segment::new(to, from), index)),
                std::cmp::Ordering::Equal => {}
            }
            from = to;
        }
    }
    Ok(pieces)
}

/// For borders in the order of their ends, each running from its lesser end.
fn join_straight_runs(borders: &[Border]) -> Vec<Border> {
    let mut is_taken = vec![false; borders.len()];
    let mut runs = Vec::new();
    for first in 0..borders.len() {
        if is_taken[first] {
            continue;
        }
        let mut run = borders[first];
        loop {
            let start = borders.partition_point(|it| by_place(it.line.from, run.line.to).is_lt());
            let mut onward =
                (start..borders.len()).take_while(|&it| borders[it].line.from == run.line.to);
            let goes_on = |&it: &usize| {
                borders[it].kinds == run.kinds
                    && run.direction.distance(borders[it].direction) < 1e-12
            };
            let Some(next) = onward.find(goes_on) else { break };
            is_taken[next] = true;
            run = Border::new(Segment::new(run.line.from, borders[next].line.to), run.kinds);
        }
        runs.push(run);
    }
    sort_by(&mut runs, |a, b| by_ends(a.line, b.line));
    runs
}

/// Follows each edge by the one that starts nearest to its end, which also bridges hairline cracks.
fn rings(edges: &[Segment]) -> Vec<Vec<Point>> {
    let starts = BoxTree::new((0..).zip(edges.iter().map(|edge| Bounds::around([edge.from]))));
    let (mut rings, mut is_taken) = (Vec::new(), vec![false; edges.len()]);
    for first in 0..edges.len() {
        let (mut ring, mut at) = (Vec::new(), first);
        while !std::mem::replace(&mut is_taken[at], true) {
            let end = edges[at].to;
            ring.push(edges[at].from);
            let mut best = ((edges[first].from - end).length_squared(), first);
            starts.best_first(
                best.0,
                |bounds| bounds.distance_squared(end),
                |id| {
                    let other = ((edges[id as usize].from - end).length_squared(), id as usize);
                    if !is_taken[other.1] && other < best {
                        best = other;
                    }
                    best.0
                },
            );
            at = best.1;
        }
        rings.extend((ring.len() > 2).then_some(ring));
    }
    rings
}
