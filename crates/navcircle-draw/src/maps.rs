//! Floors, and the circles of baked and drawn maps.

use navcircle::{Bounds, Circle, CircleLink, CircleMap, NavMap, Point};

use crate::mark::{Figure, MAX_WIDTH, Paint};
use crate::{Color, Ink, Picture};

/// Circles and links with less room than this many pixels would only be clutter.
const MIN_RADIUS: f64 = 2.5;

/// No circle is drawn whose center is within this share of the radius of a larger one that is.
const CIRCLE_SPACING: f64 = 0.85;

/// A dead end that reaches no further than this many radii from its circle's center is a twig.
/// A square corner reaches √2.
const TWIG_REACH: f64 = 1.6;

impl Picture {
    /// Adds a map's terrain, walls, doors and jumps. The floor where a disc of this radius cannot have its
    /// center is darker. Of a map with storeys, it adds each [`storey`](Self::storey) in turn.
    pub fn floor(&mut self, map: &NavMap, radius: f64) {
        if map.storeys().len() > 1 {
            return (0..map.storeys().len()).for_each(|storey| self.storey(map, storey));
        }
        self.terrain(map);
        let rings: Vec<_> = map.outline().into_iter().map(|ring| self.view.points(ring)).collect();
        let edges = rings.iter().flat_map(|ring| ring.iter().zip(ring.iter().cycle().skip(1)));
        let perimeter: f64 = edges.map(|(from, &to)| from.distance(to)).sum();
        // About half the width of a usual corridor: outlines must not clog it.
        let room = map.floor_area() * self.view.scale().powi(2) / perimeter;

        let size = self.view.pixels();
        let margin = (radius * self.view.scale()).min(MAX_WIDTH / 2.0);
        let mut paints = Vec::new();
        if margin > 0.25 {
            let shade =
                if map.kinds().len() > 1 { Color::WALL.with_opacity(0.12) } else { Color::MARGIN };
            paints.push(Paint::stroke(shade, 2.0 * margin));
        }
        let edge = Paint::stroke(Color::WALL, (room / 12.0).clamp(0.3, 2.0));
        paints.extend([Paint::FillEvenOdd(Color::WALL), edge]);

        // The walls are what lies between the floor and a frame that is far out of sight.
        let frame = Bounds { min: Point::ZERO, max: size }.grown(margin + 10.0);
        let Bounds { min, max } = frame;
        let frame = vec![min, Point::new(max.x, min.y), max, Point::new(min.x, max.y)];
        self.mark(rings.into_iter().chain([frame]).map(Figure::Ring), paints);

        self.see_through(map, 0);
        map.doors().iter().for_each(|door| self.door(door));
        map.jumps().iter().for_each(|jump| self.jump(jump));
    }

    fn terrain(&mut self, map: &NavMap) {
        for (index, kind) in map.kinds().iter().enumerate().skip(1) {
            self.shape(&map.terrain(kind), Ink::Fill(Color::of_kind(kind, index)));
        }
    }

    /// Adds a baked map's links and a spread of its circles, shrunk by `radius`. What is too narrow
    /// for that radius, or too small to see, is left out.
    pub fn baked_circles(&mut self, map: &NavMap, radius: f64) {
        let circles: Vec<_> = map.circles().map(|circle| self.view.circle(circle)).collect();
        let radius = radius * self.view.scale();

        let shrunk =
            circles.iter().map(|circle| Circle::new(circle.center, circle.radius - radius));
        let spread = spread(shrunk.collect(), self.view.pixels());
        let paints =
            [Paint::Fill(Color::DISC), Paint::stroke(Color::CIRCLE.with_opacity(0.45), 1.1)];
        self.mark(spread.into_iter().map(Figure::Circle), paints);

        let links = backbone(&circles, map.links().collect());
        let links = links.into_iter().map(|link| link.map(|end| circles[end]));
        let links = links.filter(|[a, b]| a.radius.min(b.radius) >= radius.max(MIN_RADIUS / 2.0));
        let lines: Vec<_> = links.map(|[a, b]| Figure::Line(vec![a.center, b.center])).collect();
        let width = if lines.len() > 3000 { 0.6 } else { 1.3 };
        self.mark(lines, [Paint::stroke(Color::CIRCLE.toward(Color::FLOOR, 0.25), width)]);
    }

