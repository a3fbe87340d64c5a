use fastrand::Rng;
use navcircle::{Circle, CircleLink, CircleMap, Error, NoPath, Path, Point, Style};

use crate::plane::{least, random_direction, random_point};

pub const ROUTED: [Style; 4] =
    [Style::Middles, Style::ClosestFirst, Style::ClosestLast, Style::ClosestToClosestLast];

pub fn drawn(circles: &[[f64; 3]], links: &[impl Into<CircleLink> + Copy]) -> CircleMap {
    let circles = circles.iter().map(|&[x, y, radius]| Circle::new([x, y], radius));
    CircleMap::new(circles, links.iter().copied()).unwrap()
}

pub fn zigzag() -> CircleMap {
    let circles =
        [[0.0, 0.0, 3.0], [12.0, 8.0, 4.0], [22.0, -2.0, 2.0], [34.0, 9.0, 5.0], [44.0, 0.0, 2.5]];
    drawn(&circles, &[[0, 1], [1, 2], [2, 3], [3, 4]])
}

pub fn lopsided_ring() -> CircleMap {
    let circles = [
        [0.0, 0.0, 8.0],
        [20.0, 0.0, 1.5],
        [-4.0, 25.0, 3.0],
        [24.0, 25.0, 3.0],
        [10.0, 42.0, 4.0],
    ];
    drawn(&circles, &[[0, 1], [0, 2], [1, 3], [2, 4], [3, 4]])
}

/// Circles overlap, nest and share centers; links cross, repeat and are closed.
pub fn random_map(rng: &mut Rng) -> CircleMap {
    let mut circles: Vec<Circle> = Vec::new();
    for _ in 0..rng.usize(2..9) {
        let shared = circles.last().filter(|_| rng.u8(..8) == 0).map(|circle| circle.center);
        let center = shared.unwrap_or(random_point(rng, 30.0));
        circles.push(Circle::new(center, [0.5, 1.0, 0.3 + rng.f64() * 6.0][rng.usize(..5).min(2)]));
    }
    let links: Vec<_> = (0..circles.len() * 4 / 3)
        .map(|_| {
            let from = rng.usize(..circles.len());
            let mut link =
                CircleLink::from([from, (from + rng.usize(1..circles.len())) % circles.len()]);
            link.closed = rng.u8(..10) == 0;
            link
        })
        .collect();
    CircleMap::new(circles, links).unwrap()
}

/// The ends of each open hull that the agent fits, lone circles too.
fn hulls(map: &CircleMap, radius: f64) -> Vec<[Circle; 2]> {
    let links = map.links().iter().filter(|link| !link.closed).map(|link| [link.from, link.to]);
    let pairs = (0..map.circles().len()).map(|circle| [circle; 2]).chain(links);
    let shrunk = |circle: Circle| Circle::new(circle.center, circle.radius - radius);
    let hulls = pairs.map(|ends| ends.map(|end| shrunk(map.circles()[end])));
    hulls.filter(|ends| ends.iter().all(|end| end.radius >= 0.0)).collect()
}

pub fn between([a, b]: [Circle; 2], fraction: f64) -> Circle {
    Circle::new(a.center.lerp(b.center, fraction), a.radius + (b.radius - a.radius) * fraction)
}

pub fn is_on_floor(map: &CircleMap, point: Point, radius: f64) -> bool {
    let outside = |disc: Circle| disc.center.distance(point) - disc.radius;
    hulls(map, radius).into_iter().any(|hull| least(|at| outside(between(hull, at))) < 1e-8)
}

/// Often a center, or on a rim.
pub fn random_place(rng: &mut Rng, map: &CircleMap, radius: f64) -> Option<Point> {
    let hull = rng.choice(hulls(map, radius))?;
    let mut fraction = || [0.0, 1.0, rng.f64()][rng.usize(..4).min(2)];
    let (disc, out) = (between(hull, fraction()), fraction());
    Some(disc.center + random_direction(rng) * (disc.radius * out))
}

pub fn samples(path: &Path, count: u32) -> impl Iterator<Item = Point> {
    (0..=count).map(move |at| path.position_at(path.length() * f64::from(at) / f64::from(count)))
}

fn link(ends: [usize; 2], change: impl Fn(&mut CircleLink)) -> CircleLink {
    let mut link = ends.into();
    change(&mut link);
    link
}

