//! Floors that truly overlap, turned every way.

use std::f64::consts::PI;

use fastrand::Rng;
use navcircle::{Agent, Door, Jump, Level, NavMap, NoPath, Obstacle, Point, Shape, Walker};

use crate::levels::direction;

const GROUND: usize = 0;
const DECK: usize = 1;

/// A square of 40, and a deck from x = 8 to 32 whose ends are joined to it from y = 18 to 22.
struct Bridge {
    along: Point,
    map: NavMap,
}

impl Bridge {
    /// The deck is wider than the joins by `overhang` on each side.
    fn level(along: Point, overhang: f64, has_piers: bool) -> Level {
        let at = |x: f64, y: f64| along * x + along.perp() * y;
        let block = |[x, y]: [f64; 2], [r, t]: [f64; 2]| [at(x, y), at(r, y), at(r, t), at(x, t)];
        let deck = Level::new().floor(block([8.0, 18.0 - overhang], [32.0, 22.0 + overhang]));
        let mut level = Level::new().floor(block([0.0, 0.0], [40.0, 40.0])).storey("deck", deck);
        for (foot, top) in [(8.0, 14.0), (32.0, 26.0)] {
            level = level.join(["ground", "deck"], at(foot, 18.0), at(foot, 22.0));
            level.obstacles.extend(has_piers.then(|| block([foot, 18.0], [top, 22.0]).into()));
        }
        level
    }

    fn upright() -> Self {
        let along = Point::new(1.0, 0.0);
        Self { along, map: NavMap::bake(&Self::level(along, 0.0, false)).unwrap() }
    }

    fn at(&self, x: f64, y: f64) -> Point {
        self.along * x + self.along.perp() * y
    }

    /// From the middle of the deck to right beneath it.
    fn way_down(&self, agent: impl Into<Agent>) -> Option<f64> {
        let middle = self.at(20.0, 20.0);
        Some(self.map.path(middle.on(DECK), middle.on(GROUND), agent).ok()?.length())
    }
}

/// Out from (12, 2), round a disc at the origin, and back to the same point.
fn round_a_post(radius: f64) -> f64 {
    2.0 * (148.0 - radius * radius).sqrt()
        + radius * (2.0 * PI - 2.0 * Point::new(radius, (148.0 - radius * radius).sqrt()).angle())
}

fn assert_near(length: Option<f64>, expected: f64) {
    assert!(length.is_some_and(|it| (it - expected).abs() < 2e-4), "{length:?} is not {expected}");
}

#[test]
fn a_deck_is_crossed_over_and_under_however_it_is_turned_and_built() {
    for seed in 0..60 {
        let rng = &mut Rng::with_seed(seed);
        let along = if seed < 6 { Point::new(1.0, 0.0) } else { direction(rng) };
        let (overhang, has_piers) = ([0.0, 0.01, 3.0][seed as usize % 3], seed % 2 == 1);
        let map = NavMap::bake(&Bridge::level(along, overhang, has_piers)).unwrap();
        map.check().unwrap();
        let mut bridge = Bridge { along, map };
        for radius in [0.0, 0.5, 2.0] {
            if rng.bool() {
                bridge.map.prepare(radius).unwrap();
            }
            let path = |[x, y]: [f64; 2], [to_x, to_y]: [f64; 2]| {
                bridge.map.path(bridge.at(x, y), bridge.at(to_x, to_y), radius).unwrap()
            };
            let (under, over) = (path([20.0, 3.0], [20.0, 37.0]), path([3.0, 20.0], [37.0, 20.0]));
            assert_near(Some(under.length()), 34.0);
            assert_near(Some(over.length()), 34.0);
            assert_eq!(under.pieces().len(), 1, "seed {seed}");
            let storeys = [4.9, 5.1, 28.9, 29.1].map(|at| over.place_at(at).storey.unwrap());
            assert_eq!(storeys, [GROUND, DECK, DECK, GROUND], "seed {seed}");
            if !has_piers {
                assert_near(bridge.way_down(radius), round_a_post(radius));
            }
        }
        assert_eq!(bridge.way_down(2.01), None, "seed {seed}");
    }
}

#[test]
fn the_foot_of_a_ramp_is_a_wall_from_beneath() {
    let map = Bridge::upright().map;
    let (beneath, above) = (Point::new(10.0, 20.0).on(GROUND), Point::new(10.0, 20.0).on(DECK));
    for radius in [0.0, 0.5] {
        assert_near(map.sweep(beneath, [2.0, 20.0], radius).map(|hit| hit.distance), 2.0 - radius);
        let hit = map.sweep(above, [-2.0, 20.0], radius).unwrap();
        assert_near(Some(hit.distance), 10.0 - radius);
        assert_eq!(hit.storey, GROUND);
    }
    assert_near(Some(map.clearance(Point::new(9.0, 20.0).on(GROUND))), 1.0);
    assert_near(Some(map.clearance(Point::new(9.0, 20.0).on(DECK))), 2.0);
    assert_near(Some(map.clearance([7.0, 20.0])), 5.0_f64.sqrt());
    assert_eq!(map.clearance(Point::new(7.0, 20.0).on(DECK)), 0.0);
    assert_near(Some(map.floor_area() / 1000.0), 1.696);
}