    /// Adds a drawn map: the floor that it covers, its circles, and each link with its tangents.
    /// A closed link is dashed, and one that is one-way has an arrow.
    pub fn circle_map(&mut self, map: &CircleMap) {
        let circles: Vec<_> =
            map.circles().iter().map(|&circle| self.view.circle(circle)).collect();
        let ends = |link: &CircleLink| [circles[link.from], circles[link.to]];
        let (closed, open): (Vec<&CircleLink>, _) =
            map.links().iter().partition(|link| link.closed);
        let tangents: Vec<_> =
            open.iter().map(|link| ends(link)).filter_map(|[a, b]| a.outer_tangents(b)).collect();
        let mean_radius = circles.iter().map(|it| it.radius).sum::<f64>() / circles.len() as f64;
        let pen = (mean_radius / 12.0).clamp(0.5, 1.6);

        let hulls = tangents.iter().map(|&[[a, b], [d, c]]| Figure::Ring(vec![a, b, c, d]));
        self.mark(hulls, [Paint::Fill(Color::DISC)]);
        let edge = Paint::stroke(Color::CIRCLE.with_opacity(0.7), pen);
        let discs = circles.iter().copied().map(Figure::Circle);
        self.mark(discs, [Paint::Fill(Color::DRAWN_DISC), edge]);
        self.mark(tangents.iter().flatten().map(|line| Figure::Line(line.to_vec())), [edge]);

        let line = |link: &&CircleLink| Figure::Line(ends(link).map(|end| end.center).to_vec());
        let arrows = open.iter().filter(|link| link.one_way).map(|link| {
            let [from, to] = ends(link).map(|end| end.center);
            Figure::arrowhead(from.lerp(to, 0.5), to - from)
        });
        self.mark(open.iter().map(line).chain(arrows), [Paint::stroke(Color::CIRCLE, pen)]);
        self.mark(closed.iter().map(line), [Paint::dashes(Color::series(0), pen, 4.0, 6.0)]);
        let centers = circles.iter().map(|circle| Figure::Line(vec![circle.center]));
        self.mark(centers, [Paint::stroke(Color::CIRCLE, 4.0 * pen)]);
    }
}

/// The larger circles that are in sight, far enough apart to be told from each other.
fn spread(mut circles: Vec<Circle>, size: Point) -> Vec<Circle> {
    let in_sight = |at: Point| (0.0..size.x).contains(&at.x) && (0.0..size.y).contains(&at.y);
    circles.retain(|circle| circle.radius >= MIN_RADIUS && in_sight(circle.center));
    circles.sort_by(|a, b| b.radius.total_cmp(&a.radius));

    let columns = size.x as usize;
    let mut is_taken = vec![false; columns * size.y as usize];
    circles.retain(|&Circle { center, radius }| {
        if is_taken[center.y as usize * columns + center.x as usize] {
            return false;
        }
        let reach = CIRCLE_SPACING * radius + MIN_RADIUS;
        let rows = is_taken.chunks_mut(columns).enumerate().take((center.y + reach) as usize + 1);
        for (y, row) in rows.skip((center.y - reach) as usize) {
            let half = (reach.powi(2) - (y as f64 - center.y).powi(2)).max(0.0).sqrt();
            row[(center.x - half) as usize..columns.min((center.x + half) as usize + 1)].fill(true);
        }
        true
    });
    circles
}

/// A map's links, less the twigs that lead only into a corner or a dent in a wall.
fn backbone(circles: &[Circle], mut links: Vec<[usize; 2]>) -> Vec<[usize; 2]> {
    let mut neighbors = vec![Vec::new(); circles.len()];
    for &[a, b] in &links {
        neighbors[a].push(b);
        neighbors[b].push(a);
    }
    let mut degrees: Vec<usize> = neighbors.iter().map(Vec::len).collect();
    let mut tips: Vec<usize> = (0..circles.len()).filter(|&circle| degrees[circle] == 1).collect();
    // How far from each center the floor reaches, along the twigs that have been cut from it.
    let mut reaches: Vec<f64> = circles.iter().map(|circle| circle.radius).collect();
    while let Some(tip) = tips.pop() {
        let Some(&stem) = neighbors[tip].iter().find(|&&it| degrees[it] > 0) else { continue };
        let reach = reaches[tip] + circles[tip].center.distance(circles[stem].center);
        if reach <= TWIG_REACH * circles[stem].radius + 2.0 * MIN_RADIUS {
            reaches[stem] = reaches[stem].max(reach);
            degrees[tip] = 0;
            degrees[stem] -= 1;
            if degrees[stem] == 1 {
                tips.push(stem);
            }
        }
    }
    links.retain(|link| link.iter().all(|&end| degrees[end] > 0));
    links
}