/// Circles 0 and 1 are joined directly, along y = 0, and by a detour through circle 2.
pub fn triangle(change_direct_link: impl Fn(&mut CircleLink)) -> CircleMap {
    let links = [link([0, 1], change_direct_link), [0, 2].into(), [2, 1].into()];
    drawn(&[[0.0, 0.0, 1.0], [20.0, 0.0, 1.0], [10.0, 20.0, 1.0]], &links)
}

#[test]
fn styles_have_the_lengths_worked_out_separately() {
    let cases = [
        (zigzag(), [0.0, 0.0], [44.0, 0.0], [58.296785, 51.127376, 50.272182, 46.886615]),
        (zigzag(), [4.0, 2.0], [41.0, 2.0], [50.320451, 42.984267, 41.937718, 39.013049]),
        (lopsided_ring(), [13.0, -1.0], [11.0, 44.0], [62.615166, 56.010642, 57.454646, 53.024902]),
    ];
    for (map, from, to, lengths) in cases {
        for (style, expected) in ROUTED.into_iter().zip(lengths) {
            let length = map.path(from, to, 0.0, style).unwrap().length();
            assert!((length - expected).abs() < 1e-6, "{style}: {length}, not {expected}");
        }
    }
}

#[test]
fn no_style_leaves_the_floor_from_any_start() {
    let mut rng = Rng::with_seed(5);
    let mut found = 0;
    for _ in 0..600 {
        let (map, radius) = (random_map(&mut rng), [0.0, 0.5, rng.f64()][rng.usize(..3)]);
        let ends = [(); 2].map(|()| random_place(&mut rng, &map, radius));
        let [Some(from), Some(to)] = ends else { continue };
        for style in ROUTED {
            let path = match map.path(from, to, radius, style) {
                Err(NoPath::Unreachable) => continue,
                path => path.unwrap(),
            };
            assert_eq!((path.start(), path.end()), (from, to));
            assert!(samples(&path, 40).all(|at| is_on_floor(&map, at, radius)), "{style} {map:?}");
            found += 1;
        }
    }
    assert!(found > 1500, "{found}");
}

#[test]
fn points_are_on_the_floor_where_the_reference_says() {
    let mut rng = Rng::with_seed(6);
    for _ in 0..100 {
        let (map, radius) = (random_map(&mut rng), rng.f64());
        for point in (0..50).map(|_| random_point(&mut rng, 30.0)) {
            let nearest = map.nearest_circle(point, radius);
            assert_eq!(nearest.is_some(), is_on_floor(&map, point, radius));
        }
    }
}

#[test]
fn routes_cost_the_least_that_relaxing_every_link_finds() {
    let mut rng = Rng::with_seed(7);
    for _ in 0..500 {
        let plain = random_map(&mut rng);
        let mut links = plain.links().to_vec();
        for link in &mut links {
            (link.one_way, link.cost) = (rng.u8(..4) == 0, 1.0 + f64::from(rng.u8(..3)));
        }
        let map = CircleMap::new(plain.circles().to_vec(), links).unwrap();
        let centers: Vec<_> = map.circles().iter().map(|circle| circle.center).collect();
        let step = |a: usize, b: usize| {
            let leads = |link: &&CircleLink| {
                let ends = [link.from, link.to];
                !link.closed && (ends == [a, b] || ends == [b, a] && !link.one_way)
            };
            let costs = map.links().iter().filter(leads);
            costs.map(|link| link.cost * centers[a].distance(centers[b])).fold(1e99, f64::min)
        };
        let Ok(route) = map.route(centers[0], centers[1], 0.0) else { continue };
        let mut best = vec![1e99; centers.len()];
        best[route[0]] = 0.0;
        for (a, b) in (0..centers.len().pow(3)).map(|i| (i / centers.len(), i % centers.len())) {
            let a = a % centers.len();
            best[b] = f64::min(best[b], best[a] + step(a, b));
        }
        let cost: f64 = route.windows(2).map(|pair| step(pair[0], pair[1])).sum();
        assert!(cost < 1e99 && (cost - best[route[route.len() - 1]]).abs() < 1e-9);
    }
}

#[test]
fn the_nearest_circle_is_by_ratio_but_never_behind_a_wall() {
    assert_eq!(lopsided_ring().nearest_circle([13.0, -1.0], 0.0), Some(0));
    let map = drawn(&[[0.0, 0.0, 1.0], [20.0, 0.0, 1.0], [8.0, 12.0, 10.0]], &[[0, 1]]);
    assert_eq!(map.nearest_circle([8.0, 0.0], 0.0), Some(0));
}