#[test]
fn edits_and_doors_keep_to_their_storeys() {
    let mut bridge = Bridge::upright();
    bridge.map.prepare(0.5).unwrap();
    let over = bridge.map.path([3.0, 20.0], [37.0, 20.0], 0.5).unwrap();
    let block = Shape::rectangle([15.0, 17.0], [16.0, 23.0]);
    let id = bridge.map.add_obstacle(&block).unwrap();
    assert!(bridge.map.is_clear(&over, 0.5));
    bridge.map.remove_obstacle(id).unwrap();
    let id = bridge.map.add_obstacle_on(DECK, &block).unwrap();
    assert!(!bridge.map.is_clear(&over, 0.5));
    assert_eq!(bridge.map.storey_of(id), Some(DECK));

    let mut gate = Door::new(Obstacle::wall([[32.0, 17.0], [32.0, 23.0]]));
    (gate.storey, gate.keys) = (DECK, 1);
    let middle = Point::new(20.0, 20.0);
    let blocks = bridge.map.would_block_on(DECK, &gate.obstacle, middle.on(DECK), middle, 0.5);
    assert_eq!(blocks, Ok(true));
    bridge.map.add_door(gate).unwrap();
    bridge.map = NavMap::from_bytes(&bridge.map.to_bytes()).unwrap();
    assert_eq!(bridge.way_down(0.5), None);
    assert_near(bridge.way_down(Agent::new(0.5).with_keys(1)), round_a_post(0.5));
    bridge.map.remove_obstacle(id).unwrap();
    assert!(!bridge.map.is_clear(&over, 0.0));

    bridge.map.fill_on(DECK, Shape::rectangle([7.0, 17.0], [9.0, 23.0])).unwrap();
    assert_eq!(bridge.way_down(0.5), None);
    bridge.map.dig_on(DECK, Shape::rectangle([8.0, 18.0], [9.0, 22.0])).unwrap();
    assert_near(bridge.way_down(0.5), round_a_post(0.5));
    // This takes a wider grid.
    bridge.map.dig_on(DECK, Shape::rectangle([19.0, 21.0], [21.0, 90.0])).unwrap();
    bridge.map.check().unwrap();
    assert_near(bridge.way_down(0.5), round_a_post(0.5));
    assert_eq!(bridge.map.place([20.0, 80.0]).storey, Some(DECK));
}

#[test]
fn a_ladder_joins_storeys_and_a_walker_knows_where_it_is() {
    let mut map = Bridge::upright().map;
    let middle = Point::new(20.0, 20.0);
    let mut walker = Walker::new(map.path(middle.on(DECK), middle, 0.5).unwrap(), 1.0).unwrap();
    let mut ladder = Jump::new(Point::new(21.0, 20.0).on(GROUND), Point::new(21.0, 20.0).on(DECK));
    (ladder.cost, ladder.two_way) = (3.0, true);
    map.add_jump(ladder).unwrap();
    walker.replan(&NavMap::from_bytes(&map.to_bytes()).unwrap(), middle, 0.5);
    assert_eq!(walker.remaining(), 5.0);
    let storeys = [0.0, 2.0, 2.5].map(|seconds| (walker.advance(seconds), walker.storey()).1);
    assert_eq!(storeys, [DECK, DECK, GROUND]);
}

#[test]
fn random_places_are_spread_over_all_storeys() {
    let map = Bridge::upright().map;
    let places = (0..3000).map(|seed| map.random_place([3.0, 3.0], 0.0, seed).unwrap());
    let on_deck = places.filter(|place| place.storey == Some(DECK)).count();
    assert!((130..210).contains(&on_deck), "{on_deck} of 3000, for 96 of 1696 in area");
}

