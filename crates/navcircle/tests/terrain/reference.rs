//! Terrain as a plain list of shapes, and Dijkstra's algorithm over every pair of many points.

use navcircle::{Agent, Level, NavMap, Point, Shape};

fn edges(shape: &Shape) -> impl Iterator<Item = (Point, Point)> {
    shape.rings().flat_map(|ring| ring.iter().copied().zip(ring.iter().copied().cycle().skip(1)))
}

pub fn kind_at(level: &Level, point: Point) -> &str {
    let is_crossed = |&(a, b): &(Point, Point)| {
        (a.y > point.y) != (b.y > point.y) && ((b - a).cross(point - a) > 0.0) == (b.y > a.y)
    };
    let covers = |it: &&(String, Shape)| edges(&it.1).filter(is_crossed).count() % 2 == 1;
    level.terrain.iter().rfind(covers).map_or("ground", |it| &it.0)
}

pub fn price(level: &Level, agent: Agent, from: Point, to: Point) -> f64 {
    let (span, mut cuts) = (to - from, vec![0.0, 1.0]);
    for (a, b) in level.terrain.iter().flat_map(|it| edges(&it.1)) {
        let [along, across] = [b - a, span].map(|it| (a - from).cross(it) / span.cross(b - a));
        if (0.0..1.0).contains(&along) && (-1e-6..1.0 + 1e-6).contains(&across) {
            cuts.push(along);
        }
    }
    cuts.sort_by(f64::total_cmp);
    let stretch = |ends: &[f64]| {
        let middle = from.lerp(to, (ends[0] + ends[1]) / 2.0);
        let beside = |side: f64| middle + span.unit().perp() * side;
        let [left, right] = [2e-5, -2e-5].map(|it| agent.costs.factor(kind_at(level, beside(it))));
        let length = (ends[1] - ends[0]) * span.length();
        if length > 1e-4 { left.min(right) * length } else { 0.0 }
    };
    cuts.windows(2).map(stretch).sum()
}

/// The cost from the first of the `ends` to each of them, by points along the shapes' edges and
/// round all corners.
pub fn cheapest(level: &Level, map: &NavMap, agent: Agent, ends: &[Point]) -> Vec<f64> {
    let mut points = ends.to_vec();
    for (a, b) in level.terrain.iter().flat_map(|it| edges(&it.1)) {
        let count = (a.distance(b) / 0.7).ceil();
        points.extend((0..count as u32).map(|step| a.lerp(b, f64::from(step) / count)));
    }
    let barred = level.terrain.iter().filter(|it| agent.costs.factor(&it.0).is_infinite());
    for (corner, _) in level.obstacles.iter().chain(barred.map(|it| &it.1)).flat_map(edges) {
        let ring =
            (0..16).map(|step| Point::from_angle(f64::from(step) * std::f64::consts::FRAC_PI_8));
        points.extend(ring.map(|way| corner + way * (1.02 * agent.radius + 1e-3)));
    }
    let fits = |index: &usize| map.sweep(points[*index], points[*index], agent).is_none();
    let mut waiting: Vec<usize> = (0..points.len()).filter(fits).collect();
    let mut costs = vec![f64::INFINITY; points.len()];
    costs[0] = 0.0;
    while let Some(at) = (0..waiting.len()).min_by_key(|&it| costs[waiting[it]].to_bits()) {
        let at = waiting.swap_remove(at);
        for &next in &waiting {
            let cost = costs[at] + price(level, agent, points[at], points[next]);
            if cost < costs[next] && map.sweep(points[at], points[next], agent).is_none() {
                costs[next] = cost;
            }
        }
    }
    costs[..ends.len()].to_vec()
}