#[test]
fn an_agent_sees_no_circle_smaller_than_itself() {
    let route = |radius| zigzag().route([0.0, 0.0], [44.0, 0.0], radius);
    assert_eq!(route(2.0), Ok(vec![0, 1, 2, 3, 4]));
    let refusals = [NoPath::Unreachable, NoPath::GoalBlocked, NoPath::StartBlocked];
    assert_eq!([2.1, 2.6, 3.1].map(route), refusals.map(Err));
    assert_eq!(route(f64::NAN), Err(NoPath::InvalidRadius));
    assert_eq!(zigzag().route([f64::NAN, 0.0], [0.0, 0.0], 0.0), Err(NoPath::InvalidPoint));
}

#[test]
fn routed_styles_honor_one_way_costly_and_closed_links() {
    for style in ROUTED {
        let detours = |map: &CircleMap, from: f64, to: f64| {
            let path = map.path([from, 0.0], [to, 0.0], 0.0, style).unwrap();
            samples(&path, 50).any(|at| at.y > 15.0)
        };
        let one_way = triangle(|link| link.one_way = true);
        assert!(!detours(&one_way, 0.0, 20.0) && !detours(&one_way, 8.0, 12.0));
        assert!(detours(&one_way, 20.0, 0.0) && detours(&one_way, 12.0, 8.0));
        assert!(detours(&one_way, 5.0, 0.0) && detours(&one_way, 20.0, 15.0));

        assert!(!detours(&triangle(|link| link.cost = 2.0), 0.0, 20.0));
        let costly = triangle(|link| link.cost = 9.0);
        assert!(detours(&costly, 0.0, 20.0) && !detours(&costly, 8.0, 12.0));

        let mut door = triangle(|link| link.closed = true);
        assert!(detours(&door, 0.0, 20.0));
        assert_eq!(door.path([10.0, 0.0], [0.0, 0.0], 0.0, style), Err(NoPath::StartBlocked));
        door.set_closed(0, false).unwrap();
        assert!(!detours(&door, 0.0, 20.0));

        let slide = [link([0, 1], |link| link.one_way = true)];
        let slide = drawn(&[[0.0, 0.0, 1.0], [20.0, 0.0, 1.0]], &slide);
        assert!(!detours(&slide, 8.0, 12.0));
        assert_eq!(slide.path([12.0, 0.0], [8.0, 0.0], 0.0, style), Err(NoPath::Unreachable));
    }
}

#[test]
fn tangents_touch_both_circles_unless_one_holds_the_other() {
    let (a, b) = (Circle::new([1.0, 2.0], 5.0), Circle::new([9.0, -3.0], 2.0));
    for [on_a, on_b] in a.outer_tangents(b).unwrap() {
        assert!((on_a.distance(a.center) - 5.0).abs() < 1e-12);
        assert!(((on_a - a.center) / 5.0).distance((on_b - b.center) / 2.0) < 1e-12);
        assert!((on_b - on_a).dot(on_a - a.center).abs() < 1e-12);
    }
    assert_eq!(a.outer_tangents(Circle::new([4.0, 2.0], 2.0)), None);
    assert_eq!(a.outer_tangents(a), None);
}

#[test]
fn a_bad_drawing_is_refused_by_name() {
    let good = Circle::new([0.0, 0.0], 1.0);
    let refusal = |second: Circle, link: CircleLink| {
        CircleMap::new([good, second], [link]).unwrap_err().to_string()
    };
    for bad in [Circle::new([0.0, 0.0], -1.0), Circle::new([f64::NAN, 0.0], 1.0)] {
        assert!(refusal(bad, [0, 1].into()).starts_with("circles[1]: "));
    }
    for bad in [[0, 2].into(), [1, 1].into(), link([0, 1], |link| link.cost = f64::NAN)] {
        assert!(refusal(good, bad).starts_with("links[0]: "));
    }
    assert_eq!(CircleMap::new([], [[0, 1]; 0]), Err(Error::NoFloor));
    assert!(zigzag().set_closed(4, true).is_err());
    assert!("fastest".parse::<Style>().is_err());
    assert!(Style::ALL.iter().all(|style| style.to_string().parse() == Ok(*style)));
}