#[test]
fn mistakes_are_named() {
    let level = || Bridge::level(Point::new(1.0, 0.0), 0.0, false);
    let join = |storeys, x: f64| level().join(storeys, [x, 18.0], [x, 22.0]);
    let mistakes = [
        (
            join(["ground", "dek"], 8.0),
            "joins[2]: there is no storey named \"dek\", only ground, deck",
        ),
        (join(["deck", "deck"], 8.0), "joins[2]: it joins a storey to itself"),
        (join(["ground", "deck"], 4.0), "joins[2]: it does not have the floor of one storey"),
        (join(["ground", "deck"], 20.0), "joins[2]: both storeys have floor on both sides"),
        (join(["ground", "deck"], f64::NAN), "joins[2]: "),
        (level().storey("deck", Level::new()), "storeys[1]: there is a storey named \"deck\""),
        (level().storey("roof", level()), "storeys[1]: it cannot have storeys"),
        (level().storey("roof", Level::new().wall([[f64::NAN, 0.0]])), "storeys[1].walls[0]: "),
    ];
    for (level, expected) in mistakes {
        let message = NavMap::bake(&level).unwrap_err().to_string();
        assert!(message.starts_with(expected), "{message}");
    }
    let mut map = Bridge::upright().map;
    let nowhere = Point::new(20.0, 20.0).on(2);
    assert_eq!(map.path(nowhere, [3.0, 3.0], 0.5), Err(NoPath::InvalidPoint));
    let refusal = map.dig_on(2, Shape::rectangle([0.0, 0.0], [1.0, 1.0])).unwrap_err();
    assert_eq!(refusal.to_string(), "storey 2: the map has 2 storeys");
    assert!(map.add_jump(Jump::new(nowhere, [3.0, 3.0])).is_err());
}

#[test]
fn a_bridge_over_a_swamp_has_terrain_of_its_own() -> Result<(), Box<dyn std::error::Error>> {
    let deck = Shape::rectangle([10.0, 12.0], [50.0, 18.0]);
    let level = Level::new()
        .floor(Shape::rectangle([0.0, 0.0], [60.0, 30.0]))
        .terrain("swamp", Shape::rectangle([20.0, 0.0], [40.0, 30.0]))
        .storey("deck", Level::new().floor(deck.clone()).terrain("road", deck))
        .join(["ground", "deck"], [10.0, 12.0], [10.0, 18.0])
        .join(["ground", "deck"], [50.0, 12.0], [50.0, 18.0]);
    let map = NavMap::from_bytes(&NavMap::bake(&level)?.to_bytes())?;
    let middle = Point::new(30.0, 15.0);
    assert_eq!([map.kind_at(middle), map.kind_at(middle.on(1))], ["swamp", "road"]);
    for (swamp, radius) in [(5.0, 0.0), (5.0, 0.5), (navcircle::Costs::NEVER, 0.5)] {
        let costs = map.costs([("swamp", swamp), ("road", 0.5)])?;
        let agent = navcircle::Agent::new(radius).with_costs(costs);
        let cost = |from: [f64; 2], to: [f64; 2]| map.path(from, to, agent).map(|it| it.cost());
        assert!((cost([5.0, 15.0], [55.0, 15.0])? - 30.0).abs() < 1e-3);
        let path = map.path([15.0, 5.0], [45.0, 25.0], agent)?;
        assert_eq!(path.place_at(path.length() / 2.0).storey, Some(1));
        assert!(map.is_clear(&path, agent) && (37.4..41.0).contains(&path.cost()), "{path:?}");

        let (mut crowd, mut rider) =
            (navcircle::Crowd::new(), navcircle::MemberOptions::new(0.5, 4.0));
        rider.costs = costs;
        let id = crowd.add(&map, [15.0, 5.0], &rider, [45.0, 25.0])?;
        (0..260).try_for_each(|_| crowd.step(&map, 0.05))?;
        assert!(crowd.member(id).is_some_and(|it| it.position().distance(path.end()) < 0.5));
    }
    Ok(())
}

#[test]
fn a_post_where_joins_cross_keeps_within_the_tolerance_unless_they_are_nearly_parallel() {
    let rng = &mut Rng::with_seed(0);
    let sharp = [0.2, 0.5, 1.0, 2.0, 5.0, 10.0, 20.0].map(|it| [it, 180.0 - it]);
    for degrees in (30..=150).map(f64::from).chain(sharp.concat()) {
        let (middle, along) = (direction(rng), direction(rng));
        let turn = Point::from_angle(degrees.to_radians());
        let across = along * turn.x + along.perp() * turn.y;
        let floor = |way: Point, depth: f64| {
            let [from, to, side] = [middle - way * 9.0, middle + way * 9.0, way.perp() * depth];
            Level::new().floor([from, to, to + side, from + side])
        };
        let level = floor(along, -9.0)
            .storey("wing", floor(along, 9.0))
            .storey("deck", floor(across, 3.0))
            .join(["ground", "wing"], middle - along * 9.0, middle + along * 9.0)
            .join(["ground", "deck"], middle - across * 9.0, middle + across * 9.0);
        let map = NavMap::bake(&level).unwrap_or_else(|error| panic!("at {degrees}: {error}"));
        map.check().unwrap();
        if (30.0..=150.0).contains(&degrees) {
            for (storey, edges) in [&[along, across][..], &[along], &[across]].iter().enumerate() {
                let corners = map.outline_on(storey).concat().into_iter().map(|it| it - middle);
                for corner in corners.filter(|it| it.length() < 1.0) {
                    let is_by = |edge: &Point| edge.cross(corner).abs() <= map.tolerance();
                    assert!(edges.iter().any(is_by), "at {degrees}, {corner} on storey {storey}");
                }
            }
        }
    }
}
